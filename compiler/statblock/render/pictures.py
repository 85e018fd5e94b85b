"""Gives each picture at its printed size.

A picture's `source` is its `Picture.data`: the bytes themselves or, in a build, a few that name
its file. Layout needs only its size, so whatever is cached holds the source and no pixels.
"""

import base64
import contextlib
import functools
import math
import os
import re
from collections.abc import Iterator
from contextvars import ContextVar

from msgspec import Struct

from statblock.cache import Cache, digest
from statblock.limits import LARGEST_FILE
from statblock.model.picture import Holder, Picture, PictureFile, with_picture_data
from statblock.render.options import RenderOptions
from statblock.render.paper import INCH
from statblock.render.problems import PictureChangedError
from statblock.resolve.bitmaps import JPEG_START, PNG_START

BITMAP_ADDRESS = re.compile(r"picture:[0-9a-f]{32}|data:image/(?:png|jpeg);base64,[A-Za-z0-9+/=]+")
"""What `address` returns for a bitmap."""
BITMAP_IN_HTML = re.compile(rf'(?<=src=")(?:{BITMAP_ADDRESS.pattern})|picture:[0-9a-f]{{32}}')
"""Users' text has its quotation marks escaped, so only a template can write the first."""
_SPANS_THE_PAGE = re.compile(
    r'<[^<>]*class="[^"]*\b(?:place-(?:wide|top|bottom|page)|cover|battle-map)\b'
)
UNNOTICED_CROP = 1 / 7
"""The usual upright shapes, from 2:3 to letter, lose less than this to each other."""
_MARKUP_BEFORE = 300
_POINTS_IN_A_PIXEL = INCH / 96


class Crop(Struct, frozen=True, order=True, array_like=True):
    """What a picture loses to fill its place."""

    share: float
    of: str
    """Its "width" or its "height"."""
    width: float
    """Of the place, in inches."""
    height: float


class PictureUse:
    """Where scaled pictures are kept while a file is made, and how finely each was printed."""

    def __init__(self, options: RenderOptions, cache: Cache, version: str = "") -> None:
        self.options, self.cache, self.version = options, cache, version
        self.coarsest: dict[str, tuple[float, float]] = {}
        """By `checksum`: the fewest pixels an inch, and the width in inches that gave those."""
        self.crops: dict[str, Crop] = {}
        """By `checksum`: the most that it lost."""


_use: ContextVar[PictureUse | None] = ContextVar("pictures", default=None)
# Only an address that was given out leads to a file, so a theme cannot make one up.
_addressed: dict[str, bytes] = {}


@contextlib.contextmanager
def using_pictures(options: RenderOptions, cache: Cache, version: str) -> Iterator[PictureUse]:
    """Has `at_printed_size` follow the options, and keep its work for this `version` of code."""
    token = _use.set(use := PictureUse(options, cache, version))
    try:
        yield use
    finally:
        _use.reset(token)


def note_crop(source: bytes, crop: Crop) -> None:
    if use := _use.get():
        name = checksum(source)
        use.crops[name] = max(use.crops.get(name, crop), crop)


def address(picture: Picture) -> str:
    """Returns what an `img` takes as its `src`."""
    if picture.media_type == "image/svg+xml" or not PictureFile.in_data(picture.data):
        return data_address(picture.media_type, whole(picture.data))
    name = f"picture:{digest(picture.data)}"
    _addressed[name] = picture.data
    return name


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def source_at(bitmap_address: str) -> bytes | None:
    """Returns the source behind a match of BITMAP_ADDRESS, unless there is no bitmap."""
    if bitmap_address.startswith("picture:"):
        return _addressed.get(bitmap_address)
    with contextlib.suppress(ValueError, OSError):
        data = base64.b64decode(bitmap_address.partition(",")[2])
        if data.startswith((PNG_START, JPEG_START)) and pixel_size(data):
            return data
    return None


def checksum(source: bytes) -> str:
    """Returns a name for the picture that does not depend on where its file is."""
    file = PictureFile.in_data(source)
    return file.checksum if file else digest(source)


def pixel_size(source: bytes) -> tuple[float, float]:
    if file := PictureFile.in_data(source):
        return file.width, file.height
    from statblock.resolve.pictures import size_in_pixels

    return size_in_pixels(source)


def whole(source: bytes) -> bytes:
    """Returns the picture at its full size, as compiled JSON carries it."""
    if not (file := PictureFile.in_data(source)):
        return source
    from statblock.resolve.pictures import clean_picture

    with contextlib.suppress(OSError), open(file.path, "rb") as opened:
        if digest(content := opened.read(LARGEST_FILE)) == file.checksum:
            return clean_picture(content).data
    raise PictureChangedError(f"'{os.fsdecode(file.path)}' changed while it was being printed")


def with_whole_pictures(value: Holder) -> Holder:
    """Returns a monster or the like with each picture's own bytes, as it is exported or saved."""
    return with_picture_data(value, functools.cache(whole))


def at_printed_size(source: bytes, width: float, height: float) -> bytes:
    """Returns a bitmap as a JPEG or an 8-bit PNG in sRGB or gray, no finer than it need be.

    The sizes are of the whole picture on the paper, in points, after every shrinking.
    """
    from statblock.render.resampling import resampled

    use = _use.get() or PictureUse(RenderOptions(), Cache(None))
    options = use.options
    across, down = pixel_size(source)
    inches = max(abs(width) / across, abs(height) / down, 1e-9) / INCH  # Of one pixel.
    name, found = checksum(source), (1 / inches, across * inches)
    use.coarsest[name] = min(use.coarsest.get(name, found), found)
    share = min(1, inches * options.pixels_an_inch)
    size = (math.ceil(round(across * share, 2)) or 1, math.ceil(round(down * share, 2)) or 1)
    key = digest(use.version, name, repr((size, options.pixels_an_inch)))
    if (scaled := use.cache.get("pictures", key)) is None:
        scaled = resampled(whole(source), size, finely=bool(options.bleed))
        use.cache.put("pictures", key, scaled)
    return scaled


def with_pictures_inside(html: str, options: RenderOptions) -> str:
    """Returns a page for the browser that carries each bitmap, as large as it could be printed."""
    sheet = options.sheet

    def carried(found: re.Match[str]) -> str:
        if not (source := source_at(found[0])):
            return found[0]
        across, down = pixel_size(source)
        before = html[max(0, found.start() - _MARKUP_BEFORE) : found.start()]
        if _SPANS_THE_PAGE.search(before.rpartition("</")[2]):
            points = max(sheet.width / across, sheet.height / down if down > across else 0)
        else:
            points = min(sheet.text_width / across, sheet.text_height / 2 / down)
        # A browser shows it at its own size, so it is never enlarged and never loses that size.
        points = min(points * sheet.scale, _POINTS_IN_A_PIXEL)
        data = at_printed_size(source, across * points, down * points)
        return data_address("image/png" if data.startswith(PNG_START) else "image/jpeg", data)

    return BITMAP_IN_HTML.sub(carried, html)
