"""What a typesetter does to typed words: curly quotes, unbroken numbers, and the order of names."""

import re

from msgspec.structs import replace

from statblock.model.prose import Prose, Run
from statblock.model.slug import slug

_ARTICLE = re.compile(r"^(?:the|an?) +(?=\S)", re.IGNORECASE)
_FIRST_LETTER = re.compile(r"""["'“‘„«¿¡]?[^\W\d_][\u0300-\u036f]*""")
_DIGITS = re.compile(r"[0-9]+")

_UNBREAKING_HYPHEN = "\u2011"
_TYPED_QUOTE = re.compile("['\"]")
_DOUBLE_QUOTES = (
    dict.fromkeys(("de", "cs", "sk", "sl", "bg", "lt", "et", "is"), "„“")
    | dict.fromkeys(("pl", "hu", "ro", "hr"), "„”")
    | dict.fromkeys(("sv", "fi"), "””")
    | dict.fromkeys(("fr", "ru", "uk", "el", "no", "nb"), "«»")
)
_BEFORE_AN_OPENING = "([{—–-/“‘„«"
_ELISION = re.compile(
    r"(?:t(?:is|was|were|will|would|ill?)|em|n|twixt|tween|neath|[0-9]{2}s)\b", re.IGNORECASE
)
_NEXT_QUOTE = {
    "'": re.compile(r"(?<=\s)'(?=\w)|(?P<closes>(?<=\S)'(?!\w))"),
    '"': re.compile(r'(?<=\s)"(?=\S)|(?P<closes>")'),
}

_NUMBER = r"[0-9]{1,9}(?:[,./–][0-9]{1,4}){0,3}"
_DICE = r"[0-9]{0,4}d[0-9]{1,4}(?: [+−-] [0-9]{1,4}\b)?"
_UNITS = r"ft|feet|foot|m|km|miles?|meters?|lbs?|kg|[cspeg]p|[CSPEG]P|XP|HP|hp"
_UNITS += r"|inch(?:es)?|pounds?|rounds?|minutes?|hours?|days?"
_UNBROKEN = re.compile(
    rf"""(?<![\w\u2011]) [(“‘]? (?:
        (?:(?:Hit|Failure|Success):\ )? {_NUMBER}\ \({_DICE.replace(" ", "[ ]")}\)
      | [0-9]{{0,4}}d[0-9]{{1,4}}\ [+−-]\ [0-9]{{1,4}}\b
      | {_NUMBER}\ (?:{_UNITS})\b
      | {_NUMBER}-(?:foot|meter|mile|inch)\b
      | [+−][0-9]{{1,2}}\ to\b(?:\ hit\b)?
      | \w{{1,20}}\ [†‡]
      | (?:Hit|Failure|Success):\ [A-Z][a-z]{{0,9}}\b
      | (?:Hit:|DC|AC|CR|XP|HP|Recharge|[Pp]assive\ Perception|[Pp]age|p\.)\ {_NUMBER}\b
      | [A-Z][A-Za-z]{{1,13}}\ [+−][0-9]{{1,3}}\b
      | [^\W\d_]{{2,14}}\ {_NUMBER}(?:\ each\b|(?=[,;)](?![0-9])|$))
      | \w{{1,20}}(?:\u2011\w{{1,20}}){{1,3}}
    ) [.,;:)”’]{{0,3}}""",
    re.VERBOSE,
)
_MAY_BE_UNBROKEN = re.compile("[0-9\u2011†‡:]")


def curled(words: str, language: str = "en") -> str:
    """Returns typed words as they print, at the same length. Feet and inches stay straight."""
    # No font has this hyphen. `unbroken_phrases` keeps its word whole.
    words = words.replace(_UNBREAKING_HYPHEN, "-")
    if "'" not in words and '"' not in words:
        return words
    double = _DOUBLE_QUOTES.get(language.lower().partition("-")[0], "“”")
    marks = {'"': double, "'": "‚‘" if double == "„“" else "‘’"}
    printed, is_open = list(words), {"'": False, '"': False}
    for found in _TYPED_QUOTE.finditer(words):
        at, mark = found.span()[0], found[0]
        before, after = printed[at - 1] if at else " ", words[at + 1 : at + 2] or " "
        begins = before.isspace() or (before in _BEFORE_AN_OPENING and not is_open[mark])
        if begins and not after.isspace():
            elides = mark == "'" and _ELISION.match(words, at + 1)
            printed[at] = "’" if elides else marks[mark][0]
            is_open[mark] |= not elides
        elif mark == "'" and after.isalpha():
            printed[at] = "’"
        elif not (before.isnumeric() and _is_a_measure(words, at, is_open[mark])):
            printed[at] = "’" if mark == "'" and not is_open[mark] else marks[mark][1]
            is_open[mark] = False
    return "".join(printed)


def _is_a_measure(words: str, at: int, is_open: bool) -> bool:
    """Tells whether a mark after a number means feet or inches, rather than closing a quotation."""
    if not is_open or words[at + 1 : at + 2].isdigit():
        return True
    following = _NEXT_QUOTE[words[at]].search(words, at + 1)
    return bool(following and following["closes"])


def unbroken_phrases(words: str) -> list[tuple[int, int]]:
    """Returns where the phrases start and end that no line may break in, such as "30 ft."."""
    return [it.span() for it in _UNBROKEN.finditer(words)] if _MAY_BE_UNBROKEN.search(words) else []


def filing_key(name: str) -> tuple[str, str]:
    """Returns what a name is sorted by: not its article, and its numbers by their value."""
    # A space sorts first, so "Wight, Elder" and "Wight, Young" stand together, before "Wight Lord".
    words = " ".join(map(slug, _ARTICLE.sub("", name).split(", ")))
    return _DIGITS.sub(lambda it: it[0].zfill(12), words), slug(name)


class Initial(Run, frozen=True, kw_only=True):
    """A chapter's first letter, with any quotation mark before it."""

    initial: bool


def with_initial(prose: Prose) -> Prose:
    """Sets apart the first letter of the first paragraph of running text."""
    at = next((n for n, it in enumerate(prose) if it.kind == "text" and not it.in_sidebar), None)
    if at is None or not prose[at].runs:
        return prose
    first, *rest = prose[at].runs
    letter = _FIRST_LETTER.match(first.text)
    if not letter:
        return prose
    initial = Initial(letter[0], first.italic, first.bold, link=first.link, initial=True)
    runs = (initial, replace(first, text=first.text[letter.end() :]), *rest)
    return (*prose[:at], replace(prose[at], runs=runs), *prose[at + 1 :])
