"""Cuts a laid-out box into slices, at the places and costs of `typeset/slicing`."""

import math

from msgspec import Struct

from statblock.render import slices as costs
from statblock.render.display import Item
from statblock.render.fast_text.boxes import Box
from statblock.render.fast_text.inline import initial_of
from statblock.render.fast_text.painting import Painter
from statblock.render.slices import POINTS_IN_A_PIXEL, LaidOutBox, Slice

_OVERLAP = 0.5


class _Around(Struct):
    """What the boxes that were cut to reach a box mean for it."""

    node: int
    least_cost: int
    frames: tuple[int, ...]
    depth: int


class Cutter:
    def __init__(self, made: LaidOutBox, painter: Painter) -> None:
        self._made, self._painter = made, painter

    def cut(self, box: Box, node: int, is_block: bool) -> None:
        """A block is always cut, and its own box is left out."""
        cost = costs.BETWEEN_ENTRIES
        if is_block:
            self._inside(box, cost, _Around(self._painter.enter(box, node), cost, (), 1))
        else:
            self._box(box, cost, _Around(node, cost, (), 0))

    def _add(
        self, top: float, height: float, cost: int, items: list[Item], around: _Around
    ) -> Slice:
        ends = top * POINTS_IN_A_PIXEL, (top + height) * POINTS_IN_A_PIXEL
        made = Slice(*ends, cost, items, around.frames)
        made.ids, made.headings = self._painter.landmarks()
        self._made.slices.append(made)
        return made

    def _box(self, box: Box, cost: int, around: _Around) -> None:
        style, node = box.style, self._painter.enter(box, around.node)
        is_table = style.display == "table"
        count = _most_slices(box) if style.is_decorated or not box.children else 2
        if _is_whole(box) or (count == style.is_decorated and not is_table):
            self._add(box.y, box.height, cost, self._painter.whole(box, node), around)
            if box.element and box.lines and (name := box.element.get("data-text-style")):
                self._made.text_styles.setdefault(name, self._painter.text_style(box))
            return
        least_cost, frames = around.least_cost, around.frames
        if style.break_inside == "avoid" and around.depth and not is_table:
            least_cost = max(least_cost, costs.UNSIGHTLY)
        if style.is_decorated:
            is_short = box.height <= costs.TALLEST_WHOLE_BOX and not is_table
            if is_short and least_cost >= costs.UNSIGHTLY:
                least_cost = costs.NEVER
            frames = (*frames, len(self._made.frames))
            self._made.frames.append(self._painter.frame(box))
        inside = _Around(node, least_cost, frames, around.depth + 1)
        if count:
            self._inside(box, cost, inside)
        else:
            self._add(box.y, box.height, cost, [], inside)  # A frame to draw at any height.

    def _inside(self, box: Box, cost: int, around: _Around) -> None:
        if box.lines:
            self._lines(box, cost, around)
        elif box.style.display == "table":
            self._rows(box, cost, around)
        else:
            if around.depth > 1 and box.element and box.element.tag not in ("section", "aside"):
                around.least_cost = max(around.least_cost, costs.WITHIN_AN_ENTRY)
            previous = None
            for child in box.blocks:
                if previous:
                    cost = costs.NEVER if _kept_together(previous, child) else around.least_cost
                if child.element and child.element.get("data-phase") is not None:
                    cost = costs.BEFORE_A_PHASE
                self._box(child, cost, around)
                previous = child

    def _lines(self, box: Box, cost: int, around: _Around) -> None:
        node, reach = self._painter.paragraph_in(around.node), -math.inf
        if initial := initial_of(box):
            reach = initial.y + initial.height
            self._add(box.lines[0].top, 0, cost, self._painter.initial(box, node), around)
        for index, line in enumerate(box.lines):
            if index:
                cost = max(around.least_cost, costs.cost_above_line(index, len(box.lines)))
            made = self._add(line.top, line.height, cost, self._painter.line(line, node), around)
            if line.top < reach - _OVERLAP:
                made.cost, made.joined = costs.NEVER, True
                if line is box.lines[-1] or line.top + line.height >= reach - _OVERLAP:
                    made.bottom = max(made.bottom, reach * POINTS_IN_A_PIXEL)

    def _rows(self, table: Box, cost: int, around: _Around) -> None:
        previous, is_below_head = None, False
        start = end = len(self._made.slices)
        for group in table.blocks:
            node = self._painter.enter(group, around.node)
            is_head = group.style.display == "table-header-group"
            for row in group.blocks:
                if previous:
                    is_kept = is_below_head or _kept_together(previous, row)
                    cost = costs.NEVER if is_kept else max(around.least_cost, costs.BETWEEN_LINES)
                items = self._painter.whole(row, self._painter.enter(row, node))
                made = self._add(row.y, row.height, cost, items, around)
                made.joined = previous is not None
                end += is_head
                made.table_head = (start, end) if end > start and not is_head else None
                previous, is_below_head = row, is_head


def _kept_together(above: Box, below: Box) -> bool:
    return "avoid" in (above.style.break_after, below.style.break_before)


def _is_whole(box: Box) -> bool:
    element = box.element
    return bool(
        element and (element.get("data-whole") is not None or element.tag in ("img", "svg"))
    )


def _most_slices(box: Box) -> int:
    """Returns into how many slices its inside is cut: 0, 1, or 2 for more."""
    if len(blocks := box.blocks) == 1:
        return 1 if _is_whole(blocks[0]) else max(_most_slices(blocks[0]), 1)
    return min(len(box.lines or blocks) + bool(initial_of(box)), 2)
