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
  `battle.living` list seats; the second leaves out those who have fled (`battle.order.away`).
  Players (`battle.order.players`) have the seats after the creatures'.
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
from statblock.model.table import RollTable
from statblock.play import rounds, status
from statblock.play.addressing import seats_named
from statblock.play.battle import Battle, Report, alone, combatants
from statblock.play.change import Change, undo
from statblock.play.commands import Command, Next, Turn
from statblock.play.engine import start
from statblock.play.hit_points import in_words
from statblock.play.initiative import announce, choose_first, set_away, set_kind
from statblock.play.order import current_index, current_slot, turn_order
from statblock.play.parse import Request, command_text, parse
from statblock.play.parse_address import addressed, only_creature, verb_of
from statblock.play.parse_conditions import parse_switch
from statblock.play.parse_initiative import count_in, obey_initiative
from statblock.play.state import Event, Fight, Options, Refused, State, Unreadable, phase_now
from statblock.play.supplies import supplies
from statblock.wording import fight as wording
from statblock.wording import fight_order as words
from statblock.wording.fight_uses import LEGENDARY_ACTIONS

__all__ = [
    "Answer", "Battle", "begin", "begin_alone", "current_index", "enter", "summary", "supplies",
    "turn_order", "with_options",
]  # fmt: skip

Asked = Literal["show", "block", "lasting", "help", "quit"]
_FOR_THE_TRACKER = ("initiative", "help", "show", "block", "lasting")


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
    verb, more = verb_of(rest) if command_text(rest) else ("show", "")
    if verb in _FOR_THE_TRACKER and _is_a_switch(battle, seats, rest):
        verb = ""
    if verb == "undo" and not more:
        return _undone(battle, seats)
    if verb == "help" or (verb in get_args(Asked) and not more):
        seats = seats or (only_creature(battle, verb) if verb == "block" else [])
        return Answer(battle, [], cast(Asked, verb), seats)
    if verb in ("show", "block", "lasting") and not seats and len(battle.creatures) > 1:
        return Answer(battle, [], cast(Asked, verb), seats_named(battle, more, dead_too=True))
    change = Change(battle)
    if verb == "end" and more in ("", "turn"):
        if seats:
            rounds.end_several(change, seats)
        else:
            rounds.end(change)
        seats = []
    elif verb == "initiative":
        _initiative(change, seats, rest)
    elif verb == "next" and not more and not seats and len(battle.arrived) > 1:
        rounds.pass_turn(change)
        change.tell("turn", wording.TURN_ENDS)
    elif verb in ("flee", "return") and not more:
        seats = seats or only_creature(battle, rest)
        # Of several, those who never left need not return.
        gone = [seat for seat in seats if seat in battle.order.away and battle.states[seat].alive]
        seats = gone if gone and verb == "return" else seats
        for seat in seats:
            set_away(change, seat, verb == "flee")
        _tell_if_all_down(change, battle)
    else:
        seats = seats or only_creature(battle, rest)
        for seat in seats:
            _command(change, seat, rest, len(seats) > 1)
        _tell_if_all_down(change, battle)
    return Answer(change.finished(line.strip()), change.reports, None, seats)


def _is_a_switch(battle: Battle, seats: list[int], line: str) -> bool:
    """Tells whether a line switches a state, whose name may begin like a command."""
    seat = seats[0] if seats and battle.is_creature(seats[0]) else 0
    state = battle.states[seat]
    phase = phase_now(battle.creatures[seat].fight.monster, state)
    return bool(parse_switch(command_text(line), phase, state))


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


def _tell_if_all_down(change: Change, before: Battle) -> None:
    battle = change.battle
    if len(battle.creatures) > 1 and not battle.living and before.living:
        later = [each.round for each in battle.creatures if each.round > battle.order.round]
        text = words.MORE_TO_COME.format(number=min(later)) if later else words.ALL_DOWN
        change.report(None, [Event("round", text)])


def summary(battle: Battle) -> dict[str, object]:
    """Returns the battle as plain data. One monster outside an encounter has its keys on top."""
    described = [
        status.summary(each.fight, battle.states[seat])
        | ({"name": each.name} if battle.name else {})
        | {"fled": seat in battle.order.away}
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
