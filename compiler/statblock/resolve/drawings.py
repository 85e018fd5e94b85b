"""Checks an SVG, and leaves in it only what is drawn."""

import base64
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, fromstring, tostring
from xml.parsers import expat

from statblock.limits import DEEPEST, MOST_PIXELS, MOST_SHAPES
from statblock.resolve.bitmaps import (
    DAMAGED,
    NOT_A_PICTURE,
    PNG_START,
    BadPictureError,
    clean_bitmap,
)

_SVG, _XHTML = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xhtml"
_XLINK = "http://www.w3.org/1999/xlink"
# Attributes of any other namespace are a drawing program's notes, such as the file's path.
_PREFIXES = {"": "", _XLINK: "xlink:", "http://www.w3.org/XML/1998/namespace": "xml:"}
_UNDRAWN_ELEMENTS = ("metadata", "title", "desc", "script")
_UNDRAWN_ATTRIBUTE = re.compile(r"data-|aria-|on|content$|xlink:title$|xml:base$")

# Drawing programs abbreviate namespaces this way. Any other entity could multiply the text.
_UNUSUAL_ENTITY = re.compile(rb'<!ENTITY(?!\s{1,9}[\w.-]{1,40}\s{1,9}"[^"&%<]{0,200}")')
_REFERENCE = re.compile(r"""(?:^|url\(["' ]{0,3})#([^"'() ]{1,200})""")
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_CSS_ADDRESS = re.compile(r"""url\(\s*+(?:"([^"]*+)"|'([^']*+)'|([^"'()]*+))\s*+\)""")
_BITMAP_ADDRESS = re.compile(
    r"data:image/(?:png|jpe?g|webp|gif|bmp|tiff|avif);base64,", re.IGNORECASE
)
_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_WIDER_THAN_A_PAGE = 2350
_TOO_HEAVY = f"it draws more than {MOST_SHAPES:,} shapes"


class Link(NamedTuple):
    """Another file that an SVG names, on a line of its own text."""

    line: int
    address: str


def without_metadata(address: str) -> str:
    """Returns an address, cleaned if it carries a bitmap."""
    return _carried(address)[0] if _BITMAP_ADDRESS.match(address) else address


def drawing_size(data: bytes) -> tuple[float, float]:
    """Returns the width and height in pixels of an SVG that has been checked."""
    root = fromstring(data)
    stated = (_LENGTH.fullmatch(root.get(name, "")) for name in ("width", "height"))
    width, height = (float(each[1]) * _PIXELS[each[2]] if each else 0 for each in stated)
    if width and height:
        return width, height
    box = [_LENGTH.fullmatch(each) for each in root.get("viewBox", "").replace(",", " ").split()]
    across, down = (float(each[1]) if each else 0 for each in (*box, None, None, None, None)[2:4])
    ratio = across / down if across and down else 2
    # With no size of its own, it fills whatever holds it.
    width = width or height * ratio or _WIDER_THAN_A_PAGE
    return width, width / ratio


def _carried(address: str) -> tuple[str, int]:
    content = address.partition(",")[2]
    try:
        data, pixels = clean_bitmap(base64.b64decode(content))
    except (ValueError, BadPictureError):
        raise BadPictureError("a picture inside it is too large, or not a bitmap") from None
    kind = "png" if data.startswith(PNG_START) else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}", pixels


class Drawing:
    """An SVG without its comments, its metadata, and its `links`, which no output can follow."""

    def __init__(self, data: bytes) -> None:
        if _UNUSUAL_ENTITY.search(data):
            raise BadPictureError("it declares XML entities")
        if data.count(b"<") > 4 * MOST_SHAPES:
            raise BadPictureError(_TOO_HEAVY)
        self.links: list[Link] = []
        self._lines: dict[Element, int] = {}
        self._pixels: dict[Element, int] = {}
        self._weights: dict[Element, float] = {}
        root = self._parse(data)
        if root.tag not in ("svg", f"{_SVG} svg"):
            raise BadPictureError(NOT_A_PICTURE)
        self._clean(root, "", 0)
        self._by_id = {each.get("id"): each for each in root.iter()}
        self._weigh(root, 0)
        if any(name.startswith("xlink:") for each in root.iter() for name in each.attrib):
            root.set("xmlns:xlink", _XLINK)
        root.attrib = dict(sorted(root.items()))
        self.data = tostring(root, "unicode").encode()

    def _parse(self, data: bytes) -> Element:
        """Reads the elements and their text. A name is its namespace, a space, and the rest."""
        builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")

        def start(name: str, attributes: dict[str, str]) -> None:
            self._lines[builder.start(name, attributes)] = parser.CurrentLineNumber

        parser.StartElementHandler, parser.EndElementHandler = start, builder.end
        parser.CharacterDataHandler = builder.data
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError):
            raise BadPictureError(DAMAGED) from None
        return builder.close()

    def _clean(self, element: Element, outer_namespace: str, depth: int) -> None:
        _refuse_deep(depth)
        namespace, element.tag = _split(element.tag, _SVG)
        written, element.attrib = element.attrib, {}
        if namespace != outer_namespace:
            element.set("xmlns", namespace)
        for full_name, value in written.items():
            space, name = _split(full_name, "")
            if space not in _PREFIXES or _UNDRAWN_ATTRIBUTE.match(_PREFIXES[space] + name):
                continue
            if name != "href":
                element.set(_PREFIXES[space] + name, self._css(element, value))
            elif element.tag != "a" and (address := self._address(element, value, True)):
                element.set(_PREFIXES[space] + name, address)
        self._drop_undrawn(element)
        if element.tag == "style":
            element.text = self._css(element, element.text or "")
        for child in element:
            self._clean(child, namespace, depth + 1)

    def _drop_undrawn(self, element: Element) -> None:
        kept: list[Element] = []
        texts = [[element.text or ""]]
        for child in element:
            namespace, name = _split(child.tag, _SVG)
            if namespace in (_SVG, _XHTML) and name not in _UNDRAWN_ELEMENTS:
                kept.append(child)
                texts.append([])
            texts[-1].append(child.tail or "")
        element[:] = kept
        element.text, *tails = map("".join, texts)
        for child, tail in zip(kept, tails, strict=True):
            child.tail = tail

    def _css(self, element: Element, css: str) -> str:
        def cleaned(found: re.Match[str]) -> str:
            written = "".join(filter(None, found.groups()))
            return found[0].replace(written, self._address(element, written, False))

        return _CSS_ADDRESS.sub(cleaned, _CSS_COMMENT.sub("", css))

    def _address(self, element: Element, address: str, is_bitmap: bool) -> str:
        """Returns what may stand in the address's place, which is nothing if it leads outside."""
        address = address.strip()
        if not address or address.startswith("#"):
            return address
        if not address.lower().startswith("data:"):
            self.links.append(Link(self._lines[element], address))
            return ""
        if not is_bitmap:
            return without_metadata(address)
        address, self._pixels[element] = _carried(address)
        return address

    def _weigh(self, element: Element, depth: int) -> float:
        """Counts the shapes that an element draws. One that refers to itself comes out too deep."""
        _refuse_deep(depth)
        if element not in self._weights:
            weight = 1 + self._pixels.get(element, 0) * MOST_SHAPES / (2 * MOST_PIXELS)
            inner = list(element)
            for name, value in element.items():
                if name.endswith("href") or "url(" in value:
                    inner += (
                        self._by_id[it] for it in _REFERENCE.findall(value) if it in self._by_id
                    )
            for each in inner:
                weight += self._weigh(each, depth + 1)
            if weight > MOST_SHAPES:
                raise BadPictureError(_TOO_HEAVY)
            self._weights[element] = weight
        return self._weights[element]


def _split(name: str, usual_namespace: str) -> tuple[str, str]:
    namespace, _, rest = name.rpartition(" ")
    return namespace or usual_namespace, rest


def _refuse_deep(depth: int) -> None:
    if depth > DEEPEST:
        raise BadPictureError(f"it is nested more than {DEEPEST} deep")
