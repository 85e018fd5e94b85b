"""The hit points that a party is spared by a weak point, or by the parts that `dies` names."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct

from statblock.model.part import Part
from statblock.rating.aim import aim_at, armor_now, exposed_body
from statblock.rating.effort import Effort
from statblock.rating.routes import Goal, Route, route_to, route_to_expose
from statblock.rating.stages import Stage
from statblock.rating.toughness import damage_factor
from statblock.rating.worth import USUAL_CHANCE
from statblock.rules.body import Body
from statblock.wording import rating_working as wording
from statblock.wording.voice import Voice


class Shortcuts(Struct, frozen=True):
    points: float
    """What is left to deal, as hit points of the body."""
    counted: list[str]


class _Trade(Struct, frozen=True):
    """Attacks on a part: the damage to the body that they forgo, and what it loses by them."""

    part: Part
    cost: float
    gain: float


def shortcuts(stage: Stage, points: float, bodies: Sequence[Body], effort: Effort) -> Shortcuts:
    """Returns the quickest way through its hit points. `bodies` are what the party meets."""
    monster, voice = stage.monster, Voice(stage.monster)
    left, paid, counted = points, 0.0, []
    trades = []
    for part in (each for each in monster.parts if _is_weak(stage, each)):
        effort.spend_on_keys()
        trades.append(_trade(stage, part, points, bodies))
    for trade in sorted(filter(None, trades), key=lambda each: each.cost / each.gain):
        share = min(1, left / trade.gain)
        if saved := share * max(0, trade.gain - trade.cost):
            left, paid = left - share * trade.gain, paid + share * trade.cost
            counted.append(wording.weak_point(voice, trade.part, saved))
    fatal = route_to(monster, monster.dies, stage.survivors, stage.states)
    if fatal and fatal.waits:
        counted.append(wording.death_not_counted(voice))
    elif fatal and (cost := sum(_cost(stage, goal) for goal in fatal.goals)) < left + paid:
        if not stage.lives_on:
            return Shortcuts(cost, [wording.quicker_death(voice, fatal.parts, cost, points)])
        counted.append(wording.death_skips_phases(voice, fatal.parts))
    return Shortcuts(left + paid, counted)


def harms_the_creature(part: Part) -> bool:
    """Tells whether attacks on the part can cost the creature more than they deal."""
    multiplies = part.damage_multiplier > 1 and part.transfer != "none"
    return multiplies or bool(part.on_destroyed and part.on_destroyed.damage)


def _is_weak(stage: Stage, part: Part) -> bool:
    softer = stage.monster.threshold_of(part) < stage.monster.damage_threshold
    return (softer or harms_the_creature(part)) and bool(stage.survivors.get(part.name, part.left))


def _trade(stage: Stage, part: Part, points: float, bodies: Sequence[Body]) -> _Trade | None:
    way = route_to_expose(stage.monster, part, stage.survivors, stage.states)
    if way is None:
        return None
    if part.hit_points:
        members = way.survivors.get(part.name, part.left)
        goals = [*way.goals, Goal(part, members)]
        cost, gain = (sum(of(stage, goal) for goal in goals) for of in (_cost, _gain))
    else:  # It is never destroyed, so all the damage can go through it.
        gain = points * (part.transfer != "none")
        cost = sum(_cost(stage, goal) for goal in way.goals) + gain * _for_a_point(stage, part)
    share = min(1, _most_gained(way, points, bodies) / gain) if gain else 0
    return _Trade(part, share * cost, share * gain) if share else None


def _most_gained(way: Route, points: float, bodies: Sequence[Body]) -> float:
    """Returns its hit points' share for the rounds in which the part can be reached."""
    return (
        points * sum(body.holds(way.waits) for body in bodies) / len(bodies) if way.waits else inf
    )


def _cost(stage: Stage, goal: Goal) -> float:
    return goal.points * _for_a_point(stage, goal.part)


def _for_a_point(stage: Stage, part: Part) -> float:
    """Returns the damage to the body that is forgone for each point that a part loses."""
    monster, body = stage.monster, exposed_body(stage, part)
    aim = aim_at(monster, body, part)
    chance = min(0.95, max(0.05, USUAL_CHANCE + (armor_now(monster, body) - aim.armor_class) / 20))
    defenses = damage_factor(monster, body, part) / damage_factor(monster, body, None)
    return defenses * USUAL_CHANCE / (chance**2 if aim.disadvantage else chance)


def _gain(stage: Stage, goal: Goal) -> float:
    part, body = goal.part, exposed_body(stage, goal.part)
    terms = part.on_destroyed.damage if part.on_destroyed else ()
    burst = sum(term.roll.average for term in terms if body.holds(term.key))
    return goal.points * (part.transfer != "none") + int(goal.members) * burst
