"""Tells whether what a file holds could have come from a fight."""

from operator import le

from msgspec.structs import replace

from statblock.model.base import MOST_MEMBERS
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.play.battle import Battle
from statblock.play.hit_points import in_words
from statblock.play.state import State, Timer, phase_now, pool_sizes

_MOST_TURNS_A_ROUND = 1000


def order_fits(battle: Battle) -> bool:
    order, seat = battle.order, battle.order.current
    seats = len(battle.creatures) + len(order.players)
    return (
        seat < seats
        and (not battle.is_creature(seat) or battle.creatures[seat].round <= order.round)
        and battle.creatures[0].round <= order.round
        and set(order.away) <= set(battle.arrived)
        and all(turns <= _MOST_TURNS_A_ROUND for turns in order.taken.values())
    )


def misfit(monster: Monster, state: State) -> str:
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
