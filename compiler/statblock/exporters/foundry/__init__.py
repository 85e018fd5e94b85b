"""NPC actors of Foundry's dnd5e system, one file each, as its Import Data reads them."""

from collections.abc import Sequence

from statblock.exporters import common
from statblock.exporters.foundry import sheet
from statblock.exporters.foundry.description import as_html
from statblock.exporters.foundry.items import VERSIONS, items, stable_id
from statblock.exporters.foundry.phases import phase_effects
from statblock.exporters.portable import FieldView, Portable
from statblock.exporters.target import Exporter, FieldMap, Fields, LeftOut, Noted, Written
from statblock.model.prose import Paragraph
from statblock.model.slug import slug
from statblock.model.vocabulary import HABITATS, TREASURES
from statblock.wording import left_out
from statblock.wording.assembly import labelled

_SQUARES = {"tiny": 0.5, "lg": 2, "huge": 3, "grg": 4}


def _biography(field: FieldView) -> Fields:
    """Returns the lore, the lines that say more than the sheet's fields can, and the secrets."""
    lines = MAPPING.noted(field)
    size, tags = lines.pop("size", None), lines.pop("tags", None)
    notes = (Paragraph(labelled(line, "")) for line in (*lines.values(), size, tags) if line)
    value = as_html((*field.story, *notes))
    if secrets := as_html(field.secrets):
        name = stable_id(f"{slug(field.monster.name)} secrets")
        value += f'<section class="secret" id="secret-{name}">{secrets}</section>'
    return {"value": value, "public": ""}


# Every entry is an item. Its kind gives the activation.
_ACTIVATIONS = {
    "trait": "",
    "action": "action",
    "bonus action": "bonus",
    "reaction": "reaction",
    "legendary action": "legendary",
    "mythic action": "mythic",
    "entry": "",
    "lair action": "lair",
    "regional effect": "",
}
# The keys are those of the actor's `system`, but for `items`.
MAPPING: FieldMap = FieldMap(
    *common.PICTURES,
    common.LORE_PICTURES,
    *common.PAGE_LAYOUT,
    Written(("saves", "abilities"), "abilities", sheet.abilities, common.has_remarks),
    Written(("skills", "passive perception"), "skills", sheet.skills, sheet.odd_skills),
    Written("armor class", "attributes.ac", sheet.armor_class, sheet.odd_armor),
    Written("hit points", "attributes.hp", sheet.hit_points, common.odd_hit_points),
    Written("damage threshold", "attributes.hp.dt", common.stored, common.stored, optional=True),
    Written("initiative", "attributes.init.bonus", sheet.initiative, common.odd_initiative),
    Written("speed", "attributes.movement", sheet.movement, sheet.odd_measures),
    Written("senses", "attributes.senses", sheet.senses, sheet.odd_measures),
    Written((), "attributes.spellcasting", sheet.spellcasting),
    Written((), "details.biography", _biography),
    Written("alignment", "details.alignment", common.stored),
    Written("type", "details.type", sheet.creature_type),
    Written("challenge", "details.cr", sheet.challenge, sheet.odd_challenge),
    Written("size", "traits.size", sheet.size, lambda field: field.stored not in sheet.SIZE_KEYS),
    Written("vulnerabilities", "traits.dv", sheet.defenses),
    Written("resistances", "traits.dr", sheet.defenses),
    Written("immunities", "traits.di", sheet.defenses),
    Written("condition immunities", "traits.ci", sheet.defenses),
    Written("languages", "traits.languages", sheet.languages),
    Written("legendary uses", "resources", sheet.resources),
    common.keywords("habitat", "details.habitat.value", HABITATS, lambda word: {"type": word}),
    common.keywords("treasure", "details.treasure.value", TREASURES),
    Written("source", "source", lambda field: {"custom": field.stored, "rules": field.voice.style}),
    Written((*_ACTIVATIONS, *common.IN_TRAITS), "items", lambda f: items(f, _ACTIVATIONS)),
    Noted(("gear", "proficiency", "legendary uses", "tags", *common.REMAINS)),
    Noted(common.BOSS_LINES),
    LeftOut("armor class", left_out.ARMOR_IN_BIOGRAPHY, lambda field: field.stored.value is None),
    common.hit_points_without_a_number(left_out.HIT_POINTS_IN_BIOGRAPHY),
    LeftOut((), left_out.PHASES_AS_EFFECTS, lambda field: field.monster.phases),
    common.challenge_losses(sheet.odd_challenge, sheet.holds_lair_xp),
    common.unread(left_out.NO_BUTTON),
)


def _write(monsters: Sequence[Portable], _title: str) -> dict[str, str]:
    return {f"{slug(each.monster.name)}.json": common.json_text(_actor(each)) for each in monsters}


def _actor(monster: Portable) -> Fields:
    name, system = monster.monster.name, MAPPING.written(monster)
    features, squares = system.pop("items"), _SQUARES.get(system["traits"]["size"], 1)
    return {
        "_id": stable_id(slug(name)),
        "name": name,
        "type": "npc",
        "system": system,
        "prototypeToken": {
            "name": name,
            "width": squares,
            "height": squares,
            "disposition": -1,
            "bar1": {"attribute": "attributes.hp"},
        },
        "items": features,
        "effects": list(phase_effects(monster, MAPPING.written)),
        "_stats": VERSIONS,
    }


EXPORTER = Exporter(MAPPING, _write)
