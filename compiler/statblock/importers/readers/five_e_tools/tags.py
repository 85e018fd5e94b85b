"""Inline tags, such as {@spell light|PHB|a light}, as the words that 5etools shows for them."""

import re
from collections.abc import Callable
from typing import Any

from statblock.importers.document import UnreadableError
from statblock.importers.loose.lines import recharge
from statblock.importers.loose.values import bonus, joined, unmarked, whole_number
from statblock.importers.markup import from_markdown, literal
from statblock.limits import DEEPEST
from statblock.model.english import signed
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS
from statblock.rules.numbers import modifier

_TOKEN = re.compile(r"(\{@\w+ ?|[{}|])")
_LABELS = {
    "h": "*Hit:* ",
    "m": "*Miss:* ",
    "hom": "*Hit or Miss:* ",
    "actSaveSuccess": "*Success:*",
    "actSaveSuccessOrFail": "*Failure or Success:*",
    "actTrigger": "*Trigger:*",
}
_DEFAULT_TEXT = {
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
    "coinflip": "flip a coin",
}
# Which argument holds the display text. A link to a record has it third, after name and source.
_DISPLAY_POSITION = {
    **dict.fromkeys(("filter", "link", "5etools", "5etoolsImg", "book", "adventure", "area"), 0),
    **dict.fromkeys(("color", "highlight", "style", "font", "loader", "homebrew", "tip"), 0),
    **dict.fromkeys(("dice", "damage", "autodice"), 1),
    "deity": 3,
    "card": 3,
    "quickref": 4,
    "subclass": 4,
    "classFeature": 5,
    "subclassFeature": 7,
}
_EMPHASIS = {"b": "**", "bold": "**", "i": "*", "italic": "*", "note": "*"}
_VARIABLES = {"summonSpellLevel": "the spell's level", "summonClassLevel": "your class level"}
_REACHES = {"m": "Melee", "r": "Ranged", "g": "Magical", "a": "Area"}
_MEANS = {"w": "Weapon", "s": "Spell", "p": "Power"}
_FAILURES = {"1": "First", "2": "Second", "3": "Third", "4": "Fourth", "5": "Fifth"}


def marked_text(stored: Any) -> str:
    return "" if stored is None else from_markdown(expanded(str(stored)))


def plain_text(stored: Any) -> str:
    return unmarked(marked_text(stored))


def expanded(stored: str) -> str:
    """Replaces each tag with its words, and leaves spaces, HTML and entities as they were."""
    text = literal(stored)
    if "{@" not in text:
        return text
    # For each open brace: its tag's name, and its arguments so far, in pieces.
    stack: list[tuple[str, list[list[str]]]] = [("", [[]])]

    def close() -> None:
        tag, pieces = stack.pop()
        arguments = ["".join(argument) for argument in pieces]
        stack[-1][1][-1].append(_shown(tag, arguments) if tag else f"{{{arguments[0]}}}")

    for token in _TOKEN.split(text):
        if token.startswith("{"):
            stack.append((token[2:].strip(), [[]]))
            if len(stack) > DEEPEST:
                raise UnreadableError("Its text opens many tags and does not close them.")
        elif token == "}" and len(stack) > 1:
            close()
        elif token == "|" and stack[-1][0]:
            stack[-1][1].append([])
        else:
            stack[-1][1][-1].append(token)
    while len(stack) > 1:
        close()
    return "".join(stack[0][1][0])


def _shown(tag: str, given: list[str]) -> str:
    arguments = [argument.strip() for argument in given] + [""] * 8
    if tag in _LABELS:
        return _LABELS[tag]
    if tag in _DEFAULT_TEXT:
        return arguments[0] or _DEFAULT_TEXT[tag]
    if tag in _EMPHASIS:
        return _emphasized("|".join(given), _EMPHASIS[tag])
    if tag in _WORDINGS:
        return _WORDINGS[tag](arguments)
    shown = arguments[_DISPLAY_POSITION.get(tag, 2)] or arguments[0]
    for variable, words in _VARIABLES.items():
        shown = shown.replace(variable, words)
    return shown


def _emphasized(text: str, mark: str) -> str:
    """Puts the marks against the words. Italics within italics go, as they would read as bold."""
    inner = text.strip()
    if mark == "*" and "**" not in inner:
        inner = re.sub(r"(?<!\\)\*", "", inner)
    return text.replace(text.strip(), f"{mark}{inner}{mark}", 1) if inner else text


def attack_label(codes: str, noun: str = "Attack") -> str:
    """Returns "*Melee or Ranged Weapon Attack:*" for the codes "mw,rw"."""
    letters = dict.fromkeys(codes.lower())
    reach = joined((_REACHES.get(letter) for letter in letters), " or ")
    means = joined((_MEANS.get(letter) for letter in letters), " or ")
    return f"*{joined([reach, means, noun], ' ')}:*"


def ability_name(code: str) -> str:
    ability = ABILITY_SPELLINGS.get(code.lower())
    return ABILITIES[ability] if ability else code


def _score(arguments: list[str]) -> str:
    score = whole_number(arguments[0].rpartition(" ")[2])
    return arguments[1] or (
        arguments[0] if score is None else f"{score} ({signed(modifier(score))})"
    )


_WORDINGS: dict[str, Callable[[list[str]], str]] = {
    "atk": lambda a: attack_label(a[0]),
    "atkr": lambda a: attack_label(a[0], "Attack Roll"),
    "actSave": lambda a: f"*{ability_name(a[0])} Saving Throw:*",
    "actSaveFail": lambda a: f"*{joined([_FAILURES.get(a[0]), 'Failure'], ' ')}:*",
    "actSaveFailBy": lambda a: f"*Failure by {a[0]} or More:*",
    "actResponse": lambda a: "*Response*—" if "d" in a[0] else "*Response:*",
    "dc": lambda a: f"DC {a[1] or a[0]}",
    "recharge": lambda a: recharge(a[0]) if "m" in a[1] else f"({recharge(a[0])})",
    "chance": lambda a: a[1] or f"{a[0]} percent",
    "ability": _score,
    "unit": lambda a: a[1] if a[0] == "1" else a[2] or a[1],
    **dict.fromkeys(("hit", "d20", "initiative"), lambda a: a[1] or bonus(a[0])),
    **dict.fromkeys(("savingThrow", "skillCheck"), lambda a: a[1] or bonus(a[0].split(" ")[-1])),
    **dict.fromkeys(("scaledice", "scaledamage"), lambda a: a[4] or a[2] or a[0]),
    **dict.fromkeys(("footnote", "help"), lambda a: f"{a[0]} ({a[1]})" if a[1] else a[0]),
}
