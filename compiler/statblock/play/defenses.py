"""What protects a monster and its parts: armor, immunities, resistances and vulnerabilities."""

import re

from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.model.statistics import Defense
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.play.commands import Damage, DefenseKind, Hit
from statblock.play.update import Update
from statblock.rules.body import Body
from statblock.wording import fight as wording

# In the order they apply: halving comes before doubling.
_DEFENSE_LISTS: dict[DefenseKind, str] = {
    "immunity": "immunities",
    "resistance": "resistances",
    "vulnerability": "vulnerabilities",
}
FORCING_WORDS: dict[DefenseKind, str] = {
    "immunity": "immune",
    "resistance": "resisted",
    "vulnerability": "vulnerable",
}
_NONMAGICAL = re.compile(r"\bnon-? ?magic|(\bnot|n['’]t) magic")
_ONLY_MAGICAL = re.compile(r"(damage )?from magic(al)? (weapons|attacks)")
_ONLY_SPELLS = re.compile(r"(damage )?from spells|spell damage")
_EVERYTHING = re.compile(r"|all( damage)?")


def own_armor_class(body: Body, part: Part) -> int | None:
    if part.armor_class is None:
        return None
    if not part.armor_class.options:
        return part.armor_class.value
    worn = body.first(part.armor_class.options)
    return worn.value if worn else None


def defense_groups(update: Update, body: Body, part: Part | None, name: str) -> list[Defense]:
    """Returns the groups of one defense list whose keys hold: the body's, then the part's."""
    found = getattr(update.monster.defenses, name) + (getattr(part.defenses, name) if part else ())
    return [group for group in found if body.holds(group.key)]


def after_defenses(update: Update, body: Body, part: Part | None, hit: Hit, damage: Damage) -> int:
    amount = damage.amount
    for kind in _DEFENSE_LISTS:
        if not amount or kind in hit.waived:
            continue
        words = (
            "" if kind in hit.forced else _qualifier_met(update, body, part, kind, hit, damage.type)
        )
        if words is not None:
            left = {"immunity": 0, "resistance": amount // 2, "vulnerability": amount * 2}[kind]
            update.tell("defense", wording.defended(kind, damage.type, words, amount, left))
            amount = left
    return amount


def _qualifier_met(
    update: Update, body: Body, part: Part | None, kind: DefenseKind, hit: Hit, damage_type: str
) -> str | None:
    """Returns the qualifier of the defense that applies, or None if none does."""
    if "petrified" in update.state.conditions and (
        kind == "resistance"
        or (kind, damage_type, update.fight.rules) == ("immunity", "poison", "2014")
    ):
        return wording.WHILE_PETRIFIED
    undecided = []
    for group in defense_groups(update, body, part, _DEFENSE_LISTS[kind]):
        words = plain(group.qualifier).strip()
        lower = words.lower()
        types = group.types or [each for each in DAMAGE_TYPES if each in lower]
        if types and damage_type not in types:
            continue
        verdict = _qualifies(lower, hit.qualities)
        if verdict:
            return words if group.types or not words else f"({words})"
        if verdict is None:
            undecided.append(words)
    for words in undecided:
        text = wording.NOT_APPLIED.format(defense=kind, qualifier=words, word=FORCING_WORDS[kind])
        update.tell("note", text)
    return None


def _qualifies(words: str, qualities: frozenset[str]) -> bool | None:
    """Returns whether a hit meets a qualifier, or None if only the GM can judge."""
    magical = "magical" in qualities or "spell" in qualities
    if _EVERYTHING.fullmatch(words):
        return True
    if _NONMAGICAL.search(words):
        silvered = "silver" in words and "silvered" in qualities
        return not (magical or silvered or ("adamantine" in words and "adamantine" in qualities))
    if _ONLY_SPELLS.fullmatch(words):
        return "spell" in qualities
    if _ONLY_MAGICAL.fullmatch(words):
        return magical
    return False if _ONLY_MAGICAL.match(words) and not magical else None
