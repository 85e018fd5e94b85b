"""One thing to build, with every option decided."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.render.options import CardSize, Printer, RenderOptions, Theme
from statblock.render.outputs import Format, Layout
from statblock.render.paper import Paper

PAGED_FORMATS = ("pdf", "html")


class Target(Struct, frozen=True):
    layout: Layout = "handout"
    formats: tuple[Format, ...] = ("pdf",)
    folder: str = ""
    """Inside the output folder."""
    style: Style = "2014"
    units: Units = "imperial"
    paper: Paper = "letter"
    themes: tuple[str, ...] = ()
    card: CardSize = "poker"
    players: bool = False
    tagged: bool = False
    bleed: bool = False
    parts: Literal["auto"] | None = None
    without: tuple[str, ...] = ()
    print: Printer | None = None

    def render_options(self, theme: Theme) -> RenderOptions:
        in_a_book = self.layout == "book"
        return RenderOptions(
            self.style, self.units, self.paper, theme, self.bleed, in_a_book, printer=self.print
        )

    def gathers(self, format: Format) -> bool:
        """Whether one file of this format holds all the monsters."""
        return self.layout in ("book", "cards") and format in PAGED_FORMATS

    def prints_tables(self) -> bool:
        paged = any(format in PAGED_FORMATS for format in self.formats)
        return paged and self.layout in ("handout", "book") and not self.players

    def prints_monsters(self, format: Format) -> bool:
        return not (self.players and format == "png")

    def prints_encounters(self, format: Format) -> bool:
        return self.layout in ("handout", "book") or format == "json"

    def prints_maps_alone(self, format: Format) -> bool:
        """Whether an encounter's file is its map, and nothing else."""
        return self.players or format == "png"

    def misfit(self, prefix: str = "") -> str | None:
        """Returns why these options cannot go together. `prefix` is "--" for flags."""
        if self.players and (self.layout != "handout" or "json" in self.formats):
            return f"{prefix}players is for handouts, as pdf or html, and for maps, also as png."
        if self.print and (self.layout != "book" or self.formats != ("pdf",)):
            return f"{prefix}print is for books, as pdf."
        if self.layout == "cards" and "html" in self.formats:
            return "Cards are for printing, so they have no html."
        if self.tagged and self.layout in ("cards", "block"):
            return f"{prefix}tagged is for books. Handouts are always tagged."
        return None

    def clashes_with(self, other: "Target") -> bool:
        """Whether both would write to one file."""
        return bool(self._file_kinds() & other._file_kinds())

    def _file_kinds(self) -> set[tuple[str, str, str]]:
        each = "players" if self.players else "monster"
        return {
            (self.folder, (self.print or self.layout) if self.gathers(format) else each, format)
            for format in self.formats
        }


def with_flags(listed: list[Target], usual: Target, flags: dict[str, Any]) -> list[Target]:
    """Returns the targets to build: --layout and --players choose, and other flags change them.

    A listed output that the flags do not suit is left out, unless that leaves none.
    """
    if flags.get("print"):
        flags = {"layout": "book", "formats": ("pdf",)} | flags
        # An output that is already for this printer has the paper and the theme meant for it.
        listed = [each for each in listed if each.print == flags["print"]] or listed
    choosing = [name for name in ("layout", "players") if name in flags]
    chosen = [
        each for each in listed if all(getattr(each, name) == flags[name] for name in choosing)
    ]
    changed = [replace(each, **flags) for each in chosen or [usual]]
    targets: list[Target] = []
    for each in [each for each in changed if not each.misfit()] or changed[:1]:
        if formats := tuple(
            format
            for format in each.formats
            if not any(map(replace(each, formats=(format,)).clashes_with, targets))
        ):
            targets.append(replace(each, formats=formats))
    return targets
