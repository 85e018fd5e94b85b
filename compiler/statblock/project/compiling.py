"""Compiles files from disk, in parallel, keeping each result until something it read changes."""

import contextlib
import errno
import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from statblock.cache import Cache, digest
from statblock.diagnostics import Report, Source, Span
from statblock.limits import MOST_PICTURES_FOR_A_FILE, MOST_READ_FOR_A_FILE
from statblock.model.slug import slug
from statblock.package_data import shipped_table_files
from statblock.paths import real_identity
from statblock.project.confinement import project_sources
from statblock.project.files import source_files
from statblock.project.version import compiler_version
from statblock.project.workers import Workers
from statblock.resolve.compilation import Compilation, CompiledBook, gather
from statblock.resolve.sources import Sources

if TYPE_CHECKING:
    from statblock.resolve.pictures import CleanPicture

Outline = TypeVar("Outline")

_FEWEST_FOR_A_WORKER = 50
_FILES_IN_A_BATCH = 20


class _CachedResult(Struct, array_like=True):
    """One file's compiled result as plain data, for the cache and for passing between processes."""

    read: dict[bytes, str]
    """A fingerprint of all that it depends on. Paths are bytes, as a name need not be Unicode."""
    texts: dict[bytes, tuple[str, str, str]]
    """The text, encoding and line end of each file that a span lies in."""
    book_files: list[tuple[list[bytes], list[bytes]]]
    """The files that each book uses, and those that it draws on."""
    compilation: Raw
    """With each span's file by name."""


class _Recorder:
    """Sources that keep a fingerprint of all that is read."""

    def __init__(self, sources: Sources, cache: Cache) -> None:
        self._sources, self._cache = sources, cache
        self._checked: dict[str, CleanPicture] = {}
        self.read_so_far: dict[bytes, str] = {}
        self.pictures: set[bytes] = set()
        """The PNG files, which are the only pictures that an output could replace."""
        self.room = math.inf
        self.room_for_pictures = math.inf
        """The bytes that may still be read."""

    def read(self, path: Path) -> bytes:
        _refuse_more(self.room, "files", MOST_READ_FOR_A_FILE)
        content = self._read(path)
        self.room -= len(content)
        return content

    def picture(self, path: Path) -> "CleanPicture":
        """Returns a picture that names its file. Files of equal content give equal pictures."""
        if self.read_so_far.get(_name("file", path)) not in self._checked:
            _refuse_more(self.room_for_pictures, "pictures", MOST_PICTURES_FOR_A_FILE)
            content = self._read(path)
            self.room_for_pictures -= len(content)
            if (checksum := self.read_so_far[_name("file", path)]) not in self._checked:
                from statblock.project.picture_files import picture_file

                self._checked[checksum] = picture_file(path, content, checksum, self._cache)
        return self._checked[self.read_so_far[_name("file", path)]]

    def _read(self, path: Path) -> bytes:
        try:
            content = self._sources.read(path)
        except OSError as problem:
            self.read_so_far[_name("file", path)] = f"{problem.errno} {problem.strerror!a}"
            raise
        self.read_so_far[_name("file", path)] = digest(content)
        if path.suffix.lower() == ".png":
            self.pictures.add(os.fsencode(path))
        return content

    def monster_files(self, folder: Path) -> list[Path] | None:
        found = self._sources.monster_files(folder)
        self.read_so_far[_name("folder", folder)] = digest(repr(found))
        return found

    def fingerprint(self, what: bytes) -> str:
        if what not in self.read_so_far:
            kind, _, name = os.fsdecode(what).partition(" ")
            with contextlib.suppress(OSError):
                (self.read if kind == "file" else self.monster_files)(Path(name))
        return self.read_so_far[what]


def _refuse_more(room: float, things: str, most: int) -> None:
    if room < 0:
        why = f"the {things} that this one names add up to more than {most // 2**20:,} megabytes"
        raise OSError(errno.EFBIG, why)


def _name(kind: str, path: Path) -> bytes:
    return os.fsencode(f"{kind} {path}")


def compile_afresh(paths: Sequence[Path], allowed: Iterable[Path]) -> Compilation:
    """Compiles in this process and without the cache, which is quickest for a file or two."""
    from statblock.pipeline import compile_files

    sources = project_sources(paths, allowed)
    return compile_files(source_files(paths, sources), sources)


def compile_project(
    files: Sequence[Path], sources: Sources, with_books: bool, cache: Cache, workers: Workers
) -> Compilation:
    """Compiles the files and, `with_books`, also those that their books use."""
    results = _compile_each(files, sources, cache, workers)
    if not with_books:
        return gather(results)
    from statblock.project.books import check_books

    if books := [book for each in results for book in each.books]:
        results += _for_books(
            books, files, partial(_compile_each, sources=sources, cache=cache, workers=workers)
        )
    compilation = gather(results)
    report = Report()
    report.extend(compilation.diagnostics)
    check_books(compilation, report)
    compilation.diagnostics = report.diagnostics
    return compilation


def _for_books(
    books: list[CompiledBook],
    given: Sequence[Path],
    compile_each: Callable[[list[Path]], list[Compilation]],
) -> list[Compilation]:
    """Compiles what the books need besides the files given, which join each book's `uses`."""
    known = {real_identity(path): path for path in given}

    def once(name: str) -> Path:
        return known.setdefault(real_identity(name), Path(name))

    start = len(known)
    for each in books:
        uses = (*given, *map(once, each.book.uses))
        each.book = replace(each.book, uses=tuple(map(str, uses)))
    whole = len(known) - start
    for each in books:
        for name in each.book.draws_on:
            once(name)
    # A book in a file that is only used was not asked for.
    results = [replace(each, books=[]) for each in compile_each(list(known.values())[start:])]
    named = {slug(name) for each in books for name in each.book.named()}
    for file in results[whole:]:
        file.compiled = [it for it in file.compiled if slug(it.monster.name) in named]
        file.tables = [it for it in file.tables if slug(it.table.name) in named]
        file.encounters = [it for it in file.encounters if slug(it.encounter.name) in named]
    return results


def compile_in_outline(
    files: Sequence[Path], sources: Sources, cache: Cache, workers: Workers, outline: type[Outline]
) -> list[Outline]:
    """Returns each file's `Compilation` as a struct with only some of its fields, for speed."""
    decoder = msgpack.Decoder(outline)
    return [decoder.decode(each.compilation) for each in _results(files, sources, cache, workers)]


def _compile_each(
    files: Sequence[Path], sources: Sources, cache: Cache, workers: Workers
) -> list[Compilation]:
    texts: dict[bytes, Source] = {}
    return [_from_cached(each, texts) for each in _results(files, sources, cache, workers)]


def _results(
    files: Sequence[Path], sources: Sources, cache: Cache, workers: Workers
) -> list[_CachedResult]:
    now = _Recorder(sources, cache)
    # Any table may lead to a shipped one.
    version = digest(compiler_version(), *shipped_table_files().values())
    keys = {
        path: digest(version, os.fsencode(path), now.fingerprint(_name("file", path)))
        for path in files
    }
    decoder = msgpack.Decoder(_CachedResult)
    results: dict[Path, _CachedResult] = {}
    for path, key in keys.items():
        if content := cache.get("compiled", key):
            cached = decoder.decode(content)
            if all(now.fingerprint(what) == then for what, then in cached.read.items()):
                results[path] = cached
    stale = [path for path in files if path not in results]
    work = partial(_compile_batch, sources, cache)
    fresh = workers.map_batches(
        work, stale, _FILES_IN_A_BATCH, _FEWEST_FOR_A_WORKER, "Compiling", may_fork=True
    )
    for path, content in zip(stale, fresh, strict=True):
        cache.put("compiled", keys[path], content)
        results[path] = decoder.decode(content)
    return [results[path] for path in files]


def _compile_batch(sources: Sources, cache: Cache, files: Sequence[Path]) -> list[bytes]:
    from statblock.pipeline import Compiler
    from statblock.resolve.library import Library

    # Files that use others share a compiler, so that a library is parsed once. Each then counts
    # as depending on all that this compiler has read.
    shared_reads = _Recorder(sources, cache)
    shared_library = Library(shared_reads)
    shared = Compiler(shared_reads, library=shared_library)
    results = []
    for path in files:
        reads = _Recorder(sources, cache)
        library = Library(reads)
        compiler = Compiler(reads, library=library)
        if compiler.uses_others(path):
            reads, library, compiler = shared_reads, shared_library, shared
        reads.room, reads.room_for_pictures = MOST_READ_FOR_A_FILE, MOST_PICTURES_FOR_A_FILE
        result = compiler.compile_file(path)
        if path.suffix.lower() != ".json" and (
            file := library.load(path, Span.of_file(path), Report())
        ):
            # What a refused `use` would have brought is unknown, so nothing of the file is printed.
            if Report(library.reach(file).diagnostics).errors:
                result = Compilation([], result.diagnostics)
            result.declares_book = any(each.keyword == "book" for each in file.tree.declarations)
        result.pictures = reads.pictures
        results.append(msgpack.encode(_to_cached(result, reads.read_so_far)))
    return results


def _to_cached(result: Compilation, read: dict[bytes, str]) -> _CachedResult:
    texts: dict[bytes, tuple[str, str, str]] = {}

    def named(source: Source) -> bytes:
        # A span that stands for a whole file has no text, and must not hide the file's own.
        name = os.fsencode(source.path) + (b"" if source.text else b"\0")
        texts[name] = (source.text, source.encoding, source.newline)
        return name

    diagnostics = [
        replace(each, message=encodable(each.message), hint=encodable(each.hint))
        for each in result.diagnostics
    ]
    book_files = [
        (list(map(os.fsencode, each.book.uses)), list(map(os.fsencode, each.book.draws_on)))
        for each in result.books
    ]
    books = [replace(each, book=replace(each.book, uses=(), draws_on=())) for each in result.books]
    encoded = msgpack.encode(replace(result, diagnostics=diagnostics, books=books), enc_hook=named)
    return _CachedResult(read, texts, book_files, Raw(encoded))


def _from_cached(cached: _CachedResult, sources: dict[bytes, Source]) -> Compilation:
    """Returns the result as it was. Files share `sources`, so that each text is one object."""

    def source_named(_: type, name: bytes) -> Source:
        if name not in sources:
            text, encoding, newline = cached.texts[name]
            sources[name] = Source(Path(os.fsdecode(name.removesuffix(b"\0"))), text, encoding)
            sources[name].newline = newline
        return sources[name]

    result = msgpack.decode(cached.compilation, type=Compilation, dec_hook=source_named)
    for each, lists in zip(result.books, cached.book_files, strict=True):
        uses, draws_on = (tuple(map(os.fsdecode, names)) for names in lists)
        each.book = replace(each.book, uses=uses, draws_on=draws_on)
    return result


def encodable(text: str) -> str:
    """Returns the text with "?" for each byte of a file's name that is not Unicode."""
    return text.encode(errors="replace").decode()
