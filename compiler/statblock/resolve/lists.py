"""Speeds, senses, languages, gear, tags, scars and the designer's own lines."""

import re

from msgspec.structs import replace

from statblock.diagnostics.suggest import nearest
from statblock.model.english import fold
from statblock.model.keys import Condition
from statblock.model.prose import Run, joined
from statblock.model.statistics import Item, Measure, OwnLine, PerMember
from statblock.model.vocabulary import LANGUAGES, SENSES, SPEEDS
from statblock.resolve import codes
from statblock.resolve.scope import Scope
from statblock.resolve.text import text_of
from statblock.resolve.words import game_word, known_word
from statblock.syntax import values as v
from statblock.syntax.inline import unescape
from statblock.syntax.tree import Field, locate

NOTHING = ("none", "-", "--")
_PASSIVE = "passive perception"
_PER = re.compile(r"per\s+", re.IGNORECASE)
_RUN_ON = re.compile(rf"(and )?({'|'.join(SPEEDS + SENSES)}|{_PASSIVE}) [0-9]", re.IGNORECASE)
_OTHER_UNIT = re.compile(
    r"(miles?|mi|[ck]m|(kilo|centi)met(er|re)s?|yards?|yds?|squares?|hex(es)?)\b", re.IGNORECASE
)
_SPEED_NAMES = {"walking": "walk", "flying": "fly", "swimming": "swim", "climbing": "climb"}


def resolve_speeds(scope: Scope) -> tuple[Measure, ...]:
    speeds: list[Measure] = []
    for field, written in scope.items("speed", v.WrittenMeasure):
        words = fold(written.name.text) if written.name else "walk"
        if written.length:
            name = _SPEED_NAMES.get(words, words)
            if written.name:
                where = locate(field.span, written.name.at)
                name = game_word(name, SPEEDS, "a speed", where, scope.report)
            _put(scope, field, written, name, speeds)
        elif speeds and not nearest(words.split()[0], SPEEDS) and not written.key:
            remark = text_of(scope, written.name, field.span)
            after = (Run(" "), *text_of(scope, written.note, field.span)) if written.note else ()
            speeds[-1] = replace(
                speeds[-1], note=joined([*speeds[-1].note, Run(", "), *remark, *after])
            )
        elif words not in NOTHING and written.name:
            hint = "Write it like this: 30 ft., fly 50 ft. — or put any words in double quotes."
            scope.impossible(field.span, written.name.at, "This speed has no distance.", hint)
    return tuple(speeds)


def resolve_senses(scope: Scope) -> tuple[tuple[Measure, ...], tuple[Field, v.Number] | None]:
    """Returns the senses, and the passive Perception if it was typed among them."""
    senses: list[Measure] = []
    passive = None
    for field, written in scope.items("senses", v.WrittenMeasure):
        if written.name is None:
            at = written.length.at if written.length else None
            hint = "Put its name first, like this: darkvision 60 ft."
            scope.impossible(field.span, at, "This sense has no name.", hint)
            continue
        where = locate(field.span, written.name.at)
        name = game_word(written.name.text, (*SENSES, _PASSIVE), "a sense", where, scope.report)
        if name == _PASSIVE and written.length:
            passive = field, written.length
            if written.note or written.key:
                key = scope.key(written.key, field.span, ("senses", len(senses)))
                note = text_of(scope, written.note, field.span)
                senses.append(Measure(_PASSIVE, None, note, key))
        elif fold(name) not in (*NOTHING, _PASSIVE):
            _put(scope, field, written, name, senses)
    return tuple(senses), passive


def _put(
    scope: Scope, field: Field, written: v.WrittenMeasure, name: str, into: list[Measure]
) -> None:
    place = "speeds" if field.name == "speed" else "senses"
    scope.origins[place, len(into)] = field.span
    tests, per = _followed_part(scope, field, written)
    key = scope.key(tests, field.span, (place, len(into)))
    note = text_of(scope, written.note, field.span)
    length = written.length
    if written.note and _RUN_ON.match(written.note.text):
        hint = "Put a comma before it, or parentheses around it if it is only a remark."
        scope.impossible(field.span, written.note.at, "A comma is missing before this.", hint)
    if length and length.signed:
        if not field.adds:
            hint = f"To change an inherited distance, write 'add {field.name}: {length.at.raw} ft.'"
            where = locate(field.span, length.at)
            scope.report.add(codes.CANNOT_ADD, where, "A distance takes no sign.", hint)
        into[:] = [
            _lengthened(scope, each, length.value) if each.name == name else each for each in into
        ]
        return
    measure = Measure(name, length.value if length else None, note, key)
    in_other_units = written.note and _OTHER_UNIT.match(written.note.text)
    if length and in_other_units and not written.has_unit:
        measure = Measure(name, None, joined([Run(f"{length.at.raw} "), *note]), key)
    if per and measure.feet is None:
        message = "Only a distance in feet or meters can follow a part."
        scope.impossible(field.span, None, message, "Write it like this: swim 20 ft. [per sail]")
    elif per:
        measure = _lengthened(scope, replace(measure, per=PerMember(per, measure.feet or 0)), 0)
    same = [index for index, each in enumerate(into) if (each.name, each.key) == (name, key)]
    if field.adds and same:
        into[same[0]] = measure
    else:
        into.append(measure)


def _followed_part(
    scope: Scope, field: Field, written: v.WrittenMeasure
) -> tuple[v.WrittenKey, str]:
    """Returns a speed's key with "per sail" read as "sail", and the part that it follows."""
    tests, followed = [], ""
    for test in written.key:
        words = test.part
        is_plain = field.name == "speed" and (test.test, test.number) == ("left", 1)
        if (
            words
            and is_plain
            and not scope.has_part(words.text)
            and (per := _PER.match(words.at.raw))
        ):
            name = v.Word.of(words.at.raw[per.end() :], words.at.start + per.end())
            if followed:
                hint = "Keep one 'per'."
                scope.impossible(field.span, test.at, "A speed can follow only one part.", hint)
            test, followed = replace(test, part=name), scope.part_named(name, field.span) or ""
        tests.append(test)
    return tuple(tests), followed


def _lengthened(scope: Scope, measure: Measure, by: int) -> Measure:
    if measure.per is None:
        return replace(measure, feet=None if measure.feet is None else max(0, measure.feet + by))
    per = replace(measure.per, feet=max(0, measure.per.feet + by))
    return replace(measure, feet=per.feet * scope.counts[per.part], per=per)


def resolve_lines(scope: Scope) -> tuple[OwnLine, ...]:
    """Returns the designer's own lines. A later one replaces one of the same label and key."""
    lines: dict[tuple[str, frozenset[Condition]], OwnLine] = {}
    for field, written in scope.items("line", v.WrittenLine):
        label = unescape(written.name.text)
        key = scope.key(written.key, field.span, ("lines", len(lines)))
        identity = fold(label), frozenset(key)
        lines[identity] = OwnLine(label, text_of(scope, written.words, field.span), key)
        scope.origins["lines", list(lines).index(identity)] = field.span
    return tuple(lines.values())


def resolve_items(scope: Scope, name: str) -> tuple[Item, ...]:
    items: list[Item] = []
    says_none = False
    for field, written in scope.items(name, v.WrittenItem):
        if fold(written.words.text) in NOTHING:
            says_none = True
            continue
        text = text_of(scope, written.words, field.span)
        if name == "languages":
            where = locate(field.span, written.words.at)
            # An invented language may well resemble a known one, so the fix is not certain.
            game_word(
                written.words.text, LANGUAGES, "a language", where, scope.report, certain=False
            )
            if language := known_word(written.words.text, LANGUAGES):
                text = (Run(language),)
        key = scope.key(written.key, field.span, (name, len(items)))
        item = Item(text, key, written.after_semicolon and bool(items))
        if not (field.adds and item in items):
            items.append(item)
    # The books print "Treasure: None", which is not the same as saying nothing of it.
    if name == "treasure" and says_none and not items:
        return (Item((Run("none"),)),)
    return tuple(items)


def resolve_tags(scope: Scope) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_labels(scope, "tags", "tag")))


def resolve_scars(scope: Scope) -> tuple[str, ...]:
    return tuple(place for place in _labels(scope, "scars", "scar") if fold(place) not in NOTHING)


def _labels(scope: Scope, name: str, noun: str) -> list[str]:
    labels = []
    for field, written in scope.items(name, v.WrittenItem):
        if written.key:
            hint = "Take the square brackets out."
            scope.impossible(field.span, written.key[0].at, f"A {noun} takes no key.", hint)
        labels.append(unescape(written.words.text))
    if name in scope.quoted:
        labels.insert(0, scope.quoted.pop(name))
    return labels
