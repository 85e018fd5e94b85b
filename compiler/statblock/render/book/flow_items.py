"""Turns laid-out boxes into the packer's items and floats, and remembers what each one is."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from statblock.model.picture import Placement
from statblock.render.book.art import BLEEDS, most_growth
from statblock.render.book.block_items import SPACE_BETWEEN, block_items
from statblock.render.book.chapter_boxes import ChapterBox
from statblock.render.book.items import STRANDED, Float, Item, Span
from statblock.render.book.text_area import TextArea
from statblock.render.book.text_items import text_items, wide_items
from statblock.wording.battle_map import BattleMap

_SPACE_ABOVE_A_TITLE, _SPACE_UNDER_A_PICTURE = 18, 10
_GIVE_BETWEEN = 16
_BOXES = ("sidebar", "secrets")
_NAMES = ("lore_title", "encounter")
_TITLES = ("chapter", *_NAMES)
_COST_OF_LEAVING_A_HEADING = 0.03
_COST_OF_A_MAP_WITHOUT_ITS_KEY = 0.4
_FURTHEST_MOVE = 3  # In columns.
_MOST_SHRINKING = 0.25
# For a column that ends in the first lines of a monster's lore.
_COST_OF_A_BARE_OPENING, _BARE_OPENING = 0.06, 50
_COST_OF_A_BARE_TITLE = 0.5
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
        self._told = 0.0
        """The height of the lore so far, since a monster's title or block."""
        anchors = []
        begins_column = False
        for each in boxes:
            if each.request.kind == "break":
                begins_column = bool(self.items)
            elif not each.box.slices:
                continue
            elif each.floats and (
                each.request.kind not in _BOXES or each.box.height() <= area.height
            ):
                self.floated.append(each)
                anchors.append((len(self.items), begins_column))
            else:
                self._add(each, begins_column)
                begins_column = False
        for item, after in pairwise([*self.items, Item(0)]):
            # What cannot be cut, and is taller than a column, is drawn smaller.
            if item.height is not None:
                item.height = min(item.height, area.height - item.lead - after.trail)
        self._depths = [0, *accumulate((it.height or 0) + it.space_above for it in self.items)]
        self.floats = [
            self._float(each, *at) for each, at in zip(self.floated, anchors, strict=True)
        ]

    def _add(self, each: ChapterBox, begins_column: bool) -> None:
        first, area, request = len(self.items), self._area, each.request
        if request.kind == "block" and request.monster:
            made = block_items(each.box, request.monster, area.height, area.columns, first)
        elif request.wide and (area.columns == 2 or request.kind == "chapter"):
            made = wide_items(each.box, area.height, first, request.kind == "chapter")
        else:
            made = text_items(each.box, area.height)
        # A table's title and introduction stay with its first row.
        rows = (n for n, it in enumerate(each.box.slices) if it.table_head)
        first_row = next(rows, 0) if request.kind in ("table", "roster") else 0
        is_lore = each.monster is not None and request.kind not in ("block", "lore_title")
        self._told = self._told if is_lore else 0
        for item, start, end in made:
            item.break_cost += _COST_OF_A_BARE_TITLE * (0 < start <= first_row)
            if is_lore:
                item.turn_cost = item.leaf_cost = _COST_OF_PARTING_LORE
                item.break_cost += _COST_OF_A_BARE_OPENING * (0 < self._told < _BARE_OPENING)
                self._told += item.height or 0
            self.items.append(item)
            self.parts.append(Part(each, start, end))
        item, above = self.items[first], self.parts[first - 1].of if first else None
        item.begins_column = begins_column
        if request.classes == "resumed":
            item.space_above = 0
        elif request.kind in _NAMES:
            item.space_above, item.give_above = _SPACE_ABOVE_A_TITLE, _GIVE_BETWEEN
        elif request.kind == "table" or (above and _owner(above) != _owner(each)):
            item.space_above, item.give_above = max(item.space_above, SPACE_BETWEEN), _GIVE_BETWEEN
        if above is None or begins_column:
            return
        if above.request.kind == "chapter":
            item.turn_cost = STRANDED / 8
        elif above.request.kind in _NAMES or _ends_in_a_heading(above):
            item.break_cost = STRANDED
            item.space_above = min(item.space_above, 5)
        elif each.monster is not None and above.monster == each.monster:
            is_between = "block" in (request.kind, above.request.kind)
            if is_between:
                item.turn_cost = item.leaf_cost = _COST_OF_PARTING
            # Under no heading, lore at the head of a column seems to be the next monster's.
            item.break_cost += _COST_OF_PARTING_LORE * (above.request.kind == "block")

    def _float(self, each: ChapterBox, anchor: int, follows_break: bool) -> Float:
        request, area = each.request, self._area
        figure = request.prose[0].figure if request.kind == "picture" else None
        place: Placement = figure.place if figure else "column"
        height, give = min(each.box.height(), area.height), 0.0
        if figure and request.classes == BLEEDS:
            give = most_growth(request, figure) if place == "top" and scalable_height(each) else 0
            height = min(area.height, height - area.beyond(place)) + give
        elif place != "page":
            place = "wide" if request.wide and area.columns == 2 else "column"
            give = _MOST_SHRINKING * scalable_height(each)
        first, last = self._range_of(each, anchor, follows_break)
        above = self.parts[anchor - 1].of if anchor else None
        leads = anchor <= first or place != "column" or self.parts[first].of.request.kind == "block"
        if follows_break and first < last:
            leads = False
        elif above and anchor > first and (request.kind in _BOXES or _ends_in_a_heading(above)):
            # A sidebar goes no further back than the text above, nor a picture than its heading.
            back = sum(it.of is above for it in self.parts) if request.kind in _BOXES else 1
            first, leads = max(first, anchor - back), False
        elif place == "top" and anchor == 1 and above and above.request.kind == "chapter":
            # It stands over the title, in place of the room that the opener keeps there.
            first, last = 0, 1
            title = above.box.height(0, self.parts[0].end) + _SPACE_UNDER_A_PICTURE
            self.items[0].spans = (Span(1, min(area.height, title), _SPACE_UNDER_A_PICTURE),)
        is_headed = above and (above.request.kind in _TITLES or _ends_in_a_heading(above))
        delay = _COST_OF_LEAVING_A_HEADING if is_headed else 0
        is_a_map = figure is not None and isinstance(figure.picture, BattleMap)
        parting = _COST_OF_A_MAP_WITHOUT_ITS_KEY * is_a_map
        return Float(place, height - give, anchor, first, last, leads, give, delay, parting)

    def _range_of(self, each: ChapterBox, anchor: int, follows_break: bool) -> tuple[int, int]:
        """Returns the items among which a float may move, never past a forced break.

        Those are its monster's or encounter's; or else the prose that it stands in, or a
        picture's next monster.
        """
        parts, first, last = self.parts, anchor, anchor
        reach = _FURTHEST_MOVE * self._area.height

        def belongs(index: int, monster: int | None) -> bool:
            box = parts[index].of if 0 <= index < len(parts) else None
            if box is None or box.request.kind in ("chapter", "encounter"):
                return False
            return _owner(box) == (monster, each.encounter)

        def is_in_reach(index: int) -> bool:
            # A block or a wide table is never left half way.
            is_inside = self.items[index].continues and parts[index].of.request.kind in (
                "block",
                "table",
            )
            return is_inside or abs(self._depths[index] - self._depths[anchor]) < reach

        while not follows_break and belongs(first - 1, each.monster) and is_in_reach(first - 1):
            first -= 1
            if self.items[first].begins_column:
                break
        # A chapter's sidebar would seem to be about the monster that it stood in.
        may_pass = each.monster is None and each.request.kind not in _BOXES and last < len(parts)
        ahead = parts[last].of.monster if may_pass else each.monster
        while (
            belongs(last, ahead)
            and is_in_reach(last)
            and (not self.items[last].begins_column or (follows_break and last == anchor))
        ):
            last += 1
        return first, last


def scalable_height(each: ChapterBox) -> float:
    """Returns the height of a picture that can be made smaller apart from its caption, or 0."""
    slices, kind = each.box.slices, each.request.kind
    is_picture = kind == "picture" or (kind == "image" and len(slices) == 1)
    return each.box.height(0, 1) if is_picture and slices and not slices[0].frames else 0


def _owner(each: ChapterBox) -> tuple[int | None, str]:
    return each.monster, each.encounter


def _ends_in_a_heading(each: ChapterBox) -> bool:
    prose = each.request.prose
    return bool(prose) and prose[-1].kind in ("heading", "subheading")
