"""Prose as the HTML of Foundry's editor, with dice that roll when clicked."""

import html
import re
from itertools import groupby

from statblock.model.prose import Paragraph, Prose, Text

DICE = r"\b\d{1,4}d\d{1,4}\b(?: ?[+−–-] ?\d{1,4}(?:d\d{1,4})?\b)*"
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


def typed_dice(printed: str) -> str:
    return re.sub("[−–]", "-", printed)


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "table":
        rows = (
            "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in row)
            for index, row in enumerate(paragraph.rows)
            for tag in ["td" if index else "th"]
        )
        return f"<table><tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"
    tag = "li" if paragraph.kind in _LISTS else "p"
    return f"<{tag}>{_inline(paragraph.runs)}</{tag}>" if paragraph.runs else ""


def _inline(text: Text) -> str:
    pieces = []
    for (italic, bold), runs in groupby(text, lambda run: (run.italic, run.bold)):
        words = html.escape("".join(run.text for run in runs), quote=False)
        words = _OPENS_COMMAND.sub(r"\1<span></span>", words)
        words = re.sub(DICE, _button, words)
        words = f"<em>{words}</em>" if italic else words
        pieces.append(f"<strong>{words}</strong>" if bold else words)
    return "".join(pieces)


def _button(dice: re.Match[str]) -> str:
    button = f"[[/r {typed_dice(dice[0])}]]{{{dice[0]}}}"
    return f"<span>{button}</span>" if dice.string.endswith("[", 0, dice.start()) else button
