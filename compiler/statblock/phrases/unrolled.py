"""Finds what a strict reader, such as an export that makes buttons, would miss in an entry."""

from statblock.phrases.attacks import KIND, find_attacks
from statblock.phrases.dice import SIGN
from statblock.phrases.entries import EntryView
from statblock.phrases.matching import compiled
from statblock.phrases.unread import is_unusual_attack, seems_an_attack, unread_in

_ATTACK_LABEL = rf"\b{KIND}(?: weapon| spell)? attack(?: roll)? ?:"


def has_attack_without_bonus(view: EntryView) -> bool:
    """Returns whether an attack's label is followed by anything but a bonus with its sign."""
    unsigned = compiled(rf"{_ATTACK_LABEL}(?! ?{SIGN} ?[0-9])").search(view.line)
    return bool(unsigned) or unread_in(view) == "attack bonus"


def has_unread_attack(view: EntryView) -> bool:
    """Returns whether the entry has any attack but one first attack in the books' own words."""
    found = (find_attacks(view.line), compiled(_ATTACK_LABEL).finditer(view.line))
    count = max(len(list(each)) for each in found) + bool(view.entry.attack)
    return max(count, seems_an_attack(view)) > bool(view.attack and view.attack.standard)


def has_unread_save(view: EntryView) -> bool:
    """Returns whether a save's DC is not a number, or is in none of the entry's saves."""
    read = {save.dc for save in view.saves}
    unplaced = any(each.purpose == "save" and each.dc not in read for each in view.dcs)
    return unplaced or "save DC" in view.worded or unread_in(view) == "save DC"


def has_unread_damage(view: EntryView) -> bool:
    """Returns whether damage follows an attack or save, but is not whole in a hit or failure."""
    if "damage" in view.worded:
        return True
    if not has_unread_attack(view) and (is_unusual_attack(view) or unread_in(view) == "damage"):
        return True
    if (view.attack and view.hit_damage) or any(save.damage for save in view.saves):
        return False
    causes = (view.attack, *(each for each in view.dcs if each.ability))
    starts = [each.start for each in causes if each]
    return bool(starts) and any(term.start > min(starts) for term in view.damage)
