"""Puts a book's monsters, tables and encounters into its chapters."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from statblock.model.base import Units
from statblock.model.book import Book, Ordering, Selection
from statblock.model.encounter import Encounter
from statblock.model.monster import Monster
from statblock.model.prose import Prose
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.rules.selection import filed_type, rating_value, selects
from statblock.wording import pages
from statblock.wording.book_encounters import Blocks, PrintedEncounter
from statblock.wording.metric import metric_prose
from statblock.wording.tables import Panel, word_table
from statblock.wording.typography import filing_key

Placed = int | Prose | Panel | PrintedEncounter
"""A monster is given by its place in the book's list."""


class PrintedChapter(Struct, frozen=True):
    title: str
    contents: tuple[Placed, ...]
    generated: bool = False
    """Whether its title is our English, not the designer's."""
    anchor: str = ""
    """The id of its first page, if it has a title."""


def arranged(
    book: Book,
    given: Sequence[Monster],
    units: Units,
    tables: Mapping[str, RollTable],
    encounters: Sequence[Encounter],
) -> tuple[list[Monster], list[PrintedChapter]]:
    """Returns the monsters in the order of printing, and the chapters that hold something.

    A monster is printed once: where it is named, else in the first chapter that selects it.
    So is each encounter, and each of `tables` (by slug): where it is named, else at the end.
    """
    unplaced, fights = dict(tables), {slug(each.name): each for each in encounters}
    by_name = {slug(monster.name): monster for monster in given}
    named = {
        slug(each.monster) for chapter in book.chapters for each in chapter.contents if each.monster
    }
    selected = (each for each in given if _selects(book.selection, each))
    rest = [each for each in selected if slug(each.name) not in named]
    monsters: list[Monster] = []
    held = (*rest, *(each for each in given if slug(each.name) in named))
    blocks = Blocks(held, (*tables, *fights))

    def numbered(more: Iterable[Monster]) -> list[Placed]:
        first = len(monsters)
        monsters.extend(more)
        return list(range(first, len(monsters)))

    def fought(encounter: Encounter) -> list[Placed]:
        printed, added = blocks.place(encounter, units)
        return [printed, *numbered(added)]

    chapters: list[tuple[str, list[Placed]]] = []
    for chapter in book.chapters:
        contents: list[Placed] = []
        for each in chapter.contents:
            if each.monster and (monster := by_name.pop(slug(each.monster), None)):
                contents += numbered([monster])
            elif each.table and (table := unplaced.pop(slug(each.table), None)):
                contents.append(word_table(table, units))
            elif each.encounter and (encounter := fights.pop(slug(each.encounter), None)):
                contents += fought(encounter)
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
    chapters.append((pages.ENCOUNTERS, [it for each in fights.values() for it in fought(each)]))
    chapters.append(("Tables", [word_table(each, units) for each in unplaced.values()]))
    return monsters, [
        PrintedChapter(title, tuple(contents), number >= len(book.chapters))
        for number, (title, contents) in enumerate(chapters)
        if contents
    ]


def _selects(selection: Selection, monster: Monster) -> bool:
    return selects(selection, monster.challenge.rating, monster.type, monster.tags)


def sort_key(monster: Monster, order: Ordering) -> tuple[float, str, tuple[str, str]]:
    return (
        rating_value(monster.challenge.rating) if order == "challenge" else 0,
        filed_type(monster.type) if order == "type" else "",
        filing_key(monster.name),
    )


def _ordered(monsters: Iterable[Monster], order: Ordering) -> list[Monster]:
    if order == "written":
        return list(monsters)
    return sorted(monsters, key=lambda each: sort_key(each, order))
