"""A compiled entry as a record's, with the fields that its printed words may not give back."""

from statblock.importers.lifting.candidate import quoted
from statblock.importers.lifting.prose import PHYSICAL
from statblock.importers.lifting.worded import worded_amount
from statblock.importers.loose.values import joined
from statblock.importers.readers.compiled.text import (
    amount_source,
    key_source,
    marked,
    marked_prose,
    tests_source,
    text_source,
)
from statblock.importers.record import RecordEntry
from statblock.model.base import Ability
from statblock.model.entry import (
    Attack,
    Damage,
    Entry,
    Outcome,
    Step,
    WordedAttack,
    WordedDamage,
    WordedSave,
)
from statblock.model.fields import ATTACK_OUTCOMES, SAVE_OUTCOMES
from statblock.model.monster import Monster
from statblock.model.prose import Text
from statblock.rules.numbers import modifier
from statblock.wording.entries import entry_name, entry_prose
from statblock.wording.voice import Voice

_Value = tuple[str, str]


def record_entry(voice: Voice, entry: Entry) -> RecordEntry:
    text = marked_prose(entry_prose(voice, entry))
    found = RecordEntry(
        entry.section, entry_name(entry), text, entry.heading, marked(voice.tags(entry.key))
    )
    save = entry.any_save
    owners = dict.fromkeys(("response", *ATTACK_OUTCOMES), entry) | dict.fromkeys(
        SAVE_OUTCOMES, save
    )
    outcomes: dict[str, Outcome] = {
        name: outcome
        for name, owner in owners.items()
        if (outcome := getattr(owner, name.replace(" ", "_"), None))
    }
    by_member = _follows_members(entry)
    if entry.any_attack or save or entry.trigger or outcomes or entry.becomes or by_member:
        found.fields = _fields(voice.monster, entry, outcomes)
        rest = Entry(
            section=entry.section,
            name=entry.name,
            text="",
            multiattack=() if by_member else entry.multiattack,
            spellcasting=entry.spellcasting,
            spell_lists=entry.spell_lists,
            prose=entry.prose,
        )
        found.prose = marked_prose(entry_prose(voice, rest))
    return found


def _fields(monster: Monster, entry: Entry, outcomes: dict[str, Outcome]) -> dict[str, _Value]:
    fields = {"intro": ("", marked(entry.intro)), "trigger": ("", marked(entry.trigger))}
    if _follows_members(entry):
        routines = (" + ".join(map(step_source, each)) for each in entry.multiattack)
        fields["attacks"] = ", or ".join(routines), ""
    if attack := entry.any_attack:
        fields[f"{attack.kind} spell" if attack.spell else attack.kind] = _attack(monster, attack)
    if save := entry.any_save:
        dc = quoted(save.dc) if isinstance(save, WordedSave) else save.dc_ability or save.dc
        fields["save"] = f"{save.ability}, dc {dc}", _after_a_comma(save.target)
    for name, outcome in outcomes.items():
        ability = attack.ability if attack and name == "hit" else None
        fields[name] = _outcome(monster, outcome, ability)
    fields["becomes"] = tests_source(entry.becomes), ""
    return {name: value for name, value in fields.items() if any(value)}


def _follows_members(entry: Entry) -> bool:
    return any(step.per for routine in entry.multiattack for step in routine)


def step_source(step: Step) -> str:
    name = step.entry if step.entry.isalpha() else quoted(step.entry)
    times, per = f"{step.times} " * (step.times > 1), f" per {step.per}" * bool(step.per)
    return times + name + per + f" (max {step.most})" * bool(step.most)


def _after_a_comma(text: Text) -> str:
    return f", {marked(text)}" if text else ""


def _attack(monster: Monster, attack: Attack) -> _Value:
    if isinstance(attack, WordedAttack):
        value = quoted(attack.bonus)
    elif attack.ability:
        usual = modifier(monster.abilities[attack.ability]) + monster.challenge.proficiency_bonus
        value = f"{attack.ability} {attack.bonus - usual:+}".removesuffix(" +0")
    else:
        value = f"{attack.bonus:+}"
    value += f" {text_source(attack.note)}" if attack.note else ""
    value += "" if attack.reach is None else f", reach {attack.reach} ft."
    if attack.range is not None:
        value += f", range {joined([attack.range, attack.long_range], '/')} ft."
    return value, _after_a_comma(attack.target)


def _outcome(monster: Monster, outcome: Outcome, ability: Ability | None) -> _Value:
    terms = ["half"] if outcome.half else []
    for index, term in enumerate(outcome.damage):
        shown = term.roll.bonus or term.type in PHYSICAL
        adds = ability if shown and not index else None
        fits = adds and term.roll.bonus == modifier(monster.abilities[adds])
        terms.append(_term(amount_source(term.roll, adds if fits else None), term))
    terms += (
        _term(worded_amount(term.amount) or term.amount, term) for term in outcome.worded_damage
    )
    words = marked(outcome.words)
    gap = " " if terms and words and words[0] not in ",.;" else ""
    return " plus ".join(terms), gap + words


def _term(amount: str, term: Damage | WordedDamage) -> str:
    kind = term.type if term.type.isalpha() else f"{term.type} damage".strip()
    return joined([amount, kind, key_source(term.key)], " ")
