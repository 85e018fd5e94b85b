"""Writes a text as HTML: escaped, with its emphasis, links, curly quotes and unbroken phrases."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from markupsafe import Markup, escape

from statblock.model.prose import Prose, Run, Text, plain
from statblock.render.languages import ENGLISH, language_of
from statblock.wording.block import LineBreak, Tag
from statblock.wording.typography import Initial, curled, unbroken_phrases

_TAG_COLORS = 6
_LONGEST_UNBROKEN_TAG = 16
_LONGEST_WORD = 199
_LONG_WORD = re.compile(rf"[^ ]{{{_LONGEST_WORD + 1}}}")
_NEEDS_NO_ESCAPE = re.compile(r"[\w .,:;()/+’−-]*")
_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_CHARACTERS_IN_A_ROW = 45


def lang_attribute(language: str) -> Markup:
    return Markup(' lang="{}"').format(language)


def text_html(language: str, text: Text, keeps_phrases: bool = True) -> Markup:
    """Returns the text of a book in this language. Without `keeps_phrases`, any space may break."""
    printed, at = curled(plain(text), language), 0
    html = []
    for (code, link), group in groupby(text, lambda run: (language_of(run, language), run.link)):
        runs = tuple(group)
        typed = plain(runs)
        words = curled(typed) if code == ENGLISH else printed[at : at + len(typed)]
        at += len(typed)
        phrases = unbroken_phrases(typed) if keeps_phrases else []
        inner = _linked(link, "".join(_with_phrases(runs, words, phrases)))
        html.append(f"<span{lang_attribute(code)}>{inner}</span>" if code else inner)
    return Markup("".join(html))


def _with_phrases(runs: Text, words: str, phrases: list[tuple[int, int]]) -> Iterator[str]:
    """Yields the runs' HTML. A phrase may lie within a run or across several, but not in a tag."""
    places, at = [], 0
    for run in runs:
        places.append((at, at := at + len(run.text), run))
    whole = [(start, end) for start, end, run in places if isinstance(run, (Tag, LineBreak))]
    if whole:
        phrases = [it for it in phrases if not any(a < it[1] and it[0] < b for a, b in whole)]
    edges = [edge for phrase in phrases for edge in phrase]
    passed = 0
    for start, end, run in places:
        # Edges alternate: the even ones open a phrase.
        while start < end:
            if passed < len(edges) and edges[passed] == start and not passed % 2:
                yield '<span class="nowrap">'
                passed += 1
            stop = min(end, edges[passed]) if passed < len(edges) else end
            yield _run(run, words[start:stop])
            if passed % 2 and edges[passed] == stop:
                yield "</span>"
                passed += 1
            start = stop


def _linked(address: str, html: str) -> str:
    if address.startswith("#"):
        return f'<a class="reference" href="{escape(address)}">{html}</a>'
    return f'<a href="{escape(address)}">{html}</a>' if _WEB_ADDRESS.match(address) else html


def _run(run: Run, words: str) -> str:
    if isinstance(run, LineBreak):
        return " <br>"
    html = words
    if len(words) > _LONGEST_WORD or not _NEEDS_NO_ESCAPE.fullmatch(words):
        html = "<wbr>".join(map(escape, _in_breakable_parts(words))).replace("\n", "<br>")
    if isinstance(run, Tag):
        color = "state" if run.part_number is None else f"part-{run.part_number % _TAG_COLORS + 1}"
        negative = " negative" if run.negative else ""
        whole = " whole" if len(words) <= _LONGEST_UNBROKEN_TAG else ""
        return f'<span class="tag {color}{negative}{whole}">{html}</span>'
    if run.italic:
        html = f"<em>{html}</em>"
    if run.bold:
        html = f"<strong>{html}</strong>"
    return f'<span class="initial">{html}</span>' if isinstance(run, Initial) else html


def _in_breakable_parts(text: str) -> list[str]:
    """Cuts very long words, all the rest of which WeasyPrint would measure for each line."""
    cuts = [0, *(found.end() for found in _LONG_WORD.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def least_width(prose: Prose) -> int:
    """Returns the characters that its widest table needs, if no word is broken."""
    return max((_row_width(each.rows, False) for each in prose), default=0)


def has_room(rows: Sequence[Sequence[Text]]) -> bool:
    """Tells whether a table fits a column with none of its phrases broken."""
    return _row_width(rows, True) <= _CHARACTERS_IN_A_ROW


def _row_width(rows: Sequence[Sequence[Text]], keeps_phrases: bool) -> int:
    def longest(cell: Text) -> int:
        words = plain(cell)
        phrases = unbroken_phrases(words) if keeps_phrases else []
        return max([0, *map(len, words.split()), *(end - start for start, end in phrases)])

    return sum(max(map(longest, column)) for column in zip(*rows, strict=False))
