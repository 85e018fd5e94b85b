"""What a tool has no field for: statistics among the lore, and keys that we have no place for."""

import re
from collections.abc import Iterable

from statblock.importers.loose.head import place_stored
from statblock.importers.markup import plain_words
from statblock.importers.record import Record
from statblock.model.english import fold

_NOTE = re.compile(r"\*\*(Habitat|Treasure|Gear|Tags|Challenge|CR):?\*\* (.{0,300}[^.!?])")
_LABELLED = re.compile(r"\*\*([A-Za-z ]{1,30}):?\*\* (.+)")
_NUMBER = "[0-9][0-9,]*"
_REWARDS = re.compile(
    rf" \({_NUMBER}(?: or {_NUMBER})? XP\)(?:, or {_NUMBER} XP in its lair)?"
    rf"| \(XP {_NUMBER}(?:,? or {_NUMBER}(?: in lair)?)?; PB \+[0-9]+\)"
)

_HOUSEKEEPING = re.compile(
    r"(?i)(?:(?:image|img|token|picture|portrait|art|thumbnail|avatar)s?"
    r"(?:[ _-]?(?:url|link|main))?|url|link|aliases"
    r"|(?:date[ _-]?)?(?:created|modified|updated)(?:[ _-]?at)?): "
    r"|[^:]{1,80}: (?:https?://\S+|\S+\.(?:png|jpe?g|webp|gif|svg))$"
)


def keep_leftovers(record: Record, notes: Iterable[str]) -> None:
    """Adds notes of the form "key: value". Pictures, links and dates need no action."""
    for note in notes:
        key, _, words = note.partition(": ")
        if not place_stored(record, key, words):
            (record.remarks if _HOUSEKEEPING.match(note) else record.unplaced).append(note)


def take_notes(record: Record) -> Record:
    """Moves each such line to its field, if it agrees with what that holds. Returns the record."""
    record.lore = "\n".join(line for line in record.lore.split("\n") if not _take(record, line))
    return record


def _take(record: Record, line: str) -> bool:
    note = _NOTE.fullmatch(line)
    if not note:
        other = _LABELLED.fullmatch(line)
        return bool(other and place_stored(record, other[1], other[2]))
    field, words = note[1].lower(), plain_words(note[2])
    if field == "tags":
        record.tags = list(dict.fromkeys([*words.split(", "), *record.tags]))
        return True
    if field in ("challenge", "cr"):
        field, rating = "challenge", record.challenge.partition(" ")[0]
        agrees = words.startswith(rating) and bool(_REWARDS.fullmatch(words, len(rating)))
    else:
        agrees = all(item in fold(words) for item in fold(record.line(field)).split(", "))
    if agrees:
        record.set_line(field, words)
    return agrees
