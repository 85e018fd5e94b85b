"""A table for balancing, with one monster a row."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction

from statblock.exporters import fixed_fields
from statblock.exporters.fixed_fields import line_words
from statblock.exporters.portable import Portable, lost_pictures
from statblock.exporters.target import Exported, Exporter
from statblock.model.english import title_case
from statblock.model.monster import Monster
from statblock.model.slug import slug
from statblock.model.vocabulary import ABILITIES

Cell = str | int | float | None

# Where the semicolon is the separator, a spreadsheet begins a new cell after each one.
_CELL_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*+(\S))')
_SEPARATORS = str.maketrans("\t\r\n", "   ")


def export(portables: Sequence[Portable], title: str) -> Exported:
    rows = [_row(portable) for portable in portables]
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerows(list(row) for row in rows[:1])
    writer.writerows(map(_inert, row.values()) for row in rows)
    left_out = [(each.monster.name, what) for each in portables for what in _losses(each)]
    # Excel needs the byte order mark to read UTF-8.
    return Exported({f"{slug(title)}.csv": table.getvalue().encode("utf-8-sig")}, left_out)


def _inert(cell: Cell) -> str:
    """An apostrophe marks as text whatever begins like a formula."""
    return _CELL_START.sub(
        lambda start: "'" * (unicodedata.normalize("NFKC", start[1]) in "=+-@−"),
        "" if cell is None else str(cell).translate(_SEPARATORS),
    )


def _row(portable: Portable) -> dict[str, Cell]:
    monster, defenses = portable.monster, fixed_fields.defenses(portable)
    armor, points, challenge = monster.armor_class.value, monster.hit_points, monster.challenge
    legendary = any(entry.section == "legendary action" for entry in monster.entries)
    return {
        "Name": monster.name,
        "Size": monster.size,
        "Type": monster.type,
        "Alignment": monster.alignment,
        # A spreadsheet would turn 1/4 into a date.
        "CR": challenge.rating and f"{float(Fraction(challenge.rating)):g}",
        "XP": challenge.xp,
        "Proficiency Bonus": challenge.proficiency_bonus,
        "AC": line_words(portable, "Armor Class", "AC") if armor is None else armor,
        "HP": line_words(portable, "Hit Points", "HP") if points.total is None else points.total,
        "Hit Dice": fixed_fields.hit_dice(monster),
        "Pools": len(points.pools),
        "Body Parts": sum(part.left for part in monster.parts),
        "Body Part HP": sum((part.hit_points or 0) * part.left for part in monster.parts),
        **_offense(monster),
        "Legendary Action Uses": monster.legendary_uses.uses if legendary else None,
        "Initiative": monster.initiative.bonus if monster.initiative else None,
        "Speed": line_words(portable, "Speed"),
        **{name.upper(): monster.abilities[name] for name in ABILITIES},
        "Saves": ", ".join(f"{name.title()} {bonus:+}" for name, bonus in monster.saves.items()),
        "Skills": ", ".join(
            f"{title_case(name)} {bonus:+}" for name, bonus in monster.skills.items()
        ),
        **{field.replace("_", " ").title(): words for field, words in defenses.items()},
        "Senses": line_words(portable, "Senses"),
        "Passive Perception": monster.passive_perception,
        "Languages": line_words(portable, "Languages"),
        "Gear": line_words(portable, "Gear"),
        "Source": monster.source,
        "Tags": ", ".join(monster.tags),
    }


def _offense(monster: Monster) -> dict[str, Cell]:
    """From the entries' fields. Numbers that stand only in prose are not counted."""
    entries = monster.entries
    casting = [each.spellcasting for each in entries if each.spellcasting]
    saves = [each.save for each in entries if each.save]
    outcomes = [*(each.hit for each in entries), *(save.failure for save in saves)]
    damage = (sum(part.roll.average for part in each.damage) for each in outcomes if each)
    return {
        "Highest Attack Bonus": max((e.attack.bonus for e in entries if e.attack), default=None),
        "Highest Save DC": max(
            [*(save.dc for save in saves), *(each.dc for each in casting)], default=None
        ),
        "Highest Average Damage": max(damage, default=None),
    }


def _losses(portable: Portable) -> Iterator[str]:
    monster = portable.monster
    points, challenge = monster.hit_points, monster.challenge
    remarks = (
        *(option.note or option.key for option in monster.armor_class.options),
        *(points.note, challenge.note, challenge.lair_xp, monster.remarks),
        *(monster.initiative and monster.initiative.note, monster.legendary_uses.in_lair),
        monster.quoted.keys() & {"saves", "skills", "challenge", "initiative", "proficiency"},
    )
    held = {
        "the words of its traits and actions": portable.sections,
        "the notes beside its numbers": any(remarks),
        "its scars and lost parts": line_words(portable, "Lost Parts", "Scars"),
        "its lore": monster.lore,
    }
    yield from (what for what, there in held.items() if there)
    yield from lost_pictures(monster)


EXPORTER = Exporter(export)
