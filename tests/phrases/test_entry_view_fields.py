"""Every outcome is read as a field, and words that stand for a number give none."""

import pytest

from statblock.model.keys import Condition
from statblock.phrases.entries import EntryView, makes_attack_roll
from statblock.phrases.unread import seems_an_attack, unread_in
from statblock.phrases.unrolled import has_unread_damage, has_unread_save
from tests.support import boss, brute, compiled


def view_of(name):
    return EntryView(next(each for each in compiled(boss("engine")).entries if each.name == name))


def test_a_term_keeps_its_key():
    terms = [(each.roll.average, each.key) for each in view_of("Ram").hit_damage]
    assert terms == [(27, ()), (7, (Condition("left", "gland"),))]
    assert not view_of("Ram").halves


def test_a_first_failure_is_the_damage_of_the_save():
    view = view_of("Discharge")
    (save,) = view.saves
    assert (save.dc, [each.roll.average for each in save.damage], save.half) == (15, [21], True)
    terms = [(each.outcome, each.roll.average) for each in view.damage]
    assert terms == [("first failure", 21), ("subsequent failures", 7)]
    assert unread_in(view) is None


def test_a_response_is_read_and_its_trigger_is_no_harm():
    body = "reaction Flare\n  trigger: It takes 10 cold damage.\n  response: 2d6 fire"
    view = EntryView(compiled(brute(body)).entries[0])
    assert [(each.outcome, each.roll.average) for each in view.damage] == [("response", 7)]
    assert view.trigger == "it takes 10 cold damage."
    assert unread_in(view) is None


@pytest.mark.parametrize(
    ("name", "first"), [("Borrowed Spark", "attack bonus"), ("Borrowed Glare", "save DC")]
)
def test_no_number_is_made_of_words(name, first):
    view = view_of(name)
    assert (view.attack, view.dcs, view.saves, view.damage) == (None, [], [], [])
    assert (unread_in(view), view.worded) == (first, [first, "damage"])
    assert has_unread_damage(view)
    assert has_unread_save(view) == (first == "save DC")
    assert seems_an_attack(view) == makes_attack_roll(view.entry) == (first == "attack bonus")
