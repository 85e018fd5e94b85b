"""Improved Initiative: one file in the shape of the app's own export of a library."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from statblock.exporters import fixed_fields
from statblock.exporters.field_markdown import markdown
from statblock.exporters.fixed_fields import line_words
from statblock.exporters.portable import Portable
from statblock.exporters.target import Exported, Exporter
from statblock.model.english import title_case
from statblock.model.prose import Paragraph, Run
from statblock.model.slug import slug
from statblock.model.vocabulary import ABILITIES
from statblock.rules.numbers import modifier

_SECTIONS = {
    "trait": "Traits",
    "action": "Actions",
    "bonus action": "BonusActions",
    "reaction": "Reactions",
    "legendary action": "LegendaryActions",
    "mythic action": "MythicActions",
}
# Up to a comma that is not inside parentheses.
_ITEM = re.compile(r"((?:\([^()]*+\)|(?!, ).)++)(?:, )?")


def export(portables: Sequence[Portable], title: str) -> Exported:
    # The same monster keeps its id, so importing it again replaces it.
    ids = [f"{slug(title)}-{slug(each.monster.name)}" for each in portables]
    library: dict[str, Any] = {"Creatures": ids}
    left_out = []
    for portable, identifier in zip(portables, ids, strict=True):
        library[f"Creatures.{identifier}"] = _creature(portable, identifier)
        left_out += [(portable.monster.name, what) for what in _losses(portable)]
    content = json.dumps(library, indent=2, ensure_ascii=False) + "\n"
    return Exported({f"{slug(title)}.json": content.encode()}, left_out)


def _losses(portable: Portable) -> Iterator[str]:
    yield from fixed_fields.losses(portable, _SECTIONS)
    if portable.monster.hit_points.total is None:
        yield "hit points that are not a number, so they are 0 with a note"
    if portable.monster.armor_class.value is None:
        yield "an armor class that is not a number, so it is 0 with a note"


def _creature(portable: Portable, identifier: str) -> dict[str, Any]:
    """Names and statistics are shown as they stand. Only entries and notes are Markdown."""
    monster, defenses = portable.monster, fixed_fields.defenses(portable)
    dexterity = modifier(monster.abilities["dex"])
    tags = Paragraph((Run("Tags:", bold=True), Run(f" {', '.join(monster.tags)}")))
    return {
        "Id": identifier,
        "Version": "0.0.0",  # What the app puts when it does not know its own version.
        "Name": monster.name,
        "Path": "",
        "Source": monster.source,
        "Type": portable.block.subtitle,
        "HP": _with_notes(monster.hit_points.total, line_words(portable, "Hit Points", "HP")),
        "AC": _with_notes(monster.armor_class.value, line_words(portable, "Armor Class", "AC")),
        # The app adds the Dexterity modifier itself.
        "InitiativeModifier": monster.initiative.bonus - dexterity if monster.initiative else 0,
        "Speed": _items(line_words(portable, "Speed")),
        "Abilities": {name.title(): monster.abilities[name] for name in ABILITIES},
        "DamageVulnerabilities": _items(defenses["vulnerabilities"]),
        "DamageResistances": _items(defenses["resistances"]),
        "DamageImmunities": _items(defenses["immunities"]),
        "ConditionImmunities": _items(defenses["condition_immunities"]),
        "Saves": [_bonus(*pair) for pair in monster.saves.items()],
        "Skills": [_bonus(*pair) for pair in monster.skills.items()],
        "Senses": _items(line_words(portable, "Senses")),
        "Languages": _items(line_words(portable, "Languages")),
        "Challenge": monster.challenge.rating or "",
        **_sections(portable),
        "Description": markdown((*fixed_fields.notes(portable), *[tags] * bool(monster.tags))),
        "Player": "",
        "ImageURL": "",
    }


def _with_notes(value: int | None, line: str) -> dict[str, Any]:
    number, _, rest = line.partition(" ")
    return {"Value": value or 0, "Notes": rest if number == str(value) else f"({line})"}


def _items(line: str) -> list[str]:
    return _ITEM.findall(line)


def _bonus(name: str, bonus: int) -> dict[str, Any]:
    return {"Name": title_case(name), "Modifier": bonus}


def _sections(portable: Portable) -> dict[str, list[dict[str, str]]]:
    # The app expects its lists to be there, and prints no heading for an empty one.
    lists: dict[str, list[dict[str, str]]] = {key: [] for key in _SECTIONS.values()}
    for section in fixed_fields.fitted_sections(portable, _SECTIONS):
        named = [("", section.introduction)] * bool(section.introduction)
        named += [(entry.title, entry.prose) for entry in section.entries]
        lists[_SECTIONS[section.kind]] = [
            {"Name": name, "Content": markdown(prose), "Usage": ""} for name, prose in named
        ]
    return lists


EXPORTER = Exporter(export)
