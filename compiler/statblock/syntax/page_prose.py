"""Reads the prose of lore and chapters, which also has headings, boxes, pictures and breaks.

Each of those counts only at a paragraph's start and when it is well formed. Anything else is
ordinary prose, as it was in released files.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import get_args

from statblock.diagnostics import Report
from statblock.diagnostics.suggest import nearest
from statblock.model.fields import PICTURE
from statblock.model.prose import BreakTo, ParagraphKind
from statblock.syntax import codes, labels
from statblock.syntax.field_values import read_field, report_unknown_field
from statblock.syntax.inline import check_prose
from statblock.syntax.outline import Line, Outline
from statblock.syntax.prose import marker_width, read_prose
from statblock.syntax.tree import Field, Passage, locate
from statblock.syntax.values import Word

PICTURE_PATH = re.compile(r".+\.(png|jpe?g|svg|webp|gif|bmp|tiff?|avif|jp2|tga|psd)[\"”]?", re.I)
PAGE_LABELS = ("picture", "sidebar", "break")

_MARKS: dict[ParagraphKind, re.Pattern[str]] = {
    "heading": re.compile(r"##\s+(?=\S)"),
    "subheading": re.compile(r"#{3,6}\s+(?=\S)"),
    "read aloud": re.compile(r">(\s+|$)"),
    "rule": re.compile(r"(?=-{3,}$)"),
    "break": re.compile(r"break:\s*(?=(?i:column|page|spread)$)"),
    "picture": re.compile(rf"picture:\s*+(?=(?i:{PICTURE_PATH.pattern})$)"),
    "sidebar": re.compile(r"sidebar:\s*"),
}
_QUOTE_MARK = re.compile(r"(?m)^([ \t]*)>(?=\s|$)")
_EXAMPLES = {
    "picture": "Name a picture's file, as in: picture: art/marsh.jpg",
    "sidebar": "Indent the sidebar's prose on the lines below its title.",
    "break": "It takes column, page or spread.",
}


def opening_mark(line: Line, below: Line | None) -> tuple[ParagraphKind, int] | None:
    """Returns what a paragraph that starts with this line is, and the width of its mark."""
    return _mark_of(line.text, line, below)


def _mark_of(text: str, line: Line, below: Line | None) -> tuple[ParagraphKind, int] | None:
    for kind, pattern in _MARKS.items():
        mark = pattern.match(text)
        if mark and (kind != "sidebar" or (below and below.indent > line.indent)):
            return kind, mark.end()
    return None


def read_page_prose(outline: Outline, lines: list[Line], report: Report) -> list[Passage]:
    return list(_passages(outline, lines, report, in_sidebar=False))


def stands_alone(lines: Sequence[Line]) -> bool:
    """Tells whether the last line is a whole paragraph by its mark, such as a heading."""
    begins = len(lines) == 1 or lines[-1].after_blank or lines[-2].text.startswith("|")
    begins = begins or stands_alone(lines[-8:-1])
    mark = opening_mark(lines[-1], None) if begins else None
    return mark is not None and mark[0] != "read aloud"


def report_malformed(line: Line, report: Report) -> None:
    """Reports a label of this prose that stands where a field would, but is not well formed."""
    label = labels.written_label(line.text).strip()
    report.add(codes.BAD_VALUE, line.span, f"This '{label}' cannot be read.", _EXAMPLES[label])


def _passages(
    outline: Outline, lines: list[Line], report: Report, in_sidebar: bool
) -> Iterator[Passage]:
    at = plain_from = 0
    while at < len(lines):
        line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else None
        begins = at == plain_from or line.after_blank or lines[at - 1].text.startswith("|")
        mark = opening_mark(line, below) if begins else None
        if mark and in_sidebar and mark[0] in ("sidebar", "break"):
            message = f"A sidebar cannot hold a {mark[0]}, so this line would be printed as prose."
            report.add(codes.FIELD_AFTER_PROSE, line.span, message, "Move it out of the sidebar.")
            mark = None
        elif begins and not mark:
            _warn_of_misspelled_break(line, report)
            _warn_of_misspelled_label(line, below, report)
        if mark is None:
            at += 1
            continue
        yield from read_prose(outline, lines[plain_from:at], report, on_page=True)
        kind, width = mark
        body = _body(lines, at, kind)
        if kind == "read aloud":
            yield from _read_aloud(outline, [line, *body], report)
        else:
            text, span = outline.join([line], width)
            passage = Passage(kind, span, [line], Word.of(text), on_page=True)
            yield _checked(passage, report)
            if kind == "picture":
                body = body[: _read_picture_fields(outline, body, passage.fields, report)]
            elif kind == "sidebar":
                for inner in _passages(outline, body, report, in_sidebar=True):
                    inner.in_sidebar = True
                    yield inner
        at = plain_from = at + 1 + len(body)
    yield from read_prose(outline, lines[plain_from:], report, on_page=True)


def _body(lines: list[Line], at: int, kind: ParagraphKind) -> list[Line]:
    """Returns the lines that go with the one at `at`."""
    below = (lines[index] for index in range(at + 1, len(lines)))
    if kind == "read aloud":
        return list(takewhile(_carries_on, below))
    has_body = kind in ("picture", "sidebar")
    return list(takewhile(lambda line: has_body and line.indent > lines[at].indent, below))


def _carries_on(line: Line) -> bool:
    return not (line.after_blank or line.text.startswith("|") or marker_width(line.text))


def _warn_of_misspelled_break(line: Line, report: Report) -> None:
    value = line.text.removeprefix("break:").strip() if line.text.startswith("break:") else ""
    if value.isalpha() and (meant := nearest(value, get_args(BreakTo))):
        message = "This is not a break, so it would be printed as prose."
        report.add(codes.FIELD_AFTER_PROSE, line.span, message, f"Did you mean 'break: {meant}'?")


def _warn_of_misspelled_label(line: Line, below: Line | None, report: Report) -> None:
    """Reports a line such as "Sidebar: The Tide", which the right label would make well formed."""
    written, colon, value = line.text.partition(":")
    meant = nearest(written, PAGE_LABELS) if colon and written.isalpha() else None
    if meant and _mark_of(f"{meant}:{value}", line, below):
        message = f"This is not a {meant}, so it would be printed as prose."
        report.add(codes.FIELD_AFTER_PROSE, line.span, message, f"Did you mean '{meant}:'?")


def _checked(passage: Passage, report: Report) -> Passage:
    for words in passage.texts:
        check_prose(words.at.raw, locate(passage.span, words.at), report, on_page=True)
    return passage


def _read_aloud(outline: Outline, lines: list[Line], report: Report) -> Iterator[Passage]:
    """Yields the paragraphs of a box, which a line with a bare mark divides."""
    groups: list[list[Line]] = [[]]
    for line in lines:
        groups[-1].append(line)
        if line.text == ">":
            groups.append([])
    for group in filter(None, groups):
        text, span = outline.join(group)
        # Blanking the marks keeps the positions of the words true.
        words = Word.of(_QUOTE_MARK.sub(r"\1 ", text))
        yield _checked(Passage("read aloud", span, group, words, on_page=True), report)


def _read_picture_fields(
    outline: Outline, lines: list[Line], fields: list[Field], report: Report
) -> int:
    """Reads the fields under `picture:`, and returns how many of the lines they take."""
    at = 0
    while at < len(lines):
        first = lines[at]
        label = labels.field_label(first.text, PICTURE)
        if label is None:
            _warn_of_unknown_field(first, report)
            break
        end = at + 1
        while end < len(lines) and lines[end].indent > first.indent:
            end += 1
        field = read_field(outline, lines[at:end], label, PICTURE, report)
        if any(other.name == field.name for other in fields):
            message, hint = f"This picture already has '{field.name}'.", "Keep one of the two."
            report.add(codes.DUPLICATE_FIELD, field.label_span, message, hint)
        else:
            fields.append(field)
        at = end
    return at


def _warn_of_unknown_field(line: Line, report: Report) -> None:
    found = Report()
    if labels.written_label(line.text):
        report_unknown_field(line, PICTURE, [], found)
    hint = next((each.hint for each in found.diagnostics), "For a caption, begin it 'caption:'.")
    message = "This line is not a field of the picture, so it would be printed as prose."
    report.add(codes.FIELD_AFTER_PROSE, line.span, message, hint)
