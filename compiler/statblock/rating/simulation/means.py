"""Means with their 95% confidence intervals."""

from collections.abc import Sequence
from math import hypot, inf, sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

_Z_95 = NormalDist().inv_cdf(0.975)


class Mean(Struct, frozen=True):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float], most: float = inf) -> "Mean":
        """Returns the mean of values that lie between 0 and `most`, as its interval does."""
        mean, error = fmean(values), _Z_95 * stdev(values) / sqrt(len(values))
        return cls(mean, max(0.0, mean - error), min(float(most), mean + error))

    @classmethod
    def of_share(cls, count: int, total: int) -> "Mean":
        """Returns a share with Wilson's interval, which has a width even at 0 and 1."""
        share, pull = count / total, _Z_95**2 / total
        middle = (share + pull / 2) / (1 + pull)
        error = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return cls(
            share, max(0.0, min(share, middle - error)), min(1.0, max(share, middle + error))
        )

    @property
    def error(self) -> float:
        return max(self.high - self.mean, self.mean - self.low)

    def surely_above(self, other: "Mean") -> float:
        """Returns by how much it is above another, or below; 0 if chance could account for that."""
        upper, lower = (self, other) if self.mean > other.mean else (other, self)
        error = hypot(upper.mean - upper.low, lower.high - lower.mean)
        return self.mean - other.mean if upper.mean - lower.mean > error else 0
