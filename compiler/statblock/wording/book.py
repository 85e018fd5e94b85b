"""Arranges a book's monsters and tables into chapters, and those among its other sections."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Units
from statblock.model.book import Book, BookSection, Ordering, Selection
from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Prose, Text
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.rules.selection import filed_type, rating_value, selects
from statblock.wording import credits, pages
from statblock.wording.metric import metric_prose
from statblock.wording.references import (
    linked,
    with_each_story,
    with_each_text,
    without_pages,
    without_unknown_pages,
)
from statblock.wording.tables import Panel, word_table
from statblock.wording.typography import filing_key, with_initial

_USUAL_SECTIONS: tuple[BookSection, ...] = (
    "title", "copyright", "contents", "chapters", "indexes", "credits",
)  # fmt: skip
_OTHER_TITLES = {"title-page": "title", "table-of-contents": "contents", "index": "indexes"}


class PrintedChapter(Struct, frozen=True):
    title: str
    contents: tuple[int | Prose | Panel, ...]
    """Prose, tables, and monsters by their place in the book's list."""
    generated: bool = False
    """Whether its title is our English, not the designer's."""
    anchor: str = ""
    """The id of its first page, if it has a title."""


Section = PrintedChapter | Literal["title", "copyright", "contents", "indexes"]


class PrintedBook(Struct, frozen=True):
    title: str
    subtitle: str
    author: str
    language: str
    image: Picture | None
    monsters: tuple[Monster, ...]
    chapters: tuple[PrintedChapter, ...]
    """Those of the body, without any that replaces a generated section."""
    indexes: tuple[tuple[str, dict[str, list[int]]], ...]
    sections: tuple[Section, ...]
    """All that stands between the covers, in order. The credits are a chapter."""
    copyright: Prose
    """The words of the copyright page."""
    cover: Picture | None
    back_cover: Picture | None
    blurb: Text
    opens_with: Literal["block", "lore"]
    units: Units
    anchors: dict[str, str]
    """By the slug of each name that can be referred to, the id of its place."""

    def names(self) -> list[str]:
        """Returns the names that can be referred to."""
        chapters = [each for each in self.sections if isinstance(each, PrintedChapter)]
        titles = (each.title for each in chapters if slug(each.title) in self.anchors)
        return [*_placed_names(self.monsters, chapters), *titles]

    def monster_anchor(self, number: int) -> str:
        return self.anchors[slug(self.monsters[number].name)]

    def table_anchor(self, table: Panel) -> str:
        return self.anchors[slug(table.title)]


def word_book(
    book: Book,
    given: Sequence[Monster],
    units: Units,
    tables: Mapping[str, RollTable] | None = None,
) -> PrintedBook:
    """Returns the book's sections in order, with every reference to a place in it linked."""
    monsters, chapters = _arranged(book, given, units, tables or {})
    order = book.sections or _USUAL_SECTIONS
    anchors, chapters = _anchored(monsters, chapters)

    def link(text: Text) -> Text:
        return without_unknown_pages(linked(anchors, text))

    chapters = [_with_prose_changed(each, link) for each in chapters]
    monsters = [with_each_story(each, link) for each in monsters]
    written = _replacements(book, chapters)
    body = tuple(_opened(each) for each in chapters if each not in written.values())

    notice = credits.copyright_page(book)
    has_notice = bool(notice) and "copyright" in order and "copyright" not in written
    lines = credits.credit_lines(book, monsters, list((tables or {}).values()), not has_notice)
    statements = credits.srd_statements(book, monsters)
    if "credits" in order and "credits" not in written:
        lines, statements = (*lines, *statements), ()
    elif "copyright" in order and "copyright" not in written:
        notice, statements = (*notice, *statements), ()
    credited = PrintedChapter(pages.CREDITS, (lines,), True, "book--credits")
    indexes = (
        ("Monsters by Challenge", _index(monsters, "challenge", _challenge_heading)),
        (
            "Monsters by Type",
            _index(monsters, "type", lambda each: capitalize(filed_type(each.type))),
        ),
    )
    generated: dict[BookSection, Sequence[Section]] = {
        "title": ["title"],
        "copyright": ["copyright"] if notice else [],
        "contents": ["contents"],
        "chapters": body,
        "indexes": ["indexes"] if monsters else [],
        "credits": [credited] if lines else [],
    }
    generated |= {name: [chapter] for name, chapter in written.items()}
    sections = [each for name in order for each in generated[name]]
    if statements:
        sections.append(PrintedChapter(pages.LICENSE, (statements,), True, "book--license"))
    return PrintedBook(
        book.title,
        book.subtitle,
        book.author,
        book.language,
        book.image,
        tuple(monsters),
        body,
        indexes if "indexes" in sections else (),
        tuple(sections),
        notice,
        book.cover,
        book.back_cover,
        without_pages(linked(anchors, book.blurb)),
        book.opens_with,
        units,
        anchors,
    )


def _replacements(book: Book, chapters: list[PrintedChapter]) -> dict[BookSection, PrintedChapter]:
    """Returns the chapters that take the place of generated sections, if those are stated."""
    by_name = {
        _OTHER_TITLES.get(slug(each.title), slug(each.title)): each
        for each in reversed(chapters)
        if each.title and not each.generated
    }
    stated = (name for name in book.sections or () if name != "chapters")
    return {name: by_name[name] for name in stated if name in by_name}


def _placed_names(monsters: Sequence[Monster], chapters: Sequence[PrintedChapter]) -> list[str]:
    tables = (it.title for each in chapters for it in each.contents if isinstance(it, Panel))
    return [*(each.name for each in monsters), *tables]


def _anchored(
    monsters: list[Monster], chapters: list[PrintedChapter]
) -> tuple[dict[str, str], list[PrintedChapter]]:
    """Gives every place an id: its slug, unless a monster, a table or an earlier chapter has it."""
    anchors = {name: name for name in map(slug, _placed_names(monsters, chapters))}
    anchored = []
    for number, chapter in enumerate(chapters, 1):
        name = slug(chapter.title)
        # No slug has two hyphens in a row.
        anchor = name if chapter.title and name not in anchors else f"chapter--{number}"
        if chapter.title:
            anchors.setdefault(name, anchor)
        anchored.append(replace(chapter, anchor=anchor))
    return anchors, anchored


def _with_prose_changed(chapter: PrintedChapter, change: Callable[[Text], Text]) -> PrintedChapter:
    contents = (
        with_each_text(each, change) if isinstance(each, tuple) else each
        for each in chapter.contents
    )
    return replace(chapter, contents=tuple(contents))


def _opened(chapter: PrintedChapter) -> PrintedChapter:
    """Marks the first letter of a titled chapter that begins with prose."""
    first, *rest = chapter.contents
    if not chapter.title or not isinstance(first, tuple):
        return chapter
    return replace(chapter, contents=(with_initial(first), *rest))


def _arranged(
    book: Book, given: Sequence[Monster], units: Units, tables: Mapping[str, RollTable]
) -> tuple[list[Monster], list[PrintedChapter]]:
    """Returns the monsters in the order of printing, and the chapters that hold something.

    A monster is printed once: where it is named, else in the first chapter that selects it.
    So is each of `tables`, which is keyed by slug: where it is named, else at the end.
    """
    unplaced = dict(tables)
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
    return monsters, [
        PrintedChapter(title, tuple(contents), number >= len(book.chapters))
        for number, (title, contents) in enumerate(chapters)
        if contents
    ]


def _selects(selection: Selection, monster: Monster) -> bool:
    return selects(selection, monster.challenge.rating, monster.type, monster.tags)


def _sort_key(monster: Monster, order: Ordering) -> tuple[float, str, tuple[str, str]]:
    return (
        rating_value(monster.challenge.rating) if order == "challenge" else 0,
        filed_type(monster.type) if order == "type" else "",
        filing_key(monster.name),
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
