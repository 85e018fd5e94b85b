"""What the traits that deal no damage add to an estimate.

Most figures are the game's own guidelines for building a monster, or follow from its rules.
"""

from collections.abc import Iterable

from msgspec import Struct

from statblock.rating.reading.traits import Benefit, Trait
from statblock.rules.body import Body

ADVANTAGE = 4
"""What advantage or disadvantage on a roll is worth, as a bonus."""


class Price(Struct, frozen=True):
    armor_class: int = 0
    attack: int = 0
    times: float = 1
    """What hit points are multiplied by."""
    hit_points: int = 0


PRICES: dict[Benefit, Price] = {
    "magic resistance": Price(armor_class=2),
    "spell immunity": Price(times=2),
    "invisibility": Price(armor_class=ADVANTAGE, attack=ADVANTAGE),
    "hiding": Price(armor_class=ADVANTAGE),
    "parry": Price(armor_class=1),
    "shield": Price(armor_class=3),
    "allies": Price(attack=1),
    "last stand": Price(hit_points=7),
    "damage transfer": Price(times=2),
    "possession": Price(times=2),
    "copies": Price(times=2),
}


def traits_in_force(traits: Iterable[Trait], body: Body) -> list[Trait]:
    """Returns one trait for each benefit that it has at this moment, since they do not stack."""
    held: dict[Benefit, Trait] = {}
    for trait in traits:
        if body.holds(trait.key):
            held.setdefault(trait.benefit, trait)
    return list(held.values())
