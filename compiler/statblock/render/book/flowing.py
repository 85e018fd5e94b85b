"""Writes a book as one ordinary document: for the browser, and for a tagged PDF."""

from msgspec.structs import replace

from statblock.render import html
from statblock.render.languages import marked_block
from statblock.render.measure import columns_tall
from statblock.render.options import RenderOptions
from statblock.wording.book import PrintedBook
from statblock.wording.lore import pinned
from statblock.wording.phase_voices import phase_voices

# The estimate may be short, and a narrow block that proves too tall has to be split.
_TALLEST_NARROW = 0.88


def flowing_book(book: PrintedBook, options: RenderOptions, as_pdf: bool) -> bytes:
    options = replace(options, language=book.language)
    blocks = [marked_block(monster, options) for monster in book.monsters]
    wide = [columns_tall(block, options.sheet) > _TALLEST_NARROW for block in blocks]
    images = [pinned(phase_voices(monster)) for monster in book.monsters]
    body = html.render(options, "book.html", book=book, blocks=blocks, wide=wide, images=images)
    write = html.as_pdf if as_pdf else html.as_html
    return write(options, book.title, body, "book.css", author=book.author)
