"""NPC actors of Foundry's dnd5e system, one file each, as its Import Data reads them."""

import json
from collections.abc import Sequence

from statblock.exporters.foundry.actor import actor
from statblock.exporters.portable import Portable, lost_pictures
from statblock.exporters.target import Exported, Exporter
from statblock.model.slug import slug


def export(monsters: Sequence[Portable], title: str) -> Exported:
    exported = Exported()
    for each in monsters:
        monster = each.monster
        stem = slug(monster.name)
        text = json.dumps(actor(each, stem), indent=2, ensure_ascii=False)
        exported.files[f"{stem}.json"] = f"{text}\n".encode()
        losses = {
            **dict.fromkeys(lost_pictures(monster), True),
            "an armor class given in words, so that is only in the biography": (
                monster.armor_class.value is None
            ),
            "hit points given in words, so those are only in the biography": (
                monster.hit_points.total is None
            ),
        }
        exported.left_out += [(monster.name, what) for what, lost in losses.items() if lost]
    return exported


EXPORTER = Exporter(export)
