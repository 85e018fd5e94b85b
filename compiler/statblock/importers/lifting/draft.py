"""A record's lines and entries, each with the candidate that is being tried, as rows of source."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from msgspec import Struct

from statblock.importers.lifting.candidate import Candidate, field_rows
from statblock.importers.lifting.entries import block_rows, entry_candidates, indented
from statblock.importers.lifting.facts import Facts
from statblock.importers.lifting.lore import stories
from statblock.importers.lifting.prose import prose_lines, with_formulas
from statblock.importers.lifting.statistics import Statistic, plain_fields, statistics
from statblock.importers.record import Record, RecordEntry
from statblock.model.fields import MONSTER
from statblock.syntax.outline import cleaned

Subject = TypeVar("Subject", Statistic, RecordEntry)


class Choice(Generic[Subject]):
    """A line or an entry, and the candidate that is being tried."""

    def __init__(self, subject: Subject, candidates: Iterator[Candidate]) -> None:
        self.subject: Subject = subject
        self.candidate = next(candidates)
        self.lines = range(0)
        self.verified = False
        self._others = candidates

    def back_off(self) -> bool:
        """Moves on to the next candidate. Returns False if there is none."""
        other = next(self._others, None)
        self.candidate, self.verified = other or self.candidate, False
        return other is not None


class Piece(Struct):
    """The rows of one field or member."""

    keyword: str
    """A field's name, or the word that opens a member."""
    name: str
    rows: tuple[str, ...]
    choice: Choice[Any] | None = None


class Draft:
    def __init__(self, record: Record, reword: bool) -> None:
        self.record = record
        self.facts = facts = Facts(record)
        self.lines = [Choice(each, iter(each.candidates)) for each in statistics(record, facts)]
        self.entries = [
            Choice(each, entry_candidates(each, facts, reword)) for each in record.entries
        ]

    def fields(self) -> Iterator[Piece]:
        chosen = {line.subject.name: line for line in self.lines}
        plain = plain_fields(self.record, self.facts)
        for name in MONSTER.fields:
            if name in chosen:
                yield Piece(name, "", chosen[name].candidate.rows, chosen[name])
            elif name in plain:
                yield Piece(name, "", plain[name])

    def members(self) -> Iterator[Piece]:
        """Yields each with the blank row above it."""
        record, facts = self.record, self.facts
        for each in record.members:
            rows = [row for name, value in each.fields.items() for row in field_rows(name, value)]
            rows += prose_lines(with_formulas(each.text, facts))
            header = f"{each.keyword} {each.name} {each.key}"
            yield Piece(each.keyword, each.name, ("", header, *indented(rows)))
        introductions = dict(record.introductions)

        def section(heading: str, text: str) -> Piece:
            return Piece("section", heading, tuple(block_rows(f"section {heading}", text, facts)))

        heading = ""
        for choice in self.entries:
            entry = choice.subject
            if entry.heading in introductions or (
                entry.section == "entry" and entry.heading != heading
            ):
                heading = entry.heading
                yield section(heading, introductions.pop(heading, ""))
            yield Piece(entry.section, entry.name, ("", *choice.candidate.rows), choice)
        yield from (section(heading, text) for heading, text in introductions.items() if text)
        for keyword, rows in stories(record).items():
            if rows:
                yield Piece(keyword, "", ("", keyword, *indented(rows)))

    def write(self) -> str:
        """Lays it out as the formatter would, which often saves compiling twice."""
        rows = [f"monster {' '.join(self.record.name.split())}"]
        for piece in (*self.fields(), *self.members()):
            first = len(rows) + 1
            rows += indented(piece.rows)
            if piece.choice:
                piece.choice.lines = range(first, len(rows) + 1)
        return as_text(rows)


def as_text(rows: Iterable[str]) -> str:
    return cleaned("".join(f"{' '.join(row.splitlines())}\n" for row in rows))
