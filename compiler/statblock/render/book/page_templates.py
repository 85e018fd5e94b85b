"""Draws a planned page: its paper, running head, footer and number, and what stands on it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from statblock.render.book.art import BLEEDS, note_cropping
from statblock.render.book.block_items import block_range
from statblock.render.book.flow_items import scalable_height
from statblock.render.book.listings import Measure, draw_listing, draw_whole
from statblock.render.book.pagination import Placed, PlannedPage
from statblock.render.book.text_area import TextArea
from statblock.render.book.text_items import TIGHTEST
from statblock.render.options import RenderOptions
from statblock.render.overflows import note_shrinking
from statblock.render.pdf.document import Document
from statblock.render.pdf.page import Page
from statblock.render.placing import PageDecor, draw_range, name_at
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import LayoutRequest
from statblock.wording.pages import continued
from statblock.wording.typography import curled

_SIDES = ("left", "right")
PAGE_REQUESTS = (
    LayoutRequest("page_paper", wide=True),
    *(
        LayoutRequest("page_paper", wide=True, classes=side + opener)
        for side in _SIDES
        for opener in ("", " opener")
    ),
    *(LayoutRequest("footer", wide=True, classes=side) for side in _SIDES),
)
_SPACE_BETWEEN_HEADS = 24
_BESIDE_CONTINUED = 20
_ABOVE_A_TARGET = 6


class PageTemplates:
    def __init__(
        self,
        document: Document,
        options: RenderOptions,
        decor: PageDecor,
        boxes: Sequence[LaidOutBox],
        measure: Measure,
        book_title: str,
    ) -> None:
        """`boxes` are those of PAGE_REQUESTS."""
        self._document, self._options, self._sheet = document, options, options.sheet
        self._area, self._decor, self._measure = TextArea.of(options), decor, measure
        self._boxes = {
            (each.kind, each.classes): box for each, box in zip(PAGE_REQUESTS, boxes, strict=True)
        }
        self._book_title = curled(book_title)
        self.targets: dict[str, bytes] = {}

    def draw(self, planned: PlannedPage, number: int, numbers: Mapping[str, int]) -> Page:
        sheet, area, template = self._sheet, self._area, planned.template
        page = Page(self._document, sheet.width, sheet.height, sheet.scale, self._options.bleed)
        left, side = sheet.left(number), _SIDES[number % 2]
        papers = {"text": side, "opener": f"{side} opener"}
        paper = self._boxes["page_paper", papers.get(template, "")]
        draw_whole(page, paper, -area.bleed, -area.bleed, artifact=True)
        if planned.whole:
            corner = (-area.bleed, -area.bleed) if template == "cover" else (left, sheet.margin)
            draw_whole(page, planned.whole, *corner)
        if template in papers:
            self._draw_margins(page, planned, number)
        for anchor in planned.marks:
            page.mark(anchor)
            self.targets[anchor] = page.target()
        for each in planned.placed:
            self._draw_placed(page, each, left, planned)
        for listing in planned.listings:
            if listing.anchor:
                self.targets[listing.anchor] = page.target(listing.top and area.top + listing.top)
            draw_listing(page, listing, (left, area.top), self._decor.text_styles, numbers)
        return page

    def _draw_placed(self, page: Page, placed: Placed, left: float, planned: PlannedPage) -> None:
        sheet, area, spot = self._sheet, self._area, placed.spot
        request, box, start, end = placed.of.request, placed.of.box, placed.start, placed.end
        x, y = left + (sheet.column_width + sheet.gutter) * (spot.column or 0), area.top + spot.y
        for anchor, index in placed.anchors:
            top = y + box.top(index) - box.top(start) - _ABOVE_A_TARGET
            page.mark(anchor, top)
            self.targets.setdefault(anchor, page.target(top))
        natural = box.height(start, end)
        depth = 1 if placed.of.monster is not None and request.kind != "lore_title" else 0
        if request.kind == "block" and request.monster:
            self._draw_block(page, placed, (x, y))
        elif _edge(placed) == "top" and (picture := scalable_height(placed.of)):
            # It grows past the paper's sides, where the page would otherwise be short.
            grown = max(0, spot.height + area.beyond("top") - natural)
            beyond = area.bleed + request.size[0] * grown / picture / 2
            page.draw(box, 0, 1, -beyond, -area.bleed, 1 + grown / picture)
            note_cropping(request, sheet.scale, grown)
            if end > 1:
                page.draw(box, 1, end, -area.bleed, box.top(1) + grown - area.bleed)
        elif request.classes == BLEEDS:
            note_cropping(request, sheet.scale)
            at_foot = sheet.height + area.bleed - natural
            page.draw(
                box, start, end, -area.bleed, at_foot if _edge(placed) == "bottom" else -area.bleed
            )
        elif planned.template == "picture" and natural <= area.height:
            page.draw(box, start, end, x, y + (area.height - natural) * 0.45)
        elif 0.05 < natural - spot.height < (picture := scalable_height(placed.of)) / 2:
            # The picture gives way, and its caption keeps its size.
            scale = 1 - (natural - spot.height) / picture
            page.draw(box, 0, 1, x + box.width * (1 - scale) / 2, y, scale)
            if end > 1:
                page.draw(box, 1, end, x, y + spot.height - box.height(1, end))
        elif request.kind == "chapter" and natural <= spot.height:
            page.draw(box, start, end, x, y + spot.height - natural)
        else:
            gaps = box.gaps(start, end) if spot.kind == "text" and spot.column is not None else 0
            leading = max(TIGHTEST, (spot.height - natural) / gaps) if gaps else 0
            scale = min(1, (spot.height + 0.05) / (natural + leading * gaps or 1))
            page.draw(box, start, end, x, y, scale, leading, depth)
            if request.kind not in ("picture", "image"):
                note_shrinking(box, start, end, scale, placed.of.name)

    def _draw_block(self, page: Page, placed: Placed, corner: tuple[float, float]) -> None:
        monster, box, spot = placed.of.request.monster, placed.of.box, placed.spot
        tight = block_range(box, placed.start, placed.end, self._area.height, spot.column is None)
        assert monster and tight
        words = continued(curled(name_at(monster, box, placed.start))) if placed.start else ""
        leading = tight.leading + max(0, spot.height - tight.height) / max(1, tight.gaps)
        part, decor = replace(tight, continues=words, leading=leading), self._decor
        if words and (style := decor.text_styles.get("continued")):
            # A long name is set smaller, not shortened.
            frame = decor.narrow_frame if part.middle is None else decor.wide_frame
            fits = min(1, (frame.width - _BESIDE_CONTINUED) / self._measure(style, words))
            decor = replace(
                decor, text_styles={"continued": replace(style, size=style.size * fits)}
            )
        scale = draw_range(page, part, decor, self._sheet, corner, spot.height, depth=1)
        note_shrinking(box, part.start, part.end, scale, monster.name)

    def _draw_margins(self, page: Page, planned: PlannedPage, number: int) -> None:
        """Draws the running heads and the footer, except where a picture covers them."""
        sheet, text_styles, is_right = self._sheet, self._decor.text_styles, number % 2 == 1
        left = sheet.left(number)
        outer, inner = (
            (left + sheet.text_width, left) if is_right else (left, left + sheet.text_width)
        )
        edges = {_edge(each) for each in planned.placed}
        if "bottom" not in edges:
            foot = self._area.top + self._area.height
            draw_whole(page, self._boxes["footer", _SIDES[is_right]], left, foot, artifact=True)
            page.write(
                text_styles.get("folio"),
                str(number),
                outer,
                foot + 17,
                "right" if is_right else "left",
            )
        opens = planned.template == "opener" or any(
            each.of.request.kind == "chapter" for each in planned.placed
        )
        if "top" in edges or opens or not (style := text_styles.get("running-head")):
            return
        for heads in self._heads(planned):
            if (
                sum(self._measure(style, each) for each in heads) + _SPACE_BETWEEN_HEADS
                <= sheet.text_width
            ):
                for words, x, at_right in zip(
                    heads, (inner, outer), (not is_right, is_right), strict=True
                ):
                    is_ours = planned.generated and words == planned.title
                    page.write(
                        style,
                        words,
                        x,
                        sheet.margin + 2,
                        "right" if at_right else "left",
                        generated=is_ours,
                    )
                return

    def _heads(self, planned: PlannedPage) -> list[tuple[str, str]]:
        """Returns the inner and the outer head, from the fullest pair to the briefest."""
        names = [curled(each.of.name) for each in planned.placed if each.of.name]
        if not names:
            return [(self._book_title, planned.title), ("", planned.title)]
        span = " – ".join(dict.fromkeys((names[0], names[-1])))
        inner = planned.title or self._book_title
        return [(inner, span), ("", span), ("", names[0]), (inner, "")]


def _edge(placed: Placed) -> str:
    """Returns where a picture bleeds, or ""."""
    request = placed.of.request
    figure = request.prose[0].figure if request.classes == BLEEDS else None
    return figure.place if figure else ""
