"""Lays out the boxes of an encounter's handout, and chooses their order and their places.

The scene comes first, as written. The initiative list, the blocks and the trackers then change
places for as long as that saves paper, or brings a tracker to its block's page.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from msgspec import Struct
from msgspec.structs import replace

from statblock.render.battle_map import size_on
from statblock.render.encounter import EncounterHandout
from statblock.render.handouts.arranging import empty_pages, kept_together, page_count
from statblock.render.handouts.boxes import laid_out, prose_parts
from statblock.render.handouts.flow import GAP, UNDER_THE_HEAD, Part, Placed, flow, tightened
from statblock.render.options import PageGeometry
from statblock.render.typesetter import Typesetter

_SMALLER_MAPS = (0.86, 0.72)
"""Shares of its size, to which a map shrinks if that saves a page."""
_MOST_WAYS = 3
# What each fault counts for, where one more page counts 1.
_ON_TWO_PAGES, _IN_TWO_COLUMNS = 0.55, 0.2
_TRACKER_AWAY_FROM_ITS_BLOCK = 0.25
_PARTED = 0.08
"""For each change from one kind to another, so that a block and its tracker stay together."""
_OUT_OF_ORDER = 0.01
_WIDE_BLOCK = 0.03
_LAST_PAGE = 0.3
"""For its whole height, so that its columns are even."""
_SLICES_TO_PLACE = 400_000
"""In all the tries together, which keeps the search short and its result the same everywhere."""


class _Movable(Struct, frozen=True):
    ways: tuple[Part, ...]
    """How it may be set, the best first."""
    kind: int | None = None
    """Which kind of creature it belongs to."""


_Order = list[tuple[int, int]]
"""Which movables follow the scene, each with the way in which it is set."""


def encounter_pages(handout: EncounterHandout, typesetter: Typesetter) -> list[Placed]:
    sheet = typesetter.options.sheet

    def part(kind: str, wide: bool = False, **values: object) -> Part:
        made = laid_out(typesetter, kind, handout.box(kind, **values), handout.name, wide)
        return kept_together(made, sheet.text_height)

    head, told = part("head", wide=True), [part("roster"), *prose_parts(handout.prose, part, sheet)]
    movables = [_Movable(_ways(part("initiative"), sheet))]
    for number, kind in enumerate(handout.kinds):
        block = replace(part("block", block=kind.block), name=kind.monster.name)
        movables.append(_Movable(_ways_of_a_block(block, kind.monster.width, sheet), number))
        for each in kind.trackers:
            tracker = replace(part("tracker", creatures=each), name=each.title)
            movables.append(_Movable(_ways(tracker, sheet), number))
    ending = [part("source")] if handout.credits else []

    def with_map(size: tuple[float, float] | None) -> list[Placed]:
        drawn = [part("map", size[0] > sheet.column_width, size=size)] if size else []
        return _Search([head, *drawn, *told], movables, ending, sheet).best()

    if not handout.map:
        return with_map(None)
    placed = with_map(whole := size_on(handout.map, sheet))
    fewer = page_count(placed) - 1
    boxes = {id(each.part.box): each.part.box for each in placed}.values()
    least = sum((each.height() + GAP) * each.width / sheet.text_width for each in boxes)
    for size in dict.fromkeys(size_on(handout.map, sheet, share) for share in _SMALLER_MAPS):
        may_save = size != whole and least - (whole[1] - size[1]) < fewer * sheet.text_height
        if may_save and page_count(smaller := with_map(size)) <= fewer:
            return smaller
    return placed


def _ways(part: Part, sheet: PageGeometry) -> tuple[Part, ...]:
    cut = replace(part, whole=False)
    is_long = part.box.height() > sheet.text_height - UNDER_THE_HEAD
    return (cut,) if is_long else (part,) if part.whole else (replace(part, whole=True), cut)


def _ways_of_a_block(block: Part, width: str | None, sheet: PageGeometry) -> tuple[Part, ...]:
    cut = replace(block, whole=False)
    fitting = tightened(block.slices(), sheet.text_height - UNDER_THE_HEAD)
    whole = (replace(block, whole=True, leading=fitting.leading),) if fitting else ()
    if width == "narrow" or sheet.columns == 1:
        return (*whole, cut)
    across = replace(cut, across=True)
    return (across,) if width == "wide" else (*whole, across, cut)


class _Search:
    def __init__(
        self, scene: list[Part], movables: list[_Movable], ending: list[Part], sheet: PageGeometry
    ) -> None:
        self._scene, self._movables, self._ending, self._sheet = scene, movables, ending, sheet
        slices = sum(len(it.box.slices) for it in (*scene, *(each.ways[0] for each in movables)))
        self._tries = _SLICES_TO_PLACE // slices

    def best(self) -> list[Placed]:
        """Improves three beginnings: nothing cut, the same with the kinds reversed, and all cut."""
        whole = [(number, 0) for number in range(len(self._movables))]
        running_on = [(number, len(each.ways) - 1) for number, each in enumerate(self._movables)]
        backward = [whole[0], *sorted(whole[1:], key=lambda it: -(self._movables[it[0]].kind or 0))]
        found = [self._improved(each, self._tries // 3) for each in (whole, backward, running_on)]
        return min(found, key=lambda each: each[0])[1]

    def _improved(self, order: _Order, tries: int) -> tuple[float, list[Placed]]:
        """Keeps every change that helps, until none does or the tries run out."""
        best, before = self._tried(order), None
        seen = {tuple(order)}
        while order is not before:
            before = order
            for move in self._moves():
                if tuple(changed := self._moved(order, *move)) in seen:
                    continue
                seen.add(tuple(changed))
                if len(seen) > tries:
                    return best
                if (found := self._tried(changed))[0] < best[0] - 1e-6:
                    best, order = found, changed
        return best

    def _moves(self) -> Iterator[tuple[int, int, int, int]]:
        """Yields what `_moved` takes, the shortest moves first."""
        count = len(self._movables)
        for distance, at, length in product(range(count), range(count), (1, 2)):
            for to in (at - distance, at + distance):
                if 0 <= to <= count - length and at + length <= count:
                    yield from ((at, length, to, way) for way in range(_MOST_WAYS))

    def _moved(self, order: _Order, at: int, length: int, to: int, way: int) -> _Order:
        """Returns the order with some parts in another place, and the first set in that way."""
        (number, _), *others = order[at : at + length]
        rest = order[:at] + order[at + length :]
        first = (number, min(way, len(self._movables[number].ways) - 1))
        return [*rest[:to], first, *others, *rest[to:]]

    def _tried(self, order: _Order) -> tuple[float, list[Placed]]:
        parts = [self._movables[number].ways[way] for number, way in order]
        placed = flow([*self._scene, *parts, *self._ending], self._sheet)
        pieces: dict[int, list[Placed]] = {}
        for each in placed:
            pieces.setdefault(id(each.part), []).append(each)
        pages = page_count(placed)
        foot = max(each.bottom for each in placed if each.page == pages - 1)
        cost = (
            pages + empty_pages(placed, self._sheet) + _LAST_PAGE * foot / self._sheet.text_height
        )
        cost += _OUT_OF_ORDER * sum(abs(at - number) for at, (number, _) in enumerate(order))
        owners = [self._movables[number].kind for number, _ in order]
        cost += _PARTED * (sum(one != other for one, other in pairwise(owners)))
        by_kind: dict[int | None, set[int]] = {}
        for owner, part in zip(owners, parts, strict=True):
            own = pieces.get(id(part), [])
            on = {each.page for each in own}
            cost += _cost_of_cuts(own, on) + _WIDE_BLOCK * part.across
            by_kind.setdefault(owner, set()).update(on)
        cost += _TRACKER_AWAY_FROM_ITS_BLOCK * sum(len(each) > 1 for each in by_kind.values())
        return cost, placed


def _cost_of_cuts(pieces: Sequence[Placed], pages: set[int]) -> float:
    return _ON_TWO_PAGES * (len(pages) > 1) + _IN_TWO_COLUMNS * (len(pieces) > len(pages))
