"""Finds and rewrites everything in a monster that carries a key.

The model's own types say where keys can stand, so a new field needs no mention here. A later
phase is a monster of its own, and is not looked into.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator
from functools import cache
from inspect import get_annotations
from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.entry import Damage, Entry, WordedDamage
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import ArmorOption, Defense, Item, Measure, OwnLine, Remark

Place = tuple[str | int, ...]
"""Where a value stands in the compiled JSON."""

Thing = (
    ArmorOption | Defense | Measure | Item | OwnLine | Entry | Damage | WordedDamage | Part | Remark
)
"""What can carry a key, in the order in which a loss names them."""

S = TypeVar("S", bound=Struct)


class KeyedThing(Struct, frozen=True):
    place: Place
    thing: Thing

    @property
    def key(self) -> Key:
        return self.thing.key


def keyed_things(monster: Monster) -> list[KeyedThing]:
    """Lists what has a key: the body's own by kind, and then what belongs to each part."""
    kinds = get_args(Thing)

    def order(keyed: KeyedThing) -> int:
        of_a_part = keyed.place[0] == "parts" and not isinstance(keyed.thing, Part)
        return len(kinds) if of_a_part else kinds.index(type(keyed.thing))

    return sorted(_walk(monster, ()), key=order)


def with_keyed_lists(owner: S, change: Callable[[Place, tuple[Any, ...]], tuple[Any, ...]]) -> S:
    """Returns a copy in which `change` has rewritten each list of things that can carry keys."""

    def rewritten(value: Any, place: Place) -> Any:
        if isinstance(value, Struct):
            names = _attributes_with_keys(type(value))
            inside = {name: rewritten(getattr(value, name), (*place, name)) for name in names}
            return replace(value, **inside) if inside else value
        if isinstance(value, tuple):
            items = tuple(rewritten(each, (*place, at)) for at, each in enumerate(value))
            return change(place, items) if all(hasattr(each, "key") for each in items) else items
        return value

    copy: S = rewritten(owner, ())
    return copy


def _walk(value: Any, place: Place) -> Iterator[KeyedThing]:
    if isinstance(value, Struct):
        thing: Any = value
        if getattr(thing, "key", ()):
            yield KeyedThing(place, thing)
        for name in _attributes_with_keys(type(value)):
            if inside := getattr(value, name):
                yield from _walk(inside, (*place, name))
    elif isinstance(value, tuple | dict):
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(each, (*place, step))


@cache
def _attributes_with_keys(struct: type[Struct]) -> list[str]:
    kinds = ChainMap(*(get_annotations(each) for each in struct.__mro__))
    return [name for name in struct.__struct_fields__ if _can_hold_keys(kinds[name])]


def _can_hold_keys(kind: object) -> bool:
    if isinstance(kind, type) and issubclass(kind, Struct):
        return "key" in kind.__struct_fields__ or bool(_attributes_with_keys(kind))
    return any(map(_can_hold_keys, get_args(kind)))
