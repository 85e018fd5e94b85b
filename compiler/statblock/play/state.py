"""What a fight is made of: what stays the same, what changes, and what happens."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from statblock.model.base import Style, Value
from statblock.model.monster import Monster
from statblock.model.table import RollTable
from statblock.rules.body import Body
from statblock.rules.numbers import turns_in_pool

System = Literal["d10", "2d6", "4e", "5e"]
MOST_ROUNDS = 1000
Amount = Annotated[int, Meta(ge=0, le=2**53)]


class Refused(Exception):
    """A command that cannot be carried out. The message says why, and what to do instead."""


class Unreadable(Refused):
    """A line that could not be read as a command."""


class Options(Value, frozen=True, omit_defaults=False):
    """The optional rules of one table."""

    crits: System = "d10"
    scars: bool = False
    """Whether the d10 and 2d6 systems scar too. The critical tables always do."""
    severing: bool = True
    equipment: bool = False
    strict_aim: bool = False
    """Whether an attacker who already has disadvantage is forbidden to aim."""


class Fight(Struct, frozen=True):
    """All that no command changes. `tables` is needed only for critical hits."""

    monster: Monster
    """The whole monster. `phase_now` gives the statistics that apply."""
    options: Options = Options()
    seed: int = 0
    tables: Mapping[str, RollTable] = {}
    rules: Style = "2014"
    """The edition whose conditions apply."""
    called: str = ""
    """Its name in an encounter, such as "Giant Crab 2", which also gives it dice of its own."""


class Timer(Value, frozen=True):
    """How long until a state or a condition ends, or until a destroyed member returns."""

    name: str
    """The folded name of the state, the condition or the part."""
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
    """How many of the monster's own turns are still to come."""
    at_start: bool = False
    """Whether it is over as the last of those turns starts, not as it ends."""
    member: Annotated[int, Meta(ge=0)] | None = None
    """The index of the member, for a part."""
    begun: Amount = 0
    """How many turns have begun toward the next count. One already under way does not count."""
    whole_rounds: bool = False
    """Whether all of a paragon's turns in a round count as one. Its block counts each."""


class FormerPart(Value, frozen=True):
    """A part that a later phase removed or replaced, as the fight had left it."""

    phase: Amount
    """The last phase that had it."""
    name: str
    members: tuple[Amount, ...]


class State(Value, frozen=True):
    """One moment of a fight. Its dictionaries are never changed once it is made."""

    pools: tuple[Amount, ...]
    """The current phase's. Empty for a monster that has no hit points."""
    members: dict[str, tuple[Amount, ...]]
    """Each member's hit points, by part. One that has none of its own counts 1 until it is lost."""
    death: str = ""
    """What it died of. Empty while it lives."""
    conditions: tuple[str, ...] = ()
    effects: dict[str, str] = {}
    """The running effects of critical hits, by place."""
    scars: tuple[str, ...] = ()
    severed: tuple[str, ...] = ()
    """The places that a second scar has cut off."""
    damaged_gear: tuple[str, ...] = ()
    toward_severing: dict[str, Amount] = {}
    """This turn's damage that counts toward severing, by part."""
    severed_this_turn: tuple[str, ...] = ()
    lost_since_turn: dict[str, Amount] = {}
    taken_since_turn: tuple[str, ...] = ()
    """The types of damage taken since its last turn."""
    turns: Amount = 0
    rolls: Amount = 0
    """How many commands have used dice. With the seed, this is the whole random state."""
    exhaustion: Annotated[int, Meta(ge=0, le=6)] = 0
    """Its level, while `conditions` has it."""
    halved: bool = False
    """Whether exhaustion has halved the most that the active pool can hold."""
    phase: Amount = 0
    """How many later phases have begun."""
    states: tuple[str, ...] = ()
    """The states that are on."""
    timers: tuple[Timer, ...] = ()
    temp: Amount = 0
    """Its temporary hit points."""
    former_parts: tuple[FormerPart, ...] = ()
    spent: dict[str, Amount] = {}
    """How many uses are gone, by the name of their supply."""
    in_lair: bool = False

    @property
    def at_zero(self) -> bool:
        return self.pools[-1:] == (0,)

    @property
    def alive(self) -> bool:
        return not self.death


EventKind = Literal[
    "damage", "defense", "healing", "destroyed", "regrown", "pool", "death", "condition",
    "location", "effect", "scar", "turn", "lost", "gained", "note",
    "phase", "transition", "state", "roll", "loot", "round", "current", "lair", "reminder",
]  # fmt: skip


class Event(Struct, frozen=True):
    """Something that happened: to the part named, or else to the creature."""

    kind: EventKind
    text: str
    part: str = ""
    amount: int = 0


def phase_now(monster: Monster, state: State) -> Monster:
    """Returns the statistics of the current phase. Given those, it returns them again."""
    return monster.phases[state.phase - 1].monster if state.phase and monster.phases else monster


def survivors(members: tuple[int, ...]) -> int:
    return len(members) - members.count(0)


def active_pool(pools: tuple[int, ...]) -> int:
    """Returns the index of the first pool with hit points left, or else of the last."""
    return next((index for index, points in enumerate(pools) if points), max(0, len(pools) - 1))


def pool_sizes(monster: Monster, state: State) -> tuple[int, ...]:
    """Returns the most that each pool can hold now."""
    sizes = phase_now(monster, state).hit_points.pools
    if not state.halved or not sizes:
        return sizes
    index = active_pool(state.pools)
    return (*sizes[:index], max(1, sizes[index] // 2), *sizes[index + 1 :])


def is_bloodied(monster: Monster, state: State) -> bool:
    return bool(state.pools) and 2 * sum(state.pools) <= sum(pool_sizes(monster, state))


def body_of(monster: Monster, state: State) -> Body:
    monster = phase_now(monster, state)
    damaged = [
        part.name
        for part in monster.parts
        for points in set(state.members[part.name])
        if 0 < 2 * points <= (part.hit_points or 0)
    ]
    left = {name: survivors(members) for name, members in state.members.items()}
    pool = active_pool(state.pools) + 1
    return Body(monster.parts, left, damaged, is_bloodied(monster, state), pool, state.states)


def turns_a_round(monster: Monster, state: State) -> int:
    return turns_in_pool(monster, active_pool(state.pools)) if state.alive else 0
