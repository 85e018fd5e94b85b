"""Body parts and their hit points."""

import math
from fractions import Fraction
from typing import cast

from statblock.diagnostics.suggest import did_you_mean
from statblock.model.dice import Roll
from statblock.model.english import fold
from statblock.model.part import (
    Harvest,
    OnDestroyed,
    Part,
    Pin,
    Regrow,
    Role,
    Sever,
    TimedCondition,
    Transfer,
)
from statblock.model.statistics import ArmorClass
from statblock.model.vocabulary import ABILITY_SPELLINGS, CONDITIONS, SKILLS
from statblock.resolve import codes
from statblock.resolve.armor import armor_options
from statblock.resolve.defenses import resolve_defenses
from statblock.resolve.draft import only_loses
from statblock.resolve.entry_fields import resolve_damage
from statblock.resolve.hit_points import resolve_threshold
from statblock.resolve.scope import Derivation, Scope
from statblock.resolve.states import resolve_switches
from statblock.resolve.text import field_text, roll_of
from statblock.resolve.words import damage_type, game_word, literal, member_count
from statblock.rules.keyed import Place
from statblock.syntax import values as v
from statblock.syntax.tree import Field, Member, locate


def resolve_parts(scope: Scope, total: int | None) -> tuple[Part, ...]:
    divided_among = sum(
        member_count(part)
        for part in scope.draft.parts
        if part.value("hit points", v.Share) == v.Share(None)
    )
    return tuple(
        _part(scope, member, ("parts", index), total, max(1, divided_among))
        for index, member in enumerate(scope.draft.parts)
    )


def _part(
    scope: Scope, member: Member, place: Place, total: int | None, divided_among: int
) -> Part:
    scope.origins[place] = member.title_span
    for field in member.fields:
        scope.origins[*place, field.name.replace(" ", "_")] = field.span
    if member.limits:
        hint = "Put it on the entry that uses the part."
        scope.impossible(member.title_span, None, "A part takes no limit.", hint)
    hit_points, share, roll = _hit_points(scope, member, place, total, divided_among)
    armor = member.field("armor class")
    options = tuple(armor_options(scope, armor, place)) if armor else ()
    multiplier = member.value("damage multiplier", Fraction)
    recovers, pin = member.value("recovers", v.Number), member.value("pin", v.WrittenPin)
    return Part(
        name=member.name,
        count=member_count(member),
        hit_points=hit_points,
        plural=literal(member.field("plural")),
        share=share,
        roll=roll,
        armor_class=ArmorClass(options[0].value, options) if options else None,
        defenses=resolve_defenses(scope, {field.name: [field] for field in member.fields}, place),
        roles=cast("tuple[Role, ...]", member.value("role", tuple) or ()),
        transfer=cast("Transfer", member.value("transfer", str) or "full"),
        vital=bool(member.value("vital", bool)),
        sever=_sever(scope, member.field("sever")),
        regrow=_regrow(scope, member.field("regrow")),
        damaged=field_text(scope, member.field("damaged")),
        destroyed=field_text(scope, member.field("destroyed")),
        key=scope.key(member.key, member.title_span, place),
        lost=_lost(scope, member),
        damage_threshold=resolve_threshold(member.field("damage threshold")),
        damage_multiplier=1 if multiplier in (None, 1) else float(multiplier or 0),
        on=_carrier(scope, member.field("on")),
        on_destroyed=_on_destroyed(scope, member.field("on destroyed"), (*place, "on_destroyed")),
        recovers=recovers.value if recovers else None,
        loot=field_text(scope, member.field("loot")),
        loot_if_intact=field_text(scope, member.field("loot if intact")),
        loot_if_destroyed=field_text(scope, member.field("loot if destroyed")),
        harvest=_harvest(scope, member.field("harvest")),
        pin=Pin(pin.left, pin.top) if pin else None,
    )


def _carrier(scope: Scope, field: Field | None) -> str:
    if field is None or not literal(field):
        return ""
    return scope.part_named(v.Word.of(literal(field)), field.span) or ""


def _on_destroyed(scope: Scope, field: Field | None, place: Place) -> OnDestroyed | None:
    if field is None or not field.value:
        return None
    terms = field.many(v.WrittenDamage)
    if any(term.amount.sum and term.amount.sum.words for term in terms):
        message = "The tracker rolls this damage, so it cannot have words in it."
        scope.impossible(field.span, None, message, "Describe it under 'destroyed:' instead.")
    return OnDestroyed(
        tuple(resolve_damage(scope, field, term, place) for term in terms),
        tuple(_condition(scope, field, each) for each in field.many(v.WrittenCondition)),
        resolve_switches(scope, field, (*place, "becomes")),
    )


def _condition(scope: Scope, field: Field, written: v.WrittenCondition) -> TimedCondition:
    name = fold(written.name.text)
    if name not in CONDITIONS and not scope.draft.incomplete:
        hint = f"Declare 'state {name}' and write 'becomes {name}', or use 'destroyed:' for prose."
        hint = did_you_mean(name, CONDITIONS, hint)
        if scope.has_state(name):
            hint = f"It is a state, so write 'becomes {name}'. Its own 'ends' says how long."
        message = f"'{name}' is not a condition that the game has."
        scope.impossible(field.span, written.name.at, message, hint)
    return TimedCondition(name, written.rounds.value if written.rounds else None)


def _harvest(scope: Scope, field: Field | None) -> Harvest | None:
    written = field.one(v.WrittenHarvest) if field else None
    if field is None or written is None:
        return None
    words, where = written.check.text.removesuffix(" check"), locate(field.span, written.check.at)
    check = ABILITY_SPELLINGS.get(fold(words))
    return Harvest(
        check or game_word(words, SKILLS, "a skill", where, scope.report), written.dc.value
    )


def _lost(scope: Scope, member: Member) -> int:
    field, count = member.field("lost"), member_count(member)
    lost = field.one(v.Number) if field else None
    if field is None or lost is None:
        return 0
    if lost.value > count and not (member.broken or only_loses(member)):
        message = f"It cannot have lost {lost.value:,}: the count of '{member.name}' is {count:,}."
        hint = f"Write 'lost: {count}' for all of it. 'count' includes the lost members."
        scope.impossible(field.span, lost.at, message, hint)
        return 0
    return min(lost.value, count)


def _hit_points(
    scope: Scope, member: Member, place: Place, total: int | None, divided_among: int
) -> tuple[int | None, str | None, Roll | None]:
    if kept := scope.kept_parts.get(member.name):
        return kept.hit_points, kept.share, kept.roll
    field = member.field("hit points")
    if field is None:
        if not (member.field("sever") or member.broken or scope.draft.incomplete):
            hint = "Under it, add 'hit points: quarter' (or eighth, divide, a number, or none)."
            if only_loses(member):
                others = [part.name for part in scope.draft.parts if not only_loses(part)]
                hint = did_you_mean(member.name, others, f"No such part is inherited. {hint}")
            elif member.name in scope.draft.replaced:
                hint = "It replaces the inherited part, so repeat every line that should stay."
            message = f"The part '{member.name}' has no hit points."
            scope.report.add(codes.MISSING_FIELD, member.title_span, message, hint)
        return None, None, None
    if amount := field.one(v.Amount):
        scope.origins[*place, "roll"] = field.span
        roll = roll_of(scope, amount, field.span, "Hit points")
        return roll.average, None, roll if roll.dice else None
    share = field.one(v.Share)
    if share is None:
        return None, None, None
    if "hit points" in scope.quoted:
        message = "The monster's hit points are words, so they cannot be shared out."
        scope.impossible(field.span, None, message, "Give this part a number or dice.")
    elif (points_field := scope.draft.field("hit points")) and points_field.one(v.Nothing):
        message = "The monster has no hit points to share out."
        scope.impossible(field.span, None, message, "Give this part a number or dice.")
    if total is None or total < 1:
        return None, None, None
    fraction = Fraction(1, divided_among) if share.fraction is None else share.fraction
    points = math.ceil(total * fraction)

    def sum_() -> Derivation:
        step = f"÷ {divided_among} (members)" if share.fraction is None else f"× {fraction}"
        rounding = "" if points == total * fraction else ", rounded up"
        return Derivation(points, f"{total:,} (the monster's) {step}{rounding}")

    scope.explain(field.span, f"Hit points of '{member.name}'", points, sum_)
    return points, "divide" if share.fraction is None else str(fraction), None


def _sever(scope: Scope, field: Field | None) -> Sever | None:
    written = field.one(v.WrittenSever) if field else None
    if field is None or written is None:
        return None
    types = _damage_types(scope, field, written.types)
    return Sever(written.damage.value, written.within, types)


def _regrow(scope: Scope, field: Field | None) -> Regrow | None:
    written = field.one(v.WrittenRegrow) if field else None
    if field is None or written is None:
        return None
    unless = _damage_types(scope, field, written.unless)
    heal = written.heal.value if written.heal else 0
    return Regrow(written.count.value, written.moment, unless, heal)


def _damage_types(scope: Scope, field: Field, words: tuple[v.Word, ...]) -> tuple[str, ...]:
    return tuple(damage_type(field, word, scope.report) for word in words)
