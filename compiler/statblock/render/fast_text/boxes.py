"""The boxes of a layout, and the tree of them that a style sheet makes of elements."""

import re
from collections.abc import Callable

from msgspec import Struct

from statblock.render.fast_text.cascade import Place, StyleSheet
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.markup import Element
from statblock.render.fast_text.selectors import NOTHING
from statblock.render.fast_text.shaping import Fonts, Shaper
from statblock.render.fast_text.style import Style, Times

_WHITE_SPACE = re.compile(r"[ \t\n\r]+")
_IN_A_LINE = ("inline", "inline-block")
_REPLACED = ("img", "svg")
LINE_BREAK = "\n"


class Strut(Struct):
    """A style's font, and the room that its text takes in a line."""

    shaper: Shaper
    height: float
    baseline: float
    """From its top."""


class Box(Struct, eq=False):
    """It holds either blocks or what goes in lines. Its place and size are its border's."""

    element: Element | None
    style: Style
    children: "list[Box | str]"
    strut: Strut | None = None
    """Only one that holds text, or lies in a line, has it."""
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    lines: "list[Line]" = []

    @property
    def blocks(self) -> "list[Box]":
        return [] if self.strut else self.children  # type: ignore[return-value]

    def drop_lines(self) -> None:
        """Lines refer back to their box. Without them, a tree is freed with no collector's work."""
        self.lines = []
        for child in self.children:
            if not isinstance(child, str):
                child.drop_lines()

    def move_to(self, x: float, y: float) -> None:
        """Moves a box that holds only lines."""
        for line in self.lines:
            line.x += x - self.x
            line.top += y - self.y
            line.baseline += y - self.y
        self.x, self.y = x, y


class Fragment(Struct):
    """What lies in one line of a box. `x` and `width` take in its margins."""

    box: Box
    """That of a text is the one around it."""
    x: float
    width: float
    text: str = ""
    children: "list[Fragment] | None" = None
    """Only an inline box has them. A fragment with neither these nor text is an inline block."""
    opens: bool = True
    closes: bool = True


class Line(Struct):
    top: float
    height: float
    baseline: float
    x: float
    """What its fragments' places count from."""
    fragments: list[Fragment]
    stretch: float = 0
    """What justifying adds to each space."""


def strut_for(fonts: Fonts, style: Style) -> Strut:
    shaper, height = fonts.shaper(style.lettering), style.line_height
    natural = shaper.ascent + shaper.descent
    if isinstance(height, Times):
        height = height.factor * style.lettering.font_size
    height = natural if height is None else height
    return Strut(shaper, height, shaper.ascent + (height - natural) / 2)


class BoxBuilder:
    """Makes the boxes of one tree."""

    def __init__(self, sheet: StyleSheet, strut: Callable[[Style], Strut]) -> None:
        self._sheet, self._strut = sheet, strut
        self._counters: dict[str, int] = {}
        self._after_space = True

    def build(self, root: Element) -> Box:
        return self._box(root, self._sheet.place(None, NOTHING, root.opening, 1, True))

    def _box(self, element: Element, place: Place) -> Box:
        style, tag = place.computed.style, element.opening.name
        is_inline = style.display == "inline"
        if style.counter_reset or style.counter_increment:
            self._count(style)
        if tag in _REPLACED:
            if style.display != "block":
                raise DeclinedError("layout", f"<{tag}> in a line")
            return Box(element, style, [])
        if style.display == "list-item" and style.list_style_type != "none":
            raise DeclinedError("property", "list-style")
        self._after_space |= not is_inline or tag == "br"
        children: list[Box | str] = [LINE_BREAK] if tag == "br" else []
        if place.before:
            self._add_generated(place.before, children)
        self._add_children(element, place, children)
        if place.after:
            self._add_generated(place.after, children)
        if not is_inline:
            self._after_space = style.display != "inline-block"
        box = self._holding(element, style, children, place)
        if style.counter_reset:
            self._counters.pop(style.counter_reset, None)
        return box

    def _add_children(self, element: Element, place: Place, children: list[Box | str]) -> None:
        style, sheet, given = place.computed.style, self._sheet, element.children
        # Two texts never stand side by side.
        last = given[-2] if len(given) > 1 and isinstance(given[-1], str) else given and given[-1]
        of_previous, number = NOTHING, 0
        for child in given:
            if isinstance(child, str):
                if not (self._after_space and child == "\n"):
                    self._add_text(child, style, children)
                continue
            number += number < 2 or sheet.counts_siblings
            own = sheet.place(place, of_previous, child.opening, number, child is last)
            of_previous = own.for_next
            if own.computed.style.display != "none":
                children.append(self._box(child, own))

    def _add_text(self, text: str, style: Style, children: list[Box | str]) -> None:
        if "  " in text or not text.isprintable():
            text = _WHITE_SPACE.sub(" ", text)
        if self._after_space:
            text = text.removeprefix(" ")
        if style.text_transform != "none":
            text = text.upper() if style.text_transform == "uppercase" else text.lower()
        if " " in text and not style.lettering.word_spacing:
            raise DeclinedError("property", "word-spacing")  # Pango would kern across spaces.
        if text:
            self._after_space = text[-1] == " "
            children.append(text)

    def _add_generated(self, style: Style, children: list[Box | str]) -> None:
        """Adds the box of `::before` or `::after`."""
        if style.content is None or style.display == "none":
            return
        self._count(style)
        words = (
            each if kind == "text" else str(self._counter(each)) for kind, each in style.content
        )
        inside: list[Box | str] = []
        self._after_space |= style.display != "inline"
        self._add_text("".join(words), style, inside)
        if style.display != "inline":
            self._after_space = style.display != "inline-block"
        has_strut = inside or style.display in _IN_A_LINE
        children.append(Box(None, style, inside, self._strut(style) if has_strut else None))

    def _count(self, style: Style) -> None:
        if style.counter_reset in self._counters:
            raise DeclinedError("layout", "a counter inside a counter")
        if style.counter_reset:
            self._counters[style.counter_reset] = 0
        if name := style.counter_increment:
            self._counters[name] = self._counter(name) + 1

    def _counter(self, name: str) -> int:
        if name not in self._counters:
            raise DeclinedError("layout", "a counter outside its list")
        return self._counters[name]

    def _holding(
        self, element: Element, style: Style, children: list[Box | str], place: Place
    ) -> Box:
        """Returns the element's box. Text beside blocks gets a block of its own."""
        in_lines = [isinstance(it, str) or it.style.display in _IN_A_LINE for it in children]
        is_in_a_line = style.display in _IN_A_LINE
        if all(in_lines):
            return Box(
                element, style, children, self._strut(style) if children or is_in_a_line else None
            )
        if is_in_a_line:
            raise DeclinedError("layout", "a block in a line")
        if not any(in_lines):
            return Box(element, style, children)
        blocks: list[Box | str] = []
        run: list[Box | str] | None = None
        for child, is_in_line in zip(children, in_lines, strict=True):
            if not is_in_line:
                run = None
                blocks.append(child)
            elif run is None:
                run, anonymous = [child], self._sheet.anonymous(place)
                blocks.append(Box(None, anonymous, run, self._strut(anonymous)))
            else:
                run.append(child)
        return Box(element, style, blocks)
