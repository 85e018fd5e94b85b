"""Small monsters, and short ways to compile an encounter among them."""

import textwrap
from pathlib import Path

from statblock.diagnostics.display import as_text
from statblock.pipeline import compile_files
from statblock.resolve.sources import MemorySources
from tests.support import ART, brute


def monster(name, challenge="1", **fields):
    return brute(challenge=challenge, **fields).replace("Brute", name, 1) + "\n"


LIBRARY = {
    "zoo/beasts.mon": monster("Giant Crab", "1/8") + monster("Ogre", "2") + monster("Wolf", "1/4"),
    "zoo/odd.mon": "".join(
        map(
            monster,
            (
                "Devil, Bone",
                "3 Ogre",
                "Ogre at K6",
                "Day/Night",
                "Cat and Mouse",
                "Wolf 2",
                "Hag (swamp, old)",
            ),
        )
    ),
    "zoo/srd/goblin.mon": monster("Goblin", "1/4"),
    "zoo/tob/goblin.mon": monster("Goblin", "3"),
}


def source(body, above='use "zoo"\n'):
    return f"{above}\nencounter The Ford\n{textwrap.indent(textwrap.dedent(body).strip(), '  ')}\n"


def compile_encounter(body, above='use "zoo"\n', **others):
    files = LIBRARY | ART | {f"{name}.mon": text for name, text in others.items()}
    files["test.mon"] = source(body, above)
    return compile_files([Path("test.mon")], MemorySources(files))


def encounter(body, above='use "zoo"\n', **others):
    result = compile_encounter(body, above, **others)
    assert not result.diagnostics, "".join(map(as_text, result.diagnostics))
    return result.encounters[0].encounter
