"""What is true of a part before it is destroyed: how it takes damage, and what it sits on."""

from itertools import groupby

from statblock.model.english import listed, number_word
from statblock.model.part import Part
from statblock.model.prose import Run, Text
from statblock.model.table import format_results
from statblock.rules.carried import carried_members
from statblock.wording.statistics import defense_words
from statblock.wording.voice import Voice, between, capitalized, ended, one, say, several, whole

_SHARES = {0.25: "a quarter of the", 1 / 3: "a third of the", 0.5: "half", 2: "double", 3: "triple"}
_MOST_CARRIERS_LISTED = 3


def part_facts(voice: Voice, part: Part) -> Text:
    """Returns the sentences that stand under a part's row."""
    multiplier, place = multiplier_words(part), place_words(voice, part)
    weak = say(Run("Weak point:", bold=True), " ") if part.damage_multiplier > 1 else ()
    sentences = (
        say(weak, multiplier),
        say(_threshold(voice, part)),
        defense_sentence(voice, part),
        say(place),
    )
    return between(" ", (ended(capitalized(each)) for each in sentences))


def multiplier_words(part: Part) -> str:
    """Returns "takes double damage", or nothing for an ordinary part."""
    factor = part.damage_multiplier
    share = _SHARES.get(factor) or f"{factor:.4g} times the"
    return "" if factor == 1 else f"takes {share} damage"


def _threshold(voice: Voice, part: Part) -> str:
    """Returns the part's threshold, where it is not the monster's."""
    own, name = voice.monster.threshold_of(part), voice.term("damage threshold")
    if own == voice.monster.damage_threshold or not part.hit_points:
        return ""
    return f"{name} {own:,}" if own else f"no {name}"


def defense_sentence(voice: Voice, part: Part) -> Text:
    own = part.defenses
    lists = {
        "vulnerable to ": own.vulnerabilities,
        "resists ": own.resistances,
        "immune to ": own.immunities + own.condition_immunities,
    }
    words = [say(verb, defense_words(voice, groups)) for verb, groups in lists.items() if groups]
    return ended(capitalized(between("; ", words)))


def needs_carrier(voice: Voice, part: Part) -> str:
    """Returns the proviso that follows when a member recovers, if it is on another part."""
    if not part.on:
        return ""
    carrier = voice.monster.part(part.on)
    if carrier.left > 1:
        return f", but not on a destroyed {one(carrier)}"
    return f", but not without the {whole(carrier)}"


def place_words(voice: Voice, part: Part) -> str:
    """Returns which of the part's members are on which of another's, numbered as a tracker does."""
    if not part.on:
        return ""
    carrier = voice.monster.part(part.on)
    if carrier.left <= 1:
        return f"on the {whole(carrier)}"
    shares = (carried_members(part, carrier, index) for index in range(carrier.left))
    runs = [range(run.start, min(run.stop, part.left)) for run in shares]
    runs = [run for run in runs if run]
    if part.left == 1:
        return f"on {one(carrier)} 1"
    is_even = len(runs) == carrier.left and len(set(map(len, runs))) == 1
    if is_even and len(runs[0]) == 1:
        return f"one on each {one(carrier)}"
    if len(runs) <= _MOST_CARRIERS_LISTED:
        return ", ".join(
            f"{several(part) if len(run) > 1 else one(part)} "
            f"{format_results(run.start + 1, run.stop)} on {one(carrier)} {number}"
            for number, run in enumerate(runs, 1)
        )
    if is_even:
        return f"in order, {number_word(len(runs[0]))} on each {one(carrier)}"
    groups, first = [], 1
    for size, alike in groupby(runs, len):
        last = first + len(list(alike)) - 1
        where = f"each of {several(carrier)}" if last > first else one(carrier)
        groups.append(f"{number_word(size)} on {where} {format_results(first, last)}")
        first = last + 1
    return f"in order, {listed(groups)}"
