"""What Lulu asks of a paperback. Lengths are in points."""

from msgspec import Struct

from statblock.model.picture import Picture
from statblock.model.prose import Text
from statblock.render.paper import INCH, Paper, paper_size
from statblock.wording.book import PrintedBook

FEWEST_PAGES, MOST_PAGES = 32, 800
MOST_PAGES_FOR_A_BARE_SPINE = 80
SPINE_MARGIN = INCH / 8
"""Between the spine's text and each of its folds."""

TRIM_SIZES = (
    *("4.25x6.875", "5x8", "5.5x8.5", "a5", "6x9", "6.14x9.21", "6.625x10.25", "7x10"),
    *("7.44x9.68", "7.5x7.5", "8.5x8.5", "a4", "letter", "9x7", "11x8.5", "297x210mm"),
)
_SAME_SIZE = 1.5
# The most pages for each gutter, in inches. No book has less than the 0.2 that most need.
_GUTTERS = ((150, 0.2), (400, 0.5), (600, 0.625))
_WIDEST_GUTTER = 0.75


class WrapAround(Struct, frozen=True):
    """All that the cover depends on, so that an edit inside the book seldom remakes it."""

    title: str
    subtitle: str
    author: str
    blurb: Text
    front: Picture | None
    back: Picture | None
    language: str
    pages: int

    @classmethod
    def of(cls, book: PrintedBook, pages: int) -> "WrapAround":
        words = (book.title, book.subtitle, book.author, book.blurb)
        return cls(*words, book.cover, book.back_cover, book.language, pages)


def binding_for(pages: int) -> float:
    """Returns what the inner margin must have beyond the outer."""
    return INCH * next((inches for most, inches in _GUTTERS if pages <= most), _WIDEST_GUTTER)


def spine_width(pages: int) -> float:
    return INCH * (pages / 444 + 0.06)


def nearest_trim_size(paper: Paper) -> Paper | None:
    """Returns the size to use in place of one that Lulu lacks, and None for one that it has."""
    width, height = paper_size(paper)

    def distance(other: Paper) -> float:
        across, down = paper_size(other)
        return abs(across - width) + abs(down - height)

    nearest = min(TRIM_SIZES, key=distance)
    return nearest if distance(nearest) > _SAME_SIZE else None
