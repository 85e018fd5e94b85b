import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statblock.model.vocabulary import ABILITIES, SIZES
from statblock.rules.baselines import BASELINES
from statblock.rules.numbers import modifier
from statblock.scaling.plan import steps_between
from statblock.scaling.scale import scale
from statblock.scaling.scores import rescored
from statblock.scaling.standalone import UnscalableError, standalone
from tests.support import brute, compiled, entries, lines

SLAMS = "action Multiattack\n  attacks: 2 Slam\naction Slam\n  melee: str\n  hit: 3d8 + str bludgeoning\n"


def scaled(text, to, **options):
    return scale(standalone(None, text, {}), Fraction(to), **options)


def monster_at(to, body="", **fields):
    """It must compile without a warning."""
    return compiled(scaled(brute(SLAMS + body, **fields), to).text)


@pytest.mark.parametrize("to", ["1/2", 2, 9, 20])
def test_it_changes_the_choices_and_meets_the_estimate(to):
    result = scaled(brute(SLAMS + "# Mine.\ntrait Reek\n  {Name} reeks ({dc con})."), to)
    assert abs(steps_between(result.after.estimate, Fraction(to))) <= 1
    monster = compiled(result.text)
    assert (monster.name, monster.challenge.rating) == (f"Brute (CR {to})", str(to))
    assert entries(monster)["Reek"].startswith("The brute reeks")
    for derived in (r"hit points: \d+d10\n", "melee: str", "{dc con}", "# Mine."):
        assert re.search(derived, result.text)


def test_scaling_again_replaces_the_suffix():
    monster = compiled(scaled(scaled(brute(SLAMS), "1/2").text, 7).text)
    assert (monster.name, monster.called) == ("Brute (CR 7)", "the brute")


def test_its_own_rating_changes_no_number():
    once = scaled(brute(SLAMS, armor_class="15 (natural armor)"), 9).text
    assert scaled(once, 9).text == once


def test_a_frail_hard_hitter_stays_one():
    def ratio(outline):
        usual = BASELINES[Fraction(outline.monster.challenge.rating)]
        toughness = outline.monster.hit_points.total / usual.hit_points
        return outline.damage / usual.damage_per_round / toughness

    result = scaled(brute(SLAMS.replace("3d8", "7d8"), hit_points="5d10"), 13)
    assert ratio(result.before) > 4
    assert ratio(result.after) == pytest.approx(ratio(result.before), rel=0.3)


def test_a_pixie_does_not_become_a_giant():
    pin = "action Pin\n  melee: dex\n  hit: 1 piercing\naction Shove\n  melee: str\n  hit: 1 bludgeoning"
    text = brute(pin, "Tiny fey", hit_points="2d4", abilities="3 18 8 10 14 15", challenge="1/4")
    monster = compiled(scaled(text, 12).text)
    assert monster.size == "Tiny" and monster.hit_points.roll.dice[0].faces == 4
    assert monster.abilities["str"] < 10 and monster.abilities["dex"] > 18
    assert [monster.abilities[each] for each in ("int", "wis", "cha")] == [10, 14, 15]
    assert [each.hit.damage[0].roll.dice[0].faces for each in monster.entries] == [4, 4]


def test_dice_grow_by_one_size_at_most():
    text = brute("action Club\n  melee: str\n  hit: 1d4 + str bludgeoning", challenge="1/2")
    assert re.search(r"hit: \d+d[46] ", scaled(text, 12).text)


@pytest.mark.parametrize("venom", [" plus 1d6 poison", ", and the target is poisoned for 1 hour"])
def test_venom_bears_most_of_the_growth(venom):
    text = brute(f"action Sting\n  melee: dex\n  hit: 1d4 + dex piercing{venom}", challenge="1/2")
    sting, poison = compiled(scaled(text, 9).text).entries[0].hit.damage
    assert poison.type == "poison" and poison.roll.average > sting.roll.average
    assert "plus" in venom or "plus" not in scaled(text, 1).text


def test_a_breath_keeps_its_share_far_down():
    body = (
        "action Multiattack\n  attacks: 4 Slam\naction Slam\n  melee: str\n  hit: 2d8 + str bludgeoning\n"
        "action Breath (Recharge 5-6)\n  save: dex, dc con\n  failure: 18d6 fire\n  success: half"
    )
    text = brute(
        body, "Huge dragon", hit_points="19d12", abilities="27 10 25 20 13 21", challenge="17"
    )

    def share(monster):
        _, slam, breath = monster.entries
        return breath.save.failure.damage[0].roll.average / slam.hit.damage[0].roll.average

    after = compiled(scaled(text, 4).text)
    assert after.abilities["str"] < 20
    assert share(after) == pytest.approx(share(compiled(text)), rel=0.2)


@given(
    st.fixed_dictionaries(dict.fromkeys(ABILITIES, st.integers(1, 30))),
    st.sampled_from(SIZES),
    st.sets(st.sampled_from(list(ABILITIES))),
    st.integers(-10, 10),
)
def test_scores_keep_their_order_and_move_only_one_way(old, size, used, steps):
    new = rescored(old, size, dict.fromkeys({"con", *used}, steps))
    assert all(new[a] > new[b] for a in old for b in old if old[a] > old[b])
    assert all(1 <= new[a] <= 30 and (new[a] - old[a]) * steps >= 0 for a in old)
    assert all(new[a] <= old[a] for a in {"int", "wis", "cha"} - used)
    assert steps or new == old


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"armor_class": "15 (natural armor), 11 while prone"}, "19 (natural armor), 15 while prone"),
        ({"armor_class": "chain mail, shield"}, "18 (chain mail, shield)"),
        ({"armor_class": "18", "gear": "Plate Armor"}, "18"),
        ({"armor_class": "13 (patchwork armor)"}, "13 (patchwork armor)"),
        ({"armor_class": "14 (18 in its shell)"}, "18 (22 in its shell)"),
    ],
)  # fmt: skip
def test_natural_armor_moves_and_worn_armor_stays(fields, expected):
    assert lines(monster_at(14, **fields))["Armor Class"] == expected


def test_stated_numbers_follow():
    monster = monster_at(
        14,
        "action Horn\n  melee: +7\n  hit: 13 (2d8 + 4) piercing\n  save: con, dc 14\n  failure: 2d6 poison\n"
        "action Lucky\n  melee: +9!\n  hit: 1d4 piercing",
        hit_points="68 (8d10 + 24)",
        saves="con +6",
        skills="perception +7, stealth +9! (+11 in fog)",
        senses="passive Perception 17",
        initiative="+5 (15)",
        challenge="5 (XP 1,800, or 2,300 in lair; PB +3)",
    )
    strength, constitution = (modifier(monster.abilities[each]) for each in ("str", "con"))
    assert (strength, constitution) == (6, 5)
    horn, lucky = monster.entries[2:]
    assert (horn.attack.bonus, horn.save.dc, lucky.attack.bonus) == (11, 18, 13)
    assert horn.hit.damage[0].roll.bonus == strength
    assert (monster.saves, monster.passive_perception) == ({"con": 10}, 21)
    assert lines(monster)["Skills"] == "Perception +11, Stealth +13 (+15 in fog)"
    assert (monster.initiative.bonus, monster.initiative.score) == (7, 17)
    assert (monster.challenge.xp, monster.challenge.lair_xp) == (11500, 13000)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("*Melee Weapon Attack:* +7 to hit.", "Melee Weapon Attack: +11 to hit."),
        ("*Melee Attack Roll:* +7, reach 5 ft.", "Melee Attack Roll: +11, reach 5 ft."),
        ("A DC\n  14 Constitution saving throw.", "A DC 18 Constitution saving throw."),
        ("It is grappled (escape DC 14).", "It is grappled (escape DC 16)."),
        ("Its Stealth bonus is +5 in fog.", "Its Stealth bonus is +7 in fog."),
        ("It has passive Perception 14 there.", "It has passive Perception 16 there."),
        ("It adds 3 to its AC against one attack.", "It adds 5 to its AC against one attack."),
        ("A save (DC 5 + the damage taken).", None),
        ("At 0 hit points it regains 1 hit point in 1d4 hours.", None),
        ("It takes 3 (1d6) bludgeoning damage for every 10 feet.", None),
    ],
)
def test_bonuses_in_prose_follow_and_rules_stay(before, after):
    assert entries(monster_at(14, f"trait Odd\n  {before}"))["Odd"] == (after or before)


@pytest.mark.parametrize(
    "prose",
    [
        "{Name} regains 10 hit points at the start of its turn.",
        "If {name} takes 30 damage or more, it coughs.",
        "It splits if it has 10+ Hit Points.",
        "It reduces the damage it takes by 7 (2d6).",
        "It deals 7 (2d6) plus 3 (1d6) fire damage.",
        "It deals 6 (1 + 5) fire damage.",
        "The web has 10 hit points.",
        "An ally gains 7 (2d6) temporary hit points.",
        "Its hit point maximum decreases by 10 (3d6).",
        "Whoever touches it takes 7 (2d6) fire damage.",
        "Whoever touches it takes 5 fire damage.",
    ],
)
def test_amounts_in_prose_follow_with_true_averages(prose):
    def amount(text):
        return int(re.search(r"\d+", text)[0])

    low, high = (entries(monster_at(to, f"trait Odd\n  {prose}"))["Odd"] for to in (1, 17))
    assert amount(low) < amount(prose) < amount(high)
    for average, count, faces in re.findall(r"(\d+) \((\d+)d(\d+)\)", low + high):
        assert int(average) == int(count) * (int(faces) + 1) // 2


def test_what_two_places_say_of_one_weapon_still_agrees():
    body = (
        "trait Hot\n  It deals an extra {1d6} fire damage (included in the attack).\n"
        "action Axe\n  melee: str\n"
        "  hit: 1d8 + str slashing plus 1d6 fire, or {1d10 + str} if used with two hands"
    )
    text = entries(compiled(scaled(brute(body, challenge="2"), 9).text))
    one_hand, fire, two_hands = re.findall(r"(\d+) \((\d+d\d+)", text["Axe"])
    assert fire[1] != "1d6" and fire[1] in text["Hot"]
    assert int(one_hand[0]) < int(two_hands[0]) < 1.3 * int(one_hand[0])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("attacks: 2 Slam", "attacks: 3 Slam"),
        ('attacks: Slam + "Slam"', 'attacks: Slam + 2 "Slam"'),
        ("It makes two slam attacks.", "It makes three slam attacks."),
        ("It makes two attacks, only one of them a slam.", "It makes two attacks, only one"),
    ],
)
def test_a_plain_multiattack_shares_much_greater_damage(before, after):
    text = brute(SLAMS.replace("attacks: 2 Slam", before).replace("3d8", "1d8"), challenge="2")
    assert after in scaled(text, 12).text


def test_a_multiattack_is_added_only_when_asked():
    text = brute("action Old Dagger\n  melee: dex\n  hit: 1d4 + dex piercing", challenge="1")
    plain, spread = scaled(text, 12), scaled(text, 12, may_add_multiattack=True)
    assert plain.wants_multiattack and "Multiattack" not in plain.text
    assert not spread.wants_multiattack and 'attacks: 3 "Old Dagger"' in spread.text


def test_parts_follow():
    part = (
        "part arm\n  count: 2\n  hit points: 10\n  armor class: 16\n  sever: 25 in a turn\n"
        "  regrow: 1 at end of turn, heal 10\n  on destroyed: 2d6 damage, stunned for 2 rounds\n"
        "part tail\n  hit points: quarter\n  destroyed: It limps."
    )
    arm, tail = monster_at(14, part).parts
    assert (arm.count, arm.armor_class.value, tail.share) == (2, 20, "1/4")
    assert arm.hit_points > 15 and arm.sever.damage > 35 and arm.regrow.heal > 15
    assert arm.on_destroyed.damage[0].roll.average > 10
    assert arm.on_destroyed.conditions[0].rounds == 2


def test_a_later_phase_keeps_its_distance():
    phase = "phase Worse\n  begins: at 0 hit points\n  challenge: 7\n  hit points: 12d10\n  abilities: str 20"
    first = monster_at(14, phase)
    later = first.phases[0].monster
    assert later.challenge.rating == "16"
    assert later.abilities["str"] == first.abilities["str"] + 2
    assert later.hit_points.total / first.hit_points.total == pytest.approx(1.5, rel=0.1)


def test_what_is_not_scaled_is_named():
    body = (
        "trait Magic\n  spellcasting: wis\n  at will: light\n"
        "action Call\n  It summons 1d4 wolves.\n"
        "action Sap\n  The target loses 1d4 Strength. Its Stealth rises to +9.\n"
        "lore\n  Its lair deals 2d6 fire damage."
    )
    found = scaled(brute(SLAMS + body, armor_class='"as its rider"'), 9).leftovers
    assert {(each.reason, each.subject, each.words) for each in found} == {
        ("words", "armor class", "as its rider"),
        ("spells", "Magic", ""),
        ("summons", "Call", ""),
        ("unread", "Sap", "1d4 Strength"),
        ("unread", "Sap", "+9"),
        ("story", "lore", ""),
    }


@pytest.mark.parametrize(
    ("prose", "named"),
    [
        ("The web (AC 10) burns.", ["AC 10"]),
        ("It summons 1d4 walls. Each has Armor Class 15.", ["Armor Class 15"]),
        ("It adds 2 to its AC.", ["adds 2 to its AC"]),
        ("The target takes 1d6 Strength damage.", ["1d6 Strength damage"]),
        ("It gains +4 to damage.", ["+4 to damage"]),
        ("Fiends of CR 2 obey it.", ["CR 2 obey it"]),
        ("The target loses {1d4 + 1} Wisdom.", ["1d4 + 1 Wisdom"]),
        ("It adds 3 to its AC. Armor breaks if rust reduces its AC to 10.", []),
    ],
)
def test_a_number_that_stays_is_named(prose, named):
    found = scaled(brute(f"{SLAMS}trait Odd\n  {prose}"), 9).leftovers
    assert [each.words for each in found if each.words] == named


def test_attacks_that_share_a_rider_still_do():
    hit = "action {}\n  melee: str\n  hit: {} + str slashing plus 2d8 radiant\n".format
    text = scaled(brute(hit("Knife", "1d4") + hit("Sword", "3d6")), 15).text
    assert len(set(re.findall(r"(\w+) radiant", text)) - {"2d8"}) == 1


def test_without_a_rating_it_starts_from_the_estimate_if_there_is_one():
    assert compiled(scaled(brute(SLAMS, challenge=None), 9).text).challenge.rating == "9"
    with pytest.raises(UnscalableError, match="no challenge rating"):
        scaled(brute(challenge=None), 9)
