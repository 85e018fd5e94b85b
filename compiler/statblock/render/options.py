"""The choices that decide how output looks."""

from typing import Literal, get_args

from msgspec import Struct

from statblock.model.base import Style, Units
from statblock.render.paper import BLEED, Paper, page_geometry
from statblock.render.paper import PageGeometry as PageGeometry

Printer = Literal["lulu"]
CardSize = Literal["poker", "tarot"]
BuiltInTheme = Literal["classic", "modern", "ink", "tome"]
BUILT_IN_THEMES: tuple[str, ...] = get_args(BuiltInTheme)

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
    printer: Printer | None = None
    binding: float = 0
    """For a printer: the points that the spine adds to the inner margin."""

    @property
    def for_print(self) -> bool:
        """Whether it is a printer's interior: no cover or links, chapters that open on the right,
        and an even number of pages."""
        return self.printer is not None

    @property
    def sheet(self) -> PageGeometry:
        return page_geometry(self.paper, self.in_a_book, self.binding if self.for_print else None)

    @property
    def bleed(self) -> float:
        return BLEED if self.bleeds or self.for_print else 0

    @property
    def pixels_an_inch(self) -> int:
        """What pictures are scaled down to."""
        return 300 if self.bleed else 200
