"""Triggers, further outcomes and worded numbers become fields; other prose is not captured."""

import pytest

from statblock import compile_text
from statblock.importers.lifting.lift import lift
from statblock.importers.readers.five_e_tools.tags import plain_text
from statblock.model.prose import plain_prose
from tests.importers.test_lifting import GORE, record

ROLL = "Melee Attack Roll: +7, reach 5 ft. Hit: 11 (2d6 + 4) Piercing damage."
HIT = "melee: str, reach 5 ft. | hit: 2d6 + str piercing"
THROW = "Wisdom Saving Throw: DC 19, one creature."
SAVE = "save: wis, dc 19, one creature"


def rows(text, *others):
    source = lift(record(*others, ("Deed", text))).text.partition("action Deed\n")[2]
    return " | ".join(source.replace("\n      ", " ").strip().split("\n    "))


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (
            "*Trigger:* The ox is hit. *Response:* The ox kicks. Mud flies.",
            "trigger: {Name} is hit. | response: {Name} kicks. Mud flies.",
        ),
        (
            f"Trigger: A foe nears. Response—{THROW} Failure: It flees.",
            f"trigger: A foe nears. | {SAVE} | failure: It flees",
        ),
        (
            f"Trigger: A foe nears.\nResponse: The ox lows. {THROW} Failure: It flees.",
            f"trigger: A foe nears. | response: {{Name}} lows. | {SAVE} | failure: It flees",
        ),
        (
            "*Trigger:* A foe nears. *Response––Wisdom Saving Throw:* DC 19. *Failure:* It flees.",
            "trigger: A foe nears. | save: wis, dc 19 | failure: It flees",
        ),
        (f"Trigger: A foe nears. Response--{ROLL}", f"trigger: A foe nears. | {HIT}"),
        (
            f"{ROLL} *Miss:* Half damage. *Hit or Miss*: The ox turns.",
            f"{HIT} | miss: half | hit or miss: {{Name}} turns",
        ),
        (
            f"{THROW} *First Failure:* 7 (2d6) Cold damage. Second Failure: It sleeps. It snores. "
            "Subsequent Failures: It dreams. Success: Half damage. Failure or Success: Rain falls.",
            f"{SAVE} | first failure: 2d6 cold | second failure: It sleeps. It snores | "
            "subsequent failures: It dreams | success: half | failure or success: Rain falls",
        ),
        (
            f"{THROW} Failure: It flees. Failure by 5 or More: It faints.",
            f"{SAVE} | failure: It flees | failure by 5: It faints",
        ),
        (
            f"{ROLL} A foe is subjected to the following effect. {THROW} First Failure: It slows.",
            f"{HIT}. A foe is subjected to the following effect | {SAVE} | first failure: It slows",
        ),
        (
            "Melee Spell Attack: your spell attack modifier to hit, reach 5 ft., one target. "
            "Hit: 1d8 + 3 + the spell's level cold damage.",
            'melee spell: "your spell attack modifier", reach 5 ft. | '
            'hit: 1d8 + 3 + "the spell\'s level" cold',
        ),
        (
            "Ranged Attack Roll: Bonus equals your spell attack modifier, range 60 ft. "
            "Hit: 1d6 + PB Fire damage plus 1d4 Cold damage.",
            'ranged spell: "your spell attack modifier", range 60 ft. | '
            'hit: 1d6 + "PB" fire plus \\1d4 Cold damage',
        ),
        (
            "Wisdom Saving Throw: DC equals your spell save DC, one creature. Failure: It flees.",
            'save: wis, dc "your spell save DC", one creature | failure: It flees',
        ),
        (
            "Each foe must succeed on a Wisdom saving throw against your spell save DC or be slowed.",
            'save: wis, dc "your spell save DC", each foe | failure: be slowed',
        ),
    ],
)
def test_what_becomes_fields(text, source):
    assert rows(text) == source


def test_another_margin_of_failure_stays_prose():
    text = f"{THROW} Failure: It flees. *Failure by 10 or More:* It faints."
    assert rows(text) == f"{SAVE} | failure: It flees | *Failure by 10 or More:* It faints."


def test_labels_that_the_2014_style_would_reword_stay_prose():
    trigger = "*Trigger:* A foe nears. *Response:* It kicks."
    assert rows(trigger, GORE) == trigger
    assert rows(f"{GORE[1]} *Miss:* It slips.") == f"{HIT} | *Miss:* It slips."


def test_the_variables_of_5etools_are_put_in_words():
    assert plain_text("{@damage 1d6 + summonSpellLevel}") == "1d6 + the spell's level"


@pytest.mark.parametrize("before", ["", "It runs.\n", f"It {'x' * 72} runs and runs. "])
@pytest.mark.parametrize(
    "words",
    [
        *("miss: it slips", "trigger: a bell", "becomes: angry", "phase Two", "state of calm"),
        *("loot: 3 coins", "line Crew: 40", "damage threshold: 10", "role: leader"),
    ],
)
def test_prose_that_begins_like_a_field_stays_prose(before, words):
    text = f"{before}{words}."
    result = compile_text(lift(record(("Deed", text), lore=text)).text)
    (monster,) = result.monsters
    assert list(result.diagnostics) == []
    assert plain_prose(monster.entries[0].prose) == plain_prose(monster.lore) == text
