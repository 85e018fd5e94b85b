"""An entry's limit as a counter of uses.

In a stat block, Foundry adds a label to the name of an item whose counter recovers in just one way.
Where that label is the limit, the name leaves the limit out.
"""

from msgspec.structs import replace

from statblock.exporters.portable import Portable
from statblock.exporters.target import Fields
from statblock.model.entry import Entry, Limit

_PERIODS = {"day": "day", "turn": "turn", "round": "turnStart", "long rest": "lr"}
_PERIODS |= dict.fromkeys(("short rest", "short or long rest", "rest"), "sr")


def counter(limit: Limit) -> Fields:
    """Returns the counter. It cannot track uses for each option, so those stay in the name."""
    recovery = []
    if limit.recharge:
        recovery.append({"period": "recharge", "formula": str(limit.recharge)})
    if limit.rest:
        recovery.append({"period": _PERIODS[f"{limit.rest} rest"]})
    if limit.uses and (period := _PERIODS.get(limit.per.lower())):
        recovery.append({"period": period})
    if limit.each or not (recovery or limit.uses):
        return {}
    if len(recovery) == 1 and not is_labelled(limit):
        # Foundry would label "1/Turn" as "1/Day". A second way to recover prevents any label.
        recovery.append({"period": "lr"})
    recovery = [each | {"type": "recoverAll"} for each in recovery]
    return {"spent": 0, "max": str(limit.uses or 1), "recovery": recovery}


def is_labelled(limit: Limit) -> bool:
    """Returns whether Foundry's label says all of the limit but its cost."""
    labelled = (Limit(recharge=limit.recharge), Limit(rest="short or long"), Limit(uses=limit.uses))
    return replace(limit, cost=None) in labelled


def legendary_resistances(entry: Entry | None) -> int:
    if entry and entry.limit and entry.name.lower().startswith("legendary resistance"):
        return entry.limit.uses or 0
    return 0


def is_labelled_resistance(monster: Portable, entry: Entry) -> bool:
    """Returns whether it is the Legendary Resistance, with the uses that Foundry would print."""
    first = max(monster.monster.entries, key=legendary_resistances, default=None)
    uses = legendary_resistances(entry)
    printed = Limit(uses=uses, lair_uses=uses + 1 if has_lair_bonus(monster) else None)
    return bool(uses) and entry == first and entry.limit == printed


def has_lair_bonus(monster: Portable) -> bool:
    """Returns whether its lair adds XP and legendary uses, as it does under the 2024 rules."""
    in_lair = monster.monster.challenge.lair_xp or monster.monster.legendary_uses.in_lair
    return monster.voice.modern and bool(in_lair)
