"""Monsters of real bestiaries reach the challenge that they are scaled to. -s gives figures."""

from fractions import Fraction

import pytest

from statblock.importers.lifting.facts import Facts
from statblock.project import importing
from statblock.scaling.plan import steps_between
from statblock.scaling.scale import scale
from statblock.scaling.standalone import compile_alone
from tests.importers.corpora import CORPORA, needs_corpora, sample

pytestmark = needs_corpora


@pytest.mark.parametrize(
    "corpus",
    [
        "5e-database/2014/5e-SRD-Monsters.json",
        "5etools/bestiary-srd51.json",
        "5etools/bestiary-srd52.json",
        "open5e-v1/tob/Monster.json",
    ],
)
def test_those_rated_2_to_15_go_to_4_and_to_12(corpus):
    found = importing.read_all([CORPORA / corpus], None, None, importing.Account())
    records = [each.record for each in found if 2 <= (Facts(each.record).rating or 0) <= 15]
    sources = [compile_alone(importing.convert(each, False).text) for each in sample(records, 6)]
    for target in map(Fraction, (4, 12)):
        near = 0
        for source in sources:
            result = scale(source, target)
            again, known = compile_alone(result.text), {each.message for each in source.warnings}
            assert {each.message for each in again.warnings} <= known, source.monster.name
            assert [each.name for each in again.monster.entries] == [
                each.name for each in source.monster.entries
            ]
            estimate = result.after.estimate
            near += estimate is not None and abs(steps_between(estimate, target)) <= 1
        print(f"\n{corpus} to {target}: {near} of {len(sources)} within one step")
        assert near >= 0.9 * len(sources) > 20
