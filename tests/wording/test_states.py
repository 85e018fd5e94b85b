"""The entry of a state."""

import pytest

from statblock.model.prose import plain_prose
from statblock.resolve.losses import without
from statblock.wording.states import state_entries
from statblock.wording.voice import Voice
from tests.support import boss, brute, compiled

ROAR = "action Roar\n  becomes: rage\n"
STARTS = "Starts: When the brute uses Roar. Effect: "


def states(monster, **options):
    printed = state_entries(Voice(monster, **options))
    return {entry.name: plain_prose(entry.prose) for entry in printed}


def effect(body="", **fields):
    words = states(compiled(brute(f"state rage\n{ROAR}{body}", **fields)))["Rage"]
    return words.removeprefix(STARTS).removesuffix(" Ends: Not on its own.")


def test_it_says_what_starts_it_what_it_does_and_what_ends_it():
    assert states(compiled(boss("engine"))) == {
        "Charging": "Starts: When the engine uses Wind Up. Effect: The engine glows, and they "
        "can't move. A creature that touches them takes 3 (1d6) lightning damage. Their coil is "
        "exposed. They can use Discharge but can’t use Ram. Ends: At the end of their next turn, "
        "or when they use Discharge or their coil is destroyed.",
        "Toppled": "Starts: When one of their masts is destroyed. Effect: Their AC is 12. "
        "Ends: At the start of their next turn.",
    }


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ("after 1 round", "At the end of its next turn."),
        ("after 3 rounds", "After 3 rounds, at the end of the third turn that it starts in this state."),
        ("at start of turn", "At the start of its next turn."),
        ("at end of turn", "The next time it ends a turn."),
    ],
)  # fmt: skip
def test_the_timing(ends, words):
    monster = compiled(brute(f"state rage\n  ends: {ends}\n  It foams\n{ROAR}"))
    assert states(monster)["Rage"] == f"{STARTS}It foams. Ends: {words}"


def test_statistics_and_lists():
    words = effect(
        "line Aura: fear [rage]",
        speed="40 ft. [rage], 30 ft., climb 20 ft. [not rage]",
        resistances="cold [rage]",
        skills="stealth [not rage]",
    )
    assert words == (
        "Its speed is 40 ft. It gains resistance to cold and Aura (fear) but loses its climb "
        "speed and Stealth bonus."
    )


def test_what_needs_a_part_that_it_hides():
    body = "part eye [not rage]\n  hit points: 5\naction Glare [eye]\n  Stares."
    assert effect(body) == "Its eye is hidden. It can’t use Glare."


def test_what_needs_more_than_the_state_says_so():
    body = "part shell\n  hit points: 5\naction Dash [rage, no shell]\n  Runs."
    assert effect(body, armor_class="18 [shell], 12 [rage], 15") == (
        "It gains AC 12 unless it has its shell. It can use Dash while it has no shell."
    )


def test_a_term_of_damage():
    body = (
        "action Claw\n  melee: str\n  hit: 1d4 slashing plus 1d6 fire [rage] plus 2 cold [not rage]"
    )
    assert effect(body) == "Claw loses 2 cold damage and gains 3 (1d6) fire damage."


def test_the_phase_that_it_begins():
    assert effect("phase Wild\n  begins: [rage]\n  armor class: 9") == "The Wild phase begins."


def test_a_state_that_is_one_of_the_games_conditions():
    monster = compiled(brute("state invisible\n  Faint.\naction Fade\n  becomes: invisible"))
    assert "Faint. It has the Invisible condition." in states(monster, style="2024")["Invisible"]


def test_a_list_stays_between_the_start_and_the_end():
    (entry,) = state_entries(Voice(compiled(brute(f"state rage\n  - Foams.\n  - Stamps.\n{ROAR}"))))
    assert [each.kind for each in entry.prose] == ["text", "bullet", "bullet", "text"]
    assert plain_prose(entry.prose).endswith("Effect:\nFoams.\nStamps.\nEnds: Not on its own.")


def test_after_losses():
    body = """
    state rage
      {Name} makes a Sting attack
    part tail
      hit points: 5
    action Sting [tail]
      melee: str
      hit: 1d4 piercing
      becomes: rage
    """
    assert states(without(compiled(brute(body)), {"tail": 1}), exported=True) == {
        "Rage (State)": "Starts: Nothing that it has left starts this state. Effect: The brute "
        "makes a Sting attack. It can no longer use Sting, so leave that out. Ends: Not on its own."
    }
