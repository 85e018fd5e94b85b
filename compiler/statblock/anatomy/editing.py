"""Writes a proposal into a monster's source."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from statblock.anatomy.choosing import ProposedPart
from statblock.anatomy.part_source import part_block
from statblock.anatomy.proposal import Proposal, with_parts
from statblock.diagnostics import Report, Source, Span
from statblock.model.english import fold, plural
from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.model.statistics import Measure
from statblock.rules.entries import entries_called
from statblock.rules.phases import every_phase
from statblock.syntax.formatter import WIDTH, format_file
from statblock.syntax.outline import Line, cleaned
from statblock.syntax.parser import parse_file
from statblock.syntax.titles import split_title
from statblock.syntax.tree import Declaration, Member
from statblock.syntax.values import Removal, Routine, WrittenKey, WrittenMeasure

_AFTER_SPEED = re.compile(r"[,;\[]")
# The formatter keeps two steps of indentation free when it wraps a field.
_LONGEST_ROW = WIDTH - 4


class InheritedError(Exception):
    """What a part would take is written in another declaration. The message says what."""

    def __init__(self, part: str, what: str) -> None:
        super().__init__(f"Its {what} is inherited, so the part '{part}' cannot be written here.")
        self.part = part


class Insertion(Struct, frozen=True):
    offset: int
    text: str
    may_rewrap: bool = False
    replaces: int = 0
    """How many characters it stands in place of."""


def insertions(
    declaration: Declaration,
    monster: Monster,
    proposal: Proposal,
    inherited: Collection[str] = (),
) -> list[Insertion]:
    """Returns the keys and blocks to insert. `inherited` parts are its base's, and get no block."""
    after = every_phase(with_parts(monster, proposal))
    found = _for_one_phase(declaration, monster, after[0], proposal.parts, inherited)
    written = {fold(each.name): each for each in declaration.phases}
    for index, phase in enumerate(monster.phases):
        earlier, parts = proposal.by_phase[index : index + 2]
        kept = {*inherited, *(each.part.name for each in earlier)}
        if body := written.get(fold(phase.name)):
            found += _for_one_phase(body, phase.monster, after[index + 1], parts, kept)
            found += _removal_keys(body, every_phase(monster)[index], earlier)
        elif new := [each.part.name for each in parts if each.part.name not in kept]:
            raise InheritedError(new[0], f"phase {phase.name}")
    return found


def _for_one_phase(
    declaration: Declaration,
    monster: Monster,
    after: Monster,
    parts: tuple[ProposedPart, ...],
    inherited: Collection[str],
) -> list[Insertion]:
    found: list[Insertion] = []
    new = []
    for each in parts:
        name = each.part.name
        keys = [
            (monster.entries[index].name, _entry_key(declaration, monster, index, condition))
            for index, condition in each.entries.items()
        ]
        if each.speed is not None:
            test = _test(each.speed_key)
            key = _speed_key(declaration, test)
            if not key and name not in inherited:
                key = _restated_speeds(declaration, monster.speeds[each.speed :], test)
            keys.append(("fly speed", key))
        keys += _steps_by_member(declaration, monster, after, name)
        for what, key in keys:
            if key:
                found.append(key)
            elif name not in inherited:
                raise InheritedError(name, what)
        if name not in inherited:
            new.append(each)
    return [*found, _blocks(declaration, new)] if new else found


def inserted(source: Source, additions: list[Insertion]) -> str:
    pieces, position = [], 0
    for each in sorted(additions, key=lambda each: each.offset):
        pieces += [source.text[position : each.offset], each.text]
        position = each.offset + each.replaces
    text = "".join(pieces) + source.text[position:]
    if any(each.may_rewrap for each in additions) and _formatted(source) == source.text:
        return _formatted(Source(source.path, text)) or text
    return text


def _formatted(source: Source) -> str | None:
    report = Report()
    tree = parse_file(source, report)
    return None if report.errors else format_file(tree)


def _member(declaration: Declaration, monster: Monster, index: int) -> Member | None:
    entry = monster.entries[index]
    wanted = entry.section, entry.name
    namesakes = [
        at for at, each in enumerate(monster.entries) if (each.section, each.name) == wanted
    ]
    own = [
        each
        for each in declaration.members
        if (each.keyword, each.name.removesuffix(".")) == wanted
    ]
    if len(own) == len(namesakes):
        return own[namesakes.index(index)]
    return next((each for each in own if _is_written_as(entry.key, each.key)), None)


def _is_written_as(key: Key, written: WrittenKey) -> bool:
    """Compares keys that name no part, as those of a monster without parts do not."""
    tests = {
        (f"not {each.state}" if each.test == "off" else each.state or each.test, each.number)
        for each in key
    }
    stated = {(fold(each.part.text) if each.part else each.test, each.number) for each in written}
    return stated == {(fold(words), number) for words, number in tests}


def _removal_keys(
    declaration: Declaration, before: Monster, parts: tuple[ProposedPart, ...]
) -> Iterator[Insertion]:
    """Yields what keeps "remove: action Tail [bloodied]" naming an entry whose key grows."""
    for field in declaration.fields:
        removal = field.one(Removal)
        if not (removal and removal.rest and removal.rest.key):
            continue
        siblings = [each for each in before.entries if each.section == removal.kind]
        named = entries_called(split_title(removal.rest)[0], siblings)
        for index, condition in (pair for each in parts for pair in each.entries.items()):
            entry = before.entries[index]
            if entry in named and _is_written_as(entry.key, removal.rest.key):
                end = field.text.index("]", removal.rest.key[-1].at.start)
                yield Insertion(field.span.start + end, f", {_test(condition)}")


def _test(condition: Condition) -> str:
    many = condition.number > 1
    return f"{condition.number} {plural(condition.part)}" if many else condition.part


def _entry_key(
    declaration: Declaration, monster: Monster, index: int, condition: Condition
) -> Insertion | None:
    member = _member(declaration, monster, index)
    if member is None:
        return None
    test, title = _test(condition), member.title_span
    if member.key:
        return Insertion(title.start + title.text.index("]", member.key[-1].at.start), f", {test}")
    return Insertion(title.end, f" [{test}]")


def _speed_key(declaration: Declaration, part: str) -> Insertion | None:
    for field in declaration.fields:
        for speed in field.many(WrittenMeasure) if field.name == "speed" else ():
            flies = speed.name and fold(speed.name.text) in ("fly", "flying")
            # A signed length only adjusts an inherited speed.
            if not flies or speed.length is None or speed.length.signed:
                continue
            if speed.key:
                end, text = field.text.index("]", speed.key[-1].at.start), f", {part}"
            else:
                at = speed.length.at
                after = _AFTER_SPEED.search(field.text, at.start + len(at.raw))
                before = field.text[: after.start()] if after else field.text
                end, text = len(before.rstrip()), f" [{part}]"
            long = len(field.lines) > 1 or len(field.lines[0].text + text) > _LONGEST_ROW
            return Insertion(field.span.start + end, text, long)
    return None


def _restated_speeds(declaration: Declaration, speeds: tuple[Measure, ...], part: str) -> Insertion:
    """Returns lines that put a keyed fly speed in place of the inherited one, which comes first.

    The speeds after it are stated again too, so that they keep their order.
    """
    adding = [field for field in declaration.fields if field.name == "speed"]
    own = [
        (fold(speed.name.text), speed.length)
        for field in adding
        for speed in field.many(WrittenMeasure)
        if speed.name and speed.length
    ]
    stated = {name for name, length in own if not length.signed}
    rows, values = [], []
    for speed in (each for each in speeds if each.name not in stated):
        feet = (speed.feet or 0) - sum(length.value for name, length in own if name == speed.name)
        after = f"[{part}]" if speed is speeds[0] else plain(speed.note)
        rows.append(f"remove: speed {speed.name}")
        values.append(f"{speed.name} {feet} ft. {after}".rstrip())
    rows.append(f"add speed: {', '.join(values)}")
    if adding:
        line = adding[0].lines[0]
        top = _past_comments(line, sum(map(bool, line.comments_before)), -1)
        return Insertion(top.start, "".join(f"{_indent(line)}{row}\n" for row in rows), True)
    indent, end = _below_fields(declaration)
    return Insertion(end, "".join(f"\n{indent}{row}" for row in rows), True)


def _steps_by_member(
    declaration: Declaration, before: Monster, after: Monster, part: str
) -> Iterator[tuple[str, Insertion | None]]:
    """Yields the change from "3 Tentacle" to "Tentacle per tentacle (max 3)", by entry."""
    for index, entry in enumerate(after.entries):
        steps = [step for routine in entry.multiattack for step in routine]
        if all(step.per != part for step in steps):
            continue
        member = _member(declaration, before, index)
        field = member.field("attacks") if member else None
        if field is None:
            yield entry.name, None
            continue
        written = [step for routine in field.many(Routine) for step in routine.steps]
        for old, new in zip(written, steps, strict=False):
            if new.per != part or old.times is None:
                continue
            start, end = old.times.at.start, old.name.at.start + len(old.name.at.raw)
            end += field.text[old.name.at.start - 1] in '"“'
            text = field.text[start + len(old.times.at.raw) : end].lstrip() + f" per {part}"
            text = f"{new.times} {text}" if new.times > 1 else text
            text += f" (max {new.most})" if new.most else ""
            yield entry.name, Insertion(field.span.start + start, text, True, end - start)


def _blocks(declaration: Declaration, parts: list[ProposedPart]) -> Insertion:
    """Returns the blocks, to go above the first member and its comments, or below the fields."""
    outer = _indent(declaration.header)
    # Only the lists in a rule of its own can be too long for a line.
    wraps = any(not each.part.share for each in parts)
    if declaration.members:
        header = declaration.members[0].header
        text = "\n\n".join(part_block(each, _indent(header), outer) for each in parts)
        top = _past_comments(header, sum(map(bool, header.comments_before)), -1)
        return Insertion(top.start, f"{text}\n\n", wraps)
    indent, end = _below_fields(declaration)
    return Insertion(
        end, "".join(f"\n\n{part_block(each, indent, outer)}" for each in parts), wraps
    )


def _below_fields(declaration: Declaration) -> tuple[str, int]:
    """Returns the indentation of the last field, and where it ends with its comments."""
    lines = max((field.lines for field in declaration.fields), key=lambda each: each[0].span.start)
    return _indent(lines[0]), _past_comments(lines[-1], len(lines[-1].comments_after), 1).end


def _indent(line: Line) -> str:
    row, column = line.span.source.position(line.span.start)
    return line.span.source.line(row)[: column - 1]


def _past_comments(line: Line, comments: int, step: int) -> Span:
    """Returns the row that holds the farthest of a line's comments."""
    source, row = line.span.source, line.span.line
    while comments:
        row += step
        if cleaned(source.line(row)).strip():
            comments -= 1
    return source.line_span(row)
