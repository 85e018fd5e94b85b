"""Draws a block's slices inside its frame, one column wide or two."""

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.render.display import TextStyle
from statblock.render.options import PageGeometry
from statblock.render.pdf.page import Page
from statblock.render.problems import LayoutError
from statblock.render.slices import BEFORE_A_PHASE, LaidOutBox
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording.pages import CONTINUES, in_phase

CONTINUED_HEIGHT, RUNS_ON_HEIGHT = 17, 8
_RUNS_ON_SIZE = 0.72  # Of the "continued" line's.


class PageDecor(Struct):
    """What the theme supplies besides the blocks."""

    narrow_frame: LaidOutBox
    wide_frame: LaidOutBox
    paper: LaidOutBox
    text_styles: dict[str, TextStyle]
    """One that the theme hides is missing."""


DECOR_REQUESTS = (
    LayoutRequest("frame"),
    LayoutRequest("frame", wide=True),
    LayoutRequest("paper"),
    LayoutRequest("text_styles"),
)


def set_with_decor(
    typesetter: Typesetter, requests: list[LayoutRequest]
) -> tuple[PageDecor, list[LaidOutBox]]:
    narrow, wide, paper, samples, *boxes = typesetter.set([*DECOR_REQUESTS, *requests])
    if not narrow.height():
        raise LayoutError("the theme hides the stat blocks")
    return PageDecor(narrow, wide, paper, samples.text_styles), boxes


def name_at(monster: Monster, box: LaidOutBox, start: int) -> str:
    """Returns the monster's name, with that of the later phase which a slice continues."""
    index = box.phase_at(start) - 1
    continues = 0 <= index < len(monster.phases) and box.slices[start].cost != BEFORE_A_PHASE
    return in_phase(monster.name, monster.phases[index].name if continues else "")


class SliceRange(Struct, frozen=True):
    """Slices of a block that go in one frame. With `middle`, those from it on go to the right."""

    box: LaidOutBox
    start: int
    end: int
    middle: int | None = None
    continues: str = ""
    """A line for above it, if the block began earlier."""
    leading: float = 0
    """What is added between slices."""
    runs_on: bool = False
    """Whether a line under it says that there is more, since its frame looks finished."""

    @property
    def _columns(self) -> tuple[range, range]:
        middle = self.end if self.middle is None else self.middle
        return range(self.start, middle), range(middle, self.end)

    @property
    def gaps(self) -> int:
        return max(self.box.gaps(each.start, each.stop) for each in self._columns)

    @property
    def lead(self) -> float:
        return self.box.inset[0] + (CONTINUED_HEIGHT if self.continues else 0)

    @property
    def trail(self) -> float:
        return self.box.inset[1] + RUNS_ON_HEIGHT * self.runs_on

    @property
    def height(self) -> float:
        columns = (
            self.box.height(each.start, each.stop)
            + self.leading * self.box.gaps(each.start, each.stop)
            for each in self._columns
        )
        return self.lead + max(columns) + self.trail

    def widened(self, room: float) -> "SliceRange | None":
        """Returns the same in two columns, if it then fits."""
        middle = self.box.halve(self.start, self.end, room - self.lead - self.trail)
        return replace(self, middle=middle) if middle else None


def draw_range(
    page: Page,
    part: SliceRange,
    decor: PageDecor,
    sheet: PageGeometry,
    corner: tuple[float, float],
    height: float | None = None,
    scale: float = 1,
    depth: int = 0,
) -> float:
    """Draws slices in a frame that is `height` tall before scaling. Returns their shrinking."""
    x, y = corner
    box, middle = part.box, part.middle
    height = height or part.height
    frame = decor.narrow_frame if middle is None else decor.wide_frame
    page.frame(frame, x, y, height * scale, scale)
    top = y + part.lead * scale
    if part.continues and (style := decor.text_styles.get("continued")):
        style = replace(style, size=style.size * scale)
        room = (frame.width - 18) * scale
        page.write(style, part.continues, x + 9 * scale, top - 6 * scale, room=room, generated=True)
    if part.runs_on and (style := decor.text_styles.get("continued")):
        style = replace(style, size=style.size * _RUNS_ON_SIZE * scale)
        right, foot = x + (frame.width - 14) * scale, y + (height - box.inset[1] + 0.5) * scale
        page.write(style, CONTINUES, right, foot, "right", generated=True)
    ends = part.lead + part.trail
    shrinking = min(1, (height - ends) / max(1, part.height - ends - 0.05))
    scale *= shrinking
    page.draw(box, part.start, middle or part.end, x, top, scale, part.leading, depth)
    if middle is not None:
        page.draw(
            box,
            middle,
            part.end,
            x + sheet.column_width + sheet.gutter,
            top,
            scale,
            part.leading,
            depth,
        )
    return shrinking
