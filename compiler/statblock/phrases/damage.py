"""Damage, as in "10 (2d6 + 3) fire damage", and healing."""

import re
from collections.abc import Iterator

from statblock.model.keys import Key
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.phrases.dice import AMOUNT, RollPhrase, roll_in
from statblock.phrases.matching import Phrase, any_of, compiled
from statblock.phrases.routines import COUNT

# After these, the number was no amount of damage: "DC 13 Dexterity saving throw halves the damage".
_NO_TYPE = rf"(?:saving|save|check|immunity|resistance|takes|until|penalty|bonus to|from|{COUNT})\b"
_NAMED = (
    rf" (?P<points>points? of )?"
    rf"(?:(?P<bare>{any_of(DAMAGE_TYPES)})(?: dmg\b|(?=\.|$| (?:plus|and) [0-9]))"
    rf"|(?P<type>(?!or |and |to |fe|ft)(?:(?!{_NO_TYPE})[a-z]+,? ){{0,7}}?)damage)"
)
# A hit may be an amount and no more, as in "Hit: 9 (2d6 + 2)."
_DAMAGE = rf"(?P<hit>(?<=hit: ))?{AMOUNT}(?:{_NAMED}|(?(hit)(?<=\))(?=\.|$)|(?!)))"


class DamagePhrase(Phrase, frozen=True):
    roll: RollPhrase
    type: str
    """In lower case: "fire", "cold or fire", or whatever else stands before "damage"."""
    standard: bool = True
    """Whether it states its average, and one of the game's types or a choice of two."""
    outcome: str = ""
    """The field whose term it is, such as "miss". Empty if it was found in words."""
    key: Key = ()
    """The key under which a field's term is dealt."""


def find_damage(text: str) -> Iterator[DamagePhrase]:
    """Yields each amount of damage."""
    return map(_damage, compiled(_DAMAGE).finditer(text))


def damage_at(text: str, position: int, joint: str = "plus|and") -> Iterator[DamagePhrase]:
    """Yields the standard damage that begins here, and each term that the pattern `joint` adds."""
    while (match := compiled(_DAMAGE).match(text, position)) and (term := _damage(match)).standard:
        yield term
        joined = compiled(f",? (?:{joint}) ").match(text, term.end)
        if joined is None:
            return
        position = joined.end()


def damage_follows(text: str, position: int) -> bool:
    """Returns whether the dice that end here are dice of damage."""
    return bool(compiled(r"\)?(?: \w+,?){0,3} damage\b").match(text, position))


def find_healing(text: str) -> RollPhrase | None:
    """Returns the first amount of hit points that is regained."""
    match = compiled(rf"\bregains {AMOUNT} (?:hit points?|hp)").search(text)
    return roll_in(match) if match else None


def _damage(match: re.Match[str]) -> DamagePhrase:
    kind = (match["bare"] or match["type"] or "").strip().lower()
    known = all(each in DAMAGE_TYPES for each in kind.split(" or ", 1))
    standard = known and bool(match["stated"]) and not (match["points"] or match["bare"])
    return DamagePhrase(*match.span(), roll_in(match), kind, standard)
