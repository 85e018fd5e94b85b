"""What a fight leaves, from every phase: loot, and losses that last."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.part import Harvest, Part
from statblock.model.prose import plain
from statblock.play.phases import inherited_parts
from statblock.play.state import State, phase_now, survivors
from statblock.rules.phases import every_phase, first_phase
from statblock.wording import fight_course as course
from statblock.wording import fight_status


class Loot(Struct, frozen=True):
    part: str
    text: str
    count: int
    """How many members yield it."""
    condition: str | None
    """`intact` or `destroyed`, if the loot depends on that."""
    harvest: Harvest | None


class _PartLeft(Struct, frozen=True):
    declared_in: int
    declared: Part
    part: Part
    """The part in the last phase that had it."""
    members: tuple[int, ...]


def _parts_left(monster: Monster, state: State) -> Iterator[_PartLeft]:
    """Yields each part that any phase so far has had, as the fight has left it."""
    phases = every_phase(monster)
    former = ((each.phase, each.name, each.members) for each in state.former_parts)
    current = ((state.phase, name, members) for name, members in state.members.items())
    for last, name, members in (*former, *current):
        first = last
        while first and name in inherited_parts(phases[first - 1], monster.phases[first - 1]):
            first -= 1
        yield _PartLeft(first, phases[first].part(name), phases[last].part(name), members)


def loot(monster: Monster, state: State) -> list[Loot]:
    """Returns what the dead monster yields. Members lost before the fight yield nothing."""
    found = []
    for each in () if state.alive else _parts_left(monster, state):
        part, intact = each.part, survivors(each.members)
        destroyed = max(0, len(each.members) - intact - each.declared.lost)
        for condition, text, count in (
            (None, part.loot, intact + destroyed),
            ("intact", part.loot_if_intact, intact),
            ("destroyed", part.loot_if_destroyed, destroyed),
        ):
            if text and count:
                found.append(Loot(part.name, plain(text), count, condition, part.harvest))
    return found


def loot_lines(monster: Monster, state: State) -> list[str]:
    return [
        course.loot_line(monster, each.part, each.count, each.condition, each.text, each.harvest)
        for each in loot(monster, state)
    ]


def losses_now(monster: Monster, state: State) -> dict[str, int]:
    """Returns how many of its declared members each part of the current phase is short of."""
    parts = phase_now(monster, state).parts
    short = {part.name: part.count - survivors(state.members[part.name]) for part in parts}
    return {name: number for name, number in short.items() if number > 0}


def lasting_lines(monster: Monster, state: State) -> list[str]:
    """Returns the lines that keep its scars and losses, each loss where its part is declared."""
    names, losses = [each.phase for each in every_phase(monster)], []
    for each in _parts_left(monster, state):
        # What a later phase's own `lost` took will be taken again.
        short = each.part.count - survivors(each.members) - (each.part.lost - each.declared.lost)
        short = each.declared.lost if each.part.recovers else short
        if short > 0:
            phase = names[each.declared_in] if each.declared_in else ""
            losses.append((phase, each.part.name, min(short, each.part.count)))
    return fight_status.lasting_lines(monster, state.scars, losses)


def remaining_monster(monster: Monster, state: State) -> tuple[Monster, dict[str, int]]:
    """Returns the current phase alone with its scars, and the members that the fight has taken."""
    phase, gone = first_phase(phase_now(monster, state)), losses_now(monster, state)
    further = {part.name: gone.get(part.name, 0) - part.lost for part in phase.parts}
    return replace(phase, scars=state.scars), further
