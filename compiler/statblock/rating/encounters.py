"""Rates a whole encounter: its XP against the party's budgets."""

from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.encounter import Characters, Encounter
from statblock.rating.party import USUAL_PLAYERS
from statblock.rating.rate import Wanted


class EncounterRating(Struct, frozen=True):
    encounter: Encounter
    """With the party that was asked for."""


def rate_encounter(wanted: Wanted, encounter: Encounter) -> EncounterRating:
    return EncounterRating(replace(encounter, party=_party(wanted, encounter)))


def _party(wanted: Wanted, encounter: Encounter) -> tuple[Characters, ...]:
    """Returns the party of the level and size asked for. The encounter gives what is not."""
    levels = [each.level for each in encounter.party for _ in range(each.count)]
    if not (wanted.level or (wanted.players and levels)):
        return encounter.party
    level = wanted.level or int(fmean(levels) + 0.5)
    return (Characters(wanted.players or len(levels) or USUAL_PLAYERS, level),)
