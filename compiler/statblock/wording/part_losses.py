"""What happens to a monster as one of its parts is hurt and destroyed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from statblock.model.dice import format_roll
from statblock.model.english import capitalize, listed, number_word
from statblock.model.keys import Condition, Key
from statblock.model.part import OnDestroyed, Part, TimedCondition
from statblock.model.prose import Run, Text
from statblock.model.statistics import Measure
from statblock.rules.body import Body, still_needed
from statblock.rules.entries import base_name
from statblock.rules.keyed import KeyedThing
from statblock.wording.changes import changes_between, short_clauses
from statblock.wording.losses import (
    condition_words,
    fates_of,
    is_many,
    provided,
    speed_name,
    state_name,
    to_be,
    while_words,
)
from statblock.wording.part_facts import needs_carrier
from statblock.wording.voice import (
    Voice,
    Words,
    between,
    capitalized,
    ended,
    one,
    say,
    several,
    whole,
)


def part_loss(voice: Voice, part: Part, things: list[KeyedThing]) -> Text:
    """Returns what happens as the part's members are destroyed."""
    many = is_many(part)
    slowed = [each for each in voice.monster.speeds if each.per and each.per.part == part.name]

    def falling_below(number: int) -> list[str]:
        bodies = _showing(voice, part, number), _showing(voice, part, number - 1)
        gain = Condition("none", part.name) if number == 1 else None
        lost = Condition("left", part.name, number)
        changes = changes_between(voice, things, bodies, lost, gain)
        # A speed that falls with each loss needs no word that it comes to nothing.
        told = {speed_name(voice, each) for each in slowed if many}
        values = {name: new for name, new in changes.values.items() if new or name not in told}
        losses = [each for each in changes.losses if not (many and each.thing in slowed)]
        return short_clauses(voice, replace(changes, values=values, losses=losses))

    destroyed = ended(part.destroyed)
    each_loss: list[Words] = [
        *_suffered(voice, part.on_destroyed or OnDestroyed()),
        _carried_off(voice, part),
        *(_slowing(voice, speed) for speed in slowed if many),
    ]
    fewer = list(_fewer_attacks(voice, part))
    if any(each_loss) or not many:
        each_loss += (words for below, words in fewer if not below)
        fewer = [(below, words) for below, words in fewer if below]
    sentences: list[Words] = [
        destroyed if many else (),
        _under("Each loss" if many else "", each_loss),
        *(f"Each loss{below} is {words}." for below, words in fewer),
    ]
    tests = (test for keyed in things for test in keyed.key if test.part == part.name)
    for number in sorted({test.number for test in tests} - {1}, reverse=True):
        sentences.append(_under(f"Below {number_word(number)}", falling_below(number)))

    gone = _lost_with(voice, part)
    divided = [each for each in voice.parts if each.share == "divide"]
    dying = _still_needed(voice, voice.monster.dies, gone)
    spared = [each for each in divided if each not in gone]
    is_fatal = any(each.vital for each in gone) or (divided and not spared) or dying == ()
    if is_fatal:
        fate = f"With no {several(part)} left, {voice.dies}." if many else f"{voice.dies}."
        sentences.append(capitalize(fate))
    else:
        last = [*falling_below(1), *_phases_begun(voice, gone)]
        last += [provided(voice, voice.dies, dying)] if dying else []
        sentences.append(_under("With none left" if many else "", last))
        if part in divided:
            also = f"{voice.pronoun.subject} also {voice.verb('loses')}"
            sentences.append(capitalize(f"{voice.dies} if {also} {voice.own(spared)}."))
    sentences.append(() if many else destroyed)
    sentences.append(_recovery(voice, part) if many or not is_fatal else "")
    return between(" ", sentences)


def part_harm(voice: Voice, part: Part, things: list[KeyedThing]) -> Text:
    """Returns what happens when a member is down to half its hit points."""
    test = Condition("damaged", part.name)
    bodies = _showing(voice, part, part.left), _showing(voice, part, part.left, damaged=True)
    changes = changes_between(voice, things, bodies, None, test)
    clauses = (*short_clauses(voice, changes), *fates_of(voice, test))
    return between(" ", (_under("", clauses), ended(part.damaged)))


def _showing(voice: Voice, part: Part, left: int, damaged: bool = False) -> Body:
    """Returns the body as it is while a part can be harmed, which a hidden one cannot."""
    return Body(
        (replace(each, key=()) if each is part else each for each in voice.monster.parts),
        {part.name: left},
        [part.name] if damaged else [],
        states=[test.state for test in part.key if test.test == "on"],
    )


def _under(heading: str, clauses: Sequence[Words]) -> Text:
    if heading and any(clauses):
        return ended(say(f"{heading}: ", between("; ", clauses)))
    return between(" ", (ended(capitalized(say(clause))) for clause in clauses))


def _suffered(voice: Voice, effects: OnDestroyed) -> Iterator[Text]:
    """Yields a clause for the damage and conditions of `on destroyed`, and one for each state."""
    terms = (
        voice.keyed(
            say(
                Run(format_roll(each.roll), roll=each.roll),
                f" {voice.term(each.type)}".rstrip(),
                " damage",
            ),
            each.key,
        )
        for each in effects.damage
    )
    harms = [say("takes ", between(" plus ", terms))] if effects.damage else []
    harms += map(say, _conditions(voice, effects.conditions))
    if harms:
        *first, last = harms
        joined = between(", and " if len(first) > 1 else " and ", (between(", ", first), last))
        yield say(f"{voice.it} ", joined)
    for test, verb in (("off", "end"), ("on", "start")):
        if names := [
            state_name(voice, each.state) for each in effects.becomes if each.test == test
        ]:
            yield say(f"{listed(names)} {verb}{'' if len(names) > 1 else 's'}")


def _conditions(voice: Voice, conditions: tuple[TimedCondition, ...]) -> Iterator[str]:
    """Yields the conditions that last alike as one phrase. A duration follows only its own."""
    durations = dict.fromkeys(each.rounds for each in conditions)
    for rounds in sorted(durations, key=lambda each: each is None):
        lasting = f" for {rounds:,} rounds" if rounds else ""
        lasting = f" until the end of {voice.its} next turn" if rounds == 1 else lasting
        names = [each.name for each in conditions if each.rounds == rounds]
        if "exhaustion" in names:
            level = "1 Exhaustion level" if voice.modern else "one level of exhaustion"
            yield f"gains {level}{lasting}"
        if names == ["prone"] and not (voice.modern or rounds):
            yield "falls prone"
        elif others := [name for name in names if name != "exhaustion"]:
            yield " ".join(condition_words(voice, others)) + lasting


def _recovery(voice: Voice, part: Part) -> str:
    if not part.recovers:
        return ""
    when = f"after {part.recovers:,} rounds"
    if part.recovers == 1:
        when = f"at the end of {voice.it}’s next turn"
    when += needs_carrier(voice, part)
    if is_many(part):
        return f"Each {'is repaired' if voice.is_object else 'returns whole'} {when}."
    return f"{'Repaired' if voice.is_object else 'Returns whole'} {when}."


def _carried_off(voice: Voice, part: Part) -> str:
    carried = [each for each in voice.parts if each.on == part.name]
    if not carried:
        return ""
    names = listed([whole(each) for each in carried])
    if is_many(part):
        return f"any {listed([several(each) for each in carried])} on that {one(part)} are lost"
    return f"the {names} {to_be(carried)} lost too"


def _slowing(voice: Voice, speed: Measure) -> str:
    assert speed.per is not None
    rest = tuple(test for test in speed.key if test != Condition("left", speed.per.part))
    proviso = f" while {while_words(voice, rest)}" if rest else ""
    return f"{speed_name(voice, speed)} falls by {voice.distance(speed.per.feet)}{proviso}"


def _fewer_attacks(voice: Voice, part: Part) -> Iterator[tuple[str, str]]:
    """Yields what a loss takes from each routine, after " below three" if some are to spare."""
    steps = {
        (base_name(entry.name), step.entry): step
        for entry in voice.monster.entries
        for routine in entry.multiattack
        for step in routine
        if step.per == part.name
    }
    for (action, _), step in steps.items():
        within = f"{voice.its} {action}" if action else "each use"
        fewer = f"{number_word(step.times)} {base_name(step.entry)} fewer in {within}"
        if step.most and step.most < step.times * part.left:
            yield f" below {number_word(-(-step.most // step.times))}", fewer
        else:
            yield "", fewer


def _lost_with(voice: Voice, part: Part) -> list[Part]:
    """Returns the part and all that sits on it, directly or not."""
    gone = [part]
    for carrier in gone:
        gone += [each for each in voice.parts if each.on == carrier.name and each not in gone]
    return gone


def _still_needed(voice: Voice, key: Key, gone: list[Part]) -> Key | None:
    """Returns what a key of `dies` or `begins` needs besides these losses; None if not them."""
    names = {part.name for part in gone}
    earlier = {part.name for part in voice.monster.parts if not part.left}
    return still_needed(key, names, names | earlier)


def _phases_begun(voice: Voice, gone: list[Part]) -> Iterator[str]:
    """Yields a clause for each later phase that waits for these parts, while it has them."""
    previous = ""
    for phase in voice.monster.phases:
        if (rest := _still_needed(voice, phase.begins, gone)) is not None:
            follows = f"follows the {previous} phase at once" if previous else "begins"
            # What else a still later phase needs is told under its own heading.
            if not (rest and previous):
                yield provided(voice, f"the {phase.name} phase {follows}", rest)
        kept = {part.name for part in phase.monster.parts} - set(phase.new_parts)
        gone, previous = [part for part in gone if part.name in kept], phase.name
