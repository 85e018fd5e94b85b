"""Makes from a specimen's measurements the piece that WeasyPrint would have made of a block."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.render import slices as costs
from statblock.render.fast_text.lines import Chunk, break_lines, chunks, draw_line, gap
from statblock.render.fast_text.rows import NotPlainError, TextRow, rows_of, specimen
from statblock.render.pdf.fonts import own_font
from statblock.render.slices import POINTS_IN_A_PIXEL, LaidOutBox, Lettering, MeasuredLine, Slice
from statblock.wording.block import Block


class _Gap(Struct):
    """From the bottom of one row to the top of the next, in the specimen."""

    top: float
    height: float
    ornaments: bytes
    ornamented: float
    """How far down the ornaments reach."""


class FastText:
    def __init__(self, piece: LaidOutBox, style: Style) -> None:
        self._specimen = piece
        self._marks_english = False
        self._lines: dict[str, MeasuredLine] = {}
        self._letterings: dict[tuple[str, str], Lettering] = {}
        self._margins: dict[tuple[str, str], float] = {}
        self._gaps: dict[tuple[str, str], _Gap] = {}
        above, bottom = "", piece.inset[0] / POINTS_IN_A_PIXEL
        for row, line in zip(rows_of(specimen(style)), piece.lines, strict=True):
            self._learn(row, line)
            if not row.is_cell:
                self._gaps.setdefault((above, row.role), self._gap(bottom, line.top))
                above, bottom = row.role, line.top + line.height
        if after_details := self._gaps.get(("detail", "trait")):
            # Without traits the first heading comes at once, under the same closing rule.
            height = after_details.ornamented + self._gaps["action", "heading"].height
            self._gaps["detail", "heading"] = replace(after_details, height=height)
        for (before, role), each in list(self._gaps.items()):
            if before == "action" and role == "heading":
                for other in ("trait", "legendary action", "mythic action"):
                    self._gaps.setdefault((other, role), each)

    def _learn(self, row: TextRow, line: MeasuredLine) -> None:
        self._lines.setdefault(row.role, line)
        styles = {text.strip().casefold(): style for style, text, _ in row.spans}
        end = None
        for text, start, stop, lettering in line.spans:
            style = styles.get(text.strip().casefold(), "")
            self._letterings.setdefault((row.role, style), lettering)
            self._margins.setdefault((row.role, style), round(start - end, 1) if end else 0)
            end = stop

    def _gap(self, top: float, bottom: float) -> _Gap:
        inside = [
            each
            for each in self._specimen.slices
            if each.drawing
            and each.top < bottom * POINTS_IN_A_PIXEL - 0.1
            and each.bottom > top * POINTS_IN_A_PIXEL + 0.1
        ]
        reach = max(
            (min(each.bottom / POINTS_IN_A_PIXEL, bottom) - top for each in inside), default=0
        )
        return _Gap(top, bottom - top, b"\n".join(each.drawing for each in inside), reach)

    def set(self, block: Block, marks_english: bool = False) -> LaidOutBox | None:
        """Returns the block as a piece, or None if it needs WeasyPrint."""
        glyphs: dict[int, dict[int, str]] = {}
        self._marks_english = marks_english
        try:
            slices = list(self._slices(list(rows_of(block, marks_english)), glyphs))
        except (NotPlainError, KeyError):
            return None
        used = self._specimen.glyphs | {own_font(face)[0]: each for face, each in glyphs.items()}
        return replace(self._specimen, slices=slices, glyphs=used, lines=[])

    def _slices(self, rows: list[TextRow], glyphs: dict[int, dict[int, str]]) -> Iterator[Slice]:
        y = self._specimen.inset[0] / POINTS_IN_A_PIXEL
        above = ""
        cells: list[TextRow] = []
        last: Slice | None = None
        for row in rows:
            if row.is_cell:
                cells.append(row)
                continue
            between = self._gaps[above, row.role]
            if last and (between.ornaments or cells):
                self._close(last, between, y, cells, glyphs)
            y, above, cells = y + between.height, row.role, []
            model = self._lines[row.role]
            first = model.spans[0][1]
            lines = list(
                break_lines(self._chunks(row), model.right - first, model.right - model.left)
            )
            for index, line in enumerate(lines):
                unsightly = index in (1, len(lines) - 1) or row.cost == costs.UNSIGHTLY
                within = costs.UNSIGHTLY if unsightly else costs.BETWEEN_LINES
                cost = within if index else row.cost
                drawing = _draw(
                    line, model.left if index else first, y + model.baseline - model.top, glyphs
                )
                last = Slice(
                    y * POINTS_IN_A_PIXEL,
                    (y + model.height) * POINTS_IN_A_PIXEL,
                    cost,
                    [],
                    drawing=drawing,
                )
                yield last
                y += model.height
        closing = self._gaps[above, "heading"]
        if last and closing.ornaments:
            self._close(last, closing, y, [], glyphs)

    def _close(
        self,
        last: Slice,
        between: _Gap,
        y: float,
        cells: list[TextRow],
        glyphs: dict[int, dict[int, str]],
    ) -> None:
        """Adds the ornaments of a gap, and the table of scores, to the line above them."""
        drawing = [
            last.drawing,
            b"q 1 0 0 1 0 %.2f cm q -99 %.2f 9999 %.2f re W n"
            % (y - between.top, between.top, between.height),
        ]
        drawing += [between.ornaments, b"Q"]
        reach = between.ornamented
        for cell in cells:
            model = self._lines[cell.role]
            line, *more = break_lines(self._chunks(cell), model.right - model.left, 0)
            if more:
                raise NotPlainError
            width = sum(chunk.width for chunk in line)
            drawing.append(
                _draw(line, (model.left + model.right - width) / 2, model.baseline, glyphs)
            )
            reach = max(reach, model.top + model.height - between.top)
        last.drawing = b"\n".join([*drawing, b"Q"])
        last.bottom = (y + reach) * POINTS_IN_A_PIXEL

    def _chunks(self, row: TextRow) -> list[list[Chunk]]:
        spans = []
        for style, text, is_own in row.spans:
            lettering = self._letterings[row.role, style]
            if self._marks_english and not is_own:
                lettering = replace(lettering, marked_english=True)
            if margin := self._margins[row.role, style]:
                spans.append([gap(lettering, margin)])
            spans.append(chunks(lettering, text))
        return spans


def _draw(line: list[Chunk], x: float, baseline: float, glyphs: dict[int, dict[int, str]]) -> bytes:
    for chunk in line:
        glyphs.setdefault(chunk.lettering.face, {}).update(chunk.glyphs)
    return draw_line(line, x, baseline)
