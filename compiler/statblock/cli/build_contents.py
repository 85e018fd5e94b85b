"""Decides what each of a build's targets prints, and says what it cannot."""

from collections.abc import Iterator
from pathlib import Path

import typer
from msgspec.structs import replace

from statblock.cache import Cache
from statblock.cli import output, projects
from statblock.cli.phases import in_phase
from statblock.diagnostics import Report
from statblock.diagnostics.suggest import choices
from statblock.model.monster import Monster
from statblock.project.building.plan import has_tables
from statblock.project.building.usual_parts import with_usual_parts
from statblock.project.settings.targets import Target
from statblock.project.workers import Workers
from statblock.resolve.compilation import Compilation, Compiled, CompiledEncounter
from statblock.rules.phases import phase_called

Work = list[tuple[Target, Compilation]]


def with_something_to_print(
    targets: list[Target], compilations: dict[bool, Compilation], paths: list[Path]
) -> Work:
    """Returns each target that has work, with what it is made from. Fails if none has."""
    pairs = [(target, compilations[target.layout == "book"]) for target in targets]
    has_encounters = any(each.encounters for _, each in pairs)
    if not any(Report(each.diagnostics).errors for _, each in pairs):
        if not has_encounters and all(it.players and "png" in it.formats for it in targets):
            raise typer.BadParameter(
                "--players is for handouts, as pdf or html. Only an encounter's map can be a png."
            )
        if has_encounters and not any(_prints_something(*pair) for pair in pairs):
            output.fail(
                f"There is no monster here to print as {_layout_words(targets[0])}. An encounter "
                "prints as a handout or in a book: leave --layout out, or name the monster files."
            )
    work = [(it, each) for it, each in pairs if _prints_something(it, each) or each.diagnostics]
    if not work:
        if not any(has_tables(each, target) for target, each in pairs):
            output.fail_without_monsters(paths)
        output.fail("There are only tables here, which print as handouts or books, in pdf or html.")
    return work


def holds_only_books(compilations: dict[bool, Compilation]) -> bool:
    """Tells whether the files were compiled without their books, and hold nothing else."""
    found = compilations.get(False)
    return bool(
        found and found.declares_book and not (found.compiled or found.encounters or found.tables)
    )


def _layout_words(target: Target) -> str:
    return "cards" if target.layout == "cards" else "a block"


def _prints_something(target: Target, compilation: Compilation) -> bool:
    return bool(
        compilation.compiled
        or (compilation.encounters and any(map(target.prints_encounters, target.formats)))
        or (has_tables(compilation, target) and target.prints_tables())
    )


def altered_for(
    compilation: Compilation, target: Target, phase: str | None, cache: Cache, workers: Workers
) -> Compilation:
    """Returns it as --phase, --parts and --without leave its monsters, in encounters too.

    An encounter in which no monster has the phase is left out, as such a monster is.
    """
    if phase is None and not target.parts and not target.without:
        return compilation
    prints_them = any(map(target.prints_encounters, target.formats))
    encounters = compilation.encounters if prints_them else []
    fighting = (
        Compiled(kind.monster, each.declared_at)
        for each in encounters
        for kind in each.encounter.kinds
    )
    in_phase([*compilation.compiled, *fighting], phase)
    own = [it for it in compilation.compiled if phase is None or _has_phase(it.monster, phase)]
    encounters = [
        each
        for each in encounters
        if phase is None or any(_has_phase(it.monster, phase) for it in each.encounter.kinds)
    ]
    # Each is changed once, so that nothing is said of it twice.
    everyone, before = list(own), [each.monster for each in own]
    for each in encounters:
        for monster in (it.monster for it in each.encounter.kinds if it.monster not in before):
            everyone.append(Compiled(monster, each.declared_at))
            before.append(monster)
    everyone = [replace(it, monster=_at_phase(it.monster, phase)) for it in everyone]
    if target.parts:
        everyone = with_usual_parts(everyone, cache, workers)
    everyone = projects.altered(everyone, None, target.without)

    def changed(each: CompiledEncounter) -> CompiledEncounter:
        kinds = (
            replace(kind, monster=everyone[before.index(kind.monster)].monster)
            for kind in each.encounter.kinds
        )
        return replace(each, encounter=replace(each.encounter, kinds=tuple(kinds)))

    after = list(map(changed, encounters))
    return replace(compilation, compiled=everyone[: len(own)], encounters=after)


def _has_phase(monster: Monster, phase: str) -> bool:
    return bool((found := phase_called(monster, phase)) and found.phase)


def _at_phase(monster: Monster, phase: str | None) -> Monster:
    return (phase and phase_called(monster, phase)) or monster


def notes_on_encounters(
    target: Target, given: Compilation, printed: Compilation, phase: str | None
) -> Iterator[str]:
    """Yields what the target leaves out of the encounters, or changes in them."""
    formats = [each for each in target.formats if target.prints_encounters(each)]
    before = {each.encounter.name: each.encounter for each in given.encounters}
    after = {each.encounter.name: each.encounter for each in printed.encounters}
    if not formats:
        return
    if left_out := [name for name in before if name not in after]:
        yield f"Left out {choices(left_out)}, where no monster has the phase '{phase}'."
    changed = choices(name for name, each in after.items() if each != before[name])
    if changed and phase:
        yield f"In {changed}, the phase '{phase}' stands for its whole monster, in the XP too."
    if changed and target.without:
        yield f"--without applies to every creature in {changed}. The difficulty does not change."
    unmapped = [name for name, each in after.items() if not (each.map or each.grid)]
    if unmapped and any(map(target.prints_maps_alone, formats)):
        what = "players' map" if target.players else "png"
        yield f"There is no {what} of {choices(unmapped)}. That needs a 'map' or a 'grid'."
    if after and printed.compiled and not all(map(target.prints_monsters, formats)):
        yield "Only encounters have a png for players. A monster's handout is a pdf or html."
