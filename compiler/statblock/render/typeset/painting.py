"""Makes a piece from HTML, painting each slice on its own and keeping what it needs beside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from statblock.cache import digest
from statblock.render.fonts import FACES
from statblock.render.languages import ENGLISH, ENGLISH_SPAN
from statblock.render.pdf.fonts import font_id, own_font
from statblock.render.slices import POINTS_IN_A_PIXEL, REFERENCE, LaidOutBox, PdfObject, Pen, Slice
from statblock.render.typeset.calibration import take_lines
from statblock.render.typeset.engine import collector_paused, lay_out
from statblock.render.typeset.slicing import slice_box

_OVERHANG = 100


def set_piece(
    html: str,
    css: str,
    font_files: dict[str, bytes],
    as_specimen: bool = False,
    marks_english: bool = False,
) -> LaidOutBox:
    """Slices the body's one child. The fonts that it uses are added to `font_files`."""
    document = lay_out(html, css)
    page = document.pages[0]._page_box
    body = page.children[0].children[0]
    container = body.children[0] if len(body.children) == 1 else body
    own_fonts = dict(map(own_font, range(len(FACES)))) if as_specimen else {}
    font_files.update(own_fonts)
    with collector_paused():
        painter = _Painter(page, font_files, marks_english)
        painter.stencil_fonts = {f"T{n}": _reference(name) for n, name in enumerate(own_fonts)}
        slices, pens = [], {}
        cuts = list(slice_box(container))
        lines = list(take_lines(container)) if as_specimen else []
        for box, top, bottom, cost in cuts:
            drawing = painter.paint(box, top, bottom)
            slices.append(
                Slice(
                    top * POINTS_IN_A_PIXEL, bottom * POINTS_IN_A_PIXEL, cost, [], drawing=drawing
                )
            )
            if box.element is not None and (name := box.element.get("data-pen")):
                pens[name] = painter.pen(box, drawing)
        above = container.border_top_width + container.padding_top
        below = container.border_bottom_width + container.padding_bottom
        return LaidOutBox(
            width=container.margin_width() * POINTS_IN_A_PIXEL,
            slices=slices,
            inset=(above * POINTS_IN_A_PIXEL, below * POINTS_IN_A_PIXEL),
            resources=painter.freeze_resources(),
            objects=painter.objects,
            glyphs={name: {} for name in own_fonts} | painter.glyphs(),
            pens=pens,
            lines=lines,
        )


class _Painter:
    def __init__(self, page: Any, font_files: dict[str, bytes], marks_english: bool) -> None:
        import pydyf
        from tinycss2.color4 import D50, D65

        self._page, self._marks_english = page, marks_english
        self._font_files = font_files
        self._fonts: dict[object, Any] = {}
        self._font_ids: dict[str, str] = {}
        self._images: dict[str, Any] = {}
        self.objects: dict[str, PdfObject] = {}
        self.stencil_fonts: dict[str, bytes] = {}
        spaces = {
            name: pydyf.Array(
                (
                    "/Lab",
                    pydyf.Dictionary(
                        {"WhitePoint": pydyf.Array(white), "Range": "[-125 125 -125 125]"}
                    ),
                )
            )
            for name, white in (("lab-d50", D50), ("lab-d65", D65))
        }
        kinds = ("ExtGState", "XObject", "Pattern", "Shading")
        self._resources = {kind: pydyf.Dictionary() for kind in kinds}
        self._resources |= {"ColorSpace": pydyf.Dictionary(spaces), "Font": None}

    def paint(self, box: Any, top: float, bottom: float) -> bytes:
        from weasyprint.draw import draw_stacking_context
        from weasyprint.pdf.stream import Stream
        from weasyprint.stacking import StackingContext

        size = (self._page.width + 2 * _OVERHANG, bottom - top + 2 * _OVERHANG)
        area = (-_OVERHANG, top - _OVERHANG, *size)
        stream = Stream(self._fonts, area, self._resources, self._images, None, {}, None)
        if self._marks_english:
            stream.marked = partial(_marking_english, stream)
        draw_stacking_context(stream, StackingContext.from_box(box, self._page))
        return b"\n".join(map(self._freeze, stream.stream))

    def pen(self, box: Any, drawing: bytes) -> Pen:
        used = (font for font in self._fonts.values() if f"/{font.hash} ".encode() in drawing)
        red, green, blue = box.style["color"].to("srgb").coordinates
        return Pen(
            self._font_id(next(used)),
            box.style["font_size"] * POINTS_IN_A_PIXEL,
            (red or 0, green or 0, blue or 0),
            box.style["font_variant_caps"] == "small-caps",
        )

    def glyphs(self) -> dict[str, dict[int, str]]:
        found: dict[str, dict[int, str]] = {}
        for font in self._fonts.values():
            found.setdefault(self._font_id(font), {}).update(font.to_unicode)
        return found

    def freeze_resources(self) -> str:
        return self._keep(PdfObject(self._freeze(self._resources)))

    def _font_id(self, font: Any) -> str:
        if font.hash not in self._font_ids:
            axes = {"wght": font.weight, **font.variations} if "fvar" in font.tables else {}
            name = font_id(font.file_content, font.index, axes)
            self._font_files.setdefault(name, font.file_content)
            self._font_ids[font.hash] = name
        return self._font_ids[font.hash]

    def _keep(self, frozen: PdfObject) -> str:
        """Stores an object under the hash of its content, so that pieces can share it."""
        name = digest(frozen.dictionary, frozen.stream or b"")
        self.objects[name] = frozen
        return name

    def _freeze(self, value: Any) -> bytes:
        import pydyf

        if isinstance(value, bytes):
            return value
        if isinstance(value, pydyf.Stream):
            content = b"\n".join(map(self._freeze, value.stream))
            return _reference(self._keep(PdfObject(self._freeze(dict(value.extra)), content)))
        if isinstance(value, dict):
            entries = (
                b"/%s %s"
                % (key.encode(), self._freeze(self._missing(key) if each is None else each))
                for key, each in value.items()
                if each != {}
            )
            return b"<<%s>>" % b"".join(entries)
        if isinstance(value, list):
            return b"[%s]" % b" ".join(map(self._freeze, value))
        frozen: bytes = pydyf._to_bytes(value)
        return frozen

    def _missing(self, key: str) -> Any:
        """Returns the fonts or an image, which WeasyPrint fills in only for a whole file."""
        if key == "Font":
            used = {font.hash: _reference(self._font_id(font)) for font in self._fonts.values()}
            return used | self.stencil_fonts
        image = self._images[key]
        return image["image"].get_x_object(image["interpolate"], max(image["dpi_ratios"]))


@contextmanager
def _marking_english(stream: Any, box: Any, _: str) -> Iterator[None]:
    """Takes the place of the method that WeasyPrint calls around each box of text."""
    is_english = box.style["lang"] == ENGLISH
    if is_english:
        stream.stream.append(ENGLISH_SPAN)
    yield
    if is_english:
        stream.stream.append(b"EMC")


def _reference(name: str) -> bytes:
    return REFERENCE + name.encode() + REFERENCE
