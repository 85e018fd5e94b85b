"""How hard a monster is to kill at one moment, as hit points and an armor class."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter
from statistics import fmean

from msgspec import Struct

from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.model.statistics import Defense, Defenses
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.rating.aim import aim_at, armor_now, exposed_body
from statblock.rating.party import sums_of_d6
from statblock.rating.prices import ADVANTAGE, PRICES, traits_in_force
from statblock.rating.reading.traits import armor_by_spell
from statblock.rating.routes import Route
from statblock.rating.stages import Stage
from statblock.rules.body import Body
from statblock.wording import rating_working as wording
from statblock.wording.voice import Voice

_ROUNDS_OF_HEALING = 3
_WEAPONS = frozenset({"bludgeoning", "piercing", "slashing"})
_POINTS_FOR_RESISTANCE = 35
"""It adds so many hit points and no share of them, since stronger parties have magic weapons."""
_FOR_RESISTING_EVERY_WEAPON = 1.5
_FOR_ANOTHER_VULNERABILITY = 0.9
"""To fire, cold or the like, which only some of a party's spells deal."""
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
        if (cast := armor_by_spell(monster, body)) and cast.value > found.armor_class:
            found.armor_class = cast.value
            found.counted.append(wording.armor_by_spell(voice, cast.value, cast.spell))
        if not monster.hit_points.none and (healing := stage.repertoire.healing(body)):
            found.hit_points += _ROUNDS_OF_HEALING * healing
            found.counted.append(wording.regeneration(_ROUNDS_OF_HEALING, healing))
        found.hit_points *= _explained_factor(monster, body, None, found)
    _add_traits(stage, body, found)
    return found


def _add_traits(stage: Stage, body: Body, found: Toughness) -> None:
    voice = Voice(stage.monster)
    for trait in traits_in_force(stage.traits, body):
        price = PRICES[trait.benefit]
        found.armor_class += price.armor_class
        found.hit_points = found.hit_points * price.times + price.hit_points
        if price.armor_class:
            found.counted.append(wording.adds_armor(voice, trait.name, price.armor_class))
        if price.times != 1:
            found.counted.append(wording.multiplies(voice, trait.name, None, price.times))
        if price.hit_points:
            found.counted.append(wording.adds_hit_points(voice, trait.name, price.hit_points))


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
        armors.append(aim.armor_class + ADVANTAGE * aim.disadvantage)
        if aim.disadvantage:
            found.counted.append(wording.aiming(voice, ADVANTAGE))
    found.hit_points, found.armor_class = points * sum(costs) / route.points, fmean(armors, costs)
    return found


def damage_factor(monster: Monster, body: Body, part: Part | None) -> float:
    """Returns how much damage must be dealt to the body or a part for each point that it loses."""
    return _explained_factor(monster, body, part, Toughness(0, 0))


def _explained_factor(monster: Monster, body: Body, part: Part | None, notes: Toughness) -> float:
    voice = Voice(monster)
    factor, defenses = 1.0, [monster.defenses, *([part.defenses] if part else [])]
    weapons = _against_weapons(monster, defenses, body)
    for more, reason in (*weapons, *_vulnerabilities(defenses, body)):
        factor *= more
        notes.counted.append(wording.multiplies(voice, reason, part, more))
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


def _against_weapons(
    monster: Monster, defenses: list[Defenses], body: Body
) -> Iterator[tuple[float, str]]:
    """Yields what defenses against weapons multiply hit points by, and why."""

    def until_magic(added: int) -> float:
        pools = monster.hit_points.pools
        points = pools[0] if pools else sum(each.hit_points or 0 for each in monster.parts)
        return 1 + added / max(added, points)

    resisted = [group for each in defenses for group in each.resistances]
    ignored = [group for each in defenses for group in each.immunities]
    found = []
    if (kinds := _weapon_types(ignored, body)) >= 2:
        factor = until_magic(2 * _POINTS_FOR_RESISTANCE)
        found.append(_against_some(kinds, factor, wording.IGNORES_ORDINARY_WEAPONS))
    if (kinds := _weapon_types(resisted + ignored, body)) >= 2:
        factor = until_magic(_POINTS_FOR_RESISTANCE)
        found.append(_against_some(kinds, factor, wording.RESISTS_ORDINARY_WEAPONS))
    always = (each for each in resisted + ignored if not each.qualifier)
    if (kinds := _weapon_types(always, body)) >= 2:
        least, reason = _against_some(kinds, _FOR_RESISTING_EVERY_WEAPON, wording.RESISTS_WEAPONS)
        most = max(least, *(factor for factor, _ in found))
        # Spells with an area make up for some of a swarm's resistance.
        is_swarm = "swarm" in fold(f"{monster.size} {monster.type}")
        found = [(least if is_swarm else most, reason)]
    if found:
        yield max(found, key=itemgetter(0))


def _against_some(kinds: int, factor: float, reason: str) -> tuple[float, str]:
    """Returns the factor and its reason for a defense that stops only so many types of weapon."""
    if kinds == len(_WEAPONS):
        return factor, reason
    stopped = (1 - 1 / factor) * kinds / len(_WEAPONS)
    return 1 / (1 - stopped), wording.OF_TWO_TYPES.format(defense=reason)


def _vulnerabilities(defenses: list[Defenses], body: Body) -> Iterator[tuple[float, str]]:
    groups = (group for each in defenses for group in each.vulnerabilities)
    doubled = [each for each in groups if not each.qualifier and body.holds(each.key)]
    if weak := _weapon_types(doubled, body):
        yield 1 / (1 + weak / len(_WEAPONS)), wording.vulnerable_to(["weapons"])
    types = (fold(kind) for each in doubled for kind in each.types)
    if others := [kind for kind in types if kind in DAMAGE_TYPES and kind not in _WEAPONS]:
        yield _FOR_ANOTHER_VULNERABILITY, wording.vulnerable_to(others)


def _weapon_types(groups: Iterable[Defense], body: Body) -> int:
    """Returns how many of the three they cover. "Nonmagical weapons" alone covers them all."""
    covered: set[str] = set()
    for each in (group for group in groups if body.holds(group.key)):
        words = fold(f"{' '.join(each.types)} {plain(each.qualifier)}")
        named = {kind for kind in _WEAPONS if kind in words}
        covered |= named or (_WEAPONS if "nonmagical" in words else set())
    return len(covered)
