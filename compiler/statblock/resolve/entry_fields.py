"""An entry's fields: its attack roll, saving throw, damage, Multiattack and spells."""

import re
from typing import Any, cast

from statblock.diagnostics.slips import renaming
from statblock.diagnostics.suggest import choices, nearest
from statblock.model.english import fold
from statblock.model.entry import (
    Attack,
    AttackKind,
    Damage,
    Outcome,
    Save,
    Spellcasting,
    SpellList,
    Step,
    WordedAttack,
    WordedDamage,
    WordedSave,
)
from statblock.model.fields import ATTACK_FIELDS, SAVE_OUTCOMES
from statblock.model.prose import Run, Text, joined
from statblock.model.vocabulary import ABILITY_SPELLINGS
from statblock.resolve import codes
from statblock.resolve.scope import Scope, added
from statblock.resolve.text import amount_in_words, difficulty_of, field_text, roll_of, text_of
from statblock.resolve.words import damage_type
from statblock.rules.entries import base_name, entries_called
from statblock.rules.keyed import Place
from statblock.syntax import values as v
from statblock.syntax.inline import unescape
from statblock.syntax.tree import Field, Member, locate

_USUAL_REACH = 5
_LOOSE_DISTANCE = re.compile(
    r"(\w+ )?[0-9/]+ ?(ft|feet)\b|[0-9][0-9/.,]* ?(m|meters?|metres?)\b", re.IGNORECASE
)
_BARE_NUMBER = re.compile(r"[0-9]+\s*(,|$)")


def resolve_attack(scope: Scope, field: Field) -> Attack | None:
    written = field.one(v.WrittenAttack)
    if written is None:
        return None
    kind = cast("AttackKind", field.name.removesuffix(" spell"))
    spell = field.name.endswith("spell")
    _check_distances(scope, field, written, kind)
    ability, number = written.to_hit.ability, written.to_hit.number
    bonus = (scope.trained(ability).value if ability else 0) + (number.value if number else 0)
    if ability is None and number:
        usual = "int" if spell else "dex" if kind == "ranged" else "str"
        scope.unexplained(number, field.span, base=0, usual=ABILITY_SPELLINGS[usual])
    elif ability:
        extra = [(number.value, "")] if number else []
        terms = [scope.term(ability), scope.term("pb"), *extra]
        scope.explain(field.span, "Attack bonus", bonus, lambda: added(*terms), sign=True)
    target = written.target
    if target and target.text.endswith("."):
        target = v.Word.of(target.at.raw[:-1], target.at.start)
    is_usual = target is None or fold(target.text) == "one target"
    words = written.to_hit.words
    build: Any = WordedAttack if words else Attack
    attack: Attack = build(
        kind=kind,
        bonus=unescape(words.text) if words else bonus,
        ability=ability,
        spell=spell,
        reach=written.reach.value if written.reach else None if kind == "ranged" else _USUAL_REACH,
        range=written.range.value if written.range else None,
        long_range=written.long_range.value if written.long_range else None,
        note=text_of(scope, written.note, field.span),
        target=() if is_usual else text_of(scope, target, field.span),
    )
    return attack


def _check_distances(
    scope: Scope, field: Field, written: v.WrittenAttack, kind: AttackKind
) -> None:
    hint = f"Write it like this: {field.name}: {ATTACK_FIELDS[field.name].example}"
    if written.target and _LOOSE_DISTANCE.match(written.target.text):
        message = "This distance needs the word 'reach' or 'range' before it, with reach first."
        scope.impossible(field.span, written.target.at, message, hint)
    elif written.target and _ends_a_distance(field, written.target):
        message = "A distance with a comma in it needs its unit."
        scope.impossible(field.span, written.target.at, message, "Write it like this: 1,5 m")
    elif kind == "ranged" and written.reach:
        scope.impossible(field.span, None, "A ranged attack has a range, not a reach.", hint)
    elif kind == "melee" and written.range:
        scope.impossible(field.span, None, "A melee attack has a reach, not a range.", hint)
    elif kind != "melee" and not written.range:
        scope.impossible(field.span, None, "A ranged attack needs its range.", hint)


def _ends_a_distance(field: Field, target: v.Word) -> bool:
    """Tells whether the target is only the 5 of "reach 1,5"."""
    before = field.text[: target.at.start]
    return before[-2:-1].isdigit() and before[-1] == "," and bool(_BARE_NUMBER.match(target.text))


def resolve_outcome(scope: Scope, member: Member, name: str, owner: Place) -> Outcome | None:
    """Works out the field of this name, which is stored in `owner`."""
    field, place = member.field(name), (*owner, name.replace(" ", "_"))
    if field:
        scope.origins[place] = field.span
    if field and field.one(v.Quoted):
        return Outcome(words=field_text(scope, field))
    written = field.one(v.WrittenOutcome) if field else None
    if field is None or written is None:
        return None
    if written.half and field.name not in ("success", "miss"):
        message = "Only a success or a miss can deal half."
        scope.impossible(field.span, None, message, "Give the damage itself.")
    words, terms = text_of(scope, written.words, field.span), enumerate(written.damage)
    if any(term.amount.sum and term.amount.sum.words for term in written.damage):
        worded = (
            WordedDamage(
                amount_in_words(scope, term.amount, field.span),
                _damage_type(scope, field, term),
                scope.key(term.key, field.span, (*place, "worded_damage", index)),
            )
            for index, term in terms
        )
        return Outcome(words=words, worded_damage=tuple(worded))
    damage = (resolve_damage(scope, field, term, (*place, "damage", at)) for at, term in terms)
    return Outcome(tuple(damage), written.half, words)


def resolve_damage(scope: Scope, field: Field, written: v.WrittenDamage, place: Place) -> Damage:
    kind = _damage_type(scope, field, written)
    roll = roll_of(scope, written.amount, field.span, f"{kind} damage".lstrip())
    return Damage(roll, kind, scope.key(written.key, field.span, place))


def _damage_type(scope: Scope, field: Field, written: v.WrittenDamage) -> str:
    kind = ""
    if written.type and (ability := ABILITY_SPELLINGS.get(fold(written.type.text))):
        hint = f"Write it like this: 1d8 + {ability} piercing"
        scope.impossible(field.span, written.type.at, "An ability is not a damage type.", hint)
    elif written.type:
        kind = damage_type(field, written.type, scope.report)
    if written.other_type:
        kind += f" {fold(written.other_type.text)}"
    return kind


def resolve_save(scope: Scope, member: Member, entry: Place) -> Save | None:
    field = member.field("save")
    written = field.one(v.WrittenSave) if field else None
    words = written.difficulty.words if written else None
    place = (*entry, "worded_save" if words else "save")
    outcomes = {
        name.replace(" ", "_"): resolve_outcome(scope, member, name, place)
        for name in (each.name for each in member.fields if each.name in SAVE_OUTCOMES)
    }
    if field is None or written is None:
        return None
    scope.origins[place] = field.span
    build: Any = WordedSave if words else Save
    save: Save = build(
        ability=written.ability,
        dc=unescape(words.text) if words else difficulty_of(scope, written.difficulty, field.span),
        dc_ability=written.difficulty.ability,
        target=text_of(scope, written.target, field.span),
        **outcomes,
    )
    return save


def resolve_multiattack(scope: Scope, member: Member) -> tuple[tuple[Step, ...], ...]:
    field = member.field("attacks")
    if field is None:
        return ()
    others = [entry for entry in scope.draft.entries if entry is not member and entry.name]
    return tuple(
        tuple(_step(scope, field, step, others) for step in routine.steps)
        for routine in field.many(v.Routine)
    )


def _step(scope: Scope, field: Field, written: v.WrittenStep, entries: list[Member]) -> Step:
    name = unescape(written.name.text)
    if found := entries_called(name, entries):
        name = found[0].name
    elif not scope.draft.incomplete:
        where = locate(field.span, written.name.at)
        names = list(dict.fromkeys(base_name(entry.name) for entry in entries))
        meant = nearest(name, names, edits=2 if len(name) > 4 else 1)
        alone = meant and not nearest(name, [each for each in names if each != meant], edits=2)
        hint = f"Join names with '+'. Its entries are: {choices(names) or 'none yet'}."
        scope.report.add(
            codes.UNKNOWN_ENTRY,
            where,
            f"There is no entry called '{name}'.",
            f"Did you mean '{meant}'?" if meant else hint,
            renaming(where, meant, names) if meant and alone else None,
        )
    return Step(
        entry=name,
        times=written.times.value if written.times else 1,
        per=(scope.part_named(written.per, field.span) or "") if written.per else "",
        most=written.most.value if written.most else None,
    )


def resolve_spellcasting(scope: Scope, field: Field | None) -> Spellcasting | None:
    written = field.one(v.WrittenSpellcasting) if field else None
    if field is None or written is None:
        return None
    attack = scope.trained(written.ability)
    dc = added((8, ""), scope.term("pb"), scope.term(written.ability))
    save_dc, bonus = dc.value, attack.value
    level, caster = None, ""
    note: list[Run] = []
    for detail in written.details:
        if detail.kind == "note":
            note += [Run(", "), *text_of(scope, detail.words, field.span)]
        elif detail.kind == "level" and detail.number:
            level, caster = detail.number.value, detail.words.text.lower() if detail.words else ""
        elif detail.kind == "dc" and detail.number:
            save_dc = scope.stated(detail.number, field.span, "The spell save DC", [dc], sign=False)
        elif detail.number:
            what = "The spell attack bonus"
            bonus = scope.stated(detail.number, field.span, what, [attack], sign=True)
    stated = {detail.kind for detail in written.details}
    if "dc" not in stated:
        scope.explain(field.span, "Spell save DC", dc.value, lambda: dc)
    if "attack" not in stated:
        scope.explain(field.span, "Spell attack bonus", attack.value, lambda: attack, sign=True)
    caster = "" if caster in ("spellcaster", "caster") else caster
    return Spellcasting(written.ability, save_dc, bonus, level, caster, joined(note[1:]))


def resolve_spell_list(scope: Scope, field: Field) -> SpellList:
    label = field.spells or v.SpellLabel()
    spells: list[Text] = []
    for item in field.many(v.WrittenItem):
        if item.key:
            hint = "Put the key after the entry's name, or give these spells an entry of their own."
            scope.impossible(field.span, item.key[0].at, "A single spell takes no key.", hint)
        spells.append(text_of(scope, item.words, field.span))
    return SpellList(tuple(spells), label.level, label.slots, label.uses, label.period, label.each)
