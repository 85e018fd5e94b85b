"""The background and border of a box, kept so that they can be drawn at any height."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.render.display import Group, Image, Item, Outline, Path

MODEL_HEIGHT = 750
"""Layers are described for a box this tall, from its top left corner. In an outline, the points of
the lower half keep their distance from the bottom."""

Rectangle = tuple[float, float, float, float]
"""x, y, width and height."""


class Backdrop(Struct, array_like=True, tag=5):
    """An image that is sized, placed and repeated in an area, as CSS does with a background."""

    image: Image
    """Its x and y are added to where `anchor` puts it."""
    area: Rectangle
    clip: Outline
    anchor: tuple[float, float] = (0, 0)
    """How much of the area's free room is to its left, and above it."""
    fit: Literal["fixed", "stretch", "round", "cover", "contain"] = "fixed"
    """How its size follows the area's height."""
    repeats: tuple[bool, bool] = (False, False)


class Ornament(Struct, array_like=True, tag=6):
    """Items that keep their shape: at the top if `anchor` is 0, at the bottom if it is 1."""

    items: list[Item]
    anchor: float


class Inset(Struct, array_like=True, tag=7):
    """Another frame, which begins at x and y and is shorter by a fixed amount."""

    x: float
    y: float
    shorter: float
    layers: "list[Layer]"
    opacity: float = 1


Layer = Item | Backdrop | Ornament | Inset


class Frame(Struct, array_like=True):
    """A box with a background or a border. Each part that is cut from it is framed on all sides."""

    left: float
    top: float
    bottom: float
    inset: tuple[float, float]
    """Its border and padding, above and below."""
    layers: list[Layer]


def at_height(layers: Sequence[Layer], height: float) -> Iterator[Item]:
    """Yields the items that draw a frame of this height, from its top left corner."""
    growth = height - MODEL_HEIGHT
    for layer in layers:
        if isinstance(layer, Path):
            yield replace(layer, outline=_grown(layer.outline, growth))
        elif isinstance(layer, Group):
            clip = layer.clip and _grown(layer.clip, growth)
            yield replace(layer, items=list(at_height(layer.items, height)), clip=clip)
        elif isinstance(layer, Ornament):
            yield Group(layer.items, matrix=(1, 0, 0, 1, 0, growth * layer.anchor))
        elif isinstance(layer, Inset):
            inner = list(at_height(layer.layers, height - layer.shorter))
            yield Group(inner, matrix=(1, 0, 0, 1, layer.x, layer.y), opacity=layer.opacity)
        elif isinstance(layer, Backdrop):
            if layer.area[3] + growth > 0:
                yield tiled(_fitted(layer, growth), _grown(layer.clip, growth), layer.repeats)
        else:
            yield layer


def tiled(image: Image, clip: Outline, repeats: tuple[bool, bool]) -> Group:
    """Returns the image inside an outline, repeated to fill it across, down, or both."""
    starts, counts = [image.x, image.y], [1, 1]
    for axis, step in enumerate((image.width, image.height)):
        if repeats[axis]:
            edges = clip.points[axis::2]
            starts[axis] += floor((min(edges) - starts[axis]) / step + 0.001) * step
            counts[axis] = max(1, ceil((max(edges) - starts[axis]) / step - 0.001))
    return Group([replace(image, x=starts[0], y=starts[1], tiles=(counts[0], counts[1]))], clip)


def _grown(outline: Outline, growth: float) -> Outline:
    points = list(outline.points)
    points[1::2] = [y + growth if y > MODEL_HEIGHT / 2 else y for y in points[1::2]]
    return replace(outline, points=tuple(points))


def _fitted(backdrop: Backdrop, growth: float) -> Image:
    image, (left, top, wide, model) = backdrop.image, backdrop.area
    width, height, tall = image.width, image.height, model + growth
    if backdrop.fit == "stretch":
        height *= tall / model
    elif backdrop.fit == "round":
        height = tall / max(1, round(tall / height))
    elif backdrop.fit != "fixed":
        scale = (max if backdrop.fit == "cover" else min)(wide / width, tall / height)
        width, height = width * scale, height * scale
    return replace(
        image,
        x=left + image.x + backdrop.anchor[0] * (wide - width),
        y=top + image.y + backdrop.anchor[1] * (tall - height),
        width=width,
        height=height,
    )
