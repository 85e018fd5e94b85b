"""Reads what stands under `table` or `book`, where fields stand among prose."""

from statblock.model.fields import BOOK, CHAPTER, TABLE
from statblock.syntax import labels
from statblock.syntax.cursor import Cursor
from statblock.syntax.outline import Line
from statblock.syntax.page_prose import (
    PAGE_LABELS,
    opening_mark,
    read_page_prose,
    report_malformed,
    stands_alone,
)
from statblock.syntax.prose import read_prose
from statblock.syntax.titles import read_header
from statblock.syntax.tree import Member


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
    """Reads a book's fields, then its chapters, monsters, tables and prose."""
    members = cursor.declaration.members
    context, fields = BOOK, cursor.declaration.fields
    texts: dict[Member, list[Line]] = {}
    while line := cursor.peek():
        label = labels.field_label(line.text, context)
        opens_prose = opening_mark(line, cursor.peek(1)) is not None
        if keyword := _chapter_keyword(cursor, line):
            members.append(read_header(cursor.take(), "chapter", keyword.length, cursor.report))
            context, fields = CHAPTER, members[-1].fields
        elif label and label.name in ("monster", "table"):
            members.append(Member(label.name, "", line, line.span))
            cursor.take_field(label, context, members[-1].fields)
        elif label:
            cursor.take_field(label, context, fields)
        elif labels.written_label(line.text) in PAGE_LABELS and not opens_prose:
            report_malformed(cursor.take_value(context)[0], cursor.report)
        elif labels.written_label(line.text) and line.text[0].islower() and not opens_prose:
            cursor.take_unknown_field(context, fields)
        else:
            # Prose on both sides of a field is one text, since the formatter moves the field.
            if not members or members[-1] not in texts:
                members.append(Member("text", "", line, line.span))
            lines = texts.setdefault(members[-1], [])
            lines.append(cursor.take_as_paragraph())
            while (below := cursor.peek()) and not _ends_prose(cursor, below, lines):
                lines.append(cursor.take())
    for text, lines in texts.items():
        text.prose = read_page_prose(cursor.outline, lines, cursor.report)


def _chapter_keyword(cursor: Cursor, line: Line) -> labels.Label | None:
    """Finds `chapter`. A capital needs a body below, as prose may begin "Chapter one"."""
    may_be_header = cursor.has_body() or line.text[0].islower()
    return labels.keyword(line.text, labels.BOOK_KEYWORDS) if may_be_header else None


def _ends_prose(cursor: Cursor, line: Line, prose: list[Line]) -> bool:
    above = prose[-1]
    ended = above.text[-1] in ".!?:|" or above.text.startswith("|")
    # Under a heading, any other label was prose in released files, and stays so.
    ended |= line.text.startswith(("monster:", "table:", "chapter ")) and stands_alone(prose[-8:])
    in_a_sentence = not (line.after_blank or ended) and line.indent >= above.indent
    is_field = labels.field_label(line.text, CHAPTER) and line.text[0].islower()
    return not in_a_sentence and bool(is_field or _chapter_keyword(cursor, line))
