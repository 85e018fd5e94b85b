"""Reads `--phase`, and gives that phase of the monsters."""

import typer
from msgspec.structs import replace

from statblock.diagnostics.display import printable
from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.resolve.compilation import Compiled
from statblock.rules.phases import every_phase, phase_called


def in_phase(compiled: list[Compiled], name: str | None) -> list[Compiled]:
    """Returns the monsters that have a phase of this name, each as that phase alone."""
    if name is None or not compiled:
        return compiled
    found = [
        replace(each, monster=phase)
        for each in compiled
        if (phase := phase_called(each.monster, name)) and phase.phase
    ]
    if found:
        return found
    phases = [phase for each in compiled for phase in every_phase(each.monster)]
    names = list(dict.fromkeys(phase.phase for phase in phases if phase.phase))
    hint = "Declare phases with 'phase NAME'."
    if names:
        hint = f"{did_you_mean(name, names, '')} The phases are: {choices(names)}.".strip()
    if any(each.monster.phases and not each.monster.phase for each in compiled):
        hint += " To choose a first phase, name it with 'first phase: NAME'."
    who = (
        f"{compiled[0].monster.name} has no" if len(compiled) == 1 else "None of the monsters has a"
    )
    message = f"{who} phase called '{shorten(name)}'. {hint}"
    raise typer.BadParameter(printable(message), param_hint="--phase")
