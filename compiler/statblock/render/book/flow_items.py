"""Cuts typeset pieces into the items that the packer places, each of which can draw itself."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.render import slices as costs
from statblock.render.book.packing import Item
from statblock.render.placing import SliceRange, name_at
from statblock.render.slices import LaidOutBox
from statblock.wording.pages import continued

SPACE_BETWEEN = 14
_SPACE_ABOVE_PROSE = 8
# In points, added between a block's lines so that it fits its page or fills it: −7% to +11%.
TIGHTEST, LOOSEST = -0.8, 1.3
# A block that is not shortened to this share by a second column would leave that one half empty.
_LEAST_SHORTENING = 0.66


class FlowItem(Struct):
    item: Item
    narrow: SliceRange | None = None
    wide: SliceRange | None = None
    framed: bool = False
    belongs_to: int | str | None = None
    """A monster's number, or a table's name."""


def block_matter(piece: LaidOutBox, monster: Monster, room: float) -> Iterator[FlowItem]:
    """Yields a block's items. It is split only if it is too long for a page even when set wide."""
    start = 0
    while start < len(piece.slices):
        continues = continued(name_at(monster, piece, start)) if start else ""
        rest = SliceRange(piece, start, len(piece.slices), None, continues, TIGHTEST)
        inside = room - SliceRange(piece, start, start, continues=continues).height
        wide = rest.widened(room) if rest.height <= 2.2 * room else None
        if wide is None and rest.height > room:
            middle = piece.cut(start, inside)
            end = piece.cut(middle, inside) if middle < len(piece.slices) else middle
            rest = replace(rest, end=end)
            wide = replace(rest, middle=middle)
        narrow = rest if rest.height <= room else None
        if narrow and wide and wide.height > _LEAST_SHORTENING * narrow.height:
            wide = None
        item = Item(
            narrow=narrow.height if narrow else None,
            wide=min(wide.height, room) if wide else None,
            ink=rest.height,
            space_above=SPACE_BETWEEN,
            narrow_lines=rest.gaps,
            wide_lines=wide.gaps if wide else 0,
        )
        yield FlowItem(item, narrow, wide, framed=True)
        start = rest.end


def text_matter(piece: LaidOutBox, room: float, wide: bool = False) -> Iterator[FlowItem]:
    """Yields prose cut wherever that is not unsightly. A wide piece stays whole while it fits."""
    start = 0
    while start < len(piece.slices):
        end = piece.cut(start, room)
        if not wide:
            breaks = (
                index
                for index in range(start + 1, end)
                if piece.slices[index].cost < costs.UNSIGHTLY
            )
            end = next(breaks, end)
        stretch = SliceRange(piece, start, end)
        height = min(piece.height(start, end), room)
        space = (
            piece.slices[start].top - piece.slices[start - 1].bottom
            if start
            else _SPACE_ABOVE_PROSE
        )
        if wide:
            yield FlowItem(Item(None, height, 2 * height, space), wide=stretch)
        else:
            yield FlowItem(Item(height, None, height, space), narrow=stretch)
        start = end
