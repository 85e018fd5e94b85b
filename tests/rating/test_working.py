"""What the estimate counts for less, for more or not at all, and the line that says so."""

import pytest

from statblock.rating.rate import Wanted, rate
from tests.support import brute, compiled

BITE = "action Bite\n  melee: +5, reach 5 ft.\n  hit: 10 piercing\n"
STING = "action Sting\n  melee: +5, reach 5 ft.\n  hit: 20 piercing\n  "
SAVE = "must make a DC 13 Constitution saving throw"
BLAST = f"One creature {SAVE} or take 40 fire damage."


def estimated(body, **fields):
    given = {"hit_points": 60, "armor_class": 14} | fields
    return rate(Wanted(), compiled(brute(BITE + body, **given))).estimate


def damages(body):
    return [each.damage for each in estimated(body).rounds]


def hit(words):
    return f"action Sting\n  Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: {words}"


DAMAGE = [
    (f"action Gust\n  Each creature in a 30-foot cone {SAVE} or take 40 cold damage.", 66, "a second target, counts for 82% in Gust"),
    (f"action Gust\n  Each creature within 5 feet {SAVE} or take 40 cold damage.", 40, "Gust has room for only one"),
    (f"action Gust\n  Each creature within 1.5 m {SAVE} or take 40 cold damage.", 40, "Gust has room for only one"),
    (f"action Gust\n  Each creature in its space {SAVE} or take 40 cold damage.", 40, "Gust has room for only one"),
    (STING + f"The target {SAVE} or take 20 poison damage.", 33, "a hit and a failed save counts for 65% in Sting"),
    (hit("20 piercing damage plus 40 poison damage, or half as much poison damage with a successful DC 13 Constitution saving throw."), 53, "a save halves counts for 82%"),
    (STING + "The target takes 9 fire damage at the start of its turn.", 26, "a later turn counts for 67%"),
    (f"bonus action Crush\n  One creature grappled by the brute {SAVE} or take 20 force damage.", 23, "must first be held"),
    (hit("40 piercing damage, or 20 piercing damage if the brute is bloodied."), 30, "before and after it is bloodied"),
    (f"trait Den\n  On initiative count 20, it takes a lair action. A creature that starts its turn in the den {SAVE} or take 9 fire damage.", 10, "Den belongs to the lair"),
    (f"action Variant: Ember\n  {BLAST}", 10, "Variant: Ember is a variant"),
    ("trait Salt Sensitivity\n  A handful of salt causes an extra 9 acid damage.", 10, "the monster itself is not counted in Salt"),
    ("action Quake\n  Unattended objects take 90 thunder damage. One creature takes 20 thunder damage.", 20, "objects is not counted in Quake"),
    (STING + f"The target {SAVE} or take 1d4 Strength damage.", 20, "an ability score is not counted"),
    (STING + f"The target {SAVE} or take 9 acid damage every 10 minutes.", 20, "minutes or more is not counted"),
    (STING + f"On a critical hit, the target {SAVE} or take 9 acid damage.", 20, "needs a critical hit"),
    ("bonus action Maul\n  It mauls any adjacent prone creature for 20 slashing damage.", 23, "knocked down counts for 65% in Maul"),
    ("bonus action Wring\n  One creature the brute has grappled takes 20 force damage.", 23, "knocked down counts for 65% in Wring"),
    (f"action Glare\n  {BLAST} A creature that succeeds is immune to the glare for 24 hours.", 28, "ends for the whole fight counts for 69% in Glare"),
    (STING + f"The target {SAVE} or be poisoned. It repeats the save each turn. On a failure, it takes 30 poison damage.", 33, "a later turn counts for 67% in Sting"),
]  # fmt: skip


@pytest.mark.parametrize(("body", "damage", "said"), DAMAGE)
def test_damage_counts_for_less_and_the_working_says_why(body, damage, said):
    found = estimated(body)
    assert found.damage == damage
    assert said in " ".join(found.counted)


def test_a_spell_that_is_written_out_catches_two_targets():
    words = f"Each creature in a 20-foot-radius sphere {SAVE} or take 40 fire damage."
    assert damages(f"action Cinder Bloom (3rd-Level)\n  {words}") == [80] * 3


ROUNDS = [
    (f"action Blast\n  {BLAST} The brute can do this twice per day.", [40, 40, 10]),
    (f"action Blast\n  Once per day, one creature {SAVE} or take 40 fire damage.", [40, 10, 10]),
    (f"action Blast\n  {BLAST} It recharges on a 4–6.", [40, 10, 40]),
    (f"action Blast\n  {BLAST} It can't use this action again until it finishes a long rest.", [40, 10, 10]),
    (f"action Breaths (Recharge 6)\n  It uses one of the following.\naction Ember\n  {BLAST}\naction Soot\n  {BLAST}", [40, 10, 10]),
    ("legendary action Zap\n  save: dex, dc 13\n  failure: 5 fire\n  failure or success: The brute can't take this action again until the start of its next turn.", [15] * 3),
    (f"action Spit\n  As a bonus action, it spits. {BLAST}", [50] * 3),
    (f"action Boiler\n  The boiler bursts when the brute dies. {BLAST}", [50, 10, 10]),
    ("trait Rush\n  If it runs straight at a creature and knocks it prone, it can make one bite attack against it as a bonus action.", [20, 10, 10]),
    ("reaction Snap\n  When a creature misses it, the brute makes a bite attack.", [20] * 3),
    ("reaction Spite\n  When it dies, the brute makes one bite attack.", [20, 10, 10]),
    ("reaction Order\n  When a creature misses it, one ally makes a bite attack.", [10] * 3),
    ("reaction Barb\n  When hit, it deals 3 fire damage.\nreaction Thorn\n  When missed, it deals 5 fire damage.", [15] * 3),
    ("trait Sparks\n  A creature that makes a successful melee attack against it takes 3 fire damage.", [13] * 3),
    ("trait Exploit Weakness\n  Once per turn, it deals an extra 3 fire damage.", [13] * 3),
    ("trait Spellcasting\n  spellcasting: int\n  at will: fireball\nbonus action Hop\n  The brute casts Misty Step, using the same spellcasting ability as Spellcasting.", [56] * 3),
    ("trait Rush\n  If it runs straight at a creature and fells it, it can use a bonus action to make two bite attacks.", [30, 10, 10]),
    ("reaction Spite\n  When reduced to 0 hit points, the brute makes one bite attack.", [20, 10, 10]),
    ("reaction Thrash\n  If the brute is grappled, the grappler takes 8 slashing damage.", [18, 10, 10]),
    ("reaction Stamp\n  If a creature is grappled, that creature takes 8 slashing damage.", [18] * 3),
    ("trait Steam\n  When the brute takes cold damage, it steams. A creature that starts its turn within 5 feet of it takes 4 fire damage.", [14, 10, 10]),
    (f"action Burst\n  {BLAST} The brute is then destroyed.", [40, 10, 10]),
    (f"action Burst\n  {BLAST} The target is reduced to ash.", [40] * 3),
    ("action Frost\n  A creature that the brute faces takes 30 cold damage and loses another 3 hit points at the start of each of its turns.", [30] * 3),
    ("action Multiattack\n  The brute makes two bite attacks; in wolf form, it instead makes three bite attacks.", [30] * 3),
    ("action Multiattack\n  The brute makes two bite attacks against a creature that is prone and within reach of its bite.", [20] * 3),
    ("action Goad\n  The brute makes a friend bold, for +3 to melee attacks.", [10] * 3),
    (hit("18 (4d6 + 4)."), [18] * 3),
]  # fmt: skip


@pytest.mark.parametrize(("body", "expected"), ROUNDS)
def test_words_say_when_an_entry_is_used(body, expected):
    assert damages(body) == expected


# Each with its hit points, armor class and attack bonus.
TRAITS = [
    ("trait Warded\n  The brute has advantage on saving throws against spells and other magical effects.", (60, 16, 5)),
    ("trait Magic Resistance\n  As usual.", (60, 16, 5)),
    ("trait Null\n  It is immune to spells of 4th level or lower.", (120, 14, 5)),
    ("trait Unseen\n  The brute is invisible.", (60, 18, 9)),
    ("trait Slink\n  The brute can take the Dash or Hide action as a bonus action.", (60, 18, 5)),
    ("reaction Fend\n  It adds 2 to its AC against one melee attack.", (60, 15, 5)),
    ("reaction Shield\n  The brute casts *shield*.", (60, 17, 5)),
    ("trait Mob\n  It has advantage on attack rolls against a creature if one of its allies is within 5 feet.", (60, 14, 6)),
    ("trait Stubborn\n  The first time it would fall, it drops to 1 hit point instead.", (67, 14, 5)),
    ("trait Cling\n  While it clings to a creature, that creature takes the other half of any damage.", (120, 14, 5)),
    (f"action Ride\n  One humanoid {SAVE} or be possessed by the brute.", (120, 14, 5)),
    ("action Twin\n  It creates a twin of mud. The twin has the same statistics as the brute.", (120, 14, 5)),
]  # fmt: skip


def numbers(found):
    return found.hit_points, found.armor_class, found.attack


@pytest.mark.parametrize(("body", "expected"), TRAITS)
def test_a_trait_is_priced_by_its_words(body, expected):
    found, name = estimated(body), body.partition("\n")[0].partition(" ")[2]
    assert numbers(found) == expected
    assert found.counted[0].startswith(name)


@pytest.mark.parametrize(
    "body",
    [
        "trait Shy\n  In darkness, the brute is invisible.",
        "trait Steady\n  It has advantage on saving throws against spells that would move it.",
        "trait Spellcasting\n  spellcasting: int\n  1/day each: fire shield, shield of faith",
        "action Call\n  It summons a pet. The pet has the same statistics as a rat.",
        "trait Unseen [bloodied]\n  The brute is invisible.",
    ],
)
def test_words_that_only_resemble_a_priced_trait(body):
    assert numbers(estimated(body)) == (60, 14, 5)


DEFENSES = [
    ({"resistances": "bludgeoning, piercing, and slashing from nonmagical attacks"}, 95, "resistance to ordinary weapons multiplies"),
    ({"resistances": "piercing and slashing from nonmagical attacks"}, 80, "ordinary weapons of two types"),
    ({"resistances": "piercing from nonmagical attacks"}, 60, ""),
    ({"resistances": "piercing, slashing"}, 80, "resistance to weapons of two types"),
    ({"vulnerabilities": "cold, fire"}, 54, "vulnerability to cold and fire multiplies its hit points by 0.9"),
]  # fmt: skip


@pytest.mark.parametrize(("fields", "points", "said"), DEFENSES)
def test_a_defense_counts_by_the_types_that_it_names(fields, points, said):
    found = estimated("", **fields)
    assert round(found.hit_points) == points
    assert said in " ".join(found.counted) if said else not found.counted


def test_a_listed_shield_and_armor_from_a_lasting_spell():
    spells = "trait Spellcasting\n  spellcasting: int\n  level 1 (4 slots): mage armor, shield"
    found = estimated(spells, armor_class="12 (15 with mage armor)")
    assert found.armor_class == 15 + 3
    assert found.counted[0] == "its armor class is 15, with mage armor cast before the fight"
