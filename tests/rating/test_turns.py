"""What falling, conditions, holds and range do to a turn, beside what is worked out on paper."""

from statistics import fmean
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from statblock.rating.effort import Effort
from statblock.rating.party import characters_of
from statblock.rating.rate import Wanted, rate
from statblock.rating.simulation.creatures import Species
from statblock.rating.simulation.dice import Dice
from statblock.rating.simulation.fight import Approach, Arena, Arrival, SimulatedFight
from statblock.rating.stages import stages_of
from tests.support import brute, compiled

# Level 1: +5 to hit for 2d6 + 3, and +2 to saves. Here each has AC 15 and never drops.
WARRIOR, ARCHER, PRIEST, MAGE = (
    replace(each, hit_points=10**5, armor_class=15, second_wind=0)
    for each in characters_of([1] * 4)
)
# A character's mean damage against AC 16. A critical hit adds 7, or 3.5 with a javelin.
PLAIN = 0.5 * 10 + 0.05 * 7
HINDERED = 0.25 * 10 + 0.0025 * 7
HELPED = 0.75 * 10 + 0.0975 * 7
THROWN = 0.5 * 6.5 + 0.05 * 3.5
THROWN_FAR = 0.25 * 6.5 + 0.0025 * 3.5
POINTS = 9000
FLIES = "30 ft., fly 60 ft."


def block(title, *lines):
    return "\n  ".join([title, *lines]) + "\n"


def curse(words, dc=99, title="bonus action Curse"):
    return block(title, f"save: wis, dc {dc}!, one creature within 60 feet", f"failure: {words}")


def zap(damage, target="One creature", title="action Zap"):
    return block(title, f"{target} takes {damage} fire damage.")


def grab(reach, *lines, title="action Grab", escape=99):
    hit = f"hit: the target is grappled (escape DC {escape})"
    return block(title, f"melee: +99!, reach {reach} ft.", hit, *lines)


JAB = block("action Jab", "melee: +4, reach 5 ft.", "hit: 10 piercing")
SPIT = block("action Spit", "ranged: +4, range 30 ft.", "hit: 10 acid")
ARM = block("part arm", "hit points: 2000", "armor class: 16")


def played(body, party=(WARRIOR,), aim=False, count=1, fights=30, **fields):
    """Returns means: the damage `dealt` and `taken` in a round, and the rest for a whole fight."""
    monster = compiled(
        brute(body, **{"armor_class": 16, "hit_points": POINTS, "speed": "30 ft."} | fields)
    )
    effort, dice = Effort(monster, 10**9), Dice("")
    species = Species(monster, stages_of(monster, None), party, effort)
    arena = Arena(party, [Arrival(species, count)], species, effort)
    approach = Approach([species], rate(Wanted(1, 1), monster).parts[0] if aim else None)
    rows = []
    for _ in range(fights):
        fight = SimulatedFight(arena, approach, dice)
        result, foes = fight.play(), fight.field.foes[0]
        dealt = sum(monster.hit_points.total - sum(each.state.pools) for each in foes)
        losses = [each.character.hit_points - each.hit_points for each in fight.field.heroes]
        rows.append(
            {"dealt": dealt / result.rounds, "taken": result.damage / result.rounds}
            | {"last": losses[-1], "least": min(losses), "in_all": dealt}
            | {name: getattr(result, name) for name in ("won", "lost", "down", "damage", "rounds")}
        )
    return SimpleNamespace(**{name: fmean(row[name] for row in rows) for name in rows[0]})


def about(expected, within=0.45):
    return pytest.approx(expected, abs=within)


def frail(character, points=10, **more):
    return replace(character, hit_points=points, **more)


def test_the_party_loses_when_the_last_character_drops():
    fight = played(zap(7), [frail(WARRIOR), frail(ARCHER)])
    assert (fight.won, fight.lost, fight.down, fight.rounds, fight.damage) == (0, 1, 2, 4, 20)


def test_a_character_who_has_dropped_does_not_act():
    # The warrior goes first in half the fights, and then ends half of them with its one attack.
    assert played(zap(10), [frail(WARRIOR)], fights=600, hit_points=1).won == about(0.25, 0.05)


def test_the_priest_raises_the_fallen_twice():
    burst = zap(10, "Each creature in a 60-foot cone")
    fight = played(burst, [frail(WARRIOR), replace(PRIEST, healing=4)], fights=5)
    priest = 50 * 10
    assert (fight.damage, fight.down) == (priest + 10 + 4 + 4, 1)


def test_a_character_catches_its_breath_once():
    assert played(zap(1), [frail(WARRIOR, 10, second_wind=3)], fights=5).rounds == 13


@pytest.mark.parametrize(
    ("target", "caught"),
    [
        ("Each creature in a 30-foot cone", 4),
        ("Each creature in a 60-foot cone", 6),
        ("Each creature in a 90-foot line", 4),
        ("Each creature in a 15-foot cone", 3),
        ("Each of two creatures", 2),
        ("Each of up to five creatures", 5),
    ],
)
def test_an_area_catches_a_share_of_eight_characters(target, caught):
    assert played(zap(1, target), [WARRIOR] * 8, fights=1).taken == caught


@pytest.mark.parametrize(
    ("condition", "dealt", "taken"),
    [
        ("deafened", PLAIN, 5),
        ("poisoned", HINDERED, 5),
        ("blinded", HINDERED, 7.5),
        ("incapacitated", 0, 5),
        ("stunned", 0, 7.5),
        ("charmed", 0, 5),
    ],
)
def test_a_condition_changes_attacks_both_ways(condition, dealt, taken):
    body = JAB + curse(f"1 fire, and it is {condition} until the end of the brute's next turn")
    fight = played(body, [ARCHER])
    assert (fight.dealt, fight.taken - 1) == (about(dealt), about(taken))


@pytest.mark.parametrize("condition", ["paralyzed", "unconscious"])
def test_every_melee_hit_on_the_helpless_is_critical(condition):
    jab = JAB.replace("10 piercing", "2d6 + 3 piercing")
    fight = played(jab + curse(f"the target is {condition} for 1 minute"))
    assert (fight.dealt, fight.taken) == (about(0), about(0.75 * 17, 0.6))


@pytest.mark.parametrize(
    ("condition", "ability", "fails"),
    [("stunned", "dex", 1), ("stunned", "con", 0.5), ("restrained", "dex", 0.75)],
)
def test_a_condition_changes_saves(condition, ability, fails):
    blast = block("action Blast", f"save: {ability}, dc 13", "failure: 10 fire")
    body = blast + curse(f"the target is {condition} for 1 minute")
    assert played(body, [ARCHER]).taken == about(10 * fails)


@pytest.mark.parametrize(
    ("words", "dc", "turns"),
    [
        ("until the end of its next turn", 99, 1),
        ("until the start of the brute's next turn", 99, 1),
        ("until the end of the brute's next turn", 99, 1),
        ("for 2d4 rounds", 99, 5),
        ("for 1 minute", 99, 49.5),
        # Three saves in four fail, so a stun that lands lasts four turns.
        ("for 1 minute. It repeats the save at the end of each of its turns", 18, 0.75 * 4),
    ],
)
def test_how_long_a_condition_lasts(words, dc, turns):
    body = curse(f"the target is stunned {words}", dc, "action Stun (1/Day)")
    # One damage for each turn that it has, but for those with a natural 1.
    sure = replace(WARRIOR, attack_bonus=99, dice=0, damage_bonus=1)
    lost = 50 - played(body, [sure], fights=200).in_all / 0.95
    assert lost == about(turns, 0.6)


def test_a_made_save_can_give_immunity():
    words = "the target is stunned until the end of its next turn"
    immune = block("", "success: the target is immune to this for 24 hours")[1:]
    assert played(curse(words, 13)).dealt == about(PLAIN / 2)
    assert played(curse(words, 13) + immune).dealt == about(PLAIN * 49 / 50)


def test_a_failure_by_5_is_worse():
    body = curse("the target is deafened", 13) + "  failure by 5: the target is also stunned"
    assert played(body).dealt == about(0.7 * PLAIN)


def test_a_second_failure_petrifies_and_that_loses_the_fight():
    gaze = block(
        "action Gaze (1/Day)",
        "save: con, dc 13",
        "first failure: the target is restrained",
        "second failure: the target is petrified",
    )
    fight = played(gaze, fights=200, hit_points=60)
    assert fight.lost == fight.down == about(0.25, 0.08)


def test_damage_wakes_a_sleeper():
    sleep = curse(
        "the target is unconscious for 1 minute or until it takes damage", 99, "action Lull (1/Day)"
    )
    assert played(sleep + zap(1)).dealt == about(PLAIN)


def test_an_aura_works_every_round():
    stench = block(
        "trait Stench",
        "Any creature that starts its turn within 10 feet of the brute must succeed on a DC 99",
        "Constitution saving throw or be poisoned until the start of its next turn.",
    )
    assert played(stench).dealt == about(HINDERED)


def test_the_prone_are_easier_to_hit_until_they_stand():
    trip = curse("1 fire, and the target falls prone", title="action Trip")
    fight = played(trip + JAB.replace("action", "bonus action"))
    assert (fight.dealt, fight.taken - 1) == (about(PLAIN), about(7.5))


def test_the_frightened_cannot_close_in():
    fear = curse("the target is frightened for 1 minute")
    # The warrior is already in melee in the half of the fights where it goes first.
    assert played(fear, fights=100).dealt == about((HINDERED + THROWN_FAR) / 2, 0.2)


def test_an_attack_can_need_a_grappled_target():
    beak = block("bonus action Beak", "melee: +4, one creature it is grappling", "hit: 10 piercing")
    assert played(grab(5) + beak).taken == about(5)
    assert played(grab(5).replace("+99", "-99").replace("Grab", "Grab (1/Day)") + beak).taken < 0.6


@pytest.mark.parametrize(
    ("reach", "aim", "dealt"), [(5, False, PLAIN), (30, False, 0), (30, True, PLAIN)]
)
def test_a_long_limb_keeps_a_warrior_from_all_but_itself(reach, aim, dealt):
    assert played(ARM + grab(reach, title="action Grab [arm]"), aim=aim).dealt == about(dealt)


def test_a_shorter_attack_draws_the_captive_in():
    body = ARM + grab(30, title="action Grab [arm]") + JAB.replace("action", "bonus action")
    assert played(body).dealt == about(PLAIN)


def test_an_escape_costs_the_action():
    body = ARM + grab(30, title="action Grab (1/Day) [arm]", escape=22)
    # One check in five succeeds, so a hold costs five turns.
    assert played(body, fights=100).dealt == about(PLAIN * (50 - 0.95 * 5) / 50, 0.2)


def test_a_warrior_who_is_caught_again_throws():
    assert played(ARM + grab(30, title="action Grab [arm]", escape=1)).dealt == about(THROWN)


@pytest.mark.parametrize("arms", [1, 2, 3])
def test_each_member_holds_one_character(arms):
    body = ARM + f"  count: {arms}\n" + grab(30, title="action Grab [arm]")
    assert played(body, [WARRIOR] * 3).dealt == about((3 - arms) * PLAIN, 1)


def test_a_member_that_holds_attacks_nobody_else():
    body = ARM + "  count: 2\n" + block("action Multiattack", "attacks: Grab per arm")
    body += grab(5, title="action Grab [arm]").replace("hit: ", "hit: 1 fire, and ")
    # Each of the two is hit in 47.5 rounds of 50, so the less hurt is hurt nearly as much.
    assert played(body, [WARRIOR] * 2).least == about(46.7, 1)


def test_it_grapples_first_when_its_best_action_needs_that():
    beak = block("action Beak", "melee: +4, one creature it is grappling", "hit: 100000 piercing")
    assert played(grab(5) + beak).lost == 1


def test_destroying_the_member_frees_its_captive():
    arms = block("part arm", "count: 2", "hit points: 1", "armor class: 16", "transfer: none")
    body = arms + grab(30, title="action Grab (1/Day) [arm]")
    # Each arm takes two attacks, and every other attack is on the body.
    assert played(body, aim=True).dealt == about(PLAIN * 46 / 50)


def test_a_stunned_monster_lets_go():
    eye = block("part eye", "hit points: 30", "armor class: 16", "on destroyed: incapacitated")
    body = eye + grab(5, "It is restrained until this grapple ends.")
    assert played(body, aim=True).dealt > (PLAIN + HINDERED) / 2


SWALLOW = block(
    "bonus action Swallow",
    "save: dex, dc 99!, one creature grappled by the brute",
    "failure: the target is swallowed",
    "It is blinded and restrained, and takes 7 acid damage at the start of each of the brute's turns.",
)


def test_the_swallowed_are_digested_and_safe_from_all_else():
    fight = played(grab(5).replace("hit: ", "hit: 1 fire, and ") + SWALLOW)
    assert (fight.dealt, fight.taken) == (about(HINDERED), about(7 * 49 / 50, 0.1))


def test_enough_damage_from_inside_is_thrown_up():
    rule = "  If it takes 1 damage or more in a turn from inside, it must succeed on a DC 99 "
    rule += "Constitution saving throw or regurgitate the creature."
    body = grab(5, title="action Grab (1/Day)") + SWALLOW + rule
    # One attack in four hits from inside, and the acid comes between attacks.
    assert played(body, fights=100).damage == about(0.95 * 3 * 7, 6)


@pytest.mark.parametrize(
    ("body", "character", "dealt"),
    [
        (JAB, WARRIOR, PLAIN),
        (JAB + SPIT, WARRIOR, THROWN),
        (JAB + SPIT.replace("30 ft.", "100 ft."), WARRIOR, THROWN_FAR),
        (JAB + SPIT.replace("10 acid", "4 acid"), WARRIOR, PLAIN),
        (JAB + SPIT, ARCHER, PLAIN),
        (JAB, replace(WARRIOR, attacks=2), 2 * PLAIN),
        (JAB + "trait Flyby\n  It swoops.", replace(WARRIOR, attacks=2), PLAIN),
        (JAB + SPIT + "trait Gland\n  It has twenty-five spits.", WARRIOR, (THROWN + PLAIN) / 2),
    ],
)
def test_a_flier_keeps_out_of_reach_while_it_can(body, character, dealt):
    assert played(body, [character], speed=FLIES).dealt == about(dealt)


@pytest.mark.parametrize(("spit", "a_hit"), [(8, 10), (9, 9)])
def test_a_flier_stays_up_only_if_that_costs_the_party_more(spit, a_hit):
    # At 30 feet the party keeps (6.5 + 10) / 20 of its damage.
    sting = block("action Sting", "melee: +99!", "hit: 10 piercing")
    body = sting + block("action Spit", "ranged: +99!, range 30 ft.", f"hit: {spit} acid")
    assert played(body, [WARRIOR, ARCHER], speed=FLIES, fights=10).taken == about(0.95 * a_hit, 0.3)


def test_a_flier_that_loses_its_wings_falls_from_its_height():
    wings = block("part wings", "hit points: 1", "armor class: 1", "transfer: none")
    body = wings + SPIT.replace("30 ft.", "100 ft.")
    fields = {"speed": "30 ft., fly 60 ft. [wings]", "immunities": "slashing"}
    assert played(body, aim=True, fights=60, **fields).in_all == about(6 * 3.5, 1.5)


@pytest.mark.parametrize(("speed", "share"), [("20 ft.", 0), ("30 ft.", 1 / 3)])
def test_a_slow_monster_cannot_reach_those_who_shoot(speed, share):
    fight = played(JAB, [WARRIOR, ARCHER], speed=speed)
    assert fight.last / fight.damage == about(share, 0.04)


def test_a_monster_that_cannot_move_never_gets_at_them():
    fight = played(JAB, [frail(WARRIOR), frail(ARCHER)], speed="0 ft.", fights=3)
    assert (fight.down, fight.last) == (1, 0)


def test_a_block_that_names_no_speed_walks():
    assert played(JAB, [WARRIOR, ARCHER], speed=None, fights=3).last > 0


def test_the_wounded_keep_away_from_a_slow_monster():
    assert played(JAB, [WARRIOR, frail(WARRIOR)], speed="20 ft.", fights=3).down == 0


def test_a_slow_monster_gets_at_them_once_the_front_has_fallen():
    assert played(JAB, [frail(WARRIOR), frail(ARCHER)], speed="10 ft.").lost == 1


@pytest.mark.parametrize(
    ("condition", "character", "dealt", "taken"),
    [
        ("blinded", ARCHER, HELPED, 2.5),
        ("prone for 100 rounds", WARRIOR, HELPED, 2.5),
        ("prone for 100 rounds", ARCHER, HINDERED, 2.5),
        ("prone", WARRIOR, PLAIN, 5),
    ],
)
def test_a_condition_that_a_loss_gives_the_monster(condition, character, dealt, taken):
    eye = block("part eye", "hit points: 1", "armor class: 1", f"on destroyed: {condition}")
    fight = played(eye + JAB, [character], aim=True)
    assert (fight.dealt, fight.taken) == (about(dealt), about(taken))


@pytest.mark.parametrize(("count", "taken"), [(1, 5), (2, 15)])
def test_a_pack_has_advantage(count, taken):
    words = "It has advantage on attack rolls against a foe if its allies are within 5 feet."
    body = JAB + block("trait Pack Tactics", words)
    assert played(body, count=count).taken == about(taken, 0.6)


def test_an_invisible_monster_has_the_better_of_every_attack():
    fight = played(JAB + block("trait Unseen", "It is invisible."))
    assert (fight.dealt, fight.taken) == (about(HINDERED), about(7.5))


def test_a_bloodied_swarm_deals_its_lesser_damage():
    words = "One creature takes 1000 fire damage, or 1 fire damage if the brute is bloodied."
    sure = replace(WARRIOR, attack_bonus=99, dice=0, damage_bonus=POINTS // 4)
    # The second hit bloodies it, and it goes first in half the fights.
    assert played(block("action Zap", words), [sure]).damage == about(1000 * (2 / 0.95 - 0.5), 300)


def test_the_mage_blasts_half_of_a_crowd_twice():
    # Its 3d6 are halved by the half of the saves that are made, and nothing else gets through.
    crowd, few = (played("", [MAGE], count=n, fights=60, immunities="force").in_all for n in (4, 2))
    assert (crowd, few) == (about(2 * 2 * (10.5 + 5) / 2, 2.5), 0)


def test_the_mage_does_not_blast_what_fire_cannot_hurt():
    sure = replace(MAGE, attack_bonus=99, blasts=50)
    assert played("", [sure], count=4, fights=1, immunities="fire").in_all > 0
