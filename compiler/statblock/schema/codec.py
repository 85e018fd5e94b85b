"""A monster to JSON and back."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from statblock.diagnostics import Report, Source, Span
from statblock.diagnostics.display import printable
from statblock.limits import DEEPEST, LONGEST_ENTRY, LONGEST_LORE, MOST_VALUES
from statblock.model.entry import Entry
from statblock.model.monster import SCHEMA_VERSION, STORIES, Monster
from statblock.model.prose import Paragraph, Run, plain_prose
from statblock.resolve.losses import without
from statblock.rules.keyed import Place
from statblock.schema import codes
from statblock.schema.positions import DECODER, Positions
from statblock.schema.prose import broken_prose
from statblock.schema.references import broken_references, in_each_phase
from statblock.schema.validate import Violation, first_excess, format_place, violations
from statblock.wording.compose import with_entry_texts

_MOST_VIOLATIONS = 50
_ONLY_COMPILED = "Only JSON from 'statblock build --format json' can be built directly."


def to_json(monster: Monster) -> bytes:
    return msgspec.json.format(msgspec.json.encode(monster), indent=2) + b"\n"


def to_document(monster: Monster) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(monster))
    return document


def read_json(source: Source, report: Report) -> Monster | None:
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

    found = list(islice(_unfit(document), _MOST_VIOLATIONS))
    monster = None
    if not found:
        try:
            monster = msgspec.convert(document, Monster)
        except msgspec.ValidationError:
            found = [Violation((), "A picture's data is not Base64.", "Take the picture out.")]
        else:
            found = list(islice(broken_references(monster), _MOST_VIOLATIONS))
            found = found or list(islice(broken_prose(monster), _MOST_VIOLATIONS))
            found = found or list(in_each_phase(monster, _long_texts))
    positions = Positions(source)
    for each in found:
        report.add(codes.NOT_A_MONSTER, positions.span_of(each.place), each.message, each.hint)
    if found or monster is None:
        return None

    def finished(phase: Monster, place: Place) -> Monster:
        return without(_with_texts_kept(phase, place, positions, report), {})

    phases = tuple(
        replace(phase, monster=finished(phase.monster, ("phases", index, "monster")))
        for index, phase in enumerate(monster.phases)
    )
    return replace(finished(replace(monster, phases=()), ()), phases=phases)


def _unfit(document: object) -> Iterator[Violation]:
    version = document.get("schema_version") if isinstance(document, dict) else None
    if version is None:
        message = "This is not a compiled monster: it has no 'schema_version'."
        yield Violation((), message, _ONLY_COMPILED)
    elif excess := first_excess(document):
        yield excess
    elif isinstance(version, int) and version > SCHEMA_VERSION:
        message = f"This file has format {version}, which is newer than this statblock."
        yield Violation(("schema_version",), message, "Upgrade statblock.")
    else:
        yield from violations(document)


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
