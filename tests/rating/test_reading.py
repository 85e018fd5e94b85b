"""What is read from prose, as converted monsters have it."""

import pytest
from msgspec.structs import replace

from statblock.model.entry import Entry
from statblock.model.prose import Paragraph, Run
from statblock.phrases.entries import EntryView
from statblock.rating.rate import Wanted, rate
from statblock.rating.reading.damage import read_move
from statblock.rating.reading.repertoire import read_repertoire
from statblock.resolve.losses import without
from statblock.wording.compose import with_entry_texts
from tests.support import brute, compiled, shipped

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
DAMAGE = [
    (HIT + "10 (2d6 + 3) slashing damage.", 10),
    (HIT + "1 piercing damage.", 1),
    (HIT + "2d6 + 3 slashing damage.", 10),
    (HIT + "10 (2d6 + 3) slashing damage plus 7 (2d6) fire damage.", 17),
    (HIT + "10 (2d6 + 3) slashing damage and 7 (2d6) fire or cold damage.", 17),
    (HIT + "7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands, plus 3 (1d6) fire damage.", 11),
    (HIT + "14 (4d6) piercing damage, or 7 (2d6) piercing damage once it is hurt.", 14),
    (HIT + "6 (1d6 + 3) piercing damage, and the target must make a DC 12 Constitution saving throw, taking 10 (3d6) poison damage on a failed save.", 16),
    (HIT + "6 (1d6 + 3) fire damage. The target burns, and takes 3 (1d6) fire damage at the start of each of its turns.", 9),
    (HIT + "6 (1d6 + 3) piercing damage. The brute takes 3 (1d6) fire damage.", 6),
    (HIT + "The target is grappled (escape DC 13). The rope breaks if it takes 10 damage or more.", 0),
    ("Melee Attack Roll: +5, reach 5 ft. Hit: 10 (2d6 + 3) Slashing damage plus 3 (1d6) Cold damage.", 13),
    ("Dexterity Saving Throw: DC 14, each creature in a 30-foot Cone. Failure: 21 (6d6) Fire damage. Success: Half damage.", 42),
    ("One creature within 30 feet must make a DC 14 Wisdom saving throw or take 21 (6d6) psychic damage.", 21),
    ("It hurls three bolts. A target must make a DC 14 Dexterity saving throw or take 10 (3d6) lightning damage.", 30),
    ("It uses one of these.\nSleet. Each creature in a 15-foot cone takes 7 (2d6) cold damage.\nEmbers. Each creature in a 15-foot cone takes 10 (3d6) fire damage.", 20),
    ("A thrown creature takes 3 (1d6) bludgeoning damage for every 10 feet it falls.", 0),
    (HIT + "10 (2d6 + 3) slashing damage and 7 (2d6) necrotic.", 17),
    (HIT + "10 (2d6 + 3) slashing damage + 7 (2d6) fire damage.", 17),
    (HIT + "1 cold damage, 10 fire damage, and 100 acid damage.", 111),
    (HIT + "8 piercing damage—or 6 piercing damage if it is hurt—plus 10 poison damage.", 18),
    (HIT + "6 piercing damage. The target also takes 10 poison damage; a DC 13 Constitution saving throw halves the damage.", 16),
    (HIT + "The target is held by a vine (AC 20, HP 10, Immunity to Poison damage).", 0),
    (HIT + "7 slashing damage, or 8 slashing damage when used two-handed.", 8),
    (HIT + "6 piercing damage, and it must make a DC 12 Constitution saving throw or take 4 acid damage. It takes only 4 acid damage however often it is stung.", 10),
    ("One creature (it can hold four creatures at a time) must make a DC 12 Strength saving throw or take 9 acid damage.", 9),
    ("Each creature in a 10-foot Emanation originating from the brute takes 5 (1d10) Fire damage.", 10),
]  # fmt: skip


def move_of(text):
    prose = tuple(Paragraph((Run(line),)) for line in text.split("\n"))
    return read_move(EntryView(Entry("action", "Move", "", prose=prose)), {"brute"})


@pytest.mark.parametrize(("text", "damage"), DAMAGE)
def test_damage_is_read(text, damage):
    assert move_of(text).damage == damage


def test_the_roll_and_the_range_are_read():
    bow = move_of("Ranged Attack Roll: −1, range 24/96 m. Hit: 2 Piercing damage.")
    assert (bow.to_hit, bow.ranged, bow.melee, bow.feet) == (-1, True, False, 80)
    (strike,) = move_of(DAMAGE[12][0]).strikes
    assert (strike.dc, strike.half) == (14, True)


# Each deals a different power of ten, so a total shows how often each was used.
ARMED = """
action Claw
  melee: +5, reach 5 ft.
  hit: 1 slashing
action Bite
  melee: +5, reach 5 ft.
  hit: 10 piercing
action Barbed Tail
  melee: +5, reach 10 ft.
  hit: 100 piercing
action Sling
  ranged: +5, range 30/120 ft.
  hit: 1000 bludgeoning
action Stare
  One creature must succeed on a DC 12 Wisdom saving throw or be frightened.
"""
ROUTINES = [
    ("makes three attacks: one with its bite and two with its claws.", 12),
    ("makes one bite attack and two claw attacks.", 12),
    ("makes two Claw attacks, one Bite attack, and one Barbed Tail attack.", 112),
    ("makes two attacks with its claws and one with its tail.", 102),
    ("makes three attacks—two with its claws and one with its bite.", 12),
    ("can use its Stare. It then makes two attacks: one with its bite and one with its claws.", 11),
    ("makes two melee attacks.", 200),
    ("makes two melee attacks or three ranged attacks.", 3000),
    ("makes two attacks: one with its claws and one with its bite or tail.", 101),
    ("makes two attacks: one with its claws and one with its bite or one with its tail.", 101),
    ("makes three attacks: one with its bite and two with its claws or three with its tail.", 300),
    ("makes two bite attacks or uses its Sling twice.", 2000),
    ("makes two bite attacks. Alternatively, it makes three tail attacks.", 300),
    ("makes three attacks, using Claw or Bite in any combination.", 30),
    ("makes three attacks, using Claw and Bite in any combination.", 30),
    ("makes three Claw or Bite attacks.", 30),
    ("makes three Claw attacks. It can replace one attack with a Bite attack.", 12),
    ("makes three Claw attacks and can replace any attack with a use of Sling.", 3000),
    ("makes three claw attacks. It can use its bite in place of one of them.", 12),
    ("makes three claw attacks. It can make one tail attack in place of two claw attacks.", 101),
    ("makes two bite attacks. It can use its claw instead of one bite.", 20),
    ("makes two Claw attacks and uses Stare.", 2),
    ("makes one claw attack. If that hits, it can make one bite attack.", 11),
    ("attacks twice with its claws and once with its bite.", 12),
    ("makes 1d4 + 1 bite attacks.", 30),
    ("makes two claw attacks, two bite attacks, or one of each.", 20),
    ("makes two claw attacks, three bite attacks, or one tail attack.", 100),
    ("makes three claw attacks. In place of one claw attack, it can use its bite.", 12),
    ("has four heads, and makes as many bite attacks as it has heads.", 40),
    ("makes two bite attacks. It can’t make both against one target.", 20),
]  # fmt: skip


def rated(body, **fields):
    return rate(Wanted(), compiled(brute(body, **fields)))


@pytest.mark.parametrize(("words", "damage"), ROUTINES)
def test_a_multiattack_in_prose_is_read(words, damage):
    # As a legendary action, so that the best single attack does not hide a weaker routine.
    rating = rated(f"{ARMED}legendary action Flurry (Costs 3 Actions)\n  The brute {words}")
    uses = rating.estimate.rounds[0].uses["legendary action"]
    assert sum(use.move.damage * use.times for use in uses) == damage


def test_fields_are_read_and_not_the_printed_text():
    monster = compiled(brute(f"{ARMED}trait Spellcasting\n  spellcasting: int\n  1/day: fireball"))
    blank = replace(monster, entries=tuple(replace(each, text="") for each in monster.entries))
    damage = [move.damage for move in read_repertoire(blank).moves]
    assert damage == [56, 1, 10, 100, 1000, 0]


def test_spells_under_an_unknown_label_join_the_list_before():
    body = "trait Spellcasting\n  spellcasting: int\n  1/day: light\n\n  Also: fireball"
    (move,) = read_repertoire(compiled(brute(body))).moves
    assert (move.name, move.supply.uses) == ("Fireball", 1)


def test_an_attack_that_is_not_there_makes_it_unsure():
    rating = rated(f"{ARMED}action Multiattack\n  The brute makes two hoof attacks.")
    assert rating.estimate.damage == 2000
    assert "Multiattack: an attack that it names was not found" in rating.unsure[0]


CLAWED = """
part claw
  count: 2
  hit points: 10
action Multiattack
  The brute makes three attacks: one with its bite and two with its claws.
action Bite
  melee: +5, reach 5 ft.
  hit: 10 piercing
action Claw [claw]
  melee: +5, reach 5 ft.
  hit: 1 slashing
"""


def test_a_multiattack_in_prose_follows_lost_parts():
    (claws,) = rated(CLAWED).parts
    assert (claws.after_one.damage, claws.after.damage) == (11, 10)
    maimed = with_entry_texts(without(compiled(brute(CLAWED)), {"claw": 2}), "2014", "imperial")
    assert rate(Wanted(), maimed).estimate.damage == 10


@pytest.mark.parametrize("name", ["dragon", "kraken", "octomammoth", "scorpion", "witch"])
def test_style_and_units_change_nothing(name):
    monster = compiled(shipped(name))
    reworded = with_entry_texts(monster, "2024", "metric")
    assert rate(Wanted(), reworded).estimate.strength == rate(Wanted(), monster).estimate.strength


TERSE = [
    ("Three Bites and can use Stare if available.", 30),
    ("Bite + 2 Claws", 12),
    ("Claw, claw, bite.", 12),
    ("2x Claw, 1x Bite", 12),
    ("Bite (×3) and Claw (×2)", 32),
    ("Three attacks: two bites and one claw.", 21),
    ("The brute bites three times.", 30),
    ("The brute bites twice and makes one claw attack.", 21),
    ("It has four heads. It makes one bite attack per head.", 40),
    ("It makes 12 claw attacks.", 12),
]


def routine_damage(rating):
    assert rating.unsure == ()
    return rating.estimate.damage


LIGHTLY_ARMED = ARMED[: ARMED.index("action Barbed")] + ARMED[ARMED.index("action Stare") :]


@pytest.mark.parametrize(("words", "damage"), TERSE)
def test_a_terse_multiattack_is_read(words, damage):
    assert routine_damage(rated(f"{LIGHTLY_ARMED}action Multiattack\n  {words}")) == damage


def test_attacks_in_prose_follow_those_of_the_field():
    body = (
        "action Multiattack\n  attacks: 2 Bite\n  If it has room, it can also make a claw attack."
    )
    assert routine_damage(rated(LIGHTLY_ARMED + body)) == 21


def test_a_terse_routine_of_terse_attacks():
    body = """
        action Multiattack
          Three Bites and can use Howl if available.
        action Bite
          *Melee Weapon Attack:* +8 to hit, 5 ft., one target, {2d8 + str} piercing damage and
          {3d6} necrotic.
        action Howl
          Every candle within 60 feet goes out.
    """
    assert routine_damage(rated(body)) == 3 * (13 + 10)


@pytest.mark.parametrize(
    ("entry", "doubt"),
    [
        ("action Multiattack\n  It makes thre bite attacks.", "Multiattack: 'thre' was not"),
        ("trait Multiattack\n  It makes two bite attacks.", "Multiattack: it is not an action"),
        (f"action Horn (x2)\n  {HIT}5 piercing damage.", "Horn (x2): the number in its name"),
        (f"action Horn\n  {HIT}seven piercing damage.", "Horn: its damage could not"),
        (f"action Horn\n  {HIT}5 fire damage. It takes 7 cold damage too.", "Horn: some of its"),
        (f"action Horn\n  {HIT.replace('+5', '+S')}5 fire damage.", "Horn: its attack bonus"),
        ("action Zap\n  It must make a Dex save or take 5 fire damage.", "Zap: its save DC"),
    ],
)
def test_what_is_not_understood_is_named(entry, doubt):
    (said,) = rated(LIGHTLY_ARMED + entry).unsure
    assert said.startswith(doubt)


def test_each_attack_needs_a_member_of_its_part():
    body = CLAWED.replace("count: 2", "count: 10").replace("points: 10", "points: 5")
    damage = [
        rate(Wanted(), without(compiled(brute(body)), {"claw": lost})).estimate.damage
        for lost in (1, 8, 9)
    ]
    assert damage == [12, 12, 11]


def test_the_die_of_a_table_is_no_damage():
    table = "| d4 | Fate |\n  |---|---|\n  | 1 | It sneezes. |"
    assert rated(f"action Horn\n  {HIT}5 fire damage.\n\n  {table}").unsure == ()
    assert rated(f"action Horn\n  {HIT}5 fire damage plus d4 + 1 cold damage.").unsure
