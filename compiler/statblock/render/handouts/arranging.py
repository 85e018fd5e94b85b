"""Chooses how a handout's boxes stand: on the fewest pages, and with the tracker all in view."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from statblock.render.handouts.flow import TIGHTEST, Part, Placed, flow, tightened
from statblock.render.options import PageGeometry
from statblock.render.slices import NEVER, LaidOutBox

# As shares of the page's height.
_TALLEST_WHOLE_TABLE = 0.45
_TALLEST_WHOLE_SECTION = 0.16

# What each fault counts for, where one more page counts 1.
_TRACKER_ON_TWO_PAGES = 0.45
_TRACKER_IN_TWO_COLUMNS = 0.03
_BLOCK_IN_TWO_FRAMES = 0.3
_TIGHT_BLOCK = 0.2
_TRACKER_POSTPONED = 0.05
_TRACKER_AWAY_FROM_THE_BLOCK = 0.2
_EMPTY_PAGE = 1.2
_NOT_BESIDE = 0.01


def arranged(parts: Sequence[Part], width: str | None, sheet: PageGeometry) -> list[Placed]:
    """Returns the best pages for a block and what follows it. `width` is the designer's choice."""
    block, *aside = (kept_together(each, sheet.text_height) for each in parts)
    if block.kind != "block":
        return flow([block, *aside], sheet)
    best: tuple[float, list[Placed]] | None = None
    for block_cost, first in _blocks(block, width, sheet):
        for aside_cost, rest in _asides(aside, beside=first.whole):
            least = block_cost + aside_cost
            if best is None or 1 + least < best[0]:
                placed = flow([first, *rest], sheet)
                cost = least + _faults(placed, sheet)
                best = (cost, placed) if best is None or cost < best[0] else best
    assert best
    return best[1]


def page_count(placed: Sequence[Placed]) -> int:
    return 1 + max((each.page for each in placed), default=0)


def fits_a_column(block: LaidOutBox, sheet: PageGeometry) -> bool:
    return tightened(Part("block", block).slices(), sheet.text_height) is not None


def _blocks(block: Part, width: str | None, sheet: PageGeometry) -> Iterator[tuple[float, Part]]:
    """Yields each way to set the block, after what it counts for."""
    one_column = tightened(block.slices(), sheet.text_height)
    may_be_wide = width != "narrow" and sheet.columns > 1
    if width != "wide" or not may_be_wide:
        if one_column:
            yield 0, replace(block, whole=True, leading=one_column.leading)
        else:
            yield _BLOCK_IN_TWO_FRAMES, replace(block, whole=False)
    if may_be_wide:
        yield 2 * _NOT_BESIDE, replace(block, across=True, whole=False)
        yield _TIGHT_BLOCK, replace(block, across=True, whole=False, leading=TIGHTEST)


def _asides(aside: list[Part], beside: bool) -> Iterator[tuple[float, list[Part]]]:
    """Yields each way to set what follows the block, after what it counts for."""
    kept = [replace(each, whole=True) if each.kind == "tracker" else each for each in aside]
    if beside and kept:
        yield 0, [replace(kept[0], opens="column"), *kept[1:]]
    yield _NOT_BESIDE, kept
    at = next((index for index, each in enumerate(aside) if each.kind == "tracker"), None)
    if at is None:
        return
    yield _NOT_BESIDE, aside
    # Other sections may fill the page that has no room for the tracker.
    ends = [end for end in range(at + 1, len(aside) + 1) if aside[end - 1].kind != "source"]
    for end in ends:
        for tracker in (kept[at], aside[at]):
            moved = [*aside[at + 1 : end], replace(tracker, opens="page")]
            yield _TRACKER_POSTPONED, [*aside[:at], *moved, *aside[end:]]


def _faults(placed: list[Placed], sheet: PageGeometry) -> float:
    tracker = [each for each in placed if each.part.kind == "tracker"]
    cost = page_count(placed) + _TRACKER_IN_TWO_COLUMNS * (len(tracker) > 1)
    cost += _TRACKER_ON_TWO_PAGES * (len({each.page for each in tracker}) > 1)
    block_ends = max(each.page for each in placed if each.part.kind == "block") if tracker else 0
    cost += _TRACKER_AWAY_FROM_THE_BLOCK * any(each.page > block_ends for each in tracker)
    return cost + empty_pages(placed, sheet)


def empty_pages(placed: Sequence[Placed], sheet: PageGeometry) -> float:
    """Returns what the room that is left before the last page counts for."""
    pages = page_count(placed)
    used = sum(
        (each.bottom - each.y) * (1 if each.part.across else 1 / sheet.columns)
        for each in placed
        if each.page < pages - 1
    )
    return _EMPTY_PAGE * (pages - 1 - used / sheet.text_height)


def kept_together(part: Part, height: float) -> Part:
    """Returns the part with no place to cut a short table, nor anywhere if it is short itself."""
    box = part.box
    slices = list(box.slices)
    for is_joined, group in groupby(range(1, len(slices)), lambda at: box.slices[at].joined):
        rows = list(group)
        if is_joined and box.height(rows[0] - 1, rows[-1] + 1) <= height * _TALLEST_WHOLE_TABLE:
            for at in rows:
                slices[at] = replace(slices[at], cost=NEVER)
    tallest = _TALLEST_WHOLE_TABLE if part.kind in ("locations", "harvest") else 0
    is_short = box.height() <= height * max(tallest, _TALLEST_WHOLE_SECTION)
    return replace(part, box=replace(box, slices=slices), whole=is_short)
