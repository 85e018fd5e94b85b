"""The head of a boss's block: thresholds, ways to die, roles, own lines and speeds."""

import pytest

from statblock.model.prose import plain
from statblock.resolve.losses import without
from statblock.wording.compose import word_block
from statblock.wording.losses import event_words, while_words
from statblock.wording.statistics import detail_lines, head_lines
from statblock.wording.voice import Voice
from tests.support import boss, brute, compiled, lines

ORGANS = """
part heart
  hit points: 10
part lung
  count: 2
  hit points: 10
"""
SAILS = "part sail\n  count: 5\n  hit points: 6\n"


def test_the_head_runs_from_defense_to_the_designers_lines():
    head = [line for line in word_block(compiled(boss("engine"))).head if line.field != "phases"]
    assert [(line.label, plain(line.text)) for line in head] == [
        ("Armor Class", "12 toppled, otherwise 17 (plating)"),
        ("Hit Points", "114 (12d12 + 36)"),
        ("Damage Threshold", "5"),
        ("Dies", "at once when their heart and core are destroyed, whatever phases remain"),
        ("Speed", "10 ft., swim 100 ft. (20 ft. per sail)"),
        ("Crew", "40 (20 to sail)"),
        ("Cargo", "10 tons mast"),
    ]
    assert head[-1].text[-1].part_number == 0


def test_the_role_stands_beside_the_challenge():
    monster = compiled(brute(role="artillery leader"))
    assert lines(monster)["Challenge"] == "5 (1,800 XP); Role artillery leader"
    assert lines(monster, "2024")["CR"] == "5 (XP 1,800; PB +3); Role Artillery Leader"
    exported = {
        each.field: plain(each.text) for each in detail_lines(Voice(monster, exported=True))
    }
    assert (exported["challenge"], exported["role"]) == ("5 (1,800 XP)", "artillery leader")


def test_the_xp_says_that_it_is_for_every_phase():
    abbot = compiled(boss("abbot"))
    assert lines(abbot)["Challenge"] == "8 (7,800 XP for all phases)"
    assert lines(abbot, "2024")["CR"] == "8 (XP 7,800 for all phases; PB +3)"
    assert lines(abbot.phases[1].monster)["Challenge"] == "8 (3,900 XP)"


def test_without_hit_points_it_says_every_way_that_it_dies():
    body = ORGANS + "part brain\n  hit points: 5\n  vital: yes"
    found = lines(compiled(brute(body, hit_points="none", dies="[no heart, no lung]")))
    assert found["Hit Points"] == "None; heart 10, lungs 10 each, brain 5"
    assert found["Dies"] == (
        "only when its heart and both its lungs are destroyed, or when its brain is destroyed"
    )


def test_a_vehicle_is_destroyed():
    hulk = compiled(boss("hulk"))
    assert lines(hulk)["Destroyed"] == "only when her hull is destroyed"
    wreck = lines(without(hulk, {"hull": 1}))
    assert wreck["Destroyed"] == "The fire hulk is destroyed without her hull."
    assert wreck["Lost Components"] == "hull"
    assert "only when" not in str(wreck)


def test_earlier_losses_count_toward_dies():
    monster = compiled(brute(ORGANS, dies="[no heart, no lung]"))
    hurt = without(monster, {"heart": 1, "lung": 1})
    assert lines(hurt)["Dies"] == "at once when its lung is destroyed"
    dead = lines(without(hurt, {"lung": 1}))
    assert dead["Dead"] == "The brute dies without its heart and lungs."
    assert "Dies" not in dead


def test_a_way_to_die_that_losses_have_closed_is_not_printed():
    monster = compiled(brute(ORGANS, dies="[no heart, lung]"))
    assert "Dies" not in lines(without(monster, {"lung": 2}))


@pytest.mark.parametrize(
    ("speed", "style", "units", "lost", "words"),
    [
        ("swim 20 ft. [per sail]", "2024", "imperial", 0, "Swim 100 ft. (20 ft. per sail)"),
        ("swim 20 ft. [per sail]", "2014", "metric", 0, "swim 30 m (6 m per sail)"),
        ("swim 20 ft. [per sail]", "2014", "imperial", 2, "swim 60 ft. (20 ft. per sail)"),
        ("swim 20 ft. [per sail]", "2014", "imperial", 4, "swim 20 ft. sail"),
        ("swim 20 ft. [per sail]", "2014", "imperial", 5, "0 ft."),
        ("fly 5 ft. (hover) [per sail]", "2014", "imperial", 0, "fly 25 ft. (hover; 5 ft. per sail)"),
        ("10 ft. [per sail], 5 ft.", "2014", "imperial", 0, "50 ft. (10 ft. per sail), otherwise 5 ft."),
    ],
)  # fmt: skip
def test_a_speed_follows_a_part(speed, style, units, lost, words):
    monster = without(compiled(brute(SAILS, speed=speed)), {"sail": lost})
    assert lines(monster, style, units)["Speed"] == words


def test_an_own_line_is_metric_and_goes_with_its_part():
    monster = compiled(brute("line Reach: 20 ft. from the rail [sail]\n" + SAILS))
    assert lines(monster, units="metric")["Reach"] == "6 m from the rail sail"
    assert (
        plain(head_lines(Voice(monster, exported=True))[-1].text) == "20 ft. from the rail (sail)"
    )
    assert "Reach" not in lines(without(monster, {"sail": 5}))


@pytest.mark.parametrize(
    ("key", "as_event", "as_condition"),
    [
        ("no heart", "her heart is destroyed", "she has no heart"),
        ("no lung", "both her lungs are destroyed", "she has no lungs"),
        ("no wings", "her wings are destroyed", "she has no wings"),
        ("no heart, no wings", "her heart and wings are destroyed", "she has no heart and has no wings"),
        ("heart", "she has her heart", "she has her heart"),
        ("lung", "she has any of her lungs", "she has any of her lungs"),
        ("2 lungs", "she has at least two lungs", "she has at least two lungs"),
        ("damaged lung", "one of her lungs is at half hit points or fewer",
         "she has one of her lungs at half hit points or fewer"),
        ("bloodied", "she is bloodied (68 hit points or fewer)", "she is bloodied"),
        ("pool 2", "she is on her second pool", "she is on her second pool"),
        ("rage", "she is in the rage state", "she is in the rage state"),
        ("not wolf form", "she is not in the wolf form", "she is not in the wolf form"),
    ],
)  # fmt: skip
def test_every_test_of_a_key_has_words(key, as_event, as_condition):
    body = f"""{ORGANS}part wings
  hit points: 5
state rage
  Angry.
state wolf form
  Hairy.
action Change [heart, lung, wings]
  becomes: rage, wolf form
trait Tested [{key}]
  So.
"""
    monster = compiled(brute(body, pronouns="she", paragon="2 pools"))
    voice, tests = Voice(monster), monster.entries[-1].key
    assert (event_words(voice, tests), while_words(voice, tests)) == (as_event, as_condition)


@pytest.mark.parametrize(
    ("kind", "is_object"),
    [
        ("Huge vehicle (60 ft. by 20 ft.)", True),
        ("Large object", True),
        ("Huge construct (vehicle)", True),
        ("Large construct (animated object)", False),
        ("Large construct", False),
    ],
)
def test_the_creature_type_says_what_is_an_object(kind, is_object):
    monster = compiled(brute(type_line=f"{kind}, unaligned", hit_points="50"))
    assert Voice(monster).is_object == is_object
