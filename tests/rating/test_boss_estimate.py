"""The estimate of a boss, beside what can be worked out on paper."""

import pytest

from statblock.rating import as_words
from statblock.rating.as_data import rating_data
from statblock.rating.rate import Wanted, rate
from tests.rating.test_estimate import damages, rated
from tests.support import boss, brute, compiled, run

CHARGE = "state charged\n  ends: after 1 round\naction Wind Up\n  becomes: charged\n"


def attack(title, damage, *lines):
    return "\n  ".join([title, "melee: +5", f"hit: {damage} fire", *lines]) + "\n"


def part(title, points, *lines):
    return "\n  ".join([f"part {title}", f"hit points: {points}", *lines]) + "\n"


def findings(rating):
    return dict(as_words.part_findings(rating))


# Phases


def test_each_phase_has_its_own_numbers():
    rating = rate(Wanted(), compiled(boss("abbot")))
    strengths = [each.estimate.strength for each in rating.phases]
    assert strengths == [85 * 13 * (18 + 7 - 2), 85 * 13 * (15 + 7 - 2), 76 * 19 * (15 + 8 - 2)]
    assert [each.names for each in rating.groups] == [["Serene", "Cracked"], ["Unleaded"]]
    assert rating.one_pool.strength == 85 * 13 * (16.5 + 7 - 2)
    assert rating.estimate.hit_points == 85 + 76
    assert rating.estimate.damage == pytest.approx((85 * 13 + 76 * 19) / 161)


def test_a_phase_with_its_own_hit_points_is_compared_with_its_own_challenge():
    # Both are 60 × 10 × 17 = 10,200, which is CR 2.
    rating = rated("phase Again\n  begins: at 0 hit points\n  challenge: 6", challenge=2)
    data = rating_data(rating)
    assert (data["steps"], data["estimate_per_pool"], rating.mismatch) == (0, "2", 4)
    assert [(each["name"], each["stated"], each["steps"]) for each in data["phases"]] == [
        (None, "2", 0),
        ("Again", "6", -4),
    ]


def test_bloodied_holds_throughout_the_phase_that_it_begins_and_never_before():
    rating = rated(attack("action Maul [bloodied]", 30) + "phase Raw\n  begins: [bloodied]")
    assert [each.estimate.damage for each in rating.phases] == [10, 30]
    assert (rating.estimate.damage, rating.estimate.hit_points, rating.one_pool) == (20, 60, None)


def test_the_phases_on_each_side_of_bloodied_share_half_of_the_fight():
    later = "phase Bare\n  begins: [no shell]\nphase Raw\n  begins: [bloodied]"
    rating = rated(part("shell", 5) + attack("action Horn [shell]", 30) + later)
    assert [each.stages[0].share for each in rating.phases] == [0.25, 0.25, 0.5]
    assert rating.estimate.damage == 0.25 * 30 + 0.75 * 10


# States


@pytest.mark.parametrize(("blast", "expected"), [(21, [0, 21, 10]), (19, [10, 10, 10])])
def test_a_wind_up_costs_its_turn(blast, expected):
    body = CHARGE + attack("action Blast [charged]", blast)
    assert damages(body) == expected
    said = "Wind Up does not pay in these rounds, so Blast is not counted"
    assert (said in rated(body).estimate.counted) == (blast == 19)


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        ("after 1 round", [0, 50, 10]),
        ("after 2 rounds", [0, 50, 50]),
        ("at start of turn", [10, 10, 10]),
    ],
)
def test_a_state_is_used_only_while_it_lasts(ends, expected):
    assert (
        damages(CHARGE.replace("after 1 round", ends) + attack("action Blast [charged]", 50))
        == expected
    )


def test_a_bonus_action_switches_a_state_for_the_same_turn():
    fury = "state furious\n  ends: at end of turn\nbonus action Fury (1/Day)\n  becomes: furious\n"
    assert damages(fury + attack("action Maul", "8 cold [furious] plus 12")) == [20, 12, 12]


def test_a_legendary_action_winds_up_for_the_next_turn():
    body = CHARGE.replace("action Wind", "legendary action Wind") + attack(
        "legendary action Tail", 4
    )
    assert damages(body + attack("action Blast [charged]", 30), legendary_uses=2) == [14, 34, 38]


def test_a_move_that_leaves_it_idle_is_kept_for_last():
    spent = "state spent\n  ends: after 1 round\n" + attack("action Slam [not spent]", 30)
    body = spent + attack("action Overload [not spent]", 40, "becomes: spent")
    assert damages(body) == [30, 30, 40]


def test_a_move_that_ends_its_own_state_is_made_once_in_a_routine():
    blast = attack("action Blast [charged]", 50, "becomes: not charged")
    assert damages(CHARGE + blast + "action Multiattack\n  attacks: 2 Blast") == [0, 50, 10]


def test_defenses_count_for_the_rounds_that_their_state_is_on():
    guard = (
        "state guarded\n  ends: at start of turn\nbonus action Guard (1/Day)\n  becomes: guarded"
    )
    assert rated(guard, armor_class="20 [guarded], 14").estimate.armor_class == 16


def test_a_state_that_only_a_loss_starts_counts_for_that_part():
    horn = "state enraged\n" + part("horn", 5, "on destroyed: becomes enraged")
    rating = rated(horn + attack("action Gore [enraged]", 30))
    assert (rating.estimate.damage, rating.parts[0].after.damage) == (10, 30)
    assert any("so Gore is not counted" in note for note in rating.estimate.counted)


def test_a_state_that_a_trait_starts_is_a_doubt():
    rating = rated("state hot\ntrait Kindle\n  becomes: hot\n" + attack("action Burn [hot]", 30))
    assert rating.unsure == ("Kindle: it is not clear when it is used, so it switches no state",)


# Hit points


@pytest.mark.parametrize(
    ("threshold", "points", "unsure"),
    # 2d6 + 4 deals 396 in 36 hits, 80 of it in hits under 10.
    [(6, 60, False), (10, 60 * 396 / 316, False), (20, 120, True)],
)
def test_a_damage_threshold(threshold, points, unsure):
    rating = rated(damage_threshold=threshold)
    assert (rating.estimate.hit_points, bool(rating.unsure)) == (pytest.approx(points), unsure)


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["armor class: 14", "damage multiplier: 2"], 60 - 20 + 10),
        (["damage multiplier: 2"], 60 - 20 + 10 / 0.65),
        (["armor class: 14", "on destroyed: 2d6 damage"], 60 - 27 + 20),
        (["armor class: 14", "transfer: none", "on destroyed: 30 damage"], 60 - 30 + 20),
        (["armor class: 14", "transfer: none", "on destroyed: 5 damage"], 60),
    ],
)
def test_a_weak_point_saves_the_party_hit_points(lines, points):
    rating = rated(part("eye", 20, *lines))
    assert rating.estimate.hit_points == pytest.approx(points)
    assert rating.parts[0].after.hit_points == pytest.approx(points)


@pytest.mark.parametrize(("blast", "points"), [(50, 60 - 20 + 10), (11, 60)])
def test_a_weak_point_counts_for_the_rounds_that_it_is_exposed(blast, points):
    coil = part("coil [charged]", 40, "armor class: 14", "damage multiplier: 2")
    rating = rated(CHARGE + coil + attack("action Blast [charged]", blast))
    assert rating.estimate.hit_points == pytest.approx(points)


def test_dies_gives_the_hit_points_where_that_is_quicker():
    parts = part("heart", 10, "armor class: 14") + part("core", 15, "armor class: 14")
    assert rated(parts, dies="[no heart, no core]").estimate.hit_points == pytest.approx(25)
    early = rated(parts + "phase Again\n  begins: at 0 hit points", dies="[no heart, no core]")
    assert [each.estimate.hit_points for each in early.phases] == [60, pytest.approx(25)]
    assert "with no later phase" in early.phases[0].estimate.counted[0]


def test_without_hit_points_it_has_those_of_what_must_be_destroyed():
    shell, fin = part("shell", 30, "armor class: 20"), part("fin", 99, "destroyed: It lists.")
    heart = part("heart [no shell]", 20, "damage multiplier: 2")
    found = rated(shell + heart + fin, hit_points="none", dies="[no heart]").estimate
    assert (found.hit_points, found.armor_class) == (30 + 10, (30 * 20 + 10 * (14 + 4)) / 40)


def test_carried_parts_fall_with_what_they_sit_on():
    body = part("mast", 10) + part("sail", 10, "count: 3", "on: mast")
    rating = rated(body, hit_points="none", dies="[no sail]")
    assert rating.estimate.hit_points == 10
    assert [each.after for each in rating.parts] == [None, None]


def test_it_loses_its_parts_as_it_dies_by_them():
    body = part("head", 10, "count: 3") + "action Multiattack\n  attacks: Bite per head"
    assert damages(body, hit_points="none", dies="[no head]") == [30, 20, 10]


def test_phases_without_hit_points_share_those_of_all_their_parts():
    later = (
        "phase Bare\n  begins: [no shell]\n"
        + "  "
        + attack("action Maul", 50).replace("\n ", "\n   ")
    )
    body = part("shell", 30) + part("heart [no shell]", 10) + later
    rating = rated(body, hit_points="none", dies="[no heart]")
    assert (rating.estimate.hit_points, rating.estimate.damage) == (40, 0.75 * 10 + 0.25 * 50)


def test_parts_that_recover_are_a_doubt_unless_they_fall_last():
    def unsure(count):
        body = part("eye", 10, f"count: {count}", "recovers: after 1 round")
        return rated(body, hit_points="none", dies="[no eye]").unsure

    assert (len(unsure(1)), len(unsure(2))) == (0, 1)


# Entries


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["melee: +5", "hit: 20 fire", "miss: half"], 20),
        (["melee: +5", "hit: 20 fire", "miss: 7 fire"], 20),
        (["melee: +5", "hit: 20 fire", "hit or miss: 2d6 fire"], 27),
        (["melee: +5", "hit: 20 fire", "hit or miss: The target takes {2d6} fire damage."], 27),
        (["save: dex, dc 13", "first failure: 20 fire"], 20),
        (["save: dex, dc 13", "first failure: 20 fire", "subsequent failures: 5 fire"], 25),
        (["save: dex, dc 13", "failure: 20 fire", "failure or success: 3 fire"], 23),
        (["save: dex, dc 13, two creatures it can see", "first failure: 20 fire"], 40),
    ],
)
def test_further_outcomes(lines, damage):
    rating = rated("\n  ".join(["action Move", *lines]))
    assert (rating.estimate.damage, rating.unsure) == (damage, ())


def test_a_keyed_term_of_damage_goes_with_its_key():
    rating = rated(
        part("gland", 5)
        + attack("action Sting", "2d6 poison [gland] plus 3 cold [bloodied] plus 12")
    )
    assert [each.damage for each in rating.estimate.rounds] == [19, 19, 22]
    assert [each.damage for each in rating.parts[0].after.rounds] == [12, 12, 15]


def test_one_reaction_a_round_and_never_the_damage_of_its_trigger():
    vent = "reaction Vent\n  trigger: {Name} takes 30 fire damage.\n  response: 2d6 fire\n"
    riposte = (
        "reaction Riposte\n  trigger: A foe misses.\n  response: {Name} makes one Bite attack.\n"
    )
    assert (damages(vent), damages(vent + riposte)) == ([17] * 3, [20] * 3)


@pytest.mark.parametrize(("who", "expected"), [("{Name}", [17, 10, 10]), ("An ally", [17] * 3)])
def test_a_reaction_to_its_own_death_comes_once(who, expected):
    assert damages(f"reaction Burst\n  trigger: {who} dies.\n  response: 2d6 fire") == expected


def test_words_for_numbers_are_named():
    spark = 'action Spark\n  melee spell: "your modifier"\n  hit: 4d8 + 2 + "your level" radiant\n'
    glare = 'action Glare\n  save: dex, dc "your DC"\n  failure: 2d6 fire\n  failure by 5: 9 fire'
    rating = rated(spark + glare)
    assert (rating.estimate.damage, rating.estimate.attack) == (20, 6)
    assert rating.unsure == (
        "Spark: its attack bonus is given in words, so +6 stands in",
        "Spark: of its damage '4d8 + 2 + your level', only 4d8 + 2 is counted",
        "Glare: its save DC is given in words, so 14 stands in",
        "Glare: its damage on a failure by 5 counts only in the simulation",
    )


# What is said


def test_what_each_part_is_worth():
    said = findings(rate(Wanted(), compiled(boss("engine"))))
    assert "deals them 11 damage, leaves them prone, and starts the toppled state." in said["Masts"]
    assert "Each takes with it any sails on it." in said["Masts"]
    assert "Losing the last begins the phase Bare." in said["Masts"]
    assert "Its loss kills them if their core is destroyed too." in said["Heart"]
    assert said["Coil"].endswith("It returns after 2 rounds.")
    assert said["Eye (Tempest)"].endswith("Then they die.")


def test_a_part_that_matters_only_in_a_later_phase():
    later = (
        "phase Raw\n  begins: [bloodied]\n  action Spit [gland]\n    melee: +5\n    hit: 30 fire"
    )
    assert findings(rated(part("gland", 5) + later))["Gland"].endswith("In Raw, it lacks Spit.")


@pytest.mark.parametrize(
    ("lines", "attacks"),
    # A character of level 1 hits AC 6 on all but a 1, for 5 or more; only a 20 gives 4d6 + 3.
    [(["damage multiplier: 2"], 20 / 19), (["damage threshold: 27"], 20 * 6**4)],
)
def test_attacks_to_destroy_a_part(lines, attacks):
    monster = compiled(brute(part("eye", 10, "armor class: 6", "vital: yes", *lines)))
    assert rate(Wanted(1, 1), monster).parts[0].attacks == pytest.approx(attacks)


def test_the_report_has_each_phase_and_a_vehicles_words(here):
    for name in ("abbot", "hulk"):
        (here / f"{name}.mon").write_text(boss(name), "utf-8")
    abbot, hulk, both = (
        " ".join(run("rate", each).stdout.split()) for each in ("abbot.mon", "hulk.mon", ".")
    )
    assert (
        "Unleaded: stated CR 8, estimated CR 3 (likely 3 to 4). With all his phases, CR 5" in abbot
    )
    assert "Unleaded: his best rounds" in abbot
    assert "Components, against" in hulk
    assert "Then the fire hulk is destroyed." in hulk
    assert "The Glass Abbot: Unleaded 8 3" in both


def test_an_estimate_after_a_loss_names_the_phase_that_it_is_for():
    later = "phase Bare\n  begins: [no shell]\n  armor class: 9\n"
    said = findings(rated(part("shell", 10) + part("horn", 10, "destroyed: It howls.") + later))
    assert "the estimate for the first phase is CR" in said["Horn"]
    assert "the estimate for Bare is CR" in said["Shell"]


def test_a_boss_is_told_to_hide_a_part_and_to_need_a_carrier():
    shell = part("shell", 10, "on destroyed: becomes dizzy") + "state dizzy\n  It reels.\n"
    spike = part("spike", 5, "on: shell", "recovers: after 2 rounds", "destroyed: It howls.")
    said = findings(rated(shell + spike + part("heart [no shell]", 10, "vital: yes")))
    assert "That loss starts the dizzy state." in said["Shell"]
    assert "It returns after 2 rounds, but not without the shell." in said["Spike"]
    assert "The party can aim there only while" in said["Heart"]
