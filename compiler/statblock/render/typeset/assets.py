"""Keeps what the items of one box refer to: text styles, fonts, bitmaps and opaque drawings."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from statblock.cache import digest
from statblock.render.display import REFERENCE, Image, PdfObject, TextStyle
from statblock.render.frames import Rectangle
from statblock.render.pdf.fonts import font_id
from statblock.render.slices import POINTS_IN_A_PIXEL, bitmap_name


def in_points(pixels: Sequence[float]) -> Rectangle:
    x, y, width, height = (each * POINTS_IN_A_PIXEL for each in pixels)
    return x, y, width, height


class Assets:
    def __init__(self, files: dict[str, bytes]) -> None:
        """Fonts and bitmaps are added to `files`."""
        self._files = files
        self._fonts: dict[object, Any] = {}
        self._font_names: dict[str, str] = {}
        self._images: dict[str, Any] = {}
        self._drawn: dict[tuple[Any, float, float], Image] = {}
        self.styles: dict[TextStyle, int] = {}
        self.objects: dict[str, PdfObject] = {}
        self.bitmaps: dict[str, None] = {}
        self.stream = self._new_stream((0, 0, 0, 0))

    def style(self, style: TextStyle) -> int:
        return self.styles.setdefault(style, len(self.styles))

    def font_by_hash(self, name: str) -> Any:
        return next(font for font in self._fonts.values() if font.hash == name)

    def font_name(self, font: Any) -> str:
        if font.hash not in self._font_names:
            axes = {"wght": font.weight, **font.variations} if "fvar" in font.tables else {}
            name = font_id(font.file_content, font.index, axes)
            self._files.setdefault(name, font.file_content)
            self._font_names[font.hash] = name
        return self._font_names[font.hash]

    def glyphs(self) -> dict[str, dict[int, str]]:
        found: dict[str, dict[int, str]] = {}
        for font in self._fonts.values():
            found.setdefault(self.font_name(font), {}).update(font.to_unicode)
        return found

    def image(self, image: Any, place: Rectangle, style: Any) -> Image:
        """Returns one of WeasyPrint's images as an item. `place` is in pixels."""
        x, y, width, height = place
        if (key := (image, width, height)) not in self._drawn:
            if source := _source(image):
                size = (width * POINTS_IN_A_PIXEL, height * POINTS_IN_A_PIXEL)
                self._drawn[key] = Image(self._bitmap(source), 0, 0, *size)
            else:
                self._drawn[key] = self.opaque(
                    lambda stream: image.draw(stream, width, height, style), (0, 0, width, height)
                )
        return replace(self._drawn[key], x=x * POINTS_IN_A_PIXEL, y=y * POINTS_IN_A_PIXEL)

    def opaque(self, draw: Callable[[Any], object], bounds: Rectangle) -> Image:
        """Returns what WeasyPrint draws within these pixels, as one item."""
        x, y, width, height = bounds
        stream = self._new_stream(bounds)
        draw(stream)
        matrix = (1 / width, -1 / height, -x / width, 1 + y / height)
        stream.extra = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": [x, y, x + width, y + height],
            "Matrix": b"[%.9f 0 0 %.9f %.9f %.9f]" % matrix,
            "Resources": stream._resources,
        }
        return Image(self._keep(stream), *in_points(bounds))

    def _new_stream(self, bounds: Rectangle) -> Any:
        from tinycss2.color4 import D50, D65
        from weasyprint.pdf.stream import Stream

        spaces = {
            name: ["/Lab", {"WhitePoint": list(white), "Range": "[-125 125 -125 125]"}]
            for name, white in (("lab-d50", D50), ("lab-d65", D65))
        }
        resources: dict[str, Any] = {
            kind: {} for kind in ("ExtGState", "XObject", "Pattern", "Shading")
        }
        resources |= {"ColorSpace": spaces, "Font": None}
        return Stream(self._fonts, bounds, resources, self._images, None, {}, None)

    def _bitmap(self, source: bytes) -> str:
        self._files.setdefault(name := bitmap_name(source), source)
        self.bitmaps[name] = None
        return name

    def _keep(self, stream: Any) -> str:
        """Stores a stream under the hash of its content, so that boxes can share it."""
        content = b"\n".join(map(self._freeze, stream.stream))
        extra = dict(stream.extra)
        if "Resources" in extra:
            # WeasyPrint fills in fonts and images only for a whole file.
            resources = extra["Resources"] = dict(extra["Resources"])
            resources["Font"] = {
                font.hash: _reference(self.font_name(font))
                for font in self._fonts.values()
                if f"/{font.hash} ".encode() in content
            }
            resources["XObject"] = {
                name: _reference(self._bitmap(_source(self._images[name]["image"])))
                if each is None
                else each
                for name, each in resources["XObject"].items()
            }
            if b"/lab-" not in content:
                del resources["ColorSpace"]
        frozen = PdfObject(self._freeze(extra), content)
        self.objects[name := digest(frozen.dictionary, content)] = frozen
        return name

    def _freeze(self, value: Any) -> bytes:
        import pydyf

        if isinstance(value, bytes):
            return value
        if isinstance(value, pydyf.Stream):
            return _reference(self._keep(value))
        if isinstance(value, dict):
            entries = (
                b"/%s %s" % (key.encode(), self._freeze(each))
                for key, each in value.items()
                if each != {}
            )
            return b"<<%s>>" % b"".join(entries)
        if isinstance(value, list):
            return b"[%s]" % b" ".join(map(self._freeze, value))
        frozen: bytes = pydyf._to_bytes(value)
        return frozen


def _source(image: Any) -> bytes:
    """Returns a bitmap's source, and nothing for any other image."""
    if hasattr(image, "source"):
        return bytes(image.source)
    return bytes(image.image_data.data) if hasattr(image, "image_data") else b""


def _reference(name: str) -> bytes:
    return REFERENCE + name.encode() + REFERENCE
