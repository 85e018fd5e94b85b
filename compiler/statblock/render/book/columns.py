"""Finds the ways to fill a band of two columns with items and floats."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from msgspec import Struct

from statblock.render.book.items import FLOAT_SPACE, STRANDED, Float, Item

# How many of the places where a full band could end are tried, besides those between boxes.
_LAST_ENDS = 3
_MOST_FLOATS = 4
# Text that fits one column is not divided to leave less than five lines in either.
_STUB = 62
# Nor is less than this share of a column, where nothing follows it.
_SHORT_ENDING = 0.18
_COST_OF_MOVING_ON, _COST_OF_MOVING_BACK = 0.03, 0.06  # For each column's length.
_COST_OF_A_STUB = 1
_COST_OF_INTERRUPTING = 0.01  # For a float between two parts of one box, besides their break.
_COST_OF_STANDING_OUTSIDE = 0.02  # Before or after all of its own text.
_COST_OF_SHRINKING = 0.012
COST_OF_ART_ALONE = 0.04
"""For a column that ends in a heading and its picture, with none of its text."""
WEIGHT_OF_THE_LAST_PAGE = 0.04


class Column(Struct):
    start: int
    end: int
    floats: range
    height: float
    give: float


class Band(Struct):
    left: Column
    right: Column
    cost: float
    """Of its division and of its floats' places, but not of its emptiness."""
    is_squeezed: bool
    """Whether a picture in it is smaller than it should be."""

    @property
    def height(self) -> float:
        return max(self.left.height, self.right.height)


def last_items(floats: Sequence[Float], count: int) -> list[int]:
    """Returns, for each number of floats placed, how far the text may go without the rest."""
    return [*accumulate((each.last for each in reversed(floats)), min, initial=count)][::-1]


class Columns:
    def __init__(
        self, items: Sequence[Item], floats: Sequence[Float], page_height: float, across: int
    ) -> None:
        """`floats` are those that stand in a column. A page has one column `across`, or two."""
        self._across = across
        self._items, self._floats, self._page = items, floats, page_height
        count = len(items)
        sums = [0, *accumulate((each.height or 0) + each.space_above for each in items)]
        self._sums = sums
        self._gives = [0, *accumulate(each.give + each.give_above for each in items)]
        # A column's height is the foot at its end less the head at its start.
        self._heads = [sums[n] + each.space_above - each.lead for n, each in enumerate(items)]
        self._feet = [*(sums[n] + each.trail for n, each in enumerate(items)), sums[-1]]
        self.break_costs = [*(each.break_cost for each in items), 0]
        self._boxes = [*(n for n, each in enumerate(items) if not each.continues), count]
        self._only_wide = [*(n for n, each in enumerate(items) if each.height is None), count]
        self._forced = [n for n, each in enumerate(items) if each.begins_column] + [count + 1] * 2
        self._joints = sorted({*self._boxes, *(n for n, each in enumerate(items) if each.spans)})
        self._float_gives = [0, *accumulate(each.give for each in floats)]
        self.limits = last_items(floats, count)

    def distance(self, start: int, end: int) -> float:
        """Returns how far one item is after another, in columns."""
        return (self._sums[end] - self._sums[start]) / self._page

    def cost_of_moving(self, moved: Float, start: int, end: int) -> float:
        """Returns what it costs to have a float among these items, and not at its anchor."""
        nearest = min(max(moved.anchor, start), end)
        distance = self.distance(moved.anchor, nearest)
        if nearest > moved.anchor:
            return moved.cost_of_delay + _COST_OF_MOVING_ON * distance
        return _COST_OF_MOVING_BACK * -distance

    def bands(
        self, start: int, placed: int, room: float, limit: int, before_wide: bool
    ) -> Iterator[Band]:
        """Yields the best band for each end that is worth trying, up to the item `limit`.

        `before_wide` says that a wide picture could follow it.
        """
        forced = bisect_right(self._forced, start)
        limit = min(limit, self._only_wide[bisect_left(self._only_wide, start)])
        limit = min(limit, self._forced[forced + self._across - 1])
        for taken in range(placed, min(placed + _MOST_FLOATS, len(self._floats)) + 1):
            floats = range(placed, taken)
            own = self._floats[placed:taken]
            free = self._across * room - sum(each.height for each in own)
            if free < 0 or (own and self.distance(start, own[-1].anchor) > self._across + 1.2):
                return
            least = max([start + (not own), *(each.first + (not each.leads) for each in own)])
            reach = self._heads[start] + free + 40 if start < len(self._items) else self._sums[-1]
            end = min(limit, self.limits[taken], bisect_right(self._sums, reach) - 1)
            divided = partial(self._divided, start, floats, room, self._forced[forced])
            # The fullest bands, and then the fullest in which no picture is made smaller.
            found = whole = 0
            while end >= least and (found < _LAST_ENDS or not whole):
                if band := divided(end):
                    if found < _LAST_ENDS or not band.is_squeezed:
                        yield band
                    found, whole = found + 1, whole + (not band.is_squeezed)
                end -= 1
            joints = self._joints[
                bisect_left(self._joints, least) : bisect_right(self._joints, end)
            ]
            for joint in joints:
                is_of_use = (
                    before_wide or self._items[joint].spans or self.distance(joint, end) < 0.8
                )
                if is_of_use and (band := divided(joint)):
                    yield band

    def _divided(
        self, start: int, floats: range, room: float, forced: int, end: int
    ) -> Band | None:
        is_last = end == len(self._items) and floats.stop == len(self._floats)
        weight = (WEIGHT_OF_THE_LAST_PAGE if is_last else 1) / self._page**2
        whole = self._height(start, end, floats)
        shortest = _SHORT_ENDING * self._page if is_last else 0 if floats else 2 * _STUB
        is_short = self._across == 1 or (
            whole <= room and (end == forced or (whole < shortest and end < forced))
        )
        best, least = None, float("inf")
        for split in range(floats.stop if is_short else floats.start, floats.stop + 1):
            ours, theirs = range(floats.start, split), range(split, floats.stop)
            if is_short or end > forced:
                middles: Sequence[int] = (min(end, forced),)
            else:
                middles = self._middles(start, end, ours, theirs)
            for middle in middles:
                if (right := self._height(middle, end, theirs)) > room:
                    continue
                if (left := self._height(start, middle, ours)) > room or not left:
                    continue
                cost = self.break_costs[middle] if start < middle < end else 0
                if floats:
                    cost = self._cost_with_floats(start, middle, end, ours, theirs, cost)
                    cost += self._cost_of_shrinking(ours, room - left)
                    cost += self._cost_of_shrinking(theirs, room - right)
                is_stub = whole <= room and 0 < min(left, right) < _STUB
                cost += _COST_OF_A_STUB * (
                    is_stub and middle < end and self._items[middle].continues
                )
                total = cost + weight * (
                    (room - left) ** 2 + (room - right) ** 2 - (left - right) * 0.5
                )
                if total < least:
                    best, least = (middle, ours, theirs, left, right, cost), total
        if best is None:
            return None
        middle, ours, theirs, left, right, cost = best
        columns = (
            Column(start, middle, ours, left, self._give(start, middle)),
            Column(middle, end, theirs, right, self._give(middle, end)),
        )
        is_squeezed = False
        for column in columns if floats else ():
            wanted = column.height + self._wanted(column.floats)
            column.height, is_squeezed = min(room, wanted), is_squeezed or wanted > room
        return Band(*columns, cost, is_squeezed)

    def _wanted(self, floats: range) -> float:
        """Returns how much taller these floats should be than they must."""
        return self._float_gives[floats.stop] - self._float_gives[floats.start]

    def _cost_of_shrinking(self, floats: range, spare: float) -> float:
        wanted = self._wanted(floats)
        return _COST_OF_SHRINKING * (2 - spare / wanted) if wanted > spare else 0

    def _middles(self, start: int, end: int, ours: range, theirs: range) -> Sequence[int]:
        """Returns the places next to the even division, and the ends of the box that it is in."""
        half = (self._sums[start] + self._sums[end]) / 2
        if ours or theirs:
            half += (self._height(end, end, theirs) - self._height(end, end, ours)) / 2
            half += (self._wanted(theirs) - self._wanted(ours)) / 2
        after = bisect_left(self._sums, half, start, end)
        box = bisect_left(self._boxes, after)
        near = (self._boxes[box - 1], after - 2, after - 1, after, after + 1, self._boxes[box], end)
        return [each for each in dict.fromkeys(near) if start <= each <= end]

    def _cost_with_floats(
        self, start: int, middle: int, end: int, ours: range, theirs: range, cost: float
    ) -> float:
        if ours and self.follows_heading(ours[-1], middle):
            cost = COST_OF_ART_ALONE
        for numbers, first, last in ((ours, start, middle), (theirs, middle, end)):
            for each in (self._floats[n] for n in numbers):
                if last < each.first + (not each.leads) or first > each.last:
                    return float("inf")
                cost += self.cost_of_moving(each, first, last)
                at = min(max(each.anchor, first), last)
                if at < len(self._items) and self._items[at].continues:
                    cost += _COST_OF_INTERRUPTING + self.break_costs[at]
                is_outside = last == each.first < each.anchor or first == each.last > each.first
                cost += _COST_OF_STANDING_OUTSIDE * is_outside
        return cost

    def ends_in_a_break(self, column: Column) -> bool:
        return (
            column.start < column.end < len(self._items) and self._items[column.end].begins_column
        )

    def follows_heading(self, number: int, end: int) -> bool:
        """Whether a float at the foot of a column keeps a heading from standing alone."""
        return self._floats[number].anchor == end and self.break_costs[end] >= STRANDED

    def _give(self, start: int, end: int) -> float:
        if start == end:
            return 0
        return self._gives[end] - self._gives[start] - self._items[start].give_above

    def _height(self, start: int, end: int, floats: range) -> float:
        text = self._feet[end] - self._heads[start] if end > start else 0
        if not floats:
            return text
        heights = sum(self._floats[n].height + 2 * FLOAT_SPACE for n in floats)
        if end == start:
            return heights - 2 * FLOAT_SPACE
        if self._floats[floats[0]].anchor <= start:
            heights -= FLOAT_SPACE
        if self._floats[floats[-1]].anchor >= end:
            heights -= FLOAT_SPACE
        return text + heights
