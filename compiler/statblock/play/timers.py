"""Counts the rounds that states, conditions and destroyed members have left."""

from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.play.state import State, Timer, turns_a_round
from statblock.play.update import Update


def timer_of(state: State, name: str, member: int | None = None) -> Timer | None:
    """Returns the timer of a state or a condition, or with `member` that of a part's."""
    found = (each for each in state.timers if each.member == member and each.name == fold(name))
    return next(found, None)


def start_timer(update: Update, timer: Timer) -> None:
    update.change(timers=(*update.state.timers, replace(timer, name=fold(timer.name))))


def turns_to_begin(monster: Monster, state: State, timer: Timer) -> int:
    """Returns how many more of the monster's turns will begin before a timer is over."""
    each_round = turns_a_round(monster, state) if timer.whole_rounds else 1
    return timer.rounds * each_round - min(timer.begun, each_round)


def stop_timers(update: Update, name: str, member: int | None = None) -> None:
    if timers := update.state.timers:
        stopped = fold(name), member
        update.change(timers=tuple(each for each in timers if (each.name, each.member) != stopped))


def count_round(update: Update, at_start: bool, whole_turn: bool) -> list[str]:
    """Counts one end of the monster's turn, and returns the states and conditions that are over.

    A `whole_turn` is a round for every timer. A member's timer stays at 0 until it has returned.
    """
    timers, over = [], []
    for timer in update.state.timers:
        needed = turns_a_round(update.monster, update.state) if timer.whole_rounds else 1
        if timer.at_start == at_start and (at_start or whole_turn or timer.begun >= needed):
            timer = replace(timer, rounds=max(0, timer.rounds - 1), begun=0)
        elif at_start and not whole_turn:
            timer = replace(timer, begun=timer.begun + 1)
        if timer.rounds or timer.member is not None:
            timers.append(timer)
        else:
            over.append(timer.name)
    update.change(timers=tuple(timers))
    return over
