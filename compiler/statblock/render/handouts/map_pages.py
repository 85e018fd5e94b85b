"""Draws an encounter's map alone: on a page for the players, or as a PNG for a tabletop."""

import io

from statblock.model.encounter import Encounter
from statblock.render import html
from statblock.render.battle_map import fitted, ratio_of
from statblock.render.options import RenderOptions
from statblock.render.paper import INCH
from statblock.render.pdf.document import Bookmark, Document
from statblock.render.pdf.page import Page
from statblock.render.pictures import pixel_size
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording.battle_map import BattleMap, battle_map

_MARGIN = INCH / 4
"""What a desktop printer cannot reach."""
_PIXELS_IN_A_SQUARE, _FEWEST_PIXELS_IN_A_SQUARE = 100, 20
_PIXELS_WITHOUT_A_GRID, _MOST_PIXELS = 2400, 6000
_NEARLY_SQUARE = 0.03

_Size = tuple[float, float]


def players_pdf(encounter: Encounter, options: RenderOptions) -> bytes:
    """Returns the map as large as the paper allows, which is turned if that makes it larger."""
    shown, sheet = battle_map(encounter, for_players=True), options.sheet
    assert shown
    upright = (sheet.width * sheet.scale, sheet.height * sheet.scale)

    def size_on(paper: _Size) -> _Size:
        return fitted(shown, paper[0] - 2 * _MARGIN, paper[1] - 2 * _MARGIN)

    paper = max(upright, upright[::-1], key=size_on)
    return _map_pdf(encounter.name, shown, size_on(paper), paper, options)


def map_png(encounter: Encounter, options: RenderOptions, for_players: bool) -> bytes:
    """Returns the map with no border, and a whole number of pixels in each square."""
    import pypdfium2

    shown = battle_map(encounter, for_players)
    assert shown
    pixels = _pixels(shown)
    # At this size, a bitmap is scaled once, to the pixels that are wanted.
    width = pixels[0] * INCH / options.pixels_an_inch
    size = (width, width / ratio_of(shown))
    document = pypdfium2.PdfDocument(_map_pdf(encounter.name, shown, size, None, options))
    try:
        image = document[0].render(scale=pixels[0] / width).to_pil()
    finally:
        document.close()
    saved = io.BytesIO()
    image.resize(pixels).save(saved, "PNG")
    return saved.getvalue()


def _pixels(shown: BattleMap) -> tuple[int, int]:
    """A bitmap keeps about the size that it has."""
    ratio, grid = ratio_of(shown), shown.grid
    width = pixel_size(shown.data)[0]
    if shown.media_type == "image/svg+xml":
        width = grid.columns * _PIXELS_IN_A_SQUARE if grid else _PIXELS_WITHOUT_A_GRID
    most = _MOST_PIXELS * min(1, ratio)
    if not grid:
        return round(min(width, most)) or 1, round(min(width, most) / ratio) or 1
    side = max(_FEWEST_PIXELS_IN_A_SQUARE, round(width / grid.columns))
    width = max(1, min(side, int(most / grid.columns))) * grid.columns
    if abs(ratio * grid.rows / grid.columns - 1) <= _NEARLY_SQUARE:
        ratio = grid.columns / grid.rows
    return width, round(width / ratio) or 1


def _map_pdf(
    title: str, shown: BattleMap, size: _Size, paper: _Size | None, options: RenderOptions
) -> bytes:
    """Returns the map in the middle of the paper. With none, the page is the picture."""
    filled = html.render(options, "battle_map.html", shown=shown, size=size, has_border=bool(paper))
    typesetter = Typesetter(options)
    (box,) = typesetter.set([LayoutRequest("handout", title=title, wide=True, html=filled)])
    document = Document(typesetter.font_files, tagged=True)
    width, height = paper or size
    page = Page(document, width, height, bleed=options.bleed if paper else 0)
    # The box is as wide as a handout's text, and the map in the middle of it is no wider.
    scale = max(1, size[0] / box.width)
    corner = ((width - box.width * scale) / 2, (height - size[1]) / 2)
    page.draw(box, 0, len(box.slices), *corner, scale)
    page.finish()
    return document.write(title, [Bookmark(title, page.target())])
