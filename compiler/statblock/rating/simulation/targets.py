"""What the party aims at in a simulated fight."""

from collections.abc import Iterator, Sequence
from typing import Literal

from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.play.commands import Target
from statblock.play.state import Event, State, survivors
from statblock.rating.effort import Effort
from statblock.rating.parts import PartRating
from statblock.rating.party import Character
from statblock.rating.routes import Goal, Route, fatal_route, route_to, route_to_expose
from statblock.rating.shortcuts import harms_the_creature
from statblock.rating.simulation.stances import Stance
from statblock.rating.stages import Stage, heirs
from statblock.rules.body import Body

_NOWHERE = Route()


def is_boss(monster: Monster) -> bool:
    """Tells whether its fight can turn on more than hit points and one part that hides another."""
    course = monster.phases or monster.states or monster.dies or monster.hit_points.none
    parts = (
        each.on or each.recovers or each.on_destroyed or each.damage_threshold
        for each in monster.parts
    )
    return bool(course or monster.damage_threshold or any(parts))


class Routes:
    """The routes from each moment of a fight. It remembers them, since fights repeat."""

    def __init__(self, stages: Sequence[Stage], effort: Effort) -> None:
        self._stages, self._effort = stages, effort
        self._known: dict[object, Route] = {}

    def to(
        self, state: State, end: Literal["death", "dies", "next phase", "part"], part: str = ""
    ) -> Route:
        left = {name: survivors(members) for name, members in state.members.items()}
        moment = (state.phase, end, part, state.states, *left.values())
        if moment not in self._known:
            stage = self._stages[state.phase]
            monster = stage.monster
            if end == "death":
                found = fatal_route(monster, left, state.states)
            elif end == "part":
                found = route_to_expose(monster, monster.part(part), left, state.states)
            else:
                key = monster.dies if end == "dies" else stage.ends
                found = route_to(monster, key, left, state.states)
            for _ in range(1 + len(found.goals) if found else 1):
                self._effort.spend_on_keys()
            self._known[moment] = found or _NOWHERE
        return self._known[moment]

    def to_win(self, state: State) -> Route:
        """Returns the way to go on without attacking the body."""
        later = self._stages[state.phase + 1 : state.phase + 2]
        goes_on = bool(later and later[0].share and not state.pools)
        onward, fatal = self.to(state, "next phase"), self.to(state, "death")
        return onward if onward is not _NOWHERE and (goes_on or fatal is _NOWHERE) else fatal


class Targets:
    """One tactic in one fight: the chosen part until as many members are destroyed as it had."""

    def __init__(
        self, stages: Sequence[Stage], routes: Routes | None, chosen: PartRating | None
    ) -> None:
        self._stages, self._routes = stages, routes
        self._name, self._phases, self._to_destroy = "", range(0), 0
        self._again = False
        self.aimed = False
        """Whether any attack has been aimed at the chosen part."""
        if chosen:
            part, first = chosen.part, chosen.stage.number
            self._name, self._to_destroy = part.name, part.left
            self._phases = range(first, first + 1 + len(list(heirs(stages, first, part.name))))
            self._again = bool(part.recovers) and harms_the_creature(part)

    def note(self, before: State, events: list[Event]) -> None:
        if before.phase in self._phases:
            own = (each for each in events if each.part == self._name)
            self._to_destroy -= sum(each.amount for each in own if each.kind == "destroyed")

    def choose(self, state: State, stance: Stance, character: Character) -> Target | None:
        """Returns what the next attack is aimed at, or None for the body."""
        if not (self._routes or self._to_destroy > 0):
            return None
        for goals in self._wanted(state, stance, character):
            open_ = [
                goal
                for goal in goals
                if _is_open(goal, stance.body) and stance.is_hurt_by(character, goal.part.name)
            ]
            if open_:
                target = _member(open_, state)
                self.aimed |= target.part == self._name and state.phase in self._phases
                return target
        return None

    def awaited(self, state: State, body: Body) -> Key:
        """Returns the states that the next phase or its death waits for, once all else is done."""
        if self._routes is None:
            return ()
        route = self._routes.to(state, "next phase") if state.pools else self._routes.to_win(state)
        if any(_is_open(goal, body) for goal in route.goals):
            return ()
        others = tuple(test for test in route.waits if not test.state)
        return tuple(test for test in route.waits if test.state) if body.holds(others) else ()

    def _wanted(
        self, state: State, stance: Stance, character: Character
    ) -> Iterator[Sequence[Goal]]:
        """Yields lists of goals, the tactic's own before those that every tactic has."""
        monster, body, routes = stance.monster, stance.body, self._routes
        if state.phase in self._phases:
            part = monster.part(self._name)
            if (self._to_destroy > 0 or self._again) and any(state.members[part.name]):
                if body.left(part.name):
                    must_all_fall = part.vital or Condition("none", part.name) in monster.dies
                    yield [Goal(part, body.left(part.name) if must_all_fall else 1)]
                else:
                    yield (
                        routes.to(state, "part", part.name).goals
                        if routes
                        else _cover(monster, body, part)
                    )
            elif routes and Condition("none", part.name) in monster.dies:
                yield routes.to(state, "dies").goals
        elif routes and state.phase < self._phases.start:
            between = self._stages[state.phase + 1 : self._phases.start + 1]
            if all(stage.shares_hit_points for stage in between):
                yield routes.to(state, "next phase").goals
        if routes and not (state.pools and stance.is_hurt_by(character)):
            yield routes.to_win(state).goals
            yield routes.to(state, "death").goals


def _cover(monster: Monster, body: Body, part: Part) -> list[Goal]:
    """Returns a part that hides this one, if any is in reach."""
    covers = (test.part for test in part.key if test.test == "none")
    return [Goal(monster.part(name), 1) for name in filter(body.left, covers)][:1]


def _is_open(goal: Goal, body: Body) -> bool:
    is_met = goal.members < 1 and body.holds((Condition("damaged", goal.part.name),))
    return bool(body.left(goal.part.name)) and not is_met


def _member(goals: list[Goal], state: State) -> Target:
    """Returns what to hit. Members that recover are worn down evenly, so as to fall together."""
    first = goals[0]
    if not first.part.recovers or first.members < survivors(state.members[first.part.name]):
        return Target(first.part.name)
    members = (
        (points, Target(goal.part.name, number))
        for goal in goals
        if goal.part.recovers
        for number, points in enumerate(state.members[goal.part.name], 1)
    )
    return max(members, key=lambda each: each[0])[1]
