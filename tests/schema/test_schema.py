import json

import pytest
from jsonschema import Draft202012Validator

from statblock import compile_paths, render_bytes
from statblock.schema.validate import schema_of, violations
from tests.support import MONSTERS, brute, compile_source, compiled


def test_the_schema_is_valid_closed_and_described():
    schema = schema_of("monster")
    Draft202012Validator.check_schema(schema)
    for definition in (schema, *schema["$defs"].values()):
        assert definition["additionalProperties"] is False
        assert all(each["description"] for each in definition["properties"].values())


def test_a_plain_validator_accepts_every_shipped_monster():
    monsters = compile_paths(MONSTERS).monsters
    assert len(monsters) >= 3
    for monster in monsters:
        document = json.loads(render_bytes(monster, "json"))
        assert not list(Draft202012Validator(schema_of("monster")).iter_errors(document))


def test_the_promised_keys():
    document = json.loads(
        render_bytes(compile_paths(MONSTERS / "manticore.mon").monsters[0], "json")
    )
    assert (document["schema_version"], document["armor_class"]["value"]) == (1, 14)
    assert (document["saves"], document["skills"], document["passive_perception"]) == ({}, {}, 11)
    assert document["challenge"] == {"rating": "3", "xp": 1400, "proficiency_bonus": 2}
    assert document["parts"][0].items() >= {"name": "wings", "count": 1, "hit_points": 34}.items()
    assert (
        document["entries"][2].items()
        >= {
            "section": "action",
            "name": "Bite",
            "text": "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
            "Hit: 7 (1d8 + 3) piercing damage.",
        }.items()
    )


def test_unknown_properties_are_refused_at_any_depth():
    document = json.loads(render_bytes(compiled(brute()), "json"))
    document["hit_points"]["roll"]["dice"][0]["sides"] = 6
    assert [each.place[-1] for each in violations(document)] == ["sides"]


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (brute(abilities="18 14 120 7 12 9"), 4, "Constitution is 120, but the most is 99."),
        (brute(hit_points="2000d10"), 3, "The number of dice is 2,000, but the most is 1,000."),
        (brute(hit_points="0"), 3, "The hit point total is 0, but the least is 1."),
        (
            brute("part leg\n  hit points: divide\n  count: 1001"),
            8,
            "The number of members is 1,001, but the most is 1,000.",
        ),
        (
            brute("action Bite\n  melee: str\n  hit: 1d0 piercing"),
            8,
            "The number of faces on a die is 0, but the least is 1.",
        ),
        (
            brute("trait Long\n  {name}" + "x" * 49_992),
            6,
            "The entry's text has 50,001 characters, but the most is 50,000.",
        ),
    ],
    ids=range(6),
)
def test_a_failure_points_at_the_designers_line(source, line, message):
    result = compile_source(source)
    assert [(found.line, found.message) for found in result.diagnostics] == [(line, message)]
    assert result.compiled == []
