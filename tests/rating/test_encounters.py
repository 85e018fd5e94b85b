"""`rate --encounter`: the difficulty, and whole encounters simulated."""

import json
import os
from itertools import pairwise

import pytest

from statblock.rating import rate as rating
from statblock.rating.simulation.means import Mean
from statblock.rating.simulation.tactics import Tactic, verdict
from tests.support import MONSTERS, pdf_pages, run, run_process

CAST = """
monster Ogre
  Large giant
  hit points: 60
  abilities: 18 8 16 6 8 8
  challenge: 2

  part club arm
    hit points: 15

  action Club [club arm]
    melee: +6, reach 5 ft.
    hit: 13 bludgeoning

monster Imp
  Tiny fiend
  hit points: 1
  armor class: 1
  abilities: 10 10 10 10 10 10
  challenge: 1/4

  action Scorch
    One creature takes 3 fire damage.

monster Shade
  Medium undead
  hit points: "as its maker"
  abilities: 10 10 10 10 10 10
"""
AMBUSH = ("party: 3 level 2, 1 level 3", "monsters: Ogre, 2 Imp", "round 3: Imp")


@pytest.fixture
def write(here):
    def write(*lines, more=""):
        (here / "cast.mon").write_text(CAST, "utf-8")
        text = "\n  ".join(['use "cast.mon"\n\nencounter Ambush', *lines])
        (here / "a.mon").write_text(f"{text}\n{more}", "utf-8")

    return write


def data(*options):
    result = run("rate", "a.mon", "--encounter", "ambush", "--json", *options)
    assert result.exit_code == 0, result.output
    (found,) = json.loads(result.stdout)
    return found


def said(*arguments):
    return " ".join(run("rate", *arguments).output.replace("│", "").split())


def test_the_sum_the_budgets_and_the_difficulty(write):
    write(*AMBUSH)
    found = data()
    assert (found["name"], found["xp"], found["difficulty"]) == ("Ambush", 600, "moderate")
    assert found["budgets"] == {"low": 450, "moderate": 675, "high": 1000}
    assert found["creatures"][2] == {
        "name": "Imp",
        "count": 1,
        "round": 3,
        "challenge": "1/4",
        "xp": 50,
    }
    words = said("a.mon")
    assert "Moderate for 3 characters of level 2 and 1 of level 3 (600 XP)" in words
    assert "low 450, moderate 675, high 1,000" in words
    assert "Imp at the start 2 1/4 50 100 Imp round 3 1 1/4 50 50 In all 4 600" in words


@pytest.mark.parametrize(
    ("options", "count", "level", "difficulty"),
    [
        (["--level", 3], 4, 3, "low"),
        (["--players", 2], 2, 2, "over high"),
        (["--players", 6, "--level", 1], 6, 1, "high"),
    ],
)
def test_another_party(write, options, count, level, difficulty):
    write(*AMBUSH)
    found = data(*options)
    assert (found["party"], found["difficulty"]) == ([{"count": count, "level": level}], difficulty)


def test_without_a_party_one_stands_in_for_the_fights_alone(write):
    write("monsters: 2 Ogre")
    found = data("--simulate", "--fights", 10)
    assert (found["difficulty"], found["budgets"]) == (None, None)
    assert found["simulated_party"] == [{"count": 4, "level": 3}]
    assert "It has no party" in said("a.mon")


def test_a_creature_without_numbers_is_named(write):
    write("party: 4 level 1", "monsters: Imp, Shade")
    words = said("a.mon", "--simulate")
    assert "Shade has no XP and counts as 0" in words
    assert "No fight was played, because of Shade" in words


def test_encounters_that_are_left_out_or_misnamed_are_listed(write):
    write(*AMBUSH)
    assert "add --encounter NAME: Ambush" in said("a.mon", "cast.mon")
    assert "no encounter called 'Picnic'. There is: Ambush" in said(
        "a.mon", "--encounter", "Picnic"
    )
    assert "not both" in said("a.mon", "--encounter", "Ambush", "--monster", "Imp")


def test_a_broken_encounter_gives_only_its_error(write):
    write("monsters: Orge")
    result = run("rate", "a.mon", "--encounter", "Ambush", "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (1, [])


def test_the_tactics_in_json_in_words_and_as_a_chart(write, here):
    write(*AMBUSH)
    rows = data("--simulate", "--fights", 100)["simulation"]
    assert [(row["first"], row["part"]) for row in rows] == [
        ("leader", None),
        ("others", None),
        ("leader", "club arm"),
    ]
    for row in rows:
        low, high = row["win_rate_interval"]
        assert 0 <= low <= row["win_rate"] <= high <= 1
        assert 4 * (1 - row["win_rate"]) <= row["characters_down"] + 0.01 <= 4.01
    words = said("a.mon", "--report", "r.pdf", "--fights", 10)
    (page,) = pdf_pages((here / "r.pdf").read_bytes())
    for name in ("Ogre first", "The others first", "Club arm first", "has 75 hit points"):
        assert name in words
        assert name in page


@pytest.mark.usefixtures("sturdy_party")
def test_those_attacked_first_do_least(write):
    giant = "monster Idol\n  Huge construct\n  hit points: 100\n  abilities: 10 10 10 10 10 10\n  challenge: 5"
    write("party: 1 level 1", "monsters: Idol, Imp", more=giant)
    leader, others = data("--simulate", "--fights", 200)["simulation"]
    # The imp dies to all but a natural 1, and goes first in half the fights.
    assert others["damage_taken"]["mean"] == pytest.approx(3 * (1 / 0.95 - 0.5), abs=0.4)
    assert leader["damage_taken"]["mean"] == pytest.approx(
        3 * (leader["rounds"]["mean"] - 0.5), abs=0.4
    )
    assert others["verdict"] == "always right"


@pytest.mark.usefixtures("sturdy_party")
@pytest.mark.parametrize(("arrives", "rounds"), [(2, 51), (40, 89)])
def test_reinforcements_act_from_their_round(write, arrives, rounds):
    proof = "  extends: Imp\n  immunities: slashing\n"
    kinds = f"monster Wisp\n{proof}monster Idol\n{proof}  remove: action Scorch\n"
    write("party: 1 level 1", "monsters: Idol", f"round {arrives}: 2 Wisp", more=kinds)
    row = data("--simulate", "--fights", 10)["simulation"][0]
    assert (row["rounds"]["mean"], row["damage_taken"]["mean"]) == (rounds, 50 * 2 * 3)


@pytest.mark.usefixtures("sturdy_party")
def test_conditions_are_shaken_off_in_a_lull(write):
    kinds = """
monster Asp
  extends: Imp
  action Hiss
    save: con, dc 99!
    failure: it is poisoned, and repeats the save at the end of each of its turns
monster Post
  extends: Imp
  armor class: 16!
"""
    write("party: 1 level 1", "monsters: Asp", "round 20: Post", more=kinds)
    row = data("--simulate", "--fights", 200)["simulation"][0]
    # The asp takes little over one attack, and the post two; with disadvantage it would take four.
    assert row["rounds"]["mean"] == pytest.approx(1.08 + 2, abs=0.35)


def test_the_fight_is_not_won_before_the_last_have_come(write):
    write("party: 4 level 1", "monsters: Imp", "round 900: 20 Ogre")
    row = data("--simulate", "--fights", 10)["simulation"][0]
    assert row["win_rate"] == 0
    assert row["rounds"]["mean"] < 5


def test_more_monsters_never_help_the_party(write):
    rows = []
    for count in (1, 2, 3, 5, 8):
        write("party: 4 level 3", f"monsters: {count} Ogre")
        rows.append(data("--simulate", "--fights", 40)["simulation"][0])
    assert (rows[0]["win_rate"], rows[-1]["win_rate"]) == (1, 0)
    for fewer, more in pairwise(rows):
        assert more["win_rate"] <= fewer["win_rate_interval"][1]
        assert more["characters_down"] >= fewer["characters_down_interval"][0]


def test_one_creature_alone_is_the_same_simulation(write):
    write("party: 4 level 2", "monsters: Ogre")
    options = ("--simulate", "--fights", 20, "--json")
    (alone,) = json.loads(run("rate", "cast.mon", "--monster", "Ogre", *options).stdout)
    assert data(*options)["simulation"] == alone["simulation"]


def test_the_cap_on_work_covers_every_creature(write, monkeypatch):
    write("party: 100 level 20", "monsters: 499 Imp, Ogre")
    monkeypatch.setattr(rating, "_STEPS_FOR_A_FIGHT", 300)
    found = data("--simulate")
    assert (found["simulation"], found["fights"]) == (None, 0)
    assert "take so much work" in found["cut_short"]


def test_the_result_does_not_depend_on_the_process():
    ford = (MONSTERS / "black-ford.mon", "--encounter", "The Black Ford")
    first, second = (
        run_process(
            "rate",
            *ford,
            "--simulate",
            "--json",
            "--fights",
            20,
            env=os.environ | {"PYTHONHASHSEED": seed},
        ).stdout
        for seed in "12"
    )
    assert first == second
    assert "win_rate" in first


WALL = """monster Wall
  Huge construct
  hit points: 30
  abilities: 10 10 10 10 10 10
  challenge: 9
"""


def test_a_crowd_does_not_bring_the_mages_fire_on_the_leader(write):
    only_fire = "  immunities: bludgeoning, piercing, slashing, force\n"
    write("party: 4 level 20", "monsters: Wall, 3 Imp", more=WALL + only_fire)
    found = data("--simulate", "--fights", 10)
    assert [row["win_rate"] for row in found["simulation"]] == [0, 0]


def test_fights_that_never_end_are_explained(write):
    write("party: 1 level 1", "monsters: Wall", more=WALL + "  damage threshold: 99\n")
    assert "Neither side won any of 30 fights" in data("--simulate")["cut_short"]


def test_an_interval_stays_within_what_can_happen():
    assert (Mean.of([4, 4, 4, 3], most=4).high, Mean.of([0, 0, 0, 1]).low) == (4, 0)


def tactic(wins, down, damage):
    exact = (Mean(each, each, each) for each in (down, 3, damage))
    return Tactic(None, Mean.of_share(wins, 1000), *exact, 0)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (tactic(600, 1, 50), "trap"),
        (tactic(950, 2, 200), "always right"),
        (tactic(820, 1, 100), "real choice"),
        (tactic(800, 1.5, 50), "trap"),
        (tactic(800, 1, 80), "always right"),
        (tactic(800, 1, 120), "trap"),
        (tactic(755, 1, 50), "real choice"),
    ],
)
def test_a_verdict_weighs_wins_then_the_fallen_then_damage(other, expected):
    assert verdict(tactic(800, 1, 100), other, gains=True) == expected


def test_wilsons_interval():
    assert Mean.of_share(10, 10).low == pytest.approx(0.7225, abs=1e-4)
    assert Mean.of_share(50, 100).high == pytest.approx(0.5962, abs=1e-4)
