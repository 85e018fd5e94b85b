"""Whether a key holds, given what has become of a body: at one moment, or for good."""

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from statblock.model.keys import Condition, Key
from statblock.model.part import Part
from statblock.model.statistics import Measure


class Keyed(Protocol):
    @property
    def key(self) -> Key: ...


K = TypeVar("K", bound=Keyed)


class Body:
    """A creature at one moment, as far as keys can tell. By default, as a fight begins."""

    def __init__(
        self,
        parts: Iterable[Part],
        survivors: Mapping[str, int] | None = None,
        damaged: Iterable[str] = (),
        bloodied: bool = False,
        pool: int = 1,
        states: Iterable[str] = (),
    ) -> None:
        self._parts = {part.name: part for part in parts}
        self._survivors = survivors or {}
        self._damaged = set(damaged)
        self._bloodied = bloodied
        self._pool = pool
        self._states = set(states)
        self._present: dict[str, bool] = {}

    def present(self, name: str) -> bool:
        """Tells whether a part is there. It is absent while its own key fails."""
        if name not in self._present:
            self._present[name] = False  # Ends a circle of keys.
            self._present[name] = name in self._parts and self.holds(self._parts[name].key)
        return self._present[name]

    def left(self, name: str) -> int:
        return self._survivors.get(name, self._parts[name].left) if self.present(name) else 0

    def holds(self, key: Key) -> bool:
        return all(map(self._passes, key))

    def has_reached(self, key: Key) -> bool:
        """Tells whether a key of `dies` or `begins` holds. There, hidden is not destroyed."""
        return bool(key) and all(
            not self._survivors.get(each.part, self._parts[each.part].left)
            if each.test == "none"
            else self._passes(each)
            for each in key
        )

    def feet(self, measure: Measure) -> int | None:
        """Returns a distance, which may follow the survivors of a part."""
        return measure.per.feet * self.left(measure.per.part) if measure.per else measure.feet

    def first(self, options: Iterable[K]) -> K | None:
        """Returns the first value whose key holds, which wins among those of one kind."""
        return next((option for option in options if self.holds(option.key)), None)

    def _passes(self, condition: Condition) -> bool:
        match condition.test:
            case "left":
                return self.left(condition.part) >= condition.number
            case "none":
                return self.left(condition.part) == 0
            case "damaged":
                return self.left(condition.part) > 0 and condition.part in self._damaged
            case "bloodied":
                return self._bloodied
            case "pool":
                return self._pool == condition.number
            case "on" | "off":
                return (condition.state in self._states) == (condition.test == "on")


class PermanentLosses:
    """What lost parts settle for every moment to come. A `Body` is only one moment."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = {part.name: part for part in parts}
        self._gone: dict[str, bool] = {}

    def gone(self, name: str) -> bool:
        """Tells whether every member is lost, or the part needs another that is."""
        if name not in self._gone:
            self._gone[name] = False  # Ends a circle of keys.
            part = self._parts[name]
            self._gone[name] = not part.left or self.open_tests(part.key) is None
        return self._gone[name]

    def open_tests(self, key: Key) -> Key | None:
        """Returns the tests that could still go either way; None if the key can never hold."""
        verdicts = [(condition, self._verdict(condition)) for condition in key]
        if any(verdict is False for _, verdict in verdicts):
            return None
        return tuple(condition for condition, verdict in verdicts if verdict is None)

    def _verdict(self, condition: Condition) -> bool | None:
        if not condition.part:
            return None
        if self.gone(condition.part):
            return condition.test == "none"
        part = self._parts[condition.part]
        multiplies = part.regrow is not None and part.regrow.count > 1
        too_few = condition.test == "left" and condition.number > part.left
        return False if too_few and part.lost and not multiplies else None


def still_needed(key: Key, just_lost: Iterable[str], gone: Iterable[str]) -> Key | None:
    """Returns what a key of `dies` or `begins` needs besides the parts that are gone.

    None if it waits for none of those that were just lost.
    """
    if {Condition("none", name) for name in just_lost}.isdisjoint(key):
        return None
    met = {Condition("none", name) for name in gone}
    return tuple(test for test in key if test not in met)


def standing_parts(parts: Iterable[Part]) -> list[Part]:
    """Returns the parts that the creature has, or could yet show."""
    parts = list(parts)
    losses = PermanentLosses(parts)
    return [part for part in parts if not losses.gone(part.name)]


def fatal_losses(parts: Iterable[Part], dies: Key = ()) -> list[Part]:
    """Returns the lost parts that it cannot live without. Empty if it lives."""
    parts = list(parts)
    named = [part for part in parts if part.lost and any(each.part == part.name for each in dies)]
    if named and Body(parts).has_reached(dies):
        return named
    divided = [part for part in parts if part.share == "divide"]
    vital = [part for part in parts if part.vital and not part.left]
    return vital or ([] if any(part.left for part in divided) else divided)
