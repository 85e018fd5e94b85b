"""Makes a laid-out box from HTML: WeasyPrint's boxes are cut, and each cut is painted."""

from collections.abc import Iterator
from math import prod
from typing import Any

from msgspec.structs import replace

from statblock.render.display import ARTIFACT, GlyphRun, Group, Item, TextStyle
from statblock.render.frames import MODEL_HEIGHT, Frame, Inset, Layer, Ornament
from statblock.render.slices import POINTS_IN_A_PIXEL, LaidOutBox, Slice
from statblock.render.typeset.assets import Assets, in_points
from statblock.render.typeset.decoration import border_box
from statblock.render.typeset.engine import collector_paused, lay_out
from statblock.render.typeset.framing import frame_layers
from statblock.render.typeset.meaning import Meanings, descendants, landmarks, overflows
from statblock.render.typeset.painter import Painter
from statblock.render.typeset.slicing import Cut, is_framed, ornaments, slice_box

_NO_BREAKS = "*{break-before: auto !important; break-after: auto !important; page: auto !important}"


def lay_out_box(html: str, css: str, files: dict[str, bytes]) -> LaidOutBox:
    """Slices the body's one child. The fonts and bitmaps that it uses are added to `files`."""
    document = lay_out(html, css)
    if len(document.pages) > 1:
        # A theme's forced break would hide all that follows it.
        document = lay_out(html, css + _NO_BREAKS)
    page = document.pages[0]._page_box
    body = page.children[0].children[0]
    container = body.children[0] if len(body.children) == 1 else body
    is_block = "block" in container.element.get("class", "").split()
    with collector_paused():
        maker = BoxMaker(files)
        maker.meanings.note(body)
        maker.add(slice_box(container, is_block), container if is_block else None)
        box = maker.finish(page.width)
        left = page.content_box_x()
        box.overflows = list(dict.fromkeys(overflows(container, left, left + page.width)))
        box.inset = _inset(container) if is_block else (0, 0)
    return box


class BoxMaker:
    """Collects slices, and all that they refer to."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.assets, self.meanings = Assets(files), Meanings()
        self.painter = Painter(self.assets, self.meanings)
        self.slices: list[Slice] = []
        self._frames: list[Frame] = []
        self._text_styles: dict[str, TextStyle] = {}

    def add(self, cuts: list[Cut], unframed: Any) -> None:
        numbers = {id(cut): number for number, cut in enumerate(cuts)}
        frames: dict[Any, int | None] = {}
        for cut in cuts:
            begun = [box for box in cut.around if box not in frames]
            for box in begun:
                frames[box] = self._frame(box) if box is not unframed and is_framed(box) else None
            items, order = self.painter.paint(cut.box) if cut.box else ([], ())
            self._note_style(cut, items)
            if (opacity := prod(box.style["opacity"] for box in cut.around)) < 1:
                items = [Group(items, opacity=opacity)]
            ids, headings = landmarks([*begun, *(descendants(cut.box) if cut.box else ())])
            head = [numbers[id(row)] for row in cut.head]
            self.slices.append(
                Slice(
                    cut.top * POINTS_IN_A_PIXEL,
                    cut.bottom * POINTS_IN_A_PIXEL,
                    cut.cost,
                    items,
                    tuple(number for box in cut.around if (number := frames[box]) is not None),
                    cut.joined,
                    (head[0], head[-1] + 1) if head else None,
                    ids,
                    headings,
                    order,
                )
            )

    def finish(self, width: float) -> LaidOutBox:
        """`width` is in pixels."""
        return LaidOutBox(
            width=width * POINTS_IN_A_PIXEL,
            slices=self.slices,
            styles=list(self.assets.styles),
            glyphs=self.assets.glyphs(),
            nodes=self.meanings.structure.nodes,
            frames=self._frames,
            objects=self.assets.objects,
            bitmaps=list(self.assets.bitmaps),
            text_styles=self._text_styles,
        )

    def _frame(self, box: Any) -> int:
        x, y, _, height = in_points(border_box(box))
        layers = [*frame_layers(self.assets, box)]
        for each in ornaments(box):
            layers += self._ornament(each, x, y, height)
        self._frames.append(Frame(x, y, y + height, _inset(box), layers))
        return len(self._frames) - 1

    def _ornament(self, box: Any, left: float, top: float, height: float) -> Iterator[Layer]:
        """Yields a positioned box as layers of a frame that is now at this place."""
        style, growth = box.style, MODEL_HEIGHT - height
        x, y, _, tall = in_points(border_box(box))
        is_full = getattr(style["height"], "unit", "") == "%" and style["height"].value >= 100
        is_held = style["height"] == "auto" and "auto" not in (style["top"], style["bottom"])
        if (is_full or is_held) and not box.children:
            # It is as tall as the frame, less a fixed amount.
            inner = list(frame_layers(self.assets, box))
            yield Inset(x - left, y - top, height - tall, inner, float(style["opacity"]))
            return
        edge = style["bottom"] if style["top"] == "auto" else style["top"]
        share = edge.value / 100 if getattr(edge, "unit", "") == "%" else 0
        anchor = 1 - share if style["top"] == "auto" and edge != "auto" else share
        for each in descendants(box):
            each.node = ARTIFACT
        moved = Group(self.painter.paint(box)[0], matrix=(1, 0, 0, 1, -left, growth * anchor - top))
        yield Ornament([moved], anchor)

    def _note_style(self, cut: Cut, items: list[Item]) -> None:
        element = cut.box.element if cut.box else None
        if element is not None and (name := element.get("data-text-style")):
            small_caps = cut.box.style["font_variant_caps"] == "small-caps"
            for run in _runs(items):
                style = list(self.assets.styles)[run.style]
                self._text_styles.setdefault(name, replace(style, small_caps=small_caps))


def _runs(items: list[Item]) -> Iterator[GlyphRun]:
    for item in items:
        if isinstance(item, Group):
            yield from _runs(item.items)
        elif isinstance(item, GlyphRun):
            yield item


def _inset(box: Any) -> tuple[float, float]:
    above = box.border_top_width + box.padding_top
    below = box.border_bottom_width + box.padding_bottom
    return above * POINTS_IN_A_PIXEL, below * POINTS_IN_A_PIXEL
