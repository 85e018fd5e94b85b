"""The candidates for each entry's source, and the sections around them."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from statblock.importers.lifting.candidate import Candidate, field_rows
from statblock.importers.lifting.entry_fields import attack_candidates, field_candidates
from statblock.importers.lifting.facts import Facts
from statblock.importers.lifting.prose import as_words, escaped, prose_lines, with_formulas
from statblock.importers.lifting.rewording import reworded, reworded_routine
from statblock.importers.record import Record, RecordEntry
from statblock.model.entry_kinds import LAIR_SECTIONS, SECTION_HEADINGS
from statblock.model.fields import ATTACK_FIELDS
from statblock.phrases.attacks import LABEL
from statblock.phrases.shorthand import split_notes

_LABEL = re.compile(rf"(?<![*\w])({LABEL}:|(?<=\. )Hit:)(?!\*)")


def entry_candidates(entry: RecordEntry, facts: Facts, reword: bool) -> Iterator[Candidate]:
    """Yields the entry as source with its header, from the most derived form to the plainest."""

    def headed(name: str, rows: Iterable[str]) -> tuple[str, ...]:
        return (f"{entry.section} {name} {entry.key}".rstrip(), *indented(rows))

    name = re.sub(r"[\[\]\\]", r"\\\g<0>", " ".join(entry.name.split()).rstrip(":. "))
    for body in _given_candidates(entry, facts) if entry.fields else ():
        yield replace(body, rows=headed(name, body.rows))
    if reword and (standard := reworded(entry.name, entry.text, facts)):
        for body in attack_candidates(standard.text, facts):
            yield replace(body, rows=headed(name, body.rows), assumed=standard.assumed)
    if reword and (routine := reworded_routine(entry.name, entry.text, facts)):
        as_prose = Candidate(tuple(prose_lines(with_formulas(routine, facts))))
        for body in (*field_candidates(routine, facts), as_prose):
            yield replace(body, rows=headed(name, body.rows), expected=routine, assumed=())
    for body in field_candidates(entry.text, facts):
        yield replace(body, rows=headed(name, body.rows))
    text = _LABEL.sub(r"*\1*", entry.text)
    yield Candidate(headed(name, prose_lines(with_formulas(text, facts))))
    yield Candidate(headed(name, prose_lines(escaped(text))))
    # Perhaps it was the name that could not be read: a recharge of 5-7, say.
    literal_name = re.sub(r"[():]", r"\\\g<0>", name)
    yield Candidate(headed(literal_name, prose_lines(escaped(entry.text))))


def _given_candidates(entry: RecordEntry, facts: Facts) -> Iterator[Candidate]:
    """Yields the fields that came with the entry, before each way of writing the rest."""
    rows: list[str] = []
    for label, (value, words) in entry.fields.items():
        words = with_formulas(words, facts, whole=entry.text)
        rows += field_rows(label, value + words if value else as_words(words))
    kind = "fields" if entry.fields.keys().isdisjoint(ATTACK_FIELDS) else "attack"
    as_prose = Candidate(tuple(prose_lines(with_formulas(entry.prose, facts, whole=entry.text))))
    for rest in (*field_candidates(entry.prose, facts), as_prose):
        yield Candidate((*rows, *rest.rows), kind)


def indented(rows: Iterable[str]) -> list[str]:
    return [f"  {row}" if row else "" for row in rows]


def block_rows(header: str, text: str, facts: Facts) -> list[str]:
    """Returns the rows of a section, with braces for the name and the numbers."""
    prose = with_formulas(text, facts)
    return ["", header, *indented(prose_lines(prose, opens_entry=False))]


def with_notes_as_entries(record: Record) -> Record:
    """Returns the record with an action for each note such as "Bite +5 (1d8+3 piercing)"."""
    entries: list[RecordEntry] = []

    def take_notes(text: str) -> str:
        before, notes = split_notes(text)
        entries.extend(RecordEntry("action", *note, SECTION_HEADINGS["action"]) for note in notes)
        return before

    introductions = dict(record.introductions)
    for heading in (SECTION_HEADINGS["trait"], SECTION_HEADINGS["action"]):
        if rest := take_notes(introductions.pop(heading, "")):
            introductions[heading] = rest
    for entry in record.entries:
        whole = f"{entry.name} {entry.text}"
        if entry.section not in ("trait", "action"):
            entries.append(entry)
        elif not split_notes(whole)[0]:
            take_notes(whole)
        else:
            entries.append(own := replace(entry))
            if split_notes(entry.text)[0]:
                own.text = take_notes(entry.text)
    return replace(record, entries=entries, introductions=introductions)


def with_nameless_entries_placed(record: Record) -> Record:
    """Returns the record with nameless text joined to the entry before it, or to its section."""
    entries: list[RecordEntry] = []
    introductions = dict(record.introductions)
    for entry in record.entries:
        heading = entry.heading if entry.section == "entry" else SECTION_HEADINGS[entry.section]
        entry = replace(entry, heading=" ".join(heading.split()) or "Other")
        if entry.name.strip(":. ") or (entry.section in LAIR_SECTIONS and entry.text):
            entries.append(entry)
        elif entries and entries[-1].heading == entry.heading:
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text}\n{entry.text}".strip())
        else:
            earlier = introductions.get(entry.heading, "")
            introductions[entry.heading] = f"{earlier}\n{entry.text}".strip()
    return replace(record, entries=entries, introductions=introductions)
