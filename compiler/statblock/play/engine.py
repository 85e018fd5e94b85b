"""The rules engine: from a state and a command to a new state and what happened."""

from collections import Counter

from statblock.model.english import fold, listed
from statblock.play.commands import (
    Command,
    Crit,
    Heal,
    Hit,
    Mend,
    Next,
    SetCondition,
    Temporary,
    Turn,
    Use,
)
from statblock.play.conditions import end_timed, set_condition, settle_conditions
from statblock.play.crits import is_extremity, mend, take_crit
from statblock.play.damage import heal, set_temporary, take_hit
from statblock.play.entries import use
from statblock.play.hindrances import incapacitated_by
from statblock.play.hit_points import in_words
from statblock.play.members import (
    carriers_first,
    check_death,
    first_members,
    lose_carried,
    recover,
    regrow,
)
from statblock.play.phases import settle_phase
from statblock.play.state import Event, Fight, Refused, State
from statblock.play.update import Update
from statblock.wording import fight as wording


def start(fight: Fight) -> State:
    """Returns the first state: full hit points, and the losses and scars of the monster's file."""
    monster = fight.monster
    if in_words(monster):
        raise Refused(wording.HIT_POINTS_IN_WORDS.format(name=monster.name))
    scars = tuple(map(fold, monster.scars))
    members = {part.name: first_members(part, scars) for part in monster.parts}
    twice = (place for place, times in Counter(scars).items() if times > 1)
    severed = tuple(filter(is_extremity, twice)) if fight.options.severing else ()
    update = Update(fight, State(monster.hit_points.pools, members, scars=scars, severed=severed))
    lose_carried(update)
    update.change(timers=(), lost_since_turn={})  # What the file has lost is gone for good.
    settle_phase(update)
    return update.state


def apply(fight: Fight, state: State, command: Command) -> tuple[State, list[Event]]:
    """Returns the state after a command, and what happened. Raises `Refused` if it is illegal."""
    update = Update(fight, state)
    if not state.alive:
        raise update.refusal(wording.DEAD)
    match command:
        case Hit():
            take_hit(update, command)
        case Crit():
            take_crit(update, command)
        case Heal():
            heal(update, command)
        case SetCondition():
            set_condition(update, command)
        case Temporary():
            set_temporary(update, command.amount)
        case Use():
            use(update, command.entry)
        case Mend():
            mend(update, command)
        case Next():
            _end_turn(update)
            update.tell("turn", wording.TURN_ENDS)
        case Turn():
            _take_turn(update)
    _settle(update)
    return update.state, update.events


def _settle(update: Update) -> None:
    """Applies what follows from a command: death, new phases, and their immunities."""
    settle_phase(update)
    settled = update.state
    settle_conditions(update)
    # A condition that ends may be a state, and a halved maximum moves the line for bloodied.
    if update.state is not settled:
        settle_phase(update)
        if update.state.phase != settled.phase:
            settle_conditions(update)


def _end_turn(update: Update) -> None:
    update.change(toward_severing={}, severed_this_turn=())


def _take_turn(update: Update) -> None:
    number = update.state.turns + 1
    update.change(turns=number)
    update.say("turn", wording.TAKES_TURN, number=number)
    if update.state.timers:
        end_timed(update, at_start=True)
        check_death(update)
        if not update.state.alive:
            return
    if causes := incapacitated_by(update.state):
        update.say("note", wording.CANNOT_ACT, conditions=listed(causes))
    parts = carriers_first(update.monster)
    for moment in ("start", "end"):
        if moment == "end" and update.state.timers:
            end_timed(update, at_start=False)
        for part in parts:
            if part.regrow and part.regrow.at == moment:
                healing = regrow(update, part, part.regrow) * part.regrow.heal
                if healing and update.state.pools:
                    heal(update, Heal(healing))
            if moment == "end" and update.state.timers:
                recover(update, part)
    for place, effect in update.state.effects.items():
        update.tell("effect", wording.STILL_IN_EFFECT.format(place=place, effect=effect))
    update.change(lost_since_turn={}, taken_since_turn=())
    _end_turn(update)
