"""Reads the picture that a field names, and refuses one that cannot be drawn at a fair cost.

Metadata is taken out here, so that no output can hold it.
"""

import io
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from statblock.diagnostics import Report, Span
from statblock.diagnostics.suggest import shorten
from statblock.model.picture import Picture
from statblock.resolve import codes
from statblock.resolve.bitmaps import (
    JPEG_START,
    NOT_A_PICTURE,
    PNG_START,
    BadPictureError,
    clean_bitmap,
)
from statblock.resolve.compilation import Mention
from statblock.resolve.scope import Scope
from statblock.resolve.sources import (
    OutsideProjectError,
    Sources,
    beside,
    report_outside,
    why_unreadable,
)
from statblock.resolve.words import literal

EMBED_HINT = "In your drawing program, embed that file instead of linking it, and save again."


class CleanPicture(NamedTuple):
    media_type: Literal["image/png", "image/jpeg", "image/svg+xml"]
    data: bytes
    losses: tuple[str, ...] = ()
    """What it is drawn without, each as a clause that follows its name."""


@runtime_checkable
class PictureSources(Protocol):
    """Sources that check pictures themselves, and may give a `PictureFile` as the data."""

    def picture(self, path: Path) -> CleanPicture: ...


def resolve_picture(scope: Scope, name: str, sources: Sources) -> Picture | None:
    field = scope.draft.field(name)
    if field is None or not literal(field):
        return None
    # Taken from the text, because a backslash here is a Windows path's, not an escape.
    return read_picture(scope, field.text, field.span, sources)


def read_picture(
    scope: Scope, written: str, where: Span, sources: Sources, required: bool = True
) -> Picture | None:
    """Reads the picture at a path. Unless it is `required`, no fault of it is an error."""
    path = beside(where.source.path, written.strip('"“”'))
    scope.mentions.append(Mention("picture", path.name, where))
    try:
        return _picture(path.name, str(path), partial(_read, sources, path), where, scope.report)
    except OSError as problem:
        if required and isinstance(problem, OutsideProjectError):
            report_outside(path, where, scope.report)
            return None
        message = f"'{path}' is left out: {why_unreadable(problem)}."
        hint = "Check the path, which starts from the folder that this file is in."
        scope.report.add(codes.MISSING_PICTURE, where, message, hint)
    return None


def checked(picture: Picture | None, where: Span, report: Report) -> Picture | None:
    """Checks a picture that comes inside a compiled monster, and returns it if it is sound."""
    if picture is None:
        return None
    return _picture(picture.name, picture.name, partial(clean_picture, picture.data), where, report)


def _read(sources: Sources, path: Path) -> CleanPicture:
    if isinstance(sources, PictureSources):
        return sources.picture(path)
    return clean_picture(sources.read(path))


def _picture(
    name: str, path: str, read: Callable[[], CleanPicture], where: Span, report: Report
) -> Picture | None:
    try:
        clean = read()
    except BadPictureError as problem:
        hint = "Open it in a picture editor, and save it again as a PNG or JPEG of ordinary size."
        report.add(codes.MISSING_PICTURE, where, f"'{path}' is left out: {problem}.", hint)
        return None
    for loss in clean.losses:
        report.add(codes.MISSING_PICTURE, where, f"'{path}' {loss}.", EMBED_HINT)
    return Picture(name, clean.media_type, clean.data)


@lru_cache(maxsize=2)
def clean_picture(data: bytes) -> CleanPicture:
    """Returns a picture as outputs hold it, or raises BadPictureError."""
    if not data.removeprefix(BOM_UTF8).lstrip().startswith(b"<"):
        data = clean_bitmap(data)[0]
        return CleanPicture("image/png" if data.startswith(PNG_START) else "image/jpeg", data)
    from statblock.resolve.drawings import Drawing

    if b"<svg" not in data:
        raise BadPictureError(NOT_A_PICTURE)
    drawing = Drawing(data)
    losses = (
        f"is drawn without '{shorten(address, 80)}', which it links to on its line {line}"
        for line, address in dict.fromkeys(drawing.links)
    )
    return CleanPicture("image/svg+xml", drawing.data, tuple(losses))


def size_in_pixels(clean: bytes) -> tuple[float, float]:
    """Returns the width and height of what `clean_picture` gave."""
    if not clean.startswith((PNG_START, JPEG_START)):
        from statblock.resolve.drawings import drawing_size

        return drawing_size(clean)
    from PIL import Image

    with Image.open(io.BytesIO(clean), formats=("PNG", "JPEG")) as image:
        return image.size
