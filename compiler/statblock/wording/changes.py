"""What a monster loses and gains when one test of its keys turns: a part's, or a state's."""

from msgspec import Struct

from statblock.model.english import fold, listed
from statblock.model.entry import Damage, Entry, WordedDamage
from statblock.model.keys import Condition
from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.model.statistics import ArmorOption, Defense, Measure, OwnLine
from statblock.rules.body import Body
from statblock.rules.keyed import KeyedThing, Thing
from statblock.wording.losses import (
    by_name,
    describe,
    full_distance,
    speed_name,
    term_source,
    term_words,
    while_words,
)
from statblock.wording.voice import Voice


class Changes(Struct, frozen=True):
    losses: list[KeyedThing]
    gains: list[tuple[KeyedThing, str]]
    """Each with the words for what else it needs, such as " while it has no shell"."""
    values: dict[str, str]
    """The new armor class, speeds, senses and own lines, by name. One that is gone is empty."""
    of_entries: list[str]
    """A clause for each entry that takes another version, or whose damage changes."""


def changes_between(
    voice: Voice,
    things: list[KeyedThing],
    bodies: tuple[Body, Body],
    lost: Condition | None,
    gained: Condition | None,
) -> Changes:
    """Compares two bodies, in the second of which `lost` has ceased to hold and `gained` holds."""
    before, after = bodies
    # A state also changes whatever needs the parts that it shows and hides.
    switched = bool(gained and gained.state)

    def needing(test: Condition | None, holding: Body, failing: Body) -> list[KeyedThing]:
        return [
            keyed
            for keyed in things
            if test in keyed.key
            or (switched and holding.holds(keyed.key) and not failing.holds(keyed.key))
        ]

    def proviso(keyed: KeyedThing) -> str:
        rest = tuple(each for each in keyed.key if each != gained and not after.holds((each,)))
        if not any(each.state for each in keyed.key):
            return ""
        if rest:
            return f" while {while_words(voice, rest)}"
        # Among armor classes, and speeds or senses of one kind, the first that holds wins.
        rivals = (each for each in things if _kind(voice, each) == _kind(voice, keyed))
        first = after.first(rivals) if isinstance(keyed.thing, ArmorOption | Measure) else None
        return f" unless {while_words(voice, first.key)}" if first and first != keyed else ""

    losses, gains = needing(lost, before, after), needing(gained, after, before)
    values = _new_values(voice, before, after) | _new_lines(losses, gains, after)
    versions = _changed_entries(voice, losses, gains, bodies)
    of_entries = [f"{name} changes to its {version} version" for name, version in versions.values()]
    whole_entries = {keyed.place for keyed in (*losses, *gains)}
    terms: dict[str, list[str]] = {}
    for verb, side in (("loses", losses), ("gains", gains)):
        for keyed in side:
            term = keyed.thing
            if isinstance(term, Damage | WordedDamage) and keyed.place[:2] not in whole_entries:
                words = f"{verb} {term_words(voice, term)}{proviso(keyed) if side is gains else ''}"
                terms.setdefault(term_source(voice, keyed), []).append(words)
    of_entries += (f"{name} {listed(list(dict.fromkeys(each)))}" for name, each in terms.items())

    def is_named(keyed: KeyedThing) -> bool:
        is_told = _kind(voice, keyed) in values or _entry_id(keyed.thing) in versions
        return not is_told and not isinstance(keyed.thing, Damage | WordedDamage)

    return Changes(
        list(filter(is_named, losses)),
        [(keyed, proviso(keyed)) for keyed in gains if is_named(keyed)],
        values,
        of_entries,
    )


def short_clauses(voice: Voice, changes: Changes) -> list[str]:
    """Returns a clause for each change, as short as a table needs."""
    losses = changes.losses
    gone = [name for name, value in changes.values.items() if not value]
    gone += [describe(voice, each) for each in losses if not isinstance(each.thing, Defense)]
    exposed: list[str] = []
    new: list[str] = []
    for keyed, proviso in changes.gains:
        (exposed if isinstance(keyed.thing, Part) else new).append(describe(voice, keyed) + proviso)
    clauses = [
        f"no {listed(list(dict.fromkeys(gone)), 'or')}" if gone else "",
        *(f"no {describe(voice, each)}" for each in losses if isinstance(each.thing, Defense)),
        *(f"{name} {value}" for name, value in changes.values.items() if value),
        *changes.of_entries,
        f"exposes {voice.its} {listed(exposed)}" if exposed else "",
        f"{voice.does('gains')} {listed(list(dict.fromkeys(new)))}" if new else "",
    ]
    return list(filter(None, clauses))


def _changed_entries(
    voice: Voice, losses: list[KeyedThing], gains: list[KeyedThing], bodies: tuple[Body, Body]
) -> dict[tuple[str, str] | None, tuple[str, str]]:
    """Finds the entries that give way to a namesake. Each has its name, and that version's."""
    before, after = bodies
    touched = {_entry_id(keyed.thing) for keyed in (*losses, *gains)} - {None}
    gained = [keyed.thing for keyed in gains]
    lost = [keyed.thing for keyed in losses]
    versions: dict[tuple[str, str] | None, list[Entry]] = {}
    for entry in voice.monster.entries:
        if (name := _entry_id(entry)) in touched:
            versions.setdefault(name, []).append(entry)
    changed = {}
    for name, entries in versions.items():
        old = [each for each in entries if each in lost or before.holds(each.key)]
        new = [each for each in entries if each in gained]
        new += (each for each in entries if each not in lost and after.holds(each.key))
        if new and any(each is not new[0] for each in old):
            tags = ", ".join(tag.text for tag in voice.tag_list(new[0].key))
            changed[name] = new[0].name, f"“{tags}”" if tags else "other"
    return changed


def _entry_id(thing: Thing) -> tuple[str, str] | None:
    return (thing.section, fold(thing.name)) if isinstance(thing, Entry) and thing.name else None


def _new_values(voice: Voice, before: Body, after: Body) -> dict[str, str]:
    """Returns the armor class, speeds and senses that change. One that is gone is empty."""
    monster = voice.monster
    values = {}
    worn, left = (body.first(monster.armor_class.options) for body in (before, after))
    if left and worn != left:
        values["AC"] = str(left.value)
    for speeds in by_name(monster.speeds).values():
        if (now := after.first(speeds)) != before.first(speeds):
            feet = voice.distance(full_distance(voice, now) or 0) if now else ""
            values[speed_name(voice, speeds[0])] = feet
    for senses in by_name(monster.senses).values():
        was, now = before.first(senses), after.first(senses)
        if was and now and now.feet and was != now:
            values[voice.term(now.name)] = voice.distance(now.feet)
    return values


def _new_lines(losses: list[KeyedThing], gains: list[KeyedThing], after: Body) -> dict[str, str]:
    """Returns the words of each own line that takes the place of one with the same label."""
    gone = {keyed.thing.label for keyed in losses if isinstance(keyed.thing, OwnLine)}
    lines = (keyed.thing for keyed in gains if isinstance(keyed.thing, OwnLine))
    return {
        each.label: plain(each.text)
        for each in lines
        if each.label in gone and after.holds(each.key)
    }


def _kind(voice: Voice, keyed: KeyedThing) -> str | None:
    """Returns the name under which a thing stands among the `values`."""
    if isinstance(thing := keyed.thing, Measure):
        return speed_name(voice, thing) if keyed.place[0] == "speeds" else voice.term(thing.name)
    if isinstance(thing, OwnLine):
        return thing.label
    return "AC" if keyed.place[0] == "armor_class" else None
