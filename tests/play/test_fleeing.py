"""Creatures that leave the turn order alive, and come back."""

import pytest

from statblock.play.roster import absentees
from statblock.play.state import Refused
from tests.play.battles import CRAB, battle_of, creature, played, told, turns
from tests.play.fights import resumed


def crabs(script):
    return played(battle_of((CRAB, 3)), script)


def numbers(battle, count):
    return [(number, int(name[-1])) for number, name in turns(battle, count)]


def test_one_that_has_fled_is_alive_and_skipped():
    battle = resumed(crabs("crab 2: surrender;crab 1-3: hit 5;all: hit 1"))
    assert numbers(battle, 3) == [(1, 1), (1, 3), (2, 1)]
    fled = creature(played(battle, "crab 2: hit 2"), "Giant Crab 2")
    assert (fled["alive"], fled["fled"], fled["pools"]) == (True, True, (11,))
    assert absentees(played(battle, "crab 3: hit 7")) == [
        "Down: Giant Crab 3. Out of the fight: Giant Crab 2"
    ]


@pytest.mark.parametrize(
    ("script", "coming"),
    [
        ("crab 2: flee;crabs: return", [(1, 1), (1, 2), (1, 3)]),
        ("crab 2: flee;undo", [(1, 1), (1, 2), (1, 3)]),
        ("crab 2: flee;end;crab 2: return", [(1, 3), (2, 1), (2, 2)]),
        ("crab 1: flee;end;crab 1: return", [(1, 2), (1, 3), (2, 1)]),
        ("end;crab 2: flee;crab 2: return", [(1, 2), (1, 3), (2, 1)]),
    ],
)
def test_returning_gives_no_turn_that_has_passed(script, coming):
    assert numbers(crabs(script), 3) == coming


def test_a_boss_that_has_fled_has_no_turns_or_reminders():
    battle = played(battle_of("manticore", "dragon", CRAB), "manticore, old: flee;end")
    assert told(battle, "end") == "Round 2. Giant Crab’s turn."
    assert told(battle, "crab: flee").endswith("Every creature is down or gone.")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("flee", "Name the creature first"),
        ("crab 1: return", "has not left"),
        ("crab 1: flee;crab 1: flee", "already out"),
        ("crab 1: hit 13;crab 1: flee", "is dead"),
    ],
)
def test_refusals(script, message):
    with pytest.raises(Refused, match=message):
        crabs(script)
