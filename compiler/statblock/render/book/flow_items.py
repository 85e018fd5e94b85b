"""Turns laid-out boxes into the packer's items and floats, and remembers what each one is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from statblock.model.picture import Placement
from statblock.render.book.art import BLEEDS
from statblock.render.book.block_items import SPACE_BETWEEN, block_items
from statblock.render.book.chapter_boxes import ChapterBox
from statblock.render.book.items import STRANDED, Float, Item, Span
from statblock.render.book.text_area import TextArea
from statblock.render.slices import BETWEEN_LINES, UNSIGHTLY, LaidOutBox

_SPACE_ABOVE_PROSE = 8
_SPACE_ABOVE_A_TITLE = 22
_MOST_SHRINKING = 0.25
# For a column that begins within a paragraph or a table, and within a box.
_COST_WITHIN_A_PARAGRAPH, _COST_WITHIN_A_BOX, _COST_WITHIN_A_TABLE = 0.0004, 0.03, 0.02
# For a page that begins between a block and its lore, and for one in the midst of lore.
_COST_OF_PARTING, _COST_OF_PARTING_LORE = 0.04, 0.015


class Part(Struct):
    """The slices that an item stands for."""

    of: ChapterBox
    start: int
    end: int


class Flow:
    """The boxes between two forced page breaks."""

    def __init__(self, boxes: Sequence[ChapterBox], area: TextArea) -> None:
        self._area = area
        self.items: list[Item] = []
        self.parts: list[Part] = []
        self.floats: list[Float] = []
        self.floated: list[ChapterBox] = []
        anchors = []
        begins_column = False
        for each in boxes:
            if each.request.kind == "break":
                begins_column = bool(self.items)
            elif each.floats and (
                each.request.kind != "sidebar" or each.box.height() <= area.height
            ):
                self.floated.append(each)
                anchors.append(len(self.items))
            elif each.box.slices:
                self._add(each, begins_column)
                begins_column = False
        for item, after in pairwise([*self.items, Item(0)]):
            # What cannot be cut, and is taller than a column, is drawn smaller.
            if item.height is not None:
                item.height = min(item.height, area.height - item.lead - after.trail)
        self.floats = list(map(self._float, self.floated, anchors))

    def _add(self, each: ChapterBox, begins_column: bool) -> None:
        first, area, request = len(self.items), self._area, each.request
        if request.kind == "block" and request.monster:
            made = block_items(each.box, request.monster, area.height, area.columns, first)
        elif request.wide and (area.columns == 2 or request.kind == "chapter"):
            made = _wide_items(each.box, area.height, first, request.kind == "chapter")
        else:
            made = _text_items(each.box, area.height)
        for item, start, end in made:
            if each.monster is not None and request.kind != "block":
                item.turn_cost = _COST_OF_PARTING_LORE
            self.items.append(item)
            self.parts.append(Part(each, start, end))
        item, above = self.items[first], self.parts[first - 1].of if first else None
        item.begins_column, item.turn_cost = begins_column, 0
        if request.classes == "resumed":
            item.space_above = 0
        elif request.kind == "lore_title":
            item.space_above = _SPACE_ABOVE_A_TITLE
        elif request.kind == "table" or (above and above.monster != each.monster):
            item.space_above = max(item.space_above, SPACE_BETWEEN)
        if above is None or begins_column:
            return
        if above.request.kind == "chapter":
            item.turn_cost = STRANDED / 8
        elif _ends_in_a_heading(above):
            item.break_cost = STRANDED
            item.space_above = min(item.space_above, 5)
        elif each.monster is not None and above.monster == each.monster:
            is_between = "block" in (request.kind, above.request.kind)
            item.turn_cost = _COST_OF_PARTING if is_between else _COST_OF_PARTING_LORE
            # Under no heading, lore at the head of a column seems to be the next monster's.
            item.break_cost = _COST_OF_PARTING_LORE * (above.request.kind == "block")

    def _float(self, each: ChapterBox, anchor: int) -> Float:
        request, area = each.request, self._area
        figure = request.prose[0].figure if request.kind == "picture" else None
        place: Placement = figure.place if figure else "column"
        height, give = min(each.box.height(), area.height), 0.0
        if request.classes == BLEEDS:
            height = min(area.height, height - area.beyond(place))
        elif place != "page":
            place = "wide" if place != "column" and area.columns == 2 else "column"
            give = _MOST_SHRINKING * scalable_height(each)
        first, last = self._range_of(each, anchor)
        if place == "column" and not (
            first < len(self.parts) and self.parts[first].of.request.kind == "block"
        ):
            leads = each.monster is None or anchor <= first
        else:
            leads = True
        # One that was written first in a chapter may stand above its title.
        if place == "top" and first == anchor == 1 and self.parts[0].of.request.kind == "chapter":
            first = 0
        return Float(place, height - give, anchor, first, last, leads, give)

    def _range_of(self, each: ChapterBox, anchor: int) -> tuple[int, int]:
        """Returns the items among which a float may move, never past a forced break.

        Those are its monster's; or else the prose that it stands in, and the entry after that.
        """
        parts, first, last = self.parts, anchor, anchor

        def is_own(part: Part) -> bool:
            return part.of.monster == each.monster and part.of.request.kind != "chapter"

        while first and is_own(parts[first - 1]) and not self._begins_column(first):
            first -= 1
        while last < len(parts) and is_own(parts[last]) and not self._begins_column(last):
            last += 1
        if each.monster is None and last == anchor < len(parts):
            following = parts[last].of.monster
            while (
                last < len(parts)
                and parts[last].of.monster == following
                and not self._begins_column(last)
            ):
                last += 1
        return first, last

    def _begins_column(self, index: int) -> bool:
        return index < len(self.items) and self.items[index].begins_column


def scalable_height(each: ChapterBox) -> float:
    """Returns the height of a picture that can be made smaller apart from its caption, or 0."""
    slices = each.box.slices
    is_picture = each.request.kind == "picture" or (
        each.request.kind == "image" and len(slices) == 1
    )
    return each.box.height(0, 1) if is_picture and slices and not slices[0].frames else 0


def _ends_in_a_heading(each: ChapterBox) -> bool:
    prose = each.request.prose
    return each.request.kind == "lore_title" or bool(prose and prose[-1].kind.endswith("heading"))


def _text_items(box: LaidOutBox, room: float) -> Iterator[tuple[Item, int, int]]:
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
        cost = _COST_WITHIN_A_BOX
    return Item(
        bottom - own.top,
        own.top - above.bottom,
        break_cost=cost + _COST_WITHIN_A_BOX * (own.cost >= UNSIGHTLY),
        lead=own.top - box.top(start),
        trail=box.bottom(start) - above.bottom,
        continues=True,
    )


def _wide_items(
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
