"""Compares what a compiled draft prints with the record's words."""

import re

from statblock.importers.lifting.compare import (
    adds_no_number,
    line_says_it_all,
    printed_words,
    same_words,
)
from statblock.importers.lifting.draft import Draft
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.model.vocabulary import SKILLS
from statblock.wording import statistics as printed
from statblock.wording.entries import entry_prose
from statblock.wording.voice import Voice


def verify(monster: Monster, draft: Draft) -> None:
    """Marks each choice by whether the compiled monster prints the record's words for it."""
    for line in draft.lines:
        printed_line = _printed_line(monster, line.subject.name)
        line.verified = line_says_it_all(line.subject.source, printed_line)
        if line.subject.name == "skills" and not monster.skills.keys() <= SKILLS.keys():
            # Stray words would pass for a skill of the designer's own, and be given a bonus.
            line.verified &= adds_no_number(line.subject.source, printed_line)
    for choice, entry in zip(draft.entries, monster.entries, strict=True):
        if not choice.verified:
            # The first release's words also fit a source that mixes the editions' formulas.
            style, source = choice.candidate.style, choice.candidate.expected or choice.subject.text
            voices = (Voice(monster, style, first_release=each) for each in (False, True))
            said = (printed_words(entry_prose(voice, entry)) for voice in voices)
            choice.verified = any(same_words(source, each) for each in said)


def _printed_line(monster: Monster, field: str) -> str:
    """Returns a field's printed words, with those that a source may have on the same line."""
    voice = Voice(monster)
    if field == "type line":
        return printed.subtitle(voice)
    lines = [printed.field_line(voice, field)]
    if field == "immunities":
        lines.append(printed.field_line(voice, "condition immunities"))
    elif field == "challenge":
        # Each number counts once, or the rating 0 would pass for 0 XP too.
        modern = printed.field_line(Voice(monster, "2024"), field)
        return f"{plain(modern.text)} {re.sub('[0-9]', '', plain(lines[0].text))}"
    return " ".join(plain(line.text) for line in lines)
