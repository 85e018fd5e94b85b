"""What a document knows of a box whose slices it draws, perhaps on several pages."""

import re
from collections import defaultdict
from functools import cached_property

from statblock.render.display import GlyphRun
from statblock.render.languages import is_english
from statblock.render.pdf.resources import Resources
from statblock.render.pdf.tags import Tag
from statblock.render.slices import LaidOutBox

_GLYPHS = re.compile(rb"<(\w*)>")


class PlacedBox:
    def __init__(self, box: LaidOutBox, resources: Resources, language: str) -> None:
        self.box, self._resources, self._language = box, resources, language
        for name, glyphs in box.glyphs.items():
            resources.font(name).use(glyphs)
        self.styles = list(map(resources.style, box.styles))
        self._tags: dict[int, Tag] = {}
        self._drawn = self._depth = 0

    def begin(self, start: int, end: int, depth: int) -> None:
        """Notes which slices come next. If they were drawn before, this is another copy."""
        if start < self._drawn:
            self._tags = {}
        self._drawn, self._depth = end, depth

    def tag(self, node: int, page: int, root: Tag) -> Tag:
        """Returns a node's tag. One that is new goes after all that has been drawn."""
        if node < 0:
            return root
        if node not in self._tags:
            nodes = self.box.nodes
            parent = self.tag(nodes[node].parent, page, root)
            if node not in self._tags:
                tag = self._tags[node] = Tag(nodes[node], page, parent, self._depth)
                # An empty cell draws nothing, but keeps the others in their columns.
                for cell in self._cells.get(node, ()):
                    self._tags[cell] = Tag(nodes[cell], page, tag)
        return self._tags[node]

    def space_after(self, run: GlyphRun) -> bytes:
        """Returns the glyph that keeps a screen reader from joining a line's last word to the next.

        There is none after a dash, or after a lone letter, which may be a drop capital.
        """
        font = self._resources.font(self.box.styles[run.style].font)
        numbers = b"".join(_GLYPHS.findall(run.glyphs))
        if len(numbers) <= 4 or font.used.get(int(numbers[-4:], 16), " ") in " -–—/":
            return b""
        return font.space

    @cached_property
    def _cells(self) -> dict[int, list[int]]:
        cells = defaultdict(list)
        for number, node in enumerate(self.box.nodes):
            if node.role in ("TH", "TD"):
                cells[node.parent].append(number)
        return cells

    @cached_property
    def english(self) -> set[int]:
        """The nodes that are in English, in a document that is not."""
        found: set[int] = set()
        if not is_english(self._language):
            for number, node in enumerate(self.box.nodes):
                if is_english(node.language) if node.language else node.parent in found:
                    found.add(number)
        return found
