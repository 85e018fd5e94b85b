"""A plain party: characters who make attack rolls, and do nothing else."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, reduce
from itertools import cycle, islice, product
from random import Random

from msgspec import Struct

from statblock.play.commands import Damage, Hit, Target
from statblock.rules.numbers import proficiency_bonus

USUAL_PLAYERS = 4
_DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning", "force")
_SHOOT = ("piercing", "force")
_LEVELS_WITH_ANOTHER_ATTACK = (5, 11, 17)
_LEVELS_WITH_A_BETTER_SCORE = (4, 8)
_FIRST_LEVEL_WITH_MAGIC_WEAPONS = 5


class Character(Struct, frozen=True):
    attack_bonus: int
    attacks: int
    dice: int
    """The number of d6 in one hit."""
    damage_bonus: int
    damage_type: str
    qualities: frozenset[str]

    @property
    def best_hit(self) -> int:
        return 2 * 6 * self.dice + self.damage_bonus

    def against_a_flier(self) -> "Character":
        """Returns the character against a flier: one who fights hand to hand throws once a turn."""
        if self.damage_type in _SHOOT:
            return self
        return Character(self.attack_bonus, 1, 1, self.damage_bonus, "piercing", frozenset())

    def hit(self, amount: int, at: Target | None = None) -> Hit:
        return Hit((Damage(amount, self.damage_type),), at, self.qualities)

    def roll_attack(self, dice: Random, armor_class: int, disadvantage: bool) -> int:
        """Returns the damage, or 0 for a miss."""
        roll = min(dice.randint(1, 20) for _ in range(2 if disadvantage else 1))
        if not hits(roll, self.attack_bonus, armor_class):
            return 0
        count = self.dice * (2 if roll == 20 else 1)
        return sum(dice.randint(1, 6) for _ in range(count)) + self.damage_bonus

    def outcomes(self, armor_class: int, disadvantage: bool) -> dict[int, float]:
        """Returns the chance of each amount that `roll_attack` can give."""
        chances: defaultdict[int, float] = defaultdict(float)
        for roll in range(1, 21):
            chance = (41 - 2 * roll) / 400 if disadvantage else 1 / 20
            if not hits(roll, self.attack_bonus, armor_class):
                chances[0] += chance
                continue
            for total, odds in sums_of_d6(self.dice * (2 if roll == 20 else 1)).items():
                chances[total + self.damage_bonus] += chance * odds
        return chances


class Party(Struct, frozen=True):
    level: int
    players: int = USUAL_PLAYERS

    @property
    def proficiency(self) -> int:
        return proficiency_bonus(Fraction(self.level))

    @property
    def armor_class(self) -> int:
        return 13 + self.proficiency

    @property
    def save_bonus(self) -> int:
        return self.proficiency

    @property
    def hit_points(self) -> int:
        return self.players * (3 + 7 * self.level)

    @property
    def characters(self) -> list[Character]:
        score = 3 + sum(self.level >= level for level in _LEVELS_WITH_A_BETTER_SCORE)
        attacks = 1 + sum(self.level >= level for level in _LEVELS_WITH_ANOTHER_ATTACK)
        weapon = frozenset(["magical"] if self.level >= _FIRST_LEVEL_WITH_MAGIC_WEAPONS else [])
        return [
            Character(
                score + self.proficiency,
                attacks,
                2,
                score,
                kind,
                frozenset({"spell"}) if kind == "force" else weapon,
            )
            for kind in islice(cycle(_DAMAGE_TYPES), self.players)
        ]


def hits(roll: int, bonus: int, armor_class: int) -> bool:
    return roll == 20 or (roll > 1 and roll + bonus >= armor_class)


def sum_of(first: Mapping[int, float], second: Mapping[int, float]) -> dict[int, float]:
    """Returns the chance of each total of two independent amounts."""
    chances: defaultdict[int, float] = defaultdict(float)
    for (one, odds), (other, more_odds) in product(first.items(), second.items()):
        chances[one + other] += odds * more_odds
    return chances


@cache
def sums_of_d6(count: int) -> dict[int, float]:
    return reduce(sum_of, [dict.fromkeys(range(1, 7), 1 / 6)] * count)
