"""Finds the text that is drawn inside a frame, and keeps sidebars from cutting into other text."""

import re
from collections.abc import Sequence
from itertools import count, groupby

from msgspec.structs import replace

from statblock.importers.readers.pdf.shapes import Frame, Page, Row, Span
from statblock.importers.readers.printed.labels import opening_label
from statblock.importers.readers.printed.layout import ends_sentence
from statblock.importers.readers.printed.names import section_of

_NARROWEST = 100
_PADDING = 30
"""In points. Text begins this near the corner of its frame, but anywhere on a picture."""
_MOST_FRAMES = 100
_FEWEST_LINES = 3
_MORE = re.compile(r"(.+?),? \(?(?:side (\d{1,2})|continued|cont\.|cont['’]d)\)?")
_GOES_ON = re.compile(r"\(?continue[sd]( ?(…|\.{3})| overleaf| on (the )?next page)\)?", re.I)


def mark_boxes(pages: Sequence[Page]) -> None:
    """Gives the spans of each frame a number. Of frames inside each other, the outer one counts."""
    numbers = count(1)
    widths: set[int] = set()
    shallow: list[tuple[Frame, list[Span]]] = []
    for page in pages:
        frames = {
            frame
            for frame in _whole(page.drawings)
            if frame.right - frame.left > _NARROWEST
            and 10 < frame.bottom - frame.top < 0.97 * (page.bottom - page.top)
        }
        for frame in sorted(frames, key=_area, reverse=True)[:_MOST_FRAMES]:
            inside = _inside(frame, page.spans)
            if len({round(span.y) for span in inside}) >= _FEWEST_LINES:
                widths.add(round(frame.right - frame.left))
                _mark(inside, next(numbers))
            elif inside:
                shallow.append((frame, inside))
    # Such a frame is the shading of a row or a title, unless it is the end of a larger one.
    for frame, inside in shallow:
        if round(frame.right - frame.left) in widths:
            _mark(inside, next(numbers))


def _whole(drawings: list[Frame]) -> list[Frame]:
    """Joins the pieces of each frame that is drawn in slices, or shaded line by line."""
    frames: list[Frame] = []
    for piece in sorted(drawings, key=lambda each: (*_sides(each), each.top)):
        if frames and _sides(frames[-1]) == _sides(piece) and piece.top < frames[-1].bottom + 1:
            frames[-1] = replace(frames[-1], bottom=max(piece.bottom, frames[-1].bottom))
        else:
            frames.append(piece)
    return frames


def _sides(frame: Frame) -> tuple[int, int]:
    return round(frame.left), round(frame.right)


def _area(frame: Frame) -> float:
    return (frame.right - frame.left) * (frame.bottom - frame.top)


def _inside(frame: Frame, spans: list[Span]) -> list[Span]:
    """Returns the text that it frames, which is none if any text crosses its edge."""
    touching = [
        span
        for span in spans
        if frame.top < span.y and span.top < frame.bottom
        if frame.left < span.right and span.left < frame.right
    ]
    if not touching or any(span.box for span in touching):
        return []
    margins = (
        min(span.left for span in touching) - frame.left,
        min(span.top for span in touching) - frame.top,
    )
    right, bottom = max(span.right for span in touching), max(span.y for span in touching)
    fits = right < frame.right + 2 and bottom < frame.bottom + 2
    return touching if fits and all(-2 < margin < _PADDING for margin in margins) else []


def _mark(spans: list[Span], box: int) -> None:
    if not any(span.box for span in spans):
        for span in spans:
            span.box = box


def with_sidebars_moved(rows: list[Row]) -> list[Row]:
    """Joins the parts of a frame that crosses columns, and moves what interrupts a passage."""
    rows = [row for row in rows if not (row.box and _GOES_ON.fullmatch(row.text))]
    stretches = _with_sides_joined([list(each) for _, each in groupby(rows, lambda row: row.box)])
    ordered: list[Row] = []
    held: list[Row] = []
    for index, stretch in enumerate(stretches):
        following = stretches[index + 1] if index + 1 < len(stretches) else None
        if ordered and following and _interrupts(ordered[-1], stretch, following):
            held += stretch
            continue
        if ordered and _goes_on(ordered[-1], stretch):
            for row in stretch:
                row.box = ordered[-1].box
        for row in stretch:
            if held and (row.box != ordered[-1].box or _is_title(row, ordered[-1])):
                ordered += held
                held = []
            ordered.append(row)
    return ordered + held


def _with_sides_joined(stretches: list[list[Row]]) -> list[list[Row]]:
    """Puts each frame that is titled as more of another, as the back of a card is, after that."""
    kept: list[list[Row]] = []
    fronts: dict[str, list[Row]] = {}
    sides: list[tuple[int, list[Row], list[Row]]] = []
    for stretch in stretches:
        heading = list(next(groupby(stretch[:3], lambda row: row.size))[1])
        title = " ".join(row.text for row in heading).lower()
        more = _MORE.fullmatch(title)
        if more and more[1] in fronts:
            sides.append((int(more[2] or 0), fronts[more[1]], stretch[len(heading) :]))
        else:
            kept.append(stretch)
            if stretch[0].box:
                fronts[title] = stretch
    for _, front, rows in sorted(sides, key=lambda side: side[0]):
        front += [replace(row, box=front[0].box) for row in rows]
    return kept


def _interrupts(before: Row, stretch: list[Row], after: list[Row]) -> bool:
    if not stretch[0].box or bool(before.box) != bool(after[0].box) or _goes_on(before, stretch):
        return False
    if before.column == after[0].column and before.box != after[0].box:
        return False
    if _is_mid_sentence(before, after[0]):
        return True
    is_block = any(opening_label(row.text)[0] == "hit_points" for row in stretch)
    is_table = any(row.in_table for row in stretch[:3])
    return not is_block and not is_table and _is_more_of_block(before, after[0])


def _goes_on(before: Row, stretch: list[Row]) -> bool:
    """Returns whether it is the rest of the passage that `before` is in, whatever its frame."""
    first = stretch[0]
    if _is_mid_sentence(before, first) or first.in_table:
        return True
    if before.in_table or opening_label(before.text)[0]:
        return first.size < 1.1 * before.size or bool(section_of(first.text))
    if not (before.box and first.box) or before.column == first.column:
        return False
    is_plain = abs(first.size - before.size) < 0.2 and not all(w.style.bold for w in first.words)
    return is_plain or _is_more_of_block(before, first)


def _is_mid_sentence(before: Row, row: Row) -> bool:
    return row.size == before.size and row.text[0].islower() and not ends_sentence(before.text)


def _is_more_of_block(before: Row, row: Row) -> bool:
    words = row.words
    is_entry = words[0].style.bold and not words[-1].style.bold and row.size == before.size
    return is_entry or bool(section_of(row.text))


def _is_title(row: Row, before: Row) -> bool:
    return row.size > 1.12 * before.size and not section_of(row.text) and not row.in_table
