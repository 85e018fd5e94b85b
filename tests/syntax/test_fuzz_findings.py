import pytest

from tests.fuzz import language
from tests.support import brute

FINDINGS = [
    "book B\n  | A row without its last bar\n  type: beast\n" + brute(),
    "book B\n  Above.\n  type: beast\n  Below.\n" + brute(),
    "table T\n  1. One.\n  source: Me\n  2. Two.\n  | d1 | A |\n  | 1 | a |",
    brute(type_line="Colossal " + "very " * 25 + "old giant"),
    brute("lore\n  picture: gone.png\n    alt:Reeds\n    place: WIDE"),
]


def test_the_seeds_keep_every_promise():
    seeds = language.seeds()
    assert len(seeds) > 50
    for seed in seeds:
        language.check(seed)


@pytest.mark.parametrize("text", FINDINGS, ids=range(len(FINDINGS)))
def test_what_fuzzing_found(text):
    language.check(text)
