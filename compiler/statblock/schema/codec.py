"""A monster or an encounter to JSON and back."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from statblock.diagnostics import Report, Source, Span
from statblock.diagnostics.display import printable
from statblock.limits import DEEPEST, LONGEST_ENTRY, LONGEST_LORE, MOST_VALUES
from statblock.model.encounter import Encounter, Kind
from statblock.model.entry import Entry
from statblock.model.monster import SCHEMA_VERSION, STORIES, Monster
from statblock.model.prose import Paragraph, Run, plain_prose
from statblock.resolve.losses import without
from statblock.rules.keyed import Place
from statblock.schema import codes
from statblock.schema.positions import DECODER, Positions
from statblock.schema.prose import broken_prose
from statblock.schema.references import broken_groups, broken_references, in_each_phase
from statblock.schema.validate import Subject, Violation, first_excess, format_place, violations
from statblock.wording.compose import with_entry_texts

T = TypeVar("T")

_MOST_VIOLATIONS = 50
_ONLY_COMPILED = "Only JSON from 'statblock build --format json' can be built directly."


def to_json(value: Monster | Encounter) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def to_document(value: Monster | Encounter) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value))
    return document


def read_json(source: Source, report: Report) -> Monster | Encounter | None:
    text = source.text
    # Counted before decoding, since each value may cost a hundred bytes of memory.
    if sum(map(text.count, "[{,")) > MOST_VALUES:
        message = "This JSON holds far more values than a monster can have."
        report.add(codes.NOT_A_MONSTER, Span(source, 0, 1), message, _ONLY_COMPILED)
        return None
    try:
        document = DECODER.decode(text)
    except json.JSONDecodeError as problem:
        where = Span(source, problem.pos, problem.pos + 1)
        hint = "Look here and just before for a missing or extra comma, quotation mark or bracket."
        report.add(codes.BAD_JSON, where, "This is not well-formed JSON.", hint)
        return None
    except RecursionError:
        message = f"This JSON is nested more than {DEEPEST} deep."
        report.add(codes.BAD_JSON, Span(source, 0, 1), message, "Build it again from its source.")
        return None

    positions = Positions(source)
    if (
        isinstance(document, dict)
        and {"groups", "kinds"} & {*document}
        and "entries" not in document
    ):
        return _read_encounter(document, positions, report)
    return _read_monster(document, (), positions, report)


def _read_encounter(
    document: dict[str, Any], positions: Positions, report: Report
) -> Encounter | None:
    kinds = document["kinds"] if isinstance(document.get("kinds"), list) else []
    # The caps on a monster hold for each alone.
    hollow: list[object] = [
        it | {"monster": {}} if isinstance(it, dict) and "monster" in it else it for it in kinds
    ]
    outer = document | {"kinds": hollow} if kinds else document
    if _refused(_unfit(outer, "encounter"), (), positions, report):
        return None
    read = []
    for index, each in enumerate(kinds):
        monster = _read_monster(each["monster"], ("kinds", index, "monster"), positions, report)
        if monster is None:
            return None
        read.append(Kind(each["name"], monster))
    encounter = _converted(document, Encounter, (), positions, report)
    if encounter is None:
        return None
    found = chain(broken_groups(encounter), broken_prose(replace(encounter, kinds=())))
    return None if _refused(found, (), positions, report) else replace(encounter, kinds=tuple(read))


def _read_monster(
    document: object, at: Place, positions: Positions, report: Report
) -> Monster | None:
    if _refused(_unfit(document, "monster"), at, positions, report):
        return None
    monster = _converted(document, Monster, at, positions, report)
    if monster is None:
        return None
    checks = broken_references(monster), broken_prose(monster), in_each_phase(monster, _long_texts)
    if any(_refused(each, at, positions, report) for each in checks):
        return None

    def finished(phase: Monster, place: Place) -> Monster:
        return without(_with_texts_kept(phase, (*at, *place), positions, report), {})

    phases = tuple(
        replace(phase, monster=finished(phase.monster, ("phases", index, "monster")))
        for index, phase in enumerate(monster.phases)
    )
    return replace(finished(replace(monster, phases=()), ()), phases=phases)


def _converted(
    document: object, kind: type[T], at: Place, positions: Positions, report: Report
) -> T | None:
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError:
        found = Violation((), "A picture's data is not Base64.", "Take the picture out.")
        _refused([found], at, positions, report)
        return None


def _refused(found: Iterable[Violation], at: Place, positions: Positions, report: Report) -> bool:
    """Reports violations, and tells whether there was one."""
    first = list(islice(found, _MOST_VIOLATIONS))
    for each in first:
        where = positions.span_of((*at, *each.place))
        report.add(codes.NOT_A_MONSTER, where, each.message, each.hint)
    return bool(first)


def _unfit(document: object, subject: Subject) -> Iterator[Violation]:
    version = document.get("schema_version") if isinstance(document, dict) else None
    if version is None:
        message = f"This is not a compiled {subject}: it has no 'schema_version'."
        yield Violation((), message, _ONLY_COMPILED)
    elif excess := first_excess(document):
        yield excess
    elif isinstance(version, int) and version > SCHEMA_VERSION:
        message = f"This file has format {version}, which is newer than this statblock."
        yield Violation(("schema_version",), message, "Upgrade statblock.")
    else:
        yield from violations(document, subject)


def _long_texts(monster: Monster) -> Iterator[Violation]:
    """Finds texts that are too long as printed, which the schema does not see."""
    entries = with_entry_texts(monster, "2014", "imperial").entries
    texts: list[tuple[Place, str, int]] = [
        ((name,), plain_prose(getattr(monster, name)), LONGEST_LORE) for name in STORIES
    ]
    texts += [(("entries", at), entry.text, LONGEST_ENTRY) for at, entry in enumerate(entries)]
    for place, text, most in texts:
        if len(text) > most:
            message = (
                f"{format_place(place)} has {len(text):,} characters, but the most is {most:,}."
            )
            yield Violation(place, message, "Make it shorter.")


def _with_texts_kept(
    monster: Monster, place: Place, positions: Positions, report: Report
) -> Monster:
    worded = with_entry_texts(monster, monster.style, monster.units)
    released = with_entry_texts(monster, monster.style, monster.units, first_release=True)
    entries: list[Entry] = []
    for index, (entry, fresh) in enumerate(zip(monster.entries, worded.entries, strict=True)):
        if not fresh.text:
            lines = filter(None, printable(entry.text).split("\n"))
            entry = replace(entry, prose=tuple(Paragraph((Run(line),)) for line in lines))
        elif entry.text not in ("", fresh.text, released.entries[index].text):
            where = positions.span_of((*place, "entries", index, "text"))
            message = f"The text of '{entry.name}' differs from what its other properties say."
            hint = "Those are what is printed. Change them, or take them out to keep this text."
            report.add(codes.STALE_TEXT, where, message, hint)
        entries.append(entry)
    return replace(monster, entries=tuple(entries))
