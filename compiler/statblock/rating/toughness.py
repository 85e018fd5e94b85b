"""How hard a monster is to kill at one moment, as hit points and an armor class."""

from collections.abc import Iterable
from functools import cache
from statistics import fmean

from msgspec import Struct

from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.model.statistics import Defense, Defenses
from statblock.rating.aim import aim_at, armor_now, exposed_body
from statblock.rating.party import sums_of_d6
from statblock.rating.routes import Route
from statblock.rating.stages import Stage
from statblock.rules.body import Body
from statblock.wording import rating_working as wording
from statblock.wording.voice import Voice

_ROUNDS_OF_HEALING = 3
_WEAPONS = frozenset({"bludgeoning", "piercing", "slashing"})
_MAGIC_RESISTANCE_AS_ARMOR = 2
_DISADVANTAGE_AS_ARMOR = 4
_USUAL_DICE, _USUAL_BONUS = 2, 4
"""A hit of 2d6 + 4, against which a damage threshold is measured."""
_MOST_FOR_A_THRESHOLD = 2
"""A party that cannot get through turns to its spells and its heaviest blows."""


class Toughness(Struct):
    hit_points: float
    armor_class: float
    counted: list[str] = []
    doubts: list[str] = []


def toughness(stage: Stage, body: Body, points: float) -> Toughness:
    """Returns the hit points and armor class in effect for a pool of so many points."""
    monster, voice = stage.monster, Voice(stage.monster)
    if stage.route and stage.route.goals:
        found = _of_parts(stage, stage.route, body, points)
    else:
        found = Toughness(points, armor_now(monster, body))
        if not monster.hit_points.none and (healing := stage.repertoire.healing(body)):
            found.hit_points += _ROUNDS_OF_HEALING * healing
            found.counted.append(wording.regeneration(_ROUNDS_OF_HEALING, healing))
        found.hit_points *= _explained_factor(monster, body, None, found)
    names = (fold(each.name) for each in monster.entries if body.holds(each.key))
    if "magic resistance" in names:
        found.armor_class += _MAGIC_RESISTANCE_AS_ARMOR
        found.counted.append(wording.magic_resistance(voice, _MAGIC_RESISTANCE_AS_ARMOR))
    return found


def guard(stage: Stage, body: Body) -> float:
    """Returns what its defenses add to its strength, to compare one state with another."""
    found = toughness(stage, body, stage.monster.hit_points.total or 100)
    return found.hit_points * max(1, found.armor_class + stage.monster.challenge.proficiency_bonus)


def _of_parts(stage: Stage, route: Route, body: Body, points: float) -> Toughness:
    """Returns the toughness of a monster without hit points: that of what must be destroyed."""
    monster, voice = stage.monster, Voice(stage.monster)
    found, costs, armors = Toughness(0, 0), [], []
    for goal in route.goals:
        part = goal.part
        exposed = body if body.present(part.name) else exposed_body(stage, part)
        aim = aim_at(monster, exposed, part if part.hit_points else None)
        costs.append(goal.points * _explained_factor(monster, exposed, part, found))
        armors.append(aim.armor_class + _DISADVANTAGE_AS_ARMOR * aim.disadvantage)
        if aim.disadvantage:
            found.counted.append(wording.aiming(voice, _DISADVANTAGE_AS_ARMOR))
    found.hit_points, found.armor_class = points * sum(costs) / route.points, fmean(armors, costs)
    return found


def damage_factor(monster: Monster, body: Body, part: Part | None) -> float:
    """Returns how much damage must be dealt to the body or a part for each point that it loses."""
    return _explained_factor(monster, body, part, Toughness(0, 0))


def _explained_factor(monster: Monster, body: Body, part: Part | None, notes: Toughness) -> float:
    voice = Voice(monster)
    factor, reason = _against_weapons([monster.defenses, *([part.defenses] if part else [])], body)
    if reason:
        notes.counted.append(wording.multiplies(voice, reason, part, factor))
    threshold = monster.threshold_of(part)
    if (more := _for_threshold(threshold)) > 1:
        factor *= more
        reason = wording.THRESHOLD.format(threshold=threshold)
        notes.counted.append(wording.multiplies(voice, reason, part, more))
        if more == _MOST_FOR_A_THRESHOLD:
            notes.doubts.append(wording.high_threshold(threshold))
    if part and part.damage_multiplier != 1:
        factor /= part.damage_multiplier
        reason = wording.MULTIPLIER.format(multiplier=part.damage_multiplier)
        notes.counted.append(wording.multiplies(voice, reason, part, 1 / part.damage_multiplier))
    return factor


@cache
def _for_threshold(threshold: int) -> float:
    """Returns the usual hit's damage, divided by what is left of that past a threshold."""
    hits = [(total + _USUAL_BONUS, odds) for total, odds in sums_of_d6(_USUAL_DICE).items()]
    dealt = sum(amount * odds for amount, odds in hits)
    passing = sum(amount * odds for amount, odds in hits if amount >= threshold)
    return min(_MOST_FOR_A_THRESHOLD, dealt / passing) if passing else _MOST_FOR_A_THRESHOLD


def _against_weapons(defenses: list[Defenses], body: Body) -> tuple[float, str]:
    """Returns what defenses against weapons multiply hit points by, and why."""

    def covers(groups: Iterable[Defense]) -> bool:
        held = (each for each in groups if body.holds(each.key))
        words = " ".join(f"{' '.join(each.types)} {fold(plain(each.qualifier))}" for each in held)
        return sum(kind in words for kind in _WEAPONS) >= 2 or "nonmagical" in words

    resisted = [group for each in defenses for group in each.resistances]
    ignored = [group for each in defenses for group in each.immunities]
    if covers(each for each in resisted + ignored if not each.qualifier):
        return 1.5, wording.RESISTS_WEAPONS
    if covers(ignored):
        return 1.5, wording.IGNORES_ORDINARY_WEAPONS
    if covers(resisted + ignored):
        return 1.25, wording.RESISTS_ORDINARY_WEAPONS
    return 1, ""
