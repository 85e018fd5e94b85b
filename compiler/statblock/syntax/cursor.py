"""Walks the lines of one declaration, reading fields and judging indentation."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

from statblock.diagnostics import Fix, Report
from statblock.model.english import fold
from statblock.model.fields import CONTEXTS, ENTRY, MONSTER, PHASE_FIELDS, Context
from statblock.syntax import codes, labels
from statblock.syntax.field_values import (
    can_be_read,
    in_own_words,
    read_field,
    report_unknown_field,
)
from statblock.syntax.labels import Label
from statblock.syntax.outline import Line, Outline
from statblock.syntax.tree import Declaration, Field
from statblock.syntax.values import WrittenLine

# After a line this long, the next may begin with any word, since the formatter wraps there.
_FULL_LINE = 85


class Cursor:
    def __init__(
        self, outline: Outline, declaration: Declaration, lines: Iterable[Line], report: Report
    ) -> None:
        self.outline = outline
        self.declaration = declaration
        self.report = report
        self._lines = deque(lines)
        self.adrift = False
        """Set by a slip in indentation until a line is in place again: one slip, one message."""

    def peek(self, ahead: int = 0) -> Line | None:
        """Returns a coming line. After too many mistakes, the lines seem to have run out."""
        return self._lines[ahead] if ahead < len(self._lines) and not self.report.full else None

    def take(self) -> Line:
        return self._lines.popleft()

    def take_as_paragraph(self) -> Line:
        """Takes the next line, marked so that it does not carry on any prose above it."""
        line = self.take()
        line.after_blank = True
        return line

    def next_deeper(self, than: Line) -> Line | None:
        line = self.peek()
        return line if line and line.indent > than.indent else None

    def has_body(self) -> bool:
        """Tells whether the next line has a line indented under it."""
        line, below = self.peek(), self.peek(1)
        return line is not None and below is not None and below.indent > line.indent

    def at_header(self, any_case: bool = False) -> bool:
        """Tells whether the next line is surely a member's header, wherever it is indented."""
        line = self.peek()
        if not line or not self.has_body() or not (any_case or line.text[0].islower()):
            return False
        return labels.keyword(line.text, labels.MEMBER_KEYWORDS) is not None

    def take_deeper(self, than: Line) -> list[Line]:
        lines = []
        while self.next_deeper(than):
            lines.append(self.take())
        return lines

    def misplaced(self, line: Line, message: str, hint: str) -> None:
        if not self.adrift:
            self.report.add(codes.INDENTATION, line.span, message, hint)
        self.adrift = True

    def check_level(self, line: Line, first: Line) -> None:
        """Reports a field or header that does not line up with the first of its level."""
        if line.indent != first.indent:
            direction = "further" if line.indent > first.indent else "less"
            message = f"This line is indented {direction} than the others of its level."
            tabs = "\t" in _margin(line) + _margin(first)
            how = ", using only tabs or only spaces" if tabs else ""
            self.misplaced(line, message, f"Line it up with line {first.span.line}{how}.")

    def take_value(self, context: Context, name: str = "") -> list[Line]:
        """Takes the next line and those that carry it on. A field indented too far does not."""
        lines = [self.take()]
        while (line := self.next_deeper(lines[0])) and not self.at_header():
            if _begins_field(line.text, context, name):
                break
            lines.append(self.take())
        return lines

    def take_field(self, label: Label, context: Context, fields: list[Field]) -> None:
        lines = self.take_value(context, label.name)
        field = read_field(self.outline, lines, label, context, self.report)
        for above, line in pairwise(lines if context in CONTEXTS else ()):
            is_short = len(above.text) < _FULL_LINE
            if is_short and self.check_swallowed(line, f"'{field.name}'", begins_sentence=True):
                continue
            if context is not MONSTER and above.text.endswith((".", "!", "?")):
                self._check_sibling(line, field, context)
        earlier = (other for other in fields if other.name == field.name and not other.adds)
        repeats = context.fields[field.name].repeats
        if own := _own_line(field):
            earlier, repeats = (other for other in earlier if _own_line(other) == own), False
        if field.adds or repeats or not (first := next(earlier, None)):
            fields.append(field)
        else:
            where = lines[0].span.slice(0, label.length or len(lines[0].text))
            message = f"'{field.name}' was already given on line {first.span.line}."
            hint = "Keep one of the two, or join them into one line."
            self.report.add(codes.DUPLICATE_FIELD, where, message, hint)

    def _check_sibling(self, line: Line, field: Field, context: Context) -> None:
        """Warns if a line that was taken as more of `field` reads as another of its kind."""
        label = labels.field_label(line.text, context) if line.text[0].islower() else None
        if label and can_be_read(context.fields[label.name], line.text[label.length + 1 :].strip()):
            hint = f"Line it up with line {field.lines[0].span.line}."
            self._report_swallowed(line, label, f"'{field.name}'", hint)

    def _report_swallowed(self, line: Line, label: Label, owner: str, hint: str) -> None:
        message = f"This field is indented under {owner}, so it would be printed as part of that."
        self.report.add(codes.FIELD_AFTER_PROSE, line.span.slice(0, label.length), message, hint)

    def check_swallowed(self, line: Line, owner: str, begins_sentence: bool) -> bool:
        """Warns if a line that was taken as more of `owner` reads as a field of the monster."""
        label = labels.field_label(line.text, MONSTER) if line.text[0].islower() else None
        if label is None:
            return False
        kind, value = MONSTER.fields[label.name], line.text[label.length + 1 :].strip()
        # Any words fit such a field, and released prose may begin with its label.
        begins_sentence &= not (kind.added_later and kind.rule in ("text", "own_line"))
        if not (can_be_read(kind, value) and (begins_sentence or in_own_words(kind, value))):
            return False
        hint = "Line it up with the monster's other fields."
        if label.name in PHASE_FIELDS:
            hint = "Line 'phase NAME' up with the monster's fields, and put this one step under it."
        self._report_swallowed(line, label, owner, hint)
        return True

    def take_without_colon(self, label: Label, context: Context, fields: list[Field]) -> None:
        lines = self.take_value(context)
        where = lines[0].span.slice(0, label.length)
        value, _ = self.outline.join(lines, label.length)
        kind, sign = context.fields[label.name], value[:1]
        slipped_in = sign in ("=", ";")
        if slipped_in:
            value = value[1:].lstrip()
        fix = None
        if can_be_read(kind, value):
            gap = lines[0].text.index(lines[0].text[label.length :].lstrip()[:1], label.length)
            colon = where.slice(label.length, gap + 1 - label.length if slipped_in else 0)
            # "hit points are halved" is a sentence, though it begins with a label.
            fix = Fix(colon, ":", certain=sign == "=" or in_own_words(kind, value))
        example = " ".join(value.split()) if fix else kind.example
        self.report.add(
            codes.MISSING_COLON,
            where,
            f"'{where.text}' needs a colon after it.",
            f"Write it like this: {where.text}: {example[:60]}",
            fix,
        )
        fields.append(_broken_field(label, lines))

    def take_unknown_field(self, context: Context, fields: list[Field]) -> None:
        lines = self.take_value(context)
        written = labels.written_label(lines[0].text)
        homes = labels.homes_of(written, context)
        if not self.adrift:
            report_unknown_field(lines[0], context, homes, self.report)
        meant = None if homes else labels.similar_label(written, context)
        if meant and (label := labels.known_label(meant, context)):
            fields.append(_broken_field(label, lines))
        else:
            self.declaration.incomplete = True


def _begins_field(text: str, context: Context, carried_on: str) -> bool:
    """Tells whether an indented line is a new field, and not more of the value above."""
    if carried_on in context.fields and context.fields[carried_on].rule not in ("text", "outcome"):
        in_type_line = carried_on == "type line" and ":" in text
        return in_type_line or any(labels.interrupts(text, each) for each in CONTEXTS)
    return labels.interrupts(text, context) and not (context is ENTRY and text[0].isupper())


def _own_line(field: Field) -> object:
    """Returns what tells one of the designer's own lines from another."""
    return next(((fold(each.name.text), each.key) for each in field.many(WrittenLine)), None)


def _broken_field(label: Label, lines: list[Line]) -> Field:
    span = lines[0].span
    return Field(label.name, None, "", span, span, lines, label.adds, label.spells)


def _margin(line: Line) -> str:
    source = line.span.source
    number, column = source.position(line.span.start)
    return source.line(number)[: column - 1]
