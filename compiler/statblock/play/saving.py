"""A fight to the bytes of its file, and back."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from statblock import decoding
from statblock.diagnostics import Report, Source
from statblock.diagnostics.suggest import shorten
from statblock.limits import MOST_CREATURES
from statblock.model.base import Name, Style, Value
from statblock.model.encounter import Encounter, Group, Kind, KindName
from statblock.model.monster import Monster
from statblock.play.battle import Battle, Order, Past, alone, combatants
from statblock.play.change import MOST_UNDONE, before_last
from statblock.play.fitting import misfit, order_fits
from statblock.play.state import Fight, Options, Refused, State
from statblock.rules.phases import with_each_phase
from statblock.schema.codec import read_json, to_json

_MOST_BYTES_OF_HISTORY = 4 * 2**20


class _Header(Struct):
    format: Literal["statblock fight"]
    version: int


class _PastAlone(Value, frozen=True):
    command: str
    before: State | None = None
    order: Order | None = None


class _SavedAlone(_Header):
    """Version 1: one monster."""

    seed: int
    options: Options
    state: State
    history: tuple[_PastAlone, ...]
    monster: Monster
    rules: Style = "2014"
    order: Order = Order()


class _SavedEncounter(_Header):
    """Version 2: an encounter, with each kind's monster once."""

    seed: int
    options: Options
    rules: Style
    encounter: Name
    order: Order
    states: Annotated[tuple[State, ...], Meta(max_length=MOST_CREATURES)]
    history: tuple[Past, ...]
    groups: Annotated[tuple[Group, ...], Meta(min_length=1, max_length=MOST_CREATURES)]
    kinds: dict[KindName, Monster]


_VERSIONS: dict[int, type[_SavedAlone | _SavedEncounter]] = {1: _SavedAlone, 2: _SavedEncounter}


def without_pictures(monster: Monster) -> Monster:
    """Returns the monster without its pictures, which a fight does not need."""
    return with_each_phase(monster, lambda phase: replace(phase, image=None, map=None))


def encode(battle: Battle, monsters: bytes = b"") -> bytes:
    """Returns the file's bytes. They hold the monsters, so no edit to a file spoils the fight.

    A caller that saves often can keep `encoded_monsters`, which no command changes, and pass it.
    """
    fight = battle.creatures[0].fight
    fields = {
        "format": _line("statblock fight"),
        "version": _line(2 if battle.name else 1),
        "seed": _line(fight.seed),
        "options": _line(fight.options),
        "rules": _line(fight.rules),
    }
    latest: Iterable[object] = reversed(battle.history)
    if battle.name:
        fields |= {"encounter": _line(battle.name), "states": _line(battle.states)}
    else:
        fields["state"] = _spread(battle.states[0])
        latest = (_PastAlone(e.command, e.states.get(0), e.order) for e in battle.history[::-1])
    if battle.name or battle.order != Order():
        fields["order"] = _line(battle.order)
    fields["history"] = _rows(list(_as_many_as_fit(latest))[::-1])
    return b"{\n%b,\n%b\n}\n" % (_members(fields), monsters or encoded_monsters(battle))


def encoded_monsters(battle: Battle) -> bytes:
    kinds = {each.kind: each.fight.monster for each in battle.creatures}
    monsters = {name: without_pictures(monster) for name, monster in kinds.items()}
    if not battle.name:
        return _members({"monster": _spread(monsters[battle.creatures[0].kind])})
    runs = groupby((each.kind, each.round, each.at) for each in battle.creatures)
    groups = (
        Group(kind, len(list(run)), number, (at,) if at else ()) for (kind, number, at), run in runs
    )
    return _members({"groups": _rows(map(_line, groups)), "kinds": _spread(monsters)})


def _members(fields: dict[str, bytes]) -> bytes:
    return b",\n".join(b'  "%b": %b' % (name.encode(), value) for name, value in fields.items())


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _rows(rows: Iterable[bytes]) -> bytes:
    return b"[%b\n  ]" % b",".join(b"\n    " + row for row in rows)


def _spread(value: object) -> bytes:
    rows = msgspec.to_builtins(value).items()
    return b"{\n%b\n  }" % b",\n".join(b"    %b: %b" % (_line(k), _line(v)) for k, v in rows)


def _as_many_as_fit(moves: Iterable[object]) -> Iterator[bytes]:
    """Yields a row for each move until there is no room, since each holds whole states."""
    size = 0
    for row in map(_line, moves):
        size += len(row)
        if size > _MOST_BYTES_OF_HISTORY:
            return
        yield row


def decode(content: bytes) -> Battle:
    """Returns the saved fight, without its tables. A refusal says what the file is instead."""
    saved = _read(content)
    battle = _lone_battle(saved) if isinstance(saved, _SavedAlone) else _encounter_battle(saved)
    battle = replace(battle, history=battle.history[-MOST_UNDONE:])
    for monster in {each.kind: each.fight.monster for each in battle.creatures}.values():
        report = Report()
        if read_json(Source(Path(), to_json(monster).decode()), report) is None:
            first = next(each for each in report.diagnostics if each.severity == "error")
            raise _damaged(f"in its monster: {first.message}")
    for states in (dict(enumerate(battle.states)), *(past.states for past in battle.history)):
        for seat, state in states.items():
            if not 0 <= seat < len(battle.creatures):
                raise _damaged("its history does not fit its creatures")
            if what := misfit(battle.creatures[seat].fight.monster, state):
                raise _damaged(f"its {what} do not fit its monster")
    earlier = battle
    while order_fits(earlier):
        if not earlier.history:
            return battle
        earlier = before_last(earlier)
    raise _damaged("its turn order does not fit its creatures")


def _read(content: bytes) -> _SavedAlone | _SavedEncounter:
    try:
        text = decoding.decode(content).text
    except UnicodeError:
        raise Refused("is not a saved fight") from None
    try:
        version = msgspec.json.decode(text, type=_Header).version
        if version not in _VERSIONS:
            raise Refused(f"has version {version}, and this statblock reads up to {max(_VERSIONS)}")
        return msgspec.json.decode(text, type=_VERSIONS[version])
    except (msgspec.DecodeError, RecursionError) as problem:
        if '"statblock fight"' not in text:
            raise Refused("is not a saved fight") from None
        why = "it is nested too deeply" if isinstance(problem, RecursionError) else str(problem)
        raise _damaged(why) from None


def _lone_battle(saved: _SavedAlone) -> Battle:
    creature = alone(Fight(saved.monster, saved.options, saved.seed, rules=saved.rules))
    history = tuple(
        Past(each.command, {0: _with_level(each.before)} if each.before else {}, each.order)
        for each in saved.history
    )
    return Battle("", (creature,), (_with_level(saved.state),), saved.order, history)


def _encounter_battle(saved: _SavedEncounter) -> Battle:
    named = {group.kind for group in saved.groups}
    if named != saved.kinds.keys() or sum(each.count for each in saved.groups) != len(saved.states):
        raise _damaged("its groups do not fit its creatures")
    kinds = tuple(Kind(*each) for each in saved.kinds.items())
    encounter = Encounter(schema_version=1, name=saved.encounter, groups=saved.groups, kinds=kinds)
    creatures = combatants(encounter, saved.options, saved.seed, {}, saved.rules)
    return Battle(saved.encounter, creatures, saved.states, saved.order, saved.history)


def _with_level(state: State) -> State:
    """Returns the state with exhaustion that was saved without a level at the first."""
    level = max(1, state.exhaustion) if "exhaustion" in state.conditions else 0
    return replace(state, exhaustion=level)


def _damaged(why: str) -> Refused:
    return Refused(f"is a damaged saved fight ({shorten(why, 200).removesuffix('.')})")
