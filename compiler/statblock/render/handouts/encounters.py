"""Lays out the boxes of an encounter's handout, and chooses their order and their places.

The scene comes first, as written. The initiative list and the kinds then change places for as long
as that saves paper or cuts. A kind's trackers always follow its block.
"""

from collections.abc import Iterator
from itertools import chain, product, takewhile

from msgspec.structs import replace

from statblock.render.battle_map import size_on
from statblock.render.encounter import EncounterHandout
from statblock.render.handouts.arranging import empty_pages, kept_together, page_count
from statblock.render.handouts.boxes import laid_out, prose_parts
from statblock.render.handouts.flow import GAP, UNDER_THE_HEAD, Part, Placed, flow, tightened
from statblock.render.options import PageGeometry
from statblock.render.typesetter import Typesetter

_SMALLER_MAPS = (0.86, 0.72)
"""Shares of its size, to which a map shrinks to save a page or make room for initiative."""
# What each fault counts for, where one more page counts 1.
_ON_TWO_PAGES, _IN_TWO_COLUMNS = 0.55, 0.2
_TRACKER_AWAY_FROM_ITS_BLOCK = 0.35
_SHRUNK_MAP = 1
"""For its whole width."""
_LATE_INITIATIVE = 0.2
"""For each page before it."""
_OUT_OF_ORDER = 0.02
_WIDE_BLOCK = 0.03
_LAST_PAGE = 0.3
"""For its whole height, so that its columns are even."""
_SLICES_TO_PLACE = 400_000
"""In all the tries together, which keeps the search short and its result the same everywhere."""


_Section = list[tuple[Part, ...]]
"""Boxes that move as one, each with the ways in which it may be set, the best first."""
_Order = tuple[tuple[int, tuple[int, ...]], ...]
"""Which sections follow the scene, each with the way in which each of its boxes is set."""


def encounter_pages(handout: EncounterHandout, typesetter: Typesetter) -> list[Placed]:
    sheet = typesetter.options.sheet

    def part(kind: str, wide: bool = False, **values: object) -> Part:
        made = laid_out(typesetter, kind, handout.box(kind, **values), handout.name, wide)
        return kept_together(made, sheet.text_height)

    head, told = part("head", wide=True), [part("roster"), *prose_parts(handout.prose, part, sheet)]
    sections = [[_uncut(part("initiative"), sheet)]]
    for kind in handout.kinds:
        block = replace(part("block", block=kind.block), name=kind.monster.name)
        sections.append([_ways_of_a_block(block, kind.monster.width, sheet)])
        for each in kind.trackers:
            tracker = replace(part("tracker", creatures=each), name=each.title)
            sections[-1].append(_uncut(tracker, sheet))
    ending = [part("source")] if handout.credits else []

    def with_map(size: tuple[float, float] | None) -> tuple[float, list[Placed]]:
        drawn = [part("map", size[0] > sheet.column_width, size=size)] if size else []
        cost, placed = _Search([head, *drawn, *told], sections, ending, sheet).best()
        return cost, _with_initiative_beside(placed) if sheet.columns > 1 else placed

    if not handout.map:
        return with_map(None)[1]
    cost, placed = with_map(whole := size_on(handout.map, sheet))
    boxes = {id(each.part.box): each.part.box for each in placed}.values()
    least = sum((each.height() + GAP) * each.width / sheet.text_width for each in boxes)
    for size in dict.fromkeys(size_on(handout.map, sheet, share) for share in _SMALLER_MAPS):
        may_save = least - (whole[1] - size[1]) < (page_count(placed) - 1) * sheet.text_height
        is_late = any(each.part.kind == "initiative" and each.page == 1 for each in placed)
        if size != whole and (may_save or is_late):
            other_cost, other = with_map(size)
            other_cost += _SHRUNK_MAP * (1 - size[0] / whole[0])
            if other_cost < cost:
                cost, placed = other_cost, other
    return placed


def _with_initiative_beside(placed: list[Placed]) -> list[Placed]:
    """Moves the initiative list that ends the first page to the second column, if that is empty."""
    *before, last = (each for each in placed if each.page == 0)
    in_columns = list(takewhile(lambda each: not each.part.across, reversed(before)))
    is_one_column = in_columns and not any(each.column for each in (last, *in_columns))
    if last.part.kind != "initiative" or not is_one_column:
        return placed
    moved = replace(last, column=1, y=in_columns[-1].y)
    return [moved if each is last else each for each in placed]


def _uncut(part: Part, sheet: PageGeometry) -> tuple[Part, ...]:
    """Only what no column can hold is cut, since the rest would have no name above it."""
    return (replace(part, whole=part.box.height() <= sheet.text_height - UNDER_THE_HEAD),)


def _ways_of_a_block(block: Part, width: str | None, sheet: PageGeometry) -> tuple[Part, ...]:
    cut = replace(block, whole=False)
    fitting = tightened(block.slices(), sheet.text_height - UNDER_THE_HEAD)
    whole = (replace(block, whole=True, leading=fitting.leading),) if fitting else ()
    if width == "narrow" or sheet.columns == 1:
        return (*whole, cut)
    across = replace(cut, across=True)
    if width == "wide":
        return (across,)
    # A short block has too little to fill two halves evenly.
    return (*whole, across, cut) if block.box.height() > sheet.text_height / 2 else (*whole, cut)


class _Search:
    def __init__(
        self, scene: list[Part], sections: list[_Section], ending: list[Part], sheet: PageGeometry
    ) -> None:
        self._scene, self._sections, self._ending, self._sheet = scene, sections, ending, sheet
        parts = (*scene, *(ways[0] for section in sections for ways in section))
        self._tries = _SLICES_TO_PLACE // sum(len(each.box.slices) for each in parts)

    def best(self) -> tuple[float, list[Placed]]:
        """Improves three beginnings: nothing cut, the same with the kinds reversed, and all cut."""
        numbered = list(enumerate(self._sections))
        whole = tuple((number, (0,) * len(each)) for number, each in numbered)
        running_on = tuple((number, tuple(len(it) - 1 for it in each)) for number, each in numbered)
        beginnings = (whole, (whole[0], *whole[:0:-1]), running_on)
        found = [self._improved(each, self._tries // 3) for each in beginnings]
        return min(found, key=lambda each: each[0])

    def _improved(self, order: _Order, tries: int) -> tuple[float, list[Placed]]:
        """Keeps every change that helps, until none does or the tries run out."""
        best, before = self._tried(order), None
        seen = {order}
        while order is not before:
            before = order
            for at, to in self._moves():
                for changed in self._moved(order, at, to):
                    if changed in seen:
                        continue
                    seen.add(changed)
                    if len(seen) > tries:
                        return best
                    if (found := self._tried(changed))[0] < best[0] - 1e-6:
                        best, order = found, changed
        return best

    def _moves(self) -> list[tuple[int, int]]:
        """Returns each place with each that its section may take, the shortest moves first."""
        places = range(len(self._sections))
        return sorted(product(places, places), key=lambda each: abs(each[0] - each[1]))

    def _moved(self, order: _Order, at: int, to: int) -> Iterator[_Order]:
        """Yields the order with a section in another place, and one of its boxes set each way."""
        (number, chosen), rest = order[at], order[:at] + order[at + 1 :]
        for box, ways in enumerate(self._sections[number]):
            for way in range(len(ways)):
                yield (*rest[:to], (number, (*chosen[:box], way, *chosen[box + 1 :])), *rest[to:])

    def _tried(self, order: _Order) -> tuple[float, list[Placed]]:
        sections = [
            [ways[way] for ways, way in zip(self._sections[number], chosen, strict=True)]
            for number, chosen in order
        ]
        placed = flow([*self._scene, *chain(*sections), *self._ending], self._sheet)
        pieces: dict[int, list[Placed]] = {}
        for each in placed:
            pieces.setdefault(id(each.part), []).append(each)
        pages = page_count(placed)
        foot = max(each.bottom for each in placed if each.page == pages - 1)
        cost = (
            pages + empty_pages(placed, self._sheet) + _LAST_PAGE * foot / self._sheet.text_height
        )
        cost += _OUT_OF_ORDER * sum(abs(at - number) for at, (number, _) in enumerate(order))
        for parts in sections:
            cost += _cost_of_a_section([pieces[id(it)] for it in parts if id(it) in pieces])
        return cost, placed


def _cost_of_a_section(boxes: list[list[Placed]]) -> float:
    """Takes the pieces into which each of its boxes is cut."""
    cost = _TRACKER_AWAY_FROM_ITS_BLOCK * (len({it.page for it in chain(*boxes)}) > 1)
    for pieces in boxes:
        pages = len({each.page for each in pieces})
        cost += _ON_TWO_PAGES * (pages > 1) + _IN_TWO_COLUMNS * (len(pieces) > pages)
        first = pieces[0]
        cost += _WIDE_BLOCK * first.part.across
        cost += _LATE_INITIATIVE * first.page * (first.part.kind == "initiative")
    return cost
