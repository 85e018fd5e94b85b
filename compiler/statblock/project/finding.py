"""Finds monsters among many files, reading from the cache only what a list shows or searches."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Raw, Struct, msgpack

from statblock.cache import Cache
from statblock.diagnostics import Diagnostic
from statblock.model.book import Selection
from statblock.model.english import fold
from statblock.model.prose import Prose, plain_prose
from statblock.project.compiling import compile_in_outline, compile_project
from statblock.project.workers import Workers
from statblock.resolve.sources import Sources
from statblock.rules.selection import filed_type, is_of_type, rating_value, selects

_NO_ITEMS = Raw(msgpack.encode([]))


# Each of these has some of the fields of the model's struct of that name.
class _ArmorClass(Struct):
    value: int | None


class _HitPoints(Struct):
    total: int | None


class _Challenge(Struct):
    rating: str | None
    xp: int | None


class _Entry(Struct):
    name: str
    text: str


class Summary(Struct):
    """A monster's head, with the rest left encoded until it is searched."""

    name: str
    armor_class: _ArmorClass
    hit_points: _HitPoints
    challenge: _Challenge
    entries: Raw
    size: str = ""
    type: str = ""
    tags: tuple[str, ...] = ()
    lore: Raw = _NO_ITEMS
    phases: Raw = _NO_ITEMS
    file: str = ""


class _Phase(Struct):
    monster: Summary


class _Compiled(Struct):
    monster: Summary


class _Diagnostic(Struct):
    severity: str


class _Compilation(Struct):
    compiled: list[_Compiled]
    diagnostics: list[_Diagnostic]


class Filters(Struct):
    """A monster must pass each that is given, by any of its values, and have all the words."""

    ratings: list[tuple[float, float]] = []
    types: list[str] = []
    sizes: list[str] = []
    tags: list[str] = []
    words: list[str] = []


class Unmatched(Struct):
    """A filter's value that no monster has."""

    filter: str
    value: str
    choices: list[str]
    """The values that some monster has, the commonest first."""


_ENTRIES = msgpack.Decoder(list[_Entry])
_LORE = msgpack.Decoder(Prose)
_PHASES = msgpack.Decoder(list[_Phase])


def summaries(
    files: Sequence[Path], sources: Sources, cache: Cache, workers: Workers
) -> tuple[list[Summary], list[Diagnostic]]:
    """Returns the monsters and the errors. Two libraries may each have a monster of one name."""
    found: list[Summary] = []
    errors: list[Diagnostic] = []
    results = compile_in_outline(files, sources, cache, workers, _Compilation)
    faulty = []
    for path, result in zip(files, results, strict=True):
        for each in result.compiled:
            each.monster.file = str(path)
            found.append(each.monster)
        if any(each.severity == "error" for each in result.diagnostics):
            faulty.append(path)
    if faulty:
        whole = compile_project(faulty, sources, False, cache, workers)
        errors = [each for each in whole.diagnostics if each.severity == "error"]
    return found, errors


def matching(monsters: Iterable[Summary], filters: Filters) -> list[Summary]:
    """Returns those that pass, by challenge and name, after those with more words in their name."""
    types, tags = tuple(filters.types), tuple(filters.tags)
    selections = [Selection(each, types, tags) for each in filters.ratings]
    selections = selections or [Selection(None, types, tags)]
    words = list(map(_comparable, filters.words))

    def passes(each: Summary) -> bool:
        return (
            any(selects(it, each.challenge.rating, each.type, each.tags) for it in selections)
            and (not filters.sizes or any(_is_of_size(each, size) for size in filters.sizes))
            and (not words or all(map(_comparable(_text(each)).__contains__, words)))
        )

    def place(each: Summary) -> tuple[int, float, str]:
        name = _comparable(each.name)
        in_name = sum(map(name.__contains__, words))
        return -in_name, rating_value(each.challenge.rating), unicodedata.normalize("NFD", name)

    return sorted(filter(passes, monsters), key=place)


def unmatched(monsters: Sequence[Summary], filters: Filters) -> Iterator[Unmatched]:
    types = [each.type for each in monsters]
    for value in filters.types:
        if not any(is_of_type(each, value) for each in types):
            yield Unmatched("type", value, _commonest(map(filed_type, types)))
    for value in filters.sizes:
        if not any(map(partial(_is_of_size, size=value), monsters)):
            sizes = (size for each in monsters for size in re.split(" or | to ", each.size))
            yield Unmatched("size", value, _commonest(sizes))
    tags = [tag for each in monsters for tag in each.tags] if filters.tags else []
    for value in filters.tags:
        if fold(value) not in map(fold, tags):
            yield Unmatched("tag", value, _commonest(tags))


def _commonest(values: Iterable[str]) -> list[str]:
    return [value for value, _ in Counter(filter(None, values)).most_common()]


def _is_of_size(monster: Summary, size: str) -> bool:
    return f" {fold(size)} " in f" {fold(monster.size)} "


def _text(monster: Summary) -> str:
    entries = [f"{each.name}\n{each.text}" for each in _ENTRIES.decode(monster.entries)]
    phases = [_text(each.monster) for each in _PHASES.decode(monster.phases)]
    return "\n".join([monster.name, *entries, plain_prose(_LORE.decode(monster.lore)), *phases])


def _comparable(text: str) -> str:
    """Does the part of `fold` that one word needs, since all of it is slow for a whole library."""
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'")
