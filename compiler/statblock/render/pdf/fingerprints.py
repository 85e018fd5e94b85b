"""Tells which pages of two of our own PDFs look alike, without drawing them."""

import re
import struct
import zlib
from functools import cache
from itertools import pairwise

from statblock.cache import digest

_REFERENCE = re.compile(rb"(\d+) 0 R")
_RESOURCE = re.compile(rb"/[FX](\d+)\b")
_FAMILY = re.compile(rb"<</Type /Font/Subtype /Type0/BaseFont /\w+\+([\w-]*)")
_PAGE = re.compile(rb"<</Type /Page/Parent \d+ 0 R(.*?)/Contents (\d+) 0 R")


def page_fingerprints(pdf: bytes) -> list[str]:
    """Returns for each page a hash of all that it draws, whatever numbers its objects have.

    A font counts by its name, since its file is cut down to the glyphs of the whole document.
    """
    objects = _objects(pdf)

    @cache
    def of_object(number: bytes) -> bytes:
        content = objects.get(int(number), b"")
        if font := _FAMILY.match(content):
            return font[1]
        dictionary, _, stream = content.partition(b"\nstream\n")
        return digest(_REFERENCE.sub(lambda it: of_object(it[1]), dictionary), stream).encode()

    def of_page(number: bytes) -> str:
        ((boxes, contents),) = _PAGE.findall(objects[int(number)])
        pieces = _RESOURCE.split(_unpacked(objects[int(contents)]))
        pieces[1::2] = map(of_object, pieces[1::2])
        return digest(boxes, b" ".join(pieces))

    tree = next(each for each in objects.values() if each.startswith(b"<</Type /Pages/"))
    return list(map(of_page, _REFERENCE.findall(tree)))


def _objects(pdf: bytes) -> dict[int, bytes]:
    """Reads back what `PdfFile.write` wrote."""
    table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    rows = list(struct.iter_unpack(">BIH", _unpacked(pdf[table:])))
    starts = [(start, number) for number, (kind, start, _) in enumerate(rows) if kind == 1]
    objects = {
        number: pdf[start:end].partition(b"\n")[2] for (start, number), (end, _) in pairwise(starts)
    }
    for content in [each for each in objects.values() if each.startswith(b"<</Type /ObjStm/")]:
        index, _, packed = _unpacked(content).partition(b"\n")
        places = list(map(int, index.split()))
        spans = pairwise([*places[1::2], len(packed)])
        objects.update(zip(places[::2], (packed[a:b].strip() for a, b in spans), strict=True))
    return objects


def _unpacked(content: bytes) -> bytes:
    return zlib.decompressobj().decompress(content.partition(b"\nstream\n")[2])
