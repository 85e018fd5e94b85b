"""What a monster can do at one moment, and what it has lost or gained between two."""

import re

from statblock.model.english import capitalize, listed
from statblock.model.entry import Entry, Step
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import ArmorOption, Measure
from statblock.play.state import Event, State, body_of, is_bloodied, turns_a_round
from statblock.rules.body import Body
from statblock.rules.entries import base_name, entries_called, step_times
from statblock.rules.keyed import keyed_things
from statblock.wording.losses import by_name, describe
from statblock.wording.voice import Voice

_ON_ITS_TURN = re.compile(r"\b(start|end) of (each of )?its turns?\b|\b(starts|ends) its turn\b")


def armor_class(monster: Monster, body: Body) -> int | None:
    worn = body.first(monster.armor_class.options)
    return worn.value if worn else monster.armor_class.value


def measures(body: Body, options: tuple[Measure, ...]) -> list[str]:
    """The speeds or senses that apply."""
    held = map(body.first, by_name(options).values())
    return [each.name + f" {each.feet} ft." * (each.feet is not None) for each in held if each]


def attacks_in(monster: Monster, body: Body, step: Step) -> int:
    """How many attacks one step of a Multiattack gives now."""
    named = entries_called(step.entry, monster.entries)
    if named and not any(body.holds(entry.key) for entry in named):
        return 0
    return step_times(step, body.left(step.per) if step.per else 1)


def _routines(monster: Monster, body: Body, entry: Entry) -> str:
    routines = (
        " + ".join(
            f"{times} {base_name(step.entry)}"
            for step in routine
            if (times := attacks_in(monster, body, step))
        )
        for routine in entry.multiattack
    )
    return ", or ".join(dict.fromkeys(filter(None, routines))) or "nothing"


def standing(monster: Monster, state: State) -> dict[str, str]:
    """The values that are told by what they become."""
    body = body_of(monster, state)
    values = {
        "AC": str(armor_class(monster, body) or monster.quoted.get("armor class", "")),
        "speed": ", ".join(measures(body, monster.speeds)) or "none" * bool(monster.speeds),
        "senses": ", ".join(measures(body, monster.senses)) or "none" * bool(monster.senses),
        "turns a round": str(turns_a_round(monster, state)) * bool(monster.paragon_turns),
    }
    for entry in monster.entries:
        if entry.multiattack and body.holds(entry.key):
            values[entry.name] = _routines(monster, body, entry)
    return {name: value for name, value in values.items() if value}


def keyed_names(monster: Monster, state: State, holding: bool) -> list[str]:
    """What is keyed to the body and holds now, or does not."""
    voice, body = Voice(monster), body_of(monster, state)
    names = (
        describe(voice, keyed)
        for keyed in keyed_things(monster)
        if body.holds(keyed.key) == holding
        and not (isinstance(keyed.thing, Measure | ArmorOption) and keyed.place[0] != "parts")
        and not (isinstance(keyed.thing, Part) and not any(state.members[keyed.thing.name]))
    )
    return list(dict.fromkeys(names))


def changes(monster: Monster, before: State, after: State) -> list[Event]:
    if not after.alive:
        return []
    if not before.alive:
        return [Event("note", "It is alive again.")]
    events = []
    if (bloodied := is_bloodied(monster, after)) != is_bloodied(monster, before):
        events.append(Event("note", "Bloodied." if bloodied else "No longer bloodied."))
    had, has = (keyed_names(monster, state, True) for state in (before, after))
    failing = set(keyed_names(monster, after, False)).difference(has)
    if lost := [name for name in had if name in failing]:
        events.append(Event("lost", f"Lost: {listed(lost)}."))
    new = set(has).difference(had)
    if gained := [name for name in has if name in new]:
        events.append(Event("gained", f"Gained: {listed(gained)}."))
    was = standing(monster, before)
    for name, value in standing(monster, after).items():
        if was.get(name, value) != value:
            events.append(Event("note", f"{capitalize(name)} now: {value} (was {was[name]})."))
    return events


def turn_reminders(monster: Monster, state: State) -> list[Event]:
    """Traits written in prose that the GM must apply on its turn."""
    body = body_of(monster, state)
    return [
        Event("note", f"Remember {entry.name}: {entry.text}")
        for entry in monster.entries
        if entry.section == "trait" and body.holds(entry.key) and _ON_ITS_TURN.search(entry.text)
    ]
