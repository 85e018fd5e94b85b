"""Rolls dice."""

from collections.abc import Iterable
from random import Random

from statblock.model.dice import Dice, Roll


def thrown(dice: Iterable[Dice], random: Random) -> int:
    """Returns the sum of the dice. Those with a negative count are subtracted."""
    return sum(
        random.randint(1, each.faces) * (1 if each.count > 0 else -1)
        for each in dice
        for _ in range(abs(each.count))
    )


def rolled_damage(roll: Roll, random: Random, critical: bool = False) -> int:
    """Returns the dice and the bonus, with twice the dice for a critical hit, or a flat amount."""
    if not roll.dice:
        return roll.average
    return max(0, thrown(roll.dice * (1 + critical), random) + roll.bonus)
