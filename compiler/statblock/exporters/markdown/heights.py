"""How tall Markdown is on a Letter page of the Homebrewery's 5e theme, in CSS pixels.

The sizes follow its Blank (4880a5f) and 5e PHB (5098788) stylesheets. They were checked in Chromium
with `marked`, where the regular face of its stat block font stood in for the other fonts.
"""

import html
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from math import ceil
from unicodedata import east_asian_width

from msgspec import Struct

COLUMN = 938
GAP = 12.3
"""Between two things of different kinds, and under a frame."""
FRAME = 22
"""A frame's borders and padding."""
BOX_EDGES = 50
"""The margins, borders and padding of a sidebar or a read-aloud box."""

# Rounded up a little, in ems, since whatever overflows a page is hidden.
_LETTER_WIDTHS = {
    letter: width
    for letters, width in (
        (" .,:;'’iljI!", 0.255),
        ("ft-", 0.305),
        ("r()/", 0.35),
        ("xy", 0.41),
        ("aceksvz", 0.465),
        ("bdghnopqu0123456789+–−FJLS", 0.535),
        ("ABCEKPRTVXYZ", 0.595),
        ("wDGHNOQU", 0.73),
        ("mMW", 0.865),
        ("—\u2003", 1.0),
    )
    for letter in letters
}
_TAG = re.compile(r"</?(?:em|b)>|(?<!\\)\*+|\\(?=\*)|:: |\[|\]\([^()]*\)")
_TABLE_EM, _TABLE_LINE, _CELL_PADDING = 12.02, 16, 3
_RULE = 15.1


class Setting(Struct, frozen=True):
    """The measures of text in one place."""

    width: float
    em: float
    """A font's size, scaled to the widths of the block's font."""
    line: float
    heading: float


NARROW = Setting(width=315, em=12.02, line=14.42, heading=17)
WIDE = Setting(width=317, em=12.02, line=14.42, heading=17)
LORE = Setting(width=319, em=14, line=16.07, heading=21.7)
PAGE = Setting(width=672, em=14, line=16.07, heading=21.7)
BOX = Setting(width=295, em=12.5, line=18, heading=21.7)


def pieces(markdown: str, setting: Setting) -> list[float]:
    """Returns the heights of the pieces that a column cannot end inside."""
    heights: list[float] = []
    before = ""
    for text in markdown.split("\n\n"):
        kind = _kind(text)
        first, *rest = _pieces(text, kind, before, setting)
        heights += [first + _space(before, kind, setting), *rest]
        before = kind
    return heights


def in_two_columns(heights: Sequence[float]) -> float:
    """Returns the height of the taller column, where the two are as even as they can be."""
    total = sum(heights)
    return min(max(left, total - left) for left in accumulate(heights, initial=0))


def _kind(text: str) -> str:
    if text in (":", "___"):
        return "blank" if text == ":" else "rule"
    if text.startswith(("#", "|")):
        return "heading" if text[0] == "#" else "table"
    return "list" if re.match(r"(?:-|[0-9]+\.) ", text) else "text"


def _space(before: str, kind: str, setting: Setting) -> float:
    """Returns the margin between two kinds of thing."""
    if before == "heading":
        return 6.5
    if before == "list":
        return setting.em * 0.8
    if before in ("", "blank", "rule") or kind in ("blank", "rule") or before == kind == "text":
        return 0
    return 5.9 if kind == "heading" else GAP


def _pieces(text: str, kind: str, before: str, setting: Setting) -> list[float]:
    def lines(words: str, em: float = setting.em, inset: float = 0, indent: float = 0) -> int:
        return _lines(words, (setting.width - inset) / em, indent)

    rows = text.split("\n")
    if kind in ("blank", "rule"):
        return [setting.em if kind == "blank" else _RULE]
    if kind == "table":
        return [_table(rows, setting.width)]
    if kind == "heading":
        marks, _, words = rows[0].partition(" ")
        size = {"#": 33.7, "##": 23.5}.get(marks, setting.heading)
        under = sum(map(lines, rows[1:])) * setting.line
        return [size * lines(words, size * 1.15) + (under or 2)]
    if kind == "list":
        return [setting.line * lines(row.partition(" ")[2], inset=setting.em * 1.4) for row in rows]
    if "** :: " in text:
        return [setting.line * lines(row, inset=setting.em, indent=-0.8) for row in rows]
    count = lines(text, indent=before in ("text", "table", "list"))
    # A paragraph leaves at least two lines on each side of a break.
    shares = [2, *[1] * (count - 4), 2] if count >= 4 else [count]
    return [setting.line * share for share in shares]


def _widths(markdown: str) -> Iterator[float]:
    """Yields the width of each word, in ems."""
    return map(_width, html.unescape(_TAG.sub("", markdown)).split(" "))


@lru_cache(maxsize=10_000)
def _width(word: str) -> float:
    return sum(
        _LETTER_WIDTHS.get(letter) or (1 if east_asian_width(letter) in "WF" else 0.6)
        for letter in word
    )


def _lines(markdown: str, ems: float, indent: float = 0) -> int:
    if "<br>" in markdown:
        return sum(_lines(line, ems, indent) for line in markdown.split("<br>"))
    count, used = 1, indent
    for width in _widths(markdown):
        if used + width > ems + 0.01:
            count, used = count + ceil(width / ems) - (used == 0), 0
        used += width % ems + _LETTER_WIDTHS[" "]
    return count


def _table(rows: Sequence[str], width: float) -> float:
    """Returns a table's height. Each column gets its longest word, and a share of what is left."""
    cells = [row[2:-2].split(" | ") for row in (rows[0], *rows[2:])]
    columns = [[list(_widths(x)) for x in each] for each in zip_longest(*cells, fillvalue="")]
    least = [max(map(max, column)) for column in columns]
    space = _LETTER_WIDTHS[" "]
    most = [max(sum(cell) + space * (len(cell) - 1) for cell in column) for column in columns]
    spare = (width - _CELL_PADDING * len(columns)) / _TABLE_EM - sum(least)
    share = max(0, spare) / max(sum(most) - sum(least), 0.01)
    ems = [max(1, low + (high - low) * share + 0.01) for low, high in zip(least, most, strict=True)]
    return _TABLE_LINE * sum(max(map(_lines, row, ems)) for row in cells)
