"""How a fight stands at one moment, for the terminal, the preview and `--json`."""

from collections.abc import Iterator

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.model.statistics import ArmorOption, Measure
from statblock.play.aftermath import loot, losses_now
from statblock.play.conditions import time_left
from statblock.play.defenses import own_armor_class
from statblock.play.entries import attacks_in
from statblock.play.hindrances import incapacitated_by, speed_now
from statblock.play.members import missing_carrier
from statblock.play.state import (
    Fight,
    State,
    active_pool,
    body_of,
    is_bloodied,
    phase_now,
    pool_sizes,
    survivors,
    turns_a_round,
)
from statblock.play.supplies import supplies
from statblock.play.timers import timer_of
from statblock.rules.body import Body
from statblock.rules.keyed import keyed_things
from statblock.wording import fight as wording
from statblock.wording import fight_course as course
from statblock.wording import fight_status
from statblock.wording import fight_uses as uses_words
from statblock.wording.losses import by_name, describe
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


def speeds_now(monster: Monster, state: State, rules: Style) -> tuple[Measure, ...]:
    """Returns the speeds after the survivors that they follow, and after conditions."""
    body, speeds = body_of(monster, state), phase_now(monster, state).speeds
    distances = ((each, body.feet(each)) for each in speeds)
    return tuple(
        replace(each, feet=feet and speed_now(feet, state, rules)) for each, feet in distances
    )


def standing(monster: Monster, state: State, rules: Style = "2014") -> dict[str, str]:
    """Returns the values that a fight can change, each under its attribute or its Multiattack."""
    monster = phase_now(monster, state)
    body, speeds = body_of(monster, state), speeds_now(monster, state, rules)
    values = {
        "armor_class": str(armor_class(monster, body) or monster.quoted.get("armor class", "")),
        "speeds": fight_status.measures(body, speeds),
        "senses": fight_status.measures(body, monster.senses),
        "turns_a_round": str(turns_a_round(monster, state)) if monster.paragon_turns else "",
    }
    for entry in monster.entries:
        if entry.multiattack and body.holds(entry.key):
            values[entry.name] = fight_status.routines(
                [(attacks_in(monster, body, step), step.entry) for step in routine]
                for routine in entry.multiattack
            )
    return {name: value for name, value in values.items() if value}


def keyed_names(monster: Monster, state: State, holding: bool) -> list[str]:
    """Returns the names of the keyed things whose keys hold now, or of those whose keys fail."""
    monster = phase_now(monster, state)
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
    monster = phase_now(monster, state)
    pools, active = pool_sizes(monster, state), active_pool(state.pools) + 1
    for number, (left, most) in enumerate(zip(state.pools, pools, strict=True), 1):
        reachable = state.alive and number == active
        note = fight_status.pool_note(monster.damage_threshold, state.temp) if reachable else ""
        yield Gauge(fight_status.pool_name(number, len(pools)), left, most, "", note, reachable)
    body, absent = body_of(monster, state), absent_parts(monster, state)
    for part in monster.parts:
        members = state.members[part.name]
        so_far = state.toward_severing.get(part.name, 0)
        armor, spent = own_armor_class(body, part), part.name in state.severed_this_turn
        note = fight_status.part_note(monster, part, part.name in absent, armor, so_far, spent)
        exposed, returning = (
            state.alive and part.name not in absent,
            _returning(monster, state, part),
        )
        if part.hit_points is None or len(members) > _MOST_MEMBERS_SHOWN:
            left, soonest = survivors(members), next(iter(returning.values()), "")
            note = ", ".join(filter(None, (note, soonest and course.ONE_OF.format(soonest))))
            yield Gauge(whole(part), left, len(members), part.name, note, exposed and left > 0)
            continue
        for index, left in enumerate(members):
            label = wording.member_name(part, index, len(members))
            target = f"{part.name} {index + 1}" if len(members) > 1 else part.name
            words = (
                note
                if left
                else ", ".join(filter(None, (fight_status.NONE_LEFT, returning.get(index))))
            )
            yield Gauge(label, left, part.hit_points, target, words, exposed and left > 0)


def _recoveries(state: State, part: Part) -> dict[int, int]:
    """Returns the rounds until each destroyed member may return, by index, soonest first."""
    name = fold(part.name)
    timers = (each for each in state.timers if each.name == name) if state.alive else ()
    pairs = sorted((each.rounds, each.member) for each in timers if each.member is not None)
    return {member: rounds for rounds, member in pairs}


def _returning(monster: Monster, state: State, part: Part) -> dict[int, str]:
    return {
        index: course.returning(rounds, missing_carrier(monster, state, part, index))
        for index, rounds in _recoveries(state, part).items()
    }


def phase_facts(monster: Monster, state: State) -> dict[str, str]:
    """Returns the phase, and what begins the next. Empty for a monster that has only one."""
    if not monster.phases:
        return {}
    phase, later = phase_now(monster, state), monster.phases[state.phase :]
    return {
        "phase": course.place_among(phase.phase, state.phase, monster.phases),
        "next_phase": course.next_phase(phase, later[0]) if later and state.alive else "",
    }


def facts(monster: Monster, state: State, rules: Style = "2014") -> dict[str, str]:
    """Returns what is shown under the gauges, by label, leaving out whatever is empty."""
    phase, body = phase_now(monster, state), body_of(monster, state)
    how_long = {name: time_left(phase, state, name) for name in state.conditions}
    lists = {
        "unavailable": keyed_names(phase, state, False),
        "states": [
            course.with_remark(name, time_left(phase, state, name)) for name in state.states
        ],
        "conditions": fight_status.conditions(
            how_long, state.exhaustion, bool(incapacitated_by(state))
        ),
        "scars": state.scars,
        "severed": state.severed,
        "damaged_gear": state.damaged_gear,
        "uses": [
            uses_words.left(each.name, each.left, each.most, each.recharge)
            for each in supplies(phase, state)
        ],
    }
    lines = phase_facts(monster, state) | standing(phase, state, rules)
    if phase.dies and state.alive:
        lines[course.dies_label(phase)] = course.dying(phase)
    lines |= {name: ", ".join(each) for name, each in lists.items()}
    shown = {fight_status.label(name): value for name, value in lines.items() if value}
    for line in phase.lines:
        if body.holds(line.key):
            shown[line.label] = "; ".join(filter(None, (shown.get(line.label), plain(line.text))))
    return shown | {
        fight_status.EFFECT_AT.format(place=at): each for at, each in state.effects.items()
    }


def health(monster: Monster, state: State) -> str:
    return fight_status.health(phase_now(monster, state), state.death, is_bloodied(monster, state))


def absent_parts(monster: Monster, state: State) -> list[str]:
    """Returns the parts with survivors that cannot be reached, because their own key fails."""
    body = body_of(monster, state)
    return [name for name, each in state.members.items() if any(each) and not body.present(name)]


def summary(fight: Fight, state: State) -> dict[str, object]:
    """Returns the state as plain data, for `--json`."""
    monster, body = phase_now(fight.monster, state), body_of(fight.monster, state)
    speeds = by_name(speeds_now(monster, state, fight.rules)).values()
    recovering = {part.name: _recoveries(state, part) for part in monster.parts}
    return {
        "name": monster.name,
        "alive": state.alive,
        "pools": state.pools,
        "left": {name: survivors(members) for name, members in state.members.items()},
        "members": {
            part.name: state.members[part.name] for part in monster.parts if part.hit_points
        },
        "absent": absent_parts(monster, state),
        "lost": losses_now(monster, state),
        "unavailable": keyed_names(monster, state, False),
        "armor_class": armor_class(monster, body),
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
        "phase": monster.phase or None,
        "states": state.states,
        "temp": state.temp,
        "speeds": {each.name: each.feet for each in map(body.first, speeds) if each},
        "rounds_left": {
            name: timer.rounds
            for name in (*state.states, *state.conditions)
            if (timer := timer_of(state, name))
        },
        "recovering": {
            name: {str(index + 1): rounds for index, rounds in each.items()}
            for name, each in recovering.items()
            if each
        },
        "loot": to_builtins(loot(fight.monster, state)),
        "uses": {
            each.name: {"left": each.left, "most": each.most} for each in supplies(monster, state)
        },
    }
