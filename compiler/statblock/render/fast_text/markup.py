"""Reads HTML that is as regular as our templates'. What a browser would mend is declined."""

import re
from functools import lru_cache
from html import unescape

from msgspec import Struct

from statblock.render.fast_text.declining import DeclinedError

_TAG = re.compile(r"(<[^<>]*>)")
_ATTRIBUTE = re.compile(r'\s+([A-Za-z][\w-]*)(?:="([^"]*)")?')
_OPENING = re.compile(rf"<([a-z][a-z0-9]*)((?:{_ATTRIBUTE.pattern})*)\s*(/?)>")
_LONGEST_REMEMBERED = 400
_DEEPEST = 40

_EMPTY = {"br", "wbr", "hr", "img"}
_PHRASES = {"span", "a", "b", "strong", "i", "em", "br", "wbr", "img", "svg"}
_OF_PHRASES = {"p", "h1", "h2", "h3", "h4", "span", "a", "b", "strong", "i", "em"}
_OF_BLOCKS = {"body", "div", "section", "article", "aside", "header", "footer", "nav", "li"}
_OF_BLOCKS |= {"main", "figure", "figcaption", "blockquote", "td", "th"}
_BLOCKS = (_OF_BLOCKS | _OF_PHRASES | {"ul", "ol", "table", "hr"}) - {"body", "li", "td", "th"}
_SHAPES = {"g", "path", "rect", "circle", "polygon"}
_MAY_HOLD = {
    **dict.fromkeys(_OF_PHRASES, _PHRASES),
    **dict.fromkeys(_OF_BLOCKS, _BLOCKS | _PHRASES),
    **dict.fromkeys(_SHAPES | {"svg"}, _SHAPES),
    **{name: {"li"} for name in ("ul", "ol")},
    **{name: {"tr"} for name in ("thead", "tbody")},
    "table": {"thead", "tbody"},
    "tr": {"td", "th"},
}


class Opening(Struct, eq=False):
    """An opening tag. Those that are spelled alike are one object."""

    name: str
    attributes: dict[str, str]
    classes: frozenset[str] = frozenset()
    is_empty: bool = False


class Element(Struct, eq=False):
    opening: Opening
    children: "list[Element | str]"

    @property
    def tag(self) -> str:
        return self.opening.name

    def get(self, name: str) -> str | None:
        return self.opening.attributes.get(name)

    @property
    def words(self) -> str:
        return " ".join(self._text().split())

    def _text(self) -> str:
        inside = (each if isinstance(each, str) else each._text() for each in self.children)
        return " " if self.tag == "br" else "".join(inside)


def parse(html: str) -> list[Element | str]:
    """Returns what a body with this HTML holds."""
    body = parent = Element(opening("<body>"), [])
    above: list[Element] = []
    parts = iter(_TAG.split(html))
    for text in parts:
        if text:
            if "<" in text:
                raise DeclinedError("markup", "a stray <")
            parent.children.append(unescape(text) if "&" in text else text)
        tag = next(parts, "")
        if not tag:
            break
        if tag[1] == "/":
            if parent.opening is _IMPLIED_BODY and tag == "</table>":
                parent = above.pop()
            if tag[2:-1] != parent.opening.name or not above:
                raise DeclinedError("markup", f"{tag} out of turn")
            parent = above.pop()
            continue
        element = Element(opening(tag) if len(tag) < _LONGEST_REMEMBERED else _read(tag), [])
        name = element.opening.name
        if name == "tr" and parent.opening.name == "table":
            above.append(parent)
            parent = Element(_IMPLIED_BODY, [])
            above[-1].children.append(parent)
        if name not in _MAY_HOLD[parent.opening.name] or len(above) > _DEEPEST:
            raise DeclinedError("markup", f"<{name}> in <{parent.tag}>")
        parent.children.append(element)
        if not element.opening.is_empty:
            above.append(parent)
            parent = element
    if above:
        raise DeclinedError("markup", f"<{parent.tag}> is not closed")
    return body.children


def _read(tag: str) -> Opening:
    found = _OPENING.fullmatch(tag)
    if not found or (found[5] and found[1] not in _EMPTY | _SHAPES):
        raise DeclinedError("markup", tag[:40])
    # Of two attributes with one name, the first counts.
    attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(found[2])[::-1]}
    if odd := attributes.keys() & {"dir", "hidden", "rowspan", "start", "value", "align"}:
        raise DeclinedError("markup", f"the attribute {min(odd)}")
    classes = frozenset(attributes.get("class", "").split())
    return Opening(found[1], attributes, classes, bool(found[5]) or found[1] in _EMPTY)


opening = lru_cache(maxsize=4096)(_read)
_IMPLIED_BODY = _read("<tbody>")
