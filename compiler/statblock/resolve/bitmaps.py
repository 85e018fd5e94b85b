"""Checks a bitmap, and makes it a PNG or JPEG that holds only what is needed to show it."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from statblock.limits import MOST_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

PNG_START, JPEG_START = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
DAMAGED = "it is damaged or cut short"
NOT_A_PICTURE = "it is not a PNG, JPEG, SVG, WebP, GIF, TIFF, BMP or AVIF"

# Not all that Pillow knows: for some, such as EPS, it would start another program.
# TGA is last, because it has no signature.
_FORMATS = [
    "PNG",
    "JPEG",
    "WEBP",
    "GIF",
    "TIFF",
    "BMP",
    "AVIF",
    "JPEG2000",
    "PSD",
    "PPM",
    "QOI",
    "PCX",
    "ICO",
    "DDS",
    "TGA",
]
_COLORS_OF_A_DRAWING = 2**16

# Pixels, their colors and shape, and the frames of an animation.
_PNG_CHUNKS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT pHYs acTL fcTL fdAT".split()
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_END, _JPEG_COMMENT, _JPEG_APPLICATIONS = 0xD9, 0xFE, range(0xE0, 0xF0)
# These say how to read the colors.
_JPEG_SEGMENTS = {0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_ORIENTATION, _TURNED = 0x0112, range(2, 9)
_JPEG_QUALITY = 95


class BadPictureError(Exception):
    """A picture cannot be used. The message says why, as a clause."""


def clean_bitmap(data: bytes) -> tuple[bytes, int]:
    """Returns it as a PNG or JPEG, upright and without metadata, and its number of pixels."""
    from PIL import Image, ImageFile, UnidentifiedImageError

    too_large = BadPictureError(f"it has more than {MOST_PIXELS // 10**6} million pixels")
    is_usual = data.startswith((PNG_START, JPEG_START))
    # WeasyPrint turns this on for the whole process.
    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _opened(data)
            pixels = image.width * image.height
            if pixels > MOST_PIXELS:
                raise too_large
            image.draft(None, (1, 1))  # A JPEG is read to its end, but at an eighth of the size.
            image.load()
            turned = "exif" in image.info and image.getexif().get(_ORIENTATION) in _TURNED
            if turned or image.mode.startswith("I") or not is_usual:
                data = _saved_afresh(_opened(data) if data.startswith(JPEG_START) else image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadPictureError(DAMAGED if is_usual else NOT_A_PICTURE) from None
    except (BadPictureError, MemoryError):
        raise
    except Exception:  # Each of Pillow's readers fails in its own way.
        raise BadPictureError(DAMAGED) from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient
    return b"".join(_png_parts(data) if data.startswith(PNG_START) else _jpeg_parts(data)), pixels


def _opened(data: bytes) -> "Image":
    from PIL import Image

    if data.startswith((PNG_START, JPEG_START)):
        return Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    Image.init()
    return Image.open(io.BytesIO(data), formats=[it for it in _FORMATS if it in Image.OPEN])


def _saved_afresh(image: "Image") -> bytes:
    """Turns it as its EXIF data says, and brings it down to the 8 bits that print."""
    from PIL import ImageOps

    kind, profile, saved = image.format, image.info.get("icc_profile"), io.BytesIO()
    orientation = image.getexif().get(_ORIENTATION)
    # Pillow writes the other tags back, and fails on those that some cameras get wrong.
    image.getexif().clear()
    image.getexif()[_ORIENTATION] = orientation if orientation in _TURNED else 1
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = _in_eight_bits(image)
    elif image.mode == "F":
        image = image.point(lambda level: level * 255).convert("L")
    elif image.mode not in ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK"):
        image, profile = image.convert("RGBA" if image.has_transparency_data else "RGB"), None
    is_photo = kind != "PNG" and image.mode == "RGB" and not image.getcolors(_COLORS_OF_A_DRAWING)
    kind = "JPEG" if kind in ("JPEG", "MPO") or is_photo or image.mode == "CMYK" else "PNG"
    image.save(saved, kind, icc_profile=profile, quality=_JPEG_QUALITY, subsampling=0)
    return saved.getvalue()


def _in_eight_bits(image: "Image") -> "Image":
    clear, levels = image.info.pop("transparency", None), image.convert("I")
    gray = levels.point([level >> 8 for level in range(2**16)], "L")
    if clear is not None:
        gray.putalpha(levels.point([0 if level == clear else 255 for level in range(2**16)], "L"))
    return gray


def _png_parts(data: bytes) -> Iterator[bytes]:
    yield PNG_START
    start, kind = len(PNG_START), b""
    while start < len(data) and kind != b"IEND":
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if (kind := data[start + 4 : start + 8]) in _PNG_CHUNKS:
            yield data[start:end]
        start = end


def _jpeg_parts(data: bytes) -> Iterator[bytes]:
    """Stops at the end of the first picture, after which phones store others, and films."""
    start = 0
    while marker := _JPEG_MARKER.search(data, start):
        yield data[start : marker.start()]
        kind, inside = marker[0][1], marker.end() + 2
        if kind == _JPEG_END:
            yield marker[0]
            return
        start = marker.end() + int.from_bytes(data[marker.end() : inside])
        content = data[inside:start]
        if kind == _JPEG_APPLICATIONS[0] and content.startswith(b"JFIF\0"):
            yield marker[0] + b"\0\x10" + content[:12].ljust(14, b"\0")  # Without its thumbnail.
        elif (kind not in _JPEG_APPLICATIONS and kind != _JPEG_COMMENT) or (
            kind in _JPEG_SEGMENTS and content.startswith(_JPEG_SEGMENTS[kind])
        ):
            yield data[marker.start() : start]
    yield data[start:]
