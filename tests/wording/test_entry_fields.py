"""Triggers, misses, staged failures, worded numbers, keyed terms and states, in both styles.

The brute has Strength +4, Constitution +3 and a proficiency bonus of +3.
"""

import pytest

from statblock.model.prose import plain_prose
from statblock.rules.remains import remains
from statblock.wording.block import RoleRun, Tag
from statblock.wording.compose import with_entry_texts, word_block
from statblock.wording.entries import entry_prose, entry_sections
from statblock.wording.voice import Voice
from tests.support import brute, compiled, entries

GLAND = (
    "part gland\n  hit points: 8\npart horn\n  count: 3\n  hit points: 5\n"
    "trait Glow [gland, horn]\n  Light.\n"
)
SWING = "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. "
ROLL = "Melee Attack Roll: +7, reach 5 ft. "
MUST = "The target must make a DC 14 Constitution saving throw. "
THROW = "Constitution Saving Throw: DC 14. "


def monster_with(fields, before="", **head):
    """The fields of one action are divided by bars."""
    lines = "".join(f"  {line.strip()}\n" for line in fields.split("|"))
    return compiled(brute(f"{before}action Deed\n{lines}", **head))


def both(monster):
    return tuple(entries(monster, style)["Deed"] for style in ("2014", "2024"))


CASES = {
    "trigger: {Name} is hit by an attack. | response: {Name} adds 2 to {its} AC.": (
        "When the brute is hit by an attack, the brute adds 2 to its AC.",
        "Trigger: The brute is hit by an attack. Response: The brute adds 2 to its AC.",
    ),
    "trigger: a creature deals fire damage to {it} | response: 2d6 cold": (
        "When a creature deals fire damage to it, the triggering creature takes 7 (2d6) cold "
        "damage.",
        "Trigger: A creature deals Fire damage to it. Response: 7 (2d6) Cold damage.",
    ),
    "trigger: Mordo falls. | save: con, dc con | failure: 1d6 cold": (
        "When Mordo falls, the target must succeed on a DC 14 Constitution saving throw or take "
        "3 (1d6) cold damage.",
        f"Trigger: Mordo falls. Response—{THROW}Failure: 3 (1d6) Cold damage.",
    ),
    "trigger: An enemy comes within 5 ft. | melee: str | hit: 3 cold": (
        f"When an enemy comes within 5 ft., the brute makes this attack. {SWING}"
        "Hit: 3 cold damage.",
        f"Trigger: An enemy comes within 5 ft. Response—{ROLL}Hit: 3 Cold damage.",
    ),
    "trigger: While {name} is Large, it is cut. | {Name} splits.": (
        "While the brute is Large, when it is cut, the brute splits.",
        "Trigger: While the brute is Large, it is cut. Response: The brute splits.",
    ),
    "trigger: When a bell rings. It must be near. | response: {Name} wakes.": (
        "This is triggered when a bell rings. It must be near. The brute wakes.",
        "Trigger: When a bell rings. It must be near. Response: The brute wakes.",
    ),
    "response: {Name} ducks.": ("The brute ducks.", "Response: The brute ducks."),
    "melee: str | hit: 2d6 fire | miss: half | hit or miss: The torch goes out.": (
        f"{SWING}Hit: 7 (2d6) fire damage. On a miss, the target takes half as much damage. "
        "Whether the attack hits or misses, the torch goes out.",
        f"{ROLL}Hit: 7 (2d6) Fire damage. Miss: Half damage. Hit or Miss: The torch goes out.",
    ),
    "melee: str | hit: 5 fire | miss: 2 fire | Cloth ignites.": (
        f"{SWING}Hit: 5 fire damage. On a miss, the target takes 2 fire damage.\nCloth ignites.",
        f"{ROLL}Hit: 5 Fire damage. Miss: 2 Fire damage.\nCloth ignites.",
    ),
    "melee: str | hit: 5 fire | miss: 2 fire | save: con, dc con | failure: be poisoned": (
        f"{SWING}Hit: 5 fire damage. On a miss, the target takes 2 fire damage. On a hit, the "
        "target must succeed on a DC 14 Constitution saving throw or be poisoned.",
        f"{ROLL}Hit: 5 Fire damage. Miss: 2 Fire damage. On a hit, the target is subjected to "
        f"the following effect. {THROW}Failure: The target has the Poisoned condition.",
    ),
    "save: con, dc con | first failure: 1d4 cold | second failure: The target is petrified."
    " | subsequent failures: 1d10 cold": (
        f"{MUST}On the first failed save, it takes 2 (1d4) cold damage. On the second failed "
        "save, the target is petrified. On each later failed save, the target takes 5 (1d10) "
        "cold damage.",
        f"{THROW}First Failure: 2 (1d4) Cold damage. Second Failure: The target has the "
        "Petrified condition. Subsequent Failures: 5 (1d10) Cold damage.",
    ),
    "save: con, dc con | failure: 2d6 cold | failure by 5: be stunned | success: half"
    " | failure or success: Each torch goes out.": (
        f"{MUST}On a failed save, it takes 7 (2d6) cold damage. If the save fails by 5 or more, "
        "the target is stunned. On a successful save, it takes half as much damage. Whether the "
        "save fails or succeeds, each torch goes out.",
        f"{THROW}Failure: 7 (2d6) Cold damage. Failure by 5 or More: The target has the Stunned "
        "condition. Success: Half damage. Failure or Success: Each torch goes out.",
    ),
    'melee spell: "your spell attack modifier" | hit: 1d8 + str + "the spell level" radiant': (
        "Melee Spell Attack: your spell attack modifier to hit, reach 5 ft., one target. "
        "Hit: 1d8 + 4 + the spell level radiant damage.",
        "Melee Attack Roll: Bonus equals your spell attack modifier, reach 5 ft. "
        "Hit: 1d8 + 4 + the spell level Radiant damage.",
    ),
    'save: int, dc "your spell save DC" | failure: 2 + "your level" psychic | success: half': (
        "The target must make an Intelligence saving throw against your spell save DC, taking "
        "2 + your level psychic damage on a failed save, or half as much damage on a successful "
        "one.",
        "Intelligence Saving Throw: DC equals your spell save DC. Failure: 2 + your level "
        "Psychic damage. Success: Half damage.",
    ),
    'save: dex, dc "10 plus your level" | failure: fall prone': (
        "The target must succeed on a Dexterity saving throw against a DC equal to 10 plus your "
        "level or fall prone.",
        "Dexterity Saving Throw: DC equals 10 plus your level. Failure: The target has the "
        "Prone condition.",
    ),
}


@pytest.mark.parametrize("fields", CASES)
def test_fields_are_worded_in_both_styles(fields):
    assert both(monster_with(fields)) == CASES[fields]


def test_a_hit_that_announces_a_staged_save_is_not_repeated():
    fields = "melee: str | hit: 1 cold, and it is subjected to the following effect"
    assert both(monster_with(f"{fields} | save: con, dc con | first failure: 2 cold"))[1] == (
        f"{ROLL}Hit: 1 Cold damage, and it is subjected to the following effect. {THROW}"
        "First Failure: 2 Cold damage."
    )


def test_words_for_a_number_have_no_role_of_a_number():
    monster = monster_with('melee: "yours" | hit: 1 + "more" cold | save: dex, dc "yours" | Ow.')
    runs = entry_prose(Voice(monster, "2024"), monster.entries[0])[0].runs
    roles = {run.role for run in runs if isinstance(run, RoleRun)}
    assert roles >= {"worded to-hit", "worded dc", "worded damage"}
    assert roles.isdisjoint({"to-hit", "dc", "damage"})


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("gland", "has her gland"),
        ("no gland", "has no gland"),
        ("horn", "has any of her horns"),
        ("2 horns, bloodied", "has at least two horns and is bloodied"),
    ],
)
def test_a_keyed_term_is_a_tag_in_print_and_words_elsewhere(key, words):
    monster = monster_with(f"melee: str | hit: 4 cold plus 2d6 fire [{key}]", GLAND, pronouns="she")
    printed = word_block(monster).sections[-1].entries[0].prose[0].runs
    assert sum(isinstance(run, Tag) for run in printed) == key.count(",") + 1
    text = f"{SWING}Hit: 4 cold damage plus 7 (2d6) fire damage (while the brute {words})."
    assert with_entry_texts(monster, "2014", "imperial").entries[-1].text == text
    *_, section = entry_sections(Voice(monster, exported=True))
    assert plain_prose(section.entries[0].prose) == text


LOST = {
    "melee: str | hit: 2d6 fire [gland] | miss: half": (
        f"{SWING}Hit: No damage.",
        f"{ROLL}Hit: No damage.",
    ),
    "melee: str | hit: 2d6 fire [gland], and the target is blinded": (
        f"{SWING}Hit: The target is blinded.",
        f"{ROLL}Hit: The target has the Blinded condition.",
    ),
    "melee: str | hit: 2d6 fire [gland], or 3 cold damage at night": (
        f"{SWING}Hit: No damage, or 3 cold damage at night.",
        f"{ROLL}Hit: No damage, or 3 Cold damage at night.",
    ),
    "save: con, dc con | failure: 2d6 fire [gland] and be blinded | success: half": (
        "The target must succeed on a DC 14 Constitution saving throw or be blinded.",
        f"{THROW}Failure: The target has the Blinded condition.",
    ),
    "save: con, dc con | failure: 2d6 fire [gland] | success: half": (
        f"{MUST}On a failed save, it takes no damage.",
        f"{THROW}Failure: No damage.",
    ),
}


@pytest.mark.parametrize("fields", LOST)
def test_an_outcome_reads_well_without_its_damage(fields):
    assert both(remains(monster_with(fields, GLAND), {"gland": 1})) == LOST[fields]


@pytest.mark.parametrize(
    ("ends", "lasting"),
    [
        ("Hums.", ""),
        ("ends: after 1 round", " until the end of his next turn"),
        ("ends: after 3 rounds", " for 3 rounds"),
        ("ends: at start of turn", " until the start of his next turn"),
        ("ends: at end of turn", " until the end of his turn"),
    ],
)
def test_becomes_says_how_long_the_state_lasts(ends, lasting):
    state = f"state charging\n  {ends}\ntrait Glow [charging]\n  Light.\n"
    assert both(monster_with("becomes: charging", state, pronouns="he")) == (
        f"The brute enters the charging state{lasting}.",
        f"The brute enters the Charging state{lasting}.",
    )


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ("{Name} hums.", "The brute hums. The brute then enters the low stance."),
        ("trigger: A bell rings.", "When a bell rings, the brute enters the low stance."),
        (
            "melee: str | hit: 1 cold",
            f"{SWING}Hit: 1 cold damage.\nThe brute then enters the low stance.",
        ),
    ],
)
def test_becomes_comes_last_and_outside_any_outcome(fields, text):
    monster = monster_with(f"becomes: low stance | {fields}", "state low stance\n  Crouches.\n")
    assert both(monster)[0] == text


def test_a_multiattack_counts_worded_attacks_and_follows_the_pronouns():
    others = f'{GLAND}action Zap\n  melee: "yours"\n  hit: 1 cold\naction Roar\n  Loud.\n'
    monster = monster_with("attacks: 2 Zap, or Roar + Zap per horn", others, pronouns="they")
    assert both(monster)[0] == (
        "The brute makes two Zap attacks, or they use Roar and make three Zap attacks "
        "(one for each horn they have)."
    )


@pytest.mark.parametrize("style", ["2014", "2024"])
@pytest.mark.parametrize("casting", ["int", "int, level 3 wizard"])
@pytest.mark.parametrize("spells", ["", " | at will: light"])
def test_introductions_and_spellcasting_never_call_her_it(style, casting, spells):
    kinds = ("legendary action", "mythic action", "lair action", "regional effect")
    others = "".join(f"{kind} {kind.title()} One\n  Loud.\n" for kind in kinds)
    monster = monster_with(f"spellcasting: {casting}{spells}", others, pronouns="she")
    introductions = (plain_prose(each.introduction) for each in word_block(monster, style).sections)
    words = " ".join((*introductions, entries(monster, style)["Deed"])).lower().split()
    assert "her" in words
    assert not {"it", "its"} & set(words)


def test_verbs_agree_with_they_in_the_legendary_introduction():
    monster = monster_with("Loud.", "legendary action Step\n  Moves.\n", pronouns="they")
    assert plain_prose(word_block(monster).sections[-1].introduction).endswith(
        "They regain spent legendary actions at the start of their turn."
    )
