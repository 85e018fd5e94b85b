"""What a rating says of an encounter."""

from collections.abc import Sequence

from statblock.diagnostics.suggest import choices
from statblock.model.encounter import Encounter
from statblock.model.english import listed
from statblock.rules.encounters import total_xp
from statblock.wording.encounters import budget_words
from statblock.wording.rating import NO_RATING, too_much_work

CREATURES_HEADING = "Creatures"
COLUMNS = ("Creature", "Arrives", "Number", "CR", "XP each", "XP")
NO_PARTY = (
    "It has no party, and so no difficulty. Give it a line such as 'party: 4 level 5', "
    "or add --level."
)
OTHERS_FIRST = "The others first"
SUITED_PARTY = "This party stands in: the lowest level for which the XP is at most moderate."


def creature_rows(encounter: Encounter) -> list[tuple[str, ...]]:
    """Returns a row for each group, and then their sum."""
    kinds = {each.name: each.monster.challenge for each in encounter.kinds}
    rows: list[tuple[str, ...]] = [
        (
            group.kind,
            f"round {group.round}" if group.round > 1 else "at the start",
            f"{group.count:,}",
            kinds[group.kind].rating or NO_RATING,
            f"{kinds[group.kind].xp or 0:,}",
            f"{group.count * (kinds[group.kind].xp or 0):,}",
        )
        for group in encounter.groups
    ]
    number = sum(group.count for group in encounter.groups)
    return [*rows, ("In all", "", f"{number:,}", "", "", f"{total_xp(encounter):,}")]


def budgets(encounter: Encounter) -> str:
    if not encounter.party:
        return NO_PARTY
    return f"The party's XP budgets: {budget_words(encounter.party)}."


def without_xp(names: Sequence[str]) -> str:
    has, counts = ("has", "counts") if len(names) == 1 else ("have", "count")
    return f"{listed(names)} {has} no XP and {counts} as 0, so the fight may be harder."


def left_out(names: Sequence[str]) -> str:
    return f"Only monsters were rated. For an encounter, add --encounter NAME: {choices(names)}."


def parts_of(leader: str) -> str:
    return f"The parts are those of {leader}, which those tactics attack first."


def cannot_fight(names: Sequence[str]) -> str:
    return (
        f"No fight was played, because of {listed(names)}. "
        "Every creature must be alive, with hit points that are a number or dice."
    )


def never_ended(fights: int, rounds: int) -> str:
    return (
        f"Neither side won any of {fights:,} fights in {rounds} rounds. Look at the creatures' "
        "damage thresholds and immunities, and at what is hidden or recovers."
    )


def fights_cut_short(played: int, wanted: int) -> str:
    return f"Its {too_much_work(played, wanted)}"
