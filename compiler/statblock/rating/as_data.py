"""A rating as `rate --json` prints it."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from statblock.rating.encounters import EncounterRating, leader_of
from statblock.rating.estimate import Estimate
from statblock.rating.parts import PartRating
from statblock.rating.rate import PhaseRating, Rating
from statblock.rating.rounds import Round
from statblock.rating.simulation.tactics import Tactic
from statblock.rules.encounters import budgets, difficulty, total_xp


def rating_data(rating: Rating) -> dict[str, Any]:
    found = rating.estimate
    low, high = map(str, rating.range_of(found)) if found else (None, None)
    data = {
        "name": rating.monster.name,
        "stated": rating.stated,
        "estimate": _rating(found),
        "low": low,
        "high": high,
        "estimate_per_pool": _rating(rating.one_pool),
        "steps": rating.steps,
        "unsure": rating.unsure,
        "working": found and _working(found),
        "party": rating.party,
        "parts": [_part(part) for part in rating.parts],
        **_fights(rating),
        "phases": [_phase(rating, each) for each in rating.phases],
        "phase_groups": [
            {"phases": _names(each)} | _compared(rating, each) for each in rating.groups
        ],
    }
    return _rounded(msgspec.to_builtins(data))  # type: ignore[no-any-return]


def encounter_data(rating: EncounterRating) -> dict[str, Any]:
    encounter, xp = rating.encounter, total_xp(rating.encounter)
    challenges = {each.name: each.monster.challenge for each in encounter.kinds}
    data = {
        "name": encounter.name,
        "xp": xp,
        "difficulty": difficulty(xp, encounter.party),
        "party": encounter.party,
        "budgets": budgets(encounter.party) if encounter.party else None,
        "creatures": [
            {
                "name": group.kind,
                "count": group.count,
                "round": group.round,
                "challenge": challenges[group.kind].rating,
                "xp": challenges[group.kind].xp,
            }
            for group in encounter.groups
        ],
        "leader": leader_of(encounter).name,
        "simulated_party": rating.party or None,
        **_fights(rating),
    }
    return _rounded(msgspec.to_builtins(data))  # type: ignore[no-any-return]


def _fights(rating: Rating | EncounterRating) -> dict[str, Any]:
    return {
        "simulation": list(map(_tactic, rating.tactics)) or None,
        "fights": rating.fights,
        "cut_short": rating.cut_short or None,
    }


def _tactic(tactic: Tactic) -> dict[str, Any]:
    data = asdict(tactic)
    for name in ("win_rate", "characters_down"):
        found = data[name]
        data |= {name: found.mean, f"{name}_interval": (found.low, found.high)}
    return data


def _rating(found: Estimate | None) -> str | None:
    return str(found.rating) if found else None


def _names(rated: PhaseRating) -> list[str | None]:
    return [stage.monster.phase or None for stage in rated.stages]


def _phase(rating: Rating, phase: PhaseRating) -> dict[str, Any]:
    (stage,) = phase.stages
    own = {
        "name": _names(phase)[0],
        "shares_hit_points": stage.shares_hit_points,
        "share": stage.share,
    }
    return own | _compared(rating, phase)


def _compared(rating: Rating, rated: PhaseRating) -> dict[str, Any]:
    low, high = map(str, rating.range_of(rated.estimate))
    return {
        "stated": rated.stated,
        "estimate": _rating(rated.estimate),
        "low": low,
        "high": high,
        "steps": rated.steps,
        "working": _working(rated.estimate),
    }


def _working(found: Estimate) -> dict[str, Any]:
    return {
        "hit_points": found.hit_points,
        "armor_class": found.armor_class,
        "attack_bonus": found.attack,
        "damage_per_round": found.damage,
        "strength": found.strength,
        "counted": found.counted,
        "rounds": list(map(_round, found.rounds)),
    }


def _round(played: Round) -> dict[str, Any]:
    moves = [
        {"name": use.move.name, "as": timing, "times": use.times, "damage": use.move.damage}
        for timing, uses in played.uses.items()
        for use in uses
    ]
    return {
        "pool": played.pool + 1,
        "turns": played.turns,
        "damage": played.damage,
        "moves": moves,
        "phase": played.phase or None,
        "states": sorted(played.states),
    }


def _part(rated: PartRating) -> dict[str, Any]:
    return {
        "name": rated.part.name,
        "count": rated.part.left,
        "armor_class": rated.aim.armor_class,
        "disadvantage": rated.aim.disadvantage,
        "attacks_to_destroy": rated.attacks,
        "fatal": rated.after is None,
        "lost": rated.lost,
        "loses_flight": rated.grounded,
        "range_before": rated.feet[0],
        "range_after": rated.feet[1],
        "damage_per_round_after_one": rated.after_one and rated.after_one.damage,
        "damage_per_round_after": rated.after and rated.after.damage,
        "estimate_after": _rating(rated.after),
        "phase": rated.stage.monster.phase if rated.stage.number else None,
        "carries": [part.name for part in rated.carries],
        "begins_phase": rated.begins and rated.begins.name,
        "dies_with": [test.part for test in rated.dies_with if test.test == "none"],
        "lost_later": dict(rated.lost_later),
    }


def _rounded(value: Any, digits: int = 2) -> Any:
    if isinstance(value, dict):
        # A fight lost once in a thousand must show.
        return {
            name: _rounded(each, 5 if "win_rate" in name else 2) for name, each in value.items()
        }
    if isinstance(value, list | tuple):
        return [_rounded(each, digits) for each in value]
    return round(value, digits) if isinstance(value, float) else value
