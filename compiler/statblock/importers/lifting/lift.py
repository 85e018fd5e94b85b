"""Writes a record as source, compiles it, and backs off wherever the printed words differ."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from statblock.ceiling import TooCostlyError, run_limited
from statblock.diagnostics import Diagnostic, Report, Source
from statblock.importers.document import TOO_COSTLY, UnreadableError
from statblock.importers.lifting.draft import Choice, Draft
from statblock.importers.lifting.entries import (
    with_nameless_entries_placed,
    with_notes_as_entries,
)
from statblock.importers.lifting.head import with_head_fields
from statblock.importers.lifting.phases import with_phase
from statblock.importers.lifting.rewording import reworded
from statblock.importers.lifting.spellings import with_usual_spellings
from statblock.importers.lifting.statistics import Statistic
from statblock.importers.lifting.verifying import verify
from statblock.importers.markup import plain_words
from statblock.importers.proofreading import Doubt, proofread
from statblock.importers.record import Record, RecordEntry
from statblock.importers.requirements import require_essentials, require_size
from statblock.model.english import listed
from statblock.model.monster import Monster
from statblock.phrases.attacks import opens_with_attack
from statblock.pipeline import draft_monster
from statblock.syntax.formatter import WIDTH, format_file, wrap
from statblock.syntax.outline import cleaned
from statblock.syntax.parser import parse_file

_PATH = Path("imported.mon")
_SECONDS_FOR_A_MONSTER = 20.0
_SECONDS_FOR_A_CHARACTER = 2e-4
"""Some faults come to light one to a draft, and each draft costs as much as the whole monster."""


class Lifted(Struct):
    text: str
    counts: Counter[str]
    """How many entries there are, and how many of each kind became fields."""
    unplaced: list[str]
    doubts: list[Doubt]
    remarks: list[str]


def lift(record: Record, reword: bool = False) -> Lifted:
    """Returns the record as source. Raises UnreadableError if it cannot be a monster."""
    require_essentials(record)
    require_size(record)
    record = with_usual_spellings(with_head_fields(record))
    seconds = _SECONDS_FOR_A_MONSTER + _SECONDS_FOR_A_CHARACTER * record.length()
    try:
        return run_limited(lambda: _lift(record, reword), seconds)
    except TooCostlyError:
        raise UnreadableError(TOO_COSTLY) from None


def _lift(record: Record, reword: bool) -> Lifted:
    record = with_nameless_entries_placed(record)
    if reword:
        record = with_notes_as_entries(record)
        require_size(record)
    draft = Draft(record, reword)
    text, monster = _settle(draft)
    lines, entries = draft.lines, draft.entries
    assumed, originals = _rewordings(entries)
    doubts, remarks = proofread(record, monster) + assumed, record.remarks + originals
    doubts += _lost_fields(entries)
    if record.phases:
        text, more = _with_phases(draft, text)
        doubts += more
    notes = [
        *(f"Check: {doubt.text}" for doubt in doubts if doubt.kind != "unplaced"),
        *(f"Not placed: {note}" for note in record.unplaced),
        *(f"Note: {remark}" for remark in remarks),
    ]
    counts = _counts(entries)
    if not reword:
        # Notes that stand inside other text always give a doubt.
        apart = with_notes_as_entries(record) if doubts else record
        lifted = [each.subject for each in entries if each.candidate.kind != "prose"]
        left = (each for each in apart.entries if each not in lifted)
        counts["attacks_to_reword"] = sum(
            bool(reworded(each.name, each.text, draft.facts)) for each in left
        )
    unplaced = record.unplaced + _kept_as_words(lines)
    return Lifted(_comments(notes) + _formatted(text), counts, unplaced, doubts, remarks)


def _settle(draft: Draft) -> tuple[str, Monster]:
    """Backs off until all is verified or nothing is left to try. Returns source and monster."""
    choices: list[Choice[Any]] = [*draft.lines, *draft.entries]
    while True:
        text = draft.write()
        monster, errors = draft_monster(text, _PATH, validate=True)
        if monster and not errors:
            verify(monster, draft)
            failed = [choice for choice in choices if not choice.verified]
        else:
            faulty = {error.line for error in errors}
            failed = [choice for choice in choices if not faulty.isdisjoint(choice.lines)]
        if not [choice for choice in failed if choice.back_off()]:
            _refuse(errors)
            assert monster is not None
            return text, monster


def _with_phases(first: Draft, text: str) -> tuple[str, list[Doubt]]:
    """Adds each later phase to the source, up to any that does not come out as it was."""
    before, phases = first, first.record.phases
    for index, phase in enumerate(phases):
        draft = Draft(with_nameless_entries_placed(phase.record), reword=False)
        longer = None
        with suppress(UnreadableError):
            alone = _settle(draft)[1]
            if not _lost_fields(draft.entries):
                longer = with_phase(text, before, draft, phase, alone, _PATH)
        if longer is None:
            names = listed([each.name for each in phases[index:]])
            doubt = f"Its phases could not all be rebuilt. Write these again: {names}."
            return text, [Doubt("misread", doubt)]
        text, before = longer, draft
    return text, []


def _lost_fields(entries: list[Choice[RecordEntry]]) -> list[Doubt]:
    """Names each entry of our own JSON that had to be written without some of its fields."""
    doubts = []
    for choice in (each for each in entries if each.subject.fields):
        labels = {row.partition(":")[0].strip() for row in choice.candidate.rows}
        if lost := [f"'{each}'" for each in choice.subject.fields if each not in labels]:
            doubt = f"{choice.subject.name} has only the printed words of its {listed(lost)}."
            doubts.append(Doubt("words", doubt))
    return doubts


def _rewordings(entries: list[Choice[RecordEntry]]) -> tuple[list[Doubt], list[str]]:
    """Returns what had to be assumed, and the source's words for each entry that was reworded."""
    doubts, originals = [], []
    for choice in entries:
        name, assumed = choice.subject.name, choice.candidate.assumed
        if assumed is not None:
            originals.append(f"{name} is reworded from: {plain_words(choice.subject.text)}")
        if assumed:
            doubt = f"{name} is given {listed(assumed)}, which the source does not state."
            doubts.append(Doubt("assumed", doubt))
    return doubts, originals


def _comments(notes: list[str]) -> str:
    rows = (row for note in notes for row in wrap(" ".join(cleaned(note).split()), WIDTH - 2))
    return "".join(f"# {row}\n" for row in rows)


def _formatted(draft: str) -> str:
    text = format_file(parse_file(Source(_PATH, draft), Report()))
    if text != draft:
        # The values have been validated, and formatting changes only how they are spelled.
        _refuse(draft_monster(text, _PATH, validate=False)[1])
    return text


def _refuse(errors: list[Diagnostic]) -> None:
    if errors:
        raise UnreadableError(f"{errors[0].message} Correct that at the source.")


def _counts(entries: list[Choice[RecordEntry]]) -> Counter[str]:
    counts = Counter(entries=len(entries))
    for choice in entries:
        kind = choice.candidate.kind
        is_attack = kind in ("attack", "stated attack")
        counts["entries_lifted"] += kind != "prose"
        counts["attacks"] += is_attack or opens_with_attack(plain_words(choice.subject.text))
        counts["attacks_lifted"] += is_attack
        counts["attacks_by_ability"] += kind == "attack"
        counts["attacks_reworded"] += is_attack and choice.candidate.assumed is not None
    return counts


def _kept_as_words(lines: list[Choice[Statistic]]) -> list[str]:
    return [
        f"{choice.subject.name} is kept as words, and derives nothing: {choice.subject.source}"
        for choice in lines
        if choice.candidate.kind == "quoted"
    ]
