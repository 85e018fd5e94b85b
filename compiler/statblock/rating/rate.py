"""Puts a monster's whole rating together."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.monster import Monster
from statblock.rating.effort import Effort, TooMuchWorkError
from statblock.rating.estimate import Estimate, blended, estimate, nearest_rating
from statblock.rating.parts import PartRating, rate_parts
from statblock.rating.party import HIGHEST_LEVEL, USUAL_PLAYERS, Party
from statblock.rating.simulation.creatures import Species
from statblock.rating.simulation.fight import MOST_ROUNDS, Approach, Arena, Arrival
from statblock.rating.simulation.tactics import Tactic, compare_tactics, never_ended
from statblock.rating.stages import Stage, sharing_hit_points, stages_of
from statblock.rules.body import fatal_losses
from statblock.rules.numbers import RATINGS
from statblock.rules.phases import every_phase
from statblock.wording import rating as wording
from statblock.wording import rating_working
from statblock.wording.voice import Voice

_USUAL_ERROR = 1.5
"""The range holds every rating that a strength this many times more or less would give."""
_ERROR_WHEN_UNSURE = 2.5
"""Upward only, since what is not read can only add."""
_STEPS_FOR_THE_ESTIMATE = 5_000_000
_STEPS_FOR_THE_PARTS = 10_000_000
_STEPS_FOR_A_FIGHT = 60_000
"""All tactics together. Asking for fewer than the usual number of fights does not lower the cap."""
_USUAL_FIGHTS = 1000


class Wanted(Struct, frozen=True):
    level: int | None = None
    players: int | None = None
    fights: int = 0
    """For each tactic. With none, nothing is simulated."""
    seed: int = 0
    spells: Style | None = None
    """The edition whose dice spells have. With none, each block shows its own."""


class PhaseRating(Struct, frozen=True):
    """One phase alone, or several that share hit points."""

    stages: tuple[Stage, ...]
    estimate: Estimate

    @property
    def names(self) -> list[str]:
        return [stage.monster.phase or wording.FIRST_PHASE for stage in self.stages]

    @property
    def stated(self) -> str | None:
        """That of the first, since the XP goes by it."""
        return self.stages[0].monster.challenge.rating

    @property
    def steps(self) -> int | None:
        return _steps(self.estimate, self.stated)


class Rating(Struct, frozen=True):
    monster: Monster
    party: Party
    unsure: tuple[str, ...]
    estimate: Estimate | None = None
    """None if its hit points are not a number, or it is too large."""
    one_pool: Estimate | None = None
    """For a paragon, whose stated rating is that of one pool. With phases, that of the first lot
    of hit points, if there are several."""
    parts: tuple[PartRating, ...] = ()
    tactics: tuple[Tactic, ...] = ()
    fights: int = 0
    """How many each tactic had."""
    cut_short: str = ""
    """What was left undone because the monster is too large, and what to do about it."""
    phases: tuple[PhaseRating, ...] = ()
    """Each alone. Empty for a monster that has none."""
    groups: tuple[PhaseRating, ...] = ()
    """The phases, with those that share hit points together."""
    unplayed: tuple[str, ...] = ()
    """The entries whose conditions the fights leave out."""

    @property
    def stated(self) -> str | None:
        return self.monster.challenge.rating

    @property
    def steps(self) -> int | None:
        """How many ratings above the stated one it comes out."""
        return _steps(self.one_pool or self.estimate, self.stated)

    @property
    def mismatch(self) -> int | None:
        """The most steps by which it, or a later phase with hit points of its own, is out."""
        steps = (self.steps, *(group.steps for group in self.groups))
        return max((abs(each) for each in steps if each is not None), default=None)

    def range_of(self, found: Estimate) -> tuple[Fraction, Fraction]:
        above = _ERROR_WHEN_UNSURE if self.unsure else _USUAL_ERROR
        return nearest_rating(found.strength / _USUAL_ERROR), nearest_rating(found.strength * above)


def _steps(found: Estimate | None, stated: str | None) -> int | None:
    if found is None or stated is None:
        return None
    return RATINGS.index(found.rating) - RATINGS.index(min(Fraction(stated), RATINGS[-1]))


def rate(wanted: Wanted, monster: Monster) -> Rating:
    stages = stages_of(monster, wanted.spells)
    rating = _estimated(wanted, monster, stages)
    if rating.estimate is None:
        return rating
    whole = [each.estimate for each in rating.phases] or [rating.estimate]
    try:
        parts = tuple(
            rate_parts(stages, whole, rating.party, Effort(monster, _STEPS_FOR_THE_PARTS))
        )
    except TooMuchWorkError:
        undone = wording.too_large_for_parts(Voice(monster), bool(wanted.fights))
        return replace(rating, cut_short=undone)
    rating = replace(rating, parts=parts)
    if wanted.fights and can_fight(monster):
        return _simulated(wanted, rating, stages)
    return rating


def can_fight(monster: Monster) -> bool:
    """Tells whether it is alive, and its hit points are not given in words."""
    in_numbers = all(each.hit_points.pools or each.hit_points.none for each in every_phase(monster))
    return in_numbers and not fatal_losses(monster.parts, monster.dies)


def effort_for_fights(wanted: Wanted, monster: Monster) -> Effort:
    return Effort(monster, _STEPS_FOR_A_FIGHT * max(wanted.fights, _USUAL_FIGHTS))


def _estimated(wanted: Wanted, monster: Monster, stages: list[Stage]) -> Rating:
    rating = Rating(monster, Party(1), ())
    try:
        rating = _with_estimates(rating, stages, Effort(monster, _STEPS_FOR_THE_ESTIMATE))
    except TooMuchWorkError:
        rating = replace(rating, cut_short=wording.too_large(Voice(monster)))
    suited = monster.challenge.rating or (rating.estimate.rating if rating.estimate else 1)
    level = wanted.level or min(max(1, int(Fraction(suited))), HIGHEST_LEVEL)
    found: Sequence[Estimate | None]
    found = tuple(each.estimate for each in rating.phases) or (rating.estimate,) * len(stages)
    unsure, known = list[str](), set[str]()
    for stage, own in zip(stages, found, strict=True):
        doubts = [
            each for each in (*_doubts(stage), *(own.doubts if own else ())) if each not in known
        ]
        unsure += (
            wording.in_phase(each, stage.monster.phase) if stage.number else each for each in doubts
        )
        known.update(doubts)
    party = Party(level, wanted.players or USUAL_PLAYERS)
    return replace(rating, party=party, unsure=tuple(unsure))


def _with_estimates(rating: Rating, stages: list[Stage], effort: Effort) -> Rating:
    if len(stages) == 1:
        whole, pooled = estimate(stages[0], effort), len(rating.monster.hit_points.pools) > 1
        one_pool = estimate(stages[0], effort, one_pool=True) if pooled else None
        return replace(rating, estimate=whole, one_pool=one_pool)
    found = list(filter(None, (estimate(stage, effort) for stage in stages)))
    if len(found) < len(stages):
        return rating
    groups = []
    for group in sharing_hit_points(stages):
        own = [found[stage.number] for stage in group]
        points = [found[stage.number].hit_points * stage.share for stage in group]
        groups.append(PhaseRating(tuple(group), blended(own, points)))
    # What has no hit points never drops to 0, so no later group is met.
    last = next(
        (at for at, each in enumerate(groups, 1) if each.stages[0].monster.hit_points.none), None
    )
    met = [group.estimate for group in groups[:last]]
    return replace(
        rating,
        estimate=blended(met, [each.hit_points for each in met]),
        one_pool=groups[0].estimate if len(groups) > 1 else None,
        phases=tuple(PhaseRating((stage,), found[stage.number]) for stage in stages),
        groups=tuple(groups),
    )


def _simulated(wanted: Wanted, rating: Rating, stages: list[Stage]) -> Rating:
    monster, party, voice = rating.monster, rating.party.characters, Voice(rating.monster)
    effort = effort_for_fights(wanted, monster)
    species = Species(monster, stages, party, effort)
    approaches = [Approach([species], part) for part in (None, *rating.parts)]
    arena = Arena(party, [Arrival(species)], species, effort)
    tactics, fights = compare_tactics(arena, approaches, wanted.fights, wanted.seed)
    cut_short = ""
    if species.is_boss and never_ended(tactics, fights):
        cut_short = wording.never_won(voice, fights, MOST_ROUNDS)
    elif fights < wanted.fights:
        cut_short = wording.fights_cut_short(voice, fights, wanted.fights)
    return replace(
        rating,
        tactics=tuple(tactics),
        fights=fights,
        cut_short=cut_short,
        unplayed=species.unplayed,
    )


def _doubts(stage: Stage) -> tuple[str, ...]:
    repertoire = stage.repertoire
    doubts = [
        rating_working.IN_WORDS.format(field=field.capitalize())
        for field in ("armor class", "hit points")
        if field in stage.monster.quoted
    ]
    if repertoire.casts_spells:
        doubts.append(rating_working.SPELLS)
    if not any(move.strikes for move in repertoire.moves):
        doubts.append(rating_working.NO_DAMAGE)
    return (*doubts, *repertoire.unread)
