"""The lore, and the lines of the block that say more than the sheet's fields can."""

from statblock.exporters.foundry.description import as_html
from statblock.exporters.foundry.documents import sheet_rating
from statblock.exporters.foundry.traits import SIZE_KEYS
from statblock.exporters.portable import Portable
from statblock.model.monster import Monster
from statblock.model.prose import Paragraph, Run
from statblock.model.vocabulary import SENSES, SKILLS, SPEEDS
from statblock.rules.numbers import experience, proficiency_bonus
from statblock.wording.block import Line

_ALWAYS_HELD = ("Vulnerabilities", "Resistances", "Immunities", "Languages")


def biography(portable: Portable) -> str:
    monster, block = portable.monster, portable.block
    held = _held(monster)
    lines = [
        line
        for line in portable.lines
        if line.label not in held and not line.label.endswith(_ALWAYS_HELD)
    ]
    others = {
        "Size": "" if monster.size in SIZE_KEYS else monster.size,
        "Scars": ", ".join(monster.scars),
        "Tags": ", ".join(monster.tags),
    }
    lines += [Line(label, (Run(words),)) for label, words in others.items() if words]
    notes = (Paragraph((Run(line.label, bold=True), Run(" "), *line.text)) for line in lines)
    return as_html((*block.lore, *notes))


def _held(monster: Monster) -> set[str]:
    """The labels, in both styles, of the lines that the sheet holds in full."""
    armor, challenge, rating = monster.armor_class, monster.challenge, sheet_rating(monster)
    initiative = monster.initiative
    says_more = {
        ("armor class", "Armor Class", "AC"): len(armor.options) > 1
        or any(each.key or (each.note and not is_natural(monster)) for each in armor.options),
        ("hit points", "Hit Points", "HP"): monster.hit_points.note,
        ("speed", "Speed"): any(
            each.key or each.note or each.name not in SPEEDS for each in monster.speeds
        ),
        ("initiative", "Initiative"): initiative
        and (initiative.note or initiative.score != 10 + initiative.bonus),
        ("saves", "Saving Throws"): monster.remarks.keys() & monster.saves.keys(),
        ("skills", "Skills"): any(
            name in monster.remarks or name not in SKILLS for name in monster.skills
        ),
        ("senses", "Senses"): any(
            each.key or each.note or each.name not in SENSES for each in monster.senses
        ),
        ("challenge", "Challenge", "CR"): rating is None
        or challenge.note
        or challenge.lair_xp
        or challenge.xp != experience(rating)
        or challenge.proficiency_bonus != proficiency_bonus(rating),
    }
    return {
        label
        for (field, *labels), more in says_more.items()
        if not more and field not in monster.quoted
        for label in labels
    }


def is_natural(monster: Monster) -> bool:
    notes = [run.text.lower() for option in monster.armor_class.options for run in option.note]
    return notes == ["(natural armor)"]
