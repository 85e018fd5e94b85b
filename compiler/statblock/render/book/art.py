"""Chooses the size at which a placed picture is printed."""

from msgspec.structs import replace

from statblock.model.picture import Figure, Placement
from statblock.render.battle_map import size_on
from statblock.render.options import RenderOptions
from statblock.render.paper import INCH
from statblock.render.pictures import Crop, note_crop, pixel_size
from statblock.render.slices import POINTS_IN_A_PIXEL
from statblock.render.typesetter import LayoutRequest
from statblock.wording.battle_map import BattleMap

BLEEDS = "bleeds"
# A picture that would lose more than this to fill its place is printed whole, inside the margins.
_MOST_CROPPED = 0.25
_MOST_GROWTH = 0.16  # It then loses less of its width than would be warned of.
# As shares of the text's height.
_TALLEST: dict[Placement, float] = {
    "column": 0.6,
    "wide": 0.5,
    "top": 0.5,
    "bottom": 0.5,
    "page": 0.9,
}
_LEAST_WIDE = 1.5  # In columns.
_TALLEST_AT_AN_EDGE = 0.55  # Of the paper's.


def most_growth(request: LayoutRequest, figure: Figure) -> float:
    """Returns how much taller a picture at an edge may be made, by cropping its sides."""
    across, down = pixel_size(figure.picture.data)
    width, height = request.size
    is_cropped = height < width * down / across - 1
    return 0 if is_cropped else height * _MOST_GROWTH


def note_cropping(request: LayoutRequest, scale: float, growth: float = 0) -> None:
    """Notes what a picture loses to fill its place, which may have been made taller."""
    if figure := request.prose[0].figure:
        across, down = pixel_size(figure.picture.data)
        width, height = request.size[0] * scale / INCH, (request.size[1] + growth) * scale / INCH
        kept = (across / down) / (width / height)
        crop = Crop(1 - min(kept, 1 / kept), "width" if kept > 1 else "height", width, height)
        note_crop(figure.picture.data, crop)


def sized_picture(request: LayoutRequest, figure: Figure, options: RenderOptions) -> LayoutRequest:
    """Returns the request with the picture's size, and whether it runs to the paper's edges."""
    sheet, place = options.sheet, figure.place
    if isinstance(figure.picture, BattleMap):
        size = size_on(figure.picture, sheet)
        return replace(request, size=size, wide=size[0] > sheet.column_width)
    across, down = pixel_size(figure.picture.data)
    ratio = across / down
    if place in ("top", "bottom", "page"):
        bleed = options.bleed / sheet.scale
        width, height = sheet.width + 2 * bleed, sheet.height + 2 * bleed
        if place != "page":
            height = min(width / ratio, _TALLEST_AT_AN_EDGE * height)
        shapes = (ratio, width / height)
        if min(shapes) / max(shapes) >= 1 - _MOST_CROPPED and height > 2 * sheet.margin + bleed:
            return replace(request, classes=BLEEDS, size=(round(width, 2), round(height, 2)))
    width = sheet.column_width if place == "column" else sheet.text_width
    width = min(width, _TALLEST[place] * sheet.text_height * ratio)
    if place != "page" and width < _LEAST_WIDE * sheet.column_width:
        # It is too upright to reach across the page, so it leaves the other column to the text.
        width = min(sheet.column_width, _TALLEST["column"] * sheet.text_height * ratio)
        request = replace(request, wide=False)
    if place == "column" and figure.picture.media_type != "image/svg+xml":
        width = min(width, across * POINTS_IN_A_PIXEL)
    return replace(request, size=(round(width, 2), round(width / ratio, 2)))
