"""The values on an actor's sheet.

Numbers have bonuses that bring what Foundry works out to those of the block. Size, type, defenses
and languages are dnd5e's keys where it has them, and words where not.
"""

import re

from statblock.exporters import common
from statblock.exporters.foundry.uses import has_lair_bonus, legendary_resistances
from statblock.exporters.portable import FieldView
from statblock.exporters.target import Fields
from statblock.model.entry_kinds import LEGENDARY_SECTIONS
from statblock.model.fields import DEFENSE_FIELDS
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.model.vocabulary import (
    ABILITIES,
    CREATURE_TYPES,
    LANGUAGES,
    SENSES,
    SIZES,
    SKILLS,
    SPEEDS,
)
from statblock.rules.numbers import experience, modifier, proficiency_bonus
from statblock.wording.armor import is_natural_armor
from statblock.wording.statistics import defense_words, rating_of

_IRREGULAR_SKILL_KEYS = {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight of hand": "slt",
}
_KNOWN_MEASURES = {"speed": SPEEDS, "senses": SENSES}
SIZE_KEYS = dict(zip(SIZES, ("tiny", "sm", "med", "lg", "huge", "grg"), strict=True))
_LANGUAGE_KEYS = {name: name.split()[0].lower() for name in LANGUAGES}
_LANGUAGE = re.compile(r"([\w ]+)(?:[,;] |$)")
_PHYSICAL = {"bludgeoning", "piercing", "slashing"}
_NONMAGICAL = re.compile(
    r"from nonmagical (?:attacks|weapons)(?: that aren['’]t (silvered|adamantine))?"
)


def _training(monster: Monster, above_modifier: int, most: int, listed: bool) -> tuple[int, str]:
    """Returns how often the rating's proficiency bonus counts, and the rest."""
    rating = rating_of(monster)
    proficiency = proficiency_bonus(rating)
    times = 0 if rating is None else max(0, min(most, above_modifier // proficiency))
    rest = above_modifier - times * proficiency
    # A zero marks one that is listed though it adds nothing.
    return times, str(rest) if rest or (listed and not times) else ""


def abilities(field: FieldView) -> Fields:
    monster, fields = field.monster, {}
    for ability in ABILITIES:
        score, bare = monster.abilities[ability], modifier(monster.abilities[ability])
        above = monster.saves.get(ability, bare) - bare
        times, rest = _training(monster, above, 1, ability in monster.saves)
        fields[str(ability)] = {"value": score, "proficient": times, "bonuses": {"save": rest}}
    return fields


def skills(field: FieldView) -> Fields:
    monster, fields = field.monster, {}
    for name, ability in SKILLS.items():
        bare = modifier(monster.abilities[ability])
        total = monster.skills.get(name, bare)
        times, rest = _training(monster, total - bare, 2, name in monster.skills)
        passive = monster.passive_perception - 10 - total if name == "perception" else 0
        fields[_IRREGULAR_SKILL_KEYS.get(name, name[:3])] = {
            "ability": ability,
            "value": times,
            "bonuses": {"check": rest, "passive": str(passive or "")},
        }
    return fields


def odd_skills(field: FieldView) -> bool:
    return common.has_remarks(field) or bool(field.stored.keys() - SKILLS.keys())


def armor_class(field: FieldView) -> Fields:
    value = field.stored.value
    method = "default" if value is None else "natural" if _is_natural(field) else "flat"
    return {"calc": method, "flat": value}


def odd_armor(field: FieldView) -> bool:
    options = field.stored.options
    remarked = any(each.key or (each.note and not _is_natural(field)) for each in options)
    return bool(field.quoted) or len(options) > 1 or remarked


def _is_natural(field: FieldView) -> bool:
    return is_natural_armor(tuple(run for option in field.stored.options for run in option.note))


def hit_points(field: FieldView) -> Fields:
    total = field.stored.total or 0
    return {"value": total, "max": total, "formula": common.hit_dice(field)}


def initiative(field: FieldView) -> str:
    return str(common.initiative_beyond_dexterity(field) or "")


def movement(field: FieldView) -> Fields:
    speeds = {name: str(feet) for name, feet in _unhurt(field).items()}
    hovers = any("hover" in plain(speed.note).lower() for speed in field.stored)
    return {"walk": "0"} | speeds | {"units": "ft", "hover": hovers}


def senses(field: FieldView) -> Fields:
    return {"ranges": _unhurt(field), "units": "ft"}


def _unhurt(field: FieldView) -> dict[str, int]:
    """Returns, of each kind of speed or sense, the first that holds before any harm is done."""
    feet: dict[str, int] = {}
    for measure in field.stored:
        holds = all(
            each.test in ("left", "off") or (each.test == "pool" and each.number == 1)
            for each in measure.key
        )
        if holds and measure.name in _KNOWN_MEASURES[field.names[0]] and measure.feet is not None:
            feet.setdefault(measure.name, measure.feet)
    return feet


def odd_measures(field: FieldView) -> bool:
    known = _KNOWN_MEASURES[field.names[0]]
    return bool(field.quoted) or any(
        each.key or each.note or each.name not in known for each in field.stored
    )


def spellcasting(field: FieldView) -> str:
    entries = field.monster.entries
    return next((entry.spellcasting.ability for entry in entries if entry.spellcasting), "")


def challenge(field: FieldView) -> float | None:
    rating = rating_of(field.monster)
    return None if rating is None else float(rating) if 0 < rating < 1 else int(rating)


def odd_challenge(field: FieldView) -> bool:
    return field.stored.rating is None or common.odd_challenge(field)


def holds_lair_xp(field: FieldView) -> bool:
    """Returns whether it is the XP that Foundry gives a lair: that of the rating plus one."""
    rating = rating_of(field.monster)
    in_foundry = experience(rating + 1) if rating is not None and has_lair_bonus(field) else None
    return field.monster.challenge.lair_xp == in_foundry


def resources(field: FieldView) -> Fields:
    monster = field.monster
    kinds = {entry.section for entry in monster.entries}
    actions = monster.legendary_uses.uses if kinds & {*LEGENDARY_SECTIONS} else 0
    resistances = max(map(legendary_resistances, monster.entries), default=0)
    lair = has_lair_bonus(field) if field.voice.modern else "lair action" in kinds
    return {
        "legact": {"max": actions, "spent": 0},
        "legres": {"max": resistances, "spent": 0},
        "lair": {"value": lair, "initiative": 20 if "lair action" in kinds else None},
    }


def size(field: FieldView) -> str:
    return SIZE_KEYS.get(field.stored.partition(" ")[0], "med")


def creature_type(field: FieldView) -> Fields:
    kind, subtype = common.type_and_subtype(field.monster)
    fields = {"value": "custom", "custom": kind, "subtype": subtype, "swarm": ""}
    if swarm := re.fullmatch(r"swarm of (\w+) (\w+)", kind, re.I):
        member = re.sub("ies$", "y", swarm[2].lower()).removesuffix("s")
        if member in CREATURE_TYPES and swarm[1].title() in SIZE_KEYS:
            return fields | {"value": member, "custom": "", "swarm": SIZE_KEYS[swarm[1].title()]}
    if kind.lower() in CREATURE_TYPES and kind.lower() != "swarm":
        return fields | {"value": kind.lower(), "custom": ""}
    return fields


def defenses(field: FieldView) -> Fields:
    """Returns keys and words. Foundry applies a key always, so one with a condition is words."""
    groups, known = field.stored, DEFENSE_FIELDS[field.names[0]].suggestions
    always = [group for group in groups if not group.key and not group.qualifier]
    keys = [kind for group in always for kind in group.types if kind in known]
    words = [kind for group in always for kind in group.types if kind not in known]
    fields: Fields = {"value": keys}
    has_physical = not _PHYSICAL.isdisjoint(keys)
    for group in groups:
        bypass = not group.key and _NONMAGICAL.fullmatch(plain(group.qualifier))
        # One list of exceptions serves all three physical types.
        if bypass and _PHYSICAL.issuperset(group.types) and not has_physical:
            has_physical = bool(group.types)
            keys += group.types
            fields["bypasses"] = ["mgc", *([bypass[1][:3]] if bypass[1] else [])]
        elif group.key or group.qualifier:
            words.append(plain(defense_words(field.voice, [group])))
    return fields | {"custom": "; ".join(words)}


def languages(field: FieldView) -> Fields:
    line = field.printed if field.words else ""
    keys, end = [], 0
    # Once other words begin, as in "understands Common, Elvish and Orc", the rest belongs to them.
    while (first := _LANGUAGE.match(line, end)) and first[1] in _LANGUAGE_KEYS:
        keys.append(_LANGUAGE_KEYS[first[1]])
        end = first.end()
    return {"value": keys, "custom": line[end:]}
