"""A creature's entries: in its own fields, in its legendary group, or in boxes under it."""

from typing import Any

from statblock.exporters.five_e_tools.statistics import Fields
from statblock.exporters.five_e_tools.text import distinct, entries, entry_name, escaped
from statblock.exporters.portable import Portable, PortableEntry, PortableSection

_FIELDS = {
    "trait": "trait",
    "action": "action",
    "bonus action": "bonus",
    "reaction": "reaction",
    "legendary action": "legendary",
    "mythic action": "mythic",
}
_GROUP_FIELDS = {"lair action": "lairActions", "regional effect": "regionalEffects"}


def own_sections(portable: Portable) -> Fields:
    fields: Fields = {}
    for section in portable.sections:
        field = _FIELDS.get(section.kind)
        if not field:
            continue
        listed = list(map(_named, section.entries))
        if introduction := entries(section.introduction):
            # Traits have no header, and no header is shown without an entry.
            if field == "trait" or not listed:
                listed.insert(0, {"name": "", "entries": introduction})
            else:
                fields[f"{field}Header"] = introduction
        fields[field] = listed
    if "legendary" in fields:
        uses = portable.monster.legendary_uses
        fields |= {"legendaryActions": uses.uses, "legendaryActionsLair": uses.in_lair}
    return fields


def boxed_sections(portable: Portable) -> list[Fields]:
    """The designer's own. The mark in `data` lets an import tell them from sidebars."""
    return [
        {
            "type": "inset",
            "name": escaped(section.heading),
            "entries": [
                *entries(section.introduction),
                *({"type": "entries", **_named(entry)} for entry in section.entries),
            ],
            "data": {"statblockSection": True},
        }
        for section in portable.sections
        if section.kind == "entry"
    ]


def lair_sections(portable: Portable) -> Fields:
    return {
        _GROUP_FIELDS[section.kind]: _lair_list(section)
        for section in portable.sections
        if section.kind in _GROUP_FIELDS
    }


def _named(entry: PortableEntry) -> Fields:
    return {"name": entry_name(entry.title), "entries": entries(entry.prose)}


def _lair_list(section: PortableSection) -> list[Any]:
    nodes = entries(section.introduction)
    if section.entries:
        hanging = {"style": "list-hang-notitle"} if all(e.title for e in section.entries) else {}
        nodes.append({"type": "list", **hanging, "items": list(map(_lair_item, section.entries))})
    # The schema allows no paragraph twice at the top.
    repeats = len(distinct(nodes)) < len(nodes)
    return [{"type": "entries", "entries": nodes}] if repeats else nodes


def _lair_item(entry: PortableEntry) -> Any:
    nodes = entries(entry.prose) or [""]
    if entry.title:
        return {"type": "item", "name": entry_name(entry.title), "entries": nodes}
    return nodes[0] if len(nodes) == 1 else {"type": "entries", "entries": nodes}
