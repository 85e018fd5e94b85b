"""Moves natural armor. Worn armor stays, and follows Dexterity as far as it allows."""

import re
from collections.abc import Iterator

from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.model.vocabulary import ARMOR
from statblock.rules.numbers import SHIELD_BONUS, armor_named, dexterity_in_armor
from statblock.scaling.edits import Edit, renumbering
from statblock.scaling.shift import Shift
from statblock.syntax import values as v
from statblock.syntax.tree import Field, locate

_WORN = re.compile(r"\b(?:armou?r(?:ed)?|mail|barding|shield)\b")
_OTHER_CLASS = re.compile(r"(?<![\w+-])[0-9]{1,2}\b(?! (?:with barkskin|ft|feet))", re.IGNORECASE)


def armor_edits(field: Field, shift: Shift, part: str = "") -> Iterator[Edit]:
    for option in field.many(v.WrittenArmor) if not field.adds else ():
        if option.number:
            note = option.words.text if option.words else ""
            step = shift.armor if part else _step(option.number.value, fold(note), shift)
            yield from renumbering(locate(field.span, option.number.at), step, part)
            words = locate(field.span, option.words.at) if option.words else field.span.slice(0, 0)
            for other in _OTHER_CLASS.finditer(words.text):
                yield from renumbering(words.slice(other.start(), len(other[0])), step, part)


def _step(value: int, note: str, shift: Shift) -> int:
    # What follows a second number, as in "(15 with mage armor)", is about that number.
    note = re.split("[0-9]", note)[0]
    before, after = shift.before("dex"), shift.after("dex")
    above = value - 10 - before - SHIELD_BONUS * ("shield" in note)
    if "natural" not in note:
        if worn := _armor_in(note, shift.old):
            return dexterity_in_armor(worn, after) - dexterity_in_armor(worn, before)
        if not above or "mage armor" in note:
            return after - before
        if _WORN.search(note):
            return 0
    # Natural armor is still worth something.
    return max(shift.armor, after - before + min(1, above) - above)


def _armor_in(note: str, monster: Monster) -> str | None:
    """Returns the armor that a note or the gear names."""
    names = [*re.split(r"[(),;]| and | with ", note), *(plain(each.text) for each in monster.gear)]
    return next((each for each in map(armor_named, names) if each in ARMOR), None)
