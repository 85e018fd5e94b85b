"""Pictures, and where one stands on the page."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import astuple, replace

from statblock.model.base import Value

Placement = Literal["column", "wide", "top", "bottom", "page"]
Holder = TypeVar("Holder")
_FILE = b"\0file"


class Picture(Value, frozen=True):
    """A picture, carried whole so that the compiled monster needs no other file."""

    name: str
    """The file's name."""
    media_type: Literal["image/png", "image/jpeg", "image/svg+xml"]
    """The kind of picture."""
    data: bytes
    """The file's bytes, in Base64."""


class Figure(Value, frozen=True):
    """A picture among prose."""

    picture: Picture
    """The picture."""
    place: Placement = "column"
    """Where it stands: in a column, across both, to the paper's edges at the top or the bottom,
    or on a page of its own."""
    credit: str = ""
    """Who made it."""
    alt: str = ""
    """What it shows, for those who cannot see it."""


class PictureFile(Struct, frozen=True, array_like=True):
    """Stands for a picture's bytes during a build, so that no cache or worker gets a copy."""

    checksum: str
    path: bytes
    length: int
    width: float
    height: float
    """In pixels, once it is upright."""

    def as_data(self) -> bytes:
        return _FILE + msgpack.encode(self)

    @classmethod
    def in_data(cls, data: bytes) -> "PictureFile | None":
        return msgpack.decode(data[len(_FILE) :], type=cls) if data.startswith(_FILE) else None


def pictures_in(value: object) -> Iterator[Picture]:
    """Yields the pictures at any depth of a monster, a book, or a sequence of those."""
    if isinstance(value, Picture):
        yield value
    elif isinstance(value, Struct | tuple | list):
        for each in astuple(value) if isinstance(value, Struct) else value:
            yield from pictures_in(each)


def with_picture_data(value: Holder, change: Callable[[bytes], bytes]) -> Holder:
    """Returns the value with the data of each picture in it changed."""

    def changed(each: Any) -> Any:
        if isinstance(each, Picture):
            return replace(each, data=change(each.data))
        if not any(pictures_in(each)):
            return each
        if isinstance(each, Struct):
            fields = zip(each.__struct_fields__, map(changed, astuple(each)), strict=True)
            return replace(each, **dict(fields))
        return type(each)(map(changed, each))

    result: Holder = changed(value)
    return result
