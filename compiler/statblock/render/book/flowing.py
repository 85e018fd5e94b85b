"""Writes a book as one ordinary document, for the browser."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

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
_TALLEST_BAND = 0.8
_PICTURE = 0.35
_CHARACTERS_IN_A_COLUMN = 3300
_MOST_IN_A_BAND = 14
# Each is worth this much empty column.
_COST_OF_A_BAND, _COST_OF_WIDENING, _COST_OF_PARTING = 0.03, 0.25, 0.4


class Band(Struct):
    """Passages that share a set of columns, or one that runs across the page.

    A screen has no foot, so columns are kept short enough to be read without scrolling far back.
    """

    passages: list[Passage]
    wide: bool


class _Item(Struct):
    passage: Passage
    height: float
    may_widen: bool = False


def flowing_book(book: PrintedBook, options: RenderOptions) -> bytes:
    options = replace(options, language=book.language)
    blocks = [marked_block(monster, options) for monster in book.monsters]
    bands = [
        _bands(book, each, blocks, options) if isinstance(each, PrintedChapter) else []
        for each in book.sections
    ]
    body = html.render(options, "book.html", book=book, blocks=blocks, bands=bands)
    return html.as_html(options, book.title, body, "book.css", author=book.author)


def _bands(
    book: PrintedBook, chapter: PrintedChapter, blocks: list[Block], options: RenderOptions
) -> list[Band]:
    items = []
    for whole in chapter_passages(book, chapter, partial(marked_lore, options=options)):
        unpaged = replace(whole, prose=with_each_text(whole.prose, without_pages))
        for each in _in_short_passages(unpaged):
            if each.kind == "block" and each.monster is not None:
                height = columns_tall(blocks[each.monster], options.sheet)
                may_widen = (
                    options.sheet.columns > 1 and book.monsters[each.monster].width != "narrow"
                )
                wide = may_widen and (each.wide or height > _TALLEST_NARROW)
                items.append(_Item(replace(each, wide=wide), height, may_widen))
            else:
                items.append(_Item(each, _height(each.prose) + (_PICTURE if each.picture else 0)))
    bands: list[Band] = []
    for spans, group in groupby(items, lambda each: _spans(each.passage)):
        own = list(group)
        bands += (Band([each.passage], True) for each in own) if spans else _evened(own)
    return bands


def _spans(passage: Passage) -> bool:
    turns_the_page = passage.kind == "break" and passage.prose[0].break_to != "column"
    return passage.wide or turns_the_page or passage.kind in ("lore_title", "encounter")


def _evened(items: list[_Item]) -> list[Band]:
    """Divides narrow passages among bands, so that the least room is left empty."""
    best = [(0.0, 0)]  # By how many are placed: the cost, and where the last band starts.
    for end in range(1, len(items) + 1):
        starts = range(max(0, end - _MOST_IN_A_BAND), end)
        best.append(min((best[at][0] + _cost(items, at, end), at) for at in starts))
    bands, end = [], len(items)
    while end:
        own = items[best[end][1] : end]
        wide = _is_widened(own)
        bands.append(Band([replace(each.passage, wide=wide) for each in own], wide))
        end = best[end][1]
    return bands[::-1]


def _is_widened(items: list[_Item]) -> bool:
    return len(items) == 1 and items[0].may_widen and items[0].height > 1.5 * _COST_OF_WIDENING


def _cost(items: list[_Item], start: int, end: int) -> float:
    own = items[start:end]
    total = sum(each.height for each in own)
    taller, above = total, 0.0
    for each in own:
        below = above + each.height
        # Running text can be cut anywhere, and all else only at its end.
        runs_on = each.passage.kind in ("prose", "lore") and not each.passage.picture
        cut = min(max(total / 2, above), below) if runs_on else below
        taller, above = min(taller, max(cut, total - cut)), below
    empty = _COST_OF_WIDENING if _is_widened(own) else 2 * taller - total
    monster = own[0].passage.monster
    parts = start > 0 and monster is not None and items[start - 1].passage.monster == monster
    return _COST_OF_A_BAND + empty + 2 * max(0, taller - _TALLEST_BAND) + parts * _COST_OF_PARTING


def _in_short_passages(passage: Passage) -> Iterator[Passage]:
    """Cuts long running text before a heading, or failing that between two paragraphs."""
    start, height = 0, 0.0
    for at, each in enumerate(passage.prose if passage.kind in ("prose", "lore") else ()):
        is_between = each.kind == passage.prose[at - 1].kind == "text"
        if (each.kind == "heading" and height > _TALLEST_BAND) or (
            is_between and height > 2 * _TALLEST_BAND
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
