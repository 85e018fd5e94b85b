"""A monster as it is printed after losing parts."""

from collections.abc import Mapping

from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.rules.phases import every_phase
from statblock.rules.remains import remains
from statblock.wording.notices import with_losses_told


def losable_parts(monster: Monster) -> list[Part]:
    """Returns the part that each name means: that of the first phase to have one."""
    parts: dict[str, Part] = {}
    for part in (part for phase in every_phase(monster) for part in phase.parts):
        parts.setdefault(part.name, part)
    return list(parts.values())


def without(monster: Monster, lost: Mapping[str, int]) -> Monster:
    """Takes so many further members from each named part. Entries' `text` is yet to be reworded.

    A loss carries to each later phase that inherits the part.
    """
    if not monster.phases:
        after = remains(monster, lost)
        return monster if after is monster else with_losses_told(monster, after)
    before = replace(monster, phases=())
    first = after = without(before, lost)
    named = {part.name for part in monster.parts}
    phases = []
    for phase in monster.phases:
        # This also counts the members that went with the part they sat on.
        further = {
            old.name: new.lost - old.lost
            for old, new in zip(before.parts, after.parts, strict=True)
            if old.name not in phase.new_parts
        }
        before = phase.monster
        further |= {it.name: lost.get(it.name, 0) for it in before.parts if it.name not in named}
        named.update(part.name for part in before.parts)
        is_changed = any(further.get(part.name) for part in before.parts)
        after = without(before, further) if is_changed else before
        phases.append(replace(phase, monster=after))
    return replace(first, phases=tuple(phases))
