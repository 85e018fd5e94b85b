"""Composes a book's PDF: lays its sections out, settles its page numbers, and draws it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from statblock.model.picture import Picture
from statblock.model.prose import Paragraph, Prose
from statblock.render.book import outline
from statblock.render.book.chapter_boxes import ChapterBox, chapter_boxes
from statblock.render.book.listings import SPACE_UNDER_THE_TITLE, Lister, ListingPage
from statblock.render.book.page_templates import PAGE_REQUESTS, PageTemplates
from statblock.render.book.pagination import PlannedPage, chapter_pages
from statblock.render.book.text_area import TextArea
from statblock.render.display import TextStyle
from statblock.render.pdf.document import Document
from statblock.render.pdf.page import Page
from statblock.render.placing import set_with_decor
from statblock.render.problems import LayoutError
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording.book import PrintedBook, PrintedChapter, Section
from statblock.wording.pages import CONTENTS
from statblock.wording.references import pages_wanted, with_page_numbers
from statblock.wording.typography import curled

# After some rounds, a number that keeps gaining and losing a digit keeps it, as a zero.
_PLAIN_ROUNDS, _MOST_ROUNDS = 5, 12
# A short book has time for a wider search of its page breaks.
_FEWEST_WAYS, _MOST_WAYS, _WAYS_IN_ALL = 5, 40, 2400
_SPACE_BETWEEN_INDEXES = 24


def book_pdf(book: PrintedBook, typesetter: Typesetter, tagged: bool = False) -> bytes:
    return Composer(book, typesetter).write(tagged)


class Composer:
    def __init__(self, book: PrintedBook, typesetter: Typesetter) -> None:
        self._book, self._typesetter, self._options = book, typesetter, typesetter.options
        self._area = TextArea.of(self._options)
        self._boxes = {
            number: list(self._boxes_of(each)) for number, each in enumerate(book.sections)
        }
        printed = [it for each in self._boxes.values() for it in each if it.request.kind != "break"]
        self._decor, boxes = set_with_decor(
            typesetter, [*PAGE_REQUESTS, *(each.request for each in printed)]
        )
        self._page_boxes = boxes[: len(PAGE_REQUESTS)]
        for each, box in zip(printed, boxes[len(PAGE_REQUESTS) :], strict=True):
            each.box = box
        self._lister = Lister(
            self._options.sheet, self._area.height, self._decor.text_styles, self._measure
        )
        self._followed = max(_FEWEST_WAYS, min(_MOST_WAYS, _WAYS_IN_ALL // (len(printed) or 1)))
        self._packed: dict[tuple[int, int], list[PlannedPage]] = {}
        self.pages = self._numbered_pages()

    def write(self, tagged: bool = False) -> bytes:
        book, options = self._book, self._options
        document = Document(
            self._typesetter.font_files, book.language, tagged, links=not options.for_print
        )
        templates = PageTemplates(
            document, options, self._decor, self._page_boxes, self._measure, book.title
        )
        numbers = _page_numbers(self.pages)
        drawn = [templates.draw(each, number, numbers) for number, each in enumerate(self.pages, 1)]
        for page in drawn:
            page.finish()
        bookmarks = outline.bookmarks(list(outline.places(book, self._boxes)), templates.targets)
        return document.write(book.title, bookmarks, book.author)

    def _boxes_of(self, section: Section) -> Iterator[ChapterBox]:
        book = self._book
        if isinstance(section, PrintedChapter):
            for number, each in enumerate(chapter_boxes(book, section, self._options)):
                yield replace(each, number=number)
        elif section == "copyright":
            yield ChapterBox(
                LayoutRequest("copyright", prose=book.copyright, language=book.language)
            )

    def _numbered_pages(self) -> list[PlannedPage]:
        """Returns the pages, once the boxes that print page numbers print the right ones."""
        citing = [
            (section, each, each.request, wanted)
            for section, boxes in self._boxes.items()
            for each in boxes
            if (wanted := pages_wanted(each.request.prose))
        ]
        printed: dict[str, str] = {}
        for attempt in range(_MOST_ROUNDS):
            pages = self._pages()
            numbers = _page_numbers(pages)
            found = {anchor: numbers[anchor] for *_, wanted in citing for anchor in wanted}
            if all(
                anchor in printed and int(printed[anchor]) == page for anchor, page in found.items()
            ):
                return pages
            for anchor, page in found.items():
                printed[anchor] = str(page).zfill(
                    len(printed[anchor]) if attempt >= _PLAIN_ROUNDS else 0
                )
            requests = [
                replace(it, prose=with_page_numbers(it.prose, printed)) for _, _, it, _ in citing
            ]
            for (section, each, *_), box in zip(
                citing, self._typesetter.set(requests), strict=True
            ):
                if _shape(box) != _shape(each.box):
                    self._packed = {
                        key: it for key, it in self._packed.items() if key[0] != section
                    }
                each.box = box
        raise LayoutError("its page references keep moving the pages that they refer to")

    def _pages(self) -> list[PlannedPage]:
        book, for_print = self._book, self._options.for_print
        pages: list[PlannedPage] = []
        if book.cover and not for_print:
            pages.append(PlannedPage("cover", self._whole("cover", book.cover)))
        for number, section in enumerate(book.sections):
            if for_print and len(pages) % 2 and section != "copyright":
                pages.append(PlannedPage("blank"))
            pages += self._section_pages(number, section, len(pages) + 1)
        if (book.back_cover or book.blurb) and not for_print:
            back = self._whole("back_cover", book.back_cover, (Paragraph(book.blurb),))
            pages.append(PlannedPage("cover", back))
        if not pages or (for_print and len(pages) % 2):
            pages.append(PlannedPage("blank"))
        return pages

    def _whole(self, kind: str, picture: Picture | None, prose: Prose = ()) -> LaidOutBox:
        """Returns a box that is a page by itself."""
        book = self._book
        request = LayoutRequest(
            kind, title=book.title, lines=(book.subtitle, book.author), prose=prose
        )
        return self._typesetter.set(
            [replace(request, picture=picture, wide=True, language=book.language)]
        )[0]

    def _section_pages(
        self, number: int, section: Section, first_page: int
    ) -> Sequence[PlannedPage]:
        if section == "title":
            return [PlannedPage("title", self._whole("title", self._book.image))]
        if section == "contents":
            return self._contents()
        if section == "indexes":
            return self._indexes
        key = number, first_page % 2
        if key not in self._packed:
            pages = self._packed[key] = chapter_pages(
                self._boxes[number], number, self._area, first_page, self._followed
            )
            for page in pages:
                if isinstance(section, PrintedChapter):
                    page.title, page.generated = curled(section.title), section.generated
                elif len(pages) == 1:
                    _lower_to_the_foot(page, self._area.height)
        return self._packed[key]

    def _contents(self) -> list[PlannedPage]:
        rows = outline.contents_rows(list(outline.places(self._book, self._boxes)))
        title, top = self._listing_title(CONTENTS, 0)
        return _listing_pages(
            self._lister.contents(rows, top), title, CONTENTS, outline.CONTENTS_ANCHOR
        )

    @cached_property
    def _indexes(self) -> list[PlannedPage]:
        """An index begins under the one before, if that leaves half of its page free."""
        pages: list[PlannedPage] = []
        for number, (name, groups) in enumerate(self._book.indexes):
            above = pages[-1].listings[-1].bottom if pages else self._area.height
            start = above + _SPACE_BETWEEN_INDEXES if above < self._area.height / 2 else 0
            title, top = self._listing_title(name, start)
            listings = self._lister.index(list(outline.index_rows(self._book, groups)), top)
            more = _listing_pages(listings, title, name, outline.index_anchor(number))
            if start:
                listings[0].top = start
                pages[-1].listings += more.pop(0).listings
            pages += more
        return pages

    def _listing_title(self, title: str, start: float) -> tuple[LaidOutBox, float]:
        """Returns the title's box, and where the rows begin under it."""
        request = LayoutRequest(
            "listing_title", title=title, wide=True, language=self._book.language, generated=True
        )
        (box,) = self._typesetter.set([replace(request, classes="" if start else "chapter-opener")])
        return box, start + (
            box.bottom(len(box.slices)) + SPACE_UNDER_THE_TITLE if box.slices else 0
        )

    @cached_property
    def _scrap(self) -> Page:
        """A page of no book, on which text is measured."""
        return Page(Document(self._typesetter.font_files), 1, 1)

    def _measure(self, style: TextStyle, text: str) -> float:
        return self._scrap.width_of(style, text)


def _page_numbers(pages: Sequence[PlannedPage]) -> dict[str, int]:
    numbered = reversed(list(enumerate(pages, 1)))
    return {anchor: number for number, page in numbered for anchor in page.anchors}


def _shape(box: LaidOutBox) -> list[tuple[float, float, int]]:
    return [(each.top, each.bottom, each.cost) for each in box.slices]


def _lower_to_the_foot(page: PlannedPage, height: float) -> None:
    page.template = "copyright"
    free = height - max(each.spot.y + each.spot.height for each in page.placed)
    for each in page.placed:
        each.spot.y += free


def _listing_pages(
    listings: list[ListingPage], box: LaidOutBox, title: str, anchor: str
) -> list[PlannedPage]:
    listings[0].title, listings[0].anchor = box, anchor
    return [
        PlannedPage("text" if number else "opener", listings=[each], title=title, generated=True)
        for number, each in enumerate(listings)
    ]
