"""Makes a document as `build` would, and describes its pages. This runs in a process apart."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct, msgpack
from msgspec.structs import replace

from statblock.cache import Cache, digest
from statblock.diagnostics import Span
from statblock.editor.preview.documents import Document
from statblock.editor.preview.messages import Message, message
from statblock.editor.preview.workspace import Files
from statblock.editor.watching import NotingSources
from statblock.model.prose import plain
from statblock.model.slug import slug
from statblock.project.building.proof import Proof
from statblock.project.compiling import compile_project
from statblock.project.settings.targets import Target
from statblock.project.settings.themes import load_theme
from statblock.project.workers import Workers
from statblock.render.pdf.fingerprints import page_fingerprints
from statblock.resolve.compilation import Compilation


class UnfitTargetError(Exception):
    """The target asks for something that its monsters do not have. The message says what."""


Alter = Callable[[Compilation, Target, Cache], Compilation]
"""Gives and takes parts as a target asks, or raises UnfitTargetError."""


class Job(Struct, frozen=True):
    document: Document
    files: Files
    cache: Cache
    alter: Alter


class Page(Struct, frozen=True):
    key: str
    """Equal for pages that look alike, in any edition."""
    width: float
    height: float


class Heading(Struct, frozen=True):
    """A bookmark."""

    title: str
    level: int
    page: int
    """From 0."""
    down: float
    """How far down its page, from 0 to 1."""


class Passage(Struct, frozen=True):
    """Something that a designer edits: a monster, a table, an encounter, or a chapter's prose."""

    under: str
    """The slug of the heading that it follows."""
    content: str
    source: str
    """Hashes of what it compiles to, and of its file."""


class Edition(Struct):
    """A document as it was at one moment. One that could not be made has no pages."""

    messages: list[Message]
    read: set[Path]
    pdf: bytes = b""
    pages: list[Page] = []
    headings: list[Heading] = []
    passages: list[Passage] = []
    look: str = ""
    """A hash of its options and theme, which can change any page."""


def print_document(job: Job) -> Edition:
    document, target, files = job.document, job.document.target, job.files
    sources, with_books = NotingSources(files.project), document.kind == "book"
    compilation = compile_project(files.paths, sources, with_books, job.cache, Workers())
    proof = Proof(document.name, document.file or Path(), job.cache)
    try:
        proof.make(target, job.alter(compilation, target, job.cache), files.themes)
        advice = proof.pango_advice
    except UnfitTargetError as problem:
        advice = str(problem)
    messages = [Message("error", advice)] if advice else []
    messages += map(message, (*proof.report.diagnostics, *compilation.diagnostics))
    edition = Edition(messages, sources.asked)
    if proof.content:
        theme, _ = load_theme(target.themes, files.themes, proof.report)
        edition.look = digest(msgpack.encode(target.render_options(theme)))
        edition.pdf, edition.passages = proof.content, list(_passages(compilation))
        edition.pages, edition.headings = _pages_and_headings(proof.content, edition.look)
    return edition


def _pages_and_headings(pdf: bytes, look: str) -> tuple[list[Page], list[Heading]]:
    from pypdfium2 import PdfDocument

    with PdfDocument(pdf) as opened:
        # A theme's font may change and keep its name, which a fingerprint would not show.
        pages = [
            Page(digest(look, fingerprint), *opened.get_page_size(index))
            for index, fingerprint in enumerate(page_fingerprints(pdf))
        ]
        headings = []
        for each in opened.get_toc():
            place = each.get_dest()
            page, top = place.get_index(), place.get_view()[1][1]
            headings.append(
                Heading(each.get_title(), each.level, page, 1 - top / pages[page].height)
            )
    return pages, headings


def _passages(compilation: Compilation) -> Iterator[Passage]:
    """Yields them with whatever holds others after those."""

    of_file = cache(digest)

    def passage(title: str, value: object, declared_at: Span) -> Passage:
        content = digest(msgpack.encode(value))
        return Passage(slug(title), content, of_file(declared_at.source.text))

    yield from (passage(it.monster.name, it.monster, it.declared_at) for it in compilation.compiled)
    yield from (passage(it.table.name, it.table, it.declared_at) for it in compilation.tables)
    for each in compilation.encounters:
        yield passage(each.encounter.name, each.encounter, each.declared_at)
    for book in compilation.books:
        for chapter in book.book.chapters:
            under = chapter.title
            yield passage(under, replace(chapter, contents=()), book.declared_at)
            for content in chapter.contents:
                if content.name:
                    yield passage(content.name, (chapter.title, under), book.declared_at)
                    under = content.name
                for paragraph in content.prose:
                    if paragraph.kind in ("heading", "subheading"):
                        under = plain(paragraph.runs)
                    yield passage(under, paragraph, book.declared_at)
