"""How dnd5e stores an actor in any of its versions: the fields, and their abbreviations."""

from typing import Any

from statblock.importers.loose.values import as_list
from statblock.importers.readers.shapes import SomeOf, each
from statblock.model.vocabulary import SENSES, SIZES, SKILLS, SPEEDS

SIZE_NAMES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))

_SKILL_KEYS = {"perception": "prc", "intimidation": "itm", "performance": "prf"} | {
    "sleight of hand": "slt"
}
SKILL_NAMES = {_SKILL_KEYS.get(name, name[:3]): name for name in SKILLS}

LANGUAGE_NAMES = {
    "ALL": "all",
    "cant": "Thieves' Cant",
    "custom": "",
    "deep": "Deep Speech",
    "sign": "Common Sign Language",
}
WEAPON_MATERIALS = {"ada": "adamantine", "sil": "silvered"}

# Rules are referred to by their names run together.
RULE_NAMES = {
    name.lower().replace(" ", "").replace("-", ""): name
    for name in (
        *("Difficult Terrain", "Half Cover", "Three-Quarters Cover", "Total Cover", "Dim Light"),
        *("Bright Light", "Lightly Obscured", "Heavily Obscured", "Short Rest", "Long Rest"),
        *("Opportunity Attack", "Opportunity Attacks", "Temporary Hit Points", "Hit Points"),
        *("Bonus Action", "Critical Hit", "Unarmed Strike"),
    )
}

# The kinds of value in the fields that are read.
_KEYS = ({"*": bool}, [str])
_DAMAGE = {
    **each(float, "number", "denomination"),
    "bonus": str,
    "types": _KEYS,
    "custom": {"enabled": bool, "formula": str},
}
_USES = {"max": str, "per": str, "recovery": [({"period": str, "formula": str}, str)]}
_RANGE = each(str, "value", "long", "reach", "units") | {"override": bool}
_DC = each(str, "calculation", "formula")
_ACTIVATION = each(str, "type", "condition") | each(float, "value", "cost")
_TARGET = {
    **each(str, "type", "value", "width"),
    "affects": each(str, "type", "count"),
    "template": each(str, "type", "size", "width"),
}
_ATTACK = {
    **each(str, "ability", "bonus"),
    "flat": bool,
    "type": each(str, "value", "classification"),
}
_ACTIVITY = {
    **each({"ability": _KEYS, "associated": _KEYS, "dc": _DC}, "save", "check"),
    "type": str,
    "sort": float,
    "activation": _ACTIVATION,
    "attack": _ATTACK,
    "damage": {"parts": [_DAMAGE], "includeBase": bool, "onSave": str},
    "healing": _DAMAGE,
    "range": _RANGE,
    "target": _TARGET,
    "uses": _USES,
}
_SOURCE = (str, each(str, "book", "page", "custom", "license", "rules"))
_CHANGES = [each(str, "key", "mode", "type") | {"value": object}]
_EFFECT = {
    **each(str, "name", "label"),
    **each(bool, "disabled", "transfer"),
    "changes": _CHANGES,
    "system": {"changes": _CHANGES},
}
_ITEM_SYSTEM = {
    **each(str, "ability", "actionType", "attackBonus", "magicalBonus", "formula", "weaponType"),
    **each(str, "method", "identifier", "requirements"),
    **each(float, "level", "quantity"),
    "activities": ({"*": _ACTIVITY}, [_ACTIVITY]),
    "activation": _ACTIVATION,
    "armor": each(str, "type", "value", "magicalBonus") | {"dex": float},
    "attack": _ATTACK,
    "damage": {"base": _DAMAGE, "versatile": (str, _DAMAGE), "parts": [[(None, str)]]},
    "description": each(str, "value", "chat"),
    "equipped": bool,
    "preparation": {"mode": str},
    "proficient": (float, bool),
    "properties": _KEYS,
    "range": _RANGE,
    "recharge": {"value": float},
    "save": each(str, "ability", "dc", "scaling"),
    "source": _SOURCE,
    "target": _TARGET,
    "type": (str, each(str, "value", "baseItem")),
    "uses": _USES,
}
ITEM = {
    **each(str, "_id", "name", "type"),
    **each(_ITEM_SYSTEM, "system", "data"),
    "sort": float,
    "effects": [_EFFECT],
}
_TRAIT = {"value": _KEYS, "bypasses": _KEYS, "custom": str}
_SYSTEM = {
    "abilities": {"*": SomeOf(value=str, proficient=str, bonuses={"*": str})},
    "skills": {"*": {"value": str, "ability": str, "bonuses": {"*": str}}},
    "attributes": {
        "ac": each(str, "calc", "flat", "value", "formula", "bonus"),
        "hp": each(str, "value", "max", "formula", "dt"),
        "init": each(str, "ability", "bonus", "value"),
        "movement": each(str, *SPEEDS, "units", "special") | {"hover": bool, "speeds": {"*": str}},
        "senses": each(str, *SENSES, "units", "special") | {"ranges": {"*": str}},
        "speed": each(str, "value", "special"),
        "spell": {"level": str},
        "spellcasting": str,
    },
    "bonuses": {"*": {"*": str}},
    "currency": {"*": float},
    "details": {
        **each(str, "alignment", "cr", "environment", "spellLevel", "ideal", "bond", "flaw"),
        "biography": each(str, "value", "public"),
        "habitat": {"value": [each(str, "type", "subtype")], "custom": str},
        "source": _SOURCE,
        "treasure": {"value": _KEYS},
        "type": (str, each(str, "value", "subtype", "swarm", "custom")),
    },
    "resources": each({"max": str}, "legact", "legres") | {"lair": {"value": bool}},
    "source": _SOURCE,
    "spells": {"*": each(str, "value", "max", "override")},
    "tools": {},
    "traits": {
        **each(_TRAIT, "dv", "dr", "di", "ci"),
        **each(str, "size", "senses"),
        "dm": {"amount": {"*": str}},
        "languages": _TRAIT | {"communication": {"*": each(str, "value", "units")}},
    },
}
# A packed compendium gives ids in place of items and effects.
ACTOR = {
    **each(_SYSTEM, "system", "data"),
    "name": str,
    "items": [(ITEM, str)],
    "effects": [(_EFFECT, str)],
}


def at(data: Any, *paths: str) -> Any:
    """Returns the value at the first dotted path that has one. Any branch may be missing."""
    for path in paths:
        value = data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None and value != "":
            return value
    return None


def text_at(data: Any, *paths: str) -> str:
    for path in paths:
        value = at(data, path)
        if isinstance(value, str | int | float) and not isinstance(value, bool):
            return str(value).strip()
    return ""


def keys_at(data: Any, *paths: str) -> list[str]:
    """Reads a set, which has been saved as a list, as one word, and as a map of switches."""
    value = at(data, *paths)
    if isinstance(value, dict):
        return [key for key, on in value.items() if on]
    return [str(key) for key in as_list(value) if key]
