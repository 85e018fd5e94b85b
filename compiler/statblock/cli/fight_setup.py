"""Begins a fight from a monster file, or resumes a saved one."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import typer
from msgspec.structs import replace

from statblock.anatomy.proposal import with_parts
from statblock.cli import output
from statblock.diagnostics.suggest import choices
from statblock.model.monster import Monster
from statblock.model.slug import slug
from statblock.play.engine import start, with_hit_points
from statblock.play.session import Session, as_kept, decode
from statblock.play.state import Fight, Options, Refused
from statblock.project.compiling import compile_afresh


def open_session(
    file: Path,
    name: str | None,
    auto_parts: bool,
    hit_points: int | None,
    seed: int | None,
    rules: Mapping[str, object],
    save: Path | None,
    allowed: Sequence[Path],
) -> Session:
    """`rules` holds the options given; a resumed fight keeps the others as they were."""
    saved = _read(save) if save else None
    compilation = compile_afresh([file], allowed)
    errors = [found for found in compilation.diagnostics if found.severity == "error"]
    output.print_diagnostics(errors)
    if errors and not saved:
        raise typer.Exit(1)
    found = output.chosen(compilation.compiled, None if errors else name)
    if saved:
        kept = saved.fight.monster
        same = [each for each in found if slug(each.monster.name) == slug(kept.name)]
        # A file with mistakes gives no monster to compare, but it still declares the name.
        declared = any(slug(kept.name) in slug(each.span.source.text) for each in errors)
        if not same and not declared:
            raise Refused(
                f"'{save}' is a fight against {kept.name}, which is not the monster given. "
                "Give that monster's file, or choose another file for --save."
            )
        now = (same[0].monster, with_parts(same[0].monster)) if same else ()
        if not any(_unchanged(kept, each) for each in now):
            _tell(f"'{file}' has changed. This fight goes on with {kept.name} as it began.")
        if (hit_points and hit_points != kept.hit_points.pools[0]) or (
            auto_parts and now and now[1].parts and not kept.parts
        ):
            _tell("A resumed fight keeps the hit points and the parts that it began with.")
        options = replace(saved.fight.options, **rules)
        return replace(
            saved, fight=Fight(kept, options, saved.fight.seed if seed is None else seed)
        )
    if not found:
        output.fail_without_monsters([file])
    if len(found) > 1:
        names = choices(each.monster.name for each in found)
        raise Refused(f"There are several monsters in '{file}'. Choose with --monster: {names}.")
    monster = with_hit_points(found[0].monster, hit_points) if hit_points else found[0].monster
    fight = Fight(
        with_parts(monster) if auto_parts else monster,
        msgspec.convert(rules, Options),
        random.randrange(1_000_000) if seed is None else seed,
    )
    return Session(fight, start(fight))


def _tell(message: str) -> None:
    output.tell(message, to_stderr=True)


def _unchanged(kept: Monster, now: Monster) -> bool:
    if kept.hit_points.roll is None and kept.hit_points != now.hit_points:
        now = with_hit_points(now, kept.hit_points.pools[0])
    return msgspec.json.encode(as_kept(now)) == msgspec.json.encode(kept)


def _read(save: Path) -> Session | None:
    try:
        if not save.exists():
            return None
        if not save.is_file():
            raise Refused("is not an ordinary file")
        content = save.read_bytes()
        return decode(content) if content else None
    except OSError as problem:
        why = f"cannot be read ({problem.strerror})"
    except Refused as refusal:
        why = str(refusal)
    raise Refused(f"'{save}' {why}, so it was left alone. Choose another file for --save.")
