"""Moves a damage threshold or a role from among other words to its own field."""

import re

from msgspec.structs import replace

from statblock.importers.loose.head import ROLE, THRESHOLD, place_line
from statblock.importers.markup import plain_words
from statblock.importers.record import Record, RecordEntry

_SAYS = (
    rf"(?:(?:damage threshold|dt):? ?(?:of )?(?P<after>{THRESHOLD})"
    rf"|(?P<before>{THRESHOLD}) damage threshold)"
)
# Each takes the words out with what sets them off. Anything more, such as "against fire", stays.
_AMONG_WORDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf" ?[(\[]{_SAYS}[)\]](?=$| \()",
        rf"(?<=\(){_SAYS}[,;] (?=mishap)",
        rf"(?:(?<=[0-9)])|(?<=armor)|(?<=shield))[,;] {_SAYS}(?=\)?$)",
        rf"(?<=[0-9)]) {_SAYS}$",
    )
]
_TRAIT_NAME = re.compile(rf"damage threshold(?::? \(?({THRESHOLD})\)?)?", re.IGNORECASE)
_IT = r"(?:it|the [\w'’ -]{1,40}?)"
_TRAIT_TEXT = re.compile(
    rf"(?:(?P<bare>{THRESHOLD})|{_IT} has a damage threshold of (?P<stated>{THRESHOLD})"
    rf"|{_IT} (?:has immunity|is immune) to all damage unless it takes (?:an amount of damage "
    rf"equal to or greater than |at least |(?=[0-9]+ or more))(?:its damage threshold of )?"
    rf"(?P<least>{THRESHOLD})(?: or more)?(?: damage)?(?: from a single attack or effect)?"
    r"(?:, in which case it takes (?:the )?damage as normal)?|)\.?",
    re.IGNORECASE,
)
_ROLE = re.compile(rf"; Role (.+)|(?<=[0-9)]),? ({ROLE})(?=$| \([^()]*XP[^()]*\)$)", re.IGNORECASE)


def with_head_fields(record: Record) -> Record:
    """Returns the record with those fields filled, wherever its words say that and no more."""
    if record.has_keys:
        return record
    record = replace(record)
    for field in ("hit points", "armor class"):
        words = record.line(field)
        found = next(filter(None, (each.search(words) for each in _AMONG_WORDS)), None)
        if found and place_line(record, "damage threshold", found["after"] or found["before"]):
            record.set_line(field, words[: found.start()] + words[found.end() :])
    record.entries = [entry for entry in record.entries if not _take_threshold(record, entry)]
    if (role := _ROLE.search(record.challenge)) and place_line(record, "role", role[1] or role[2]):
        record.challenge = record.challenge[: role.start()] + record.challenge[role.end() :]
    return record


def _take_threshold(record: Record, entry: RecordEntry) -> bool:
    name = _TRAIT_NAME.fullmatch(entry.name) if entry.section == "trait" else None
    text = _TRAIT_TEXT.fullmatch(plain_words(entry.text)) if name else None
    if not (name and text) or not _is_about_all_of(record, entry.text):
        return False
    numbers = set(filter(None, (name[1], *text.groups())))
    return len(numbers) == 1 and place_line(record, "damage threshold", numbers.pop())


def _is_about_all_of(record: Record, text: str) -> bool:
    """Returns False if the subject is something else, such as "the ship's hull"."""
    subject = re.match(r"the (.+?) (?:has|is) ", plain_words(text).lower())
    own = re.findall(r"[\w'’-]+", f"{record.name} {record.type} creature".lower())
    return subject is None or set(subject[1].split()) <= set(own)
