"""Prose as 5etools entries, with a tag on everything that can be rolled."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from statblock.model.prose import Paragraph, Prose, Text, plain
from statblock.model.vocabulary import ABILITIES

# 5etools puts strings into its pages as HTML, and has no escape of its own for tags.
_SPECIAL = re.compile(r"[<>{}|]|&(?=#?\w)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}

_REACHES = {"Melee": "m", "Ranged": "r", "Melee or Ranged": "m,r"}
_LABELS = {
    **{
        f"{reach} {means} Attack:": "{@atk " + re.sub(r"\w", rf"\g<0>{letter}", code) + "}"
        for reach, code in _REACHES.items()
        for means, letter in (("Weapon", "w"), ("Spell", "s"))
    },
    **{f"{reach} Attack Roll:": f"{{@atkr {code}}}" for reach, code in _REACHES.items()},
    **{f"{name} Saving Throw:": f"{{@actSave {code}}}" for code, name in ABILITIES.items()},
    "Hit:": "{@h}",
    "Failure:": "{@actSaveFail}",
    "Success:": "{@actSaveSuccess}",
    "Failure or Success:": "{@actSaveSuccessOrFail}",
}
_ANY_LABEL = "|".join(_LABELS)
# Without italics, a label counts only where a sentence begins: "Critical Hit:" is not one.
_LABEL = re.compile(rf"\{{@i ({_ANY_LABEL})\}}|(?:^|(?<=[.)] ))({_ANY_LABEL})")
_BONUS = re.compile(r"(?<!\w)[+−-]\d+(?= to hit\b)")
_BONUS_AFTER_LABEL = re.compile(r"(\{@atkr? [\w,]+\} )([+−-]\d+)\b")
_DC = re.compile(r"\bDC (\d+)\b")
_DICE = re.compile(r"\b\d*d[1-9]\d*(?: ?[+−–-] ?\d+(?:d[1-9]\d*)?\b)*\b")
_DAMAGE_FOLLOWS = re.compile(r"\)?(?: \w+,?){0,3} damage\b", re.IGNORECASE)
_RECHARGE = re.compile(r"(\()?\bRecharge (?:([1-5])[–-])?6\b(?(1)\))")


def escaped(words: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], f"&#{ord(found[0])};"), words)


def unstyled(text: Text) -> str:
    return escaped(plain(text))


def entry_name(words: str) -> str:
    def tag(found: re.Match[str]) -> str:
        # "m" asks for the words without parentheses.
        return f"{{@recharge {found[2] or 6}{'' if found[1] else '|m'}}}"

    return _RECHARGE.sub(tag, escaped(words))


def tagged(text: Text) -> str:
    words = "".join(
        _emphasized(entry_name(plain(tuple(runs))), *style)
        for style, runs in groupby(text, lambda run: (run.italic, run.bold))
    )
    words = _LABEL.sub(lambda found: _LABELS[found[1] or found[2]], words)
    words = words.replace("{@h} ", "{@h}")
    words = _BONUS.sub(lambda found: _hit(found[0]), words)
    words = _BONUS_AFTER_LABEL.sub(lambda found: found[1] + _hit(found[2]), words)
    return _DICE.sub(_dice, _DC.sub(r"{@dc \1}", words))


def _emphasized(words: str, italic: bool, bold: bool) -> str:
    inner = marked = words.strip()
    for letter in "i" * italic + "b" * bold:
        marked = f"{{@{letter} {marked}}}"
    return words.replace(inner, marked, 1) if inner else words


def _hit(bonus: str) -> str:
    return f"{{@hit {bonus.replace('−', '-').removeprefix('+')}}}"


def _dice(found: re.Match[str]) -> str:
    tag = "damage" if _DAMAGE_FOLLOWS.match(found.string, found.end()) else "dice"
    return f"{{@{tag} {re.sub('[−–]', '-', found[0])}}}"


def distinct(nodes: Iterable[Any]) -> list[Any]:
    """Many of the schema's lists allow no item twice."""
    return list({repr(node): node for node in nodes}.values())


def entries(prose: Prose) -> list[Any]:
    nodes: list[Any] = []
    for kind, paragraphs in groupby(prose, lambda paragraph: paragraph.kind):
        if kind == "table":
            nodes += map(_table, paragraphs)
            continue
        lines = [tagged(paragraph.runs) for paragraph in paragraphs if paragraph.runs]
        if kind == "bullet":
            nodes.append({"type": "list", "items": lines})
        elif kind == "numbered":
            nodes.append({"type": "list", "style": "list-decimal", "items": lines})
        else:
            nodes += lines
    return nodes


def _table(table: Paragraph) -> dict[str, Any]:
    headings, *rows = table.rows or ((),)
    return {
        "type": "table",
        # 5etools makes a table rollable by the bare dice in its first heading.
        "colLabels": list(map(unstyled, headings)),
        "rows": [list(map(tagged, row)) for row in rows],
    }
