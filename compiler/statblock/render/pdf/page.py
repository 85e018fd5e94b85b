"""One page being composed. Positions are in points from the top left corner of the trimmed page.

A tagged document is read page by page, and each page in the order in which it is drawn.
"""

from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from statblock.render.display import Group, Item, TextStyle
from statblock.render.frames import Rectangle, at_height
from statblock.render.languages import is_english
from statblock.render.pdf.content import Content
from statblock.render.pdf.document import Annotation, Document
from statblock.render.pdf.fonts import Shaped
from statblock.render.pdf.resources import color_operator
from statblock.render.pdf.tags import Tag
from statblock.render.slices import LaidOutBox
from statblock.render.structure import Node


class Page:
    def __init__(
        self, document: Document, width: float, height: float, scale: float = 1, bleed: float = 0
    ) -> None:
        """`scale` shrinks all that is drawn, and the page with it. `bleed` is not scaled."""
        self._document = document
        self._number = document.reserve_page()
        self._size = (width * scale, height * scale)
        self._scale, self._bleed = scale, bleed
        self._content = Content(document, self._number)
        self._add = self._content.operators.append
        self._add(b"%.5f 0 0 %.5f %.3f %.3f cm" % (scale, -scale, bleed, self._size[1] + bleed))
        self._links: list[Annotation] = []

    def draw(
        self,
        box: LaidOutBox,
        start: int,
        end: int,
        x: float,
        y: float,
        scale: float = 1,
        leading: float = 0,
        depth: int = 0,
        artifact: bool = False,
    ) -> None:
        """Draws slices as one part, in their frames and under their table's head, from `y` down.

        `depth` lowers its headings by that many levels. A screen reader skips an `artifact`.
        """
        if start >= end:
            return
        content, placed = self._content, self._document.placed(box)
        origin, on_paper = y - box.top(start) * scale, scale * self._scale
        shifts = [0.0]
        for each in box.slices[start + 1 : end]:
            shifts.append(shifts[-1] + (0 if each.joined else leading))
        self._add(b"q %.5f 0 0 %.5f %.3f %.3f cm" % (scale, scale, x, origin))
        content.artifacts(placed, _surroundings(box, start, shifts), on_paper)
        if not artifact:
            placed.begin(start, end, depth)
            if not start:
                self._document.begin(box)
        moved = 0.0
        for each, shift in zip(box.slices[start:end], shifts, strict=True):
            if shift != moved:
                self._add(b"1 0 0 1 0 %.4f cm" % (shift - moved))
                moved = shift
            if artifact:
                content.artifacts(placed, each.items, on_paper)
                continue
            for name in each.ids:
                is_first = each is box.slices[start]
                self.mark(name, y if is_first else origin + (each.top + shift) * scale)
            for link in content.slice(placed, each, on_paper):
                tag = None
                if self._document.tagged and link.node >= 0:
                    tag = placed.tag(link.node, self._number, self._document.tags.root)
                corner = (x + link.x * scale, origin + (link.y + shift) * scale)
                self.link(*corner, link.width * scale, link.height * scale, link.target, tag)
        self._add(b"Q")

    def cover(self, box: LaidOutBox, x: float, y: float, width: float, height: float) -> None:
        """Covers a rectangle with an ornament. An empty frame keeps its texture in shape."""
        if not box.height():
            return
        across = width / box.width
        if box.frames and len(box.slices) == 1 and not box.slices[0].items:
            self.frame(box, x, y, height, across)
            return
        down = height / box.height()
        items = _surroundings(box, 0, [0] * len(box.slices))
        items += (item for each in box.slices for item in each.items)
        self._ornament(box, items, (across, 0, 0, down, x, y - box.top(0) * down))

    def frame(self, box: LaidOutBox, x: float, y: float, height: float, scale: float = 1) -> None:
        """Draws an empty box at another height, which is that after scaling."""
        for frame in box.frames:
            items = list(at_height(frame.layers, height / scale))
            self._ornament(box, items, (scale, 0, 0, scale, x + frame.left * scale, y))

    def _ornament(self, box: LaidOutBox, items: list[Item], matrix: tuple[float, ...]) -> None:
        placed = self._document.placed(box)
        self._content.artifacts(placed, [Group(items, matrix=matrix)], self._scale)

    def picture(
        self,
        source: bytes,
        x: float,
        y: float,
        width: float,
        height: float,
        alt: str = "",
        clip: Rectangle | None = None,
    ) -> None:
        """Draws a bitmap. Without words to stand for it, it is an artifact."""
        number = self._document.resources.bitmap(source, width * self._scale, height * self._scale)
        drawn = self._content.image(number, x, y, width, height)
        if clip:
            drawn = b"q %.2f %.2f %.2f %.2f re W n %s Q" % (*clip, drawn)
        self._content.add(drawn, self.tag("Figure", text=alt) if alt else None)

    def tag(self, role: str, parent: Tag | None = None, text: str = "", language: str = "") -> Tag:
        """Returns a new element of the structure, for what `write` and `link` add."""
        node = Node(role, language=language, text=text)
        return Tag(node, self._number, parent or self._document.tags.root)

    def write(
        self,
        style: TextStyle | None,
        text: str,
        x: float,
        baseline: float,
        align: Literal["left", "center", "right"] = "left",
        room: float = 10_000,
        generated: bool = False,
        tag: Tag | None = None,
    ) -> float:
        """Sets one line, shortened if it has no room, and returns its width.

        Without a tag, it is an artifact.
        """
        if style is None:
            return 0
        runs, width = self._shape(style, text)
        while width > room and len(text) > 2:
            text = text[: min(len(text) - 2, int(len(text) * room / width))].rstrip() + "…"
            runs, width = self._shape(style, text)
        x -= width * {"left": 0, "center": 0.5, "right": 1}[align]
        resources = self._document.resources
        drawing = [b"BT 1 0 0 -1 %.2f %.2f Tm" % (x, baseline)]
        for name, shaped in runs:
            resources.font(name).use(shaped.texts)
            chosen = resources.style(replace(style, font=name))
            drawing.append(b"%s [<%s>] TJ" % (chosen, shaped.glyphs))
        english = generated and not is_english(self._document.language)
        self._content.add(b" ".join([*drawing, b"ET"]), tag, english)
        return width

    def width_of(self, style: TextStyle, text: str) -> float:
        return self._shape(style, text)[1]

    def _shape(self, style: TextStyle, text: str) -> tuple[list[tuple[str, Shaped]], float]:
        """A letter that the style's font lacks comes from another."""
        resources = self._document.resources
        fonts, own = resources.fonts, resources.font(style.font)

        def font_for(character: str) -> str:
            return (not own.has(character) and resources.font_with(character)) or style.font

        spans = (
            [(style.font, text)]
            if text.isascii()
            else [(name, "".join(group)) for name, group in groupby(text, font_for)]
        )
        runs = [
            (name, fonts[name].shape(letters, style.small_caps))
            for name, letters in spans
            if letters
        ]
        return runs, sum(shaped.width for _, shaped in runs) * style.size / 1000

    def line(
        self,
        style: TextStyle | None,
        start: tuple[float, float],
        end: tuple[float, float],
        dotted: bool = False,
    ) -> None:
        stroke = b"0.7 w 1 J [0 2.6] 0 d" if dotted else b"0.4 w"
        color = color_operator(style.color if style else (0, 0, 0), stroke=True)
        self._content.add(b"q %s %s %.2f %.2f m %.2f %.2f l S Q" % (color, stroke, *start, *end))

    def target(self, y: float = 0) -> bytes:
        """Returns a place on this page, for a link or a bookmark to lead to."""
        return b"[%d 0 R /XYZ null %.1f null]" % (self._number, self._on_paper(0, y)[1])

    def mark(self, name: str, y: float = 0) -> None:
        """Makes links to this id lead here, unless it has a place already."""
        self._document.places.setdefault(name, self.target(y))

    def link(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        target: bytes | str,
        tag: Tag | None = None,
    ) -> None:
        """`target` is a page's, `#` and an id, or an address on the web."""
        if not self._document.has_links:
            return
        if not self._document.tagged:
            tag = None
        elif tag is None or tag.node.role != "Link":
            tag = self.tag("Link", tag)
        corners = (*self._on_paper(x, y + height), *self._on_paper(x + width, y))
        self._links.append(Annotation(corners, target, tag))

    def _on_paper(self, x: float, y: float) -> tuple[float, float]:
        return self._bleed + x * self._scale, self._bleed + self._size[1] - y * self._scale

    def finish(self) -> None:
        document, content = self._document, self._content
        bleed, (width, height) = self._bleed, self._size
        whole = b"[0 0 %.2f %.2f]" % (width + 2 * bleed, height + 2 * bleed)
        trimmed = b"[%.2f %.2f %.2f %.2f]" % (bleed, bleed, width + bleed, height + bleed)
        more = b"/Annots " + document.annotate(self._number, self._links) if self._links else b""
        if document.tagged:
            more += b"/Tabs /S/StructParents %d" % document.tags.key_for(content.marks)
        document.file.fill(
            self._number,
            b"<</Type /Page/Parent %d 0 R/MediaBox %s/BleedBox %s/TrimBox %s/Contents %s"
            b"/Resources <<%s/XObject <<%s>>>>%s>>"
            % (
                document.page_tree,
                whole,
                whole,
                trimmed,
                document.file.add(b"<<>>", b"\n".join(content.operators)),
                document.resources.tables,
                b"".join(b"/X%d %d 0 R" % (number, number) for number in content.images),
                more,
            ),
        )


def _surroundings(box: LaidOutBox, start: int, shifts: list[float]) -> list[Item]:
    """Returns the frames of a part whose slices are moved down so far, and any repeated head."""
    end = start + len(shifts)
    spans: dict[int, list[int]] = {}
    for index in range(start, end) if box.frames else ():
        for number in box.slices[index].frames:
            spans.setdefault(number, [index, index])[1] = index
    items: list[Item] = []
    for number, (first, last) in spans.items():
        frame, level = box.frames[number], box.slices[first].frames.index(number)
        top = box.tops(first)[level] + shifts[first - start]
        bottom = box.bottoms(last + 1)[level] + shifts[last - start]
        drawn = list(at_height(frame.layers, bottom - top))
        items.append(Group(drawn, matrix=(1, 0, 0, 1, frame.left, top)))
    if head := box.slices[start].table_head:
        rows = box.slices[head[0] : head[1]]
        shift = box.tops(start)[-1] - rows[0].top
        items.append(Group([it for row in rows for it in row.items], matrix=(1, 0, 0, 1, 0, shift)))
    return items
