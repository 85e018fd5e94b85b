"""Finds a theme's declarations that a PDF would ignore.

WeasyPrint is slow to load, so it is asked only about those that are not plainly right, and its
answer is kept.
"""

from collections.abc import Sequence
from typing import Any

import tinycss2
from msgspec import msgpack
from tinycss2.color4 import parse_color

from statblock.cache import Cache, digest
from statblock.diagnostics.suggest import did_you_mean, shorten
from statblock.project.settings.css_selectors import Fault
from statblock.project.version import typesetter_version
from statblock.render.fast_text.properties import PROPERTIES, Ems, UnknownValueError, word_of
from statblock.render.fast_text.shorthands import longhands
from statblock.render.problems import PangoMissingError

_ANY_SIZE = Ems(16, 16)
_ONLY_IN_A_BROWSER = "Take it out, or put it inside `@media screen { }` for the HTML alone."


def value_faults(declarations: Sequence[Any], cache: Cache) -> list[tuple[Any, Fault]]:
    doubtful = [each for each in declarations if not _is_plainly_right(each)]
    if not doubtful:
        return []
    key = digest(typesetter_version(), "CSS", *(each.serialize() for each in doubtful))
    if (stored := cache.get("outputs", key)) is None:
        try:
            stored = msgpack.encode(list(map(_fault_in, doubtful)))
        except PangoMissingError:
            return []  # The build says so.
        cache.put("outputs", key, stored)
    faults = msgpack.decode(stored, type=list[Fault | None])
    return [(each, fault) for each, fault in zip(doubtful, faults, strict=True) if fault]


def _significant(declaration: Any) -> list[Any]:
    return [each for each in declaration.value if each.type not in ("whitespace", "comment")]


def _is_plainly_right(declaration: Any) -> bool:
    if declaration.name.startswith("-"):
        return True  # A variable, or meant for one browser.
    tokens = _significant(declaration)
    has_variable = any(each.type == "function" and each.lower_name == "var" for each in tokens)
    try:
        for name, given in longhands(declaration.lower_name, tokens).items():
            if name not in PROPERTIES:
                return False
            if not given or has_variable:
                continue
            is_color = name.endswith("color") and parse_color(given[0]) is not None
            if given[1:] or not (is_color or word_of(given[0]) in ("inherit", "initial")):
                PROPERTIES[name].read(given, _ANY_SIZE)
    except UnknownValueError:
        return False
    return True


def _fault_in(declaration: Any) -> Fault | None:
    from statblock.render.typeset.validation import is_ignored, known_properties

    if not is_ignored(declaration):
        return None
    name, tokens = declaration.lower_name, _significant(declaration)
    if name not in (known := known_properties()):
        message = f"A PDF has no property '{shorten(name)}', so this is ignored."
        return message, did_you_mean(name, known, _ONLY_IN_A_BROWSER)
    value = shorten(tinycss2.serialize(declaration.value))
    message = f"A PDF cannot use '{value}' as the {name}, so this is ignored."
    hint = "Check its spelling. If it is for the HTML alone, put it inside `@media screen { }`."
    if name.endswith("color"):
        hint = "Write a color as a name, such as darkred, or as # and six digits, such as #8b0000."
    elif name == "font-family":
        hint = 'Put each name in quotes, with commas between: "Old Style 7", serif.'
    elif name == "font":
        hint = "Give at least a size and then a family, as in: bold 12pt House."
    elif any(each.type == "number" and each.value for each in tokens) and "weight" not in name:
        hint = "A length needs its unit, with no space before it, as in 12pt."
    return message, hint
