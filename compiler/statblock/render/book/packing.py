"""Decides what goes on which page, keeping the text in order and leaving little empty.

A page is a stack of wide parts and bands of two columns, with perhaps a picture at its top and its
bottom edge. Several ways of filling the pages so far are followed at once, so one page may go a
little short to spare a later one a hole.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple, get_args

from msgspec import Struct

from statblock.model.picture import Placement
from statblock.render.book.columns import (
    COST_OF_ART_ALONE,
    WEIGHT_OF_THE_LAST_PAGE,
    Band,
    Columns,
    last_items,
)
from statblock.render.book.items import FLOAT_SPACE, Float, Item, Spot
from statblock.render.book.spots import PagePlan, Wide, spots_of
from statblock.render.problems import LayoutError

_MOST_ALIKE = 2
_COST_OF_A_PAGE = 0.15
_MOST_PARTS = 6
# Lines that are opened out still count as this much empty, so that fuller pages win.
_WORTH_OF_GIVE = 0.85
_COST_OF_A_HOLE, _COST_OF_A_LAST_HOLE = 1.5, 0.06
_COST_OF_A_SECOND_BAND = 0.01
# For a float on a page that has none of its text, at an edge beside other text, and overleaf.
_COST_OF_STRAYING, _COST_OF_A_STRANGER, _COST_OF_OVERLEAF = 0.45, 0.08, 0.15
_COST_OF_SHRINKING = 0.02
# For a last page that is empty, falling to nothing for one that is this full.
_COST_OF_A_SCRAP, _SCRAP = 0.16, 0.35


class _Progress(NamedTuple):
    """How many items are placed, and how many floats of each placement."""

    item: int = 0
    column: int = 0
    wide: int = 0
    top: int = 0
    bottom: int = 0
    page: int = 0


class _Way(Struct):
    cost: float
    plan: PagePlan | None = None
    before: "_Way | None" = None


class _Draft(Struct):
    """A page that is partly filled."""

    at: _Progress
    room: float
    cost: float = 0
    parts: tuple[Wide | Band, ...] = ()
    give: float = 0
    """Of all its parts but a last band."""
    takes_band: bool = True


def pack(
    items: Sequence[Item],
    floats: Sequence[Float],
    height: float,
    first_page: int = 1,
    across: int = 2,
    followed: int = 8,
) -> list[list[Spot]]:
    """Returns what stands where on each page, in reading order.

    `followed` is how many ways are kept after each page. The time taken grows with it.
    """
    packer = _Packer(items, floats, height, across)
    ways, number = {_Progress(): _Way(0)}, first_page
    best = ways.pop(packer.done, _Way(float("inf")))
    while ways:
        further: dict[_Progress, _Way] = {}
        for at, way in ways.items():
            for end, (cost, plan) in packer.pages_from(at).items():
                cost += way.cost + _COST_OF_A_PAGE + packer.cost_of_side(at, end, number)
                if cost < further.get(end, best).cost:
                    further[end] = _Way(cost, plan, way)
        best = further.pop(packer.done, best)
        ways = dict(islice(packer.most_promising(further), followed))
        number += 1
    if best.cost == float("inf"):
        raise LayoutError("something in it fits no page")
    pages: list[list[Spot]] = []
    while best.plan and best.before:
        pages.append(spots_of(best.plan, items, floats, packer.queues["column"], height, not pages))
        best = best.before
    return pages[::-1]


class _Packer:
    def __init__(
        self, items: Sequence[Item], floats: Sequence[Float], height: float, across: int
    ) -> None:
        self._across = across
        self._items, self._floats, self._height = items, floats, height + 0.01
        # Floats of one placement keep their order.
        self.queues = {
            place: [n for n, each in enumerate(floats) if each.place == place]
            for place in get_args(Placement)
        }
        queued = {place: [floats[n] for n in queue] for place, queue in self.queues.items()}
        self._queued = queued
        self._limits = {place: last_items(each, len(items)) for place, each in queued.items()}
        self._columns = Columns(items, queued["column"], self._height, across)
        self.done = _Progress(len(items), **{place: len(each) for place, each in queued.items()})
        # A new stage begins with each box, inside it, and at each third of a column.
        self._stages = [
            boxes * 2
            + (n < len(items) and items[n].continues)
            + 2 * int(3 * self._columns.distance(0, n))
            for n, boxes in enumerate(accumulate(not each.continues for each in (*items, Item(0))))
        ]
        self._known: dict[_Progress, dict[_Progress, tuple[float, PagePlan]]] = {}

    def most_promising(self, ways: dict[_Progress, _Way]) -> Iterator[tuple[_Progress, _Way]]:
        """Yields the cheapest first, but few of those that differ only by some lines."""
        seen: Counter[tuple[int, ...]] = Counter()
        for at, way in sorted(ways.items(), key=lambda each: each[1].cost + self._owed(each[0])):
            kind = (self._stages[at.item], *at[1:])
            seen[kind] += 1
            if seen[kind] <= _MOST_ALIKE:
                yield at, way

    def _owed(self, at: _Progress) -> float:
        """Returns the least that the floats which are overdue will cost, once they are placed."""
        if not self._floats:
            return 0
        owed = 0.0
        for place, placed in zip(at._fields[1:], at[1:], strict=True):
            for each in islice(self._queued[place], placed, None):
                if each.anchor >= at.item:
                    break
                owed += self._columns.cost_of_moving(each, at.item, at.item)
        return owed

    def cost_of_side(self, at: _Progress, end: _Progress, number: int) -> float:
        """Returns what it costs that what belongs together is overleaf, and not on facing pages."""
        is_right = number % 2 == 1
        if end.page > at.page:
            leads = at.item <= self._floats[self.queues["page"][at.page]].first
            return _COST_OF_OVERLEAF * (leads == is_right)
        return self._items[end.item].leaf_cost if is_right and end.item < self.done.item else 0

    def pages_from(self, at: _Progress) -> dict[_Progress, tuple[float, PagePlan]]:
        """Returns the best next page for each point that one can reach."""
        if at not in self._known:
            best = self._known[at] = {}
            for end, cost, plan in self._pages(at):
                if end not in best or cost < best[end][0]:
                    best[end] = cost, plan
        return self._known[at]

    def _next(self, place: Placement, placed: int) -> int | None:
        queue = self.queues[place]
        return queue[placed] if placed < len(queue) else None

    def _pages(self, at: _Progress) -> Iterator[tuple[_Progress, float, PagePlan]]:
        if (number := self._next("page", at.page)) is not None:
            picture = self._floats[number]
            if at.item >= picture.first:
                cost = self._columns.cost_of_moving(picture, at.item, at.item)
                # It parts the text as a turn of the leaf does.
                cost += self._items[at.item].leaf_cost if at.item < self.done.item else 0
                yield at._replace(page=at.page + 1), cost, PagePlan(whole=number)
            if at.item >= picture.anchor:
                return
        for top in self._edge_choices("top", at.top, at.item):
            for bottom in self._edge_choices("bottom", at.bottom, at.item):
                edges = [self._floats[n] for n in (top, bottom) if n is not None]
                room = self._height - sum(each.height + FLOAT_SPACE for each in edges)
                if room < 0 and len(edges) > 1:
                    continue
                give = 0 if top is None else self._floats[top].give
                begun = at._replace(
                    top=at.top + (top is not None), bottom=at.bottom + (bottom is not None)
                )
                for draft in self._drafts(_Draft(begun, room, give=give)):
                    if draft.at != at and all(draft.at.item >= each.first for each in edges):
                        cost = self._cost(draft) + self._cost_of_floats(at, draft.at, edges)
                        yield draft.at, cost, PagePlan(draft.parts, top, bottom)

    def _edge_choices(self, place: Placement, placed: int, item: int) -> list[int | None]:
        number = self._next(place, placed)
        is_near = (
            number is not None and self._columns.distance(item, self._floats[number].first) < 2
        )
        return [None, number] if is_near else [None]

    def _drafts(self, draft: _Draft) -> Iterator[_Draft]:
        """Yields a page as it is, and with each thing that could be added."""
        yield draft
        if len(draft.parts) < _MOST_PARTS:
            for fuller in self._additions(draft):
                yield from self._drafts(fuller)

    def _additions(self, draft: _Draft) -> Iterator[_Draft]:
        at, limits, parts = draft.at, self._limits, draft.parts
        limit = min(limits["wide"][at.wide], limits["top"][at.top], limits["bottom"][at.bottom])
        item = self._items[at.item] if at.item < self.done.item else None
        space = max(FLOAT_SPACE, item.space_above if item else 0) if parts else 0
        room = draft.room - space
        number = self._next("wide", at.wide)
        picture = None if number is None else self._floats[number]
        is_first_band = Band not in map(type, parts)
        if picture and number is not None and at.item >= picture.first + (not picture.leads):
            height = min(room, picture.height + picture.give)
            if height >= picture.height:
                cost = self._columns.cost_of_moving(picture, at.item, at.item)
                cost += _COST_OF_SHRINKING * (height < picture.height + picture.give)
                is_between = is_first_band or not (item and item.continues)
                wide = Wide("float", number, number + 1, space, height)
                yield self._with(draft, wide, at._replace(wide=at.wide + 1), cost, is_between)
        follows_itself = item and item.continues and parts and isinstance(parts[-1], Wide)
        if item and not (item.begins_column and parts) and not follows_itself:
            for span in item.spans:
                if span.height <= room and span.end <= min(limit, self._columns.limits[at.column]):
                    wide = Wide("text", at.item, span.end, space, span.height, span.give)
                    cost = span.cost + (item.break_cost if parts and item.continues else 0)
                    takes_band = is_first_band or not span.cost
                    yield self._with(draft, wide, _Progress(span.end, *at[1:]), cost, takes_band)
        if not draft.takes_band:
            return
        rooms = [room]
        if picture and self._columns.distance(at.item, picture.first) < 2:
            rooms.append(room - picture.height - picture.give - 2 * FLOAT_SPACE)
        cost = draft.cost + (0 if is_first_band else _COST_OF_A_SECOND_BAND)
        cost += item.break_cost if parts and item and item.continues else 0
        for each in rooms:
            for band in self._columns.bands(
                at.item, at.column, each, limit, len(rooms) > 1 or limit < self.done.item
            ):
                end = _Progress(band.right.end, band.right.floats.stop, *at[2:])
                yield _Draft(
                    end, room - band.height, cost + band.cost, (*parts, band), draft.give, False
                )

    def _with(
        self, draft: _Draft, wide: Wide, at: _Progress, cost: float, takes_band: bool
    ) -> _Draft:
        cost, give = cost + draft.cost, draft.give + wide.give
        if draft.parts and isinstance(band := draft.parts[-1], Band):
            reach = min(each.height + each.give for each in (band.left, band.right)[: self._across])
            hole = max(0, band.height - reach) / self._height
            cost += _COST_OF_A_HOLE * hole**2 + 0.25 * hole
            give += max(0, reach - band.height)
            if wide.kind == "text" and not self._items[wide.start].continues:
                # A heading in one column may not end a band, any more than a page.
                cost += self._cost_of_ending(draft) / 8
        room = draft.room - wide.space_above - wide.height
        return _Draft(at, room, cost, (*draft.parts, wide), give, takes_band)

    def _cost_of_ending(self, draft: _Draft) -> float:
        """Returns the cost of a break after a draft's last part."""
        last = draft.parts[-1] if draft.parts else None
        if isinstance(last, Band):
            floats = (last.right if last.right.height else last.left).floats
            if floats and self._columns.follows_heading(floats[-1], draft.at.item):
                return COST_OF_ART_ALONE
        return self._columns.break_costs[draft.at.item]

    def _cost(self, draft: _Draft) -> float:
        at, last = draft.at, draft.parts[-1] if draft.parts else None
        free = draft.room - _WORTH_OF_GIVE * draft.give
        left = right = free
        if isinstance(last, Band):
            tallest = free + last.height
            left = tallest - last.left.height - _WORTH_OF_GIVE * last.left.give
            right = tallest - last.right.height - _WORTH_OF_GIVE * last.right.give
            # What a forced break leaves empty is no fault.
            left *= not self._columns.ends_in_a_break(last.left)
            right *= not self._columns.ends_in_a_break(last.right)
        right = left if self._across == 1 else right
        empty = (max(0, left) ** 2 + max(0, right) ** 2) / self._height**2
        if at[:-1] == self.done[:-1]:
            scrap = max(0, 1 - (1 - (left + right) / 2 / self._height) / _SCRAP)
            hole = _COST_OF_A_LAST_HOLE * ((left - right) / self._height) ** 2
            return draft.cost + WEIGHT_OF_THE_LAST_PAGE * empty + hole + _COST_OF_A_SCRAP * scrap
        turn = self._items[at.item].turn_cost if at.item < self.done.item else 0
        return draft.cost + empty + self._cost_of_ending(draft) + turn

    def _cost_of_floats(self, at: _Progress, end: _Progress, edges: list[Float]) -> float:
        """Returns what it costs that a page's floats are away from their text."""
        if not self._floats or at[1:] == end[1:]:
            return 0
        numbers = (
            self.queues["column"][at.column : end.column] + self.queues["wide"][at.wide : end.wide]
        )
        floats = [*edges, *(self._floats[n] for n in numbers)]
        cost = _COST_OF_STRAYING * sum(
            each.first < each.last and (end.item <= each.first or at.item >= each.last)
            for each in floats
        )
        cost += sum(it.cost_of_parting for it in floats if not at.item < it.anchor <= end.item)
        for each in edges:
            is_beside = at.item >= each.first if each.place == "top" else end.item <= each.last
            cost += self._columns.cost_of_moving(each, at.item, end.item)
            cost += _COST_OF_A_STRANGER * (not is_beside)
        return cost
