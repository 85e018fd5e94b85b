"""Cuts an attack or a save at labels such as "Miss:", and writes each outcome as a field."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from statblock.importers.lifting.candidate import field_rows
from statblock.importers.lifting.facts import Facts
from statblock.importers.lifting.prose import (
    PHYSICAL,
    as_words,
    prose_lines,
    roll_source,
    with_formulas,
)
from statblock.importers.lifting.worded import worded_damage
from statblock.model.base import Ability
from statblock.phrases.damage import DamagePhrase, damage_at

AFTER_LABEL = r"(?::\*{0,3}|\*{1,3}:?)\s"
"""Its colon, within or after any emphasis."""
_OUTCOME = (
    r"Hit(?: or Miss)?|Miss|Success|(?:First|Second) Failure|Subsequent Failures"
    r"|Failure(?: or Success| by 5 or More)?"
)
_LABEL = re.compile(rf"(?<=[.)!])\s\*{{0,3}}({_OUTCOME}){AFTER_LABEL}")
_TAIL = re.compile(r"$|[,.;]| ?\(| (?:and|or|plus)\b")
_HALF = re.compile(r"^Half damage\b")

Labelled = list[tuple[str, str]]
"""Each outcome's field and its words, in the order of the source."""


def cut_at_labels(text: str, first: str, fields: Sequence[str]) -> tuple[Labelled, str]:
    """Returns the outcomes in what follows the label of `first`, and any later paragraphs.

    There are none unless each label is of one of `fields`, and stands in their order.
    """
    pieces = _LABEL.split(text)
    names = [first, *(label.lower().removesuffix(" or more") for label in pieces[1::2])]
    *earlier, last = pieces[::2]
    if names != [each for each in fields if each in names] or "\n" in "".join(earlier):
        return [], text
    last, newline, rest = last.partition("\n")
    if last.endswith(":"):
        return [], text  # It leads into a list.
    words = (each.strip().removesuffix(".") for each in (*earlier, last))
    return list(zip(names, words, strict=True)), newline + rest


def outcome_rows(
    outcomes: Labelled, rest: str, facts: Facts, ability: Ability | None, whole: str
) -> Iterator[tuple[str, ...]]:
    """Yields the outcomes and the prose after them, with damage as terms and then as words."""
    closing = prose_lines(with_formulas(rest, facts, ability, whole))
    ways = [list(_sources(name, words, facts, ability, whole)) for name, words in outcomes]
    for choice in (0, -1) if any(len(each) > 1 for each in ways) else (0,):
        fields = (
            field_rows(name, each[choice]) for (name, _), each in zip(outcomes, ways, strict=True)
        )
        yield (*(row for rows in fields for row in rows), *closing)


def opening_damage(text: str) -> list[DamagePhrase]:
    return list(takewhile(lambda term: term.roll.standard, damage_at(text, 0, r"plus|\+")))


def _sources(
    field: str, text: str, facts: Facts, ability: Ability | None, whole: str
) -> Iterator[str]:
    """Yields the outcome as damage terms if it begins with them, and then as words alone."""
    if field in ("success", "miss") and _HALF.match(text):
        yield with_formulas(_HALF.sub("half", text), facts, whole=whole)
        return
    terms = opening_damage(text)
    if terms and _TAIL.match(text, terms[-1].end):
        first, *others = terms
        sources = [_damage_source(first, text, facts, ability)]
        sources += (_damage_source(term, text, facts, None) for term in others)
        yield " plus ".join(sources) + with_formulas(text[terms[-1].end :], facts, ability, whole)
    elif (worded := worded_damage(text)) and _TAIL.match(text, worded[1]):
        # As a term, a further "1d4" would print an average that the source lacks.
        more = with_formulas(text[worded[1] :], facts, whole=whole)
        yield worded[0] + re.sub(r"^ plus (?=[0-9]+d)", r" plus \\", more)
    yield as_words(with_formulas(text, facts, ability, whole))


def _damage_source(term: DamagePhrase, text: str, facts: Facts, ability: Ability | None) -> str:
    # With a modifier of 0, only a weapon's own damage can be taken to include it.
    shown = re.search("[-+]", term.roll.formula) or term.type in PHYSICAL
    adds = ability and facts.modifiers[ability] == term.roll.bonus and shown
    kind = f"{term.type} damage" if " or " in term.type else term.type
    return f"{roll_source(term.roll, text, ability if adds else None)} {kind}"
