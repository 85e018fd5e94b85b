"""Which entries a name refers to, and how many attacks a step of a Multiattack gives."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from statblock.model.english import fold, noun_forms
from statblock.model.entry import Entry, Step
from statblock.model.entry_kinds import LEGENDARY_SECTIONS
from statblock.model.keys import Condition
from statblock.model.part import Part


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def base_name(name: str) -> str:
    """Returns "Bite" for "Bite (Wolf Form Only)"."""
    return name.partition(" (")[0].rstrip(".") or name


def entries_called(name: str, entries: Iterable[N]) -> list[N]:
    """Returns those of this name or, failing that, of it in another number or with a remark."""
    entries, wanted = list(entries), fold(name)
    exact = [entry for entry in entries if fold(entry.name) == wanted]
    return exact or [entry for entry in entries if wanted in _spellings(entry.name)]


def entries_used(name: str, caller: Entry, entries: Iterable[Entry]) -> list[Entry]:
    """Returns those that one entry means by a name: never itself, and actions before others."""
    called = entries_called(name, (each for each in entries if each is not caller))
    return [each for each in called if each.section == "action"] or called


@lru_cache(maxsize=4096)
def _spellings(name: str) -> set[str]:
    return noun_forms(base_name(name))


def is_legendary(entry: Entry) -> bool:
    return entry.section in LEGENDARY_SECTIONS


def has_limited_twin(entry: Entry, entries: Iterable[Entry]) -> bool:
    """Tells whether a legendary action is named like another entry that counts its own uses."""
    return is_legendary(entry) and any(
        each.name == entry.name and each.limit and not is_legendary(each) for each in entries
    )


def step_by_member(step: Step, used: Sequence[Entry], parts: Iterable[Part]) -> Step:
    """Returns "3 Tentacle" as one for each tentacle, up to three, if its entries need that part."""
    for part in parts if used and step.times > 1 and not step.per else ():
        if part.count == 1 or not all(Condition("left", part.name) in each.key for each in used):
            continue
        each = -(-step.times // part.count)
        return Step(
            step.entry, each, part.name, None if each * part.count == step.times else step.times
        )
    return step


def step_times(step: Step, members: int) -> int:
    """Returns how many attacks a step gives when its `per` part has this many members."""
    times = step.times * members if step.per else step.times
    return min(times, step.most or times)
