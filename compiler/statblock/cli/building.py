"""Runs a build, once or after every save, and says how it went."""

import contextlib
import sys
from pathlib import Path
from typing import Any, NoReturn

import typer
from msgspec import Struct
from msgspec.structs import replace

from statblock.cache import Cache
from statblock.cli import output, projects
from statblock.cli.build_contents import (
    altered_for,
    holds_only_books,
    notes_on_encounters,
    with_something_to_print,
)
from statblock.diagnostics import Diagnostic, Report
from statblock.diagnostics.suggest import choices
from statblock.model.english import counted_noun
from statblock.project.building.build import Build
from statblock.project.building.record import Gone, Record
from statblock.project.compiling import compile_project
from statblock.project.confinement import ProjectSources, project_sources, settings_path
from statblock.project.files import FileSet, source_files
from statblock.project.settings.loading import find_settings
from statblock.project.settings.targets import Target, with_flags
from statblock.project.settings.themes import theme_paths
from statblock.project.workers import Workers
from statblock.render.typesetter import warm_up
from statblock.resolve.compilation import Compilation


class Call(Struct, frozen=True):
    """What the command line said. `flags` holds the fields of a Target that were given."""

    paths: list[Path]
    folder: Path | None
    flags: dict[str, Any]
    strict: bool
    allowed: list[Path]
    all_warnings: bool = False
    phase: str | None = None


def build_once(call: Call, cache: Cache, workers: Workers) -> NoReturn:
    """Runs the whole pipeline: settings, targets, compiling, each target's files, a summary."""
    settings = projects.settings_for(call.paths, call.allowed)
    paths = call.paths or projects.listed_sources(settings)
    folder = call.folder or (settings.output if settings else Path("build"))
    listed = settings.outputs if settings and not call.paths else []
    targets = with_flags(listed, settings.usual if settings else Target(), call.flags)
    if misfit := targets[0].misfit("--"):
        raise typer.BadParameter(misfit)

    sources = project_sources(call.paths, call.allowed)
    _check_folders(call, folder, targets, sources)
    files = source_files(paths, sources)
    if any(target.layout == "book" and "pdf" in target.formats for target in targets):
        workers.meanwhile = warm_up
    compilations = {
        with_books: compile_project(files, sources, with_books, cache, workers)
        for with_books in {target.layout == "book" for target in targets}
    }
    workers.meanwhile = None
    if call.paths and "layout" not in call.flags and holds_only_books(compilations):
        build_once(replace(call, flags=call.flags | {"layout": "book"}), cache, workers)
    work = with_something_to_print(targets, compilations, paths)
    compiling = Report()
    compiling.extend(found for each in compilations.values() for found in each.diagnostics)
    _print(call, compiling.diagnostics, "To list them, run 'statblock check' on the same files.")

    # A theme named on the command line may lie anywhere, and opens its folder to no monster.
    theme_files = project_sources(theme_paths(call.flags.get("themes", ())), sources.folders)
    record = Record(folder, paths, files, settings.root if settings else Path(), not call.paths)
    build = Build(folder, cache, workers, record)
    finished = False
    notes: list[str] = []

    def make(target: Target, found: Compilation) -> bool:
        printed = altered_for(found, target, call.phase, cache, workers)
        notes.extend(notes_on_encounters(target, found, printed, call.phase))
        return build.make(target, printed, theme_files)

    try:
        finished = all(make(*each) for each in work)
    finally:
        # An error may hide a monster that is still there, so only a clean build removes files.
        failed = compiling.errors or build.report.errors or build.pango_advice
        pictures = FileSet(path for each in compilations.values() for path in each.pictures)
        # So may --phase, which leaves out those that lack the phase.
        is_complete = finished and not failed and call.phase is None
        gone = record.settle(targets, succeeded=is_complete, in_use=pictures)
    _print(call, build.report.diagnostics, "To list them, build with --all-warnings.")
    if not finished:
        raise typer.Exit(1)

    diagnostics = compiling.diagnostics + build.report.diagnostics
    for note in dict.fromkeys(notes):
        output.tell(note)
    for path in build.kept:
        output.tell(f"Kept the earlier {path}, because a new one would lack a monster.")
    _tell_of(gone)
    count = len(build.written)
    what = build.written[0] if count == 1 else f"{count:,} files to {folder}"
    if build.pango_advice:
        lacking = choices(map(str, build.lacking_pango))
        output.tell(f"Wrote {what}, but could not make {lacking}.")
        output.fail(build.pango_advice)
    output.tell(f"Wrote {what}: {output.tally(diagnostics)}.")
    output.finish(diagnostics, call.strict)


def build_on_every_save(call: Call, cache: Cache, workers: Workers) -> None:
    from statblock.editor.watching import changes

    with contextlib.suppress(KeyboardInterrupt):
        # Watching starts first, so that a save made during a build is not missed.
        roots = _watched(call)
        saves = changes(roots, project_sources(call.paths, call.allowed))
        with contextlib.suppress(typer.Exit):
            build_once(call, cache, workers)
        while True:
            output.tell("Watching for changes. Ctrl-C stops.")
            sys.stdout.flush()
            next(saves)
            if (now := _watched(call)) != roots:
                roots, saves = now, changes(now, project_sources(call.paths, call.allowed))
            try:
                build_once(call, cache, workers)
            except typer.BadParameter as problem:
                output.tell(problem.format_message(), to_stderr=True)
            except typer.Exit:
                pass


def _print(call: Call, diagnostics: list[Diagnostic], how_to_list: str) -> None:
    if call.all_warnings:
        output.print_diagnostics(diagnostics)
    else:
        output.print_briefly(diagnostics, how_to_list)


def _tell_of(gone: Gone) -> None:
    for paths, sentence in (
        (gone.removed, "Removed {} that these sources no longer make"),
        (gone.changed, "Left {} that these sources no longer make, but that someone has changed"),
        (gone.stuck, "Could not remove {} that these sources no longer make"),
    ):
        if paths:
            opening = sentence.format(counted_noun(len(paths), "file"))
            output.tell(f"{opening}: {', '.join(map(str, paths))}.")


def _check_folders(
    call: Call, folder: Path, targets: list[Target], sources: ProjectSources
) -> None:
    """Refuses output outside the project, unless the command line sends it there."""
    permitted = ProjectSources([*sources.folders, *filter(None, [call.folder])])
    for place in (folder / target.folder for target in targets):
        if not permitted.holds(place):
            output.fail(
                f"The output folder '{place}' leads outside the project, so nothing was built. "
                "To write there, name it with -o or --allow."
            )


def _watched(call: Call) -> list[Path]:
    start = projects.start_of(call.paths)
    roots, themes = list(call.paths), list(call.flags.get("themes", ()))
    if settings := find_settings(start, Report(), call.allowed):
        roots = roots or list(settings.sources)
        themes += (theme for each in (settings.usual, *settings.outputs) for theme in each.themes)
    if file := settings_path(start):
        # Settings that fail may be waiting for a file that they name.
        roots += [file] if settings else [file, file.parent]
    return roots + theme_paths(themes)
