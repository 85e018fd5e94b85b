"""Body parts."""

from typing import Annotated, Literal

from msgspec import Meta

from statblock.limits import LONGEST_NAME
from statblock.model.base import MOST_MEMBERS, Count, Name, Points, Value
from statblock.model.dice import Roll
from statblock.model.entry import Damage, Difficulty
from statblock.model.keys import Key
from statblock.model.prose import Text
from statblock.model.state import Rounds
from statblock.model.statistics import ArmorClass, Defenses

Role = Literal["locomotion", "manipulation", "favored", "sense", "control"]
Transfer = Literal["full", "capped", "none"]
Threshold = Annotated[int, Meta(ge=0, le=1_000_000)]
Percentage = Annotated[float, Meta(ge=0, le=100)]


class Sever(Value, frozen=True):
    """Enough damage to the creature, aimed or not, takes one member, once a turn."""

    damage: Points
    """The damage that severs a member."""
    within: Literal["turn", "hit"]
    """Whether the damage may add up over a turn or must come in one hit."""
    types: tuple[str, ...] = ()
    """The damage types that count. If none is listed, all do."""


class Regrow(Value, frozen=True):
    """Lost members grow back on the creature's turn."""

    count: Count
    """The number that grow for each member lost."""
    at: Literal["start", "end"]
    """The moment of its turn at which they grow."""
    unless: tuple[str, ...] = ()
    """The damage types that stop the regrowth."""
    heal: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """The healing for each member grown."""


class TimedCondition(Value, frozen=True):
    """A condition that the creature gains."""

    name: Name
    """The condition, in lower case."""
    rounds: Rounds | None = None
    """How many rounds it lasts. If null, until it is ended."""


class OnDestroyed(Value, frozen=True):
    """What the creature suffers for each member destroyed."""

    damage: tuple[Damage, ...] = ()
    """Damage that follows the hit and ignores defenses. Its type may be empty."""
    conditions: tuple[TimedCondition, ...] = ()
    """The conditions that it gains."""
    becomes: Key = ()
    """The states that are switched on or off."""


class Harvest(Value, frozen=True):
    """The check that gets a part's loot."""

    check: Name
    """A skill in lower case, an ability's three letters, or other words such as a tool."""
    dc: Difficulty
    """The DC of the check."""


class Pin(Value, frozen=True):
    """A place on the monster's picture."""

    left: Percentage
    """The distance from the left, as a percentage of the width."""
    top: Percentage
    """The distance from the top, as a percentage of the height."""


class Part(Value, frozen=True):
    """A body part, with one or more like members."""

    name: Name
    """The part's name, as declared and as keys refer to it."""
    count: Count
    """The number of members."""
    hit_points: Points | None
    """The hit point total of each member. Null if it has none of its own."""
    plural: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    """The plural for several members, where English does not give it."""
    share: Annotated[str, Meta(pattern=r"^(divide|[0-9]{1,3}(/[1-9][0-9]{0,2})?)$")] | None = None
    """The share of the creature's total that a member has: `divide`, or a fraction such as `1/4`.
    The creature dies when every member marked `divide` is destroyed."""
    roll: Roll | None = None
    """The dice that give a member's hit points."""
    armor_class: ArmorClass | None = None
    """Its own armor class, which replaces the attacker's disadvantage."""
    defenses: Defenses = Defenses()
    """Defenses that it has besides the body's."""
    roles: tuple[Role, ...] = ()
    """What it does, for hit locations."""
    transfer: Transfer = "full"
    """How much of its damage the body takes: all, up to what the member had left, or none."""
    vital: bool = False
    """Whether the creature dies when every member is destroyed."""
    sever: Sever | None = None
    """How a member is cut off."""
    regrow: Regrow | None = None
    """How members grow back."""
    damaged: Text = ()
    """What happens when a member is at half its hit points."""
    destroyed: Text = ()
    """What happens when a member is destroyed."""
    key: Key = ()
    """The key without which the part is absent."""
    lost: Annotated[int, Meta(ge=0, le=MOST_MEMBERS)] = 0
    """How many of the `count` members are gone for good."""
    damage_threshold: Threshold | None = None
    """The least damage, after defenses, that a hit must deal. If null, the monster's applies."""
    damage_multiplier: Annotated[float, Meta(ge=0.01, le=100)] = 1
    """What a hit's damage is multiplied by, after defenses and the threshold, rounding down."""
    on: str = ""
    """The name of the part that it sits on. Its members are shared among that part's in runs."""
    on_destroyed: OnDestroyed | None = None
    """What the creature suffers when a member is destroyed."""
    recovers: Rounds | None = None
    """The number of rounds after which a destroyed member returns whole."""
    loot: Text = ()
    """What it yields, whatever became of it."""
    loot_if_intact: Text = ()
    """What it yields if it was not destroyed."""
    loot_if_destroyed: Text = ()
    """What it yields if it was destroyed."""
    harvest: Harvest | None = None
    """The check that gets its loot."""
    pin: Pin | None = None
    """Where its tag stands on the monster's `image`."""

    @property
    def left(self) -> int:
        return max(0, self.count - self.lost)

    @property
    def has_loot(self) -> bool:
        return bool(self.loot or self.loot_if_intact or self.loot_if_destroyed)
