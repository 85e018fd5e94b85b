"""Composes a book's PDF: title page, contents, chapters, indexes and credits."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from statblock.render.book.flow_items import LOOSEST, TIGHTEST, FlowItem, block_matter, text_matter
from statblock.render.book.listings import Listing, ListingRow, Place
from statblock.render.book.packing import Spot, pack
from statblock.render.languages import marked_lore
from statblock.render.options import RenderOptions
from statblock.render.pdf.document import Bookmark, Document
from statblock.render.pdf.page import Page
from statblock.render.placing import PageDecor, draw_stretch, set_with_decor
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording.book import PrintedBook, PrintedChapter
from statblock.wording.lore import pinned
from statblock.wording.pages import CONTENTS
from statblock.wording.phase_voices import phase_voices
from statblock.wording.tables import Panel

# Room for the running head and the page number, inside the margins.
_HEAD, _FOOT = 12, 8

# Of a page turn between a block and its lore, or after a chapter's title.
_COST_OF_PARTING = 0.15

Spread = list[tuple[FlowItem, Spot]]
"""What is on one page."""


def book_pdf(book: PrintedBook, typesetter: Typesetter) -> bytes:
    return Composer(book, typesetter).write()


def _orders(
    book: PrintedBook, chapter: PrintedChapter, options: RenderOptions
) -> Iterator[tuple[LayoutRequest, int | str | None]]:
    """Yields a chapter's orders, each with its monster's number or its table's name."""
    order = partial(LayoutRequest, language=book.language)
    if chapter.title:
        yield order("chapter", title=chapter.title, wide=True, generated=chapter.generated), None
    for content in chapter.contents:
        if isinstance(content, Panel):
            table = order("table", title=content.title, prose=content.prose, wide=content.wide)
            yield table, content.title
            continue
        if not isinstance(content, int):
            yield order("prose", prose=content, generated=chapter is book.credits), None
            continue
        monster = book.monsters[content]
        yield order("block", monster), content
        lore = marked_lore(monster, replace(options, language=book.language))
        if lore or monster.image:
            picture = pinned(phase_voices(monster))
            yield order("lore", title=monster.name, prose=lore, picture=picture), content


class Composer:
    def __init__(self, book: PrintedBook, typesetter: Typesetter) -> None:
        self._book, self._options, self._sheet = book, typesetter.options, typesetter.options.sheet
        self._top = self._sheet.margin + _HEAD
        self.room = self._sheet.text_height - _HEAD - _FOOT
        chapters = [
            list(_orders(book, chapter, typesetter.options))
            for chapter in (*book.chapters, book.credits)
        ]
        title = LayoutRequest(
            "title",
            title=book.title,
            lines=(book.subtitle, book.author),
            picture=book.image,
            wide=True,
            language=book.language,
        )
        self._decor: PageDecor
        self._decor, pieces = set_with_decor(
            typesetter, [title, *(order for each in chapters for order, _ in each)]
        )
        self._title_piece = pieces[0]
        remaining = iter(pieces[1:])
        self.chapters = [self._paginate(orders, remaining) for orders in chapters]
        self._document = Document(typesetter.font_files, book.language)
        self._pages: list[Page] = []
        self._places: dict[object, Place] = {}

    def _paginate(
        self, orders: list[tuple[LayoutRequest, int | str | None]], pieces: Iterator[LaidOutBox]
    ) -> list[Spread]:
        matter: list[FlowItem] = []
        previous = LayoutRequest("")
        for (order, number), piece in zip(orders, pieces, strict=False):
            if order.kind == "block" and order.monster:
                more = list(block_matter(piece, order.monster, self.room))
            else:
                more = list(text_matter(piece, self.room, order.wide))
            for each in more:
                each.belongs_to = number
            if more and (previous.kind == "chapter" or order.kind == "lore"):
                more[0].item.parting_cost = _COST_OF_PARTING
            matter += more
            previous = order
        pages = pack([each.item for each in matter], self.room, LOOSEST - TIGHTEST)
        return [[(matter[spot.index], spot) for spot in spots] for spots in pages]

    def write(self) -> bytes:
        book = self._book
        contents = Listing(CONTENTS, list(self._contents_rows()), self.room, self.room)
        indexes: list[Listing] = []
        for title, groups in book.indexes:
            below = indexes[-1].bottom if indexes else self.room
            indexes.append(Listing(title, list(self._index_rows(groups)), self.room, below))

        cover = self._new_page()
        cover.draw(
            self._title_piece,
            0,
            len(self._title_piece.slices),
            self._sheet.margin,
            self._sheet.margin,
        )
        listed = [(contents, self._listing_pages("contents", contents))]
        for number, chapter in enumerate(book.chapters):
            self._draw_chapter(("chapter", number), chapter, self.chapters[number])
        listed += [(it, self._listing_pages(("index", n), it)) for n, it in enumerate(indexes)]
        self._draw_chapter("credits", book.credits, self.chapters[-1])
        for listing, pages in listed:
            listing.draw(pages, self._sheet, self._top, self._decor.pens, self._places)
        for page in self._pages:
            page.finish()
        return self._document.write(book.title, list(self._bookmarks()), book.author)

    def _new_page(self) -> Page:
        sheet, bleed = self._sheet, self._options.bleed
        page = Page(self._document, sheet.width, sheet.height, sheet.scale, bleed)
        beyond = bleed / sheet.scale
        page.stretch(
            self._decor.paper,
            -beyond,
            -beyond,
            sheet.width + 2 * beyond,
            sheet.height + 2 * beyond,
        )
        self._pages.append(page)
        return page

    def _mark(self, key: object, y: float = 0) -> None:
        self._places.setdefault(key, Place(len(self._pages), self._pages[-1].target(y)))

    def _listing_pages(self, key: object, listing: Listing) -> list[Page]:
        pages = self._pages[-1:] if listing.start else []
        if listing.start:
            self._mark(key, self._top + listing.start)
        for _ in listing.pages[len(pages) :]:
            pages.append(self._new_page())
            self._mark(key)
            self._draw_margins(self._book.title, listing.title, {listing.title})
        return pages

    def _draw_chapter(self, key: object, chapter: PrintedChapter, spreads: list[Spread]) -> None:
        sheet, title = self._sheet, chapter.title
        generated = {title} if chapter.generated else set()
        for spread in spreads:
            page = self._new_page()
            self._mark(key)
            names = []
            for matter, spot in spread:
                x = sheet.margin + (sheet.column_width + sheet.gutter) * (spot.column or 0)
                y = self._top + spot.y
                if matter.belongs_to is not None:
                    self._mark(("entry", matter.belongs_to), y - 6)
                    names.append(self._name(matter.belongs_to))
                stretch = matter.wide if spot.column is None else matter.narrow
                assert stretch is not None
                height = spot.height
                if matter.framed:
                    stretch = replace(stretch, leading=stretch.leading + spot.looseness)
                    draw_stretch(page, stretch, self._decor, sheet, (x, y), height)
                else:
                    natural = stretch.piece.height(stretch.start, stretch.end)
                    page.draw(
                        stretch.piece,
                        stretch.start,
                        stretch.end,
                        x,
                        y,
                        min(1, height / (natural or 1)),
                    )
            span = " – ".join(dict.fromkeys(names[:1] + names[-1:]))
            self._draw_margins(
                title if title and span else self._book.title, span or title, generated
            )

    def _draw_margins(self, inner: str, outer: str, generated: set[str]) -> None:
        """Writes the running heads and the page number. `outer` goes at the outer edge."""
        page, sheet, pens = self._pages[-1], self._sheet, self._decor.pens
        left, right = sheet.margin, sheet.width - sheet.margin
        baseline, foot = sheet.margin + 2, sheet.height - sheet.margin + 9
        number = str(len(self._pages))
        head, folio = pens.get("running-head"), pens.get("folio")
        inside = (sheet.text_width * 0.36, inner in generated)
        outside = (sheet.text_width * 0.6, outer in generated)
        if len(self._pages) % 2:
            page.write(head, inner, left, baseline, "left", *inside)
            page.write(head, outer, right, baseline, "right", *outside)
            page.write(folio, number, right, foot, "right")
        else:
            page.write(head, outer, left, baseline, "left", *outside)
            page.write(head, inner, right, baseline, "right", *inside)
            page.write(folio, number, left, foot)

    def _name(self, entry: int | str) -> str:
        return entry if isinstance(entry, str) else self._book.monsters[entry].name

    def _entries_of(self, chapter: PrintedChapter) -> Iterator[tuple[object, str]]:
        """Yields the key and the name of each monster and table."""
        for each in chapter.contents:
            if isinstance(entry := each.title if isinstance(each, Panel) else each, int | str):
                yield ("entry", entry), self._name(entry)

    def _back_matter(self) -> list[tuple[object, str]]:
        indexes = [(("index", n), title) for n, (title, _) in enumerate(self._book.indexes)]
        return [*indexes, ("credits", self._book.credits.title)]

    def _contents_rows(self) -> Iterator[ListingRow]:
        for number, chapter in enumerate(self._book.chapters):
            if chapter.title:
                yield ListingRow(chapter.title, True, ("chapter", number), chapter.generated)
            yield from (ListingRow(name, False, key) for key, name in self._entries_of(chapter))
        yield from (
            ListingRow(title, True, key, generated=True) for key, title in self._back_matter()
        )

    def _index_rows(self, groups: dict[str, list[int]]) -> Iterator[ListingRow]:
        for heading, numbers in groups.items():
            yield ListingRow(heading, True, generated=True)
            yield from (ListingRow(self._name(each), False, ("entry", each)) for each in numbers)

    def _bookmarks(self) -> Iterator[Bookmark]:
        yield Bookmark(CONTENTS, self._places["contents"].target)
        for number, chapter in enumerate(self._book.chapters):
            inside = [
                Bookmark(name, self._places[key].target) for key, name in self._entries_of(chapter)
            ]
            if chapter.title:
                yield Bookmark(chapter.title, self._places["chapter", number].target, inside)
            else:
                yield from inside
        yield from (Bookmark(title, self._places[key].target) for key, title in self._back_matter())
