"""A source in, its tree out. Mistakes go to the report, and reading carries on after them."""

import re
from collections.abc import Iterator
from itertools import islice

from statblock.diagnostics import Report, Source, Span
from statblock.diagnostics.slips import respelling
from statblock.diagnostics.suggest import shorten
from statblock.limits import (
    LONGEST_DECLARATION,
    LONGEST_NAME,
    MOST_DECLARATIONS,
    MOST_LINES,
    MOST_LINES_IN_A_DECLARATION,
)
from statblock.model.fields import CONTEXTS
from statblock.syntax import codes, labels
from statblock.syntax.cursor import Cursor
from statblock.syntax.document_body import read_book_body, read_encounter_body, read_table_body
from statblock.syntax.labels import Label
from statblock.syntax.limits import capped, too_long
from statblock.syntax.monster_body import read_monster_body, report_extra_colon
from statblock.syntax.outline import Line, Outline
from statblock.syntax.tree import Declaration, File

_COLOR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_EXAMPLE_NAMES = {
    "monster": "Goblin",
    "template": "Zombie",
    "table": "Weather",
    "book": "Bestiary",
    "encounter": "The Black Ford",
    "use": '"goblin.mon"',
}
_MONSTERS_BELOW = re.compile(r"(?:\n[ \t\xa0#].*|\n){0,50}?\n[ \t\xa0]+monsters[ \t]*:", re.I)


def parse_file(source: Source, report: Report) -> File:
    """Returns the tree. A file over a limit, or with too many mistakes, has no declarations."""
    findings = Report()
    outline = Outline(source)
    declarations = []
    if code := _COLOR_CODE.search(source.text):
        message = "This is a terminal's color code, which would be read as text."
        hint = "Take it out, with any others in the file."
        findings.add(codes.COLOR_CODE, Span(source, *code.span()), message, hint)
    try:
        _check_counts(source)
        for keyword, lines in _groups(outline):
            if keyword:
                declarations.append(_read_declaration(outline, keyword, lines))
                findings.extend(declarations[-1].diagnostics)
            else:
                _report_stray(lines[0], findings)
            if findings.full:
                declarations = []
                break
    except _TooLargeError as problem:
        findings.add(codes.OVER_LIMIT, *problem.args)
        declarations = []
    report.extend(capped(findings.diagnostics))
    return File(source, declarations, outline.last_comments)


class _TooLargeError(Exception):
    """Holds a span, a message and a hint."""


def _check_counts(source: Source) -> None:
    hint = "Split it into several files."
    lines = source.text.count("\n")
    if lines < MOST_DECLARATIONS:
        return
    if lines > MOST_LINES:
        where = source.line_span(MOST_LINES + 1)
        raise _TooLargeError(where, f"A file holds at most {MOST_LINES:,} lines.", hint)
    keywords = "|".join(labels.DECLARATION_KEYWORDS)
    headers = re.finditer(rf"(?im)^(?:{keywords})\b", source.text)
    if extra := next(islice(headers, MOST_DECLARATIONS, None), None):
        message = f"A file holds at most {MOST_DECLARATIONS:,} declarations."
        raise _TooLargeError(Span(source, *extra.span()), message, hint)


def _groups(outline: Outline) -> Iterator[tuple[Label | None, list[Line]]]:
    """Yields the lines of each declaration, after any that stand above the first."""
    keyword = None
    lines: list[Line] = []
    for line in outline.cut():
        opening = _declaration_keyword(line) if line.indent == 0 or not lines else None
        if opening and not _is_released_prose(line, opening, keyword):
            if lines:
                yield keyword, lines
            keyword, lines = opening, []
        lines.append(line)
        _check_size(lines)
    if lines:
        yield keyword, lines


def _is_released_prose(line: Line, opening: Label, within: Label | None) -> bool:
    """Tells whether "Encounters are rare" stands at the margin of a book or a table, as it may."""
    if opening.name != "encounter" or not within or within.name not in ("book", "table"):
        return False
    text = line.span.source.text
    end = text.find("\n", line.span.end)
    return end < 0 or not _MONSTERS_BELOW.match(text, end)


def _check_size(lines: list[Line]) -> None:
    if len(lines) > MOST_LINES_IN_A_DECLARATION:
        limit = f"{MOST_LINES_IN_A_DECLARATION:,} lines"
    elif lines[-1].span.end - lines[0].span.start > LONGEST_DECLARATION:
        limit = f"{LONGEST_DECLARATION:,} characters"
    else:
        return
    message = f"A declaration has at most {limit}, and what begins here has more."
    raise _TooLargeError(lines[0].span, message, "Shorten it, or split it into several.")


def _declaration_keyword(line: Line) -> Label | None:
    if keyword := labels.keyword(line.text, labels.DECLARATION_KEYWORDS):
        return keyword
    if any(labels.field_label(line.text, context) for context in CONTEXTS):
        return None
    return labels.similar_keyword(line.text, labels.DECLARATION_KEYWORDS)


def _report_stray(line: Line, report: Report) -> None:
    if line.text.startswith(("#", "//")):
        hint = "A comment starts with '#' and then a space."
    elif ":" in line.text or line.indent:
        hint = "Put a line such as 'monster Goblin' above it, at the margin."
    else:
        hint = f"To begin a monster, write: monster {shorten(line.text)}"
    report.add(codes.UNKNOWN_DECLARATION, line.span, "This line is not inside any monster.", hint)


def _read_declaration(outline: Outline, keyword: Label, lines: list[Line]) -> Declaration:
    report = Report()
    header = lines[0]
    whole = Span(outline.source, header.span.start, lines[-1].span.end)
    declaration = Declaration(keyword.name, "", header, header.span, whole)
    cursor = Cursor(outline, declaration, lines[1:], report)
    _read_name(cursor, keyword)
    if keyword.name == "book":
        read_book_body(cursor)
    elif keyword.name == "table":
        read_table_body(cursor)
    elif keyword.name == "encounter":
        read_encounter_body(cursor)
    elif keyword.name != "use":
        read_monster_body(cursor)
    elif len(lines) > 1:
        _report_stray(lines[1], report)
    declaration.diagnostics = report.diagnostics
    return declaration


def _read_name(cursor: Cursor, keyword: Label) -> None:
    declaration = cursor.declaration
    header = declaration.header
    written = header.span.slice(0, keyword.length)
    skip = keyword.length
    if header.text[skip:].startswith(":"):
        skip += 1
    if written.text.lower() != keyword.name:
        cursor.report.add(
            codes.UNKNOWN_DECLARATION,
            written,
            f"'{written.text}' does not begin a declaration.",
            f"Did you mean '{keyword.name}'?",
            respelling(written, keyword.name, labels.DECLARATION_KEYWORDS),
        )
    elif skip > keyword.length:
        report_extra_colon(cursor, header, keyword, skip)
    if header.indent:
        message = "A declaration starts at the margin."
        hint = "Take its indentation away."
        cursor.report.add(codes.INDENTATION, header.span, message, hint)

    name, span = cursor.outline.join([header], skip)
    if keyword.name == "use":
        declaration.name = name.strip("\"“”'")
    else:
        name = " ".join(name.split())
        too_long(f"The {keyword.name}'s name", len(name), LONGEST_NAME, span, cursor.report)
        declaration.name = name[:LONGEST_NAME]
    if declaration.name:
        declaration.name_span = span
    elif not header.text.endswith(":"):
        message = f"'{keyword.name}' needs a name after it."
        hint = f"Write it like this: {keyword.name} {_EXAMPLE_NAMES[keyword.name]}"
        cursor.report.add(codes.MISSING_NAME, header.span, message, hint)
