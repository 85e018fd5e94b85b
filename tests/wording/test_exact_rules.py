"""A boss's printed rules say what the tracker does, and leave no doubt what they speak of."""

from statblock.model.prose import plain, plain_prose
from statblock.wording.body_rules import rule_traits
from statblock.wording.handout import location_table, tracks
from statblock.wording.voice import Voice
from tests.support import brute, compile_source, losses

WHEELS = """
part axle
  count: 2
  hit points: 9
  on destroyed: 1d6 damage
part wheel
  count: 4
  on: axle
  hit points: 5
  role: locomotion
  recovers: after 2 rounds
"""


def monster(body, **fields):
    return compile_source(brute(body, **fields)).compiled[-1].monster


def wagon(body=WHEELS, **fields):
    source = brute(body, **fields).splitlines()
    source[1] = "  Large vehicle"
    return compile_source("\n".join(source)).compiled[-1].monster


def rules(of):
    return {each.name: plain_prose(each.prose) for each in rule_traits(Voice(of))}


def test_a_destroyed_object_is_not_mistaken_for_its_component():
    cell = losses(wagon("part keel\n  hit points: 9\n  vital: yes"))["keel"]
    assert cell == "The brute is destroyed."


def test_a_member_recovers_only_on_its_carrier():
    assert (
        losses(wagon())["wheel"] == "Each is repaired after 2 rounds, but not on a destroyed axle."
    )
    (track,) = (each for each in tracks(Voice(wagon())) if each.counts == "rounds")
    assert track.note.endswith("then it is whole, but not on a destroyed axle")


def test_the_creatures_own_threshold_stops_hits_on_it_but_not_the_damage_for_a_loss():
    printed = rules(monster(WHEELS, damage_threshold=4))
    assert printed["Order of a Hit"] == (
        "A hit on the brute or a part does nothing if, after defenses, it deals less than "
        "the damage threshold (4 unless listed)."
    )
    assert "follows the hit and ignores defenses and the threshold." in printed["Destroyed Parts"]


def test_a_parts_threshold_stops_only_hits_on_that_part():
    printed = rules(monster("part shell\n  hit points: 9\n  damage threshold: 4"))
    assert printed["Order of a Hit"].startswith("A hit on a part does nothing if")


def test_a_vehicles_hit_locations_have_no_limbs_or_organs():
    places = [plain(place) for _, place in location_table(Voice(wagon())).rows]
    assert places[0] == "a component it moves with: wheel"
    assert not any(word in each for each in places for word in ("limb", "organ", "body"))
