"""Gathers the figures of a monster's or a phase's entries, parts, states and sections."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from statblock.diagnostics import Span
from statblock.importers.lifting.prose import PHYSICAL
from statblock.model.base import Ability
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.rules.entries import entries_called
from statblock.scaling.bonuses import stated_attack, stated_dc
from statblock.scaling.figures import Amount, Bonus, Figures, Follows, Leftover
from statblock.scaling.prose import (
    formula_amount,
    read_prose,
    with_its_ability,
)
from statblock.syntax import values as v
from statblock.syntax.grammar import parse
from statblock.syntax.tree import Declaration, Field, Member, locate

_NOT_RULES = ("phase", "lore", "secrets", "picture")
_RULES_IN_A_STORY = re.compile(r"DC\s+[0-9]+\s+\w+\s+sav|d[0-9]+[)}]?\s+\w+\s+damage")
_POISONS = re.compile(r"\b(?:be|becomes?|is|has the) poisoned\b", re.IGNORECASE)
_PROSE_FIELDS = ("intro", "trigger", "damaged", "destroyed", "transition", "line", "spells")
_TERM = r"""(?:[0-9]*d[0-9]+|[0-9][0-9,]*!?|"[^"]*"|(?:str|dex|con|int|wis|cha|pb|prof)[a-z]*)"""
_SUM = rf"(?=[0-9]|d[0-9]){_TERM}(?:\s*[-+]\s*{_TERM})*"
_AMOUNT = re.compile(
    rf"\[[^\]]*\]|\bfor\s+[0-9]+|\b(?P<amount>[0-9][0-9,]*!?\s*\(\s*{_SUM}\s*\)!?|{_SUM})"
    r"(?=\s*(?P<type>[a-z]*))"
)
"""In a field that `fmt` has spelled. Keys and durations are matched so as to be passed over."""


def figures_of(layer: Declaration, monster: Monster) -> Iterator[Figures]:
    for field in layer.fields:
        if field.name in _PROSE_FIELDS:
            read_prose(field.span, monster, found := Figures(field.name))
            yield found
    for member in layer.members:
        if member.keyword == "part":
            yield from (_of_part(member.name, field, monster) for field in member.fields)
        elif member.keyword not in _NOT_RULES:
            yield _of_entry(member, monster)
        elif any(_RULES_IN_A_STORY.search(each.span.text) for each in member.prose):
            yield Figures(member.keyword, leftovers=[Leftover("story", member.keyword)])


def _of_entry(member: Member, monster: Monster) -> Figures:
    found = Figures(member.name or member.keyword)
    for field in member.fields:
        _read_entry_field(field, monster, found)
        if field.name in _PROSE_FIELDS or isinstance(field.value, v.Quoted):
            read_prose(field.span, monster, found)
    for passage in member.prose:
        read_prose(passage.span, monster, found)
    found.used |= {of for each in found.amounts for _, of in each.terms if of != "pb"}
    own = entries_called(member.name, monster.entries)
    found.limited = any(each.limit for each in own)
    if any(_POISONS.search(each.text) for each in own if each.attack):
        found.venom_at = _after_lone_weapon_damage(member, found)
    if member.field("spells"):
        found.leftovers.append(Leftover("spells", found.subject))
    return found


def _after_lone_weapon_damage(member: Member, figures: Figures) -> int | None:
    hit, dealt = member.field("hit"), [it for it in figures.amounts if it.follows == "damage"]
    if hit and len(dealt) == 1 and dealt[0].type in PHYSICAL:
        found = re.match(rf"{re.escape(dealt[0].span.text)} {dealt[0].type}\b(?! damage)", hit.text)
        return hit.span.start + found.end() if found else None
    return None


def _read_entry_field(field: Field, monster: Monster, into: Figures) -> None:
    words: list[v.Word | None] = []
    match field.value:
        case v.WrittenAttack(to_hit=to_hit) as attack:
            words, into.attacks, into.attacks_with = (
                [attack.note, attack.target],
                True,
                to_hit.ability,
            )
            if to_hit.ability:
                into.used.add(to_hit.ability)
            elif to_hit.number:
                span = locate(field.span, to_hit.number.at)
                into.bonuses.append(stated_attack(span, monster, into, _usual_for(field)))
        case v.WrittenSave(difficulty=dc) as save:
            words = [save.target]
            if dc.ability:
                into.used.add(dc.ability)
            elif dc.stated:
                into.bonuses.append(stated_dc(locate(field.span, dc.stated.at), monster, into))
        case v.WrittenSpellcasting(ability, details):
            into.used.add(ability)
            words = [each.words for each in details if each.kind == "note"]
            into.bonuses += (
                Bonus(
                    locate(field.span, each.number.at),
                    "DC" if each.kind == "dc" else "to hit",
                    ability,
                )
                for each in details
                if each.number and each.kind != "level"
            )
        case v.WrittenOutcome(words=rest) as outcome:
            words = [rest]
            if outcome.damage:
                terms = field.span.slice(0, rest.at.start if rest else len(field.text))
                amounts = [replace(it, what="damage") for it in _amounts(terms, "damage", into)]
                into.amounts += (with_its_ability(each, monster, into) for each in amounts)
    for each in filter(None, words):
        read_prose(locate(field.span, each.at), monster, into)


def _usual_for(attack: Field) -> list[Ability]:
    if attack.name.endswith("spell"):
        return ["cha", "int", "wis"]
    return ["dex", "str"] if attack.name == "ranged" else ["str", "dex"]


def _of_part(name: str, field: Field, monster: Monster) -> Figures:
    found = Figures(f"{name}, {field.name}")
    sever, regrow = field.one(v.WrittenSever), field.one(v.WrittenRegrow)
    if number := sever.damage if sever else regrow.heal if regrow else None:
        span = locate(field.span, number.at)
        found.amounts.append(Amount(span, "toughness", "number", number=number.value))
    elif field.name == "on destroyed" or isinstance(field.value, v.Amount):
        amounts = _amounts(field.span, "toughness", found)
        found.amounts += (replace(it, rounds_down=field.name == "hit points") for it in amounts)
    elif field.name in _PROSE_FIELDS:
        read_prose(field.span, monster, found)
    return found


def _amounts(span: Span, follows: Follows, into: Figures) -> Iterator[Amount]:
    for found in _AMOUNT.finditer(span.text):
        formula = parse("formula", f"{{{found['amount']}}}") if found["amount"] else None
        where = span.slice(found.start(), len(found[0]))
        if isinstance(formula, v.Amount) and (amount := formula_amount(where, formula, into)):
            yield replace(amount, follows=follows, type=fold(found["type"]))
