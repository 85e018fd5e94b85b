"""Fills a handout's pages with boxes, in order: down the columns, or across them."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from statblock.render.options import PageGeometry
from statblock.render.placing import SliceRange
from statblock.render.slices import NEVER, UNSIGHTLY, LaidOutBox
from statblock.wording.pages import continued
from statblock.wording.typography import curled

GAP = 12
UNDER_THE_HEAD = 13
"""What later pages give up to their running head."""
TIGHTEST = -0.8
"""The points of leading that a block may give up to fit."""
_POINTS_FOR_A_COST = 6
_ABOVE_THE_SOURCE, _INTO_THE_MARGIN = 5, 10
# As shares of the page's height.
_GAP_WORTH_AN_UGLY_CUT = 0.3
_LEAST_FOR_A_BLOCK = 0.2
_SMALLEST_PICTURE = 0.7
_HALVINGS = 9


class Part(Struct, frozen=True):
    """One box of a handout."""

    kind: str
    """A "block", or a section of what stands beside it."""
    box: LaidOutBox
    across: bool = False
    """Whether it spans the columns. A block does so in halves."""
    whole: bool = False
    """Whether it stays in one column, if any can hold it."""
    opens: str = ""
    """A new "column" or "page", if it must."""
    leading: float = 0
    name: str = ""
    """That of its monster or creatures, if the handout has several."""

    def slices(self, start: int = 0, end: int | None = None) -> SliceRange:
        end = len(self.box.slices) if end is None else end
        is_resumed = start and self.name and self.kind == "block"
        words = continued(curled(self.name)) if is_resumed else ""
        return SliceRange(self.box, start, end, continues=words, leading=self.leading)


class Placed(Struct, frozen=True):
    part: Part
    slices: SliceRange
    page: int
    column: int
    y: float
    """From the top of the text area."""
    scale: float = 1

    @property
    def bottom(self) -> float:
        return self.y + self.slices.height * self.scale


_Waiting = list[tuple[Part, int]]
"""Parts, each with the first of its slices that is not yet placed."""


def flow(parts: Sequence[Part], sheet: PageGeometry) -> list[Placed]:
    return _Flow(sheet).place([(each, 0) for each in parts if each.box.slices])


def tightened(slices: SliceRange, room: float) -> SliceRange | None:
    """Returns a block's slices with the least loss of leading that fits them in, if any does."""
    if slices.height <= room:
        return slices
    leading = slices.leading + (room - slices.height - 0.01) / max(1, slices.gaps)
    tighter = replace(slices, leading=leading)
    return tighter if leading >= TIGHTEST and tighter.height <= room else None


class _Flow:
    def __init__(self, sheet: PageGeometry) -> None:
        self._height, self._columns = sheet.text_height, sheet.columns
        self._placed: list[Placed] = []
        self._page, self._y = 0, 0.0

    def place(self, waiting: _Waiting) -> list[Placed]:
        while waiting:
            part, start = waiting[0]
            if part.opens == "page" and not start and not self._is_fresh:
                self._turn_page()
            if not part.across:
                waiting = self._in_columns(waiting)
            elif part.kind == "block":
                waiting = self._wide_block(part, start) + waiting[1:]
            else:
                waiting = self._picture(waiting)
        return self._placed

    @property
    def _is_fresh(self) -> bool:
        return not self._placed or self._placed[-1].page < self._page

    def _turn_page(self) -> None:
        self._page, self._y = self._page + 1, UNDER_THE_HEAD

    def _add(self, *placed: Placed) -> None:
        self._placed += placed
        self._y = max((each.bottom + GAP for each in placed), default=self._y)

    def _wide_block(self, part: Part, start: int) -> _Waiting:
        box, rest, room = part.box, part.slices(start), self._height - self._y
        if not self._is_fresh and room < self._height * _LEAST_FOR_A_BLOCK:
            self._turn_page()
            return [(part, start)]
        halves = rest.widened(rest.height) or rest
        if last := tightened(halves, room) or rest.widened(room):
            self._add(Placed(part, last, self._page, 0, self._y))
            return []
        inside = room - rest.lead - rest.trail
        middle = box.cut(start, inside)
        end = box.cut(middle, inside) if middle < rest.end else middle
        most = SliceRange(box, start, end, middle if middle < end else None, rest.continues)
        self._add(Placed(part, most, self._page, 0, self._y, min(1, room / most.height)))
        self._turn_page()
        return [(part, end)] if end < rest.end else []

    def _picture(self, waiting: _Waiting) -> _Waiting:
        """Places a picture across the page, or lets the text go first if there is no room."""
        (part, _), *rest = waiting
        scale = min(1, (self._height - self._y) / max(1, part.slices().height))
        if scale >= _SMALLEST_PICTURE or self._is_fresh:
            self._add(Placed(part, part.slices(), self._page, 0, self._y, scale))
            return rest
        page = self._page
        if rest and not rest[0][0].across and rest[0][0].opens != "page":
            rest = self._in_columns(rest)
        if self._page == page:
            self._turn_page()
        return [waiting[0], *rest]

    def _in_columns(self, waiting: _Waiting) -> _Waiting:
        """Fills the rest of this page. If that is the last of them, the columns are evened out."""
        run = waiting[:1]
        run += takewhile(lambda each: not each[0].across and each[0].opens != "page", waiting[1:])
        low, high = 0.0, self._height - self._y
        placed, left = self._fill(run, high, may_force=self._is_fresh)
        if left:
            self._add(*placed)
            self._turn_page()
            return left + waiting[len(run) :]
        for _ in range(_HALVINGS if self._columns > 1 else 0):
            room = (low + high) / 2
            evener, left = self._fill(run, room, may_force=False)
            if left:
                low = room
            else:
                placed, high = evener, room
        self._add(*placed)
        return waiting[len(run) :]

    def _fill(self, run: _Waiting, room: float, may_force: bool) -> tuple[list[Placed], _Waiting]:
        placed, left = [], list(run)
        for column in range(self._columns):
            y = 0.0
            while left:
                part, start = left[0]
                if part.opens == "column" and y:
                    break
                free = room - y
                if part.kind == "source" and y:
                    # It stands below its column, rather than alone in the next.
                    y -= GAP - _ABOVE_THE_SOURCE
                    free = self._height + _INTO_THE_MARGIN - self._y - y
                slices = self._most(part, start, free, may_force and not y)
                if slices is None:
                    break
                scale = min(1, free / max(1, slices.height))
                placed.append(Placed(part, slices, self._page, column, self._y + y, scale))
                if slices.end < len(part.box.slices):
                    left[0] = (part, slices.end)
                    break
                del left[0]
                y += slices.height + GAP
        return placed, left

    def _most(self, part: Part, start: int, room: float, must: bool) -> SliceRange | None:
        """Returns what of a part goes into this much of a column. It `must` take something."""
        box, rest = part.box, part.slices(start)
        if rest.height <= room + 0.01:
            return rest
        if part.whole and not start and not must and rest.height <= self._height:
            return None
        inside, best, best_worth = room - rest.lead - rest.trail, None, 0.0
        for end in range(start + 1, rest.end):
            used, cost = box.height(start, end), box.slices[end].cost
            if used > inside:
                break
            is_ugly = cost >= UNSIGHTLY
            penalty = (
                self._height * _GAP_WORTH_AN_UGLY_CUT if is_ugly else cost * _POINTS_FOR_A_COST
            )
            if cost < NEVER and used - penalty > best_worth:
                best, best_worth = end, used - penalty
        if must and (best is None or best_worth < inside * _GAP_WORTH_AN_UGLY_CUT):
            best = box.cut(start, inside)
        return None if best is None else part.slices(start, best)
