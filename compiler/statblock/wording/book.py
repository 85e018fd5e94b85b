"""Arranges a book's chapters among its other sections, and links the places in them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Units
from statblock.model.book import Book, BookSection, Ordering
from statblock.model.encounter import Encounter
from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Prose, Text
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.rules.selection import filed_type
from statblock.wording import credits, pages
from statblock.wording.book_encounters import PrintedEncounter
from statblock.wording.chapters import Placed, arranged, sort_key
from statblock.wording.chapters import PrintedChapter as PrintedChapter
from statblock.wording.references import (
    linked,
    with_each_story,
    with_each_text,
    without_pages,
    without_unknown_pages,
)
from statblock.wording.tables import Panel
from statblock.wording.typography import with_initial

_USUAL_SECTIONS: tuple[BookSection, ...] = (
    "title", "copyright", "contents", "chapters", "indexes", "credits",
)  # fmt: skip
_OTHER_TITLES = {"title-page": "title", "table-of-contents": "contents", "index": "indexes"}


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

    def anchor_of(self, placed: Panel | PrintedEncounter) -> str:
        return self.anchors[slug(placed.title)]


def word_book(
    book: Book,
    given: Sequence[Monster],
    units: Units,
    tables: Mapping[str, RollTable] | None = None,
    encounters: Sequence[Encounter] = (),
) -> PrintedBook:
    """Returns the book's sections in order, with every reference to a place in it linked."""
    monsters, chapters = arranged(book, given, units, tables or {}, encounters)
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
    listed = list((tables or {}).values())
    lines = credits.credit_lines(book, monsters, listed, encounters, not has_notice)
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
    placed = (it for each in chapters for it in each.contents)
    titles = (each.title for each in placed if isinstance(each, Panel | PrintedEncounter))
    return [*(each.name for each in monsters), *titles]


def _anchored(
    monsters: list[Monster], chapters: list[PrintedChapter]
) -> tuple[dict[str, str], list[PrintedChapter]]:
    """Gives every place an id: its slug, unless something placed or an earlier chapter has it."""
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
    def changed(each: Placed) -> Placed:
        if isinstance(each, PrintedEncounter):
            return each.with_each_text(change)
        return with_each_text(each, change) if isinstance(each, tuple) else each

    return replace(chapter, contents=tuple(map(changed, chapter.contents)))


def _opened(chapter: PrintedChapter) -> PrintedChapter:
    """Marks the first letter of a titled chapter that begins with prose."""
    first, *rest = chapter.contents
    if not chapter.title or not isinstance(first, tuple):
        return chapter
    return replace(chapter, contents=(with_initial(first), *rest))


def _challenge_heading(monster: Monster) -> str:
    return f"Challenge {monster.challenge.rating}" if monster.challenge.rating else "No Challenge"


def _index(
    monsters: list[Monster], order: Ordering, heading: Callable[[Monster], str]
) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for number in sorted(range(len(monsters)), key=lambda each: sort_key(monsters[each], order)):
        groups.setdefault(heading(monsters[number]), []).append(number)
    return groups
