"""Rates a whole encounter: its XP against the party's budgets, and its simulated fights."""

from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.encounter import Characters, Encounter, Kind
from statblock.rating.effort import Effort
from statblock.rating.party import HIGHEST_LEVEL, USUAL_PLAYERS, characters_of
from statblock.rating.rate import Rating, Wanted, can_fight, effort_for_fights, rate
from statblock.rating.simulation.creatures import Species
from statblock.rating.simulation.fight import MOST_ROUNDS, Approach, Arena, Arrival
from statblock.rating.simulation.tactics import Tactic, compare_tactics, never_ended
from statblock.rating.stages import stages_of
from statblock.rules.encounters import budgets, total_xp
from statblock.wording import rating_encounters as wording


class EncounterRating(Struct, frozen=True):
    encounter: Encounter
    """With the party that was asked for."""
    party: tuple[Characters, ...] = ()
    """Who fought: the encounter's party or, if it has none, one that suits it."""
    leader: Rating | None = None
    """That of the kind worth the most XP, whose parts are aimed at."""
    tactics: tuple[Tactic, ...] = ()
    fights: int = 0
    """How many each tactic had."""
    cut_short: str = ""
    """Why fewer fights were played than were asked for."""
    unplayed: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The kinds with entries that the fights leave out, and those entries."""


def rate_encounter(wanted: Wanted, encounter: Encounter) -> EncounterRating:
    rating = EncounterRating(replace(encounter, party=_party(wanted, encounter)))
    if not wanted.fights:
        return rating
    if unfit := [each.name for each in encounter.kinds if not can_fight(each.monster)]:
        return replace(rating, cut_short=wording.cannot_fight(unfit))
    party = rating.encounter.party or _suited(encounter, wanted.players or USUAL_PLAYERS)
    return _simulated(wanted, replace(rating, party=party))


def leader_of(encounter: Encounter) -> Kind:
    return max(encounter.kinds, key=lambda each: (each.monster.challenge.xp or 0, _points(each)))


def _points(kind: Kind) -> int:
    return kind.monster.hit_points.total or 0


def _levels(party: tuple[Characters, ...]) -> list[int]:
    return [each.level for each in party for _ in range(each.count)]


def _party(wanted: Wanted, encounter: Encounter) -> tuple[Characters, ...]:
    """Returns the party of the level and size asked for. The encounter gives what is not."""
    levels = _levels(encounter.party)
    if not (wanted.level or (wanted.players and levels)):
        return encounter.party
    level = wanted.level or int(fmean(levels) + 0.5)
    return (Characters(wanted.players or len(levels) or USUAL_PLAYERS, level),)


def _suited(encounter: Encounter, players: int) -> tuple[Characters, ...]:
    """Returns the party of the lowest level for which the encounter is no more than moderate."""
    parties = [(Characters(players, level),) for level in range(1, HIGHEST_LEVEL + 1)]
    xp = total_xp(encounter)
    return next((each for each in parties if xp <= budgets(each)["moderate"]), parties[-1])


def _simulated(wanted: Wanted, rating: EncounterRating) -> EncounterRating:
    encounter, levels = rating.encounter, _levels(rating.party)
    party, leader = characters_of(levels), leader_of(encounter)
    effort = effort_for_fights(wanted, leader.monster)
    species = {
        kind.name: Species(
            kind.monster,
            stages_of(kind.monster, wanted.spells),
            party,
            Effort(kind.monster, effort),
        )
        for kind in sorted(encounter.kinds, key=_points)
    }
    first = species[leader.name]
    others = [each for each in species.values() if each is not first]
    alone = rate(Wanted(levels[0], spells=wanted.spells), leader.monster)
    approaches = [
        Approach([first, *others]),
        *([Approach([*others, first])] if others else []),
        *(Approach([first, *others], part) for part in alone.parts),
    ]
    arrivals = [Arrival(species[each.kind], each.count, each.round) for each in encounter.groups]
    arena = Arena(party, arrivals, first, effort)
    tactics, fights = compare_tactics(arena, approaches, wanted.fights, wanted.seed)
    cut_short = alone.cut_short and f"{leader.name}: {alone.cut_short}"
    if never_ended(tactics, fights):
        cut_short = wording.never_ended(fights, MOST_ROUNDS)
    elif fights < wanted.fights:
        cut_short = wording.fights_cut_short(fights, wanted.fights)
    unplayed = ((kind.name, species[kind.name].unplayed) for kind in encounter.kinds)
    return replace(
        rating,
        leader=alone,
        tactics=tuple(tactics),
        fights=fights,
        cut_short=cut_short,
        unplayed=tuple(each for each in unplayed if each[1]),
    )
