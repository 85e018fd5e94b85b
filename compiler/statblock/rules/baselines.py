"""The usual numbers of a monster of each challenge rating, and scores and dice that come near them.

This work includes material taken from the Lazy GM's 5e Monster Builder Resource Document written by
Teos Abadía of Alphastream.org, Scott Fitzgerald Gray of Insaneangel.com, and Michael E. Shea of
SlyFlourish.com, available under a Creative Commons Attribution 4.0 International License.
"""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from statblock.model.dice import Dice
from statblock.phrases.dice import average
from statblock.rules.numbers import HIT_DIE, proficiency_bonus

_FIRST_RATINGS_WITH_ANOTHER_ATTACK = (2, 8, 17)
_FACES = (8, 6, 10, 12, 4)


class Baseline(NamedTuple):
    armor_class: int
    hit_points: int
    attack_bonus: int
    damage_per_round: int


_ROWS = {
    "0": (10, 3, 2, 2),
    "1/8": (11, 9, 3, 3),
    "1/4": (11, 13, 3, 5),
    "1/2": (12, 22, 4, 8),
    "1": (12, 33, 5, 12),
    "2": (13, 45, 5, 17),
    "3": (13, 65, 5, 23),
    "4": (14, 84, 6, 28),
    "5": (15, 95, 7, 35),
    "6": (15, 112, 7, 41),
    "7": (15, 130, 7, 47),
    "8": (15, 136, 7, 53),
    "9": (16, 145, 8, 59),
    "10": (17, 155, 9, 65),
    "11": (17, 165, 9, 71),
    "12": (17, 175, 9, 77),
    "13": (18, 184, 10, 83),
    "14": (19, 196, 11, 89),
    "15": (19, 210, 11, 95),
    "16": (19, 229, 11, 101),
    "17": (20, 246, 12, 107),
    "18": (21, 266, 13, 113),
    "19": (21, 285, 13, 119),
    "20": (21, 300, 13, 132),
    "21": (22, 325, 14, 150),
    "22": (23, 350, 15, 168),
    "23": (23, 375, 15, 186),
    "24": (23, 400, 15, 204),
    "25": (24, 430, 16, 222),
    "26": (25, 460, 17, 240),
    "27": (25, 490, 17, 258),
    "28": (25, 540, 17, 276),
    "29": (26, 600, 18, 294),
    "30": (27, 666, 19, 312),
}
BASELINES = {Fraction(rating): Baseline(*row) for rating, row in _ROWS.items()}


class BaselineFit(Struct, frozen=True):
    strength: int
    """A modifier, as `constitution` is."""
    constitution: int
    hit_dice: Dice | None
    """None where no number of this size's dice comes near."""
    attacks: int
    damage: Dice
    """Of each attack, before Strength."""


def usual_attacks(rating: Fraction) -> int:
    return 1 + sum(rating >= first for first in _FIRST_RATINGS_WITH_ANOTHER_ATTACK)


def fit_baseline(rating: Fraction, size: str) -> BaselineFit:
    baseline = BASELINES[rating]
    strength = baseline.attack_bonus - proficiency_bonus(rating)
    attacks = usual_attacks(rating)
    damage = min(
        (Dice(count, faces) for count in range(1, 21) for faces in _FACES),
        key=lambda dice: abs(attacks * average([dice], strength) - baseline.damage_per_round),
    )
    usual = int(rating + 4) // 4 if rating >= 1 else 0

    def miss(count: int, constitution: int) -> float:
        total = average([Dice(count, HIT_DIE[size])], count * constitution)
        return abs(total / baseline.hit_points - 1)

    count, constitution = min(
        ((count, usual + step) for count in range(1, 100) for step in (0, 1, -1)),
        key=lambda pair: miss(*pair) + (0 if pair[1] == usual else 0.03),
    )
    if miss(count, constitution) > 0.1:
        return BaselineFit(strength, usual, None, attacks, damage)
    return BaselineFit(strength, constitution, Dice(count, HIT_DIE[size]), attacks, damage)
