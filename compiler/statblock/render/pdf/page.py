"""One page being composed. Positions are in points from the top left corner of the trimmed page."""

from itertools import groupby
from typing import Literal

from statblock.render.languages import ENGLISH_SPAN, is_english
from statblock.render.pdf.document import Document
from statblock.render.pdf.fonts import Glyph
from statblock.render.slices import POINTS_IN_A_PIXEL, LaidOutBox, Pen

# How much of each end of a frame keeps its shape when the frame is stretched.
_FRAME_END = 12


class Page:
    def __init__(
        self, document: Document, width: float, height: float, scale: float = 1, bleed: float = 0
    ) -> None:
        """`scale` shrinks all that is drawn, and the page with it. `bleed` is not scaled."""
        self._document = document
        self._object = document.reserve_page()
        self._size = (width * scale, height * scale)
        self._scale, self._bleed = scale, bleed
        self._drawing = [
            b"%.5f 0 0 %.5f %.3f %.3f cm" % (scale, -scale, bleed, self._size[1] + bleed)
        ]
        self._forms: dict[bytes, int] = {}
        self._fonts: dict[bytes, int] = {}
        self._links: list[bytes] = []

    def draw(
        self,
        piece: LaidOutBox,
        start: int,
        end: int,
        x: float,
        y: float,
        scale: float = 1,
        leading: float = 0,
    ) -> None:
        """Draws slices so that the top of the first is at `y`."""
        if start < end:
            top = y - piece.slices[start].top * scale
            self._do(self._document.form(piece, start, end, leading), (scale, scale, x, top))

    def stretch(self, piece: LaidOutBox, x: float, y: float, width: float, height: float) -> None:
        self._do(
            self._document.form(piece, 0, 1), (width / piece.width, height / piece.height(), x, y)
        )

    def frame(self, piece: LaidOutBox, x: float, y: float, height: float, scale: float = 1) -> None:
        """Draws an empty box at another height: its middle is stretched, and its ends are not."""
        end = min(_FRAME_END * scale, height / 2)
        natural = piece.height()
        middle = (height - 2 * end + 1) / (natural - 2 * _FRAME_END)
        # The middle reaches half a point under each end, so that no seam shows.
        for top, tall, stretch, origin in (
            (y + end - 0.5, height - 2 * end + 1, middle, y + end - 0.5 - _FRAME_END * middle),
            (y - _FRAME_END, end + _FRAME_END, scale, y),
            (y + height - end, end + _FRAME_END, scale, y + height - natural * scale),
        ):
            clip = b"%.2f %.2f %.2f %.2f re W n " % (
                x - _FRAME_END,
                top,
                piece.width * scale + 2 * _FRAME_END,
                tall,
            )
            self._do(self._document.form(piece, 0, 1), (scale, stretch, x, origin), clip)

    def _do(
        self,
        form: bytes,
        place: tuple[float, float, float, float],
        clip: bytes = b"",
    ) -> None:
        across, down, x, y = place
        number = self._forms.setdefault(form, len(self._forms))
        self._drawing.append(
            b"q %s%.5f 0 0 %.5f %.3f %.3f cm /X%d Do Q"
            % (clip, across * POINTS_IN_A_PIXEL, down * POINTS_IN_A_PIXEL, x, y, number)
        )

    def write(
        self,
        pen: Pen | None,
        text: str,
        x: float,
        baseline: float,
        align: Literal["left", "center", "right"] = "left",
        room: float = 10_000,
        generated: bool = False,
    ) -> float:
        """Sets one line, shortened if it has no room, and returns its width."""
        if pen is None:
            return 0
        runs, width = self._shape(pen, text)
        while width > room and len(text) > 2:
            text = text[: min(len(text) - 2, int(len(text) * room / width))].rstrip() + "…"
            runs, width = self._shape(pen, text)
        x -= width * {"left": 0, "center": 0.5, "right": 1}[align]
        if is_marked := generated and not is_english(self._document.language):
            self._drawing.append(ENGLISH_SPAN)
        self._drawing.append(
            b"BT %.3f %.3f %.3f rg 1 0 0 -1 %.2f %.2f Tm" % (*pen.color, x, baseline)
        )
        for name, glyphs in runs:
            font = self._document.font(name)
            shown = []
            for glyph, letters, advance in glyphs:
                font.used.setdefault(glyph, letters)
                kerning = font.advance(glyph) - advance
                shown.append(b"%04x>%d<" % (glyph, kerning) if kerning else b"%04x" % glyph)
            number = self._fonts.setdefault(self._document.font_reference(name), len(self._fonts))
            self._drawing.append(b"/F%d %.2f Tf [<%s>] TJ" % (number, pen.size, b"".join(shown)))
        self._drawing.append(b"ET EMC" if is_marked else b"ET")
        return width

    def _shape(self, pen: Pen, text: str) -> tuple[list[tuple[str, list[Glyph]]], float]:
        """A letter that the pen's font lacks comes from any other font in the document."""
        fonts = self._document.fonts
        own = self._document.font(pen.font)

        def font_for(character: str) -> str:
            return (
                pen.font
                if own.has(character)
                else next((name for name in fonts if fonts[name].has(character)), pen.font)
            )

        stretches = (
            [(pen.font, text)]
            if text.isascii()
            else [(name, "".join(group)) for name, group in groupby(text, font_for)]
        )
        runs = [
            (name, fonts[name].shape(letters, pen.small_caps))
            for name, letters in stretches
            if letters
        ]
        return runs, sum(glyph[2] for _, glyphs in runs for glyph in glyphs) * pen.size / 1000

    def line(
        self,
        pen: Pen | None,
        start: tuple[float, float],
        end: tuple[float, float],
        dotted: bool = False,
    ) -> None:
        style = b"0.7 w 1 J [0 2.6] 0 d" if dotted else b"0.4 w"
        color: tuple[float, float, float] = pen.color if pen else (0, 0, 0)
        self._drawing.append(
            b"q %.3f %.3f %.3f RG %s %.2f %.2f m %.2f %.2f l S Q" % (*color, style, *start, *end)
        )

    def target(self, y: float = 0) -> bytes:
        """A place on this page, for a link or a bookmark to lead to."""
        return b"[%s /XYZ null %.1f null]" % (self._object.reference, self._on_paper(0, y)[1])

    def link(self, x: float, y: float, width: float, height: float, target: bytes) -> None:
        corners = (*self._on_paper(x, y + height), *self._on_paper(x + width, y))
        self._links.append(
            self._document.add(
                b"<</Type /Annot/Subtype /Link/Border [0 0 0]/Rect [%.1f %.1f %.1f %.1f]/Dest %s>>"
                % (*corners, target)
            )
        )

    def _on_paper(self, x: float, y: float) -> tuple[float, float]:
        return self._bleed + x * self._scale, self._bleed + self._size[1] - y * self._scale

    def finish(self) -> None:
        bleed, (width, height) = self._bleed, self._size
        whole = b"[0 0 %.2f %.2f]" % (width + 2 * bleed, height + 2 * bleed)
        trimmed = b"[%.2f %.2f %.2f %.2f]" % (bleed, bleed, width + bleed, height + bleed)
        self._object.content = (
            b"<</Type /Page/Parent %s/MediaBox %s/BleedBox %s/TrimBox %s/Contents %s"
            b"/Resources <</XObject <<%s>>/Font <<%s>>>>/Annots [%s]>>"
        ) % (
            self._document.page_tree,
            whole,
            whole,
            trimmed,
            self._document.add(b"<<>>", b"\n".join(self._drawing)),
            b"".join(b"/X%d %s" % (number, form) for form, number in self._forms.items()),
            b"".join(b"/F%d %s" % (number, font) for font, number in self._fonts.items()),
            b" ".join(self._links),
        )
