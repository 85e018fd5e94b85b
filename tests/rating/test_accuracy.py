"""How often the estimate of a converted bestiary is the printed rating. `pytest -s` prints it."""

from fractions import Fraction

import pytest

from statblock.rating.rate import Wanted, rate
from tests.importers.corpora import imported, needs_corpora

pytestmark = needs_corpora

# The corpus, and the least shares that must be exact and within one step.
FLOORS = [
    ("5e-database/2014", 0.63, 0.945),
    ("5etools/bestiary-srd51.json", 0.64, 0.955),
    ("5etools/bestiary-srd52.json", 0.565, 0.93),
    ("open5e-v1/tob", 0.31, 0.835),
    ("open5e-v1/menagerie", 0.49, 0.80),
]


@pytest.mark.parametrize(("corpus", "exact", "near"), FLOORS)
def test_the_estimate_is_near_the_printed_rating(corpus, exact, near):
    ratings = [rate(Wanted(), monster) for _, monster in imported(corpus)[0]]
    rated = [each for each in ratings if each.steps is not None]

    def share(test):
        return sum(map(test, rated)) / len(rated)

    def in_range(rating):
        low, high = rating.range_of(rating.estimate)
        return low <= Fraction(rating.stated) <= high

    shares = [share(lambda each, most=most: abs(each.steps) <= most) for most in (0, 1)]
    print(
        f"\n{corpus}: {len(rated)} rated, {shares[0]:.1%} exact, {shares[1]:.1%} within one step, "
        f"{share(in_range):.1%} in range, mean error {share(lambda each: each.steps):+.2f} steps"
    )
    assert shares[0] >= exact
    assert shares[1] >= near
