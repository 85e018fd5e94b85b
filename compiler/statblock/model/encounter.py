"""The compiled encounter: a party, the creatures that it meets, and the place."""

from typing import Annotated, Literal

from msgspec import Meta

from statblock.limits import (
    LATEST_ARRIVAL,
    LONGEST_ENTRY_NAME,
    LONGEST_GRID_SIDE,
    MOST_CHARACTERS,
    MOST_CREATURES,
)
from statblock.model.base import Name, Value
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Prose

Difficulty = Literal["low", "moderate", "high", "over high"]
KindName = Annotated[str, Meta(min_length=1, max_length=LONGEST_ENTRY_NAME)]
Square = Annotated[str, Meta(pattern=r"^[A-Z]{1,2}[1-9][0-9]{0,2}$")]
_Side = Annotated[int, Meta(ge=1, le=LONGEST_GRID_SIDE)]


class Characters(Value, frozen=True):
    """The members of a party that are of one level."""

    count: Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)]
    """The number of characters."""
    level: Annotated[int, Meta(ge=1, le=20)]
    """The level."""


class Kind(Value, frozen=True):
    """A monster that takes part, however many creatures there are of it."""

    name: KindName
    """What the encounter calls it: the monster's name, with its folder if two share that."""
    monster: Monster
    """The monster."""


class Group(Value, frozen=True):
    """Creatures of one kind that arrive together."""

    kind: KindName
    """The name of their kind."""
    count: Annotated[int, Meta(ge=1, le=MOST_CREATURES)] = 1
    """The number of creatures."""
    round: Annotated[int, Meta(ge=1, le=LATEST_ARRIVAL)] = 1
    """The round. They arrive at its start."""
    at: Annotated[tuple[Square, ...], Meta(max_length=MOST_CREATURES)] = ()
    """The list of squares where they start, such as `K6`: one for all, or one for each."""


class Grid(Value, frozen=True):
    """The size of a map in 5-foot squares. `A1` is at the top left."""

    columns: _Side
    """The width in squares. Columns are lettered A to Z, then AA and on."""
    rows: _Side
    """The height in squares. Rows are numbered."""


class Encounter(Value, frozen=True, kw_only=True):
    """A fight, with every monster that it needs."""

    schema_version: Literal[1]
    """The version of this format."""
    name: Name
    """The encounter's name."""
    party: Annotated[tuple[Characters, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    """The list of the party's members, by level. Without any there is no difficulty."""
    groups: Annotated[tuple[Group, ...], Meta(min_length=1, max_length=MOST_CREATURES)]
    """The list of groups, by their round and then as written."""
    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=MOST_CREATURES)]
    """The list of kinds, in the order of their first groups."""
    map: Picture | None = None
    """The map, which players may see."""
    grid: Grid | None = None
    """The squares that cover the whole map."""
    prose: Prose = ()
    """What the GM needs to know or read aloud."""
    source: str = ""
    """Where the encounter comes from, and under what licence."""

    def kind(self, name: str) -> Kind:
        return next(each for each in self.kinds if each.name == name)
