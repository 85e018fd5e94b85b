"""Plays each tactic's fights, sums them up, and compares them with the first."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import fmean
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.keys import Condition
from statblock.rating.effort import TooMuchWorkError
from statblock.rating.parts import PartRating
from statblock.rating.simulation.dice import Dice
from statblock.rating.simulation.fight import Approach, Arena, FightResult, SimulatedFight
from statblock.rating.simulation.means import Mean

Verdict = Literal["trap", "real choice", "always right"]

FEWEST_FIGHTS = 10
_FIGHTS_TO_GIVE_UP = 30
"""If no fight with a boss has ended in so many, no more are played."""
# The least differences that a table would notice.
_WINS_MARGIN = 0.05
_DOWN_MARGIN = 0.25
"""In characters."""
_DAMAGE_MARGIN = 0.1
"""As a share of the damage."""


class PhasePlayed(Struct, frozen=True):
    name: str | None
    played: float
    """The share of the fights in which the monster's turn came in this phase."""
    rounds: float
    damage_taken: float


class Tactic(Struct, frozen=True):
    part: str | None
    """The part attacked first. None for ignoring them all."""
    win_rate: Mean
    characters_down: Mean
    rounds: Mean
    damage_taken: Mean
    unfinished: int
    """How many fights neither side had won when they were stopped."""
    verdict: Verdict | None = None
    """None for the first tactic, and for a part that the party never had a shot at."""
    phase: str | None = None
    """The later phase that declares the part."""
    phases: tuple[PhasePlayed, ...] = ()
    """The means for each phase."""
    first: Literal["leader", "others"] = "leader"
    """Whom the party attacks first."""


def compare_tactics(
    arena: Arena, approaches: Sequence[Approach], fights: int, seed: int
) -> tuple[list[Tactic], int]:
    """Returns the tactics, and how many fights each had, which is fewer if the work ran out."""
    seeded = [(each, Dice(f"{seed}/{_label(arena, each)}")) for each in approaches]
    played: list[list[FightResult]] = []
    can_end = not arena.leader.is_boss
    with suppress(TooMuchWorkError):
        while len(played) < fights and (can_end or len(played) < _FIGHTS_TO_GIVE_UP):
            played.append([SimulatedFight(arena, each, dice).play() for each, dice in seeded])
            can_end = can_end or any(each.won or each.lost for each in played[-1])
    if len(played) < min(fights, FEWEST_FIGHTS):
        return [], 0
    tactics: list[Tactic] = []
    for approach, results in zip(approaches, zip(*played, strict=True), strict=True):
        tactic, rated = _tactic(arena, approach, results), approach.part
        is_choice = not rated or (any(it.aimed for it in results) and not is_the_only_way(rated))
        if tactics and is_choice and not never_won([tactics[0], tactic]):
            gains = not rated or rated.changes_something
            tactic = replace(tactic, verdict=verdict(tactics[0], tactic, gains))
        tactics.append(tactic)
    return tactics, len(played)


def never_won(tactics: Sequence[Tactic]) -> bool:
    return bool(tactics) and not any(each.win_rate.mean for each in tactics)


def never_ended(tactics: Sequence[Tactic], fights: int) -> bool:
    return bool(tactics) and all(each.unfinished == fights for each in tactics)


def is_the_only_way(rated: PartRating) -> bool:
    """Tells whether every tactic must destroy this part, and in the same order."""
    parts = rated.stage.route.parts if rated.stage.route else []
    in_line = (Condition("none", cover.name) in part.key for cover, part in pairwise(parts))
    return rated.part in parts and all(in_line)


def _label(arena: Arena, approach: Approach) -> str:
    rated = approach.part
    part = f"{rated.stage.number}/{rated.part.name}" if rated else ""
    return f"{approach.order[0] is arena.leader}/{part}"


def _tactic(arena: Arena, approach: Approach, results: Sequence[FightResult]) -> Tactic:
    rated, stages = approach.part, arena.leader.stages
    phases = (
        PhasePlayed(
            stage.monster.phase or None,
            fmean([bool(each.phase_turns[number]) for each in results]),
            fmean([each.phase_turns[number] for each in results]),
            fmean([each.phase_damage[number] for each in results]),
        )
        for number, stage in enumerate(stages)
    )
    return Tactic(
        rated.part.name if rated else None,
        Mean.of_share(sum(each.won for each in results), len(results)),
        Mean.of([each.down for each in results], len(arena.party)),
        Mean.of([each.rounds for each in results]),
        Mean.of([each.damage for each in results]),
        sum(not (each.won or each.lost) for each in results),
        phase=rated.stage.monster.phase if rated and rated.stage.number else None,
        phases=tuple(phases) if len(stages) > 1 else (),
        first="leader" if approach.order[0] is arena.leader else "others",
    )


def verdict(plain: Tactic, other: Tactic, gains: bool) -> Verdict:
    """Returns the verdict on a tactic, by the first measure in which it clearly differs.

    It is a real choice if an earlier measure points the other way, by however little. Without
    `gains` from the part's loss, any sure cost makes a trap.
    """
    # Against a harmless monster, only the time that it takes can differ.
    cost = "damage_taken" if plain.damage_taken.mean else "rounds"
    usual, now = getattr(plain, cost), getattr(other, cost)
    losses = (
        (plain.win_rate.surely_above(other.win_rate), _WINS_MARGIN),
        (other.characters_down.surely_above(plain.characters_down), _DOWN_MARGIN),
        (now.surely_above(usual), _DAMAGE_MARGIN * usual.mean),
    )
    for index, (loss, margin) in enumerate(losses):
        if abs(loss) > margin or (loss > 0 and not gains):
            if any(earlier * loss < 0 for earlier, _ in losses[:index]):
                break
            return "trap" if loss > 0 else "always right"
    return "real choice"
