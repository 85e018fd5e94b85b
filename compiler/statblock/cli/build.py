from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from statblock.cli import options, output


def run(
    paths: options.ProjectPaths = None,
    folder: Annotated[Path | None, options.output_folder(shown="build")] = None,
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="pdf,html,json,png",
            help="What to write, with commas between.",
            show_default="pdf",
        ),
    ] = None,
    layout: Annotated[
        Literal["handout", "book", "cards", "block"] | None,
        options.choice("A file for each monster, or one for all.", shown="handout"),
    ] = None,
    paper: Annotated[str | None, options.paper(shown="letter")] = None,
    style: Annotated[
        Literal["2014", "2024"] | None,
        options.choice("The edition's wording and layout.", shown="2014"),
    ] = None,
    units: Annotated[
        Literal["imperial", "metric"] | None, options.choice("Feet or meters.", shown="imperial")
    ] = None,
    themes: Annotated[
        list[str] | None,
        typer.Option(
            "--theme",
            metavar="NAME|PATH",
            help="classic, modern, ink or tome; or your own CSS file or folder, laid over that.",
        ),
    ] = None,
    card: Annotated[
        Literal["poker", "tarot"] | None,
        options.choice("The size of cards.", "--card", "--card-size", shown="poker"),
    ] = None,
    players: Annotated[
        bool | None,
        typer.Option(
            "--players/--no-players",
            help="For players: a monster's picture, lore and visible parts; an encounter's map.",
        ),
    ] = None,
    tagged: Annotated[
        bool | None,
        typer.Option("--tagged/--no-tagged", help="Tag a book for screen readers."),
    ] = None,
    bleed: Annotated[
        bool | None,
        typer.Option("--bleed/--no-bleed", help="Add 1/8 inch all round, for a printer."),
    ] = None,
    printer: Annotated[
        Literal["lulu"] | None,
        options.choice("Write the interior and the cover that a printer takes.", "--print"),
    ] = None,
    parts: options.PartsOption = None,
    without: options.Without = None,
    phase: options.PhaseName = None,
    watch: Annotated[bool, typer.Option("--watch", help="Build again after every save.")] = False,
    strict: options.Strict = False,
    all_warnings: Annotated[
        bool, typer.Option("--all-warnings", help="List every warning, however many there are.")
    ] = False,
    allow: options.Allow = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = None,
) -> None:
    """Write handouts, a book, cards or cropped blocks. Flags override statblock.toml."""
    from statblock.cli.building import Call, build_on_every_save, build_once
    from statblock.project.workers import Workers

    given = {
        "layout": layout,
        "formats": formats and _formats(formats),
        "style": style,
        "units": units,
        "paper": paper,
        "themes": themes and _themes(themes),
        "card": card,
        "players": players,
        "tagged": tagged,
        "bleed": bleed,
        "print": printer,
        "parts": parts,
        "without": without and tuple(without),
    }
    flags = {name: value for name, value in given.items() if value not in (None, [])}
    call = Call(paths or [], folder, flags, strict, allow or [], all_warnings, phase)
    with Workers(jobs, output.progress) as workers:
        (build_on_every_save if watch else build_once)(call, options.open_cache(no_cache), workers)


def _themes(given: list[str]) -> tuple[str, ...]:
    from statblock.render.options import BUILT_IN_THEMES

    for theme in given:
        if theme.lower() not in BUILT_IN_THEMES and not Path(theme).exists():
            message = f"{theme!r} is not a file, a folder, or one of {', '.join(BUILT_IN_THEMES)}."
            raise typer.BadParameter(message + options.name_advice(theme), param_hint="--theme")
    return tuple(given)


def _formats(given: list[str]) -> tuple[str, ...]:
    from statblock.render.outputs import Format

    known = get_args(Format)
    names = [name.strip().lower() for each in given for name in each.split(",")]
    if unknown := [name for name in names if name not in known]:
        message = f"{unknown[0]!r} is not one of {', '.join(known)}."
        raise typer.BadParameter(message, param_hint="--format")
    return tuple(name for name in known if name in names)
