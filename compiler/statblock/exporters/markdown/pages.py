"""Blocks and lore on two-column pages, for tools that never start a page by themselves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from statblock.exporters.markdown.heights import (
    FRAME,
    GAP,
    LORE,
    NARROW,
    WIDE,
    in_two_columns,
    pieces,
)
from statblock.model.entry_kinds import standard_section
from statblock.model.prose import BreakTo
from statblock.wording.exports import CONTINUED

# A shorter block than this share of a column never spans the page.
_SHORTEST_WIDE = 0.4
# So few letters need not be measured.
_ALWAYS_FITS = 300


class Placed(Struct, frozen=True):
    """One way to set a text."""

    markdown: str
    height: float
    is_wide: bool = False
    break_to: BreakTo | None = None
    """If given, it is a break, and has no text."""


Ways = Sequence[Placed]


def title(markdown: str) -> Ways:
    wide = pieces(markdown, replace(LORE, width=2 * LORE.width))
    return [Placed(markdown, sum(wide) + GAP / 2, is_wide=True)]


class Framer(Struct, frozen=True):
    """Puts a block in as few frames as it can."""

    join: Callable[[Sequence[str]], str]
    """Takes passages, and returns the Markdown inside their frame."""
    frame: Callable[[str, bool], str]
    room: float

    def frames(self, passages: Sequence[str], width: str | None = None) -> Iterator[Ways]:
        """Yields the ways to set each frame. A block taller than a column is never narrow."""
        inside = self.join(passages)
        # There is a gap under the last rule, and another under the frame.
        height = sum(pieces(inside, NARROW)) + FRAME + 2 * GAP
        narrow = Placed(self.frame(inside, False), height)
        if width != "wide" and height < self.room * (1 if width else _SHORTEST_WIDE):
            yield [narrow]
        elif width != "wide" and height <= self.room:
            yield [narrow, self._wide(passages)]
        elif self._fits(passages):
            yield [self._wide(passages)]
        else:
            yield from ([self._wide(share)] for share in self._shares(passages))

    def _wide(self, passages: Sequence[str]) -> Placed:
        inside = self.join(passages)
        height = in_two_columns(pieces(inside, WIDE)) + FRAME + 1.5 * GAP
        return Placed(self.frame(inside, True), height, is_wide=True)

    def _fits(self, passages: Sequence[str]) -> bool:
        # Alone on a page, it needs no gap under it.
        return self._wide(passages).height <= self.room + 1.5 * GAP

    def _shares(self, passages: Sequence[str]) -> Iterator[list[str]]:
        """Yields what each page holds. An entry is divided only if it is longer than a page."""
        share: list[str] = []
        for passage in passages:
            parts = list(short_parts(passage, self.room))
            whole = "\n\n".join(parts)
            for index, text in enumerate([whole] if self._fits([whole]) else parts):
                if share and not self._fits([*share, text]):
                    # A frame that opens with an unfamiliar heading reads as a sidebar.
                    heading = text.partition("\n")[0].removeprefix("### ")
                    is_own = text.startswith("#") and not standard_section(heading)
                    carries = is_own and len(share) > 1 and self._fits([share[-1], text])
                    carried = [share.pop()] if carries else []
                    yield share
                    share = [f"***{CONTINUED}.***"] if index else carried
                share.append(text)
        yield share


def short_parts(passage: str, room: float) -> Iterator[str]:
    """Yields paragraphs, and long tables and lists in short ones. Each table has the headings."""
    heading = ""
    for text in passage.split("\n\n"):
        if text.startswith("###"):
            heading = f"{text}\n\n"
            continue
        rows = text.split("\n")
        head = rows[:2] if text.startswith("|") else []
        part: list[str] = []
        for row in rows[len(head) :]:
            if part and sum(pieces("\n".join([*head, *part, row]), LORE)) > room / 2.2:
                yield heading + "\n".join([*head, *part])
                heading, part = "", []
            part.append(row)
        yield heading + "\n".join([*head, *part])
        heading = ""


def is_too_tall(texts: Iterable[str], room: float) -> bool:
    """Returns whether one paragraph, list item or table row needs more than a page."""
    long = (text for text in texts if len(text) > _ALWAYS_FITS)
    parts = (part for text in long for part in short_parts(text, room))
    return any(in_two_columns(pieces(part, WIDE)) + FRAME > room for part in parts)


def fill(items: Iterable[Ways], room: float, column_break: str) -> Iterator[str]:
    """Yields the pages, in order. Each holds all that it can, with the fewest wide frames."""

    def best(pages: list[list[Placed]]) -> str:
        page = min(pages, key=lambda page: sum(each.is_wide for each in page))
        # Left to itself, a browser avoids leaving one frame alone in a column, and overflows.
        return "\n\n".join(filter(None, map(written, _bands(page))))

    def written(band: list[list[Placed]]) -> str:
        columns = ("\n\n".join(it.markdown for it in each if it.markdown) for each in band)
        return f"\n\n{column_break}\n\n".join(filter(None, columns))

    pages: list[list[Placed]] = []
    number = 1
    for ways in items:
        break_to = ways[0].break_to
        longer = [[*page, way] for page in pages for way in ways if break_to in (None, "column")]
        fitting = [page for page in longer if sum(map(_tallest, _bands(page))) <= room]
        if pages and not fitting:
            yield best(pages)
            number += 1
        # A spread begins on the left, which has the even numbers.
        if break_to == "spread" and number % 2 and number > 1:
            yield ""
            number += 1
        pages = fitting or [[way] for way in ways if not break_to]
    if pages:
        yield best(pages)


def _bands(page: Sequence[Placed]) -> Iterator[list[list[Placed]]]:
    """Yields the page from top to bottom: what spans it as one column, and the rest as two."""
    for is_wide, group in groupby(page, attrgetter("is_wide")):
        run = list(group)
        if breaks := [at for at, each in enumerate(run) if each.break_to]:
            yield [run[start:end] for start, end in pairwise([0, *breaks, len(run)])]
            continue
        cuts = () if is_wide else range(len(run) - 1, 0, -1)
        yield min(([run[:cut], run[cut:]] for cut in cuts), key=_tallest, default=[run])


def _tallest(columns: Sequence[Sequence[Placed]]) -> float:
    if len(columns) > 2:
        return inf
    return max(sum(each.height for each in column) for column in columns)
