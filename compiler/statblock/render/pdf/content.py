"""Writes display lists as the operators of one page, marked for its tags."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from math import hypot

from statblock.render.display import ARTIFACT, GlyphRun, Group, Image, Item, Link, Outline, Path
from statblock.render.pdf.document import Document
from statblock.render.pdf.placed import PlacedBox
from statblock.render.pdf.resources import color_operator
from statblock.render.pdf.tags import Tag
from statblock.render.slices import Slice

_ENGLISH = b"/Span <</Lang (en)>> BDC"
_LEAST_LINE = 5
_STEPS = {"m": b"%.2f %.2f m ", "l": b"%.2f %.2f l ", "c": b"%.2f " * 6 + b"c ", "h": b"h "}


@lru_cache(maxsize=256)
def _template(steps: str) -> bytes:
    return b"".join(_STEPS[step] for step in steps)


def _outline(outline: Outline, operator: bytes) -> bytes:
    return _template(outline.steps) % outline.points + operator + b"*" * outline.even_odd


def _ends_a_line(run: GlyphRun, following: Sequence[Item]) -> bool:
    for item in following:
        if isinstance(item, GlyphRun):
            return item.x <= run.x or item.baseline > run.baseline + _LEAST_LINE
    return True


class Content:
    def __init__(self, document: Document, page: int) -> None:
        self._document, self._resources, self._page = document, document.resources, page
        self.operators: list[bytes] = []
        self.images: dict[int, None] = {}
        self.marks: list[Tag] = []
        """The tag of each numbered mark."""
        self._unowned: list[tuple[int, int, int]] = []
        """The rank, number and node of each mark in the slice that is being drawn."""
        self._ranks: Iterator[int] = count()
        self._rank = 0
        self._links: list[Link] = []
        self._node: int | None = None
        self._is_marked = self._in_text = self._as_artifact = False

    def add(self, operators: bytes, tag: Tag | None = None, english: bool = False) -> None:
        """Adds what comes from no box. Without a tag, it is an artifact."""
        if not self._document.tagged:
            mark = _ENGLISH if english else b""
        elif tag:
            mark = b"/%s <</MCID %d>> BDC" % (tag.node.role.encode(), len(self.marks))
            tag.children.append((self._page, len(self.marks)))
            self.marks.append(tag)
            if english:
                operators = b"%s %s EMC" % (_ENGLISH, operators)
        else:
            mark = b"/Artifact BMC"
        self.operators.append(b"%s %s EMC" % (mark, operators) if mark else operators)

    def artifacts(self, placed: PlacedBox, items: Sequence[Item], scale: float) -> None:
        """Adds items, whatever their nodes. `scale` is how large they will be on paper."""
        self._as_artifact = True
        self._items(placed, items, scale, 1)
        self._end_mark()

    def slice(self, placed: PlacedBox, drawn: Slice, scale: float) -> list[Link]:
        """Adds a slice and tags it. Returns its links, which are for the page to place."""
        self._as_artifact, self._links, self._unowned = False, [], []
        self._ranks = iter(drawn.reading_order) if drawn.reading_order else count()
        self._items(placed, drawn.items, scale, 1)
        self._end_mark()
        root = self._document.tags.root
        for _, number, node in sorted(self._unowned):
            tag = self.marks[number] = placed.tag(node, self._page, root)
            tag.children.append((self._page, number))
        return self._links

    def image(self, number: int, x: float, y: float, width: float, height: float) -> bytes:
        """Returns the operators that draw an object which fills the unit square."""
        self.images[number] = None
        return b"q %.4f 0 0 %.4f %.3f %.3f cm/X%d Do Q" % (width, -height, x, y + height, number)

    def _items(self, placed: PlacedBox, items: Sequence[Item], scale: float, alpha: float) -> None:
        add, style = self.operators.append, None
        is_read = self._document.tagged and not self._as_artifact
        for index, item in enumerate(items):
            if isinstance(item, GlyphRun):
                self._mark(placed, item.node)
                glyphs = item.glyphs
                if is_read and _ends_a_line(item, items[index + 1 : index + 4]):
                    glyphs += placed.space_after(item)
                shown = b"1 0 0 -1 %.2f %.2f Tm[%s]TJ" % (item.x, item.baseline, glyphs)
                if (opacity := alpha * placed.box.styles[item.style].opacity) < 1:
                    self._end_text()
                    faint = self._resources.opacity(opacity)
                    add(b"q %s BT %s %s ET Q" % (faint, placed.styles[item.style], shown))
                    continue
                if not self._in_text:
                    add(b"BT")
                    self._in_text, style = True, None
                if item.style != style:
                    add(placed.styles[style := item.style])
                add(shown)
            elif isinstance(item, Path):
                self._end_text()
                self._mark(placed, ARTIFACT)
                add(self._path(item, alpha * item.opacity))
            elif isinstance(item, Image):
                self._end_text()
                self._mark(placed, item.node)
                add(self._image(placed, item, scale, alpha))
            elif isinstance(item, Link):
                self._links.append(item)
            else:
                self._group(placed, item, scale, alpha)

    def _group(self, placed: PlacedBox, group: Group, scale: float, alpha: float) -> None:
        self._end_mark()
        self.operators.append(b"q")
        if group.matrix:
            self.operators.append(b"%.5f %.5f %.5f %.5f %.3f %.3f cm" % group.matrix)
            scale *= hypot(*group.matrix[:2])
        if group.clip:
            self.operators.append(_outline(group.clip, b"W") + b" n")
        self._items(placed, group.items, scale, alpha * group.opacity)
        self._end_mark()
        self.operators.append(b"Q")

    def _path(self, path: Path, opacity: float) -> bytes:
        state = self._resources.opacity(opacity) if opacity < 1 else b""
        if stroke := path.stroke:
            dashes = b" ".join(b"%.3f" % each for each in stroke.dashes)
            state += b" %.3f w %d J" % (stroke.width, stroke.round_ends)
            state += b" [%s] %.2f d" % (dashes, stroke.dash_offset)
        color = color_operator(path.color, bool(stroke))
        drawn = b"%s %s" % (color, _outline(path.outline, b"S" if stroke else b"f"))
        return b"q %s %s Q" % (state, drawn) if state else drawn

    def _image(self, placed: PlacedBox, image: Image, scale: float, opacity: float) -> bytes:
        resources, size = self._resources, (image.width * scale, image.height * scale)
        number = resources.image(image.source, placed.box.objects, size)
        if opacity < 1:
            number = resources.isolated(number)
        if image.tiles == (1, 1):
            drawn = self.image(number, image.x, image.y, image.width, image.height)
        else:
            number = resources.repeated(number, image.tiles)
            drawn = self.image(number, image.x, image.y + image.height, image.width, -image.height)
        return b"q %s %s Q" % (resources.opacity(opacity), drawn) if opacity < 1 else drawn

    def _mark(self, placed: PlacedBox, node: int) -> None:
        """Begins the marked content of a node, unless that is under way and is read next."""
        is_next = True
        if node >= 0 and not self._as_artifact:
            last, self._rank = self._rank, next(self._ranks)
            is_next = self._rank == last + 1
        if node == self._node and is_next:
            return
        if self._node is not None:
            self._end_mark()
        self._node = node
        if not self._document.tagged:
            mark = _ENGLISH if node in placed.english else b""
        elif node < 0 or self._as_artifact:
            mark = b"/Artifact BMC"
        else:
            mark = b"/%s <</MCID %d>> BDC" % (placed.box.nodes[node].role.encode(), len(self.marks))
            self._unowned.append((self._rank, len(self.marks), node))
            self.marks.append(self._document.tags.root)
        if mark:
            self.operators.append(mark)
            self._is_marked = True

    def _end_text(self) -> None:
        if self._in_text:
            self.operators.append(b"ET")
            self._in_text = False

    def _end_mark(self) -> None:
        self._end_text()
        if self._is_marked:
            self.operators.append(b"EMC")
        self._is_marked, self._node = False, None
