"""Checks a book against the monsters, tables and encounters that there are."""

import re
from pathlib import Path

from msgspec.structs import replace

from statblock.diagnostics import Report, Span
from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.model.base import Units
from statblock.model.book import Book
from statblock.model.prose import Run
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.paths import identity
from statblock.project import codes
from statblock.project.tables import shipped_tables
from statblock.resolve.codes import UNKNOWN_MONSTER, UNKNOWN_TABLE
from statblock.resolve.compilation import Compilation, Compiled, CompiledBook, CompiledEncounter
from statblock.rules.phases import every_phase
from statblock.wording.book import PrintedBook, word_book
from statblock.wording.references import references, stories_of

_HOW_TO_USE = "Name its file or folder above the book: use"
# Footnotes and other tools' inline rolls are also written in double brackets.
_A_ROLL = re.compile(r"[\W\d_]*$|/|[\W\d]*d[0-9%]", re.IGNORECASE)


def share_of(book: Book, compilation: Compilation) -> Compilation:
    """Returns what a declared book may print: all that is in its files, and what it names."""
    files, named = {identity(Path(name)) for name in book.uses}, set(map(slug, book.named()))

    def belongs(name: str, declared_at: Span) -> bool:
        return identity(declared_at.source.path) in files or slug(name) in named

    return replace(
        compilation,
        compiled=[it for it in compilation.compiled if belongs(it.monster.name, it.declared_at)],
        tables=[it for it in compilation.tables if belongs(it.table.name, it.declared_at)],
        encounters=[
            it for it in compilation.encounters if belongs(it.encounter.name, it.declared_at)
        ],
    )


def printed_book(book: Book, own: Compilation, units: Units = "imperial") -> PrintedBook:
    """Returns the book with all of `own` that it prints."""
    monsters = [each.monster for each in own.compiled]
    encounters = [each.encounter for each in own.encounters]
    return word_book(book, monsters, units, tables_for(book, own), encounters)


def tables_for(book: Book, compilation: Compilation) -> dict[str, RollTable]:
    """Returns by slug the tables given, the shipped ones that it names, and all they lead to."""
    tables = {slug(each.table.name): each.table for each in compilation.tables}
    wanted = [each.table for chapter in book.chapters for each in chapter.contents]
    wanted += (row.then for table in tables.values() for row in table.rows)
    onward = {slug(table.name): table for each in compilation.tables for table in each.onward}
    for name in map(slug, filter(None, wanted)):
        if name not in tables and (table := onward.get(name) or shipped_tables().get(name)):
            tables[name] = table
            wanted += (row.then for row in tables[name].rows)
    return tables


def check_books(compilation: Compilation, report: Report) -> None:
    """Reports what a book names in vain, unless errors may explain it."""
    if any(found.severity == "error" for found in compilation.diagnostics):
        return
    names = [each.monster.name for each in compilation.compiled]
    known = set(map(slug, names))
    fights = {slug(it.encounter.name): it.encounter.name for it in compilation.encounters}
    for each in compilation.books:
        check_references(each, share_of(each.book, compilation), report)
        tables = tables_for(each.book, compilation)
        for content in (content for chapter in each.book.chapters for content in chapter.contents):
            where = Span(each.declared_at.source, *content.at)
            if content.table and slug(content.table) not in tables:
                message = f"There is no table called '{content.table}' for this book."
                titles = [table.name for table in (shipped_tables() | tables).values()]
                hint = did_you_mean(content.table, titles, f'{_HOW_TO_USE} "tables.mon"')
                report.add(UNKNOWN_TABLE, where, message, hint)
            if content.monster and slug(content.monster) not in known:
                message = f"There is no monster called '{content.monster}' for this book."
                hint = did_you_mean(content.monster, names, f'{_HOW_TO_USE} "monsters"')
                report.add(UNKNOWN_MONSTER, where, message, hint)
            if content.encounter and slug(content.encounter) not in fights:
                message = f"There is no encounter called '{content.encounter}' for this book."
                hint = f'{_HOW_TO_USE} "encounters"'
                if fights:
                    there = f"The encounters are: {choices(fights.values())}."
                    hint = f"{did_you_mean(content.encounter, fights.values(), '')} {there}".strip()
                report.add(codes.UNKNOWN_ENCOUNTER, where, message, hint)


def check_references(declared: CompiledBook | None, own: Compilation, report: Report) -> None:
    """Reports references that lead to no place in a book, which is declared or holds everything."""
    book = declared.book if declared else Book()
    told: list[tuple[Compiled | CompiledBook | CompiledEncounter, list[Run]]] = [
        (each, [run for it in every_phase(each.monster) for run in references(stories_of(it))])
        for each in own.compiled
    ]
    told += ((each, list(references(each.encounter.prose))) for each in own.encounters)
    if declared:
        told.append((declared, list(references(book.prose()))))
    if not any(runs for _, runs in told):
        return
    printed = printed_book(book, own)
    elsewhere = {slug(each.monster.name) for each in own.compiled} | set(shipped_tables())
    for owner, runs in told:
        if isinstance(owner, Compiled) and slug(owner.monster.name) not in printed.anchors:
            continue
        mentioned: dict[tuple[str, str], list[Span]] = {}
        for each in owner.mentions:
            mentioned.setdefault((each.kind, each.name), []).append(each.where)
        for run in {(each.text, each.refers_to, each.page_of): each for each in runs}.values():
            name = run.refers_to or run.page_of
            if slug(name) in printed.anchors or (run.refers_to and _A_ROLL.match(name)):
                continue
            message = f"'{book.title}' has no monster, table or chapter called '{shorten(name)}'."
            if slug(name) in elsewhere or run.text == run.refers_to:
                hint = "Put it in the book, or take the reference out."
            else:
                plainly = "take out the page number" if run.page_of else "take the brackets off"
                hint = did_you_mean(name, printed.names(), f"Name one that it has, or {plainly}.")
            kind = "page" if run.page_of else "reference"
            for where in mentioned.get((kind, name), [owner.declared_at]):
                report.add(codes.DEAD_REFERENCE, where, message, hint)
