"""Draws a block's slices inside its frame, one column wide or two."""

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.render.options import PageGeometry
from statblock.render.pdf.page import Page
from statblock.render.slices import BEFORE_A_PHASE, LaidOutBox, Pen
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording.pages import in_phase

CONTINUED_HEIGHT = 17


class PageDecor(Struct):
    """What the theme supplies besides the blocks."""

    narrow_frame: LaidOutBox
    wide_frame: LaidOutBox
    paper: LaidOutBox
    pens: dict[str, Pen]
    """One that the theme hides is missing."""


DECOR_REQUESTS = (
    LayoutRequest("frame"),
    LayoutRequest("frame", wide=True),
    LayoutRequest("paper"),
    LayoutRequest("pens"),
)


def set_with_decor(
    typesetter: Typesetter, orders: list[LayoutRequest]
) -> tuple[PageDecor, list[LaidOutBox]]:
    narrow, wide, paper, pens, *pieces = typesetter.set([*DECOR_REQUESTS, *orders])
    return PageDecor(narrow, wide, paper, pens.pens), pieces


def name_at(monster: Monster, piece: LaidOutBox, start: int) -> str:
    """Returns the monster's name, with that of the later phase which a slice continues."""
    index = piece.phase_at(start) - 1
    continues = 0 <= index < len(monster.phases) and piece.slices[start].cost != BEFORE_A_PHASE
    return in_phase(monster.name, monster.phases[index].name if continues else "")


class SliceRange(Struct, frozen=True):
    """Slices of a block that go in one frame. With `middle`, those from it on go to the right."""

    piece: LaidOutBox
    start: int
    end: int
    middle: int | None = None
    continues: str = ""
    """A line for above it, if the block began earlier."""
    leading: float = 0
    """What is added between slices."""

    @property
    def _columns(self) -> tuple[range, range]:
        middle = self.end if self.middle is None else self.middle
        return range(self.start, middle), range(middle, self.end)

    @property
    def gaps(self) -> int:
        return max(self.piece.gaps(each.start, each.stop) for each in self._columns)

    @property
    def lead(self) -> float:
        return self.piece.inset[0] + (CONTINUED_HEIGHT if self.continues else 0)

    @property
    def height(self) -> float:
        columns = (
            self.piece.height(each.start, each.stop)
            + self.leading * self.piece.gaps(each.start, each.stop)
            for each in self._columns
        )
        return self.lead + max(columns) + self.piece.inset[1]

    def widened(self, room: float) -> "SliceRange | None":
        """Returns the same in two columns, if it then fits."""
        middle = self.piece.halve(self.start, self.end, room - self.lead - self.piece.inset[1])
        return replace(self, middle=middle) if middle else None


def draw_stretch(
    page: Page,
    stretch: SliceRange,
    decor: PageDecor,
    sheet: PageGeometry,
    corner: tuple[float, float],
    height: float | None = None,
    scale: float = 1,
    depth: int = 0,
) -> None:
    """Draws slices in a frame that is `height` tall before scaling, shrinking them to fit."""
    x, y = corner
    piece, middle = stretch.piece, stretch.middle
    height = height or stretch.height
    frame = decor.narrow_frame if middle is None else decor.wide_frame
    page.frame(frame, x, y, height * scale, scale)
    top = y + stretch.lead * scale
    if stretch.continues and (pen := decor.pens.get("continued")):
        pen = replace(pen, size=pen.size * scale)
        room = (frame.width - 18) * scale
        page.write(
            pen, stretch.continues, x + 9 * scale, top - 6 * scale, room=room, generated=True
        )
    ends = stretch.lead + piece.inset[1]
    scale *= min(1, (height - ends) / max(1, stretch.height - ends - 0.05))
    page.draw(piece, stretch.start, middle or stretch.end, x, top, scale, stretch.leading, depth)
    if middle is not None:
        page.draw(
            piece,
            middle,
            stretch.end,
            x + sheet.column_width + sheet.gutter,
            top,
            scale,
            stretch.leading,
            depth,
        )
