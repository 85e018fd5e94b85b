"""What a fight says of phases, states, things that last some rounds, and loot."""

from collections.abc import Sequence

from statblock.model.english import capitalize, counted_noun, listed
from statblock.model.keys import Key
from statblock.model.monster import Monster, Phase
from statblock.model.part import Harvest, Part
from statblock.wording.fight_voice import spoken
from statblock.wording.harvest import check_words, harvest_heading
from statblock.wording.losses import event_words, phase_start
from statblock.wording.voice import Voice, whole

LEFTOVER_LOST = "The other {amount} damage is lost."
PHASE_SKIPPED = "Passed over: {name}. Its changes apply."
PHASE_BEGINS = "New phase: {name}."
PHASE_BEGINS_WHOLE = "New phase: {name}, with {points} hit points."
NO_LONGER = "No longer {name}."
RECOVERED = ("Recovered: {member}.", "Repaired: {member}.")
ONE_OF = "one {}"
LOST_WITH = "Lost with {carrier}: {members}."
FOLLOWS = "The loss of {its} {member} deals {damage}."
DOES_NOT_FOLLOW = "The damage for {its} {member} is lost, since the phase has ended."


def lasting(rounds: int, turns: int, at_start: bool, monster: Monster) -> str:
    """Returns how long something has left, given how many turns will yet begin under it."""
    if not turns:
        return spoken(monster, "until the end of {its} turn")
    if turns == 1:
        moment = "start" if at_start else "end"
        return spoken(monster, "until the {moment} of {its} next turn", moment=moment)
    return f"for {counted_noun(rounds, 'round')}"


def now_on(name: str, how_long: str, again: bool = False) -> str:
    return f"{'Still' if again else 'Now'} {name} {how_long}".rstrip() + "."


def with_remark(name: str, remark: str) -> str:
    return f"{name} ({remark})" if remark else name


def returning(rounds: int, missing_carrier: str) -> str:
    """Tells when a destroyed member returns."""
    if missing_carrier:
        return f"cannot return without {missing_carrier}"
    return f"returns in {counted_noun(max(1, rounds), 'round')}"


def returns(member: str, rounds: int) -> str:
    return f"{capitalize(member)} {returning(rounds, '')}."


def back_in(name: str) -> str:
    return f"Back in the phase {name}." if name else "Back in the first phase."


def place_among(name: str, index: int, later: Sequence[Phase]) -> str:
    """Returns "Cracked (2 of 3)"."""
    place = f"{index + 1} of {len(later) + 1}"
    return f"{name} ({place})" if name else place


def phase_names(phases: Sequence[Monster]) -> list[str]:
    return [each.phase or "First phase" for each in phases]


def switches(monster: Monster, becomes: Key) -> str:
    """Returns "becomes not charging", or nothing."""
    tags = [tag.text for tag in Voice(monster).tag_list(becomes)]
    return f"becomes {listed(tags)}" if tags else ""


def next_phase(before: Monster, phase: Phase) -> str:
    """Returns a phase's name, and what begins it."""
    return f"{phase.name}, {phase_start(Voice(before), phase)}"


def loot_line(
    monster: Monster, part: str, count: int, condition: str | None, text: str, check: Harvest | None
) -> str:
    """Returns a line such as "Candle (2 intact; DC 14 Arcana): A stub"."""
    how_many = " ".join(filter(None, (str(count) if count > 1 else "", condition)))
    how_many = f"×{count}" if how_many and not condition else how_many
    remarks = "; ".join(
        filter(None, (how_many, check_words(Voice(monster), check) if check else ""))
    )
    return f"{with_remark(capitalize(part), remarks)}: {capitalize(text)}"


def loot_heading(monster: Monster) -> str:
    return harvest_heading(Voice(monster))


def dies_label(monster: Monster) -> str:
    return spoken(monster, ("Dies when", "Destroyed when"))


def dying(monster: Monster) -> str:
    return event_words(Voice(monster), monster.dies)


def cause_of_death(monster: Monster) -> str:
    if all(test.test == "none" for test in monster.dies):
        return fatal_loss(monster, [monster.part(test.part) for test in monster.dies])
    return dying(monster)


def fatal_loss(monster: Monster, parts: Sequence[Part]) -> str:
    return spoken(monster, "{it:has} lost {its} {parts}", parts=listed(list(map(whole, parts))))
