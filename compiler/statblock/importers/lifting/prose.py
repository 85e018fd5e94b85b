"""A record's text in, the language's prose out: escaped, wrapped, and with numbers in braces."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from statblock.importers.lifting.facts import Facts, casting_ability
from statblock.model.base import Ability
from statblock.model.dice import Roll, format_dice
from statblock.model.english import capitalize, number_word, plural
from statblock.model.fields import ENTRY, MONSTER
from statblock.model.prose import ParagraphKind
from statblock.phrases.attacks import BonusPhrase, find_hit_bonuses
from statblock.phrases.dice import RollPhrase, ascii_signs, average, find_rolls
from statblock.phrases.matching import Phrase, replace_phrases
from statblock.phrases.saves import DcPhrase, find_dcs
from statblock.rules import numbers
from statblock.syntax import labels
from statblock.syntax.formatter import WIDTH, wrap

PHYSICAL = ("bludgeoning", "piercing", "slashing")
_PHYSICAL_FOLLOWS = re.compile(f" (?:{'|'.join(PHYSICAL)}) ", re.IGNORECASE)


def escaped(text: str) -> str:
    """Returns the text with its braces and its stray backslashes escaped."""
    # A record's own escapes are a backslash before a star, a bar or itself.
    return re.sub(r"(\\[*\\|])|[\\{}]", lambda each: each[1] or f"\\{each[0]}", text)


def as_words(source: str) -> str:
    """Returns an outcome that is only words, escaped so that it is not read as damage."""
    return re.sub(r"^(?=[0-9+]|d[0-9])", r"\\", source)


def roll_source(roll: RollPhrase, text: str, ability: Ability | None) -> str:
    """Returns the dice with the ability for a bonus, or the words if their average is wrong."""
    if not roll.dice or average(roll.dice, roll.bonus) != roll.stated:
        return text[roll.start : roll.end]
    if ability:
        return f"{format_dice(Roll(0, roll.dice))} + {ability}"
    return ascii_signs(format_dice(Roll(0, roll.dice, roll.bonus)))


def with_formulas(
    text: str, facts: Facts, attacks_with: Ability | None = None, whole: str = ""
) -> str:
    """Returns the text escaped, with braces for the name and each number that the rules explain.

    `whole` is the entry that the text is a piece of.
    """
    whole = whole or text
    casts_with = casting_ability(whole) or (facts.casts_with if "spell save" in whole else None)
    text = _with_names(escaped(text), facts)

    def formula(phrase: Phrase) -> str:
        words = text[phrase.start : phrase.end]
        match phrase:
            case RollPhrase(standard=True):
                physical = _PHYSICAL_FOLLOWS.match(text, phrase.end)
                adds = attacks_with or ("str" if physical else None)
                fits = adds is not None and facts.modifiers[adds] == phrase.bonus != 0
                return f"{{{roll_source(phrase, text, adds if fits else None)}}}"
            case DcPhrase(standard=True) if words.startswith("escape"):
                return "{escape dc}"
            case DcPhrase(standard=True):
                ability = _dc_ability(phrase, text, whole, facts, casts_with)
                return f"{{dc {ability}}}" if ability else words
            case BonusPhrase(for_spells=True) if casts_with in facts.giving(phrase.bonus):
                return f"{{attack {casts_with}}}"
        return words

    dcs = (_with_escape(dc, text, facts) for dc in find_dcs(text))
    phrases = (*find_rolls(text), *dcs, *find_hit_bonuses(text))
    return replace_phrases(text, sorted(phrases, key=lambda each: each.start), formula)


def _dc_ability(
    dc: DcPhrase, text: str, whole: str, facts: Facts, named: Ability | None
) -> Ability | None:
    """Judges the DC where it stands in the whole entry, which may say more of its effect."""
    same = [each for each in _dcs_in(whole) if (each.dc, each.ability) == (dc.dc, dc.ability)]
    return facts.dc_ability(*((same[0], whole) if len(same) == 1 else (dc, text)), named)


@lru_cache(maxsize=1)
def _dcs_in(text: str) -> list[DcPhrase]:
    return list(find_dcs(text))


def _with_escape(dc: DcPhrase, text: str, facts: Facts) -> DcPhrase:
    """Returns the DC with the word "escape" before it, if Strength explains it."""
    explained = dc.purpose == "escape" and dc.dc == numbers.escape_dc(facts.modifiers["str"])
    if explained and text.endswith("escape ", 0, dc.start):
        return replace(dc, start=dc.start - len("escape "))
    return dc


def _with_names(text: str, facts: Facts) -> str:
    """Returns the text with braces for the monster's name and for the counts of its parts."""
    called = re.escape(escaped(facts.called))
    text = re.sub(rf"(?<![\w\\]){called}(?![\w-])", "{name}", text)
    if facts.called != capitalize(facts.called):
        text = re.sub(rf"(?<![\w\\]){capitalize(called)}(?![\w-])", "{Name}", text)
    for part in facts.parts:
        if part.count > 1:
            count = rf"\b{number_word(part.count)}(?= {re.escape(plural(part.name))}\b)"
            text = re.sub(count, f"{{count {escaped(part.name)}}}", text)
    return text


def prose_lines(text: str, opens_entry: bool = True) -> list[str]:
    """Returns the rows of source for text that is already escaped."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    rows: list[str] = []
    previous = ""
    for line, kind in zip(lines, _kinds(lines), strict=True):
        if rows and (kind == "text" or kind != previous):
            rows.append("")
        if kind == "text":
            line = _as_paragraph(line, first=opens_entry and not rows)
        first, *rest = [line] if kind == "table" else map(_as_prose, wrap(line, WIDTH - 6))
        rows += [first, *(("" if kind == "text" else "  ") + row for row in rest)]
        previous = kind
    return rows


def _as_prose(row: str) -> str:
    """Returns the row escaped, if it would be taken for a field that is out of place."""
    may_be_field = ":" in row and row[0].islower()
    is_field = may_be_field and any(labels.field_label(row, each) for each in (ENTRY, MONSTER))
    return f"\\{row}" if is_field else row


def _kinds(lines: list[str]) -> Iterator[ParagraphKind]:
    """Yields each line's kind. Lines that count up from 1 make a list; one number does not."""
    number = 0
    for line, following in pairwise([*lines, ""]):
        if number and line.startswith(f"{number + 1}. "):
            number += 1
        else:
            begins = not number and line.startswith("1. ") and following.startswith("2. ")
            number = 1 if begins else 0
        if number:
            yield "numbered"
        else:
            yield "bullet" if line.startswith("- ") else "table" if line[0] == "|" else "text"


def _as_paragraph(line: str, first: bool) -> str:
    """Returns the line escaped so that it is not read as a comment, a list item or a field."""
    line = re.sub(r"^([0-9]{1,3})\.(?=\s)", r"\1\\.", line)
    if re.match(r"[#*•](\s|$)", line):
        return f"\\{line}"
    label = labels.written_label(line) if first else ""
    if label and (
        line[0].islower() or labels.known_label(label, ENTRY) or labels.similar_label(label, ENTRY)
    ):
        line = line.replace(":", "\\:", 1)
    if first and line[0].islower() and labels.label_without_colon(line, ENTRY):
        return f"\\{line}"
    return line
