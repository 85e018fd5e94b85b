"""Monsters that are within the language's limits, and far beyond any table's."""

import json

import pytest

from statblock.rating import rate as rating
from statblock.rating.rate import Wanted, rate
from tests.support import MONSTERS, brute, compiled, run, run_capped

MANTICORE = MONSTERS / "manticore.mon"
ATTACK = "\n  melee: +4\n  hit: 5 piercing\n"


def test_the_largest_numbers_are_rated():
    body = "part head\n  count: 1000\n  hit points: 1\n"
    body += "action Multiattack\n  attacks: 1000 Bite per head\n"
    body += "action Bite [head]\n  melee: +4\n  hit: 1000d1000 piercing"
    found = rate(Wanted(), compiled(brute(body, hit_points=10_000, paragon="100 pools, fury")))
    assert found.estimate.rounds[-1].damage == 100 * 1000 * 1000 * 500_500


def test_choices_that_multiply_are_refused(here):
    body = "".join(f"legendary action Jab {n} (2/Day){ATTACK}" for n in range(30))
    source = brute(body, legendary_uses=100, paragon="100 pools")
    (here / "a.mon").write_text(source, "utf-8")
    assert "too large to be rated" in run_capped("rate", "a.mon", seconds=15).stdout


def rated_with(monkeypatch, cap, steps):
    monkeypatch.setattr(rating, cap, steps)
    result = run("rate", MANTICORE, "--simulate", "--json")
    (data,) = json.loads(result.stdout)
    assert data["cut_short"] in result.stderr
    return data


def test_the_estimate_stands_when_the_parts_are_too_much(monkeypatch):
    data = rated_with(monkeypatch, "_STEPS_FOR_THE_PARTS", 100)
    assert (data["estimate"], data["parts"], data["simulation"]) == ("5", [], None)


def test_a_long_simulation_gives_the_fights_that_it_finished(monkeypatch):
    data = rated_with(monkeypatch, "_STEPS_FOR_A_FIGHT", 200)
    assert f"only {data['fights']} of 1,000" in data["cut_short"]
    monkeypatch.undo()
    (asked,) = json.loads(
        run("rate", MANTICORE, "--simulate", "--json", "--fights", data["fights"]).stdout
    )
    assert (asked["simulation"], asked["cut_short"]) == (data["simulation"], None)


def test_too_few_fights_give_no_figures(monkeypatch):
    data = rated_with(monkeypatch, "_STEPS_FOR_A_FIGHT", 30)
    assert (data["simulation"], data["fights"], len(data["parts"])) == (None, 0, 2)


@pytest.mark.parametrize(
    ("caller", "unsure"),
    [
        ("action Frenzy\n  attacks: 2 Flurry", True),
        ("legendary action Frenzy\n  attacks: Flurry", False),
    ],
)
def test_calls_too_deep_to_count_are_named(caller, unsure):
    body = f"action Bite{ATTACK}action Flurry\n  attacks: 2 Bite\n{caller}"
    doubts = rate(Wanted(), compiled(brute(body))).unsure
    assert any("Frenzy: the attacks that it makes through Flurry" in d for d in doubts) == unsure


def test_hit_points_in_words_keep_their_thousands():
    monster = compiled(brute(hit_points='"1,200 in its lair"'))
    assert rate(Wanted(), monster).estimate.hit_points == 1200
