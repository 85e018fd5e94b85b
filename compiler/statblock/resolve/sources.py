"""Where files come from. The compiler itself does no I/O."""

import errno
from collections.abc import Mapping
from os import fsdecode, fsencode
from os.path import normpath
from pathlib import Path
from typing import Protocol

from statblock.decoding import WINDOWS_LATIN, encoding_name
from statblock.diagnostics import Report, Source, Span
from statblock.resolve import codes


class OutsideProjectError(PermissionError):
    def __init__(self) -> None:
        super().__init__(errno.EACCES, "it leads outside the project, and --allow does not name it")


class WrongCaseError(FileNotFoundError):
    def __init__(self, meant: Path) -> None:
        why = f"there is no such file or folder, but there is '{meant}', and capitals count"
        super().__init__(errno.ENOENT, why)


class Sources(Protocol):
    def read(self, path: Path) -> bytes:
        """Returns a file's bytes. Raises OSError, whose `strerror` is shown to the user."""

    def monster_files(self, folder: Path) -> list[Path] | None:
        """Lists the .mon files at any depth, in order; None if this is not a folder."""


class MemorySources:
    def __init__(self, files: Mapping[str, str | bytes]) -> None:
        self._files = {
            normal(Path(name)): text.encode(errors="replace") if isinstance(text, str) else text
            for name, text in files.items()
        }

    def read(self, path: Path) -> bytes:
        if normal(path) not in self._files:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        return self._files[normal(path)]

    def monster_files(self, folder: Path) -> list[Path] | None:
        inside = sorted(path for path in self._files if normal(folder) in path.parents)
        return [path for path in inside if path.suffix.lower() == ".mon"] if inside else None


def normal(path: Path) -> Path:
    return Path(normpath(path))


def beside(file: Path, written: str) -> Path:
    """Resolves a path as written in `file`, with either kind of slash."""
    try:
        fsencode(written)
    except UnicodeEncodeError:  # The locale is ASCII, but names on the disk are UTF-8.
        written = fsdecode(written.encode(errors="replace"))
    return normal(file.parent / written.replace("\\", "/"))


def why_unreadable(problem: OSError) -> str:
    if isinstance(problem, WrongCaseError):
        return str(problem.strerror)
    if isinstance(problem, FileNotFoundError):
        return "there is no such file or folder"
    return (problem.strerror or "it could not be opened").lower()


def report_outside(path: Path, where: Span, report: Report) -> None:
    hint = "Move it into the project. If you trust this file, add --allow and that folder."
    report.add(codes.OUTSIDE_PROJECT, where, f"'{path}' leads outside the project.", hint)


def read_source(sources: Sources, path: Path, asked_at: Span, report: Report) -> Source | None:
    try:
        source = Source.decode(path, sources.read(path))
    except OutsideProjectError:
        report_outside(path, asked_at, report)
        return None
    except OSError as problem:
        why, hint = why_unreadable(problem), "Check the path."
        if asked_at.source.text:
            hint = "Check the path, which starts from the folder that this file is in."
    except UnicodeError:
        why = "it is not plain text in UTF-8, UTF-16 or Windows-1252"
        hint = "Save it as plain text, in UTF-8."
    else:
        report_encoding(source, report)
        return source
    report.add(codes.UNREADABLE_FILE, asked_at, f"'{path}' cannot be read: {why}.", hint)
    return None


def report_encoding(source: Source, report: Report) -> None:
    """Warns of a file whose encoding is a guess, at the first character that is not UTF-8."""
    if source.encoding != WINDOWS_LATIN:
        return
    try:
        source.text.encode(WINDOWS_LATIN).decode()
    except UnicodeDecodeError as problem:
        where = Span(source, problem.start, problem.start + 1)
        report.add(
            codes.NOT_UTF_8,
            where,
            f"This '{where.text}' is not saved as UTF-8, so the whole file is read as "
            f"{encoding_name(source.encoding)}.",
            "Save the file as UTF-8. If its other accents or quotation marks print wrongly, "
            "open it as UTF-8 and type this character again.",
        )
