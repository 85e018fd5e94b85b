"""Lays out the contents and the indexes: columns of names with their page numbers, each a link."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec import Struct

from statblock.render.display import TextStyle
from statblock.render.languages import ENGLISH
from statblock.render.options import PageGeometry
from statblock.render.pdf.page import Page
from statblock.render.slices import LaidOutBox
from statblock.wording.pages import continued

SPACE_UNDER_THE_TITLE = 6
_NARROWEST_COLUMN, _WIDEST_COLUMN = 150, 400
_LINE = 1.22  # Times the size of the type.
_OPEN_LINE = 1.6
_SPACE_ABOVE_A_HEADING = 0.6  # Of a line.
_FOR_THE_NUMBER, _INDENT = 24, 9
_FEWEST_LINES = 6

Measure = Callable[[TextStyle, str], float]
TextStyles = Mapping[str, TextStyle]


class ListingRow(Struct):
    text: str
    is_heading: bool = False
    anchor: str = ""
    generated: bool = False

    def style(self, text_styles: TextStyles) -> TextStyle | None:
        return text_styles.get("listing-heading" if self.is_heading else "listing-row")


class PlacedRow(Struct):
    row: ListingRow
    lines: list[str]
    x: float = 0
    baseline: float = 0
    """Of its first line, from the top of the text area."""


class ListingPage(Struct):
    """What the contents or an index has on one page."""

    rows: list[PlacedRow]
    column_width: float
    line: float
    title: LaidOutBox | None = None
    top: float = 0
    anchor: str = ""

    @property
    def bottom(self) -> float:
        return max(
            (each.baseline + self.line * (len(each.lines) - 1) for each in self.rows),
            default=self.top,
        )


class Lister(Struct):
    sheet: PageGeometry
    height: float
    text_styles: TextStyles
    measure: Measure

    def contents(self, rows: Sequence[ListingRow], top: float) -> list[ListingPage]:
        """Returns the rows in as few columns as fit one page, with open lines if there is room."""
        for columns in range(1, self._most_columns + 1):
            for spacing in (_OPEN_LINE, (_OPEN_LINE + _LINE) / 2, _LINE):
                if len(rows) * self._size * spacing < columns * self.height:
                    pages = self._pages(rows, top, columns, spacing)
                    if len(pages) == 1:
                        return pages
        return self._pages(rows, top, self._most_columns, _LINE)

    def index(self, rows: Sequence[ListingRow], top: float) -> list[ListingPage]:
        """Returns the rows in pages. A group that runs on to another page is headed again."""
        return self._pages(rows, top, self._most_columns, _LINE, repeats=True)

    @property
    def _most_columns(self) -> int:
        return max(1, min(3, int(self.sheet.text_width / _NARROWEST_COLUMN)))

    @property
    def _size(self) -> float:
        sizes = (
            style.size
            for name, style in self.text_styles.items()
            if name in ("listing-row", "listing-heading")
        )
        return max(9.5, max(sizes, default=0) - 1)

    def _pages(
        self,
        rows: Sequence[ListingRow],
        top: float,
        columns: int,
        spacing: float,
        repeats: bool = False,
    ) -> list[ListingPage]:
        sheet, line = self.sheet, self._size * spacing
        width = min(_WIDEST_COLUMN, (sheet.text_width - (columns - 1) * sheet.gutter) / columns)
        left = (sheet.text_width - columns * (width + sheet.gutter) + sheet.gutter) / 2
        lefts = [left + number * (width + sheet.gutter) for number in range(columns)]
        rest = [PlacedRow(each, self._wrapped(each, width - _FOR_THE_NUMBER)) for each in rows]
        pages: list[ListingPage] = []
        heading = ""
        while rest or not pages:
            if repeats and heading and not rest[0].row.is_heading:
                again = ListingRow(continued(heading), True, generated=True)
                rest.insert(0, PlacedRow(again, self._wrapped(again, width - _FOR_THE_NUMBER)))
            placed = list(_fill(rest, lefts, top, self.height, line))
            if len(placed) == len(rest):
                # On the last page, the columns are evened out.
                fewest = max(_FEWEST_LINES, len(rest) // columns)
                for lines in range(fewest, math.ceil((self.height - top) / line)):
                    evened = list(_fill(rest, lefts, top, top + lines * line, line))
                    if len(evened) == len(rest):
                        placed = evened
                        break
            pages.append(ListingPage(placed, width, line))
            rest, top = rest[len(placed) :], 0
            done = reversed(rows[: len(rows) - len(rest)])
            heading = next((each.text for each in done if each.is_heading), "")
        return pages

    def _wrapped(self, row: ListingRow, width: float) -> list[str]:
        """Returns a row's lines. No name is shortened: a word is divided if it must be."""
        style = row.style(self.text_styles)
        # Most names are too short to need measuring.
        if style is None or (row.text.isascii() and len(row.text) * style.size * 0.7 < width):
            return [row.text]
        lines, rest = [], row.text
        while len(rest) > 1 and (whole := self.measure(style, rest)) > width:
            end = min(len(rest) - 1, int(len(rest) * width / whole) + 6)
            while end > 1 and self.measure(style, rest[:end]) > width:
                end -= 1
            end = max(rest.rfind(" ", 0, end + 1), rest.rfind("-", 0, end) + 1, 0) or end
            lines.append(rest[:end])
            rest, width = rest[end:].lstrip(), width - _INDENT * (len(lines) == 1)
        return [*lines, rest]


def _fill(
    rows: list[PlacedRow], lefts: list[float], top: float, bottom: float, line: float
) -> Iterator[PlacedRow]:
    """Yields the rows that fit one page's columns, each in its place."""
    index = 0
    for x in lefts:
        y = top
        while index < len(rows):
            row, lines = rows[index].row, rows[index].lines
            start = y + (_SPACE_ABOVE_A_HEADING * line if row.is_heading and y > top else 0)
            needed = sum(len(each.lines) for each in rows[index : index + _kept(rows, index)])
            if y and start + line * needed > bottom:
                break
            yield PlacedRow(row, lines, x, start + line)
            y, index = start + line * len(lines), index + 1


def _kept(rows: list[PlacedRow], index: int) -> int:
    """Returns how many rows go together from here: no row is parted from all of its group."""
    ahead = takewhile(lambda each: not each.row.is_heading, rows[index + 1 : index + 5])
    following = len(list(ahead))
    if rows[index].row.is_heading:
        return 1 + (following if following <= 3 else 2)
    return 2 if following == 1 else 1


def draw_whole(page: Page, box: LaidOutBox, x: float, y: float, artifact: bool = False) -> None:
    """Draws a box with the space that it has above its first slice."""
    if box.slices:
        page.draw(box, 0, len(box.slices), x, y + box.top(0), artifact=artifact)


def draw_listing(
    page: Page,
    listing: ListingPage,
    corner: tuple[float, float],
    text_styles: TextStyles,
    numbers: Mapping[str, int],
) -> None:
    left, top = corner
    if title := listing.title:
        page.mark(listing.anchor, top + listing.top)
        draw_whole(page, title, left, top + listing.top)
    table = page.tag("TOC") if listing.rows else None
    for placed in listing.rows:
        row, x, first = placed.row, left + placed.x, top + placed.baseline
        right, last = x + listing.column_width, first + listing.line * (len(placed.lines) - 1)
        tag = page.tag("TOCI", table, language=ENGLISH if row.generated else "")
        tag = page.tag("Link", tag, text=row.text) if row.anchor else page.tag("P", tag)
        for number, text in enumerate(placed.lines):
            start, y = x + _INDENT * bool(number), first + number * listing.line
            end = start + page.write(
                row.style(text_styles), text, start, y, generated=row.generated, tag=tag
            )
        if not row.anchor:
            continue
        digits = page.write(
            text_styles.get("listing-row"), str(numbers[row.anchor]), right, last, "right", tag=tag
        )
        if digits and end + digits + 10 < right:
            page.line(
                text_styles.get("folio"), (right - digits - 3, last), (end + 3, last), dotted=True
            )
        corner = (x, first - listing.line + 2.5)
        page.link(
            *corner, listing.column_width, last - first + listing.line, f"#{row.anchor}", tag=tag
        )
