"""How a fight stands at one moment, for the terminal, the preview and `--json`."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import ArmorOption, Measure
from statblock.play.defenses import own_armor_class
from statblock.play.entries import attacks_in
from statblock.play.hindrances import incapacitated_by, speed_now
from statblock.play.state import (
    Fight,
    State,
    active_pool,
    body_of,
    is_bloodied,
    pool_sizes,
    survivors,
    turns_a_round,
)
from statblock.rules.body import Body
from statblock.rules.keyed import keyed_things
from statblock.wording import fight as wording
from statblock.wording.losses import describe
from statblock.wording.voice import Voice, whole

_MOST_MEMBERS_SHOWN = 12


class Gauge(Struct, frozen=True):
    label: str
    left: int
    most: int
    target: str = ""
    """What follows `at` in a command. Empty for the body."""
    note: str = ""
    reachable: bool = True
    """Whether a hit can land on it now."""


def armor_class(monster: Monster, body: Body) -> int | None:
    worn = body.first(monster.armor_class.options)
    return worn.value if worn else monster.armor_class.value


def standing(monster: Monster, state: State, rules: Style = "2014") -> dict[str, str]:
    """Returns the values that a fight can change, each under its attribute or its Multiattack."""
    body = body_of(monster, state)
    speeds = tuple(
        replace(each, feet=each.feet and speed_now(each.feet, state, rules))
        for each in monster.speeds
    )
    values = {
        "armor_class": str(armor_class(monster, body) or monster.quoted.get("armor class", "")),
        "speeds": wording.measures(body, speeds),
        "senses": wording.measures(body, monster.senses),
        "turns_a_round": str(turns_a_round(monster, state)) if monster.paragon_turns else "",
    }
    for entry in monster.entries:
        if entry.multiattack and body.holds(entry.key):
            values[entry.name] = wording.routines(
                [(attacks_in(monster, body, step), step.entry) for step in routine]
                for routine in entry.multiattack
            )
    return {name: value for name, value in values.items() if value}


def keyed_names(monster: Monster, state: State, holding: bool) -> list[str]:
    """Returns the names of the keyed things whose keys hold now, or of those whose keys fail."""
    voice, body = Voice(monster), body_of(monster, state)
    names = (
        describe(voice, keyed)
        for keyed in keyed_things(monster)
        if body.holds(keyed.key) == holding
        and not (isinstance(keyed.thing, Measure | ArmorOption) and keyed.place[0] != "parts")
        and not (isinstance(keyed.thing, Part) and not any(state.members[keyed.thing.name]))
    )
    return list(dict.fromkeys(names))


def gauges(monster: Monster, state: State) -> Iterator[Gauge]:
    """Yields a gauge for each pool and member. Many members, or any without points, share one."""
    pools, active = pool_sizes(monster, state), active_pool(state.pools) + 1
    for number, (left, most) in enumerate(zip(state.pools, pools, strict=True), 1):
        reachable = state.alive and number == active
        yield Gauge(wording.pool_name(number, len(pools)), left, most, reachable=reachable)
    body, absent = body_of(monster, state), absent_parts(monster, state)
    for part in monster.parts:
        members = state.members[part.name]
        so_far = state.toward_severing.get(part.name, 0)
        armor, spent = own_armor_class(body, part), part.name in state.severed_this_turn
        note = wording.part_note(part, part.name in absent, armor, so_far, spent)
        exposed = state.alive and part.name not in absent
        if part.hit_points is None or len(members) > _MOST_MEMBERS_SHOWN:
            left = survivors(members)
            yield Gauge(whole(part), left, len(members), part.name, note, exposed and left > 0)
            continue
        for number, left in enumerate(members, 1):
            label = wording.member_name(part, number - 1, len(members))
            target = f"{part.name} {number}" if len(members) > 1 else part.name
            words = note if left else wording.NONE_LEFT
            yield Gauge(label, left, part.hit_points, target, words, exposed and left > 0)


def facts(monster: Monster, state: State, rules: Style = "2014") -> dict[str, str]:
    """Returns what is shown under the gauges, by label, leaving out whatever is empty."""
    lists = {
        "unavailable": keyed_names(monster, state, False),
        "conditions": wording.conditions(
            state.conditions, state.exhaustion, bool(incapacitated_by(state))
        ),
        "scars": state.scars,
        "severed": state.severed,
        "damaged_gear": state.damaged_gear,
    }
    lines = standing(monster, state, rules)
    lines |= {name: ", ".join(each) for name, each in lists.items()}
    shown = {wording.label(name): value for name, value in lines.items() if value}
    return shown | {wording.EFFECT_AT.format(place=at): each for at, each in state.effects.items()}


def absent_parts(monster: Monster, state: State) -> list[str]:
    """Returns the parts with survivors that cannot be reached, because their own key fails."""
    body = body_of(monster, state)
    return [name for name, each in state.members.items() if any(each) and not body.present(name)]


def summary(fight: Fight, state: State) -> dict[str, object]:
    """Returns the state as plain data, for `--json`."""
    monster = fight.monster
    return {
        "name": monster.name,
        "alive": state.alive,
        "pools": state.pools,
        "left": {name: survivors(members) for name, members in state.members.items()},
        "members": {
            part.name: state.members[part.name] for part in monster.parts if part.hit_points
        },
        "absent": absent_parts(monster, state),
        "lost": lasting_losses(monster, state),
        "unavailable": keyed_names(monster, state, False),
        "armor_class": armor_class(monster, body_of(monster, state)),
        "bloodied": is_bloodied(monster, state),
        "turns_a_round": turns_a_round(monster, state),
        "conditions": state.conditions,
        "effects": state.effects,
        "scars": state.scars,
        "severed": state.severed,
        "damaged_gear": state.damaged_gear,
        "death": state.death or None,
        "seed": fight.seed,
        "exhaustion": state.exhaustion,
        "incapacitated": bool(incapacitated_by(state)),
        "rules": fight.rules,
    }


def lasting_losses(monster: Monster, state: State) -> dict[str, int]:
    """Returns how many of its declared members each part is short of."""
    short = {part.name: part.count - survivors(state.members[part.name]) for part in monster.parts}
    return {name: number for name, number in short.items() if number > 0}


def lasting_lines(monster: Monster, state: State) -> list[str]:
    return wording.lasting_lines(monster, state.scars, lasting_losses(monster, state))
