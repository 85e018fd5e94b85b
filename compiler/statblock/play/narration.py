"""Tells what a command has changed for one creature, beyond what the engine says."""

import re

from msgspec.structs import asdict, replace

from statblock.model.english import fold, listed
from statblock.model.monster import Monster
from statblock.model.pronouns import FORMS
from statblock.play.aftermath import loot_lines
from statblock.play.commands import Command, EndTurn, StartTurn, Turn
from statblock.play.engine import apply
from statblock.play.entries import usable_names
from statblock.play.hindrances import is_grounded
from statblock.play.state import Event, Fight, State, body_of, is_bloodied, phase_now
from statblock.play.status import keyed_names, standing
from statblock.rules.keyed import KeyedThing
from statblock.wording import fight as wording
from statblock.wording import fight_course as course
from statblock.wording import fight_status
from statblock.wording.fight_voice import spoken
from statblock.wording.losses import describe
from statblock.wording.voice import Voice, whole

_ON_ITS_TURN = r"\b({moment}) of (each of )?{its} turns?\b|\b({moment})s? {its} turn\b"
_MOMENTS: dict[type, str] = {Turn: "start|end", StartTurn: "start", EndTurn: "end"}


def narrated(fight: Fight, before: State, command: Command) -> tuple[State, list[Event]]:
    """Returns the state after a command, and its events, which end with losses and gains."""
    monster, rules = fight.monster, fight.rules
    after, events = apply(fight, before, command)
    events += differences(fight, before, after)
    if after.alive and is_grounded(monster, after, rules) > is_grounded(monster, before, rules):
        falls = spoken(phase_now(monster, after), wording.FALLS)
        events[-1] = replace(events[-1], text=f"{events[-1].text} {falls}")
    if type(command) in _MOMENTS and after.alive:
        events += _turn_reminders(monster, before, after, _MOMENTS[type(command)])
    if lines := loot_lines(monster, after):
        events += [Event("loot", each) for each in (f"{course.loot_heading(monster)}:", *lines)]
    return after, events


def differences(fight: Fight, before: State, after: State) -> list[Event]:
    """Returns what the monster has lost or gained between two moments."""
    if not after.alive:
        return []
    monster, events = fight.monster, []
    if not before.alive:
        events.append(Event("note", spoken(phase_now(monster, after), wording.ALIVE_AGAIN)))
    if after.phase < before.phase:
        events.append(Event("phase", course.back_in(phase_now(monster, after).phase)))
    if not before.alive:
        return events
    if (bloodied := is_bloodied(monster, after)) != is_bloodied(monster, before):
        events.append(Event("note", wording.BLOODIED if bloodied else wording.NO_LONGER_BLOODIED))
    across = before.phase != after.phase
    had, has = (_available(monster, state, across) for state in (before, after))
    failing = set(had if across else keyed_names(monster, after, False)).difference(has)
    if lost := [name for name in had if name in failing]:
        events.append(Event("lost", wording.LOST.format(things=listed(lost))))
    new = set(has).difference(had)
    if gained := [name for name in has if name in new]:
        events.append(Event("gained", wording.GAINED.format(things=listed(gained))))
    was = standing(monster, before, fight.rules)
    for name, value in standing(monster, after, fight.rules).items():
        if was.get(name, value) != value:
            events.append(Event("note", fight_status.changed(name, value, was[name])))
    return events


def _available(monster: Monster, state: State, across_phases: bool) -> list[str]:
    """Names the keyed things that it has. Between phases, any entry, part or defense may go."""
    names = keyed_names(monster, state, True)
    if across_phases:
        phase, body = phase_now(monster, state), body_of(monster, state)
        parts = (whole(part) for part in phase.parts if body.left(part.name))
        defenses = (
            describe(Voice(phase), KeyedThing(("defenses", kind, 0), each))
            for kind, groups in asdict(phase.defenses).items()
            for group in groups
            if not group.key
            for each in [replace(group, types=(name,)) for name in group.types] or [group]
        )
        names = [*usable_names(phase, body), *parts, *defenses, *names]
    return list(dict.fromkeys(names))


def _turn_reminders(monster: Monster, before: State, after: State, moment: str) -> list[Event]:
    """Returns a note for each trait in prose that the GM must apply on its turn."""
    phase = phase_now(monster, before)
    possessive = FORMS[phase.pronouns].possessive
    on_its_turn = re.compile(_ON_ITS_TURN.format(its=f"(its|{possessive})", moment=moment))
    # A state that ended with the turn was on during it.
    early = {timer.name for timer in before.timers if timer.at_start}
    states = tuple(name for name in before.states if fold(name) not in early)
    during = replace(after if after.phase == before.phase else before, states=states)
    body = body_of(phase, during)
    return [
        Event("note", wording.REMEMBER.format(entry=entry))
        for entry in phase.entries
        if entry.section == "trait" and body.holds(entry.key) and on_its_turn.search(entry.text)
    ]
