"""An actor's items as entries and gear, and its biography as lore."""

import re

from statblock.diagnostics.suggest import shorten
from statblock.importers.html_walk import html_tokens
from statblock.importers.loose.entries import add_introduction
from statblock.importers.loose.values import Fields, joined, whole
from statblock.importers.readers.foundry import wording
from statblock.importers.readers.foundry.activity import Activity
from statblock.importers.readers.foundry.actor import Actor
from statblock.importers.readers.foundry.enrichers import Describer
from statblock.importers.readers.foundry.spells import add_spells
from statblock.importers.readers.foundry.stored import at, keys_at, text_at
from statblock.importers.record import Record, RecordEntry
from statblock.model.entry_kinds import (
    LAIR_SECTIONS,
    SECTION_HEADINGS,
    SectionKind,
    standard_section,
)
from statblock.phrases.attacks import find_hit_bonuses
from statblock.phrases.dice import DIE
from statblock.phrases.routines import is_multiattack
from statblock.phrases.saves import DC
from statblock.wording.pages import SECRETS

_SECTIONS: dict[str, SectionKind] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "reactiondamage": "reaction",
    "reactionmanual": "reaction",
    "legendary": "legendary action",
    "mythic": "mythic action",
    "lair": "lair action",
}
_GEAR = ("equipment", "consumable", "tool", "loot", "container", "backpack")
_ATTACK_LABEL = re.compile(r"(?i)attack(?: roll)?\W{0,3}:")
# Foundry gives these a paragraph each, where a book runs them on.
_RUNS_ON = re.compile(
    r"\n(?=\*{0,3}(?:(?:\w{1,10} )?Failure|Success|Hit|Miss|Response)\b[\w ]{0,20}:)"
)
_ROLLED = re.compile(rf"\b{DIE}|{DC}")
_STAND_IN_NAME = re.compile(r"^(?:Lair Action|Regional Effect) \d+(?: (?=\()|$)")
_INTRODUCTIONS = ("section-introduction", "legendary-actions", "mythic-actions")
_STANDARD_INTRODUCTION = "[[lookup @resources.legact.label]]"
_SECRET = re.compile(r'(?s)(<section class="secret"[^<>]*>.*?(?:</section>|$))')


def add_items(record: Record, actor: Actor) -> None:
    gear = []
    for item in sorted(actor.items, key=lambda item: whole(item.get("sort"))):
        name, kind = text_at(item, "name"), item.get("type")
        describer = Describer(actor, item)
        is_usable = _section(item, list(describer.activities.values())) != "trait"
        if kind in ("feat", "weapon") or (kind in _GEAR and is_usable):
            _add_entry(record, describer)
        elif kind != "spell" and kind not in _GEAR:
            actor.unplaced.append(
                joined([f"{kind or 'item'}: {name}", _description(describer)], ". ")
            )
        elif not _is_published(item) and (text := _description(describer)):
            actor.unplaced.append(f"{name}: {text}")
        is_arms = kind == "weapon" and text_at(item, "system.type.baseItem") and actor.is_2024
        if is_arms or (kind in _GEAR and name.lower() not in record.armor_class):
            count = whole(at(item, "system.quantity"), 1)
            gear.append(f"{name} ({count})" if count > 1 else name)
    record.set_line("gear", joined(sorted(gear)))
    if not _is_arranged(actor):
        record.entries.sort(key=lambda entry: not is_multiattack(entry.name))
    add_spells(record, actor)
    order = list(SECTION_HEADINGS)
    record.entries.sort(key=lambda entry: order.index(entry.section))
    count = actor.number("resources.legact.max")
    if count and any(entry.section == "legendary action" for entry in record.entries):
        in_lair = f" ({count + 1} in lair)" if actor.has_lair_bonus else ""
        record.legendary_uses = f"{count}{in_lair}"
    record.lore = _lore(actor)


def _is_arranged(actor: Actor) -> bool:
    """Returns whether the items' order is meant: all are features, each in a place of its own."""
    places = {whole(item.get("sort")) for item in actor.items if item.get("type") == "feat"}
    return len(places - {0}) == len(actor.items)


def _is_published(item: Fields) -> bool:
    """Returns whether the item is from a book, so that its name is enough."""
    origins = ("_stats.compendiumSource", "flags.core.sourceId", "flags.dnd5e.cachedFor")
    books = ("system.source.book", "system.source.license", "system.source")
    return bool(text_at(item, *origins, *books))


def _section(item: Fields, activities: list[Activity]) -> SectionKind:
    if "trait" in keys_at(item, "system.properties"):
        return "trait"
    for activity in activities:
        if section := _SECTIONS.get(activity.text("activation.type")):
            return section
    is_action = item.get("type") == "weapon" or is_multiattack(text_at(item, "name"))
    return "action" if is_action else "trait"


def _stated_heading(item: Fields) -> str:
    """Returns the section that our export names where an activation cannot."""
    label, _, heading = text_at(item, "system.requirements").partition(": ")
    return heading if label == "Section" else ""


def _description(describer: Describer) -> str:
    """Returns an item's rules. Old compendiums keep them secret, before a line for players."""
    item = describer.item
    source = text_at(item, "system.description.value", "system.description.chat")
    source = source.replace(_STANDARD_INTRODUCTION, "")
    pieces = [describer.text(piece) for piece in _split_at_secrets(source)]
    kept: list[str] = []
    for index, text in enumerate(pieces):
        is_note = index % 2 == 1 and text.lstrip("*").startswith("Foundry Note")
        is_for_players = index == 2 and not pieces[0] and bool(kept)
        if is_note or (is_for_players and text):
            describer.note(text, describer.actor.remarks)
        elif text:
            kept.append(text)
    return _RUNS_ON.sub(" ", "\n".join(kept))


def _split_at_secrets(source: str) -> list[str]:
    """Returns the HTML before each secret section and inside it, by turns, and then the rest."""
    pieces, position, secret = [], 0, None
    for token in html_tokens(source, ["section"]) if "secret" in source else ():
        if token.closes and secret:
            pieces += [source[position : secret.start], source[secret.end : token.start]]
            position = token.end
        if token.name == "section":
            secret = token if "secret" in token.source else None
    return [*pieces, source[position:]]


def _add_entry(record: Record, describer: Describer) -> None:
    actor, item = describer.actor, describer.item
    activities = list(describer.activities.values())
    text = _description(describer)
    heading = _stated_heading(item)
    if heading and text_at(item, "system.identifier") in _INTRODUCTIONS:
        record.introductions[heading] = text
        return
    if not heading and (titled := standard_section(text_at(item, "name"))):
        _add_section_item(record, titled, text)
        return
    attacks = [activity for activity in activities if activity.text("type") == "attack"]
    if not text:
        text = joined(map(wording.described, activities), " ")
    elif attacks and not _states_attack(text):
        text = joined([wording.described(attacks[0]), text], " ")
    elif attacks:
        # The first rider belongs to the hit.
        first, _, rest = text.partition("\n")
        if _states_attack(first) and first.endswith(".") and rest[:1].isalpha():
            text = f"{first} {rest}"
    text += "." if text.endswith(" damage") else ""
    name = wording.name_with_limits(actor, item, activities) or "Unnamed"
    section = (standard_section(heading) or "entry") if heading else _section(item, activities)
    own_name = _STAND_IN_NAME.sub("", name) if heading else name
    own_heading = heading if section == "entry" else ""
    record.entries.append(RecordEntry(section, own_name, text, own_heading))
    said = set(_ROLLED.findall(text))
    for activity in activities:
        numbers = wording.described(activity)
        if set(_ROLLED.findall(numbers)) - said:
            actor.doubts.append(
                f"{shorten(name, 100)}, on the sheet but not in its text: {numbers}"
            )


def _states_attack(text: str) -> bool:
    """Returns whether the text has an attack, even one whose bonus is given in words."""
    return bool(_ATTACK_LABEL.search(text) or any(find_hit_bonuses(text)))


def _add_section_item(record: Record, section: SectionKind, text: str) -> None:
    """Adds an item named for a section as its introduction, with any lair effects that it lists."""
    lines = text.split("\n")
    if section in LAIR_SECTIONS:
        record.entries += [RecordEntry(section, "", line[2:]) for line in lines if line[:2] == "- "]
        lines = [line for line in lines if line[:2] != "- "]
    add_introduction(record, section, joined(lines, "\n"))


def _lore(actor: Actor) -> str:
    describer = Describer(actor, {"system": {}})
    pieces = _SECRET.split(actor.text("details.biography.value"))
    private, secrets = (describer.text("".join(pieces[start::2])) for start in (0, 1))
    public, heading = describer.text(actor.text("details.biography.public")), f"**{SECRETS}**\n"
    secrets = secrets and heading + secrets.removeprefix(heading)
    lines = joined([private, "" if public in private else public, secrets], "\n").split("\n")
    # Headings alone remain where the text under them was embedded from elsewhere.
    only_headings = all(re.fullmatch(r"\*\*[^*]+\*\*", line) for line in lines)
    return "" if only_headings else "\n".join(lines)
