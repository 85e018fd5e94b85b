"""Names for the things that a monster can lose or gain, and clauses for the keys that decide it."""

from collections.abc import Iterable

from statblock.model.dice import format_roll
from statblock.model.english import (
    fold,
    listed,
    noun_for,
    number_word,
    ordinal,
    singular,
    title_case,
)
from statblock.model.entry import Damage, Entry, WordedDamage
from statblock.model.keys import Condition, Key
from statblock.model.monster import Phase
from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.model.statistics import ArmorOption, Defense, Item, Measure, OwnLine, Remark
from statblock.model.vocabulary import ABILITIES
from statblock.rules.entries import base_name
from statblock.rules.keyed import KeyedThing, keyed_things
from statblock.wording.voice import Voice, followed, several, whole

_NAMES_A_STATE = ("state", "stance", "form", "mode")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_DEFENSE_NOUNS = {
    "vulnerabilities": "vulnerability",
    "resistances": "resistance",
    "immunities": "immunity",
    "condition_immunities": "immunity",
}


def by_name(measures: Iterable[Measure]) -> dict[str, list[Measure]]:
    """Groups measures by their name. Of each group, only the first that holds applies."""
    groups: dict[str, list[Measure]] = {}
    for each in measures:
        groups.setdefault(each.name, []).append(each)
    return groups


def speed_name(voice: Voice, speed: Measure) -> str:
    return voice.term("speed" if speed.name == "walk" else f"{speed.name} speed")


def full_distance(voice: Voice, measure: Measure) -> int | None:
    """Returns a measure's feet. One that follows a part counts every member, hidden or not."""
    per = measure.per
    return per.feet * voice.monster.part(per.part).left if per else measure.feet


def standing_things(voice: Voice) -> list[KeyedThing]:
    """Returns the keyed things, without the parts that are gone for good or what is theirs."""
    parts = voice.monster.parts
    gone = [("parts", at) for at, each in enumerate(parts) if each.lost == each.count]
    return [keyed for keyed in keyed_things(voice.monster) if keyed.place[:2] not in gone]


def describe(voice: Voice, keyed: KeyedThing) -> str:
    """Returns the name of a keyed thing, as it follows "no" or "gains"."""
    thing, place = keyed.thing, keyed.place
    of_a_part = place[0] == "parts" and len(place) > 2
    owner = f" for {voice.its} {whole(voice.monster.parts[int(place[1])])}" if of_a_part else ""
    match thing:
        case Entry():
            return thing.name or f"{thing.section} that bears its tag"
        case Part():
            return whole(thing)
        case ArmorOption():
            return f"AC {thing.value}{owner}"
        case Measure() if place[0] == "speeds":
            feet = full_distance(voice, thing) or 0
            return f"{speed_name(voice, thing)} of {voice.distance(feet)}"
        case Measure():
            return voice.term(thing.name)
        case Defense():
            types = followed(listed([voice.term(each) for each in thing.types]), thing.qualifier)
            return f"{voice.term(_DEFENSE_NOUNS[str(place[-2])])} to {plain(types)}{owner}"
        case Item():
            return plain(thing.text)
        case OwnLine():
            namesakes = sum(fold(each.label) == fold(thing.label) for each in voice.monster.lines)
            return f"{thing.label} ({plain(thing.text)})" if namesakes > 1 else thing.label
        case Damage() | WordedDamage():
            return f"{term_words(voice, thing)} from {term_source(voice, keyed)}"
        case Remark():
            name = str(place[1])
            return f"{title_case(name)}{' save' if name in ABILITIES else ''} bonus"


def term_words(voice: Voice, term: Damage | WordedDamage) -> str:
    """Returns one term of damage without its key: "7 (2d6) fire damage"."""
    amount = term.amount if isinstance(term, WordedDamage) else format_roll(term.roll)
    return " ".join(filter(None, (amount, voice.term(term.type), "damage")))


def term_source(voice: Voice, keyed: KeyedThing) -> str:
    """Returns what deals a term of damage: an entry, or the loss of a part."""
    index = int(keyed.place[1])
    if keyed.place[0] == "parts":
        return f"the loss of {a_member(voice, voice.monster.parts[index])}"
    entry = voice.monster.entries[index]
    return base_name(entry.name) or f"a {entry.section}"


def is_many(part: Part) -> bool:
    """Tells whether the part's members are lost one by one."""
    return part.left > 1 or part.regrow is not None


def a_member(voice: Voice, part: Part) -> str:
    """Returns "its tail", or "one of its legs"."""
    return f"one of {voice.its} {several(part)}" if is_many(part) else f"{voice.its} {whole(part)}"


def member_is(voice: Voice, part: Part, what: str) -> str:
    """Returns "its wings are destroyed", or "one of its legs is destroyed"."""
    return f"{a_member(voice, part)} {'is' if is_many(part) else to_be([part])} {what}"


def to_be(parts: list[Part]) -> str:
    """Returns "is" or "are", to follow the whole names of these parts."""
    name = whole(parts[0])
    return "are" if len(parts) > 1 or parts[0].left > 1 or singular(name) != name else "is"


def all_members(voice: Voice, parts: list[Part]) -> str:
    """Returns "its heart and core", or "its heart and both its lungs"."""
    if not any(map(is_many, parts)):
        return f"{voice.its} {listed([whole(part) for part in parts])}"
    return listed(
        [
            f"{'both' if part.left == 2 and not part.regrow else 'all'} {voice.its} {several(part)}"
            if is_many(part)
            else f"{voice.its} {whole(part)}"
            for part in parts
        ]
    )


def event_words(voice: Voice, key: Key) -> str:
    """Returns a key of `dies` or `begins` as a clause: "his shell is destroyed".

    Parts that were lost before the fight are left out, unless there is nothing else to name.
    """
    doomed = [voice.monster.part(test.part) for test in key if test.test == "none"]
    others = [_event(voice, test) for test in key if test.test != "none"]
    standing = [part for part in doomed if part.left]
    doomed = standing if standing or others else doomed
    if doomed:
        verb = "are" if any(map(is_many, doomed)) else to_be(doomed)
        others.insert(0, f"{all_members(voice, doomed)} {verb} destroyed")
    return listed(others)


def phase_start(before: Voice, phase: Phase) -> str:
    """Returns "at 0 hit points", or such as "when he is bloodied"."""
    if phase.at_zero:
        return f"at 0 {before.term('hit points')}"
    return f"when {event_words(before, phase.begins)}"


def _event(voice: Voice, test: Condition) -> str:
    points, half = voice.term("hit points"), (voice.monster.hit_points.total or 0) // 2
    if test.test == "damaged":
        return member_is(voice, voice.monster.part(test.part), f"at half {points} or fewer")
    number = f" ({half:,} {points} or fewer)" if test.test == "bloodied" and half else ""
    return while_words(voice, (test,)) + number


def fates_of(voice: Voice, test: Condition) -> list[str]:
    """Returns a clause for the next phase, and one for death, where their keys have this test."""
    fates = [(f"the {each.name} phase begins", each.begins) for each in voice.monster.phases[:1]]
    return [
        provided(voice, fate, tuple(each for each in key if each != test))
        for fate, key in (*fates, (voice.dies, voice.monster.dies))
        if test in key
    ]


def provided(voice: Voice, fate: str, rest: Key) -> str:
    """Returns "it dies", with the rest of the key that it waits for."""
    too = " too" if all(test.test == "none" for test in rest) else ""
    return f"{fate} if {event_words(voice, rest)}{too}" if rest else fate


def while_words(voice: Voice, key: Key, named: bool = False) -> str:
    """Returns an ordinary key as a clause: "she has no shell", or if `named` "the crab has…"."""
    predicates = (_predicate(voice, test) for test in key)
    words = listed([f"{verb if named else voice.verb(verb)} {rest}" for verb, rest in predicates])
    return f"{voice.it if named else voice.pronoun.subject} {words}"


def _predicate(voice: Voice, test: Condition) -> tuple[str, str]:
    """Returns the verb, as it follows "it", and the words after the verb."""
    match test.test:
        case "on" | "off":
            return "is", f"{'not ' if test.test == 'off' else ''}in {state_name(voice, test.state)}"
        case "bloodied":
            return "is", voice.term("bloodied")
        case "pool":
            return "is", f"on {voice.its} {ordinal_word(test.number)} pool"
    part = voice.monster.part(test.part)
    if test.test == "none":
        return "has", f"no {whole(part)}"
    if test.test == "damaged":
        return "has", f"{a_member(voice, part)} at half {voice.term('hit points')} or fewer"
    if test.number > 1:
        return "has", f"at least {number_word(test.number)} {several(part)}"
    return "has", f"{'any of ' if is_many(part) else ''}{voice.its} {whole(part)}"


def state_name(voice: Voice, name: str) -> str:
    """Returns words that fit an adjective and a noun alike: "the charging state"."""
    noun = "" if name.lower().rpartition(" ")[2] in _NAMES_A_STATE else " state"
    return f"the {voice.term(name)}{noun}"


def ordinal_word(number: int) -> str:
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else ordinal(number)


def condition_words(voice: Voice, names: list[str]) -> tuple[str, str]:
    """Returns the verb and the rest of "is stunned", or of "has the Stunned condition"."""
    if not voice.modern:
        return "is", listed(names)
    return (
        "has",
        f"the {listed([voice.term(each) for each in names])} {noun_for(len(names), 'condition')}",
    )
