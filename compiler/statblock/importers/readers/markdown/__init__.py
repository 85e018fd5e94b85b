"""Homebrewery (V3 and legacy), GM Binder and plain Markdown, with any prose between blocks."""

from collections.abc import Iterator

from statblock.importers.document import Document, Reader, Result
from statblock.importers.readers.markdown.hidden import remove_hidden
from statblock.importers.readers.markdown.paragraphs import paragraphs
from statblock.importers.readers.markdown.scanner import scan
from statblock.importers.readers.printed.characters import ordinary_characters
from statblock.importers.readers.printed.layout import Layout
from statblock.importers.readers.printed.limits import readable, worth_searching
from statblock.importers.readers.printed.records import read_records
from statblock.importers.readers.printed.signs import holds_printed_block, is_marked_up


def _recognizes(document: Document) -> bool:
    text = worth_searching(document.text)
    return is_marked_up(text) and holds_printed_block(ordinary_characters(text))


def _read(document: Document) -> Iterator[Result]:
    shown = remove_hidden(readable(document.text))
    return read_records(Layout(scan(shown.text), paragraphs, shown.source, shown.asides))


READER = Reader(_recognizes, _read)
