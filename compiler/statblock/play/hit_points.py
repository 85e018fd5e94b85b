"""A monster with the hit points that the GM gives it."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import HitPoints
from statblock.play.phases import inherited_parts
from statblock.play.state import Refused
from statblock.rules.phases import every_phase
from statblock.wording import fight as wording
from statblock.wording.fight_voice import spoken


def in_words(monster: Monster) -> bool:
    """Tells whether any phase gives its hit points in words, so that a fight needs a number."""
    return not all(each.hit_points.pools or each.hit_points.none for each in every_phase(monster))


def with_hit_points(monster: Monster, points: int) -> Monster:
    """Returns the monster with this many in each pool, and each part's share worked out afresh.

    A later phase follows, unless it states a number of its own.
    """
    if monster.hit_points.none:
        raise Refused(spoken(monster, wording.HAS_NO_HIT_POINTS))
    first = last = _resized(monster, points, {})
    before, phases, follows = monster, [], True
    for phase in monster.phases:
        own = phase.monster.hit_points
        follows = (follows and own == before.hit_points) or not (own.pools or own.none)
        kept = {name: last.part(name) for name in inherited_parts(before, phase)}
        before, last = phase.monster, _resized(phase.monster, points if follows else None, kept)
        phases.append(replace(phase, monster=last))
    return replace(first, phases=tuple(phases))


def _resized(monster: Monster, points: int | None, kept: Mapping[str, Part]) -> Monster:
    """Returns one phase with these hit points, or its own. The `kept` parts have theirs already."""
    if points is not None:
        pools = (points,) * max(1, len(monster.hit_points.pools))
        quoted = {name: text for name, text in monster.quoted.items() if name != "hit points"}
        monster = replace(monster, hit_points=HitPoints(sum(pools), pools), quoted=quoted)
    divided = sum(part.count for part in monster.parts if part.share == "divide")

    def resized(part: Part) -> Part:
        if part.name in kept:
            return replace(part, hit_points=kept[part.name].hit_points)
        if part.share is None or points is None:
            return part
        share = Fraction(1, divided) if part.share == "divide" else Fraction(part.share)
        return replace(part, hit_points=max(1, ceil(share * sum(monster.hit_points.pools))))

    return replace(monster, parts=tuple(map(resized, monster.parts)))
