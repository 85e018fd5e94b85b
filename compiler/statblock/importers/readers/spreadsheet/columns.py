"""What a column's title means."""

import re
from collections.abc import Sequence

from msgspec import Struct

from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import ITEM_LISTS
from statblock.model.vocabulary import ABILITIES, SENSES, SKILLS, SPEEDS

# Each plain list's titles besides its own name. A column may fill another field too, such as tags.
_LIST_SYNONYMS = {
    "gear": "equipment",
    "languages": "language",
    "habitat": "habitats, environment, environments, terrain",
}
_SYNONYMS = {
    "name": "monster, creature, monster name, creature name, npc, npc name",
    "size": "creature size, monster size",
    "type": "creature type, monster type, race, kind, size type, meta",
    "subtype": "subtypes, descriptive tags, type tags, subrace",
    "alignment": "align",
    "armor_class": "ac, armour class",
    "armor": "armour, armor desc, armor description, armor type, ac type, ac note, ac notes",
    "initiative": "init, initiative bonus, initiative modifier, init bonus",
    "hit_points": "hp, health, max hp, hp max, average hp, avg hp, hp number, hitpoint",
    "hit_dice": "hd, hit die, hp dice, hp formula, hit points roll",
    "damage_threshold": "threshold, dt, dmg threshold",
    "speed": "speeds, movement, move",
    "walk": "walking, walking speed, base speed, speed base number",
    "fly": "flying, flying speed",
    "swim": "swimming, swimming speed",
    "climb": "climbing, climbing speed",
    "burrow": "burrowing, burrowing speed",
    "hover": "",
    "saves": "saving throws, saving throw, save, sav throws",
    "skills": "skill",
    "vulnerabilities": "vulnerability, vulnerable, damage vulnerabilities, damage vulnerability",
    "resistances": "resistance, resist, resists, damage resistances, damage resistance",
    "immunities": "immunity, immune, damage immunities, damage immunity",
    "condition immunities": "condition immunity, condition immune, cond immunities",
    "senses": "sense",
    "passive": "passive perception, pp",
    "challenge": "cr, challenge rating",
    "xp": "experience, experience points, exp",
    "proficiency": "pb, proficiency bonus, prof, prof bonus",
    "own_lines": "other lines",
    "legendary_uses": "legendary action uses, legendary action count",
    "legendary_introduction": "legendary desc, legendary description",
    "lore": "description, desc, flavor, flavour, flavor text, background",
    "source": "book, sourcebook, document, document title, reference",
    "page": "page no, page number, pg",
    "credit": "author, license, licence, copyright, publisher",
    "tags": "tag, environment, environments, habitat, habitats, terrain, category, group, family",
    "full_text": "stat block, stat block text",
    "bookkeeping": "id, slug, index, key, uid, row, no, document slug",
    "trait": "special abilities, special ability, special traits, features, feature, abilities",
    "action": "attacks, attack",
    "legendary action": "legendary",
    "lair action": "lair",
}
_ENTRY_PART = re.compile(r"(\D{1,30})(\d{0,2})(name|title|text|description|desc|effect|)")


def _key(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())


def _fields_by_title() -> dict[str, str]:
    titles = {field: [field, *others.split(", ")] for field, others in _SYNONYMS.items()}
    for ability, word in ABILITIES.items():
        for field, patterns in (
            (ability, ("{}", "{} score")),
            (f"{ability} save", ("{} save", "{} saving throw", "save {}")),
            (f"{ability} modifier", ("{} mod", "{} modifier")),
        ):
            titles[field] = [each.format(name) for each in patterns for name in (ability, word)]
    for speed in SPEEDS:
        titles[speed] += [f"{speed} speed", f"speed {speed}"]
    for word in (*SKILLS, *SENSES):
        titles[word] = [word]
    for section, heading in SECTION_HEADINGS.items():
        if heading:
            titles.setdefault(section, [section]).append(heading)
    return {_key(title): field for field, each in titles.items() for title in each if title}


_LISTS = {
    _key(title): field
    for field in ITEM_LISTS
    for title in (field, *_LIST_SYNONYMS.get(field, field).split(", "))
}
_FIELDS = _LISTS | _fields_by_title()
_STATISTICS = {
    *("size", "type", "alignment", "armor_class", "hit_points", "speed", "challenge"),
    *(*ABILITIES, "trait", "action"),
}
# Tables of spells and items have a name, a type and a size too.
_ONLY_OF_MONSTERS = {"armor_class", "hit_points", "challenge", "str", "action"}


class Column(Struct, frozen=True):
    title: str
    field: str = ""
    """Empty if the title is unknown."""
    names_entry: bool = False
    """Whether it names the text in a column after it, as "Action 1 Name" does."""
    plain_list: str = ""
    """The plain list that it fills, if any."""


def column(title: str) -> Column:
    title = " ".join(title.split()).lstrip("'")
    if title == "#":
        return Column(title, "bookkeeping")
    for key in (_key(title[:80].removesuffix("_json")), _key(re.split(r"[(\[]", title[:80])[0])):
        if key in _FIELDS:
            return Column(title, _FIELDS[key], plain_list=_LISTS.get(key, ""))
        part = _ENTRY_PART.fullmatch(key) if re.search(r"\d", key) else None
        stem, suffix = (part[1], part[3]) if part else (key.removesuffix("name"), "name")
        if not part and stem == key:
            stem, suffix = re.sub("(text|description|desc)$", "", key), ""
        if _FIELDS.get(stem) in SECTION_HEADINGS:
            return Column(title, _FIELDS[stem], suffix in ("name", "title"))
    return Column(title)


def header(cells: Sequence[str]) -> list[Column] | None:
    """Returns the columns, or None unless these cells are the titles of a table of monsters."""
    if not any(_FIELDS.get(_key(cell[:80].partition("(")[0])) == "name" for cell in cells):
        return None
    columns = [column(cell) for cell in cells]
    fields = {each.field for each in columns}
    enough = len(fields & _STATISTICS) >= 2 or "challenge" in fields
    return columns if "full_text" in fields or (enough and fields & _ONLY_OF_MONSTERS) else None
