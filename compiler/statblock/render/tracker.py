"""Works out the boxes to draw for each row of a damage tracker."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.prose import Text
from statblock.wording.pages import boxes_to_cross_out
from statblock.wording.tracks import Track

# In points. A line of boxes fits the narrowest column.
_BOX = 8.5
_GAP_AFTER_FIVE = 3.5
_BOXES_IN_A_LINE = 25
_MEMBER_BOX = 14
_MEMBERS_IN_A_LINE = 15
_LINE_WIDTH, _FOR_A_NUMBER = 232, 19

# Past these, counting boxes is slower than subtracting, and the page fills up.
_MOST_BOXES_IN_A_ROW = 200
_MOST_MEMBER_BOXES = 60
_MOST_LINES_OF_BOXES, _MOST_COMPACT_LINES = 28, 16
_CELLS_IN_A_LINE = 8
_MOST_BESIDE_A_LABEL = 5


class Strip(Struct, frozen=True):
    """One line of boxes, as SVG paths."""

    width: float
    height: float
    boxes: str
    spares: str
    description: str


class TrackerRow(Struct, frozen=True):
    """A pool or a member: boxes to cross out, or lines of cells for a running total."""

    number: str
    strips: tuple[Strip, ...] = ()
    cells: tuple[tuple[str, ...], ...] = ()


class DrawnTrack(Struct, frozen=True):
    label: Text
    amount: str
    note: str
    rows: tuple[TrackerRow, ...]
    kind: str = ""
    """Either "phase", for a heading; "timer", for a few boxes beside their label, or "brief" if
    those line up with others; or "long", for one that a column may cut."""
    abreast: int = 1
    """How many of its rows stand on one line."""


def draw_tracks(tracks: list[Track], compact: bool = False) -> list[DrawnTrack]:
    """Returns what to draw. The largest amounts get a running total, until the boxes fit.

    If they are to be `compact`, fewer boxes fit, and short rows stand side by side.
    """
    most, room = _MOST_BOXES_IN_A_ROW, _MOST_COMPACT_LINES if compact else _MOST_LINES_OF_BOXES
    while _lines_of_boxes(tracks, most) > room and most > _BOXES_IN_A_LINE:
        most -= _BOXES_IN_A_LINE
    most_lines = max(1, min(4, _MOST_LINES_OF_BOXES // max(1, len(tracks))))
    drawn = [_draw(track, most, most_lines) for track in tracks]
    return list(map(_side_by_side, drawn)) if compact else drawn


def _side_by_side(track: DrawnTrack) -> DrawnTrack:
    if track.kind == "timer":
        return replace(track, kind="brief")
    abreast = 1
    if len(track.rows) > 1 and len(strips := track.rows[0].strips) == 1:
        fitting = int(_LINE_WIDTH // (strips[0].width + _FOR_A_NUMBER))
        abreast = max(1, min(fitting, len(track.rows)))
    is_long = len(track.rows) > abreast * _MOST_COMPACT_LINES
    return replace(track, abreast=abreast, kind="long" if is_long else track.kind)


def _lines_of_boxes(tracks: list[Track], most: int) -> int:
    return sum(
        track.members * ceil(track.amount / _BOXES_IN_A_LINE)
        for track in tracks
        if track.amount and track.amount <= most and track.counts == "hit points"
    )


def _draw(track: Track, most_boxes: int, most_lines: int) -> DrawnTrack:
    amount = f"{track.amount:,}" if track.amount else ""
    kind, boxes = "phase" if track.opens_phase else "", (track.amount or 0) + track.spares
    if track.counts == "nothing":
        row = TrackerRow("")
    elif track.counts in ("rounds", "uses") and track.amount and boxes <= _MOST_MEMBER_BOXES:
        row = TrackerRow("", _strips(track.amount, track.spares, _BOX, _BOXES_IN_A_LINE))
        amount, kind = "", "timer" if boxes <= _MOST_BESIDE_A_LABEL and track.members == 1 else ""
    elif track.counts == "members" and track.amount and track.amount <= _MOST_MEMBER_BOXES:
        row = TrackerRow("", _strips(track.amount, track.spares, _MEMBER_BOX, _MEMBERS_IN_A_LINE))
    elif track.amount and track.amount <= most_boxes and track.counts == "hit points":
        row = TrackerRow("", _strips(track.amount, 0, _BOX, _BOXES_IN_A_LINE))
    else:
        lines = 1 if track.members > 1 else min(most_lines, 1 + (track.amount or 0) // 120)
        blank = ("",) * _CELLS_IN_A_LINE
        row = TrackerRow("", cells=((amount, *blank[1:]), *[blank] * (lines - 1)))
    numbers = [str(each + 1) for each in range(track.members)] if track.members > 1 else [""]
    rows = tuple(TrackerRow(number, row.strips, row.cells) for number in numbers)
    return DrawnTrack(track.label, amount, track.note, rows, kind)


def _strips(boxes: int, spares: int, size: float, in_a_line: int) -> tuple[Strip, ...]:
    strips = []
    for first in range(0, boxes + spares, in_a_line):
        solid, dashed = "", ""
        left = 0.0
        for index in range(min(in_a_line, boxes + spares - first)):
            left = 0.5 + index * size + index // 5 * _GAP_AFTER_FIVE
            square = f"M{left:g} .5h{size}v{size}h-{size}z"
            if first + index < boxes:
                solid += square
            else:
                dashed += square
        description = boxes_to_cross_out(solid.count("M"), dashed.count("M"))
        strips.append(Strip(left + size + 0.5, size + 1, solid, dashed, description))
    return tuple(strips)
