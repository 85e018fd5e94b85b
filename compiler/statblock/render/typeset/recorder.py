"""Takes the place of WeasyPrint's PDF stream, and keeps its text and paths as a display list."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from statblock.render.display import Color, GlyphRun, Group, Item, Outline, Path, Stroke, TextStyle
from statblock.render.slices import POINTS_IN_A_PIXEL
from statblock.render.typeset.assets import Assets

_SHOWN = re.compile(r"<(\w*)>|([^<>]+)")


class NotPlainError(Exception):
    """What is being drawn is more than text and paths."""


def color_of(color: Any) -> Color:
    channels: list[float]
    if color.space == "device-cmyk":
        *inks, black = (each or 0 for each in color.coordinates)
        channels = [(1 - ink) * (1 - black) for ink in inks]
    elif color.space in ("srgb", "hsl", "hwb"):
        channels = color.to("srgb").coordinates
    elif color.space.startswith(("xyz", "ok", "lab", "lch")):
        channels = _from_lab(color)
    else:
        channels = color.coordinates[:3]
    red, green, blue = (min(1.0, max(0.0, float(each or 0))) for each in channels)
    return red, green, blue


def _from_lab(color: Any) -> list[float]:
    """Converts as CSS Color 4 does, by way of XYZ under D50."""
    lightness, a, b = (each or 0 for each in color.to("lab").coordinates)
    middle = (lightness + 16) / 116
    x, y, z = (
        white * (each**3 if each > 6 / 29 else (116 * each - 16) * 27 / 24389)
        for white, each in ((0.9643, middle + a / 500), (1, middle), (0.8251, middle - b / 200))
    )
    linear = (
        3.1341 * x - 1.6174 * y - 0.4907 * z,
        -0.9788 * x + 1.9163 * y + 0.0334 * z,
        0.0720 * x - 0.2290 * y + 1.4054 * z,
    )
    return [1.055 * it ** (1 / 2.4) - 0.055 if it > 0.0031308 else 12.92 * it for it in linear]


class _State(Struct):
    items: list[Item]
    """Where drawing goes: into the innermost clip."""
    fill: Any = None
    line: Any = None
    stroke: Stroke = Stroke(POINTS_IN_A_PIXEL)


class Recorder:
    """Its methods are those that WeasyPrint calls, in pixels. Any other raises NotPlainError."""

    def __init__(self, assets: Assets, node: int) -> None:
        self._assets, self._node = assets, node
        self.items: list[Item] = []
        self._state = _State(self.items)
        self._steps = ""
        self._points: list[float] = []
        self._x = self._y = self._rise = self._size = 0.0
        self._font: Any = None

    def __getattr__(self, name: str) -> Any:
        if name in ("add_font", "ink_rect", "logical_rect"):
            return getattr(self._assets.stream, name)
        raise NotPlainError

    @contextlib.contextmanager
    def stacked(self) -> Iterator[None]:
        saved = replace(self._state)
        yield
        self._state = saved

    def artifact(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def set_color(self, color: Any, stroke: bool = False) -> None:
        setattr(self._state, "line" if stroke else "fill", color)

    def set_line_width(self, width: float) -> None:
        self._state.stroke = replace(self._state.stroke, width=width * POINTS_IN_A_PIXEL)

    def set_line_cap(self, cap: int) -> None:
        self._state.stroke = replace(self._state.stroke, round_ends=cap == 1)

    def set_dash(self, dashes: list[float], offset: float) -> None:
        self._state.stroke = replace(
            self._state.stroke,
            dashes=tuple(each * POINTS_IN_A_PIXEL for each in dashes),
            dash_offset=offset * POINTS_IN_A_PIXEL,
        )

    def _step(self, steps: str, *points: float) -> None:
        self._steps += steps
        self._points += points

    def move_to(self, x: float, y: float) -> None:
        self._step("m", x, y)

    def line_to(self, x: float, y: float) -> None:
        self._step("l", x, y)

    def curve_to(self, *points: float) -> None:
        self._step("c", *points)

    def close(self) -> None:
        self._step("h")

    def rectangle(self, x: float, y: float, width: float, height: float) -> None:
        self._step("mlllh", x, y, x + width, y, x + width, y + height, x, y + height)

    def outline(self, even_odd: bool = False) -> Outline:
        """Returns the path so far, and ends it."""
        points = tuple(each * POINTS_IN_A_PIXEL for each in self._points)
        steps, self._steps, self._points = self._steps, "", []
        return Outline(steps, points, even_odd)

    def clip(self, even_odd: bool = False) -> None:
        self._state.items.append(group := Group([], self.outline(even_odd)))
        self._state.items = group.items

    def end(self) -> None:
        self.outline()

    def fill(self, even_odd: bool = False) -> None:
        self._paint(self.outline(even_odd), self._state.fill, None)

    def stroke(self) -> None:
        self._paint(self.outline(), self._state.line, self._state.stroke)

    def _paint(self, outline: Outline, color: Any, stroke: Stroke | None) -> None:
        if color.alpha and outline.steps:
            self._state.items.append(Path(outline, color_of(color), float(color.alpha), stroke))

    def begin_text(self) -> None:
        self._rise = 0

    def end_text(self) -> None:
        self._font = None

    def set_text_matrix(self, *matrix: float) -> None:
        self._x, self._y = matrix[4:]

    def set_text_rise(self, rise: float) -> None:
        self._rise = rise

    def set_font_size(self, name: str, size: float) -> None:
        self._font, self._size = self._assets.font_by_hash(name), size

    def show_text(self, shown: str) -> None:
        name, color = self._assets.font_name(self._font), self._state.fill
        size = self._size * POINTS_IN_A_PIXEL
        style = self._assets.style(
            TextStyle(name, size, color_of(color), False, float(color.alpha))
        )
        x, y = self._x * POINTS_IN_A_PIXEL, (self._y - self._rise) * POINTS_IN_A_PIXEL
        self._state.items.append(
            GlyphRun(style, x, y, shown.replace(">0<", "").encode(), self._node)
        )
        widths = self._font.widths
        for glyphs, kern in _SHOWN.findall(shown):
            numbers = (int(glyphs[at : at + 4], 16) for at in range(0, len(glyphs), 4))
            advance = -float(kern) if kern else sum(widths.get(each, 0) for each in numbers)
            self._x += advance * self._size / 1000
