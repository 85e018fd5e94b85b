"""What conditions do to damage, speed and each other, and how a hit's damage adds up."""

import json

import pytest

from statblock.play.state import Refused
from statblock.play.status import facts
from tests.play.fights import after, begin, obey, resumed, said
from tests.support import brute, run

TOUGH = brute(resistances="piercing, fire", vulnerabilities="cold, fire", immunities="acid")
FLIER = brute(speed="30 ft., fly 60 ft.")


def shown(source, script, **options):
    session = obey(begin(source, **options), script)[0]
    return facts(session.fight.monster, session.state, session.fight.rules)


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("hit 7 piercing + 7 piercing", 7),
        ("hit 1 piercing, 1 piercing, 1 piercing", 1),
        ("hit 3 piercing + 2 thunder + 3 piercing", 5),
        ("hit 3 fire + 3 fire", 6),
        ("hit 3 force + 3 force resisted", 3),
        ("crit 7 piercing + 7 piercing", 7),
        ("hit 7 piercing + 7 force resisted", 6),
    ],
)
def test_each_type_is_totalled_before_it_is_halved(line, cost):
    assert after(TOUGH, line)["pools"] == (68 - cost,)


@pytest.mark.parametrize(
    ("script", "old", "new"),
    [
        ("hit 13 slashing magical", 6, 6),
        ("hit 13", 6, 6),
        ("hit 13 piercing", 6, 6),
        ("hit 13 cold", 12, 12),
        ("hit 13 acid", 0, 0),
        ("hit 13 poison", 0, 6),
        ("hit 13 force ignore resistance", 13, 13),
        ("petrified off; hit 13 force", 13, 13),
    ],
)
def test_the_petrified_resist_all_damage(script, old, new):
    for rules, cost in (("2014", old), ("2024", new)):
        assert after(TOUGH, f"petrified on; {script}", rules=rules)["pools"] == (68 - cost,)


def test_stone_parts_resist_too():
    assert after("manticore", "petrified on; hit 20 at tail")["members"]["tail"] == (7,)
    assert after("hydra", "petrified on; hit 49")["left"] == {"head": 5}


def test_the_petrified_take_no_new_poison_and_keep_the_old():
    assert after(brute(), "petrified on; poisoned on")["conditions"] == ("petrified",)
    assert after(brute(), "poisoned on; petrified on; petrified off")["conditions"] == ("poisoned",)


def test_the_unconscious_are_prone_until_they_stand():
    assert after(brute(), "unconscious on")["conditions"] == ("unconscious", "prone")
    assert after(brute(), "unconscious on; unconscious off")["conditions"] == ("prone",)
    assert after(brute(), "unconscious on; undo")["conditions"] == ()
    assert after("octomammoth", "unconscious on")["conditions"] == ("unconscious",)
    knocked_out = "crit 1 at back of head; back of head off"
    assert after(brute(), knocked_out, crits="5e")["conditions"] == ("prone",)
    with pytest.raises(Refused, match="cannot stand"):
        after(brute(), "unconscious on; prone off")


def test_standing_up_recalls_the_effect_that_forbids_it():
    assert "cannot stand" in said(brute(), "crit 1 at back; prone off", crits="5e")


@pytest.mark.parametrize("name", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_conditions_that_incapacitate(name):
    assert shown(brute(), f"{name} on")["Conditions"].endswith(", incapacitated")
    assert f"It is {name}, so it takes no actions" in said(brute(), f"{name} on; turn")
    assert not after(brute(), f"{name} on; {name} off")["incapacitated"]


@pytest.mark.parametrize(
    ("script", "old", "new"),
    [
        ("grappled on", 0, 0),
        ("restrained on", 0, 0),
        ("paralyzed on", 0, 0),
        ("stunned on", 0, 30),
        ("restrained on; restrained off", 30, 30),
        ("exhaustion 1", 30, 25),
        ("exhaustion 2", 15, 20),
        ("exhaustion 5", 0, 5),
    ],
)
def test_speed(script, old, new):
    for rules, feet in (("2014", old), ("2024", new)):
        assert shown(FLIER, script, rules=rules)["Speed"].startswith(f"walk {feet} ft.")


def test_a_flier_falls_unless_it_hovers():
    assert "it falls" in said(FLIER, "prone on")
    assert "it falls" in said(FLIER, "incapacitated on", rules="2024")
    assert "it falls" not in said(FLIER, "incapacitated on")
    assert "it falls" not in said(brute(speed="fly 30 ft. (hover)"), "restrained on")


@pytest.mark.parametrize(
    ("script", "level"),
    [
        ("exhaustion on; exhaustion on", 2),
        ("exhaustion level 3", 3),
        ("condition exhaustion 3 on; exhaustion +2; exhaustion -1", 4),
        ("exhaustion 3; exhaustion off; exhaustion on", 1),
        ("exhaustion 1; exhaustion −2", 0),
        ("exhaustion 3; exhaustion 0", 0),
        ("exhaustion 2; exhaustion 6; undo", 2),
    ],
)
def test_levels_of_exhaustion(script, level):
    state = after(brute(), script)
    assert (state["exhaustion"], "exhaustion" in state["conditions"]) == (level, level > 0)


@pytest.mark.parametrize(
    ("word", "meant"), [("exhausted", "exhaustion"), ("paralysis", "paralyzed")]
)
def test_another_form_of_a_condition_leads_to_it(word, meant):
    with pytest.raises(Refused, match=f"Did you mean '{meant}'"):
        after(brute(), f"{word} on")


@pytest.mark.parametrize("line", ["exhaustion 7", "exhaustion 2 off"])
def test_a_level_that_is_unclear_is_refused(line):
    with pytest.raises(Refused, match="levels 1 to 6"):
        after(brute(), f"exhaustion 3; {line}")


@pytest.mark.parametrize("rules", ["2014", "2024"])
def test_the_sixth_level_kills_all_but_the_immune(rules):
    assert not after(brute(), "exhaustion 5; exhaustion on", rules=rules)["alive"]
    assert after(brute(condition_immunities="exhaustion"), "exhaustion 6", rules=rules)["alive"]


def test_the_fourth_level_halves_the_maximum_in_2014():
    state = after(brute(), "exhaustion 4; heal 20")
    assert (state["pools"], state["bloodied"]) == ((34,), False)
    assert after(brute(), "exhaustion 4; exhaustion -1; heal 20")["pools"] == (54,)
    assert after(brute(), "exhaustion 4", rules="2024")["pools"] == (68,)
    state = after("manticore", "exhaustion 4; hit 34")
    assert (state["pools"], state["exhaustion"]) == ((0, 68), 0)
    session = obey(begin("manticore"), "exhaustion 4")[0]
    assert resumed(session).state == session.state


def test_the_rules_follow_the_project_and_stay_with_a_saved_fight(here):
    def rules(*options):
        return json.loads(run("fight", "m.mon", "--json", *options, input="").stdout)["rules"]

    (here / "m.mon").write_text(brute())
    assert (rules(), rules("--rules", "2024", "--save", "f.json")) == ("2014", "2024")
    assert rules("--save", "f.json") == "2024"
    (here / "statblock.toml").write_text('version = 1\nstyle = "2024"\n')
    assert (rules(), rules("--rules", "2014")) == ("2024", "2014")


def test_a_second_severing_hit_in_a_turn_is_explained():
    assert "at most one a turn" in said("hydra", "hit 30; hit 30")
    assert "at most one a turn" not in said("hydra", "hit 30; next; hit 30")
