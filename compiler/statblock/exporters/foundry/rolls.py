"""The buttons that roll an entry's attack, saves and damage. The numbers are the block's, flat."""

import re
from collections.abc import Iterator

from statblock.exporters.target import Fields
from statblock.model.entry import Entry
from statblock.model.keys import Key
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.phrases.attacks import AttackPhrase
from statblock.phrases.damage import DamagePhrase
from statblock.phrases.entries import EntryView, SaveEffect, Terms
from statblock.wording import exports as wording
from statblock.wording.voice import Voice

_DENOMINATIONS = (4, 6, 8, 10, 12, 20, 100)


def rolls(voice: Voice, entry: Entry) -> Iterator[Fields]:
    """Yields the activities in the entry's fields, and in the standard sentences of its prose."""
    view = EntryView(entry)
    rolled = list(view.damage_of("success") if entry.save else ())
    if view.attack and view.attack.standard:
        yield from _attacks(view, view.attack)
        rolled += view.hit_damage
    for save in view.saves:
        yield _save(save)
        rolled += save.damage
        if lesser := _unkeyed(save.damage_on_success):
            yield _damage(voice, "success", (), lesser)
    # Foundry cannot test a key, so the GM decides whether to roll a term that has one.
    others: dict[tuple[str, Key], list[Fields]] = {}
    for term in view.damage:
        if term.outcome and (term.key or term not in rolled):
            others.setdefault((term.outcome, term.key), []).append(_part(term))
    yield from (_damage(voice, outcome, key, parts) for (outcome, key), parts in others.items())


def _damage(voice: Voice, outcome: str, key: Key, parts: list[Fields]) -> Fields:
    critical = {"critical": {"allow": True}} if outcome == "hit" else {}
    name = wording.damage_button(voice, outcome, key)
    return {"type": "damage", "name": name, "damage": {**critical, "parts": parts}}


def _unkeyed(terms: Terms) -> list[Fields]:
    return [_part(term) for term in terms if not term.key]


def _attacks(view: EntryView, attack: AttackPhrase) -> Iterator[Fields]:
    for kind in attack.kind.split(" or "):
        feet = attack.reach if kind == "melee" else attack.range
        yield {
            "type": "attack",
            "name": wording.attack_button(kind),
            "range": {"override": True, "units": "ft", "value": str(feet or "")},
            "attack": {
                "ability": (view.entry.attack and view.entry.attack.ability) or "",
                "bonus": str(attack.bonus),
                "flat": True,
                "type": {"value": kind, "classification": "spell" if attack.spell else "weapon"},
            },
            "damage": {"includeBase": False, "parts": _unkeyed(view.hit_damage)},
        }


def _save(save: SaveEffect) -> Fields:
    parts = _unkeyed(save.damage)
    fields: Fields = {
        "type": "save",
        "name": wording.save_button(save.ability),
        "save": {"ability": [save.ability], "dc": {"calculation": "", "formula": str(save.dc)}},
        "damage": {"onSave": "half" if save.half and parts else "none", "parts": parts},
    }
    if area := save.area:
        shape = "radius" if area.shape == "emanation" else area.shape
        template = {"type": shape, "size": str(area.feet), "units": "ft"}
        if shape == "line":
            template["width"] = str(area.width or 5)
        fields["target"] = {"template": template, "prompt": True}
    return fields


def _part(term: DamagePhrase) -> Fields:
    roll = term.roll
    types = [word for word in re.findall(r"\w+", term.type) if word in DAMAGE_TYPES]
    if roll.standard and roll.dice and roll.dice[0].faces in _DENOMINATIONS:
        dice = {"number": roll.dice[0].count, "denomination": roll.dice[0].faces}
        return dice | {"bonus": str(roll.bonus or ""), "types": types}
    return {"custom": {"enabled": True, "formula": roll.formula}, "types": types}
