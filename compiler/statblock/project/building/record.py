"""Records what builds wrote to a folder, so that a later one can remove what it no longer makes.

The record is a hidden file in the output folder, so it lasts as long as the files that it names.
It may come from a stranger, so no name in it is trusted.
"""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from statblock.cache import digest
from statblock.paths import real_identity
from statblock.project.files import DiskSources, FileSet, source_files
from statblock.project.settings.targets import Target
from statblock.render.outputs import Format
from statblock.storage import write_atomically

RECORD_NAME = ".statblock-outputs"


class Kind(Struct, frozen=True, order=True, omit_defaults=True):
    """What sort of file one is. A build answers only for the kinds that it makes."""

    folder: str
    layout: str
    format: str
    players: bool
    gathers: bool
    printer: str = ""

    @classmethod
    def of(cls, target: Target, format: Format) -> "Kind":
        gathers, printer = target.gathers(format), target.print or ""
        return cls(target.folder, target.layout, format, target.players, gathers, printer)


class _Origin(Struct, frozen=True, order=True):
    """What a build was asked to read, by paths that start from the output folder."""

    sources: tuple[str, ...]
    project: str
    """The project's folder, if its settings listed the sources."""


class _Group(Struct):
    origin: _Origin
    kind: Kind
    files: dict[str, str]
    """The checksum of each, by name."""


class _Stored(Struct):
    version: Literal[1]
    groups: list[_Group]


class Gone(Struct):
    """What became of the earlier outputs that a build no longer makes."""

    removed: list[Path] = []
    changed: list[Path] = []
    """Left for good, since someone has worked on them."""
    stuck: list[Path] = []
    """Left for a later build, since the system refused."""


class Record:
    """Takes note of one build's files, and then settles them with those of earlier builds."""

    def __init__(
        self, folder: Path, paths: Sequence[Path], files: Sequence[Path], root: Path, listed: bool
    ) -> None:
        """`files` are those found in `paths`, which are `listed` if the settings gave them."""
        self._folder, self._files = folder, files
        self._start = os.path.abspath(folder)
        sources = tuple(sorted(set(map(self._relative, paths))))
        self._origin = _Origin(sources, self._relative(root) if listed else "")
        self._path = folder / RECORD_NAME
        self._written: dict[Kind, dict[str, str]] = {}

    def wrote(self, kind: Kind, name: str, content: bytes) -> None:
        self._written.setdefault(kind, {})[name] = digest(content)

    def settle(self, targets: Iterable[Target], succeeded: bool, in_use: FileSet) -> Gone:
        """Saves the record. If the targets wrote all of their files, first removes the others.

        One that is `in_use` has become the user's, and is left for good.
        """
        kinds = {Kind.of(target, format) for target in targets for format in target.formats}
        rewritten = {(kind.folder, name) for kind, names in self._written.items() for name in names}
        before, gone = self._read(), Gone()
        kept = {(self._origin, kind): dict(files) for kind, files in self._written.items()}
        for group in before:
            kind = group.kind
            files = {
                name: checksum
                for name, checksum in group.files.items()
                if (kind.folder, name) not in rewritten
            }
            if succeeded and files and kind in kinds and self._covers(group):
                for name in list(files):
                    path = self._folder / kind.folder / name
                    if path in in_use or self._clear(kind, name, files[name], gone):
                        del files[name]
            if files:
                kept.setdefault((group.origin, kind), {}).update(files)
        groups = [_Group(*key, kept[key]) for key in sorted(kept)]
        if groups != before:
            # Without a record nothing is removed, which is no reason to fail a build.
            with contextlib.suppress(OSError):
                content = msgspec.json.encode(_Stored(1, groups), order="deterministic")
                write_atomically(self._path, msgspec.json.format(content) + b"\n")
        return gone

    def _read(self) -> list[_Group]:
        try:
            return msgspec.json.decode(DiskSources().read(self._path), type=_Stored).groups
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return []

    def _relative(self, path: Path) -> str:
        try:
            name = Path(os.path.relpath(path, self._start)).as_posix()
        except ValueError:  # It is on another drive.
            name = os.path.abspath(path)
        return name.encode(errors="backslashreplace").decode()

    def _covers(self, group: _Group) -> bool:
        """Whether this build has read all that is left of the sources of that one."""
        then, now = group.origin, self._origin
        if then.sources == now.sources or (then.project and then.project == now.project):
            return True
        if group.kind.gathers or any("\0" in each for each in then.sources):
            return False  # A book of other sources is another book.
        given = set(map(self._absolute, now.sources))
        earlier = list(map(self._absolute, then.sources))
        if all(given.isdisjoint((path, *path.parents)) for path in earlier):
            return False
        left = source_files(filter(os.path.lexists, earlier), DiskSources())
        return set(map(real_identity, left)) <= set(map(real_identity, self._files))

    def _absolute(self, name: str) -> Path:
        return Path(os.path.normpath(os.path.join(self._start, name)))

    def _clear(self, kind: Kind, name: str, checksum: str, gone: Gone) -> bool:
        """Removes the file if it is still as it was written. Returns whether to forget it."""
        path = self._folder / kind.folder / name
        if path.name != name or path.suffix != f".{kind.format}" or not self._is_inside(path):
            return True
        try:
            if digest(path.read_bytes()) != checksum:
                gone.changed.append(path)
            else:
                path.unlink()
                gone.removed.append(path)
        except OSError:
            gone.stuck.append(path)
            return False
        return True

    def _is_inside(self, path: Path) -> bool:
        """Whether it is an ordinary, visible file that lies in the output folder."""
        return (
            not path.name.startswith(".")
            and os.path.isfile(path)
            and not os.path.islink(path)
            and Path(os.path.realpath(path.parent)).is_relative_to(os.path.realpath(self._folder))
        )
