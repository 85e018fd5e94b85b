"""An encounter's party and difficulty in words, as every output gives them."""

from collections.abc import Sequence

from statblock.model.encounter import Characters, Encounter
from statblock.model.english import capitalize, counted_noun, listed
from statblock.rules.encounters import budgets, difficulty, total_xp


def party_words(party: Sequence[Characters]) -> str:
    """Returns "3 characters of level 5 and 1 of level 6"."""
    return listed(
        [
            f"{each.count if index else counted_noun(each.count, 'character')} "
            f"of level {each.level}"
            for index, each in enumerate(party)
        ]
    )


def difficulty_words(encounter: Encounter) -> str:
    """Returns "Moderate for 4 characters of level 7 (4,050 XP)", or without a party the XP."""
    xp = total_xp(encounter)
    found = difficulty(xp, encounter.party)
    if found is None:
        return f"{xp:,} XP"
    return f"{capitalize(found)} for {party_words(encounter.party)} ({xp:,} XP)"


def budget_words(party: Sequence[Characters]) -> str:
    """Returns "low 3,000, moderate 5,200, high 6,800"."""
    return ", ".join(f"{name} {most:,}" for name, most in budgets(party).items())
