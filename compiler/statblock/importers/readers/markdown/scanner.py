"""Splits Markdown into lines of words, noting headings and the frames around them.

A CommonMark parser would misread brews: their blocks, definition lists and breaks are extensions,
and much of their emphasis is not closed where the standard wants it.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from statblock.importers.readers.markdown.inline import inline
from statblock.importers.readers.printed.labels import opening_label
from statblock.importers.readers.printed.layout import UNRANKED, Line
from statblock.importers.readers.printed.limits import MOST_LINES, require_at_most
from statblock.importers.readers.printed.names import is_title, section_of

_QUOTE = re.compile(r" {0,8}>[> ]*")
_RULE = re.compile(r"(?:[-_*=] ?){3,200}")
_SPACER = re.compile(
    r":+|\\(?:page|column)\w{0,12}(?: ?\{.{0,200})?|```\w{0,20}|~~~|\[!\w{1,20}\][-+]?"
)
_TABLE_RULE = re.compile(r"[|: -]+")
_OPENS_BLOCK = re.compile(r"\{\{([^\s{}]{0,300})")
_DIV = re.compile(r"<div\b([^<>]{0,500})>|</div>", re.IGNORECASE)
_FRAME = re.compile(r"monster|stat-?block|note\b|descriptive|quote", re.IGNORECASE)
_FURNITURE = re.compile(r"footnote|pageNumber|artist|watermark|\btoc\b", re.IGNORECASE)
_FURNITURE_SPAN = re.compile(r"\{\{(?:footnote|pageNumber|artist|watermark)[^{}]{0,300}\}\}")
_HEADING = re.compile(r"(#{1,6})(?!#) ?|<h([1-6])\b[^<>]{0,200}>")
_BREAK = re.compile(r"<br ?/?>|</p>|</li>|</tr>|(?<=</h\d>)", re.IGNORECASE)
_ALL_BOLD = re.compile(r"\*{2,3}([^*]{1,80})\*{2,3}:?")
_CALLOUT = re.compile(r"\[!\w{1,20}\][-+]? ")


def scan(text: str) -> list[Line]:
    breaks = sum(1 for pattern in (_BREAK, _DIV) for _ in pattern.finditer(text))
    require_at_most("line breaks in HTML", breaks, MOST_LINES)
    scanner = _Scanner()
    for number, raw in _with_whole_rows(text):
        scanner.take(number, raw)
    return scanner.lines


def _with_whole_rows(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, with each row of an HTML table on one."""
    row: list[str] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if row or "<tr" in raw:
            row.append(raw.lstrip("> ") if row else raw)
            if "</tr>" in raw or "</table>" in raw or "<" not in raw or len(row) > 100:
                yield number - len(row) + 1, " ".join(row)
                row = []
        else:
            yield number, raw
    if row:
        yield text.count("\n") + 2 - len(row), " ".join(row)


class _Element(Struct):
    """A {{block}} or <div> that has been opened."""

    box: int
    is_furniture: bool
    start: int
    """The index of its first line."""


class _Scanner:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._apart = True
        self._ruled = False
        self._quote = 0
        self._open: list[_Element] = []

    def take(self, number: int, raw: str) -> None:
        quote = _QUOTE.match(raw)
        text = raw[quote.end() if quote else 0 :].strip()
        if quote:
            self._quote = self._quote or number
            text = _CALLOUT.sub("#### ", text, 1) if text.startswith("[!") else text
        elif not text or self._apart or text[0] in "#{<\\" or _RULE.fullmatch(text):
            self._quote = 0
        if _RULE.fullmatch(text):
            self._take_rule(text, number)
        elif not text or _SPACER.fullmatch(text):
            self._apart = True
            while text.startswith("\\page") and self._open and self._open[-1].is_furniture:
                self._open.pop()
        elif text.startswith("{{") and "}}" not in text:
            opener = _OPENS_BLOCK.match(text)
            self._push(opener[1] if opener else "", number)
            self._take_words(number, text[opener.end() if opener else 2 :])
        elif not _TABLE_RULE.fullmatch(text) or "|" not in text:
            self._take_content(number, _FURNITURE_SPAN.sub("", text))
            self._apart = self._apart or raw.endswith(("  ", "\\"))

    def _take_rule(self, text: str, number: int) -> None:
        last = self.lines[-1] if self.lines else None
        is_underline = text[0] in "=-" and last and last.number == number - 1
        if last and is_underline and not last.level and _could_be_heading(last):
            last.level = 1 if text[0] == "=" else 2
        else:
            self._ruled = True
        self._apart = True

    def _take_content(self, number: int, text: str) -> None:
        position = 0
        for div in _DIV.finditer(text):
            self._take_words(number, text[position : div.start()])
            position = div.end()
            if div[1] is None:
                self._pop()
            else:
                self._push(div[1], number)
        self._take_words(number, text[position:].removesuffix("\\"))
        for _ in range(text.count("}}") - text.count("{{")):
            self._pop()

    def _push(self, classes: str, number: int) -> None:
        if "monster" in classes:
            # One block is never inside another, so any that is still open was left unclosed.
            self._open.clear()
        box = self._box or (number if _FRAME.search(classes) else 0)
        self._open.append(_Element(box, bool(_FURNITURE.search(classes)), len(self.lines)))
        self._apart = True

    def _pop(self) -> None:
        """Furniture is dropped only now, or one left unclosed would hide all that follows it."""
        self._apart = True
        if self._open and (element := self._open.pop()).is_furniture:
            self._ruled = self._ruled or any(line.ruled for line in self.lines[element.start :])
            del self.lines[element.start :]

    @property
    def _box(self) -> int:
        return self._open[-1].box if self._open else 0

    def _take_words(self, number: int, text: str) -> None:
        is_row = text.startswith("|")
        for index, part in enumerate([_BREAK.sub(" ", text)] if is_row else _BREAK.split(text)):
            self._apart = self._apart or index > 0
            part = part.strip()
            heading = _HEADING.match(part)
            words = inline(part[heading.end() :].rstrip("# ") if heading else part)
            line = Line(number, words, 0, self._box or self._quote, self._apart, ruled=self._ruled)
            line.indented = part.startswith("&emsp;")
            if not line.words.strip("- ") and words not in ("-", "--"):
                continue
            if heading:
                line.level = len(heading[1]) if heading[1] else int(heading[2])
            elif not line.indented and _is_unmarked_heading(line):
                line.level = UNRANKED
            self.lines.append(line)
            self._apart, self._ruled = bool(line.level), False


def _is_unmarked_heading(line: Line) -> bool:
    if section_of(line.words):
        return not line.text.startswith(("|", "- "))
    return bool(_ALL_BOLD.fullmatch(line.text)) and _could_be_heading(line)


def _could_be_heading(line: Line) -> bool:
    words = line.words
    is_statistic = opening_label(words)[0] and (
        not opening_label(words)[1] or "*" in line.text or any(map(str.isdecimal, words))
    )
    return is_title(words) and not is_statistic and words[-1] != "." and line.text[0] not in "|-"
