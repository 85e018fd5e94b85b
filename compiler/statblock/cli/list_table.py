"""Sets monsters in columns. It does without rich's tables, which take seconds for a library."""

import shutil
import sys
from collections.abc import Sequence

from statblock.project.finding import Summary

_HEADINGS = ("Name", "CR", "Size", "Type", "AC", "HP", "File")
_NAME, _SIZE, _TYPE, _FILE = 0, 2, 3, 6
_FLUSH_RIGHT = (1, 4, 5)
_GAP = "  "
_CUTS = ((_TYPE, 18), (_SIZE, 10), (_FILE, 30), (_TYPE, 11), (_NAME, 28), (_FILE, 12), (_NAME, 12))
"""Which columns give way to a narrow terminal, in order, and how far."""


def table(monsters: Sequence[Summary]) -> str:
    """Returns the table, cut to fit a terminal. In a pipe nothing is cut."""
    columns = list(zip(_HEADINGS, *map(_row, monsters), strict=True))
    widths = [max(map(_width, column)) for column in columns]
    room = shutil.get_terminal_size((sys.maxsize, 0)).columns - len(_GAP) * (len(widths) - 1)
    for index, least in _CUTS:
        widths[index] -= max(0, min(sum(widths) - room, widths[index] - least))
    cells = (_set(column, index, widths[index]) for index, column in enumerate(columns))
    return "\n".join(map(_GAP.join, zip(*cells, strict=True)))


def _row(monster: Summary) -> tuple[str, ...]:
    armor, points = monster.armor_class.value, monster.hit_points.total
    return (
        monster.name,
        monster.challenge.rating or "-",
        monster.size,
        monster.type,
        "-" if armor is None else str(armor),
        "-" if points is None else str(points),
        monster.file,
    )


def _set(column: Sequence[str], index: int, width: int) -> list[str]:
    if index in _FLUSH_RIGHT:
        return [cell.rjust(width) for cell in column]
    if index == _FILE:
        # The end of a path says the most.
        return [_cut(cell[::-1], width)[::-1] for cell in column]
    return [cell + " " * (width - _width(cell)) for cell in (_cut(it, width) for it in column)]


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    text = text[: width - 1]
    while _width(text) >= width:
        text = text[:-1]
    return f"{text}…"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
