"""Puts a monster's whole rating together."""

from fractions import Fraction

from msgspec import Struct

from statblock.model.monster import Monster
from statblock.rating.estimate import Estimate, estimate, nearest_rating
from statblock.rating.moves import Repertoire
from statblock.rating.parts import PartRating, rate_part
from statblock.rating.party import Party
from statblock.rating.reading.repertoire import read_repertoire
from statblock.rating.simulation import Arena
from statblock.rating.tactics import Tactic, compare_tactics
from statblock.rules.fate import fatal_losses, standing_parts
from statblock.rules.numbers import RATINGS

_HIGHEST_LEVEL = 20
_USUAL_ERROR = 1.5
"""The range holds every rating that a strength this many times more or less would give."""
_ERROR_WHEN_UNSURE = 2.5
"""Upward only, since what is not read can only add."""


class Wanted(Struct, frozen=True):
    level: int | None = None
    players: int = 4
    fights: int = 0
    """For each tactic. With none, nothing is simulated."""
    seed: int = 0


class Rating(Struct, frozen=True):
    monster: Monster
    party: Party
    unsure: tuple[str, ...]
    estimate: Estimate | None = None
    """None if its hit points are not a number."""
    one_pool: Estimate | None = None
    """For a paragon, whose stated rating is that of one pool."""
    parts: tuple[PartRating, ...] = ()
    tactics: tuple[Tactic, ...] = ()

    @property
    def stated(self) -> str | None:
        return self.monster.challenge.rating

    @property
    def steps(self) -> int | None:
        """How many ratings above the stated one it comes out."""
        comparable = self.one_pool or self.estimate
        if comparable is None or self.stated is None:
            return None
        stated = min(Fraction(self.stated), RATINGS[-1])
        return RATINGS.index(comparable.rating) - RATINGS.index(stated)

    def range_of(self, found: Estimate) -> tuple[Fraction, Fraction]:
        above = _ERROR_WHEN_UNSURE if self.unsure else _USUAL_ERROR
        return nearest_rating(found.strength / _USUAL_ERROR), nearest_rating(found.strength * above)


def rate(wanted: Wanted, monster: Monster) -> Rating:
    repertoire = read_repertoire(monster)
    whole = estimate(monster, repertoire)
    suited = monster.challenge.rating or (whole.rating if whole else 1)
    level = wanted.level or min(max(1, int(Fraction(suited))), _HIGHEST_LEVEL)
    party = Party(level, wanted.players)
    unsure = _doubts(monster, repertoire)
    if whole is None:
        return Rating(monster, party, unsure)
    pools = len(monster.hit_points.pools)
    alive = not fatal_losses(monster.parts)
    parts = [rate_part(monster, repertoire, part, party) for part in standing_parts(monster.parts)]
    tactics = []
    if wanted.fights and pools and alive:
        arena = Arena(monster, repertoire, party)
        tactics = compare_tactics(arena, parts, wanted.fights, wanted.seed)
    one_pool = estimate(monster, repertoire, one_pool=True) if pools > 1 else None
    return Rating(monster, party, unsure, whole, one_pool, tuple(parts), tuple(tactics))


def _doubts(monster: Monster, repertoire: Repertoire) -> tuple[str, ...]:
    doubts = [
        f"{field.capitalize()}: given in words, so at most its first number is used"
        for field in ("armor class", "hit points")
        if field in monster.quoted
    ]
    if repertoire.casts_spells:
        doubts.append("Spells: only the damage of common ones is counted")
    if not any(move.strikes for move in repertoire.moves):
        doubts.append("Damage: no entry that deals any was found")
    return (*doubts, *repertoire.unread)
