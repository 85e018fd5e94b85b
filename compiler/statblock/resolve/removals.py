"""Takes things out of a draft, with everything that depended on them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from statblock.diagnostics import Report
from statblock.diagnostics.suggest import choices, did_you_mean
from statblock.model.english import fold, noun_forms
from statblock.model.fields import MONSTER_FIELDS
from statblock.resolve import codes
from statblock.resolve.draft import Draft, key_identity, only_loses
from statblock.resolve.words import literal, part_spellings
from statblock.rules.entries import entries_called
from statblock.syntax import values as v
from statblock.syntax.titles import split_title
from statblock.syntax.tree import Field, Member

Verdict = Callable[[v.KeyTest], bool | None]
"""Whether a test now always passes or always fails; None if it is still open."""


def remove(draft: Draft, field: Field, must_exist: bool, report: Report) -> None:
    """Takes what a `remove` names out of a draft, with everything that depended on it."""
    removal = field.one(v.Removal)
    if removal is None:
        return
    name = split_title(removal.rest)[0] if removal.rest else ""
    if removal.kind in MONSTER_FIELDS:
        found = (
            _remove_item(draft, removal.kind, name) if name else _remove_field(draft, removal.kind)
        )
        hint = "Check what the monster inherits, or take this line out."
    else:
        siblings = draft.having(removal.kind)
        found = _remove_members(draft, siblings, name, removal.rest.key if removal.rest else ())
        names = [member.name for member in siblings if member.name]
        elsewhere = next(iter(entries_called(name, draft.members)), None) if name else None
        hint = did_you_mean(name, names, f"It inherits: {choices(names) or 'none of these'}.")
        if elsewhere and elsewhere.keyword != removal.kind:
            hint = f"Did you mean 'remove: {elsewhere.keyword} {elsewhere.name}'?"
    if not found and must_exist and not draft.incomplete:
        message = f"There is no '{' '.join(field.text.split())}' to remove."
        report.add(codes.NOTHING_TO_REMOVE, field.span, message, hint)


def _remove_field(draft: Draft, name: str) -> bool:
    removed = draft.fields.pop(name, [])
    if removed and name == "paragon":
        _settle(draft, lambda test: test.number == 1 if test.test == "pool" else None)
    return bool(removed)


def _remove_item(draft: Draft, name: str, item: str) -> bool:
    layers = draft.fields.get(name, [])
    wanted = fold(item)

    def without(element: Any) -> Any:
        if isinstance(element, v.WrittenDefense):
            phrases = tuple(each for each in element.phrases if fold(each.text) != wanted)
            return replace(element, phrases=phrases) if phrases else None
        words = getattr(element, "name", None) or getattr(element, "words", None)
        return None if words and fold(words.text) == wanted else element

    draft.fields[name] = [_filtered(field, without) for field in layers]
    return [field.value for field in layers] != [field.value for field in draft.fields[name]]


def _remove_members(draft: Draft, siblings: list[Member], name: str, key: v.WrittenKey) -> bool:
    if not name:
        found = [member for member in siblings if not member.name]
    elif siblings and siblings[0].keyword == "part":
        found = [member for member in siblings if fold(name) in part_spellings(member)]
    else:
        found = entries_called(name, siblings)
    if key:
        found = [member for member in found if key_identity(member.key) == key_identity(key)]
    _drop(draft, found)
    return bool(found)


def _drop(draft: Draft, doomed: list[Member]) -> None:
    headings = {fold(member.name) for member in doomed if member.keyword == "section"}
    doomed = doomed + [
        member
        for member in draft.members
        if member.heading and fold(member.heading) in headings and member not in doomed
    ]
    draft.members = [member for member in draft.members if member not in doomed]
    draft.removed += tuple(doomed)
    _drop_dependents(draft, doomed)


def repeat_removals(draft: Draft) -> None:
    """Takes out what needs a removed member, from an inherited phase that has been laid over."""
    spellings = {
        form for each in draft.removed if each.keyword == "part" for form in part_spellings(each)
    }
    draft.members = [
        each for each in draft.members if not (only_loses(each) and fold(each.name) in spellings)
    ]
    back = {form for each in draft.parts for form in part_spellings(each)}
    back |= {fold(each.name) for each in draft.having("state")}
    _drop_dependents(draft, [each for each in draft.removed if fold(each.name) not in back])
    trim_entries(draft, replace(draft, members=[*draft.members, *draft.removed]), [])


def _drop_dependents(draft: Draft, doomed: list[Member]) -> None:
    gone = {form for each in doomed if each.keyword == "part" for form in part_spellings(each)}
    ended = {fold(each.name) for each in doomed if each.keyword == "state"}
    left = {form for each in draft.parts for form in part_spellings(each)}

    def verdict(test: v.KeyTest) -> bool | None:
        name = fold(test.part.text) if test.part else ""
        if name in gone | ended:
            return test.test == "none"
        word, _, rest = name.partition(" ")
        if name not in left and rest in {"not": ended, "per": gone}.get(word, ()):
            return word == "not"
        return None

    if gone or ended:
        _settle(draft, verdict)
    if carried := [each for each in draft.parts if fold(literal(each.field("on"))) in gone]:
        _drop(draft, carried)


def _settle(draft: Draft, verdict: Verdict) -> None:
    """Drops what can no longer hold, and takes tests that now always pass out of their keys."""

    def settled(element: Any) -> Any:
        key = getattr(element, "key", ())
        if any(verdict(test) is False for test in key):
            return None
        still_open = tuple(test for test in key if not verdict(test))
        return replace(element, key=still_open) if key else element

    for layers in draft.fields.values():
        layers[:] = [_filtered(field, settled) for field in layers]
    if (dies := draft.field("dies")) and (written := dies.one(v.BareKey)):
        # A part that is taken out was not destroyed, so its absence alone does not kill.
        switch = settled(v.Switch(written.tests))
        tests = switch.key if switch else ()
        draft.fields["dies"] = [replace(dies, value=v.BareKey(tests))] if tests else []
    doomed = []
    for index, member in enumerate(draft.members):
        if kept := settled(member):
            fields = [_filtered(field, settled) for field in member.fields]
            draft.members[index] = replace(kept, fields=fields)
        else:
            doomed.append(member)
    _drop(draft, doomed)


def _filtered(field: Field, change: Callable[[Any], Any]) -> Field:
    if (outcome := field.one(v.WrittenOutcome)) and any(term.key for term in outcome.damage):
        damage = tuple(filter(None, map(change, outcome.damage)))
        return replace(field, value=replace(outcome, damage=damage))
    if not isinstance(field.value, tuple):
        return field
    return replace(field, value=tuple(filter(None, map(change, field.value))))


def trim_entries(draft: Draft, before: Draft, own: list[Member]) -> None:
    """Takes out the entries that only switched removed states, and cuts inherited Multiattacks."""

    def is_spent(entry: Member) -> bool:
        fields = [(field.name, field.value) for field in entry.fields]
        return fields == [("becomes", ())] and not entry.prose

    _drop(draft, list(filter(is_spent, draft.entries)))
    _trim_multiattacks(draft, before, own)


def _trim_multiattacks(draft: Draft, before: Draft, own: list[Member]) -> None:
    """Takes the shares of removed entries and parts out of an inherited Multiattack."""
    entries, old_entries = draft.entries, before.entries
    parts = {form for part in draft.parts for form in part_spellings(part)}
    lost_parts = {form for part in before.parts for form in part_spellings(part)} - parts

    def remains(step: v.WrittenStep) -> bool:
        if step.per and noun_forms(step.per.text) & lost_parts:
            return False
        name = step.name.text
        return bool(entries_called(name, entries)) or not entries_called(name, old_entries)

    def trimmed(routine: v.Routine) -> v.Routine | None:
        steps = tuple(filter(remains, routine.steps))
        return v.Routine(steps) if steps else None

    members = []
    for member in draft.members:
        attacks = member.field("attacks")
        if attacks and attacks.value and member not in own:
            left = _filtered(attacks, trimmed)
            routines = left.many(v.Routine)
            if not routines:
                continue
            if left.value != attacks.value:
                # What is left of a routine may be only a piece of another.
                whole = [
                    one
                    for one in routines
                    if not any(set(one.steps) < set(other.steps) for other in routines)
                ]
                left = replace(left, value=tuple(dict.fromkeys(whole)))
            member = replace(member, fields=[left if f is attacks else f for f in member.fields])
        members.append(member)
    draft.members = members
