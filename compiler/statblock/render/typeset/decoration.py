"""Turns a box's background, border and shadows into items."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from statblock.render.display import ARTIFACT, Item, Outline, Path, Stroke, rectangle
from statblock.render.frames import Rectangle, tiled
from statblock.render.slices import POINTS_IN_A_PIXEL
from statblock.render.typeset.assets import Assets, in_points
from statblock.render.typeset.recorder import NotPlainError, Recorder, color_of

SIDES = ("top", "right", "bottom", "left")
# In pixels.
OVERHANG = 100

Draw = Callable[[Any], object]
"""Draws on a stream of WeasyPrint's."""


def is_decorated(box: Any) -> bool:
    return box.background is not None or has_border(box) or bool(_outline_width(box))


def border_box(box: Any) -> Rectangle:
    return box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height()


def recorded(assets: Assets, draw: Draw, box: Any, node: int = ARTIFACT) -> list[Item]:
    """Returns what WeasyPrint draws for a box, as one opaque item if it is not plain."""
    try:
        draw(recorder := Recorder(assets, node))
    except NotPlainError:
        x, y, width, height = border_box(box)
        bounds = (x - OVERHANG, y - OVERHANG, width + 2 * OVERHANG, height + 2 * OVERHANG)
        return [replace(assets.opaque(draw, bounds), node=node)]
    return recorder.items


def rounded(assets: Assets, shapes: Sequence[Any]) -> Outline:
    """Returns the outline of WeasyPrint's rounded boxes."""
    from weasyprint.draw.border import rounded_box

    recorder = Recorder(assets, ARTIFACT)
    for shape in shapes:
        rounded_box(recorder, shape)
    return recorder.outline()


def background(assets: Assets, box: Any, rows: tuple[float, float] | None = None) -> Iterator[Item]:
    """Yields a background. That of a table's column or group is kept to the top and foot given."""
    if (found := box.background) is None or not found.layers:
        return

    def area(layer: Any) -> Outline:
        shapes = layer.clipped_boxes
        if rows:
            return rounded(assets, [it for it in shapes if rows[0] - 0.1 <= it[1] < rows[1] - 0.1])
        return rounded(assets, shapes) if shapes else rectangle(*in_points(layer.painting_area))

    if not (whole := area(found.layers[-1])).steps:
        return
    shapes = found.layers[-1].clipped_boxes
    yield from _shadows(assets, box, shapes, inset=False)
    if found.color.alpha:
        yield Path(whole, color_of(found.color), float(found.color.alpha))
    for layer in reversed(found.layers):
        if layer.image is not None and min(layer.size) > 0:
            x, y = (sum(it) for it in zip(layer.position, layer.positioning_area, strict=False))
            image = assets.image(layer.image, (x, y, layer.size[0], layer.size[1]), found.style)
            yield tiled(image, area(layer), repeats_of(layer))
    yield from _shadows(assets, box, shapes, inset=True)


def border(assets: Assets, box: Any) -> list[Item]:
    from weasyprint.draw.border import draw_border

    if not has_border(box) and not box.style["column_rule_width"]:
        return []
    if (plain := straight_border(box, ("solid",))) is not None:
        return plain
    return recorded(assets, lambda stream: draw_border(stream, box), box)


def outline(assets: Assets, box: Any) -> list[Item]:
    """Returns what CSS calls its outline."""
    from weasyprint.draw.border import draw_outline

    if not _outline_width(box):
        return []
    alone = box.copy()
    alone.children = ()
    return recorded(assets, lambda stream: draw_outline(stream, alone), box)


def repeats_of(layer: Any) -> tuple[bool, bool]:
    return layer.repeat[0] != "no-repeat", layer.repeat[1] != "no-repeat"


def _outline_width(box: Any) -> float:
    return float(box.style["outline_width"]) if box.style["outline_style"] != "none" else 0


def border_image(box: Any) -> Any:
    return box.border_image if box.style["border_image_source"][0] != "none" else None


def has_border(box: Any) -> bool:
    if box.style["display"] == ("table",) and box.style["border_collapse"] == "collapse":
        return False
    widths = (getattr(box, f"border_{side}_width", 0) for side in SIDES)
    return any(widths) or (border_image(box) is not None and hasattr(box, "border_top_width"))


def straight_border(box: Any, styles: tuple[str, ...]) -> list[Item] | None:
    """Returns a border as a path a side, if it has these styles and its corners need no mitres."""
    from weasyprint.draw.color import get_color

    style = box.style
    sides = {side: width for side in SIDES if (width := getattr(box, f"border_{side}_width"))}
    colors = {side: get_color(style, f"border_{side}_color") for side in sides}
    is_broken = any(style[f"border_{side}_style"] in ("dashed", "dotted") for side in sides)
    meet = bool({"top", "bottom"} & sides.keys() and {"left", "right"} & sides.keys())
    is_even = len(set(colors.values())) == 1 and all(it.alpha == 1 for it in colors.values())
    if (
        style["visibility"] != "visible"
        or style["column_rule_width"]
        or border_image(box) is not None
        or any(style[f"border_{side}_style"] not in styles for side in sides)
        or any(map(all, box.rounded_border_box()[4:]))
        or (meet and not is_even and not is_broken)
    ):
        return None
    x, y, wide, tall = in_points(border_box(box))
    paths: list[Item] = []
    for side, pixels in sides.items():
        width, kind = pixels * POINTS_IN_A_PIXEL, style[f"border_{side}_style"]
        left = x + wide - width if side == "right" else x
        top = y + tall - width if side == "bottom" else y
        across, half = side in ("top", "bottom"), width / 2
        shape, stroke = rectangle(left, top, *((wide, width) if across else (width, tall))), None
        if kind != "solid":
            ends = (x, top + half, x + wide, top + half)
            shape = Outline("ml", ends if across else (left + half, y, left + half, y + tall))
            dashes = (0, 2 * width) if kind == "dotted" else (3 * width,)
            stroke = Stroke(width, dashes, round_ends=kind == "dotted")
        if colors[side].alpha:
            paths.append(Path(shape, color_of(colors[side]), float(colors[side].alpha), stroke))
    return paths


def _shadows(assets: Assets, box: Any, shapes: Sequence[Any], inset: bool) -> list[Item]:
    from weasyprint.draw import draw_box_shadows

    if not any(each[-1] == inset for each in box.style["box_shadow"]):
        return []
    return recorded(assets, lambda stream: draw_box_shadows(stream, shapes, box.style, inset), box)
