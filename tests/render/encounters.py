"""A small fight, for the tests of encounters on paper."""

import textwrap
from pathlib import Path

from PIL import Image

from tests.support import brute, compile_source, pdf_pages, run

RED = (220, 0, 0)
OGRE = brute(
    """
    part tail
      hit points: 10
      destroyed: It reels.
    action Roar (Recharge 5-6)
      It roars at length.
    secrets
      It fears geese.
    """,
    source="SRD 5.1",
).replace("Brute", "Ogre")
RAT = brute("action Nibble\n  It gnaws a boot.", hit_points="1d10", challenge="1/4").replace(
    "Brute", "Bog Rat"
)
FIGHT = """
    party: 3 level 5, 1 level 6
    monsters: Ogre at B2, 3 Bog Rat at D1
    round 3: 2 Bog Rat at A3
    map: map.png
    grid: 6 by 4

    The pit is 20 feet deep.
    """


def declared(body=FIGHT, name="The Pit"):
    return f"encounter {name}\n" + textwrap.indent(textwrap.dedent(body).strip("\n"), "  ") + "\n"


def encounter_of(body, *monsters):
    result = compile_source("\n".join([*(monsters or (OGRE, RAT)), declared(body)]))
    assert not [each.message for each in result.diagnostics if each.severity == "error"]
    return result.encounters[0].encounter


def draw_map(name="map.png", size=(1200, 800), ground="white"):
    """A picture whose square E3, of 6 by 4, is red."""
    image = Image.new("RGB", size, ground)
    image.paste(RED, (size[0] * 4 // 6, size[1] // 2, size[0] * 5 // 6, size[1] * 3 // 4))
    image.save(name)


def write_fight(body=FIGHT, name="The Pit", more=""):
    """Writes fight.mon, which holds no monster, and what it uses."""
    draw_map()
    Path("monsters.mon").write_text(f"{OGRE}\n{RAT}", encoding="utf-8")
    Path("fight.mon").write_text(f'use "monsters.mon"\n{declared(body, name)}{more}', "utf-8")


def built(*flags, source="fight.mon"):
    result = run("build", source, *flags)
    assert result.exit_code == 0, result.output
    return result.output


def text_of(name="the-pit.pdf"):
    return " ".join(pdf_pages(Path("build", name).read_bytes()))
