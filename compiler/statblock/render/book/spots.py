"""Gives each thing on a page its exact place, with lines opened out to reach the foot."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from statblock.render.book.columns import Band, Column
from statblock.render.book.items import FLOAT_SPACE, Float, Item, Spot

NATURAL = 0.38
"""The share of its give at which text has the theme's own line spacing."""


class Wide(Struct):
    kind: Literal["text", "float"]
    start: int
    end: int
    space_above: float
    height: float
    give: float = 0


class PagePlan(Struct):
    parts: tuple[Wide | Band, ...] = ()
    top: int | None = None
    bottom: int | None = None
    whole: int | None = None
    """The floats at its edges, or the one that fills it."""


def spots_of(
    plan: PagePlan,
    items: Sequence[Item],
    floats: Sequence[Float],
    in_columns: Sequence[int],
    height: float,
    is_last: bool,
) -> list[Spot]:
    """Returns a page's spots. `in_columns` has the numbers of the floats that stand in columns."""
    if plan.whole is not None:
        return [Spot("float", plan.whole, plan.whole + 1, None, 0, height)]
    spots, y, foot = [], 0.0, height
    if plan.top is not None:
        spots.append(Spot("float", plan.top, plan.top + 1, None, 0, floats[plan.top].height))
        y = floats[plan.top].height + FLOAT_SPACE
    if plan.bottom is not None:
        foot -= floats[plan.bottom].height + FLOAT_SPACE
    spaces = [_space_above(part, items) if n else 0 for n, part in enumerate(plan.parts)]
    room = foot - y - sum(spaces)
    # A last page that cannot be filled keeps its natural spacing.
    most = NATURAL if is_last and sum(_grown(each, 1) for each in plan.parts) < room else 1
    share = _share(plan.parts, room, most)
    if plan.top is not None and not is_last:
        spare = room - sum(_grown(each, share) for each in plan.parts)
        grown = max(0, min(spare, floats[plan.top].give))
        spots[0].height += grown
        y += grown
    for space, part in zip(spaces, plan.parts, strict=True):
        y += space
        grown = _grown(part, share)
        if isinstance(part, Wide):
            spots.append(Spot(part.kind, part.start, part.end, None, y, grown))
        else:
            for side, column in enumerate((part.left, part.right)):
                own = min(1, (grown - column.height) / column.give) if column.give else 0
                own = min(own, most) if column.height + column.give < grown else own
                numbers = [in_columns[n] for n in column.floats]
                spots += _column(column, side, y, own, items, {n: floats[n] for n in numbers})
        y += grown
    if plan.bottom is not None:
        tall = floats[plan.bottom].height
        spots.append(Spot("float", plan.bottom, plan.bottom + 1, None, height - tall, tall))
    return spots


def _space_above(part: Wide | Band, items: Sequence[Item]) -> float:
    if isinstance(part, Wide):
        return part.space_above
    return max(
        FLOAT_SPACE, items[part.left.start].space_above if part.left.start < len(items) else 0
    )


def _grown(part: Wide | Band, share: float) -> float:
    if isinstance(part, Wide):
        return part.height + share * part.give
    return max(each.height + share * each.give for each in (part.left, part.right))


def _share(parts: Sequence[Wide | Band], room: float, most: float) -> float:
    """Returns the largest share of their give, up to `most`, at which the parts still fit."""
    low, high = 0.0, most
    for _ in range(14):
        middle = (low + high) / 2
        fits = sum(_grown(each, middle) for each in parts) <= room
        low, high = (middle, high) if fits else (low, middle)
    return low


def _column(
    column: Column,
    side: int,
    top: float,
    share: float,
    items: Sequence[Item],
    floats: dict[int, Float],
) -> list[Spot]:
    spots = list(_stacked(column, side, share, items, floats))
    # What the column was given beyond its least height is for pictures to grow into.
    wanted = sum(each.give for each in floats.values())
    spare = column.height + share * column.give - spots[-1].y - spots[-1].height if spots else 0
    grown = max(0, min(1, spare / wanted)) if wanted else 0
    for spot in spots:
        spot.y += top
        if spot.kind == "float":
            spot.height += grown * floats[spot.start].give
            top += grown * floats[spot.start].give
    return spots


def _stacked(
    column: Column, side: int, share: float, items: Sequence[Item], floats: dict[int, Float]
) -> Iterator[Spot]:
    """Yields a spot for each float, and for each run of items from one box."""
    waiting, y, start = list(floats), 0.0, column.start
    while waiting or start < column.end:
        if waiting and (floats[waiting[0]].anchor <= start or start == column.end):
            number = waiting.pop(0)
            y += FLOAT_SPACE if y else 0
            yield Spot("float", number, number + 1, side, y, floats[number].height)
            y += floats[number].height + FLOAT_SPACE
            continue
        end = start + 1
        while end < column.end and items[end].continues:
            end += 1
        if start > column.start:
            y += items[start].space_above + share * items[start].give_above
        height = sum(
            (each.height or 0) + each.space_above + share * each.give for each in items[start:end]
        )
        height += items[start].lead - items[start].space_above
        height += items[end].trail if end < len(items) else 0
        yield Spot("text", start, end, side, y, height)
        y, start = y + height, end
