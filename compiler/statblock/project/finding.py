"""Finds monsters among many files, reading from the cache only what a list shows or searches."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Raw, Struct, msgpack, structs

from statblock.cache import Cache
from statblock.diagnostics import Diagnostic
from statblock.model.book import Selection
from statblock.model.english import fold
from statblock.model.prose import Prose, plain, plain_prose
from statblock.model.statistics import ArmorClass, Defenses, Item, Measure, OwnLine
from statblock.project.compiling import compile_in_outline, compile_project
from statblock.project.workers import Workers
from statblock.resolve.sources import Sources
from statblock.rules.selection import filed_type, is_of_type, rating_value, selects


# Each of these has some of the fields of the model's struct of that name.
class _ArmorClass(Struct):
    value: int | None


class _HitPoints(Struct):
    total: int | None


class _Challenge(Struct):
    rating: str | None
    xp: int | None


class _Named(Struct):
    """An entry or a part."""

    name: str
    section: str = ""
    text: str = ""


class Summary(Struct):
    """What a list shows of a monster."""

    name: str
    armor_class: _ArmorClass
    hit_points: _HitPoints
    challenge: _Challenge
    size: str = ""
    type: str = ""
    tags: tuple[str, ...] = ()
    file: str = ""
    whole: Raw = Raw()
    """The monster, left encoded until it is searched."""


class _Searched(Struct):
    name: str
    armor_class: ArmorClass
    skills: dict[str, int]
    entries: list[_Named]
    parts: list[_Named]
    size: str = ""
    type: str = ""
    alignment: str = ""
    role: str = ""
    tags: tuple[str, ...] = ()
    quoted: dict[str, str] = {}
    speeds: tuple[Measure, ...] = ()
    senses: tuple[Measure, ...] = ()
    defenses: Defenses = Defenses()
    languages: tuple[Item, ...] = ()
    gear: tuple[Item, ...] = ()
    habitat: tuple[Item, ...] = ()
    treasure: tuple[Item, ...] = ()
    lines: tuple[OwnLine, ...] = ()
    lore: Prose = ()
    secrets: Prose = ()
    phases: "tuple[_Phase, ...]" = ()


class _Phase(Struct):
    name: str
    monster: _Searched


class _Compiled(Struct):
    monster: Raw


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


_SUMMARY, _SEARCHED = msgpack.Decoder(Summary), msgpack.Decoder(_Searched)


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
            found.append(summary := _SUMMARY.decode(each.monster))
            summary.file, summary.whole = str(path), each.monster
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
            and (not words or _has_all(_SEARCHED.decode(each.whole), words))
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


def _has_all(monster: _Searched, words: list[str]) -> bool:
    for text in _texts(monster):
        text = _comparable(text)
        if not (words := [each for each in words if each not in text]):
            return True
    return False


def _texts(monster: _Searched) -> Iterator[str]:
    """Yields its words a stretch at a time, so that a search can stop early."""
    yield "\n".join([f"{it.section} {it.name} {it.text}" for it in monster.entries + monster.parts])
    head = [monster.name, monster.size, monster.type, monster.alignment, monster.role]
    head += (*monster.tags, *monster.skills, *monster.quoted.values())
    notes = [each.note for each in monster.armor_class.options]
    for measure in monster.speeds + monster.senses:
        head.append(measure.name)
        notes.append(measure.note)
    for kind, defenses in structs.asdict(monster.defenses).items():
        for defense in defenses:
            head += (kind, *defense.types)
            notes.append(defense.qualifier)
    head += [each.label for each in monster.lines]
    items = monster.languages + monster.gear + monster.habitat + monster.treasure
    notes += [each.text for each in items] + [each.text for each in monster.lines]
    yield "\n".join([*head, *map(plain, filter(None, notes))])
    if story := monster.lore + monster.secrets:
        yield plain_prose(story)
    for phase in monster.phases:
        yield phase.name
        yield from _texts(phase.monster)


def _comparable(text: str) -> str:
    """Does the part of `fold` that one word needs, since all of it is slow for a whole library."""
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'")
