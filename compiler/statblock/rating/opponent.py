"""What a monster chooses to do in a simulated fight."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.keys import Key
from statblock.play.hindrances import incapacitated_by
from statblock.play.state import State, active_pool, body_of, is_bloodied, survivors
from statblock.play.timers import timer_of
from statblock.rating.effort import Effort
from statblock.rating.lookahead import ROUNDS_AHEAD, Lookahead, Moment, Schedule, States
from statblock.rating.parts import flies
from statblock.rating.rounds import Planner, Spent, Use
from statblock.rating.stages import Stage
from statblock.rating.toughness import guard
from statblock.rules.body import Body
from statblock.rules.keyed import keyed_things

_BEFORE_ALL_ELSE = 1e12


class PlannedRound(Struct, frozen=True):
    uses: list[Use]
    spent: Spent
    """All that is spent once it is played."""
    switches: tuple[Key, ...] = ()
    """For each turn, and then for after the last. Empty if it has no states."""


class Opponent:
    """A monster in one phase. It remembers what it chose, since fights repeat."""

    def __init__(self, stage: Stage, effort: Effort) -> None:
        self._stage, self._monster, self._effort = stage, stage.monster, effort
        self._moves = stage.repertoire.moves
        self._keys = list({key for move in self._moves for key in move.keys})
        tests = (test for keyed in keyed_things(self._monster) for test in keyed.key)
        hurt = {test.part for test in tests if test.test == "damaged"}
        self._tested_for_damage = [part for part in self._monster.parts if part.name in hurt]
        self._rounds: dict[object, PlannedRound] = {}
        self._aloft: dict[object, bool] = {}

    def aloft(self, body: Body) -> bool:
        """Returns whether it flies out of reach, as it does if it keeps half its damage there."""
        if not flies(self._monster, body):
            return False
        state = self._body_state(body)
        if state not in self._aloft:
            at_will = [move for move in self._moves if move.supply is None]
            near, far = (
                Planner(at_will, body, self._effort, afar).best("action", Counter()).damage
                for afar in (False, True)
            )
            self._aloft[state] = 2 * far >= near > 0
        return self._aloft[state]

    def planned_round(
        self, state: State, body: Body, spent: Spent, turns: int, awaited: Key
    ) -> PlannedRound:
        """Returns its round. It brings about the states in `awaited` as soon as it can."""
        if incapacitated_by(state):
            plan = Planner(self._moves, body, self._effort).unprompted(spent)
            return PlannedRound(plan.uses, plan.spent)
        if self._monster.states:
            return self._looking_ahead(state, spent, turns, awaited)
        aloft = self.aloft(body)
        situation = (self._body_state(body), frozenset(spent.items()), turns, aloft)
        if situation not in self._rounds:
            after = spent.copy()
            planner = Planner(self._moves, body, self._effort, aloft)
            chosen = planner.round(after, turns, self._monster.legendary_uses.uses)
            every_use = [use for uses in chosen.values() for use in uses]
            self._rounds[situation] = PlannedRound(every_use, after)
        return self._rounds[situation]

    def _looking_ahead(self, state: State, spent: Spent, turns: int, awaited: Key) -> PlannedRound:
        timers = {
            name: timer.rounds if (timer := timer_of(state, name)) else 0 for name in state.states
        }
        situation = (self._harm(state), *timers.items(), frozenset(spent.items()), turns, awaited)

        def body(states: States) -> Body:
            return body_of(self._monster, replace(state, states=tuple(states)))

        def worth(after: Body) -> float:
            return (
                _BEFORE_ALL_ELSE if awaited and after.holds(awaited) else guard(self._stage, after)
            )

        if situation not in self._rounds:
            lookahead = Lookahead(self._monster, self._moves, self._effort, worth, self.aloft)
            moments = [Moment(body, turns=turns)] * ROUNDS_AHEAD
            played, after = lookahead.best(moments, Schedule(timers, spent)).earlier[0]
            self._rounds[situation] = PlannedRound(played.every_use, after.spent, after.switches)
        return self._rounds[situation]

    def _body_state(self, body: Body) -> tuple[int, ...]:
        members = (body.left(part.name) for part in self._monster.parts)
        return (*members, *map(body.holds, self._keys))

    def _harm(self, state: State) -> tuple[int, ...]:
        """Returns all that keys can tell of its wounds, whichever states are on."""
        damaged = (
            any(0 < 2 * points <= (part.hit_points or 0) for points in state.members[part.name])
            for part in self._tested_for_damage
        )
        wounds = (is_bloodied(self._monster, state), active_pool(state.pools))
        return (*map(survivors, state.members.values()), *damaged, *wounds)
