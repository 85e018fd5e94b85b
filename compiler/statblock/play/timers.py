"""Counts the rounds that states, conditions and destroyed members have left."""

from msgspec.structs import replace

from statblock.model.english import fold
from statblock.play.state import State, Timer
from statblock.play.update import Update


def timer_of(state: State, name: str, member: int | None = None) -> Timer | None:
    """Returns the timer of a state or a condition, or with `member` that of a part's."""
    found = (each for each in state.timers if each.member == member and each.name == fold(name))
    return next(found, None)


def start_timer(
    update: Update, name: str, rounds: int, at_start: bool = False, member: int | None = None
) -> None:
    update.change(timers=(*update.state.timers, Timer(fold(name), rounds, at_start, member)))


def stop_timers(update: Update, name: str, member: int | None = None) -> None:
    if timers := update.state.timers:
        stopped = fold(name), member
        update.change(timers=tuple(each for each in timers if (each.name, each.member) != stopped))


def count_round(update: Update, at_start: bool) -> list[str]:
    """Counts one end of the monster's turn, and returns the states and conditions that are over.

    A member's timer stays at 0 until it has returned.
    """
    timers, over = [], []
    for timer in update.state.timers:
        if timer.at_start == at_start:
            timer = replace(timer, rounds=max(0, timer.rounds - 1))
        if timer.rounds or timer.member is not None:
            timers.append(timer)
        else:
            over.append(timer.name)
    update.change(timers=tuple(timers))
    return over
