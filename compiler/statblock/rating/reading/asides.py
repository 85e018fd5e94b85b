"""Entries and amounts of damage that do the party no harm in an ordinary fight."""

import re
from collections.abc import Collection
from typing import Literal

from statblock.model.english import fold
from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.model.vocabulary import ABILITIES
from statblock.phrases.damage import DamagePhrase
from statblock.phrases.entries import EntryView

Aside = Literal["lair", "variant", "itself", "objects", "score", "slow", "luck"]

_LAIR = re.compile(r"^[^.]{0,80}\binitiative count 20\b[^.]{0,80}\blair action")
_LAIR_NAME = re.compile(r"\b(?:lair actions?|regional effects?)\b")
_VARIANT = re.compile(r"^(?:variant|optional)\b|\((?:variant|optional)\)")
_WEAKNESS = re.compile(r"\b(?:\w*sensitivity|susceptibility|vulnerability|weakness(?:es)?)$")
_HARMS_OTHERS = re.compile(r"\b(?:deals?|hits|target|(?:each|a|that) creature)\b")
_TAKER = re.compile(
    r"(?<!by the )(?<!of the )(?<!from the )(?<!near the )(?<!hits the )\b([\w'-]+) takes $"
)
_THINGS = re.compile(r"\b(?:objects?|structures?)\b")
_PEOPLE = re.compile(r"\b(?:creature|target|enem|character|any|every|those|it\b|they)")
_SLOWLY = re.compile(
    r"(?<!once )(?<!twice )(?<!thrice )(?<!times )"
    r"\b(?:every|each|per) (?:\w+ )?(?:minutes?|hours?|days?|weeks?|dawn|long rest)\b"
)
_BY_LUCK = re.compile(r"\b(?:on|scores?|is) a critical hit\b|\bfail\w* [^.]{0,30}by \d+ or more")
_SCORES = frozenset(name.lower() for name in ABILITIES.values())
_LONGEST_CLAUSE = 160


def entry_aside(view: EntryView) -> Aside | None:
    """Returns why the whole entry is no part of the fight, if it is not."""
    name, section = fold(view.entry.name), view.entry.section
    if section in LAIR_SECTIONS or _LAIR_NAME.search(name) or _LAIR.match(view.line):
        return "lair"
    return "variant" if _VARIANT.search(name) else None


def _is_a_weakness(view: EntryView) -> bool:
    named = view.entry.section == "trait" and _WEAKNESS.search(fold(view.entry.name))
    return bool(named and not _HARMS_OTHERS.search(view.line))


def damage_aside(view: EntryView, term: DamagePhrase, own_names: Collection[str]) -> Aside | None:
    """Returns why the party does not take this damage. `own_names` are words for the monster."""
    if term.outcome:
        return None
    before = view.line[max(0, term.start - _LONGEST_CLAUSE) : term.start]
    before = re.split(r"(?<!\bft)\. |\bhit: ", before)[-1]
    after = re.split(r"[.;]|,? (?:and|plus) ", view.line[term.end : term.end + _LONGEST_CLAUSE])[0]
    taker = _TAKER.search(before[-40:])
    if (taker and taker[1] in own_names) or after.startswith(" to itself") or _is_a_weakness(view):
        return "itself"
    if re.search(r"\btakes? $", before) and _THINGS.search(before) and not _PEOPLE.search(before):
        return "objects"
    if term.type in _SCORES:
        return "score"
    if _SLOWLY.search(before) or _SLOWLY.search(after):
        return "slow"
    return "luck" if _BY_LUCK.search(before) else None
