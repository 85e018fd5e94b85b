"""Prose as 5etools entries, with a tag on everything that can be rolled."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from statblock.exporters import story
from statblock.model.english import fold
from statblock.model.prose import Paragraph, Prose, Run, Text, plain
from statblock.phrases.attacks import find_hit_bonuses
from statblock.phrases.damage import damage_follows
from statblock.phrases.dice import SIGN, RollPhrase, ascii_signs, find_dice, signed_number
from statblock.phrases.matching import replace_phrases
from statblock.phrases.saves import find_dcs
from statblock.wording.block import PrintedEntry, RoleRun
from statblock.wording.entries import limit_words
from statblock.wording.exports import keyed_name
from statblock.wording.plain_paragraphs import as_plain_paragraphs
from statblock.wording.sentences import LABELS

# 5etools puts strings into its pages as HTML, and has no escape of its own for tags.
_SPECIAL = re.compile(r"[<>{}|]|&(?=#?\w)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}

_KINDS = {"melee": "m", "ranged": "r", "melee or ranged": "m,r"}
_TAGS = {
    "to-hit": "hit",
    "dc": "dc",
    "save label": "actSave",
    "hit label": "h",
    "failure label": "actSaveFail",
    "success label": "actSaveSuccess",
    "failure or success label": "actSaveSuccessOrFail",
    "trigger label": "actTrigger",
    "miss label": "m",
    "hit or miss label": "hom",
    "nth failure label": "actSaveFail",
    "failure by label": "actSaveFailBy",
}
# A summoner's numbers, in the books' words. 5etools shows these words, and asks for the number.
_SUMMONERS = {
    ("worded to-hit", "your spell attack modifier"): "{@hitYourSpellAttack}",
    ("worded dc", "your spell save dc"): "{@dcYourSpellSave}",
}
_VARIABLES = {
    "the spell's level": "summonSpellLevel",
    "your class level": "summonClassLevel",
    "pb": "PB",
    "your proficiency bonus": "PB",
}
_NUMERIC = re.compile(r"[0-9]+(?:d[0-9]+)?")
_OWN_SPACE = re.compile(r"(\{@(?:h|m|hom)\}) ")
_ANY_LABEL = "|".join(LABELS)
# Without italics, a label counts only where a sentence begins: "Critical Hit:" is not one.
_LABEL = re.compile(rf"\{{@i ({_ANY_LABEL})\}}|(?:^|(?<=[.)] ))({_ANY_LABEL})")
_AFTER_ATTACK_TAG = re.compile(rf"(\{{@atkr? [\w,]+\}} )({SIGN}[0-9]{{1,3}})\b")
_RECHARGE = re.compile(r"(\()?\bRecharge (?:([1-5])[–-])?6\b(?(1)\))")


def escaped(words: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], f"&#{ord(found[0])};"), words)


def unstyled(text: Text) -> str:
    return escaped(plain(text))


def entry_name(printed: PrintedEntry) -> str:
    limit = printed.entry and printed.entry.limit
    if not limit or not limit.recharge:
        return _with_recharges(printed.name)
    name, rest = keyed_name(printed), limit_words(replace(limit, recharge=None))
    tag = _recharge(limit.recharge, in_parentheses=not rest)
    return f"{_with_recharges(name)} {f'({tag}, {escaped(rest)})' if rest else tag}".strip()


def _recharge(lowest: int, in_parentheses: bool) -> str:
    return f"{{@recharge {lowest}{'' if in_parentheses else '|m'}}}"


def _with_recharges(words: str) -> str:
    return _RECHARGE.sub(
        lambda found: _recharge(int(found[2] or 6), bool(found[1])), escaped(words)
    )


def tagged(text: Text) -> str:
    """Returns the text with its tags: by their roles for generated runs, else by their words."""
    pieces = []
    for address, runs in groupby(text, story.address):
        linked = tuple(runs)
        pieces.append(f"{{@link {unstyled(linked)}|{address}}}" if address else _unlinked(linked))
    return "".join(pieces).replace("\n", " ")


def _unlinked(text: Text) -> str:
    pieces = (
        "".join(map(_by_role, runs)) if has_role else _by_words(runs)
        for has_role, runs in groupby(text, lambda run: isinstance(run, RoleRun))
    )
    return _OWN_SPACE.sub(r"\1", "".join(pieces))


def _by_role(run: Run) -> str:
    match run:
        case RoleRun(role="attack roll label", value=str(kind)):
            return f"{{@atkr {_KINDS[kind]}}}"
        case RoleRun(role="weapon attack label" | "spell attack label", value=str(kind)):
            return f"{{@atk {','.join(code + run.role[0] for code in _KINDS[kind].split(','))}}}"
        case RoleRun(role="damage", value=str(dice)) if dice:
            return run.text.replace(dice, f"{{@damage {ascii_signs(dice)}}}")
        case RoleRun(role="worded damage"):
            return _worded_damage(run.text)
        case RoleRun(role="response label"):
            return "{@actResponse d}" if run.value else "{@actResponse}"
        case RoleRun() if (run.role, fold(run.text)) in _SUMMONERS:
            return _SUMMONERS[run.role, fold(run.text)]
        case RoleRun() if run.role in _TAGS:
            return "{@" + f"{_TAGS[run.role]} {run.value}".strip() + "}"
    return _emphasized(escaped(run.text), run.italic, run.bold)


def _worded_damage(amount: str) -> str:
    """Returns one roll if 5etools can ask for every missing number, else only the dice roll."""
    pieces = re.split(r"( [-+] )", ascii_signs(fold(amount)))
    if all(each in _VARIABLES or _NUMERIC.fullmatch(each) for each in pieces[::2]):
        formula = "".join(_VARIABLES.get(each, each) for each in pieces)
        if not amount.isdigit():
            return f"{{@damage {formula}|{escaped(amount)}}}"
    return _by_words([Run(amount)])


def _by_words(runs: Iterable[Run]) -> str:
    def dice(roll: RollPhrase) -> str:
        return f"{{@{'damage' if damage_follows(words, roll.end) else 'dice'} {roll.formula}}}"

    words = "".join(
        _emphasized(_with_recharges(plain(tuple(alike))), *style)
        for style, alike in groupby(runs, lambda run: (run.italic, run.bold))
    )
    words = _LABEL.sub(lambda found: _by_role(LABELS[found[1] or found[2]]), words)
    words = replace_phrases(words, find_hit_bonuses(words), lambda hit: f"{{@hit {hit.bonus}}}")
    words = _AFTER_ATTACK_TAG.sub(lambda hit: f"{hit[1]}{{@hit {signed_number(hit[2])}}}", words)
    dcs = (each for each in find_dcs(words) if each.standard)
    words = replace_phrases(words, dcs, lambda each: f"{{@dc {each.dc}}}")
    return replace_phrases(words, find_dice(words, countless=True), dice)


def _emphasized(words: str, italic: bool, bold: bool) -> str:
    inner = words.strip()
    marked = f"{{@i {inner}}}" if italic else inner
    return words.replace(inner, f"{{@b {marked}}}" if bold else marked, 1) if inner else words


def distinct(nodes: Iterable[Any]) -> list[Any]:
    """Returns the nodes without repeats, which many of the schema's lists forbid."""
    return list({repr(node): node for node in nodes}.values())


def entries(prose: Prose) -> list[Any]:
    """Returns the nodes. What follows a heading is inside it."""
    nodes: list[Any] = []
    under_heading = current = nodes
    for passage in story.passages(prose):
        first = passage[0]
        if first.kind not in story.HEADINGS:
            current += _nodes(passage)
            continue
        current = []
        section = {"type": "entries", "name": unstyled(first.runs), "entries": current}
        if first.kind == "heading":
            nodes.append(section)
            under_heading = current
        else:
            under_heading.append(section)
    return nodes


def _nodes(passage: Prose) -> list[Any]:
    first = passage[0]
    match first.kind:
        case "table":
            return [_table(first)]
        case "bullet" | "numbered":
            style = {"style": "list-decimal"} if first.kind == "numbered" else {}
            return [
                {"type": "list", **style, "items": [tagged(it.runs) for it in passage if it.runs]}
            ]
        case "read aloud":
            return [{"type": "insetReadaloud", "entries": entries(story.inside(passage))}]
        case "sidebar":
            name = {"name": unstyled(first.runs)} if first.runs else {}
            return [{"type": "inset", **name, "entries": entries(story.inside(passage))}]
        case "rule":
            return [{"type": "hr"}]
    # A string cannot hold a line break, so each line is one.
    lines = (line for each in as_plain_paragraphs(passage) for line in story.lines(each.runs))
    return [tagged(line) for line in lines if line]


def _table(table: Paragraph) -> dict[str, Any]:
    headings, *rows = table.rows or ((),)
    styles = [f"text-{each}" for each in story.alignments(table)]
    return {
        "type": "table",
        # 5etools makes a table rollable by the bare dice in its first heading.
        "colLabels": list(map(unstyled, headings)),
        **({"colStyles": styles} if styles else {}),
        "rows": [list(map(tagged, row)) for row in rows],
    }
