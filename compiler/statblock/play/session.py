"""A fight with its history, and what each command has changed."""

import re

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Value
from statblock.model.english import listed
from statblock.model.monster import Monster
from statblock.play.commands import Command, Turn
from statblock.play.engine import apply
from statblock.play.hindrances import is_grounded
from statblock.play.state import Event, Fight, Refused, State, body_of, is_bloodied
from statblock.play.status import keyed_names, standing
from statblock.wording import fight as wording
from statblock.wording.fight_voice import spoken

MOST_UNDONE = 1000
_ON_ITS_TURN = re.compile(r"\b(start|end) of (each of )?its turns?\b|\b(starts|ends) its turn\b")


class PastCommand(Value, frozen=True):
    command: str
    before: State


class Session(Struct, frozen=True):
    fight: Fight
    state: State
    history: tuple[PastCommand, ...] = ()


def play(session: Session, command: Command, typed: str) -> tuple[Session, list[Event]]:
    """Returns the session after a command, and its events, which end with losses and gains."""
    monster, before = session.fight.monster, session.state
    after, events = apply(session.fight, before, command)
    events += _changes(session.fight, before, after)
    rules = session.fight.rules
    if after.alive and is_grounded(monster, after, rules) > is_grounded(monster, before, rules):
        events[-1] = replace(events[-1], text=f"{events[-1].text} {spoken(monster, wording.FALLS)}")
    if isinstance(command, Turn):
        events += _turn_reminders(monster, after)
    history = (*session.history, PastCommand(typed, before))[-MOST_UNDONE:]
    return Session(session.fight, after, history), events


def undo(session: Session) -> tuple[Session, list[Event]]:
    if not session.history:
        raise Refused(wording.NOTHING_TO_UNDO)
    last = session.history[-1]
    events = [Event("note", wording.UNDONE.format(command=last.command))]
    events += _changes(session.fight, session.state, last.before)
    return Session(session.fight, last.before, session.history[:-1]), events


def _changes(fight: Fight, before: State, after: State) -> list[Event]:
    """Returns what the monster has lost or gained between two moments."""
    if not after.alive:
        return []
    if not before.alive:
        return [Event("note", spoken(fight.monster, wording.ALIVE_AGAIN))]
    monster, events = fight.monster, []
    if (bloodied := is_bloodied(monster, after)) != is_bloodied(monster, before):
        events.append(Event("note", wording.BLOODIED if bloodied else wording.NO_LONGER_BLOODIED))
    had, has = (keyed_names(monster, state, True) for state in (before, after))
    failing = set(keyed_names(monster, after, False)).difference(has)
    if lost := [name for name in had if name in failing]:
        events.append(Event("lost", wording.LOST.format(things=listed(lost))))
    new = set(has).difference(had)
    if gained := [name for name in has if name in new]:
        events.append(Event("gained", wording.GAINED.format(things=listed(gained))))
    was = standing(monster, before, fight.rules)
    for name, value in standing(monster, after, fight.rules).items():
        if was.get(name, value) != value:
            events.append(Event("note", wording.changed(name, value, was[name])))
    return events


def _turn_reminders(monster: Monster, state: State) -> list[Event]:
    """Returns a note for each trait in prose that the GM must apply on its turn."""
    body = body_of(monster, state)
    return [
        Event("note", wording.REMEMBER.format(entry=entry))
        for entry in monster.entries
        if entry.section == "trait" and body.holds(entry.key) and _ON_ITS_TURN.search(entry.text)
    ]
