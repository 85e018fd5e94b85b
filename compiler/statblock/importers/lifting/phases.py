"""Writes a phase as what it changes in the one before."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from statblock.importers.lifting.candidate import field_rows
from statblock.importers.lifting.draft import Draft, Piece, as_text
from statblock.importers.lifting.entries import indented
from statblock.importers.lifting.prose import with_formulas
from statblock.importers.record import RecordPhase
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.monster import Monster
from statblock.model.prose import Prose
from statblock.pipeline import draft_monster
from statblock.resolve.codes import NOTHING_TO_REMOVE
from statblock.rules.entries import base_name
from statblock.wording.entries import entry_prose
from statblock.wording.voice import Voice


def with_phase(
    text: str, before: Draft, after: Draft, phase: RecordPhase, alone: Monster, path: Path
) -> str | None:
    """Returns the source with the phase added, or None unless that gives the monster `alone`."""
    for afresh in (False, True):
        rows = [*field_rows("begins", phase.begins), *_fields(before, after)]
        if phase.transition:
            rows += field_rows("transition", with_formulas(phase.transition, after.facts))
        removed, added = _members(before, after, phase, afresh)
        rows += dict.fromkeys(f"remove: {each.keyword} {_name(each)}".strip() for each in removed)
        rows += (row for each in added for row in each.rows)
        longer = text + as_text(indented(["", f"phase {phase.name}", *indented(rows)]))
        monster, errors = draft_monster(longer, path, validate=True)
        # What depends on a part or a state goes with it, and cannot be removed again.
        if gone := {each.line for each in errors if each.code == NOTHING_TO_REMOVE.name}:
            numbered = enumerate(longer.splitlines(), 1)
            longer = as_text(row for number, row in numbered if number not in gone)
            monster, errors = draft_monster(longer, path, validate=True)
        last = monster.phases[-1] if monster and not errors else None
        if last and last.new_parts == phase.new_parts and _is_alike(last.monster, alone):
            return longer
    return None


def _fields(before: Draft, after: Draft) -> Iterator[str]:
    old, new = (
        {each.keyword: each.rows for each in draft.fields() if each.rows}
        for draft in (before, after)
    )
    # Unless a phase states hit points, it keeps them whatever its Constitution.
    keeps_points = before.record.hit_points == after.record.hit_points
    for name in dict.fromkeys([*old, *new]):
        if name == "hit points":
            yield from () if keeps_points else new[name]
        elif name != "first phase" and old.get(name) != new.get(name):
            if name in old and (name not in new or name == "line"):
                yield f"remove: {name}"
            yield from new.get(name, ())


def _members(
    before: Draft, after: Draft, phase: RecordPhase, afresh: bool
) -> tuple[list[Piece], list[Piece]]:
    """Returns what to remove, and what to declare.

    A phase's new entries follow the inherited ones, so another order needs them all `afresh`.
    """
    old, new = list(before.members()), list(after.members())
    kept = {_identity(each) for each in new if not (afresh and _is_in_a_section(each))}
    # Taking out one entry takes out all of its name, and with a section go its entries.
    doomed = {_group(each) for each in old if _identity(each) not in kept}
    doomed |= {_group(each) for each in old if not _name(each) and each.rows not in _rows(new)}
    removed = [each for each in reversed(old) if _group(each) in doomed]
    inherited = _rows([each for each in old if _group(each) not in doomed])
    added = []
    for piece in new:
        if piece.keyword == "part" and piece.name not in phase.new_parts:
            added += _with_losses(piece, before, after)
            continue
        heads_new = piece.keyword == "section" and _own_entries(piece, new) - inherited
        if piece.keyword == "part" or piece.rows not in inherited or heads_new:
            added.append(piece)
    return removed, added


def _with_losses(part: Piece, before: Draft, after: Draft) -> list[Piece]:
    """Amends an inherited part that has lost more members. Declared again, it would heal."""
    was, now = (
        next((each.fields.get("lost") for each in draft.facts.parts if each.name == part.name), "")
        for draft in (before, after)
    )
    rows = ("", f"part {part.name}", f"  lost: {now or 0}")
    return [] if was == now else [Piece("part", part.name, rows)]


def _rows(pieces: list[Piece]) -> set[tuple[str, ...]]:
    return {each.rows for each in pieces}


def _own_entries(section: Piece, pieces: list[Piece]) -> set[tuple[str, ...]]:
    own = (each for each in pieces if each.keyword == "entry" and each.choice)
    return _rows([each for each in own if _heading(each) == section.name])


def _heading(piece: Piece) -> str:
    return str(piece.choice.subject.heading) if piece.choice else ""


def _is_in_a_section(piece: Piece) -> bool:
    return piece.keyword in (*SECTION_HEADINGS, "section")


def _name(piece: Piece) -> str:
    name = base_name(piece.name) if piece.choice else piece.name
    return "" if name.startswith("(") else re.sub(r"[\[\]\\]", r"\\\g<0>", name)


def _group(piece: Piece) -> tuple[str, str]:
    return piece.keyword, _name(piece)


def _identity(piece: Piece) -> tuple[str, ...]:
    """Returns what a later declaration must share with this one to take its place."""
    key = piece.choice.subject.key if piece.choice else ""
    return (*_group(piece), _heading(piece), key)


def _is_alike(phase: Monster, alone: Monster) -> bool:
    """Compares all but the hit points that a phase inherits, which `alone` works out afresh."""
    apart = ("entries", "sections", "parts", "hit_points", "phase")
    names = [name for name in Monster.__struct_fields__ if name not in apart]
    return (
        all(getattr(phase, name) == getattr(alone, name) for name in names)
        and phase.hit_points.total == alone.hit_points.total
        and _parts(phase) == _parts(alone)
        and set(phase.sections) == set(alone.sections)
        and _entries(phase) == _entries(alone)
    )


def _parts(monster: Monster) -> list[object]:
    return [replace(part, hit_points=None, roll=None, sever=None) for part in monster.parts]


def _entries(monster: Monster) -> list[tuple[object, Prose]]:
    voice = Voice(monster)
    in_order = sorted(monster.entries, key=lambda each: (each.section, each.heading))
    return [
        ((each.section, each.heading, each.name, each.limit, each.key), entry_prose(voice, each))
        for each in in_order
    ]
