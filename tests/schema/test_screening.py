"""The quick tests pass only what the thorough ones pass."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from statblock import compile_paths, render_bytes
from statblock.limits import DEEPEST, LARGEST_NUMBER, LONGEST_LIST, MOST_ITEMS
from statblock.schema.screening import screen_for
from statblock.schema.validate import first_excess, schema_of, surely_fits
from tests.support import MONSTERS

WILD = (None, True, -1, 0, 1, 1.5, 10**9, "", "x", "x" * 9999, [], ["x"], {}, {"x": 1})


@pytest.fixture(scope="module")
def documents():
    return [json.loads(render_bytes(each, "json")) for each in compile_paths(MONSTERS).monsters]


def places(value):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield value, step
            yield from places(value[step])


def test_every_shipped_monster_passes(documents):
    assert all(map(surely_fits, documents))


def test_it_agrees_with_jsonschema_on_damaged_monsters(documents):
    chance, judge = random.Random(18), Draft202012Validator(schema_of("monster"))
    smallest = sorted(map(json.dumps, documents), key=len)[:4]
    verdicts = []
    for _ in range(150):
        document = json.loads(chance.choice(smallest))
        holder, step = chance.choice(list(places(document)))
        if chance.random() < 0.2:
            del holder[step]
        else:
            holder[step] = chance.choice(WILD)
        verdicts.append(surely_fits(document))
        assert verdicts[-1] == judge.is_valid(document), step
    assert 10 < sum(verdicts) < 140


def test_a_keyword_that_it_does_not_know_passes_nothing():
    assert screen_for({"type": "integer"})(4)
    assert not screen_for({"type": "integer", "multipleOf": 2})(4)


@pytest.mark.parametrize(
    "document",
    [
        {"a": LARGEST_NUMBER + 1},
        {"a": float("nan")},
        {"a": [0] * (LONGEST_LIST + 1)},
        {"\ud800": 1},
        json.loads("[" * (DEEPEST + 2) + "]" * (DEEPEST + 2)),
        [{"key": [0] * 20}] * (LONGEST_LIST // 20 + 1),
        [{"multiattack": [[0] * 2]}] * (MOST_ITEMS // 2 + 1),
    ],
)
def test_no_excess_slips_past_the_first_look(document):
    assert first_excess(document)
