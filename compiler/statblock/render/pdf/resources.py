"""What a PDF's pages share: each font, bitmap and opaque drawing, embedded once."""

from collections.abc import Mapping

from statblock.render.display import REFERENCE, Color, PdfObject, TextStyle
from statblock.render.paper import INCH
from statblock.render.pdf.bitmaps import image_object
from statblock.render.pdf.file import PdfFile, reference
from statblock.render.pdf.fonts import Font, fallback_font
from statblock.render.pictures import at_printed_size, pixel_size
from statblock.render.slices import is_bitmap

_COARSE_PIXEL = INCH / 150
# Viewers draw a pattern far sooner than many images, but round its steps to their pixels.
_MOST_SEPARATE_TILES = 400
_TILE = b"q 1 0 0 -1 %d %d cm/X Do Q"
_HOLDING = b"/Resources <</XObject <</X %d 0 R>>>>"


def color_operator(color: Color, stroke: bool = False) -> bytes:
    """Every color outside an opaque drawing becomes PDF here."""
    return b"%.3f %.3f %.3f %s" % (*color, b"RG" if stroke else b"rg")


class Resources:
    """In a page's content, each is named by the number of its object."""

    def __init__(self, file: PdfFile, files: Mapping[str, bytes]) -> None:
        self._file, self._files = file, files
        self.fonts: dict[str, Font] = {}
        self._numbers: dict[object, int] = {}
        self._largest: dict[bytes, tuple[float, float]] = {}
        self._styles: dict[TextStyle, bytes] = {}
        self._opacities: set[int] = set()
        self._font_table, self._opacity_table = file.reserve(), file.reserve()
        self.tables = b"/Font %d 0 R/ExtGState %d 0 R" % (self._font_table, self._opacity_table)

    def font(self, name: str) -> Font:
        if name not in self.fonts:
            self._add_font(name, self._files[name])
        return self.fonts[name]

    def font_with(self, character: str) -> str | None:
        """Names a font that has the character: one in use, or else our text face."""
        if found := next((name for name, it in self.fonts.items() if it.has(character)), None):
            return found
        name, content = fallback_font()
        if not Font(name, content).has(character):
            return None
        self._add_font(name, content)
        return name

    def _add_font(self, name: str, content: bytes) -> None:
        self.fonts[name] = Font(name, content)
        self._numbers[name] = self._file.reserve()

    def style(self, style: TextStyle) -> bytes:
        """Returns the operators that choose its font and color."""
        if style not in self._styles:
            self.font(style.font)
            font = b"/F%d %.3f Tf " % (self._numbers[style.font], style.size)
            self._styles[style] = font + color_operator(style.color)
        return self._styles[style]

    def opacity(self, opacity: float) -> bytes:
        self._opacities.add(thousandths := round(opacity * 1000))
        return b"/A%d gs" % thousandths

    def bitmap(self, source: bytes, width: float, height: float) -> int:
        """Returns its object, which will be fine enough for this many points on paper."""
        if source not in self._numbers:
            self._numbers[source] = self._file.reserve()
        self._largest[source] = max(self._largest.get(source, (0, 0)), (width, height))
        return self._numbers[source]

    def image(self, name: str, objects: Mapping[str, PdfObject], size: tuple[float, float]) -> int:
        if name in objects:
            return self._object(name, objects)
        return self.bitmap(self._files[name], *size)

    def _object(self, name: str, objects: Mapping[str, PdfObject]) -> int:
        if is_bitmap(name):
            # How large a drawing shows it is not known, so it keeps all its pixels.
            across, down = pixel_size(self._files[name])
            return self.bitmap(self._files[name], across * _COARSE_PIXEL, down * _COARSE_PIXEL)
        if name not in objects:
            self.font(name)
        elif name not in self._numbers:
            chunks = objects[name].dictionary.split(REFERENCE)
            chunks[1::2] = [reference(self._object(it.decode(), objects)) for it in chunks[1::2]]
            self._add(name, b"".join(chunks), objects[name].stream)
        return self._numbers[name]

    def repeated(self, image: int, tiles: tuple[int, int]) -> int:
        """Returns a drawing of the image in each unit square, with y running down."""
        if (key := (image, tiles)) in self._numbers:
            return self._numbers[key]
        across, down = tiles
        if across * down <= _MOST_SEPARATE_TILES:
            steps = (_TILE % (x, y + 1) for y in range(down) for x in range(across))
            self._form(key, tiles, _HOLDING % image, b"\n".join(steps))
        else:
            pattern = self._file.add(
                b"<</PatternType 1/PaintType 1/TilingType 1/BBox [0 0 1 1]/XStep 1/YStep 1%s>>"
                % (_HOLDING % image),
                _TILE % (0, 1),
            )
            filled = b"/Pattern cs/P scn 0 0 %d %d re f" % tiles
            self._form(key, tiles, b"/Resources <</Pattern <</P %s>>>>" % pattern, filled)
        return self._numbers[key]

    def isolated(self, image: int) -> int:
        """Returns the image as a group, on which an opacity acts as a whole."""
        if (key := (image, "isolated")) not in self._numbers:
            self._form(key, (1, 1), _HOLDING % image + b"/Group <</S /Transparency>>", b"/X Do")
        return self._numbers[key]

    def _form(self, key: object, size: tuple[int, int], entries: bytes, content: bytes) -> None:
        self._add(
            key, b"<</Type /XObject/Subtype /Form/BBox [0 0 %d %d]%s>>" % (*size, entries), content
        )

    def _add(self, key: object, dictionary: bytes, stream: bytes | None) -> None:
        self._numbers[key] = int(self._file.add(dictionary, stream).split()[0])

    def embed(self) -> None:
        file = self._file
        for name, font in self.fonts.items():
            file.fill(self._numbers[name], font.embed(file.add))
        for source, size in self._largest.items():
            scaled = at_printed_size(source, *size)
            file.fill(self._numbers[source], image_object(scaled, file))
        fonts = (b"/F%d %d 0 R" % ((self._numbers[name],) * 2) for name in self.fonts)
        file.fill(self._font_table, b"<<%s>>" % b"".join(fonts))
        opacities = (
            b"/A%d <</ca %.3f/CA %.3f>>" % (each, each / 1000, each / 1000)
            for each in sorted(self._opacities)
        )
        file.fill(self._opacity_table, b"<<%s>>" % b"".join(opacities))
