"""The monster uses an entry: its key is tested, its dice are rolled, and its states switch."""

import re
from collections.abc import Mapping
from random import Random

from statblock.model.dice import Roll
from statblock.model.english import listed
from statblock.model.entry import Damage, Entry, Outcome, Step
from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.model.monster import Monster
from statblock.model.outcomes import attack_outcomes, save_outcomes
from statblock.model.prose import plain, plain_prose
from statblock.phrases.calls import read_calls
from statblock.phrases.dice import DIE
from statblock.phrases.entries import EntryView, Terms
from statblock.phrases.spells import lists_in
from statblock.phrases.vocabulary import vocabulary_of
from statblock.play.commands import Use
from statblock.play.conditions import switch_states
from statblock.play.dice import rolled_damage
from statblock.play.hindrances import incapacitated_by
from statblock.play.state import Refused, State, body_of
from statblock.play.supplies import is_spent, spells_called, supply_called
from statblock.play.update import Update
from statblock.play.uses import cast, pay_for, spend
from statblock.rules.body import Body
from statblock.rules.entries import (
    base_name,
    entries_called,
    entries_used,
    is_legendary,
    step_times,
)
from statblock.wording import fight as wording
from statblock.wording import fight_entries as words
from statblock.wording import fight_status

_MOST_ATTACKS_ROLLED = 30

Routine = tuple[tuple[int, str], ...]
"""How many times each attack is made, and its name."""
Outcomes = Mapping[str, Outcome | None]
"""Outcomes in the order in which they are told, by the name of their field."""


def usable_names(monster: Monster, body: Body) -> list[str]:
    """Returns the names of the entries whose keys hold, with traits last."""
    entries = sorted(monster.entries, key=lambda entry: entry.section == "trait")
    return list(dict.fromkeys(each.name for each in entries if each.name and body.holds(each.key)))


def turn_choices(monster: Monster, state: State) -> list[str]:
    """Returns the names of what it can do on its turn: keys hold, and a use is left."""
    body = body_of(monster, state)
    names = (
        each.name
        for each in monster.entries
        if each.section in ("action", "bonus action", "entry") or any(lists_in(each))
        if each.name and body.holds(each.key) and not is_spent(monster, state, each)
    )
    return [] if incapacitated_by(state) else list(dict.fromkeys(names))


def attacks_in(monster: Monster, body: Body, step: Step) -> int:
    """Returns how many attacks one step of a Multiattack gives now."""
    named = entries_called(step.entry, monster.entries)
    if named and not any(body.holds(entry.key) for entry in named):
        return 0
    return step_times(step, body.left(step.per) if step.per else 1)


def use(update: Update, command: Use) -> None:
    monster, body, name = update.monster, update.body(), command.entry
    among = (each for each in monster.entries if is_legendary(each) or not command.legendary)
    called = sorted(entries_called(name, among), key=lambda e: e.section != "action")
    if command.level or not called:
        _use_other(update, command)
        return
    entry = body.first(called)
    if entry is None:
        failing = tuple(test for test in called[0].key if not body.holds((test,)))
        usable = usable_names(monster, body)
        raise Refused(words.cannot_use(monster, called[0].name, failing, usable))
    update.say("turn", words.USES, name=entry.name)
    pay_for(update, entry, command.option)
    if not is_legendary(entry) and any(map(is_legendary, called)):
        update.tell("note", words.ALSO_LEGENDARY.format(name=base_name(entry.name)))
    if entry.section not in ("trait", *LAIR_SECTIONS):
        _note_incapacity(update)
    dice = update.dice()
    if entry.multiattack:
        _make_routine(update, entry, dice)
    _carry_out(update, entry, dice)
    if not entry.multiattack:
        _make_attacks(update, entry, _attacks_named(monster, body, entry), dice)


def _use_other(update: Update, command: Use) -> None:
    """Casts a spell, or spends one of a supply that is named outright, such as a slot."""
    if spells_called(update.monster, command.entry):
        cast(update, command.entry, command.level)
    elif supply := supply_called(update.monster, update.state, command.entry):
        spend(update, supply)
    else:
        pattern = words.NO_SUCH_SPELL if command.level else words.NO_SUCH_ENTRY
        raise update.refusal(pattern, name=command.entry)
    _note_incapacity(update)


def _note_incapacity(update: Update) -> None:
    if causes := incapacitated_by(update.state):
        update.say("note", words.USES_THOUGH, conditions=listed(causes))


def _make_routine(update: Update, entry: Entry, dice: Random) -> None:
    """Rolls each attack of a Multiattack, unless the GM has a choice of routines to make."""
    monster, body = update.monster, update.body()
    counted = (
        tuple((times, step.entry) for step in each if (times := attacks_in(monster, body, step)))
        for each in entry.multiattack
    )
    routines = list(dict.fromkeys(filter(None, counted)))
    if len(routines) != 1 or sum(times for times, _ in routines[0]) > _MOST_ATTACKS_ROLLED:
        update.say("note", words.CHOOSE_ROUTINE, routines=fight_status.routines(routines))
        return
    _make_attacks(update, entry, routines[0], dice)


def _attacks_named(monster: Monster, body: Body, entry: Entry) -> Routine:
    """Returns the attacks that an entry's words call for, if they leave nothing to choose."""
    view = EntryView(entry)
    if re.search(DIE, view.line):  # "1d4 slams" is read as its average.
        return ()
    views = [EntryView(each) for each in monster.entries if body.holds(each.key)]
    vocabulary = vocabulary_of(monster, views)
    reading = read_calls(view, vocabulary)
    if len(reading.routines) != 1 or reading.guessed or reading.unread:
        return ()
    slots, attacks = reading.routines[0], {*vocabulary.melee, *vocabulary.ranged}
    if any(len(slot.choices) != 1 or slot.per for slot in slots):
        return ()
    routine = tuple((slot.times, slot.choices[0]) for slot in slots if slot.choices[0] in attacks)
    return routine if sum(times for times, _ in routine) <= _MOST_ATTACKS_ROLLED else ()


def _make_attacks(update: Update, entry: Entry, routine: Routine, dice: Random) -> None:
    monster = update.monster
    for times, name in routine:
        for _ in range(times):
            used = update.body().first(entries_used(name, entry, monster.entries))
            if used and is_spent(monster, update.state, used):
                update.tell("note", words.LEFT_OUT.format(name=used.name))
            elif used:
                pay_for(update, used)
                _carry_out(update, used, dice)


def _carry_out(update: Update, entry: Entry, dice: Random) -> None:
    attack, save = entry.any_attack, entry.any_save
    has_fields = attack or save or entry.response or entry.multiattack
    if has_fields and entry.intro:
        update.tell("effect", plain(entry.intro))
    if entry.response:
        _tell_outcomes(update, {"response": entry.response}, dice)
    if attack:
        _attack(update, entry, attack.bonus, attack_outcomes(entry), dice)
    if save:
        update.tell("roll", words.saving_throw(entry.name, save.ability, save.dc))
        _tell_outcomes(update, save_outcomes(save), dice)
    if has_fields:
        told = plain_prose(entry.prose)
    else:
        _roll_prose(update, entry, dice)
        # Switching a state says so itself.
        told = entry.text if entry.prose or entry.intro or not entry.becomes else ""
    if told:
        update.tell("effect", told)
    switch_states(update, entry.becomes)


def _roll_prose(update: Update, entry: Entry, dice: Random) -> None:
    """Rolls the attack and the saves that an entry has only in its words."""
    view = EntryView(entry)
    if view.attack:
        _attack(update, entry, view.attack.bonus, {"hit": _outcome_of(view.hit_damage)}, dice)
    for save in view.saves:
        update.tell("roll", words.saving_throw(entry.name, save.ability, save.dc))
        success = Outcome(half=True) if save.half else _outcome_of(save.damage_on_success)
        _tell_outcomes(update, {"failure": _outcome_of(save.damage), "success": success}, dice)


def _outcome_of(terms: Terms) -> Outcome | None:
    rolls = ((Roll(each.roll.average, each.roll.dice, each.roll.bonus), each) for each in terms)
    return Outcome(tuple(Damage(roll, each.type) for roll, each in rolls)) if terms else None


def _attack(update: Update, entry: Entry, bonus: int | str, to: Outcomes, dice: Random) -> None:
    d20 = dice.randint(1, 20)
    update.tell("roll", words.attack_roll(entry.name, d20, bonus))
    _tell_outcomes(update, to, dice, critical=d20 == 20)


def _tell_outcomes(
    update: Update, outcomes: Outcomes, dice: Random, critical: bool = False
) -> None:
    """Rolls the terms whose keys hold. `half` is half of the first damage rolled."""
    body, whole = update.body(), dict[str, int]()
    for name, outcome in outcomes.items():
        if outcome is None or (critical and name == "miss"):
            continue
        doubled = critical and name == "hit"
        terms = [
            (rolled_damage(term.roll, dice, doubled), term.type, term.roll)
            for term in outcome.damage
            if body.holds(term.key)
        ]
        worded = (
            words.worded(t.amount, t.type) for t in outcome.worded_damage if body.holds(t.key)
        )
        damage = [words.halved((n, kind) for kind, n in whole.items())] if outcome.half else []
        damage += [wording.rolled(terms, doubled), *worded]
        if any(damage) or outcome.words:
            text = words.outcome(name, damage, plain(outcome.words))
            update.tell("roll", text, amount=sum(amount for amount, _, _ in terms))
        for amount, kind, _ in () if whole else terms:
            whole[kind] = whole.get(kind, 0) + amount
