"""The rules engine: from a state and a command to a new state and what happened."""

from collections import Counter

from statblock.model.english import fold
from statblock.play.commands import (
    Command,
    Crit,
    EndTurn,
    Heal,
    Hit,
    Mend,
    Next,
    Restore,
    SetCondition,
    SetLair,
    StartTurn,
    Temporary,
    Turn,
    Use,
)
from statblock.play.conditions import set_condition, settle_conditions
from statblock.play.crits import is_extremity, mend, take_crit
from statblock.play.damage import heal, set_temporary, take_hit
from statblock.play.entries import use
from statblock.play.hit_points import in_words
from statblock.play.members import (
    first_members,
    lose_carried,
)
from statblock.play.phases import settle_phase
from statblock.play.state import Event, Fight, Refused, State
from statblock.play.turns import end_turn, pass_turn, start_turn, take_turn
from statblock.play.update import Update
from statblock.play.uses import restore, set_lair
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
            use(update, command)
        case Restore():
            restore(update, command.name)
        case SetLair():
            set_lair(update, command.on)
        case Mend():
            mend(update, command)
        case Next():
            pass_turn(update)
            update.tell("turn", wording.TURN_ENDS)
        case Turn():
            take_turn(update)
        case StartTurn():
            start_turn(update)
        case EndTurn():
            end_turn(update)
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
