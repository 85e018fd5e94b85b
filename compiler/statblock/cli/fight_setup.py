"""Begins a fight from a file, or resumes a saved one."""

import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import typer
from msgspec import Struct
from msgspec.structs import replace

from statblock.anatomy.proposal import with_parts
from statblock.cli import output
from statblock.cli.state_file import StateFile
from statblock.diagnostics import Report, Span
from statblock.diagnostics.suggest import choices
from statblock.model.base import MOST_POINTS, Style
from statblock.model.encounter import Encounter
from statblock.model.english import listed
from statblock.model.monster import Monster
from statblock.model.slug import slug
from statblock.play.encounter import Battle, begin, begin_alone, with_options
from statblock.play.hit_points import in_words, with_hit_points
from statblock.play.saving import decode, without_pictures
from statblock.play.state import Fight, Options, Refused
from statblock.project.compiling import compile_afresh
from statblock.project.confinement import project_sources
from statblock.project.files import source_files
from statblock.project.settings.loading import find_settings
from statblock.project.tables import shipped_tables
from statblock.resolve.compilation import Compilation, Compiled
from statblock.resolve.library import Library
from statblock.rules.encounters import creatures
from statblock.rules.phases import every_phase
from statblock.schema.codec import to_document
from statblock.wording import fight as wording
from statblock.wording.compose import with_entry_texts

_NO_HIT_POINTS_FOR_ALL = (
    "--hit-points is for one monster, which --monster chooses, or for a kind whose hit points "
    "are in words. In this encounter, each kind has those of its own block."
)


def open_save(path: Path) -> tuple[StateFile, Battle | None]:
    """Returns the file, and the fight that it already holds."""
    try:
        file = StateFile(path)
        return file, decode(file.content) if file.content else None
    except Refused as refusal:
        hint = "Choose another file for --save."
        raise Refused(f"'{path}' {refusal}, so it was left alone. {hint}") from None


class Wishes(Struct, frozen=True):
    """What the command line asks for. A resumed fight keeps whatever is not given."""

    file: Path
    monster: str | None
    encounter: str | None
    auto_parts: bool
    hit_points: int | None
    seed: int | None
    options: Mapping[str, object]
    rules: Style | None
    allowed: Sequence[Path]


def open_battle(wishes: Wishes, saved: Battle | None) -> Battle:
    """Begins a fight, or resumes `saved`."""
    if wishes.monster is not None and wishes.encounter is not None:
        raise Refused("Give --monster for one monster or --encounter for a whole fight, not both.")
    compilation = compile_afresh([wishes.file], wishes.allowed)
    errors = [found for found in compilation.diagnostics if found.severity == "error"]
    output.print_diagnostics(errors)
    if not saved:
        if errors:
            raise typer.Exit(1)
        return _new_battle(wishes, compilation)
    if saved.name:
        _check_saved_encounter(wishes, saved, compilation)
    else:
        found = output.chosen(compilation.compiled, None if errors else wishes.monster)
        _check_saved_monster(wishes, saved.creatures[0].fight.monster, found)
    fight = saved.creatures[0].fight
    return with_options(
        saved,
        options=replace(fight.options, **wishes.options),
        seed=fight.seed if wishes.seed is None else wishes.seed,
        tables=shipped_tables(),
        rules=wishes.rules or fight.rules,
    )


def _new_battle(wishes: Wishes, compilation: Compilation) -> Battle:
    chosen = _chosen(wishes, compilation)
    options = msgspec.convert(wishes.options, Options)
    seed = random.randrange(1_000_000) if wishes.seed is None else wishes.seed
    rules = wishes.rules or _project_style(wishes.file, wishes.allowed)
    if isinstance(chosen, Encounter):
        chosen = _with_numbers(chosen, wishes.hit_points)
        if wishes.auto_parts:
            kinds = (replace(each, monster=with_parts(each.monster)) for each in chosen.kinds)
            chosen = replace(chosen, kinds=tuple(kinds))
        return begin(chosen, options, seed, shipped_tables(), rules)
    monster = _sized(chosen, wishes.hit_points) if wishes.hit_points else chosen
    monster = with_parts(monster) if wishes.auto_parts else monster
    return begin_alone(Fight(monster, options, seed, shipped_tables(), rules))


def _sized(monster: Monster, points: int) -> Monster:
    monster = with_hit_points(monster, points)
    if sum(monster.hit_points.pools) > MOST_POINTS:
        raise Refused(f"Its pools may hold {MOST_POINTS:,} hit points in all. Lower --hit-points.")
    return monster


def _with_numbers(encounter: Encounter, points: int | None) -> Encounter:
    """Gives these hit points to each kind that has its own only in words."""
    lacking = [each.name for each in encounter.kinds if in_words(each.monster)]
    if not lacking:
        if points:
            raise Refused(_NO_HIT_POINTS_FOR_ALL)
        return encounter
    if not points:
        raise Refused(wording.HIT_POINTS_IN_WORDS.format(name=listed(lacking)))
    if lacking[1:]:
        _tell(f"{listed(lacking)} each have {points}. {wording.NUMBER_IN_A_VARIANT}")
    kinds = (
        replace(each, monster=_sized(each.monster, points)) if each.name in lacking else each
        for each in encounter.kinds
    )
    return replace(encounter, kinds=tuple(kinds))


def _chosen(wishes: Wishes, compilation: Compilation) -> Monster | Encounter:
    if wishes.encounter is not None:
        return output.chosen_encounter(compilation.encounters, wishes.encounter).encounter
    monsters = [each.monster for each in output.chosen(compilation.compiled, wishes.monster)]
    encounters = [each.encounter for each in compilation.encounters]
    whole = f"--encounter: {choices(each.name for each in encounters)}."
    if len(encounters) == 1 and wishes.monster is None:
        return encounters[0]
    if len(monsters) == 1:
        if encounters and wishes.monster is None:
            _tell(f"This is {monsters[0].name} alone. Run a whole fight with {whole}")
        return monsters[0]
    if monsters:
        names = choices(each.name for each in monsters)
        raise Refused(
            f"There are several monsters in '{wishes.file}'. Choose with --monster: {names}."
            + (f" Or run a whole fight with {whole}" if encounters else "")
        )
    if not encounters:
        output.fail_without_monsters([wishes.file])
    raise Refused(f"'{wishes.file}' declares encounters, and no monster. Choose with {whole}")


def _check_saved_monster(wishes: Wishes, kept: Monster, found: list[Compiled]) -> None:
    same = [each.monster for each in found if slug(each.monster.name) == slug(kept.name)]
    another = wishes.monster is not None and slug(wishes.monster) != slug(kept.name)
    if another or wishes.encounter or not (same or _may_declare(wishes, "monster", kept.name)):
        given = "encounter" if wishes.encounter else "monster"
        raise Refused(
            f"The saved fight is against {kept.name}, which is not the {given} given. "
            "Give that monster's file, or choose another file for --save."
        )
    _compare(wishes, kept.name, [(kept, same[0] if same else None)])


def _check_saved_encounter(wishes: Wishes, saved: Battle, compilation: Compilation) -> None:
    wanted = slug(saved.name)
    same = [e.encounter for e in compilation.encounters if slug(e.encounter.name) == wanted]
    another = wishes.encounter is not None and slug(wishes.encounter) != wanted
    if another or wishes.monster or not (same or _may_declare(wishes, "encounter", saved.name)):
        raise Refused(
            f"The saved fight is the encounter {saved.name}, which is not what was given. "
            "Give that encounter's file, or choose another file for --save."
        )
    present = [(each.name, each.round) for each in creatures(same[0])] if same else []
    unchanged = present == [(each.name, each.round) for each in saved.creatures]
    kinds = {each.kind: each.fight.monster for each in saved.creatures}
    pairs = [(kept, same[0].kind(k).monster if unchanged else None) for k, kept in kinds.items()]
    _compare(wishes, saved.name, pairs)


def _project_style(file: Path, allowed: Sequence[Path]) -> Style:
    report = Report()
    settings = find_settings(file if file.is_dir() else file.parent, report, allowed)
    if report.errors:
        _tell("The project's settings have an error, so 2014 rules apply. --rules chooses others.")
    return settings.usual.style if settings else "2014"


def _may_declare(wishes: Wishes, keyword: str, name: str) -> bool:
    """Tells whether a monster or an encounter that did not compile may be the one of this name.

    It is if a file declares the name, in JSON or under a mistyped keyword too. A file that
    is empty or cannot be read names no other, so it may be too.
    """
    sources = project_sources([wishes.file], wishes.allowed)
    library, wanted = Library(sources), slug(name)
    for file in source_files([wishes.file], sources):
        loaded = library.load(file, Span.of_file(file), Report())
        if not loaded or not loaded.tree.source.text.strip():
            return True
        declarations = loaded.tree.declarations
        if any(each.keyword == keyword and slug(each.name) == wanted for each in declarations):
            return True
        placed = {each.header.span.line for each in declarations}
        for number, line in enumerate(loaded.tree.source.text.split("\n"), 1):
            in_json = re.findall(r'"name"\s*:\s*"([^"]*)', line)
            heading = number not in placed and line[:1].isalpha()
            names = [line, line.partition(" ")[2]] if heading else in_json
            if wanted in map(slug, names):
                return True
    return False


def _compare(wishes: Wishes, name: str, pairs: list[tuple[Monster, Monster | None]]) -> None:
    """Tells of changes since the fight began, given each monster as it was kept and as it is."""
    forms = [(kept, (now, with_parts(now)) if now else ()) for kept, now in pairs]
    if not all(any(_unchanged(kept, each) for each in now) for kept, now in forms):
        _tell(f"'{wishes.file}' has changed. This fight goes on with {name} as it began.")
    if wishes.auto_parts and any(now and now[1].parts and not kept.parts for kept, now in forms):
        _tell("A resumed fight keeps the parts that it began with.")
    given = (wishes.hit_points,)
    if wishes.hit_points and all(given != kept.hit_points.pools[:1] for kept, _ in pairs):
        _tell("A resumed fight keeps the hit points that it began with.")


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
