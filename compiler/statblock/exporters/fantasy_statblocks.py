"""Obsidian's Fantasy Statblocks: one note a monster, for the plugin's Basic 5e layout.

It follows the plugin's `index.ts` (0e9f661), `basic5e.ts` (11174fb) and `settings.ts` (0064bfe).
"""

import sys
from collections.abc import Sequence

import yaml

from statblock.exporters import common, story
from statblock.exporters.markdown_text import IN_A_FIELD
from statblock.exporters.portable import FieldView, Portable
from statblock.exporters.target import Exporter, FieldMap, Fields, Files, LeftOut, Noted, Written
from statblock.model.slug import slug
from statblock.model.vocabulary import ABILITIES
from statblock.wording.exports import OBSIDIAN_ADVICE

_escaped, _markdown = IN_A_FIELD.escaped, IN_A_FIELD.prose


def _stored(field: FieldView) -> str:
    return _escaped(field.stored)


def _words(field: FieldView) -> str:
    return _escaped(field.words)


def _armor_class(field: FieldView) -> int | str:
    value: int = field.stored.value
    return value if field.words == str(value) else _words(field)


def _hit_points(field: FieldView) -> int | str | None:
    return _escaped(field.printed) if field.stored.none else field.monster.hit_points.total


def _saves(field: FieldView) -> list[Fields]:
    return [{ABILITIES[name].lower(): bonus} for name, bonus in field.stored.items()]


def _skills(field: FieldView) -> list[Fields]:
    return [{_escaped(name): bonus} for name, bonus in field.stored.items()]


def _entries(field: FieldView) -> list[Fields]:
    entries = common.listed_entries(field)
    return [{"name": _escaped(each.name), "desc": _markdown(each.prose)} for each in entries]


def _introduction(field: FieldView) -> str:
    """Returns the introduction for a field of its own, which is shown only above entries."""
    return "".join(_markdown(each.introduction) for each in field.sections if each.entries)


def _options(field: FieldView) -> list[Fields]:
    return _entries(field)[1:] if _introduction(field) else _entries(field)


MAPPING = FieldMap(
    *common.PICTURES,
    *common.PAGE_LAYOUT,
    # An Obsidian tag can hold no space.
    Written("tags", "tags", lambda field: list(map(slug, field.stored))),
    # Without it, the vault's default layout is used, which may be another game's.
    Written((), "layout", lambda _: "Basic 5e Layout"),
    Written((), "name", lambda field: _escaped(field.monster.name)),
    Written("source", "source", _stored),
    Written("size", "size", _stored),
    Written("type", "type", lambda field: _escaped(common.type_and_subtype(field.monster)[0])),
    Written("type", "subtype", lambda field: _escaped(common.type_and_subtype(field.monster)[1])),
    Written("alignment", "alignment", _stored),
    Written("armor class", "ac", _armor_class),
    Written("hit points", "hp", _hit_points, common.odd_hit_points),
    Written("hit points", "hit_dice", common.hit_dice),
    Written("speed", "speed", _words),
    Written("abilities", "stats", lambda field: [field.stored[name] for name in ABILITIES]),
    Written("saves", "saves", _saves, common.has_remarks),
    Written("skills", "skillsaves", _skills, common.has_remarks),
    Written("vulnerabilities", "damage_vulnerabilities", _words),
    Written("resistances", "damage_resistances", _words),
    Written("immunities", "damage_immunities", _words),
    Written("condition immunities", "condition_immunities", _words),
    Written(("senses", "passive perception"), "senses", _words),
    Written("languages", "languages", _words),
    Written("challenge", "cr", lambda field: field.stored.rating, common.odd_challenge),
    Written(("trait", "entry", *common.IN_TRAITS), "traits", _entries),
    Written("action", "actions", _entries),
    Written("bonus action", "bonus_actions", _entries),
    Written("reaction", "reactions", _entries),
    Written("legendary action", "legendary_description", _introduction),
    Written("legendary action", "legendary_actions", _options),
    Written("mythic action", "mythic_description", _introduction),
    Written("mythic action", "mythic_actions", _options),
    Written("lair action", "lair_actions", _entries),
    Written("regional effect", "regional_effects", _entries),
    Noted(("initiative", "gear", "proficiency", "legendary uses", *common.REMAINS)),
    Noted(("habitat", "treasure", "damage threshold", *common.BOSS_LINES)),
    LeftOut("entry", common.among_traits, common.has_sections),
    common.challenge_losses(common.odd_challenge),
)


def _write(monsters: Sequence[Portable], _title: str) -> Files:
    files: Files = {f"{slug(each.monster.name)}.md": _note(each) for each in monsters}
    for each in monsters:
        files |= story.picture_files((*each.story, *each.secrets))
    return files


def _note(monster: Portable) -> str:
    fields = MAPPING.written(monster)
    # "inline" adds the block to the plugin's bestiary.
    properties = {"statblock": "inline", "tags": fields.pop("tags")}
    note = f"---\n{_yaml(properties)}---\n\n```statblock\n{_yaml(fields)}```\n"
    notes = IN_A_FIELD.story(common.notes(MAPPING, monster), level=2)
    return f"{note}\n{notes}\n" if notes else note


def _yaml(fields: Fields) -> str:
    filled = {key: value for key, value in fields.items() if value not in ("", [], None)}
    return yaml.safe_dump(filled, sort_keys=False, allow_unicode=True, width=sys.maxsize)


EXPORTER = Exporter(MAPPING, _write, OBSIDIAN_ADVICE)
