"""The numbers that a source's entries and parts state, each with its place and its meaning."""

from typing import Literal

from msgspec import Struct

from statblock.diagnostics import Span
from statblock.model.base import Ability
from statblock.model.dice import Dice
from statblock.scaling.shift import Term

Follows = Literal["damage", "toughness"]
Reason = Literal["spells", "summons", "words", "unread", "story"]


class Amount(Struct, frozen=True):
    """Damage, healing, hit points or a threshold."""

    span: Span
    follows: Follows
    written: Literal["formula", "printed", "dice", "number"]
    """As `2d6 + str`, `10 (2d6 + 3)`, `2d6 + 3` or `10`. Only a formula can gain dice."""
    dice: tuple[Dice, ...] = ()
    number: int = 0
    terms: tuple[tuple[int, Term], ...] = ()
    """The modifiers that are added, each with its sign."""
    type: str = ""
    rounds_down: bool = False
    """A part's hit points do, or together the parts could outgrow the body."""
    what: str = ""
    """`damage`, `hit points` or `threshold`, unless the name of its field says."""


class Bonus(Struct, frozen=True):
    """An attack bonus, a DC or a parry that is given as a number."""

    span: Span
    what: Literal["to hit", "DC", "AC bonus"]
    ability: Term | None
    """The one that gives it, if any does."""
    trained: bool = True
    least: int | None = None
    """How low it may be brought, if no ability gives it."""


class Check(Struct, frozen=True):
    """A skill's or a save's bonus in prose, or a passive Perception."""

    span: Span
    what: str
    ability: Ability
    bonus: int


class Leftover(Struct, frozen=True):
    """Something that is not scaled."""

    reason: Reason
    subject: str
    words: str = ""


class Figures(Struct):
    """Those of one entry, part, state, section or field."""

    subject: str
    attacks: bool = False
    """Whether it makes an attack roll."""
    attacks_with: Ability | None = None
    limited: bool = False
    """Whether it must recharge, or has only so many uses."""
    venom_at: int | None = None
    """Where poison damage could be written, in an attack that poisons and deals none."""
    included: bool = False
    """Whether it says that its damage is included in the attacks."""
    amounts: list[Amount] = []
    bonuses: list[Bonus] = []
    checks: list[Check] = []
    used: set[Ability] = set()
    """The abilities that its attacks, DCs and damage come from."""
    leftovers: list[Leftover] = []
