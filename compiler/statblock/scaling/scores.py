"""Moves ability scores, within what a monster's size allows and without changing their order."""

from collections.abc import Mapping

from statblock.model.base import Ability
from statblock.model.vocabulary import SIZES

Scores = dict[Ability, int]

PHYSICAL: tuple[Ability, ...] = ("str", "dex", "con")
_RANGES: dict[Ability, tuple[tuple[int, int], ...]] = {
    "str": ((1, 12), (6, 17), (10, 22), (14, 25), (17, 28), (20, 30)),
    "con": ((10, 18), (10, 20), (10, 22), (12, 24), (14, 27), (14, 30)),
    "dex": ((12, 26), (12, 24), (12, 24), (10, 22), (10, 20), (10, 18)),
}
"""For each size from Tiny up, how low and how high a score may be moved."""
_MENTAL_RANGE = (12, 26)
_AVERAGE = 10


def rescored(old: Scores, size: str, steps: Mapping[Ability, int]) -> Scores:
    """Returns the scores, with some moved by so many modifiers. If any falls, none rises.

    Another score gives way to keep its place in the order, but a brute grows no cleverer.
    """
    # Lowering is raising, with every sign turned.
    sign = -1 if min(steps.values()) < 0 else 1
    start = {name: sign * score for name, score in old.items()}
    limit = {name: max(start[name], sign * _range(name, size)[sign > 0]) for name in old}
    moving = {name for name in steps if name in PHYSICAL or old[name] >= _AVERAGE}
    if sign > 0:
        limit |= {name: start[name] for name in old if name not in (*PHYSICAL, *moving)}
    rising = sorted(old, key=start.__getitem__)
    for name in reversed(rising):
        limit[name] = min([limit[name], *(limit[it] - 1 for it in old if start[it] > start[name])])
    new: Scores = {}
    for name in rising:
        # A weakness stays one.
        gain = max(0, sign * steps[name]) if name in moving else 0
        gain *= 2 if old[name] >= _AVERAGE else 1
        below = (new[it] + 1 for it in new if start[it] < start[name])
        new[name] = min(limit[name], max([start[name] + gain, *below]))
    return {name: sign * new[name] for name in old}


def _range(ability: Ability, size: str) -> tuple[int, int]:
    if ability not in _RANGES:
        return _MENTAL_RANGE
    known = [SIZES.index(word) for word in size.split() if word in SIZES]
    return _RANGES[ability][max(known, default=SIZES.index("Medium"))]
