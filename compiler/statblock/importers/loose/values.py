"""Lines of a block as people type them, in the words that a book would print."""

import re

from statblock.importers.markup import from_markdown, tidy
from statblock.importers.readers.json_values import joined
from statblock.importers.saved_text import printable
from statblock.model.english import signed
from statblock.model.vocabulary import ABILITY_SPELLINGS, SIZES

_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u2060\ufeff]")
_DICE_SIGN = re.compile(r"(\dd\d{1,3}) ?([-+−–]) ?(?=\d)")
_EMPHASIS = re.compile(r"(?<!\\)\*")
_STRAY_STAR = re.compile(r"(?<![\\*])\*(?!\*)")
_SPELL_LIST_BULLET = re.compile(
    r"(?im)^- (?=\*{0,3}(?:at[ -]will|cantrips?\b|\d\d? ?/ ?\w|\d(?:st|nd|rd|th)[ -])[^:\n]{0,40}:)"
)
_SIZE_WORD = "|".join((*SIZES, "Titanic"))
_SIZE = re.compile(
    rf"(?:{_SIZE_WORD})(?:(?:,| or| to) (?:{_SIZE_WORD}|smaller|larger)){{0,5}}\b", re.IGNORECASE
)
_SIZE_BY_ABBREVIATION = {
    size[:length].lower(): size for size in SIZES for length in (1, 3, 4, None)
}
_ALIGNMENT = re.compile(
    r", ?(?=(?:lawful|neutral|chaotic|good|evil|unaligned|any|typically|usually|true)\b"
    r"(?![^()]{0,99}\)))",
    re.IGNORECASE,
)
_FRACTIONS = {
    **dict.fromkeys((".125", ".13", ".12", "⅛"), "1/8"),
    **dict.fromkeys((".25", "¼"), "1/4"),
    **dict.fromkeys((".5", "½"), "1/2"),
}


def visible(text: str) -> str:
    """With plain line ends, and without control codes or characters of no width."""
    return _INVISIBLE.sub("", printable(text)).replace("\r\n", "\n").replace("\r", "\n")


def prose(text: str) -> str:
    if not text:
        return ""
    lines = from_markdown(visible(text)).split("\n")
    text = "\n".join(map(_guard_lone_star, lines))
    return _DICE_SIGN.sub(r"\1 \2 ", _SPELL_LIST_BULLET.sub("", text))


def _guard_lone_star(line: str) -> str:
    """A star with no partner marks a footnote."""
    return _STRAY_STAR.sub(r"\\*", line) if line.count("*") == 1 else line


def one_line(text: str) -> str:
    return _EMPHASIS.sub("", prose(text)).replace("\n", " ").strip()


def plain_name(text: str) -> str:
    return one_line(text).replace("\\*", "*")


def rating(text: str) -> str:
    """Tools that sort by challenge store 1/4 as 0.25, and 3 as 3.0."""
    number, space, rest = re.sub(r"(?i)^cr:? ?", "", text).replace(" / ", "/").partition(" ")
    if decimal := re.fullmatch(r"(\d{0,3})[.,](\d{1,20})", number):
        number = f"{decimal[1].lstrip('0')}.{decimal[2].rstrip('0')}".rstrip(".") or "0"
    return _FRACTIONS.get(number, number) + space + rest


def size(text: str) -> str:
    return _SIZE_BY_ABBREVIATION.get(text.lower().rstrip("."), text)


def split_type_line(line: str) -> tuple[str, str, str]:
    """The size, type and alignment in "Large fiend (demon, shapechanger), chaotic evil"."""
    found = _SIZE.match(line)
    rest = line[found.end() :].strip() if found else line
    kind, *alignment = _ALIGNMENT.split(rest, maxsplit=1)
    return found[0] if found else "", kind.strip(" ,"), "".join(alignment)


def save_list(text: str) -> str:
    """With abilities abbreviated and every bonus signed."""
    return re.sub(
        r"\b[A-Za-z]{3,12}\b(?= [+−])",
        lambda word: ABILITY_SPELLINGS.get(word[0].lower(), word[0]).capitalize(),
        bonus_list(text),
    )


def bonus_list(text: str) -> str:
    return re.sub(
        r"(?<=[A-Za-z]):? ?(\+?[-−–]?) ?(\d{1,3})(?=[,;]|$| \()",
        lambda match: " " + signed(int(match[2]) * (-1 if match[1].strip("+") else 1)),
        tidy(text),
    )


def with_passive_perception(senses: str, passive: str) -> str:
    if not passive or re.search(rf"(?i)passive[a-z ():]{{0,25}}{re.escape(passive[:9])}", senses):
        return senses
    return joined((senses, f"passive Perception {passive}"))
