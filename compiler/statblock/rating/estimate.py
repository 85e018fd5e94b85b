"""The challenge rating that a monster's numbers suggest.

Strength is hit points × damage a round × (armor class + attack bonus − 2), a product due to Tom
Dunn (The Finished Book). The estimate is the baseline whose own product is nearest on a log scale.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import log
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.rating.aim import first_number
from statblock.rating.effort import Effort
from statblock.rating.lookahead import ROUNDS_AHEAD, Lookahead, Moment, Schedule, States
from statblock.rating.moves import Move
from statblock.rating.omissions import aside_notes, move_notes, route_doubts, state_notes
from statblock.rating.prices import PRICES, traits_in_force
from statblock.rating.rounds import Round, Use
from statblock.rating.routes import Survivors, survivors_on_the_way
from statblock.rating.shortcuts import shortcuts
from statblock.rating.stages import Stage
from statblock.rating.toughness import Toughness, guard, toughness
from statblock.rules.baselines import BASELINES
from statblock.rules.body import Body
from statblock.rules.numbers import RATINGS, turns_in_pool
from statblock.wording import rating_working as wording
from statblock.wording.voice import Voice

_DC_OVER_ATTACK = 8


class Estimate(Struct, frozen=True):
    hit_points: float
    damage: float
    armor_class: float
    attack: float
    rounds: tuple[Round, ...]
    """Three for each pool or phase."""
    counted: tuple[str, ...]
    doubts: tuple[str, ...] = ()
    shortcut: float = 1
    """What weak points and `dies` multiply its hit points by."""

    @property
    def strength(self) -> float:
        return strength_of(self.hit_points, self.damage, self.armor_class, self.attack)

    @property
    def rating(self) -> Fraction:
        return nearest_rating(self.strength)


class Loss(Struct, frozen=True):
    """What stands in for a phase's beginning, once members are lost."""

    survivors: Survivors
    states: States
    shortcut: float
    """That of the whole monster, so that losing a weak point does not make it tougher."""


def strength_of(hit_points: float, damage: float, armor_class: float, attack: float) -> float:
    return hit_points * damage * max(1, armor_class + attack - 2)


_STRENGTHS = {
    rating: strength_of(row.hit_points, row.damage_per_round, row.armor_class, row.attack_bonus)
    for rating, row in BASELINES.items()
}


def nearest_rating(strength: float) -> Fraction:
    return min(RATINGS, key=lambda rating: abs(log(max(1, strength) / _STRENGTHS[rating])))


def estimate(
    stage: Stage,
    effort: Effort,
    loss: Loss | None = None,
    one_pool: bool = False,
) -> Estimate | None:
    """Returns the estimate, or None without hit points. `one_pool` rates one pool with one turn."""
    monster = stage.monster
    pools = monster.hit_points.pools or (stage.route_points or first_number(monster, "hit points"),)
    if not pools[0]:
        return None
    left, on = (loss.survivors, loss.states) if loss else (stage.survivors, stage.states)
    moments = [
        _moment(stage, left, number, len(pools), one_pool)
        for number in range(ROUNDS_AHEAD * len(pools))
    ]
    start = Schedule({each.name: each.rounds or 0 for each in monster.states if each.name in on})
    lookahead = Lookahead(monster, stage.worth.moves, effort, partial(guard, stage))
    rounds = lookahead.best(moments, start).rounds
    tough = [
        _mean_toughness(stage, left, pool, points, [each for each in rounds if each.pool == pool])
        for pool, points in enumerate(pools)
    ]
    points = [each.hit_points for each in tough]
    counted = [note for each in tough for note in each.counted]
    doubts = [*(doubt for each in tough for doubt in each.doubts), *route_doubts(stage)]
    factor = loss.shortcut if loss else 1
    if stage.route:
        counted.insert(
            0,
            wording.parts_for_hit_points(
                Voice(monster), stage.route.parts, pools[0], stage.route.points
            ),
        )
    elif monster.parts and not loss:
        bodies = [each.body(played.states) for each, played in zip(moments, rounds, strict=True)]
        quickest = shortcuts(stage, sum(pools), bodies, effort)
        factor = 1 if quickest.points == sum(pools) else quickest.points / sum(pools)
        counted = quickest.counted + counted
    for note, is_doubt in state_notes(stage, rounds) if monster.states else ():
        (doubts if is_doubt else counted).append(note)
    counted += (*move_notes(stage, rounds), *aside_notes(stage))
    attack = _attack_bonus([use for each in rounds for use in each.every_use], monster)
    for trait in traits_in_force(stage.traits, moments[0].body(rounds[0].states)):
        if more := PRICES[trait.benefit].attack:
            attack += more
            counted.append(wording.adds_attack(Voice(monster), trait.name, more))
    if stage.repertoire.spell_edition:
        counted.append(wording.spell_edition(Voice(monster), stage.repertoire.spell_edition))
    return Estimate(
        factor * (fmean(points) if one_pool else sum(points)),
        fmean(each.damage for each in rounds),
        fmean(each.armor_class for each in tough),
        attack,
        tuple(replace(each, phase=monster.phase) for each in rounds),
        tuple(dict.fromkeys(counted)),
        tuple(dict.fromkeys(doubts)),
        factor,
    )


def blended(estimates: Sequence[Estimate], points: Sequence[float]) -> Estimate:
    """Returns the estimate for a fight in which each of these lasts for so many hit points."""
    if len(estimates) == 1:
        return estimates[0]
    dealt = [each.damage * lasting for each, lasting in zip(estimates, points, strict=True)]
    weights = points if any(points) else None
    return Estimate(
        sum(points),
        fmean([each.damage for each in estimates], weights),
        fmean([each.armor_class for each in estimates], weights),
        fmean([each.attack for each in estimates], dealt if any(dealt) else None),
        tuple(played for each in estimates for played in each.rounds),
        tuple(dict.fromkeys(note for each in estimates for note in each.counted)),
    )


def _moment(stage: Stage, left: Survivors, number: int, pools: int, one_pool: bool) -> Moment:
    """Returns what is given in the round of this number, from 0."""
    monster, pool = stage.monster, number // ROUNDS_AHEAD
    bloodied = 2 * number >= ROUNDS_AHEAD * pools if stage.bloodied is None else stage.bloodied
    if stage.route:
        left = survivors_on_the_way(monster, stage.route, left, number / ROUNDS_AHEAD)
    body = partial(Body, monster.parts, left, (), bloodied, pool + 1)
    return Moment(body, pool, 1 if one_pool else turns_in_pool(monster, pool))


def _mean_toughness(
    stage: Stage, left: Survivors, pool: int, points: float, rounds: list[Round]
) -> Toughness:
    """Returns the toughness of one pool, over the states in which its rounds leave it."""
    body = partial(Body, stage.monster.parts, left, (), bool(stage.bloodied), pool + 1)
    met = dict.fromkeys(each.states for each in rounds)
    by_states = {states: toughness(stage, body(states), points) for states in met}
    found = [by_states[each.states] for each in rounds]
    if all(each == found[0] for each in found):
        return found[0]
    changing = [
        (state.name, times)
        for state in stage.monster.states
        if 0 < (times := sum(state.name in each.states for each in rounds)) < len(rounds)
    ]
    notes = [note for each in found for note in each.counted]
    return Toughness(
        fmean(each.hit_points for each in found),
        fmean(each.armor_class for each in found),
        [*notes, wording.defenses_vary(Voice(stage.monster), changing, len(rounds))],
        [doubt for each in found for doubt in each.doubts],
    )


def _attack_bonus(uses: list[Use], monster: Monster) -> float:
    """Returns the mean of the attack bonuses and DCs, each weighted by the damage it carries."""
    rolled = [(bonus, use.damage) for use in uses if (bonus := _bonus(use.move)) is not None]
    weight = sum(damage for _, damage in rolled)
    if not weight:
        return monster.challenge.proficiency_bonus
    return sum(bonus * damage for bonus, damage in rolled) / weight


def _bonus(move: Move) -> int | None:
    dcs = (strike.dc - _DC_OVER_ATTACK for strike in move.strikes if strike.dc is not None)
    return next(dcs, None) if move.to_hit is None else move.to_hit
