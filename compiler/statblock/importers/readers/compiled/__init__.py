"""Our own compiled JSON."""

from collections.abc import Iterator, Mapping

from statblock.diagnostics import Report, Source
from statblock.importers.document import Document, Reader, Result
from statblock.importers.lifting.candidate import without_keys
from statblock.importers.loose.values import joined, with_note
from statblock.importers.readers.compiled.entries import record_entry
from statblock.importers.readers.compiled.members import (
    armor_words,
    defense_lines,
    part_member,
    state_member,
)
from statblock.importers.readers.compiled.stories import stories
from statblock.importers.readers.compiled.text import (
    key_source,
    marked,
    marked_prose,
    tests_source,
    text_source,
)
from statblock.importers.record import BrokenRecord, Record, RecordPhase
from statblock.model.dice import format_roll
from statblock.model.fields import ITEM_LISTS
from statblock.model.keys import Condition
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.statistics import Measure
from statblock.rules.phases import first_phase
from statblock.schema.codec import read_json
from statblock.wording import statistics
from statblock.wording.references import stories_of
from statblock.wording.voice import Voice, followed

_AS_PRINTED = ("speed", "saves", "skills", "senses", *ITEM_LISTS)


def _recognizes(document: Document) -> bool:
    keys = document.json.keys() if isinstance(document.json, dict) else set()
    return "schema_version" in keys and ("entries" in keys or "kinds" in keys)


def _read(document: Document) -> Iterator[Result]:
    report = Report()
    found = read_json(Source(document.path, document.text), report)
    if isinstance(found, Monster):
        yield record_of(found, {})
    elif found:
        records = [record_of(kind.monster, {}) for kind in found.kinds]
        for record in records[:1]:
            record.remarks.append(f"Of the encounter '{found.name}', only the monsters come back.")
        yield from records
    else:
        first = report.diagnostics[0]
        yield BrokenRecord(f"line {first.line}", "", f"{first.message} {first.hint}")


def record_of(monster: Monster, paths: Mapping[Picture, str]) -> Record:
    """Returns the monster as a record. A picture that has no path there is left out."""
    record = _record(first_phase(monster), paths)
    for phase in monster.phases:
        begins, later = key_source(phase.begins) or "at 0 hit points", _record(phase.monster, paths)
        transition = marked(phase.transition)
        record.phases.append(RecordPhase(phase.name, begins, transition, phase.new_parts, later))
        record.remarks += (each for each in later.remarks if each not in record.remarks)
    return record


def _record(monster: Monster, paths: Mapping[Picture, str]) -> Record:
    voice = Voice(monster)
    points, challenge = monster.hit_points, monster.challenge
    pools = len(points.pools)
    each_pool = format_roll(points.roll) if points.roll else str(points.pools[0]) if pools else ""
    each_pool = "none" if points.none else each_pool
    amounts = [f"{xp:,}" for xp in (challenge.xp, challenge.other_xp) if xp is not None]
    rewards = [f"{' or '.join(amounts)} XP"] if amounts else []
    rewards += [f"or {challenge.lair_xp:,} in lair"] if challenge.lair_xp else []
    rating = with_note(challenge.rating or "none", joined(rewards))
    record = Record(
        where="line 1",
        name=monster.name,
        called=monster.short_name,
        size=monster.size,
        type=monster.type,
        alignment=monster.alignment,
        armor_class=monster.quoted.get("armor class") or armor_words(voice, monster.armor_class),
        hit_points=monster.quoted.get("hit points") or marked(followed(each_pool, points.note)),
        paragon=joined([f"{pools} pools" if pools > 1 else "", monster.paragon_turns]),
        abilities=monster.abilities,
        challenge=monster.quoted.get("challenge") or marked(followed(rating, challenge.note)),
        proficiency=monster.quoted.get("proficiency") or f"+{challenge.proficiency_bonus}",
        legendary_uses=f"{monster.legendary_uses.uses}{statistics.uses_in_lair(voice)}",
        damage_threshold=str(monster.damage_threshold or ""),
        role=monster.role,
        members=[
            *map(state_member, monster.states),
            *(part_member(voice, part, pinned=monster.image in paths) for part in monster.parts),
        ],
        written=_written(voice, paths),
        scars=list(monster.scars),
        has_keys=True,
        entries=[record_entry(voice, entry) for entry in monster.entries],
        introductions={each.heading: marked_prose(each.introduction) for each in monster.sections},
        lore=marked_prose(monster.lore),
        stories=stories(monster, paths),
        source=monster.source,
        tags=list(monster.tags),
        remarks=[] if paths else list(_pictures(monster)),
    )
    initiative = ["initiative"] if statistics.states_initiative(monster) else []
    # The first release's lines have no "otherwise" among the speeds, and so read as source.
    for line in statistics.field_lines(
        Voice(monster, first_release=True), *_AS_PRINTED, *initiative
    ):
        record.set_line(line.field, marked(line.text))
    for name, words in defense_lines(voice, monster.defenses).items():
        record.set_line(name, words)
    return record


def _written(voice: Voice, paths: Mapping[Picture, str]) -> dict[str, list[str]]:
    """Returns the fields whose printed words would not give them back."""
    monster = voice.monster
    values = {
        "pronouns": "" if monster.pronouns == "it" else monster.pronouns,
        "hit points": "none" if monster.hit_points.none else "",
        "dies": key_source(monster.dies),
        "first phase": monster.phase,
        "width": monster.width,
        "image": monster.image and paths.get(monster.image),
        "map": monster.map and paths.get(monster.map),
    }
    if any(each.per for each in monster.speeds):
        values["speed"] = ", ".join(map(_speed, monster.speeds))
    lines = [
        f"{each.label}: {without_keys(text_source(each.text))} {key_source(each.key)}"
        for each in monster.lines
    ]
    return {name: [value] for name, value in values.items() if value} | {"line": lines}


def _speed(speed: Measure) -> str:
    per, feet = speed.per, speed.per.feet if speed.per else speed.feet
    others = tuple(each for each in speed.key if not per or each != Condition("left", per.part))
    tests = joined([per and f"per {per.part}", tests_source(others)])
    words = ["" if speed.name == "walk" else speed.name, "" if feet is None else f"{feet} ft."]
    return joined([*words, text_source(speed.note), tests and f"[{tests}]"], " ")


def _pictures(monster: Monster) -> Iterator[str]:
    """Names what is left out: each picture, and the pins that are of no use without it."""
    yield from (f"the picture {each.name}" for each in (monster.image, monster.map) if each)
    for each in stories_of(monster):
        if figure := each.figure:
            alt = f", alt: {figure.alt}" if figure.alt else ""
            yield f"the picture {figure.picture.name} in its lore, place: {figure.place}{alt}"
    for part in monster.parts:
        if part.pin:
            yield f"the place of {part.name} on it, pin: {part.pin.left:g}% {part.pin.top:g}%"


READER = Reader(_recognizes, _read, cannot_hold=("image", "map"))
