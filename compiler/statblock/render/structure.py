"""What each part of a box is, for a screen reader: HTML's elements as the roles of a tagged PDF."""

from collections.abc import Mapping
from urllib.parse import unquote

from msgspec import Struct

from statblock.render.display import ARTIFACT

TOP = -2
"""The parent of a box's outermost nodes."""

HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_WEB = ("https://", "http://", "mailto:")
_ROLES = {
    **{tag: tag.upper() for tag in HEADING_LEVELS},
    **{tag: tag.upper() for tag in ("p", "li", "tr", "th", "td")},
    **dict.fromkeys(("article", "section", "aside"), "Sect"),
    **dict.fromkeys(("ul", "ol"), "L"),
    **dict.fromkeys(("img", "svg"), "Figure"),
    "table": "Table",
    "blockquote": "BlockQuote",
    "figure": "Div",
    "figcaption": "Caption",
    "a": "Link",
}
_GROUPS = frozenset(("Sect", "Div", "BlockQuote"))
_INLINE = frozenset(("span", "b", "i", "em", "strong", "a"))
# The only roles that a list and a table may hold, and the only places for those.
_HOLDS = {"L": ("LI",), "Table": ("TR",), "TR": ("TH", "TD")}
_HELD = frozenset(role for roles in _HOLDS.values() for role in roles)


class Node(Struct, array_like=True, omit_defaults=True, gc=False):
    role: str
    """A standard structure type of PDF."""
    parent: int = TOP
    language: str = ""
    """If it states its own."""
    text: str = ""
    """What stands for a figure, or describes a link."""
    scope: str = ""
    """What a table's heading is for: `Row` or `Column`."""
    span: tuple[int, int] = (1, 1)
    """A cell's columns and rows."""


class Structure:
    """Collects the nodes of one box, as its elements are met."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def enter(self, tag: str, attributes: Mapping[str, str], parent: int = TOP) -> int:
        """Returns the node for what an element holds: its parent's, if it means nothing itself."""
        if parent == ARTIFACT or attributes.get("aria-hidden") == "true":
            return ARTIFACT
        role, language = _ROLES.get(tag, ""), attributes.get("lang", "")
        if attributes.get("role") == "img":
            role = "Figure"
        if not (role or language):
            return parent
        around = self.nodes[parent].role if parent >= 0 else ""
        if around == "Figure" or (around in _HOLDS and role not in _HOLDS[around]):
            return parent
        if role in _HELD and around not in _HOLDS:
            role = "Div"
        if not role or (role == "Link" and "href" not in attributes):
            role = "Span" if tag in _INLINE else "Div"
        node = Node(role, parent, language)
        if role == "Figure":
            node.text = (attributes.get("alt") or attributes.get("aria-label", "")).strip()
            if not node.text:
                return ARTIFACT
        elif role in ("TH", "TD"):
            node.span = (_count(attributes, "colspan"), _count(attributes, "rowspan"))
            if role == "TH":
                node.scope = "Row" if attributes.get("scope") == "row" else "Column"
        number = self.add(node)
        return self.add(Node("LBody", number)) if role == "LI" else number

    def paragraph_in(self, node: int) -> int:
        """Returns the node for a block's lines: a paragraph, if they stand loose in a group."""
        if node == TOP or (node >= 0 and self.nodes[node].role in _GROUPS):
            return self.add(Node("P", node))
        return node


def link_target(href: str) -> str:
    """Returns where a link leads, or "" if a PDF should not follow it."""
    return unquote(href) if href.startswith("#") else href if href.startswith(_WEB) else ""


def _count(attributes: Mapping[str, str], name: str) -> int:
    written = attributes.get(name, "")
    return max(1, int(written)) if written.isdecimal() else 1
