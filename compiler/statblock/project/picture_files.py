"""Checks each picture once, and has compiled results name its file in place of holding it."""

import os
from pathlib import Path

from msgspec import Struct, msgpack

from statblock.cache import Cache, digest
from statblock.model.picture import PictureFile
from statblock.project.version import compiler_version
from statblock.resolve.pictures import CleanPicture, clean_picture, size_in_pixels


class _Checked(Struct, array_like=True):
    picture: CleanPicture
    """Without its data."""
    size: tuple[float, float]


def picture_file(path: Path, content: bytes, checksum: str, cache: Cache) -> CleanPicture:
    """Returns the picture with a `PictureFile` as its data, or raises BadPictureError."""
    key = digest(compiler_version(), checksum)
    if (stored := cache.get("pictures", key)) is None:
        clean = clean_picture(content)
        stored = msgpack.encode(_Checked(clean._replace(data=b""), size_in_pixels(clean.data)))
        cache.put("pictures", key, stored)
    checked = msgpack.decode(stored, type=_Checked)
    file = PictureFile(checksum, os.fsencode(path), len(content), *checked.size)
    return checked.picture._replace(data=file.as_data())
