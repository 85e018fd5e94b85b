"""Lists the places in a book, for its contents, its indexes and its bookmarks."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from statblock.render.book.chapter_boxes import ChapterBox
from statblock.render.book.listings import ListingRow
from statblock.render.pdf.document import Bookmark
from statblock.render.slices import LaidOutBox
from statblock.wording.book import PrintedBook, PrintedChapter
from statblock.wording.pages import CONTENTS
from statblock.wording.typography import curled

CONTENTS_ANCHOR = "book--contents"
_CHAPTER, _ENTRY, _HEADING_IN_AN_ENTRY = 0, 1, 2
_LEVELS = {"heading": 0, "subheading": 1}


class Place(Struct):
    title: str
    anchor: str
    level: int
    generated: bool = False


def index_anchor(number: int) -> str:
    return f"book--index-{number}"


def headings_in(
    each: ChapterBox, section: int, start: int = 0, end: int | None = None
) -> Iterator[tuple[int, Place]]:
    """Yields the headings that were written in some slices of a box, each after its slice."""
    box: LaidOutBox = each.box
    if each.request.kind not in ("prose", "lore"):
        return
    for index in range(start, len(box.slices) if end is None else end):
        for number, heading in enumerate(box.slices[index].headings):
            if heading.classes in _LEVELS:
                is_inside = each.monster is not None or each.encounter
                level = _LEVELS[heading.classes] + (_HEADING_IN_AN_ENTRY if is_inside else _ENTRY)
                anchor = f"heading--{section}-{each.number}-{index}-{number}"
                yield index, Place(heading.text, anchor, level)


def places(book: PrintedBook, boxes: Mapping[int, Sequence[ChapterBox]]) -> Iterator[Place]:
    """Yields them in order. `boxes` has those of each chapter, by its place among the sections."""
    for number, section in enumerate(book.sections):
        if section == "contents":
            yield Place(CONTENTS, CONTENTS_ANCHOR, _CHAPTER, True)
        elif section == "indexes":
            for index, (title, _) in enumerate(book.indexes):
                yield Place(title, index_anchor(index), _CHAPTER, True)
        elif isinstance(section, PrintedChapter):
            for each in boxes[number]:
                if each.anchor and each.request.kind == "chapter":
                    yield Place(curled(section.title), each.anchor, _CHAPTER, section.generated)
                elif each.anchor:
                    yield Place(curled(each.name), each.anchor, _ENTRY)
                yield from (place for _, place in headings_in(each, number))


def contents_rows(listed: Sequence[Place]) -> list[ListingRow]:
    return [
        ListingRow(each.title, each.level == _CHAPTER, each.anchor, each.generated)
        for each in listed
        if each.level <= _ENTRY and each.anchor != CONTENTS_ANCHOR
    ]


def index_rows(book: PrintedBook, groups: Mapping[str, list[int]]) -> Iterator[ListingRow]:
    for heading, numbers in groups.items():
        yield ListingRow(heading, True, generated=True)
        for each in numbers:
            yield ListingRow(curled(book.monsters[each].name), False, book.monster_anchor(each))


def bookmarks(listed: Sequence[Place], targets: Mapping[str, bytes]) -> list[Bookmark]:
    """Returns the places as a tree."""
    roots: list[Bookmark] = []
    open_ones: list[tuple[int, Bookmark]] = []
    for place in listed:
        while open_ones and open_ones[-1][0] >= place.level:
            open_ones.pop()
        bookmark = Bookmark(place.title, targets[place.anchor], [])
        (open_ones[-1][1].children if open_ones else roots).append(bookmark)
        # What follows the contents is not part of them.
        if place.anchor != CONTENTS_ANCHOR:
            open_ones.append((place.level, bookmark))
    return roots
