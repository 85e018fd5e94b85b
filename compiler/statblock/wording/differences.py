"""Finds all that differs between the printed blocks of two phases.

Printed blocks are compared, not what the designer wrote, so that a number which followed a changed
score is found like any other change.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.prose import Paragraph, Run, Text, plain, plain_prose
from statblock.wording.block import Block, Line, PrintedEntry, PrintedSection, Score, Table, Tag

T = TypeVar("T")
Placed = tuple[PrintedSection, PrintedEntry]

# In characters: about what a line or a heading takes beyond its words.
_LINE, _HEADING = 25, 80
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
# Two sentences of a rule that open with this many of the same words are about the same thing.
_SAME_OPENING = 5


class Differences(Struct, frozen=True):
    subtitle: str
    """The new one, if it differs."""
    lines: tuple[Line, ...]
    """Those that are new or differ."""
    lost_lines: tuple[Line, ...]
    scores: tuple[Score, ...]
    sections: tuple[PrintedSection, ...]
    """Each with only what is new or differs."""
    gained: tuple[Placed, ...]
    lost: tuple[Placed, ...]
    """If a nameless one is lost, all such of its section are, and those that stay are gained."""
    lost_introductions: tuple[PrintedSection, ...]


def differences_between(before: Block, after: Block, renewed: Iterable[int] = ()) -> Differences:
    """`renewed` has the numbers of parts that count as changed, even if they read the same."""
    old_lines, new_lines = (_grouped(all_lines(each), _line_id) for each in (before, after))
    old_sections, new_sections = (
        {(it.kind, fold(it.heading) if it.kind == "entry" else ""): it for it in each.sections}
        for each in (before, after)
    )
    sections, introductions = [], []
    gained: list[Placed] = []
    lost: list[Placed] = []
    for name in new_sections | old_sections:
        nothing = PrintedSection(name[0], "")
        old, new = old_sections.get(name, nothing), new_sections.get(name, nothing)
        changed, more, fewer = _entries(old.entries, new.entries)
        gained += ((new, entry) for entry in more)
        lost += ((old, entry) for entry in fewer)
        if old.introduction and not new.introduction and (new.entries or not old.entries):
            introductions.append(old)
        introduction = () if new.introduction == old.introduction else new.introduction
        table = new.table and _rows(old.table, new.table, set(renewed))
        if changed or introduction or table:
            sections.append(replace(new, introduction=introduction, entries=changed, table=table))
    return Differences(
        subtitle="" if after.subtitle == before.subtitle else after.subtitle,
        lines=tuple(
            line for name, same in new_lines.items() if same != old_lines.get(name) for line in same
        ),
        lost_lines=tuple(same[0] for name, same in old_lines.items() if name not in new_lines),
        scores=tuple(
            new
            for old, new in zip(before.scores, after.scores, strict=True)
            # The 2014 style has a line for saves.
            if (old.score != new.score if after.style == "2014" else old != new)
        ),
        sections=tuple(sections),
        gained=tuple(gained),
        lost=tuple(lost),
        lost_introductions=tuple(introductions),
    )


def all_lines(block: Block) -> tuple[Line, ...]:
    return (*block.head[:1], *filter(None, [block.initiative]), *block.head[1:], *block.details)


def _line_id(line: Line) -> tuple[str, str]:
    return line.field, fold(line.label)


def _grouped(things: Iterable[T], name_of: Callable[[T], object]) -> dict[object, list[T]]:
    groups: dict[object, list[T]] = {}
    for thing in things:
        groups.setdefault(name_of(thing), []).append(thing)
    return groups


def bare_name(printed: PrintedEntry) -> str:
    """Returns an entry's name without its limit, or the tag that stands for its name."""
    return printed.entry.name if printed.entry else printed.name or plain(printed.tags)


def _entries(
    before: tuple[PrintedEntry, ...], after: tuple[PrintedEntry, ...]
) -> tuple[tuple[PrintedEntry, ...], list[PrintedEntry], list[PrintedEntry]]:
    """Returns the entries to print, those of them that are gained, and those that are lost."""

    def reading(entries: Iterable[PrintedEntry]) -> list[PrintedEntry]:
        return [replace(each, entry=None) for each in entries]

    old, new = (_grouped(each, lambda it: fold(bare_name(it))) for each in (before, after))
    old_nameless, nameless = old.pop("", []), new.pop("", [])
    changed = [
        entry
        for name, same in new.items()
        if reading(same) != reading(old.get(name, []))
        for entry in same
    ]
    gained = [same[0] for name, same in new.items() if name not in old]
    lost = [same[0] for name, same in old.items() if name not in new]
    known, now = reading(old_nameless), reading(nameless)
    if all(each in now for each in known):
        nameless = [entry for entry, words in zip(nameless, now, strict=True) if words not in known]
    else:
        lost += old_nameless
    printed = set(map(id, (*changed, *nameless)))
    kept = (_shortened(it, old.get(fold(bare_name(it)), [])) for it in after if id(it) in printed)
    return tuple(kept), gained + nameless, lost


def _shortened(printed: PrintedEntry, earlier: list[PrintedEntry]) -> PrintedEntry:
    """Cuts one of the compiler's long rules to its new sentences, if none is simply gone."""
    texts = [each.prose[0].runs for each in (*earlier, printed) if len(each.prose) == 1]
    if not printed.is_rule or len(texts) != 2 or any(len(text) != 1 for text in texts):
        return printed
    old, new = (_SENTENCE_END.split(plain(text)) for text in texts)
    fresh = [sentence for sentence in new if sentence not in old]
    gone, come = (
        Counter(tuple(each.split()[:_SAME_OPENING]) for each in sentences)
        for sentences in ([each for each in old if each not in new], fresh)
    )
    if gone - come or not 0 < len(fresh) < len(new) / 2:
        return printed
    return replace(printed, prose=(Paragraph((Run(f"As before, except: {' '.join(fresh)}"),)),))


def part_of(name: Text) -> int | None:
    """Returns the number of the part that the first cell of a row names."""
    return next((run.part_number for run in name if isinstance(run, Tag)), None)


def filled_cells(headings: Iterable[str], row: Iterable[Text]) -> dict[str, Text]:
    """Returns a row's cells by their headings. An empty one is there only for other rows' sake."""
    return {name: cell for name, cell in zip(headings, row, strict=True) if plain(cell) != "—"}


def noted_rows(table: Table) -> list[tuple[tuple[Text, ...], Text]]:
    return list(zip(table.rows, table.notes or [()] * len(table.rows), strict=True))


def _rows(before: Table | None, after: Table, renewed: set[int]) -> Table | None:
    before = before or Table((), ())
    known = [(filled_cells(before.headings, row), note) for row, note in noted_rows(before)]
    kept = [
        (row, note)
        for row, note in noted_rows(after)
        if (filled_cells(after.headings, row), note) not in known or part_of(row[0]) in renewed
    ]
    rows, notes = tuple(row for row, _ in kept), tuple(note for _, note in kept)
    return replace(after, rows=rows, notes=notes) if kept else None


def length_of(lines: Iterable[Line], sections: Iterable[PrintedSection]) -> int:
    """Returns about how much there is to read, in characters."""
    length = sum(_LINE + len(line.label) + len(plain(line.text)) for line in lines)
    for section in sections:
        length += (_HEADING if section.heading else 0) + len(plain_prose(section.introduction))
        length += sum(_LINE + len(it.name) + len(plain_prose(it.prose)) for it in section.entries)
        for row, note in noted_rows(section.table) if section.table else ():
            length += _LINE + sum(len(plain(cell)) for cell in (*row, note))
    return length
