import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from statblock.pipeline import compile_files
from statblock.resolve.sources import MemorySources
from statblock.schema.codec import to_json
from statblock.schema.validate import schema_of
from tests.encounters.sources import encounter
from tests.support import boss


@pytest.fixture(scope="module")
def ford():
    body = """
        party: 3 level 5, 1 level 6
        monsters: Glass Abbot at K6, 2 Wolf
        round 3: Wolf
        grid: 24 by 16

        ## The water

        picture: art/ford.svg
    """
    return encounter(body, 'use "zoo"\n' + boss("abbot"))


def read(text):
    return compile_files([Path("a.json")], MemorySources({"a.json": text}))


def test_it_fits_its_schema_and_is_read_back_whole(ford):
    Draft202012Validator.check_schema(schema_of("encounter"))
    judge, document = Draft202012Validator(schema_of("encounter")), json.loads(to_json(ford))
    judge.validate(document)
    document["kinds"][0]["monster"]["phases"][0]["monster"]["abilities"]["str"] = 100
    assert not judge.is_valid(document)
    result = read(to_json(ford))
    assert not result.diagnostics
    assert result.encounters[0].encounter == ford


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        (("kinds",), "none", "must be a list"),
        (("kinds", 1), 5, "must be an object"),
        (("kinds", 1, "name"), "The Glass Abbot", "Two kinds are called"),
        (("kinds", 1, "monster", "abilities", "str"), 100, "Strength is 100"),
        (("groups", 1, "kind"), "Wolff", "There is no kind 'Wolff'"),
        (("groups", 1, "round"), 9, "arrives before the one above"),
        (("groups", 1, "count"), 500, "at most 500 creatures"),
        (("groups", 0, "at", 0), "Z6", "off the grid"),
        (("groups", 0, "at", 0), "k6", 'cannot be "k6"'),
        (("groups", 0, "at", 0), "K6\n", "off the grid"),
        (("party", 0, "level"), 0, "The level is 0"),
        (("prose", 0, "kind"), "picture", "without 'figure'"),
        (("schema_version",), 2, "newer than this statblock"),
    ],
)
def test_an_edit_that_breaks_it_is_refused(ford, place, value, said):
    inner = document = json.loads(to_json(ford))
    for step in place[:-1]:
        inner = inner[step]
    inner[place[-1]] = value
    result = read(json.dumps(document, indent=1))
    assert said in " ".join(each.message for each in result.diagnostics)
    assert not result.encounters
