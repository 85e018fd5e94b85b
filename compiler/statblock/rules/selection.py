"""Which monsters a selection takes, in a book and in a list."""

import re
from fractions import Fraction
from functools import lru_cache

from statblock.model.book import Selection
from statblock.model.english import fold, singular


@lru_cache(maxsize=64)
def rating_value(rating: str | None) -> float:
    """Returns a rating as a number. Having none sorts last, and is in no range."""
    return float("inf") if rating is None else float(Fraction(rating))


def filed_type(type: str) -> str:
    """Returns the type that it is filed under, which is beast for a swarm of Tiny beasts."""
    words = fold(type.partition("(")[0]).split()
    if words[:2] == ["swarm", "of"]:
        return singular(words[-1])
    return " ".join(words) or "other"


@lru_cache(maxsize=4096)
def is_of_type(type: str, wanted: str) -> bool:
    words = f" {' '.join(re.findall(r'[^ (),]+', fold(type)))} {filed_type(type)} "
    return f" {singular(fold(wanted))} " in words


def selects(selection: Selection, rating: str | None, type: str, tags: tuple[str, ...]) -> bool:
    ratings, types, wanted = selection.ratings, selection.types, selection.tags
    return (
        (not ratings or ratings[0] <= rating_value(rating) <= ratings[1])
        and (not types or any(is_of_type(type, each) for each in types))
        and (not wanted or not set(map(fold, wanted)).isdisjoint(map(fold, tags)))
    )
