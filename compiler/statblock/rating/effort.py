"""A cap on the work of rating one monster.

Moves, parts, pools and fights multiply, so the language's own limits do not bound it. Work is
counted in steps of roughly a microsecond, not timed, so that every machine gives the same result.
"""

import msgspec

from statblock.model.base import MOST_MEMBERS
from statblock.model.monster import Monster
from statblock.rules.phases import every_phase

_BYTES_IN_A_STEP = 25
_MEMBERS_IN_A_STEP = 10


class TooMuchWorkError(Exception):
    pass


class Effort:
    def __init__(self, monster: Monster, steps: "int | Effort") -> None:
        """Given another effort, it spends that one's steps."""
        self._owner: Effort = steps if isinstance(steps, Effort) else self
        self._left = 0 if isinstance(steps, Effort) else steps
        phases = every_phase(monster)
        self._keys = max(map(_size_of_keys, phases))
        self._defenses = max(map(_size_of_defenses, phases))

    def spend(self, steps: int) -> None:
        self._owner._left -= steps
        if self._owner._left < 0:
            raise TooMuchWorkError

    def spend_on_keys(self) -> None:
        """Spends the work of going once through the monster's keys and members."""
        self.spend(self._keys)

    def spend_on_defenses(self) -> None:
        """Spends the work of putting one hit through its defenses."""
        self.spend(self._defenses)


def _size_of_keys(monster: Monster) -> int:
    entries = [(entry.name, entry.key) for entry in monster.entries]
    keyed = (entries, monster.parts, monster.defenses, monster.armor_class, monster.speeds)
    members = sum(MOST_MEMBERS if part.regrow else part.count for part in monster.parts)
    return _size(keyed) + members // _MEMBERS_IN_A_STEP


def _size_of_defenses(monster: Monster) -> int:
    return _size(monster.defenses) + max(
        (_size(part.defenses) for part in monster.parts), default=0
    )


def _size(value: object) -> int:
    return len(msgspec.json.encode(value)) // _BYTES_IN_A_STEP
