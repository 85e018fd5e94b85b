"""Reads what stands under `table`, `book` or `encounter`, where fields stand among prose."""

from statblock.model.fields import BOOK, CHAPTER, ENCOUNTER, PLACED, TABLE, Context
from statblock.syntax import codes, labels
from statblock.syntax.cursor import Cursor
from statblock.syntax.outline import Line
from statblock.syntax.page_prose import (
    PAGE_LABELS,
    opening_mark,
    read_page_prose,
    report_malformed,
    stands_alone,
)
from statblock.syntax.prose import marker_width, read_prose
from statblock.syntax.titles import read_header
from statblock.syntax.tree import Field, Member

_UNDER_A_HEADING = (*(f"{name}:" for name in PLACED), "chapter ")
_END_OF_SENTENCE = tuple(".!?:|")


def read_table_body(cursor: Cursor) -> None:
    """Reads a table's source, and its prose with the rows among it."""
    declaration = cursor.declaration
    lines = []
    while line := cursor.peek():
        if label := labels.field_label(line.text, TABLE):
            cursor.take_field(label, TABLE, declaration.fields)
        elif labels.written_label(line.text) and line.text[0].islower():
            cursor.take_unknown_field(TABLE, declaration.fields)
        else:
            lines.append(cursor.take_as_paragraph())
            while (below := cursor.peek()) and not labels.field_label(below.text, TABLE):
                lines.append(cursor.take())
    prose = read_prose(cursor.outline, lines, cursor.report)
    header, name = declaration.header, declaration.name_span
    declaration.members.append(Member("text", "", header, name, prose=prose))


def read_book_body(cursor: Cursor) -> None:
    """Reads a book's fields, then its chapters with their prose and all that they place."""
    members = cursor.declaration.members
    context, fields = BOOK, cursor.declaration.fields
    texts: dict[Member, list[Line]] = {}
    while line := cursor.peek():
        label = labels.field_label(line.text, context)
        if keyword := _chapter_keyword(cursor, line):
            members.append(read_header(cursor.take(), "chapter", keyword.length, cursor.report))
            context, fields = CHAPTER, members[-1].fields
        elif label and label.name in PLACED:
            members.append(Member(label.name, "", line, line.span))
            cursor.take_field(label, context, members[-1].fields)
        elif label:
            cursor.take_field(label, context, fields)
        elif not _took_stray_field(cursor, line, context, fields):
            _warn_of_misspelled_chapter(cursor, line, [])
            # Prose on both sides of a field is one text, since the formatter moves the field.
            if not members or members[-1] not in texts:
                members.append(Member("text", "", line, line.span))
            lines = texts.setdefault(members[-1], [])
            lines.append(cursor.take_as_paragraph())
            while (below := cursor.peek()) and not _ends_prose(cursor, below, lines):
                _warn_of_misspelled_chapter(cursor, below, lines)
                lines.append(cursor.take())
    for text, lines in texts.items():
        text.prose = read_page_prose(cursor.outline, lines, cursor.report)


def read_encounter_body(cursor: Cursor) -> None:
    """Reads an encounter's fields, and its prose."""
    declaration = cursor.declaration
    lines: list[Line] = []
    after_field = True
    while line := cursor.peek():
        label = labels.field_label(line.text, ENCOUNTER)
        among_fields = after_field and not line.after_blank
        may_be_field = after_field or not _in_a_sentence(line, lines, stands_alone(lines[-8:]))
        # Within prose, the prose's own labels are for its reader to judge.
        may_be_field &= after_field or labels.written_label(line.text) not in PAGE_LABELS
        if label and may_be_field and (among_fields or not _is_a_sentence(line, cursor.peek(1))):
            cursor.take_field(label, ENCOUNTER, declaration.fields)
        elif among_fields and (label := _without_colon(line)):
            # The colon of a round is in its value, where the grammar will miss it.
            take = cursor.take_field if label.name == "round" else cursor.take_without_colon
            take(label, ENCOUNTER, declaration.fields)
        elif among_fields and _is_misspelled_field(line):
            cursor.take_unknown_field(ENCOUNTER, declaration.fields)
        elif not (may_be_field and _took_stray_field(cursor, line, ENCOUNTER, declaration.fields)):
            lines.append(cursor.take_as_paragraph() if after_field else cursor.take())
            after_field = False
            continue
        after_field = True
    prose = read_page_prose(cursor.outline, lines, cursor.report)
    header, name = declaration.header, declaration.name_span
    declaration.members.append(Member("text", "", header, name, prose=prose))


def _is_a_sentence(line: Line, below: Line | None) -> bool:
    """Tells "Round 3: The tide comes in." from a field that has a capital."""
    runs_on = (
        below is not None
        and not below.after_blank
        and below.indent <= line.indent
        and not labels.field_label(below.text, ENCOUNTER)
        and not (below.text.startswith("|") or marker_width(below.text))
    )
    return line.text[0].isupper() and (
        runs_on or line.text.rstrip('*"”)').endswith(_END_OF_SENTENCE)
    )


def _without_colon(line: Line) -> labels.Label | None:
    is_prose = ":" in line.text or line.text.endswith(_END_OF_SENTENCE) or line.text[0].isupper()
    return None if is_prose else labels.label_without_colon(line.text, ENCOUNTER)


def _is_misspelled_field(line: Line) -> bool:
    written = labels.written_label(line.text)
    return bool(written and labels.similar_label(written, ENCOUNTER))


def _took_stray_field(cursor: Cursor, line: Line, context: Context, fields: list[Field]) -> bool:
    """Takes and reports a line that begins like a field, where it is neither one nor prose."""
    written = labels.written_label(line.text)
    if not written or not line.text[0].islower() or opening_mark(line, cursor.peek(1)):
        return False
    if written in PAGE_LABELS:
        report_malformed(cursor.take_value(context)[0], cursor.report)
    else:
        cursor.take_unknown_field(context, fields)
    return True


def _chapter_keyword(cursor: Cursor, line: Line) -> labels.Label | None:
    """Finds `chapter`. A capital needs a body below, as prose may begin "Chapter one"."""
    may_be_header = cursor.has_body() or line.text[0].islower()
    return labels.keyword(line.text, labels.BOOK_KEYWORDS) if may_be_header else None


def _warn_of_misspelled_chapter(cursor: Cursor, line: Line, prose: list[Line]) -> None:
    """Reports a line that is shaped like a chapter's header, with lines under it, but is prose."""
    if not cursor.has_body() or line.text.endswith(_END_OF_SENTENCE):
        return
    runs_on = prose and _in_a_sentence(line, prose, stands_alone(prose[-8:]))
    if not runs_on and labels.similar_keyword(line.text, labels.BOOK_KEYWORDS):
        message = "This does not begin a chapter, so it would be printed as prose."
        cursor.report.add(codes.FIELD_AFTER_PROSE, line.span, message, "Did you mean 'chapter'?")


def _ends_prose(cursor: Cursor, line: Line, prose: list[Line]) -> bool:
    # Under a heading, any other label was prose in released files, and stays so.
    under_a_heading = line.text.startswith(_UNDER_A_HEADING) and stands_alone(prose[-8:])
    is_field = labels.field_label(line.text, CHAPTER) and line.text[0].islower()
    begins = not _in_a_sentence(line, prose, under_a_heading)
    return begins and bool(is_field or _chapter_keyword(cursor, line))


def _in_a_sentence(line: Line, prose: list[Line], under_a_heading: bool) -> bool:
    above = prose[-1]
    ended = under_a_heading or above.text.endswith(_END_OF_SENTENCE) or above.text.startswith("|")
    return not (line.after_blank or ended) and line.indent >= above.indent
