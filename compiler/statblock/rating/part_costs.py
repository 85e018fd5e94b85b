"""How many of the party's attacks destroy a part, worked out exactly."""

from collections import defaultdict
from functools import reduce
from statistics import fmean

from statblock.model.part import Part
from statblock.play.damage import multiplied
from statblock.rating.aim import aim_at, exposed_body, gets_through
from statblock.rating.effort import Effort
from statblock.rating.party import Character, Party, sum_of
from statblock.rating.stages import Stage

_MOST_POINTS_COUNTED_SINGLY = 400
"""Beyond this, each further hit point costs the same."""

_Outcomes = list[tuple[Character, dict[int, float]]]
"""Each character, with the chance of each amount that one of its attacks deals."""


def attacks_to_destroy(stage: Stage, part: Part, party: Party, effort: Effort) -> float | None:
    """Returns how many of the party's attacks destroy one member, or None if they cannot."""
    monster, body = stage.monster, exposed_body(stage, part)
    # Severing needs no aim, so a part without hit points is not worth the disadvantage.
    aim = aim_at(monster, body, part if part.hit_points else None)
    outcomes: _Outcomes = []
    for character in party.characters:
        chances: defaultdict[int, float] = defaultdict(float)
        for amount, chance in character.outcomes(aim.armor_class, aim.disadvantage).items():
            effort.spend_on_defenses()
            chances[gets_through(monster, body, part, character, amount)] += chance
        outcomes.append((character, chances))
    ways = (_by_severing(part, outcomes), _by_hit_points(part, outcomes))
    return min((way for way in ways if way is not None), default=None)


def _severs(part: Part, character: Character, amount: int) -> bool:
    sever = part.sever
    if sever is None or amount < sever.damage:
        return False
    return not sever.types or character.damage_type in sever.types


def _by_hit_points(part: Part, outcomes: _Outcomes) -> float | None:
    points = part.hit_points
    if not points:
        return None
    blows: defaultdict[int, float] = defaultdict(float)
    for character, chances in outcomes:
        for amount, chance in chances.items():
            blow = points if _severs(part, character, amount) else multiplied(part, amount)
            blows[blow] += chance / len(outcomes)
    blows.pop(0, None)
    if not blows:
        return None
    lands = sum(blows.values())
    expected = [0.0]
    for left in range(1, min(points, _MOST_POINTS_COUNTED_SINGLY) + 1):
        later = sum(chance * expected[max(0, left - amount)] for amount, chance in blows.items())
        expected.append((1 + later) / lands)
    return expected[-1] + (points - len(expected) + 1) * (expected[-1] - expected[-2])


def _by_severing(part: Part, outcomes: _Outcomes) -> float | None:
    if part.sever is None:
        return None
    together = outcomes[0][0].attacks if part.sever.within == "turn" else 1
    chance = fmean(
        sum(
            odds
            for amount, odds in reduce(sum_of, [chances] * together).items()
            if _severs(part, character, amount)
        )
        for character, chances in outcomes
    )
    return together / chance if chance else None
