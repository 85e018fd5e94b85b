"""A monster's phases, each as an ordinary monster."""

from collections.abc import Callable

from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.statistics import Challenge

_REWARDS = ("xp", "lair_xp", "other_xp")


def every_phase(monster: Monster) -> list[Monster]:
    """Returns each phase alone, in order. An ordinary monster is its only phase."""
    return [first_phase(monster), *(phase.monster for phase in monster.phases)]


def first_phase(monster: Monster) -> Monster:
    """Returns the monster without its later phases, or their XP."""
    if not monster.phases:
        return monster
    return replace(monster, phases=(), challenge=_with_later_xp(monster, -1))


def with_total_xp(monster: Monster) -> Monster:
    """Returns a monster that had only its first phase's XP with that of all its phases."""
    return replace(monster, challenge=_with_later_xp(monster, 1))


def _with_later_xp(monster: Monster, sign: int) -> Challenge:
    later = [phase.monster.challenge for phase in monster.phases if phase.at_zero]
    totals: dict[str, int | None] = {}
    for name in _REWARDS:
        own = getattr(monster.challenge, name)
        added = sum(getattr(each, name) or each.xp or 0 for each in later)
        if own is not None or (name == "xp" and added):
            total = max(0, (own or 0) + sign * added)
            totals[name] = total if total or monster.challenge.rating else None
    return replace(monster.challenge, **totals)


def phase_called(monster: Monster, name: str) -> Monster | None:
    return next((each for each in every_phase(monster) if fold(each.phase) == fold(name)), None)


def with_each_phase(monster: Monster, change: Callable[[Monster], Monster]) -> Monster:
    """Returns the monster after the same change to itself and to each later phase."""
    if not monster.phases:
        return change(monster)
    phases = tuple(replace(phase, monster=change(phase.monster)) for phase in monster.phases)
    return replace(change(monster), phases=phases)
