"""Compares ignoring the parts with going for each one first, and gives a verdict."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from math import hypot, sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.keys import Condition
from statblock.rating.effort import TooMuchWorkError
from statblock.rating.parts import PartRating
from statblock.rating.simulation import Arena, FightResult, SimulatedFight

Verdict = Literal["trap", "real choice", "always right"]

FEWEST_FIGHTS = 10
_FIGHTS_TO_GIVE_UP = 30
"""If no tactic has won any of so many, no more are played."""
MARGIN = 0.1
"""A difference smaller than this share of the damage is one that a table would not notice."""
_Z_95 = NormalDist().inv_cdf(0.975)


class Mean(Struct, frozen=True):
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        mean, error = fmean(values), _Z_95 * stdev(values) / sqrt(len(values))
        return cls(mean, mean - error, mean + error)

    @property
    def error(self) -> float:
        return self.high - self.mean


class PhasePlayed(Struct, frozen=True):
    name: str | None
    played: float
    """The share of the fights in which the monster's turn came in this phase."""
    rounds: float
    damage_taken: float


class Tactic(Struct, frozen=True):
    part: str | None
    """The part attacked first. None for ignoring them all."""
    rounds: Mean
    damage_taken: Mean
    unfinished: int
    """How many fights the party had not won when they were stopped."""
    verdict: Verdict | None = None
    """None for ignoring the parts, and for a part that the party never had a shot at."""
    phase: str | None = None
    """The later phase that declares the part."""
    phases: tuple[PhasePlayed, ...] = ()
    """The means for each phase."""


def compare_tactics(
    arena: Arena, parts: Sequence[PartRating], fights: int, seed: int
) -> tuple[list[Tactic], int]:
    """Returns the tactics, and how many fights each had, which is fewer if the work ran out."""
    targets = [(Random(f"{seed}/{_label(rated)}"), rated) for rated in (None, *parts)]
    played: list[list[FightResult]] = []
    won = False
    with suppress(TooMuchWorkError):
        while len(played) < fights and (
            won or not arena.is_boss or len(played) < _FIGHTS_TO_GIVE_UP
        ):
            played.append([SimulatedFight(arena, dice, rated).play() for dice, rated in targets])
            won = won or any(each.won for each in played[-1])
    if len(played) < min(fights, FEWEST_FIGHTS):
        return [], 0
    ignoring, *aiming = zip(*played, strict=True)
    tactics = [plain := _tactic(arena, None, ignoring)]
    for rated, outcomes in zip(parts, aiming, strict=True):
        tactic = _tactic(arena, rated, outcomes)
        endless = arena.is_boss and never_won([plain, tactic], len(played))
        if any(each.aimed for each in outcomes) and not (endless or is_the_only_way(rated)):
            tactic = replace(tactic, verdict=_verdict(plain, tactic, rated.changes_something))
        tactics.append(tactic)
    return tactics, len(played)


def never_won(tactics: Sequence[Tactic], fights: int) -> bool:
    return bool(tactics) and all(each.unfinished == fights for each in tactics)


def is_the_only_way(rated: PartRating) -> bool:
    """Tells whether every tactic must destroy this part, and in the same order."""
    parts = rated.stage.route.parts if rated.stage.route else []
    in_line = (Condition("none", cover.name) in part.key for cover, part in pairwise(parts))
    return rated.part in parts and all(in_line)


def _label(rated: PartRating | None) -> str | None:
    if rated and rated.stage.number:
        return f"{rated.stage.number}/{rated.part.name}"
    return rated.part.name if rated else None


def _tactic(arena: Arena, rated: PartRating | None, outcomes: Sequence[FightResult]) -> Tactic:
    phases = (
        PhasePlayed(
            stage.monster.phase or None,
            fmean(bool(each.turns[number]) for each in outcomes),
            fmean(each.turns[number] for each in outcomes),
            fmean(each.damage[number] for each in outcomes),
        )
        for number, stage in enumerate(arena.stages)
    )
    return Tactic(
        rated.part.name if rated else None,
        Mean.of([each.rounds for each in outcomes]),
        Mean.of([sum(each.damage) for each in outcomes]),
        sum(not each.won for each in outcomes),
        phase=rated.stage.monster.phase if rated and rated.stage.number else None,
        phases=tuple(phases) if len(arena.stages) > 1 else (),
    )


def _verdict(plain: Tactic, aimed: Tactic, gains: bool) -> Verdict:
    """Returns the verdict on aiming: by damage taken or, against a harmless monster, by rounds."""
    harmless = not plain.damage_taken.mean
    usual, now = (each.rounds if harmless else each.damage_taken for each in (plain, aimed))
    change, error = now.mean / usual.mean - 1, hypot(now.error, usual.error) / usual.mean
    if change + error < 0 and change < -MARGIN:
        return "always right"
    if change - error > 0 and (change > MARGIN or not gains):
        return "trap"
    return "real choice"
