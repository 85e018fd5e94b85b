"""What a fight says of phases, states, things that last some rounds, and loot."""

from collections.abc import Sequence

from statblock.model.english import capitalize, counted_noun
from statblock.model.monster import Monster, Phase
from statblock.wording.fight_voice import spoken
from statblock.wording.losses import event_words
from statblock.wording.voice import Voice

PHASE_ENDS = "The other {amount} damage is lost."
PHASE_SKIPPED = "Passed over: {name}. Its changes apply."
PHASE_BEGINS = "New phase: {name}."
PHASE_BEGINS_WHOLE = "New phase: {name}, with {points} hit points."
BACK_IN_PHASE = "Back in the phase {name}."
BACK_IN_FIRST_PHASE = "Back in the first phase."
NO_LONGER = "No longer {name}."
RECOVERED = ("Recovered: {member}.", "Repaired: {member}.")
LOST_WITH = "Lost with {carrier}: {members}."
FOLLOWS = "For {member}: {damage}."
DOES_NOT_FOLLOW = "The damage for {member} is lost, since the phase has ended."


def lasting(rounds: int, at_start: bool, monster: Monster) -> str:
    """Returns how long something has left, or nothing if it has no end."""
    if rounds == 1:
        moment = "start" if at_start else "end"
        return spoken(monster, "until the {moment} of {its} next turn", moment=moment)
    return f"for {counted_noun(rounds, 'round')}" if rounds else ""


def now_on(name: str, how_long: str, again: bool = False) -> str:
    return f"{'Still' if again else 'Now'} {name} {how_long}".rstrip() + "."


def with_time(name: str, how_long: str) -> str:
    return f"{name} ({how_long})" if how_long else name


def returning(rounds: int, missing_carrier: str) -> str:
    """Tells when a destroyed member returns."""
    if missing_carrier:
        return f"cannot return without {missing_carrier}"
    return f"returns in {counted_noun(max(1, rounds), 'round')}"


def returns(member: str, rounds: int) -> str:
    return f"{capitalize(member)} {returning(rounds, '')}."


def place_among(name: str, index: int, later: Sequence[Phase]) -> str:
    """Returns "Cracked (2 of 3)"."""
    place = f"{index + 1} of {len(later) + 1}"
    return f"{name} ({place})" if name else place


def next_phase(before: Monster, phase: Phase) -> str:
    """Returns a phase's name, and what begins it."""
    if phase.at_zero:
        return f"{phase.name}, at 0 hit points"
    return f"{phase.name}, when {event_words(Voice(before), phase.begins)}"


def cause_of_death(monster: Monster) -> str:
    return event_words(Voice(monster), monster.dies)
