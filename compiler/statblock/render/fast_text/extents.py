"""How wide a box's text is with every line broken, and with none. WeasyPrint counts alike."""

from collections.abc import Iterator
from itertools import pairwise

from statblock.render.fast_text.boxes import LINE_BREAK, Box
from statblock.render.fast_text.breaks import breaks_in, may_break_between
from statblock.render.fast_text.inline import strut_of
from statblock.render.fast_text.style import used


def narrowest(box: Box) -> float:
    return _widest_line(box, True)


def widest(box: Box) -> float:
    return _widest_line(box, False)


def _widest_line(box: Box, breaks: bool) -> float:
    lines = [box.style.text_indent]
    for width in _widths(box, breaks):
        if width is None:
            lines.append(0)
        else:
            lines[-1] += width
    last = box.children[-1] if box.children else ""
    if not breaks and isinstance(last, str) and last.endswith(" "):
        lines[-1] -= strut_of(box).shaper.space
    return max(lines)


def _widths(box: Box, breaks: bool) -> Iterator[float | None]:
    """Yields the widths of what it holds, and None for each end of a line."""
    wraps = breaks and box.style.white_space == "normal"
    for child in box.children:
        if child == LINE_BREAK:
            yield None
        elif isinstance(child, str):
            yield from _words(box, child) if wraps else [strut_of(box).shaper.width(child)]
        elif child.style.display == "inline":
            yield from (child.style.sides[0], *_widths(child, breaks), child.style.sides[1])
        else:
            width = child.width + used(child.style.margin[1], 0) + used(child.style.margin[3], 0)
            yield from (None, width, None) if wraps else (width,)


def _words(box: Box, text: str) -> Iterator[float | None]:
    for start, end in pairwise((0, *breaks_in(text), len(text))):
        word = text[start:end]
        yield strut_of(box).shaper.width(word if text == " " else word.rstrip(" "))
        if end < len(text) or may_break_between(text[-1], "a"):
            yield None
