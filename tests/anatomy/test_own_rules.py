"""A monster's own rule for losing a part, in the ways that books put it."""

import pytest

from statblock.anatomy.proposal import propose
from statblock.model.dice import Dice, Roll
from statblock.model.entry import Damage
from statblock.model.keys import Condition
from statblock.model.part import OnDestroyed, Regrow, Sever, TimedCondition
from statblock.model.prose import plain
from tests.anatomy.test_proposals import FLIES, attack, given, keyed, parts, prose
from tests.support import brute, compiled

VINES = "The brute has four vines. Each vine has AC 13 and 9 hit points. "


def vine(rule):
    (part,) = given(brute(prose("trait Overgrown", rule) + attack("Vine"))).parts
    return part


@pytest.mark.parametrize(
    "rule",
    [
        VINES,
        "{Name} has four thorny vines, each of which can be attacked (AC 13; 9 hp).",
        "It has four vines. Each can be targeted separately, and has 9 hit points and an AC of 13.",
        "It has four vines. They have Armor Class 13 and 9 (2d8) hit points each.",
        "Each of its 4 vines is an object with AC 13 and HP 9.",
        "It has four vines. A creature can attack a vine (AC 13, 9 hit points) to get free.",
        "It has four vines. A vine (AC 13) is severed if it takes 9 damage.",
        "It has four vines. A vine has AC 13. Dealing more than 8 damage to a vine destroys it.",
        "She has four vines. One of her vines can be cut (AC: 13, hit points: 9).",
        f"{VINES}The net that it weaves has AC 10 and 5 hit points.",
    ],
)
def test_a_target(rule):
    part = vine(rule)
    assert (part.name, part.count, part.hit_points, part.armor_class.value) == ("vine", 4, 9, 13)
    assert (part.transfer, part.sever, part.defenses.immunities) == ("none", None, ())


@pytest.mark.parametrize(
    ("more", "field", "value"),
    [
        ("Damage to a vine is also dealt to the brute.", "transfer", "full"),
        ("Damage to a vine isn't dealt to the brute.", "transfer", "none"),
        ("A vine has a damage threshold of 5.", "damage_threshold", 5),
        ("A destroyed vine grows back after 3 rounds.", "recovers", 3),
        ("A destroyed vine regrows in 1 minute.", "recovers", 10),
        ("A destroyed vine regrows after 1d4 rounds.", "recovers", None),
        ("A destroyed vine regrows after a long rest.", "regrow", None),
        ("Lost vines regrow at the end of its next turn.", "regrow", Regrow(1, "end")),
        ("It grows a new vine on its turn (no action required).", "regrow", Regrow(1, "start")),
        ("It regrows one vine at the start of each of its turns.", "regrow", None),
        ("It can use a bonus action to regrow a vine on its next turn.", "regrow", None),
        ("If all its vines are destroyed, the brute dies.", "vital", True),
        ("If the brute dies, all its vines are destroyed.", "vital", False),
        ("If a vine is destroyed, it dies.", "vital", False),
        (
            "When a vine is destroyed, the brute takes 7 (2d6) psychic damage and is stunned until the end of its next turn.",
            "on_destroyed",
            OnDestroyed((Damage(Roll(7, (Dice(2, 6),)), "psychic"),), (TimedCondition("stunned", 1),)),
        ),
        ("Destroying a vine deals 5 damage to the brute.", "on_destroyed", OnDestroyed((Damage(Roll(5), ""),))),
        ("The brute takes 5 damage each time a vine is severed.", "on_destroyed", OnDestroyed((Damage(Roll(5), ""),))),
        ("When all its vines are destroyed, the brute is stunned.", "on_destroyed", None),
        ("When a vine is destroyed, each creature near it takes 5 acid damage.", "on_destroyed", None),
    ],
)  # fmt: skip
def test_what_follows(more, field, value):
    part = vine(VINES + more)
    assert (getattr(part, field), part.hit_points) == (value, 9)


def test_defenses_are_the_rules_own():
    defenses = vine(
        "It has four vines. A vine can be attacked (AC 13; 9 hit points; vulnerability to fire "
        "damage; immune to poison damage and the prone condition; resistance to piercing and "
        "slashing damage from nonmagical attacks)."
    ).defenses
    assert [
        [each.types for each in getattr(defenses, it)] for it in defenses.__struct_fields__
    ] == [
        [("fire",)],
        [("piercing", "slashing")],
        [("poison",)],
        [("prone",)],
    ]
    assert plain(defenses.resistances[0].qualifier) == "from nonmagical attacks"


def test_damage_at_once_is_a_threshold_at_any_size():
    rule = "The tongue has AC 11, and can be severed by 6 or more slashing damage at once."
    monster = given(brute(attack("Tongue", rule), "Small beast, unaligned", hit_points="8d6"))
    (part,) = monster.parts
    assert (part.hit_points, part.damage_threshold, part.transfer) == (6, 6, "none")
    immune = part.defenses.immunities[0].types
    assert (len(immune), "slashing" in immune) == (12, False)
    assert keyed(monster) == {"Tongue": "tongue"}


def test_severing_by_all_but_one_type():
    sever = vine(
        "It has four vines. If it takes 12 or more damage in one turn, other than poison, a vine dies."
    ).sever
    assert sever == Sever(12, "turn", sever.types)
    assert (len(sever.types), "poison" in sever.types) == (12, False)


def test_each_part_has_its_own_numbers():
    rule = (
        "Its left arm has AC 15 and 20 hit points, and its right arm has AC 17 and 12 hit points. "
        "If its left arm is destroyed, the brute can't use Crush."
    )
    monster = given(brute(prose("trait Jointed", rule) + attack("Crush")))
    assert parts(monster) == {"left arm": (1, 20), "right arm": (1, 12)}
    assert keyed(monster) == {"Crush": "left arm"}
    assert plain(monster.parts[1].destroyed) == "See Jointed."


def test_a_part_on_a_part():
    rule = (
        "It has three stalks. Each stalk has AC 12 and 14 hit points. Each stalk bears two eyes. "
        "An eye has AC 18 and 3 hit points."
    )
    monster = given(brute(prose("trait Watchful", rule) + attack("Eye Ray")))
    assert parts(monster) == {"stalk": (3, 14), "eye": (6, 3)}
    assert (monster.parts[1].on, keyed(monster)) == ("stalk", {"Eye Ray": "eye"})


@pytest.mark.parametrize(("more", "needed"), [("", 2), ("With both wings gone it can't fly.", 1)])
def test_wings_by_rule(more, needed):
    rule = prose("trait Frail", f"Each of its wings has AC 12 and 10 hit points. {more}")
    monster = given(brute(rule, speed=FLIES))
    assert parts(monster) == {"wing": (2, 10)}
    assert monster.speeds[1].key == (Condition("left", "wing", needed),)


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("Each vine has AC 13 and 9 hit points.", "how many"),
        ("It has four vines. A vine can be attacked, and shares its hit points.", "no hit points"),
        (f"{VINES}The brute takes half the damage dealt to a vine.", "halves"),
        ("It has four vines. A vine that takes 9 damage in a single turn is severed.", "no field"),
        ("It has two long vines and six short vines. Each vine has 9 hit points.", "how many"),
    ],
)
def test_a_rule_that_cannot_be_kept_gives_no_part(rule, why):
    proposal = propose(compiled(brute(prose("trait Overgrown", rule) + attack("Vine"))))
    assert not proposal.parts
    assert why in proposal.doubts[0]


@pytest.mark.parametrize(
    "entry",
    [
        attack("Web", "The webbing can be attacked (AC 10; 5 hit points)."),
        attack("Whip", "The whip has AC 15 and 10 hit points."),
        attack("Bite", "If it deals 20 or more damage in one turn, the target's arm is severed."),
        attack("Axe", "On a 20, the target loses one of its legs. The severed leg has AC 5, 1 hp."),
        prose("action Grasping Hand", "It conjures a hand. The hand has AC 18 and 30 hit points."),
        prose("trait Hidden Heart", "Its heart is an object with AC 5 and 9 hit points, in a jar."),
    ],
)
def test_other_things_are_no_parts(entry):
    assert not given(brute(entry)).parts
