"""Obsidian's Markdown, and YAML values of any shape, as a record's text."""

import re
from typing import Any

from statblock.importers.markup import from_markdown
from statblock.model.english import fold

_PLUGIN_TAG = re.compile(r"</?STATBLOCK-[A-Z-]{1,30}>")
_IMAGE = re.compile(r"!\[\[[^\[\]\n]{1,300}\]\]|!\[[^\[\]\n]{0,300}\]\([^()\n]{1,500}\)")
_WIKILINK = re.compile(r"\[\[([^\[\]\n]{1,300})\]\]")
_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\((?:[^()\n]|\([^()\n]{0,80}\)){1,500}\)")
_CODE = re.compile(r"`(dice[-+a-z]{0,4}: ?)?([^`\n]{1,200})`")
_SHOWN_AS = re.compile(r"\|text\(([^()]*)\)")
_STAR = re.compile(r"(?<!\\)\*+")
_NOT_PROSE = re.compile(r"`{3,}.*|~{3,}.*|[-*_]{3,}|\^[\w-]+|\|[-:| ]+")
_MARGIN = re.compile(r"^[> ]*(?:\[![\w-]{1,30}\][-+]? ?)?")


def prose(value: Any) -> str:
    text = _IMAGE.sub("", _PLUGIN_TAG.sub("", _spelled(value, "\n")))
    text = _LINK.sub(r"\1", _WIKILINK.sub(_link_label, text))
    lines = from_markdown(_CODE.sub(_code, text)).split("\n")
    return "\n".join(map(_escape_footnote_marks, lines))


def plain(value: Any) -> str:
    """One line without emphasis."""
    text = _STAR.sub("", prose(_spelled(value, ", ")))
    return text.replace("\\*", "*").replace("\n", " ")


def lore(markdown: str, name: str) -> str:
    lines: list[str] = []
    wrapped = False
    for line in markdown.split("\n"):
        line = _MARGIN.sub("", line).strip()
        heading = re.match(r"#{1,6} (.+)", line)
        if not line or _NOT_PROSE.fullmatch(line):
            wrapped = False
        elif heading:
            if fold(title := plain(heading[1])) != fold(name):
                lines.append(f"\n**{title}**")
            wrapped = False
        else:
            # Obsidian shows every line break, so only one in mid-sentence is a hard wrap.
            lines.append(
                (" " if wrapped and (line[0].isalnum() or line[0] == "[") else "\n") + line
            )
            wrapped = line[-1].isalnum() or line[-1] == ","
    return prose("".join(lines))


def _spelled(value: Any, separator: str) -> str:
    """Unquoted, "At will: light" is a map to YAML and "[[Bog]]" is a list in a list."""
    if isinstance(value, dict):
        pairs = (f"{key}: {_spelled(each, ', ')}".rstrip() for key, each in value.items())
        return separator.join(pairs)
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1:
            return f"[[{_spelled(value[0][0], separator)}]]"
        return separator.join(filter(None, (_spelled(each, separator) for each in value)))
    if isinstance(value, bool):
        return "true" if value else ""
    return "" if value is None else str(value)


def _link_label(match: re.Match[str]) -> str:
    target, _, label = match[1].partition("|")
    return label or target.rpartition("/")[2].rpartition("#")[2]


def _code(match: re.Match[str]) -> str:
    if not match[1]:
        return match[2]
    shown = _SHOWN_AS.search(match[2])
    return shown[1] if shown else match[2].partition("|")[0]


def _escape_footnote_marks(line: str) -> str:
    """In "shield*, fly*" no star opens emphasis, and in "*Cast before combat" none closes it."""
    stars = list(_STAR.finditer(line))
    opens = any(line[star.end() : star.end() + 1] not in ("", *" ,.;)") for star in stars[:-1])
    return line if opens else _STAR.sub(lambda star: "\\*" * len(star[0]), line)
