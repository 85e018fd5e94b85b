"""The rows of a paper tracker: hit points, parts and states, phase by phase."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import noun_for, number_word
from statblock.model.keys import Condition
from statblock.model.part import Part
from statblock.model.prose import Text
from statblock.model.state import CreatureState
from statblock.rules.numbers import turns_in_pool
from statblock.wording import pages
from statblock.wording.part_facts import multiplier_words, needs_carrier
from statblock.wording.phases import LaterPhase
from statblock.wording.voice import Voice, between, say, several

_MOST_ROWS_OF_A_PART = 24
_MOST_ROWS = 300


class Track(Struct, frozen=True):
    label: Text
    amount: int | None
    """How many marks. None if the block gives its hit points in words."""
    note: str = ""
    members: int = 1
    """How many like rows it has."""
    counts: Literal["hit points", "members", "rounds", "uses", "nothing"] = "hit points"
    """What each mark stands for."""
    spares: int = 0
    """Further marks, for members that may grow, or for uses in a lair."""
    opens_phase: bool = False


def first_tracks(voice: Voice) -> Iterator[Track]:
    """Yields the tracks of the first phase, or of a monster that has no others."""
    if voice.monster.phases:
        yield _heading(pages.phase_heading(1, voice.monster.phase))
    yield from _hit_points(voice)
    yield from (track for part in voice.parts for track in part_tracks(voice, part))
    yield from (_state(voice, state) for state in voice.monster.states)


def _heading(words: str, note: str = "") -> Track:
    return Track(say(words), None, note, counts="nothing", opens_phase=True)


def later_tracks(later: LaterPhase) -> Iterator[Track]:
    """Yields a later phase's heading, and the tracks that it adds or alters."""
    voice, before = later.voice, later.before
    yield _heading(later.heading, later.start)
    if later.phase.at_zero:
        yield from _hit_points(voice)
    earlier = {part.name: part for part in before.parts}
    for part in voice.parts:
        if part.name in later.phase.new_parts or part.name not in earlier:
            yield from part_tracks(voice, part)
        else:
            yield from _altered(part_tracks(before, earlier[part.name]), part_tracks(voice, part))
    known = [_state(before, state) for state in before.monster.states]
    yield from (it for state in voice.monster.states if (it := _state(voice, state)) not in known)


def _altered(before: list[Track], after: list[Track]) -> Iterator[Track]:
    """Yields what an inherited part needs: new boxes only if the earlier ones will not do."""
    old, new = before[0], after[0]
    if (new.amount, new.counts, new.members) != (old.amount, old.counts, old.members):
        yield replace(new, note="; ".join(filter(None, ("copy its marks from above", new.note))))
    elif new.note != old.note:
        note = "; ".join(filter(None, ("same boxes", new.note.removeprefix("each; "))))
        yield replace(new, amount=None, note=note, members=1, counts="nothing")
    yield from (each for each in after[1:] if each not in before)


def _hit_points(voice: Voice) -> list[Track]:
    points = voice.monster.hit_points
    if points.none:
        return []
    if len(points.pools) > 1:
        return [
            Track(say(f"Pool {number}"), pool, _turns(voice, number))
            for number, pool in enumerate(points.pools, 1)
        ]
    total = points.total
    half = "half" if voice.is_object else voice.term("bloodied")
    notes = (f"{half} at {total // 2:,}" if total and total > 1 else "", _threshold(voice, None))
    note = "; ".join(filter(None, notes))
    label = "Body" if voice.parts and not voice.is_object else "Hit Points"
    return [Track(say(label), total, note)]


def _turns(voice: Voice, pool: int) -> str:
    turns = turns_in_pool(voice.monster, pool - 1)
    words = f"{number_word(turns)} {noun_for(turns, 'turn')} a round"
    return words if voice.monster.paragon_turns else ""


def _threshold(voice: Voice, part: Part | None) -> str:
    least = voice.monster.threshold_of(part)
    return f"ignore hits under {least:,}" if least else ""


def part_tracks(voice: Voice, part: Part) -> list[Track]:
    """Returns the part's track, and one for the rounds until it recovers."""
    damage = _part(voice, part)
    if not part.recovers or not damage.members:
        return [damage]
    label = say(voice.part_tag(part), " recovery")
    note = f"once destroyed, {_each_turn(voice)}; then it is whole{needs_carrier(voice, part)}"
    return [damage, Track(label, part.recovers, note, damage.members, "rounds")]


def _each_turn(voice: Voice) -> str:
    return f"mark the end of each of {voice.pronoun.possessive} later turns"


def _part(voice: Voice, part: Part) -> Track:
    label = between(" ", (voice.part_tag(part), voice.tags(part.key)))
    if part not in voice.parts:
        return Track(label, None, "already lost", members=0)
    most_rows = min(_MOST_ROWS_OF_A_PART, _MOST_ROWS // len(voice.parts))
    if part.hit_points and part.left <= most_rows:
        notes = (
            "each" if part.left > 1 else "",
            _threshold(voice, part),
            multiplier_words(part) if part.damage_multiplier != 1 else "",
            _transfer(voice, part),
        )
        return Track(label, part.hit_points, "; ".join(filter(None, notes)), part.left)
    multiplies = part.regrow is not None and part.regrow.count > 1
    note = f"cross out {several(part)} as they are lost"
    if part.hit_points:
        note += f" ({part.hit_points:,} {voice.term('hit points')} each)"
    if multiplies:
        note += "; ink in new ones"
    spares = 20 - part.left % 10 if multiplies else 0
    return Track(label, part.left, note, counts="members", spares=spares)


def _transfer(voice: Voice, part: Part) -> str:
    points = voice.monster.hit_points
    if points.none:
        return ""
    body = "the pool" if len(points.pools) > 1 else voice.it if voice.is_object else "the body"
    return {
        "full": f"mark {body} too",
        "capped": f"mark {body} too, but no overkill",
        "none": f"{body} takes none of it",
    }[part.transfer]


def _state(voice: Voice, state: CreatureState) -> Track:
    label = voice.tags((Condition("on", state=state.name),))
    if state.rounds:
        return Track(
            label, state.rounds, f"once on, {_each_turn(voice)}; then off", counts="rounds"
        )
    its = voice.pronoun.possessive
    ending = f"; off at the {state.ends_at} of {its} turn" if state.ends_at else ""
    return Track(label, 1, f"mark while on{ending}", counts="rounds")
