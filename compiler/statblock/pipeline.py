"""Runs the stages in order: files in, monsters, books, tables and encounters out.

Mistakes are returned, never raised.
"""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from statblock.diagnostics import Diagnostic, Report, Span
from statblock.model.monster import Monster
from statblock.resolve import codes
from statblock.resolve.book import placeable_names, resolve_book
from statblock.resolve.checks import check_body
from statblock.resolve.compilation import (
    Compilation,
    Compiled,
    CompiledBook,
    CompiledEncounter,
    gather,
    with_names_known,
)
from statblock.resolve.course_checks import Locate
from statblock.resolve.encounter import EncounterResolver
from statblock.resolve.encounter_checks import check_encounter
from statblock.resolve.inheritance import Resolver
from statblock.resolve.library import Library
from statblock.resolve.limits import inherits_too_much
from statblock.resolve.sources import MemorySources, Sources
from statblock.resolve.table_links import TableLinker
from statblock.schema.codec import to_document
from statblock.schema.compiling import compile_json
from statblock.schema.validate import Violation, first_excess, violations, within_phase
from statblock.syntax.limits import capped
from statblock.syntax.tree import Declaration
from statblock.wording.compose import with_entry_texts


def compile_files(paths: Iterable[Path], sources: Sources) -> Compilation:
    compiler = Compiler(sources)
    return gather(compiler.compile_file(path) for path in paths)


def draft_monster(text: str, path: Path, validate: bool) -> tuple[Monster | None, list[Diagnostic]]:
    """Compiles one monster that a tool has written, and returns it or its errors."""
    result = Compiler(MemorySources({str(path): text}), validate).compile_file(path)
    errors = [found for found in result.diagnostics if found.severity == "error"]
    return (result.compiled[0].monster if result.compiled else None), errors


class Compiler:
    def __init__(
        self, sources: Sources, validate: bool = True, library: Library | None = None
    ) -> None:
        self._validates = validate
        self._library = library or Library(sources)
        self._resolver = Resolver(self._library)
        self._linker = TableLinker(self._library)
        self._encounters = EncounterResolver(self._library)

    def uses_others(self, path: Path) -> bool:
        """Tells whether a file has a `use` line."""
        if path.suffix.lower() == ".json":
            return False
        file = self._library.load(path, Span.of_file(path), Report())
        return bool(file and any(each.keyword == "use" for each in file.tree.declarations))

    def compile_file(self, path: Path) -> Compilation:
        report = Report()
        result = Compilation([], [])
        if path.suffix.lower() == ".json":
            result = compile_json(path, self._library.sources, report)
        elif file := self._library.load(path, Span.of_file(path), report):
            report.extend([*file.diagnostics, *self._library.reach(file).diagnostics])
            declarations = file.tree.declarations
            if not inherits_too_much(declarations, self._built_on, report):
                result = self._compile_declarations(declarations, report)
                if result.encounters or any(each.mentions for each in result.compiled):
                    reached = self._library.reach(file).files
                    result = with_names_known(result, set().union(*map(placeable_names, reached)))
        result.diagnostics = capped(report.diagnostics)
        return result

    def _built_on(self, declaration: Declaration) -> list[Declaration]:
        if declaration.keyword == "encounter":
            return self._encounters.monsters_of(declaration)
        return self._resolver.built_on(declaration)

    def _compile_declarations(self, declarations: list[Declaration], report: Report) -> Compilation:
        monsters: list[Compiled | None] = []
        books: list[CompiledBook] = []
        encounters: list[CompiledEncounter | None] = []
        for declaration in declarations:
            if report.full:
                break
            if declaration.keyword == "monster":
                monsters.append(self._compile_monster(declaration, report))
            elif declaration.keyword == "book":
                books += self._compile_book(declaration, report)
            elif declaration.keyword == "encounter":
                encounters.append(self._compile_encounter(declaration, report))
            elif declaration.keyword == "template":
                self._resolver.check_template(declaration, report)
        tables = self._linker.compile(
            (each for each in declarations if each.keyword == "table"), report
        )
        sound = list(filter(None, encounters))
        return Compilation(list(filter(None, monsters)), [], books, tables, encounters=sound)

    def _compile_monster(self, declaration: Declaration, report: Report) -> Compiled | None:
        resolved = self._resolver.resolve(declaration)
        own = Report(resolved.diagnostics)
        monster = resolved.monster
        if monster and self._validates:
            monster = with_entry_texts(monster, "2014", "imperial")
            _validate(monster, resolved.locate, own)
        # A part that a misspelled key missed would also look idle.
        if monster and not own.errors:
            check_body(monster, resolved.locate, own)
        report.extend(own.diagnostics)
        if monster is None or own.errors:
            return None
        return Compiled(monster, declaration.name_span, resolved.mentions)

    def _compile_book(self, declaration: Declaration, report: Report) -> list[CompiledBook]:
        own = Report(declaration.diagnostics)
        book = resolve_book(declaration, self._library, own)
        report.extend(own.diagnostics)
        return [] if own.errors else [book]

    def _compile_encounter(
        self, declaration: Declaration, report: Report
    ) -> CompiledEncounter | None:
        own, theirs = Report(declaration.diagnostics), Report()
        wanted = self._encounters.monsters_of(declaration)
        found = {each: self._compile_monster(each, theirs) for each in wanted}
        # Their warnings are for whoever checks their own files.
        own.extend(each for each in theirs.diagnostics if each.severity == "error")
        monsters = {each: compiled.monster for each, compiled in found.items() if compiled}
        compiled, locate = self._encounters.resolve(declaration, monsters, own)
        if not own.errors:
            # A start that does not fit the schema is off the grid, which says more.
            unplaced = (replace(each, at=()) for each in compiled.encounter.groups)
            document = to_document(replace(compiled.encounter, groups=tuple(unplaced), prose=()))
            _report_violations(list(violations(document, "encounter")), locate, own)
        if not own.errors:
            check_encounter(compiled.encounter, locate, own)
        report.extend(own.diagnostics)
        return None if own.errors else compiled


def _validate(monster: Monster, locate: Locate, report: Report) -> None:
    """Reports what breaks the schema, but not for what a wild score feeds."""
    document = to_document(monster)
    excess = first_excess(document)
    found = [excess] if excess else list(violations(document))

    def field(each: Violation) -> str | int:
        return within_phase(each.place)[0]

    found = [each for each in found if field(each) == "abilities"] or found
    if any(field(each) == "hit_points" for each in found):
        found = [each for each in found if (field(each), each.place[-1]) != ("parts", "hit_points")]
    _report_violations(found, locate, report)


def _report_violations(found: list[Violation], locate: Locate, report: Report) -> None:
    """Reports at most one for a line."""
    blamed = {each.span.place for each in report.diagnostics if each.severity == "error"}
    for each in sorted(found, key=lambda each: -len(each.place)):
        where = locate(each.place)
        if where.place not in blamed:
            blamed.add(where.place)
            code = codes.OVER_LIMIT if each.out_of_bounds else codes.IMPOSSIBLE_VALUE
            report.add(code, where, each.message, each.hint)
