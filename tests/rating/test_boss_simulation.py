"""Simulated fights with bosses, beside what can be worked out on paper."""

import io

import pypdfium2
import pytest

from statblock.rating.as_chart import report_pdf
from statblock.rating.rate import Wanted, rate
from tests.rating.test_boss_estimate import CHARGE, part
from tests.support import boss, brute, compiled

pytestmark = pytest.mark.usefixtures("sturdy_party")

# One character of level 1: +5 to hit for 2d6 + 3, with AC 15 and +2 to saves.
ALONE = Wanted(level=1, players=1, fights=600)
ENDLESS = {"hit_points": 5000, "armor_class": 30}
"""Every fight lasts its 50 rounds."""


def rated(body, wanted=ALONE, **fields):
    return rate(wanted, compiled(brute(body, **{"armor_class": 16} | fields)))


def zap(title, damage, indent=""):
    """An entry that deals its damage without a roll."""
    return f"{indent}{title}\n{indent}  One creature takes {damage} fire damage.\n"


def near(measured, expected):
    return abs(measured.mean - expected) <= 1.5 * measured.error


def damage_a_round(body, fights=10):
    (plain,) = rated(body, Wanted(1, 1, fights), **ENDLESS).tactics
    return plain.damage_taken.mean / 50


def test_each_phase_brings_its_own_moves():
    later = "phase Again\n  begins: at 0 hit points\n" + zap("action Blast", 100, "  ")
    (plain,) = rated(zap("action Zap", 1) + later, hit_points=1).tactics
    # Each phase lasts two rounds on average. The monster goes first in half the fights.
    assert near(plain.rounds, 4)
    first, second = plain.phases
    assert (first.rounds, second.rounds) == pytest.approx((1.5, 2), abs=0.2)
    assert (first.damage_taken, second.damage_taken) == pytest.approx(
        (first.rounds, 100 * second.rounds)
    )


@pytest.mark.parametrize(("blast", "expected"), [(30, 15), (19, 10)])
def test_it_winds_up_when_that_pays(blast, expected):
    body = CHARGE + zap("action Zap", 10) + zap("action Blast [charged]", blast)
    assert damage_a_round(body) == expected


def test_a_state_that_ends_with_the_turn_is_not_there_for_the_party():
    fury = "state furious\n  ends: at end of turn\nbonus action Fury\n  becomes: furious\n"
    body = fury + zap("action Zap [furious]", 10) + part("eye [furious]", 5, "vital: yes")
    plain, eye = rated(body, Wanted(1, 1, 10), **ENDLESS).tactics
    assert (plain.damage_taken.mean, eye.verdict) == (500, None)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        # It hits on 11 or more, and fails a DC 13 save on 10 or less.
        (["melee: +4", "hit: 20 fire", "miss: half"], 0.5 * 20 + 0.5 * 10),
        (["melee: +4", "hit: 20 fire", "hit or miss: 6 fire"], 0.5 * 20 + 6),
        (["save: dex, dc 13", "failure: 20 fire", "failure by 5: 10 fire"], 0.5 * 20 + 0.3 * 10),
        (
            ["save: dex, dc 13", "first failure: 20 fire", "second failure: 20 fire"],
            0.5 * 20 + 0.25 * 20,
        ),
        (["save: dex, dc 13", "failure: 20 fire", "failure or success: 6 fire"], 0.5 * 20 + 6),
    ],
)
def test_further_outcomes(lines, expected):
    body = "\n  ".join(["action Move", *lines])
    assert damage_a_round(body, 80) == pytest.approx(expected, abs=0.5)


def test_a_stun_from_a_lost_part_costs_turns():
    eye = part("eye", 1, "armor class: 1", "on destroyed: stunned for 2 rounds")
    plain, aimed = rated(zap("action Zap", 10) + eye, Wanted(1, 1, 10), **ENDLESS).tactics
    assert (plain.damage_taken.mean, aimed.damage_taken.mean) == (500, 480)


def test_the_damage_of_a_lost_part_is_rolled_afresh_in_each_fight():
    eye = part("eye", 1, "armor class: 1", "transfer: none", "on destroyed: 1d2 damage")
    aimed = rated(eye, Wanted(1, 1, 60), hit_points=2, immunities="slashing [no eye]").tactics[1]
    assert 15 < aimed.unfinished < 45


def test_it_is_killed_by_its_parts_in_their_order():
    body = part("shell", 1, "armor class: 16") + part("heart [no shell]", 1, "armor class: 16")
    plain, *others = rated(body, hit_points="none", dies="[no heart]").tactics
    assert near(plain.rounds, 2 + 2)
    assert [each.verdict for each in others] == [None, None]


def test_a_part_is_exposed_by_the_loss_that_starts_its_state():
    leg = "state toppled\n" + part("leg", 1, "armor class: 16", "on destroyed: becomes toppled")
    body = leg + part("heart [toppled]", 1, "armor class: 16")
    assert near(rated(body, hit_points="none", dies="[no heart]").tactics[0].rounds, 2 + 2)


def test_it_opens_up_if_it_could_not_be_killed_otherwise():
    body = CHARGE + zap("action Zap", 10) + part("coil [charged]", 1, "armor class: 16")
    rating = rated(body, Wanted(1, 1, 30), hit_points="none", dies="[no coil]")
    assert rating.tactics[0].unfinished == 0


def test_members_that_recover_are_brought_down_together():
    eyes = part("eye", 60, "count: 3", "armor class: 5", "recovers: after 1 round")
    rating = rated(eyes, Wanted(3, 4, 20), hit_points="none", dies="[no eye]")
    assert [each.unfinished for each in rating.tactics] == [0, 0]


def test_a_part_that_dies_names_is_followed_by_the_others():
    body = part("heart", 1, "armor class: 16") + part("core", 1, "armor class: 16")
    heart = rated(body, Wanted(1, 1, 200), hit_points=90, dies="[no heart, no core]").tactics[1]
    assert near(heart.rounds, 2 + 2)


def test_a_part_of_a_later_phase_is_reached_through_what_begins_it():
    later = "phase Bare\n  begins: [no shell]\n  part heart\n    hit points: 1\n    armor class: 16\n    vital: yes"
    heart = rated(
        part("shell", 1, "armor class: 16") + later, Wanted(1, 1, 200), hit_points=90
    ).tactics[2]
    assert (heart.phase, heart.verdict) == ("Bare", "always right")
    assert near(heart.rounds, 2 + 2)


def test_it_does_not_wait_for_a_phase_that_nothing_is_known_to_begin():
    waking = "state awake\ntrait Stir\n  becomes: awake\nphase Up\n  begins: [awake]"
    body = part("heart", 1, "armor class: 16") + waking
    assert near(rated(body, hit_points="none", dies="[no heart]").tactics[0].rounds, 2)


def test_a_fight_that_cannot_end_is_reported_and_not_played_on():
    lock = part("lock", 5, "damage threshold: 40")
    rating = rated(lock, Wanted(1, 1, 1000), hit_points="none", dies="[no lock]")
    assert (rating.fights, [each.verdict for each in rating.tactics]) == (30, [None, None])
    assert rating.cut_short.startswith("This party cannot finish it: no tactic won any of 30")


def test_the_chart_has_a_bar_for_each_phase():
    content = report_pdf([rate(Wanted(fights=10), compiled(boss("abbot")))])
    text = " ".join(
        pypdfium2.PdfDocument(io.BytesIO(content))[0].get_textpage().get_text_range().split()
    )
    assert "Stated CR 8 Serene CR 3 Cracked CR 3 Unleaded CR 3" in text
