"""`check --fix` mends slips of the fingers, and nothing that could mean something else."""

import pytest

from tests.support import brute, compile_source

HORN = "part horn\n  count: 3\n  hit points: 10\n  destroyed: It can't gore.\n"
BITE = "action Bite\n  melee: str\n  hit: 1d6 fire\n"


@pytest.mark.parametrize(
    "source",
    [
        brute(HORN + "  look: 2"),
        brute(HORN + "  lots: 2"),
        brute(HORN + "  cost: 2"),
        brute("part horn\n  hit points: 5\n  destroyed horns grow back."),
        brute(HORN.replace("horn", "thorn") + BITE.replace("Bite", "Bite [horn]")),
        brute(HORN.replace("horn", "arm") + BITE.replace("Bite", "Bite [ram]")),
        brute("action Multiattack\n  attacks: 2 Kite\n" + BITE),
        brute("action Multiattack\n  attacks: Longsword 2\n" + BITE.replace("Bite", "Longsword 1")),
        brute(BITE.replace("fire", "lighting")),
        brute(BITE.replace("fire", "smashing")),
        brute(resistances="gold"),
        brute(skills="reception +4"),
        brute(skills="perception stealth +5"),
        brute(type_line="Large friend, unaligned"),
        brute(type_line="Large humanoide, unaligned"),
        brute(type_line="Large beast, awful evil"),
        brute(seed="30"),
        brute("source of all evil"),
        brute("trait Frail\n  hit points are halved."),
        brute("trait Odd\n  It plays a {game}."),
        brute("faction Red Hand\n  It serves them."),
        brute("reaction: it screams when hit"),
        brute("action Bite\n  ranged: dex, rage 30 ft.\n  hit: 1 fire"),
        brute().replace("monster", "mobster"),
        "book Beasts\n  title: Beasts\nmonster: Brute\n",
    ],
)
def test_what_may_mean_something_else_is_reported_and_left(source):
    found = compile_source(source).diagnostics
    assert found and not any(each.fix for each in found)


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("monster", "monstr"),
        ("count", "conut"),
        ("hit points: 10", "hit points = 10"),
        ("hit: ", "hit "),
        ("action", "actionn"),
        ("action ", "action: "),
        ("fire", "frie"),
        ("skills", "skill"),
        ("perception, stealth", "perception stealth"),
        ("[tentacle]", "[tentacel]"),
    ],
)
def test_a_slip_is_mended(right, slip):
    body = HORN.replace("horn", "tentacle") + BITE.replace("Bite", "Bite [tentacle]")
    good = brute(body, skills="perception, stealth")
    text = good.replace(right, slip)
    (found,) = compile_source(text).diagnostics
    assert text[: found.fix.span.start] + found.fix.text + text[found.fix.span.end :] == good
