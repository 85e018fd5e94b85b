"""Cuts a laid-out box into the slices between which a column may break."""

from collections.abc import Iterator
from typing import Any

from statblock.render import slices as costs

# In pixels. A box with a background or a border is drawn whole, unless it is taller than this.
_TALLEST_WHOLE_BOX = 260
_SIDES = ("top", "right", "bottom", "left")

Cut = tuple[Any, float, float, int]
"""A box to draw, its top and bottom, and the cost of a break above it."""


def slice_box(container: Any) -> Iterator[Cut]:
    return _children(container, costs.BETWEEN_ENTRIES, costs.BETWEEN_ENTRIES)


def _children(parent: Any, first_cost: int, least_cost: int) -> Iterator[Cut]:
    previous = None
    for child in parent.children:
        cost = first_cost if previous is None else least_cost
        if previous is not None and _kept_together(previous, child):
            cost = costs.NEVER
        if child.element is not None and child.element.get("data-phase") is not None:
            cost = costs.BEFORE_A_PHASE
        yield from _box(child, cost, least_cost)
        previous = child


def _kept_together(above: Any, below: Any) -> bool:
    return "avoid" in (above.style["break_after"], below.style["break_before"])


def _box(box: Any, cost: int, least_cost: int) -> Iterator[Cut]:
    from weasyprint.formatting_structure import boxes

    top = box.border_box_y()
    if not _can_be_opened(box):
        yield box, top, top + box.border_height(), cost
        return
    if box.style["break_inside"] == "avoid":
        least_cost = max(least_cost, costs.UNSIGHTLY)
    first = box.children[0]
    if isinstance(first, boxes.LineBox):
        yield from _lines(box, cost, least_cost)
    elif isinstance(first, boxes.TableBox) and len(box.children) == 1:
        yield from _rows(first, cost, least_cost)
    else:
        is_section = box.element_tag in ("section", "aside")
        yield from _children(box, cost, max(least_cost, 0 if is_section else costs.WITHIN_AN_ENTRY))


def _can_be_opened(box: Any) -> bool:
    from weasyprint.formatting_structure import boxes

    if type(box) is not boxes.BlockBox or not box.children:
        return False
    if box.element is not None and box.element.get("data-whole") is not None:
        return False
    if not all(child.is_in_normal_flow() for child in box.children):
        return False
    decorated = (
        box.background is not None
        or any(getattr(box, f"border_{side}_width") for side in _SIDES)
        or box.style["opacity"] < 1
        or box.style["transform"]
    )
    return not decorated or bool(box.border_height() > _TALLEST_WHOLE_BOX)


def _lines(paragraph: Any, cost: int, least_cost: int) -> Iterator[Cut]:
    last = len(paragraph.children) - 1
    for index, line in enumerate(paragraph.children):
        alone = paragraph.copy_with_children([line])
        alone.background = None
        for side in _SIDES:
            setattr(alone, f"border_{side}_width", 0)
        if index:
            cost = max(least_cost, costs.UNSIGHTLY if index in (1, last) else costs.BETWEEN_LINES)
        yield alone, line.position_y, line.position_y + line.height, cost


def _rows(table: Any, cost: int, least_cost: int) -> Iterator[Cut]:
    from weasyprint.formatting_structure import boxes

    previous, heading = None, False
    for group in table.children:
        for row in group.children:
            if previous is not None:
                cost = max(least_cost, costs.BETWEEN_LINES)
                if heading or _kept_together(previous, row):
                    cost = costs.NEVER
            alone = table.copy_with_children([group.copy_with_children([row])])
            wrapper = boxes.BlockBox.anonymous_from(table, [alone])
            wrapper.background = wrapper.mask_border = None
            for side in _SIDES:
                setattr(wrapper, f"border_{side}_width", 0)
            yield wrapper, row.position_y, row.position_y + row.height, cost
            previous, heading = row, group.is_header
