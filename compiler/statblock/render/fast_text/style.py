"""An element's computed style. Lengths are in pixels."""

from typing import NamedTuple

from msgspec import Struct

Color = tuple[float, float, float]
SIDES = ("top", "right", "bottom", "left")


class Percent(NamedTuple):
    share: float
    """From 0 to 1."""


class Times(NamedTuple):
    """A line height as a multiple of the font's size."""

    factor: float


Size = float | Percent | None
"""None is `auto`, or `none`."""


class Border(NamedTuple):
    width: float
    style: str
    color: Color | None


class Layer(NamedTuple):
    """A picture in a background."""

    address: str
    size: tuple[Size, Size]
    position: tuple[tuple[float, float], tuple[float, float]]
    """Across and down: a share of the room that is left, and pixels to add to that."""


class Lettering(Struct, frozen=True):
    """All that decides the shapes and widths of text."""

    font_family: tuple[str, ...]
    font_size: float
    font_weight: int
    font_style: str
    font_variant_caps: str
    font_variant_numeric: tuple[str, ...]
    letter_spacing: float
    word_spacing: float
    language: str


class Style(Struct, eq=False):
    lettering: Lettering
    margin: tuple[Size, ...]
    padding: tuple[float, ...]
    border: tuple[Border, ...]
    """These three go clockwise from the top."""
    edges: tuple[float, ...]
    """The border and the padding together."""
    sides: tuple[float, float]
    """The margin, border and padding at the left, and those at the right."""
    layers: tuple[Layer, ...]
    is_decorated: bool
    """Whether it has a background or a border."""
    color: Color
    background_color: Color | None
    border_radius: float
    display: str
    width: Size
    height: Size
    min_width: float
    min_height: float
    max_width: Size
    max_height: Size
    box_sizing: str
    floats: bool
    line_height: float | Times | None
    text_indent: float
    text_align: str
    text_transform: str
    text_decoration: str
    white_space: str
    vertical_align: float | str
    list_style_type: str
    table_layout: str
    border_collapse: str
    border_spacing: float
    break_before: str
    break_after: str
    break_inside: str
    box_decoration_break: str
    content: tuple[tuple[str, str], ...] | None
    """Each part is ("text", the text) or ("counter", its name)."""
    counter_reset: str
    counter_increment: str


def used(size: Size, whole: float) -> float:
    """Returns a size in pixels, where `auto` is 0."""
    return size.share * whole if isinstance(size, Percent) else size or 0
