"""The simulation beside what can be worked out on paper."""

import pytest

from statblock import compile_paths
from statblock.rating.rate import Wanted, rate
from tests.support import MONSTERS, brute, compiled, shipped

pytestmark = pytest.mark.usefixtures("sturdy_party")

# One character of level 1: +5 to hit for 2d6 + 3, with AC 15 and +2 to saves.
ALONE = Wanted(level=1, players=1, fights=1500)
BITE = "action Bite\n  melee: +4, reach 5 ft.\n  hit: 2d6 + 3 piercing\n"


def rated(body, wanted=ALONE, **fields):
    return rate(wanted, compiled(brute(body, **{"armor_class": 16} | fields)))


def agrees(measured, expected):
    return abs(measured.mean - expected) <= 1.5 * measured.error


def test_a_fight_that_one_hit_ends():
    (plain,) = rated(BITE, hit_points=1).tactics
    # Each side hits half the time, and the monster goes first in half the fights.
    assert agrees(plain.rounds, 2)
    assert agrees(plain.damage_taken, 1.5 * (0.5 * 10 + 0.05 * 7))


def test_a_save_for_half():
    blast = "action Blast\n  save: dex, dc 13\n  failure: 20 fire\n  success: half"
    (plain,) = rated(blast, hit_points=1).tactics
    assert agrees(plain.damage_taken, 1.5 * (0.5 * 20 + 0.5 * 10))


def test_a_recharge():
    blast = "action Blast (Recharge 5-6)\n  One creature takes 30 fire damage."
    (plain,) = rated(blast, hit_points=1).tactics
    # It acts at all in three fights of four, and 1.5 times on average.
    assert agrees(plain.damage_taken, 30 * (0.75 + 0.75 / 3))


def heart(points, *lines):
    return "\n  ".join(["part heart", f"hit points: {points}", "vital: yes", *lines])


@pytest.mark.parametrize(
    ("part", "attacks"),
    [
        (heart(1), 4),
        (heart(1, "armor class: 21"), 4),
        (heart(1, "armor class: 11"), 4 / 3),
        (heart(6, "armor class: 7"), pytest.approx(1.08, abs=0.01)),
    ],
)
def test_attacks_to_destroy_a_part(part, attacks):
    assert rated(part, Wanted(1, 1)).parts[0].attacks == pytest.approx(attacks)


@pytest.mark.parametrize(
    "part",
    [heart(25), heart(25, "armor class: 12"), heart(15, "resistances: slashing")],
    ids=["disadvantage", "own armor", "resistance"],
)
def test_the_engine_takes_as_many_attacks_as_are_worked_out(part):
    rating = rated(part, Wanted(1, 1, 400), hit_points=60)
    assert agrees(rating.tactics[1].rounds, rating.parts[0].attacks)


def test_severing_takes_as_many_attacks_as_are_worked_out():
    head = "part head\n  hit points: none\n  vital: yes\n  sever: 20 in a turn"
    rating = rated(head, Wanted(5, 1, 600), hit_points=5000)
    assert agrees(rating.tactics[0].rounds, rating.parts[0].attacks / 2)


def test_a_part_that_the_party_cannot_hurt():
    rating = rated(heart(5, "immunities: slashing"), Wanted(1, 1, 10))
    assert rating.parts[0].attacks is None
    assert rating.tactics[1].verdict is None


def test_a_hidden_part_is_reached_through_its_cover_and_without_its_defenses():
    shell = "part shell\n  hit points: 1\n"
    covered = shell + heart(25).replace("heart", "heart [no shell]")
    fields = {"armor_class": "25 [shell], 16", "resistances": "slashing [shell]"}
    rating = rated(covered, Wanted(1, 4, 20), hit_points=900, **fields)
    assert rating.parts[1].attacks == rated(heart(25), Wanted(1, 4)).parts[0].attacks
    assert rating.tactics[2].unfinished < rating.tactics[0].unfinished


def test_a_fight_that_cannot_be_won_is_stopped():
    (plain,) = rated(BITE, Wanted(1, 1, 10), immunities="slashing").tactics
    assert plain.unfinished == 10


@pytest.mark.parametrize(
    ("part", "key", "verdict"),
    [
        ("hit points: 60\n  transfer: none\n  destroyed: It drools.", "", "trap"),
        ("hit points: 5\n  armor class: 10", " [jaw]", "always right"),
        ("hit points: 60\n  armor class: 16", " [jaw]", "real choice"),
    ],
)
def test_verdicts(part, key, verdict):
    body = f"part jaw\n  {part}\n" + BITE.replace("Bite", f"Bite{key}")
    assert rated(body, Wanted(3, 4, 200), hit_points=60).tactics[1].verdict == verdict


def test_a_flier_with_a_ranged_attack_is_harder_to_finish():
    spit = "action Spit\n  ranged: +4, range 60 ft.\n  hit: 10 acid\n"
    wanted = Wanted(5, 4, 100)
    rounds = [
        rated(body, wanted, speed="30 ft., fly 60 ft.", hit_points=150).tactics[0].rounds
        for body in (BITE, BITE + spit)
    ]
    assert rounds[0].high < rounds[1].low


def test_the_seed_decides_the_fights():
    manticore = compiled(shipped("manticore"))
    first, again, other = (rate(Wanted(fights=20, seed=seed), manticore) for seed in (1, 1, 2))
    assert first.tactics == again.tactics != other.tactics


def test_the_shipped_monsters_are_near_their_ratings():
    ratings = [rate(Wanted(), monster) for monster in compile_paths(MONSTERS).monsters]
    assert ratings
    assert [each.monster.name for each in ratings if abs(each.steps) > 1] == []
