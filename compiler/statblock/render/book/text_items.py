"""Cuts prose, tables and titles into the packer's items."""

from collections.abc import Iterator
from itertools import pairwise

from statblock.render.book.items import Item, Span
from statblock.render.slices import BETWEEN_LINES, UNSIGHTLY, LaidOutBox

_SPACE_ABOVE_PROSE = 8
# For a column that begins within a paragraph, a table, a box, and a box that is short.
_COST_WITHIN_A_PARAGRAPH, _COST_WITHIN_A_TABLE = 0.0004, 0.02
_COST_WITHIN_A_BOX, _COST_WITHIN_A_SHORT_BOX = 0.03, 0.2
_SHORT_BOX = 160


def text_items(box: LaidOutBox, room: float) -> Iterator[tuple[Item, int, int]]:
    """Yields prose, cut wherever that is not unsightly, or where it must be."""
    slices, cuts = box.slices, [0]
    for end in (*(n for n, each in enumerate(slices) if n and each.cost < UNSIGHTLY), len(slices)):
        if box.height(cuts[-1], end) > room:
            # What would be kept whole is too long for that.
            inner = range(cuts[-1] + 1, end)
            cuts += (n for n in inner if slices[n].cost <= UNSIGHTLY and inner[0] < n < inner[-1])
        cuts.append(end)
    for first, last in pairwise(cuts):
        start = first
        while start < last:
            end = last if box.height(start, last) <= room else min(last, box.cut(start, room))
            yield _text_item(box, start, end), start, end
            start = end


def _text_item(box: LaidOutBox, start: int, end: int) -> Item:
    slices = box.slices
    bottom = slices[end - 1].bottom if end < len(slices) else box.bottom(end)
    if not start:
        return Item(bottom - box.top(0), max(_SPACE_ABOVE_PROSE, box.top(0)))
    own, above = slices[start], slices[start - 1]
    cost = _COST_WITHIN_A_PARAGRAPH * (own.cost >= BETWEEN_LINES)
    if own.table_head or own.joined:
        cost = _COST_WITHIN_A_TABLE
    elif own.frames and own.frames[-1] in above.frames:
        frame = box.frames[own.frames[-1]]
        is_short = frame.bottom - frame.top < _SHORT_BOX
        cost = _COST_WITHIN_A_SHORT_BOX if is_short else _COST_WITHIN_A_BOX
    return Item(
        bottom - own.top,
        own.top - above.bottom,
        break_cost=cost + _COST_WITHIN_A_BOX * (own.cost >= UNSIGHTLY),
        lead=own.top - box.top(start),
        trail=box.bottom(start) - above.bottom,
        continues=True,
    )


def wide_items(
    box: LaidOutBox, room: float, first: int, is_opener: bool
) -> Iterator[tuple[Item, int, int]]:
    """Yields a box that is as wide as the page, whole if it fits one."""
    start = 0
    while start < len(box.slices):
        end = box.cut(start, room)
        # An opener keeps the room above its title.
        height = box.height(start, end) + (box.top(0) if is_opener and not start else 0)
        first += 1
        yield Item(None, _SPACE_ABOVE_PROSE, spans=(Span(first, min(height, room)),)), start, end
        start = end
