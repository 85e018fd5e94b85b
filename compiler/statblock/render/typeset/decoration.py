"""Turns a box's background, border and shadows into items, or into the layers of a frame."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import Any, Literal

from msgspec.structs import replace

from statblock.render.display import ARTIFACT, Item, Outline, Path, Stroke, rectangle
from statblock.render.frames import MODEL_HEIGHT, Backdrop, Layer, Rectangle, tiled
from statblock.render.slices import POINTS_IN_A_PIXEL
from statblock.render.typeset.assets import Assets, in_points
from statblock.render.typeset.recorder import NotPlainError, Recorder, color_of

SIDES = ("top", "right", "bottom", "left")
# In pixels.
_MODEL = MODEL_HEIGHT / POINTS_IN_A_PIXEL
_OVERHANG = 100

Draw = Callable[[Any], object]
"""Draws on a stream of WeasyPrint's."""


def is_decorated(box: Any) -> bool:
    return box.background is not None or _has_border(box) or bool(_outline_width(box))


def border_box(box: Any) -> Rectangle:
    return box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height()


def recorded(assets: Assets, draw: Draw, box: Any, node: int = ARTIFACT) -> list[Item]:
    """Returns what WeasyPrint draws for a box, as one opaque item if it is not plain."""
    try:
        draw(recorder := Recorder(assets, node))
    except NotPlainError:
        x, y, width, height = border_box(box)
        bounds = (x - _OVERHANG, y - _OVERHANG, width + 2 * _OVERHANG, height + 2 * _OVERHANG)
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
            yield tiled(image, area(layer), _repeats(layer))
    yield from _shadows(assets, box, shapes, inset=True)


def border(assets: Assets, box: Any) -> list[Item]:
    from weasyprint.draw.border import draw_border

    if not _has_border(box) and not box.style["column_rule_width"]:
        return []
    if (plain := _straight_border(box, ("solid",))) is not None:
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


def frame_layers(assets: Assets, box: Any) -> Iterator[Layer]:
    model = _at_height(box, _MODEL)
    if (found := box.background) is not None and found.layers:
        style = found.style
        clips = [
            getattr(model, f"rounded_{name.replace('-', '_')}")()
            for name, _ in zip(cycle(style["background_clip"]), found.layers)
        ]
        yield from _shadow_bands(assets, box, inset=False)
        if found.color.alpha:
            yield Path(rounded(assets, clips[-1:]), color_of(found.color), float(found.color.alpha))
        each_layer = zip(
            found.layers,
            clips,
            cycle(style["background_size"]),
            cycle(style["background_position"]),
        )
        for layer, clip, size, position in reversed(list(each_layer)):
            if layer.image is not None and min(layer.size) > 0:
                yield _backdrop(assets, box, layer, rounded(assets, [clip]), size, position)
        yield from _shadow_bands(assets, box, inset=True)
    if _border_image(box) is not None:
        yield from _border_bands(assets, box)
    elif _has_border(box):
        yield from _straight_border(model, ("solid", "dashed", "dotted")) or border(assets, model)
    yield from outline(assets, model)


def _repeats(layer: Any) -> tuple[bool, bool]:
    return layer.repeat[0] != "no-repeat", layer.repeat[1] != "no-repeat"


def _outline_width(box: Any) -> float:
    return float(box.style["outline_width"]) if box.style["outline_style"] != "none" else 0


def _border_image(box: Any) -> Any:
    return box.border_image if box.style["border_image_source"][0] != "none" else None


def _has_border(box: Any) -> bool:
    if box.style["display"] == ("table",) and box.style["border_collapse"] == "collapse":
        return False
    widths = (getattr(box, f"border_{side}_width", 0) for side in SIDES)
    return any(widths) or (_border_image(box) is not None and hasattr(box, "border_top_width"))


def _straight_border(box: Any, styles: tuple[str, ...]) -> list[Item] | None:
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
        or _border_image(box) is not None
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


def _at_height(box: Any, height: float) -> Any:
    """Returns a copy of a box, with its top left corner at the origin."""
    model = box.copy()
    corners = ("top_left", "top_right", "bottom_right", "bottom_left")
    for corner, radius in zip(corners, box.rounded_border_box()[4:], strict=True):
        setattr(model, f"border_{corner}_radius", radius)
    model.position_x, model.position_y = -box.margin_left, -box.margin_top
    model.height += height - box.border_height()
    return model


def _backdrop(
    assets: Assets, box: Any, layer: Any, clip: Outline, size: Any, position: Any
) -> Backdrop:
    left, top, wide, tall = layer.positioning_area
    model = tall + _MODEL - box.border_height()
    area = in_points((left - box.border_box_x(), top - box.border_box_y(), wide, model))
    width, height = layer.size
    anchor, offset = [0.0, 0.0], [0.0, 0.0]
    for axis, (edge, distance) in enumerate((position[:2], position[2:])):
        if layer.repeat[axis] == "round":
            continue
        free = layer.positioning_area[2 + axis] - layer.size[axis]
        share = distance.value / 100 if getattr(distance, "unit", "") == "%" else 0
        anchor[axis] = 1 - share if edge in ("right", "bottom") else share
        offset[axis] = round(layer.position[axis] - anchor[axis] * free, 4)
    image = assets.image(layer.image, (offset[0], offset[1], width, height), box.style)
    fit: Literal["fixed", "stretch", "round", "cover", "contain"] = "fixed"
    _, own_height, ratio = layer.image.get_intrinsic_size(1, box.style["font_size"])
    if layer.repeat[1] == "round":
        fit = "round"
    elif size in ("cover", "contain"):
        fit = size if ratio else "stretch"
    elif size[1] == "auto":
        fit = "fixed" if own_height or ratio else "stretch"
    elif getattr(size[1], "unit", "") == "%":
        fit = "stretch"
    if fit == "stretch":
        image = replace(image, height=image.height * model / tall)
    return Backdrop(image, area, clip, (anchor[0], anchor[1]), fit, _repeats(layer))


def _shadow_bands(assets: Assets, box: Any, inset: bool) -> Iterator[Layer]:
    from weasyprint.draw import draw_box_shadows

    if not (shadows := [each for each in box.style["box_shadow"] if each[-1] == inset]):
        return
    reach = max(sum(abs(length.value) for length in each[1:4]) for each in shadows)
    end = reach + max(radius for _, radius in box.rounded_border_box()[4:]) + 1

    def draw(stream: Any, model: Any) -> None:
        draw_box_shadows(stream, [model.rounded_border_box()], box.style, inset)

    yield from _bands(assets, box, draw, (end, _OVERHANG, end), repeats=False)


def _border_bands(assets: Assets, box: Any) -> Iterator[Layer]:
    from weasyprint.draw.border import draw_border
    from weasyprint.layout.replaced import default_image_sizing

    style = box.style
    own = box.border_image.get_intrinsic_size(style["image_resolution"], style["font_size"])
    size = default_image_sizing(*own, None, None, box.border_width(), box.border_height())
    cuts, widths, inside = [], [], []
    for index, side in enumerate(SIDES):
        plain = getattr(box, f"border_{side}_width")
        cuts.append(_length(style["border_image_slice"][index], 1, size[1 - index % 2]))
        wanted = style["border_image_width"][index]
        widths.append(cuts[-1] if wanted == "auto" else _length(wanted, plain, box.border_height()))
        inside.append(max(0, widths[-1] - _length(style["border_image_outset"][index], plain, 0)))
    scale = next((widths[at] / cuts[at] for at in (3, 1) if cuts[at] and widths[at]), 1)
    heights = (inside[0], max(1, (size[1] - cuts[0] - cuts[2]) * scale), inside[2])
    yield from _bands(
        assets, box, draw_border, heights, style["border_image_repeat"][1] != "stretch"
    )


def _length(value: Any, unit: float, whole: float) -> float:
    """Returns in pixels a length, a number of units, or a percentage of the whole."""
    number, kind = getattr(value, "value", value), getattr(value, "unit", None)
    return float(number * (whole / 100 if kind == "%" else 1 if kind else unit))


def _bands(
    assets: Assets,
    box: Any,
    draw: Callable[[Any, Any], object],
    heights: tuple[float, float, float],
    repeats: bool,
) -> Iterator[Layer]:
    """Yields a drawing in three bands: only the middle one is stretched, or repeated."""
    head, middle, foot = heights
    model = _at_height(box, sum(heights))
    left, wide = -_OVERHANG, box.border_width() + 2 * _OVERHANG
    whole = (left, -_OVERHANG, wide, sum(heights) + 2 * _OVERHANG)
    drawing = assets.opaque(lambda stream: draw(stream, model), whole)
    for anchor, top, tall in ((0, -_OVERHANG, head), (1, _MODEL - foot, foot)):
        area = in_points((left, -_OVERHANG, wide, _MODEL + 2 * _OVERHANG))
        clip = rectangle(*in_points((left, top, wide, tall + _OVERHANG)))
        yield Backdrop(replace(drawing, x=0, y=0), area, clip, (0, anchor))
    band = assets.opaque(lambda stream: draw(stream, model), (left, head, wide, middle))
    area = in_points((left, head, wide, _MODEL - head - foot))
    band = replace(band, x=0, y=0, height=band.height if repeats else area[3])
    fit: Literal["round", "stretch"] = "round" if repeats else "stretch"
    yield Backdrop(band, area, rectangle(*area), fit=fit, repeats=(False, repeats))
