"""Reads and finds files on disk."""

import errno
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from statblock.diagnostics import Report, Span
from statblock.limits import LARGEST_DOCUMENT, LARGEST_FILE
from statblock.paths import folded, real_identity
from statblock.project import codes
from statblock.resolve.sources import normal
from statblock.storage import is_held_open, write_atomically

_DOCUMENTS = (".pdf", ".docx", ".odt", ".epub")


class DiskSources:
    def read(self, path: Path) -> bytes:
        try:
            status = path.stat()
        except ValueError:
            raise FileNotFoundError(errno.ENOENT, "") from None
        if stat.S_ISDIR(status.st_mode):
            raise OSError(errno.EISDIR, "it is a folder")
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        most = LARGEST_DOCUMENT if path.suffix.lower() in _DOCUMENTS else LARGEST_FILE
        if status.st_size > most:
            raise OSError(errno.EFBIG, f"it is larger than {most // 2**20} megabytes")
        return path.read_bytes()

    def monster_files(self, folder: Path) -> list[Path] | None:
        return files_under(folder, (".mon",)) if self.is_folder(folder) else None

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)


def files_under(folder: Path, suffixes: Iterable[str]) -> list[Path]:
    """Returns the files at any depth and in order, without hidden ones or Office's lock files."""
    endings = tuple(suffixes)
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [
            normal(Path(parent, name))
            for name in names
            if name.lower().endswith(endings) and not name.startswith((".", "~$"))
        ]
    # Windows would sort paths without regard to capitals, and a book would differ there.
    return sorted(found, key=lambda path: path.parts)


def source_files(paths: Iterable[Path], sources: DiskSources) -> list[Path]:
    """Returns each file once. A folder gives its .mon files or, if it has none, its JSON."""
    found: dict[str, Path] = {}
    for path in paths:
        inside = [normal(path)]
        if sources.is_folder(path):
            inside = files_under(path, (".mon",)) or files_under(path, (".json",))
        for file in inside:
            found.setdefault(real_identity(file), file)
    return list(found.values())


class FileSet:
    """Knows some files by any of their names, even in other capitals where those do not count."""

    def __init__(self, paths: Iterable[bytes]) -> None:
        self._numbers = set(map(_number, paths)) - {None}

    def __contains__(self, path: Path) -> bool:
        return bool(self._numbers) and _number(path) in self._numbers


def _number(path: Path | bytes) -> tuple[int, int] | str | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    # Some network and cloud drives give every file the number 0.
    return (status.st_dev, status.st_ino) if status.st_ino else real_identity(os.fsdecode(path))


def through_link(path: Path) -> Path:
    """Returns where to save a user's own file, since saving onto a link would replace it."""
    return Path(os.path.realpath(path)) if os.path.islink(path) else path


def in_other_case(path: Path) -> Path | None:
    """Returns the path that Windows or macOS would find in place of one that does not exist."""
    found = Path()
    for part in path.parts:
        if not os.path.lexists(found / part):
            try:
                part = min(name for name in os.listdir(found) if folded(name) == folded(part))
            except (OSError, ValueError):
                return None
        found /= part
    return found if found != path and os.path.exists(found) else None


def save(path: Path, content: bytes, report: Report) -> bool:
    """Returns whether the file was saved, and otherwise reports why not."""
    try:
        write_atomically(path, content)
    except OSError as problem:
        report_unsaved(path, problem, report)
        return False
    return True


def report_unsaved(path: Path, problem: OSError, report: Report) -> None:
    why = (problem.strerror or "the system refused").lower()
    hint = "Allow writing to it, or choose another place."
    if is_held_open(problem):
        why = "another program has it open"
        program = "the PDF viewer or preview pane" if path.suffix == ".pdf" else "the program"
        hint = f"Close it in {program} that shows it, and try again. The file is unchanged."
    elif isinstance(problem, FileExistsError | NotADirectoryError):
        why = f"'{path.parent}' is not a folder"
    elif problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        hint = "Make room on the disk, or choose another. What was there before is unchanged."
    report.add(codes.UNWRITABLE_FILE, Span.of_file(path), f"This cannot be saved: {why}.", hint)
