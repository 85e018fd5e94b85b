"""Sizes an `img` or an `svg`. Sizes are in pixels."""

import math

import tinycss2

from statblock.render.fast_text.boxes import Box
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.markup import Element
from statblock.render.fast_text.properties import Ems, UnknownValueError, length
from statblock.render.fast_text.style import used
from statblock.render.pictures import BITMAP_ADDRESS, pixel_size, source_at


def bitmap_of(img: Element) -> bytes:
    address = img.get("src") or ""
    source = source_at(address) if BITMAP_ADDRESS.fullmatch(address) else None
    if source is None or img.get("width") or img.get("height"):
        raise DeclinedError("drawing", "a picture that is no bitmap")
    return source


def picture_size(box: Box, room: float) -> tuple[float, float]:
    """Returns the largest size in its own proportions that its style allows."""
    element, style = box.element, box.style
    assert element
    if any((*style.edges, style.min_width, style.min_height, style.border_radius)):
        raise DeclinedError("layout", "a picture with a border or a least size")
    if style.width is not None or style.height is not None:
        if not (style.width and style.height) or (style.max_width, style.max_height) != (
            None,
            None,
        ):
            raise DeclinedError("layout", "a picture with a size and a limit, or half a size")
        return used(style.width, room), used(style.height, room)
    width, height = pixel_size(bitmap_of(element)) if element.tag == "img" else _stated(element)
    limits = (
        math.inf if it is None else used(it, room) for it in (style.max_width, style.max_height)
    )
    scale = min(1, next(limits) / width, next(limits) / height)
    return width * scale, height * scale


def _stated(svg: Element) -> tuple[float, float]:
    tokens = (tinycss2.parse_component_value_list(svg.get(it) or "") for it in ("width", "height"))
    try:
        width, height = (length(each, Ems(0, 0)) for each in tokens)
    except UnknownValueError:
        width = height = 0
    if min(width, height) <= 0:
        raise DeclinedError("drawing", "an SVG with no size")
    return width, height
