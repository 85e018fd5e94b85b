"""What the party must destroy, and in what order, to make a key hold."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.rules.body import Body
from statblock.rules.carried import with_carried_lost

Survivors = Mapping[str, int]
"""How many members each part has left, whether it is hidden or not. One not named is whole."""


class Goal(Struct, frozen=True):
    part: Part
    members: float
    """How many to destroy. Half a member is one that need only be damaged."""

    @property
    def points(self) -> float:
        return self.members * points_of(self.part)


class Route(Struct, frozen=True):
    goals: tuple[Goal, ...] = ()
    waits: Key = ()
    """The tests on the way that no attack on a part brings about."""
    survivors: Survivors = {}
    """At its end."""

    @property
    def points(self) -> float:
        return sum(goal.points for goal in self.goals)

    @property
    def parts(self) -> list[Part]:
        return list({goal.part.name: goal.part for goal in self.goals}.values())


def points_of(part: Part) -> int:
    """Returns the damage that takes one member, or 0 if none does."""
    return part.hit_points or (part.sever.damage if part.sever else 0)


def with_losses(monster: Monster, survivors: Survivors) -> dict[str, int]:
    """Returns the survivors, less the members that sat on those that are lost."""
    if not any(part.on for part in monster.parts):
        return dict(survivors)
    hurt = (
        replace(part, lost=max(0, part.count - survivors.get(part.name, part.left)))
        for part in monster.parts
    )
    carried = {part.name: part.left for part in with_carried_lost(hurt) if part.on}
    return {**survivors, **carried}


def survivors_on_the_way(
    monster: Monster, route: Route, survivors: Survivors, share: float
) -> dict[str, int]:
    """Returns the survivors once this share of the route's damage has been dealt."""
    left, dealt = dict(survivors), share * route.points
    for goal in route.goals:
        lost = int(min(goal.members, max(0, dealt) / points_of(goal.part)))
        left[goal.part.name] = max(0, left.get(goal.part.name, goal.part.left) - lost)
        dealt -= goal.points
    return with_losses(monster, left)


def route_to(
    monster: Monster, key: Key, survivors: Survivors, states: Iterable[str] = ()
) -> Route | None:
    """Returns the way to a key of `dies` or `begins`, or None if there is none."""
    if not key:
        return None
    finder = _Finder(monster, survivors, states)
    return finder.route() if finder.reach(key) else None


def route_to_expose(
    monster: Monster, part: Part, survivors: Survivors, states: Iterable[str] = ()
) -> Route | None:
    """Returns the way to a hidden part, or None if there is none."""
    finder = _Finder(monster, survivors, states)
    return finder.route() if finder.expose(part) else None


def fatal_route(monster: Monster, survivors: Survivors, states: Iterable[str] = ()) -> Route | None:
    """Returns the shortest way to kill it by its parts, or None if there is none."""
    vital = ((Condition("none", part.name),) for part in monster.parts if part.vital)
    divided = tuple(
        Condition("none", each.name) for each in monster.parts if each.share == "divide"
    )
    found = (route_to(monster, key, survivors, states) for key in (monster.dies, *vital, divided))
    return min(filter(None, found), key=lambda each: (bool(each.waits), each.points), default=None)


class _Finder:
    def __init__(self, monster: Monster, survivors: Survivors, states: Iterable[str]) -> None:
        self._monster, self._states = monster, set(states)
        self._begun: set[str] = set()
        self.survivors = dict(survivors)
        self.goals: list[Goal] = []
        self.waits: list[Condition] = []

    def route(self) -> Route:
        return Route(tuple(self.goals), tuple(dict.fromkeys(self.waits)), self.survivors)

    def reach(self, key: Key) -> bool:
        return all(map(self._pass, sorted(key, key=self._urgency)))

    def expose(self, part: Part) -> bool:
        if part.name in self._begun:  # Ends a circle of keys.
            return False
        self._begun.add(part.name)
        body = Body(self._monster.parts, self.survivors, states=self._states)
        found = self.reach(tuple(test for test in part.key if not body.holds((test,))))
        self._begun.remove(part.name)
        return found

    def _urgency(self, test: Condition) -> tuple[bool, bool]:
        """Puts last what comes back or passes, and first what would vanish with another part."""
        if not test.part:
            return True, True
        part = self._monster.part(test.part)
        return bool(part.recovers or part.regrow), all(each.test != "left" for each in part.key)

    def _left(self, part: Part) -> int:
        return self.survivors.get(part.name, part.left)

    def _pass(self, test: Condition) -> bool:
        if test.state:
            return self._switch(test)
        if not test.part:
            self.waits.append(test)
            return not self._monster.hit_points.none
        part = self._monster.part(test.part)
        if test.test == "none":
            return self._clear(part)
        if test.test == "left":
            return self._left(part) >= test.number and self.expose(part)
        return bool(self._left(part)) and self._attack(part, 0.5)

    def _switch(self, test: Condition) -> bool:
        if (test.state in self._states) == (test.test == "on"):
            return True
        causes = (
            part
            for part in self._monster.parts
            if part.on_destroyed and test in part.on_destroyed.becomes and self._left(part)
        )
        cause = min(
            (each for each in causes if each.name not in self._begun), key=points_of, default=None
        )
        if cause and self._attack(cause, 1):
            self._states ^= {test.state}
        else:
            self.waits.append(test)
        return True

    def _clear(self, part: Part) -> bool:
        """Destroys every member, or what they sit on if that takes less."""
        if not self._left(part):
            return True
        carrier = next((each for each in self._monster.parts if each.name == part.on), None)
        if carrier and self._is_easier(carrier, part):
            return self._clear(carrier)
        return self._attack(part, self._left(part))

    def _is_easier(self, carrier: Part, part: Part) -> bool:
        own, through = (self._left(each) * points_of(each) for each in (part, carrier))
        return not own or 0 < through < own

    def _attack(self, part: Part, members: float) -> bool:
        if not (points_of(part) and self.expose(part)):
            return False
        self.goals.append(Goal(part, members))
        left = {part.name: self._left(part) - int(members)}
        self.survivors = with_losses(self._monster, self.survivors | left)
        return True
