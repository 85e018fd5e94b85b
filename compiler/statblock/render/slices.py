"""Typeset matter that can be cached, cut, and placed on any page. Sizes are in points.

WeasyPrint lays each block out once, at column width. Columns, wide blocks and cards are then put
together from its slices, with no further layout.
"""

from msgspec import Struct

POINTS_IN_A_PIXEL = 0.75

# What it costs to break above a slice.
BETWEEN_ENTRIES, WITHIN_AN_ENTRY, BETWEEN_LINES, UNSIGHTLY, NEVER = 0, 1, 2, 5, 50
BEFORE_A_PHASE = -3
_POINTS_FOR_A_COST = 14

REFERENCE = b"\x01"
"""Stands on both sides of an object's id, where one PDF object refers to another."""


class Slice(Struct, array_like=True):
    """A line, a table row, or a box that is drawn whole."""

    top: float
    bottom: float
    cost: int
    drawing: bytes


class PdfObject(Struct, array_like=True):
    dictionary: bytes
    stream: bytes | None = None


class Pen(Struct, frozen=True):
    """A theme's style for one line of text that the composer sets itself, such as a page number."""

    font: str
    size: float
    color: tuple[float, float, float]
    small_caps: bool


class Lettering(Struct, frozen=True):
    """How a span of text is set. Like all that is measured on a specimen, it is in pixels."""

    face: int
    """Which of our own fonts."""
    size: float
    color: tuple[float, float, float]
    small_caps: bool
    capitals: bool
    letter_spacing: float
    word_spacing: float
    marked_english: bool = False


class MeasuredLine(Struct):
    top: float
    height: float
    baseline: float
    left: float
    right: float
    """The edges of its paragraph."""
    spans: list[tuple[str, float, float, Lettering]]
    """Each with its text and its two ends."""


class LaidOutBox(Struct):
    width: float
    slices: list[Slice]
    inset: tuple[float, float]
    """The border and padding of its box, above and below. Slices do not draw that box."""
    resources: str
    objects: dict[str, PdfObject]
    glyphs: dict[str, dict[int, str]]
    """For each font's id, the text of each glyph that is drawn. No font is stored here."""
    pens: dict[str, Pen] = {}
    lines: list[MeasuredLine] = []
    """In a specimen, whose slices then draw only its ornaments."""

    def height(self, start: int = 0, end: int | None = None) -> float:
        chosen = self.slices[start:end]
        return chosen[-1].bottom - chosen[0].top if chosen else 0

    def phase_at(self, index: int) -> int:
        """Returns how many later phases, or what follows them, have begun above a slice."""
        return sum(each.cost == BEFORE_A_PHASE for each in self.slices[: index + 1])

    def cut(self, start: int, room: float) -> int:
        """Returns the best end for a stretch from `start`. It always takes at least one slice."""
        top = self.slices[start].top
        best, best_worth = start + 1, float("-inf")
        for end in range(start + 1, len(self.slices) + 1):
            used = self.slices[end - 1].bottom - top
            if used > room:
                break
            if end == len(self.slices):
                return end
            if (worth := used - self.slices[end].cost * _POINTS_FOR_A_COST) >= best_worth:
                best, best_worth = end, worth
        return best

    def halve(self, start: int, end: int, room: float) -> int | None:
        """Returns the best place to divide a stretch between two columns, if it fits them."""
        top, bottom = self.slices[start].top, self.slices[end - 1].bottom
        choices = []
        for middle in range(start + 1, end):
            left, right = self.slices[middle - 1].bottom - top, bottom - self.slices[middle].top
            if max(left, right) <= room:
                penalty = self.slices[middle].cost * _POINTS_FOR_A_COST + (4 if right > left else 0)
                choices.append((max(left, right) + penalty, middle))
        return min(choices)[1] if choices else None
