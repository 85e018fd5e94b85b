"""Turns an SVG of plain shapes in opaque colors into a PDF form that fills the unit square."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from tinycss2.color3 import parse_color

from statblock.cache import digest
from statblock.render.display import PdfObject
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.markup import Element, parse
from statblock.render.fast_text.path_data import number_in, numbers_in, shape
from statblock.render.fast_text.style import Color

_SVG_ADDRESS = "data:image/svg+xml,"
_TRANSFORM = re.compile(r"\s*(translate|scale|rotate|matrix)\(([^()]*)\)\s*")
_PAINT = {"fill": "black", "stroke": "none", "stroke-width": "1", "stroke-dasharray": "none"}
_PAINT |= {"fill-rule": "nonzero", "stroke-linecap": "butt", "stroke-linejoin": "miter"}
_ENDS = {"butt": 0, "miter": 0, "round": 1, "square": 2, "bevel": 2}
_OF_THE_ROOT = "xmlns viewBox preserveAspectRatio width height class role aria-label aria-hidden"
_ATTRIBUTES = {
    tag: {*names.split(), *_PAINT, *(() if tag == "svg" else ("transform",))}
    for tag, names in {
        "svg": _OF_THE_ROOT,
        "g": "",
        "path": "d",
        "polygon": "points",
        "rect": "x y width height",
        "circle": "cx cy r",
    }.items()
}


class Drawing(NamedTuple):
    name: str
    form: PdfObject
    ratio: float | None
    """Of its width to its height, unless it may be stretched."""


@lru_cache(maxsize=64)
def drawing_at(address: str) -> Drawing:
    if not address.startswith(_SVG_ADDRESS):
        raise DeclinedError("drawing", address[:20])
    found = parse(unquote(address.removeprefix(_SVG_ADDRESS)).replace("'", '"').strip())
    if len(found) != 1 or isinstance(found[0], str) or found[0].tag != "svg":
        raise DeclinedError("drawing", "no SVG")
    return drawing_of(found[0], (0, 0, 0))


def drawing_of(svg: Element, current_color: Color) -> Drawing:
    view, fit = numbers_in(svg.get("viewBox") or ""), svg.get("preserveAspectRatio")
    if len(view) != 4 or min(view[2:]) <= 0 or fit not in (None, "none"):
        raise DeclinedError("drawing", "viewBox")
    x, y, width, height = view
    matrix = f"{1 / width:.9f} 0 0 {-1 / height:.9f} {-x / width:.6f} {1 + y / height:.6f} cm 4 M"
    content = "\n".join([matrix, *_drawn(svg, _PAINT, current_color)]).encode()
    form = PdfObject(b"<</Type /XObject/Subtype /Form/BBox [0 0 1 1]/Resources <<>>>>", content)
    return Drawing(digest(form.dictionary, content), form, None if fit else width / height)


def _drawn(element: Element, paint: dict[str, str], current_color: Color) -> Iterator[str]:
    attributes = element.opening.attributes
    if odd := attributes.keys() - _ATTRIBUTES[element.tag]:
        raise DeclinedError("drawing", min(odd))
    paint = {name: attributes.get(name, value) for name, value in paint.items()}
    yield "q"
    yield from _transforms(attributes.get("transform", ""))
    if element.tag in ("svg", "g"):
        for child in element.children:
            if isinstance(child, Element):
                yield from _drawn(child, paint, current_color)
    else:
        fill, stroke = (_color(paint[each], current_color) for each in ("fill", "stroke"))
        yield from [f"{fill} rg"] if fill else []
        yield from [f"{stroke} RG", _stroke_settings(paint)] if stroke else []
        rule = "*" if fill and paint["fill-rule"] == "evenodd" else ""
        yield shape(element.tag, attributes)
        yield "nSfB"[2 * bool(fill) + bool(stroke)] + rule
    yield "Q"


def _color(written: str, current_color: Color) -> str:
    if written == "none":
        return ""
    color = (*current_color, 1) if written == "currentColor" else parse_color(written)
    if color is None or color[3] != 1:
        raise DeclinedError("drawing", written[:20])
    return "{:.4f} {:.4f} {:.4f}".format(*color)


def _stroke_settings(paint: dict[str, str]) -> str:
    dashes = numbers_in(paint["stroke-dasharray"].removeprefix("none"))
    ends = [_ENDS.get(paint[f"stroke-line{each}"]) for each in ("cap", "join")]
    width = number_in(paint["stroke-width"])
    if None in ends or min([width, *dashes]) <= 0:
        raise DeclinedError("drawing", "a stroke")
    return f"{width:.3f} w {ends[0]} J {ends[1]} j [{' '.join(f'{it:.3f}' for it in dashes)}] 0 d"


def _transforms(written: str) -> Iterator[str]:
    if _TRANSFORM.sub("", written):
        raise DeclinedError("drawing", "transform")
    for name, text in _TRANSFORM.findall(written):
        match name, numbers_in(text):
            case "translate", [x, *y] if len(y) < 2:
                matrix = [1, 0, 0, 1, x, sum(y)]
            case "scale", [x, *y] if len(y) < 2:
                matrix = [x, 0, 0, y[0] if y else x, 0, 0]
            case "rotate", [degrees]:
                cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
                matrix = [cosine, sine, -sine, cosine, 0, 0]
            case "matrix", [*matrix] if len(matrix) == 6:
                pass
            case _:
                raise DeclinedError("drawing", "transform")
        yield "".join(f"{each:.5f} " for each in matrix) + "cm"
