"""Validates JSON against the caps and the schemas, and words each failure for a designer."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.limits import (
    DEEPEST,
    LARGEST_NUMBER,
    LONGEST_DECLARATION,
    LONGEST_LIST,
    MOST_CELLS,
    MOST_ITEMS,
    MOST_VALUES_IN_A_MONSTER,
)
from statblock.model.vocabulary import ABILITIES
from statblock.package_data import read_data
from statblock.rules.keyed import Place
from statblock.schema.positions import GIVEN_TWICE
from statblock.schema.screening import Screen, screen_for

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

Subject = Literal["monster", "encounter"]

_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text in double quotes",
    "array": "a list in [ ]",
    "object": "an object in { }",
    "boolean": "true or false",
    "null": "null",
}
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
_MOST = {
    "values": MOST_VALUES_IN_A_MONSTER,
    # Each entry's words are there twice: as its properties, and as its `text`.
    "characters of text": 2 * LONGEST_DECLARATION,
    "tests in its keys": LONGEST_LIST,
    "shares in its Multiattacks": MOST_ITEMS,
}
_NAMED_FREELY = (("skills",), ("remarks",), ("quoted",))
_PICTURES = (("image", "data"), ("map", "data"), ("picture", "data"))
_SURROGATE = re.compile("[\ud800-\udfff]")


class Violation(Struct, frozen=True):
    place: Place
    message: str
    hint: str
    out_of_bounds: bool = False


@cache
def schema_of(subject: Subject) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(read_data("schemas", f"{subject}.schema.json"))
    return schema


@cache
def _written_out(subject: Subject) -> dict[str, Any]:
    schema: dict[str, Any] = _for_speed(schema_of(subject), subject)
    if subject == "monster":
        fields = schema["properties"]
        alone = {name: each for name, each in fields.items() if name != "phases"}
        fields["phases"]["items"]["properties"]["monster"] = schema | {"properties": alone}
    return schema


@cache
def _validator(subject: Subject) -> "Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(_written_out(subject))


@cache
def _screen(subject: Subject) -> Screen:
    return screen_for(_written_out(subject))


def surely_fits(document: object, subject: Subject = "monster") -> bool:
    return _screen(subject)(document)


def _for_speed(schema: Any, subject: Subject) -> Any:
    """Writes out a schema's references, which makes it validate several times faster."""
    if not isinstance(schema, dict):
        return schema
    # A phase's monster would never end, and an encounter's are validated one by one.
    if schema.get("$ref") in ("#", "#/$defs/Monster"):
        return {"type": "object"}
    if "$ref" in schema:
        own = {key: value for key, value in schema.items() if key != "$ref"}
        schema = _referred_to(schema, subject) | own
    return {
        key: {name: _for_speed(each, subject) for name, each in value.items()}
        if key == "properties"
        else _for_speed(value, subject)
        for key, value in schema.items()
        if key not in ("$defs", "$schema", "$id", "default", "title", "description")
    }


def _referred_to(schema: dict[str, Any], subject: Subject) -> dict[str, Any]:
    name, root = schema["$ref"].rpartition("/")[2], schema_of(subject)
    found: dict[str, Any] = root["$defs"].get(name, root)
    return found


def within_phase(place: Place) -> Place:
    """Returns a place as it is in the monster that holds it, which may be a phase."""
    return (
        place[3:]
        if place[:1] == ("phases",) and len(place) > 3 and place[2] == "monster"
        else place
    )


def violations(document: object, subject: Subject = "monster") -> Iterator[Violation]:
    """Yields what breaks a schema. An encounter's monsters need only be objects."""
    if surely_fits(document, subject):
        return
    for failure in _validator(subject).iter_errors(document):  # type: ignore[arg-type]
        yield from _worded(failure, subject)


def format_place(place: Place) -> str:
    """Returns a place as a path, such as entries[2].attack.bonus."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{shorten(step)}" for step in place)
    return "".join(steps).lstrip(".") or "the monster"


def _worded(failure: "ValidationError", subject: Subject) -> Iterator[Violation]:
    place: Place = tuple(failure.absolute_path)
    rule, wanted, found = str(failure.validator), failure.validator_value, failure.instance
    schema: Any = failure.schema
    name = format_place(place) if place else f"the {subject}"
    description = _description(place, subject)
    if rule in _BOUNDS:
        yield _out_of_bounds(place, description, rule, wanted, found)
    elif rule == "additionalProperties" and isinstance(found, dict):
        for key in sorted(found.keys() - schema["properties"].keys()):
            hint = did_you_mean(key, schema["properties"], "Take it out.")
            yield Violation((*place, key), f"'{shorten(key)}' is not a property of {name}.", hint)
    elif rule == "required" and isinstance(found, dict):
        missing = choices(f"'{key}'" for key in schema["required"] if key not in found)
        yield Violation(place, f"{missing} must be given in {name}.", "Add what is missing.")
    elif rule == "type":
        kinds = " or ".join(_KINDS[kind] for kind in _listed(wanted))
        yield Violation(place, f"{name} must be {kinds}.", description)
    else:
        hint = description
        if rule in ("enum", "const"):
            hint = f"It takes: {choices(json.dumps(each) for each in _listed(wanted))}."
        yield Violation(place, f"{name} cannot be {shorten(json.dumps(found))}.", hint)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _out_of_bounds(place: Place, description: str, rule: str, bound: Any, found: Any) -> Violation:
    # Each description opens with a noun phrase that names its value.
    subject = re.split(r"[.,]| as | of each| for | that ", description)[0]
    inner = within_phase(place)
    if inner[:1] == ("abilities",) and place[-1] in ABILITIES:
        subject = next(name for ability, name in ABILITIES.items() if ability == place[-1])
    elif inner[:2] == ("hit_points", "pools"):
        subject = "The hit point total"
    elif inner[0] in ("saves", "skills"):
        subject = "This bonus"
    if rule.endswith("imum"):
        size = f"is {found:,}"
    else:
        size = f"has {len(found):,} {'characters' if rule.endswith('Length') else 'items'}"
    extreme, advice = ("most", "smaller") if rule.startswith("max") else ("least", "larger")
    if rule == "maxLength":
        advice = "shorter"
    return Violation(
        place, f"{subject} {size}, but the {extreme} is {bound:,}.", f"Make it {advice}.", True
    )


def _description(place: Place, subject: Subject) -> str:
    """Returns the description of the innermost property on the way to this place."""
    schema = schema_of(subject)
    description: str = schema["description"]
    for step in place:
        if "$ref" in schema:
            schema = _referred_to(schema, subject)
        if isinstance(step, int):
            schema = schema.get("items", {})
        else:
            schema = (
                schema.get("properties", {}).get(step) or schema.get("additionalProperties") or {}
            )
        description = schema.get("description", description)
    return description


def first_excess(document: object) -> Violation | None:
    """Checks the caps that a schema cannot state. Call it first: a huge value validates slowly."""
    if _is_far_from_the_caps(document):
        return None
    totals: Counter[str] = Counter()
    for place, value in _values(document, ()):
        if fault := _fault(place, value):
            wrong, hint = fault
            return Violation(place, f"{format_place(place[:6])} {wrong}.", hint, True)
        for what, number in _counted(place, value):
            totals[what] += number
            if totals[what] > _MOST[what]:
                message = f"A monster has at most {_MOST[what]:,} {what}, and this one has more."
                return Violation(place, message, "Make it smaller.", True)
    return None


def _is_far_from_the_caps(document: object) -> bool:
    """Looks a level at a time, without keeping places. It counts too much, never too little."""
    level, values, listed = [document], 0, 0
    words: list[str] = []
    for _ in range(DEEPEST):
        values += len(level)
        below: list[object] = []
        for value in level:
            if type(value) is str:
                words.append(value)
            elif type(value) is dict and len(value) <= LONGEST_LIST:
                words += value
                below += value.values()
                shares = value.get("multiattack", ())
                of_shares = shares.values() if type(shares) is dict else shares
                lists = [value.get("key"), *(of_shares if type(shares) in (dict, list) else ())]
                listed += sum(len(each) for each in lists if type(each) is list)
            elif type(value) is list and len(value) <= min(MOST_CELLS, LONGEST_LIST):
                below += value
            elif value is not None and not (
                isinstance(value, int) and abs(value) <= LARGEST_NUMBER
            ):
                return False
        if values > _MOST["values"]:
            return False
        level = below
    text = "".join(words)
    return (
        not level
        and len(text) <= _MOST["characters of text"]
        and listed <= min(LONGEST_LIST, MOST_ITEMS)
        and not _SURROGATE.search(text)
    )


def _values(value: object, place: Place) -> Iterator[tuple[Place, object]]:
    yield place, value
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _values(child, (*place, step))


def _fault(place: Place, value: object) -> tuple[str, str] | None:
    if len(place) > DEEPEST:
        return f"is nested more than {DEEPEST} deep", "Build the file again from its source."
    if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        return "is too large, or is not a number", "Give a smaller whole number."
    most = MOST_CELLS if place[-2:-1] == ("rows",) else LONGEST_LIST
    if isinstance(value, dict | list) and len(value) > most:
        return f"has {len(value):,} items, but the most is {most:,}", "Take some out."
    if value is GIVEN_TWICE:
        return "is given twice", "Keep one of the two."
    words = "".join(value) if isinstance(value, dict) else value
    if isinstance(words, str) and not words.isascii() and _SURROGATE.search(words):
        return "holds half of a character", "Take out the \\ud... that has no partner."
    return None


def _counted(place: Place, value: object) -> Iterator[tuple[str, int]]:
    yield "values", 1
    if isinstance(value, dict) and place[-1:] in _NAMED_FREELY:
        yield "characters of text", sum(map(len, value))
    elif isinstance(value, str) and place[-2:] not in _PICTURES:
        yield "characters of text", len(value)
    elif isinstance(value, list) and place[-1:] == ("key",):
        yield "tests in its keys", len(value)
    elif isinstance(value, list) and place[-2:-1] == ("multiattack",):
        yield "shares in its Multiattacks", len(value)
