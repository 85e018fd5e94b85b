"""Entries, and the introductions of sections, as features."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from statblock.exporters.foundry.description import as_html
from statblock.exporters.foundry.rolls import rolls
from statblock.exporters.foundry.uses import (
    counter,
    is_labelled,
    is_labelled_resistance,
    legendary_resistances,
)
from statblock.exporters.portable import FieldView
from statblock.exporters.target import Fields
from statblock.model.entry import Entry, Limit
from statblock.model.entry_kinds import SECTION_HEADINGS, standard_section
from statblock.model.prose import Prose, plain
from statblock.model.slug import slug
from statblock.wording import exports as wording
from statblock.wording.block import PrintedSection
from statblock.wording.entries import entry_name

# Foundry shows these two under their headings. It has no place for the other introductions.
_INTRODUCTIONS = {"legendary action": "legendary-actions", "mythic action": "mythic-actions"}
_SORT_STEP = 100_000
# The versions from which Foundry migrates a document.
VERSIONS = {"coreVersion": "13.351", "systemId": "dnd5e", "systemVersion": "5.3.0"}


def stable_id(*place: object) -> str:
    """Returns sixteen letters and digits, the same at every export, so that macros keep working."""
    return hashlib.sha256("\n".join(map(str, place)).encode()).hexdigest()[:16]


def items(field: FieldView, activations: dict[str, str]) -> list[Fields]:
    made = [
        item for each in field.sections for item in _features(field, each, activations[each.kind])
    ]
    actor_id = stable_id(slug(field.monster.name))
    namesakes: Counter[str] = Counter()
    for place, item in enumerate(made, 1):
        # Ids follow names, so that a new entry or a changed limit leaves them alone.
        name = item["_id"]
        namesakes[name] += 1
        item["_id"] = stable_id(actor_id, name, namesakes[name])
        item["sort"] = place * _SORT_STEP
        item["system"]["source"] = {"rules": field.voice.style}
        activities = {}
        for order, activity in enumerate(item["system"]["activities"]):
            key = stable_id(item["_id"], order)
            activities[key] = {"_id": key, "sort": order} | activity
        item["system"]["activities"] = activities
    return made


def _features(field: FieldView, section: PrintedSection, activation: str) -> Iterator[Fields]:
    heading = section.heading or SECTION_HEADINGS["trait"]
    # A sheet groups features by activation alone, so the others say where they belong.
    label = wording.section_note(heading)
    is_grouped = activation or section.kind == "trait"
    if section.introduction:
        item = _feature(heading, heading, section.introduction)
        identifier = _INTRODUCTIONS.get(section.kind, "section-introduction")
        item["system"] |= {"identifier": identifier, "requirements": label}
        yield item
    for name, printed in wording.named_entries(section, field.voice.style):
        item = _feature(printed.name, f"{heading}: {name}", printed.prose)
        item["system"] |= _use(field, activation, printed.entry)
        if printed.entry and (limit := printed.entry.limit):
            if is_labelled_resistance(field, printed.entry):
                item["system"]["identifier"] = "legendary-resistance"
                item["name"] = name
            elif is_labelled(limit) and not legendary_resistances(printed.entry):
                rest = Limit(cost=limit.cost) if limit.cost else None
                item["name"] = entry_name(replace(printed.entry, limit=rest), name)
        if not wording.keyed_name(printed) or not is_grouped or standard_section(printed.name):
            item["system"]["requirements"] = label
        yield item


def _feature(name: str, identity: str, prose: Prose) -> Fields:
    return {
        "_id": identity,
        "name": name,
        "type": "feat",
        "system": {
            "type": {"value": "monster", "subtype": ""},
            "description": {"value": as_html(prose), "chat": ""},
            "activities": [],
        },
        "effects": [],
        "_stats": VERSIONS,
    }


def _use(field: FieldView, activation: str, entry: Entry | None) -> Fields:
    limit = (entry and entry.limit) or Limit()
    cost = (limit.cost or 1) if activation in ("legendary", "mythic") else None
    uses = counter(limit)
    spends = []
    if legendary_resistances(entry):
        uses = {}
        spends.append({"type": "attribute", "target": "resources.legres.value", "value": "1"})
    if uses:
        spends.append({"type": "itemUses", "target": "", "value": "1"})
    if cost:
        spends.append({"type": "attribute", "target": "resources.legact.value", "value": str(cost)})
    activities = list(rolls(field.voice_of(entry), entry)) if entry else []
    trigger = plain(entry.trigger) if entry else ""
    only_damage = all(each["type"] == "damage" for each in activities)
    if only_damage and (activation or spends or trigger or activities):
        activities.insert(0, {"type": "utility", "name": wording.USE_BUTTON})
    for activity in activities:
        # A save that follows a hit is part of the same action, and is not paid for twice.
        starts = activity["type"] == activities[0]["type"]
        activity["activation"] = {
            "type": (activation if starts else "") or "special",
            "value": cost if starts else None,
            **({"condition": trigger} if trigger and starts else {}),
        }
        activity["consumption"] = {"targets": spends if starts else []}
    fields: Fields = {"activities": activities, "properties": [] if activation else ["trait"]}
    return fields | ({"uses": uses} if uses else {})
