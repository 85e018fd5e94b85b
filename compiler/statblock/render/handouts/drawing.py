"""Writes a composed handout as a tagged PDF."""

from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.render.encounter import EncounterHandout
from statblock.render.handout import Handout
from statblock.render.handouts.arranging import arranged, page_count
from statblock.render.handouts.boxes import parts_of
from statblock.render.handouts.encounters import encounter_pages
from statblock.render.handouts.flow import Placed
from statblock.render.options import PageGeometry, RenderOptions, Theme
from statblock.render.pdf.document import Bookmark, Document
from statblock.render.pdf.page import Page
from statblock.render.placing import PageDecor, draw_range, name_at, set_with_decor
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording.pages import continued
from statblock.wording.typography import curled


def handout_pdf(handout: Handout, options: RenderOptions) -> bytes:
    sheet = options.sheet
    if handout.is_for_players:
        sheet = replace(sheet, columns=1)
    typesetter = Typesetter(options)
    width = handout.monster.width
    placed = arranged(parts_of(handout, typesetter), width, sheet)
    if page_count(placed) > 1 and handout.has_pictures:
        smaller = arranged(parts_of(handout, typesetter, small_pictures=True), width, sheet)
        placed = min(placed, smaller, key=page_count)
    return _written(placed, typesetter, sheet, handout.name, handout.monster)


def encounter_pdf(handout: EncounterHandout, options: RenderOptions) -> bytes:
    typesetter = Typesetter(options)
    return _written(encounter_pages(handout, typesetter), typesetter, options.sheet, handout.name)


def _written(
    placed: list[Placed],
    typesetter: Typesetter,
    sheet: PageGeometry,
    title: str,
    monster: Monster | None = None,
) -> bytes:
    """Returns the pages as a PDF. Without a `monster`, its blocks stand under its title."""
    options, depth = typesetter.options, 0 if monster else 1
    decor, files = _decor(options)
    document = Document(files | typesetter.font_files, tagged=True)
    outline = _Outline()
    pages = {number: list(each) for number, each in groupby(placed, lambda each: each.page)}
    for number, on_page in enumerate(pages.values() or [[]], 1):
        page = Page(document, sheet.width, sheet.height, sheet.scale, options.bleed)
        bleed, left = options.bleed / sheet.scale, sheet.left(number)
        page.cover(decor.paper, -bleed, -bleed, sheet.width + 2 * bleed, sheet.height + 2 * bleed)
        for each in on_page:
            slices, y = each.slices, sheet.margin + each.y
            x = left + each.column * (sheet.column_width + sheet.gutter)
            if each.part.kind == "block":
                height = slices.height * each.scale
                draw_range(page, slices, decor, sheet, (x, y), height, depth=depth)
            else:
                x += slices.box.width * (1 - each.scale) / 2
                page.draw(slices.box, slices.start, slices.end, x, y, each.scale)
            outline.add(each, page, y, depth * (each.part.kind == "block"))
        if number > 1:
            baseline, right = sheet.margin, left + sheet.text_width
            taken = page.write(
                decor.text_styles.get("folio"), str(number), right, baseline, "right"
            )
            words, room = (
                _running_head(title, monster, on_page[0]),
                sheet.text_width - taken - sheet.gutter,
            )
            page.write(decor.text_styles.get("continued"), words, left, baseline, room=room)
        page.finish()
    return document.write(title, outline.bookmarks)


@lru_cache(maxsize=4)
def _decor(options: RenderOptions) -> tuple[PageDecor, dict[str, bytes]]:
    """Returns what every handout shares. A user's `.paper` is for books and cards alone."""
    typesetter = Typesetter(options)
    built_in = Typesetter(replace(options, theme=Theme(options.theme.base)))
    decor, _ = set_with_decor(typesetter, [])
    decor.paper = built_in.set([LayoutRequest("paper")])[0]
    return decor, typesetter.font_files | built_in.font_files


def _running_head(title: str, monster: Monster | None, first: Placed) -> str:
    name = title
    if monster and first.part.kind == "block":
        name = name_at(monster, first.part.box, first.slices.start)
    elif first.part.kind == "tracker" and first.part.name and first.slices.start:
        name = f"{title}: {first.part.name}"
    return continued(curled(name))


class _Outline:
    def __init__(self) -> None:
        self.bookmarks: list[Bookmark] = []
        self._above = [(0, self.bookmarks)]

    def add(self, placed: Placed, page: Page, y: float, depth: int) -> None:
        box, start, middle = placed.part.box, placed.slices.start, placed.slices.middle
        for index in range(start, placed.slices.end):
            for heading in box.slices[index].headings:
                top = box.top(index) - box.top(middle if middle and index >= middle else start)
                # The sections of a later phase stand under its band.
                is_in_a_phase = box.phase_at(index) and box.slices[index].cost >= 0
                level = heading.level + depth + bool(is_in_a_phase)
                while self._above[-1][0] >= level:
                    self._above.pop()
                bookmark = Bookmark(heading.text, page.target(y + top * placed.scale), [])
                self._above[-1][1].append(bookmark)
                self._above.append((level, bookmark.children))
