"""Breaks spans of text into lines, and draws each as PDF operators. Sizes are in pixels."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from msgspec import Struct

from statblock.render.fast_text.rows import NotPlainError
from statblock.render.languages import ENGLISH_SPAN
from statblock.render.pdf.fonts import Font, own_font
from statblock.render.slices import Lettering

# A line may break after a space, or after a dash that stands between letters.
_CHUNK = re.compile(r" +|[^ ]+?(?:(?<=\w[-–—])(?=[^\W\d])|(?<=[^\W\d][—/])(?=\w)|(?= )|$)")


class Chunk(Struct):
    lettering: Lettering
    width: float
    shown: bytes
    """What goes inside a TJ array."""
    glyphs: dict[int, str]
    is_space: bool = False


@cache
def _font(face: int) -> Font:
    return Font(*own_font(face))


@lru_cache(maxsize=50_000)
def _shaped(lettering: Lettering, text: str) -> Chunk:
    font = _font(lettering.face)
    if not all(map(font.has, text)) or not text.replace("\xa0", " ").isprintable():
        raise NotPlainError
    is_space = text.isspace()
    spacing = lettering.letter_spacing + (lettering.word_spacing if is_space else 0)
    extra = spacing * 1000 / lettering.size
    glyphs = font.shape(" " if is_space else text, lettering.small_caps)
    shown = b"".join(
        b"%04x>%d<" % (glyph, kerning)
        if (kerning := round(font.advance(glyph) - advance - extra))
        else b"%04x" % glyph
        for glyph, _, advance in glyphs
    )
    width = sum(advance + extra for _, _, advance in glyphs) * lettering.size / 1000
    return Chunk(
        lettering, width, shown, {glyph: letters for glyph, letters, _ in glyphs}, is_space
    )


def gap(lettering: Lettering, width: float) -> Chunk:
    return Chunk(lettering, width, b">%d<" % round(-width * 1000 / lettering.size), {})


def chunks(lettering: Lettering, text: str) -> list[Chunk]:
    pieces = _CHUNK.findall(text.upper() if lettering.capitals else text)
    return [_shaped(lettering, piece) for piece in pieces]


def break_lines(
    spans: Sequence[list[Chunk]], first_room: float, room: float
) -> Iterator[list[Chunk]]:
    line: list[Chunk] = []
    left = first_room
    for word in _words(spans):
        width = sum(chunk.width for chunk in word if not chunk.is_space)
        if line and width > left:
            yield _trimmed(line)
            line, left = [], room
        if width > left:
            raise NotPlainError
        line += word
        left -= sum(chunk.width for chunk in word)
    yield _trimmed(line)


def _words(spans: Sequence[list[Chunk]]) -> Iterator[list[Chunk]]:
    """Yields what must stay together, with the space after it. A change of style is no break."""
    word: list[Chunk] = []
    for span in spans:
        for index, chunk in enumerate(span):
            if chunk.is_space and (not word or word[-1].is_space):
                continue
            if word and not chunk.is_space and (index or word[-1].is_space):
                yield word
                word = []
            word.append(chunk)
    yield word


def _trimmed(line: list[Chunk]) -> list[Chunk]:
    return line[:-1] if line and line[-1].is_space else line


def draw_line(line: Sequence[Chunk], x: float, baseline: float) -> bytes:
    drawing = [b"BT 1 0 0 -1 %.2f %.2f Tm" % (x, baseline)]
    for lettering, group in groupby(line, lambda chunk: chunk.lettering):
        shown = b"".join(chunk.shown for chunk in group)
        font = b"/T%d %.2f Tf" % (lettering.face, lettering.size)
        text = b"%.3f %.3f %.3f rg" % lettering.color + b"%s[<%s>]TJ" % (font, shown)
        drawing.append(b"%s %s EMC" % (ENGLISH_SPAN, text) if lettering.marked_english else text)
    return b" ".join([*drawing, b"ET"])
