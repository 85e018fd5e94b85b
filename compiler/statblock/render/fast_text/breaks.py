"""Where a line may break, by Unicode's rules (annex 14), in Latin, Greek and Cyrillic text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from statblock.render.fast_text.declining import DeclinedError

# Each kind of character that is not a letter to these rules, under Unicode's name for it.
_MEMBERS = {
    "SP": " ",
    "ZW": "\u200b",
    "WJ": "\u2060",
    "GL": "\xa0\u2011\u202f",
    "NU": "0123456789",
    "HY": "-",
    "BA": "–‐|\u2009",
    "B2": "—",
    "OP": "([{¿¡„‚",
    "CL": "}",
    "CP": ")]",
    "QU": "\"'‘’“”«»‹›",
    "EX": "!?",
    "IS": ",.:;",
    "SY": "/",
    "IN": "…",
    "PR": "+$\\−±£€¥",
    "PO": "%°′″¢‰",
    "ID": "\u2e80",
}
BOX = _MEMBERS["ID"]
"""Stands for a box in a line, around which a line breaks as around an ideograph."""
_KINDS = {character: kind for kind, members in _MEMBERS.items() for character in members}
_LETTERS = "!-~¦-¬®-³µ-ɏΆΈ-ώЀ-ѿḀ-ỿ•†‡™→←≤≥◆◇■□●○★☆"
_UNKNOWN = re.compile(f"[^{_LETTERS}{re.escape(''.join(_KINDS))}]")
_KEPT_TOGETHER = {
    (before, after)
    for befores, afters in (
        ("AL NU", "AL NU OP PR PO"),
        ("PR PO", "AL NU"),
        ("CP IS", "AL"),
        ("CP HY", "NU"),
        ("PR", "ID"),
        ("ID", "PO"),
    )
    for before in befores.split()
    for after in afters.split()
}
_NUMBER_SO_FAR = re.compile(r"[0-9][0-9/,.:;]*([)\]}]?)$")


def check_characters(text: str) -> None:
    if found := _UNKNOWN.search(text):
        raise DeclinedError("character", f"U+{ord(found[0]):04X}")


def breaks_in(text: str, start: int = 0) -> Iterator[int]:
    return (at for at in range(start + 1, len(text)) if may_break(text, at))


@lru_cache(maxsize=4096)
def may_break_between(last: str, first: str) -> bool:
    """For the ends of two boxes, of which WeasyPrint looks at no more."""
    return may_break(last + first, 1)


def may_break(text: str, at: int) -> bool:
    """Returns whether a line may begin with the character at this index."""
    before, after = _KINDS.get(text[at - 1], "AL"), _KINDS.get(text[at], "AL")
    is_spaced = before == "SP"
    if is_spaced and at > 1:
        before = _KINDS.get(text[at - 2], "AL")
    if after in ("SP", "ZW"):
        return False
    if before == "ZW":
        return True
    if after in ("WJ", "CL", "CP", "EX", "IS", "SY") or before == "OP":
        return False
    if (before, after) in (("QU", "OP"), ("B2", "B2")):
        return False
    if is_spaced:
        return True
    if after == "GL":
        return before in ("BA", "HY")
    if before in ("WJ", "GL", "QU") or after in ("QU", "BA", "HY", "IN"):
        return False
    return (before, after) not in _KEPT_TOGETHER and not _is_in_a_number(text, at, before, after)


def _is_in_a_number(text: str, at: int, before: str, after: str) -> bool:
    if before in ("PR", "PO") and after == "OP":
        return text[at + 1 : at + 2].isdigit()
    found = after in ("NU", "PR", "PO") and _NUMBER_SO_FAR.search(text, max(at - 40, 0), at)
    return bool(found and (after != "NU" or not found[1]))
