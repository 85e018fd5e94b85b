"""Recognizes how a line begins: with a keyword, with a field's label, or nearly with one."""

import re

from msgspec import Struct

from statblock.diagnostics.suggest import nearest
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import CONTEXTS, ENCOUNTER, ENTRY, MONSTER, PHASE_FIELDS, Context
from statblock.syntax.grammar import parse
from statblock.syntax.values import SpellLabel

DECLARATION_KEYWORDS = ("monster", "template", "table", "book", "encounter", "use")
MEMBER_KEYWORDS = ("part", *SECTION_HEADINGS, "section", "lore")
LATER_KEYWORDS = ("state", "phase", "secrets")
"""Those that released files lacked. They count only in lower case, and never end prose."""
PROSE_KEYWORDS = ("lore", "secrets")
BOOK_KEYWORDS = ("chapter",)

_LONGEST_LABEL = 40
_MOST_WORDS = 4
_OWN_LINE = re.compile(r"(add\s+)?line(?=\s+[^\s:])")
_ROUND = re.compile(r"round(?=\s+[0-9]+\s*$)", re.IGNORECASE)
_WORD = re.compile(r"[^\s:]+")


class Label(Struct, frozen=True):
    """A keyword or a field's label. `length` is its length as written, without the colon."""

    name: str
    length: int
    adds: bool = False
    spells: SpellLabel | None = None


def written_label(text: str) -> str:
    """Returns the few words before a colon, if the line has them."""
    colon = text.find(":", 0, _LONGEST_LABEL)
    label = text[: max(colon, 0)]
    return label if len(label.split()) <= _MOST_WORDS and not label.endswith("\\") else ""


def known_label(written: str, context: Context) -> Label | None:
    words = written.lower().split()
    adds = context is MONSTER and words[:1] == ["add"]
    name = context.labels.get(" ".join(words[1:] if adds else words))
    if name and (written.islower() or not context.fields[name].added_later):
        return Label(name, len(written), adds)
    if context is MONSTER and (line := _OWN_LINE.match(written)):
        return Label("line", line.end())
    if context is ENCOUNTER and (later := _ROUND.match(written)):
        return Label("round", later.end())
    if context is ENTRY and written:
        spells = parse("spell_label", written)
        if isinstance(spells, SpellLabel):
            return Label("spells", len(written), spells=spells)
    return None


def homes_of(written: str, context: Context) -> list[str]:
    """Names where a label can stand, unless it can stand in `context` once it is in lower case."""
    if known_label(written.lower(), context):
        return []
    found = ((other, known_label(written, other)) for other in CONTEXTS)
    return [
        "a phase" if label.name in PHASE_FIELDS else other.noun for other, label in found if label
    ]


def field_label(text: str, context: Context) -> Label | None:
    is_own_line = context is MONSTER and text.startswith("line ") and ":" in text
    words, colon, _ = text.partition(":")
    written = words if colon and words in context.labels else written_label(text)
    return known_label(text if is_own_line else written, context)


def interrupts(text: str, context: Context) -> bool:
    """Tells whether a line begins with a label that ends the value above it."""
    label = field_label(text, context)
    return label is not None and not context.fields[label.name].added_later


def label_without_colon(text: str, context: Context) -> Label | None:
    for end in reversed(_word_ends(text, _MOST_WORDS)):
        label = known_label(text[:end], context)
        # An entry's prose may begin with any word that was no label at the release.
        if label and not (context is ENTRY and context.fields[label.name].added_later):
            return label
    return None


def similar_label(written: str, context: Context) -> str | None:
    """Finds the spelling of a label that this one is within a few slips of."""
    may_be_prose = context is ENTRY and not written[0].islower()
    known = [
        label
        for label, name in context.labels.items()
        if not (may_be_prose and context.fields[name].added_later)
    ]
    if context is MONSTER:
        known += [f"add {label}" for label in known]
    if context is ENTRY:
        known += ["at will", "cantrips (at will)"]
        if numbers := re.findall("[0-9]+", written):
            first, last = numbers[0], numbers[-1]
            known += [f"{first}/day", f"{first}/day each", f"level {first} ({last} slots)"]
    if context is ENCOUNTER:
        known += [f"round {number}" for number in re.findall("[0-9]+", written)]
    return nearest(" ".join(written.split()), known, edits=2)


def keyword(text: str, keywords: tuple[str, ...]) -> Label | None:
    for end in reversed(_word_ends(text, 2)):
        if (name := " ".join(text[:end].lower().split())) in keywords:
            return Label(name, end)
    return None


def later_keyword(text: str) -> Label | None:
    found = keyword(text, LATER_KEYWORDS)
    return found if found and text.startswith(found.name) else None


def similar_keyword(text: str, keywords: tuple[str, ...]) -> Label | None:
    for end in reversed(_word_ends(text, 2)):
        if name := nearest(text[:end], keywords):
            return Label(name, end)
    return None


def _word_ends(text: str, most: int) -> list[int]:
    words = _WORD.finditer(text[:_LONGEST_LABEL].partition(":")[0])
    return [word.end() for word, _ in zip(words, range(most), strict=False)]
