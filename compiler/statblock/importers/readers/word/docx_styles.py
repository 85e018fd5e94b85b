"""What a Word document's styles and lists make of a paragraph or a run."""

import re
from xml.etree.ElementTree import Element

from statblock.importers.readers.printed.styled import Run
from statblock.importers.readers.word.flow import Paragraph, item_marker, number_in, points
from statblock.limits import DEEPEST

Properties = dict[str, str]
"""By element, as "b", or by element and attribute, as "ind left"."""

_TOGGLES = ("b", "i", "vanish", "strike")
_OFF = ("0", "false", "off")
_READ = {*_TOGGLES, "dstrike", "sz", "rStyle", "pStyle", "outlineLvl", "pageBreakBefore"}
_READ |= {"numId", "ilvl", "top", "bottom", "left", "right", "start", "end"}
_ATTRIBUTES = {
    "ind": ("left", "start", "firstLine", "hanging"),
    "shd": ("fill",),
    "rFonts": ("ascii",),
}
_SIDES = {"top": "top", "bottom": "bottom", "left": "left", "right": "right"}
_SIDES |= {"start": "left", "end": "right"}
# Word stores the English name in every language, but other programs do not.
_HEADING = re.compile(
    r"(?:heading|[üu]?berschrift|titre|t[ií]?tulo|titolo|kop|rubrik|nag[łl]?[óo]?wek) ?([1-9])"
)
_FIRST_ITEMS = {"bullet": "-", "none": "", "lowerLetter": "a", "upperLetter": "A"}
_FIRST_ITEMS |= {"lowerRoman": "i", "upperRoman": "I"}
_TWIP = 1 / 20


def value_of(parent: Element, path: str) -> str:
    found = parent.find(path)
    return "" if found is None else found.get("val", "")


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def properties_in(parent: Element | None) -> Properties:
    """Reads a pPr or an rPr, without what a tracked change records of its past."""
    found: Properties = {}
    for child in () if parent is None else parent:
        if child.tag in _READ:
            found[child.tag] = child.get("val", "1")
        elif child.tag in ("numPr", "pBdr"):
            found |= properties_in(child)
        elif child.tag == "framePr":
            found["framePr" if child.get("dropCap", "none") == "none" else "dropCap"] = "1"
        for name in _ATTRIBUTES.get(child.tag, ()):
            if name in child.attrib:
                found[f"{child.tag} {name}"] = child.attrib[name]
    return found


class Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {
            it.attrib["styleId"]: it for it in styles.iter("style") if it.get("styleId")
        }
        self._resolved: dict[str, Properties] = {}
        self._defaults = properties_in(styles.find("docDefaults/rPrDefault/rPr"))
        self._usual = ""
        for name, style in self._styles.items():
            if style.get("type") == "paragraph" and is_on(style.attrib, "default"):
                self._usual = name
        self._lists = _lists_in(numbering)
        self._counts: dict[str, dict[str, int]] = {}

    def of_paragraph(self, own: Element | None) -> Properties:
        direct = properties_in(own)
        return self._of_style(direct.get("pStyle", self._usual)) | direct

    def of_run(self, own: Element | None, paragraph: Properties) -> Properties:
        direct = properties_in(own)
        found = self._defaults | paragraph
        if "rStyle" in direct:
            character = self._of_style(direct["rStyle"])
            found |= character
            # Emphasis within a style that is already italic is upright.
            for name in _TOGGLES:
                if name in character:
                    found[name] = str(int(is_on(character, name) != is_on(paragraph, name)))
        return found | direct

    def shape(self, paragraph: Paragraph, properties: Properties) -> None:
        """Gives a paragraph its level, marker, indent and borders."""
        get = properties.get
        level = int(number_in(get("outlineLvl"), 9)) + 1
        paragraph.level = level if 0 < level <= 9 else 0
        paragraph.marker = self._marker(get("numId", ""), get("ilvl", "0"))
        paragraph.indent = points(get("ind left") or get("ind start"), _TWIP) + (
            -points(get("ind hanging"), _TWIP) or points(get("ind firstLine"), _TWIP)
        )
        paragraph.borders |= {
            side for name, side in _SIDES.items() if get(name, "nil") not in ("nil", "none")
        }
        is_filled = get("shd fill", "auto").lower() not in ("auto", "ffffff")
        paragraph.shaded = is_filled or "framePr" in properties

    def _of_style(self, name: str, depth: int = 0) -> Properties:
        if name not in self._resolved and depth < DEEPEST:
            found: Properties = {}
            self._resolved[name] = found  # A style may be based on itself.
            style = self._styles.get(name, Element("style"))
            if base := value_of(style, "basedOn"):
                found |= self._of_style(base, depth + 1)
            found["name"] = (value_of(style, "name") or name).lower()
            if heading := _HEADING.fullmatch(found["name"]):
                found["outlineLvl"] = str(int(heading[1]) - 1)
            found |= properties_in(style.find("pPr")) | properties_in(style.find("rPr"))
        return self._resolved.get(name, {})

    def _marker(self, list_id: str, depth: str) -> str:
        first, start = self._lists.get(list_id, {}).get(depth, ("", 1))
        if not first:
            return ""
        counts = self._counts.get(list_id, {})
        number = counts.get(depth, start - 1) + 1
        self._counts[list_id] = {key: counts[key] for key in counts if key < depth}
        self._counts[list_id][depth] = number
        return item_marker(number, first)


def look_of(properties: Properties) -> Run:
    size = points(properties.get("sz", "20"), 1 / 2)
    return Run("", is_on(properties, "b"), is_on(properties, "i"), size)


def _lists_in(numbering: Element) -> dict[str, dict[str, tuple[str, int]]]:
    """Returns, by list and depth, how it writes 1 and the number that it starts at."""
    kinds = {each.get("abstractNumId"): _depths(each) for each in numbering.iter("abstractNum")}
    lists = {}
    for each in numbering.iter("num"):
        depths = kinds.get(value_of(each, "abstractNumId"), {}) | _depths(each)
        for override in each.findall("lvlOverride"):
            depth, start = override.get("ilvl", ""), value_of(override, "startOverride")
            if start and depth in depths:
                depths[depth] = depths[depth][0], int(number_in(start))
        if name := each.get("numId"):
            lists[name] = depths
    return lists


def _depths(parent: Element) -> dict[str, tuple[str, int]]:
    return {
        each.get("ilvl", "")[:1]: (
            _FIRST_ITEMS.get(value_of(each, "numFmt"), "1"),
            int(number_in(value_of(each, "start"), 1)),
        )
        for each in parent.iter("lvl")
    }
