"""Lays out the boxes of a handout: its block, and each section of what stands beside that."""

from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec.structs import replace

from statblock.model.prose import Paragraph, Prose
from statblock.render.handout import Handout
from statblock.render.handouts.arranging import fits_a_column
from statblock.render.handouts.flow import Part
from statblock.render.options import PageGeometry
from statblock.render.pictures import pixel_size
from statblock.render.typesetter import LayoutRequest, Typesetter


def parts_of(handout: Handout, typesetter: Typesetter, small_pictures: bool = False) -> list[Part]:
    sheet = typesetter.options.sheet

    def part(kind: str, wide: bool = False, **values: object) -> Part:
        filled = handout.box(kind, small_pictures=small_pictures, **values)
        return laid_out(typesetter, kind, filled, handout.name, wide)

    if handout.is_for_players:
        return [replace(part("players", wide=True), across=False)]
    values, block = handout.values, part("block")
    has_harvest_apart = values.harvest and not fits_a_column(block.box, sheet)
    present = {
        "image": values.image,
        "tracker": values.tracks,
        "locations": values.locations,
        "harvest": has_harvest_apart,
    }
    parts = [part("block", block=values.without_harvest) if has_harvest_apart else block]
    parts += (part(kind) for kind, value in present.items() if value)
    parts += prose_parts(values.art, part, sheet)
    parts += prose_parts(values.lore[len(values.art) :], part, sheet, headed=True)
    parts += [part("arena")] if values.map else []
    parts += prose_parts(values.later_lore, part, sheet)
    return parts + ([part("source")] if values.block.source else [])


def laid_out(typesetter: Typesetter, kind: str, html: str, title: str, wide: bool) -> Part:
    (box,) = typesetter.set([LayoutRequest("handout", title=title, wide=wide, html=html)])
    return Part(kind, box, across=wide)


def prose_parts(
    prose: Prose, part: Callable[..., Part], sheet: PageGeometry, headed: bool = False
) -> Iterator[Part]:
    """Yields the prose as `part` lays it out, cut at each picture that spans the columns."""
    # A forced break is meant for the pages of a book.
    kept = (each for each in prose if each.kind != "break")
    for is_wide, group in groupby(kept, lambda each: sheet.columns > 1 and _is_wide(each)):
        if is_wide:
            yield from (part("wide picture", True, told=(each,)) for each in group)
        else:
            yield part("lore", told=tuple(group), headed=headed)
            headed = False


def _is_wide(paragraph: Paragraph) -> bool:
    """Returns whether it is a picture that should span the columns. An upright one would not."""
    if not paragraph.figure or paragraph.figure.place == "column" or paragraph.in_sidebar:
        return False
    width, height = pixel_size(paragraph.figure.picture.data)
    return width > height
