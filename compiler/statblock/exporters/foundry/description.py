"""Prose as the HTML of Foundry's editor, with dice that roll when clicked."""

import html
import re
from itertools import groupby

from statblock.model.prose import Paragraph, Prose, Run, Text, plain
from statblock.phrases.dice import RollPhrase, ascii_signs, find_dice
from statblock.phrases.matching import replace_phrases
from statblock.wording.block import RoleRun

# Foundry finds [[...]], @UUID[...] and &Reference[...] after decoding entities, but only
# within one text node.
_OPENS_COMMAND = re.compile(r"(\[|(?:@|&amp;)\w{1,40})(?=\[)")
_LISTS = {"bullet": "ul", "numbered": "ol"}


def as_html(prose: Prose) -> str:
    blocks = []
    for kind, paragraphs in groupby(prose, lambda paragraph: paragraph.kind):
        inside = "".join(map(_paragraph, paragraphs))
        blocks.append(f"<{tag}>{inside}</{tag}>" if (tag := _LISTS.get(kind)) else inside)
    return "".join(blocks)


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "table":
        rows = (_row(row, "td" if index else "th") for index, row in enumerate(paragraph.rows))
        return f"<table><tbody>{''.join(rows)}</tbody></table>"
    tag = "li" if paragraph.kind in _LISTS else "p"
    return f"<{tag}>{_inline(paragraph.runs)}</{tag}>" if paragraph.runs else ""


def _row(cells: tuple[Text, ...], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _inline(text: Text) -> str:
    pieces = []
    for (italic, bold), runs in groupby(text, lambda run: (run.italic, run.bold)):
        alike = groupby(runs, lambda run: isinstance(run, RoleRun))
        words = "".join(
            "".join(map(_by_role, each)) if has_role else _by_words(plain(tuple(each)))
            for has_role, each in alike
        )
        words = f"<em>{words}</em>" if italic else words
        pieces.append(f"<strong>{words}</strong>" if bold else words)
    return "".join(pieces)


def _by_role(run: Run) -> str:
    if isinstance(run, RoleRun) and run.role == "damage" and run.value:
        return run.text.replace(str(run.value), _button(str(run.value)))
    return _by_words(run.text)


def _by_words(words: str) -> str:
    def button(dice: RollPhrase) -> str:
        made = _button(words[dice.start : dice.end])
        return f"<span>{made}</span>" if words.endswith("[", 0, dice.start) else made

    words = _OPENS_COMMAND.sub(r"\1<span></span>", html.escape(words, quote=False))
    return replace_phrases(words, find_dice(words), button)


def _button(dice: str) -> str:
    return f"[[/r {ascii_signs(dice)}]]{{{dice}}}"
