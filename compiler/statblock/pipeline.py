"""Runs the stages in order: files in, monsters out. Mistakes are returned, never raised."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from statblock.diagnostics import Diagnostic, Report, Span
from statblock.model.monster import STORIES, Monster
from statblock.model.prose import Paragraph
from statblock.resolve import codes
from statblock.resolve.book import placeable_names, resolve_book
from statblock.resolve.checks import check_body
from statblock.resolve.compilation import (
    Compilation,
    Compiled,
    CompiledBook,
    gather,
    with_names_known,
)
from statblock.resolve.course_checks import Locate
from statblock.resolve.inheritance import Resolver
from statblock.resolve.library import Library
from statblock.resolve.limits import inherits_too_much
from statblock.resolve.pictures import checked
from statblock.resolve.sources import MemorySources, Sources, read_source
from statblock.resolve.table_links import TableLinker
from statblock.rules.keyed import Place
from statblock.schema.codec import read_json, to_document
from statblock.schema.positions import Positions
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
            result.compiled += filter(None, [self._compile_json(path, report)])
        elif file := self._library.load(path, Span.of_file(path), report):
            report.extend([*file.diagnostics, *self._library.reach(file).diagnostics])
            declarations = file.tree.declarations
            if not inherits_too_much(declarations, self._resolver.built_on, report):
                result = self._compile_declarations(declarations, report)
                if any(each.mentions for each in result.compiled):
                    reached = self._library.reach(file).files
                    result = with_names_known(result, set().union(*map(placeable_names, reached)))
        result.diagnostics = capped(report.diagnostics)
        return result

    def _compile_declarations(self, declarations: list[Declaration], report: Report) -> Compilation:
        monsters: list[Compiled | None] = []
        books: list[CompiledBook] = []
        for declaration in declarations:
            if report.full:
                break
            if declaration.keyword == "monster":
                monsters.append(self._compile_monster(declaration, report))
            elif declaration.keyword == "book":
                books += self._compile_book(declaration, report)
            elif declaration.keyword == "template":
                self._resolver.check_template(declaration, report)
        tables = self._linker.compile(
            (each for each in declarations if each.keyword == "table"), report
        )
        return Compilation(list(filter(None, monsters)), [], books, tables)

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

    def _compile_json(self, path: Path, report: Report) -> Compiled | None:
        source = read_source(self._library.sources, path, Span.of_file(path), report)
        monster = source and read_json(source, report)
        if not source or not monster:
            return None
        locate = Positions(source).span_of
        check_body(monster, locate, report)

        phases = tuple(
            replace(
                each,
                monster=_with_pictures_checked(
                    each.monster, ("phases", index, "monster"), locate, report
                ),
            )
            for index, each in enumerate(monster.phases)
        )
        monster = replace(_with_pictures_checked(monster, (), locate, report), phases=phases)
        monster = with_entry_texts(monster, "2014", "imperial")
        return None if report.errors else Compiled(monster, locate(("name",)))


def _with_pictures_checked(phase: Monster, at: Place, locate: Locate, report: Report) -> Monster:
    """Returns a phase from JSON with its pictures cleaned. An unsound one leaves its caption."""

    def paragraphs(name: str) -> Iterator[Paragraph]:
        for index, each in enumerate(getattr(phase, name)):
            if not each.figure:
                yield each
            elif picture := checked(each.figure.picture, locate((*at, name, index)), report):
                yield replace(each, figure=replace(each.figure, picture=picture))
            elif each.runs:
                yield replace(each, kind="text", figure=None)

    pictures = {
        name: checked(getattr(phase, name), locate((*at, name)), report)
        for name in ("image", "map")
    }
    return replace(phase, **pictures, **{name: tuple(paragraphs(name)) for name in STORIES})


def _validate(monster: Monster, locate: Locate, report: Report) -> None:
    """Reports what breaks the schema: once a line, and not for what a wild score feeds."""
    document = to_document(monster)
    excess = first_excess(document)
    found = [excess] if excess else list(violations(document))

    def field(each: Violation) -> str | int:
        return within_phase(each.place)[0]

    found = [each for each in found if field(each) == "abilities"] or found
    if any(field(each) == "hit_points" for each in found):
        found = [each for each in found if (field(each), each.place[-1]) != ("parts", "hit_points")]
    blamed = {each.span.place for each in report.diagnostics if each.severity == "error"}
    for each in sorted(found, key=lambda each: -len(each.place)):
        where = locate(each.place)
        if where.place not in blamed:
            blamed.add(where.place)
            code = codes.OVER_LIMIT if each.out_of_bounds else codes.IMPOSSIBLE_VALUE
            report.add(code, where, each.message, each.hint)
