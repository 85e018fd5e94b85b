"""Plans several rounds together, so that a move which only switches a state is made if it pays."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import ceil

from msgspec import Struct, field
from msgspec.structs import replace

from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.rating.effort import Effort
from statblock.rating.moves import Move, Timing
from statblock.rating.rounds import Plan, Planner, Round, Spent, Use, merged, spends_slot
from statblock.rules.body import Body

ROUNDS_AHEAD = 3
_WORTH_A_ROUND_LATER = 0.999
"""Of equal plans, the one that acts sooner wins. Otherwise a wind-up is put off for ever."""
_STEPS_FOR_A_SCHEDULE = 25

States = frozenset[str]
Timers = Mapping[str, int]
"""Each state that is on, with how many more of the monster's turns begin before it can end."""


class Moment(Struct, frozen=True):
    """What is given in one round, whatever the monster chooses."""

    body: Callable[[States], Body]
    pool: int = 0
    turns: int = 1


class Schedule(Struct, frozen=True):
    """One way to play the rounds so far."""

    timers: Timers = {}
    spent: Spent = field(default_factory=Counter)
    waited: Spent = field(default_factory=Counter)
    uses: tuple[tuple[Timing, Use], ...] = ()
    """Those of the round in hand."""
    switches: tuple[Key, ...] = ()
    """What that round has switched in each turn, and then after the last."""
    earlier: tuple[tuple[Round, "Schedule"], ...] = ()
    """Each finished round, with the schedule as that round left it."""
    damage: float = 0
    guard: float = 0

    @property
    def rounds(self) -> list[Round]:
        return [played for played, _ in self.earlier]


class Lookahead:
    """Tries each order of the moves that switch states, with the best of the others between."""

    def __init__(
        self,
        monster: Monster,
        moves: Sequence[Move],
        effort: Effort,
        guard: Callable[[Body], float],
        aloft: Callable[[Body], bool] = lambda _: False,
    ) -> None:
        """`guard` says how hard a body is to kill. Its product with the damage is made greatest."""
        self._states = {state.name: state for state in monster.states}
        self._legendary_uses, self._effort = monster.legendary_uses.uses, effort

        def planner(moment: Moment, states: States) -> Planner:
            body = moment.body(states)
            return Planner(moves, body, effort, aloft(body))

        self._planner = cache(planner) if self._states else planner
        self._guard = cache(lambda moment, states: guard(moment.body(states)))

    def best(self, moments: Sequence[Moment], start: Schedule) -> Schedule:
        found = [start]
        for moment in moments:
            found = self._best_of(self._rounds(moment, found))
        return max(found, key=_worth)

    def _rounds(self, moment: Moment, found: list[Schedule]) -> Iterator[Schedule]:
        if not self._states:
            (before,) = found
            spent = before.spent.copy()
            planner = self._planner(moment, States())
            chosen = planner.round(spent, moment.turns, self._legendary_uses)
            yield _recharged(replace(before, spent=spent), Round(moment.pool, moment.turns, chosen))
            return
        for _ in range(moment.turns):
            found = self._best_of(after for each in found for after in self._turns(moment, each))
        found = [replace(each, switches=(*each.switches, ())) for each in found]
        found = self._legendary(moment, found)
        for each in self._best_of(a for b in found for a in self._after(moment, b, "reaction")):
            states = States(each.timers)
            done = self._taken(
                each, "each round", self._planner(moment, states).unprompted(each.spent)
            )
            uses = {
                timing: merged(use for when, use in done.uses if when == timing)
                for timing, _ in done.uses
            }
            guard = self._guard(moment, states) * _WORTH_A_ROUND_LATER ** len(done.earlier)
            played = Round(moment.pool, moment.turns, uses, states)
            yield _recharged(replace(done, guard=done.guard + guard), played)

    def _turns(self, moment: Moment, before: Schedule) -> Iterator[Schedule]:
        timers = {
            name: max(0, left - 1)
            for name, left in before.timers.items()
            if self._states[name].ends_at != "start"
        }
        begun = replace(before, timers=timers, switches=(*before.switches, ()))
        orders: tuple[tuple[Timing, Timing], ...]
        orders = (("action", "bonus action"), ("bonus action", "action"))
        for first, second in orders:
            for midway in self._after(moment, begun, first):
                # A turn has room for only one spell from a slot.
                slots = not spends_slot(begun.spent, Plan([], midway.spent))
                yield from map(self._turn_ended, self._after(moment, midway, second, slots))

    def _turn_ended(self, schedule: Schedule) -> Schedule:
        lasting = {
            name: left
            for name, left in schedule.timers.items()
            if left or not (self._states[name].rounds or self._states[name].ends_at == "end")
        }
        return replace(schedule, timers=lasting)

    def _after(
        self, moment: Moment, before: Schedule, timing: Timing, slots: bool = True
    ) -> Iterator[Schedule]:
        """Yields the schedule after each choice at this timing, beginning with none."""
        yield before
        planner = self._planner(moment, States(before.timers))
        for _, plan in planner.choices(timing, before.spent, slots):
            yield self._taken(before, timing, plan)

    def _legendary(self, moment: Moment, found: list[Schedule]) -> list[Schedule]:
        by_cost: list[list[Schedule]] = [found, *([] for _ in range(self._legendary_uses))]
        for paid, schedules in enumerate(by_cost[:-1]):
            for each in self._best_of(schedules):
                planner = self._planner(moment, States(each.timers))
                for cost, plan in planner.choices("legendary action", each.spent):
                    if paid + cost < len(by_cost):
                        by_cost[paid + cost].append(self._taken(each, "legendary action", plan))
        return self._best_of(each for schedules in by_cost for each in schedules)

    def _taken(self, before: Schedule, timing: Timing, plan: Plan) -> Schedule:
        self._effort.spend(_STEPS_FOR_A_SCHEDULE + len(before.uses) + len(before.timers))
        timers = dict(before.timers)
        for test in plan.becomes:
            if test.test == "on":
                timers[test.state] = self._states[test.state].rounds or 0
            else:
                timers.pop(test.state, None)
        return replace(
            before,
            timers=timers,
            spent=plan.spent,
            uses=(*before.uses, *((timing, use) for use in plan.uses)),
            switches=(*before.switches[:-1], (*before.switches[-1], *plan.becomes)),
            damage=before.damage + plan.damage * _WORTH_A_ROUND_LATER ** len(before.earlier),
        )

    def _best_of(self, schedules: Iterable[Schedule]) -> list[Schedule]:
        """Returns the best of those that leave the monster in each position."""
        if not self._states:
            return list(schedules)
        best: dict[object, Schedule] = {}
        for each in schedules:
            self._effort.spend(_STEPS_FOR_A_SCHEDULE)
            position = tuple(frozenset(it.items()) for it in (each.timers, each.spent, each.waited))
            if position not in best or _worth(each) > _worth(best[position]):
                best[position] = each
        return list(best.values())


def _worth(schedule: Schedule) -> float:
    return (1 + schedule.damage) * (1 + schedule.guard)


def _recharged(done: Schedule, played: Round) -> Schedule:
    """Ends a round, refilling each supply that has waited as long as its roll takes on average."""
    spent, waited = done.spent.copy(), done.waited.copy()
    for supply in list(spent):
        waited[supply] += bool(supply.recharge)
        if supply.recharge and waited[supply] >= ceil(6 / (7 - supply.recharge)):
            del spent[supply], waited[supply]
    earlier = (*done.earlier, (played, done))
    return replace(done, spent=spent, waited=waited, uses=(), switches=(), earlier=earlier)
