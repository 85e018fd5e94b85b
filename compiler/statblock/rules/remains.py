"""What is left of a monster's statistics and entries after it has lost parts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.entry import Entry, Step
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import ArmorClass, ArmorOption, Measure, Remark
from statblock.rules.body import Body, PermanentLosses
from statblock.rules.carried import with_carried_lost
from statblock.rules.entries import entries_used
from statblock.rules.keyed import Place, Thing, with_keyed_lists
from statblock.rules.numbers import modifier

T = TypeVar("T", bound=Thing)
Rival = ArmorOption | Measure
Routine = tuple[Step, ...]
Titles = set[tuple[str, str]]
"""The section and name of each of some entries."""

_PASSIVE = "passive perception"


def remains(monster: Monster, lost: Mapping[str, int]) -> Monster:
    """Returns the monster after it loses so many further members of each named part.

    What can never hold again is taken out, and a test that now always passes is dropped. Every
    part stays listed, so that it can be named as lost.
    """
    parts = with_carried_lost(
        replace(part, lost=min(part.count, part.lost + max(0, lost.get(part.name, 0))))
        for part in monster.parts
    )
    if not any(part.lost for part in parts):
        return monster
    losses, body = PermanentLosses(parts), Body(parts)

    def settled(place: Place, things: tuple[Any, ...]) -> tuple[Any, ...]:
        if place == ("parts",):
            return tuple(map(settled_part, parts, things))
        if all(isinstance(thing, Rival) for thing in things):
            return _unrivalled(losses, things)
        return _kept(losses, things)

    def settled_part(before: Part, after: Part) -> Part:
        key = losses.open_tests(before.key)
        return replace(
            after,
            # A part that is absent for good keeps the key that says why.
            key=before.key if key is None else key,
            armor_class=_worn(body, before.armor_class, after.armor_class),
        )

    after = with_keyed_lists(replace(monster, parts=parts), settled)
    survivors = Body(replace(part, key=()) for part in parts)
    speeds = tuple(replace(speed, feet=survivors.feet(speed)) for speed in after.speeds)
    unarmored = ArmorClass(10 + modifier(monster.abilities["dex"]))
    after = replace(
        after,
        armor_class=_worn(body, monster.armor_class, after.armor_class) or unarmored,
        speeds=_with_walking(monster.speeds, speeds),
    )
    return _with_routines_cut(losses, monster, _with_bonuses(losses, monster, after))


def _kept(losses: PermanentLosses, things: Iterable[T]) -> tuple[T, ...]:
    keys = ((thing, losses.open_tests(thing.key)) for thing in things)
    return tuple(replace(thing, key=key) for thing, key in keys if key is not None)


def _unrivalled(losses: PermanentLosses, values: Iterable[Rival]) -> tuple[Rival, ...]:
    """Keeps those that can still apply. The first of a kind that holds puts out the later."""
    kept: list[Rival] = []
    winners: list[tuple[str, Key]] = []
    for value in values:
        key = losses.open_tests(value.key)
        kind = value.name if isinstance(value, Measure) else ""
        if key is None or any(name == kind and set(won) <= set(key) for name, won in winners):
            continue
        kept.append(replace(value, key=key))
        if value.key:
            winners.append((kind, key))
    return tuple(kept)


def _worn(body: Body, before: ArmorClass | None, after: ArmorClass | None) -> ArmorClass | None:
    """Returns the armor class that the remaining options give, or None if all have gone."""
    if before is None or after is None or not before.options:
        return before
    worn = body.first(after.options)
    return ArmorClass(worn.value if worn else None, after.options) if after.options else None


def _with_walking(before: tuple[Measure, ...], after: tuple[Measure, ...]) -> tuple[Measure, ...]:
    """Gives a speed of 0 to a creature that can no longer walk, or move at all."""
    walked, walks = (any(speed.name == "walk" for speed in each) for each in (before, after))
    stranded = (walked and not walks) or (before and not after)
    return (Measure("walk", 0), *after) if stranded else after


def _with_bonuses(losses: PermanentLosses, before: Monster, after: Monster) -> Monster:
    """Settles saves and skills, and the passive Perception that follows from them."""
    remarks = {name: _kept(losses, [remark]) for name, remark in before.remarks.items()}
    gone = {name for name, kept in remarks.items() if not kept}
    skills = {name: bonus for name, bonus in before.skills.items() if name not in gone}
    wisdom = modifier(before.abilities["wis"])
    was, now = (each.get("perception", wisdom) for each in (before.skills, skills))
    stated, still = (any(each.name == _PASSIVE for each in one.senses) for one in (before, after))
    passive = 10 + now if stated and not still else before.passive_perception + now - was
    return replace(
        after,
        saves={name: bonus for name, bonus in before.saves.items() if name not in gone},
        skills=skills,
        remarks={name: kept[0] for name, kept in remarks.items() if kept and kept[0] != Remark()},
        passive_perception=passive,
    )


def _with_routines_cut(losses: PermanentLosses, before: Monster, after: Monster) -> Monster:
    """Cuts the Multiattacks of `after`, which has lost the entries whose keys cannot hold."""
    entries = after.entries
    meant: dict[tuple[str, ...], Titles] = {
        (entry.section, entry.name, step.entry): _titles(
            entries_used(step.entry, entry, before.entries)
        )
        for entry in before.entries
        for routine in entry.multiattack
        for step in routine
    }
    while True:
        # An entry that goes with its routines may itself be a share of another's.
        titles = _titles(entries)
        cut = tuple(filter(None, (_cut(entry, meant, titles, losses) for entry in entries)))
        if cut == entries:
            break
        entries = cut
    return replace(after, entries=entries)


def _titles(entries: Iterable[Entry]) -> Titles:
    return {(entry.section, entry.name) for entry in entries}


def _cut(
    entry: Entry, meant: Mapping[tuple[str, ...], Titles], titles: Titles, losses: PermanentLosses
) -> Entry | None:
    """Keeps the steps whose entries are among `titles`. `meant` has those that each could name."""

    def is_left(step: Step) -> bool:
        used = meant[entry.section, entry.name, step.entry]
        is_there = not used or not titles.isdisjoint(used)
        return is_there and not (step.per and losses.gone(step.per))

    routines = [tuple(filter(is_left, routine)) for routine in entry.multiattack]
    if tuple(routines) == entry.multiattack:
        return entry
    kept: list[Routine] = []
    for index, routine in enumerate(routines):
        shortened = routine != entry.multiattack[index]
        rivals = (*kept, *routines[index + 1 :])
        if routine and not (shortened and any(_is_piece(routine, other) for other in rivals)):
            kept.append(routine)
    rolls = entry.any_attack or entry.any_save
    does_more = rolls or entry.spellcasting or entry.spell_lists or entry.becomes
    return replace(entry, multiattack=tuple(kept)) if kept or does_more else None


def _is_piece(routine: Routine, other: Routine) -> bool:
    def shares(steps: Routine) -> Counter[tuple[str, str, int | None]]:
        times: Counter[tuple[str, str, int | None]] = Counter()
        for step in steps:
            times[fold(step.entry), step.per, step.most] += step.times
        return times

    return shares(routine) <= shares(other)
