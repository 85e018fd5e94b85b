"""Writes a book as one ordinary document, for the browser."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.prose import Paragraph, plain_prose
from statblock.render import html
from statblock.render.languages import marked_block, marked_lore
from statblock.render.measure import columns_tall
from statblock.render.options import RenderOptions
from statblock.wording.block import Block
from statblock.wording.book import PrintedBook, PrintedChapter
from statblock.wording.passages import Passage, chapter_passages
from statblock.wording.references import with_each_text, without_pages

# Heights are in columns of the printed page, and are estimates.
_TALLEST_NARROW = 0.88
_FULL_BAND = 1.1
_PICTURE = 0.35
_CHARACTERS_IN_A_COLUMN = 3300


class Band(Struct):
    """Passages that share a set of columns, or one that runs across the page.

    A screen has no foot, so columns are kept short enough to be read without scrolling far back.
    """

    passages: list[Passage]
    wide: bool
    height: float = 0


def flowing_book(book: PrintedBook, options: RenderOptions, as_pdf: bool) -> bytes:
    options = replace(options, language=book.language)
    blocks = [marked_block(monster, options) for monster in book.monsters]
    bands = [
        _bands(book, each, blocks, options) if isinstance(each, PrintedChapter) else []
        for each in book.sections
    ]
    body = html.render(options, "book.html", book=book, blocks=blocks, bands=bands)
    write = html.as_pdf if as_pdf else html.as_html
    return write(options, book.title, body, "book.css", author=book.author)


def _bands(
    book: PrintedBook, chapter: PrintedChapter, blocks: list[Block], options: RenderOptions
) -> list[Band]:
    bands: list[Band] = []
    for whole in chapter_passages(book, chapter, partial(marked_lore, options=options)):
        unpaged = replace(whole, prose=with_each_text(whole.prose, without_pages))
        for each in _in_short_passages(unpaged):
            height = _height(each.prose) + (_PICTURE if each.picture else 0)
            if each.kind == "block" and each.monster is not None:
                height = columns_tall(blocks[each.monster], options.sheet)
                is_wide = each.wide or height > _TALLEST_NARROW
                each = replace(each, wide=is_wide and book.monsters[each.monster].width != "narrow")
            if not bands or not _joins(bands[-1], each, height):
                bands.append(Band([], each.wide or _spans(each)))
            bands[-1].passages.append(each)
            bands[-1].height += height
    return bands


def _spans(passage: Passage) -> bool:
    turns_the_page = passage.kind == "break" and passage.prose[0].break_to != "column"
    return turns_the_page or passage.kind == "lore_title"


def _joins(band: Band, passage: Passage, height: float) -> bool:
    if band.wide or passage.wide or _spans(passage):
        return False
    last = band.passages[-1]
    if last.kind == "break" or passage.kind == "break":
        return True
    # What belongs to one monster stays together for longer.
    belongs = passage.monster is not None and passage.monster == last.monster
    return band.height + height / 2 < _FULL_BAND * (2 if belongs else 1)


def _in_short_passages(passage: Passage) -> Iterator[Passage]:
    """Cuts long running text before a heading, or failing that between two paragraphs."""
    start, height = 0, 0.0
    for at, each in enumerate(passage.prose if passage.kind in ("prose", "lore") else ()):
        is_between = each.kind == passage.prose[at - 1].kind == "text"
        if (each.kind == "heading" and height > _FULL_BAND / 2) or (
            is_between and height > 1.5 * _FULL_BAND
        ):
            yield replace(passage, prose=passage.prose[start:at])
            passage = replace(passage, title="", picture=None, anchor="")
            start, height = at, 0
        height += _height((each,))
    yield replace(passage, prose=passage.prose[start:])


def _height(prose: tuple[Paragraph, ...]) -> float:
    lines = sum(1 + len(each.rows) for each in prose)
    pictures = sum(each.figure is not None for each in prose)
    return (len(plain_prose(prose)) + 40 * lines) / _CHARACTERS_IN_A_COLUMN + pictures * _PICTURE
