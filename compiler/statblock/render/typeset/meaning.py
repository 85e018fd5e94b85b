"""Finds what WeasyPrint's boxes mean: their nodes, links, ids and headings, and what overflows."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from statblock.render.display import ARTIFACT
from statblock.render.slices import AS_WIDE_AS_THE_PAPER, HANGING, Heading, Overflow, overflow
from statblock.render.structure import HEADING_LEVELS, TOP, Structure, link_target


def children(box: Any) -> list[Any]:
    """Returns a box's children, with those that are positioned in place of their placeholders."""
    return [getattr(child, "_box", child) for child in getattr(box, "children", ())]


def descendants(box: Any) -> Iterator[Any]:
    yield box
    for child in children(box):
        yield from descendants(child)


def is_pseudo(box: Any) -> bool:
    return "::" in (box.element_tag or "")


class Meanings:
    """Notes on each box its `node` and its `rank` in reading order, which copies of it keep.

    A link's box also has `leads_to`, and an element's first box `begins`.
    """

    def __init__(self) -> None:
        self.structure = Structure()
        self._nodes: dict[Any, int] = {}
        self._ranks = count()

    def is_figure(self, node: int) -> bool:
        return node >= 0 and self.structure.nodes[node].role == "Figure"

    def note(self, box: Any, node: int = TOP, around: Any = None) -> None:
        from weasyprint.formatting_structure import boxes

        element = box.element if box.element is not None else around
        if element is not around and node != ARTIFACT:
            if element in self._nodes:
                # A table's head or foot comes again on each page.
                repeats = getattr(box, "is_header", False) or getattr(box, "is_footer", False)
                node = ARTIFACT if repeats else self._nodes[element]
            elif element.tag != "html":
                node = self._nodes[element] = self._enter(element, node)
                box.begins = element
            if element.tag == "a" and (target := link_target(element.get("href", ""))):
                box.leads_to = target
        inside = children(box)
        if inside and isinstance(inside[-1], boxes.LineBox):
            node = self.structure.paragraph_in(node)
        box.node, box.rank = node, next(self._ranks)
        for child in inside:
            self.note(child, node, element)

    def _enter(self, element: Any, parent: int) -> int:
        node = self.structure.enter(_tag(element), element.attrib, parent)
        if node >= 0 and node != parent and self.structure.nodes[node].role == "Link":
            self.structure.nodes[node].text = _words(element)
        return node


def landmarks(boxes: list[Any]) -> tuple[tuple[str, ...], tuple[Heading, ...]]:
    """Returns the ids and the headings of the elements that these boxes begin."""
    elements = [box.begins for box in boxes if hasattr(box, "begins")]
    headings = (
        Heading(HEADING_LEVELS[each.tag], _words(each), each.get("class", ""))
        for each in elements
        if each.tag in HEADING_LEVELS
    )
    return tuple(each.get("id") for each in elements if each.get("id")), tuple(headings)


def overflows(box: Any, left: float, right: float) -> Iterator[Overflow]:
    """Yields what reaches beyond these sides, or out of the foot of a box of fixed height."""
    from weasyprint.formatting_structure import boxes

    if box.node == ARTIFACT or box.style["transform"] or box.style["visibility"] != "visible":
        return
    beyond, inside = 0.0, children(box)
    if hasattr(box, "begins") and AS_WIDE_AS_THE_PAPER & set(box.begins.get("class", "").split()):
        left, right = box.border_box_x(), box.border_box_x() + box.border_width()
    # A band with negative margins, or an ornament that is positioned, is where it was meant to be.
    is_sized = isinstance(box, boxes.ReplacedBox | boxes.TableBox) or box.style["width"] != "auto"
    is_meant = box.is_absolutely_positioned() or min(box.margin_left, box.margin_right) < 0
    if box.text.strip() if isinstance(box, boxes.TextBox) else is_sized and not is_meant:
        beyond = max(left - box.border_box_x(), box.border_box_x() + box.border_width() - right)
    if isinstance(box, boxes.BlockLevelBox) and box.style["display"] != ("table",):
        is_fixed = box.style["height"] != "auto" or getattr(box, "max_height", 0) == box.height
        lines = _lines_in_flow(box) if is_fixed else ()
        foot = box.border_box_y() + box.border_height()
        beyond = max([beyond, *(it.position_y + it.height - foot for it in lines)])
    if beyond > HANGING and box.element is not None:
        words = _words(box.element) or box.element.get("alt", "")
        yield overflow(_tag(box.element), box.element.get("class", ""), words, beyond)
        return
    for child in inside:
        yield from overflows(child, left, right)


def _lines_in_flow(box: Any) -> Iterator[Any]:
    from weasyprint.formatting_structure import boxes

    for child in children(box):
        if isinstance(child, boxes.LineBox):
            yield child
        elif not child.is_absolutely_positioned():
            yield from _lines_in_flow(child)


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _words(element: Any) -> str:
    def texts(each: Any) -> Iterator[str]:
        yield " " if each.tag == "br" else each.text or ""
        for child in each:
            if isinstance(child.tag, str):
                yield from texts(child)
            yield child.tail or ""

    return " ".join("".join(texts(element)).split())
