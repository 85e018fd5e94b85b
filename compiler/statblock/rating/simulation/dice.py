"""The dice of a simulated fight."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Stands on `Random.random` alone, whose numbers are the same in every version of Python."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int, count: int = 1) -> int:
        total = count
        for _ in range(count):
            total += int(self._random() * sides)
        return total

    def d20(self, advantage: bool = False, disadvantage: bool = False) -> int:
        first = int(self._random() * 20) + 1
        if advantage == disadvantage:
            return first
        second = int(self._random() * 20) + 1
        return max(first, second) if advantage else min(first, second)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())
