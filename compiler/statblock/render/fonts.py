"""The fonts, which come from pinned packages so that every machine sets the same page."""

import base64
import io
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from msgspec import Struct


class Face(Struct, frozen=True):
    family: str
    weight: int
    style: str
    package: str
    file: str

    @property
    def path(self) -> Path:
        spec = find_spec(self.package)
        assert spec is not None and spec.origin is not None
        return Path(spec.origin).parent / "files" / self.file

    @property
    def address(self) -> str:
        """The URL by which a style sheet for the typesetter names it."""
        return f"font:{self.file}"

    def rule(self, address: str) -> str:
        return (
            f'@font-face {{ font-family: "{self.family}"; font-weight: {self.weight}; '
            f'font-style: {self.style}; src: url("{address}"); }}\n'
        )


# The families have names of our own, so that a copy installed on the machine is never picked.
_SANS = "fontpkg_alegreya_sans"
_SERIF = "fontpkg_spectral"
_PLAIN = (
    Face("Statblock Text", 400, "normal", _SANS, "AlegreyaSans-Regular.ttf"),
    Face("Statblock Text", 400, "italic", _SANS, "AlegreyaSans-Italic.ttf"),
    Face("Statblock Text", 700, "normal", _SANS, "AlegreyaSans-Bold.ttf"),
    Face("Statblock Text", 700, "italic", _SANS, "AlegreyaSans-BoldItalic.ttf"),
    Face("Statblock Heading", 700, "normal", "font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
)
_TOME = (
    Face("Statblock Book", 400, "normal", _SERIF, "Spectral-Regular.ttf"),
    Face("Statblock Book", 400, "italic", _SERIF, "Spectral-Italic.ttf"),
    Face("Statblock Book", 700, "normal", _SERIF, "Spectral-Bold.ttf"),
    Face("Statblock Book", 700, "italic", _SERIF, "Spectral-BoldItalic.ttf"),
    Face("Statblock Display", 400, "normal", "fontpkg_marcellus", "Marcellus-Regular.ttf"),
    Face("Statblock Title", 400, "normal", "fontpkg_cinzel", "Cinzel[wght].ttf"),
)
FACES = _PLAIN + _TOME
FACES_BY_THEME = {"classic": _PLAIN, "modern": _PLAIN, "ink": _PLAIN, "tome": FACES}
_LATIN = frozenset(map(chr, range(32, 127))) | frozenset("×–—−‘’“”•…·")
_FEATURES = (b"kern", b"liga", b"ccmp", b"mark", b"lnum", b"tnum", b"smcp")


def linked_fonts(css: str) -> str:
    """Returns CSS rules for the fonts that a style sheet names, for the typesetter."""
    return "".join(face.rule(face.address) for face in _named_in(css))


def embedded_fonts(text: str, css: str) -> str:
    """Returns CSS rules that carry the fonts with them, cut down to what the text needs."""
    return _embedded("".join(sorted(_LATIN.union(text, text.upper()))), _named_in(css))


def _named_in(css: str) -> tuple[Face, ...]:
    return tuple(face for face in FACES if face.family in css)


@lru_cache(maxsize=8)
def _embedded(characters: str, faces: tuple[Face, ...]) -> str:
    return "".join(
        face.rule("data:font/woff;base64," + base64.b64encode(_woff(face, characters)).decode())
        for face in faces
    )


def subset(face: Any, wanted: Any) -> bytes:
    """Returns a HarfBuzz face cut down to a `SubsetInput`, or whole if it cannot be cut."""
    import uharfbuzz

    wanted.flags |= uharfbuzz.SubsetFlags.NO_HINTING
    try:
        return bytes(uharfbuzz.subset(face, wanted).blob.data)
    except RuntimeError:
        return bytes(face.blob.data)


def _woff(face: Face, characters: str) -> bytes:
    import uharfbuzz
    from fontTools.ttLib import TTFont

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(uharfbuzz.Set(map(ord, characters)))
    wanted.layout_feature_tag_set.set(uharfbuzz.Set(map(int.from_bytes, _FEATURES)))
    content = subset(uharfbuzz.Face(face.path.read_bytes()), wanted)
    font, saved = TTFont(io.BytesIO(content), recalcTimestamp=False), io.BytesIO()
    font.flavor = "woff"
    font.save(saved)
    return saved.getvalue()
