import json

import pytest

from statblock.importers.readers.improved_initiative import READER
from statblock.importers.record import BrokenRecord, Record
from tests.importers.corpora import corpus_document, document, needs_corpora

IMP = {
    "Id": "x1",
    "Name": "Reed Imp",
    "HP": {"Value": 10, "Notes": "(3d4+3)"},
    "AC": {"Value": 13, "Notes": "woven reeds"},
    "Abilities": {"Str": 4, "Dex": "15"},
    "InitiativeModifier": 0,
    "InitiativeAdvantage": False,
}


def read(data):
    source = document(json.dumps(data))
    assert READER.recognizes(source)
    return list(READER.read(source))


@pytest.mark.parametrize(
    "data",
    [
        IMP,
        [IMP],
        {"Creatures": ["x1"], "Creatures.x1": IMP, "Spells.s": {"Name": "Spark"}},
        {"ImprovedInitiative.Creatures.x1": json.dumps(IMP)},
    ],
)
def test_every_container(data):
    assert read(data) == [
        Record(
            where="record 1",
            name="Reed Imp",
            armor_class="13 (woven reeds)",
            hit_points="10 (3d4 + 3)",
            abilities={"str": 4, "dex": 15},
            lore_is_markdown=True,
        )
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Tiny fiend (imp, evil), any alignment", ("Tiny", "fiend (imp, evil)", "any alignment")),
        ("Large swarm of Tiny imps, unaligned", ("Large", "swarm of Tiny imps", "unaligned")),
        ("Small or Medium Fey", ("Small or Medium", "Fey", "")),
        ("fiend", ("", "fiend", "")),
    ],
)
def test_type_line(line, expected):
    (record,) = read(IMP | {"Type": line})
    assert (record.size, record.type, record.alignment) == expected


@pytest.mark.parametrize(
    ("changes", "field", "expected"),
    [
        ({"InitiativeModifier": 3}, "initiative", "+5"),
        ({"InitiativeAdvantage": True}, "unplaced", ["InitiativeAdvantage: yes"]),
        ({"Saves": [{"Name": "Wisdom", "Modifier": 0}]}, "saves", "Wis +0"),
        ({"Skills": [{"Name": "Insight", "Modifier": "-1"}]}, "skills", "Insight −1"),
        ({"Speed": ["walk 20 ft.", "swim 30 ft."]}, "speed", "20 ft., swim 30 ft."),
        ({"Challenge": 0.5}, "challenge", "1/2"),
        ({"Challenge": None}, "challenge", ""),
        ({"Path": "Fen/Imps"}, "tags", ["Fen", "Imps"]),
        ({"Name": "\x1b[32mImp\x1b[0m\0"}, "name", "Imp"),
        ({"Name": "", "Description": "Fen Imp"}, "name", "Fen Imp"),
        ({"Description": "<p>Wet &amp; _sly_.</p><p>Shy.</p>"}, "lore", "Wet & *sly*.\nShy."),
        (
            {"DamageResistances": ["cold", "bludgeoning", "piercing", "and slashing from wood"]},
            "resistances",
            "cold; bludgeoning, piercing, and slashing from wood",
        ),
    ],
)
def test_field(changes, field, expected):
    assert getattr(read(IMP | changes)[0], field) == expected


def test_bonus_mythic_and_lair_actions_are_kept():
    sections = {
        "Actions": [
            {"Name": "Lair Actions", "Content": "Pick:\n\t• Reeds hiss."},
            {"Name": "Jab.", "Content": "It jabs.", "Usage": "1/Day"},
        ],
        "BonusActions": [{"Name": "Duck", "Content": "It ducks."}],
        "LegendaryActions": [{"Name": "", "Content": "It acts once."}],
        "MythicActions": [{"Name": "Flood", "Content": "Water rises."}],
    }
    (record,) = read(IMP | sections)
    assert [(each.section, each.name) for each in record.entries] == [
        ("lair action", ""),
        ("action", "Jab (1/Day)"),
        ("bonus action", "Duck"),
        ("mythic action", "Flood"),
    ]
    assert record.introductions == {"Lair Actions": "Pick:", "Legendary Actions": "It acts once."}


@pytest.mark.parametrize("bad", ["{oops", None, IMP | {"Name": ""}, IMP | {"HP": float("nan")}])
def test_a_bad_creature_costs_only_itself(bad):
    assert list(map(type, read({"Creatures.a": bad, "Creatures.b": IMP}))) == [BrokenRecord, Record]


@pytest.mark.parametrize("text", ["", "[]", '{"name": "Imp", "hp": 3}', "Reed Imp"])
def test_other_files_are_not_recognized(text):
    assert not READER.recognizes(document(text))


@needs_corpora
def test_corpus():
    results = READER.read(corpus_document("improved-initiative/ogl_creatures.json"))
    assert [type(each) for each in results] == [Record] * 317
