"""A monster of Open5e's first API, whose fixtures keep lists as JSON inside strings."""

import re
from typing import Any

from statblock.diagnostics.suggest import shorten
from statblock.importers.allowance import refuse_many_spells
from statblock.importers.document import UnreadableError, load_json
from statblock.importers.readers import json_values as values
from statblock.importers.readers.json_values import LINK, NUMBER, Fields, as_list, joined, plain
from statblock.importers.readers.lair_lists import add_introduction
from statblock.importers.readers.open5e.prose import add_entries, add_lore, entry_text
from statblock.importers.readers.shapes import each
from statblock.importers.record import Record
from statblock.model.english import capitalize
from statblock.model.vocabulary import ABILITIES

_MONSTER = {
    **each(object, "slug", "route", "img_main", "created_at", "v2_converted_path"),
    **each(str, "document__slug", "document__title", "document__url", "document__license_url"),
    **each(str, "name", "armor_desc", "hit_dice"),
    **each(NUMBER, *(name.lower() + end for name in ABILITIES.values() for end in ("", "_save"))),
    **each(NUMBER, "armor_class", "hit_points", "challenge_rating", "cr", "perception", "page_no"),
    **each([str], "desc", "legendary_desc", "senses"),
    **each([LINK], "size", "type", "subtype", "group", "alignment", "languages", "environments"),
    **each([LINK], "damage_vulnerabilities", "damage_resistances", "damage_immunities"),
    **each([LINK], "condition_immunities", "spells", "spell_list"),
    **each([(str, {"name": str, "desc": [str]})], *values.SECTION_KEYS),
    "document": (str, each(str, "title", "license", "copyright")),
    "speed": values.SPEED,
    "skills": ({"*": NUMBER}, [str]),
}
_CUT_SHORT = {"sleight": "sleight of hand", "animal": "animal handling"}


def record(stored: Fields, where: str) -> Record:
    unpacked = {key.removesuffix("_json"): _unpacked(key, value) for key, value in stored.items()}
    monster = values.checked(unpacked, _MONSTER)
    get = monster.get
    result = Record(
        where=where,
        name=values.required_name(plain(get("name"))),
        size=capitalize(plain(get("size"))),
        type=values.with_note(creature_type(get("type")), plain(get("subtype"))),
        alignment=plain(get("alignment")),
        armor_class=armor_class(get("armor_class"), get("armor_desc")),
        hit_points=values.hit_points(get("hit_points"), get("hit_dice")),
        speed=values.speeds(get("speed")),
        abilities=values.named_scores(monster),
        saves=values.bonuses({key: get(f"{name.lower()}_save") for key, name in ABILITIES.items()}),
        skills=_skills(monster),
        vulnerabilities=plain(get("damage_vulnerabilities")),
        resistances=plain(get("damage_resistances")),
        immunities=plain(get("damage_immunities")),
        condition_immunities=plain(get("condition_immunities")),
        senses=plain(get("senses")),
        languages=plain(get("languages")),
        challenge=values.challenge(get("challenge_rating", get("cr"))),
        source=_source(monster),
        tags=tags([get("group"), *as_list(get("environments"))]),
        unplaced=values.leftovers(monster, _MONSTER),
    )
    add_introduction(result, "legendary action", entry_text(get("legendary_desc")))
    for key, section in values.SECTION_KEYS.items():
        entries = (item if isinstance(item, dict) else {"desc": item} for item in as_list(get(key)))
        add_entries(result, section, [(plain(e.get("name")), e.get("desc")) for e in entries])
        result.unplaced += values.without_text(get(key, ()))
    add_lore(result, get("desc"))
    result.unplaced += _unmentioned_spells(get("spells") or get("spell_list"), result)
    return result


def _unpacked(key: str, value: Any) -> Any:
    if not key.endswith("_json") or not isinstance(value, str):
        return value
    try:
        return load_json(value.strip() or "null")
    except UnreadableError as problem:
        raise UnreadableError(f"Its {shorten(key)} cannot be read. {problem}") from None


def creature_type(stored: Any) -> str:
    """Only the first letter: "Swarm of Tiny beasts" holds a size."""
    text = plain(stored)
    return text[:1].lower() + text[1:]


def tags(stored: list[Any]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(plain, stored))))


def armor_class(value: Any, description: Any) -> str:
    note = plain(description)
    if note.startswith((f"{value} (", f"{value} in ")):
        return note
    if note.startswith("(") and note.endswith(")"):
        note = note[1:-1]
    return values.with_note(value, note)


def _skills(monster: Fields) -> str:
    stored = monster.get("skills") or {}
    if not isinstance(stored, dict):
        return plain(stored)
    skills = {_CUT_SHORT.get(name.lower(), name.lower()): value for name, value in stored.items()}
    # Some books put the passive score in this field, and others the bonus.
    perception = monster.get("perception")
    if f"passive perception {perception}" not in plain(monster.get("senses")).lower():
        skills.setdefault("perception", perception)
    return values.bonuses(dict(sorted(skills.items())))


def _source(monster: Fields) -> str:
    book = monster["document"] if isinstance(monster.get("document"), dict) else {}
    title = book.get("title") or monster.get("document__title") or monster.get("document__slug")
    page = monster.get("page_no")
    terms = monster.get("document__license_url")
    parts = [
        joined([plain(title), f"page {page}" if page else ""]),
        plain(book.get("license")) or (f"License: {terms}" if terms else ""),
        plain(book.get("copyright")),
    ]
    return joined((part.rstrip(".") for part in parts), ". ")


def _unmentioned_spells(spells: Any, monster: Record) -> list[str]:
    """The list is an index of the entries' text, and gives either names or links."""
    names = [plain(spell).rstrip("/").rpartition("/")[2] for spell in as_list(spells)]
    refuse_many_spells(len(names))
    text = _letters(" ".join(entry.text for entry in monster.entries)) if names else ""
    missing = joined(name.replace("-", " ") for name in names if _letters(name) not in text)
    return [f"Spells: {missing}"] if missing else []


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())
