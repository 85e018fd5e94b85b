"""A box that is laid out once, and can then be cached, cut, and placed on any page.

Columns, wide blocks and cards are put together from its slices, with no further layout. Sizes are
in points, from the box's top left corner. `display` has the items that slices draw, `structure`
their roles, and `frames` the backgrounds and borders round them.
"""

from msgspec import Struct

from statblock.cache import digest
from statblock.diagnostics.suggest import shorten
from statblock.render.display import Item, PdfObject, TextStyle
from statblock.render.frames import Frame
from statblock.render.structure import Node

POINTS_IN_A_PIXEL = 0.75

# What it costs to break above a slice.
BETWEEN_ENTRIES, WITHIN_AN_ENTRY, BETWEEN_LINES, UNSIGHTLY, NEVER = 0, 1, 2, 5, 50
BEFORE_A_PHASE = -3
_POINTS_FOR_A_COST = 14
HANGING = 4
"""In pixels: a capital or a mark may hang this far into the margin."""
AS_WIDE_AS_THE_PAPER = frozenset(("cover", "back-cover", "whole-page", "bleeds"))
"""The classes of boxes that are meant to be wider than the text."""
TALLEST_WHOLE_BOX = 260
"""In pixels. Up to this height, a box is kept whole if a cut would spoil it."""
_BITMAP = "bitmap_"


def cost_above_line(index: int, count: int) -> int:
    """Returns the cost of a break inside a paragraph, which should leave no line alone."""
    return UNSIGHTLY if index in (1, count - 1) else BETWEEN_LINES


def bitmap_name(source: bytes) -> str:
    """Returns the name under which a bitmap's source (see `pictures`) is stored, once."""
    return _BITMAP + digest(source)


def is_bitmap(name: str) -> bool:
    return name.startswith(_BITMAP)


class Heading(Struct, frozen=True, array_like=True):
    level: int
    """That of its element: 2 for `h2`."""
    text: str
    classes: str = ""


class Slice(Struct, array_like=True, omit_defaults=True, gc=False):
    """A line, a table row, or a box that is drawn whole."""

    top: float
    bottom: float
    cost: int
    items: list[Item]
    """In the order of painting."""
    frames: tuple[int, ...] = ()
    """Which of its box's frames enclose it, outermost first."""
    joined: bool = False
    """Whether it must touch the slice above, as in a table or beside a float: no leading."""
    table_head: tuple[int, int] | None = None
    """The start and end of the slices to repeat above it, after a cut."""
    ids: tuple[str, ...] = ()
    """Those of the elements that begin in it."""
    headings: tuple[Heading, ...] = ()
    reading_order: tuple[int, ...] = ()
    """For each run and image that is no artifact, its turn, if they are not read as painted."""


class Overflow(Struct, frozen=True, array_like=True):
    """Something that reaches out of its box's side."""

    element: str
    """As CSS would select it, such as `p.opening`."""
    words: str
    """The first that it holds."""
    points: float


def overflow(tag: str, classes: str, words: str, pixels: float) -> Overflow:
    name = ".".join([tag, *classes.split()])
    return Overflow(name, shorten(words), round(pixels * POINTS_IN_A_PIXEL, 1))


class LaidOutBox(Struct):
    width: float
    slices: list[Slice]
    inset: tuple[float, float] = (0, 0)
    """A block's border and padding, above and below. Its frame is the page decor's, since it may
    be one column wide or two. Any other box has its own among `frames`."""
    styles: list[TextStyle] = []
    glyphs: dict[str, dict[int, str]] = {}
    """For each font's name, the text of each glyph that is drawn."""
    nodes: list[Node] = []
    frames: list[Frame] = []
    objects: dict[str, PdfObject] = {}
    """Its opaque drawings and their parts, each named by its content."""
    bitmaps: list[str] = []
    """The names of those that it draws."""
    overflows: list[Overflow] = []
    text_styles: dict[str, TextStyle] = {}
    """The styles of the elements with `data-text-style`, for text that the composer sets itself."""

    @property
    def files(self) -> list[str]:
        """The names of its fonts and bitmaps. Each is stored once, and never in a box."""
        return [*self.glyphs, *self.bitmaps]

    def tops(self, start: int) -> list[float]:
        """Returns where each frame begins if a part starts here, then where its content does."""
        first = self.slices[start]
        edges = [first.top]
        if first.table_head:
            head, body = first.table_head
            edges[0] -= self.slices[body].top - self.slices[head].top
        earlier = self.slices[start - 1].frames if start else ()
        for number in reversed(first.frames):
            frame = self.frames[number]
            edges.insert(0, edges[0] - frame.inset[0] if number in earlier else frame.top)
        return edges

    def bottoms(self, end: int) -> list[float]:
        """Returns where each frame ends if a part ends here, then where its content does."""
        last = self.slices[end - 1]
        edges = [last.bottom]
        later = self.slices[end].frames if end < len(self.slices) else ()
        for number in reversed(last.frames):
            frame = self.frames[number]
            edge = edges[0] + frame.inset[1] if number in later else max(frame.bottom, edges[0])
            edges.insert(0, edge)
        return edges

    def top(self, start: int) -> float:
        """Returns the top of a part that starts here, with its frames and repeated headings."""
        first = self.slices[start]
        return self.tops(start)[0] if first.frames or first.table_head else first.top

    def bottom(self, end: int) -> float:
        last = self.slices[end - 1]
        return self.bottoms(end)[0] if last.frames else last.bottom

    def height(self, start: int = 0, end: int | None = None) -> float:
        """Returns the height of these slices when they are drawn as one part."""
        end = len(self.slices) if end is None else min(end, len(self.slices))
        return self.bottom(end) - self.top(start) if start < end else 0

    def gaps(self, start: int, end: int) -> int:
        """Returns in how many places leading is added to these slices."""
        return [each.joined for each in self.slices[start + 1 : end]].count(False)

    def phase_at(self, index: int) -> int:
        """Returns how many later phases, or what follows them, have begun above a slice."""
        return sum(each.cost == BEFORE_A_PHASE for each in self.slices[: index + 1])

    def cut(self, start: int, room: float) -> int:
        """Returns the best end for a part from `start`. It always takes at least one slice."""
        top = self.top(start)
        best, best_worth = start + 1, float("-inf")
        for end in range(start + 1, len(self.slices) + 1):
            used = self.bottom(end) - top
            if used > room:
                break
            if end == len(self.slices):
                return end
            if (worth := used - self.slices[end].cost * _POINTS_FOR_A_COST) >= best_worth:
                best, best_worth = end, worth
        return best

    def halve(self, start: int, end: int, room: float) -> int | None:
        """Returns the best place to divide a part between two columns, if it fits them."""
        top, bottom = self.top(start), self.bottom(end)
        choices = []
        for middle in range(start + 1, end):
            left, right = self.bottom(middle) - top, bottom - self.top(middle)
            if (taller := right if right > left else left) <= room:
                penalty = self.slices[middle].cost * _POINTS_FOR_A_COST + (4 if right > left else 0)
                choices.append((taller + penalty, middle))
        return min(choices)[1] if choices else None
