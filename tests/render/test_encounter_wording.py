"""What an encounter's pages say, and where its marks stand, before anything is laid out."""

import math
from itertools import combinations

import pytest

from statblock.model.prose import plain, plain_prose
from statblock.play.engine import start
from statblock.play.state import Fight
from statblock.play.supplies import supplies
from statblock.render.battle_map import drawn_map
from statblock.render.tracker import draw_tracks
from statblock.wording.battle_map import battle_map, marks_of
from statblock.wording.creature_tracks import trackers
from statblock.wording.encounter_pages import initiative, roster
from tests.render.encounters import FIGHT, OGRE, RAT, encounter_of
from tests.support import brute, shipped

ON_A_GRID = FIGHT.replace("    map: map.png\n", "")
MAGE = brute(
    """
    trait Legendary Resistance (3/Day, or 4/Day in Lair)
      It shrugs.
    trait Jab (1/Turn)
      It jabs.
    trait Spellcasting
      spellcasting: int
      1st level (4 slots): shield
      2/day each: fly, sleep
      1/day: haste, slow
    legendary action Step
      It steps.
    lair action
      The floor tilts.
    """
)


def rows(encounter, kind=0):
    return {
        each.title: [(plain(it.label), it.amount, it.members) for it in each.tracks]
        for each in trackers(encounter, encounter.kinds[kind], "2014", "imperial")
    }


def test_the_key_ties_each_mark_to_its_creatures():
    (table,) = roster(encounter_of(ON_A_GRID))
    assert plain_prose((table,)).splitlines() == [
        "Creatures | Round | Start | XP",
        "O Ogre | 1 | B2 | 1,800",
        "BR Bog Rat 1–3 | 1 | D1 | 150",
        "BR Bog Rat 4–5 | 3 | A3 | 100",
    ]
    assert [row[0][0].negative for row in table.rows[1:]] == [False, False, True]


def test_creatures_with_a_square_each_share_a_row_in_their_order():
    fight = encounter_of("monsters: Bog Rat at C1, Bog Rat at A1, 2 Bog Rat at B1\ngrid: 3 by 3")
    assert plain_prose(roster(fight)).splitlines()[1:] == [
        "BR Bog Rat 1–2 | C1, A1 | 100",
        "BR Bog Rat 3–4 | B1 | 100",
    ]


def test_no_two_kinds_have_one_mark_and_none_looks_like_a_square():
    names = ("Orc", "Owl", "Ow", "The O", "Drone 2")
    fight = encounter_of(
        f"monsters: {', '.join(names)}", *(RAT.replace("Bog Rat", it) for it in names)
    )
    assert list(marks_of(fight).values()) == ["O", "OW", "1", "2", "D"]


def test_a_note_in_a_name_is_no_part_of_its_mark():
    fight = encounter_of(
        "party: 4 level 3\nmonsters: Bog Rat (CR 6)", RAT.replace("Rat", "Rat (CR 6)", 1)
    )
    assert list(marks_of(fight).values()) == ["BR"]


def test_the_initiative_list_has_kinds_a_lair_the_party_and_then_reinforcements():
    body = "party: 2 level 3\nmonsters: Brute, Bog Rat\nround 9: Bog Rat, Ogre"
    found = initiative(encounter_of(body, MAGE, RAT, OGRE), "2014", "imperial")
    assert [(each.count, plain(each.who), plain(each.bonus)) for each in found.lines] == [
        ("", "Brute", "+2 (12)"),
        ("20", "Lair of the brute (loses ties)", ""),
        ("", "Bog Rat 1", "+2 (12)"),
        ("", "", ""),
        ("", "", ""),
        ("—", "Round 9: Bog Rat 2 (with the others)", ""),
        ("", "Round 9: Ogre", "+2 (12)"),
    ]
    assert len(found.rounds) == 20 and [number for number, more in found.rounds if more] == [9]


def test_every_creature_has_boxes_for_each_limited_use():
    fight = encounter_of("monsters: 2 Brute", MAGE)
    assert rows(fight) == {
        "Brute 1–2": [
            ("Hit Points", 68, 2),
            ("Legendary Actions", 3, 2),
            ("Legendary Resistance", 3, 2),
            ("Level 1 Slots", 4, 2),
            ("Fly", 2, 2),
            ("Sleep", 2, 2),
            ("Haste, Slow", 1, 2),
        ]
    }
    assert trackers(fight, fight.kinds[0], "2014", "imperial")[0].tracks[2].spares == 1


def test_paper_counts_what_a_fight_counts_even_from_prose():
    caster = brute(
        """
        trait Innate Spellcasting
          It knows these. At will: light 3/day each: charm person, fly (self only) 1/day: geas
        trait Spellcasting
          It has prepared these. 1st level (4 slots): shield 2nd level (2 slots): blur
        action Howl (Recharge 5-6, 3/Day)
          It howls.
        action Stomp (2/Day)
          It stomps.
        legendary action Stomp (2/Day)
          It stomps again.
        """
    )
    fight = encounter_of("monsters: Brute", caster)
    monster, on_paper = fight.kinds[0].monster, rows(fight)["Brute"][1:]
    counted = supplies(monster, start(Fight(monster)))
    assert sorted(amount for _, amount, _ in on_paper) == sorted(each.most for each in counted)
    assert {("Fly", 3, 1), ("Level 2 Slots", 2, 1), ("Stomp (legendary)", 2, 1)} <= set(on_paper)


def test_uses_for_each_option_are_not_given_the_boxes_of_one():
    fight = encounter_of("monsters: 2 Brute", brute("action Gifts (1/Day Each)\n  Fire or ice."))
    assert rows(fight)["Brute 1–2"][1:] == [("Gifts", None, 1)]


def test_a_creature_with_numbered_parts_or_phases_has_a_tracker_to_itself():
    sources = shipped("octomammoth"), shipped("tallow-queen")
    fight = encounter_of("monsters: 2 Octomammoth, 2 The Tallow Queen", *sources)
    own = [("Body", 114, 1), ("Tentacle", 15, 8), ("Black Tide", 1, 1)]
    assert {title: [(a.title(), *b) for a, *b in it] for title, it in rows(fight).items()} == {
        "Octomammoth 1": own,
        "Octomammoth 2": own,
    }
    labels = [label for label, *_ in rows(fight, 1)["The Tallow Queen 2"]]
    assert labels.index("Royal Seal") < labels.index("Phase 3: The Wick")
    assert labels.count("Royal Seal") == 1 and labels[-1] == "Light the Court"


def test_minions_stand_side_by_side_and_late_ones_are_noted():
    fight = encounter_of(ON_A_GRID)
    (tracker,) = trackers(fight, fight.kinds[1], "2014", "imperial")
    (track,) = draw_tracks(tracker.tracks, compact=True)
    assert [row.number for row in track.rows] == list("12345") and track.abreast == 2
    assert track.note.endswith("4–5 from round 3")


def test_marks_on_one_square_are_moved_apart_and_point_to_it():
    body = "monsters: Ogre at A1, 2 Bog Rat at A1\nround 2: Bog Rat at A1\ngrid: 10 by 10"
    drawn = drawn_map(battle_map(encounter_of(body)), (226, 226))
    assert [each.square for each in drawn.marks] == [(10, 10)] * 3
    for one, other in combinations(drawn.marks, 2):
        assert math.dist(one.at, other.at) >= 2 * drawn.radius
    assert all(min(each.at) >= drawn.radius for each in drawn.marks)


def test_the_largest_grid_has_labels_with_room_and_marks_that_can_be_read():
    shown = battle_map(encounter_of("monsters: Ogre at GR200\ngrid: 200 by 200"))
    drawn = drawn_map(shown, (526, 526))
    above = [each for each in drawn.labels if each.y < 0]
    assert [each.text for each in above[:3]] == ["A", "F", "K"]
    assert above[1].x - above[0].x > 2 * drawn.label_size
    assert drawn.marks[0].at == (498.75, 498.75) and drawn.radius > 6 and drawn.heavy_lines


@pytest.mark.parametrize(
    ("size", "square", "spaces"),
    [
        ("Medium", "B3", []),
        ("Huge", "B3", [(20, 40, 60, 60)]),
        ("Large or Huge", "A1", [(0, 0, 40, 40)]),
        ("Gargantuan", "J9", [(120, 120, 80, 80)]),
    ],
)
def test_a_big_creatures_space_runs_right_and_down_and_stays_on_the_map(size, square, spaces):
    fight = encounter_of(f"monsters: Ogre at {square}\ngrid: 10 by 10", OGRE.replace("Large", size))
    drawn = drawn_map(battle_map(fight), (226, 226))
    assert [(it.x, it.y, it.width, it.height) for it in drawn.spaces] == spaces
    assert not drawn_map(battle_map(fight, for_players=True), (226, 226)).spaces
