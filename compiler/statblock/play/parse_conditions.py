"""Reads a command that turns a state or a condition on or off."""

import re

from statblock.diagnostics.suggest import choices
from statblock.model.english import NUMBER_WORDS, fold
from statblock.model.monster import Monster
from statblock.play.commands import SetCondition
from statblock.play.hindrances import FATAL_EXHAUSTION
from statblock.play.names import (
    NUMBER,
    condition_names,
    in_this_phase,
    split_at,
    state_names,
    target,
    unknown,
)
from statblock.play.state import MOST_ROUNDS, Refused, State

_LEVELS = re.compile(r"exhaustion (level )?(?P<sign>[-+−–])? ?(?P<number>[0-9]{1,7})")
_DURATION = re.compile(r' for (\S+) rounds?(?= |$)(?=[^"]*$)')
_HOW_LONG = f"Give 1 to {MOST_ROUNDS:,} rounds, as in 'stunned on for 2 rounds'."


def without_duration(text: str) -> tuple[str, int | None]:
    """Returns a command without its "for 2 rounds", and that number."""
    if not (found := _DURATION.search(text)):
        return text, None
    word = "one" if found[1] == "a" else found[1]
    spelled = NUMBER_WORDS.index(word) if word in NUMBER_WORDS else 0
    rounds = int(word) if NUMBER.fullmatch(word) else spelled
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refused(_HOW_LONG)
    return text[: found.start()] + text[found.end() :], rounds


def parse_switch(text: str, monster: Monster, state: State) -> SetCondition | None:
    """Reads a state's name with `on` or `off`. The name may hold any word, such as "on fire"."""
    if not monster.states:
        return None
    text, rounds = without_duration(text)
    name, _, switch = text.rpartition(" ")
    for each in state_names(monster, state) if switch in ("on", "off") else ():
        if fold(each) in (name, name.removeprefix("state "), name.strip('"')):
            return _timed(SetCondition(each, switch == "on", rounds=rounds))
    return None


def _timed(command: SetCondition) -> SetCondition:
    if command.rounds and not command.on:
        raise Refused("Only 'on' takes a number of rounds. Leave that out to end it now.")
    if command.rounds and command.level is not None:
        raise Refused("To add a level that ends, type 'exhaustion on for 2 rounds'.")
    return command


def parse_condition(text: str, monster: Monster, state: State) -> SetCondition:
    text, rounds = without_duration(text)
    words, states = text.split(), state_names(monster, state)
    on = "off" not in words
    named, at = split_at([word for word in words if word not in ("on", "off")])
    name, level = " ".join(named), None
    known = {fold(each): each for each in (*states, *condition_names(monster, state))}
    if not name:
        raise Refused("Say which condition, as in 'prone on' or 'prone off'.")
    if name not in known and (levels := _LEVELS.fullmatch(name)):
        level = _exhaustion_level(levels["sign"], int(levels["number"]), on, state)
        name, on = "exhaustion", level > 0
    elif quoted := re.fullmatch(r'"([^"]+)"', name):
        name = quoted[1]
    elif name not in known and name.partition(" for")[0] in known:
        raise Refused(_HOW_LONG)
    elif name not in known:
        hint = "Put one of your own in double quotes."
        what = f"a condition or a state{in_this_phase(monster)}" if states else "a condition"
        hint = f"The states are: {choices(states)}. {hint}" if states else hint
        raise unknown(what, name, known.values(), hint)
    part = None if at is None else target(at, monster)
    return _timed(SetCondition(known.get(name, name), on, part, level, rounds))


def _exhaustion_level(sign: str | None, number: int, on: bool, state: State) -> int:
    if not on or number > FATAL_EXHAUSTION:
        raise Refused(
            f"Exhaustion has levels 1 to {FATAL_EXHAUSTION}. 'exhaustion 2' sets the level, "
            "'exhaustion -1' removes one, and 'exhaustion off' removes all."
        )
    if not sign:
        return number
    level = state.exhaustion + (number if sign == "+" else -number)
    return max(0, min(level, FATAL_EXHAUSTION))
