"""The HTML of Foundry's editor as a record's text. Unlike Markdown, a star in it is only a star."""

import re
from itertools import groupby

from statblock.importers.markup import literal, tidy, without_entities

_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*+)[^<>]*+>|<!--[^<>]*+>")
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = {"p", "div", "br", "hr", "section", "blockquote", "ul", "ol", "table", "caption", "dt"}
_ITALIC, _BOLD = {"i", "em"}, {"b", "strong", *_HEADINGS}


def from_html(source: str) -> str:
    # Lines of runs, each with the stars that go around it.
    lines: list[list[tuple[str, str]]] = [[]]
    italic = bold = in_cell = fresh_item = False
    # Text without tags was typed with its own line breaks.
    pieces = _TAG.split(source if _TAG.search(source) else source.replace("\n", "<br>"))
    for index in range(0, len(pieces), 3):
        if text := without_entities(pieces[index]):
            lines[-1].append(("*" * (italic + 2 * bold), literal(text).replace("\n", " ")))
            fresh_item = fresh_item and text.isspace()
        if index + 1 == len(pieces):
            break
        opens, name = not pieces[index + 1], (pieces[index + 2] or "").lower()
        italic = opens if name in _ITALIC else italic
        bold = opens if name in _BOLD else bold
        if name in ("td", "th"):
            in_cell = opens
            lines[-1].append(("", " " if opens else " |"))
        elif name in ("li", "tr"):
            lines.append([("", "- " if name == "li" else "|")] if opens else [])
            fresh_item = opens and name == "li"
        elif name in _BLOCKS or name in _HEADINGS:
            if in_cell or fresh_item:
                lines[-1].append(("", " "))
            else:
                lines.append([])
    return tidy("\n".join(map(_line, lines)))


def _line(runs: list[tuple[str, str]]) -> str:
    parts = []
    for stars, group in groupby(runs, key=lambda run: run[0]):
        text = "".join(text for _, text in group)
        # Stars must touch the words that they mark.
        words = text.strip()
        parts.append(text.replace(words, f"{stars}{words}{stars}", 1) if words else text)
    return "".join(parts)
