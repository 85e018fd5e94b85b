"""The lines at the head of a stat block."""

from typing import Annotated

from msgspec import Meta

from statblock.limits import MOST_POOLS
from statblock.model.base import Feet, Name, Points, Value
from statblock.model.dice import Roll
from statblock.model.keys import Key
from statblock.model.prose import Text

Armor = Annotated[int, Meta(ge=0, le=999)]
Experience = Annotated[int, Meta(ge=0)]


class ArmorOption(Value, frozen=True):
    """One armor class among those that a creature can have."""

    value: Armor
    """The armor class."""
    note: Text = ()
    """The words printed after the number."""
    key: Key = ()
    """The key under which it applies."""


class ArmorClass(Value, frozen=True):
    """How hard a creature or a part is to hit."""

    value: Armor | None
    """The armor class of the unhurt creature. Null if it was given in words."""
    options: tuple[ArmorOption, ...] = ()
    """Every armor class listed. The first whose key holds applies."""


class HitPoints(Value, frozen=True):
    """How much damage the creature can take."""

    total: Points | None
    """The hit point total, all pools together. Null if it was given in words."""
    pools: Annotated[tuple[Points, ...], Meta(max_length=MOST_POOLS)]
    """The list of pools, in the order they empty. An ordinary monster has one."""
    roll: Roll | None = None
    """The hit dice of one pool."""
    note: Text = ()
    """The words printed after the number."""
    none: bool = False
    """Whether it has no hit points at all, and dies only by what becomes of its parts."""


class PerMember(Value, frozen=True):
    """A distance that follows how many members of a part are left."""

    part: Name
    """The name of the part. The measure's key also requires it."""
    feet: Feet
    """The distance for each member."""


class Measure(Value, frozen=True):
    """A speed or a sense."""

    name: str
    """The kind, such as `walk`, `fly` or `darkvision`."""
    feet: Feet | None = None
    """The distance in feet, whatever units are printed."""
    note: Text = ()
    """The words printed after the distance."""
    key: Key = ()
    """The key under which it applies. Among those of one kind, the first that holds wins."""
    per: PerMember | None = None
    """What a speed follows. `feet` is then the distance as a fight begins."""


class Remark(Value, frozen=True):
    """What goes with a listed save or skill besides its bonus."""

    note: Text = ()
    """The words printed after the bonus."""
    key: Key = ()
    """The key under which the bonus applies."""


class Defense(Value, frozen=True):
    """A group of damage types or conditions that share a qualifier and a key."""

    types: tuple[str, ...] = ()
    """The damage types or conditions."""
    qualifier: Text = ()
    """The words that narrow the group, such as `from nonmagical attacks`."""
    key: Key = ()
    """The key under which the group applies."""


class Defenses(Value, frozen=True):
    """The four defense lists."""

    vulnerabilities: tuple[Defense, ...] = ()
    """Damage that is doubled."""
    resistances: tuple[Defense, ...] = ()
    """Damage that is halved."""
    immunities: tuple[Defense, ...] = ()
    """Damage that is ignored."""
    condition_immunities: tuple[Defense, ...] = ()
    """Conditions that are ignored."""


class Item(Value, frozen=True):
    """A language or a piece of gear."""

    text: Text
    """The words."""
    key: Key = ()
    """The key under which it applies."""
    after_semicolon: bool = False
    """Whether a semicolon, not a comma, divides it from the item before."""


class OwnLine(Value, frozen=True):
    """A line of the designer's own, at the head of the block."""

    label: Name
    """The words before the colon."""
    text: Text
    """The words after it."""
    key: Key = ()
    """The key under which it applies."""


class Challenge(Value, frozen=True):
    """The challenge rating and what follows from it."""

    rating: Annotated[str, Meta(pattern=r"^(0|1/8|1/4|1/2|[1-9][0-9]{0,2})$")] | None
    """The challenge rating, such as `3` or `1/4`. Null if the monster has none."""
    xp: Experience | None
    """The XP for defeating the creature, all pools and phases together."""
    proficiency_bonus: Annotated[int, Meta(ge=0, le=99)]
    """The proficiency bonus."""
    lair_xp: Experience | None = None
    """The XP for defeating it in its lair."""
    note: Text = ()
    """The words printed after the rating."""
    other_xp: Experience | None = None
    """The XP that may be given instead, as the 10 of `0 or 10 XP`."""


class Initiative(Value, frozen=True):
    """How quickly the creature acts."""

    bonus: int
    """The initiative bonus."""
    score: int
    """The initiative score, for tables that do not roll."""
    note: Text = ()
    """The words printed after the score."""


class LegendaryUses(Value, frozen=True):
    """How many legendary actions the creature has in a round."""

    uses: Annotated[int, Meta(ge=1, le=100)] = 3
    """The number of legendary uses."""
    in_lair: Annotated[int, Meta(ge=1, le=100)] | None = None
    """The number of legendary uses in its lair."""
