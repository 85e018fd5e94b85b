"""Cuts a laid-out box into the slices between which a column may break. Sizes are in pixels."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from statblock.render import slices as costs
from statblock.render.typeset.decoration import SIDES, is_decorated
from statblock.render.typeset.meaning import children, descendants, is_pseudo


class Cut(Struct):
    box: Any
    """What to paint, if anything."""
    top: float
    bottom: float
    cost: int
    around: tuple[Any, ...]
    """The boxes that were cut to reach it, outermost first."""
    joined: bool = False
    head: "list[Cut]" = []
    """The rows that head its table."""


def slice_box(container: Any, is_block: bool) -> list[Cut]:
    """A block is always cut, and its own box is left out."""
    cost = costs.BETWEEN_ENTRIES
    cuts = list(
        _inside(container, cost, cost, (container,))
        if is_block
        else _box(container, cost, cost, ())
    )
    _keep_beside_floats(cuts)
    return cuts


def ornaments(box: Any) -> list[Any]:
    """Returns what a style sheet has drawn on a box: its positioned `::before` and `::after`."""
    inside = children(box)
    inside += [it for line in inside if line.element is box.element for it in _in_lines(line)]
    return [
        each
        for each in inside
        if each.is_absolutely_positioned() and is_pseudo(each) and each.element is box.element
    ]


def is_framed(box: Any) -> bool:
    return is_decorated(box) or bool(ornaments(box))


def _in_lines(box: Any) -> list[Any]:
    from weasyprint.formatting_structure import boxes

    if isinstance(box, boxes.LineBox):
        return children(box)
    lines = [] if is_pseudo(box) else children(box)
    return [it for line in lines if isinstance(line, boxes.LineBox) for it in children(line)]


def _box(box: Any, cost: int, least_cost: int, around: tuple[Any, ...]) -> Iterator[Cut]:
    top = box.border_box_y()
    whole = Cut(box, top, top + box.border_height(), cost, around)
    if not _can_be_opened(box):
        yield whole
        return
    is_short = box.border_height() <= costs.TALLEST_WHOLE_BOX
    framed = is_framed(box)
    if box.style["break_inside"] == "avoid" and around:
        least_cost = max(least_cost, costs.UNSIGHTLY)
    if framed and is_short and least_cost >= costs.UNSIGHTLY:
        least_cost = costs.NEVER
    cuts = list(_inside(box, cost, least_cost, (*around, box)))
    is_padded = box.padding_top or box.padding_bottom or box.style["height"] != "auto"
    if cuts and not ((framed or is_padded) and len(cuts) == 1):
        yield from cuts
    elif cuts or not framed:
        yield whole
    else:
        # An empty frame, which can be drawn at any height.
        yield Cut(None, whole.top, whole.bottom, cost, (*around, box))


def _inside(box: Any, cost: int, least_cost: int, around: tuple[Any, ...]) -> Iterator[Cut]:
    from weasyprint.formatting_structure import boxes

    drawn_on = ornaments(box)
    inside = [each for each in children(box) if each not in drawn_on]
    if not inside:
        return
    if isinstance(inside[0], boxes.LineBox):
        yield from _lines(inside, cost, least_cost, around)
    elif isinstance(inside[0], boxes.TableBox) and len(inside) == 1:
        yield from _rows(inside[0], cost, least_cost, (*around, inside[0]))
    else:
        if len(around) > 1 and box.element_tag not in ("section", "aside"):
            least_cost = max(least_cost, costs.WITHIN_AN_ENTRY)
        yield from _blocks(inside, cost, least_cost, around)


def _blocks(
    inside: list[Any], cost: int, least_cost: int, around: tuple[Any, ...]
) -> Iterator[Cut]:
    previous = None
    y = around[-1].content_box_y()
    for child in inside:
        if previous is not None:
            cost = costs.NEVER if _kept_together(previous, child) else least_cost
        if child.element is not None and child.element.get("data-phase") is not None:
            cost = costs.BEFORE_A_PHASE
        if child.is_in_normal_flow():
            yield from _box(child, cost, least_cost, around)
            y = child.border_box_y() + child.border_height()
        elif child.is_floated():
            yield Cut(child, child.position_y, child.position_y, cost, around)
        else:
            yield Cut(child, y, y, cost if previous is None else costs.NEVER, around, joined=True)
        previous = child


def _kept_together(above: Any, below: Any) -> bool:
    breaks = (above.style["break_after"], below.style["break_before"])
    return "avoid" in breaks or "avoid-column" in breaks


def _can_be_opened(box: Any) -> bool:
    from weasyprint.formatting_structure import boxes

    if type(box) is not boxes.BlockBox or any(child.is_column for child in box.children):
        return False
    if box.element is not None and box.element.get("data-whole") is not None:
        return False
    style = box.style
    has_effects = style["opacity"] < 1 or style["transform"] or style["overflow"] != "visible"
    return not (has_effects and box.children) or bool(box.border_height() > costs.TALLEST_WHOLE_BOX)


def _lines(lines: list[Any], cost: int, least_cost: int, around: tuple[Any, ...]) -> Iterator[Cut]:
    for index, line in enumerate(lines):
        if index:
            cost = max(least_cost, costs.cost_above_line(index, len(lines)))
        inside = children(line)
        if any(each.is_absolutely_positioned() for each in inside):
            drawn_on = [it for box in around[-2:] for it in ornaments(box)]
            line = line.copy_with_children([it for it in inside if it not in drawn_on])
            if not line.children:
                continue
        yield Cut(line, line.position_y, line.position_y + line.height, cost, around)


def _rows(table: Any, cost: int, least_cost: int, around: tuple[Any, ...]) -> Iterator[Cut]:
    previous, in_head = None, False
    head: list[Cut] = []
    rows = [(group, row) for group in table.children for row in group.children]
    for index, (group, row) in enumerate(rows):
        if previous is not None:
            is_kept = in_head or _kept_together(previous, row)
            cost = costs.NEVER if is_kept else max(least_cost, costs.BETWEEN_LINES)
        alone = table.copy_with_children([group.copy_with_children([row])])
        alone.background, alone.skipped_rows = None, index
        for side in SIDES:
            setattr(alone, f"border_{side}_width", 0)
        cut = Cut(alone, row.position_y, row.position_y + row.height, cost, around, bool(index))
        if group.is_header:
            head.append(cut)
        else:
            cut.head = head
        yield cut
        previous, in_head = row, group.is_header


def _keep_beside_floats(cuts: list[Cut]) -> None:
    """Binds the slices beside a float, or a cell of several rows, to the one that draws it."""
    reach = float("-inf")
    for cut, following in zip(cuts, [*cuts[1:], None], strict=False):
        for box in descendants(cut.box) if cut.box else ():
            if box.is_floated() or getattr(box, "rowspan", 1) > 1:
                reach = max(reach, box.border_box_y() + box.border_height())
        if following and following.top < reach - 0.5:
            following.cost, following.joined = costs.NEVER, True
        else:
            cut.bottom, reach = max(cut.bottom, reach), float("-inf")
