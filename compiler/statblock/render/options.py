"""The choices that decide how output looks."""

from typing import Literal, get_args

from msgspec import Struct

from statblock.model.base import Style, Units

Paper = Literal["letter", "a4", "a5"]
CardSize = Literal["poker", "tarot"]
BuiltInTheme = Literal["classic", "modern", "ink", "tome"]
BUILT_IN_THEMES: tuple[str, ...] = get_args(BuiltInTheme)

BLEED = 9
"""An eighth of an inch, in points."""


class PageGeometry(Struct, frozen=True):
    """A page's sizes in points, before the whole of it is shrunk by `scale`."""

    width: float
    height: float
    margin: float
    scale: float = 1
    gutter: float = 18

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def text_height(self) -> float:
        return self.height - 2 * self.margin

    @property
    def column_width(self) -> float:
        return (self.text_width - self.gutter) / 2


# Two columns of 10-point type do not fit A5, so it is set larger and shrunk to 8 points.
PAGE_GEOMETRIES: dict[Paper, PageGeometry] = {
    "letter": PageGeometry(612, 792, 36),
    "a4": PageGeometry(595.28, 841.89, 34),
    "a5": PageGeometry(419.53 / 0.8, 595.28 / 0.8, 30, scale=0.8, gutter=12),
}
# A book is set smaller than a handout, so that all but the longest blocks fit one column.
_BOOK_SCALE = 0.9
CARDS: dict[CardSize, tuple[float, float]] = {"poker": (180, 252), "tarot": (198, 342)}


class Theme(Struct, frozen=True):
    """A built-in theme, with a user's CSS and templates laid over it."""

    base: BuiltInTheme = "classic"
    css: str = ""
    templates: tuple[tuple[str, str], ...] = ()
    """Names and texts."""


class RenderOptions(Struct, frozen=True):
    style: Style = "2014"
    units: Units = "imperial"
    paper: Paper = "letter"
    theme: Theme = Theme()
    bleeds: bool = False
    in_a_book: bool = False
    language: str = "en"
    """That of the designer's words. Only a book states one."""

    @property
    def sheet(self) -> PageGeometry:
        sheet = PAGE_GEOMETRIES[self.paper]
        if not self.in_a_book or sheet.scale < 1:
            return sheet
        sizes = (sheet.width / _BOOK_SCALE, sheet.height / _BOOK_SCALE, sheet.margin / _BOOK_SCALE)
        return PageGeometry(*sizes, scale=_BOOK_SCALE)

    @property
    def bleed(self) -> float:
        return BLEED if self.bleeds else 0
