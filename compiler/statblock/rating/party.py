"""A plain party: characters who make attack rolls, with a little healing and one area spell."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce
from itertools import cycle, product

from msgspec import Struct
from msgspec.structs import replace

from statblock.play.commands import Damage, Hit, Target
from statblock.rules.numbers import proficiency_bonus

USUAL_PLAYERS, HIGHEST_LEVEL = 4, 20
THROWING_RANGE = 30
"""In feet. Beyond it a javelin has disadvantage."""
_DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning", "force")
_PRIEST, _MAGE = "bludgeoning", "force"
_SHOOT = ("piercing", "force")
_LEVELS_WITH_ANOTHER_ATTACK = (5, 11, 17)
_LEVELS_WITH_A_BETTER_SCORE = (4, 8)
_FIRST_LEVEL_WITH_MAGIC_WEAPONS = 5


class Character(Struct, frozen=True, cache_hash=True):
    attack_bonus: int
    attacks: int
    dice: int
    """The number of d6 in one hit."""
    damage_bonus: int
    damage_type: str
    qualities: frozenset[str]
    hit_points: int
    armor_class: int
    save_bonus: int
    second_wind: int = 0
    """What it regains, once in a fight, when it has half its hit points or fewer."""
    healings: int = 0
    """How often in a fight it can heal someone."""
    healing: int = 0
    blasts: int = 0
    """How often in a fight it can cast a spell on an area."""
    blast_dice: int = 0

    @property
    def best_hit(self) -> int:
        return 2 * 6 * self.dice + self.damage_bonus

    @property
    def damage_if_all_hit(self) -> float:
        return self.attacks * (3.5 * self.dice + self.damage_bonus)

    @property
    def in_front(self) -> bool:
        """Whether it fights hand to hand."""
        return self.damage_type not in _SHOOT

    def throwing(self) -> "Character":
        """Returns the character with a javelin in place of its own weapon."""
        return replace(self, attacks=1, dice=1, damage_type="piercing", qualities=frozenset())

    def blasting(self) -> "Character":
        """Returns the character with its area spell in place of its own weapon."""
        return replace(self, dice=self.blast_dice, damage_bonus=0, damage_type="fire")

    def hit(self, amount: int, at: Target | None = None) -> Hit:
        return Hit((Damage(amount, self.damage_type),), at, self.qualities)

    def outcomes(self, armor_class: int, disadvantage: bool) -> dict[int, float]:
        """Returns the chance of each amount that one attack can deal."""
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
    def characters(self) -> list[Character]:
        return characters_of([self.level] * self.players)


def characters_of(levels: Iterable[int]) -> list[Character]:
    """Returns a warrior, an archer, a priest and a mage, and so on again."""
    return list(map(_character, levels, cycle(_DAMAGE_TYPES)))


def _character(level: int, damage_type: str) -> Character:
    proficiency = proficiency_bonus(Fraction(level))
    score = 3 + sum(level >= each for each in _LEVELS_WITH_A_BETTER_SCORE)
    weapon = ["magical"] if level >= _FIRST_LEVEL_WITH_MAGIC_WEAPONS else []
    hit_points, spell_level = 3 + 7 * level, min(9, (level + 1) // 2)
    return Character(
        attack_bonus=score + proficiency,
        attacks=1 + sum(level >= each for each in _LEVELS_WITH_ANOTHER_ATTACK),
        dice=2,
        # Class features, feats and magic items add to every hit.
        damage_bonus=score + level // 2,
        damage_type=damage_type,
        qualities=frozenset(["spell"] if damage_type == _MAGE else weapon),
        hit_points=hit_points,
        armor_class=(13 if damage_type in _SHOOT else 15) + proficiency,
        save_bonus=proficiency + level // 5,
        second_wind=hit_points // 3,
        healings=proficiency if damage_type == _PRIEST else 0,
        healing=hit_points // 2,
        blasts=proficiency if damage_type == _MAGE else 0,
        # As Burning Hands, and from level 5 as Fireball, in the highest slot.
        blast_dice=spell_level + (5 if spell_level >= 3 else 2),
    )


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
