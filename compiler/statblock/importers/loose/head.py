"""Labelled lines at the head of a block that few formats have a key for, such as "Crew: 40"."""

import re

from statblock.diagnostics.suggest import nearest
from statblock.importers.record import Record
from statblock.model.english import fold, title_case
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import ENTRY, MONSTER
from statblock.model.vocabulary import ABILITIES, SENSES, SKILLS, SPEEDS
from statblock.phrases.matching import any_of

_USUAL_LABELS = (
    *("creature capacity", "cargo capacity", "travel pace", "mishap threshold"),
    *("crew", "passengers", "cargo"),
)
USUAL_LABEL = any_of((*_USUAL_LABELS, "damage threshold"))
"""The labels that published vehicles and objects have."""
_ROLES = (
    *("ambusher", "artillery", "brute", "companion", "controller", "elite", "leader", "lurker"),
    *("minion", "retainer", "skirmisher", "soldier", "solo", "support"),
)
ROLE = rf"{any_of(_ROLES)}(?: {any_of(_ROLES)})?"
"""The roles that publishers print beside a rating."""
THRESHOLD = r"[1-9][0-9]{0,3}"

_FIELDS = {
    "damage threshold": THRESHOLD,
    "role": r"[^\W\d_][\w ,/'’-]{0,40}",
    "treasure": ".+",
}
_OUR_WORDS = {
    word
    for phrase in (
        *(*MONSTER.labels, *ENTRY.labels, *SECTION_HEADINGS, *ABILITIES, *ABILITIES.values()),
        *(*SENSES, *SKILLS, *SPEEDS, "xp experience dice level name note description variant"),
    )
    for word in phrase.lower().split()
}
_OPENS_A_SENTENCE = re.compile(r"(?:The|It|Its|He|She|They|This|If|When|While|Each|Once|As|On) ")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\blb)(?<!\blbs)(?<!\bmi)[.!?](?:$| [A-Z])")
_LONGEST_VALUE = 120


def is_value(words: str) -> bool:
    """Returns whether the words could be a statistic's, and are no sentence of a trait."""
    is_prose = _OPENS_A_SENTENCE.match(words) or _SENTENCE_END.search(words)
    return 0 < len(words) <= _LONGEST_VALUE and not is_prose


def is_own_label(label: str) -> bool:
    """Returns whether it can be placed, and is no other spelling of a usual statistic's label."""
    words = fold(label).split()
    if " ".join(words) in (*_USUAL_LABELS, *_FIELDS):
        return True
    is_ours = (nearest(word, _OUR_WORDS, edits=min(2, len(word) // 4)) for word in words)
    return 0 < len(words) <= 3 and all(map(str.isalpha, words)) and not any(is_ours)


def place_line(record: Record, label: str, words: str) -> bool:
    """Fills the field of this label, or adds a line. Returns False if it does not fit there."""
    field = fold(label)
    if field in _FIELDS:
        if record.line(field) or not re.fullmatch(_FIELDS[field], words):
            return fold(record.line(field)) == fold(words)
        record.set_line(field, words)
        return True
    label = title_case(field) if label.islower() or label.isupper() else label
    return record.own_lines.setdefault(label, words) == words


def place_stored(record: Record, key: str, words: str) -> bool:
    """Places the value of a key or column that its reader does not know, if its meaning is sure."""
    label = fold(re.sub("(?<=[a-z])(?=[A-Z])|[_-]", " ", key))
    if label == "role":
        # It may as well be a role in the story: "Innkeeper".
        return bool(re.fullmatch(ROLE, fold(words))) and place_line(record, label, words)
    if not re.fullmatch(USUAL_LABEL, label) or not is_value(words) or words[0] in "[{":
        return False
    return (label, words) == ("damage threshold", "0") or place_line(record, label, words)
