"""Each rule of a boss in a fight, with the numbers worked out by hand."""

import pytest

from statblock.play.aftermath import lasting_lines
from statblock.play.state import Refused
from statblock.play.status import facts, gauges
from tests.play.fights import after, begin, idol, obey, said
from tests.support import boss

ABBOT, ENGINE, HULK = boss("abbot"), boss("engine"), boss("hulk")
SECOND = "phase Second\n  begins: at 0 hit points\n  hit points: 40\n"
CHARGING = "state charging\n  {}\naction Wind Up\n  becomes: charging\n"


def values(source, script, *keys):
    found = after(source, script)
    return tuple(found[key] for key in keys)


def shown(source, script):
    session = obey(begin(source), script)[0]
    return facts(session.fight.monster, session.state)


@pytest.mark.parametrize(
    ("script", "phase", "pools", "armor"),
    [
        ("hit 42", "Serene", (43,), 18),
        ("hit 43", "Cracked", (42,), 15),
        ("hit 43;heal 99", "Cracked", (85,), 15),
        ("hit 43;hit 50", "Unleaded", (76,), 15),
        ("hit 999", "Unleaded", (76,), 15),
        ("hit 999;hit 6;heal 99", "Unleaded", (76,), 15),
        ("hit 999;undo", "Serene", (85,), 18),
    ],
)
def test_the_abbot_changes_at_half_and_at_zero(script, phase, pools, armor):
    assert values(ABBOT, script, "phase", "pools", "armor_class") == (phase, pools, armor)


def test_bloodied_goes_by_the_current_phase():
    assert [after(ABBOT, f"hit 85;hit {n}")["bloodied"] for n in (37, 38)] == [False, True]


def test_the_last_phase_dies_and_an_unnamed_first_phase_is_null():
    assert values(idol(SECOND), "hit 1", "phase") == (None,)
    assert values(idol(SECOND), "hit 100;hit 40", "alive", "phase") == (False, "Second")


def test_a_phase_at_zero_has_the_same_hit_points_unless_it_states_them():
    assert after(idol("phase Again\n  begins: at 0 hit points"), "hit 130")["pools"] == (100,)


def test_conditions_end_only_at_zero():
    script = "stunned on for 3 rounds;exhaustion 2;hit 43"
    assert after(ABBOT, script)["conditions"] == ("stunned", "exhaustion")
    found = values(ABBOT, f"{script};hit 42", "conditions", "exhaustion", "rounds_left")
    assert found == ((), 0, {})


def test_keys_are_tested_in_order_and_repeatedly():
    source = idol("""
        part shell
          hit points: 10
        phase Bare
          begins: [no shell]
        phase Hurt
          begins: [bloodied]
    """)
    assert after(source, "hit 60")["phase"] is None
    assert after(source, "hit 10 at shell")["phase"] == "Bare"
    assert after(source, "hit 60;hit 10 at shell")["phase"] == "Hurt"
    assert values(source, "hit 100", "alive", "phase") == (False, "Hurt")


def test_a_key_that_already_holds_follows_a_phase_at_zero_at_once():
    source = idol(
        f"part shell\n  hit points: 10\n{SECOND}phase Third\n  begins: [no shell]\n  speed: 5 ft."
    )
    assert values(source, "hit 100 at shell", "phase", "pools") == ("Third", (40,))


def test_a_hidden_part_is_not_destroyed():
    parts = "part shell\n  hit points: 5\npart heart [no shell]\n  hit points: 5\n"
    for rule, key, outcome in (
        ("dies: [no heart]\n{}", "alive", False),
        ("{}phase Hollow\n  begins: [no heart]", "phase", "Hollow"),
    ):
        source = idol(rule.format(parts))
        assert after(source, "hit 1")[key] != outcome
        assert after(source, "hit 5 at shell;hit 5 at heart")[key] == outcome


@pytest.mark.parametrize(
    "rule",
    [
        "part heart\n  hit points: 100\n  vital: yes\n",
        "part heart\n  hit points: divide\n",
        "dies: [no heart]\npart heart\n  hit points: 100\n",
    ],
)
def test_a_fatal_loss_kills_whatever_phases_remain(rule):
    assert values(idol(rule + SECOND), "hit 100 at heart", "alive", "phase") == (False, None)


def test_an_inherited_part_keeps_its_damage_and_a_new_one_starts_whole():
    source = idol("""
        part arm
          count: 2
          hit points: quarter
        part tail
          hit points: quarter
        phase Second
          begins: at 0 hit points
          hit points: 40
          part tail
            hit points: quarter
          part eye
            hit points: half
    """)
    script = "hit 25 at arm 1;hit 5 at arm 2;hit 25 at tail;hit 45;heal 99 at arm 2"
    assert after(source, script.rpartition(";")[0])["members"]["arm"] == (0, 20)
    assert after(source, script)["members"] == {"arm": (0, 25), "tail": (10,), "eye": (20,)}


def test_a_phase_can_lose_members_with_what_sits_on_them():
    source = idol("""
        part mast
          count: 2
          hit points: 10
        part sail
          count: 5
          on: mast
          hit points: 5
        phase Broken
          begins: [bloodied]
          part mast
            lost: 1
    """)
    found = after(source, "hit 5 at sail 1;hit 3 at mast 1;hit 42")["members"]
    assert found == {"mast": (7, 0), "sail": (0, 5, 5, 0, 0)}


@pytest.mark.parametrize(
    ("ends", "script", "on"),
    [
        ("", "charging on;turn;turn;turn", True),
        ("", "use wind up;charging off", False),
        ("ends: after 1 round", "use Wind Up;next;next", True),
        ("ends: after 1 round", "use Wind Up;turn", False),
        ("ends: after 2 rounds", "turn;charging on;turn;next", True),
        ("ends: after 2 rounds", "turn;charging on;turn;turn", False),
        ("ends: after 2 rounds", "charging on;turn;charging on;turn", True),
        ("ends: at start of turn", "charging on;next", True),
        ("ends: at start of turn", "charging on;turn", False),
        ("ends: at end of turn", "charging on;next", True),
        ("ends: at end of turn", "charging on;turn", False),
        ("ends: at end of turn", "charging on for 2 rounds;turn", True),
    ],
)
def test_a_state_lasts_as_long_as_it_says(ends, script, on):
    assert after(idol(CHARGING.format(ends)), script)["states"] == (("charging",) if on else ())


def test_keys_follow_a_state():
    assert after(ENGINE, "next")["absent"] == ["coil", "core"]
    found = after(ENGINE, "charging on;toppled on")
    assert (found["absent"], found["armor_class"]) == (["core"], 12)
    assert "Ram" in found["unavailable"] and "Discharge" not in found["unavailable"]


def test_a_state_and_its_time_outlast_a_phase_unless_it_is_removed():
    source = CHARGING.format("ends: after 2 rounds") + SECOND
    script = "charging on;turn;hit 100"
    assert values(idol(source), script, "states", "rounds_left") == (("charging",), {"charging": 1})
    removed = idol(f"{source}  remove: state charging")
    assert values(removed, script, "states", "rounds_left") == ((), {})


def test_a_state_with_a_conditions_name_is_that_condition_too():
    source = idol("state stunned\n  ends: after 1 round\narmor class: 5 [stunned], 15")
    keys = "states", "conditions", "incapacitated", "armor_class"
    assert values(source, "stunned on", *keys) == (("stunned",), ("stunned",), True, 5)
    for ending in ("turn", "stunned off"):
        assert values(source, f"stunned on;{ending}", *keys) == ((), (), False, 15)


@pytest.mark.parametrize("name", ["on fire", "off balance", "at bay", "turn", "Hit Hard", "temp"])
def test_a_state_can_be_named_with_the_trackers_own_words(name):
    source = idol(f"state {name}")
    assert after(source, f"{name} on")["states"] == (name,)
    assert after(source, f"{name} on;{name} off")["states"] == ()


THRESHOLD = idol("""
    damage threshold: 10
    resistances: fire
    part plate
      hit points: 50
    part hatch
      hit points: 50
      damage threshold: 4
""")


@pytest.mark.parametrize(
    ("script", "pool", "plate", "hatch"),
    [
        ("hit 9", 100, 50, 50),
        ("hit 10", 90, 50, 50),
        ("hit 19 fire", 100, 50, 50),
        ("hit 10 fire + 5 cold", 90, 50, 50),
        ("hit 19 cold half", 100, 50, 50),
        ("hit 9 at plate", 100, 50, 50),
        ("hit 10 at plate", 90, 40, 50),
        ("hit 3 at hatch", 100, 50, 50),
        ("hit 4 at hatch", 96, 50, 46),
        ("temp 5;hit 9;hit 10", 95, 50, 50),
        ("crit 9 at plate", 100, 50, 50),
    ],
)
def test_a_threshold_is_tested_after_defenses(script, pool, plate, hatch):
    expected = (pool,), {"plate": (plate,), "hatch": (hatch,)}
    assert values(THRESHOLD, script, "pools", "members") == expected


def test_a_critical_hit_under_the_threshold_has_no_effect_and_leaves_no_scar():
    for amount, conditions, scars in ((9, (), ()), (10, ("blinded",), ("left eye",))):
        found = after(THRESHOLD, f"hit 60;crit {amount} at left eye", crits="5e")
        assert (found["conditions"], found["scars"]) == (conditions, scars)


def test_a_critical_hit_that_ends_a_phase_leaves_nothing_to_the_next():
    found = after(idol(SECOND), "crit 100 at left eye", crits="5e")
    assert (found["phase"], found["conditions"], found["scars"]) == ("Second", (), ())


@pytest.mark.parametrize(
    ("lines", "script", "pool", "eye"),
    [
        ("damage multiplier: 2", "hit 7 at eye", 86, 16),
        ("damage multiplier: 1.5", "hit 7 at eye", 90, 20),
        ("damage multiplier: 0.29", "hit 100 at eye", 71, 1),
        ("damage multiplier: 2\n  transfer: capped", "hit 20 at eye", 70, 0),
        ("damage multiplier: 2\n  transfer: none", "hit 7 at eye", 100, 16),
        ("damage multiplier: 2\n  damage threshold: 8", "hit 7 at eye", 100, 30),
        ("damage multiplier: 2", "hit 7 at eye;heal 3 at eye", 89, 19),
        # 15 + 14 fire is 29, saved 14, resisted 7; 5 cold is saved 2; 9 × 2 is 18; 4 are temporary.
        (
            "damage multiplier: 2\n  resistances: fire\n  damage threshold: 9",
            "temp 4;hit 15 fire + 5 cold + 14 fire half at eye",
            86,
            12,
        ),
    ],
)
def test_a_multiplier_follows_the_threshold(lines, script, pool, eye):
    source = idol(f"part eye\n  hit points: 30\n  {lines}")
    assert values(source, script, "pools", "members") == ((pool,), {"eye": (eye,)})


def test_severing_counts_the_damage_before_the_multiplier():
    heads = "part head\n  count: 3\n  sever: 10 in one hit\n"
    weak = idol(f"{heads}  damage multiplier: 2")
    assert values(weak, "hit 9 at head", "pools", "left") == ((82,), {"head": 3})
    hard = idol(f"{heads}part hide\n  hit points: 50\n  damage multiplier: 0.5")
    assert values(hard, "temp 2;hit 10 at hide", "pools", "left") == ((97,), {"head": 2, "hide": 1})


RIGGED = """
    part mast
      count: 2
      hit points: 10
      transfer: none
      {}
    part sail
      count: 5
      on: mast
      hit points: 5
      on destroyed: 7 damage
      {}
    part flag
      count: 5
      on: sail
      hit points: 1
    speed: swim 20 ft. [per sail]
"""


@pytest.mark.parametrize(
    ("mast", "left", "feet"), [(1, (0, 0, 0, 1, 1), 40), (2, (1, 1, 1, 0, 0), 60)]
)
def test_members_go_with_what_they_sit_on_and_the_speed_follows(mast, left, feet):
    found = after(idol(RIGGED.format("", "")), f"hit 10 at mast {mast}")
    assert (found["members"]["flag"], found["pools"]) == (left, (100,))
    assert found["members"]["sail"] == tuple(5 * each for each in left)
    assert found["speeds"]["swim"] == feet


def test_a_member_returns_only_once_its_carrier_is_there():
    fast, slow = "recovers: after 1 round", "recovers: after 2 rounds"
    for mast, sail, turns, left in (
        (slow, fast, 1, (1, 2)),
        (slow, fast, 2, (2, 5)),
        (fast, slow, 1, (2, 2)),
        (fast, "", 3, (2, 2)),
        ("", fast, 3, (1, 2)),
    ):
        found = after(idol(RIGGED.format(mast, sail)), "hit 10 at mast 1" + ";turn" * turns)["left"]
        assert (found["mast"], found["sail"], found["flag"]) == (*left, 2)


def test_a_member_does_not_regrow_where_its_carrier_is_gone():
    source = idol(RIGGED.format("", "regrow: 1 at end of turn"))
    found = after(source, "hit 5 at sail 4;hit 10 at mast 1;turn")
    assert found["members"]["sail"] == (0, 0, 0, 5, 5)


def test_each_member_recovers_whole_in_its_own_time():
    source = idol("part eye\n  count: 3\n  lost: 1\n  hit points: 10\n  recovers: after 2 rounds")
    script = "hit 10 at eye 1;next;turn;hit 10 at eye 2"
    assert after(source, script)["recovering"] == {"eye": {"1": 1, "2": 2}}
    assert after(source, f"{script};turn")["members"]["eye"] == (10, 0, 0)
    assert values(source, f"{script};turn;turn", "members", "pools") == (
        {"eye": (10, 10, 0)},
        (80,),
    )


BURSTING = """
    immunities: fire
    damage threshold: 8
    state toppled
    part sac
      count: 2
      hit points: 10
      on destroyed: 6 fire damage, stunned for 1 round, becomes toppled
"""


@pytest.mark.parametrize(
    ("script", "pool", "conditions"),
    [
        ("hit 9 at sac", 91, None),
        ("hit 10 at sac", 84, ("stunned",)),
        ("hit 10 at sac;turn", 84, ()),
        ("hit 10 at sac;hit 10 at sac", 68, ("stunned",)),
        ("temp 13;hit 10 at sac", 97, ("stunned",)),
        ("hit 100 at sac", 40, ()),
        ("hit 97 at sac", 40, ()),
    ],
)
def test_what_follows_when_a_member_is_destroyed(script, pool, conditions):
    found = values(idol(BURSTING, SECOND), script, "pools", "conditions", "states")
    assert found == ((pool,), conditions or (), () if conditions is None else ("toppled",))


def test_that_damage_can_begin_a_phase_and_is_dealt_before_a_keyed_one():
    part = "part sac\n  hit points: 10\n  on destroyed: 40 damage\n"
    for key in ("[bloodied]", "[no sac]"):
        source = idol(f"{part}phase Burst\n  begins: {key}")
        assert values(source, "hit 10 at sac", "phase", "pools") == ("Burst", (50,))


def test_it_follows_severing_too_and_rolls_from_the_seed():
    source = idol("part head\n  count: 3\n  sever: 10 in one hit\n  on destroyed: 2d10 damage")
    pools = [after(source, "hit 10", seed=seed)["pools"][0] for seed in range(30)]
    assert min(pools) >= 70 and max(pools) <= 88 and len(set(pools)) > 8
    assert after(source, "hit 10;undo;hit 10", seed=7)["pools"][0] == pools[7]


def test_it_dies_only_when_the_whole_key_holds():
    assert after(ENGINE, "hit 20 at heart")["alive"]
    found = after(ENGINE, "hit 20 at heart;hit 29 at core")
    assert (found["death"], found["pools"]) == ("they have lost their heart and core", (65,))


def test_without_hit_points_only_its_parts_count():
    keys = "alive", "pools", "bloodied"
    assert values(HULK, "hit 999;hit 119 at hull;exhaustion 4", *keys) == (True, (), False)
    assert after(HULK, "hit 50 at hull;repair 20 at hull")["members"]["hull"] == (90,)
    assert said(HULK, "hit 50 at hull;heal 20 at hull") == "Hull: 20 repaired, 90/120 left."
    assert said(HULK, "hit 120 at hull").endswith("is destroyed: she has lost her hull.")
    assert said(HULK, "crit 12 roll 9").startswith("Critical hit (d10: 9): no one component.")
    for line in ("heal 5", "temp 5"):
        with pytest.raises(Refused, match="no hit points of her own"):
            after(HULK, line)


def test_the_higher_temporary_hit_points_stay_and_do_not_heal():
    keys = "temp", "pools"
    assert values(idol(""), "temp 10;temp 4;hit 3;heal 9", *keys) == (7, (100,))
    assert values(idol(""), "temp 4;temp 10;hit 13", *keys) == (0, (97,))
    assert values(idol(""), "temp 4;temp off", *keys) == (0, (100,))


@pytest.mark.parametrize(
    ("script", "on"),
    [
        ("stunned on for 2 rounds;turn;next;next", True),
        ("stunned on for 2 rounds;turn;turn", False),
        ("stunned for two rounds;stunned on for 1 round;turn", True),
        ("stunned on;stunned on for 1 round;turn", True),
        ("stunned on for 1 round;stunned on;turn", True),
        ("stunned on for 1 round;stunned off;stunned on;turn", True),
        ('"Hexed for good" on for a round;turn', False),
    ],
)
def test_a_condition_ends_after_its_rounds_and_the_longer_stays(script, on):
    assert bool(after(idol(""), script)["conditions"]) == on


def test_a_level_of_exhaustion_that_ends_takes_only_itself():
    assert after(idol(""), "exhaustion 2;exhaustion on for 1 round;turn")["exhaustion"] == 2


def test_use_rolls_only_the_terms_whose_keys_hold():
    source = idol("""
        part gland
          hit points: 5
        action Bite
          melee: +5
          hit: 9 piercing plus 5 fire [gland]
          miss: half
    """)
    assert "Hit: 9 piercing damage plus 5 fire damage. Miss: half, 4 piercing plus 2 fire" in said(
        source, "use bite"
    )
    assert "Hit: 9 piercing damage. " in said(source, "hit 5 at gland;use bite")


def test_use_rolls_from_the_seed_and_doubles_the_dice_of_a_critical_hit():
    source = idol("action Bite\n  melee: +5\n  hit: 3d1 + 2 piercing")
    rolls = [said(source, "use Bite", seed=seed) for seed in range(80)]
    assert said(source, "use Bite;undo;use Bite", seed=3) == rolls[3]
    critical = [each for each in rolls if "25 to hit" in each]
    assert critical and all("Hit: 8 (6d1 + 2)" in each for each in critical)
    assert all("Hit: 5 (3d1 + 2)" in each for each in rolls if each not in critical)


def test_use_reads_prose_and_words_for_numbers():
    prose = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (2d1 + 1) cold damage."
    assert "+4). Hit: 3 (2d1 + 1) cold damage." in said(idol(f"action Claw\n  {prose}"), "use claw")
    assert "on the d20 plus your spell attack modifier" in said(ENGINE, "use borrowed spark")


def test_use_makes_each_attack_of_a_multiattack():
    assert said("tallow-queen", "hit 10 at candle;use multiattack").count("Flare: ") == 2


@pytest.mark.parametrize(
    ("source", "script", "message"),
    [
        (ENGINE, "use discharge", r"needs \[charging\].*Usable now: Ram, Wind Up"),
        (ENGINE, "charging on;use ram", r"needs \[not charging\]"),
        (ABBOT, "use shards", "not an entry in this phase. Usable now: Crozier"),
        (ENGINE, "glowing on", "The states are: charging, toppled"),
        (ENGINE, "wind up", "Did you mean 'use wind up'"),
        (ENGINE, "charging off", r"'charging' is not on\.$"),
        (ENGINE, "hit 200;hit 9 at mast", "not a part of them in this phase"),
        (ENGINE, "stunned on for 0 rounds", "Give 1 to 1,000 rounds"),
        (ENGINE, "stunned on for ever", "Give 1 to 1,000 rounds"),
        (ENGINE, "stunned off for 2 rounds", "Only 'on'"),
        (ENGINE, "temp", "as in 'temp 10'"),
    ],
)
def test_a_refusal_names_the_choices(source, script, message):
    with pytest.raises(Refused, match=message):
        after(source, script)


PRIZE = idol("""
    part horn
      count: 4
      lost: 1
      hit points: 5
      loot: Ivory.
      loot if intact: A trumpet.
      loot if destroyed: Splinters.
      harvest: survival, dc 15
    phase Second
      begins: at 0 hit points
      remove: part horn
      part eye
        hit points: 5
        loot if intact: A gem.
        loot if destroyed: Jelly.
""")


def test_the_loot_is_what_every_phase_left():
    script = "hit 5 at horn;hit 95;hit 5 at eye"
    assert after(PRIZE, script)["loot"] == []
    found = after(PRIZE, f"{script};hit 95")["loot"]
    assert [(each["text"], each["count"], each["condition"]) for each in found] == [
        ("Ivory.", 3, None),
        ("A trumpet.", 2, "intact"),
        ("Splinters.", 1, "destroyed"),
        ("Jelly.", 1, "destroyed"),
    ]
    assert found[0]["harvest"] == {"check": "survival", "dc": 15}
    assert "Horn (2 intact; DC 15 Survival): A trumpet." in said(PRIZE, f"{script};hit 95")


def test_lasting_losses_go_where_the_part_is_declared_and_spare_what_recovers():
    session = obey(begin(PRIZE), "hit 5 at horn;hit 95;hit 5 at eye")[0]
    assert lasting_lines(session.fight.monster, session.state) == [
        "# Under 'part horn':",
        "    lost: 2",
        "# Under 'part eye' in 'phase Second':",
        "      lost: 1",
    ]
    session = obey(begin(ENGINE), "charging on;hit 8 at coil")[0]
    assert lasting_lines(session.fight.monster, session.state) == ["They have no scars or losses."]


def test_the_status_says_what_is_true_and_what_changes_it():
    found = shown(ENGINE, "charging on;prone on for 2 rounds")
    assert found["Phase"] == "1 of 3"
    assert found["Next phase"] == "Bare, when both their masts are destroyed"
    assert found["States"] == "charging (until the end of their next turn)"
    assert found["Conditions"] == "prone (for 2 rounds)"
    assert (found["Crew"], found["Cargo"]) == ("40 (20 to sail)", "10 tons")
    assert "Cargo" not in shown(ENGINE, "hit 20 at mast;hit 20 at mast")
    session = obey(begin(ENGINE), "charging on;hit 8 at coil;temp 3")[0]
    notes = {each.label: each.note for each in gauges(session.fight.monster, session.state)}
    assert notes["hit points"] == "+3 temporary, threshold 5"
    assert notes["coil"] == "destroyed, returns in 2 rounds"


def test_a_new_phase_is_announced_with_what_changed():
    assert said(ABBOT, "hit 43;hit 50") == (
        "The glass abbot: 50 damage, 0/85 left. The other 8 damage is lost. "
        "New phase: Unleaded, with 76 hit points. No longer bloodied. Lost: Crozier. Gained: Shards."
    )
    assert "Light leaks from his seams." in said(ABBOT, "hit 43")


def test_a_trait_is_recalled_in_the_monsters_own_pronouns_while_its_state_lasted():
    source = idol("""
        pronouns: she
        state burning
          ends: at end of turn
        trait Embers [burning]
          At the start of {its} turn, {it} takes 5 fire damage.
    """)
    assert "Remember Embers" in said(source, "burning on;turn")
    assert "Remember Embers" not in said(source, "burning on;turn;turn")
