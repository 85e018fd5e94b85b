"""Judges whether a fly speed comes of wings."""

import re

from msgspec import Struct

from statblock.anatomy.evidence import OWNED
from statblock.anatomy.knowledge import Kind, Words, knowledge
from statblock.anatomy.reading import Reading, found_in, words
from statblock.model.monster import Monster
from statblock.model.prose import plain, plain_prose

# Lore also tells of a castle's wings and of winged prey, so the wings must be somebody's.
_WINGS_IN_LORE = re.compile(rf"{OWNED}wings | (?:this|these) winged ")


class FlightVerdict(Struct, frozen=True):
    reason: str = ""
    speed: int | None = None
    """The index of the speed that the wings take."""


def plain_flight(monster: Monster) -> int | None:
    """Returns the index of its fly speed, unless it hovers or flies only on some condition."""
    flying = [index for index, each in enumerate(monster.speeds) if each.name == "fly"]
    if len(flying) != 1 or _hovers(monster):
        return None
    speed = monster.speeds[flying[0]]
    return flying[0] if speed.feet and not speed.note else None


def judge_flight(monster: Monster, readings: list[Reading], wings: Kind) -> FlightVerdict:
    if all(each.name != "fly" for each in monster.speeds):
        return FlightVerdict()
    index = plain_flight(monster)
    if index is None:
        doubt = "it hovers" if _hovers(monster) else "only on some condition"
        return FlightVerdict(f"It flies, but {doubt}.")
    readings = [each for each in readings if not (each.is_spell or each.in_other_form)]
    if denial := _denial(monster, readings):
        return FlightVerdict(f"It flies, but {denial} suggests that it needs no wings.")
    if mention := _mention(monster, readings, wings):
        return FlightVerdict(f"It has a fly speed, and {mention} tells of wings.", index)
    if floating := _why_it_may_float(monster, index):
        return FlightVerdict(f"It flies, but {floating}, so it may float.")
    if sign := _sign(monster, readings, monster.speeds[index].feet or 0):
        return FlightVerdict(sign, index)
    return FlightVerdict("It flies, but nothing in its block shows wings.")


def _hovers(monster: Monster) -> bool:
    # Some books put "(hover)" at the end of the line, after whichever speed comes last.
    return any("hover" in plain(each.note).lower() for each in monster.speeds)


def _entry_named(readings: list[Reading], signs: Words) -> str | None:
    return next((each.entry.name for each in readings if found_in(each.name, signs)), None)


def _denial(monster: Monster, readings: list[Reading]) -> str | None:
    known = knowledge().flight
    telling = (each.entry.name for each in readings if found_in(each.text, known.wingless_words))
    if name := _entry_named(readings, known.wingless_signs) or next(telling, None):
        return name
    described = words(f"{monster.name} {plain_prose(monster.lore)}")
    return "its description" if found_in(described, known.wingless_words) else None


def _mention(monster: Monster, readings: list[Reading], wings: Kind) -> str | None:
    owned = re.compile(rf" its (?:\w+ ){{0,2}}(?:{'|'.join(wings.nouns)}) ")
    telling = (each.entry.name for each in readings if owned.search(each.text))
    if name := _entry_named(readings, wings.nouns) or next(telling, None):
        return name
    if found_in(words(monster.name), ("winged",)):
        return "its name"
    return "its lore" if _WINGS_IN_LORE.search(words(plain_prose(monster.lore))) else None


def _why_it_may_float(monster: Monster, index: int) -> str | None:
    if any("prone" in group.types for group in monster.defenses.condition_immunities):
        return "it cannot be knocked prone"
    if not any(each.feet for at, each in enumerate(monster.speeds) if at != index):
        return "it has no other way to move"
    if noun := found_in(words(monster.name), knowledge().flight.wingless_creatures):
        return f"no {noun} has wings"
    return None


def _sign(monster: Monster, readings: list[Reading], feet: int) -> str | None:
    known = knowledge().flight
    types = words(monster.type.partition("(")[0])
    if name := _entry_named(readings, known.winged_signs):
        return f"It has a fly speed, and {name} suggests a bird."
    if kind := found_in(types, known.winged_types):
        return f"It is a {kind} that flies without hovering."
    if kind := found_in(words(monster.name), known.winged_creatures):
        return f"It flies without hovering, and is named as a kind of {kind}."
    if kind := found_in(types, known.planar_types):
        walks = max((each.feet or 0 for each in monster.speeds if each.name == "walk"), default=0)
        if feet >= known.swift * walks:
            return f"It is a {kind} that flies, without hovering, much faster than it walks."
        if name := _entry_named(readings, known.animal_signs):
            return f"It is a {kind} that flies without hovering, and {name} shows an animal's body."
    return None
