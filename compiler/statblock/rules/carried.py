"""Parts that sit on other parts: which members go with which."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from statblock.model.part import Part


def carried_members(part: Part, carrier: Part, index: int) -> range:
    """Returns the indexes of the members on one of the carrier's. Five on two are 0–2 and 3–4."""
    each, extra = divmod(part.count, carrier.count)
    start, end = (min(at * each + min(at, extra), part.count) for at in (index, index + 1))
    return range(start, end)


def with_carried_lost(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Returns the parts, each having lost what sat on lost members. Those are the last ones."""
    by_name = {part.name: part for part in parts}
    entered: set[str] = set()

    @cache
    def settled(name: str) -> Part:
        part = by_name[name]
        if part.on not in by_name or name in entered:  # The second ends a ring.
            return part
        entered.add(name)
        carrier = settled(part.on)
        kept = carried_members(part, carrier, carrier.left).start
        return replace(part, lost=max(part.lost, part.count - kept))

    return tuple(map(settled, by_name))
