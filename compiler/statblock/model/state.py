"""States: what a creature is for a while, such as charging or toppled."""

from typing import Annotated, Literal

from msgspec import Meta

from statblock.model.base import Name, Value
from statblock.model.prose import Prose

Rounds = Annotated[int, Meta(ge=1, le=1000)]
"""N rounds are over at the end of the Nth of the creature's own turns that begin afterwards."""


class CreatureState(Value, frozen=True):
    """Something that is on or off, and off at first. With no end, it lasts until switched off."""

    name: Name
    """The state's name, as declared and as keys refer to it."""
    rounds: Rounds | None = None
    """How many rounds it lasts: it ends with that many of the creature's later turns."""
    ends_at: Literal["start", "end"] | None = None
    """The moment of the creature's turn at which it ends."""
    prose: Prose = ()
    """What is true while it is on."""
