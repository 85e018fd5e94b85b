"""What the terminal and the preview both show of a fight's state."""

from collections.abc import Iterator

from msgspec import Struct

from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.play.changes import keyed_names, standing
from statblock.play.damage import own_armor_class
from statblock.play.state import State, body_of, survivors
from statblock.play.summary import absent_parts
from statblock.wording.voice import one, whole

_MOST_MEMBERS_SHOWN = 12


class Gauge(Struct, frozen=True):
    label: str
    left: int
    most: int
    target: str = ""
    """What follows `at` in a command. Empty for the body."""
    note: str = ""


def gauges(monster: Monster, state: State) -> Iterator[Gauge]:
    """One for each pool and each member. Many members, or those without hit points, share one."""
    pools = monster.hit_points.pools
    for number, (left, most) in enumerate(zip(state.pools, pools, strict=True), 1):
        yield Gauge(f"pool {number}" if len(pools) > 1 else "hit points", left, most)
    body, absent = body_of(monster, state), absent_parts(monster, state)
    for part in monster.parts:
        members = state.members[part.name]
        armor = own_armor_class(body, part)
        note = "out of reach" if part.name in absent else f"AC {armor}" if armor else ""
        if part.sever and (so_far := state.toward_severing.get(part.name)):
            note = f"{note} {so_far}/{part.sever.damage} damage this turn".strip()
        if part.hit_points is None or len(members) > _MOST_MEMBERS_SHOWN:
            yield Gauge(whole(part), survivors(members), len(members), part.name, note)
            continue
        for number, left in enumerate(members, 1):
            label = target = part.name
            if len(members) > 1:
                label, target = f"{one(part)} {number}", f"{part.name} {number}"
            yield Gauge(label, left, part.hit_points, target, note if left else "destroyed")


def facts(monster: Monster, state: State) -> dict[str, str]:
    """By label, leaving out those that are empty."""
    lists = {
        "unavailable": keyed_names(monster, state, False),
        "conditions": state.conditions,
        "scars": state.scars,
        "cut off": state.severed,
        "damaged gear": state.damaged_gear,
    }
    lines = standing(monster, state) | {name: ", ".join(each) for name, each in lists.items()}
    lines |= {f"effect ({place})": effect for place, effect in state.effects.items()}
    return {capitalize(name): value for name, value in lines.items() if value}
