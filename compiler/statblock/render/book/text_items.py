"""Cuts prose, tables and titles into the packer's items."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from statblock.render.book.items import Item, Span
from statblock.render.slices import BETWEEN_LINES, UNSIGHTLY, LaidOutBox

_SPACE_ABOVE_PROSE = 8
TIGHTEST, _LOOSEST = -0.4, 0.65
"""In points, added between lines of prose: −3% to +5%."""
# For a column that begins within a paragraph, a table, a box, and a box that is short.
_COST_WITHIN_A_PARAGRAPH, _COST_WITHIN_A_TABLE = 0.0004, 0.02
_COST_WITHIN_A_BOX, _COST_WITHIN_A_SHORT_BOX = 0.03, 0.2
_COST_WITHIN_A_WIDE_TABLE = 0.08
_SHORT_BOX, _FEWEST_ROWS = 160, 4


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
    gaps = box.gaps(max(0, start - 1), end)
    bottom, give = bottom + gaps * TIGHTEST, gaps * (_LOOSEST - TIGHTEST)
    if not start:
        return Item(bottom - box.top(0), max(_SPACE_ABOVE_PROSE, box.top(0)), give)
    own, above = slices[start], slices[start - 1]
    cost = _COST_WITHIN_A_PARAGRAPH * (own.cost >= BETWEEN_LINES)
    if own.table_head:
        cost = _cost_in_a_table(box, start)
    elif own.frames and own.frames[-1] in above.frames:
        frame = box.frames[own.frames[-1]]
        is_short = frame.bottom - frame.top < _SHORT_BOX
        cost = _COST_WITHIN_A_SHORT_BOX if is_short else _COST_WITHIN_A_BOX
    return Item(
        bottom - own.top,
        own.top - above.bottom,
        give,
        break_cost=cost + _COST_WITHIN_A_BOX * (own.cost >= UNSIGHTLY),
        lead=own.top - box.top(start) - TIGHTEST * (not own.joined),
        trail=box.bottom(start) - above.bottom,
        continues=True,
    )


def _cost_in_a_table(box: LaidOutBox, index: int) -> float:
    """Returns the cost of a break above a row, which is more if either part would be short."""
    head = box.slices[index].table_head
    near = box.slices[max(0, index - _FEWEST_ROWS + 1) : index + _FEWEST_ROWS]
    is_inside = len(near) == 2 * _FEWEST_ROWS - 1 and all(each.table_head == head for each in near)
    return _COST_WITHIN_A_TABLE if is_inside else _COST_WITHIN_A_SHORT_BOX


def wide_items(
    box: LaidOutBox, room: float, first: int, is_opener: bool
) -> Iterator[tuple[Item, int, int]]:
    """Yields a box that is as wide as the page. A long table may go on to the next."""
    count, cuts = len(box.slices), {0}
    while max(cuts) < count:
        cuts.add(box.cut(max(cuts), room))
    rows = (n for n, each in enumerate(box.slices) if each.table_head and each.cost < UNSIGHTLY)
    cuts.update(n for n in rows if n % 2 and _cost_in_a_table(box, n) == _COST_WITHIN_A_TABLE)
    joints = sorted(cuts)
    for number, (start, end) in enumerate(pairwise(joints)):
        # An opener keeps the room above its title.
        above = box.top(0) if is_opener and not start else 0
        stop = bisect_right(joints, room, number + 2, key=partial(box.height, start))
        ends = joints[number + 1 : stop]
        spans = tuple(
            Span(after, min(room, above + box.height(start, it)))
            for after, it in enumerate(ends, first + number + 1)
        )
        cost = _COST_WITHIN_A_WIDE_TABLE if start else 0
        yield (
            Item(None, _SPACE_ABOVE_PROSE, 0, spans, cost, leaf_cost=cost, continues=bool(start)),
            start,
            end,
        )
