"""What a monster can do to its enemies, in numbers."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.keys import Key
from statblock.phrases.loose_routines import Routine, Swap
from statblock.rules.body import Body

CAUGHT_IN_AN_AREA = 2
Timing = Literal["action", "bonus action", "legendary action", "reaction", "each round"]


class Strike(Struct, frozen=True):
    """Average damage to one target: on a hit, on a failed save, or without a roll."""

    damage: int
    dice: int = 0
    """The part of the damage that a critical hit doubles."""
    dc: int | None = None
    half: bool = False
    key: Key = ()
    lasting: bool = False
    """Whether it is dealt on a later failure, so that a first success escapes all of it."""


class Supply(Struct, frozen=True):
    """What a limited move spends. Moves with equal supplies share one."""

    name: str
    uses: int = 1
    recharge: int | None = None
    """The lowest d6 roll that refills it: 1 for every round, None for never in a fight."""
    is_slot: bool = False


class Move(Struct, frozen=True):
    name: str
    timing: Timing = "action"
    to_hit: int | None = None
    """With an attack roll, every strike needs the hit."""
    strikes: tuple[Strike, ...] = ()
    targets: int = 1
    feet: int = 0
    """How far away a target can be."""
    ranged: bool = False
    melee: bool = False
    routines: tuple[Routine, ...] = ()
    """The other moves that it is made of. The best routine is used."""
    swaps: tuple[Swap, ...] = ()
    supply: Supply | None = None
    cost: int = 1
    key: Key = ()
    becomes: Key = ()
    on_miss: tuple[Strike, ...] = ()
    on_failure_by_5: tuple[Strike, ...] = ()
    """Besides `strikes`."""

    @property
    def damage(self) -> int:
        """The damage to all targets, if every attack hits and every save fails."""
        return self.targets * sum(strike.damage for strike in self.strikes)

    @property
    def keys(self) -> list[Key]:
        """Its own key, and those of its terms of damage."""
        terms = (*self.strikes, *self.on_miss, *self.on_failure_by_5)
        return list(filter(None, (self.key, *(each.key for each in terms))))

    @property
    def rules_itself_out(self) -> bool:
        """Whether using it switches a state so that its own key fails."""
        return any(
            need.state == test.state and need != test for test in self.becomes for need in self.key
        )

    def made_by(self, body: Body) -> "Move":
        """Returns the move without the terms of damage whose keys fail."""

        def held(strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
            return tuple(each for each in strikes if body.holds(each.key))

        if not (self.on_miss or self.on_failure_by_5 or any(each.key for each in self.strikes)):
            return self
        return replace(
            self,
            strikes=held(self.strikes),
            on_miss=held(self.on_miss),
            on_failure_by_5=held(self.on_failure_by_5),
        )


class Repertoire(Struct, frozen=True):
    moves: tuple[Move, ...]
    regeneration: tuple[tuple[int, Key], ...]
    unread: tuple[str, ...]
    """Each entry that may matter and is not counted, with the reason."""
    casts_spells: bool
    spell_edition: Style | None = None
    """The edition whose dice its spells have, if the other's would differ."""
    harmless_reactions: tuple[str, ...] = ()
    """The names of those that answer a trigger with no damage and no change of state."""

    def healing(self, body: Body) -> int:
        return sum(amount for amount, key in self.regeneration if body.holds(key))
