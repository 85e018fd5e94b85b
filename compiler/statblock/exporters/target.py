"""What every format offers."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from statblock.exporters.portable import Portable


class Exported(Struct):
    files: dict[str, bytes] = {}
    """By file name, which holds no folder."""
    left_out: list[tuple[str, str]] = []
    """A monster's name, and what the target cannot hold of it, such as "its map"."""


class Exporter(Struct, frozen=True):
    export: Callable[[Sequence[Portable], str], Exported]
    """Takes the monsters, no two with the same slug, and a title for the collection."""
