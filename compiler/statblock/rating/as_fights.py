"""Chooses what to say of simulated fights, for the terminal and the report."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from statblock.rating import as_words
from statblock.rating.encounters import EncounterRating, leader_of
from statblock.rating.parts import PartRating
from statblock.rating.party import characters_of
from statblock.rating.rate import Rating
from statblock.rating.simulation.fight import MOST_ROUNDS
from statblock.rating.simulation.means import Mean
from statblock.rating.simulation.tactics import Tactic, is_the_only_way, never_won
from statblock.wording import rating as wording
from statblock.wording import rating_encounters
from statblock.wording.encounters import party_words
from statblock.wording.voice import Voice

_Rows = Sequence[tuple[str, Tactic]]


class Fights(Struct, frozen=True):
    """The fights with one monster, or those of one encounter."""

    name: str
    party: str
    count: int
    rows: _Rows
    """Each tactic, with its name."""
    notes: Sequence[str]


def monster_fights(rating: Rating) -> Fights:
    plain = wording.plain_tactic(Voice(rating.monster), bool(rating.parts))
    rows = [(_part_tactic(rating, each) or plain, each) for each in rating.tactics]
    notes = [
        wording.PARTY_HIT_POINTS.format(
            points=sum(it.hit_points for it in rating.party.characters)
        ),
        *_notes(rating, rows),
        *([wording.unplayed(rating.unplayed)] if rating.unplayed else []),
    ]
    return Fights(rating.monster.name, as_words.party(rating), rating.fights, rows, notes)


def encounter_fights(rating: EncounterRating) -> Fights:
    encounter, leader = rating.encounter, rating.leader
    assert leader is not None
    name = leader_of(encounter).name
    plain = wording.plain_tactic(Voice(leader.monster), bool(leader.parts))
    if len(encounter.kinds) > 1:
        plain = wording.tactic_name(name)
    rows = [
        (
            rating_encounters.OTHERS_FIRST
            if each.first == "others"
            else _part_tactic(leader, each) or plain,
            each,
        )
        for each in rating.tactics
    ]
    party = characters_of(each.level for each in rating.party for _ in range(each.count))
    notes = [
        *([] if encounter.party else [rating_encounters.SUITED_PARTY]),
        wording.PARTY_HIT_POINTS.format(points=sum(each.hit_points for each in party)),
        *([rating_encounters.parts_of(name)] if leader.parts and len(encounter.kinds) > 1 else []),
        *_notes(leader, rows),
        *(wording.unplayed(entries, kind) for kind, entries in rating.unplayed),
    ]
    return Fights(encounter.name, party_words(rating.party), rating.fights, rows, notes)


def with_error(value: Mean, digits: int) -> str:
    return f"{value.mean:,.{digits}f} ± {value.error:,.{digits}f}"


def percentage(share: Mean) -> str:
    """Returns "97% ± 1". It says 0% or 100% only of none or all, and then says no more."""
    if share.mean in (0, 1):
        return f"{share.mean:.0%}"
    percent = min(99, max(1, round(100 * share.mean)))
    return f"{percent}% ± {max(1, round(100 * share.error))}"


def phases_played(tactic: Tactic) -> Iterator[tuple[str, ...]]:
    for each in tactic.phases:
        name = each.name or wording.FIRST_PHASE
        yield wording.phase_played(name, each.played, each.rounds, each.damage_taken)


def _aimed_at(rating: Rating, tactic: Tactic) -> PartRating | None:
    named = (each for each in rating.parts if each.part.name == tactic.part)
    return next(
        (each for each in named if as_words.later_phase(each) == (tactic.phase or "")), None
    )


def _part_tactic(rating: Rating, tactic: Tactic) -> str:
    rated = _aimed_at(rating, tactic)
    return wording.tactic_name(as_words.part_name(rated)) if rated else ""


def _notes(rating: Rating, rows: _Rows) -> Iterator[str]:
    tactics = [tactic for _, tactic in rows]
    if len(rows) > 1 and any(never_won([tactics[0], each]) for each in tactics[1:]):
        yield wording.NO_WINS
    for name, tactic in rows:
        if (rated := _aimed_at(rating, tactic)) and not never_won([tactics[0], tactic]):
            yield from _tactic_notes(name, tactic, rated)
        if tactic.unfinished:
            yield wording.STOPPED.format(tactic=name, fights=tactic.unfinished, rounds=MOST_ROUNDS)
    for rated in (each for each in rating.parts if each.after):
        if rated.unvalued:
            yield wording.unvalued(as_words.part_name(rated), rated.unvalued)
        if rated.unvalued_conditions:
            yield wording.unvalued_conditions(as_words.part_name(rated), rated.unvalued_conditions)


def _tactic_notes(name: str, tactic: Tactic, rated: PartRating) -> Iterator[str]:
    monster = rated.stage.monster
    voice = Voice(monster)
    others = [monster.part(test.part) for test in rated.dies_with if test.test == "none"]
    if is_the_only_way(rated):
        yield wording.THE_ONLY_WAY.format(tactic=name)
    elif not tactic.verdict:
        yield wording.NO_VERDICT.format(tactic=name, part=voice.part_noun)
    elif others and not monster.hit_points.none:
        yield wording.GOES_ON.format(tactic=name, others=voice.own(others))
