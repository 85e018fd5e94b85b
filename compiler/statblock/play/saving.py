"""A fight to the bytes of its file, and back."""

from operator import le
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from statblock import decoding
from statblock.diagnostics import Report, Source
from statblock.diagnostics.suggest import shorten
from statblock.model.base import MOST_MEMBERS, Style
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.play.hit_points import in_words
from statblock.play.session import MOST_UNDONE, PastCommand, Session
from statblock.play.state import Fight, Options, Refused, State, Timer, phase_now, pool_sizes
from statblock.rules.phases import with_each_phase
from statblock.schema.codec import read_json, to_json

SAVE_VERSION = 1
_MOST_BYTES_OF_HISTORY = 4 * 2**20


class _Header(Struct):
    format: Literal["statblock fight"]
    version: int


class _Saved(_Header):
    seed: int
    options: Options
    state: State
    history: tuple[PastCommand, ...]
    monster: Monster
    rules: Style = "2014"


def without_pictures(monster: Monster) -> Monster:
    """Returns the monster without its pictures, which a fight does not need."""
    return with_each_phase(monster, lambda phase: replace(phase, image=None, map=None))


def encode(session: Session) -> bytes:
    """Returns the file's bytes. They hold the monster, so no edit to its file spoils the fight."""
    fight = session.fight
    fields = {
        b"format": _line("statblock fight"),
        b"version": _line(SAVE_VERSION),
        b"seed": _line(fight.seed),
        b"options": _line(fight.options),
        b"rules": _line(fight.rules),
        b"state": _spread(session.state),
        b"history": b"[%b\n  ]" % b",".join(_latest(session.history)),
        b"monster": _spread(without_pictures(fight.monster)),
    }
    return b"{\n%b\n}\n" % b",\n".join(b'  "%b": %b' % pair for pair in fields.items())


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _spread(value: object) -> bytes:
    rows = msgspec.to_builtins(value).items()
    return b"{\n%b\n  }" % b",\n".join(b"    %b: %b" % (_line(k), _line(v)) for k, v in rows)


def _latest(history: tuple[PastCommand, ...]) -> list[bytes]:
    """Returns a row for each of the latest moves that fit, since each holds a whole state."""
    rows, size = [], 0
    for move in reversed(history):
        row = b"\n    " + _line(move)
        size += len(row)
        if size > _MOST_BYTES_OF_HISTORY:
            break
        rows.append(row)
    return rows[::-1]


def decode(content: bytes) -> Session:
    """Returns the saved fight, without its tables. A refusal says what the file is instead."""
    try:
        text = decoding.decode(content).text
    except UnicodeError:
        raise Refused("is not a saved fight") from None
    try:
        version = msgspec.json.decode(text, type=_Header).version
        if version != SAVE_VERSION:
            raise Refused(f"has version {version}, and this statblock reads {SAVE_VERSION}")
        saved = msgspec.json.decode(text, type=_Saved)
    except (msgspec.DecodeError, RecursionError) as problem:
        if '"statblock fight"' not in text:
            raise Refused("is not a saved fight") from None
        why = "it is nested too deeply" if isinstance(problem, RecursionError) else str(problem)
        raise _damaged(why) from None
    report = Report()
    if read_json(Source(Path(), to_json(saved.monster).decode()), report) is None:
        first = next(each for each in report.diagnostics if each.severity == "error")
        raise _damaged(f"in its monster: {first.message}")
    history = saved.history[-MOST_UNDONE:]
    for state in (saved.state, *(move.before for move in history)):
        if misfit := _misfit(saved.monster, state):
            raise _damaged(f"its {misfit} do not fit its monster")
    fight = Fight(saved.monster, saved.options, saved.seed, rules=saved.rules)
    history = tuple(replace(move, before=_with_level(move.before)) for move in history)
    return Session(fight, _with_level(saved.state), history)


def _with_level(state: State) -> State:
    """Returns the state with exhaustion that was saved without a level at the first."""
    level = max(1, state.exhaustion) if "exhaustion" in state.conditions else 0
    return replace(state, exhaustion=level)


def _damaged(why: str) -> Refused:
    return Refused(f"is a damaged saved fight ({shorten(why, 200).removesuffix('.')})")


def _misfit(monster: Monster, state: State) -> str:
    """Returns what in the state could not have come from a fight against this monster."""
    if state.phase > len(monster.phases):
        return "phases"
    phase = phase_now(monster, state)
    if in_words(monster) or not _points_fit(phase, state):
        return "hit points"
    if sorted(state.states) != sorted({each.name for each in phase.states} & set(state.states)):
        return "states"
    if not all(_timer_fits(state, timer) for timer in state.timers):
        return "timers"
    for former in state.former_parts:
        if former.phase >= state.phase:
            return "earlier parts"
        parts = phase_now(monster, replace(state, phase=former.phase)).parts
        if not any(p.name == former.name and _members_fit(p, former.members) for p in parts):
            return "earlier parts"
    return ""


def _points_fit(phase: Monster, state: State) -> bool:
    return (
        len(state.pools) == len(phase.hit_points.pools)
        and all(map(le, state.pools, pool_sizes(phase, state)))
        and not (state.at_zero and state.alive)
        and state.members.keys() == {part.name for part in phase.parts}
        and all(_members_fit(part, state.members[part.name]) for part in phase.parts)
    )


def _members_fit(part: Part, members: tuple[int, ...]) -> bool:
    return part.count <= len(members) <= MOST_MEMBERS and max(members) <= (part.hit_points or 1)


def _timer_fits(state: State, timer: Timer) -> bool:
    if timer.member is None:
        return timer.rounds > 0 and timer.name in map(fold, (*state.states, *state.conditions))
    return any(
        fold(name) == timer.name and members[timer.member : timer.member + 1] == (0,)
        for name, members in state.members.items()
    )
