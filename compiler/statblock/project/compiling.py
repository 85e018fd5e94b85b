"""Compiles files from disk, in parallel, keeping each result until something it read changes."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from statblock.cache import Cache, digest
from statblock.diagnostics import Diagnostic, Fix, Report, Source, Span
from statblock.diagnostics.message import Severity
from statblock.model.book import Book
from statblock.model.monster import Monster
from statblock.model.table import RollTable
from statblock.project.books import check_books
from statblock.project.confinement import project_sources
from statblock.project.files import files_under, source_files
from statblock.project.version import compiler_version
from statblock.project.workers import Workers
from statblock.resolve.compilation import Compilation, Compiled, CompiledBook, CompiledTable, gather
from statblock.resolve.sources import Sources
from statblock.storage import data_folder

_FEWEST_FOR_A_WORKER = 50
_FILES_IN_A_BATCH = 20

Where = tuple[str, int, int]
"""A span, with its file by name."""


class _Message(Struct, array_like=True):
    code: str
    severity: Severity
    where: Where
    message: str
    hint: str
    fix: tuple[Where, str] | None


class _Kept(Struct, array_like=True):
    """One file's result, as plain data. `read` holds a fingerprint of all that it depends on."""

    read: dict[str, str]
    texts: dict[str, tuple[str, str, str]]
    """The text, encoding and line end of each file that a span lies in."""
    monsters: list[tuple[Monster, Where]]
    books: list[tuple[Book, Where]]
    tables: list[tuple[RollTable, tuple[RollTable, ...], Where]]
    messages: list[_Message]


class _Recorder:
    """Sources that say what was read."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.read_so_far: dict[str, str] = {}

    def read(self, path: Path) -> bytes:
        try:
            content = self._sources.read(path)
        except OSError as problem:
            self.read_so_far[f"file {path}"] = f"{problem.errno} {problem.strerror}"
            raise
        self.read_so_far[f"file {path}"] = digest(content)
        return content

    def monster_files(self, folder: Path) -> list[Path] | None:
        found = self._sources.monster_files(folder)
        self.read_so_far[f"folder {folder}"] = digest(repr(found))
        return found

    def fingerprint(self, what: str) -> str:
        if what not in self.read_so_far:
            kind, _, name = what.partition(" ")
            with contextlib.suppress(OSError):
                (self.read if kind == "file" else self.monster_files)(Path(name))
        return self.read_so_far[what]


def compile_afresh(paths: Sequence[Path], allowed: Iterable[Path]) -> Compilation:
    """In this process and without the cache, which is quickest for a file or two."""
    from statblock.pipeline import compile_files

    sources = project_sources(paths, allowed)
    return compile_files(source_files(paths, sources), sources)


def compile_project(
    files: Sequence[Path], sources: Sources, with_books: bool, cache: Cache, workers: Workers
) -> Compilation:
    """With books, also the files that they use."""
    results = _compile_each(files, sources, cache, workers)
    if not with_books:
        return gather(results)
    given = set(map(os.path.realpath, files))
    used = {
        os.path.realpath(name): Path(name)
        for each in results
        for book in each.books
        for name in book.book.uses
    }
    others = [path for real, path in used.items() if real not in given]
    compilation = gather([*results, *_compile_each(others, sources, cache, workers)])
    report = Report()
    report.extend(compilation.diagnostics)
    check_books(compilation, report)
    compilation.diagnostics = report.diagnostics
    return compilation


def _compile_each(
    files: Sequence[Path], sources: Sources, cache: Cache, workers: Workers
) -> list[Compilation]:
    now = _Recorder(sources)
    # Any table may lead to a shipped one.
    shipped = files_under(data_folder("monsters") / "tables", (".mon",))
    version = digest(compiler_version(), *(path.read_bytes() for path in shipped))
    keys = {path: digest(version, str(path), now.fingerprint(f"file {path}")) for path in files}
    decoder = msgspec.msgpack.Decoder(_Kept)
    results: dict[Path, _Kept] = {}
    for path, key in keys.items():
        if content := cache.get("compiled", key):
            kept = decoder.decode(content)
            if all(now.fingerprint(what) == then for what, then in kept.read.items()):
                results[path] = kept
    stale = [path for path in files if path not in results]
    fresh = workers.map_batches(
        partial(_compile_batch, sources),
        stale,
        _FILES_IN_A_BATCH,
        _FEWEST_FOR_A_WORKER,
        "Compiling",
    )
    for path, content in zip(stale, fresh, strict=True):
        cache.put("compiled", keys[path], content)
        results[path] = decoder.decode(content)
    texts: dict[str, Source] = {}
    return [_revived(results[path], texts) for path in files]


def _compile_batch(sources: Sources, files: Sequence[Path]) -> list[bytes]:
    from statblock.pipeline import Compiler

    # Files that use others share a compiler, so that a library is parsed once. Each then counts
    # as depending on all that this compiler has read.
    shared_reads = _Recorder(sources)
    shared = Compiler(shared_reads)
    results = []
    for path in files:
        reads = _Recorder(sources)
        compiler = Compiler(reads)
        if compiler.uses_others(path):
            reads, compiler = shared_reads, shared
        result = compiler.compile_file(path)
        results.append(msgspec.msgpack.encode(_flattened(result, reads.read_so_far)))
    return results


def _flattened(result: Compilation, read: dict[str, str]) -> _Kept:
    texts: dict[str, tuple[str, str, str]] = {}

    def where(span: Span) -> Where:
        source = span.source
        name = str(source.path).encode(errors="replace").decode()
        # A span that stands for a whole file has no text, and must not hide the file's own.
        name += "" if source.text else "\0"
        texts[name] = (source.text, source.encoding, source.newline)
        return name, span.start, span.end

    messages = [
        _Message(
            each.code,
            each.severity,
            where(each.span),
            each.message,
            each.hint,
            (where(each.fix.span), each.fix.text) if each.fix else None,
        )
        for each in result.diagnostics
    ]
    monsters = [(each.monster, where(each.declared_at)) for each in result.compiled]
    return _Kept(
        read,
        texts,
        monsters,
        [(each.book, where(each.declared_at)) for each in result.books],
        [(each.table, each.onward, where(each.declared_at)) for each in result.tables],
        messages,
    )


def _revived(kept: _Kept, sources: dict[str, Source]) -> Compilation:
    def span(where: Where) -> Span:
        name, start, end = where
        if name not in sources:
            text, encoding, newline = kept.texts[name]
            sources[name] = Source(Path(name.removesuffix("\0")), text, encoding)
            sources[name].newline = newline
        return Span(sources[name], start, end)

    def diagnostics(messages: Iterable[_Message]) -> list[Diagnostic]:
        return [
            Diagnostic(
                each.code,
                each.severity,
                span(each.where),
                each.message,
                each.hint,
                each.fix and Fix(span(each.fix[0]), each.fix[1]),
            )
            for each in messages
        ]

    return Compilation(
        [Compiled(monster, span(where)) for monster, where in kept.monsters],
        diagnostics(kept.messages),
        [CompiledBook(book, span(where)) for book, where in kept.books],
        [CompiledTable(table, onward, span(where)) for table, onward, where in kept.tables],
    )
