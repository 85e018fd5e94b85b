"""Stacks blocks: their widths, their heights, and the margins that collapse between them."""

from statblock.render.fast_text.boxes import Box
from statblock.render.fast_text.columns import column_widths, span_of
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.extents import widest
from statblock.render.fast_text.inline import initial_of, set_lines
from statblock.render.fast_text.pictures import picture_size
from statblock.render.fast_text.style import Style, used

_SHARE_ABOVE: dict[object, float] = {"top": 0, "middle": 0.5, "bottom": 1}
_BLOCKS = ("block", "list-item", "table", "inline")
"""Only a block that no element made is "inline" here."""
_ROW_GROUPS = ("table-header-group", "table-row-group")


def lay_out(root: Box, width: float) -> None:
    _place(root, 0, width, 0, [])


def _collapsed(margins: list[float]) -> float:
    return max(0, *margins) + min(0, *margins) if margins else 0


def _place(box: Box, left: float, room: float, y: float, margins: list[float]) -> float:
    """Places a block below `y`, and returns how far down it has settled things.

    `margins` are those that wait below `y` for something to be set. It is kept up to date.
    """
    style = box.style
    if style.display not in _BLOCKS or (box.element and box.element.tag == "a"):
        raise DeclinedError("layout", f"display: {style.display}")
    _set_width(box, left, room)
    margins.append(used(style.margin[0], 0))
    top, bottom = style.edges[0], style.edges[2]
    is_open_above = bool(box.blocks) and not top and style.display != "table"
    is_sized = style.height is not None or style.min_height
    is_open_below = not bottom and not is_sized and style.display != "table"
    if not is_open_above:
        box.y = y + _collapsed(margins)
        y = box.y + top
        margins.clear()
    y = _set_content(box, y, margins)
    if is_open_above:
        box.y = box.blocks[0].y
    if not is_open_below:
        y += _collapsed(margins)
        margins.clear()
    box.height = _outer_height(style, y - box.y - top)
    if initial := initial_of(box):
        above, _, below, before = (used(each, 0) for each in initial.style.margin)
        initial.move_to(box.x + style.edges[3] + before, box.y + top + above)
        y = max(y, initial.y + initial.height + below)
    if y > box.y + box.height + 1e-6 or (initial and not box.lines):
        raise DeclinedError("layout", "an overflow")
    if not box.height:
        raise DeclinedError("layout", "an empty block")  # Margins would collapse through it.
    margins.append(used(style.margin[2], 0))
    return box.y + box.height


def _outer(style: Style, size: float, edges: float) -> float:
    return max(size, edges) if style.box_sizing == "border-box" else size + edges


def _outer_height(style: Style, content: float) -> float:
    edges = style.edges[0] + style.edges[2]
    if style.height is not None and style.display == "table":
        raise DeclinedError("layout", "the height of a table")
    height = (
        content + edges if style.height is None else _outer(style, used(style.height, 0), edges)
    )
    if (
        style.max_height is not None
        and height > _outer(style, used(style.max_height, 0), edges) + 1e-6
    ):
        raise DeclinedError("property", "max-height")
    return max(height, _outer(style, style.min_height, edges))


def _set_width(box: Box, left: float, room: float) -> None:
    style = box.style
    edges, before, after = style.edges[1] + style.edges[3], style.margin[3], style.margin[1]
    free = room - used(before, 0) - used(after, 0)

    if box.element and box.element.tag in ("img", "svg"):
        box.width, box.height = picture_size(box, room)
    else:
        box.width = free if style.width is None else _outer(style, used(style.width, room), edges)
        if style.max_width is not None:
            box.width = min(box.width, _outer(style, used(style.max_width, room), edges))
        if style.min_width:
            box.width = max(box.width, _outer(style, style.min_width, edges))
    if box.width < edges:
        raise DeclinedError("layout", "a box with no room inside")
    spare = max(free - box.width, 0) * (0.5 if after is None else 1)
    box.x = left + (spare if before is None else used(before, 0))


def _set_content(box: Box, y: float, margins: list[float]) -> float:
    edges = box.style.edges
    left, room = box.x + edges[3], box.width - edges[1] - edges[3]
    if box.style.display == "table":
        return _set_rows(box, left, room, y)
    if box.strut:
        _size_inline_blocks(box, room)
        box.lines = set_lines(box, left, y, room)
        return box.lines[-1].top + box.lines[-1].height if box.lines else y
    for child in box.blocks:
        y = _place(child, left, room, y, margins)
    return y if box.children else y + box.height


def _set_apart(box: Box) -> float:
    """Sets the inside of a box that margins do not pass through, and returns its height."""
    if initial_of(box):
        raise DeclinedError("layout", "a float in a cell or a line")
    margins: list[float] = []
    top = box.y + box.style.edges[0]
    return _set_content(box, top, margins) + _collapsed(margins) - top


def _size_inline_blocks(parent: Box, room: float) -> None:
    for box in parent.children:
        if isinstance(box, str):
            continue
        style = box.style
        if style.display == "inline":
            _size_inline_blocks(box, room)
            continue
        if style.width is None:
            _size_inline_blocks(box, room)
            # WeasyPrint takes this least width for the content's, whatever `box-sizing` says.
            content = max(widest(box), style.min_width)
            box.width = content + style.edges[1] + style.edges[3]
        else:
            _set_width(box, 0, room)
        if box.width > room or style.max_width is not None:
            raise DeclinedError("layout", "an inline block that must shrink")
        box.x = box.y = box.height = 0
        box.height = _outer_height(style, _set_apart(box))


def _set_rows(table: Box, left: float, room: float, y: float) -> float:
    style = table.style
    groups = table.blocks
    rows = [row for group in groups for row in group.blocks]
    cells = [cell for row in rows for cell in row.blocks]
    for boxes, displays in ((groups, _ROW_GROUPS), (rows, ["table-row"]), (cells, ["table-cell"])):
        if not boxes or any(each.style.display not in displays for each in boxes):
            raise DeclinedError("layout", "an irregular table")
    if style.border_spacing or style.border_collapse == "collapse" or style.width is None:
        raise DeclinedError("layout", "a table with spacing, collapsed borders or no width")
    if any(each.style.display == _ROW_GROUPS[0] for each in groups[1:]):
        raise DeclinedError("layout", "a table's head below its body")
    if any(any(it.style.edges) or it.style.height or it.style.layers for it in groups + rows):
        raise DeclinedError("layout", "a row with a border, a height or a picture")
    if any(each.style.is_decorated for each in groups):
        raise DeclinedError("layout", "a background behind a group of rows")
    if style.table_layout == "auto":
        for cell in cells:
            if cell.strut:
                _size_inline_blocks(cell, room)
    widths = column_widths(style, [row.blocks for row in rows], room)
    for group in groups:
        group.x, group.y, group.width = left, y, room
        for row in group.blocks:
            row.x, row.y, row.width = left, y, room
            _set_row(row, widths)
            y += row.height
        group.height = y - group.y
    return y


def _set_row(row: Box, widths: list[float]) -> None:
    x, column = row.x, 0
    needs = []
    for cell in row.blocks:
        span, edges = span_of(cell), cell.style.edges
        cell.x, cell.y, cell.width = x, row.y, sum(widths[column : column + span])
        x, column = x + cell.width, column + span
        if cell.blocks or column > len(widths) or cell.style.vertical_align not in _SHARE_ABOVE:
            raise DeclinedError(
                "layout", "a cell with blocks, on a baseline, or past the last column"
            )
        needs.append(_set_apart(cell) + edges[0] + edges[2])
        row.height = max(row.height, needs[-1], _outer_height(cell.style, 0))
    for cell, need in zip(row.blocks, needs, strict=True):
        cell.height = row.height
        drop = (row.height - need) * _SHARE_ABOVE[cell.style.vertical_align]
        for line in cell.lines if drop else ():
            line.top += drop
            line.baseline += drop
