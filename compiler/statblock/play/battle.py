"""What a fight with several creatures is made of."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from statblock.model.base import Style, Value
from statblock.model.encounter import Encounter
from statblock.model.table import RollTable
from statblock.play.state import Amount, Event, Fight, Options, State
from statblock.rules.encounters import creatures

HIGHEST_COUNT = 999
InitiativeCount = Annotated[int, Meta(ge=-HIGHEST_COUNT, le=HIGHEST_COUNT)]


class Combatant(Struct, frozen=True):
    """One creature. Its seat is its index among all, which are in written order."""

    name: str
    kind: str
    number: int | None
    """Among those of its kind, from 1. None if it is the only one."""
    round: int
    """The round at whose start it arrives."""
    at: str
    """The square where it starts."""
    fight: Fight


def combatants(
    encounter: Encounter, options: Options, seed: int, tables: Mapping[str, RollTable], rules: Style
) -> tuple[Combatant, ...]:
    return tuple(
        Combatant(each.name, each.kind.name, each.number, each.round, each.at, fight)
        for each in creatures(encounter)
        for fight in [Fight(each.kind.monster, options, seed, tables, rules, each.name)]
    )


def alone(fight: Fight) -> Combatant:
    return Combatant(fight.monster.name, fight.monster.name, None, 1, "", fight)


class Player(Value, frozen=True):
    """A character in the turn order. Players' seats follow the creatures'."""

    name: str
    count: InitiativeCount
    gone: bool = False
    """One who is removed keeps the seat, so that coming back gives no second turn."""


class Order(Value, frozen=True):
    """Where the fight stands in its rounds. Its dictionaries are never changed once it is made."""

    round: Annotated[int, Meta(ge=1, le=2**53)] = 1
    current: Amount = 0
    """The seat of whoever's turn it is."""
    begun: bool = False
    """Whether `end` has been typed. Until then, the turn goes to whoever comes first."""
    taken: dict[int, Amount] = {}
    """How many turns each seat has had in this round."""
    counts: dict[str, InitiativeCount] = {}
    """Each kind's initiative."""
    players: tuple[Player, ...] = ()
    rolls: Amount = 0
    """How often initiative has been rolled. With the seed, this is its whole random state."""
    lair_told: bool = False
    """Whether this round has passed count 20."""
    counted: Amount | None = None
    """The seat whose turn `turn` has already finished, so that `end` must not."""
    away: tuple[Amount, ...] = ()
    """The seats of the creatures that have fled or surrendered."""


class Past(Value, frozen=True):
    """A command, with what it changed as that was before it."""

    command: str
    states: dict[int, State] = {}
    order: Order | None = None
    """Its `taken` has only the seats that changed."""


class Battle(Struct, frozen=True):
    name: str
    """The encounter's name. Empty for one monster that is fought outside any."""
    creatures: tuple[Combatant, ...]
    """All, in written order, with those that have yet to arrive."""
    states: tuple[State, ...]
    """By seat."""
    order: Order = Order()
    history: tuple[Past, ...] = ()

    @property
    def arrived(self) -> list[int]:
        """The seats of the creatures that have arrived, dead or alive."""
        now = self.order.round
        return [seat for seat, each in enumerate(self.creatures) if each.round <= now]

    @property
    def living(self) -> list[int]:
        """The seats of the creatures that have arrived and are still fighting."""
        return list(filter(self.is_fighting, self.arrived))

    def is_fighting(self, seat: int) -> bool:
        return not self.states[seat].death and seat not in self.order.away

    def is_creature(self, seat: int) -> bool:
        return seat < len(self.creatures)

    def name_of(self, seat: int) -> str:
        if self.is_creature(seat):
            return self.creatures[seat].name
        return self.order.players[seat - len(self.creatures)].name


class Report(Struct, frozen=True):
    """What happened to the creature in one seat or, with None, to the fight as a whole."""

    seat: int | None
    events: list[Event]
