"""The names of a grid's squares, such as K6."""

import re
from string import ascii_uppercase

from statblock.model.encounter import Grid

_SQUARE = re.compile(r"([A-Z]+)(\d+)")
FEET_IN_A_SQUARE = 5
SQUARES_ON_A_SIDE = {"Small": 1, "Medium": 1, "Large": 2, "Huge": 3, "Gargantuan": 4}
"""Of the space that a creature of each size takes up."""


def column_letters(column: int) -> str:
    """Returns the letters of a column, counted from 1: A to Z, then AA."""
    before, last = divmod(column - 1, len(ascii_uppercase))
    return (column_letters(before) if before else "") + ascii_uppercase[last]


def position(square: str) -> tuple[int, int]:
    """Returns a square's column and row, both counted from 1."""
    found = _SQUARE.fullmatch(square)
    assert found, square
    column = 0
    for letter in found[1]:
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column, int(found[2])


def is_on(grid: Grid, square: str) -> bool:
    column, row = position(square) if _SQUARE.fullmatch(square) else (0, 0)
    return column <= grid.columns and 1 <= row <= grid.rows


def last_square(grid: Grid) -> str:
    return f"{column_letters(grid.columns)}{grid.rows}"
