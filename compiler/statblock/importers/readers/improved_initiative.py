"""Improved Initiative: one creature, a list of them, or a backup of a user's library."""

import html
import re
from collections.abc import Iterator
from typing import Any

from statblock.importers.document import (
    NOT_IN_OTHER_TOOLS,
    Document,
    Reader,
    Result,
    UnreadableError,
    each_record,
    load_json,
)
from statblock.importers.loose import values
from statblock.importers.loose.entries import EntryPlacer, with_limit
from statblock.importers.loose.names import name_as_shown, numbered_section
from statblock.importers.loose.notes import keep_leftovers, take_notes
from statblock.importers.loose.values import Fields, bonus, joined, scores, whole_number, with_note
from statblock.importers.readers.shapes import NUMBER, checked, each, only
from statblock.importers.record import Record, RecordEntry
from statblock.model.english import signed
from statblock.model.entry_kinds import ENTRY_KINDS
from statblock.model.vocabulary import ABILITIES
from statblock.rules.numbers import modifier

_CREATURE_KEY = re.compile(r"(?:ImprovedInitiative\.)?Creatures\.")
_CHARACTER_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Persistent|Player)Characters\b")
_CANNOT_HOLD = (*NOT_IN_OTHER_TOOLS, "proficiency", "entry")
# Regional effects have no list of their own, but come under a heading in another.
_SECTIONS = {
    kind.heading.replace(" ", ""): kind.keyword
    for kind in ENTRY_KINDS
    if kind.keyword not in ("entry", "regional effect")
}
_CREATURE = {
    **each(str, "Name", "Description", "Challenge"),
    **each([str], "Type", "Source", "Path", "Senses", "Languages", "ConditionImmunities"),
    **each([str], "DamageVulnerabilities", "DamageResistances", "DamageImmunities"),
    **each((str, only(each(str, "Value", "Notes"))), "AC", "HP"),
    **each([(str, only(each(str, "Name!", "Modifier!")))], "Saves", "Skills"),
    **each([(str, each(str, "Name", "Content", "Usage"))], *_SECTIONS),
    "Speed": ({"*": str}, [str]),
    "Abilities": {"*": str},
    "InitiativeModifier": NUMBER,
}
_BOOKKEEPING = ("Id", "Version", "LastUpdateMs", "SearchHint", "FilterDimensions", "Link")
# The app splits at the semicolon before weapon damage as at a comma, so it must be put back.
_WEAPON_DAMAGE = re.compile(r"(?i), (?=bludgeoning, piercing,? and slashing \w)")


def _recognizes(document: Document) -> bool:
    data = document.json
    if isinstance(data, list):
        return any(map(_is_creature, data[:50]))
    return _is_creature(data) or _has_key(data, _CREATURE_KEY) or _has_key(data, _CHARACTER_KEY)


def _has_key(data: Any, key: re.Pattern[str]) -> bool:
    return isinstance(data, dict) and any(map(key.match, data))


def _is_creature(data: Any) -> bool:
    return (
        isinstance(data, dict)
        and isinstance(data.get("Abilities"), dict)
        and ("HP" in data or "AC" in data)
    )


def _read(document: Document) -> Iterator[Result]:
    data = document.json
    if _is_creature(data):
        data = [data]
    elif isinstance(data, dict):
        data = [creature for key, creature in data.items() if _CREATURE_KEY.match(key)]
    if not data and _has_key(document.json, _CHARACTER_KEY):
        raise UnreadableError(
            "This backup from Improved Initiative holds only player characters, which are not "
            "imported. Save your monsters in its Creatures library, and export it again."
        )
    if not data:
        raise UnreadableError("It holds no creatures from Improved Initiative.")
    return each_record(data, _convert, lambda creature: _opened(creature).get("Name"))


def _opened(stored: Any) -> Any:
    """Returns a creature's fields, which older backups hold as JSON inside a string."""
    return load_json(stored) if isinstance(stored, str) else stored


def _convert(stored: Any, where: str) -> Record:
    # Each field is taken out as it is placed, so what remains is what has no place.
    creature = checked(_opened(stored), _CREATURE)

    def take(key: str) -> str:
        return _words(creature.pop(key, None))

    # Creatures shared as JSON may have no Name, and hold it as the description.
    description = values.prose(creature.pop("Description", ""))
    name = name_as_shown(creature.pop("Name", ""))
    if not name and len(description) < 60 and not re.search(r"[.\n]", description):
        name, description = description, ""
    if not name:
        raise UnreadableError('It has no name. Give it a "Name".')
    size, kind, alignment = values.split_type_line(take("Type"))
    abilities = {key.lower(): _words(score) for key, score in creature.pop("Abilities", {}).items()}
    record = Record(
        where=where,
        name=name,
        size=size,
        type=kind,
        alignment=alignment,
        armor_class=_with_notes(creature.pop("AC", None)),
        hit_points=_with_notes(creature.pop("HP", None)),
        speed=re.sub(r"(?i)^walk:? ", "", take("Speed")),
        abilities=scores({ability: abilities.pop(ability, "") for ability in ABILITIES}),
        saves=values.save_list(_bonuses(creature.pop("Saves", ()))),
        skills=_bonuses(creature.pop("Skills", ())),
        vulnerabilities=_WEAPON_DAMAGE.sub("; ", take("DamageVulnerabilities")),
        resistances=_WEAPON_DAMAGE.sub("; ", take("DamageResistances")),
        immunities=_WEAPON_DAMAGE.sub("; ", take("DamageImmunities")),
        condition_immunities=take("ConditionImmunities"),
        senses=take("Senses"),
        languages=take("Languages"),
        challenge=values.rating(take("Challenge")),
        lore=description,
        lore_is_markdown=True,
        source=take("Source"),
        tags=[folder for folder in take("Path").split("/") if folder],
    )
    # The app adds this to the Dexterity modifier.
    if extra := whole_number(creature.get("InitiativeModifier")):
        record.initiative = signed(extra + modifier(record.abilities.get("dex", 10)))
    if extra is not None:
        del creature["InitiativeModifier"]
    _add_entries(record, creature)
    rest = {key: _words(value) for key, value in (abilities | creature).items()}
    keep_leftovers(
        record, (f"{k}: {text}" for k, text in rest.items() if text and k not in _BOOKKEEPING)
    )
    return take_notes(record)


def _add_entries(record: Record, creature: Fields) -> None:
    placer = EntryPlacer(record)
    for key, section in _SECTIONS.items():
        for entry in creature.pop(key, ()):
            rest = {"Content": entry} if isinstance(entry, str) else dict(entry)
            name = name_as_shown(rest.pop("Name", "")).rstrip(".: ")
            content = rest.pop("Content", "")
            title = with_limit(name, _words(rest.pop("Usage", None)))
            if nameless := numbered_section(title):
                record.entries.append(RecordEntry(nameless, "", values.prose(content)))
            else:
                # The placer reads names as Markdown.
                placer.add(section, html.escape(title).replace("*", "\\*"), content)
            if other := _words(rest):
                record.unplaced.append(f"{name}, {other}")


def _words(value: Any) -> str:
    if isinstance(value, list):
        return joined(map(_words, value))
    if isinstance(value, dict):
        pairs = ((key, _words(inner)) for key, inner in value.items())
        return ", ".join(f"{key}: {text}" for key, text in pairs if text)
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else values.one_line(str(value))


def _with_notes(value: Any) -> str:
    if not isinstance(value, dict):
        return _words(value)
    number = _words(value.pop("Value", None))
    notes = joined([_words(value.pop("Notes", None)).replace(" )", ")"), _words(value)])
    if "(" in notes:
        return joined([number, "" if notes == "()" else notes], " ")
    return with_note(number, notes)


def _bonuses(items: Any) -> str:
    return joined(
        f"{_words(item['Name'])} {bonus(_words(item['Modifier']))}".strip()
        if isinstance(item, dict)
        else _words(item)
        for item in items
    )


READER = Reader(_recognizes, _read, cannot_hold=_CANNOT_HOLD)
