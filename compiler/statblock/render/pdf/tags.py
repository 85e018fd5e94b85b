"""The structure tree of a tagged PDF, and the metadata that PDF/UA-1 asks for."""

import html
import re
from collections.abc import Iterator, Sequence

from statblock.render.pdf.file import PdfFile, pdf_text, reference, with_stream
from statblock.render.structure import Node

_HEADINGS = {f"H{level}": level for level in range(1, 7)}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_METADATA = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<pdfuaid:part>1</pdfuaid:part>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt></dc:title>{}
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""


class Tag:
    """One element of the tree."""

    __slots__ = ("children", "depth", "node", "number", "page")

    def __init__(self, node: Node, page: int, parent: "Tag | None" = None, depth: int = 0) -> None:
        """`page` is the object of the page where it begins. `depth` lowers a heading."""
        self.node, self.page, self.depth = node, page, depth
        self.number = 0
        self.children: list[Tag | tuple[int, int] | bytes] = []
        """Tags, a page with the number of a mark on it, and references to annotations."""
        if parent:
            parent.children.append(self)


class TagTree:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self.root = Tag(Node("Document"), 0)
        self._owners: list[Sequence[Tag] | Tag] = []
        self._open_headings: list[int] = []

    def key_for(self, owner: Sequence[Tag] | Tag) -> int:
        """Returns the key that leads back to an annotation's tag, or to those of a page's marks."""
        self._owners.append(owner)
        return len(self._owners) - 1

    def write(self, title: str, author: str) -> bytes:
        """Returns what the catalog must say."""
        file = self._file
        # Pages may be filled in any order: the contents come last.
        self.root.children.sort(key=lambda tag: tag.page if isinstance(tag, Tag) else 0)
        tree, metadata = file.reserve(), file.reserve()
        self._write(self.root, tree)
        file.fill(
            tree,
            b"<</Type /StructTreeRoot/K %s/ParentTree %s/ParentTreeNextKey %d>>"
            % (
                reference(self.root.number),
                file.add(b"<</Nums [%s]>>" % b" ".join(self._parents())),
                len(self._owners),
            ),
        )
        creator = f"<dc:creator><rdf:Seq><rdf:li>{_xml(author)}</rdf:li></rdf:Seq></dc:creator>"
        packet = _METADATA.format(_xml(title), creator if author else "").encode()
        file.fill(metadata, with_stream(b"<</Type /Metadata/Subtype /XML>>", packet, False))
        return b"/MarkInfo <</Marked true>>/StructTreeRoot %d 0 R/Metadata %d 0 R" % (
            tree,
            metadata,
        )

    def _parents(self) -> Iterator[bytes]:
        for key, owner in enumerate(self._owners):
            if isinstance(owner, Tag):
                yield b"%d %d 0 R" % (key, owner.number)
            else:
                marks = b"[%s]" % b" ".join([b"%d 0 R" % tag.number for tag in owner])
                yield b"%d %s" % (key, self._file.add(marks))

    def _write(self, tag: Tag, parent: int) -> None:
        tag.number = self._file.reserve()
        node, page, children = tag.node, tag.page, []
        role = self._heading(tag) if node.role in _HEADINGS else node.role
        for child in tag.children:
            if isinstance(child, Tag):
                self._write(child, tag.number)
                children.append(b"%d 0 R" % child.number)
            elif isinstance(child, bytes):
                children.append(child)
            elif child[0] == page:
                children.append(b"%d" % child[1])
            else:
                children.append(b"<</Type /MCR/Pg %d 0 R/MCID %d>>" % child)
        more = b"/Pg %d 0 R" % page if page else b""
        if node.language:
            more += b"/Lang " + language_name(node.language)
        if role == "Figure":
            more += b"/Alt " + pdf_text(node.text)
        elif node.scope or node.span != (1, 1):
            scope = b"/Scope /" + node.scope.encode() if node.scope else b""
            more += b"/A <</O /Table/ColSpan %d/RowSpan %d%s>>" % (*node.span, scope)
        self._file.fill(
            tag.number,
            b"<</Type /StructElem/S /%s/P %d 0 R%s/K [%s]>>"
            % (role.encode(), parent, more, b" ".join(children)),
        )

    def _heading(self, tag: Tag) -> str:
        """Returns the role that puts it one below the heading that it is under: none is skipped."""
        level = _HEADINGS[tag.node.role] + tag.depth
        self._open_headings = [*(each for each in self._open_headings if each < level), level]
        return f"H{min(6, len(self._open_headings))}"


def language_name(language: str) -> bytes:
    return b"(%s)" % re.sub(r"[^A-Za-z0-9-]", "", language).encode()


def _xml(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text))
