"""Measures a finished PDF, as a printer would."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from statblock.render.paper import BLEED, SAFE_MARGIN

_TOLERANCE = 0.5


class StrayText(NamedTuple):
    """The first words on a page that lie outside its safe area."""

    page: int
    words: str
    under: tuple[str, ...]
    """The bookmarks that this page lies under, the nearest first."""


def page_count(pdf: bytes) -> int:
    with _opened(pdf) as document:
        return len(document)


def stray_text(pdf: bytes) -> list[StrayText]:
    """Finds the text that is too near the trim, in a file with bleed."""
    found = []
    with _opened(pdf) as document:
        marks = [
            (place.get_index() or 0, each.get_title())
            for each in document.get_toc()
            if (place := each.get_dest())
        ]
        for index in range(len(document)):
            with contextlib.closing(document[index]) as page:
                if words := _outside(page):
                    under = tuple(title for at, title in reversed(marks) if at <= index)
                    found.append(StrayText(index + 1, words, under))
    return found


def _outside(page: Any) -> str:
    width, height = page.get_size()
    start, end = page.get_mediabox()[:2]
    inset = BLEED + SAFE_MARGIN - _TOLERANCE
    text = page.get_textpage()
    for box in map(text.get_rect, range(text.count_rects())):
        left, bottom, right, top = box
        room = min(left - start, bottom - end, start + width - right, end + height - top)
        if room < inset and (words := " ".join(text.get_text_bounded(*box).split())):
            return words
    return ""


@contextlib.contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    import pypdfium2

    with contextlib.closing(pypdfium2.PdfDocument(pdf)) as document:
        yield document
