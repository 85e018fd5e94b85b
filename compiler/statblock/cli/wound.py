import os
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from statblock.cli import output

if TYPE_CHECKING:
    from statblock.play.ledger import Ledger
    from statblock.play.wound import Wound


def run(
    wisdom: Annotated[
        int | None, typer.Option(min=1, max=99, help="The score to roll under.")
    ] = None,
    luck: Annotated[int | None, typer.Option(min=1, max=99, help="In place of Wisdom.")] = None,
    level: Annotated[int | None, typer.Option(min=0, max=999, help="The current level.")] = None,
    lesser: Annotated[str, typer.Option(metavar="WOUND", help="Taken on a success.")] = "",
    greater: Annotated[str, typer.Option(metavar="WOUND", help="Taken on a failure.")] = "",
    roll: Annotated[
        int | None, typer.Option(min=1, max=20, help="The d20, if you rolled it yourself.")
    ] = None,
    locations: Annotated[
        bool, typer.Option("--locations", "--location", help="Offer two rolled places.")
    ] = False,
    character: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A ledger of wounds and scars to keep.")
    ] = None,
    hardy: Annotated[bool, typer.Option("--hardy", help="Allow two wounds a level.")] = False,
    downtime: Annotated[
        bool, typer.Option("--downtime", help="Record downtime, which recharges this level's use.")
    ] = False,
    add_scar: Annotated[
        list[str] | None, typer.Option("--add-scar", "--scar", metavar="PLACE", help="Record one.")
    ] = None,
    remove_scar: Annotated[
        list[str] | None, typer.Option(metavar="PLACE", help="Take one off the ledger.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Roll the same again.")] = None,
) -> None:
    """Take a permanent wound instead of dying."""
    from statblock.cli.ledger_file import opened
    from statblock.play.wound import take_wound

    if wisdom and luck:
        raise typer.BadParameter("Give --wisdom or --luck, not both.")
    score, lesser, greater = wisdom or luck, " ".join(lesser.split()), " ".join(greater.split())
    edits = downtime or add_scar or remove_scar
    if edits and not character:
        raise typer.BadParameter("Scars and downtime are kept in a ledger. Add --character FILE.")
    wounded = bool(lesser or greater or roll or (not locations and (score or not character)))
    needed = {"--wisdom (or --luck)": score, "--lesser": lesser, "--greater": greater}
    missing = [name for name, value in needed.items() if wounded and not value]
    missing += ["--level"] * bool(character and level is None and (wounded or downtime))
    if missing:
        raise typer.BadParameter(f"This also needs {', '.join(missing)}.")
    if character and not (wounded or edits or hardy or locations or os.path.lexists(character)):
        output.fail(f"There is no ledger at {character} yet. A first wound or scar starts it.")

    random = Random(seed)
    said: list[str] = []
    with opened(character) as ledger:
        if hardy:
            ledger.make_hardy()
        if downtime:
            ledger.add_downtime(level or 0)
            said.append(f"After downtime, a wound can be taken again at level {level}.")
        said += _change_scars(ledger, add_scar or [], remove_scar or [])
        if wounded and score:
            _refuse_if_spent(ledger, level or 0)
            wound = take_wound(score, lesser, greater, random, roll)
            ledger.add_wound(level or 0, wound.words, wound.lesser)
            said += _told(wound, f"{'Wisdom' if wisdom else 'Luck'} {score}")
            said.append(_outlook(ledger, level))
        if locations:
            said.append(_offer(random))
    # Only now, so that nobody is told of a wound that could not be recorded.
    for line in said or _summary(ledger):
        output.tell(line)


def _uses_left(ledger: "Ledger", level: int) -> int:
    from statblock.play.wound import wounds_a_level

    return wounds_a_level(ledger.hardy) - len(ledger.uses_spent(level))


def _refuse_if_spent(ledger: "Ledger", level: int) -> None:
    if _uses_left(ledger, level) < 1:
        taken = "; ".join(note.words for note in ledger.uses_spent(level))
        options = "--downtime" if ledger.hardy else "--hardy and --downtime"
        output.fail(
            f"Already wounded at level {level} ({taken}), so this death is final.\n"
            f"The ledger is unchanged. If your table allows more wounds, see {options}."
        )


def _told(wound: "Wound", score: str) -> list[str]:
    state = "Unconscious until helped." if wound.unconscious else "Still conscious."
    return [
        f"Rolled {wound.d20} on the d20: {'under' if wound.lesser else 'not under'} {score}.",
        f"{'Lesser' if wound.lesser else 'Greater'} wound: {wound.words}",
        f"Hit points: {wound.hit_points} (1d4 - 2). {state}",
        "The wound is permanent, and the GM rules on its effects.",
    ]


def _outlook(ledger: "Ledger", level: int | None) -> str:
    when = "this level" if level is None else f"level {level}"
    if _uses_left(ledger, level or 0) > 0:
        return f"Being hardy allows one more wound at {when}."
    return f"Another death at {when} is final."


def _offer(random: Random) -> str:
    from statblock.play.tables import roll_on
    from statblock.project.tables import shipped_tables

    tables = shipped_tables()
    rolls = [roll_on(tables["wound-locations"], tables, random)[-1] for _ in range(2)]
    places = (f"\n  {each.result:>2}  {each.cell('location')}" for each in rolls)
    return f"Choose one of these two locations:{''.join(places)}"


def _change_scars(ledger: "Ledger", added: list[str], removed: list[str]) -> list[str]:
    from statblock.diagnostics.suggest import choices, did_you_mean

    if not all(place.strip() for place in added + removed):
        raise typer.BadParameter('A scar needs a place, such as "left eye".')
    for place in removed:
        places = [note.words for note in ledger.notes("scar")]
        if not ledger.remove_scar(place):
            hint = did_you_mean(place, places, f"It has: {choices(places) or 'none'}.")
            output.fail(f"The ledger has no scar at '{place}'. {hint}")
    for place in added:
        ledger.add_scar(place)
    return [f"Scar removed: {each}" for each in removed] + [f"Scar added: {each}" for each in added]


def _summary(ledger: "Ledger") -> list[str]:
    lines = [f"Wound at level {note.level}: {note.words}" for note in ledger.notes("wound")]
    lines += [f"Scar: {note.words}" for note in ledger.notes("scar")]
    return (lines or ["No wounds or scars."]) + ["Hardy: two wounds a level."] * ledger.hardy
