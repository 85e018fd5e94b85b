"""Prose as the HTML of Foundry's editor, with dice that roll when clicked."""

import html
import re
from itertools import groupby, zip_longest

from statblock.exporters import story
from statblock.model.prose import Alignment, Paragraph, Prose, Run, Text, plain
from statblock.phrases.dice import RollPhrase, ascii_signs, find_dice
from statblock.phrases.matching import replace_phrases
from statblock.wording.block import RoleRun
from statblock.wording.plain_paragraphs import as_plain_paragraphs

# Foundry finds [[...]], @UUID[...] and &Reference[...] after decoding entities, but only
# within one text node.
_OPENS_COMMAND = re.compile(r"(\[|(?:@|&amp;)\w{1,40})(?=\[)")
_LISTS = {"bullet": "ul", "numbered": "ol"}
_TAGS = {"bullet": "li", "numbered": "li", "heading": "h2", "subheading": "h3", "sidebar": "h4"}


def as_html(prose: Prose) -> str:
    return "".join(map(_passage, story.passages(prose)))


def _passage(passage: Prose) -> str:
    """Returns a paragraph, a list or a box. The boxes' classes are those of dnd5e's journals."""
    first = passage[0]
    if first.kind == "read aloud":
        return f'<blockquote class="fvtt narrative">{as_html(story.inside(passage))}</blockquote>'
    if first.kind == "sidebar":
        return f'<aside class="notable">{_paragraph(first)}{as_html(story.inside(passage))}</aside>'
    if first.kind == "rule":
        return "<hr>"
    inside = "".join(map(_paragraph, as_plain_paragraphs(passage) if first.figure else passage))
    return f"<{tag}>{inside}</{tag}>" if (tag := _LISTS.get(first.kind)) else inside


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "table":
        aligned = story.alignments(paragraph)
        rows = (_row(row, "td" if at else "th", aligned) for at, row in enumerate(paragraph.rows))
        return f"<table><tbody>{''.join(rows)}</tbody></table>"
    tag = _TAGS.get(paragraph.kind, "p")
    return f"<{tag}>{_inline(paragraph.runs)}</{tag}>" if paragraph.runs else ""


def _row(cells: tuple[Text, ...], tag: str, aligned: list[Alignment]) -> str:
    styles = (f' style="text-align: {each}"' for each in aligned[: len(cells)])
    pairs = zip_longest(cells, styles)
    written = (f"<{tag}{style or ''}>{_inline(cell)}</{tag}>" for cell, style in pairs)
    return f"<tr>{''.join(written)}</tr>"


def _inline(text: Text) -> str:
    pieces = []
    for address, runs in groupby(text, story.address):
        words = _emphasized(tuple(runs)).replace("\n", "<br>")
        pieces.append(f'<a href="{html.escape(address)}">{words}</a>' if address else words)
    return "".join(pieces)


def _emphasized(text: Text) -> str:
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
