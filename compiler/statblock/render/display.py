"""The items of a display list: what is drawn, before it is any file's format.

Sizes are in points, and y runs down. An item's `node` is its place among the nodes of its box (see
`structure`). Colors stay values until the PDF is written, except inside an opaque image.
"""

from msgspec import Struct

Color = tuple[float, float, float]
"""sRGB, each from 0 to 1."""

ARTIFACT = -1
"""In place of a node: the item is ornament, which a screen reader skips."""

REFERENCE = b"\x01"
"""Stands on both sides of a name, where a PDF object refers to another, a font or a bitmap."""


class TextStyle(Struct, frozen=True, array_like=True):
    font: str
    """Its name among the typesetter's files."""
    size: float
    color: Color
    small_caps: bool = False
    """For text that is still to be shaped, such as a page number."""
    opacity: float = 1


class GlyphRun(Struct, array_like=True, tag=0, gc=False):
    style: int
    """Which of its box's styles."""
    x: float
    baseline: float
    glyphs: bytes
    """Glyph numbers, and kerns in thousandths of the size, as in PDF: `<00410042>-20<0043>`."""
    node: int = ARTIFACT


class Outline(Struct, frozen=True, array_like=True):
    steps: str
    """A letter each: `m` moves and `l` draws to a point, `c` curves by three, and `h` closes."""
    points: tuple[float, ...]
    """x, y, x, y and so on."""
    even_odd: bool = False


class Stroke(Struct, frozen=True, array_like=True):
    width: float
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0
    round_ends: bool = False


class Path(Struct, array_like=True, tag=1):
    """An outline that is filled, unless it has a stroke. It is always an artifact."""

    outline: Outline
    color: Color
    opacity: float = 1
    stroke: Stroke | None = None


class Image(Struct, array_like=True, tag=2):
    """A bitmap, or an opaque drawing such as an SVG or a gradient, scaled to a rectangle."""

    source: str
    """One of its box's `objects`, or else the name of a bitmap among the typesetter's files."""
    x: float
    y: float
    width: float
    height: float
    node: int = ARTIFACT
    tiles: tuple[int, int] = (1, 1)
    """How many times it stands side by side, and one under another."""


class Link(Struct, array_like=True, tag=3):
    target: str
    """`#` and an id in the same document, or an address on the web."""
    x: float
    y: float
    width: float
    height: float
    node: int = ARTIFACT


class Group(Struct, array_like=True, tag=4):
    """Items that are transformed, then clipped, or made faint together."""

    items: "list[Item]"
    clip: Outline | None = None
    matrix: tuple[float, ...] | None = None
    opacity: float = 1


Item = GlyphRun | Path | Image | Link | Group


class PdfObject(Struct, array_like=True):
    """A part of an opaque drawing. The whole is a form that fills the unit square."""

    dictionary: bytes
    stream: bytes | None = None


def rectangle(x: float, y: float, width: float, height: float) -> Outline:
    right, bottom = x + width, y + height
    return Outline("mlllh", (x, y, right, y, right, bottom, x, bottom))
