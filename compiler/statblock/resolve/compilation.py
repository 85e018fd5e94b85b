"""What compiling gives. Apart from the pipeline, so that a cached run need not load the parser."""

from collections.abc import Container, Iterable
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics import Diagnostic, Report, Span
from statblock.model.book import Book
from statblock.model.encounter import Encounter
from statblock.model.monster import Monster
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.resolve import codes
from statblock.wording.references import named, with_each_story, with_each_text


class Mention(Struct, frozen=True):
    """Where a picture is placed or a name referred to, for messages that only a build can give."""

    kind: Literal["picture", "reference", "page"]
    name: str
    """A picture's file name, or the name as it was written."""
    where: Span


class Compiled(Struct):
    monster: Monster
    declared_at: Span
    mentions: tuple[Mention, ...] = ()


class CompiledBook(Struct):
    book: Book
    declared_at: Span
    mentions: tuple[Mention, ...] = ()


class CompiledEncounter(Struct):
    encounter: Encounter
    declared_at: Span
    mentions: tuple[Mention, ...] = ()


class CompiledTable(Struct):
    table: RollTable
    onward: tuple[RollTable, ...]
    """Every other table that a roll on it can lead to."""
    declared_at: Span


class Compilation(Struct):
    """The monsters, books, tables and encounters that have no error, and every mistake found."""

    compiled: list[Compiled]
    diagnostics: list[Diagnostic]
    books: list[CompiledBook] = []
    tables: list[CompiledTable] = []
    declares_book: bool = False
    """Whether a book is declared, even one with an error. Only `compile_project` tells."""
    pictures: set[bytes] = set()
    """The paths of the PNG files that were read. Only `compile_project` tells."""
    encounters: list[CompiledEncounter] = []


_Named = Compiled | CompiledTable | CompiledEncounter


def gather(files: Iterable[Compilation]) -> Compilation:
    """Joins the results of several files. Those that would share a file name are refused."""
    report = Report()
    books: list[CompiledBook] = []
    declares_book = False
    pictures: set[bytes] = set()
    by_slug: dict[str, list[_Named]] = {}
    for file in files:
        report.extend(file.diagnostics)
        books += file.books
        declares_book |= file.declares_book
        pictures |= file.pictures
        declared: list[_Named] = [*file.compiled, *file.tables, *file.encounters]
        for each in declared:
            by_slug.setdefault(slug(_name(each)), []).append(each)
    for name, (first, *others) in by_slug.items():
        for other in others:
            report.add(
                codes.DUPLICATE_NAME,
                other.declared_at,
                f"'{_name(other)}' and '{_name(first)}' ({first.declared_at.place}) "
                f"would both be written to files called '{name}'.",
                "Rename one of them.",
            )
    alone = [same[0] for same in by_slug.values() if len(same) == 1]
    gathered = Compilation(
        [each for each in alone if isinstance(each, Compiled)],
        report.diagnostics,
        books,
        [each for each in alone if isinstance(each, CompiledTable)],
        declares_book,
        pictures,
        [each for each in alone if isinstance(each, CompiledEncounter)],
    )
    chapters = (each.title for it in books for each in it.book.chapters if each.title)
    return with_names_known(gathered, {*by_slug, *map(slug, chapters)})


def with_names_known(compilation: Compilation, known: Container[str]) -> Compilation:
    """Takes the double brackets off each name whose slug is known."""
    change = partial(named, known)

    def in_book(book: Book) -> Book:
        chapters = (
            replace(
                each,
                contents=tuple(
                    replace(it, prose=with_each_text(it.prose, change)) for it in each.contents
                ),
            )
            for each in book.chapters
        )
        return replace(book, chapters=tuple(chapters))

    def in_encounter(encounter: Encounter) -> Encounter:
        kinds = (replace(it, monster=with_each_story(it.monster, change)) for it in encounter.kinds)
        return replace(encounter, kinds=tuple(kinds), prose=with_each_text(encounter.prose, change))

    return replace(
        compilation,
        compiled=[
            replace(it, monster=with_each_story(it.monster, change)) for it in compilation.compiled
        ],
        books=[replace(it, book=in_book(it.book)) for it in compilation.books],
        encounters=[
            replace(it, encounter=in_encounter(it.encounter)) for it in compilation.encounters
        ],
    )


def _name(each: _Named) -> str:
    if isinstance(each, CompiledEncounter):
        return each.encounter.name
    return each.monster.name if isinstance(each, Compiled) else each.table.name
