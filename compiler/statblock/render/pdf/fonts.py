"""Fonts in a composed PDF: shaping a line of text, and embedding each font once, cut down."""

import re
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, NamedTuple

from statblock.cache import digest
from statblock.render.fonts import FACES, subset


class Shaped(NamedTuple):
    glyphs: bytes
    """As a run has them, without its outer brackets."""
    texts: dict[int, str]
    """What each glyph stands for."""
    width: float
    """In thousandths of the size."""


def font_id(content: bytes, index: int, axes: dict[str, float]) -> str:
    """Names the file, the face within it, and where a variable font's axes are set."""
    settings = "".join(
        f"_{axis}={value:g}" for axis, value in sorted(axes.items()) if axis.isalnum()
    )
    return f"font_{digest(content)}_{index}{settings}"


@cache
def fallback_font() -> tuple[str, bytes]:
    """Returns the id and the file of our text face, which has the most characters."""
    content = FACES[0].path.read_bytes()
    return font_id(content, 0, {}), content


class Font:
    def __init__(self, name: str, content: bytes) -> None:
        import uharfbuzz

        self._hb = uharfbuzz
        _, self._digest, index, *settings = name.split("_")
        self._axes = {axis: float(value) for axis, value in (each.split("=") for each in settings)}
        self._face = uharfbuzz.Face(content, int(index))
        self._font = uharfbuzz.Font(self._face)
        self._font.scale = (1000, 1000)
        self._font.set_variations(self._axes)
        self.used: dict[int, str] = {}
        self.shape = cache(self._shape)
        self.kerned = cache(self._kerned)

    @cached_property
    def _characters(self) -> Any:
        return self._face.unicodes

    @cached_property
    def space(self) -> bytes:
        """Its space, as a run's glyphs."""
        if not (glyph := self._font.get_nominal_glyph(ord(" "))):
            return b""
        self.used.setdefault(glyph, " ")
        return b"<%04x>" % glyph

    def use(self, texts: dict[int, str]) -> None:
        """Notes glyphs that are drawn. Each keeps the text that it first stood for."""
        if not texts.keys() <= self.used.keys():
            self.used = texts | self.used

    def has(self, character: str) -> bool:
        return ord(character) in self._characters

    def _shape(self, text: str, small_caps: bool) -> Shaped:
        buffer = self._hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.guess_segment_properties()
        self._hb.shape(self._font, buffer, {"lnum": True, "smcp": small_caps})
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        letters = {
            start: text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)
        }
        shown, width = [], 0
        texts: dict[int, str] = {}
        for info, position in zip(infos, buffer.glyph_positions, strict=True):
            glyph, advance = info.codepoint, position.x_advance
            texts.setdefault(glyph, letters.pop(info.cluster, ""))
            shown.append(self.kerned(glyph, advance))
            width += advance
        return Shaped(b"".join(shown), texts, width)

    def _kerned(self, glyph: int, advance: float) -> bytes:
        """Returns a glyph as a run has it, if it is to advance so many thousandths of the size."""
        kern = round(self.advance(glyph) - advance)
        return b"%04x>%d<" % (glyph, kern) if kern else b"%04x" % glyph

    def advance(self, glyph: int) -> int:
        return int(self._font.get_glyph_h_advance(glyph)) if glyph < self._face.glyph_count else 500

    def embed(self, add: Callable[[bytes, bytes | None], bytes]) -> bytes:
        """Returns its PDF dictionary. `add` stores an object and returns the reference to it."""
        glyphs = sorted(self.used.keys() | {0})
        has_cff = bool({"CFF ", "CFF2"} & set(self._face.table_tags))
        content = self._subset(glyphs)
        kind = b"/Subtype /OpenType" if has_cff else b"/Length1 %d" % len(content)
        file = add(b"<<%s/Filter /FlateDecode>>" % kind, zlib.compress(content))
        prefix = bytes(65 + int(digit, 16) for digit in digest(self._digest, str(glyphs))[:6])
        family = self._face.get_name(self._hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
        name = b"/%s+%s" % (prefix, re.sub(r"[^A-Za-z0-9-]", "", family).encode())
        extents = self._font.get_font_extents("ltr")
        above, below = extents.ascender, extents.descender
        descriptor = add(
            b"<</Type /FontDescriptor/FontName %s/Flags 4/FontBBox [0 %d 1000 %d]/ItalicAngle 0"
            b"/Ascent %d/Descent %d/CapHeight %d/StemV 80/FontFile%d %s>>"
            % (name, below, above, above, below, above, 3 if has_cff else 2, file),
            None,
        )
        widths = b"".join(b"%d[%d]" % (glyph, self.advance(glyph)) for glyph in glyphs)
        descendant = add(
            b"<</Type /Font/Subtype /CIDFontType%d/BaseFont %s%s/FontDescriptor %s/W [%s]"
            b"/CIDSystemInfo <</Registry (Adobe)/Ordering (Identity)/Supplement 0>>>>"
            % (
                0 if has_cff else 2,
                name,
                b"" if has_cff else b"/CIDToGIDMap /Identity",
                descriptor,
                widths,
            ),
            None,
        )
        return (
            b"<</Type /Font/Subtype /Type0/BaseFont %s/Encoding /Identity-H"
            b"/DescendantFonts [%s]/ToUnicode %s>>"
            % (name, descendant, add(b"<<>>", self._unicode_map(glyphs)))
        )

    def _subset(self, glyphs: list[int]) -> bytes:
        """Returns the font with only these glyphs, under the numbers that cached drawings use."""
        flags = self._hb.SubsetFlags
        wanted = self._hb.SubsetInput()
        wanted.flags = flags.RETAIN_GIDS | flags.NOTDEF_OUTLINE | flags.NO_LAYOUT_CLOSURE
        wanted.glyph_set.update(self._hb.Set(glyphs))
        for tag in (b"GSUB", b"GPOS", b"GDEF", b"CBDT", b"CBLC"):
            wanted.drop_table_tag_set.add(int.from_bytes(tag))
        if self._axes:
            wanted.pin_all_axes_to_default(self._face)
            for axis, value in self._axes.items():
                wanted.pin_axis_location(self._face, axis, value)
        return subset(self._face, wanted)

    def _unicode_map(self, glyphs: list[int]) -> bytes:
        """Returns the CMap that lets the text be searched and copied."""
        pairs = [
            b"<%04x> <%s>\n" % (glyph, self.used[glyph].encode("utf-16-be").hex().encode())
            for glyph in glyphs
            if self.used.get(glyph)
        ]
        batches = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        return (
            b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
            b"/CIDSystemInfo <</Registry (Adobe)/Ordering (UCS)/Supplement 0>> def\n"
            b"/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
            b"1 begincodespacerange <0000> <ffff> endcodespacerange\n%s"
            b"endcmap CMapName currentdict /CMap defineresource pop end end"
            % b"".join(
                b"%d beginbfchar\n%sendbfchar\n" % (len(each), b"".join(each)) for each in batches
            )
        )
