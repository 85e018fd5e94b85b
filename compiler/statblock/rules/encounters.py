"""Who is in an encounter, and how hard it is."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from statblock.model.encounter import Characters, Difficulty, Encounter, Kind

BUDGETED: tuple[Difficulty, ...] = ("low", "moderate", "high")
# The XP budgets for one character, by level, from SRD 5.2.1.
_BUDGETS = {
    1: (50, 75, 100), 2: (100, 150, 200), 3: (150, 225, 400), 4: (250, 375, 500),
    5: (500, 750, 1100), 6: (600, 1000, 1400), 7: (750, 1300, 1700), 8: (1000, 1700, 2100),
    9: (1300, 2000, 2600), 10: (1600, 2300, 3100), 11: (1900, 2900, 4100),
    12: (2200, 3700, 4700), 13: (2600, 4200, 5400), 14: (2900, 4900, 6200),
    15: (3300, 5400, 7800), 16: (3800, 6100, 9800), 17: (4500, 7200, 11700),
    18: (5000, 8700, 14200), 19: (5500, 10700, 17200), 20: (6400, 13200, 22000),
}  # fmt: skip


class Creature(Struct, frozen=True):
    kind: Kind
    number: int | None
    """Among those of its kind, from 1. None if it is the only one."""
    round: int
    """The round at whose start it arrives."""
    at: str = ""
    """The square where it starts."""

    @property
    def name(self) -> str:
        return f"{self.kind.name} {self.number}" if self.number else self.kind.name


def creatures(encounter: Encounter) -> list[Creature]:
    """Returns every creature in order of arrival. Reinforcements go on counting."""
    kinds = {each.name: each for each in encounter.kinds}
    totals = counts(encounter)
    found: list[Creature] = []
    so_far: Counter[str] = Counter()
    for group in encounter.groups:
        for index in range(group.count):
            so_far[group.kind] += 1
            number = so_far[group.kind] if totals[group.kind] > 1 else None
            at = group.at[index % len(group.at)] if group.at else ""
            found.append(Creature(kinds[group.kind], number, group.round, at))
    return found


def counts(encounter: Encounter) -> Counter[str]:
    """Returns how many creatures there are of each kind, reinforcements included."""
    totals: Counter[str] = Counter()
    for group in encounter.groups:
        totals[group.kind] += group.count
    return totals


def total_xp(encounter: Encounter) -> int:
    totals = counts(encounter)
    return sum(totals[each.name] * (each.monster.challenge.xp or 0) for each in encounter.kinds)


def budgets(party: Iterable[Characters]) -> dict[Difficulty, int]:
    """Returns the most XP of each difficulty: the sum of every character's own budget."""
    members = [_BUDGETS[each.level] for each in party for _ in range(each.count)]
    return {name: sum(own[index] for own in members) for index, name in enumerate(BUDGETED)}


def difficulty(xp: int, party: Iterable[Characters]) -> Difficulty | None:
    """Returns the first budget that the XP does not exceed, or None if there is no party."""
    most = budgets(party)
    if not any(most.values()):
        return None
    return next((name for name in BUDGETED if xp <= most[name]), "over high")
