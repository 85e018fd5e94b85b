"""Which creatures a command is for."""

import pytest

from statblock.cli.fight_prompt import completions
from statblock.play.encounter import enter, summary
from statblock.play.state import Refused
from tests.play.battles import CRAB, battle_of, creature, ford, minion, played, told

OCTO = "Octomammoth"


def named(battle, names):
    return [battle.name_of(seat) for seat in enter(battle, f"{names}: temp 1").seats]


def crabs(*numbers):
    return [f"Giant Crab {number}" for number in numbers]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("giant crab 2", crabs(2)),
        ("  GIANT   Crab 2 ", crabs(2)),
        ("crab2", crabs(2)),
        ("g c #2", crabs(2)),
        ("2", crabs(2)),
        ("giant crab 1-3", crabs(1, 2, 3)),
        ("crabs 1 – 3", crabs(1, 2, 3)),
        ("crab 3 to 1", crabs(1, 2, 3)),
        ("crab 1 2 4", crabs(1, 2, 4)),
        ("crab 1, 3, octomammoth", [*crabs(1, 3), OCTO]),
        ("octo, crab 1,3-4 and crab 1", [OCTO, *crabs(1, 3, 4)]),
        ("giant crabs", crabs(1, 2, 3, 4)),
        ("all the crabs", crabs(1, 2, 3, 4)),
        ("the octomammoth", [OCTO]),
        ("All", [OCTO, *crabs(1, 2, 3, 4)]),
    ],
)
def test_names_as_a_gm_types_them(names, expected):
    assert named(ford(), names) == expected


@pytest.mark.parametrize("names", ["crab 1-4", "crabs", "all crab"])
def test_the_dead_are_skipped(names):
    assert named(played(ford(), "crab 2: hit 13"), names) == crabs(1, 3, 4)


ODD = ["Unit 7", "Unit", "Ash, the Burnt", "Ash", "Mk-2", "Eye: Red", "Salt and Smoke", "All"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("unit 7 2", ["Unit 7 2"]),
        ("unit 7 1-2", ["Unit 7 1", "Unit 7 2"]),
        ("unit 2", ["Unit 2"]),
        ("ash, the burnt 2, ash 1", ["Ash, the Burnt 2", "Ash 1"]),
        ("mk–2 1-2", ["Mk-2 1", "Mk-2 2"]),
        ("eye: red 2", ["Eye: Red 2"]),
        ("salt and smoke 1 and 2", ["Salt and Smoke 1", "Salt and Smoke 2"]),
    ],
)
def test_an_exact_name_wins(names, expected):
    assert named(battle_of(*((minion(name), 2) for name in ODD)), names) == expected


def test_a_name_that_looks_like_a_number_or_a_word_for_all():
    battle = battle_of(minion("Unit 7"), (minion("Unit"), 3), minion("All"))
    assert (named(battle, "unit 7"), named(battle, "all")) == (["Unit 7"], ["All"])


def test_a_command_may_hold_a_colon():
    seer = minion("Seer") + "  action Ray: Fire (1/Day)\n    It burns.\n"
    assert "Seer 2 uses Ray: Fire." in told(battle_of((seer, 2)), "seer 2: use ray: fire")
    assert "Seer uses Ray: Fire." in told(battle_of(seer), "use ray: fire # note: once")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hit 7", "Name the creature first.*There is: Octomammoth, Giant Crab 1, 3-4, Giant Rat"),
        ("crab 3 hit 7", "Put a colon after the name: 'crab 3: hit 7'"),
        ("ned", "'ned' is not a command. Did you mean 'end'"),
        ("carb 1: hit 7", "Did you mean 'Crab'.*There is: Octomammoth"),
        ("giant 1: hit 7", "could be Giant Crab or Giant Rat"),
        ("giant crab: hit 7", "Which one. There is: Giant Crab 1, 3-4"),
        ("crab 5: hit 7", "Giant Crab 5 arrives in round 3"),
        ("crab 3-5: hit 7", "Giant Crab 5 arrives in round 3"),
        ("crab 7: hit 7", "There is no Giant Crab 7"),
        ("crab 0: hit 7", "There is no Giant Crab 0"),
        ("crab 1, 2: crit 7", "Giant Crab 2 is dead"),
        ("crab 2-2: hit 7", "Nobody .* is in the fight"),
        ("all: crit 7 at tentacle", "^Giant Crab 1: "),
        ("Ana: hit 7", "is a player"),
        ("crab 1: undo", "Leave out the name"),
        ("crab 1: end", "It is Ana’s turn"),
    ],
)
def test_a_refusal_names_the_cause(line, message):
    battle = battle_of("octomammoth", (CRAB, 4), minion("Giant Rat"), (CRAB, 2, 3))
    with pytest.raises(Refused, match=message):
        enter(played(battle, "crab 2: hit 99;initiative Ana 3"), line)


def test_the_only_creature_needs_no_name():
    battle = played(battle_of("octomammoth", (CRAB, 1, 2)), "temp 4;end")
    assert [each["temp"] for each in summary(battle)["creatures"]] == [4, 0]
    with pytest.raises(Refused, match="Name the creature"):
        enter(battle, "temp 5")


def test_each_creature_has_its_own_hit_points_and_dice():
    battle = played(ford(), "crab 1-3: hit 9 fire half;crab 2: hit 7 slashing")
    assert [creature(battle, name)["pools"][0] for name in crabs(1, 2, 3, 4)] == [9, 2, 9, 13]
    reports = enter(battle_of((CRAB, 12)), "all: crit 1").reports
    assert len({each.events[0].text for each in reports}) > 3


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("o", ["Octomammoth: "]),
        ("cr", ["Giant Crab 1: ", "Giant Crab 3: ", "Giant Crab 4: ", "Giant Crabs: "]),
        ("crab 1, oc", ["Octomammoth: "]),
        ("en", ["end"]),
        ("octo: use bl", ["Black Tide"]),
        ("crab 1:hit 3 sl", ["slashing"]),
        ("initiative g", ["Giant Crab"]),
        ("nobody: h", []),
    ],
)
def test_completion(typed, offered):
    assert completions(played(ford(), "crab 2: hit 99"), typed)[1] == offered


@pytest.mark.parametrize(
    ("kind", "typed"),
    [("Goblin (srd)", "srd/Goblin 2"), ("Devil, Bone", '"Devil, Bone" 2'), ("Élan", "elan 2")],
)
def test_a_name_as_the_file_has_it_or_without_accents(kind, typed):
    battle = battle_of((minion(kind), 2), (minion("Goblin (tob)"), 2))
    assert enter(battle, f"{typed}: hit 1").seats == [1]


def test_a_kind_typed_without_its_accents_does_not_join_as_a_player():
    order = enter(battle_of(minion("Élan"), CRAB), "initiative elan 4").battle.order
    assert (order.counts, order.players) == ({"Élan": 4}, ())
