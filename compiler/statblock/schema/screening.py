"""Tells quickly that a document fits a schema. Only `jsonschema` says that one does not, and why.

Nearly every monster fits, and `jsonschema` would spend a quarter of a compilation finding that out.
"""

import math
import re
from collections.abc import Callable
from typing import Any

Screen = Callable[[Any], bool]

_TYPES = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}
_KNOWN = {"type", "enum", "pattern", "items", "properties", "required", "additionalProperties"}
_KNOWN |= {"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "propertyNames"}
_KNOWN |= {"contentEncoding"}


def screen_for(schema: dict[str, Any] | bool) -> Screen:
    """Returns a test that passes only what fits a schema, whose references are written out."""
    if isinstance(schema, bool):
        return lambda _: schema
    if schema.keys() - _KNOWN:
        return lambda _: False
    named = schema.get("type", list(_TYPES))
    kinds = {
        kind for name in ([named] if isinstance(named, str) else named) for kind in _TYPES[name]
    }
    if "enum" in schema:
        allowed = {(type(each), each) for each in schema["enum"]}
        rest = screen_for({key: value for key, value in schema.items() if key != "enum"})
        kinds -= {dict, list}
        return lambda it: type(it) in kinds and (type(it), it) in allowed and rest(it)
    makers = {dict: _object, list: _array, str: _string, int: _number, float: _number}
    screens = {kind: makers[kind](schema) if kind in makers else screen_for(True) for kind in kinds}
    return lambda value: type(value) in screens and screens[type(value)](value)


def _bounds(schema: dict[str, Any], ending: str) -> tuple[float, float]:
    return schema.get(f"min{ending}", -math.inf), schema.get(f"max{ending}", math.inf)


def _number(schema: dict[str, Any]) -> Screen:
    least, most = _bounds(schema, "imum")
    return lambda value: bool(least <= value <= most)


def _string(schema: dict[str, Any]) -> Screen:
    (least, most), pattern = _bounds(schema, "Length"), re.compile(schema.get("pattern", ""))
    return lambda value: least <= len(value) <= most and pattern.search(value) is not None


def _array(schema: dict[str, Any]) -> Screen:
    (least, most), item = _bounds(schema, "Items"), screen_for(schema.get("items", True))
    return lambda value: least <= len(value) <= most and all(map(item, value))


def _object(schema: dict[str, Any]) -> Screen:
    # Most properties are never met, so the screen of each is made only when it is.
    stated = schema.get("properties", {})
    known: dict[str, Screen] = {}
    other, name = (
        screen_for(schema.get(it, True)) for it in ("additionalProperties", "propertyNames")
    )
    required = set(schema.get("required", ()))

    def screen(value: dict[str, Any]) -> bool:
        for key, each in value.items():
            if key not in known and key in stated:
                known[key] = screen_for(stated[key])
            if not known.get(key, other)(each):
                return False
        return value.keys() >= required and ("propertyNames" not in schema or all(map(name, value)))

    return screen
