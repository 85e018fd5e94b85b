"""Fills in everything above an actor's traits."""

import re
from typing import Any

from statblock.importers.loose.lines import dice_sum, plus, rolled
from statblock.importers.loose.values import Fields, joined, whole, with_note
from statblock.importers.readers.formula import work_out
from statblock.importers.readers.foundry.actor import Actor
from statblock.importers.readers.foundry.stored import (
    LANGUAGE_NAMES,
    SIZE_NAMES,
    SKILL_NAMES,
    WEAPON_MATERIALS,
    at,
    keys_at,
    text_at,
)
from statblock.importers.record import Record
from statblock.model.english import fold, listed, plural, title_case
from statblock.model.vocabulary import ABILITIES, SENSES, SPEEDS
from statblock.rules import numbers

_PHYSICAL = ("bludgeoning", "piercing", "slashing")

# The base, the abilities added to it, and the note.
_UNARMORED = {
    "mage": (13, ("dex",), "mage armor"),
    "draconic": (13, ("dex",), "natural armor"),
    "unarmoredMonk": (10, ("dex", "wis"), "unarmored defense"),
    "unarmoredBarb": (10, ("dex", "con"), "unarmored defense"),
    "unarmoredBard": (10, ("dex", "cha"), "unarmored defense"),
}


def statistics(actor: Actor, where: str) -> Record:
    size = actor.text("traits.size")
    _note_the_rest(actor)
    treasure = keys_at(actor.system, "details.treasure.value")
    return Record(
        where=where,
        name=actor.name,
        size=SIZE_NAMES.get(size, size),
        type=_type(actor),
        alignment=actor.text("details.alignment").lower(),
        armor_class=_armor_class(actor),
        initiative=_initiative(actor),
        hit_points=_hit_points(actor),
        damage_threshold=str(max(0, actor.number("attributes.hp.dt")) or ""),
        speed=_speed(actor),
        abilities={ability: actor.score(ability) for ability in ABILITIES},
        saves=joined(
            f"{ability.title()} {plus(actor.save(ability))}"
            for ability in ABILITIES
            if actor.save(ability) != actor.modifier(ability)
            or actor.text(f"abilities.{ability}.bonuses.save") == "0"
        ),
        skills=joined(
            f"{title_case(SKILL_NAMES.get(key, key))} {plus(actor.skill(key))}"
            for key in sorted(at(actor.system, "skills") or {}, key=lambda k: SKILL_NAMES.get(k, k))
            if actor.skill(key) != actor.modifier(actor.skill_ability(key))
            or actor.text(f"skills.{key}.bonuses.check") == "0"
        ),
        vulnerabilities=_defenses(actor, "dv"),
        resistances=_defenses(actor, "dr"),
        immunities=_defenses(actor, "di"),
        condition_immunities=_defenses(actor, "ci"),
        senses=_senses(actor),
        languages=_languages(actor),
        challenge=_challenge(actor),
        source=_source(at(actor.system, "source", "details.source")),
        tags=_habitats(actor),
        lists={"habitat": joined(_habitats(actor)), "treasure": joined(treasure)},
    )


def _type(actor: Actor) -> str:
    kind = actor.text("details.type.value", "details.type")
    if kind in ("custom", ""):
        kind = actor.text("details.type.custom")
    if swarm := actor.text("details.type.swarm"):
        members = kind if kind == "undead" else plural(kind)
        kind = f"swarm of {SIZE_NAMES.get(swarm, swarm)} {members}"
    subtype = actor.text("details.type.subtype").lower()
    return f"{kind} ({subtype})" if subtype else kind


def _initiative(actor: Actor) -> str:
    bonus = actor.modifier(actor.text("attributes.init.ability") or "dex")
    bonus += actor.number("attributes.init.bonus") + actor.number("attributes.init.value")
    return "" if bonus == actor.modifier("dex") else f"{plus(bonus)} ({10 + bonus})"


def _hit_points(actor: Actor) -> str:
    roll = actor.total(actor.text("attributes.hp.formula"))
    if not actor.text("attributes.hp.max", "attributes.hp.value"):
        return rolled(roll.dice, roll.bonus) if roll.dice or roll.bonus else ""
    points = actor.number("attributes.hp.max", "attributes.hp.value")
    return f"{points} ({dice_sum(roll.dice, roll.bonus)})" if roll.dice else str(points)


def _distance(actor: Actor, group: str, name: str) -> str:
    paths = (f"attributes.{group}.{holder}{name}" for holder in ("ranges.", "speeds.", ""))
    amount = actor.total(actor.text(*paths)).number
    units = actor.text(f"attributes.{group}.units") or "ft"
    return f"{amount:g} {units}." if amount else ""


def _speed(actor: Actor) -> str:
    if not at(actor.system, "attributes.movement"):
        return joined(map(actor.text, ("attributes.speed.value", "attributes.speed.special")))
    speeds = [_distance(actor, "movement", "walk") or "0 ft."]
    for mode in SPEEDS[1:]:
        if distance := _distance(actor, "movement", mode):
            hovers = mode == "fly" and at(actor.system, "attributes.movement.hover")
            speeds.append(f"{mode} {distance}{' (hover)' if hovers else ''}")
    return joined([*speeds, actor.text("attributes.movement.special")])


def _senses(actor: Actor) -> str:
    senses = [f"{name} {far}" for name in SENSES if (far := _distance(actor, "senses", name))]
    special = actor.text("attributes.senses.special", "traits.senses")
    text = joined([joined(senses), special], " " if special.startswith("(") else ", ")
    if "passive perception" in text.lower():
        return text
    return joined([text, f"passive Perception {actor.passive('prc')}"])


def _defenses(actor: Actor, key: str) -> str:
    kinds = [kind for kind in keys_at(actor.system, f"traits.{key}.value") if kind != "custom"]
    bypasses = keys_at(actor.system, f"traits.{key}.bypasses")
    if "physical" in kinds:
        kinds, bypasses = [*(kind for kind in kinds if kind != "physical"), *_PHYSICAL], ["mgc"]
    physical = [kind for kind in _PHYSICAL if kind in kinds and bypasses]
    clause = ""
    if physical:
        clause = f"{listed(physical)} from {'nonmagical ' if 'mgc' in bypasses else ''}attacks"
        if materials := [WEAPON_MATERIALS.get(name, name) for name in bypasses if name != "mgc"]:
            clause += f" that aren't {listed(materials, 'or')}"
    plain = joined(LANGUAGE_NAMES.get(kind, kind) for kind in kinds if kind not in physical)
    return joined([plain, clause, actor.text(f"traits.{key}.custom")], "; ")


def _languages(actor: Actor) -> str:
    custom = actor.text("traits.languages.custom").strip("; ")
    keys = keys_at(actor.system, "traits.languages.value")
    names = [LANGUAGE_NAMES.get(key, key.title()) for key in keys]
    said = set(re.findall(r"\w+", fold(custom)))
    known = joined(name for name in names if fold(name) not in said)
    text = joined([known, custom], " " if custom.startswith(("(", "plus ")) else ", ")
    ways = (
        f"{name} {reach['value']} {reach.get('units', 'ft')}."
        for name, reach in (at(actor.system, "traits.languages.communication") or {}).items()
        if reach.get("value", "0") != "0" and name not in said
    )
    return joined([text, *ways])


def _challenge(actor: Actor) -> str:
    if actor.rating is None:
        return actor.text("details.cr")
    usual, in_lair = numbers.experience(actor.rating), numbers.lair_experience(actor.rating)
    if actor.has_lair_bonus and usual and in_lair:
        return f"{actor.rating} (XP {usual:,}, or {in_lair:,} in lair)"
    return str(actor.rating)


def _source(source: Any) -> str:
    if not isinstance(source, dict):
        return str(source or "")
    page = text_at(source, "page")
    book = text_at(source, "custom") or joined([text_at(source, "book"), page and f"page {page}"])
    return joined([book, text_at(source, "license")])


def _habitats(actor: Actor) -> list[str]:
    places = [
        joined([text_at(place, "type"), text_at(place, "subtype")], ": ")
        for place in at(actor.system, "details.habitat.value") or []
    ]
    places += re.split("[,;]", actor.text("details.habitat.custom"))
    places += re.split("[,;]", actor.text("details.environment"))
    return list(dict.fromkeys(place.strip().lower() for place in places if place.strip()))


def _note_the_rest(actor: Actor) -> None:
    def amounts(path: str) -> str:
        return joined(f"{n} {name}" for name, n in (at(actor.system, path) or {}).items() if n)

    rest = {
        "Coins": amounts("currency"),
        "Damage taken changes by": amounts("traits.dm.amount"),
        "Tools": joined(at(actor.system, "tools") or {}),
    } | {key.title(): actor.text(f"details.{key}") for key in ("ideal", "bond", "flaw")}
    actor.unplaced += [f"{label}: {text}" for label, text in rest.items() if text]


def _armor_kind(item: Fields) -> str:
    return text_at(item, "system.type.value", "system.armor.type")


def _equipped(actor: Actor, *kinds: str) -> Fields | None:
    equipment = (item for item in actor.items if item.get("type") == "equipment")
    return next(
        (i for i in equipment if at(i, "system.equipped") and _armor_kind(i) in kinds), None
    )


def _worth(actor: Actor, item: Fields | None) -> int:
    paths = ("system.armor.value", "system.armor.magicalBonus")
    return sum(actor.total(text_at(item, path)).bonus for path in paths)


def _armor_class(actor: Actor) -> str:
    """Works out armor class from the chosen calculation and what the actor has equipped."""
    method = actor.text("attributes.ac.calc")
    flat = actor.number("attributes.ac.flat", "attributes.ac.value")
    # Foundry takes a calculation that it does not know to be flat.
    if method == "flat" or (flat and method not in ("default", "natural", "custom", *_UNARMORED)):
        return str(flat)
    armor, shield = _equipped(actor, "light", "medium", "heavy"), _equipped(actor, "shield")
    base = _worth(actor, armor) if armor else 10
    dexterity, cap = actor.modifier("dex"), at(armor, "system.armor.dex")
    if armor and _armor_kind(armor) == "heavy":
        dexterity = 0
    elif cap is not None:
        dexterity = min(dexterity, whole(cap))
    total, note = base + dexterity, text_at(armor, "name").lower()
    if method == "natural":
        if not armor or flat != total:
            note = "natural armor" if flat > 10 + actor.modifier("dex") else ""
        total = flat
    elif method in _UNARMORED:
        start, abilities, note = _UNARMORED[method]
        total = start + sum(map(actor.modifier, abilities))
    elif method == "custom":
        formula = actor.text("attributes.ac.formula")
        parts = {"armor": base, "base": base, "dex": dexterity, "flat": flat}
        known = {f"attributes.ac.{name}": value for name, value in parts.items()}
        if custom := work_out(formula, lambda path: known.get(path, actor.variable(path))):
            total = custom.bonus
        else:
            actor.doubts.append(f"An armor class formula that could not be worked out: {formula}")
    total += _worth(actor, shield) + actor.number("attributes.ac.bonus")
    note = "" if actor.is_2024 else joined([note, text_at(shield, "name").lower()])
    return with_note(total, note)
