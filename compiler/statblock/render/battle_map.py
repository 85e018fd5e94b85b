"""Works out the grid, its labels and the marks that lie over a map. Sizes are in points."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.encounter import Grid
from statblock.render.options import PageGeometry
from statblock.render.pictures import pixel_size
from statblock.rules.squares import column_letters, position
from statblock.wording.battle_map import BattleMap, Start

BORDER = 13
"""On each side of a grid, for its letters and numbers."""
_LABEL_SIZE, _SMALLEST_LABEL = 8, 5.5
_LETTER = 0.66  # The width of a capital, for a size of 1.
_SMALLEST_MARK, _LARGEST_MARK = 6.5, 16  # Radii.
_FINE_SQUARE = 8
"""Under this size, every fifth line is heavier, so that squares can be counted."""
_CORNER = 0.13  # Of a square's side.
_FURTHEST_MOVE = 12  # In marks.
_LEAST_SQUARE, _LARGEST_SQUARE = 11, 40
_UPRIGHT = 0.9
_TALLEST, _TALLEST_FINE = 0.56, 0.78  # Of the text's height.

_Point = tuple[float, float]


class Lines(Struct, frozen=True):
    """Those of a grid that run one way."""

    path: str
    corners: str
    """The dashes that cover them where they are crossed."""


class Label(Struct, frozen=True):
    text: str
    x: float
    y: float
    """Of its middle."""


class Mark(Struct, frozen=True):
    text: str
    """Empty for a dot, which stands for a mark beside another like it."""
    is_later: bool
    at: _Point
    square: _Point
    """The middle of its square, which differs if another mark was in the way."""


class Space(Struct, frozen=True):
    """The squares that a Large or bigger creature takes up."""

    x: float
    y: float
    width: float
    height: float
    is_later: bool


class DrawnMap(Struct, frozen=True):
    width: float
    height: float
    border: float
    lines: tuple[Lines, ...] = ()
    heavy_lines: tuple[Lines, ...] = ()
    line_width: float = 0
    labels: tuple[Label, ...] = ()
    label_size: float = 0
    marks: tuple[Mark, ...] = ()
    radius: float = 0
    spaces: tuple[Space, ...] = ()


def ratio_of(shown: BattleMap) -> float:
    across, down = pixel_size(shown.data)
    return across / down


def fitted(shown: BattleMap, width: float, height: float) -> _Point:
    """Returns the largest size within this one, with the grid's border."""
    borders, ratio = 2 * BORDER * bool(shown.grid), ratio_of(shown)
    inside = min(width - borders, (height - borders) * ratio)
    return round(inside + borders, 2), round(inside / ratio + borders, 2)


def size_on(shown: BattleMap, sheet: PageGeometry, share: float = 1) -> _Point:
    """Returns the size among text, or a `share` of it. An upright map takes one column."""
    columns, rows = (shown.grid.columns, shown.grid.rows) if shown.grid else (0, 0)
    narrow = fitted(shown, sheet.column_width, _TALLEST_FINE * sheet.text_height)
    if ratio_of(shown) < _UPRIGHT and narrow[0] - 2 * BORDER >= columns * _LEAST_SQUARE:
        size = narrow
    else:
        is_fine = rows * _LEAST_SQUARE > _TALLEST * sheet.text_height
        tallest = _TALLEST_FINE if is_fine else _TALLEST
        size = fitted(shown, sheet.text_width, tallest * sheet.text_height)
    # It does not shrink to squares that are hard to count, nor grow to huge ones.
    width = min(size[0], max(size[0] * share, columns * _LEAST_SQUARE + 2 * BORDER))
    widest = columns * _LARGEST_SQUARE + 2 * BORDER if columns else math.inf
    return fitted(shown, min(width, widest), math.inf)


def drawn_map(shown: BattleMap, size: _Point, has_border: bool = True) -> DrawnMap:
    """Without a border, the labels stand in the corners of the first row and column."""
    (width, height), grid = size, shown.grid
    if not grid:
        return DrawnMap(width, height, 0)
    border = BORDER * has_border
    inside = (width - 2 * border, height - 2 * border)
    square = (inside[0] / grid.columns, inside[1] / grid.rows)
    side = min(square)
    radius = min(max(_SMALLEST_MARK, 0.44 * side), _LARGEST_MARK)
    label_size = min(_LABEL_SIZE, max(_SMALLEST_LABEL, 0.55 * side))
    return DrawnMap(
        width,
        height,
        border,
        _lines(grid, square, 1),
        _lines(grid, square, 5) if side < _FINE_SQUARE else (),
        round(min(0.5, side / 24), 3),
        tuple(_labels(grid, square, label_size, border)),
        round(label_size, 2),
        tuple(_marks(shown.starts, square, inside, radius)),
        round(radius, 2),
        tuple(_space(each, grid, square) for each in shown.starts if each.side > 1),
    )


def _lines(grid: Grid, square: _Point, step: int) -> tuple[Lines, ...]:
    wide, tall = square
    down = (f"M{n * wide:.2f} 0V{grid.rows * tall:.2f}" for n in range(step, grid.columns, step))
    across = (f"M0 {n * tall:.2f}H{grid.columns * wide:.2f}" for n in range(step, grid.rows, step))
    both = (("".join(down), tall * step), ("".join(across), wide * step))
    return tuple(
        Lines(path, f"{_CORNER * side:.4f} {(1 - 2 * _CORNER) * side:.4f} {_CORNER * side:.4f} 0")
        for path, side in both
        if path
    )


def _labels(grid: Grid, square: _Point, size: float, border: float) -> Iterator[Label]:
    """Yields those that there is room for, at places from the picture's top left corner."""
    wide, tall = square
    widest = len(column_letters(grid.columns)) * size * _LETTER + 1.5
    for number in _spaced(grid.columns, widest / wide):
        x = round((number - 0.5) * wide, 2)
        ys = (-border / 2, grid.rows * tall + border / 2) if border else (0.6 * size,)
        yield from (Label(column_letters(number), x, round(y, 2)) for y in ys)
    for number in _spaced(grid.rows, size / tall):
        y = round((number - 0.5) * tall if border else number * tall - 0.6 * size, 2)
        inset = (0.2 + 0.28 * len(str(number))) * size
        xs = (-border / 2, grid.columns * wide + border / 2) if border else (inset,)
        yield from (Label(str(number), round(x, 2), y) for x in xs)


def _spaced(count: int, needed: float) -> list[int]:
    """Returns the squares to label, if a label needs the room of so many."""
    step = next((each for each in (1, 2, 5, 10, 20) if each >= needed), 50)
    return [each for each in range(1, count + 1) if (each - 1) % step == 0]


def _space(start: Start, grid: Grid, square: _Point) -> Space:
    """At the right or the bottom edge it moves back onto the map, and still holds its square."""
    column, row = position(start.square)
    across, down = min(start.side, grid.columns), min(start.side, grid.rows)
    left, top = min(column - 1, grid.columns - across), min(row - 1, grid.rows - down)
    x, width = (round(each * square[0], 2) for each in (left, across))
    y, height = (round(each * square[1], 2) for each in (top, down))
    return Space(x, y, width, height, start.is_later)


def _marks(starts: Sequence[Start], square: _Point, inside: _Point, radius: float) -> list[Mark]:
    """Each stands on its square, unless an earlier one would cover it: then as near as it can."""
    apart = 2 * radius - 0.01
    placed: dict[tuple[int, int], list[Mark]] = {}

    def in_the_way(at: _Point) -> list[Mark]:
        column, row = int(at[0] // apart), int(at[1] // apart)
        near = (placed.get((column + x, row + y), ()) for x in (-1, 0, 1) for y in (-1, 0, 1))
        return [other for each in near for other in each if math.dist(at, other.at) < apart]

    def place(mark: Mark) -> None:
        placed.setdefault((int(mark.at[0] // apart), int(mark.at[1] // apart)), []).append(mark)

    dots, covered = [], []
    for start in starts:
        column, row = position(start.square)
        middle = (round((column - 0.5) * square[0], 2), round((row - 0.5) * square[1], 2))
        mark, others = Mark(start.mark, start.is_later, middle, middle), in_the_way(middle)
        if not others:
            place(mark)
        elif any((each.text, each.is_later) == (mark.text, mark.is_later) for each in others):
            dots.append(replace(mark, text=""))
        else:
            covered.append(mark)
    for mark in covered:
        free = (each for each in _around(mark.at, inside, radius) if not in_the_way(each))
        place(replace(mark, at=next(free, mark.at)))
    return dots + [mark for each in placed.values() for mark in each]


def _around(middle: _Point, inside: _Point, radius: float) -> Iterator[_Point]:
    """Yields places on the map for a mark, in rings round its square."""
    for ring in range(1, _FURTHEST_MOVE):
        for step in range(8 * ring):
            angle, reach = math.tau * (step / (8 * ring) - 1 / 8), (2 * ring + 0.7) * radius
            x, y = middle[0] + reach * math.cos(angle), middle[1] + reach * math.sin(angle)
            if radius <= x <= inside[0] - radius and radius <= y <= inside[1] - radius:
                yield round(x, 2), round(y, 2)
