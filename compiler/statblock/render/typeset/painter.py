"""Paints WeasyPrint's boxes as display lists, in the order of CSS 2, appendix E."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from statblock.render.display import ARTIFACT, GlyphRun, Group, Image, Item, Link
from statblock.render.slices import POINTS_IN_A_PIXEL
from statblock.render.typeset.assets import Assets, in_points
from statblock.render.typeset.decoration import background, border, outline, recorded, rounded
from statblock.render.typeset.meaning import Meanings


class Painter:
    def __init__(self, assets: Assets, meanings: Meanings) -> None:
        from weasyprint.formatting_structure import boxes
        from weasyprint.stacking import StackingContext

        self._assets, self._meanings = assets, meanings
        self._boxes, self._context_type = boxes, StackingContext
        self._ranks: list[int] = []

    def paint(self, box: Any) -> tuple[list[Item], tuple[int, ...]]:
        """Returns a box's items, and their reading order if it is not that of painting."""
        self._ranks = []
        items = self._context(self._context_type.from_box(box, None))
        read = sorted(range(len(self._ranks)), key=self._ranks.__getitem__)
        if read == sorted(read):
            return items, ()
        return items, tuple(sorted(range(len(read)), key=read.__getitem__))

    def _context(self, context: Any) -> list[Item]:
        box, boxes = context.box, self._boxes
        matrix = box.transformation_matrix
        if matrix and not matrix.determinant:
            return []
        is_inline = isinstance(box, boxes.InlineBox | boxes.LineBox)
        items = [] if is_inline else list(self._decoration(box))
        inside = [item for each in context.negative_z_contexts for item in self._context(each)]
        for block in context.block_level_boxes:
            inside += self._decoration(block)
        for each in context.float_contexts:
            inside += self._context(each)
        if is_inline:
            inside += self._inline(box, 0, "clip")
        inside += self._blocks({box: context.blocks_and_cells})
        for each in (*context.zero_z_contexts, *context.positive_z_contexts):
            inside += self._context(each)
        if box.style["overflow"] != "visible" and not is_inline:
            inside = [Group(inside, rounded(self._assets, [box.rounded_padding_box()]))]
        items += inside
        if matrix or box.style["opacity"] < 1:
            values = matrix and (
                *map(float, matrix.values[:4]),
                *(each * POINTS_IN_A_PIXEL for each in matrix.values[4:]),
            )
            return [Group(items, matrix=values, opacity=float(box.style["opacity"]))]
        return items

    def _decoration(self, box: Any) -> Iterator[Item]:
        if isinstance(box, self._boxes.TableBox):
            yield from self._table(box)
            return
        yield from background(self._assets, box)
        yield from border(self._assets, box)
        yield from outline(self._assets, box)
        if target := getattr(box, "leads_to", ""):
            yield Link(target, *in_points(box.hit_area()), box.node)

    def _table(self, table: Any) -> Iterator[Item]:
        from weasyprint.draw import draw_collapsed_borders

        assets = self._assets
        groups = [it for it in table.children if isinstance(it, self._boxes.Box)]
        rows = [row for it in groups for row in it.children if isinstance(row, self._boxes.Box)]
        cells = [cell for row in rows for cell in row.children if isinstance(cell, self._boxes.Box)]
        cells = [it for it in cells if it.style["empty_cells"] == "show" or not it.empty]
        yield from background(assets, table)
        if rows:
            extent = (rows[0].position_y, rows[-1].position_y + rows[-1].height)
            columns = [it for group in table.column_groups for it in (group, *group.children)]
            for each in (*columns, *groups):
                yield from background(assets, each, extent)
        for each in (*rows, *cells):
            yield from background(assets, each)
        if table.style["border_collapse"] == "collapse":
            yield from recorded(assets, lambda stream: draw_collapsed_borders(stream, table), table)
            return
        for each in (table, *cells):
            yield from border(assets, each)

    def _blocks(self, blocks: dict[Any, Any]) -> Iterator[Item]:
        for block, inner in blocks.items():
            if isinstance(block, self._boxes.ReplacedBox):
                yield from self._picture(block)
            elif block.children and isinstance(block.children[-1], self._boxes.LineBox):
                for line in block.children:
                    yield from self._inline(line, 0, "clip")
            yield from self._blocks(inner)

    def _inline(self, box: Any, offset: float, overflow: str) -> Iterator[Item]:
        from weasyprint.draw.text import draw_text

        boxes = self._boxes
        if isinstance(box, self._context_type):
            yield from self._context(box)
        elif isinstance(box, boxes.TextBox):
            if box.text == " ":
                # WeasyPrint would skip it, and the words on its two sides be read as one.
                box = box.copy()
                box.text = "_"

            def draw(stream: Any) -> None:
                draw_text(stream, box, offset, overflow, "none")

            yield from self._ranked(recorded(self._assets, draw, box, box.node), box)
        elif isinstance(box, boxes.ReplacedBox):
            yield from self._decoration(box)
            yield from self._picture(box)
        else:
            if isinstance(box, boxes.LineBox):
                overflow = box.text_overflow
            else:
                yield from self._decoration(box)
            for child in box.children:
                start = getattr(child, "position_x", box.position_x) - box.position_x
                yield from self._inline(child, offset + start, overflow)

    def _picture(self, box: Any) -> list[Item]:
        from weasyprint.layout.replaced import replacedbox_layout

        if box.style["visibility"] != "visible" or not box.width or not box.height:
            return []
        width, height, x, y = replacedbox_layout(box)
        if width <= 0 or height <= 0:
            return []
        image = self._assets.image(box.replacement, (x, y, width, height), box.style)
        node = box.node if self._meanings.is_figure(box.node) else ARTIFACT
        items = self._ranked([replace(image, node=node)], box)
        shape = box.rounded_content_box()
        if width > box.width + 0.01 or height > box.height + 0.01 or any(map(all, shape[4:])):
            return [Group(items, rounded(self._assets, [shape]))]
        return items

    def _ranked(self, items: list[Item], box: Any) -> list[Item]:
        tagged = (it for it in items if isinstance(it, GlyphRun | Image) and it.node >= 0)
        self._ranks += (box.rank for _ in tagged)
        return items
