"""Lays a book's sections out on numbered pages. Nothing is drawn yet."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from statblock.render.book.chapter_boxes import ChapterBox
from statblock.render.book.flow_items import Flow
from statblock.render.book.items import Spot
from statblock.render.book.listings import ListingPage
from statblock.render.book.outline import headings_in
from statblock.render.book.packing import pack
from statblock.render.book.text_area import TextArea
from statblock.render.slices import LaidOutBox

Template = Literal["cover", "title", "copyright", "blank", "opener", "text", "picture"]


class Placed(Struct):
    """Slices of a box, and where they stand."""

    of: ChapterBox
    start: int
    end: int
    spot: Spot
    anchors: list[tuple[str, int]] = []
    """Those that lead here, each with its slice."""


class PlannedPage(Struct):
    template: Template
    whole: LaidOutBox | None = None
    """A cover, or the title page."""
    placed: list[Placed] = []
    listings: list[ListingPage] = []
    marks: list[str] = []
    """The anchors of boxes that the theme hides."""
    title: str = ""
    """That of its section, for the running head."""
    generated: bool = False

    @property
    def anchors(self) -> Iterator[str]:
        yield from (anchor for each in self.placed for anchor, _ in each.anchors)
        yield from (each.anchor for each in self.listings if each.anchor)
        yield from self.marks


def chapter_pages(
    boxes: Sequence[ChapterBox], section: int, area: TextArea, first_page: int, followed: int
) -> list[PlannedPage]:
    pages: list[PlannedPage] = []
    for between, opens_spread in _between_page_breaks(boxes):
        flow = Flow(between, area)
        if opens_spread and (first_page + len(pages)) % 2 and (flow.items or flow.floats):
            pages.append(PlannedPage("blank"))
        for spots in pack(
            flow.items, flow.floats, area.height, first_page + len(pages), area.columns, followed
        ):
            placed = [_placed(flow, spot, section) for spot in spots]
            first = spots[0]
            if first.kind == "float" and flow.floats[first.start].place == "page":
                pages.append(PlannedPage("picture", placed=placed))
            else:
                opens = placed[0].of.request.kind == "chapter"
                pages.append(PlannedPage("opener" if opens else "text", placed=placed))
    for hidden in (each for each in boxes if each.anchor and not each.box.slices):
        pages = pages or [PlannedPage("text")]
        later = (it for it in pages if any(each.of.number > hidden.number for each in it.placed))
        next(later, pages[-1]).marks.append(hidden.anchor)
    return pages


def _between_page_breaks(boxes: Sequence[ChapterBox]) -> Iterator[tuple[list[ChapterBox], bool]]:
    """Yields each run of boxes that begins a page, and whether that must be a left-hand one."""
    run: list[ChapterBox] = []
    opens_spread = False
    for each in boxes:
        to = each.request.prose[0].break_to if each.request.kind == "break" else None
        if to in ("page", "spread"):
            yield run, opens_spread
            run, opens_spread = [], to == "spread" or (opens_spread and not run)
        else:
            run.append(each)
    yield run, opens_spread


def _placed(flow: Flow, spot: Spot, section: int) -> Placed:
    if spot.kind == "float":
        each = flow.floated[spot.start]
        start, end = 0, len(each.box.slices)
    else:
        each = flow.parts[spot.start].of
        start, end = flow.parts[spot.start].start, flow.parts[spot.end - 1].end
    anchors = [(each.anchor, 0)] if each.anchor and not start else []
    anchors += ((place.anchor, index) for index, place in headings_in(each, section, start, end))
    return Placed(each, start, end, spot, anchors)
