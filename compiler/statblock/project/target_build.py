"""Builds one target from what has been compiled."""

from pathlib import Path

from statblock.cache import Cache
from statblock.diagnostics import Report
from statblock.project import codes
from statblock.project.build import Built, build
from statblock.project.files import DiskSources
from statblock.project.plan import Request
from statblock.project.targets import Target
from statblock.project.themes import load_theme
from statblock.project.workers import Workers
from statblock.render.look import Look
from statblock.render.problems import ThemeError
from statblock.resolve.compilation import Compilation


def has_tables(compilation: Compilation, target: Target) -> bool:
    books = compilation.books if target.layout == "book" else []
    placed = (each.table for it in books for part in it.book.chapters for each in part.contents)
    return bool(compilation.tables) or any(placed)


def prints_tables(target: Target) -> bool:
    paged = target.layout in ("handout", "book") and bool({"pdf", "html"} & {*target.formats})
    return paged and not target.players


def build_target(
    compilation: Compilation,
    target: Target,
    folder: Path,
    sources: DiskSources,
    cache: Cache,
    workers: Workers,
    report: Report,
) -> Built | None:
    """None if a template of the theme fails, which is then in the report."""
    theme, templates = load_theme(target.themes, sources, report)
    book = target.layout == "book"
    look = Look(target.style, target.units, target.paper, theme, target.bleed, in_a_book=book)
    tagged = target.tagged and book
    request = Request(target.formats, target.layout, look, target.players, tagged, target.card)
    try:
        return build(compilation, request, folder / target.folder, cache, workers, report)
    except ThemeError as problem:
        name, line, why = problem.args
        hint = "Compare it with the built-in template of the same name."
        where = templates[name].line_span(line)
        report.add(codes.BAD_TEMPLATE, where, f"This template fails: {why}", hint)
        return None
