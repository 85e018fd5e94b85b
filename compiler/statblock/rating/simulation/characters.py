"""A character in a simulated fight: its hit points, and the conditions that it suffers."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Ability
from statblock.rating.party import Character
from statblock.rating.reading.conditions import Conditions, Effect, Until
from statblock.rating.simulation.dice import Dice

# What conditions do, to characters and monsters alike.
HELPLESS = frozenset({"paralyzed", "unconscious"})
"""A melee hit is a critical one."""
FAILS_SAVES = HELPLESS | {"stunned", "petrified"}
"""Those of Strength and Dexterity."""
CANNOT_ACT = FAILS_SAVES | {"incapacitated"}
CANNOT_MOVE = FAILS_SAVES | {"grappled", "restrained"}
EASY_TO_HIT = FAILS_SAVES | {"blinded", "restrained"}
ATTACKS_BADLY = frozenset({"blinded", "frightened", "poisoned", "prone", "restrained"})

_ENDS_WITH_ITS_SOURCE = frozenset({"grappled", "swallowed", "charmed", "frightened"})


def attack_odds(attacker: Conditions, target: Conditions, in_melee: bool) -> tuple[bool, bool]:
    """Returns whether their conditions give an attack advantage, and whether disadvantage."""
    prone = "prone" in target
    return (
        not EASY_TO_HIT.isdisjoint(target) or (prone and in_melee) or "invisible" in attacker,
        not ATTACKS_BADLY.isdisjoint(attacker) or (prone and not in_melee) or "invisible" in target,
    )


class Affliction(Struct, eq=False):
    """An effect on one character."""

    effect: Effect
    source: object
    """The creature that imposed it."""
    move: str
    part: str = ""
    member: int = 0
    """The index of the part's member that holds the character."""
    distant: bool = False
    """Whether the hold keeps the character from the creature's body."""
    turns: int = 0
    """How many of the character's turns have ended since."""
    fresh: bool = True
    """Whether its source has yet to begin another turn."""


class Hero:
    """A character as one fight has left it."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.hit_points = character.hit_points
        self.healings, self.blasts = character.healings, character.blasts
        self.second_wind = character.second_wind
        self.afflictions: list[Affliction] = []
        self.conditions: Conditions = frozenset()
        self.hold: Affliction | None = None
        """What grapples it or has swallowed it."""
        self.immune: set[tuple[object, str]] = set()
        """The creatures' moves that it has shaken off for good."""
        self.dropped = False
        """Whether it has ever been down."""
        self.engaged = False
        """Whether it has got into melee."""
        self.has_escaped = False
        self._prone = False

    def take(self, amount: int) -> int:
        """Takes damage, and returns the hit points lost."""
        lost = min(amount, self.hit_points)
        self.hit_points -= lost
        if not self.hit_points:
            self.dropped = self._prone = True
            self.end(lambda each: "swallowed" not in each.effect.conditions)
        elif lost and self.afflictions:
            self.end(lambda each: each.effect.wakes)
        return lost

    def suffer(self, affliction: Affliction) -> None:
        """Gains an effect, in place of the same one or, for a hold, of any other hold."""
        effect = affliction.effect
        self._prone |= not effect.conditions.isdisjoint(("prone", "unconscious"))
        self.dropped |= "petrified" in effect.conditions
        self.afflictions = [
            each
            for each in self.afflictions
            if each.effect != effect and not (effect.holds and each.effect.holds)
        ]
        if effect.conditions - {"prone"}:
            self.afflictions.append(affliction)
        self._settle()

    def end(self, is_over: Callable[[Affliction], bool]) -> None:
        self.afflictions = [each for each in self.afflictions if not is_over(each)]
        self._settle()

    def _settle(self) -> None:
        names = {name for each in self.afflictions for name in each.effect.conditions} - {"prone"}
        names |= {"prone"} if self._prone else set()
        names |= {"incapacitated"} if names & CANNOT_ACT else set()
        self.conditions = frozenset(names)
        self.hold = next((each for each in self.afflictions if each.effect.holds), None)

    @property
    def is_up(self) -> bool:
        return self.hit_points > 0 and "petrified" not in self.conditions

    def is_held_by(self, creature: object) -> bool:
        return self.hold is not None and self.hold.source is creature

    def save(self, dice: Dice, ability: Ability | None) -> int:
        """Returns the total of a saving throw, which is 0 if it cannot but fail."""
        if ability in ("str", "dex") and not FAILS_SAVES.isdisjoint(self.conditions):
            return 0
        hindered = ability == "dex" and "restrained" in self.conditions
        return dice.d20(False, hindered) + self.character.save_bonus

    def stand_up(self) -> None:
        if self._prone and CANNOT_MOVE.isdisjoint(self.conditions):
            self._prone = False
            self._settle()

    def catch_breath(self) -> None:
        if 2 * self.hit_points <= self.character.hit_points:
            self.hit_points, self.second_wind = self.hit_points + self.second_wind, 0

    def end_turn(self, dice: Dice) -> None:
        for each in tuple(self.afflictions):
            effect = each.effect
            each.turns += 1
            if effect.until == "own end" and each.turns >= effect.turns:
                self.shake_off(each)
            elif effect.repeats and effect.dc is not None:
                if self.save(dice, effect.ability) >= effect.dc:
                    self.shake_off(each)
                elif effect.worsens:
                    self.shake_off(each)
                    worse = Effect(effect.worsens, wakes=effect.wakes)
                    self.suffer(replace(each, effect=worse))

    def shake_off(self, affliction: Affliction) -> None:
        if affliction.effect.once and affliction.effect.repeats:
            self.immune.add((affliction.source, affliction.move))
        self.end(lambda each: each is affliction)

    def note_turn_of(self, source: object, moment: Until) -> None:
        """Ends what lasts until this moment of a creature's next turn."""
        if moment == "source start":
            for each in self.afflictions:
                each.fresh &= each.source is not source
        self.end(lambda it: it.source is source and it.effect.until == moment and not it.fresh)

    def note_death_of(self, source: object) -> None:
        self.end(
            lambda each: (
                each.source is source
                and (
                    each.effect.until in ("source start", "source end")
                    or not _ENDS_WITH_ITS_SOURCE.isdisjoint(each.effect.conditions)
                )
            )
        )
