"""What a rating says of each part: what it costs the party, and what its loss does."""

from collections.abc import Sequence
from fractions import Fraction

from statblock.model.english import capitalize, counted_noun, listed
from statblock.model.keys import Key
from statblock.model.part import OnDestroyed, Part
from statblock.wording.losses import event_words, state_name, to_be, while_words
from statblock.wording.part_facts import needs_carrier
from statblock.wording.rating import short
from statblock.wording.voice import Voice, counted, several, whole


def part_name(part: Part, phase: str = "") -> str:
    return f"{capitalize(whole(part))} ({phase})" if phase else capitalize(whole(part))


def cost(part: Part, attacks: float | None, armor_class: int, disadvantage: bool) -> str:
    if attacks is None:
        return "This party cannot destroy it."
    if part.hit_points is None:
        return f"About {short(attacks)} attacks sever one, with no need to aim."
    armor = f"AC {armor_class} with disadvantage" if disadvantage else f"AC {armor_class}"
    if part.left == 1:
        return f"About {short(attacks)} attacks destroy it, against {armor}."
    total = f"{attacks * part.left:,.0f} for {counted(part, part.left)}"
    return f"About {short(attacks)} attacks destroy one ({total}), against {armor}."


def exposed(voice: Voice, part: Part) -> str:
    return f"The party can aim there only while {while_words(voice, part.key)}."


def on_destroyed(voice: Voice, part: Part, effects: OnDestroyed) -> str:
    them, damage = voice.pronoun.object, sum(term.roll.average for term in effects.damage)
    most = "up to " if any(term.key for term in effects.damage) else ""
    results = [f"deals {them} {most}{damage:,} damage"] if damage else []
    for each in effects.conditions:
        lasting = f" for {counted_noun(each.rounds, 'round')}" if each.rounds else ""
        effect = f"gives {them}" if each.name == "exhaustion" else f"leaves {them}"
        results.append(f"{effect} {each.name}{lasting}")
    results += (
        f"{'starts' if each.test == 'on' else 'ends'} {state_name(voice, each.state)}"
        for each in effects.becomes
    )
    return f"{'Each' if part.left > 1 else 'That'} loss {listed(results)}."


def carries(part: Part, carried: Sequence[Part]) -> str:
    if part.left > 1:
        return f"Each takes with it any {listed([several(each) for each in carried])} on it."
    return f"The {listed([whole(each) for each in carried])} {to_be(list(carried))} lost too."


def recovers(voice: Voice, part: Part, rounds: int) -> str:
    back = "is repaired" if voice.is_object else "returns"
    when = f"after {counted_noun(rounds, 'round')}{needs_carrier(voice, part)}"
    return f"{'Each' if part.left > 1 else 'It'} {back} {when}."


def one_lost(voice: Voice, before: float, after: float) -> str:
    return f"Losing one takes {voice.its} damage a round from {short(before)} to {short(after)}."


def _then(part: Part, outcome: str) -> str:
    return f"With none left, {outcome}." if part.left > 1 else f"Then {outcome}."


def all_lost(voice: Voice, part: Part, lost: Sequence[str], fatal: bool) -> str:
    losses = f"{voice.does('loses')} {listed(lost).removesuffix('.')}"
    return _then(part, voice.dies if fatal else losses)


def lost_later(voice: Voice, phase: str, lost: Sequence[str]) -> str:
    return f"In {phase}, {voice.does('lacks')} {listed(lost).removesuffix('.')}."


def begins_phase(before: Voice, part: Part, phase: str, also: Key, is_next: bool) -> str:
    when = "" if is_next else f" as soon as {before.monster.phase} does"
    proviso = f", if {event_words(before, also)} too" if also else ""
    return f"{_losing(part)} begins the phase {phase}{when}{proviso}."


def dies_with(voice: Voice, part: Part, also: Key) -> str:
    return f"{_losing(part)} {voice.kills} if {event_words(voice, also)} too."


def _losing(part: Part) -> str:
    return "Losing the last" if part.left > 1 else "Its loss"


def range_falls(voice: Voice, before: int, after: int) -> str:
    return f"{capitalize(voice.its)} range falls from {before:,} to {after:,} feet."


def damage_after(before: float, after: float, rating: Fraction, phase: str | None) -> str:
    """`phase` is the one that was rated: empty for a nameless first, None without phases."""
    change = "stays" if after == before else f"goes from {short(before)} to"
    which = "" if phase is None else f" for {phase or 'the first phase'}"
    return f"Damage a round {change} {short(after)}, and the estimate{which} is CR {rating}."
