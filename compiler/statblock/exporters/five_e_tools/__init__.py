"""One 5etools homebrew file."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from statblock.exporters.five_e_tools.sections import boxed_sections, lair_sections, own_sections
from statblock.exporters.five_e_tools.statistics import Fields, spare_lines, statistics
from statblock.exporters.five_e_tools.text import entries, escaped, tagged
from statblock.exporters.portable import Portable, lost_pictures
from statblock.exporters.target import Exported, Exporter
from statblock.model.slug import slug


def export(monsters: Sequence[Portable], title: str) -> Exported:
    source = _source(title)
    creatures, groups, fluff = [], [], []
    left_out: list[tuple[str, str]] = []
    for portable in monsters:
        monster = portable.monster
        # Quotes too, since a creature's name also goes into attributes.
        reference = {"name": escaped(monster.name).replace('"', "&quot;"), "source": source["json"]}
        creature = reference | _creature(portable)
        if lair := lair_sections(portable):
            groups.append(reference | lair)
            creature["legendaryGroup"] = reference
        if lore := entries(portable.block.lore):
            fluff.append(reference | {"entries": lore})
            creature["hasFluff"] = True
        creatures.append(creature)
        left_out += [(monster.name, what) for what in _losses(portable)]
    modern = any(portable.block.style == "2024" for portable in monsters)
    meta = {
        "sources": [source],
        # Required, but a real date would make every export differ from the last.
        "dateAdded": 0,
        "dateLastModified": 0,
        "edition": "one" if modern else "classic",
    }
    brew = {"_meta": meta, "monster": creatures, "legendaryGroup": groups, "monsterFluff": fluff}
    text = json.dumps(_filled(brew), indent="\t", ensure_ascii=False) + "\n"
    return Exported({f"{slug(title)}.json": text.encode()}, left_out)


def _source(title: str) -> Fields:
    """The id is ASCII, has six characters or more, and must not be that of a published book."""
    words = slug(title).split("-")
    own = "".join(word.capitalize() for word in words)
    if not own.isascii():
        own = hashlib.sha256(title.encode()).hexdigest()[:12]
    initials = "".join(word[0] for word in words) if len(words) > 1 else words[0][:4]
    return {
        "json": f"Statblock{own}",
        "abbreviation": initials[:6].upper(),
        "full": escaped(title).replace('"', "&quot;"),
        "version": "1.0.0",
    }


def _creature(portable: Portable) -> Fields:
    credit = portable.block.source
    lines = spare_lines(portable)
    return _filled(
        {
            **statistics(portable),
            **own_sections(portable),
            "footer": [f"{{@b {escaped(line.label)}}} {tagged(line.text)}" for line in lines],
            "variant": boxed_sections(portable),
            "group": list(dict.fromkeys(map(escaped, portable.monster.tags))),
            "externalSources": [{"entry": escaped(credit)}] if credit else None,
        }
    )


def _filled(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value not in (None, [], {})}


def _losses(portable: Portable) -> Iterator[str]:
    yield from lost_pictures(portable.monster)
    for line in spare_lines(portable):
        yield f"its whole {line.label} line as a field, so that is text under the block"
    if any(section.kind == "entry" for section in portable.sections):
        yield "a section of your own inside the block, so that is a box under it"


EXPORTER = Exporter(export)
