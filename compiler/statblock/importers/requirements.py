"""Refuses a record that cannot be a monster, before any time is spent on it."""

from statblock import limits
from statblock.diagnostics.suggest import shorten
from statblock.importers.document import UnreadableError
from statblock.importers.record import Record
from statblock.model.english import listed
from statblock.model.fields import STORED_FIELDS
from statblock.model.vocabulary import ABILITIES


def required_name(name: str) -> str:
    if not name:
        raise UnreadableError("It has no name. Give it one.")
    return name


def require_essentials(record: Record) -> None:
    if not record.name.strip():
        raise UnreadableError("It has no name.")
    if missing := [name for ability, name in ABILITIES.items() if ability not in record.abilities]:
        scores = (
            "ability scores" if len(missing) == len(ABILITIES) else f"{listed(missing, 'or')} score"
        )
        raise UnreadableError(f"It has no {scores}.")
    if wrong := [name for ability, name in ABILITIES.items() if record.abilities[ability] < 0]:
        raise UnreadableError(f"Its {wrong[0]} score is below 0. Correct that at the source.")
    if not record.hit_points.strip():
        raise UnreadableError("It has no hit points.")


def require_size(record: Record) -> None:
    if len(record.entries) > limits.MOST_ENTRIES:
        raise UnreadableError(
            f"It has {len(record.entries):,} entries, but the most is {limits.MOST_ENTRIES}. "
            "Take out those that are not this monster's."
        )
    require_length("name", len(record.name), limits.LONGEST_NAME)
    require_length("lore", len(record.lore), limits.LONGEST_LORE)
    for field in STORED_FIELDS:
        require_length(field, len(record.line(field)), limits.LONGEST_ENTRY)
    for entry in record.entries:
        name = shorten(entry.name or entry.text)
        require_length(f"entry name '{name}'", len(entry.name), limits.LONGEST_ENTRY_NAME)
        require_length(f"entry '{name}'", len(entry.text), limits.LONGEST_ENTRY)
    for heading, text in record.introductions.items():
        require_length(f"introduction to {shorten(heading)}", len(text), limits.LONGEST_ENTRY)
    require_length("whole text", record.length(), limits.LONGEST_DECLARATION)


def require_length(what: str, length: int, most: int) -> None:
    if length > most:
        raise UnreadableError(
            f"Its {what} is over {most:,} characters long. Shorten that at the source."
        )
