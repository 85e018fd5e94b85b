"""Our own JSON brings back phases, states and all that a boss can have, or says what it lost."""

import json

import pytest
from msgspec.structs import replace

from statblock import render_bytes
from statblock.importers.lifting.lift import lift
from statblock.importers.readers.compiled import READER
from statblock.model.part import Pin
from tests.importers.corpora import document
from tests.support import ROOT, boss, compiled, run

HAG = """\
monster Reed Hag
  Medium fey, neutral evil
  hit points: 8d8
  speed: 30 ft.
  abilities: 14 12 14 10 10 16
  resistances: cold
  line Coven: three
  challenge: 3

  state hidden
    {Name} can't be seen.

  part arm
    count: 3
    hit points: quarter

  part lamp
    hit points: 5

  action Claw [arm]
    melee: str +1
    hit: 2d6 + str slashing

  action Hide [lamp]
    becomes: hidden

  action Wail (Recharge 6) [no lamp]
    Dogs howl.

  action Sing
    Frogs answer.

  lair action
    Fog rises.

  section Whims
    entry Sulk
      It sulks.

  phase Second
"""


def imported(content):
    (record,) = READER.read(document(content))
    return lift(record)


@pytest.mark.parametrize("name", ["abbot", "engine", "hulk"])
def test_a_boss_comes_back_whole(name):
    monster = compiled(boss(name))
    assert compiled(imported(render_bytes(monster, "json")).text) == monster


@pytest.mark.parametrize(
    "changes",
    [
        "abilities: con 20",
        "remove: resistances\nremove: line Coven\nline Mood: foul",
        "remove: part lamp",
        "remove: state hidden\nremove: action Hide",
        "remove: action Wail",
        "part arm\n  lost: 2",
        "part lamp\n  hit points: 5",
        "lair action\n  Reeds grow.",
        "section Whims\n  entry Pout\n    It pouts.",
        "remove: section Whims",
        "lore\n  She is old.",
    ],
)
def test_a_phase_comes_back_with_its_changes(changes):
    rows = ["begins: [bloodied]", *changes.split("\n")]
    monster = compiled(HAG + "".join(f"    {row}\n" for row in rows))
    lifted = imported(render_bytes(monster, "json"))
    assert (lifted.doubts, compiled(lifted.text)) == ([], monster)


def test_a_phase_that_cannot_be_written_is_named():
    data = json.loads(render_bytes(compiled(boss("abbot")), "json"))
    # No phase can have another name for the monster.
    data["phases"][1]["monster"]["name"] = "The Lead Abbot"
    lifted = imported(json.dumps(data))
    assert [each.name for each in compiled(lifted.text).phases] == ["Cracked"]
    assert "Write these again: Unleaded." in lifted.doubts[-1].text


def test_a_pin_is_reported_with_the_picture():
    hulk = compiled(boss("hulk"))
    pinned = replace(hulk, parts=(replace(hulk.parts[0], pin=Pin(30, 45.5)), *hulk.parts[1:]))
    (remark,) = imported(render_bytes(pinned, "json")).remarks
    assert remark == "the place of hull on it, pin: 30% 45.5%"


def test_an_encounter_gives_its_monsters_and_says_that_it_is_left_behind(here):
    run("build", ROOT / "monsters/black-ford.mon", "--format", "json", "-o", ".")
    assert run("import", "the-black-ford.json", "-o", "back").exit_code == 0
    assert {path.stem for path in here.glob("back/*.mon")} == {"blind-crab", "octomammoth"}
    assert "only the monsters come back" in (here / "back/octomammoth.mon").read_text()
