"""Works out where the tags stand on a picture, so that none leaves it or covers another."""

from msgspec import Struct

from statblock.model.prose import Text, plain
from statblock.render.pictures import pixel_size
from statblock.wording.lore import PinnedPicture

# In points. The picture is taken to be as small as it is ever printed.
_WIDEST, _TALLEST = 235, 280
_TAG_HEIGHT, _LETTER, _TAG_PADDING = 13, 5.6, 10
_POINTS_IN_A_PIXEL = 0.75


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
    pixels_wide, pixels_tall = pixel_size(picture.data)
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
