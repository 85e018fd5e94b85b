"""Lays out the HTML of one box, as `typeset/painting` would with WeasyPrint."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from statblock.render.fast_text.blocks import lay_out
from statblock.render.fast_text.boxes import Box, BoxBuilder, Strut, strut_for
from statblock.render.fast_text.cascade import StyleSheet
from statblock.render.fast_text.cutting import Cutter
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.markup import Element, opening, parse
from statblock.render.fast_text.painting import Painter
from statblock.render.fast_text.shaping import Fonts
from statblock.render.fast_text.style import Style, used
from statblock.render.slices import (
    AS_WIDE_AS_THE_PAPER,
    HANGING,
    POINTS_IN_A_PIXEL,
    LaidOutBox,
    Overflow,
    overflow,
)
from statblock.render.structure import TOP


def set_box(
    html: str, css: str, language: str, body_language: str, files: dict[str, bytes]
) -> LaidOutBox:
    """Slices the one element of `html`, and adds its fonts and bitmaps to `files`.

    Raises DeclinedError if there is anything in it that only WeasyPrint can set.
    """
    if isinstance(prepared := _prepared(css), DeclinedError):
        raise prepared.with_traceback(None)
    builder, width = BoxBuilder(*prepared), prepared[0].page_width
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
    made = LaidOutBox(width * POINTS_IN_A_PIXEL, [])
    made.overflows = list(dict.fromkeys(_overflows(box, width)))
    painter = Painter(made, files)
    is_block = bool(box.element and "block" in box.element.opening.classes)
    Cutter(made, painter).cut(box, painter.enter(body_box, TOP), is_block)
    painter.finish()
    root.drop_lines()
    if is_block:
        made.inset = box.style.edges[0] * POINTS_IN_A_PIXEL, box.style.edges[2] * POINTS_IN_A_PIXEL
    return made


@lru_cache(maxsize=8)
def _prepared(css: str) -> tuple[StyleSheet, Callable[[Style], Strut]] | DeclinedError:
    """Returns the sheet and each style's strut, or else why no box can be set with it."""
    try:
        sheet = StyleSheet(css)
        return sheet, cache(partial(strut_for, Fonts(sheet.font_faces)))
    except DeclinedError as problem:
        return problem


def _overflows(box: Box, width: float) -> Iterator[Overflow]:
    """Yields the boxes of a stated size that reach out of the page. Text that does is declined."""
    style, element = box.style, box.element
    if element and not AS_WIDE_AS_THE_PAPER.isdisjoint(element.opening.classes):
        width = box.x + box.width
    if element and (style.width is not None or element.tag in ("img", "svg")):
        beyond = max(-box.x, box.x + box.width - width)
        if beyond > HANGING and min(used(style.margin[1], 0), used(style.margin[3], 0)) >= 0:
            words = element.words or element.get("alt") or ""
            yield overflow(element.tag, element.get("class") or "", words, beyond)
            return
    for line in box.lines:
        if (each := line.fragments) and (
            max(-line.x - each[0].x, line.x + each[-1].x + each[-1].width - width) > HANGING
        ):
            raise DeclinedError("layout", "text that overflows")
    for child in box.blocks:
        yield from _overflows(child, width)
