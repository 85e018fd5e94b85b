"""Conditions and states, which always affect the whole creature.

A state that has the name of one of the game's conditions is that condition too: they go on and
off together, and have one timer.
"""

from functools import partial

from statblock.model.english import fold
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.prose import plain, plain_prose
from statblock.model.state import CreatureState
from statblock.model.vocabulary import CONDITIONS
from statblock.play.commands import SetCondition
from statblock.play.defenses import defense_groups
from statblock.play.hindrances import FATAL_EXHAUSTION
from statblock.play.state import Refused, State, Timer, active_pool, pool_sizes
from statblock.play.timers import count_round, start_timer, stop_timers, timer_of, turns_to_begin
from statblock.play.update import Update
from statblock.wording import fight as wording
from statblock.wording import fight_course as course

_WITH_FOURTH_EDITION = (*CONDITIONS, "dazed", "immobilized", "slowed")


def conditions_in(effect: str) -> list[str]:
    """Returns the conditions that a critical hit's effect imposes at once."""
    at_once = effect.lower().partition(", then ")[0]
    return [name for name in _WITH_FOURTH_EDITION if name in at_once]


def _immunity_qualifiers(update: Update, name: str, part: Part | None) -> list[str]:
    """Returns the qualifier of each immunity to a condition. An empty one is outright."""
    found = defense_groups(update, update.body(), part, "condition_immunities")
    return [plain(group.qualifier) for group in found if name in group.types]


def state_called(monster: Monster, name: str) -> CreatureState | None:
    return next((each for each in monster.states if fold(each.name) == fold(name)), None)


def time_left(monster: Monster, state: State, name: str) -> str:
    """Returns how long a state or a condition still lasts, in words. Empty if it has no end."""
    if (timer := timer_of(state, name)) is None:
        return ""
    turns = turns_to_begin(monster, state, timer)
    return course.lasting(timer.rounds, turns, timer.at_start, monster)


def impose(
    update: Update,
    name: str,
    part: Part | None,
    level: int | None = None,
    timer: Timer | None = None,
) -> bool:
    """Imposes a condition, and returns whether the creature now has it."""
    qualifiers = _immunity_qualifiers(update, name, part)
    if "" in qualifiers:
        everywhere = "" in _immunity_qualifiers(update, name, None)
        update.tell("defense", wording.immune(update.monster, name, None if everywhere else part))
        return False
    had = update.state.conditions
    if name == "poisoned" and "petrified" in had:
        update.say("defense", wording.STONE_IS_NOT_POISONED)
        return False
    if name not in had:
        update.change(conditions=(*had, name))
    before = time_left(update.monster, update.state, name)
    if state := state_called(update.monster, name):
        _turn_on(update, state, timer)
    else:
        _time_condition(update, name, timer, name in had)
    how_long = time_left(update.monster, update.state, name)
    if name == "exhaustion":
        _exhaust(update, level or update.state.exhaustion + 1)
    elif name not in had:
        rules, poisoned = update.fight.rules, "poisoned" in had
        update.tell("condition", wording.now(update.monster, name, how_long, rules, poisoned))
    elif how_long != before:
        update.tell("condition", course.now_on(name, how_long, again=True))
    else:
        update.say("note", wording.ALREADY, condition=course.with_remark(name, how_long))
    for words in qualifiers:
        update.say("note", wording.PERHAPS_IMMUNE, qualifier=words, condition=name)
    return True


def _time_condition(update: Update, name: str, timer: Timer | None, had: bool) -> None:
    """Of two durations the longer stays. Each level of exhaustion has its own."""
    if name != "exhaustion":
        running = timer_of(update.state, name)
        turns = partial(turns_to_begin, update.monster, update.state)
        if had and timer and (running is None or turns(running) >= turns(timer)):
            return
        stop_timers(update, name)
    if timer:
        start_timer(update, timer)


def _typed_timer(update: Update, command: SetCondition) -> Timer | None:
    paragon = len(update.monster.hit_points.pools) > 1 and bool(update.monster.paragon_turns)
    return Timer(command.name, command.rounds, whole_rounds=paragon) if command.rounds else None


def _exhaust(update: Update, level: int) -> None:
    update.change(exhaustion=min(level, FATAL_EXHAUSTION))
    if level >= FATAL_EXHAUSTION:
        update.die(update.spoken(wording.EXHAUSTED))
    else:
        update.tell("condition", wording.now_exhausted(update.monster, level, update.fight.rules))


def _turn_on(update: Update, state: CreatureState, timer: Timer | None = None) -> None:
    """Turns a state on, and starts its time afresh."""
    on = {*update.state.states, state.name}
    update.change(states=tuple(each.name for each in update.monster.states if each.name in on))
    stop_timers(update, state.name)
    if timer or state.rounds:
        start_timer(update, timer or Timer(state.name, state.rounds or 1))
    elif state.ends_at == "start":
        start_timer(update, Timer(state.name, 1, at_start=True))
    elif state.ends_at:
        start_timer(update, Timer(state.name, 1, begun=1))  # A turn under way counts too.


def _switch_on(update: Update, state: CreatureState, command: SetCondition) -> None:
    name, again = fold(state.name), state.name in update.state.states
    timer = _typed_timer(update, command)
    if name not in CONDITIONS or not impose(update, name, None, command.level, timer):
        _turn_on(update, state, timer)
        how_long = time_left(update.monster, update.state, name)
        update.tell("state", course.now_on(state.name, how_long, again))
    if state.prose and not again:
        update.tell("effect", plain_prose(state.prose))


def switch_states(update: Update, becomes: Key) -> None:
    """Switches states on and off, as a `becomes` says."""
    for switch in becomes:
        state = state_called(update.monster, switch.state)
        if state and switch.test == "on":
            _switch_on(update, state, SetCondition(state.name))
        elif state and state.name in update.state.states:
            _end(update, fold(state.name))


def follow_states(update: Update, before: Monster) -> None:
    """Keeps on the states that a new phase still has. One whose ending differs starts afresh."""
    were_on = update.state.states
    update.change(states=())
    for name in dict.fromkeys((*map(fold, were_on), *update.state.conditions)):
        old, new = state_called(before, name), state_called(update.monster, name)
        if new and old and (old.rounds, old.ends_at) != (new.rounds, new.ends_at):
            _turn_on(update, new)
        elif new:
            update.change(states=(*update.state.states, new.name))
        elif old and name not in update.state.conditions:
            stop_timers(update, name)
            update.say("state", course.NO_LONGER, name=old.name)


def set_condition(update: Update, command: SetCondition) -> None:
    name, state = command.name, update.state
    own = state_called(update.monster, name)
    if command.on and own:
        _switch_on(update, own, command)
    elif command.on:
        part = update.find_survivor(command.at)[0] if command.at else None
        impose(update, name, part, command.level, _typed_timer(update, command))
    elif fold(name) == "prone" and {"prone", "unconscious"} <= set(state.conditions):
        raise update.refusal(wording.CANNOT_STAND)
    elif own and own.name in state.states:
        _end(update, fold(name))
    elif name in state.conditions:
        _end(update, name)
        for place, effect in update.state.effects.items():
            if name in conditions_in(effect):
                update.tell("effect", wording.STILL_IN_EFFECT.format(place=place, effect=effect))
    elif name in state.effects:
        _end_effect(update, name)
    else:
        running = dict.fromkeys((*state.states, *state.conditions, *state.effects))
        raise Refused(wording.not_on(update.monster, name, list(running)))


def end_timed(update: Update, at_start: bool, whole_turn: bool) -> None:
    """Ends the states and conditions whose time is over as the monster's turn starts or ends."""
    for name in count_round(update, at_start, whole_turn):
        if name == "exhaustion" and update.state.exhaustion > 1:
            _exhaust(update, update.state.exhaustion - 1)
            continue
        running = (*update.state.conditions, *map(fold, update.state.states))
        if found := next((each for each in running if fold(each) == name), None):
            _end(update, found)


def end_all_conditions(update: Update) -> None:
    """Ends every condition and effect, as an emptied pool does."""
    state = update.state
    if state.conditions or state.effects:
        update.tell("condition", wording.ended(state.conditions, state.effects))
        states = tuple(each for each in state.states if fold(each) not in state.conditions)
        update.change(conditions=(), effects={}, exhaustion=0, halved=False, states=states)
        for name in state.conditions:
            stop_timers(update, name)


def settle_conditions(update: Update) -> None:
    """Ends the conditions to which it has just become immune, and applies what the rest imply."""
    for name in update.state.conditions:
        if "" in _immunity_qualifiers(update, name, None):
            _end(update, name)
    state = update.state
    if not state.alive:
        return
    upright = "unconscious" in state.conditions and "prone" not in state.conditions
    if upright and "" not in _immunity_qualifiers(update, "prone", None):
        impose(update, "prone", None)
    halved = update.fight.rules == "2014" and state.exhaustion >= 4
    if halved != state.halved and state.pools:
        update.change(halved=halved)
        sizes, index = pool_sizes(update.monster, update.state), active_pool(state.pools)
        update.change(pools=tuple(map(min, state.pools, sizes)))
        left = update.state.pools[index]
        update.tell("note", wording.NEW_MAXIMUM.format(left=left, most=sizes[index]))


def _end(update: Update, name: str) -> None:
    """Ends a condition, or a state by its folded name."""
    state = update.state
    stop_timers(update, name)
    update.change(states=tuple(each for each in state.states if fold(each) != name))
    if name not in state.conditions:
        shown = next(each for each in state.states if fold(each) == name)
        update.say("state", course.NO_LONGER, name=shown)
        return
    if name == "exhaustion":
        update.change(exhaustion=0)
    update.change(conditions=tuple(each for each in update.state.conditions if each != name))
    # An effect that was nothing but this condition ends with it.
    effects = update.state.effects.items()
    update.change(effects={at: each for at, each in effects if each.lower().strip(" †") != name})
    update.tell("condition", wording.ended([name]))
    if name == "unconscious" and "prone" in update.state.conditions:
        update.say("note", wording.STILL_PRONE)


def _end_effect(update: Update, place: str) -> None:
    others = dict(update.state.effects)
    effect = others.pop(place)
    update.change(effects=others)
    update.tell("condition", wording.ended([], [place]))
    # A creature that may stand again is prone until it does.
    staying = {"prone", *(name for each in others.values() for name in conditions_in(each))}
    for name in conditions_in(effect):
        if name in update.state.conditions and name not in staying:
            _end(update, name)
    if sequel := effect.partition(", then ")[2]:
        update.change(effects=others | {place: sequel})
        update.tell("effect", wording.EFFECT.format(effect=sequel))
        for name in conditions_in(sequel):
            impose(update, name, None)
