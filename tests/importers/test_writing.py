"""Lore keeps the marks that a reader knows, and gains none by accident."""

import textwrap

import pytest
from msgspec.structs import replace

from statblock import render_bytes
from statblock.importers.lifting.lift import lift
from statblock.importers.readers.compiled import READER
from statblock.model.prose import Paragraph, Run, plain_prose
from tests.importers.corpora import document
from tests.support import ART, brute, compiled, run

LORE = """\
## Head *One*

> Said,\\
> \\- twice.
>
> And again.

\\## No heading, \\[[no name]], [no link]\\(https://a.example).

See [the *map*](https://a.example/m_(1)) and [[Hag]], on {page Hag}.\\
1\\. Next.

---

| a | b |
|:-:|--:|
| c | d |

| e |

sidebar: Aside
  ### Within

  - One

break: spread
"""


def record_of(monster):
    (record,) = READER.read(document(render_bytes(monster, "json").decode()))
    return record


@pytest.mark.parametrize("head", ["", "phase Late\n  begins: at 0 hit points\n"])
def test_compiled_json_brings_back_all_the_prose(head):
    stories = "".join(f"{name}\n{textwrap.indent(LORE, '  ')}" for name in ("lore", "secrets"))
    monster = compiled(brute(head + textwrap.indent(f"width: wide\n{stories}", "  " * bool(head))))
    assert compiled(lift(record_of(monster)).text) == monster


def test_compiled_json_names_each_picture_and_keeps_its_caption():
    lifted = lift(record_of(compiled(brute(f"picture: {min(ART)}\n  place: top\n  caption: Dusk"))))
    assert plain_prose(compiled(lifted.text).lore) == "Dusk"
    assert lifted.remarks == [f"the picture {min(ART)[4:]} in its lore, place: top"]


@pytest.mark.parametrize(
    "line",
    [
        *("## a", "> a", ">", "---", "break: page", "picture: a.png", "sidebar: a", "[[a]]"),
        *("[[[a]]]", "[a](https://b.example)", "![a](b.png)", "{page a}", "Secrets"),
    ],
)
def test_plain_lore_is_not_captured(line):
    record = replace(record_of(compiled(brute())), lore=f"{line}\nEnd.", stories={})
    assert compiled(lift(record).text).lore == (Paragraph((Run(line),)), Paragraph((Run("End."),)))


@pytest.mark.parametrize(
    "target", ["homebrewery", "gmbinder", "markdown", "obsidian", "foundry", "improved-initiative"]
)
def test_exported_secrets_never_come_back_as_lore(here, target):
    body = "lore\n  Old.\n\n  ## Ways\n\n  Sly.\nsecrets\n  ### Fears\n  Geese."
    (here / "a.mon").write_text(brute(body))
    run("export", "a.mon", "--to", target, "-o", "out")
    run("import", "out", "-o", "back")
    (path,) = (here / "back").rglob("*.mon")
    monster = compiled(path.read_text("utf-8"))
    assert plain_prose(monster.lore) == "Old.\nWays\nSly."
    assert plain_prose(monster.secrets) == "Fears\nGeese."
