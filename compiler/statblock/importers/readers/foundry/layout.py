"""The kinds of value that dnd5e, in any of its versions, stores in the fields that are read."""

from statblock.importers.readers.shapes import SomeOf, each
from statblock.model.vocabulary import SENSES, SPEEDS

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
_ITEM = {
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
        "hp": each(str, "value", "max", "formula"),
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
    "items": [(_ITEM, str)],
    "effects": [(_EFFECT, str)],
}
