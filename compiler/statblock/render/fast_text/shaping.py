"""Chooses a font for a style, and shapes words with it as Pango would. Sizes are in pixels."""

import base64
import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import filterfalse
from operator import itemgetter
from typing import Any, NamedTuple

import uharfbuzz

from statblock.render.fast_text.breaks import check_characters
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.properties import (
    PROPERTIES,
    Ems,
    Tokens,
    UnknownValueError,
    address,
)
from statblock.render.fast_text.style import Lettering
from statblock.render.fonts import FACES
from statblock.render.pdf.fonts import Font, font_id

_UNITS = 1024
"""Pango counts in whole numbers, this many to a pixel."""
_SPACES = re.compile("([ \xa0])")
_ANY_SPACE = re.compile(r"\s")
_INVISIBLE = "\u200b\u2060"
_LIGATURES = ("liga", "clig", "dlig", "hlig")
# The scale on which fontconfig finds the nearest weight.
_WEIGHTS = {100: 0, 200: 40, 300: 50, 400: 80, 500: 100, 600: 180, 700: 200, 800: 205, 900: 210}
_ADVANCE = itemgetter(2)
_DESCRIPTORS = {"font-family", "font-weight", "font-style", "src", "font-display"}


Glyph = tuple[int, str, float]
"""Its number, its text, and how far it advances, with its kerning and spacing."""


class _Face(NamedTuple):
    weight: int
    style: str
    read: Callable[[], bytes]


class Memo(dict[str, Any]):
    """Keeps a function's results, which a lookup then finds without a call."""

    def __init__(self, work: Callable[[str], Any]) -> None:
        self._work = work

    def __missing__(self, key: str) -> Any:
        self[key] = value = self._work(key)
        return value


class Fonts:
    """Our own faces, and those of a style sheet's `@font-face` rules."""

    def __init__(self, rules: list[dict[str, Tokens]]) -> None:
        self._families: dict[str, list[_Face]] = {}
        self._shapers: dict[Lettering, Shaper] = {}
        for own in FACES:
            self._add(own.family.lower(), _Face(own.weight, own.style, own.path.read_bytes))
        for rule in rules:
            try:
                (family,), weight, style = map(
                    partial(_described, rule), ("family", "weight", "style")
                )
            except (UnknownValueError, ValueError):
                raise DeclinedError("font", "@font-face") from None
            self._add(family, _Face(weight, style, partial(_file_of, rule)))

    def _add(self, family: str, face: _Face) -> None:
        self._families.setdefault(family, []).append(face._replace(read=cache(face.read)))

    def shaper(self, lettering: Lettering) -> "Shaper":
        if lettering not in self._shapers:
            self._shapers[lettering] = Shaper(lettering, self._file(lettering))
        return self._shapers[lettering]

    def _file(self, lettering: Lettering) -> bytes:
        def distance(face: _Face) -> int:
            return abs(_WEIGHTS[face.weight] - _WEIGHTS[lettering.font_weight])

        family, style = lettering.font_family[0], lettering.font_style
        given = self._families.get(family, [])
        faces = sorted([each for each in given if each.style == style] or given, key=distance)
        if not faces or distance(faces[0]) in map(distance, faces[1:]):
            raise DeclinedError("font", f"{family} {lettering.font_weight} {style}")
        return faces[0].read()


def _described(rule: dict[str, Tokens], part: str) -> Any:
    known, tokens = PROPERTIES[f"font-{part}"], rule.get(f"font-{part}")
    return known.read(tokens, Ems(0, 0)) if tokens else known.initial


def _file_of(rule: dict[str, Tokens]) -> bytes:
    try:
        head, _, data = address(rule.get("src", [])[:1]).partition(";base64,")
        content = base64.b64decode(data)
    except (UnknownValueError, ValueError):
        raise DeclinedError("font", "src") from None
    if rule.keys() - _DESCRIPTORS or not head.startswith("data:"):
        raise DeclinedError("font", "@font-face")
    return _unpacked(content) if content.startswith(b"wOF") else content


def _unpacked(woff: bytes) -> bytes:
    import io

    from fontTools.ttLib import TTFont, TTLibError

    saved = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(woff), recalcTimestamp=False)
        font.flavor = font.flavorData = None
        font.save(saved)
    except TTLibError:
        raise DeclinedError("font", "a damaged WOFF file") from None
    return saved.getvalue()


@lru_cache(maxsize=32)
def _opened(file: bytes, weight: int) -> tuple[Any, dict[str, float], str, Font]:
    """Returns HarfBuzz's face, where its axes are set, its name, and the font as it is embedded."""
    face = uharfbuzz.Face(file)
    if {"COLR", "CBDT", "sbix", "SVG "} & set(face.table_tags):
        raise DeclinedError("font", "a color font")
    axes = {"wght": float(weight)} if "fvar" in face.table_tags else {}
    name = font_id(file, 0, axes)
    return face, axes, name, Font(name, file)


class Shaper:
    """One font at one size, with its features and spacing."""

    def __init__(self, lettering: Lettering, file: bytes) -> None:
        self.lettering, self.file = lettering, file
        face, axes, self.font_id, self._embedded = _opened(file, lettering.font_weight)
        self._font = font = uharfbuzz.Font(face)
        font.set_variations(axes)
        font.scale = (int(lettering.font_size * _UNITS),) * 2
        self._features = dict.fromkeys(lettering.font_variant_numeric, True)
        if lettering.letter_spacing:
            self._features |= dict.fromkeys(_LIGATURES, False)
        if lettering.font_variant_caps == "small-caps":
            if "smcp" not in face.get_language_feature_tags("GSUB", 0):
                raise DeclinedError("font", "small capitals that the font lacks")
            self._features["smcp"] = True
        extents = font.get_font_extents("ltr")
        self.ascent, self.descent = extents.ascender / _UNITS, -extents.descender / _UNITS
        self._characters = set(_INVISIBLE)
        """Those that it is known to have."""
        self.glyphs = Memo(self._shape)
        self.widths = Memo(lambda word: sum(map(_ADVANCE, self.glyphs[word])))
        self.texts = Memo(lambda word: {glyph: it for glyph, it, _ in self.glyphs[word] if it})
        self._shown = Memo(self._show)
        self.space: float = self.widths[" "]

    def width(self, text: str) -> float:
        words = text.split(" ")
        width: float = sum(map(self.widths.__getitem__, words))
        return width + (len(words) - 1) * self.space

    def shown(self, words: list[str], stretch: float) -> bytes:
        """Returns words as a glyph run has them, with `stretch` added to each space."""
        if stretch:
            shown = (
                self._show(it, stretch) if _ANY_SPACE.search(it) else self._shown[it]
                for it in words
            )
            return b"<%s>" % self._show(" ", stretch).join(shown)
        return b"<%s>" % self._shown[" "].join(map(self._shown.__getitem__, words))

    def _show(self, word: str, stretch: float = 0) -> bytes:
        kerned, size = self._embedded.kerned, self.lettering.font_size
        shown = [
            kerned(number, (advance + stretch if letters.isspace() else advance) * 1000 / size)
            for number, letters, advance in self.glyphs[word]
        ]
        return b"".join(shown)

    def underline(self) -> tuple[float, float]:
        """Returns how far its top is below the baseline, and its thickness."""
        tags, metric = uharfbuzz.OTMetricsTag, self._font.get_metric_position_with_fallback
        return -metric(tags.UNDERLINE_OFFSET) / _UNITS, metric(tags.UNDERLINE_SIZE) / _UNITS

    def _shape(self, word: str) -> list[Glyph]:
        check_characters(word)
        glyphs: list[Glyph] = []
        # Pango shapes each space that has spacing on its own, so nothing is kerned across one.
        for segment in filter(None, _SPACES.split(word)):
            spacing = self.lettering.letter_spacing
            spacing += self.lettering.word_spacing if segment.isspace() else 0
            glyphs += self._shape_segment(segment, int(spacing * _UNITS))
        return glyphs

    def _shape_segment(self, segment: str, spacing: int) -> list[Glyph]:
        for character in filterfalse(self._characters.__contains__, segment):
            if not self._font.get_nominal_glyph(ord(character)):
                raise DeclinedError("character", f"U+{ord(character):04X}")
            self._characters.add(character)
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, segment)))
        buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.language = self.lettering.language or "en"
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, self._features)
        infos, glyphs = buffer.glyph_infos, []
        ends = [each.cluster for each in infos[1:]] + [len(segment)]
        for info, place, end in zip(infos, buffer.glyph_positions or (), ends, strict=False):
            if place.x_offset or place.y_offset:
                raise DeclinedError("character", f"a glyph off its place in '{segment}'")
            text = segment[info.cluster : end].strip(_INVISIBLE)
            glyphs.append((info.codepoint, text, (place.x_advance + spacing) / _UNITS))
        return glyphs
