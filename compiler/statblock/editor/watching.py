"""Waits for saves to a project's files, and to the files that they reach."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from pathlib import Path
from threading import Event

from statblock.decoding import decode
from statblock.paths import folded
from statblock.project.confinement import SETTINGS_NAME, ProjectSources
from statblock.project.files import DiskSources, files_under, source_files
from statblock.project.settings.themes import OVERRIDABLE

_MAY_REACH_OTHERS = re.compile(r"\b(use|image|map|cover)\b", re.IGNORECASE)
_CSS_ADDRESS = re.compile(r"""url\(\s{0,9}["']?([^"')\0]{1,250}?)["']?\s{0,9}\)""", re.IGNORECASE)
_BUILT_PAGE = '<meta name="generator" content="statblock">'
_NEVER_WATCHED = ("node_modules", "__pycache__", "site-packages")
_IDLE_MILLISECONDS = 50
_CLOCK_SECONDS = 2
"""How far a file's time may lag behind the clock."""

Reached = Callable[[], Iterable[Path]]


def real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))


class NotingSources:
    """Keeps the real path of every file and folder asked for, even one that is missing."""

    def __init__(self, sources: ProjectSources) -> None:
        self._sources = sources
        self.asked: set[Path] = set()
        self.real_paths: dict[Path, Path] = {}
        """By the name under which each was asked for."""

    def read(self, path: Path) -> bytes:
        self._note(path)
        return self._sources.read(path)

    def monster_files(self, folder: Path) -> list[Path] | None:
        self._note(folder)
        return self._sources.monster_files(folder)

    def _note(self, path: Path) -> None:
        if self._sources.holds(path):
            with contextlib.suppress(ValueError):
                self.real_paths[path] = real(path)
                self.asked.add(self.real_paths[path])


def changes(
    roots: Iterable[Path],
    reach: Reached | ProjectSources,
    stop: Event | None = None,
    quiet_milliseconds: int = 50,
    reaches_further: Event | None = None,
) -> Iterator[set[Path]]:
    """Yields the real paths saved or removed in each burst. Watching begins with this call, so
    that nothing saved during a first build is missed.

    A root is a file or a folder. A caller that knows what its sources read says so in `reach`;
    given what they may read instead, the watcher compiles them to find out. A caller that learns
    of more files between saves sets `reaches_further`.
    """
    watcher = _Watcher(list(roots), reach, quiet_milliseconds)
    return watcher.bursts(stop or Event(), reaches_further or Event())


class _Watcher:
    def __init__(self, roots: list[Path], reach: Reached | ProjectSources, quiet: int) -> None:
        self._roots = list(map(real, roots))
        self._quiet = quiet
        self._reads: dict[Path, set[Path]] = {}
        self._reached = reach if callable(reach) else partial(self._read_by_sources, reach)
        self._named: set[Path] = set()
        self._trees: set[Path] = set()
        self._folders: set[Path] = set()
        self._spellings: dict[str, set[Path]] = {}
        self._stream: Generator[set[tuple[object, str]], None, None] | None = None
        self._pending: set[Path] = set()
        self._survey()

    def bursts(self, stop: Event, reaches_further: Event) -> Iterator[set[Path]]:
        try:
            # A first build may have found more to watch.
            self._survey()
            last_save = time.time()
            while not stop.is_set():
                touched, self._pending = self._as_named(self._pending | self._next()), set()
                saved = set(filter(self._matters, touched))
                if saved:
                    last_save = time.time()
                    yield saved
                    self._reads = {
                        file: read
                        for file, read in self._reads.items()
                        if not is_affected(read, saved)
                    }
                is_late, known = reaches_further.is_set(), self._named
                if is_late:
                    reaches_further.clear()
                if saved or is_late or any(map(os.path.isdir, touched)):
                    self._survey(renew=bool(touched & self._folders))
                if is_late:
                    # These may have been saved after they were read, and before they were watched.
                    self._pending.update(_changed_since(last_save, self._named - known))
        finally:
            if self._stream:
                self._stream.close()

    def _next(self) -> set[Path]:
        return {Path(name) for _, name in next(self._stream, ())} if self._stream else set()

    def _as_named(self, touched: set[Path]) -> set[Path]:
        """Keeps what is watched, and adds the spellings under which it was read. On macOS,
        `Art/Map.svg` opens `art/map.svg`, but a save is reported only under the latter."""
        found = set(touched)
        for path in touched:
            found.update(self._spellings.get(folded(str(path)), ()))
            found.update(
                each / path.name for each in self._spellings.get(folded(str(path.parent)), ())
            )
        return {
            path
            for path in found
            if path in self._named or not self._folders.isdisjoint((path, path.parent))
        }

    def _matters(self, path: Path) -> bool:
        if path in self._named or path.name == SETTINGS_NAME:
            return True
        if path.name.startswith(".") or path.parent not in self._trees:
            return False
        if path in self._trees:
            return not path.exists()
        if path.name in OVERRIDABLE:
            return _BUILT_PAGE not in _text(path)
        return path.suffix.lower() in (".mon", ".css")

    def _survey(self, renew: bool = False) -> None:
        """Finds the folders to watch. Editors save by replacing the file, so files will not do,
        and hidden folders can be huge, so neither will whole trees."""
        named = {*self._roots, *self._reached()}
        self._trees = {folder for top in filter(os.path.isdir, named) for folder in _tree(top)}
        sheets = [path for path in named if path.suffix.lower() == ".css"]
        sheets += (path for root in self._roots for path in files_under(root, (".css",)))
        self._named = named.union(*map(_named_by_css, sheets))
        parents = {path.parent for path in self._named - self._trees}
        folders = self._trees | set(map(_nearest_folder, parents))
        self._spellings = {}
        for path in self._named | folders:
            self._spellings.setdefault(folded(str(path)), set()).add(path)
        if folders == self._folders and not renew:
            return
        if self._stream:
            # A new folder may have been filled before it was watched.
            for folder in folders - self._folders:
                with contextlib.suppress(OSError):
                    self._pending.update(folder.iterdir())
        self._listen(folders)

    def _listen(self, folders: set[Path]) -> None:
        from watchfiles import watch

        # Windows cannot rename a folder while one inside it is watched, but watches a tree cheaply.
        whole_trees = sys.platform == "win32"
        stream = watch(
            *(each for each in folders if not whole_trees or folders.isdisjoint(each.parents)),
            watch_filter=None,
            step=self._quiet,
            rust_timeout=_IDLE_MILLISECONDS,
            yield_on_timeout=True,
            recursive=whole_trees,
            ignore_permission_denied=True,
        )
        try:
            # The new watch starts before the old one ends, which leaves no gap.
            self._pending |= {Path(name) for _, name in next(stream)}
        except FileNotFoundError:
            self._listen(set(map(_nearest_folder, folders)))
            return
        self._pending |= self._next()
        if self._stream:
            self._stream.close()
        self._stream, self._folders = stream, folders  # type: ignore[assignment]

    def _read_by_sources(self, project: ProjectSources) -> set[Path]:
        files = source_files(self._roots, project)
        self._reads = {file: self._reads.get(file) or _read_by(file, project) for file in files}
        return set().union(*self._reads.values())


def is_affected(read: set[Path], saved: Iterable[Path]) -> bool:
    """Whether a save touches what was read. A folder that was read counts for its monsters."""
    return any(
        path in read or (path.suffix.lower() == ".mon" and not read.isdisjoint(path.parents))
        for path in saved
    ) or any(each.is_relative_to(path) for path in saved if not path.suffix for each in read)


def _read_by(file: Path, project: ProjectSources) -> set[Path]:
    sources = NotingSources(project)
    if file.suffix.lower() == ".mon" and _MAY_REACH_OTHERS.search(_text(file)):
        from statblock.pipeline import Compiler

        Compiler(sources, validate=False).compile_file(file)
    return sources.asked | {real(file)}


def _changed_since(moment: float, paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        with contextlib.suppress(OSError):
            if path.is_file() and path.stat().st_mtime > moment - _CLOCK_SECONDS:
                yield path


def _text(path: Path) -> str:
    try:
        return decode(DiskSources().read(path)).text
    except (OSError, UnicodeError):
        return ""


def _named_by_css(sheet: Path) -> set[Path]:
    addresses = _CSS_ADDRESS.findall(_text(sheet))
    return {real(sheet.parent / each) for each in addresses if ":" not in each and each[0] != "#"}


def _tree(top: Path) -> Iterator[Path]:
    for parent, folders, _ in os.walk(top):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NEVER_WATCHED]
        yield Path(parent)


def _nearest_folder(path: Path) -> Path:
    return next(filter(os.path.isdir, (path, *path.parents)))
