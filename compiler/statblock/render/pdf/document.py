"""A PDF that is being composed: its pages, links and bookmarks."""

from collections.abc import Mapping
from urllib.parse import quote

from msgspec import Struct

from statblock.render.overflows import note_overflows
from statblock.render.pdf.file import PdfFile, pdf_text, reference
from statblock.render.pdf.placed import PlacedBox
from statblock.render.pdf.resources import Resources
from statblock.render.pdf.tags import Tag, TagTree, language_name
from statblock.render.slices import LaidOutBox

_HEADINGS_KEPT = 4


class Bookmark(Struct):
    title: str
    target: bytes
    children: list["Bookmark"] = []


class Annotation(Struct):
    """A link on a page."""

    corners: tuple[float, float, float, float]
    target: bytes | str
    """A page's `target`, or a `Link`'s."""
    tag: Tag | None


class Document:
    def __init__(
        self,
        files: Mapping[str, bytes],
        language: str = "en",
        tagged: bool = False,
        links: bool = True,
    ) -> None:
        """`files` are the typesetter's. A printer wants no `links`."""
        self.language, self.tagged, self.has_links = language, tagged, links
        self.file = PdfFile()
        self.resources = Resources(self.file, files)
        self.tags = TagTree(self.file)
        self.places: dict[str, bytes] = {}
        """Where each id leads."""
        self.page_tree = self.file.reserve()
        self._pages: list[int] = []
        self._annotations: list[tuple[int, int, list[Annotation]]] = []
        self._boxes: dict[int, PlacedBox] = {}
        self._headings: tuple[str, ...] = ()

    def reserve_page(self) -> int:
        self._pages.append(self.file.reserve())
        return self._pages[-1]

    def placed(self, box: LaidOutBox) -> PlacedBox:
        if id(box) not in self._boxes:
            self._boxes[id(box)] = PlacedBox(box, self.resources, self.language)
        return self._boxes[id(box)]

    def begin(self, box: LaidOutBox) -> None:
        """Notes what overflows in a box, under its own title or those of the boxes before it."""
        titles = (heading.text for each in box.slices[:2] for heading in each.headings)
        self._headings = (*titles, *self._headings)[:_HEADINGS_KEPT]
        note_overflows(box.overflows, self._headings)

    def annotate(self, page: int, annotations: list[Annotation]) -> bytes:
        """Returns the reference to a page's links, which are written when all ids are known."""
        self._annotations.append((page, number := self.file.reserve(), annotations))
        return reference(number)

    def write(self, title: str, bookmarks: list[Bookmark], author: str = "") -> bytes:
        file = self.file
        self.resources.embed()
        for page, number, annotations in self._annotations:
            file.fill(number, b"[%s]" % b" ".join(self._link(page, it) for it in annotations))
        pages = b" ".join(map(reference, self._pages))
        file.fill(
            self.page_tree, b"<</Type /Pages/Kids [%s]/Count %d>>" % (pages, len(self._pages))
        )
        outline = file.reserve()
        file.fill(outline, b"<</Type /Outlines%s>>" % self._outline(bookmarks, outline, 0))
        catalog = (
            b"<</Type /Catalog/Pages %d 0 R/Outlines %d 0 R/Lang %s"
            b"/ViewerPreferences <</DisplayDocTitle true>>%s>>"
        ) % (
            self.page_tree,
            outline,
            language_name(self.language),
            self.tags.write(title, author) if self.tagged else b"",
        )
        by = b"/Author " + pdf_text(author) if author else b""
        return file.write(catalog, b"<</Title %s/Creator (statblock)%s>>" % (pdf_text(title), by))

    def _link(self, page: int, annotation: Annotation) -> bytes:
        """Returns its reference, or nothing if it leads to an id that is on no page."""
        target, tag = annotation.target, annotation.tag
        if isinstance(target, str) and not target.startswith("#"):
            address = quote(target, "%/:?#[]@!$&'*+,;=", errors="replace")
            entries = b"/A <</S /URI/URI (%s)>>" % address.encode()
        elif place := target if isinstance(target, bytes) else self.places.get(target[1:]):
            entries = b"/Dest " + place
        else:
            return b""
        if tag:
            words = tag.node.text or (target if isinstance(target, str) else tag.node.role)
            entries += b"/Contents %s/StructParent %d" % (pdf_text(words), self.tags.key_for(tag))
        added = self.file.add(
            b"<</Type /Annot/Subtype /Link/Border [0 0 0]/Rect [%.1f %.1f %.1f %.1f]%s>>"
            % (*annotation.corners, entries)
        )
        if tag:
            tag.children.append(b"<</Type /OBJR/Pg %d 0 R/Obj %s>>" % (page, added))
        return added

    def _outline(self, bookmarks: list[Bookmark], parent: int, level: int) -> bytes:
        """Writes one level, and returns what its parent must say of it. Two levels are shown."""
        numbers = [self.file.reserve() for _ in bookmarks]
        for index, (bookmark, number) in enumerate(zip(bookmarks, numbers, strict=True)):
            links = b"/Prev %d 0 R" % numbers[index - 1] if index else b""
            links += b"/Next %d 0 R" % numbers[index + 1] if number != numbers[-1] else b""
            links += self._outline(bookmark.children, number, level + 1)
            self.file.fill(
                number,
                b"<</Title %s/Parent %d 0 R/Dest %s%s>>"
                % (pdf_text(bookmark.title), parent, bookmark.target, links),
            )
        if not numbers:
            return b""
        shown = len(numbers) + (0 if level else sum(len(each.children) for each in bookmarks))
        count = shown if level < 2 else -shown
        return b"/First %d 0 R/Last %d 0 R/Count %d" % (numbers[0], numbers[-1], count)
