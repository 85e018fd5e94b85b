"""Damage thresholds, roles and labelled lines come in where the source surely has them."""

import json

import pytest

from statblock import compile_text
from statblock.importers.formats import reader_of
from statblock.importers.lifting.lift import lift
from statblock.importers.record import RecordEntry
from statblock.model.prose import plain
from statblock.model.vocabulary import ABILITIES
from tests.importers.corpora import document
from tests.importers.test_lifting import GORE, record

BLOCK = """\
## Bog Cart
*Large construct, unaligned*
- **Armor Class** 15
- **Hit Points** 68 (8d10 + 24)
@
- **Speed** 30 ft.

|STR|DEX|CON|INT|WIS|CHA|
|-|-|-|-|-|-|
|18 (+4)|10 (+0)|16 (+3)|3 (-4)|10 (+0)|1 (-5)|

- **Challenge** 3 (700 XP)

### Actions
***Roll.*** It moves.
"""
PASTED = """\
Bog Cart
Gargantuan vehicle (20 ft. by 10 ft.)
Creature Capacity 4 crew,
2 passengers
Cargo Capacity 500 lb.
Travel Pace 3 miles per hour
(72 miles per day)
Armor Class 15
Hit Points 68 (damage threshold 10, mishap threshold 20)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 10 (+0) 16 (+3) 0 (-5) 0 (-5) 0 (-5)
Challenge 3 (700 XP); Role siege engine
Crew Tactics. The crew fights from cover.
Actions
Roll. It moves.
"""


def monster_of(found):
    (monster,) = compile_text(lift(found).text).monsters
    return monster


def read(format, content):
    (found,) = reader_of(format).read(document(content))
    return found


def own_lines(monster):
    return {each.label: plain(each.text) for each in monster.lines}


@pytest.mark.parametrize(
    ("words", "threshold", "note"),
    [
        ("68 (8d10 + 24) (damage threshold 10)", 10, ""),
        ("68 (8d10 + 24; Damage Threshold: 10)", 10, ""),
        ("68 (8d10 + 24), DT 10", 10, ""),
        ("68 (10 damage threshold)", 10, ""),
        ("68 (damage threshold 10, mishap threshold 20)", 10, "(mishap threshold 20)"),
        ("68 (damage threshold 10 against fire)", 0, "(damage threshold 10 against fire)"),
        ("68 (damage threshold 10, or 5 if wet)", 0, "(damage threshold 10, or 5 if wet)"),
        ("68 (if wet, damage threshold 10)", 0, "(if wet, damage threshold 10)"),
    ],
)
def test_a_threshold_after_the_hit_points(words, threshold, note):
    monster = monster_of(record(hit_points=words))
    points = monster.hit_points
    assert (points.total, monster.damage_threshold, plain(points.note)) == (68, threshold, note)


def test_a_second_threshold_that_differs_stays_words():
    monster = monster_of(record(hit_points="68 (DT 10)", armor_class="15 (DT 5)"))
    assert (monster.damage_threshold, plain(monster.armor_class.options[0].note)) == (10, "(DT 5)")


def test_a_threshold_after_the_armor_class():
    monster = monster_of(record(armor_class="15 (natural armor, damage threshold 5)"))
    assert (monster.armor_class.value, monster.damage_threshold) == (15, 5)


@pytest.mark.parametrize(
    ("name", "text", "threshold"),
    [
        ("Damage Threshold", "15", 15),
        ("Damage Threshold", "The ox has a damage threshold of 15.", 15),
        ("Damage Threshold (15)", "It is immune to all damage unless it takes 15 or more.", 15),
        ("Damage Threshold (10)", "The ox has a damage threshold of 15.", 0),
        ("Damage Threshold", "The ox has a damage threshold of 15. Fire ignores it.", 0),
        ("Damage Threshold", "The ox's yoke has a damage threshold of 15.", 0),
        ("Thick Hide", "The ox has a damage threshold of 15.", 0),
    ],
)
def test_a_trait_that_says_only_its_threshold(name, text, threshold):
    found = record(GORE)
    found.entries.append(RecordEntry("trait", name, text))
    monster = monster_of(found)
    assert (monster.damage_threshold, len(monster.entries)) == (threshold, 1 if threshold else 2)


@pytest.mark.parametrize("words", ["2 Brute (450 XP)", "2 (450 XP), Brute", "2 Brute"])
def test_a_role_beside_the_challenge(words):
    monster = monster_of(record(challenge=words))
    assert (monster.role, monster.challenge.xp, monster.challenge.note) == ("Brute", 450, ())


def test_labelled_lines_among_the_statistics():
    added = "- **Damage Threshold** 10\n- **Home Port:** Saltwick [north]\n- **Role** Lurker"
    found = read("markdown", BLOCK.replace("@", f"{added}\n- **Treasure** Relics"))
    monster = monster_of(found)
    assert (monster.damage_threshold, monster.role, found.unplaced) == (10, "Lurker", [])
    assert own_lines(monster) == {"Home Port": "Saltwick [north]"}
    assert plain(monster.treasure[0].text) == "Relics"


@pytest.mark.parametrize(
    "line",
    [
        "**Sences** darkvision 60 ft.",
        "**Damage Resistence** fire",
        "**Melee** ram +6",
        "**Amphibious** The cart can roll under water",
        "**Damage Threshold** 10 against fire",
    ],
)
def test_a_slip_or_a_trait_is_no_line_of_its_own(line):
    found = read("markdown", BLOCK.replace("@", f"- {line}"))
    assert (found.own_lines, found.unplaced) == ({}, [line.replace("*", "")])


def test_a_pasted_vehicle():
    monster = monster_of(read("text", PASTED))
    assert own_lines(monster) == {
        "Creature Capacity": "4 crew, 2 passengers",
        "Cargo Capacity": "500 lb.",
        "Travel Pace": "3 miles per hour (72 miles per day)",
    }
    assert (monster.damage_threshold, monster.role) == (10, "siege engine")
    assert [each.name for each in monster.entries] == ["Crew Tactics", "Roll"]


def test_columns():
    cells = {"Name": "Cart", "HP": "9", **dict.fromkeys(ABILITIES, "10"), "DT": "5"}
    cells |= {"Travel Pace": "3 mph", "Role": "Innkeeper", "Painted By": "Ann"}
    found = read("csv", "\t".join(cells) + "\n" + "\t".join(cells.values()))
    assert (found.damage_threshold, found.own_lines) == ("5", {"Travel Pace": "3 mph"})
    assert (found.role, found.unplaced) == ("", ["Role: Innkeeper", "Painted By: Ann"])


@pytest.mark.parametrize(("stored", "threshold"), [(10, 10), (0, 0), (None, 0)])
def test_foundrys_field(stored, threshold):
    scores = {ability: {"value": 10} for ability in ABILITIES}
    system = {"attributes": {"hp": {"max": 9, "dt": stored}}, "abilities": scores}
    found = read("foundry", json.dumps({"name": "Cart", "type": "npc", "system": system}))
    assert (monster_of(found).damage_threshold, found.unplaced) == (threshold, [])


@pytest.mark.parametrize("words", ["none", "None", "—", "none (see Hull)"])
def test_no_hit_points_stay_words(words):
    monster = monster_of(record(hit_points=words))
    assert (monster.quoted["hit points"], monster.hit_points.none) == (words, False)
