"""The actor, with bonuses that bring what Foundry works out to the block's numbers."""

from collections.abc import Iterable

from statblock.exporters.foundry.biography import biography, is_natural
from statblock.exporters.foundry.documents import Fields, formula, sheet_rating, stable_id, versions
from statblock.exporters.foundry.items import items, legendary_resistances
from statblock.exporters.foundry.traits import creature_type, size_key, traits
from statblock.exporters.portable import Portable, all_hit_dice
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.model.statistics import Measure
from statblock.model.vocabulary import ABILITIES, SENSES, SKILLS, SPEEDS
from statblock.rules.numbers import modifier, proficiency_bonus

_IRREGULAR_SKILL_KEYS = {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight of hand": "slt",
}
_SQUARES = {"tiny": 0.5, "lg": 2, "huge": 3, "grg": 4}


def actor(portable: Portable, stem: str) -> Fields:
    monster, actor_id = portable.monster, stable_id(stem)
    rating, squares = sheet_rating(monster), _SQUARES.get(size_key(monster), 1)
    challenge = None if rating is None else float(rating) if 0 < rating < 1 else int(rating)
    return {
        "_id": actor_id,
        "name": monster.name,
        "type": "npc",
        "system": {
            "abilities": _abilities(monster),
            "skills": _skills(monster),
            "attributes": _attributes(monster),
            "details": {
                "biography": {"value": biography(portable), "public": ""},
                "alignment": monster.alignment,
                "type": creature_type(monster),
                "cr": challenge,
            },
            "traits": traits(portable),
            "resources": _resources(portable),
            "source": {"custom": monster.source, "rules": portable.block.style},
        },
        "prototypeToken": {
            "name": monster.name,
            "width": squares,
            "height": squares,
            "disposition": -1,
            "bar1": {"attribute": "attributes.hp"},
        },
        "items": items(portable, actor_id),
        "effects": [],
        "_stats": versions(),
    }


def _training(monster: Monster, above_modifier: int, most: int) -> tuple[int, str]:
    """How many times the proficiency bonus counts, and the rest. Foundry takes it from the CR."""
    rating = sheet_rating(monster)
    proficiency = proficiency_bonus(rating)
    times = 0 if rating is None else max(0, min(most, above_modifier // proficiency))
    return times, str(above_modifier - times * proficiency or "")


def _abilities(monster: Monster) -> Fields:
    fields: Fields = {}
    for ability in ABILITIES:
        bare = modifier(monster.abilities[ability])
        times, rest = _training(monster, monster.saves.get(ability, bare) - bare, 1)
        fields[ability] = {
            "value": monster.abilities[ability],
            "proficient": times,
            # A zero marks a save that is listed though it adds nothing.
            "bonuses": {"save": rest or "0" * (ability in monster.saves and not times)},
        }
    return fields


def _skills(monster: Monster) -> Fields:
    fields = {}
    for name, ability in SKILLS.items():
        bare = modifier(monster.abilities[ability])
        total = monster.skills.get(name, bare)
        times, rest = _training(monster, total - bare, 2)
        passive = monster.passive_perception - 10 - total if name == "perception" else 0
        fields[_IRREGULAR_SKILL_KEYS.get(name, name[:3])] = {
            "ability": ability,
            "value": times,
            "bonuses": {
                "check": rest or "0" * (name in monster.skills and not times),
                "passive": str(passive or ""),
            },
        }
    return fields


def _attributes(monster: Monster) -> Fields:
    points, dexterity = monster.hit_points, modifier(monster.abilities["dex"])
    roll = all_hit_dice(monster)
    dice = formula(roll) if roll else ""
    armor = monster.armor_class.value
    method = "default" if armor is None else "natural" if is_natural(monster) else "flat"
    speeds = {name: str(feet) for name, feet in _unhurt(monster.speeds, SPEEDS).items()}
    hovers = any("hover" in plain(speed.note).lower() for speed in monster.speeds)
    initiative = monster.initiative.bonus if monster.initiative else dexterity
    casting = (entry.spellcasting.ability for entry in monster.entries if entry.spellcasting)
    return {
        "ac": {"calc": method, "flat": armor},
        "hp": {"value": points.total or 0, "max": points.total or 0, "formula": dice},
        "init": {"bonus": str(initiative - dexterity or "")},
        "movement": {"walk": "0"} | speeds | {"units": "ft", "hover": hovers},
        "senses": {"ranges": _unhurt(monster.senses, SENSES), "units": "ft"},
        "spellcasting": next(casting, ""),
    }


def _unhurt(measures: Iterable[Measure], known: tuple[str, ...]) -> dict[str, int]:
    """Of each kind, the first that holds before any harm is done."""
    feet: dict[str, int] = {}
    for measure in measures:
        holds = all(
            each.test == "left" or (each.test == "pool" and each.number == 1)
            for each in measure.key
        )
        if holds and measure.name in known and measure.feet is not None:
            feet.setdefault(measure.name, measure.feet)
    return feet


def _resources(portable: Portable) -> Fields:
    monster = portable.monster
    kinds = {entry.section for entry in monster.entries}
    actions = monster.legendary_uses.uses if kinds & {"legendary action", "mythic action"} else 0
    resistances = max(map(legendary_resistances, monster.entries), default=0)
    # Under the 2024 rules a lair adds experience and legendary uses, and is not for lair actions.
    if portable.block.style == "2024":
        lair = bool(monster.challenge.lair_xp or monster.legendary_uses.in_lair)
    else:
        lair = "lair action" in kinds
    return {
        "legact": {"max": actions, "spent": 0},
        "legres": {"max": resistances, "spent": 0},
        "lair": {"value": lair, "initiative": 20 if "lair action" in kinds else None},
    }
