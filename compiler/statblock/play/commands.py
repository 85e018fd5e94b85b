"""What can be done to a monster in a fight."""

from typing import Literal

from msgspec import Struct

DefenseKind = Literal["immunity", "resistance", "vulnerability"]


class Target(Struct, frozen=True):
    """A part by its declared name. Without a number (from 1), its most hurt survivor."""

    part: str
    number: int | None = None


class Damage(Struct, frozen=True):
    amount: int
    type: str = ""


class Hit(Struct, frozen=True):
    damage: tuple[Damage, ...]
    at: Target | None = None
    qualities: frozenset[str] = frozenset()
    """Any of `magical`, `spell`, `silvered` and `adamantine`."""
    forced: frozenset[DefenseKind] = frozenset()
    waived: frozenset[DefenseKind] = frozenset()
    disadvantage: bool = False
    """Whether the attacker had disadvantage before aiming."""
    half: bool = False
    """Whether the creature made a save for half damage."""


class Crit(Struct, frozen=True):
    """A critical hit at `hit.at`, or one of `places`, or where `results` or the dice say."""

    hit: Hit = Hit(())
    places: tuple[str, ...] = ()
    results: tuple[int, ...] = ()
    attack: int | None = None
    """An attack roll, whose last digit stands for the d10."""
    extra: int = 0
    """The damage to add if the location calls for the dice to be rolled again."""


class Heal(Struct, frozen=True):
    amount: int
    at: Target | None = None


class SetCondition(Struct, frozen=True):
    """Turns a state or a condition on or off. Off also ends a critical's effect, by its place."""

    name: str
    on: bool = True
    at: Target | None = None
    level: int | None = None
    """The level of exhaustion to set. Without it, on adds one and off removes all."""
    rounds: int | None = None
    """How long it lasts. Without it, a state has its own ending, and a condition none."""


class Temporary(Struct, frozen=True):
    """Gives temporary hit points, of which the higher stay. None takes them away."""

    amount: int | None


class Use(Struct, frozen=True):
    """The monster uses an entry or casts a spell: it spends, rolls, and switches its states."""

    entry: str
    level: int | None = None
    """The level of the slot to cast a spell with."""
    legendary: bool = False
    """Whether, of several entries with this name, the legendary action is meant."""
    option: str = ""
    """Which one, if the entry's uses are for each of its options."""


class Restore(Struct, frozen=True):
    """Gives back one use of an entry, a spell or a supply. Without a name, every use of all."""

    name: str = ""


class SetLair(Struct, frozen=True):
    """Tells whether the monster is in its lair, where it may have more uses."""

    on: bool


class Mend(Struct, frozen=True):
    """Repairs the gear in a place, or removes a scar there."""

    what: Literal["gear", "scar"]
    place: str


class Next(Struct, frozen=True):
    """Someone else's turn ends."""


class Turn(Struct, frozen=True):
    """The monster takes a whole turn."""


class StartTurn(Struct, frozen=True):
    """The monster's turn starts."""


class EndTurn(Struct, frozen=True):
    """The monster's turn ends."""


Command = (
    Hit | Crit | Heal | SetCondition | Temporary | Use | Restore | SetLair | Mend
    | Next | Turn | StartTurn | EndTurn
)  # fmt: skip
