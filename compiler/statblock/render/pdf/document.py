"""A composed PDF: its pages, bookmarks, and the objects that pieces bring with them."""

import io
import zlib
from collections.abc import Mapping

import pydyf
from msgspec import Struct

from statblock.render.pdf.fonts import Font
from statblock.render.slices import POINTS_IN_A_PIXEL, REFERENCE, LaidOutBox, PdfObject

# Level 4 is within a few percent of the smallest, at a third of the time.
_COMPRESSION = 4
_PIXELS_IN_A_POINT = 1 / POINTS_IN_A_PIXEL
_OVERHANG = 200


class Bookmark(Struct):
    title: str
    target: bytes
    children: list["Bookmark"] = []


class _Ready(pydyf.Object):  # type: ignore[misc]
    """An object whose bytes are already known."""

    def __init__(self, content: bytes, is_stream: bool) -> None:
        super().__init__()
        self.content, self._is_stream = content, is_stream

    @property
    def data(self) -> bytes:
        return self.content

    @property
    def compressible(self) -> bool:
        return not self._is_stream


def pdf_text(text: str) -> bytes:
    return b"<feff%s>" % text.encode("utf-16-be").hex().encode()


class Document:
    def __init__(self, font_files: Mapping[str, bytes], language: str = "en") -> None:
        self._font_files, self.language = font_files, language
        self._pdf = pydyf.PDF()
        self._placed: dict[object, bytes] = {}
        self._font_objects: dict[str, _Ready] = {}
        self.fonts: dict[str, Font] = {}

    def reserve(self) -> _Ready:
        """An object that can be referred to now and filled in later."""
        reserved = _Ready(b"null", is_stream=False)
        self._pdf.add_object(reserved)
        return reserved

    def reserve_page(self) -> _Ready:
        reserved = _Ready(b"null", is_stream=False)
        self._pdf.add_page(reserved)
        return reserved

    @property
    def page_tree(self) -> bytes:
        return bytes(self._pdf.pages.reference)

    def add(self, dictionary: bytes, stream: bytes | None = None) -> bytes:
        if stream is not None:
            if b"/Filter" not in dictionary:
                dictionary = dictionary[:-2] + b"/Filter /FlateDecode>>"
                stream = zlib.compress(stream, _COMPRESSION)
            dictionary = b"%s/Length %d>>\nstream\n%s\nendstream" % (
                dictionary[:-2],
                len(stream),
                stream,
            )
        added = _Ready(dictionary, stream is not None)
        self._pdf.add_object(added)
        return bytes(added.reference)

    def font(self, name: str) -> Font:
        if name not in self.fonts:
            self.fonts[name] = Font(name, self._font_files[name])
            self._font_objects[name] = self.reserve()
        return self.fonts[name]

    def font_reference(self, name: str) -> bytes:
        self.font(name)
        return bytes(self._font_objects[name].reference)

    def form(self, piece: LaidOutBox, start: int, end: int, leading: float = 0) -> bytes:
        """The reference to a drawing of these slices, in the piece's own pixels."""
        key = (id(piece), start, end, leading)
        if key not in self._placed:
            for name, glyphs in piece.glyphs.items():
                font = self.font(name)
                font.used = glyphs | font.used
            slices = piece.slices[start:end]
            step = b"\n1 0 0 1 0 %.3f cm\n" % (leading * _PIXELS_IN_A_POINT) if leading else b"\n"
            box = (
                -_OVERHANG,
                slices[0].top - _OVERHANG,
                piece.width + _OVERHANG,
                slices[-1].bottom + _OVERHANG,
            )
            self._placed[key] = self.add(
                b"<</Type /XObject/Subtype /Form/BBox [%s]/Resources %s>>"
                % (
                    b" ".join(b"%d" % (side * _PIXELS_IN_A_POINT) for side in box),
                    self._place(piece.resources, piece.objects),
                ),
                step.join(each.drawing for each in slices),
            )
        return self._placed[key]

    def _place(self, name: str, objects: Mapping[str, PdfObject]) -> bytes:
        if name not in objects:
            return self.font_reference(name)
        if name not in self._placed:
            chunks = objects[name].dictionary.split(REFERENCE)
            chunks[1::2] = [self._place(each.decode(), objects) for each in chunks[1::2]]
            self._placed[name] = self.add(b"".join(chunks), objects[name].stream)
        return self._placed[name]

    def write(self, title: str, bookmarks: list[Bookmark], author: str = "") -> bytes:
        for name, font in self.fonts.items():
            self._font_objects[name].content = font.embed(self.add)
        self._pdf.info.update(Title=pdf_text(title), Creator=b"(statblock)")
        if author:
            self._pdf.info["Author"] = pdf_text(author)
        self._pdf.catalog.update(
            Lang=pydyf.String(self.language), ViewerPreferences=b"<</DisplayDocTitle true>>"
        )
        root = self.reserve()
        root.content = b"<</Type /Outlines%s>>" % self._outline(bookmarks, root)
        self._pdf.catalog["Outlines"] = root.reference
        written = io.BytesIO()
        self._pdf.write(written, compress=True)
        return written.getvalue()

    def _outline(self, bookmarks: list[Bookmark], parent: _Ready) -> bytes:
        """Writes one level, and returns what its parent must say of it."""
        items = [self.reserve() for _ in bookmarks]
        for index, (bookmark, item) in enumerate(zip(bookmarks, items, strict=True)):
            links = b"/Prev " + items[index - 1].reference if index else b""
            links += b"/Next " + items[index + 1].reference if item is not items[-1] else b""
            item.content = b"<</Title %s/Parent %s/Dest %s%s%s>>" % (
                pdf_text(bookmark.title),
                parent.reference,
                bookmark.target,
                links,
                self._outline(bookmark.children, item),
            )
        if not items:
            return b""
        total = sum(1 + len(each.children) for each in bookmarks)
        return b"/First %s/Last %s/Count %d" % (items[0].reference, items[-1].reference, total)
