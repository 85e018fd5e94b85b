"""Markdown for one field of a tool's record."""

import re
from itertools import groupby

from statblock.exporters.markdown_writing.text import table
from statblock.model.prose import Paragraph, Prose, Text

# Entities, because these tools look for links, counters and fences before they read backslashes.
_MARKUP = re.compile(r"[<\[\]`|_#$~^]|&(?=#?\w+;)|=(?==)|%(?=%)|^[>+]|^-(?!\d)")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])")


def escaped(words: str) -> str:
    """Dice rollers do not know the true minus sign, so it becomes a hyphen."""
    words = words.replace("−", "-").replace("\\", "\\\\").replace("*", "\\*")
    words = _MARKUP.sub(lambda mark: "&lt;" if mark[0] == "<" else f"&#{ord(mark[0])};", words)
    return _LIST_NUMBER.sub(lambda found: f"{found[1]}&#{ord(found[2])};", words)


def markdown(prose: Prose) -> str:
    blocks = []
    for kind, paragraphs in groupby(prose, lambda paragraph: paragraph.kind):
        written = (_paragraph(each, number) for number, each in enumerate(paragraphs, 1))
        blocks.append(("\n" if kind in ("bullet", "numbered") else "\n\n").join(written))
    return "\n\n".join(blocks)


def _paragraph(paragraph: Paragraph, number: int) -> str:
    if paragraph.kind != "table":
        marker = {"bullet": "- ", "numbered": f"{number}. "}.get(paragraph.kind, "")
        return marker + _inline(paragraph.runs)
    return table([[_inline(cell) for cell in row] for row in paragraph.rows], "---")


def _inline(text: Text) -> str:
    pieces = []
    for stars, runs in groupby(text, lambda run: "*" * (run.italic + 2 * run.bold)):
        words = escaped("".join(run.text for run in runs))
        inside = words.strip()
        pieces.append(words.replace(inside, f"{stars}{inside}{stars}", 1) if inside else words)
    return "".join(pieces)
