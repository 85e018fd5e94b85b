"""Says why a key can never hold."""

from typing import Literal

from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.model.part import Part

Use = Literal["key", "begins", "dies"]
"""In the last two, "no" means destroyed. Only `dies` may ask for a loss that kills."""


def why_never(monster: Monster, key: Key, use: Use = "key") -> str | None:
    gone = {each.part for each in key if each.test == "none"}
    pools = {each.number for each in key if each.test == "pool"}
    count = len(monster.hit_points.pools)
    if both := [each.part for each in key if each.part in gone and each.test != "none"]:
        return f"'{both[0]}' cannot be both there and gone"
    if both := [
        each.state
        for each in key
        if each.test == "on" and Condition("off", state=each.state) in key
    ]:
        return f"'{both[0]}' cannot be both on and off"
    for part in (monster.part(each.part) for each in key if each.test in ("left", "damaged")):
        for needed in (each for each in part.key if each.state):
            if Condition("off" if needed.test == "on" else "on", state=needed.state) in key:
                return f"'{part.name}' is there only while '{needed.state}' is {needed.test}"
    if len(pools) > 1:
        return "only one pool is active at a time"
    if pools and Condition("bloodied") in key and 2 * (count - min(pools)) >= count:
        return f"the creature has more than half its hit points while pool {min(pools)} is active"
    if reason := next(filter(None, (_why_fails(monster, each, use) for each in key)), None):
        return reason
    if use != "dies" and monster.dies and set(monster.dies) <= set(key):
        hidden = use == "key" and any(monster.part(name).key for name in gone)
        return None if hidden else "the creature dies at that moment"
    return None


def can_be_destroyed(monster: Monster, part: Part) -> bool:
    """Tells whether hits can destroy a part, or one that it sits on. There must be no ring."""
    if part.hit_points is not None or part.sever is not None:
        return True
    return bool(part.on) and can_be_destroyed(monster, monster.part(part.on))


def _why_fails(monster: Monster, condition: Condition, use: Use) -> str | None:
    pools = len(monster.hit_points.pools)
    if condition.test == "pool" and condition.number > max(1, pools):
        return f"the monster has only {pools} pools" if pools > 1 else "the monster has one pool"
    if condition.test == "bloodied" and monster.hit_points.none:
        return "a monster with no hit points is never bloodied"
    if not condition.part:
        return None
    part = monster.part(condition.part)
    multiplies = part.regrow is not None and part.regrow.count > 1
    if condition.test == "left" and condition.number > part.count and not multiplies:
        return f"the count of '{part.name}' is only {part.count}"
    if condition.test == "damaged" and part.hit_points is None:
        return f"'{part.name}' has no hit points to lose"
    if condition.test == "none" and not (part.key and use == "key"):
        divided = [each for each in monster.parts if each.share == "divide"]
        if use != "dies" and (part.vital or divided == [part]):
            return f"the creature dies with its last '{part.name}'"
        if (part.left or use == "key") and not can_be_destroyed(monster, part):
            return f"'{part.name}' cannot be destroyed"
    return None
