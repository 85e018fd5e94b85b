"""Finds the project that a command is run in, or ends the command saying why not."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from statblock.cli import options, output
from statblock.diagnostics import Diagnostic, Report

if TYPE_CHECKING:
    from statblock.project.confinement import ProjectSources
    from statblock.project.settings.loading import Settings
    from statblock.resolve.compilation import Compiled

Show = Callable[[list[Diagnostic]], None]


def start_of(paths: Sequence[Path]) -> Path:
    """Returns the first path if it lies in a project, or else the working folder."""
    from statblock.project.confinement import settings_path

    return paths[0] if paths and settings_path(paths[0]) else Path()


def settings_for(
    paths: Sequence[Path], allowed: Sequence[Path] | None, show: Show = output.print_diagnostics
) -> "Settings | None":
    from statblock.project.settings.loading import find_settings

    report = Report()
    settings = find_settings(start_of(paths), report, allowed or ())
    if report.errors:
        show(report.diagnostics)
        raise typer.Exit(1)
    return settings


def files_to_read(
    given: Sequence[Path] | None,
    allowed: Sequence[Path] | None,
    show: Show = output.print_diagnostics,
) -> "tuple[Sequence[Path], list[Path], ProjectSources]":
    """Returns the paths given or else the project's, the files in them, and what those may read."""
    from statblock.project.confinement import project_sources
    from statblock.project.files import source_files

    sources = project_sources(given or (), allowed or ())
    paths = given or listed_sources(settings_for([], allowed, show))
    return paths, source_files(paths, sources), sources


def listed_sources(settings: "Settings | None") -> list[Path]:
    if settings is None:
        raise typer.BadParameter(
            "Name monster files or folders. There is no statblock.toml here to list them; "
            "'statblock init DIR' starts a project that has one."
            + options.name_advice("statblock.toml"),
            param_hint="PATH...",
        )
    return settings.sources


def altered(
    monsters: "list[Compiled]", parts: str | None, without: Sequence[str] | None
) -> "list[Compiled]":
    """Returns the monsters as --parts and --without leave them."""
    if parts:
        from statblock.project.authoring.parts import add_parts

        monsters = list(map(add_parts, monsters))
    if without and monsters:
        from statblock.cli.losses import after_losses

        monsters = after_losses(monsters, without)
    return monsters
