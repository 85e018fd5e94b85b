"""Draws laid-out boxes as display lists, and keeps what those refer to."""

from statblock.render.display import (
    ARTIFACT,
    GlyphRun,
    Image,
    Item,
    Link,
    Path,
    TextStyle,
    rectangle,
)
from statblock.render.fast_text.boxes import Box, Fragment, Line
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.decoration import backdrops, background, borders
from statblock.render.fast_text.drawings import drawing_of
from statblock.render.fast_text.inline import baseline_of, initial_of, raised, spaces_in, strut_of
from statblock.render.fast_text.pictures import bitmap_of
from statblock.render.fast_text.shaping import Shaper
from statblock.render.fast_text.style import Style, used
from statblock.render.frames import MODEL_HEIGHT, Frame, Layer, Rectangle, at_height
from statblock.render.slices import POINTS_IN_A_PIXEL as POINTS
from statblock.render.slices import Heading, LaidOutBox, bitmap_name
from statblock.render.structure import HEADING_LEVELS, Structure, link_target


def area_of(box: Box) -> Rectangle:
    return box.x * POINTS, box.y * POINTS, box.width * POINTS, box.height * POINTS


class Painter:
    def __init__(self, made: LaidOutBox, files: dict[str, bytes]) -> None:
        self._made, self._files = made, files
        self._structure = Structure()
        made.nodes = self._structure.nodes
        self._styles: dict[Style, int] = {}
        self._words: dict[Shaper, dict[str, None]] = {}
        self._inline_nodes: dict[Box, int] = {}
        self._ids: list[str] = []
        self._headings: list[Heading] = []

    def enter(self, box: Box, parent: int) -> int:
        if box.element is None:
            return parent
        opening = box.element.opening
        if name := opening.attributes.get("id"):
            self._ids.append(name)
        if level := HEADING_LEVELS.get(opening.name):
            classes = opening.attributes.get("class", "")
            self._headings.append(Heading(level, box.element.words, classes))
        return self._structure.enter(opening.name, opening.attributes, parent)

    def landmarks(self) -> tuple[tuple[str, ...], tuple[Heading, ...]]:
        """Returns the ids and the headings that were entered since the last call."""
        if not self._ids and not self._headings:
            return (), ()
        found = tuple(self._ids), tuple(self._headings)
        self._ids, self._headings = [], []
        return found

    def paragraph_in(self, node: int) -> int:
        return self._structure.paragraph_in(node)

    def finish(self) -> None:
        for shaper, words in self._words.items():
            self._files[shaper.font_id] = shaper.file
            texts = self._made.glyphs.setdefault(shaper.font_id, {})
            for word in (" ", *words):
                texts.update(shaper.texts[word])

    def text_style(self, box: Box) -> TextStyle:
        lettering, font = box.style.lettering, strut_of(box).shaper.font_id
        small_caps = lettering.font_variant_caps == "small-caps"
        return TextStyle(font, lettering.font_size * POINTS, box.style.color, small_caps)

    def frame(self, box: Box) -> Frame:
        (left, top, width, height), edges = area_of(box), box.style.edges
        layers = self._layers(box.style, (0, 0, width, MODEL_HEIGHT))
        return Frame(left, top, top + height, (edges[0] * POINTS, edges[2] * POINTS), layers)

    def decoration(self, box: Box) -> list[Item]:
        if not box.style.is_decorated:
            return []
        layers = self._layers(box.style, area_of(box))
        return list(at_height(layers, MODEL_HEIGHT)) if box.style.layers else layers  # type: ignore[return-value]

    def _layers(self, style: Style, area: Rectangle) -> list[Layer]:
        layers: list[Layer] = [*background(style, area)]
        for backdrop, drawing in backdrops(style, area) if style.layers else ():
            self._made.objects[drawing.name] = drawing.form
            layers.append(backdrop)
        return [*layers, *borders(style, area)]

    def whole(self, box: Box, node: int) -> list[Item]:
        """Returns all that a box draws, whose own node this is."""
        under: list[Item] = []
        over: list[Item] = []
        self._add_whole(box, node, under, over)
        return under + over

    def _add_whole(self, box: Box, node: int, under: list[Item], over: list[Item]) -> None:
        under += self.decoration(box)
        if box.lines:
            node = self.paragraph_in(node)
            over += self.initial(box, node)
            for line in box.lines:
                over += self.line(line, node)
        elif box.element and box.element.tag in ("img", "svg"):
            is_figure = node >= 0 and self._made.nodes[node].role == "Figure"
            over.append(Image(self._picture(box), *area_of(box), node if is_figure else ARTIFACT))
        for child in box.blocks:
            self._add_whole(child, self.enter(child, node), under, over)

    def _picture(self, box: Box) -> str:
        assert box.element
        if box.element.tag == "img":
            source = bitmap_of(box.element)
            self._files[name := bitmap_name(source)] = source
            if name not in self._made.bitmaps:
                self._made.bitmaps.append(name)
            return name
        drawing = drawing_of(box.element, box.style.color)
        if drawing.ratio and abs(drawing.ratio * box.height - box.width) > 0.01:
            raise DeclinedError("drawing", "an SVG out of proportion")
        self._made.objects[drawing.name] = drawing.form
        return drawing.name

    def initial(self, paragraph: Box, node: int) -> list[Item]:
        box = initial_of(paragraph)
        return self.whole(box, self.enter(box, node)) if box else []

    def line(self, line: Line, node: int) -> list[Item]:
        items: list[Item] = []
        self._add_fragments(line.fragments, line.x, line.baseline, line.stretch, node, items)
        return items

    def _add_fragments(
        self,
        fragments: list[Fragment],
        left: float,
        baseline: float,
        stretch: float,
        node: int,
        items: list[Item],
    ) -> None:
        for each in fragments:
            box, x, width = each.box, left + each.x, each.width
            if stretch:
                width += stretch * spaces_in(each)
            if each.text:
                self._add_text(each, x, baseline, width, stretch, node, items)
            elif each.children is None:
                margin, top = (
                    used(box.style.margin[3], 0),
                    baseline - raised(box) - baseline_of(box),
                )
                box.move_to(x + margin, top)
                items += self.whole(box, self.enter(box, node))
            else:
                if box not in self._inline_nodes:
                    self._inline_nodes[box] = self.enter(box, node)
                own, level = self._inline_nodes[box], baseline - raised(box)
                if box.style.is_decorated or (box.element and box.element.tag == "a"):
                    self._add_inline_box(each, x, level, width, own, items)
                self._add_fragments(each.children, left, level, stretch, own, items)
            left += width - each.width

    def _add_inline_box(
        self,
        fragment: Fragment,
        x: float,
        baseline: float,
        width: float,
        node: int,
        items: list[Item],
    ) -> None:
        box, style, strut = fragment.box, fragment.box.style, strut_of(fragment.box)
        before = used(style.margin[3], 0) * fragment.opens
        width -= before + used(style.margin[1], 0) * fragment.closes
        size, (above, _, below, _) = style.lettering.font_size, style.edges
        y = baseline - strut.baseline + (strut.height - size) / 2 - above
        area = ((x + before) * POINTS, y * POINTS, width * POINTS, (size + above + below) * POINTS)
        if style.layers:
            raise DeclinedError("drawing", "a picture behind words")
        ends = (fragment.opens, fragment.closes)
        items += background(style, area, ends) + borders(style, area, ends)
        if box.element and box.element.tag == "a" and (href := box.element.get("href")):
            if target := link_target(href):
                top, height = (baseline - strut.baseline) * POINTS, strut.height * POINTS
                items.append(Link(target, area[0], top, area[2], height, node))
            if node >= 0:
                self._made.nodes[node].text = box.element.words

    def _add_text(
        self,
        fragment: Fragment,
        x: float,
        baseline: float,
        width: float,
        stretch: float,
        node: int,
        items: list[Item],
    ) -> None:
        style, shaper = fragment.box.style, strut_of(fragment.box).shaper
        if style not in self._styles:
            lettering = TextStyle(shaper.font_id, style.lettering.font_size * POINTS, style.color)
            if lettering not in self._made.styles:
                self._made.styles.append(lettering)
            self._styles[style] = self._made.styles.index(lettering)
            self._words.setdefault(shaper, {})
        if style.text_decoration == "underline":
            drop, thickness = shaper.underline()
            line = (x * POINTS, (baseline + drop) * POINTS, width * POINTS, thickness * POINTS)
            items.append(Path(rectangle(*line), style.color))
        words = fragment.text.split(" ")
        self._words[shaper].update(dict.fromkeys(words))
        glyphs = shaper.shown(words, stretch)
        items.append(GlyphRun(self._styles[style], x * POINTS, baseline * POINTS, glyphs, node))
