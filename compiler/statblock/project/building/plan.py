"""Describes the files to make: those of a target, and the one-page rules sheets."""

from collections.abc import Iterator
from pathlib import Path

from statblock.diagnostics import Report, Span
from statblock.model.book import Book
from statblock.model.encounter import Encounter
from statblock.model.slug import slug
from statblock.package_data import data_folder
from statblock.project import codes
from statblock.project.books import check_references, printed_book, share_of
from statblock.project.files import DiskSources
from statblock.project.settings.targets import PAGED_FORMATS, Target
from statblock.project.tables import shipped_tables
from statblock.render.outputs import Format, Layout, Output
from statblock.render.printers import WrapAround
from statblock.resolve.compilation import Compilation, CompiledBook
from statblock.wording.book import PrintedBook
from statblock.wording.tables import RulesSheet, word_rules_sheet, word_table_sheet
from statblock.wording.typography import filing_key


def plan(compilation: Compilation, target: Target, report: Report) -> Iterator[Output]:
    """Yields a description of each file that the target makes."""
    monsters = tuple(each.monster for each in compilation.compiled)
    for format in target.formats:
        if not target.gathers(format):
            layout: Layout = "handout" if target.layout == "handout" else "block"
            suffix = "-players" if target.players and format != "json" else ""
            for monster in monsters if target.prints_monsters(format) else ():
                name = f"{slug(monster.name)}{suffix}.{format}"
                yield Output(name, format, layout, (monster,), players=target.players)
            for encounter in (each.encounter for each in compilation.encounters):
                if _has_a_file(encounter, target, format):
                    name = f"{slug(encounter.name)}{suffix}.{format}"
                    yield Output(name, format, layout, players=target.players, encounter=encounter)
            if format in PAGED_FORMATS and layout == "handout" and not target.players:
                for each in compilation.tables:
                    sheet = word_table_sheet(each.table, target.units)
                    yield Output(f"{slug(sheet.title)}.{format}", format, layout, sheet=sheet)
        elif target.layout == "cards" and monsters:
            in_order = tuple(sorted(monsters, key=lambda each: filing_key(each.name)))
            yield Output("cards.pdf", format, "cards", in_order, card=target.card)
        elif target.layout == "book" and declarations(compilation):
            for book in _books(compilation, report):
                own = share_of(book, compilation) if compilation.books else compilation
                printed = printed_book(book, own, target.units)
                name = f"{slug(book.title)}{'-interior' if target.print else ''}.{format}"
                yield Output(name, format, "book", book=printed, tagged=target.tagged)


def _has_a_file(encounter: Encounter, target: Target, format: Format) -> bool:
    needs_a_map = target.prints_maps_alone(format)
    return target.prints_encounters(format) and bool(
        encounter.map or encounter.grid or not needs_a_map
    )


def cover_for(interior: Output, book: PrintedBook, pages: int) -> Output:
    """Describes a printer's cover, whose spine is known only once the interior is made."""
    name = interior.name.removesuffix("interior.pdf") + "cover.pdf"
    return Output(name, "pdf", "book", cover=WrapAround.of(book, pages))


def declarations(compilation: Compilation) -> list[Span]:
    """Returns where all that is printed was declared: the books first."""
    groups = (compilation.books, compilation.compiled, compilation.encounters, compilation.tables)
    return [each.declared_at for group in groups for each in group]


def has_tables(compilation: Compilation, target: Target) -> bool:
    books = compilation.books if target.layout == "book" else []
    placed = (each.table for it in books for part in it.book.chapters for each in part.contents)
    return bool(compilation.tables) or any(placed)


def _books(compilation: Compilation, report: Report) -> Iterator[Book]:
    if not compilation.declares_book:
        check_references(None, compilation, report)
        yield Book()
    first: dict[str, CompiledBook] = {}
    for each in compilation.books:
        if (other := first.setdefault(slug(each.book.title), each)) is not each:
            message = f"The book at {other.declared_at.place} would be written to the same file."
            report.add(codes.UNWRITABLE_FILE, each.declared_at, message, "Rename one of them.")
        else:
            yield each.book


def sheet_files() -> dict[str, Path]:
    """Returns the file of each sheet, by name. It is a `book`, whose chapters are its headings."""
    return {path.stem: path for path in sorted((data_folder("templates") / "sheets").glob("*.mon"))}


def read_sheet(path: Path) -> RulesSheet:
    from statblock.pipeline import compile_files

    (sheet,) = compile_files([path], DiskSources()).books
    return word_rules_sheet(sheet.book, shipped_tables())
