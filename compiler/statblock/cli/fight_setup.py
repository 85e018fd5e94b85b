"""Begins a fight from a monster file, or resumes a saved one."""

import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import typer
from msgspec.structs import replace

from statblock.anatomy.proposal import with_parts
from statblock.cli import output
from statblock.cli.state_file import StateFile
from statblock.diagnostics import Report, Span
from statblock.diagnostics.suggest import choices
from statblock.model.base import MOST_POINTS, Style
from statblock.model.monster import Monster
from statblock.model.slug import slug
from statblock.play.engine import start
from statblock.play.hit_points import with_hit_points
from statblock.play.saving import decode, without_pictures
from statblock.play.session import Session
from statblock.play.state import Fight, Options, Refused
from statblock.project.compiling import compile_afresh
from statblock.project.confinement import project_sources
from statblock.project.files import source_files
from statblock.project.settings.loading import find_settings
from statblock.project.tables import shipped_tables
from statblock.resolve.library import Library
from statblock.rules.phases import every_phase
from statblock.schema.codec import to_document
from statblock.wording.compose import with_entry_texts


def open_save(path: Path) -> tuple[StateFile, Session | None]:
    """Returns the file, and the fight that it already holds."""
    try:
        file = StateFile(path)
        return file, decode(file.content) if file.content else None
    except Refused as refusal:
        hint = "Choose another file for --save."
        raise Refused(f"'{path}' {refusal}, so it was left alone. {hint}") from None


def open_session(
    file: Path,
    name: str | None,
    auto_parts: bool,
    hit_points: int | None,
    seed: int | None,
    rules: Mapping[str, object],
    saved: Session | None,
    allowed: Sequence[Path],
    edition: Style | None = None,
) -> Session:
    """Begins a fight or resumes `saved`, which keeps any option that `rules` does not give."""
    compilation = compile_afresh([file], allowed)
    errors = [found for found in compilation.diagnostics if found.severity == "error"]
    output.print_diagnostics(errors)
    if errors and not saved:
        raise typer.Exit(1)
    found = output.chosen(compilation.compiled, None if errors else name)
    if saved:
        kept = saved.fight.monster
        same = [each.monster for each in found if slug(each.monster.name) == slug(kept.name)]
        asked_for_another = name is not None and slug(name) != slug(kept.name)
        if asked_for_another or not (same or _may_declare(file, kept.name, allowed)):
            raise Refused(
                f"The saved fight is against {kept.name}, which is not the monster given. "
                "Give that monster's file, or choose another file for --save."
            )
        _compare(file, kept, same[0] if same else None, auto_parts)
        if hit_points and (hit_points,) != kept.hit_points.pools[:1]:
            _tell("A resumed fight keeps the hit points that it began with.")
        options = replace(saved.fight.options, **rules)
        seed = saved.fight.seed if seed is None else seed
        edition = edition or saved.fight.rules
        return replace(saved, fight=Fight(kept, options, seed, shipped_tables(), edition))
    if not found:
        output.fail_without_monsters([file])
    if len(found) > 1:
        names = choices(each.monster.name for each in found)
        raise Refused(f"There are several monsters in '{file}'. Choose with --monster: {names}.")
    monster = with_hit_points(found[0].monster, hit_points) if hit_points else found[0].monster
    if sum(monster.hit_points.pools) > MOST_POINTS:
        raise Refused(f"Its pools may hold {MOST_POINTS:,} hit points in all. Lower --hit-points.")
    fight = Fight(
        with_parts(monster) if auto_parts else monster,
        msgspec.convert(rules, Options),
        random.randrange(1_000_000) if seed is None else seed,
        shipped_tables(),
        edition or _project_style(file, allowed),
    )
    return Session(fight, start(fight))


def _project_style(file: Path, allowed: Sequence[Path]) -> Style:
    report = Report()
    settings = find_settings(file if file.is_dir() else file.parent, report, allowed)
    if report.errors:
        _tell("The project's settings have an error, so 2014 rules apply. --rules chooses others.")
    return settings.usual.style if settings else "2014"


def _may_declare(path: Path, name: str, allowed: Sequence[Path]) -> bool:
    """Tells whether a monster that did not compile may be the one of this name.

    It is if a file declares the name, in JSON or under a mistyped `monster` too. A file that
    is empty or cannot be read names no other monster, so it may be too.
    """
    sources = project_sources([path], allowed)
    library, wanted = Library(sources), slug(name)
    for file in source_files([path], sources):
        loaded = library.load(file, Span.of_file(file), Report())
        if not loaded or not loaded.tree.source.text.strip():
            return True
        declarations = loaded.tree.declarations
        if any(each.keyword == "monster" and slug(each.name) == wanted for each in declarations):
            return True
        placed = {each.header.span.line for each in declarations}
        for number, line in enumerate(loaded.tree.source.text.split("\n"), 1):
            in_json = re.findall(r'"name"\s*:\s*"([^"]*)', line)
            heading = number not in placed and line[:1].isalpha()
            names = [line, line.partition(" ")[2]] if heading else in_json
            if wanted in map(slug, names):
                return True
    return False


def _compare(file: Path, kept: Monster, same: Monster | None, auto_parts: bool) -> None:
    """Tells of changes to the monster since the fight began."""
    now = (same, with_parts(same)) if same else ()
    if not any(_unchanged(kept, each) for each in now):
        _tell(f"'{file}' has changed. This fight goes on with {kept.name} as it began.")
    if auto_parts and now and now[1].parts and not kept.parts:
        _tell("A resumed fight keeps the parts that it began with.")


def _tell(message: str) -> None:
    output.tell(message, to_stderr=True)


def _unchanged(kept: Monster, now: Monster) -> bool:
    points = [[phase.hit_points for phase in every_phase(each)] for each in (kept, now)]
    given = kept.hit_points.pools and kept.hit_points.roll is None
    if given and points[0] != points[1] and not now.hit_points.none:
        now = with_hit_points(now, kept.hit_points.pools[0])
    # The saved texts may have been worded by another version.
    reworded = with_entry_texts(kept, now.style, now.units)
    return to_document(without_pictures(now)) == to_document(reworded)
