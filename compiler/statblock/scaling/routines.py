"""Spreads much greater damage over more attacks, so that no one weapon grows absurd."""

import re
from collections.abc import Iterator

from msgspec import Struct

from statblock.importers.readers.compiled.entries import step_source
from statblock.model.english import number_word
from statblock.model.entry import Entry, Step
from statblock.model.monster import Monster
from statblock.phrases.entries import EntryView, makes_attack_roll
from statblock.phrases.routines import COUNT, is_multiattack
from statblock.rules.entries import base_name, entries_called
from statblock.scaling.edits import Edit, replacing
from statblock.scaling.words import Words
from statblock.syntax import values as v
from statblock.syntax.tree import Declaration, Field, Member, locate

_TWO_ALIKE = re.compile(r"\b(two) (?:[\w'’-]+ ){0,3}attacks\b")
_ONE_OF_EACH = re.compile(r"\b(two) (?:\w+ )?attacks[:,] one with [\w ]+ and (one) with [\w ]+\.$")
_MOST_CHOICES = 3


class Routine(Struct, frozen=True):
    edits: tuple[Edit, ...] = ()
    ratio: float = 1
    """How many times as many attacks it makes."""


def longer_routine(declaration: Declaration, monster: Monster, attacks: int) -> Routine:
    """Returns its one Multiattack with so many attacks, if that has fewer and is plain to read."""
    found = [each for each in declaration.members if is_multiattack(each.name)]
    if len(found) != 1 or monster.phases:
        return Routine()
    if field := found[0].field("attacks"):
        return _in_field(field, monster, attacks)
    edits = tuple(_in_prose(found[0], attacks)) if attacks > 2 else ()
    return Routine(edits, attacks / 2 if edits else 1)


def new_routine(declaration: Declaration, monster: Monster, attacks: int) -> Routine:
    """Returns a Multiattack for a monster that has none."""
    names = list(
        dict.fromkeys(base_name(it.name) for it in monster.entries if _repeats(it, monster))
    )
    has_one = any(each.multiattack or is_multiattack(each.name) for each in monster.entries)
    if has_one or not names or attacks < 2 or monster.phases:
        return Routine()
    steps = (step_source(Step(name, attacks)) for name in names[:_MOST_CHOICES])
    at = next(each for each in declaration.members if each.keyword == "action").header.span.start
    text = f"action Multiattack\n    attacks: {', or '.join(steps)}\n\n  "
    return Routine((Edit(at, at, text),), attacks)


def _repeats(entry: Entry, monster: Monster) -> bool:
    """Tells whether it is an attack that could be made again, with no member for each."""
    counted = any(test.part and monster.part(test.part).count > 1 for test in entry.key)
    deals_damage = bool(EntryView(entry).hit_damage)
    return entry.section == "action" and deals_damage and not (entry.limit or counted)


def _in_field(field: Field, monster: Monster, attacks: int) -> Routine:
    edits, most = [], 0
    for routine in field.many(v.Routine):
        counts = {
            at: step.times.value if step.times else 1
            for at, step in enumerate(routine.steps)
            if any(map(makes_attack_roll, entries_called(step.name.text, monster.entries)))
        }
        most = max(most, total := sum(counts.values()))
        free = [
            at
            for at in counts
            for each in entries_called(routine.steps[at].name.text, monster.entries)
            if _repeats(each, monster)
        ]
        if total >= attacks or not free or any(step.per for step in routine.steps):
            return Routine()
        chosen = max(reversed(free), key=counts.__getitem__)
        step, number = routine.steps[chosen], str(counts[chosen] + attacks - total)
        if step.times:
            edits.append(replacing(locate(field.span, step.times.at), number))
        else:
            start = locate(field.span, step.name.at).start
            start -= field.span.source.text[start - 1] == '"'
            edits.append(Edit(start, start, f"{number} "))
    return Routine(tuple(edits), attacks / most) if most else Routine()


def _in_prose(entry: Member, attacks: int) -> Iterator[Edit]:
    if len(entry.prose) != 1:
        return
    words = Words(entry.prose[0].span)
    numbers = len(re.findall(rf"\b(?:{COUNT}|twice|both|[0-9]+)\b", words.text, re.IGNORECASE))
    alike = list(_TWO_ALIKE.finditer(words.text))
    if len(alike) == numbers:
        yield from (replacing(words.source(*it.span(1)), number_word(attacks)) for it in alike)
    elif numbers == 3 and (pair := _ONE_OF_EACH.search(words.text)):
        yield replacing(words.source(*pair.span(1)), number_word(attacks))
        yield replacing(words.source(*pair.span(2)), number_word(attacks - 1))
