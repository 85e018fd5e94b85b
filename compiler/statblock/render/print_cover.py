"""Makes a paperback's cover: the back, the spine and the front, on one page with bleed."""

from msgspec import Struct
from msgspec.structs import replace

from statblock.render import html
from statblock.render.options import RenderOptions
from statblock.render.paper import BLEED, paper_size
from statblock.render.printers import (
    MOST_PAGES_FOR_A_BARE_SPINE,
    SPINE_MARGIN,
    WrapAround,
    spine_width,
)
from statblock.render.typeset.engine import lay_out
from statblock.render.typeset.pages import tagged_pdf

_LEAST_SCALE = 0.9
"""A theme's margins on a cover must stay wider than the safe margin."""
_SMALLEST_TYPE, _LARGEST_TYPE, _SPINE_ENDS = 7.5, 22, 54
_LETTER_WIDTH, _LETTERS_BETWEEN = 0.8, 4
"""That of spaced capitals, as a share of the size of type."""


class _Sizes(Struct, frozen=True):
    """In points, before the whole is shrunk."""

    width: float
    height: float
    spine: float
    bleed: float
    spine_type: float


def cover_pdf(cover: WrapAround, options: RenderOptions) -> bytes:
    options = replace(options, language=cover.language)
    width, height = paper_size(options.paper)
    words, type_size = _spine_text(cover, height)
    scale = max(options.sheet.scale, _LEAST_SCALE)
    sizes = (width, height, spine_width(cover.pages), BLEED, type_size)
    body = html.render(options, "wrap_around.html", book=cover, spine_words=words)
    css = html.style_sheet(options, "wrap_around.css", size=_Sizes(*(it / scale for it in sizes)))
    document = lay_out(html.page(options, cover.title, body, author=cover.author), css)
    return tagged_pdf(document, scale, BLEED, links=False)


def _spine_text(cover: WrapAround, height: float) -> tuple[tuple[str, str], float]:
    """Returns the title and the author as far as the spine has room, and their size of type."""
    if cover.pages <= MOST_PAGES_FOR_A_BARE_SPINE:
        return ("", ""), 0
    spine = spine_width(cover.pages)
    # The thinnest spines that take text have no room for the whole margin.
    tallest = min(max(spine - 2 * SPINE_MARGIN, _SMALLEST_TYPE), _LARGEST_TYPE)
    room = (height - 2 * _SPINE_ENDS) / _LETTER_WIDTH
    fitting = room / (len(cover.title) + len(cover.author) + _LETTERS_BETWEEN)
    if fitting >= _SMALLEST_TYPE:
        return (cover.title, cover.author), min(tallest, fitting)
    return (cover.title, ""), min(tallest, room / len(cover.title))
