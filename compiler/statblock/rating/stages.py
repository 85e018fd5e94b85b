"""The course of a fight through a monster's phases: what is true in each, and how long it lasts."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster, Phase
from statblock.rating.moves import Repertoire
from statblock.rating.reading.repertoire import read_repertoire
from statblock.rating.reading.traits import Trait, read_traits
from statblock.rating.routes import Route, Survivors, fatal_route, route_to
from statblock.rating.worth import Worth, worth_of
from statblock.rules.phases import every_phase

_BLOODIED = Condition("bloodied")


class Stage(Struct, frozen=True):
    """One phase as it is fought. An ordinary monster has one."""

    monster: Monster
    repertoire: Repertoire
    worth: Worth
    traits: tuple[Trait, ...]
    number: int = 0
    """From 0."""
    begun: Phase | None = None
    ends: Key = ()
    """The key that begins the next phase, if that shares its hit points."""
    lives_on: bool = False
    """Whether a later phase begins at 0 hit points."""
    survivors: Survivors = {}
    """As it begins, if every phase before it was played."""
    states: frozenset[str] = frozenset()
    bloodied: bool | None = None
    """None if it becomes so within the phase."""
    route: Route | None = None
    """Without hit points: what must be destroyed in this phase."""
    route_points: float = 0
    """Without hit points: those of all that must be destroyed, in every phase that shares them."""
    share: float = 1
    """Of the fight for its hit points. 0 if the party need never meet it."""

    @property
    def shares_hit_points(self) -> bool:
        return self.begun is not None and not self.begun.at_zero

    def declares(self, part: str) -> bool:
        return self.begun is None or part in self.begun.new_parts


def stages_of(monster: Monster, spells: Style | None) -> list[Stage]:
    stages: list[Stage] = []
    for number, form in enumerate(every_phase(monster)):
        later = monster.phases[number:]
        repertoire = read_repertoire(form, spells)
        stage = Stage(
            form,
            repertoire,
            worth_of(form, repertoire),
            read_traits(form),
            number,
            monster.phases[number - 1] if number else None,
            later[0].begins if later else (),
            any(phase.at_zero for phase in later),
        )
        stages.append(_following(stages[-1], stage) if stages else stage)
    return [stage for group in sharing_hit_points(stages) for stage in _with_shares(group)]


def sharing_hit_points(stages: Sequence[Stage]) -> list[list[Stage]]:
    """Returns the stages in runs, each of which has one lot of hit points."""
    groups: list[list[Stage]] = []
    for stage in stages:
        if not stage.shares_hit_points:
            groups.append([])
        groups[-1].append(stage)
    return groups


def heirs(stages: Sequence[Stage], number: int, part: str) -> Iterator[Stage]:
    """Yields the later stages that inherit a part from the one of this number."""
    for stage in stages[number + 1 :]:
        if stage.declares(part) or all(each.name != part for each in stage.monster.parts):
            return
        yield stage


def _way_on(stage: Stage) -> Route | None:
    """Returns the way to the next phase, if the monster can live to see it begin."""
    monster = stage.monster
    way = route_to(monster, stage.ends, stage.survivors, stage.states)
    rest = fatal_route(monster, way.survivors, stage.states) if way else None
    return None if rest and not (rest.goals or rest.waits) else way


def _following(before: Stage, stage: Stage) -> Stage:
    """Returns the stage with what must have happened for it to begin."""
    way, monster = _way_on(before), stage.monster
    left = way.survivors if way else before.survivors
    kept = {part.name for part in monster.parts if not stage.declares(part.name)}
    switched = {test.state for test in before.ends if test.test == "on"}
    lasting = {each.name for each in monster.states if not (each.rounds or each.ends_at)}
    return replace(
        stage,
        survivors={
            name: min(count, monster.part(name).left)
            for name, count in left.items()
            if name in kept
        },
        states=frozenset(
            each.name
            for each in monster.states
            if each.name in switched | (before.states & lasting)
            and Condition("off", state=each.name) not in before.ends
        ),
    )


def _with_shares(group: list[Stage]) -> list[Stage]:
    if group[0].monster.hit_points.none:
        return _by_what_is_destroyed(group)
    turn = next((at + 1 for at, each in enumerate(group) if _BLOODIED in each.ends), None)
    if turn is None:
        return [replace(stage, share=1 / len(group)) for stage in group]
    return [
        replace(stage, bloodied=at >= turn, share=0.5 / (len(group) - turn if at >= turn else turn))
        for at, stage in enumerate(group)
    ]


def _by_what_is_destroyed(group: list[Stage]) -> list[Stage]:
    """Returns the stages of a monster without hit points, along the shortest way to kill it."""
    routes: list[Route | None] = []
    path: list[Route] = []
    for stage in reversed(group):
        fatal, onward = fatal_route(stage.monster, stage.survivors, stage.states), _way_on(stage)
        if onward and path and not (fatal and _skips(fatal, onward, path)):
            path = [onward, *path]
        else:
            path = [fatal] if fatal else []
        routes.insert(0, path[0] if path and path[0].goals else fatal)
    points = sum(route.points for route in path)
    even = not all(route.points for route in path)
    shares = [1 / len(path) if even else route.points / points for route in path]
    shares += [0] * (len(group) - len(path))
    return [
        replace(stage, bloodied=False, route=route, route_points=points, share=share)
        for stage, route, share in zip(group, routes, shares, strict=True)
    ]


def _skips(fatal: Route, onward: Route, rest: list[Route]) -> bool:
    """Tells whether the party can kill it without beginning the next phase, and gains by that."""
    needed, beginning = ({goal.part.name for goal in each.goals} for each in (fatal, onward))
    return not beginning < needed and fatal.points < sum(each.points for each in (onward, *rest))
