import pytest

from statblock.rating.estimate import nearest_rating, strength_of
from statblock.rating.rate import Wanted, rate
from statblock.rules.baselines import BASELINES
from tests.support import brute, compiled, shipped

BITE = "action Bite\n  melee: +5, reach 5 ft.\n  hit: 10 piercing\n"
BLAST = "\n  save: dex, dc 15, two creatures it can see\n  failure: 20 fire\n"
WEAPONS = "bludgeoning, piercing, slashing"
ORDINARY = f"{WEAPONS} from nonmagical attacks"


def rated(body="", **fields):
    given = {"hit_points": 60, "armor_class": 14} | fields
    return rate(Wanted(), compiled(brute(BITE + body, **given)))


def damages(body, **fields):
    return [each.damage for each in rated(body, **fields).estimate.rounds]


def test_each_baseline_is_its_own_rating():
    for rating, (armor, points, attack, damage) in BASELINES.items():
        assert nearest_rating(strength_of(points, damage, armor, attack)) == rating


def test_the_nearest_row_is_found_on_a_log_scale():
    # CR 1/2 is 2,464 and CR 1 is 5,940: halfway is 4,202, and their geometric mean 3,826.
    assert [str(nearest_rating(strength)) for strength in (3800, 3850)] == ["1/2", "1"]


def test_the_product():
    assert rated().estimate.strength == 60 * 10 * (14 + 5 - 2)


def test_a_dc_counts_as_an_attack_bonus_eight_lower():
    assert rated(f"action Blast{BLAST}").estimate.strength == 60 * 40 * (14 + 7 - 2)


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ("Recharge 5-6", [40, 10, 10]),
        ("Recharge 4-6", [40, 10, 40]),
        ("2/Day", [40, 40, 10]),
        ("Recharges after a Short or Long Rest", [40, 10, 10]),
    ],
)
def test_limits_are_honored(limit, expected):
    assert damages(f"action Blast ({limit}){BLAST}") == expected


def test_a_limited_move_in_a_multiattack_runs_out():
    body = f"action Blast (1/Day){BLAST}action Multiattack\n  attacks: 2 Bite + Blast"
    assert damages(body) == [60, 20, 20]


def test_legendary_actions_are_chosen_by_what_they_deal_for_their_cost():
    body = (
        f"legendary action Snap\n  attacks: Bite\nlegendary action Blast (Costs 2 Actions){BLAST}"
    )
    assert damages(body) == [10 + 40 + 10] * 3
    once = body + "  The brute can’t take this action again until the start of its next turn."
    assert damages(once, legendary_uses=4) == [10 + 40 + 20] * 3


def test_bonus_actions_auras_and_charges_count_and_the_lair_does_not():
    assert damages("bonus action Nip\n  attacks: Bite") == [20] * 3
    aura = "trait Heat\n  A creature that starts its turn within 5 feet takes {1d6} fire damage."
    assert damages(aura) == [13] * 3
    charge = "trait Rush\n  After a run, its bite deals an extra {2d6} piercing damage"
    assert damages(f"{charge}.") == [17, 10, 10]
    assert damages(f"{charge} (included in the attack).") == [10] * 3
    assert damages(f"lair action{BLAST}") == [10] * 3


def test_spells_use_their_slots_and_make_it_unsure():
    rating = rated("trait Spellcasting\n  spellcasting: int\n  level 3 (2 slots): fireball, fly")
    assert [each.damage for each in rating.estimate.rounds] == [56, 56, 10]
    assert rating.unsure[0].startswith("Spells")
    low, high = rating.range_of(rating.estimate)
    assert low < rating.estimate.rating < high


@pytest.mark.parametrize(
    ("body", "fields", "points"),
    [
        ("trait Knitting\n  It regains 10 hit points at the start of its turn.", {}, 90),
        ("", {"resistances": WEAPONS}, 95),
        ("", {"resistances": ORDINARY}, 95),
        ("", {"immunities": ORDINARY}, 120),
        ("", {"resistances": ORDINARY, "hit_points": 20}, 40),
        ("", {"resistances": ORDINARY, "hit_points": 200}, 235),
        ("", {"immunities": ORDINARY, "hit_points": 200}, 270),
        ("", {"resistances": WEAPONS, "hit_points": 200}, 300),
        ("", {"resistances": WEAPONS, "type_line": "Medium swarm of Tiny beasts, unaligned"}, 90),
        ("", {"vulnerabilities": "bludgeoning, fire"}, 45 * 0.9),
        ("", {"vulnerabilities": "piercing from silvered weapons"}, 60),
        ("", {"resistances": "fire, piercing"}, 60),
    ],
)
def test_hit_points_in_effect(body, fields, points):
    assert rated(body, **fields).estimate.hit_points == pytest.approx(points)


def test_paragon_turns_follow_the_pools():
    assert damages("", paragon="2 pools, exhaustion") == [20, 20, 20, 10, 10, 10]
    assert damages("", paragon="2 pools, fury") == [10, 10, 10, 20, 20, 20]
    rating = rated(paragon="2 pools, fury")
    assert rating.one_pool.strength == rated().estimate.strength == rating.estimate.strength / 3


def test_hit_points_in_words():
    assert rated(hit_points='"40 + 10 for each level"').estimate.hit_points == 40
    assert rated(hit_points='"as its maker"').estimate is None


def test_what_the_manticore_loses():
    wings, tail = rate(Wanted(), compiled(shipped("manticore"))).parts
    assert (wings.grounded, wings.feet, wings.after.damage) == (True, (100, 100), 31.5)
    assert (tail.grounded, tail.feet, tail.after.damage) == (False, (100, 5), 28.5)


def test_the_octomammoth_weakens_by_the_tentacle_and_dies_with_the_last():
    rating = rate(Wanted(), compiled(shipped("octomammoth")))
    (tentacles,) = rating.parts
    assert rating.estimate.damage - tentacles.after_one.damage == pytest.approx(6)
    assert tentacles.after is None
