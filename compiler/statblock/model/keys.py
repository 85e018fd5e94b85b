"""Keys: what ties an entry, a part or a list item to the state of the body."""

from typing import Annotated, Literal

from msgspec import Meta

from statblock.model.base import Value


class Condition(Value, frozen=True):
    """One test in a key. A key holds while all of its tests do."""

    test: Literal["left", "none", "damaged", "bloodied", "pool", "on", "off"]
    """What is tested. `left`: at least `number` members of the part are left. `none`: no member
    is. `damaged`: one is left with half its hit points or fewer. `bloodied`: the creature is at
    half its total or fewer. `pool`: pool `number` is the active one. `on` and `off`: the state is
    on, or off."""
    part: str = ""
    """The name of the part, for `left`, `none` and `damaged`."""
    number: Annotated[int, Meta(ge=1)] = 1
    """The number in a key: how many members, or which pool."""
    state: str = ""
    """The name of the state, for `on` and `off`."""


Key = tuple[Condition, ...]
