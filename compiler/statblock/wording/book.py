"""Arranges a book's monsters and tables into chapters, indexes and credits."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from statblock.model.base import Units
from statblock.model.book import Book, Ordering, Selection
from statblock.model.english import capitalize, fold, listed, singular
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Paragraph, Prose, Run
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.rules.phases import every_phase
from statblock.wording.metric import metric_prose
from statblock.wording.tables import Panel, word_table

_PAGE_NUMBER = re.compile(r",? (?:page|p\.) ?[0-9]+")
_MOST_NAMES_IN_A_CREDIT = 40


class PrintedChapter(Struct, frozen=True):
    title: str
    contents: tuple[int | Prose | Panel, ...]
    """Prose, tables, and monsters by their place in the book's list."""
    generated: bool = False
    """Whether its title is our English, not the designer's."""


class PrintedBook(Struct, frozen=True):
    title: str
    subtitle: str
    author: str
    language: str
    image: Picture | None
    monsters: tuple[Monster, ...]
    chapters: tuple[PrintedChapter, ...]
    indexes: tuple[tuple[str, dict[str, list[int]]], ...]
    credits: PrintedChapter


def word_book(
    book: Book,
    given: Sequence[Monster],
    units: Units,
    tables: Mapping[str, RollTable] | None = None,
) -> PrintedBook:
    """Returns the book's chapters, indexes and credits.

    A monster is printed once: where it is named, else in the first chapter that selects it.
    So is each of `tables`, which is keyed by slug: where it is named, else at the end.
    """
    unplaced = dict(tables or {})
    credited = list(unplaced.values())
    by_name = {slug(monster.name): monster for monster in given}
    named = {
        slug(each.monster) for chapter in book.chapters for each in chapter.contents if each.monster
    }
    selected = (each for each in given if _selects(book.selection, each))
    rest = [each for each in selected if slug(each.name) not in named]
    monsters: list[Monster] = []

    def numbered(more: Iterable[Monster]) -> list[int | Prose | Panel]:
        first = len(monsters)
        monsters.extend(more)
        return list(range(first, len(monsters)))

    chapters: list[tuple[str, list[int | Prose | Panel]]] = []
    for chapter in book.chapters:
        contents: list[int | Prose | Panel] = []
        for each in chapter.contents:
            if each.monster and (monster := by_name.pop(slug(each.monster), None)):
                contents += numbered([monster])
            elif each.table and (table := unplaced.pop(slug(each.table), None)):
                contents.append(word_table(table, units))
            elif each.prose:
                contents.append(metric_prose(each.prose) if units == "metric" else each.prose)
        if chapter.selection:
            chosen = (each for each in rest if _selects(chapter.selection, each))
            contents += numbered(_ordered(chosen, chapter.order or book.order))
            rest = [each for each in rest if not _selects(chapter.selection, each)]
        chapters.append((chapter.title, contents))
    if rest and chapters[-1][0] and (monsters or chapters[-1][1]):
        chapters.append(("Other Monsters" if monsters else "Monsters", []))
    chapters[-1][1].extend(numbered(_ordered(rest, book.chapters[-1].order or book.order)))
    chapters.append(("Tables", [word_table(each, units) for each in unplaced.values()]))
    indexes = (
        ("Monsters by Challenge", _index(monsters, "challenge", _challenge_heading)),
        ("Monsters by Type", _index(monsters, "type", lambda each: capitalize(_kind(each)))),
    )
    return PrintedBook(
        book.title,
        book.subtitle,
        book.author,
        book.language,
        book.image,
        tuple(monsters),
        tuple(
            PrintedChapter(title, tuple(contents), number >= len(book.chapters))
            for number, (title, contents) in enumerate(chapters)
            if contents
        ),
        indexes if monsters else (),
        PrintedChapter("Credits", (_credits(book, monsters, credited),), generated=True),
    )


def _rating(monster: Monster) -> float:
    rating = monster.challenge.rating
    return float("inf") if rating is None else float(Fraction(rating))


def _kind(monster: Monster) -> str:
    """Returns the type that it is filed under, which is beast for a swarm of Tiny beasts."""
    words = fold(monster.type.partition("(")[0]).split()
    if words[:2] == ["swarm", "of"]:
        return singular(words[-1])
    return " ".join(words) or "other"


def _selects(selection: Selection, monster: Monster) -> bool:
    type_words = f" {' '.join(re.findall(r'[^ (),]+', fold(monster.type)))} {_kind(monster)} "
    ratings, types, tags = selection.ratings, selection.types, selection.tags
    return (
        (not ratings or ratings[0] <= _rating(monster) <= ratings[1])
        and (not types or any(f" {singular(fold(each))} " in type_words for each in types))
        and (not tags or not set(map(fold, tags)).isdisjoint(map(fold, monster.tags)))
    )


def _sort_key(monster: Monster, order: Ordering) -> tuple[float, str, str]:
    return (
        _rating(monster) if order == "challenge" else 0,
        _kind(monster) if order == "type" else "",
        slug(monster.name),
    )


def _ordered(monsters: Iterable[Monster], order: Ordering) -> list[Monster]:
    if order == "written":
        return list(monsters)
    return sorted(monsters, key=lambda each: _sort_key(each, order))


def _challenge_heading(monster: Monster) -> str:
    return f"Challenge {monster.challenge.rating}" if monster.challenge.rating else "No Challenge"


def _index(
    monsters: list[Monster], order: Ordering, heading: Callable[[Monster], str]
) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for number in sorted(range(len(monsters)), key=lambda each: _sort_key(monsters[each], order)):
        groups.setdefault(heading(monsters[number]), []).append(number)
    return groups


def _credits(book: Book, monsters: list[Monster], tables: list[RollTable]) -> Prose:
    by_source: dict[str, list[str]] = {}
    for monster in monsters:
        sources = (
            _PAGE_NUMBER.sub("", each.source) for each in every_phase(monster) if each.source
        )
        for source in dict.fromkeys(sources):
            by_source.setdefault(source, []).append(monster.name)
    lines = [("By", book.author), ("This book", book.source)]
    for source, names in by_source.items():
        is_short = len(names) <= _MOST_NAMES_IN_A_CREDIT
        whom = listed(names) if is_short else f"{len(names):,} monsters"
        lines.append(("Every monster" if len(names) == len(monsters) > 1 else whom, source))
    tables_by_source: dict[str, list[str]] = {}
    for table in tables:
        tables_by_source.setdefault(table.source, []).append(table.name)
    lines += ((listed(names), source) for source, names in tables_by_source.items())
    phases = (each for monster in monsters for each in every_phase(monster))
    if any(each.parts or len(each.hit_points.pools) > 1 for each in phases):
        lines.append(("Rules", "Multipart bodies and paragon pools follow ideas by The Angry GM."))
    lines.append(("Typesetting", "Made with statblock."))
    return tuple(
        Paragraph((Run(f"{label}:", bold=True), Run(f" {words}")), "line")
        for label, words in lines
        if words
    )
