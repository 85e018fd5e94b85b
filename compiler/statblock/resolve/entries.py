"""Entries, sections and lore."""

import re
from typing import Any, cast

from statblock.diagnostics import Span
from statblock.limits import LONGEST_LORE
from statblock.model.english import fold
from statblock.model.entry import Entry, Limit, Section, WordedAttack, WordedSave
from statblock.model.entry_kinds import SECTION_HEADINGS, SectionKind, standard_section
from statblock.model.fields import ATTACK_FIELDS, ATTACK_OUTCOMES, FAILURES, SAVE_OUTCOMES
from statblock.model.prose import Prose, plain_prose
from statblock.resolve import codes
from statblock.resolve.entry_fields import (
    resolve_attack,
    resolve_multiattack,
    resolve_outcome,
    resolve_save,
    resolve_spell_list,
    resolve_spellcasting,
)
from statblock.resolve.page_prose import page_prose_of
from statblock.resolve.scope import Scope
from statblock.resolve.sources import Sources
from statblock.resolve.states import resolve_switches
from statblock.resolve.text import field_text, prose_of
from statblock.rules.keyed import Place
from statblock.syntax.limits import too_long
from statblock.syntax.tree import Field, Member

_NEARLY_A_LIMIT = re.compile(
    r"\((re-?ch[a-z]{2,6}:? ?[0-9]|[0-9]+ ?(/|x|per) ?d[a-z]{2}\b|costs? [0-9])[^;,()]{0,12}(\)|$)",
    re.IGNORECASE,
)


def resolve_entries(scope: Scope) -> tuple[Entry, ...]:
    entries = enumerate(scope.draft.entries)
    return tuple(_entry(scope, member, ("entries", index)) for index, member in entries)


def _entry(scope: Scope, member: Member, place: Place) -> Entry:
    scope.origins[place] = member.header.span
    attacks = [field for field in member.fields if field.name in ATTACK_FIELDS]
    spell_lists = [field for field in member.fields if field.name == "spells"]
    for field in member.fields:
        scope.origins[*place, "multiattack" if field.name == "attacks" else field.name] = field.span
    for field in attacks:
        scope.origins[*place, "attack"] = scope.origins[*place, "worded_attack"] = field.span
    for index, field in enumerate(spell_lists):
        scope.origins[*place, "spell_lists", index] = field.lines[0].span
    for index, passage in enumerate(member.prose):
        scope.origins[*place, "prose", index] = passage.span
    if not member.broken:
        _check_fields(scope, member, attacks)
    attack = resolve_attack(scope, attacks[0]) if attacks else None
    save = resolve_save(scope, member, place)
    return Entry(
        section=cast("SectionKind", member.keyword),
        name=member.name.removesuffix("."),
        text="",
        heading=member.heading,
        limit=_limit(scope, member),
        key=scope.key(member.key, member.title_span, place),
        intro=field_text(scope, member.field("intro")),
        trigger=field_text(scope, member.field("trigger")),
        response=resolve_outcome(scope, member, "response", place),
        attack=None if isinstance(attack, WordedAttack) else attack,
        worded_attack=attack if isinstance(attack, WordedAttack) else None,
        hit=resolve_outcome(scope, member, "hit", place),
        miss=resolve_outcome(scope, member, "miss", place),
        hit_or_miss=resolve_outcome(scope, member, "hit or miss", place),
        save=None if isinstance(save, WordedSave) else save,
        worded_save=save if isinstance(save, WordedSave) else None,
        becomes=resolve_switches(scope, member.field("becomes"), (*place, "becomes")),
        multiattack=resolve_multiattack(scope, member),
        spellcasting=resolve_spellcasting(scope, member.field("spellcasting")),
        spell_lists=tuple(resolve_spell_list(scope, field) for field in spell_lists),
        prose=prose_of(scope, member.prose),
    )


def _limit(scope: Scope, member: Member) -> Limit | None:
    if nearly := _NEARLY_A_LIMIT.search(member.name):
        message = f"'{nearly[0]}' is not read as a limit."
        hint = "Write limits like these: (Recharge 5-6), (3/Day), (Costs 2 Actions)."
        scope.report.add(codes.UNREAD_LIMIT, member.title_span, message, hint)
    found: dict[str, Any] = {}
    for written in member.limits:
        if written.kind == "recharge":
            found["recharge"] = min(6, max(1, written.number))
            if written.number != found["recharge"] or written.up_to not in (6, written.number):
                hint = "A recharge is rolled on a d6, so it runs up to 6: (Recharge 5-6)."
                scope.impossible(member.title_span, None, "This recharge cannot be rolled.", hint)
        elif written.kind == "rest" and written.period.endswith("rest"):
            found["rest"] = written.period.removesuffix("rest").strip() or "short or long"
        elif written.kind == "cost":
            found["cost"] = written.number
        else:
            uses = written.number if written.kind == "uses" else 1
            found |= {"uses": uses, "per": written.period, "each": written.each}
            found["lair_uses"] = written.up_to
    return Limit(**found) if found else None


def _check_fields(scope: Scope, member: Member, attacks: list[Field]) -> None:
    def incomplete(where: Span, message: str, hint: str) -> None:
        scope.report.add(codes.INCOMPLETE_ENTRY, where, message, hint)

    def first(names: tuple[str, ...]) -> Field | None:
        return next(filter(None, map(member.field, names)), None)

    hit, save, outcome = first(ATTACK_OUTCOMES), member.field("save"), first(SAVE_OUTCOMES)
    if len(attacks) > 1:
        hint = "Use 'melee or ranged', or give each attack its own entry."
        incomplete(attacks[1].label_span, "This entry already has an attack.", hint)
    elif hit and not attacks:
        hint = "Above it, add a line such as: melee: str, reach 5 ft."
        incomplete(hit.label_span, f"There is no attack for this to be the {hit.name} of.", hint)
    elif attacks and not (first(("hit", "hit or miss")) or save or member.prose):
        hint = "Below it, add a line such as: hit: 1d8 + str piercing"
        incomplete(attacks[0].label_span, "This attack does nothing when it hits.", hint)
    if outcome and not save:
        message = f"There is no save for this to be the {outcome.name} of."
        hint = "Above it, add a line such as: save: dex, dc con"
        incomplete(outcome.label_span, message, hint)
    elif save and not (first((*FAILURES, "failure or success")) or member.prose):
        hint = "Below it, add a line such as: failure: 4d6 fire"
        incomplete(save.label_span, "Nothing happens when this save fails.", hint)
    if (trigger := member.field("trigger")) and len(member.fields) == 1 and not member.prose:
        hint = "Below it, add a line such as: response: {Name} moves 10 feet."
        incomplete(trigger.label_span, "Nothing happens when this is triggered.", hint)
    if member.name and not member.fields and not member.prose:
        message = f"This {member.keyword} has nothing but a name."
        hint = "Put its fields or prose on the lines below, indented further."
        scope.report.add(codes.EMPTY_ENTRY, member.header.span, message, hint)


def resolve_sections(scope: Scope) -> tuple[Section, ...]:
    sections: dict[str, Section] = {}
    for member in scope.draft.having("section"):
        standard = standard_section(member.name)
        heading = SECTION_HEADINGS[standard] if standard else member.name
        scope.origins["sections", len(sections)] = member.header.span
        earlier = sections.get(fold(heading), Section(heading))
        introduction = earlier.introduction + prose_of(scope, member.prose)
        sections[fold(heading)] = Section(earlier.heading, introduction)
        used = any(fold(entry.heading) == fold(heading) for entry in scope.draft.entries)
        if member.name and not (standard or introduction or used or scope.draft.incomplete):
            hint = "Under it, add an introduction or an 'entry NAME'."
            scope.report.add(codes.EMPTY_ENTRY, member.header.span, "This section is empty.", hint)
    return tuple(sections.values())


def resolve_lore(scope: Scope, keyword: str, sources: Sources) -> Prose:
    """Returns all that stands under `lore`, under `secrets`, or as a `picture` of its own."""
    members = scope.draft.having(keyword)
    passages = [passage for member in members for passage in member.prose]
    lore = page_prose_of(scope, passages, sources)
    if members:
        where = members[0].header.span
        scope.origins["pictures" if keyword == "picture" else keyword,] = where
        what = "The lore" if keyword == "lore" else "The prose"
        too_long(what, len(plain_prose(lore)), LONGEST_LORE, where, scope.report)
    return lore
