"""A monster in, the parts that its block shows evidence for out, for each of its phases."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from statblock.anatomy.choosing import Chooser, ProposedPart, keys_for
from statblock.anatomy.flight import plain_flight
from statblock.anatomy.knowledge import knowledge
from statblock.anatomy.reading import Reading, found_in, read_entries, words
from statblock.model.english import fold
from statblock.model.entry import Entry
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.phrases.calls import moves_named, read_calls
from statblock.phrases.vocabulary import vocabulary_of
from statblock.rules.entries import entries_used, step_by_member
from statblock.rules.phases import every_phase
from statblock.wording.compose import with_entry_texts

_RULE_SIGN = re.compile(r"\bac\b|sever|destroy|\bdies\b|\bcut\b|attacked|targeted|\bloses\b|single")


class Proposal(Struct, frozen=True):
    parts: tuple[ProposedPart, ...] = ()
    """Those of the first phase."""
    doubts: tuple[str, ...] = ()
    """Sentences that say why a part was left out. With no parts, there is at least one."""
    later: tuple[tuple[ProposedPart, ...], ...] = ()
    """Those of each later phase: the ones that it inherits, with its own keys, and then its own."""

    @property
    def by_phase(self) -> tuple[tuple[ProposedPart, ...], ...]:
        return (self.parts, *self.later)

    @property
    def every_part(self) -> list[Part]:
        """No phase drops a part, so the last has them all."""
        return [each.part for each in self.by_phase[-1]]

    def without(self, name: str, reason: str) -> "Proposal":
        first, *later = (
            tuple(each for each in parts if name not in (each.part.name, each.part.on))
            for parts in self.by_phase
        )
        return Proposal(first, (*self.doubts, reason), tuple(later))


def may_show_parts(text: str) -> bool:
    """Returns False if the source's monsters surely get nothing, which saves compiling them."""
    known, lower = knowledge(), text.lower()
    return any(size.lower() in lower for size in known.sizes) or bool(_RULE_SIGN.search(lower))


def propose(monster: Monster) -> Proposal:
    phases = every_phase(monster)
    if any(each.parts for each in phases):
        return Proposal(doubts=("It has parts already.",))
    # The loss of all divided members kills, which would skip the phases that are left.
    first, doubts = _of_one_phase(phases[0], may_divide=not monster.phases)
    found = [first]
    for before, phase in pairwise(phases):
        own, _ = _of_one_phase(phase, may_divide=False)
        if clash := _clash(phase, found[-1], own):
            return Proposal(doubts=(f"In the phase {phase.phase}, {clash}.",))
        found.append(_of_later_phase(before, phase, found[-1], own, doubts))
    if not (found[-1] or doubts):
        doubts.append(
            "Nothing in its block shows a part that it could lose: no wings, no attack with a "
            "tail, tentacle, horn or the like, and no rule for a limb that could be read."
        )
    return Proposal(found[0], tuple(dict.fromkeys(doubts)), tuple(found[1:]))


def _of_one_phase(monster: Monster, may_divide: bool) -> tuple[tuple[ProposedPart, ...], list[str]]:
    readings = read_entries(monster)
    chooser = Chooser(monster, readings, may_divide)
    if not found_in(words(monster.type), ("swarm",)):
        chooser.follow_own_rules()
    unfit = _why_shapeless(monster) or _why_no_shares(monster)
    if not unfit:
        chooser.add_usual_parts()
    elif not chooser.found:
        chooser.doubts.append(unfit)
    doubts = [
        *chooser.doubts,
        *(_unkeyed(monster, readings, chooser.found) if chooser.found else ()),
    ]
    return tuple(_with_hit_points(chooser.found, monster)), doubts


def _clash(
    phase: Monster, inherited: tuple[ProposedPart, ...], own: tuple[ProposedPart, ...]
) -> str | None:
    """Returns why the parts of the phase before would be wrong for this one."""
    shown = {each.kind: each.part for each in own}
    for each in inherited:
        part, other = each.part, shown.get(each.kind)
        if other is None and _why_shapeless(phase):
            return f"it has no lasting limbs, so it could not keep its {part.name}"
        by_rule = other is not None and not other.share
        if other and (other != part if by_rule else other.count not in (1, part.count)):
            return f"the block gives other numbers for its {part.name}"
    return None


def _of_later_phase(
    before: Monster,
    phase: Monster,
    inherited: tuple[ProposedPart, ...],
    own: tuple[ProposedPart, ...],
    doubts: list[str],
) -> tuple[ProposedPart, ...]:
    """Returns a phase's parts. An entry replaces an earlier one only under the same key."""

    def identity(entry: Entry) -> object:
        return entry.section, fold(entry.heading), fold(entry.name), frozenset(entry.key)

    places = {identity(entry): index for index, entry in enumerate(before.entries)}
    earlier = {
        index: places[identity(entry)]
        for index, entry in enumerate(phase.entries)
        if identity(entry) in places
    }
    readings, flight, found = read_entries(phase), plain_flight(phase), list[ProposedPart]()
    shown = {each.kind: each for each in own}
    for each in inherited:
        here = shown.pop(each.kind, None)
        taken = {index for other in found for index in other.entries} | set(earlier)
        needs = here.entries if here else keys_for(each.kind, each.part.name, readings)
        entries = {at: each.entries[was] for at, was in earlier.items() if was in each.entries}
        entries |= {
            at: replace(key, part=each.part.name) for at, key in needs.items() if at not in taken
        }
        flies = each.speed is not None or (here and here.speed is not None)
        found.append(replace(each, entries=entries, speed=flight if flies else None))
    for each in shown.values():
        if any(index in earlier for index in each.entries):
            name = each.part.name
            doubts.append(
                f"Only the phase {phase.phase} shows its {name}, which older entries need."
            )
        else:
            found.append(each)
    return tuple(found)


def with_parts(monster: Monster, proposal: Proposal | None = None) -> Monster:
    proposal = proposal or propose(monster)
    if not proposal.every_part:
        return monster
    phases = tuple(
        replace(
            phase,
            monster=_with_parts(phase.monster, parts),
            new_parts=tuple(each.part.name for each in parts[len(before) :]),
        )
        for phase, before, parts in zip(
            monster.phases, proposal.by_phase, proposal.later, strict=False
        )
    )
    return replace(_with_parts(replace(monster, phases=()), proposal.parts), phases=phases)


def _with_parts(monster: Monster, proposed: tuple[ProposedPart, ...]) -> Monster:
    speeds, entries = list(monster.speeds), list(monster.entries)
    for each in proposed:
        if each.speed is not None:
            key = (*speeds[each.speed].key, each.speed_key)
            speeds[each.speed] = replace(speeds[each.speed], key=key)
        for index, condition in each.entries.items():
            entries[index] = replace(entries[index], key=(*entries[index].key, condition))
    parts = tuple(each.part for each in proposed)
    shrinking = [_by_member(entry, entries, parts) for entry in entries]
    after = replace(monster, parts=parts, speeds=tuple(speeds), entries=tuple(shrinking))
    return after if shrinking == entries else with_entry_texts(after, after.style, after.units)


def _by_member(entry: Entry, entries: list[Entry], parts: tuple[Part, ...]) -> Entry:
    """Returns the entry with routines that shrink as members are lost."""
    routines = tuple(
        tuple(
            step_by_member(step, entries_used(step.entry, entry, entries), parts) for step in each
        )
        for each in entry.multiattack
    )
    return replace(entry, multiattack=routines)


def _unkeyed(monster: Monster, readings: list[Reading], found: list[ProposedPart]) -> Iterator[str]:
    """Yields a sentence for each entry in prose that may need a part, and gets no key."""
    taken = {index: each.part for each in found for index in each.entries}
    needs = {each.entry.name: taken[each.index] for each in readings if each.index in taken}
    vocabulary = vocabulary_of(monster, [each.view for each in readings])
    for each in readings:
        if each.index in taken or each.is_trait or each.strikes or each.entry.multiattack:
            continue
        reading, name = read_calls(each.view, vocabulary), each.entry.name
        used = [needs[move] for move in moves_named(each.view, vocabulary) if move in needs]
        if reading.guessed or (each.is_multiattack and (reading.unread or not reading.routines)):
            yield f"{name} was not wholly understood, so check which parts it needs."
        elif used and not each.is_multiattack:
            yield f"{name} gets no key, though it may need the {used[0].name}."


def _why_no_shares(monster: Monster) -> str | None:
    if not all(size in knowledge().sizes for size in monster.size.title().split(" Or ")):
        return "Without a rule of its own, parts are proposed only for Large or bigger creatures."
    if not monster.hit_points.total:
        return "Its hit points are words, so they cannot be shared out."
    return None


def _why_shapeless(monster: Monster) -> str | None:
    known = knowledge()
    if kind := found_in(words(monster.type), known.shapeless_types):
        return f"No {kind} has lasting limbs."
    for entry in monster.entries:
        if entry.section == "trait" and found_in(words(entry.name), known.shapeless_traits):
            return f"{entry.name} shows that it has no lasting limbs."
    walks = any(each.feet for each in monster.speeds if each.name != "fly")
    immune = {word for group in monster.defenses.condition_immunities for word in group.types}
    if {"grappled", "restrained", "prone"} <= immune and not walks:
        return "It floats, and nothing can hold it, so it has no solid limbs."
    return None


def _with_hit_points(found: list[ProposedPart], monster: Monster) -> Iterator[ProposedPart]:
    divided_among = sum(each.part.count for each in found if each.part.share == "divide")
    for each in found:
        if share := each.part.share:
            fraction = Fraction(1, divided_among) if share == "divide" else Fraction(share)
            points = math.ceil((monster.hit_points.total or 0) * fraction)
            each = replace(each, part=replace(each.part, hit_points=points))
        yield each
