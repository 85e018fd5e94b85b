"""Cuts a stat block into the packer's items, with the ways to set it across both columns."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from statblock.model.monster import Monster
from statblock.render.book.items import Item, Span
from statblock.render.placing import CONTINUED_HEIGHT, RUNS_ON_HEIGHT, SliceRange
from statblock.render.slices import BEFORE_A_PHASE, BETWEEN_ENTRIES, UNSIGHTLY, LaidOutBox

SPACE_BETWEEN = 13
# In points, added between a block's lines so that it fits its page or fills it: −7% to +11%.
TIGHTEST, LOOSEST = -0.8, 1.3
_SMALL = 300
# A block that runs on keeps its statistics together, and takes more than a line or two along.
_SHORTEST_HEAD, _SHORTEST_TAIL = 215, 60
_LONGEST_WHOLE_ENTRY = 0.35  # Of a column.
_COST_OF_WIDENING, _COST_OF_UNEVENNESS, _COST_OF_A_POOR_WIDENING = 0.006, 0.25, 0.03
# For a column that begins before a later phase, between entries, and within one.
_COST_AT_A_PHASE, _COST_OF_RUNNING_ON, _COST_WITHIN_AN_ENTRY = 0.012, 0.07, 0.25
# What a new page adds to that, as a share of it, and what a turn of the leaf adds again.
_FOR_A_PAGE, _FOR_A_LEAF = 0.5, 4.5


def block_range(
    box: LaidOutBox, start: int, end: int, room: float, wide: bool
) -> SliceRange | None:
    """Returns these slices at their tightest, in one column or, if they fit the room so, in two."""
    narrow = SliceRange(
        box, start, end, None, "…" if start else "", TIGHTEST, end < len(box.slices)
    )
    if not wide:
        return narrow
    if (widened := narrow.widened(room)) is None:
        widened = narrow.widened(room - TIGHTEST * narrow.gaps / 2)
    return widened if widened and widened.height <= room else None


def block_items(
    box: LaidOutBox, monster: Monster, room: float, across: int, first: int
) -> Iterator[tuple[Item, int, int]]:
    """Yields each item with its slices. `first` is the number that the first item will have."""
    count = len(box.slices)
    is_wide = across == 2 and monster.width == "wide"
    may_widen = across == 2 and monster.width != "narrow"
    joints = _joints(box, room) if may_widen else []
    cuts = sorted({*_cuts(box, room), *joints})
    spans: dict[int, list[Span]] = {}
    # What has run on may be wide too, if much is left.
    rests = [
        (n, count) for n in cuts if may_widen and n not in joints and box.height(n) > room * 0.8
    ]
    for start, end in (*combinations(joints, 2), *rests):
        if box.height(start, end) < 2.2 * room and (
            wide := block_range(box, start, end, room, True)
        ):
            cost = 0 if is_wide else _cost_of_widening(wide, room)
            span = Span(
                first + cuts.index(end), wide.height, wide.gaps * (LOOSEST - TIGHTEST), cost
            )
            spans.setdefault(start, []).append(span)
    is_wide = is_wide and all(
        any(span.end == first + cuts.index(end) for span in spans.get(start, ()))
        for start, end in pairwise(joints)
    )
    for start, end in pairwise(cuts):
        # The gap above it counts as its own.
        gaps = box.gaps(max(0, start - 1), end)
        item = Item(0, SPACE_BETWEEN, gaps * (LOOSEST - TIGHTEST), tuple(spans.get(start, ())))
        top = box.slices[start].top if start else box.top(0) - box.inset[0]
        bottom = box.slices[end - 1].bottom if end < count else box.bottom(end) + box.inset[1]
        if start:
            above = box.slices[start - 1].bottom
            item.continues, item.space_above = True, top - above
            item.lead = top - box.top(start) + box.inset[0] + CONTINUED_HEIGHT - TIGHTEST
            item.trail = box.bottom(start) - above + box.inset[1] + RUNS_ON_HEIGHT
            item.break_cost = _cost_above(box, start)
            item.turn_cost = _FOR_A_PAGE * item.break_cost
            item.leaf_cost = _FOR_A_LEAF * item.break_cost
        item.height = None if is_wide else bottom - top + gaps * TIGHTEST
        yield item, start, end


def _cost_of_widening(wide: SliceRange, room: float) -> float:
    """It is more for a small block, and for one that would leave its second column half empty."""
    box, middle = wide.box, wide.middle or wide.end
    left, right = box.height(wide.start, middle), box.height(middle, wide.end)
    cost = _COST_OF_WIDENING + _COST_OF_UNEVENNESS * abs(left - right) / room
    return cost + _COST_OF_A_POOR_WIDENING * ((left + right < _SMALL) + 2 * (right < left / 2))


def _cost_above(box: LaidOutBox, index: int) -> float:
    cost = box.slices[index].cost
    if cost == BEFORE_A_PHASE:
        return _COST_AT_A_PHASE
    return _COST_OF_RUNNING_ON if cost <= BETWEEN_ENTRIES else _COST_WITHIN_AN_ENTRY


def _inside(box: LaidOutBox, room: float) -> float:
    return room - sum(box.inset) - CONTINUED_HEIGHT - RUNS_ON_HEIGHT


def _joints(box: LaidOutBox, room: float) -> list[int]:
    """Returns where a wide frame may begin or end: at each phase, and after each full page."""
    count, inside = len(box.slices), _inside(box, room)
    phases = [n for n, each in enumerate(box.slices) if n and each.cost == BEFORE_A_PHASE]
    joints = [0]
    for end in (*phases, count):
        while box.height(joints[-1], end) > inside and not block_range(
            box, joints[-1], end, room, True
        ):
            middle = box.cut(joints[-1], inside)
            cut = box.cut(middle, inside) if middle < end else middle
            if cut >= end:
                break
            joints.append(cut)
        joints.append(end)
    return joints


def _cuts(box: LaidOutBox, room: float) -> Iterator[int]:
    """Yields the slices at which a column may begin, and the end."""
    slices, count = box.slices, len(box.slices)
    head, tail = slices[0].top + _SHORTEST_HEAD, slices[-1].bottom - _SHORTEST_TAIL
    between = [
        n
        for n, each in enumerate(slices)
        if n
        and (
            each.cost == BEFORE_A_PHASE
            or (each.cost <= BETWEEN_ENTRIES and head <= each.top <= tail)
        )
    ]
    yield 0
    for start, end in pairwise([0, *between, count]):
        if box.height(start, end) > _LONGEST_WHOLE_ENTRY * room + (0 if start else _SHORTEST_HEAD):
            inner = range(start + 1, end)
            yield from (
                n for n in inner if slices[n].cost < UNSIGHTLY and head <= slices[n].top <= tail
            )
            while (start := box.cut(start, _inside(box, room))) < end:
                yield start
        yield end
