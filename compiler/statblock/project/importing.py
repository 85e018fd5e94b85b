"""Converts a batch of other tools' files, and keeps the account of it."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics import Report
from statblock.importers.batch import Batch
from statblock.importers.document import Document, ReadingOptions, UnreadableError
from statblock.importers.formats import DOCUMENT_SUFFIXES, SUFFIXES, detect, reader_of
from statblock.importers.lifting.facts import called_in
from statblock.importers.lifting.lift import Lifted, lift
from statblock.importers.proofreading import Doubt
from statblock.importers.record import BrokenRecord, Record
from statblock.model.slug import slug
from statblock.paths import real_identity
from statblock.project.confinement import project_sources
from statblock.project.files import files_under, save
from statblock.resolve.sources import why_unreadable

_COUNTS = (
    *("entries", "entries_lifted", "attacks", "attacks_lifted", "attacks_by_ability"),
    *("attacks_reworded", "attacks_to_reword"),
)
_NONE_ON_THOSE_PAGES = (
    "No monster was found on those pages. --pages counts from the file's first page, whatever "
    "numbers are printed on them."
)
_FIRST_KEYS = {"converted", "lifted", "monsters", "failed", "skipped"}
"""What the report has held since the first release."""


class Found(Struct):
    file: str
    format: str
    record: Record


class Converted(Struct):
    name: str
    file: str
    where: str
    format: str
    output: str
    unplaced: list[str]
    page: int | None = None
    line: int | None = None
    doubts: list[Doubt] = []
    """Why it needs a look. What is in `unplaced` is here too."""
    remarks: list[str] = []


class Failed(Struct):
    name: str
    file: str
    where: str
    problem: str
    page: int | None = None
    line: int | None = None


class Note(Struct):
    """What a reader says of a whole file, such as which pages it could not read."""

    file: str
    text: str


class Account(Struct):
    """What became of each file and monster. This is also the JSON report."""

    converted: int = 0
    clean: int = 0
    """Those of the converted that have no doubts."""
    lifted: dict[str, int] = {}
    monsters: list[Converted] = []
    failed: list[Failed] = []
    skipped: list[str] = []
    """Files in a folder that hold no monster in any known format."""
    notes: list[Note] = []

    def fail(self, file: str, problem: str) -> None:
        self.failed.append(Failed("", file, "", problem))

    def fail_record(self, file: str, record: Record | BrokenRecord, problem: str) -> None:
        self.failed.append(Failed(record.name, file, record.where, problem, *_place(record)))

    def excuse(self, files: set[str]) -> None:
        """Makes notes of the failures in these files."""
        for each in self.failed:
            if each.file in files:
                place = f" at {each.where}" if each.where else ""
                self.notes.append(Note(each.file, f"Not converted{place}. {each.problem}"))
        self.failed = [each for each in self.failed if each.file not in files]


def _place(record: Record | BrokenRecord) -> tuple[int | None, int | None]:
    """Returns its page and its line. Some readers give the line only as `where`."""
    stated = re.fullmatch("line ([0-9]+)", record.where)
    return record.page or None, record.line_number or (int(stated[1]) if stated else None)


def holds_pdf(paths: Sequence[Path]) -> bool:
    files = (files_under(path, SUFFIXES) if path.is_dir() else [path] for path in paths)
    return any(file.suffix.lower() == ".pdf" for each in files for file in each)


def read_all(
    paths: Sequence[Path],
    piped: bytes | None,
    format: str | None,
    account: Account,
    allowed: Iterable[Path] = (),
    options: ReadingOptions | None = None,
) -> list[Found]:
    sources = project_sources(paths, allowed)
    found: list[Found] = []
    files: dict[str, tuple[Path, bool]] = {}
    for path in paths:
        for file in files_under(path, SUFFIXES) if sources.is_folder(path) else [path]:
            files.setdefault(real_identity(file), (file, file is path))
    batch = Batch((file for file, _ in files.values()), sources, options)

    def read(file: Path, content: bytes, named: bool) -> Iterator[Found]:
        document = Document(file, content, sources, options)
        document.batch = batch
        return _read(document, format, named, account)

    if piped is not None:
        found += read(Path("<stdin>"), piped, True)
    # A book that was printed from the files beside it must not take their monsters' names.
    for file, named in sorted(files.values(), key=lambda each: _is_stray(*each)):
        try:
            found += read(file, sources.read(file), named)
        except OSError as problem:
            account.fail(str(file), f"It cannot be read: {why_unreadable(problem)}.")
    if found:
        strays = {str(file) for file, named in files.values() if _is_stray(file, named)}
        account.excuse(strays - {each.file for each in found})
    return found


def _is_stray(file: Path, named: bool) -> bool:
    """Whether it is a document that was only found in a folder."""
    return not named and file.name.lower().endswith(DOCUMENT_SUFFIXES)


def _read(document: Document, format: str | None, named: bool, account: Account) -> Iterator[Found]:
    """Yields the file's monsters. Holding none is a failure only if the user named the file."""
    file = str(document.path)
    results = 0
    try:
        if format is None:
            format = detect(document, named)
        elif not named and not reader_of(format).recognizes(document):
            format = None
        for result in reader_of(format).read(document) if format else ():
            results += 1
            if isinstance(result, BrokenRecord):
                account.fail_record(file, result, result.problem)
            else:
                yield Found(file, format or "", result)
    except UnreadableError as problem:
        account.fail(file, str(problem))
        return
    account.notes += [Note(file, text) for text in document.notes]
    if named and not results and format == "pdf" and document.options.pages:
        account.fail(file, _NONE_ON_THOSE_PAGES)
    elif named and not results:
        why = "Its format is not recognized."
        if format:
            why = f"No monster was found in it, read as {format}."
        account.fail(file, f"{why} 'statblock import --help' lists the formats.")
    elif not results and (format is None or _is_stray(document.path, named)):
        account.skipped.append(file)


def with_distinct_names(found: list[Found]) -> list[Found]:
    """Renames a second Goblin "Goblin (2)", or the two could not be built together."""
    taken = {slug(each.record.name) for each in found}
    seen: Counter[str] = Counter()
    distinct = []
    for each in found:
        name = each.record.name
        first = slug(name)
        seen[first] += 1
        if seen[first] > 1 and name.strip():
            while slug(f"{name} ({seen[first]})") in taken:
                seen[first] += 1
            numbered = f"{name} ({seen[first]})"
            taken.add(slug(numbered))
            each = replace(
                each, record=replace(each.record, name=numbered, called=called_in(each.record))
            )
        distinct.append(each)
    return distinct


def convert(record: Record, add_parts: bool, reword: bool = False) -> Lifted | str:
    """Returns the source, or why there is none."""
    try:
        lifted = lift(record, reword)
    except UnreadableError as problem:
        return str(problem)
    if add_parts:
        from statblock.project.authoring.parts import add_parts_to_text

        lifted.text = add_parts_to_text(lifted.text)
    return lifted


def store(found: Found, result: Lifted | str, folder: Path, force: bool, account: Account) -> None:
    record = found.record
    path = folder / f"{slug(record.name)}.mon"
    problem = result if isinstance(result, str) else _save(path, result.text.encode(), force)
    if problem or isinstance(result, str):
        account.fail_record(found.file, record, problem)
        return
    account.converted += 1
    account.clean += not result.doubts
    account.monsters.append(
        Converted(
            record.name,
            found.file,
            record.where,
            found.format,
            str(path),
            result.unplaced,
            *_place(record),
            result.doubts,
            result.remarks,
        )
    )
    for name in _COUNTS:
        account.lifted[name] = account.lifted.get(name, 0) + result.counts[name]


def _save(path: Path, content: bytes, force: bool) -> str:
    if os.path.lexists(path) and not force:
        return f"{path} is already there. Choose another folder, or replace it with --force."
    report = Report()
    return "" if save(path, content, report) else f"{path}: {report.diagnostics[0].message}"


def is_report(path: Path) -> bool:
    """Whether the file is an earlier report, which may be replaced unasked."""
    try:
        keys = set(msgspec.json.decode(path.read_bytes()).keys())
    except (OSError, msgspec.DecodeError, AttributeError):
        return False
    return _FIRST_KEYS <= keys <= set(Account.__struct_fields__)


def as_report(account: Account) -> bytes:
    return f"{json.dumps(msgspec.to_builtins(account), indent=2)}\n".encode()
