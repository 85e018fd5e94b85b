from pathlib import Path
from typing import Annotated, Literal

import typer

from statblock.cli import options, output


def run(
    file: options.File,
    monster: options.MonsterName = None,
    encounter: options.EncounterName = None,
    parts: options.PartsOption = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", help="Keep the fight here, and resume it."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the final state.")] = False,
    hit_points: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=1_000_000,
            metavar="N",
            help="The hit points of each pool. In an encounter, of a kind that has them in words.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**53, metavar="N", help="Roll the same dice again.")
    ] = None,
    crits: Annotated[
        Literal["d10", "2d6", "4e", "5e"] | None,
        typer.Option(help="Locations by function, or the critical tables.", show_default="d10"),
    ] = None,
    scars: Annotated[
        bool | None, typer.Option(help="Leave scars with the d10 and 2d6 systems too.")
    ] = None,
    severing: Annotated[
        bool | None, typer.Option(help="A second scar cuts the place off.", show_default="on")
    ] = None,
    equipment: Annotated[
        bool | None, typer.Option(help="The first scar in a place marks the gear there.")
    ] = None,
    strict_aim: Annotated[
        bool | None, typer.Option(help="Forbid aiming to an attacker who has disadvantage.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 if a command was refused.")
    ] = False,
    allow: options.Allow = None,
    edition: Annotated[
        Literal["2014", "2024"] | None,
        typer.Option(
            "--rules",
            help="The edition whose conditions apply.",
            show_default="the project's style",
        ),
    ] = None,
) -> None:
    """Track a monster or a whole encounter: type commands, or pipe them in. 'help' lists them."""
    from statblock.cli.fight_setup import Wishes, open_battle, open_save
    from statblock.cli.fight_terminal import Tracker
    from statblock.play.state import Refused

    rules = {
        "crits": crits,
        "scars": scars,
        "severing": severing,
        "equipment": equipment,
        "strict_aim": strict_aim,
    }
    given = {name: value for name, value in rules.items() if value is not None}
    try:
        kept, saved = open_save(save) if save else (None, None)
        wishes = Wishes(
            file, monster, encounter, bool(parts), hit_points, seed, given, edition, allow or ()
        )
        battle = open_battle(wishes, saved)
    except Refused as refusal:
        output.fail(str(refusal))
    tracker = Tracker(battle, kept, as_json)
    tracker.run()
    raise typer.Exit(int(not tracker.saved or (strict and tracker.refusals > 0)))
