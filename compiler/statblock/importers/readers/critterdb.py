"""CritterDB: one creature, a list of them, or a bestiary."""

import re
from collections.abc import Iterator
from typing import Any

from statblock.diagnostics.suggest import shorten
from statblock.importers.document import (
    NOT_IN_OTHER_TOOLS,
    Document,
    Reader,
    Result,
    each_record,
)
from statblock.importers.loose import lines, values
from statblock.importers.loose.entries import EntryPlacer, add_introduction
from statblock.importers.loose.names import name_as_shown
from statblock.importers.loose.notes import keep_leftovers, take_notes
from statblock.importers.loose.stored import without_placeholders
from statblock.importers.loose.values import Fields, as_list, leftovers, plain, with_note
from statblock.importers.readers.shapes import NUMBER, checked, each, only
from statblock.importers.readers.srd_json import named_scores
from statblock.importers.record import Record
from statblock.importers.requirements import required_name
from statblock.model.english import capitalize
from statblock.model.entry_kinds import SectionKind
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS, SKILLS
from statblock.rules import numbers

_SECTIONS: dict[str, SectionKind] = {
    "additionalAbilities": "trait",
    "actions": "action",
    "bonusActions": "bonus action",
    "reactions": "reaction",
    "legendaryActions": "legendary action",
}
_LISTS = {
    "vulnerabilities": "damageVulnerabilities",
    "resistances": "damageResistances",
    "immunities": "damageImmunities",
    "condition immunities": "conditionImmunities",
    "languages": "languages",
}
_HIT_DICE = numbers.HIT_DIE | {"Fine": 4, "Diminutive": 4, "Colossal": 20, "Colossal+": 20}
_BONUS = {"value": float, "modifier": float, "proficient": bool}
_ENTRY = only(each(str, "name", "description"), "_id", "descriptionHtml")
_STATS = {
    **each(str, "size", "race", "alignment", "armorType", "legendaryActionsDescription"),
    **each(NUMBER, "armorClass", "hitPoints", "challengeRating", "experiencePoints"),
    **each(float, "numHitDie", "hitDieSize", "proficiencyBonus", "legendaryActionsPerRound"),
    **each([str], "speed", "senses", *_LISTS.values()),
    **each([_ENTRY], *_SECTIONS),
    "abilityScores": {"*": str},
    "savingThrows": [only({"ability!": str, **_BONUS}, "_id", "modifierStr")],
    "skills": [only({"name!": str, **_BONUS}, "_id", "modifierStr")],
    "passivePerception": NUMBER,
    # The site works these out from the others.
    **each(object, "armorTypeStr", "abilityScoreModifiers", "abilityScoreStrs", "hitPointsStr"),
    **each(object, "extraHealthFromConstitution", "challengeRatingStr", "_id"),
    "legendaryActionsDescriptionHtml": object,
}
_FLAVOR = {
    **each(str, "faction", "environment", "description"),
    **each(object, "descriptionHtml", "_id"),
    "nameIsProper": bool,
}
_CREATURE = {
    **each(object, "_id", "__v", "bestiaryId", "publishedBestiaryId", "sharing"),
    "name": str,
    "flavor": _FLAVOR,
    "stats!": _STATS,
}
_FOR_A_DICE_BOT = re.compile(r"(?is)<avrae\b[^<>]{0,20}>(.{0,5000}?)</avrae>")


def _creatures(data: Any) -> list[tuple[Any, str]]:
    """Returns each creature with the name of its bestiary."""
    found = []
    for item in as_list(data):
        if isinstance(item, dict) and isinstance(item.get("creatures"), list):
            title = plain(item["name"]) if isinstance(item.get("name"), str) else ""
            found += [(creature, title) for creature in item["creatures"]]
        else:
            found.append((item, ""))
    return found


def _recognizes(document: Document) -> bool:
    return '"abilityScores"' in document.text and any(
        isinstance(item, dict) and "abilityScores" in _part(item, "stats")
        for item, _ in _creatures(document.json)[:20]
    )


def _part(creature: Fields, key: str) -> Fields:
    return without_placeholders(creature[key]) if isinstance(creature.get(key), dict) else {}


def _read(document: Document) -> Iterator[Result]:
    creatures = _creatures(document.json_from("CritterDB"))
    return each_record(creatures, _record, lambda pair: pair[0]["name"])


def _record(pair: tuple[Any, str], where: str) -> Record:
    creature = checked(pair[0], _CREATURE)
    stats, flavor = _part(creature, "stats"), _part(creature, "flavor")
    get = stats.get
    habitat = plain(flavor.get("environment"))
    race = plain(get("race"))
    record = Record(
        where=where,
        name=required_name(name_as_shown(creature.get("name", ""))),
        size=capitalize(plain(get("size"))),
        type=race[:1].lower() + race[1:],
        alignment=plain(get("alignment")).lower(),
        armor_class=with_note(get("armorClass"), plain(get("armorType"))),
        speed=lines.distance(plain(get("speed"))),
        abilities=named_scores(get("abilityScores", {})),
        senses=values.with_passive_perception(
            plain(get("senses")), plain(get("passivePerception"))
        ),
        # The form leaves these two at 0 until they are filled in.
        challenge=lines.challenge(get("challengeRating"), get("experiencePoints") or None),
        proficiency=values.bonus(get("proficiencyBonus") or None),
        lists={"habitat": habitat},
        source=pair[1],
        tags=[tag for tag in (*habitat.split(", "), plain(flavor.get("faction"))) if tag],
    )
    if get("challengeRating") == get("experiencePoints") == 0:
        record.challenge = lines.challenge(0, 0)
    record.called = record.name if flavor.get("nameIsProper") else ""
    record.hit_points = _hit_points(stats, record)
    record.saves = values.save_list(_bonuses(stats, "savingThrows", record))
    record.skills = _bonuses(stats, "skills", record)
    for field, key in _LISTS.items():
        # The site's own choices capitalize every word.
        record.set_line(field, plain(get(key)) if field == "languages" else plain(get(key)).lower())
    record.lore = values.prose(_shown(flavor.get("description", ""), record))
    record.lore_is_markdown = True
    _add_entries(record, stats)
    scores = [name.lower() for name in ABILITIES.values()]
    keep_leftovers(record, leftovers(get("abilityScores", {}), [*scores, "_id"]))
    for fields, known in ((creature, [*_CREATURE, "stats"]), (flavor, _FLAVOR), (stats, _STATS)):
        keep_leftovers(record, leftovers(fields, list(known)))
    return take_notes(record)


def _hit_points(stats: Fields, record: Record) -> str:
    count = values.whole(stats.get("numHitDie"))
    faces = values.whole(stats.get("hitDieSize")) or _HIT_DICE.get(record.size.title())
    if count < 1 or not faces or faces < 1:
        return plain(stats.get("hitPoints"))
    extra = count * numbers.modifier(record.abilities.get("con", 10))
    if stats.get("hitPoints"):
        return with_note(stats["hitPoints"], lines.dice_sum([(count, faces)], extra))
    return lines.rolled([(count, faces)], extra)


def _bonuses(stats: Fields, key: str, record: Record) -> str:
    """Words saves or skills. As on the site, a stated value comes before proficiency."""
    rating = values.rating_of(stats.get("challengeRating"))
    proficiency = stats.get("proficiencyBonus", numbers.proficiency_bonus(rating))
    found = {}
    for item in stats.get(key, ()):
        name = plain(item.get("name") or item["ability"]).lower()
        ability = ABILITY_SPELLINGS.get(name) or SKILLS.get(name)
        if (stated := item.get("value", item.get("modifier"))) is not None:
            found[name] = stated
        elif ability is None:
            record.unplaced.append(f"{capitalize(shorten(name))}, with no bonus given")
        elif ability in record.abilities:
            trained = proficiency if item.get("proficient") else 0
            found[name] = numbers.modifier(record.abilities[ability]) + trained
    return lines.bonuses(found)


def _add_entries(record: Record, stats: Fields) -> None:
    introduction = values.prose(stats.get("legendaryActionsDescription", ""))
    add_introduction(record, "legendary action", introduction)
    if stats.get("legendaryActions") and stats.get("legendaryActionsPerRound") and not introduction:
        record.legendary_uses = str(stats["legendaryActionsPerRound"])
    placer = EntryPlacer(record)
    for key, section in _SECTIONS.items():
        for entry in stats.get(key, ()):
            placer.add(section, entry.get("name", ""), _shown(entry.get("description", ""), record))


def _shown(text: str, record: Record) -> str:
    """Takes out the commands that users hide in a text for the Avrae dice bot."""
    record.remarks += [f"For Avrae: {command}" for command in _FOR_A_DICE_BOT.findall(text)]
    return _FOR_A_DICE_BOT.sub("", text)


READER = Reader(_recognizes, _read, cannot_hold=(*NOT_IN_OTHER_TOOLS, "initiative", "entry"))
