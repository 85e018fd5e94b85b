"""Loads `anatomy.toml`, whose comments say what each value means."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from statblock.model.base import Value
from statblock.model.english import plural
from statblock.model.part import Role

Words = tuple[str, ...]
ShareWord = Literal["divide", "quarter", "eighth"]

SHARES: dict[ShareWord, str] = {"divide": "divide", "quarter": "1/4", "eighth": "1/8"}


class Kind(Value, frozen=True):
    name: str
    nouns: Words
    role: Role
    whole: ShareWord | None = None
    each: ShareWord | None = None
    many: bool = False
    melee: bool = False
    gores: bool = False
    fewest: int = 2
    also: Words = ()
    together: bool = False
    resistances: Words = ()
    immunities: Words = ()
    destroyed: str = ""

    @property
    def words(self) -> Words:
        """Its nouns, and its name, which may be too common to be a sign of it in a title."""
        return tuple(dict.fromkeys((self.name, *self.nouns)))

    def called(self, name: str) -> "Kind":
        """Returns the kind of one that is told from its like, such as "left arm"."""
        return Kind(name, (name, plural(name)), self.role)


class Flight(Value, frozen=True):
    part: str
    winged_types: Words
    planar_types: Words
    animal_signs: Words
    swift: int
    winged_signs: Words
    winged_creatures: Words
    wingless_signs: Words
    wingless_words: Words
    wingless_creatures: Words


class Knowledge(Value, frozen=True):
    sizes: Words
    shapeless_types: Words
    shapeless_traits: Words
    wielding: Words
    conjuring: Words
    not_parts: Words
    places: Words
    flight: Flight
    kinds: tuple[Kind, ...]
    by_rule_only: dict[Role, Words]

    @property
    def every_kind(self) -> tuple[Kind, ...]:
        return (*self.kinds, *_kinds_by_rule())


@cache
def _kinds_by_rule() -> tuple[Kind, ...]:
    named = knowledge().by_rule_only.items()
    return tuple(Kind(name, (name, plural(name)), role) for role, names in named for name in names)


@cache
def knowledge() -> Knowledge:
    content = files("statblock.anatomy").joinpath("anatomy.toml").read_bytes()
    return msgspec.toml.decode(content, type=Knowledge)
