"""How many creatures an entry's words catch, and how far it reaches."""

import re

from statblock.model.english import NUMBER_WORDS
from statblock.phrases.distances import DistancePhrase, find_distances, find_numbers
from statblock.rating.moves import CAUGHT_IN_AN_AREA

_AREA = re.compile(
    r"\b(?:each|every|all) (?:of those |[\w-]+ ){0,2}?(?:creatures?|enem(?:y|ies)|targets?)\b"
    r"|-(?:foot|feet|ft\.?|meter|m)[ -](?:long |wide )?(?:cone|line|radius|cube|sphere|emanation)"
    r"|\b(?:creatures|those|anyone|enemies|targets) (?:with)?in\b"
)
_SEVERAL = re.compile(
    r"\b(two|three|four|five|six) (?:[\w-]+ )?(?:creatures|targets|bolts|rays|darts)\b"
    r"(?![^.,]{0,30}\bat (?:a|one) time)"
)
_OWN_SPACE = re.compile(
    r"(?<!and each )\bcreatures? (?:in|that occupies|occupying|sharing) "
    r"(?:its|the [\w' -]{1,40}?) space\b"
)
_RADIUS = re.compile(r"[ -](?:radius|emanation)\b")
_AROUND = re.compile(r"\b(?:creatures?|enem(?:y|ies)) within $")
_NEXT_TO = 5
"""The game's rule of thumb gives a radius of so many feet one target."""
_FEET_IN_A_METER = 10 / 3


def targets_in(words: str) -> int:
    if several := _SEVERAL.search(words):
        return NUMBER_WORDS.index(several[1])
    return CAUGHT_IN_AN_AREA if is_area(words) and not is_small_area(words) else 1


def is_area(words: str) -> bool:
    """Returns whether the words catch whoever is in a place, and no stated number of targets."""
    return bool(_AREA.search(words)) and not _SEVERAL.search(words)


def is_small_area(words: str) -> bool:
    """Returns whether the area in the words has room for only one enemy."""
    radii = [
        _feet(each)
        for each in find_distances(words)
        if _RADIUS.match(words, each.end)
        or _AROUND.search(words, max(0, each.start - 20), each.start)
    ]
    return max(radii) <= _NEXT_TO if radii else bool(_OWN_SPACE.search(words))


def farthest(words: str) -> int:
    """Returns the greatest distance in feet. A long range does not count."""
    lengths = (each for each in find_distances(words) if not (each.in_miles or each.power))
    return max(map(_feet, lengths), default=0)


def _feet(distance: DistancePhrase) -> int:
    numbers = find_numbers(distance.amounts.partition("/")[0])
    longest = max((float(each.value) for each in numbers), default=0)
    return round(longest * (_FEET_IN_A_METER if distance.in_meters else 1))
