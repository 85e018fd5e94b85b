"""Shares a table's width among its columns, as CSS Tables 3 does."""

from collections.abc import Iterator
from itertools import pairwise

from statblock.render.fast_text.boxes import Box
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.extents import narrowest, widest
from statblock.render.fast_text.style import Percent, Style, used

_MOST_COLUMNS = 100


def span_of(cell: Box) -> int:
    given = cell.element.get("colspan") if cell.element else None
    if given is None:
        return 1
    if not given.isdecimal() or len(given) > 3 or not 0 < int(given) <= _MOST_COLUMNS:
        raise DeclinedError("markup", "colspan")
    return int(given)


def column_widths(style: Style, rows: list[list[Box]], room: float) -> list[float]:
    widths = _fixed(rows[0], room) if style.table_layout == "fixed" else _automatic(rows, room)
    if abs(sum(widths) - room) > 1e-6:
        raise DeclinedError("layout", "a table that its columns do not fit")
    return widths


def _stated(cell: Box, room: float) -> float | None:
    style = cell.style
    if (
        style.max_width is not None
        or style.min_width
        or style.min_height
        or style.box_sizing != "content-box"
    ):
        raise DeclinedError("layout", "a cell with limits")
    return None if style.width is None else used(style.width, room) + _edges(cell)


def _edges(cell: Box) -> float:
    return cell.style.edges[1] + cell.style.edges[3]


def _fixed(first_row: list[Box], room: float) -> list[float]:
    widths: list[float | None] = []
    for cell in first_row:
        stated, span = _stated(cell, room), span_of(cell)
        widths += [stated and stated / span] * span
    spare = max(room - sum(filter(None, widths)), 0)
    return [spare / widths.count(None) if each is None else each for each in widths]


def _with_columns(rows: list[list[Box]]) -> Iterator[tuple[Box, range]]:
    for row in rows:
        column = 0
        for cell in row:
            yield cell, range(column, column := column + span_of(cell))


def _needs(cell: Box) -> tuple[float, float]:
    """Returns its width with a line for each word, and with no line broken."""
    if isinstance(cell.style.width, Percent) or cell.blocks:
        raise DeclinedError("layout", "a cell with blocks, or a percentage")
    least, most = narrowest(cell) + _edges(cell), widest(cell) + _edges(cell)
    stated = _stated(cell, 0)
    return least, max(least, most if stated is None else stated)


def _automatic(rows: list[list[Box]], room: float) -> list[float]:
    cells = list(_with_columns(rows))
    count = max((columns.stop for _, columns in cells), default=0)
    least, most, is_stated = [0.0] * count, [0.0] * count, [False] * count

    def share_out(spare: float, widths: list[float], columns: range) -> None:
        free = [at for at in columns if not is_stated[at]] or list(columns)
        whole = sum(most[at] for at in free)
        shares = [most[at] / whole if whole else 1 / len(free) for at in free]
        for at, share in zip(free, shares, strict=True):
            widths[at] += max(spare, 0) * share

    for cell, columns in sorted(cells, key=lambda each: len(each[1]) > 1):
        needs = _needs(cell)
        if len(columns) == 1:
            at = columns.start
            least[at], most[at] = max(least[at], needs[0]), max(most[at], needs[1])
            is_stated[at] |= cell.style.width is not None
        else:
            for need, widths in zip(needs, (least, most), strict=True):
                share_out(need - sum(widths[at] for at in columns), widths, columns)
    between = [most[at] if is_stated[at] else least[at] for at in range(count)]
    for lower, upper in pairwise((least, between, most)):
        if sum(lower) <= room < sum(upper):
            share = (room - sum(lower)) / (sum(upper) - sum(lower))
            return [low + (high - low) * share for low, high in zip(lower, upper, strict=True)]
    share_out(room - sum(most), most, range(count))
    return most
