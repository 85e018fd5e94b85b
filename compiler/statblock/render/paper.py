"""Paper sizes, and the margins, columns and size of type that suit each."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

INCH = 72
BLEED = INCH // 8
SAFE_MARGIN = INCH / 2
"""What a printer wants between any text and the trimmed edge."""

Paper = str
"""A name, or a size as `paper_size` reads it."""

_NAMED = {"letter": (612, 792), "a4": (595.28, 841.89), "a5": (419.53, 595.28)}
_NUMBER = r"([0-9]{1,5}(?:\.[0-9]{1,4})?)"
PAPER_PATTERN = rf"{_NUMBER} ?(in|mm)? ?[x×] ?{_NUMBER} ?(in|mm)?"
_POINTS = {"in": INCH, "mm": INCH / 25.4}
_NARROWEST, _SHORTEST, _LONGEST = 4, 5, 20  # In inches.

# A book is set smaller than a handout, so that all but the longest blocks fit one column.
_BOOK_SCALE, _SMALLEST_SCALE = 0.9, 0.8
# In points of 10-point type. The first is the least in which the table of abilities looks well.
_NARROWEST_COLUMN, _WIDEST_COLUMN, _WIDEST_LONE_COLUMN = 232, 330, 380
_LEAST_HEIGHT = 480
_RUNNING_HEAD = 14
"""The page number stands this far into the margin."""
_OVERHANG = 3
"""For italics and ornaments that lean out of their column."""


class PageGeometry(Struct, frozen=True):
    """A page's sizes in points, before the whole of it is shrunk by `scale`."""

    width: float
    height: float
    margin: float
    """At the top and the foot."""
    inner: float
    """The margin at the binding."""
    outer: float
    scale: float = 1
    gutter: float = 18
    """Between the columns."""
    columns: Literal[1, 2] = 2

    @property
    def text_width(self) -> float:
        return self.width - self.inner - self.outer

    @property
    def text_height(self) -> float:
        return self.height - 2 * self.margin

    @property
    def column_width(self) -> float:
        return (self.text_width - self.gutter * (self.columns - 1)) / self.columns

    def left(self, page: int) -> float:
        """Returns where the text begins on a page. The first is 1, and lies on the right."""
        return self.inner if page % 2 else self.outer


def paper_size(paper: Paper) -> tuple[float, float]:
    """Returns the width and height in points. Raises a ValueError that says what to write."""
    written = paper.strip().lower()
    if written in _NAMED:
        return _NAMED[written]
    if not (found := re.fullmatch(PAPER_PATTERN, written)):
        raise ValueError(
            f"{paper!r} is not one of {', '.join(_NAMED)}, or a size such as 6x9 or 170x240mm."
        )
    across, first_unit, down, unit = found.groups()
    width = float(across) * _POINTS[first_unit or unit or "in"]
    height = float(down) * _POINTS[unit or first_unit or "in"]
    if max(width, height) > _LONGEST * INCH:
        guess = "" if unit or first_unit else f" For millimeters, write {across}x{down}mm."
        most = f"{_LONGEST} inches ({_LONGEST * 25.4:.0f} mm)"
        raise ValueError(f"{paper!r} is too large: no side may be over {most}.{guess}")
    if width < _NARROWEST * INCH or height < _SHORTEST * INCH:
        least = f"{_NARROWEST}x{_SHORTEST} inches (102x127mm)"
        raise ValueError(f"{paper!r} is too small for a stat block: the least is {least}.")
    if width > 2 * height:
        raise ValueError(f"{paper!r} is more than twice as wide as it is tall. The width is first.")
    return round(width, 2), round(height, 2)


@lru_cache(maxsize=16)
def page_geometry(paper: Paper, in_a_book: bool, binding: float | None = None) -> PageGeometry:
    """Lays a paper out. A `binding`, the points that the spine takes, makes it a printer's page."""
    width, height = paper_size(paper)
    if binding is None and (width, height) == _NAMED["a5"]:
        # Two columns of 10-point type do not fit A5, so it is set larger and shrunk to 8 points.
        return _scaled(PageGeometry(width, height, 24, 24, 24), _SMALLEST_SCALE, gutter=12)
    margin: float = (
        34 if (width, height) == _NAMED["a4"] else max(30, round(min(width, height) / 17))
    )
    page = PageGeometry(width, height, margin, margin, margin)
    if binding is not None:
        outer = max(margin, SAFE_MARGIN + _OVERHANG)
        margin = max(margin, SAFE_MARGIN + _RUNNING_HEAD * max(1, width / _NAMED["letter"][0]))
        page = PageGeometry(width, height, margin, outer + binding, outer)
    usual = min(_BOOK_SCALE if in_a_book else 1, page.text_height / _LEAST_HEIGHT)
    usual = max(usual, _SMALLEST_SCALE)
    # Type shrinks to keep two columns, down to 8 points, and grows where lines would be too long.
    fitting = page.text_width / (2 * _NARROWEST_COLUMN + page.gutter)
    if fitting >= _SMALLEST_SCALE and width >= 6.5 * INCH:
        least = min(page.text_width / (2 * _WIDEST_COLUMN + page.gutter), page.text_height / 600)
        return _scaled(page, round(max(min(usual, fitting), least), 3))
    scale = min(usual, max(_SMALLEST_SCALE, page.text_width / _NARROWEST_COLUMN))
    spare = max(0, page.text_width - _WIDEST_LONE_COLUMN * scale) / 2
    page = replace(page, inner=page.inner + spare, outer=page.outer + spare, columns=1)
    return _scaled(page, round(scale, 3))


def _scaled(page: PageGeometry, scale: float, gutter: float = 18) -> PageGeometry:
    """Returns the page that has these sizes once it is shrunk."""
    if scale == 1:
        return page
    width, height, margin, inner, outer = (
        size / scale for size in (page.width, page.height, page.margin, page.inner, page.outer)
    )
    return PageGeometry(width, height, margin, inner, outer, scale, gutter, page.columns)
