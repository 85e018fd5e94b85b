"""How many turns a round a monster takes, once so many of its pools are empty."""

from statblock.model.monster import Monster


def turns_in_pool(monster: Monster, emptied: int) -> int:
    left = len(monster.hit_points.pools) - emptied
    by_rule = {"exhaustion": max(1, left), "fury": 1 + emptied, None: 1}
    return by_rule[monster.paragon_turns]
