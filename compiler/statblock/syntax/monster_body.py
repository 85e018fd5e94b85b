"""Reads what stands under `monster` or `template`: the type line, fields and members."""

from itertools import pairwise

from msgspec.structs import replace

from statblock.diagnostics import Fix, Report, Span
from statblock.diagnostics.slips import respelling
from statblock.diagnostics.suggest import nearest, shorten
from statblock.limits import LONGEST_ENTRY, LONGEST_LORE
from statblock.model.entry_kinds import standard_section
from statblock.model.fields import ENTRY, MONSTER, PART, STATE, Context
from statblock.model.vocabulary import SIZES
from statblock.syntax import codes, labels
from statblock.syntax.cursor import Cursor
from statblock.syntax.field_values import can_be_read
from statblock.syntax.labels import PROSE_KEYWORDS, Label
from statblock.syntax.limits import too_long
from statblock.syntax.outline import Line
from statblock.syntax.page_prose import opening_mark, read_page_prose, report_malformed
from statblock.syntax.prose import read_prose
from statblock.syntax.titles import read_header
from statblock.syntax.tree import Declaration, Member

_TYPE_LINE = Label("type line", 0)


def read_monster_body(cursor: Cursor) -> None:
    first = cursor.peek()
    if first is None:
        return
    level = _first_in_line(cursor, first)
    fields = cursor.declaration.fields
    section: Member | None = None
    in_section = False
    while line := cursor.peek():
        label = labels.field_label(line.text, MONSTER)
        keyword = None if label else _member_keyword(cursor, line, line is first)
        in_section = in_section and section is not None and line.indent > section.header.indent
        if line.indent == 0:
            name = shorten(cursor.declaration.name)
            message = "This line is at the margin, but does not begin a declaration."
            hint = f"If it belongs to {name}, indent it. A new monster begins 'monster NAME'."
            cursor.misplaced(line, message, hint)
        elif line.indent == level.indent:
            cursor.adrift = False
        elif not (in_section and keyword and keyword.name not in labels.LATER_KEYWORDS):
            cursor.check_level(line, level)

        if label:
            cursor.take_field(label, MONSTER, fields)
        elif line.text.startswith("picture:"):
            _read_picture(cursor)
        elif keyword:
            member = _read_member(cursor, keyword, section)
            if member.keyword == "section":
                section, in_section = member, True
        elif line.text.split()[0].strip(",").capitalize() in SIZES and ":" not in line.text:
            cursor.take_field(_TYPE_LINE, MONSTER, fields)
        else:
            _take_slip(cursor, line, is_first=line is first, section=section)


def _member_keyword(cursor: Cursor, line: Line, is_first: bool) -> Label | None:
    # A first line with nothing under it is a type line, whatever its words.
    may_be_later = cursor.has_body() or not is_first
    later = labels.later_keyword(line.text) if may_be_later else None
    return later or labels.keyword(line.text, labels.MEMBER_KEYWORDS)


def _first_in_line(cursor: Cursor, first: Line) -> Line:
    """Finds the line that sets the level: the first, unless the next two agree against it."""
    second, third = cursor.peek(1), cursor.peek(2)
    if second and third and 0 < second.indent == third.indent != first.indent:
        carries_on = second.indent > first.indent and not labels.interrupts(second.text, MONSTER)
        has_own_body = second.indent > first.indent and labels.later_keyword(first.text)
        if not (carries_on or has_own_body or labels.keyword(first.text, labels.MEMBER_KEYWORDS)):
            return second
    return first


def _read_member(cursor: Cursor, keyword: Label, section: Member | None) -> Member:
    line = cursor.take()
    skip = keyword.length
    if line.text[skip:].lstrip().startswith(":"):
        skip = line.text.index(":", skip) + 1
        if keyword.name not in PROSE_KEYWORDS:
            report_extra_colon(cursor, line, keyword, skip)
    member = read_header(line, keyword.name, skip, cursor.report)
    if member.keyword == "entry" and section:
        standard = standard_section(section.name)
        member.keyword, member.heading = standard or "entry", "" if standard else section.name
    elif member.keyword == "entry":
        where = line.span.slice(0, keyword.length)
        message = "This entry is in no section."
        hint = "Put a line such as 'section Villain Actions' above it, or use 'trait' or 'action'."
        cursor.report.add(codes.ENTRY_WITHOUT_SECTION, where, message, hint)
    _read_member_body(cursor, member)
    cursor.declaration.members.append(member)
    return member


def report_extra_colon(cursor: Cursor, line: Line, keyword: Label, skip: int) -> None:
    colon = line.span.slice(keyword.length, skip - keyword.length)
    name = line.text[skip:].strip()
    # With nothing under it, the line may be a whole entry, or a book's `monster:` out of place.
    is_header = keyword.name == "use" or cursor.next_deeper(line) is not None
    cursor.report.add(
        codes.EXTRA_COLON,
        colon,
        f"'{keyword.name}' takes no colon.",
        f"Write it like this: {keyword.name} {shorten(name) or 'NAME'}",
        Fix(colon, "" if line.text[skip : skip + 1].isspace() else " ", is_header)
        if name
        else None,
    )


def _take_slip(cursor: Cursor, line: Line, is_first: bool, section: Member | None) -> None:
    fields = cursor.declaration.fields
    has_body = cursor.has_body()
    keywords = (*labels.MEMBER_KEYWORDS, *labels.LATER_KEYWORDS)
    keyword = labels.similar_keyword(line.text, keywords) if has_body else None
    if (
        keyword
        and not line.text[keyword.length :].strip(": ")
        and keyword.name not in PROSE_KEYWORDS
    ):
        keyword = None
    label = labels.label_without_colon(line.text, MONSTER)
    if keyword:
        where = line.span.slice(0, keyword.length)
        message, hint = f"'{where.text}' is not a keyword.", f"Did you mean '{keyword.name}'?"
        if keyword.name == where.text.lower():
            hint += " This keyword counts only in lower case."
        fix = respelling(where, keyword.name, keywords)
        cursor.report.add(codes.UNKNOWN_LINE, where, message, hint, fix)
        _read_member(cursor, keyword, section)
    elif standard := standard_section(line.text.strip(": ")):
        _skip_lines(cursor, line, f"Leave the heading out, and begin each one '{standard} NAME'.")
    elif labels.written_label(line.text):
        cursor.take_unknown_field(MONSTER, fields)
    elif label and not (is_first and MONSTER.fields[label.name].added_later):
        cursor.take_without_colon(label, MONSTER, fields)
    elif labels.keyword(line.text, labels.DECLARATION_KEYWORDS):
        _skip_lines(cursor, line, "A declaration starts at the margin: take its indentation away.")
    elif line.text.startswith(("#", "//")):
        _skip_lines(cursor, line, "A comment starts with '#' and then a space.")
    elif is_first and not (has_body and not nearest(line.text.split()[0], SIZES)):
        cursor.take_field(_TYPE_LINE, MONSTER, fields)
    elif has_body:
        _skip_lines(cursor, line, f"Put its keyword first, as in 'action {shorten(line.text)}'.")
    else:
        hint = "A field is 'name: value'. Prose is indented under an entry, or under 'lore'."
        _skip_lines(cursor, line, hint)


def _skip_lines(cursor: Cursor, line: Line, hint: str) -> None:
    """Passes over a line that cannot be placed, with its body and the rest of its paragraph."""
    if not cursor.adrift:
        message = "This line is not a field, a part or an entry."
        cursor.report.add(codes.UNKNOWN_LINE, line.span, message, hint)
    cursor.declaration.incomplete = True
    cursor.take()
    while (below := cursor.peek()) and (
        below.indent > line.indent > 0
        or not (
            below.after_blank
            or labels.written_label(below.text)
            or labels.keyword(below.text, labels.MEMBER_KEYWORDS)
        )
    ):
        cursor.take()


def _read_picture(cursor: Cursor) -> None:
    header = cursor.take()
    lines = [header, *cursor.take_deeper(header)]
    if opening_mark(header, None):
        prose = read_page_prose(cursor.outline, lines, cursor.report)
        name = prose[0].words.text
        cursor.declaration.members.append(
            Member("picture", name, header, prose[0].span, prose=prose)
        )
    else:
        report_malformed(header, cursor.report)


def _read_phase(cursor: Cursor, member: Member) -> None:
    """Reads what stands under `phase` as a declaration of its own."""
    header, lines = member.header, cursor.take_deeper(member.header)
    whole = Span(header.span.source, header.span.start, (lines or [header])[-1].span.end)
    member.body = Declaration("phase", member.name, header, member.title_span, whole)
    if cursor.declaration.keyword == "phase":
        message = "A phase cannot hold another."
        hint = f"Line it up with line {cursor.declaration.header.span.line}. Phases come in order."
        cursor.report.add(codes.INDENTATION, header.span, message, hint)
        member.body.incomplete = True
    else:
        read_monster_body(Cursor(cursor.outline, member.body, lines, cursor.report))


def _read_member_body(cursor: Cursor, member: Member) -> None:
    if member.keyword == "phase":
        _read_phase(cursor, member)
        return
    if member.keyword == "part":
        _read_fields(cursor, member, PART)
        return
    if member.keyword not in ("section", *PROSE_KEYWORDS):
        _read_fields(cursor, member, STATE if member.keyword == "state" else ENTRY)
    lines = _take_prose(cursor, member)
    if member.keyword in PROSE_KEYWORDS and member.title_span.text:
        words = member.header.text[-len(member.title_span.text) :]
        first = replace(member.header, text=words, span=member.title_span, comments_before=[])
        lines.insert(0, first)
    what, most = "The prose", LONGEST_ENTRY
    if member.keyword in PROSE_KEYWORDS:
        what, most = "The lore" if member.keyword == "lore" else what, LONGEST_LORE
    length = sum(len(line.text) for line in lines)
    if too_long(what, length, most, member.header.span, cursor.report):
        member.broken = cursor.declaration.incomplete = True
        return
    # A late field's arithmetic also lacks braces, which needs no second message.
    late_field = member.keyword not in ("section", *PROSE_KEYWORDS) and _report_late_field(
        cursor, lines, STATE if member.keyword == "state" else ENTRY
    )
    if not late_field:
        _report_monster_fields(cursor, member, lines)
    findings = Report()
    read = read_page_prose if member.keyword in PROSE_KEYWORDS else read_prose
    member.prose = read(cursor.outline, lines, findings)
    cursor.report.extend(
        found for found in findings.diagnostics if found.severity == "error" or not late_field
    )


def _read_fields(cursor: Cursor, member: Member, context: Context) -> None:
    first = cursor.peek()
    while first and (line := cursor.peek()) and not cursor.at_header():
        label = labels.field_label(line.text, context)
        if line.indent <= member.header.indent:
            # A part shares some labels with its monster, so only a bare header can claim those.
            shared = labels.field_label(line.text, MONSTER) and line.indent != first.indent
            if not label or shared:
                return
            _report_not_under(cursor, line, member)
        if label:
            cursor.check_level(line, first)
            cursor.take_field(label, context, member.fields)
        elif not _take_meant_field(cursor, member, line, context):
            return


def _take_meant_field(cursor: Cursor, member: Member, line: Line, context: Context) -> bool:
    """Takes a line that was meant as a field. In an entry, any other line starts the prose."""
    written = labels.written_label(line.text)
    lower_case = line.text[0].islower()
    in_part = context is PART
    no_colon = labels.label_without_colon(line.text, context)
    if written and (in_part or lower_case or labels.similar_label(written, context)):
        cursor.take_unknown_field(context, member.fields)
    elif no_colon and (in_part or lower_case):
        cursor.take_without_colon(no_colon, context, member.fields)
    elif in_part:
        while (below := cursor.next_deeper(member.header)) and not labels.written_label(below.text):
            cursor.take()
        if cursor.peek() is line:
            cursor.take()
        message = "A part holds only fields, and this line is not one."
        hint = "To say what its loss does, start the line with 'destroyed:'."
        cursor.report.add(codes.UNKNOWN_LINE, line.span, message, hint)
    else:
        return False
    member.broken = True
    return True


def _take_prose(cursor: Cursor, member: Member) -> list[Line]:
    lines: list[Line] = []
    while (line := cursor.next_deeper(member.header)) and not cursor.at_header():
        if member.keyword == "section" and cursor.at_header(any_case=True):
            return lines
        lines.append(cursor.take())
    may_be_bare = member.keyword in ("section", "state") or (
        member.keyword in PROSE_KEYWORDS and member.title_span.text
    )
    if not (lines or member.fields or may_be_bare):
        while (line := cursor.peek()) and _is_loose_prose(line):
            _report_not_under(cursor, line, member)
            lines.append(cursor.take())
    return lines


def _is_loose_prose(line: Line) -> bool:
    return not (
        labels.keyword(line.text, labels.MEMBER_KEYWORDS)
        or labels.later_keyword(line.text)
        or labels.field_label(line.text, MONSTER)
    )


def _report_not_under(cursor: Cursor, line: Line, member: Member) -> None:
    message = f"This line belongs under '{member.header.text[:60]}', but is not indented under it."
    cursor.misplaced(line, message, f"Indent it further than line {member.header.span.line}.")


def _report_late_field(cursor: Cursor, lines: list[Line], context: Context) -> bool:
    for before, line in pairwise(lines):
        # Wrapped prose can begin a line with "attacks:", but not straight after a full stop.
        if not (line.text[0].islower() and before.text.endswith((".", "!", "?"))):
            continue
        label = labels.field_label(line.text, context)
        value = line.text[label.length + 1 :].strip() if label else ""
        if label and can_be_read(context.fields[label.name], value):
            where = line.span.slice(0, label.length)
            message = "This field comes after the prose has begun, so it would be printed as prose."
            hint = "Move the fields above the prose, or start the opening words with 'intro:'."
            cursor.report.add(codes.FIELD_AFTER_PROSE, where, message, hint)
            return True
    return False


def _report_monster_fields(cursor: Cursor, member: Member, lines: list[Line]) -> None:
    owner = f"'{shorten(member.header.text)}'"
    begins_sentence = True
    for line in lines:
        is_field = cursor.check_swallowed(line, owner, begins_sentence or line.after_blank)
        begins_sentence = is_field or line.text.rstrip('*)"”').endswith((".", "!", "?", "|"))
