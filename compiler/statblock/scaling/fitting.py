"""Tries factors of toughness and damage until the rewritten source has the estimate wanted."""

from fractions import Fraction
from math import log, sqrt

from msgspec import Struct

from statblock.rating.estimate import Estimate, nearest_rating, strength_of
from statblock.rating.rate import Rating, Wanted, rate
from statblock.rules.baselines import BASELINES
from statblock.scaling.amounts import Factors
from statblock.scaling.edits import Edit, edited
from statblock.scaling.plan import Plan, moved, steps_between
from statblock.scaling.routines import Routine
from statblock.scaling.standalone import Standalone, compile_alone

_TRIES_WITH_DAMAGE, _TRIES = 5, 8
"""Dice move in jumps, so the last tries change only the hit points."""
_LEAST, _MOST = Factors(1 / 3, 2 / 3), Factors(2, 4)
"""How far from its first try each factor may go. Beyond that it would be another monster."""
_LEAST_FOR_A_CASTER = 3 / 4
"""Of the usual factor of damage. A blunter dagger does nothing about a fireball."""
_HELD = 2 / 3
"""With toughness this far behind damage, the damage has not come down as it was asked to."""
_COST_OF_BENDING = 0.1
"""Among tries that all miss, greater dice must bring the estimate this much nearer."""


class Trial(Struct, frozen=True):
    factors: Factors
    routine: Routine
    edits: list[Edit]
    alone: Standalone
    rating: Rating


def compared(rating: Rating) -> Estimate | None:
    """Returns the estimate that a stated rating is compared with, if there is damage to go by."""
    found = rating.one_pool or rating.estimate
    return found if found and found.damage else None


def fit(
    source: Standalone, rating: Rating, plan: Plan, start: Fraction, target: Fraction, may_add: bool
) -> Trial:
    """Returns the nearest try. `may_add` allows it a Multiattack that it lacked."""
    old, new, before = BASELINES[start], BASELINES[target], compared(rating)
    usual = Factors(new.hit_points / old.hit_points, new.damage_per_round / old.damage_per_round)

    def attempt(factors: Factors, routine: Routine) -> Trial:
        edits = plan.edits(factors, routine)
        alone = compile_alone(edited(source.text, edits))
        return Trial(factors, routine, edits, alone, rate(Wanted(), alone.monster))

    if not before or (start == target and abs(steps_between(before.rating, target)) <= 1):
        return attempt(usual, plan.routine(usual.damage, may_add))
    expected = before.strength * _strength(target) / _strength(start)
    # What owes its rating to powers that are not counted should still come out below it.
    goal = moved(target, -1) if rating.unsure and nearest_rating(expected) < target else target
    each = sqrt(_strength(goal) / expected)
    casts = any(it.reason == "spells" for it in plan.leftovers())
    least_damage = usual.damage * (_LEAST_FOR_A_CASTER if casts else each * _LEAST.damage)
    first = Factors(usual.toughness * each, max(least_damage, usual.damage * each))
    routine, factors, tried = plan.routine(first.damage, may_add), first, []
    for number in range(1, _TRIES + 1):
        # What a caster's spells lack is made up by its attacks, and not by every trait with dice.
        surplus = max(1, factors.damage / first.damage) if casts else 1
        trial = attempt(Factors(factors.toughness, factors.damage / surplus, surplus), routine)
        found = compared(trial.rating)
        if not found:
            return trial
        steps = steps_between(target, found.rating)
        tough = found.hit_points / before.hit_points / usual.toughness
        behind = tough / (found.damage / before.damage / usual.damage)
        # Where spells or the smallest dice hold its damage, the rest bends no more than it must.
        is_held = casts or (steps > 0 and usual.damage < 1 and behind < _HELD)
        if found.rating == goal or (is_held and abs(steps) <= 1):
            return trial
        goal = moved(target, 1 if steps > 0 else -1) if is_held else goal
        lack = _strength(goal) / found.strength
        bent = abs(log(factors.damage / first.damage))
        tried.append((abs(log(lack)) + _COST_OF_BENDING * bent, trial))
        damage = 1.0
        if number < _TRIES_WITH_DAMAGE:
            # Whichever of the two has fallen behind the other makes up more of the lack.
            damage = sqrt(lack * (sqrt(behind) if casts else behind))
        damage = min(first.damage * _MOST.damage, max(least_damage, factors.damage * damage))
        toughness = factors.toughness * lack * factors.damage / damage / first.toughness
        toughness = first.toughness * min(_MOST.toughness, max(_LEAST.toughness, toughness))
        if factors == (factors := Factors(toughness, damage)):
            break
    return min(tried, key=lambda each: each[0])[1]


def _strength(rating: Fraction) -> float:
    row = BASELINES[rating]
    return strength_of(row.hit_points, row.damage_per_round, row.armor_class, row.attack_bonus)
