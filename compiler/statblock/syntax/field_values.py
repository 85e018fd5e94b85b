"""A field's lines in, its value out; or a message about why it cannot be read."""

import re

from statblock.diagnostics import Fix, Report
from statblock.diagnostics.slips import respelling
from statblock.diagnostics.suggest import choices, nearest, shorten
from statblock.model.english import listed
from statblock.model.fields import ENCOUNTER, ENTRY, MONSTER, PART, Context, FieldKind
from statblock.syntax import codes, labels
from statblock.syntax.grammar import Unreadable, parse, tokens
from statblock.syntax.inline import check_prose, unescape
from statblock.syntax.labels import Label
from statblock.syntax.limits import too_long
from statblock.syntax.outline import Line, Outline
from statblock.syntax.tree import Field, locate
from statblock.syntax.values import Quoted, Removal, Title, Word, WrittenOutcome

_WORD_LISTS = {"part_hit_points", "roles", "transfer", "yes_or_no", "ordering", "pronouns"}
_WORD_LISTS |= {"book_sections", "opening", "width", "placement"}
_HINTS = {
    "line": "Write it like this: line Crew: 40 (20 to sail)",
    "round": "Write it like this: round 3: 2 Goblin",
    "party": "Give how many and their level, as in '4 level 7' or '3 level 5, 1 level 6'.",
    "grid": "Give the map's width and height in 5-foot squares, as in '24 by 16'.",
    "begins": (
        "Write 'at 0 hit points', '[bloodied]' for half its hit points, or another key in "
        "brackets, such as '[no shell]'. For any other moment, use a state."
    ),
    "on destroyed": (
        "It takes only damage, conditions and states, as in '2d10 damage, stunned for 1 round, "
        "prone, becomes toppled'. Other words go in 'destroyed:'."
    ),
    "ends": "It takes 'after 2 rounds', 'at start of turn' or 'at end of turn'.",
    "remove": "Say what kind of thing goes, as in 'remove: action Bite' or 'remove: part wings'.",
}
_THREE_PLACES = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})([.,])([0-9]{3})(?![0-9.,])")
_JOINING_WORDS = ("and", "or", "ft", "feet", "m")
_WORD = re.compile(r"\b[^\W\d_]+\b")


def read_field(
    outline: Outline, lines: list[Line], label: Label, context: Context, report: Report
) -> Field:
    text, span = outline.join(lines, label.length + 1 if label.length else 0)
    label_span = lines[0].span.slice(0, label.length)
    field = Field(label.name, None, text, span, label_span, lines, label.adds, label.spells)
    kind = context.fields[label.name]
    if too_long(f"'{label.name}'", len(" ".join(text.split())), kind.longest, span, report):
        return field
    value = parse_value(kind, text)
    if label.name == "remove" and text:
        value = _removal(text)
    is_prose = kind.rule == "text" and (context in (PART, ENTRY) or label.name == "transition")
    if comment := re.search(r"\s#(\s|$)", text):
        if isinstance(value, Unreadable):
            value = Unreadable(comment.start() + 1)
        elif not (kind.literal or is_prose) and not isinstance(value, Quoted):
            where = span.slice(comment.start() + 1, len(text) - comment.start() - 1)
            message = "This would be printed, because a comment needs a line of its own."
            hint = "Move it to the line above."
            report.add(codes.PRINTED_COMMENT, where, message, hint)
    if isinstance(value, Unreadable):
        _report_unreadable(field, kind, value.offset, report)
        return field
    if kind.rule in ("attack", "measures") and not isinstance(value, Quoted):
        _check_lengths(field, kind, report)
    field.value = Quoted(unescape(value.text)) if isinstance(value, Quoted) else value
    words = value.words if isinstance(value, WrittenOutcome) else value
    if isinstance(words, Word) and not kind.literal:
        check_prose(words.at.raw, locate(span, words.at), report)
    elif not kind.literal and not isinstance(value, Quoted) and re.search("[{}]", text):
        check_prose(text, span, report)
    return field


def _check_lengths(field: Field, kind: FieldKind, report: Report) -> None:
    """Warns of a distance that is a fraction in one country and a thousand in another."""
    if not _THREE_PLACES.search(field.text):
        return
    found = tokens(kind.rule, field.text)
    for index, (terminal, written) in enumerate(found):
        number = _THREE_PLACES.search(written) if terminal == "LENGTH" else None
        if number is None or written.endswith("!"):
            continue
        whole, mark, rest = number.groups()
        unit = next((text for each, text in found[index:] if each == "UNIT"), "ft.")
        if mark == "," and (unit[0] not in "mM" or rest == "000"):
            continue
        small, large = f"{whole}.{rest}".rstrip("0").rstrip("."), whole + rest
        where = field.span.slice(field.text.index(number[0]), len(number[0]))
        read, other = (small, large) if mark == "." else (large, small)
        message = f"'{number[0]}' is read as {read}, but may mean {other}."
        report.add(codes.UNCLEAR_DISTANCE, where, message, f"Write {read} or {other}.")


def parse_value(kind: FieldKind, text: str) -> object:
    if kind.quotable and text[:1] in '"“”' and isinstance(quoted := parse("quoted", text), Quoted):
        return quoted
    return parse(kind.rule, text)


def can_be_read(kind: FieldKind, text: str) -> bool:
    return len(text) <= kind.longest and not isinstance(parse_value(kind, text), Unreadable)


def in_own_words(kind: FieldKind, text: str) -> bool:
    """Tells whether a value has only words that its field knows, and so is not a sentence."""
    example = "" if kind.rule == "text" else kind.example
    known = " ".join((*kind.words, *kind.suggestions, example, *_JOINING_WORDS))
    return set(_WORD.findall(text.lower())) <= set(_WORD.findall(known.lower()))


def _removal(text: str) -> Removal | Unreadable:
    start = labels.keyword(
        text, (*labels.MEMBER_KEYWORDS, *labels.LATER_KEYWORDS, "line", "picture")
    )
    start = start or labels.label_without_colon(text, MONSTER)
    if start is None or start.adds:
        return Unreadable(0)
    # Blanking the keyword keeps the positions in the rest true.
    rest = parse("title", " " * start.length + text[start.length :])
    if not isinstance(rest, Title):
        return Unreadable(start.length + 1)
    return Removal(start.name, rest if rest.pieces else None)


def _report_unreadable(field: Field, kind: FieldKind, offset: int, report: Report) -> None:
    text = field.text
    label = " ".join(field.label_span.text.split())
    example = f"{label}: {kind.example}" if label else kind.example
    hint = f"Write it like this: {example}"
    if kind.rule in _WORD_LISTS:
        numbers = ("a fraction", "a number", "dice") if kind.rule == "part_hit_points" else ()
        hint = f"It takes {listed((*kind.words, *numbers), 'or')}."
    elif field.name in _HINTS:
        hint = _HINTS[field.name]
    elif kind.quotable and kind.rule not in ("outcome", "text"):
        hint += " — or put any words in double quotes."

    fix = None
    unpaired = _unpaired_bracket(text)
    if not text:
        where, message = field.label_span, f"'{label}' has no value."
    elif text[offset : offset + 1] == "#":
        where, message = field.span.slice(offset, 1), "A comment cannot follow a value."
        hint = "Move it to a line of its own."
    elif unpaired is not None:
        bracket = text[unpaired]
        where = field.span.slice(unpaired, 1)
        message = f"This '{bracket}' {'is never closed' if bracket in '([' else 'closes nothing'}."
        hint = "Add the missing bracket, or take this one out."
    elif offset >= len(text):
        where, message = field.span, f"'{label}' stops before it is complete."
        if kind.rule == "outcome":
            message = "The damage needs a type, such as 'piercing'."
    else:
        while offset and text[offset - 1].isalnum() and text[offset].isalnum():
            offset -= 1
        word = re.compile(r"\w+|\S+").search(text, offset)
        assert word is not None
        where = field.span.slice(word.start(), len(word[0]))
        message = f"'{shorten(word[0])}' does not fit here in '{label or field.name}'."
    if mended := _respelling(field, kind):
        fix, where = mended, mended.span
        message = f"'{where.text}' is not a word that '{label}' knows."
        hint = f"Did you mean '{fix.text}'?"
    report.add(codes.BAD_VALUE, where, message, hint, fix)


def _respelling(field: Field, kind: FieldKind) -> Fix | None:
    """Finds the one word which, put right, makes the value readable."""
    for word in list(re.finditer(r"[A-Za-z]{2,}", field.text))[:12]:
        meant = nearest(word[0], kind.words)
        if meant and meant != word[0].lower():
            mended = field.text[: word.start()] + meant + field.text[word.end() :]
            if can_be_read(kind, mended):
                return respelling(field.span.slice(word.start(), len(word[0])), meant, kind.words)
    return None


def _unpaired_bracket(text: str) -> int | None:
    opened: list[int] = []
    for bracket in re.finditer(r"\\.|[()\[\]]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif bracket[0] in ")]":
            if not opened:
                return bracket.start()
            if text[opened[-1]] + bracket[0] not in ("()", "[]"):
                return opened[-1]
            opened.pop()
    return opened[0] if opened else None


def report_unknown_field(line: Line, context: Context, homes: list[str], report: Report) -> None:
    """Reports a label that cannot stand here. `homes` names the places where it can."""
    written = labels.written_label(line.text)
    where = line.span.slice(0, len(written))
    fix = None
    if homes:
        hint = f"It belongs to {homes[0]}: move it there, or check its indentation."
    elif context is MONSTER and written.lower().split()[0] == "line":
        hint = _HINTS["line"]
    elif meant := labels.similar_label(written, context):
        hint = f"Did you mean '{meant}'?"
        if meant == written.lower():
            hint += " This label counts only in lower case."
        # A capitalized label in an entry may be prose.
        if not (context is ENTRY and written[0].isupper()):
            fix = respelling(where, meant, [*context.labels, meant])
    else:
        names = [kind.name for kind in context.fields.values() if kind.labelled]
        names += ["round N"] if context is ENCOUNTER else []
        hint = f"The fields of {context.noun} are: {choices(names, most=40)}."
    message = f"{context.noun.capitalize()} has no field called '{written.strip()}'."
    report.add(codes.UNKNOWN_FIELD, where, message, hint, fix)
