"""Works out where the tags stand on a picture, so that none leaves it or covers another."""

import io
import re
from xml.etree import ElementTree

from msgspec import Struct

from statblock.model.picture import Picture
from statblock.model.prose import Text, plain
from statblock.wording.lore import PinnedPicture

# In points. The picture is taken to be as small as it is ever printed.
_WIDEST, _TALLEST = 235, 280
_TAG_HEIGHT, _LETTER, _TAG_PADDING = 13, 5.6, 10
_POINTS_IN_A_PIXEL = 0.75
_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


class PlacedPin(Struct, frozen=True):
    """A tag centered in a box that reaches from the nearer side. Numbers are percentages."""

    tag: Text
    side: str
    """Either "left", "right", or "both" for one so long that it takes several lines."""
    width: float
    top: float
    lift: float
    """How many points of the tag stand above `top`."""


class Pins(Struct, frozen=True):
    width: float
    """The picture's own, in points, or more if that leaves no room for tags."""
    ratio: float
    """Its width over its height."""
    pins: tuple[PlacedPin, ...]


def placed_pins(picture: PinnedPicture) -> Pins:
    pixels_wide, pixels_tall = _size(picture)
    ratio = pixels_wide / pixels_tall
    wide = min(_WIDEST, _TALLEST * ratio)
    tall = wide / ratio
    taken: list[tuple[float, float, float]] = []
    placed = []
    for pin in picture.pins:
        half = (len(plain(pin.tag)) * _LETTER + _TAG_PADDING) / 2
        x, y = _inside(pin.at.left, wide, half), _inside(pin.at.top, tall, _TAG_HEIGHT / 2)
        above = [at for middle, reach, at in taken if abs(middle - x) < half + reach]
        free = _nearest_free(y, above, tall)
        taken.append((x, half, free))
        top = pin.at.top if free == y else 100 * free / tall
        # Near the top or the foot, the tag stands wholly on the inner side of its place.
        lift = min(max(_TAG_HEIGHT / 2, _TAG_HEIGHT - tall * (1 - top / 100)), tall * top / 100)
        side, width = ("left", pin.at.left) if pin.at.left <= 50 else ("right", 100 - pin.at.left)
        if 2 * half > _WIDEST:
            side, width = "both", 50
        placed.append(PlacedPin(pin.tag, side, round(2 * width, 2), round(top, 2), round(lift, 2)))
    width = max(_WIDEST, pixels_wide * _POINTS_IN_A_PIXEL)
    return Pins(round(width, 2), round(ratio, 4), tuple(placed))


def _inside(percentage: float, length: float, margin: float) -> float:
    return max(margin, min(length - margin, length * percentage / 100))


def _nearest_free(y: float, others: list[float], tall: float) -> float:
    """Returns the height nearest to `y` at which a tag covers none of those at the others."""
    beside = (each + step for each in others for step in (_TAG_HEIGHT, -_TAG_HEIGHT))
    choices = (
        each
        for each in (y, *beside)
        if _TAG_HEIGHT / 2 <= each <= tall - _TAG_HEIGHT / 2
        and all(abs(each - other) > _TAG_HEIGHT - 0.01 for other in others)
    )
    return min(choices, key=lambda each: abs(each - y), default=y)


def _size(picture: Picture) -> tuple[float, float]:
    """Returns the width and height in pixels."""
    if picture.media_type != "image/svg+xml":
        from PIL import Image

        with Image.open(io.BytesIO(picture.data)) as image:
            return image.size
    root = ElementTree.fromstring(picture.data)
    stated = (_LENGTH.fullmatch(root.get(name, "")) for name in ("width", "height"))
    width, height = (float(each[1]) * _PIXELS[each[2]] if each else 0 for each in stated)
    if width and height:
        return width, height
    box = [_LENGTH.fullmatch(each) for each in root.get("viewBox", "").replace(",", " ").split()]
    across, down = (float(each[1]) if each else 0 for each in (*box, None, None, None, None)[2:4])
    ratio = across / down if across and down else 2
    # With no size of its own, it fills whatever holds it.
    width = width or height * ratio or 10 * _WIDEST
    return width, width / ratio
