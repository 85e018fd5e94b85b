import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from statblock.anatomy.sketch import sketches
from statblock.project.authoring.drafting import draft
from statblock.rules.baselines import BASELINES
from statblock.rules.numbers import HIT_DIE
from tests.support import compiled, entries, run

BODIES = [
    [],
    ["wings", "tail"],
    ["tentacles", "3 heads", "shell"],
    ["claws", "stinger", "tendrils", "wings"],
    ["head", "pincers"],
]


@pytest.mark.parametrize("rating", BASELINES, ids=str)
def test_every_rating_and_size_suits_its_baseline(rating):
    usual = BASELINES[rating]
    for number, size in enumerate(HIT_DIE):
        body = BODIES[(number + int(rating)) % len(BODIES)]
        monster = compiled(draft("Lurker", rating, size, sketches(body))[0])
        assert monster.armor_class.value == usual.armor_class
        assert monster.hit_points.total == pytest.approx(usual.hit_points, rel=0.101)
        assert f"+{usual.attack_bonus} to hit" in entries(monster)["Bite"]


@pytest.mark.parametrize("rating", BASELINES, ids=str)
def test_a_round_deals_the_usual_damage(rating):
    text = draft("Lurker", rating, "Large", [])[0]
    routine = re.search(r"attacks: Bite \+ (\d?)", text)
    attacks = 1 + int(routine[1] or 1) if routine else 1
    each = int(re.search(r"Hit: (\d+)", entries(compiled(text))["Bite"])[1])
    assert attacks * each == pytest.approx(BASELINES[rating].damage_per_round, rel=0.07)


@pytest.mark.parametrize(
    "parts",
    [
        "tail,Tails,TAIL",
        "left wing,right wing",
        "barbed tail,eye of doom",
        "крыло,ørn's beak",
        "[shell],a: b,{x},# y",
        "bloodied,pool 2,no shell,damaged wings",
        "a,b,c,d,e,f,g,h,i,j",
        "100 eyes,wings",
        "bite,slam,multiattack",
        "sting,stinger",
        "no tail",
        "damaged tail",
        "tooth and claw,tail or claw",
        "2 wings,1 tail",
        "0 tails",
        "2 3 tails",
    ],
)
def test_any_part_names(parts):
    assert compiled(draft("Lurker", Fraction(17), "Huge", sketches(parts.split(",")))[0]).parts


def test_the_file_is_formatted_and_is_not_overwritten_unasked(here):
    call = ("new", "Cave Lurker", "--challenge", "5", "--size", "large", "--parts", "wings,tail")
    assert run(*call).exit_code == 0
    file = Path("cave-lurker.mon")
    assert run("fmt", file, "--check").exit_code == run("check", file, "--strict").exit_code == 0
    assert "fly 60 ft. [wings]" in file.read_text()
    file.write_text("mine")
    assert run(*call).exit_code == 1 and file.read_text() == "mine"
    assert run(*call, "--force").exit_code == 0 and file.read_text() != "mine"


def test_in_a_project_it_goes_with_the_sources(here):
    run("init", ".")
    run("new", "Imp", "--cr", "0.25")
    assert "challenge: 1/4" in Path("monsters/imp.mon").read_text()


@pytest.mark.parametrize(
    "arguments", [[" "], ["x" * 300], ["Imp", "--challenge", "31"], ["Imp", "--parts", "5000 eyes"]]
)
def test_a_wrong_call_writes_nothing(here, arguments):
    assert run("new", *arguments).exit_code == 2
    assert not list(here.iterdir())


@pytest.mark.parametrize("rating", ["1/4", "2", "5", "11", "17", "30"])
@pytest.mark.parametrize("parts", [[], ["wings", "cores", "3 heads"]], ids=["plain", "parts"])
def test_a_boss_has_no_warning_and_is_as_hard_as_it_says(here, rating, parts):
    assert (
        run("new", "Ash King", "--boss", "--cr", rating, "--parts", ",".join(parts)).exit_code == 0
    )
    text = Path("ash-king.mon").read_text("utf-8")
    boss = compiled(text)
    assert boss.states and boss.phases and any(each.damage_multiplier == 2 for each in boss.parts)
    assert text.count("  # ") >= 6 and run("fmt", "--check", "ash-king.mon").exit_code == 0
    (rated,) = json.loads(run("rate", "ash-king.mon", "--json").stdout)
    assert abs(rated["steps"]) <= 1 + (rating == "30")
    assert not [each for each in rated["unsure"] if "Blast" in each]
    assert "Blast" in [move["name"] for it in rated["working"]["rounds"] for move in it["moves"]]
