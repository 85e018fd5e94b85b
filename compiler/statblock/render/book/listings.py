"""Draws the contents and the indexes: columns of names with their page numbers, each a link."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from statblock.render.options import PageGeometry
from statblock.render.pdf.page import Page
from statblock.render.slices import Pen

TITLE_HEIGHT = 40
_SPACE_BETWEEN = 24
_COLUMNS = 3
_LINE = 11.6
_SPACE_ABOVE_A_HEADING = 7


class ListingRow(Struct):
    text: str
    is_heading: bool = False
    leads_to: object = None
    """A key of the book's places."""
    generated: bool = False


class Place(Struct):
    page_number: int
    target: bytes


class Listing:
    """The contents or an index, laid out first so that the pages can be numbered straight on."""

    def __init__(self, title: str, rows: Sequence[ListingRow], height: float, below: float) -> None:
        """Fills columns, starting under `below` on the page before if half of that is free."""
        self.title = title
        self.start = below + _SPACE_BETWEEN if below < height / 2 else 0
        self.pages: list[list[list[tuple[ListingRow, float]]]] = []
        rest = list(rows)
        while rest or not self.pages:
            top = 0 if self.pages else self.start + TITLE_HEIGHT
            columns, after = _fill(rest, top, height)
            if not after:
                # On the last page, the columns are evened out.
                for bottom in range(int(top + 6 * _LINE), int(height), int(_LINE)):
                    if not (evened := _fill(rest, top, bottom))[1]:
                        columns = evened[0]
                        break
            self.pages.append(columns)
            rest = after
        self.bottom = max(
            (baseline for column in self.pages[-1] for _, baseline in column), default=top
        )

    def draw(
        self,
        pages: Sequence[Page],
        sheet: PageGeometry,
        top: float,
        pens: dict[str, Pen],
        places: dict[object, Place],
    ) -> None:
        corner = (sheet.margin, top + self.start + 22)
        pages[0].write(pens.get("listing-title"), self.title, *corner, generated=True)
        pages[0].line(
            pens.get("listing-title"),
            (sheet.margin, top + self.start + 29),
            (sheet.margin + sheet.text_width, top + self.start + 29),
        )
        width = (sheet.text_width - (_COLUMNS - 1) * sheet.gutter) / _COLUMNS
        for page, columns in zip(pages, self.pages, strict=True):
            for number, column in enumerate(columns):
                left = sheet.margin + number * (width + sheet.gutter)
                for row, baseline in column:
                    _draw_row(
                        page, row, places.get(row.leads_to), pens, (left, top + baseline), width
                    )


def _fill(
    rows: list[ListingRow], top: float, bottom: float
) -> tuple[list[list[tuple[ListingRow, float]]], list[ListingRow]]:
    """Returns one page's columns, and the rows that are left."""
    columns = []
    taken = 0
    for _ in range(_COLUMNS):
        columns.append(list(_column(rows, taken, top, bottom)))
        taken += len(columns[-1])
    return columns, rows[taken:]


def _column(
    rows: list[ListingRow], first: int, top: float, bottom: float
) -> Iterator[tuple[ListingRow, float]]:
    baseline = top
    for index in range(first, len(rows)):
        row = rows[index]
        baseline += _LINE + (_SPACE_ABOVE_A_HEADING if row.is_heading and index > first else 0)
        # A heading needs a row under it.
        if baseline + (_LINE if row.is_heading else 0) > bottom:
            return
        yield row, baseline


def _draw_row(
    page: Page,
    row: ListingRow,
    place: Place | None,
    pens: dict[str, Pen],
    start: tuple[float, float],
    width: float,
) -> None:
    x, baseline = start
    pen = pens.get("listing-heading" if row.is_heading else "listing-row")
    used = page.write(pen, row.text, x, baseline, room=width - 22, generated=row.generated)
    if place:
        number = page.write(
            pens.get("listing-row"), str(place.page_number), x + width, baseline, "right"
        )
        if used + number + 10 < width:
            page.line(
                pens.get("folio"),
                (x + width - number - 3, baseline),
                (x + used + 3, baseline),
                dotted=True,
            )
        page.link(x, baseline - _LINE + 2.5, width, _LINE, place.target)
