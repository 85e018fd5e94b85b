"""What the rules need to know of an entry, whether it was written as fields or as prose."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, TypeVar

from statblock.model.english import fold, noun_forms
from statblock.model.entry import Entry, Step
from statblock.model.prose import plain_prose

_ATTACK_IN_PROSE = re.compile(
    r"\b(melee|ranged)( (weapon|spell))? attack( roll)? ?: ?[-+−\d]", re.IGNORECASE
)


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def makes_attack_roll(entry: Entry) -> bool:
    return entry.attack is not None or bool(_ATTACK_IN_PROSE.search(plain_prose(entry.prose)))


def base_name(name: str) -> str:
    """ "Bite" for "Bite (Wolf Form Only)"."""
    return name.partition(" (")[0].rstrip(".") or name


def entries_called(name: str, entries: Iterable[N]) -> list[N]:
    """Those with exactly this name; failing that, with it in another number or with a remark."""
    entries, wanted = list(entries), fold(name)
    exact = [entry for entry in entries if fold(entry.name) == wanted]
    return exact or [entry for entry in entries if wanted in _spellings(entry.name)]


@lru_cache(maxsize=4096)
def _spellings(name: str) -> set[str]:
    return noun_forms(base_name(name))


def step_times(step: Step, members: int) -> int:
    """How many attacks a step gives when its `per` part has this many members."""
    times = step.times * members if step.per else step.times
    return min(times, step.most or times)
