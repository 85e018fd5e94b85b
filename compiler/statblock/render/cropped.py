"""Draws the block alone, cropped: a PDF for a layout program, or a PNG for chat and tabletops."""

import io

from statblock.model.monster import Monster
from statblock.render.pdf.document import Bookmark, Document
from statblock.render.pdf.page import Page
from statblock.render.placing import SliceRange, draw_range, set_with_decor
from statblock.render.typesetter import LayoutRequest, Typesetter

_PIXELS_IN_A_POINT = 3
_TALLEST_PICTURE = 30_000
_TALLEST_PAGE = 14_400  # The most that PDF allows.


def block_pdf(monster: Monster, typesetter: Typesetter) -> bytes:
    """Returns the block one column wide, or two if one would be taller than a page."""
    sheet = typesetter.options.sheet
    decor, (box,) = set_with_decor(typesetter, [LayoutRequest("block", monster)])
    part = SliceRange(box, 0, len(box.slices))
    if part.height > sheet.text_height:
        part = part.widened(part.height) or part
    document = Document(typesetter.font_files)
    width = sheet.column_width if part.middle is None else sheet.text_width
    page = Page(document, width, part.height, min(sheet.scale, _TALLEST_PAGE / part.height))
    draw_range(page, part, decor, sheet, (0, 0))
    page.finish()
    return document.write(monster.name, [Bookmark(monster.name, page.target())])


def block_png(monster: Monster, typesetter: Typesetter) -> bytes:
    import pypdfium2

    document = pypdfium2.PdfDocument(block_pdf(monster, typesetter))
    try:
        page = document[0]
        scale = min(_PIXELS_IN_A_POINT, _TALLEST_PICTURE / page.get_height())
        saved = io.BytesIO()
        page.render(scale=scale).to_pil().save(saved, "PNG", dpi=(72 * scale, 72 * scale))
    finally:
        document.close()
    return saved.getvalue()
