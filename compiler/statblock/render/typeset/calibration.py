"""Measures the lines of a laid-out specimen."""

from collections.abc import Iterator
from typing import Any

from statblock.render.fonts import FACES
from statblock.render.slices import Lettering, MeasuredLine


def take_lines(box: Any) -> Iterator[MeasuredLine]:
    """Yields each line's measurements and empties it, so that only the ornaments are painted."""
    from weasyprint.formatting_structure import boxes

    for child in getattr(box, "children", ()):
        if not isinstance(child, boxes.LineBox):
            yield from take_lines(child)
            continue
        texts = [each for each in child.descendants() if isinstance(each, boxes.TextBox)]
        spans = [
            (each.text, each.position_x, each.position_x + each.width, _lettering(each.style))
            for each in texts
        ]
        baseline = texts[0].position_y + texts[0].baseline
        left = box.content_box_x()
        yield MeasuredLine(child.position_y, child.height, baseline, left, left + box.width, spans)
        child.children = ()


def _lettering(style: Any) -> Lettering:
    wanted = (style["font_family"][0], style["font_weight"], style["font_style"])
    red, green, blue = style["color"].to("srgb").coordinates
    return Lettering(
        face=[(face.family, face.weight, face.style) for face in FACES].index(wanted),
        size=style["font_size"],
        color=(red, green, blue),
        small_caps=style["font_variant_caps"] == "small-caps",
        capitals=style["text_transform"] == "uppercase",
        letter_spacing=0 if style["letter_spacing"] == "normal" else style["letter_spacing"],
        word_spacing=style["word_spacing"],
    )
