import pytest

from statblock.play.state import Refused
from tests.play.fights import after, begin, obey, said
from tests.support import brute

ROPER = brute(
    "part tendril\n  count: 6\n  hit points: 10\n  armor class: 20\n  transfer: none\n  condition immunities: prone\n  regrow: 1 at start of turn"
)
WERE = brute(
    immunities="slashing from nonmagical attacks that aren't silvered",
    resistances="fire",
    vulnerabilities="fire, cold",
)


def test_the_manticore_without_wings_and_tail():
    state = after("manticore", "hit 34 slashing at wings; hit 17 slashing at tail")
    assert (state["alive"], state["pools"], state["left"]) == (
        True,
        (17, 68),
        {"wings": 0, "tail": 0},
    )


def test_losses_and_gains_are_told():
    words = said("manticore", "hit 17 slashing at tail")
    assert "Lost: Quiver of Spikes and Tail Spike." in words
    assert "Multiattack now: 1 Bite + 2 Claw (was" in words
    assert "Speed now: walk 30 ft. (was" in said("manticore", "hit 34 at wings")
    assert "Gained: Death Throes" in said("octomammoth", "hit 57")


def test_the_octomammoth_dies_with_its_tentacles_even_after_healing():
    seven = "hit 15 slashing at tentacle; heal 15;" * 7
    assert after("octomammoth", seven + "next")["alive"]
    state = after("octomammoth", seven + "hit 15 slashing at tentacle")
    assert (state["alive"], state["pools"]) == (False, (99,))


@pytest.mark.parametrize(
    ("damage", "cost"), [("12 piercing", 6), ("12 psychic", 0), ("5 piercing + 3 fire", 5)]
)
def test_a_parts_defenses_protect_the_body_too(damage, cost):
    state = after("octomammoth", f"hit {damage} at tentacle 3")
    assert (state["pools"], state["members"]["tentacle"][2]) == ((114 - cost,), 15 - cost)


def test_without_a_number_the_most_hurt_survivor_is_meant():
    state = after(
        "octomammoth",
        "hit 15 at tentacle 1; hit 4 at tentacle 3; hit 2 at tentacles; heal 1 at tentacle",
    )
    assert state["members"]["tentacle"][:4] == (0, 15, 10, 15)


def test_an_empty_pool_keeps_the_excess_ends_conditions_and_never_heals():
    state = after("manticore", "prone on; hit 500 fire; heal 20")
    assert (state["pools"], state["conditions"], state["turns_a_round"]) == ((0, 68), (), 1)
    assert after(brute(paragon="3 pools, fury"), "hit 500; hit 500")["turns_a_round"] == 3


@pytest.mark.parametrize(("transfer", "left"), [("full", 38), ("capped", 58), ("none", 68)])
def test_overkill(transfer, left):
    source = brute(f"part horn\n  hit points: 10\n  transfer: {transfer}")
    assert after(source, "hit 30 at horn")["pools"] == (left,)


def test_a_destroyed_part_does_not_heal_but_the_creature_does():
    state = after("manticore", "hit 34 at wings; heal 10 at wings")
    assert (state["pools"], state["left"]["wings"]) == ((44, 68), 0)


@pytest.mark.parametrize(
    ("script", "heads"),
    [
        ("hit 25 slashing; turn", 6),
        ("hit 25 fire; turn", 4),
        ("hit 25 slashing; next; hit 1 acid; turn; turn", 4),
        ("hit 1 fire; turn; hit 25 slashing; turn", 6),
        ("hit 13; hit 12", 4),
        ("hit 13; next; hit 12", 5),
        ("hit 60; hit 30 at head", 4),
        ("hit 25; next; hit 25; turn", 7),
    ],
)
def test_the_hydra(script, heads):
    assert after("hydra", script)["left"] == {"head": heads}


def test_new_heads_heal_and_the_last_head_is_fatal():
    assert after("hydra", "hit 25; turn")["pools"] == (167,)
    assert not after("hydra", "hit 25; next;" * 4 + "hit 25")["alive"]


def test_severing_in_one_hit_counts_only_its_types():
    source = brute("part horn\n  hit points: none\n  sever: 15 slashing in a hit")
    assert after(source, "hit 14 slashing + 5 fire; hit 14 slashing")["left"] == {"horn": 1}
    assert after(source, "hit 15 slashing")["left"] == {"horn": 0}


def test_the_ropers_body_takes_nothing_and_its_tendril_returns():
    state = after(ROPER, "hit 40 slashing at tendril")
    assert (state["pools"], state["left"]) == ((68,), {"tendril": 5})
    assert after(ROPER, "hit 40 slashing at tendril; turn")["left"] == {"tendril": 6}


@pytest.mark.parametrize(
    ("hit", "cost"),
    [
        ("9 slashing", 0),
        ("9 slashing magical", 9),
        ("9 silvered slashing", 9),
        ("9 slashing adamantine", 0),
        ("9 slashing ignore immunity", 9),
        ("9 fire", 8),
        ("9 cold", 18),
        ("9 acid resisted", 4),
    ],
)
def test_qualified_forced_and_waived_defenses(hit, cost):
    assert after(WERE, f"hit {hit}")["pools"] == (68 - cost,)


def test_a_qualifier_that_only_the_gm_can_judge_is_pointed_out():
    source = brute(vulnerabilities="piercing from magic weapons wielded by good creatures")
    assert "add 'vulnerable'" in said(source, "hit 5 piercing magical")


def test_a_keyed_defense_goes_with_its_part():
    source = brute("part shell\n  hit points: 5", resistances="fire [shell]")
    assert after(source, "hit 10 fire at shell; hit 10 fire")["pools"] == (53,)


def test_condition_immunities():
    assert after("octomammoth", "prone on; stunned on")["conditions"] == ("stunned",)
    assert after(ROPER, 'prone at tendril; "hexed" on')["conditions"] == ("hexed",)
    assert after(ROPER, "condition prone; prone off")["conditions"] == ()


def test_an_absent_part_cannot_be_hit_until_its_key_holds():
    with pytest.raises(Refused, match="cannot be reached"):
        after("reliquary", "hit 5 at heart")
    exposed = after("reliquary", "hit 999")
    heart = exposed["members"]["heart"][0]
    state = after("reliquary", f"hit 999; hit {heart} at heart")
    assert exposed["absent"] == ["shell"]
    assert (state["alive"], state["pools"][-1] > 0) == (False, True)


def test_strict_aim_spares_parts_with_their_own_armor_class():
    with pytest.raises(Refused, match="already has disadvantage"):
        after("manticore", "hit 5 at wings with disadvantage", strict_aim=True)
    assert after("manticore", "hit 5 at wings disadvantage")["members"]["wings"] == (29,)
    assert after(ROPER, "hit 10 at tendril disadvantage", strict_aim=True)["left"] == {"tendril": 5}


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("hti 12", "'hit'"),
        ("hit 12 slahsing", "'slashing'"),
        ("hit 12 at wnigs", "'wings'"),
        ("hit 12 fire wings", "'at wings'"),
        ("hit -3", "whole number"),
        ("hit fire", "Put an amount"),
        ("hit 3 at tail 2", "no tail 2"),
        ("porne on", "'prone'"),
        ("crit 5 roll 11", "1 to 10"),
        ("undo", "nothing to undo"),
    ],
)
def test_a_mistake_says_what_was_meant(line, hint):
    with pytest.raises(Refused, match=hint):
        obey(begin("manticore"), line)


@pytest.mark.parametrize(
    ("where", "wings", "tail"),
    [("roll 1", 24, 17), ("attack 15", 34, 7), ("attack 17", 34, 17), ("at tail", 34, 7)],
)
def test_a_crit_by_function_strikes_the_part_in_that_role(where, wings, tail):
    state = after("manticore", f"crit 10 slashing {where}")
    assert (state["pools"][0], state["members"]) == (58, {"wings": (wings,), "tail": (tail,)})


def test_without_a_favored_limb_any_manipulating_one_is_struck():
    assert after("octomammoth", "crit 15 fire roll 9", crits="2d6")["left"] == {"tentacle": 7}


@pytest.mark.parametrize("crits", ["4e", "5e"])
def test_effects_scars_and_severing(crits):
    first = after(brute(), "crit 33 roll 20 6", crits=crits)
    assert (first["conditions"], first["scars"]) == (("blinded",), ())
    second = after(brute(), "crit 34 at left eye; left eye off", crits=crits)
    assert (second["conditions"], second["scars"], second["severed"]) == ((), ("left eye",), ())
    twice = "crit 34 at left eye; crit 1 at left eye"
    assert after(brute(), twice, crits=crits)["severed"] == ("left eye",)
    assert after(brute(), twice, crits=crits, severing=False)["severed"] == ()
    assert after(brute(), "crit 10 at heart extra 5", crits=crits)["pools"] == (53,)
    assert not after(brute(), "crit 34 at neck", crits=crits)["alive"]


def test_a_second_scar_cuts_off_a_declared_member():
    state = after("dragon", "hit 200; crit 1 at left eye; crit 1 at left eye", crits="5e")
    assert state["members"]["eye"][1] == 0 < state["members"]["eye"][0]


def test_gear_takes_the_first_scar_until_it_is_repaired():
    options = {"crits": "4e", "equipment": True}
    assert (
        after(brute(), "crit 34 at chest; repair chest; crit 1 at chest", **options)["scars"] == ()
    )
    assert after(brute(), "crit 34 at chest; crit 1 at chest", **options)["scars"] == ("chest",)


def test_a_fight_starts_from_lasting_losses_and_scars():
    source = brute("part eye\n  count: 2\n  hit points: 9\n  lost: 1", scars="right eye, left hand")
    state = after(source, "crit 34 at left hand", crits="5e")
    assert (state["members"]["eye"], state["severed"]) == ((0, 9), ("left hand",))
