"""A table for balancing, with one monster a row."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Sequence

from statblock.exporters import common
from statblock.exporters.portable import FieldView, Portable, portable
from statblock.exporters.target import Exporter, FieldMap, Getter, LeftOut, Written
from statblock.model.english import title_case
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import DEFENSE_FIELDS, FAILURES
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.model.slug import slug
from statblock.model.statistics import LegendaryUses
from statblock.model.vocabulary import ABILITIES
from statblock.phrases.entries import EntryView, Terms
from statblock.rules.cases import can_hold_together
from statblock.rules.phases import every_phase
from statblock.wording import left_out
from statblock.wording.assembly import labelled
from statblock.wording.exports import changed_cells
from statblock.wording.pages import phase_heading
from statblock.wording.phases import later_phases
from statblock.wording.statistics import field_lines, rating_of

# Where the semicolon is the separator, a spreadsheet begins a new cell after each one.
_CELL_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*+(\S))')
_HARMS = ("hit", *FAILURES)
_PHASES = "Phases"
_SEPARATORS = str.maketrans("\t\r\n", "   ")


def _rating(field: FieldView) -> str:
    """Returns the rating in decimals, since a spreadsheet would turn 1/4 into a date."""
    rating = rating_of(field.monster)
    return "" if rating is None else f"{float(rating):g}"


def _number(number: int | None, field: FieldView) -> int | str:
    return field.words if number is None else number


def _bonuses(field: FieldView) -> str:
    return ", ".join(f"{title_case(name)} {bonus:+}" for name, bonus in field.stored.items())


def _part_hit_points(field: FieldView) -> int:
    return sum((part.hit_points or 0) * part.left for part in field.monster.parts)


def _hit_points(field: FieldView) -> int | str:
    return field.printed if field.stored.none else _number(field.stored.total, field)


def _highest_attack(phase: Monster) -> int | None:
    attacks = (EntryView(entry).attack for entry in phase.entries)
    return max((each.bonus for each in attacks if each and each.standard), default=None)


def _highest_dc(phase: Monster) -> int | None:
    dcs = (dc for entry in phase.entries for dc in EntryView(entry).dcs)
    return max((each.dc for each in dcs if each.purpose in ("save", "spell")), default=None)


def _highest_damage(phase: Monster) -> int | None:
    """Returns the most that one hit or one failed save deals."""
    views = list(map(EntryView, phase.entries))
    outcomes = [view.hit_damage for view in views if view.attack]
    outcomes += (terms for view in views for name in _HARMS if (terms := view.damage_of(name)))
    outcomes += (save.damage for view in views for save in view.saves)
    return max((_most(phase, terms) for terms in outcomes), default=None)


def _most(phase: Monster, terms: Terms) -> int:
    """Adds up the terms, largest first, but for any whose key rules out one already counted."""
    total, keys, pools = 0, Key(), len(phase.hit_points.pools)
    for term in sorted(terms, key=lambda term: -term.roll.average):
        if not (keys and term.key) or can_hold_together(keys, term.key, phase.parts, pools):
            total, keys = total + term.roll.average, keys + term.key
    return total


def _in_any_phase(highest: Callable[[Monster], int | None]) -> Getter:
    def value(field: FieldView) -> int | None:
        numbers = map(highest, every_phase(field.monster))
        return max((each for each in numbers if each is not None), default=None)

    return value


def _phase_names(field: FieldView) -> str:
    phases = list(enumerate(every_phase(field.monster), 1))
    names = (each.phase or phase_heading(number, "") for number, each in phases)
    return "; ".join(names) if field.monster.phases else field.stored


def _hit_points_in_all_phases(field: FieldView) -> int | None:
    renewed = (phase.monster for phase in field.monster.phases if phase.at_zero)
    totals = [each.hit_points.total for each in (field.monster, *renewed)]
    return sum(filter(None, totals)) if field.monster.phases and all(totals) else None


def _later_phases(field: FieldView) -> str:
    """Returns the cells that each later phase changes: "Cracked (when he is bloodied): AC 15"."""
    if not field.monster.phases:
        return ""
    alone = (portable(each, field.voice.style) for each in every_phase(field.monster))
    rows, told = list(map(MAPPING.written, alone)), []
    for later, before, row in zip(later_phases(field.voices), rows, rows[1:], strict=False):
        changed = {key: row.get(key) for key in row | before if row.get(key) != before.get(key)}
        changed.pop(_PHASES, None)
        told.append(changed_cells(later.phase.name, later.start, changed))
    return " | ".join(told)


def _own_lines(field: FieldView) -> str:
    return "; ".join(plain(labelled(line)) for line in field_lines(field.voice, "line"))


def _states(field: FieldView) -> str:
    return ", ".join(state.name for state in field.monster.states)


def _legendary_uses(field: FieldView) -> int | None:
    has_options = any(entry.section == "legendary action" for entry in field.monster.entries)
    return field.monster.legendary_uses.uses if has_options else None


def _loses_uses(field: FieldView) -> bool:
    return field.stored.uses != LegendaryUses().uses and not _legendary_uses(field)


def _has_notes(field: FieldView) -> bool:
    monster = field.monster
    points, challenge = monster.hit_points, monster.challenge
    remarks = (
        *(option.note or option.key for option in monster.armor_class.options),
        *(points.note, challenge.note, monster.remarks),
        challenge.other_xp is not None,
        *(common.odd_initiative(field), monster.legendary_uses.in_lair),
        monster.quoted.keys() & {"saves", "skills", "challenge", "proficiency"},
    )
    return any(remarks)


MAPPING: FieldMap = FieldMap(
    Written((), "Name", lambda field: field.monster.name),
    Written("size", "Size", common.stored),
    Written("type", "Type", common.stored),
    Written("alignment", "Alignment", common.stored),
    Written("challenge", "CR", _rating),
    Written("challenge", "XP", lambda field: field.stored.xp),
    Written("proficiency", "Proficiency Bonus", common.stored),
    Written("armor class", "AC", lambda field: _number(field.stored.value, field)),
    Written("hit points", "HP", _hit_points),
    Written("hit points", "Hit Dice", common.hit_dice),
    Written("paragon", "Pools", lambda field: len(field.monster.hit_points.pools)),
    Written((), "Body Parts", lambda field: sum(part.left for part in field.monster.parts)),
    Written((), "Body Part HP", _part_hit_points),
    Written((), "Highest Attack Bonus", _in_any_phase(_highest_attack)),
    Written((), "Highest Save DC", _in_any_phase(_highest_dc)),
    Written((), "Highest Average Damage", _in_any_phase(_highest_damage)),
    Written("legendary uses", "Legendary Action Uses", _legendary_uses),
    Written("initiative", "Initiative", lambda field: field.stored and field.stored.bonus),
    Written("speed", "Speed"),
    *(Written("abilities", name.upper(), common.score(name)) for name in ABILITIES),
    Written("saves", "Saves", _bonuses),
    Written("skills", "Skills", _bonuses),
    *(Written(name, name.title()) for name in DEFENSE_FIELDS),
    Written("senses", "Senses"),
    Written("passive perception", "Passive Perception", common.stored),
    Written("languages", "Languages"),
    Written("gear", "Gear"),
    Written("habitat", "Habitat", optional=True),
    Written("treasure", "Treasure", optional=True),
    Written("source", "Source", common.stored),
    Written("tags", "Tags", lambda field: field.printed),
    # These come last, so that every other column keeps its place.
    Written("role", "Role", common.stored, optional=True),
    Written("damage threshold", "Damage Threshold", common.stored, optional=True),
    Written("dies", "Dies", optional=True),
    Written("line", "Other Lines", _own_lines, optional=True),
    Written((), "States", _states, optional=True),
    Written("first phase", _PHASES, _phase_names, optional=True),
    Written((), "HP in All Phases", _hit_points_in_all_phases, optional=True),
    Written((), "Later Phases", _later_phases, optional=True),
    LeftOut((*SECTION_HEADINGS, "called", "pronouns"), left_out.ENTRIES, common.has_sections),
    LeftOut(("initiative", "legendary uses"), left_out.NOTES, _has_notes),
    LeftOut((), left_out.PHASE_NOTES, lambda field: field.monster.phases),
    LeftOut("challenge", left_out.XP_IN_LAIR, lambda field: field.stored.lair_xp),
    LeftOut(common.REMAINS, left_out.REMAINS, lambda field: field_lines(field.voice, *field.names)),
    LeftOut((), left_out.LORE, lambda field: field.story or field.secrets),
    common.WIDTH,
    common.unread(left_out.NOT_COUNTED),
    *common.PICTURES,
    LeftOut("legendary uses", left_out.LEGENDARY_USES, _loses_uses),
)


def _write(monsters: Sequence[Portable], title: str) -> dict[str, str]:
    rows = [MAPPING.written(monster) for monster in monsters]
    keys = (column.key for column in MAPPING.rows if isinstance(column, Written))
    headings = [key for key in keys if any(key in row for row in rows)]
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(headings)
    writer.writerows([_inert(row.get(key)) for key in headings] for row in rows)
    # Excel needs the byte order mark to read UTF-8.
    return {f"{slug(title)}.csv": f"\ufeff{table.getvalue()}"}


def _inert(cell: object) -> str:
    """Marks as text, with an apostrophe, whatever in the cell begins like a formula."""
    return _CELL_START.sub(
        lambda start: "'" if unicodedata.normalize("NFKC", start[1]) in "=+-@−" else "",
        "" if cell is None else str(cell).translate(_SEPARATORS),
    )


EXPORTER = Exporter(MAPPING, _write)
