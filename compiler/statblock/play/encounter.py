"""A whole fight, with one creature or many, for any user interface. Nothing here does I/O.

    battle = begin(encounter, Options(), seed, shipped_tables(), "2014")
    battle = begin_alone(Fight(monster, ...))        # one monster, outside any encounter
    answer = enter(battle, "giant crab 1-3: hit 28 fire half")
    battle = answer.battle

A `Battle` never changes: `enter` returns the next, or raises `Refused` with a message, and then
nothing has happened. `undo` is a line like any other, and can be typed if `battle.history` has any.

- `answer.reports` is what happened, in order: each has a `seat` (None for the fight as a whole)
  and `events`. `answer.request` is `show`, `block`, `lasting`, `help` or `quit` if the line asks
  for one of those, which the caller carries out. `answer.seats` are the creatures that it named.
- A creature's seat is its index in `battle.creatures` (`name`, `kind`, `number`, `round`, `at`,
  `fight`) and in `battle.states`, which `play.status` describes. `battle.arrived` and
  `battle.living` list seats. Players (`battle.order.players`) have the seats after those.
- `battle.order.round` counts from 1. `turn_order(battle)` lists this round's turns, and
  `current_index(battle, turns)` is the one under way.
- `supplies(fight.monster, state)` lists the uses left: `name`, `left`, `most` and `recharge`.
- `summary(battle)` is the JSON. `with_options` changes the rules of a running battle.
"""

import re
from collections.abc import Mapping
from typing import Literal, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.encounter import Encounter
from statblock.model.english import fold
from statblock.model.table import RollTable
from statblock.play import rounds, status
from statblock.play.addressing import UnknownName, seats_named, who_is_there
from statblock.play.battle import Battle, Report, alone, combatants
from statblock.play.change import Change, undo
from statblock.play.commands import Command, Next, Turn
from statblock.play.engine import start
from statblock.play.hit_points import in_words
from statblock.play.initiative import announce, choose_first, player_called, set_kind
from statblock.play.order import current_index, current_slot, turn_order
from statblock.play.parse import SYNONYMS, Request, command_text, parse
from statblock.play.parse_initiative import count_in, obey_initiative
from statblock.play.state import Event, Fight, Options, Refused, State, Unreadable
from statblock.play.supplies import supplies
from statblock.wording import fight as wording
from statblock.wording import fight_order as words
from statblock.wording.fight_uses import LEGENDARY_ACTIONS

__all__ = [
    "Answer", "Battle", "begin", "begin_alone", "current_index", "enter", "summary", "supplies",
    "turn_order", "with_options",
]  # fmt: skip

Asked = Literal["show", "block", "lasting", "help", "quit"]
_MOST_COLONS_TRIED = 10


class Answer(Struct, frozen=True):
    battle: Battle
    reports: list[Report] = []
    request: Asked | None = None
    seats: list[int] = []
    """The creatures that the line named, or the only one. Empty for the fight as a whole."""


def begin(
    encounter: Encounter, options: Options, seed: int, tables: Mapping[str, RollTable], rules: Style
) -> Battle:
    creatures, first = combatants(encounter, options, seed, tables, rules), {}
    for kind, fight in {each.kind: each.fight for each in creatures}.items():
        if in_words(fight.monster):
            raise Refused(wording.NO_NUMBER_FOR_A_KIND.format(name=kind))
        first[kind] = start(fight)
    return Battle(encounter.name, creatures, tuple(first[each.kind] for each in creatures))


def begin_alone(fight: Fight) -> Battle:
    return Battle("", (alone(fight),), (start(fight),))


def with_options(battle: Battle, **fields: object) -> Battle:
    """Returns the battle with other `options`, `rules`, `seed` or `tables` for every creature."""
    changed = (replace(each, fight=replace(each.fight, **fields)) for each in battle.creatures)
    return replace(battle, creatures=tuple(changed))


def enter(battle: Battle, line: str) -> Answer:
    """Carries out a typed line. Raises `Refused`, and changes nothing, if any of it is illegal."""
    if not command_text(line):
        return Answer(battle)
    seats, rest = addressed(battle, line)
    rest = rest if command_text(rest) else "show"
    verb, _, more = command_text(rest).partition(" ")
    verb, change = SYNONYMS.get(verb, verb), Change(battle)
    if verb == "undo" and not more:
        return _undone(battle, seats)
    if verb == "help" or (verb in get_args(Asked) and not more):
        return Answer(battle, [], cast(Asked, verb), seats or _asked_of(battle, verb))
    if verb in ("show", "block", "lasting") and not seats and len(battle.creatures) > 1:
        return Answer(battle, [], cast(Asked, verb), seats_named(battle, more, dead_too=True))
    if verb == "end" and more in ("", "turn"):
        rounds.end_several(change, seats) if seats else rounds.end(change)
    elif verb == "initiative" and not _is_a_switch(battle, seats, rest):
        _initiative(change, seats, rest)
    elif verb == "next" and not more and not seats and len(battle.arrived) > 1:
        _next(change)
    else:
        seats = seats or _only_creature(battle, rest)
        for seat in seats:
            _command(change, seat, rest, len(seats) > 1)
        _tell_if_all_down(change)
    return Answer(change.finished(line.strip()), change.reports, None, seats)


def addressed(battle: Battle, line: str) -> tuple[list[int], str]:
    """Returns the seats before the colon, and the command. Either side may hold colons too."""
    colons = [each.start() for each in re.finditer("[:：]", line)][:_MOST_COLONS_TRIED]
    refusal = None
    for at in reversed(colons):
        names, rest = fold(line[:at]), line[at + 1 :]
        verb = command_text(rest).partition(" ")[0]
        if at != colons[0] and not any(fold(c.kind).count(":") for c in battle.creatures):
            continue
        if SYNONYMS.get(verb, verb) == "initiative":
            is_player = player_called(battle.order.players, names) is not None
            if is_player or not _names_creatures(battle, names):
                return [], f"initiative {line[:at]} {rest.strip().partition(' ')[2]}"
        try:
            if names:
                seats = seats_named(
                    battle, names, verb in ("", "show", "status", "block", "lasting")
                )
                return seats, rest
        except UnknownName as problem:
            refusal = problem
    if refusal and not _is_a_command(battle, line):
        raise refusal
    return [], line


def _names_creatures(battle: Battle, names: str) -> bool:
    try:
        seats_named(battle, names)
    except UnknownName:
        return False
    return True


def _is_a_command(battle: Battle, line: str) -> bool:
    """Tells whether a line's colon is inside a command, as in `use Eye Ray: Fire`."""
    text = command_text(line)
    verb = text.partition(" ")[0]
    if ":" not in text or SYNONYMS.get(verb, verb) in ("initiative", "use", "restore", "help"):
        return True
    try:
        parse(line, battle.creatures[0].fight, battle.states[0])
    except Refused:
        return False
    return True


def _is_a_switch(battle: Battle, seats: list[int], line: str) -> bool:
    """Tells whether a line switches a state whose name begins like a command."""
    name = command_text(line).rpartition(" ")[0]
    monsters = (battle.creatures[seat].fight.monster for seat in seats or battle.arrived[:1])
    return any(fold(state.name) == name for monster in monsters for state in monster.states)


def _asked_of(battle: Battle, verb: str) -> list[int]:
    return _only_creature(battle, verb) if verb == "block" else []


def _only_creature(battle: Battle, line: str) -> list[int]:
    if len(arrived := battle.arrived) == 1:
        return arrived
    current = battle.order.current
    seat = current if battle.is_creature(current) else (battle.living or arrived)[0]
    example = f"{battle.creatures[seat].name}: {command_text(line)}"
    raise Refused(f"Name the creature first, as in '{example}'. {who_is_there(battle)}")


def _undone(battle: Battle, seats: list[int]) -> Answer:
    if seats and len(battle.creatures) > 1:
        raise Refused("'undo' takes back the last command, whoever it was for. Leave out the name.")
    earlier, reports = undo(battle)
    change = Change(earlier)
    if earlier.order.round != battle.order.round:
        change.tell("round", words.ROUND.format(number=earlier.order.round))
    if battle.history[-1].order and current_slot(earlier) != current_slot(battle):
        announce(change, current_slot(earlier))
    return Answer(earlier, reports + change.reports)


def _initiative(change: Change, seats: list[int], line: str) -> None:
    typed = re.split(r"\s#", " ".join(line.split()))[0].partition(" ")[2]
    if seats:
        for kind in dict.fromkeys(change.battle.creatures[seat].kind for seat in seats):
            set_kind(change, kind, count_in(typed))
    else:
        obey_initiative(change, typed)
    choose_first(change)


def _next(change: Change) -> None:
    rounds.pass_turn(change)
    change.tell("turn", wording.TURN_ENDS)


def _parsed(line: str, fight: Fight, state: State) -> Command | Request | None:
    try:
        return parse(line, fight, state)
    except Refused as refusal:
        raise Unreadable(str(refusal)) from None


def _command(change: Change, seat: int, line: str, one_of_several: bool) -> None:
    creature, before = change.battle.creatures[seat], change.battle.states[seat]
    try:
        command = _parsed(line, creature.fight, before)
        if isinstance(command, Turn):
            rounds.take_turn(change, seat)
        elif command and not isinstance(command, str):
            change.apply(seat, command)
    except Refused as refusal:
        if one_of_several and not str(refusal).startswith(creature.name):
            raise Refused(f"{creature.name}: {refusal}") from None
        raise
    order, after = change.battle.order, change.battle.states[seat]
    if isinstance(command, Next):
        rounds.pass_turn(change)
    spent = after.spent.get(LEGENDARY_ACTIONS, 0) > before.spent.get(LEGENDARY_ACTIONS, 0)
    if spent and order.begun and order.current == seat:
        change.tell("note", words.LEGENDARY_ON_OWN_TURN, seat)


def _tell_if_all_down(change: Change) -> None:
    battle = change.battle
    died = any(event.kind == "death" for report in change.reports for event in report.events)
    if died and len(battle.creatures) > 1 and not battle.living:
        later = [each.round for each in battle.creatures if each.round > battle.order.round]
        text = words.MORE_TO_COME.format(number=min(later)) if later else words.ALL_DOWN
        change.report(None, [Event("round", text)])


def summary(battle: Battle) -> dict[str, object]:
    """Returns the battle as plain data. One monster outside an encounter has its keys on top."""
    described = [
        status.summary(each.fight, battle.states[seat])
        | ({"name": each.name} if battle.name else {})
        for seat in battle.arrived
        for each in [battle.creatures[seat]]
    ]
    slots = turn_order(battle)
    current = current_index(battle, slots)
    head = {"name": battle.name, "seed": battle.creatures[0].fight.seed}
    return (head if battle.name else described[0]) | {
        "round": battle.order.round,
        "turn": slots[current].name,
        "order": [
            {
                "name": slot.name,
                "initiative": slot.count,
                "player": not battle.is_creature(slot.seat),
                "current": index == current,
            }
            for index, slot in enumerate(slots)
            if slot.active or index == current
        ],
        "creatures": described,
    }
