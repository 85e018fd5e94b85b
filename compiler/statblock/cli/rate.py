import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from statblock.cli import options, output, projects

if TYPE_CHECKING:
    from statblock.model.encounter import Encounter
    from statblock.model.monster import Monster
    from statblock.project.workers import Workers
    from statblock.rating.encounters import EncounterRating
    from statblock.rating.rate import Rating, Wanted
    from statblock.resolve.compilation import Compilation

T = TypeVar("T")
R = TypeVar("R")

_ESTIMATES_IN_A_BATCH = 200


def run(
    paths: options.ProjectPaths = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list, for scripts.")] = False,
    simulate: Annotated[
        bool,
        typer.Option(
            "--simulate", help="Play fights, to see who wins and what is worth attacking."
        ),
    ] = False,
    level: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=20,
            help="The party's level.",
            show_default="the stated CR, or the encounter's",
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(min=1, max=12, help="The party's size.", show_default="4, or the encounter's"),
    ] = None,
    fights: Annotated[
        int, typer.Option(min=10, max=100_000, help="How many to play for each tactic.")
    ] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same fights.")] = 0,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="Simulate, and draw it as a chart.")
    ] = None,
    monster: options.MonsterName = None,
    encounter: options.EncounterName = None,
    parts: options.PartsOption = None,
    allow: options.Allow = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = None,
    spells: Annotated[
        Literal["2014", "2024"] | None,
        typer.Option(help="The edition whose dice spells have.", show_default="as the block reads"),
    ] = None,
) -> None:
    """Estimate how hard a monster or an encounter is, and whether parts are worth attacking."""
    from statblock.project.compiling import compile_project
    from statblock.project.workers import Workers
    from statblock.rating.rate import Wanted
    from statblock.wording import rating_encounters

    if report and report.suffix.lower() != ".pdf":
        raise typer.BadParameter("Its name must end in .pdf.", param_hint="--report")
    if monster is not None and encounter is not None:
        raise typer.BadParameter("Give --monster or --encounter, not both.")
    named, files, sources = projects.files_to_read(paths, allow)
    wanted = Wanted(level, players, fights if simulate or report else 0, seed, spells)
    with Workers(jobs, output.progress) as workers:
        found = compile_project(files, sources, False, options.open_cache(no_cache), workers)
        errors = [each for each in found.diagnostics if each.severity == "error"]
        output.print_diagnostics(errors)
        ratings: Sequence[Rating | EncounterRating]
        if encounter is not None or (found.encounters and not found.compiled and monster is None):
            encounters = _chosen_encounters(found, encounter)
            encounters = list(map(_with_parts, encounters)) if parts else encounters
            ratings = _rate_encounters(encounters, wanted, workers, as_json)
        elif found.compiled or errors:
            chosen = projects.altered(output.chosen(found.compiled, monster), parts, None)
            ratings = _rate_monsters([each.monster for each in chosen], wanted, workers, as_json)
            if found.encounters and monster is None:
                names = [each.encounter.name for each in found.encounters]
                output.tell(rating_encounters.left_out(names), to_stderr=True)
        else:
            output.fail_without_monsters(named)
    if report and ratings:
        _write_report(report, ratings)
    output.finish(errors)


def _chosen_encounters(found: "Compilation", name: str | None) -> "list[Encounter]":
    if name is None:
        return [each.encounter for each in found.encounters]
    if not found.encounters and any(each.severity == "error" for each in found.diagnostics):
        return []  # The errors say why it is missing.
    return [output.chosen_encounter(found.encounters, name).encounter]


def _with_parts(encounter: "Encounter") -> "Encounter":
    from msgspec.structs import replace

    from statblock.anatomy.proposal import with_parts

    kinds = (replace(each, monster=with_parts(each.monster)) for each in encounter.kinds)
    return replace(encounter, kinds=tuple(kinds))


def _rate_encounters(
    encounters: "list[Encounter]", wanted: "Wanted", workers: "Workers", as_json: bool
) -> "list[EncounterRating]":
    from statblock.rating.encounters import rate_encounter

    ratings = _rated(partial(rate_encounter, wanted), encounters, wanted, workers)
    if as_json:
        from statblock.rating.as_data import encounter_data

        print(json.dumps(list(map(encounter_data, ratings)), indent=2))
    else:
        from statblock.cli.rate_view import show_encounters

        show_encounters(ratings)
    for each in ratings:
        if each.cut_short:
            output.tell(f"{each.encounter.name}: {each.cut_short}", to_stderr=True)
    return ratings


def _rate_monsters(
    monsters: "list[Monster]", wanted: "Wanted", workers: "Workers", as_json: bool
) -> "list[Rating]":
    from statblock.rating.rate import rate

    ratings = _rated(partial(rate, wanted), monsters, wanted, workers)
    ratings.sort(key=lambda each: (each.mismatch is None, -(each.mismatch or 0)))
    if as_json:
        from statblock.rating.as_data import rating_data

        print(json.dumps(list(map(rating_data, ratings)), indent=2))
    else:
        from statblock.cli.rate_view import show_ratings

        show_ratings(ratings)
    for each in ratings:
        # Alone, a monster with no estimate has said so in its headline.
        if each.cut_short and (each.estimate or as_json or len(ratings) > 1):
            output.tell(f"{each.monster.name}: {each.cut_short}", to_stderr=True)
    return ratings


def _rated(rate: Callable[[T], R], items: list[T], wanted: "Wanted", workers: "Workers") -> list[R]:
    batch = 1 if wanted.fights else _ESTIMATES_IN_A_BATCH
    return list(workers.map(rate, items, batch, 2 * batch, "Rating"))


def _write_report(path: Path, ratings: "Sequence[Rating | EncounterRating]") -> None:
    from statblock.rating.as_chart import report_pdf
    from statblock.render.problems import PangoMissingError

    try:
        content = report_pdf(ratings)
    except PangoMissingError as problem:
        output.fail(str(problem))
    if content is None:
        output.fail("There is no fight to draw, so no report was written.")
    if not output.save(path, content):
        raise typer.Exit(1)
    output.tell(f"Wrote {path}.", to_stderr=True)
