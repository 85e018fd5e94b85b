"""One 5etools homebrew file."""

import hashlib
from collections.abc import Sequence

from statblock.exporters import common
from statblock.exporters.five_e_tools import sections, statistics
from statblock.exporters.five_e_tools.text import distinct, entries, escaped, tagged
from statblock.exporters.portable import FieldView, Portable, later_phases_alone
from statblock.exporters.target import Exporter, FieldMap, Fields, LeftOut, Noted, Written
from statblock.model.slug import slug
from statblock.model.vocabulary import ABILITIES, HABITATS, TREASURES
from statblock.phrases.unrolled import has_attack_without_bonus
from statblock.wording import left_out
from statblock.wording.block import Line
from statblock.wording.pages import in_phase
from statblock.wording.phases import phase_lines

_LEGENDARY = ("legendary uses", "legendary action")


def _credits(field: FieldView) -> list[Fields]:
    return [{"entry": escaped(field.stored)}] if field.stored else []


def _footer(field: FieldView) -> list[str]:
    return list(map(_footnote, MAPPING.noted(field).values()))


def _footnote(line: Line) -> str:
    return f"{{@b {escaped(line.label)}}} {tagged(line.text)}"


def _in_footer(field: FieldView) -> list[str]:
    labels = dict.fromkeys(line.label for line in MAPPING.noted(field).values())
    return [left_out.LINE_UNDER_BLOCK.format(label=label) for label in labels]


MAPPING: FieldMap = FieldMap(
    *common.PICTURES,
    common.LORE_PICTURES,
    *common.PAGE_LAYOUT,
    # Whoever loads a brew sees all of it.
    LeftOut((), left_out.SECRETS, lambda field: field.secrets),
    Written("size", "size", statistics.size, statistics.odd_size),
    Written("type", "type", statistics.creature_type),
    Written("alignment", "alignment", statistics.alignment),
    Written("armor class", "ac", statistics.armor_class),
    Written("hit points", "hp", statistics.hit_points),
    Written("speed", "speed", statistics.speed, statistics.odd_speed),
    Written("initiative", "initiative", statistics.initiative, common.odd_initiative),
    *(Written("abilities", name, common.score(name)) for name in ABILITIES),
    Written("saves", "save", statistics.bonuses),
    Written("skills", "skill", statistics.bonuses),
    statistics.defenses("vulnerabilities", "vulnerable"),
    statistics.defenses("resistances", "resist"),
    statistics.defenses("immunities", "immune"),
    statistics.defenses("condition immunities", "conditionImmune"),
    Written("gear", "gear", statistics.gear),
    Written("senses", "senses", statistics.senses, statistics.odd_senses),
    Written("passive perception", "passive", statistics.passive_perception),
    Written("languages", "languages", statistics.items),
    common.keywords("habitat", "environment", HABITATS),
    common.keywords("treasure", "treasure", TREASURES),
    Written("challenge", "cr", statistics.challenge, statistics.odd_challenge),
    Written("proficiency", "pbNote", statistics.proficiency),
    Written(("trait", *common.IN_TRAITS), "trait", sections.traits),
    *sections.with_header("action", "action"),
    *sections.with_header("bonus action", "bonus"),
    *sections.with_header("reaction", "reaction"),
    *sections.with_header("legendary action", "legendary"),
    *sections.with_header("mythic action", "mythic"),
    Written(_LEGENDARY, "legendaryActions", lambda f: f.stored.uses if f.sections else None),
    Written(_LEGENDARY, "legendaryActionsLair", lambda f: f.stored.in_lair if f.sections else None),
    Noted(("legendary uses", "damage threshold", *common.BOSS_LINES, *common.REMAINS)),
    Written((), "footer", _footer),
    Written("entry", "variant", sections.boxes),
    Written("tags", "group", lambda field: distinct(map(escaped, field.voice.monster.tags))),
    Written("source", "externalSources", _credits),
    Written("lair action", "legendaryGroup.lairActions", sections.lair_list, optional=True),
    Written("regional effect", "legendaryGroup.regionalEffects", sections.lair_list, optional=True),
    common.unread(left_out.NO_ROLL, {left_out.AN_ATTACK: has_attack_without_bonus}),
    LeftOut((), _in_footer, lambda _: True),
    LeftOut("entry", left_out.SECTION_IN_BOX, common.has_sections),
)


def _write(monsters: Sequence[Portable], title: str) -> dict[str, str]:
    source = _source(title)
    creatures, fluff = [], []
    groups: list[Fields] = []
    taken = {slug(each.monster.name) for each in monsters}

    def named(name: str) -> Fields:
        return {"name": _attribute(name), "source": source["json"]}

    def record(monster: Portable, reference: Fields) -> Fields:
        fields = reference | _filled(MAPPING.written(monster))
        if lair := fields.get("legendaryGroup"):
            groups.append(reference | lair)
            fields["legendaryGroup"] = reference
        return fields

    for each in monsters:
        reference = named(each.monster.name)
        creature = record(each, reference)
        versions = [
            _version(each, creature, record(phase, named(name)))
            for phase in later_phases_alone(each)
            # One of the designer's own monsters keeps its name.
            if slug(name := in_phase(each.monster.name, phase.monster.phase)) not in taken
        ]
        creature |= _filled({"_versions": versions})
        if lore := entries(each.story):
            fluff.append(reference | {"entries": lore})
            creature["hasFluff"] = True
        creatures.append(creature)
    meta = {
        "sources": [source],
        # Required, but a real date would make every export differ from the last.
        "dateAdded": 0,
        "dateLastModified": 0,
        "edition": "one" if any(each.voice.modern for each in monsters) else "classic",
    }
    brew = {"_meta": meta, "monster": creatures, "legendaryGroup": groups, "monsterFluff": fluff}
    return {f"{slug(title)}.json": common.json_text(_filled(brew), indent="\t")}


def _version(monster: Portable, creature: Fields, phase: Fields) -> Fields:
    """Returns a phase's whole block as changes to the creature. A null takes a field away."""
    order = map(_footnote, phase_lines(monster.voices))
    phase = phase | {"footer": [*phase.get("footer", ()), *order]}
    changed = (key for key in phase | creature if phase.get(key) != creature.get(key))
    return {key: phase.get(key) for key in ("name", "source", *changed)}


def _source(title: str) -> Fields:
    """Returns a source. Its id is ASCII, six characters or more, and no published book's."""
    words = slug(title).split("-")
    own = "".join(word.capitalize() for word in words)
    if not own.isascii():
        own = hashlib.sha256(title.encode()).hexdigest()[:12]
    initials = "".join(word[0] for word in words) if len(words) > 1 else words[0][:4]
    return {
        "json": f"Statblock{own}",
        "abbreviation": initials[:6].upper(),
        "full": _attribute(title),
        "version": "1.0.0",
    }


def _attribute(name: str) -> str:
    """Escapes a name, and its quotes too, since it also goes into HTML attributes."""
    return escaped(name).replace('"', "&quot;")


def _filled(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value not in (None, [], {})}


EXPORTER = Exporter(MAPPING, _write)
