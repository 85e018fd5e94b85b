"""Draws a box's background and border. Rectangles are in points."""

from collections.abc import Iterator, Sequence
from itertools import chain

from statblock.render.display import Image, Outline, Path, rectangle
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.drawings import Drawing, drawing_at
from statblock.render.fast_text.path_data import ROUNDNESS
from statblock.render.fast_text.style import Border, Layer, Percent, Style, used
from statblock.render.frames import Backdrop, Rectangle
from statblock.render.slices import POINTS_IN_A_PIXEL

_STRIPES = {"solid": (0, 1), "double": (0, 1 / 3, 2 / 3, 1)}
"""Where each begins and ends, as a share of the border's width."""
_Ends = tuple[bool, bool]
"""Whether its left end is here, and its right. An inline box may have them in other lines."""
_BOTH = (True, True)


def background(style: Style, area: Rectangle, ends: _Ends = _BOTH) -> list[Path]:
    color = style.background_color
    return [Path(_outline(area, style, (0, 0, 0, 0), ends), color)] if color else []


def backdrops(style: Style, area: Rectangle) -> Iterator[tuple[Backdrop, Drawing]]:
    """Yields the background's pictures, from the lowest up."""
    inside = _inside(area, _widths(style.border))
    for layer in reversed(style.layers):
        drawing = drawing_at(layer.address)
        (across, x), (down, y) = layer.position
        place = (x * POINTS_IN_A_PIXEL, y * POINTS_IN_A_PIXEL)
        image = Image(drawing.name, *place, *_size(layer, drawing, inside))
        clip = _outline(area, style, (0, 0, 0, 0), _BOTH)
        stretches = isinstance(layer.size[1], Percent)
        yield (
            Backdrop(image, inside, clip, (across, down), "stretch" if stretches else "fixed"),
            drawing,
        )


def _size(layer: Layer, drawing: Drawing, area: Rectangle) -> tuple[float, float]:
    width, height = (
        used(size, whole / POINTS_IN_A_PIXEL) * POINTS_IN_A_PIXEL
        for size, whole in zip(layer.size, area[2:], strict=True)
    )
    if not width or not height or drawing.ratio:
        raise DeclinedError("drawing", "a background that keeps its proportions")
    return width, height


def borders(style: Style, area: Rectangle, ends: _Ends = _BOTH) -> list[Path]:
    sides, widths = style.border, _widths(style.border)
    widths[3], widths[1] = widths[3] * ends[0], widths[1] * ends[1]
    kinds = {side[1:] for side in sides}
    if len(kinds) == 1 and (color := sides[0].color):
        shares = _STRIPES[sides[0].style]
        rings = [_outline(area, style, [it * share for it in widths], ends) for share in shares]
        points = tuple(chain.from_iterable(each.points for each in rings))
        return [Path(Outline("".join(each.steps for each in rings), points, True), color)]
    if style.border_radius and any(widths):
        raise DeclinedError("property", "border-radius")
    return [
        Path(_side(area, widths, number, outer, inner), side.color)
        for number, side in enumerate(sides)
        if side.color and widths[number]
        for outer, inner in zip(_STRIPES[side.style][::2], _STRIPES[side.style][1::2], strict=True)
    ]


def _widths(sides: Sequence[Border]) -> list[float]:
    return [side.width * POINTS_IN_A_PIXEL for side in sides]


def _inside(area: Rectangle, insets: Sequence[float]) -> Rectangle:
    (x, y, width, height), (top, right, bottom, left) = area, insets
    return x + left, y + top, width - left - right, height - top - bottom


def _side(area: Rectangle, widths: list[float], number: int, outer: float, inner: float) -> Outline:
    """Returns a stripe of one side, mitered at its ends."""
    far, near = (
        rectangle(*_inside(area, [each * share for each in widths])).points * 2
        for share in (outer, inner)
    )
    at = 2 * number
    return Outline("mlllh", (*far[at : at + 4], *near[at + 2 : at + 4], *near[at : at + 2]))


def _outline(area: Rectangle, style: Style, insets: Sequence[float], ends: _Ends) -> Outline:
    inner = _inside(area, insets)
    if not style.border_radius:
        return rectangle(*inner)
    full = min(style.border_radius * POINTS_IN_A_PIXEL, area[2] / 2, area[3] / 2)
    corners, points = rectangle(*inner).points, []
    # Clockwise from the top left: the way to the corner, and the way on from it.
    for number, (way_in, way_out) in enumerate(((-1j, 1), (1, 1j), (1j, -1), (-1, -1j))):
        corner = complex(*corners[2 * number : 2 * number + 2])
        radius = full * ends[number in (1, 2)]
        before = -way_in * max(radius - insets[number], 0)
        after = way_out * max(radius - insets[number - 1], 0)
        for step in (before, before * (1 - ROUNDNESS), after * (1 - ROUNDNESS), after):
            points += [(corner + step).real, (corner + step).imag]
    return Outline("mclclclch", tuple(points))
