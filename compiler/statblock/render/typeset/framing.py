"""Turns a box's background, border and shadows into layers that can be drawn at any height."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any, Literal

from msgspec.structs import replace

from statblock.render.display import Outline, Path, rectangle
from statblock.render.frames import MODEL_HEIGHT, Backdrop, Layer
from statblock.render.slices import POINTS_IN_A_PIXEL
from statblock.render.typeset.assets import Assets, in_points
from statblock.render.typeset.decoration import (
    OVERHANG,
    SIDES,
    border,
    border_image,
    has_border,
    outline,
    repeats_of,
    rounded,
    straight_border,
)
from statblock.render.typeset.recorder import color_of

_MODEL = MODEL_HEIGHT / POINTS_IN_A_PIXEL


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
    if border_image(box) is not None:
        yield from _border_bands(assets, box)
    elif has_border(box):
        yield from straight_border(model, ("solid", "dashed", "dotted")) or border(assets, model)
    yield from outline(assets, model)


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
    from weasyprint.layout.percent import percentage
    from weasyprint.layout.replaced import default_image_sizing

    left, top, wide, tall = layer.positioning_area
    model = tall + _MODEL - box.border_height()
    area = in_points((left - box.border_box_x(), top - box.border_box_y(), wide, model))
    width, height = layer.size
    own_size = layer.image.get_intrinsic_size(box.style["image_resolution"], box.style["font_size"])
    if layer.repeat[1] == "round" and size not in ("cover", "contain"):
        # The layer's height is rounded for this box, and each part must round it anew.
        wanted = (percentage(size[0], box.style, wide), percentage(size[1], box.style, tall))
        height = default_image_sizing(*own_size, *wanted, wide, tall)[1]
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
    _, own_height, ratio = own_size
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
    return Backdrop(image, area, clip, (anchor[0], anchor[1]), fit, repeats_of(layer))


def _shadow_bands(assets: Assets, box: Any, inset: bool) -> Iterator[Layer]:
    from weasyprint.draw import draw_box_shadows

    if not (shadows := [each for each in box.style["box_shadow"] if each[-1] == inset]):
        return
    reach = max(sum(abs(length.value) for length in each[1:4]) for each in shadows)
    end = reach + max(radius for _, radius in box.rounded_border_box()[4:]) + 1

    def draw(stream: Any, model: Any) -> None:
        draw_box_shadows(stream, [model.rounded_border_box()], box.style, inset)

    yield from _bands(assets, box, draw, (end, OVERHANG, end), repeats=False)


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
    left, wide = -OVERHANG, box.border_width() + 2 * OVERHANG
    whole = (left, -OVERHANG, wide, sum(heights) + 2 * OVERHANG)
    drawing = assets.opaque(lambda stream: draw(stream, model), whole)
    for anchor, top, tall in ((0, -OVERHANG, head), (1, _MODEL - foot, foot)):
        area = in_points((left, -OVERHANG, wide, _MODEL + 2 * OVERHANG))
        clip = rectangle(*in_points((left, top, wide, tall + OVERHANG)))
        yield Backdrop(replace(drawing, x=0, y=0), area, clip, (0, anchor))
    band = assets.opaque(lambda stream: draw(stream, model), (left, head, wide, middle))
    area = in_points((left, head, wide, _MODEL - head - foot))
    band = replace(band, x=0, y=0, height=band.height if repeats else area[3])
    fit: Literal["round", "stretch"] = "round" if repeats else "stretch"
    yield Backdrop(band, area, rectangle(*area), fit=fit, repeats=(False, repeats))
