"""Initiative, turns and rounds."""

import re

import pytest

from statblock.play.encounter import enter, summary
from statblock.play.state import Refused
from tests.play.battles import CRAB, battle_of, creature, ford, minion, played, told, turns
from tests.play.fights import begin, idol

RAT, BAT = minion("Rat"), minion("Bat")
PARAGON = "Paragon Manticore"


def order(battle):
    return [(each["name"], each["initiative"]) for each in summary(battle)["order"]]


def names(battle, number):
    return " ".join(name for _, name in turns(battle, number))


def ends(number):
    return ";".join(["end"] * number)


def test_written_order_and_reinforcements():
    battle = battle_of(BAT, (RAT, 2), (RAT, 1, 2), (CRAB, 1, 2))
    first = [(1, "Bat"), (1, "Rat 1"), (1, "Rat 2")]
    second = [(2, "Bat"), (2, "Rat 1"), (2, "Rat 2"), (2, "Rat 3"), (2, "Giant Crab")]
    assert turns(battle, 9) == [*first, *second, (3, "Bat")]
    assert len(summary(played(battle, ends(2)))["creatures"]) == 3
    assert "Round 2. Arriving: Rat 3 and Giant Crab." in told(battle, ends(3))


def test_one_roll_for_each_kind_with_its_bonus():
    quick = minion("Hare") + "  initiative: +30\n"
    battle = battle_of((CRAB, 2), quick, (CRAB, 1, 2), (RAT, 1, 2))
    crab, hare = map(int, re.findall(r"(\d+) on the d20", told(battle, "initiative")))
    rolled = played(battle, "initiative")
    expected = [("Hare", hare + 30), ("Giant Crab 1", crab + 2), ("Giant Crab 2", crab + 2)]
    assert order(rolled) == order(played(rolled, "initiative")) == expected
    (rat,) = re.findall(r"Rat: initiative (\d+)", told(rolled, ends(3)))
    later = {*expected, ("Giant Crab 3", crab + 2), ("Rat", int(rat))}
    assert set(order(played(rolled, ends(3)))) == later
    assert order(played(rolled, "initiative again")) != expected


@pytest.mark.parametrize(
    "script",
    [
        "initiative Ana 12;initiative Bo -1;initiative rat 12;initiative bats 12",
        "init Ana: 12, Bo −1, Rat 12, Bat 12",
        "initiative 3 Ana, 5 Cy;Bo: initiative -1;ana: initiative 12;all: init 12;init cy off",
    ],
)
def test_ties_keep_written_order(script):
    battle = played(battle_of(BAT, RAT), script)
    assert order(battle) == [("Bat", 12), ("Rat", 12), ("Ana", 12), ("Bo", -1)]


def test_a_player_is_not_taken_for_a_monster():
    battle = played(battle_of(minion("Anaconda"), RAT), 'initiative Ana 9;initiative "Rat" 8')
    assert order(battle) == [("Ana", 9), ("Rat", 8), ("Anaconda", None), ("Rat", None)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("initiative Ana", "whole number"),
        ("initiative Ana 1000", "up to 999"),
        ("initiative Ana 17 Bo 12", "commas"),
        ("initiative crab 2 15", "share one initiative"),
        ("initiative 15", "whose"),
        ("initiative Bo off", "not a player"),
    ],
)
def test_initiative_that_cannot_be_read(line, message):
    with pytest.raises(Refused, match=message):
        enter(ford(), line)


@pytest.mark.parametrize(
    ("change", "following"),
    [
        ("initiative Cy 30", "Ana Rat Cy Bat Ana"),
        ("initiative Cy 12", "Ana Cy Rat Bat Ana"),
        ("initiative bat 1", "Ana Rat Ana Rat Bat"),
        ("initiative rat 30", "Ana Rat Rat Bat Ana"),
        ("initiative Ana 1", "Ana Rat Bat Rat Ana"),
        ("initiative Ana off", "Ana Rat Bat Rat Bat"),
        ("Ana: end;initiative Ana off;initiative Ana 1", "Rat Bat Rat Ana Bat"),
        ("rat: hit 99", "Ana Bat Ana Bat Ana"),
    ],
)
def test_a_change_in_mid_round_skips_and_repeats_nobody(change, following):
    battle = played(battle_of(BAT, RAT), "initiative bat 20, Ana 15, rat 10;end")
    assert names(played(battle, change), 5) == following


def test_a_kind_ends_its_turns_together():
    answer = enter(played(ford(), "end"), "crabs: end")
    assert (answer.battle.order.round, summary(answer.battle)["turn"]) == (2, "Octomammoth")
    assert [state.turns for state in answer.battle.states] == [1, 1, 1, 1, 1, 0, 0]


def test_when_all_are_down():
    battle = battle_of(RAT, (BAT, 1, 5))
    assert "more arrive in round 5" in told(battle, "hit 99")
    assert turns(played(battle, "hit 99"), 2) == [(1, "Rat"), (5, "Bat")]
    assert told(battle, "hit 99;end;bat: hit 99").endswith("Every creature is down or gone.")
    with pytest.raises(Refused, match="Nobody is left"):
        played(battle, "hit 99;end;bat: hit 99;end")


def test_a_paragons_turns_are_spread_and_follow_its_pools():
    battle = battle_of("manticore", (RAT, 2))
    assert names(battle, 5) == f"{PARAGON} Rat 1 {PARAGON} Rat 2 {PARAGON}"
    weakened = played(battle, "end;manticore: hit 68")
    assert turns(weakened, 4) == [(1, "Rat 1"), (1, "Rat 2"), (2, PARAGON), (2, "Rat 1")]
    mid_turn = played(battle, "end;end;manticore: hit 68")
    assert names(mid_turn, 3) == f"{PARAGON} Rat 2 {PARAGON}"
    with_players = played(battle, "initiative manticore 9, rat 8, Ana 7")
    assert names(with_players, 5) == f"{PARAGON} Rat 1 Rat 2 {PARAGON} Ana"


def turns_with(battle, name, key, value):
    """How many of its turns start with this on."""
    count = 0
    while value in creature(battle := played(battle, "end"), name)[key]:
        count += summary(battle)["turn"] == name
    return count


@pytest.mark.parametrize(("source", "name", "lost"), [(RAT, "Rat", 2), ("manticore", PARAGON, 4)])
@pytest.mark.parametrize("first", ["initiative Ana 30", "initiative Ana 0, {} 9"])
def test_two_rounds_are_two_rounds_of_turns(source, name, lost, first):
    battle = played(battle_of(source), f"{first.format(name)};stunned on for 2 rounds")
    assert turns_with(battle, name, "conditions", "stunned") == lost


@pytest.mark.parametrize(
    ("ending", "after_each_end"),
    [
        ("at end of turn", [0, 0, 0]),
        ("at start of turn", [1, 0, 0]),
        ("after 1 round", [1, 1, 0]),
    ],
)
def test_a_state_from_its_own_turn(ending, after_each_end):
    source = idol(f"state lit\n  ends: {ending}\naction Light\n  becomes: lit")
    battle = played(battle_of(source, RAT), "idol: use light")
    seen = [len(played(battle, ends(number)).states[0].states) for number in (1, 2, 3)]
    assert seen == after_each_end


@pytest.mark.parametrize(("moment", "heads"), [("start", [1, 3, 3]), ("end", [1, 1, 3])])
def test_regrowth_comes_at_its_moment(moment, heads):
    source = idol(f"part head\n  count: 2\n  sever: 10 in one hit\n  regrow: 2 at {moment} of turn")
    battle = played(battle_of(RAT, BAT, source), "idol: hit 10")
    assert [creature(played(battle, ends(n)), "Idol")["left"]["head"] for n in (1, 2, 3)] == heads


def test_a_head_lost_on_its_own_turn_regrows_at_the_next_start():
    source = idol("part head\n  count: 2\n  sever: 10 in one hit\n  regrow: 2 at start of turn")
    assert creature(played(battle_of(source), "hit 10;end"), "Idol")["left"] == {"head": 3}


def test_a_part_recovers_at_the_end_of_its_turn():
    source = idol("part arm\n  hit points: 5\n  recovers: after 1 round")
    battle = played(battle_of(RAT, source), "idol: hit 5 at arm")
    assert [creature(played(battle, ends(n)), "Idol")["left"]["arm"] for n in (1, 2)] == [0, 1]


@pytest.mark.parametrize(("between", "heads"), [("end", 5), ("next", 5), ("rat: temp 1", 4)])
def test_damage_toward_severing_starts_afresh_for_everyone(between, heads):
    script = f"hydras: hit 20 slashing;{between};hydras: hit 20 slashing"
    battle = played(battle_of(RAT, BAT, ("hydra", 2)), script)
    assert [each["left"].get("head") for each in summary(battle)["creatures"][2:]] == [heads] * 2


@pytest.mark.parametrize(
    ("counts", "reminders"),
    [
        ("Ana 25, kilnmother 20, Bo 19", [0, 1, 0, 0, 1]),
        ("Ana 25, kilnmother 22, Bo 21", [0, 0, 1, 0, 0]),
        ("Ana 19, kilnmother 9, Bo 8", [0, 0, 1, 0, 0]),
    ],
)
def test_the_lair_acts_on_count_20_and_loses_ties(counts, reminders):
    battle = played(begin("dragon"), f"initiative {counts}")
    assert [told(battle, ends(n)).count("Count 20") for n in range(1, 6)] == reminders


def test_legendary_actions_are_recalled_and_renewed():
    battle = played(battle_of("dragon", (RAT, 3)), "end;kilnmother: use bellows")
    assert "Old Kilnmother has 1 legendary action left. Rat 2" in told(battle, "end")
    assert "after Rat 3, do so before 'end'" in told(battle, ends(2))
    assert "Legendary actions: 3 of 3 left." in told(battle, ends(3))
    assert "its own turn" in told(battle, f"{ends(3)};kilnmother: use bellows")
    assert "legendary" not in told(battle, "kilnmother: stunned on;end")


def test_turn_and_end_never_count_twice_in_silence():
    battle = played(battle_of(RAT, BAT), "bat: prone on for 3 rounds;end")

    def left(script):
        return creature(played(battle, script), "Bat")["rounds_left"]["prone"]

    assert left("end") == left("bat: turn") == left("bat: turn;end") == 2
    assert left("end;bat: turn") == 1
    assert "extra turn" in told(battle, "end;bat: turn")
    for script in ("bat: turn;end", "rat: turn;initiative Ana 5;end"):
        assert "'turn' is no longer needed" in told(battle_of(RAT, BAT), script)
