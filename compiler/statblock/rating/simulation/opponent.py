"""What a monster chooses to do in a simulated fight."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.keys import Key
from statblock.play.state import State, body_of
from statblock.play.timers import timer_of
from statblock.rating.effort import Effort
from statblock.rating.lookahead import ROUNDS_AHEAD, Lookahead, Moment, Schedule, States
from statblock.rating.moves import Supply
from statblock.rating.parts import flies
from statblock.rating.party import THROWING_RANGE, Character
from statblock.rating.rounds import Planner, Spent, Use
from statblock.rating.simulation.actions import Action
from statblock.rating.simulation.characters import CANNOT_ACT
from statblock.rating.simulation.stances import Stance
from statblock.rating.stages import Stage
from statblock.rating.toughness import guard
from statblock.rules.body import Body

_BEFORE_ALL_ELSE = 1e12
_HIGHEST_FLIGHT = 60
_HEIGHT_OF_A_FLYBY = 20
_KEPT_WITH_DISADVANTAGE = 0.65
"""The share of its hits that a character keeps, which is its usual chance to hit."""


class PlannedRound(Struct, frozen=True):
    actions: list[tuple[Action, int]]
    """Each with how often it is used. Those that need a condition come last."""
    spent: Spent
    """All that is spent once it is played."""
    switches: tuple[Key, ...] = ()
    """For each turn, and then for after the last. Empty if it has no states."""


class Opponent:
    """A monster in one phase. It remembers what it chose, since fights repeat."""

    def __init__(
        self, stage: Stage, actions: Sequence[Action], party: Sequence[Character], effort: Effort
    ) -> None:
        self._stage, self._monster, self._effort = stage, stage.monster, effort
        self._actions, self._party = actions, party
        self.particular = [
            each
            for each in actions
            if each.needs or (each.harmless and each.timing != "each round")
        ]
        """The moves that have no use against some parties."""
        self._stocks = [each.supply for each in actions if each.ammunition and each.supply]
        self._flybys = [each for each in stage.monster.entries if "flyby" in fold(each.name)]
        self._rounds: dict[object, PlannedRound] = {}
        self._flights: dict[object, tuple[int, bool]] = {}

    def flight(self, body: Body, spent: Spent) -> tuple[int, bool]:
        """Returns how many feet up it stays, and whether it comes down to strike.

        It shoots from above if that costs it no more of its damage than it costs the party.
        """
        empty = tuple(each for each in self._stocks if spent[each] >= each.uses)
        if (body, empty) not in self._flights:
            self._flights[body, empty] = self._best_flight(body, empty)
        return self._flights[body, empty]

    def _best_flight(self, body: Body, empty: Sequence[Supply]) -> tuple[int, bool]:
        at_will = [
            each
            for each in self._actions
            if not each.harmless
            and (each.supply is None or (each.ammunition and each.supply not in empty))
        ]
        near, far = (
            self._greedy(at_will, body, Counter(), 1, aloft).actions for aloft in (False, True)
        )
        if ranges := [each.feet or _HIGHEST_FLIGHT for each, _ in far if each.timing == "action"]:
            height = min(_HIGHEST_FLIGHT, *ranges)
            if _damage(far) >= _damage(near) * _share_that_reaches(self._party, height) > 0:
                return height, False
        if any(body.holds(each.key) for each in self._flybys):
            return _HEIGHT_OF_A_FLYBY, True
        return 0, False

    def planned_round(
        self,
        state: State,
        stance: Stance,
        spent: Spent,
        turns: int,
        awaited: Key,
        aloft: bool,
        idle: frozenset[str],
    ) -> PlannedRound:
        """Returns its round. It brings about the states in `awaited` as soon as it can.

        `idle` names the moves that have no target now. Another move may give one of them its own.
        """
        timers = {
            name: timer.rounds if (timer := timer_of(state, name)) else 0 for name in state.states
        }
        situation = (
            stance,
            frozenset(spent.items()),
            turns,
            awaited,
            aloft,
            idle,
            *timers.values(),
        )
        if situation not in self._rounds:
            actions = [each for each in self._actions if each.needs or each.name not in idle]
            while True:
                if not CANNOT_ACT.isdisjoint(stance.conditions):
                    plan = Planner(actions, stance.body, self._effort).unprompted(spent)
                    planned = PlannedRound(_in_order(plan.uses), plan.spent)
                elif self._monster.states:
                    start = Schedule(timers, spent)
                    planned = self._looking_ahead(actions, state, start, turns, awaited, aloft)
                else:
                    planned = self._greedy(actions, stance.body, spent, turns, aloft)
                if not (unmet := _unmet(planned, idle)):
                    break
                actions = [each for each in actions if each.name not in unmet]
            self._rounds[situation] = planned
        return self._rounds[situation]

    def _greedy(
        self, actions: list[Action], body: Body, spent: Spent, turns: int, aloft: bool
    ) -> PlannedRound:
        after, planner = spent.copy(), Planner(actions, body, self._effort, aloft)
        chosen = planner.round(after, turns, self._monster.legendary_uses.uses)
        return PlannedRound(_in_order(use for uses in chosen.values() for use in uses), after)

    def _looking_ahead(
        self,
        actions: list[Action],
        state: State,
        start: Schedule,
        turns: int,
        awaited: Key,
        aloft: bool,
    ) -> PlannedRound:
        def body(states: States) -> Body:
            return body_of(self._monster, replace(state, states=tuple(states)))

        def worth(after: Body) -> float:
            return (
                _BEFORE_ALL_ELSE if awaited and after.holds(awaited) else guard(self._stage, after)
            )

        lookahead = Lookahead(
            self._monster,
            actions,
            self._effort,
            worth,
            lambda it: aloft and flies(self._monster, it),
        )
        moments = [Moment(body, turns=turns)] * ROUNDS_AHEAD
        played, after = lookahead.best(moments, start).earlier[0]
        return PlannedRound(_in_order(played.every_use), after.spent, after.switches)


def _damage(actions: Iterable[tuple[Action, int]]) -> int:
    return sum(action.damage * times for action, times in actions)


def _share_that_reaches(party: Sequence[Character], height: int) -> float:
    """Returns how much of its damage a party keeps against a creature so many feet up."""
    thrown = _KEPT_WITH_DISADVANTAGE if height > THROWING_RANGE else 1
    kept = sum(
        thrown * each.throwing().damage_if_all_hit if each.in_front else each.damage_if_all_hit
        for each in party
    )
    return kept / sum(each.damage_if_all_hit for each in party)


def _in_order(uses: Iterable[Use]) -> list[tuple[Action, int]]:
    actions = ((use.move, use.times) for use in uses if isinstance(use.move, Action))
    return sorted(actions, key=lambda each: bool(each[0].needs))


def _unmet(planned: PlannedRound, idle: frozenset[str]) -> set[str]:
    """Returns the moves of a round that need a condition which nobody has, or is given in it."""
    given = {name for action, _ in planned.actions for name in action.gives}
    given |= {"incapacitated"} if given & CANNOT_ACT else set()
    return {
        each.name for each, _ in planned.actions if each.name in idle and not each.needs & given
    }
