import json

import pytest

from statblock.importers.readers.open5e import READER
from statblock.importers.record import Record
from tests.importers.corpora import corpus_document, document, needs_corpora

SCORES = {
    "strength": 8,
    "dexterity": 15,
    "constitution": 12,
    "intelligence": 6,
    "wisdom": 10,
    "charisma": 7,
}
COMMON = {"name": "Reed Stalker", "armor_class": 12, "hit_points": 11, "hit_dice": "2d8+2"}
FIRST = COMMON | SCORES | {"armor_desc": "", "challenge_rating": "1/4"}
SECOND = COMMON | {"key": "reed", "ability_scores": SCORES, "challenge_rating": 0.125}
FLAT = COMMON | {f"ability_score_{name}": score for name, score in SCORES.items()}


def row(model, pk, **fields):
    return {"model": model, "pk": pk, "fields": fields}


def read(data, **tables):
    siblings = {f"{name}.json": json.dumps(rows) for name, rows in tables.items()}
    source = document(json.dumps(data), **siblings)
    assert READER.recognizes(source)
    return list(READER.read(source))


def entries(record):
    return [(entry.section, entry.name, entry.text) for entry in record.entries]


@pytest.mark.parametrize(
    "data", [FIRST, [SECOND], {"results": [FIRST]}, {"results": [{"creatures": [SECOND]}]}]
)
def test_every_envelope(data):
    assert [record.hit_points for record in read(data)] == ["11 (2d8 + 2)"]


def test_first_fixtures_unpack_their_strings_and_name_their_book():
    fields = FIRST | {
        "document": 4,
        "page_no": 9,
        "wisdom_save": 0,
        "speed_json": '{"swim": 20, "walk": 30}',
        "reactions_json": "",
        "bonus_actions_json": '[{"name": "Duck", "desc": "It hides &amp; <i>waits</i>."}]',
    }
    book = row("api.document", 4, title="Fen Folio", license="Open Gaming License")
    (record,) = read([row("api.monster", "reed", **fields)], Document=[book])
    assert (record.speed, record.saves) == ("30 ft., swim 20 ft.", "Wis +0")
    assert record.source == "Fen Folio, page 9. Open Gaming License"
    assert entries(record) == [("bonus action", "Duck", "It hides & *waits*.")]


def test_a_broken_string_costs_only_its_record():
    bad, good = read([FIRST | {"actions_json": "[{"}, FIRST])
    assert "actions_json cannot be read" in bad.problem
    assert isinstance(good, Record)


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        (
            "It knows:\n At will: mist\n ripple\n 1/day: bog",
            "It knows:\nAt will: mist, ripple\n1/day: bog",
        ),
        ("It knows:\n\n- **At Will:** Mist", "It knows:\nAt Will: Mist"),
        ("+4 to hit  reach 5 ft.  one frog.", "+4 to hit, reach 5 ft., one frog."),
        ("It wades, then  waits\nin the mud.", "It wades, then waits in the mud."),
        (
            "Melee Attack Roll: +4, reach 5 ft. 3 Cold",
            "Melee Attack Roll: +4, reach 5 ft. Hit: 3 Cold",
        ),
    ],
)
def test_marks_of_conversion_are_undone(stored, text):
    (record,) = read(FIRST | {"actions": [{"name": "Wade", "desc": stored}]})
    assert record.entries[0].text == text


def test_paragraphs_stored_as_entries_go_back():
    actions = [
        {"name": "The stalker can take 2 legendary actions", "desc": "One at a time."},
        {"name": "Gulp (1/Day", "desc": "It gulps."},
        {"name": "If it sneezes, the frog escapes", "desc": ""},
        {"name": "Croak: The frog is heard", "desc": "Herons come."},
    ]
    (record,) = read(FIRST | {"legendary_actions": actions})
    assert record.introductions == {
        "Legendary Actions": "The stalker can take 2 legendary actions. One at a time."
    }
    assert [entry[1:] for entry in entries(record)] == [
        ("Gulp (1/Day)", "It gulps.\nIf it sneezes, the frog escapes."),
        ("Croak", "The frog is heard. Herons come."),
    ]


def test_lair_actions_come_out_of_the_description():
    (record,) = read(FIRST | {"desc": "Thin.\n## Its Fen\nWet.\n### Lair Actions\nOne of:\n* Fog."})
    assert record.lore == "Thin.\n**Its Fen**\nWet."
    assert record.introductions == {"Lair Actions": "One of:"}
    assert entries(record) == [("lair action", "", "Fog.")]


def test_second_fixtures_join_their_tables():
    def action(name, **more):
        return row("api_v2.creatureaction", name, parent="reed", name=name, desc="So.", **more)

    saves = {f"saving_throw_{name}": (score - 10) // 2 for name, score in SCORES.items()}
    fields = (
        FLAT | saves | {"saving_throw_wisdom": 2, "challenge_rating": "10.000", "document": "f"}
    )
    tables = {
        "CreatureAction": [
            action("Spit", order_in_statblock=1, uses_type="RECHARGE_ON_ROLL", uses_param=5),
            action("Jab (1/Day)", order_in_statblock=0, uses_type="PER_DAY", uses_param=1),
            action("Loom", order_in_statblock=2, action_type="LEGENDARY_ACTION", legendary_cost=2),
        ],
        "CreatureTrait": [row("api_v2.creaturetrait", 1, parent="reed", name="Thin", desc="So.")],
        "Document": [row("api_v2.document", "f", name="Fen Folio", licenses=["cc-by-40"])],
    }
    (record,) = read([row("api_v2.creature", "reed", **fields)], **tables)
    names = ["Thin", "Jab (1/Day)", "Spit (Recharge 5-6)", "Loom (Costs 2 Actions)"]
    assert [entry.name for entry in record.entries] == names
    assert (record.challenge, record.saves) == ("10", "Wis +2")
    assert (record.source, record.unplaced) == ("Fen Folio. CC-BY-4.0", [])
    assert [read(rows) for rows in tables.values()] == [[], [], []]


def test_a_creature_without_its_table_of_actions_is_not_a_success():
    (result,) = read([row("api_v2.creature", "reed", **FLAT)])
    assert "CreatureAction.json" in result.problem


def test_rows_of_zeros_are_not_saves():
    (record,) = read(SECOND | {"saving_throws": dict.fromkeys(SCORES, 0)})
    assert (record.saves, record.challenge) == ("", "1/8")


@needs_corpora
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("open5e-v1/wotc-srd/Monster.json", 322),
        ("open5e-v2/srd-2024/Creature.json", 330),
        ("open5e-api-responses/v1-monsters-page.json", 50),
        ("open5e-api-responses/v2-creatureset.json", 9),
    ],
)
def test_corpus(name, count):
    results = list(READER.read(corpus_document(name)))
    broken = [each.name for each in results if not isinstance(each, Record)]
    # The source gives the Octopus a Charisma of −3.
    assert broken == ["Octopus"] * name.startswith("open5e-v2")
    assert len(results) - len(broken) == count
