"""Writes a document whose pages WeasyPrint has broken, such as a handout, as a tagged PDF."""

from typing import Any

from statblock.render.display import ARTIFACT, Item
from statblock.render.pdf.document import Bookmark, Document
from statblock.render.pdf.page import Page
from statblock.render.slices import POINTS_IN_A_PIXEL, Slice
from statblock.render.structure import TOP
from statblock.render.typeset.decoration import background, border
from statblock.render.typeset.engine import collector_paused
from statblock.render.typeset.meaning import children, descendants, landmarks, overflows
from statblock.render.typeset.painting import BoxMaker


def tagged_pdf(laid_out: Any, scale: float, bleed: float, links: bool = True) -> bytes:
    files: dict[str, bytes] = {}
    maker, about = BoxMaker(files), laid_out.metadata
    with collector_paused():
        maker.slices += (_page_slice(maker, each._page_box) for each in laid_out.pages)
    box = maker.finish(laid_out.pages[0].width)
    for page_box in (each._page_box for each in laid_out.pages):
        left = page_box.content_box_x()
        for root in children(page_box):
            box.overflows = [*box.overflows, *overflows(root, left, left + page_box.width)]
    document = Document(files, about.lang or "en", tagged=True, links=links)
    bookmarks: list[Bookmark] = []
    above = [(0, bookmarks)]
    for number, each in enumerate(laid_out.pages):
        size = (each.width * POINTS_IN_A_PIXEL, each.height * POINTS_IN_A_PIXEL)
        page = Page(document, *size, scale, bleed)
        page.draw(box, number, number + 1, 0, 0)
        for name, (_, y, *_) in each.anchors.items():
            page.mark(name, y * POINTS_IN_A_PIXEL)
        for level, label, (_, y), _ in each.bookmarks:
            while above[-1][0] >= level:
                above.pop()
            above[-1][1].append(bookmark := Bookmark(label, page.target(y * POINTS_IN_A_PIXEL)))
            above.append((level, bookmark.children))
        page.finish()
    return document.write(about.title or "", bookmarks, ", ".join(about.authors))


def _page_slice(maker: BoxMaker, page: Any) -> Slice:
    from weasyprint.formatting_structure import boxes

    canvas = page.copy()
    canvas.background = page.canvas_background
    items: list[Item] = [*background(maker.assets, page), *background(maker.assets, canvas)]
    items += border(maker.assets, page)
    order: tuple[int, ...] = ()
    for child in children(page):
        is_root = child.is_for_root_element and not isinstance(child, boxes.MarginBox)
        maker.meanings.note(child, TOP if is_root else ARTIFACT)
        painted, ranks = maker.painter.paint(child)
        items += painted
        order += ranks
    _, headings = landmarks(list(descendants(page)))
    height = page.margin_height() * POINTS_IN_A_PIXEL
    return Slice(0, height, 0, items, headings=headings, reading_order=order)
