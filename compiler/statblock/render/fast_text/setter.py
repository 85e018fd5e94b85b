"""Lays out the HTML of one box, as `typeset/painting` would with WeasyPrint."""

from functools import lru_cache

from statblock.render.fast_text.blocks import lay_out
from statblock.render.fast_text.boxes import Box, BoxBuilder
from statblock.render.fast_text.cascade import StyleSheet
from statblock.render.fast_text.cutting import Cutter
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.markup import Element, opening, parse
from statblock.render.fast_text.painting import Painter
from statblock.render.fast_text.shaping import Fonts
from statblock.render.slices import POINTS_IN_A_PIXEL, LaidOutBox
from statblock.render.structure import TOP

_ROUNDING = 0.01


def set_box(
    html: str, css: str, language: str, body_language: str, files: dict[str, bytes]
) -> LaidOutBox:
    """Slices the one element of `html`, and adds its fonts and bitmaps to `files`.

    Raises DeclinedError if there is anything in it that only WeasyPrint can set.
    """
    if isinstance(prepared := _prepared(css), DeclinedError):
        raise prepared.with_traceback(None)
    builder, width = prepared
    body = Element(
        opening(f'<body lang="{body_language}">' if body_language else "<body>"), parse(html)
    )
    root = builder.build(
        Element(opening(f'<html lang="{language}">'), [Element(opening("<head>"), []), body])
    )
    if len(root.blocks) != 1 or len(root.blocks[0].blocks) != 1:
        raise DeclinedError("markup", "not one element")
    body_box, box = root.blocks[0], root.blocks[0].blocks[0]
    lay_out(root, width)
    _check_within(root, width)
    made = LaidOutBox(width * POINTS_IN_A_PIXEL, [])
    painter = Painter(made, files)
    is_block = bool(box.element and "block" in box.element.opening.classes)
    Cutter(made, painter).cut(box, painter.enter(body_box, TOP), is_block)
    painter.finish()
    if is_block:
        made.inset = box.style.edges[0] * POINTS_IN_A_PIXEL, box.style.edges[2] * POINTS_IN_A_PIXEL
    return made


@lru_cache(maxsize=8)
def _prepared(css: str) -> tuple[BoxBuilder, float] | DeclinedError:
    """Returns the builder and the page's width, or else why no box can be set with this sheet."""
    try:
        sheet = StyleSheet(css)
        return BoxBuilder(sheet, Fonts(sheet.font_faces)), sheet.page_width
    except DeclinedError as problem:
        return problem


def _check_within(box: Box, width: float) -> None:
    """Declines what reaches out of the page or of its box, which WeasyPrint's way reports."""
    is_out = box.style.width is not None or box.style.display == "table" or not box.children
    is_out &= box.x < -_ROUNDING or box.x + box.width > width + _ROUNDING
    for line in box.lines:
        if fragments := line.fragments:
            is_out |= line.x + fragments[0].x < -_ROUNDING
            is_out |= line.x + fragments[-1].x + fragments[-1].width > width + _ROUNDING
    if is_out:
        raise DeclinedError("layout", "an overflow")
    for child in box.blocks:
        _check_within(child, width)
