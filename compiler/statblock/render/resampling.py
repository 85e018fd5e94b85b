"""Scales a bitmap down, brings it into sRGB, and saves it in the format that suits it."""

import contextlib
import io

from PIL import Image

from statblock.resolve.bitmaps import PNG_START

_SCREEN_QUALITY, _PRINT_QUALITY = 80, 92
_SMALL = 50_000
"""Bytes of a PNG that is not worth any loss."""


def resampled(data: bytes, size: tuple[int, int], finely: bool) -> bytes:
    """Returns a checked PNG or JPEG at that size. Drawings and what is transparent stay PNG."""
    image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    is_png, profile = data.startswith(PNG_START), image.info.get("icc_profile")
    if not is_png and image.size == size and image.mode != "CMYK" and not profile:
        return data
    # A JPEG can be read at a half, a quarter or an eighth of its size, in as much less memory.
    drafted = image.draft(None, size)
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    if image.has_transparency_data:
        mode += "A"
    if image.mode != mode:
        image = image.convert(mode)
    image = image.resize(size, Image.Resampling.LANCZOS, drafted and drafted[1], reducing_gap=2)
    alpha = image.getchannel("A") if mode.endswith("A") else None
    image = _in_srgb(image.convert(mode.removesuffix("A")), profile)
    image.info = {}
    if alpha and alpha.getextrema() != (255, 255):
        image.putalpha(alpha)
        return _saved(image, "PNG")
    quality, subsampling = (_PRINT_QUALITY, 0) if finely else (_SCREEN_QUALITY, 2)
    jpeg = _saved(image, "JPEG", quality=quality, subsampling=subsampling)
    if is_png and len(png := _saved(image, "PNG")) <= max(_SMALL, 2 * len(jpeg)):
        return png
    return jpeg


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and image.mode != "L":
        from PIL import ImageCms

        # A profile that cannot be read is ignored, as viewers ignore it.
        with contextlib.suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            image = converted or image
    return image.convert("RGB") if image.mode == "CMYK" else image


def _saved(image: Image.Image, kind: str, **how: int) -> bytes:
    saved = io.BytesIO()
    image.save(saved, kind, **how)
    return saved.getvalue()
