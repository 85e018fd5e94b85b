"""Improved Initiative: one file in the shape of the app's own export of a library.

Names and statistics are shown as they stand. Only entries and the description are Markdown.

The app links no dice or spells in a paragraph that has italics or bold, so those go without.
"""

import re
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from statblock.exporters import common
from statblock.exporters.markdown_text import IN_A_FIELD
from statblock.exporters.portable import FieldView, Portable
from statblock.exporters.target import Exporter, FieldMap, Fields, LeftOut, Noted, Written
from statblock.model.english import title_case
from statblock.model.prose import Paragraph, Run, Text, plain, plain_prose
from statblock.model.slug import slug
from statblock.model.vocabulary import ABILITIES, CREATURE_TYPES
from statblock.phrases.attacks import find_hit_bonuses
from statblock.phrases.dice import DIE, ascii_signs, find_dice
from statblock.phrases.entries import EntryView
from statblock.phrases.matching import any_of
from statblock.phrases.unrolled import has_attack_without_bonus
from statblock.wording import left_out
from statblock.wording.block import PrintedEntry
from statblock.wording.exports import IMPROVED_INITIATIVE_ADVICE

# Up to a comma that is not inside parentheses.
_ITEM = re.compile(r"((?:\([^()]*+\)|(?!, ).)++)(?:, )?")
# What the app rolls: one kind of dice with one bonus, or a bonus alone.
_ROLLED = re.compile(rf"{DIE}(?: ?[-+] ?[0-9]+)?|(?<![0-9])[-+] ?[0-9]+")
_TYPE = re.compile(rf"(?i)\b{any_of(CREATURE_TYPES)}")
_AMONG_TRAITS = ("entry", "lair action", "regional effect")


def _with_notes(value: int | None, words: str) -> Fields:
    number, _, rest = words.partition(" ")
    return {"Value": value or 0, "Notes": rest if number == str(value) else f"({words})"}


def _hit_points(field: FieldView) -> Fields:
    return _with_notes(field.stored.total, field.printed if field.stored.none else field.words)


def _items(field: FieldView) -> list[str]:
    return _ITEM.findall(field.words)


def _bonuses(field: FieldView) -> list[Fields]:
    return [{"Name": title_case(name), "Modifier": bonus} for name, bonus in field.stored.items()]


def _type_line(field: FieldView) -> str:
    """Returns the line with its type in lower case, the only case that the app's filter finds."""
    return _TYPE.sub(lambda kind: kind[0].lower(), field.block.subtitle)


def _entries(field: FieldView) -> list[Fields]:
    return [
        {"Name": each.name, "Content": _content(each), "Usage": ""}
        for each in common.listed_entries(field)
    ]


def _content(printed: PrintedEntry) -> str:
    lists_spells = bool(printed.entry and printed.entry.spellcasting)
    return IN_A_FIELD.prose(tuple(_linkable(each, lists_spells) for each in printed.prose))


def _description(field: FieldView) -> str:
    lore, notes = {*field.story, *field.secrets}, common.notes(MAPPING, field)
    prose = tuple(_linkable(each) if each in lore else each for each in notes)
    return IN_A_FIELD.story(prose, level=3, with_pictures=False)


def _linkable(paragraph: Paragraph, lists_spells: bool = False) -> Paragraph:
    """Drops the emphasis from a paragraph with rolls or spells, or the app would link none."""
    if not (lists_spells or _ROLLED.search(ascii_signs(plain_prose((paragraph,))))):
        return paragraph
    if any(run.link for text in (paragraph.runs, *chain(*paragraph.rows)) for run in text):
        return paragraph
    rows = tuple(tuple(map(_rollable, row)) for row in paragraph.rows)
    return replace(paragraph, runs=_rollable(paragraph.runs), rows=rows)


def _rollable(text: Text) -> Text:
    """Returns the text without emphasis, and with a hyphen for the minus sign of each roll."""
    words = plain(text)
    for rolls in (find_dice(words), find_hit_bonuses(words)):
        for roll in rolls:
            signed = ascii_signs(words[roll.start : roll.end])
            words = words[: roll.start] + signed + words[roll.end :]
    return (Run(words),)


def _has_long_sum(view: EntryView) -> bool:
    rolls = (*(term.roll for term in view.damage), *find_dice(view.line))
    return any(roll.dice and not _ROLLED.fullmatch(roll.formula) for roll in rolls)


MAPPING: FieldMap = FieldMap(
    *common.PICTURES,
    common.LORE_PICTURES,
    *common.PAGE_LAYOUT,
    Written((), "Name", lambda field: field.monster.name),
    Written((), "Path", lambda _: ""),
    Written("source", "Source", common.stored),
    Written(("size", "type", "alignment"), "Type", _type_line),
    Written("hit points", "HP", _hit_points, common.odd_hit_points),
    Written("armor class", "AC", lambda field: _with_notes(field.stored.value, field.words)),
    Written("initiative", "InitiativeModifier", common.initiative_beyond_dexterity),
    Written("speed", "Speed", _items),
    Written(
        "abilities", "Abilities", lambda f: {name.title(): f.stored[name] for name in ABILITIES}
    ),
    Written("vulnerabilities", "DamageVulnerabilities", _items),
    Written("resistances", "DamageResistances", _items),
    Written("immunities", "DamageImmunities", _items),
    Written("condition immunities", "ConditionImmunities", _items),
    Written("saves", "Saves", _bonuses, common.has_remarks),
    Written("skills", "Skills", _bonuses, common.has_remarks),
    Written(("senses", "passive perception"), "Senses", _items),
    Written("languages", "Languages", _items),
    Written(
        "challenge", "Challenge", lambda field: field.stored.rating or "", common.odd_challenge
    ),
    Written(("trait", *_AMONG_TRAITS, *common.IN_TRAITS), "Traits", _entries),
    Written("action", "Actions", _entries),
    Written("bonus action", "BonusActions", _entries),
    Written("reaction", "Reactions", _entries),
    Written("legendary action", "LegendaryActions", _entries),
    Written("mythic action", "MythicActions", _entries),
    Written((), "Description", _description),
    Noted(("initiative", "gear", "proficiency", "legendary uses", "tags", *common.REMAINS)),
    Noted(("habitat", "treasure", "damage threshold", *common.BOSS_LINES)),
    LeftOut(_AMONG_TRAITS, common.among_traits, common.has_sections),
    common.hit_points_without_a_number(left_out.HIT_POINTS_AS_ZERO),
    LeftOut("armor class", left_out.ARMOR_AS_ZERO, lambda field: field.stored.value is None),
    common.challenge_losses(common.odd_challenge),
    common.unread(
        left_out.NO_ROLL,
        {left_out.AN_ATTACK: has_attack_without_bonus, left_out.LONG_SUM: _has_long_sum},
    ),
)


def _write(monsters: Sequence[Portable], title: str) -> dict[str, str]:
    # The same monster keeps its id, so importing it again replaces it.
    by_id = {f"{slug(title)}-{slug(each.monster.name)}": each for each in monsters}
    library: Fields = {"Creatures": list(by_id)}
    for identifier, monster in by_id.items():
        # The version is what the app puts when it does not know its own.
        creature = {"Id": identifier, "Version": "0.0.0"} | MAPPING.written(monster)
        library[f"Creatures.{identifier}"] = creature | {"Player": "", "ImageURL": ""}
    return {f"{slug(title)}.json": common.json_text(library)}


EXPORTER = Exporter(MAPPING, _write, IMPROVED_INITIATIVE_ADVICE)
