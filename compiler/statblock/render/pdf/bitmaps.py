"""Embeds a JPEG or a PNG in a PDF, without unpacking it where that can be helped."""

import io
import struct
from collections.abc import Iterator

from statblock.render.pdf.file import PdfFile, with_stream

_SPACES = {"L": b"/DeviceGray", "RGB": b"/DeviceRGB"}


def image_object(content: bytes, file: PdfFile) -> bytes:
    """Returns the object for a picture in gray or sRGB. Its transparency is added to the file."""
    from PIL import Image

    with Image.open(io.BytesIO(content), formats=("JPEG", "PNG")) as image:
        start = (
            b"<</Type /XObject/Subtype /Image/Width %d/Height %d/BitsPerComponent 8" % image.size
        )
        start += b"/Interpolate true/ColorSpace "
        if image.mode in _SPACES and image.format != "PNG":
            return with_stream(start + _SPACES[image.mode] + b"/Filter /DCTDecode>>", content)
        if image.mode in _SPACES and not image.has_transparency_data and _is_plain(content):
            return with_stream(
                b"%s%s/Filter /FlateDecode/DecodeParms <</Predictor 15/Colors %d/Columns %d>>>>"
                % (start, _SPACES[image.mode], len(image.mode), image.width),
                b"".join(_rows(content)),
            )
        mode, mask = "L" if image.mode in ("L", "LA") else "RGB", b""
        if image.has_transparency_data:
            alpha = image.convert("RGBA").getchannel("A").tobytes()
            mask = b"/SMask " + file.add(start + b"/DeviceGray>>", alpha)
        return with_stream(start + _SPACES[mode] + mask + b">>", image.convert(mode).tobytes())


def _is_plain(png: bytes) -> bool:
    """Whether it has eight bits a sample, and is not interlaced."""
    return png[24] == 8 and not png[28]


def _rows(png: bytes) -> Iterator[bytes]:
    position = 8
    while position + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            yield png[position + 8 : position + 8 + length]
        position += length + 12
