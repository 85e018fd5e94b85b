"""Breaks a box's text into lines. Where CSS leaves a choice, it makes WeasyPrint's."""

import math
from collections.abc import Callable, Iterator

from statblock.render.fast_text.boxes import LINE_BREAK, Box, Fragment, Line, Strut
from statblock.render.fast_text.breaks import BOX, breaks_in, may_break, may_break_between
from statblock.render.fast_text.declining import DeclinedError
from statblock.render.fast_text.style import used

Cursor = tuple[int, ...]
"""Where to go on: a child's index at each depth, and last that of a character."""
_ROUNDING = 1e-7
_FEW = 40
_SHARE_BEFORE = {"center": 0.5, "right": 1, "end": 1}
_Taken = tuple[Fragment | None, Cursor | None, str, str]
"""As much of a box or a text as a line has room for, where to go on, and its end characters."""


def strut_of(box: Box) -> Strut:
    assert box.strut
    return box.strut


def set_lines(box: Box, left: float, top: float, room: float) -> list[Line]:
    lines: list[Line] = []
    style, strut = box.style, strut_of(box)
    if len(box.children) == 1 and isinstance(text := box.children[0], str):
        # Most cells and headings are a few plain words.
        x, text = style.text_indent, text.rstrip(" ")
        if len(text) < _FEW and (spare := room - x - (width := strut.shaper.width(text))) >= 0:
            left += spare * _SHARE_BEFORE.get(style.text_align, 0)
            fragments = [Fragment(box, x, width, text)]
            return [Line(top, strut.height, top + strut.baseline, left, fragments)]
    initial, beside, foot = initial_of(box), 0.0, top
    if initial:
        above, after, below, before = (used(each, 0) for each in initial.style.margin)
        beside, foot = before + initial.width + after, top + above + initial.height + below

    def start() -> float:
        return beside if top < foot - _ROUNDING else 0

    for fragments, is_last in _broken(box, room, start):
        spare = room - fragments[-1].x - fragments[-1].width
        if spare < -_ROUNDING and _would_be_cut(fragments[0], room):
            raise DeclinedError("layout", "a word wider than its line")
        above, below = _reach(fragments, strut, 0)
        shift = max(spare, 0) * _SHARE_BEFORE.get(style.text_align, 0)
        lines.append(Line(top, above + below, top + above, left + shift, fragments))
        if style.text_align == "justify" and spare > 0 and not is_last:
            spaces = sum(map(spaces_in, fragments))
            lines[-1].stretch = spare / spaces if spaces else 0
        top += above + below
    return lines


def initial_of(box: Box) -> Box | None:
    """Returns the float that opens a paragraph."""
    first = box.children[0] if box.strut and box.children else ""
    return first if isinstance(first, Box) and first.style.floats else None


def spaces_in(fragment: Fragment) -> int:
    own = fragment.text.count(" ") + fragment.text.count("\xa0")
    return own + sum(map(spaces_in, fragment.children or ()))


def _would_be_cut(first: Fragment, room: float) -> bool:
    """Returns whether a line opens with a word that is too long for it, which WeasyPrint cuts."""
    if first.children:
        return _would_be_cut(first.children[0], room)
    is_word = first.box.style.white_space == "normal" and not any(breaks_in(first.text))
    return is_word and first.x + first.width > room + _ROUNDING


def _broken(
    box: Box, room: float, start: Callable[[], float]
) -> Iterator[tuple[list[Fragment], bool]]:
    """Yields each line, which begins at `start()`, and whether the text or a `br` ends it."""
    cursor: Cursor | None = _past_spaces(box, (1,) if initial_of(box) else ())
    x = box.style.text_indent
    while cursor is not None:
        fragments, cursor, _, last = _fill(box, cursor, x + start(), room + _ROUNDING, False)
        _trim(fragments)
        if last == LINE_BREAK or any(map(_is_seen, reversed(fragments))):
            yield fragments, cursor is None or last == LINE_BREAK
        x, cursor = 0, cursor and _past_spaces(box, cursor)


def _is_seen(fragment: Fragment) -> bool:
    if fragment.children is None or any(fragment.box.style.edges):
        return True
    return any(map(_is_seen, fragment.children))


def _past_spaces(node: Box | str, cursor: Cursor) -> Cursor | None:
    """Returns where the next line begins, or None if nothing is left."""
    index = cursor[0] if cursor else 0
    if isinstance(node, str):
        index += node[index : index + 1] == " "
        return None if index == len(node) else (index,) if index else ()
    if not cursor and (not node.children or node.style.display == "inline-block"):
        return ()
    inside = cursor[1:]
    for at in range(index, len(node.children)):
        if (found := _past_spaces(node.children[at], inside)) is not None:
            return (at, *found) if at or found else ()
        inside = ()
    return None


def _fill(
    box: Box, cursor: Cursor, x: float, limit: float, is_inline: bool
) -> tuple[list[Fragment], Cursor | None, str, str]:
    """Returns what fits of a box's children, where to go on, and the characters at the ends."""
    placed: list[Fragment] = []
    starts: list[tuple[int, Cursor]] = []
    held = 0  # Nothing from this fragment on may end the line.
    first = last = ""
    children, inside = box.children, cursor[1:]
    wraps = box.style.white_space == "normal"
    closing = box.style.sides[1] if is_inline else 0
    for index in range(cursor[0] if cursor else 0, len(children)):
        taken = _take(box, children[index], inside, x, limit)
        if closing and index == len(children) - 1 and taken[1] is None:
            taken = _take(box, children[index], inside, x, limit - closing)
        fragment, rest, begins, ends = taken
        if last and begins and wraps and begins != LINE_BREAK and may_break_between(last, begins):
            held = len(placed)
        first, before, last = first or begins, last, ends
        if fragment:
            x = fragment.x + fragment.width
            is_over = x > limit and x - _space_at_end(fragment) > limit
            if is_over and placed and (earlier := _back_up(box, placed, starts, held)):
                return placed, earlier, first, before
            placed.append(fragment)
            starts.append((index, inside))
        if rest is not None:
            return placed, (index, *rest), first, last
        inside = ()
    return placed, None, first, last


def _back_up(
    box: Box, placed: list[Fragment], starts: list[tuple[int, Cursor]], held: int
) -> Cursor | None:
    """Cuts `placed` at the last place where it may break, and returns that place."""
    for at in reversed(range(held, len(placed))):
        (index, inside), whole = starts[at], placed[at]
        shorter, rest, _, _ = _take(
            box, box.children[index], inside, whole.x, whole.x + whole.width - 1
        )
        if rest is not None:
            placed[at:] = [shorter] if shorter else []
            return (index, *rest)
    if not held:
        return None
    del placed[held:]
    return (starts[held - 1][0] + 1,)


def _take(parent: Box, node: Box | str, cursor: Cursor, x: float, limit: float) -> _Taken:
    if isinstance(node, str):
        return _take_text(parent, node, cursor[0] if cursor else 0, x, limit)
    style = node.style
    if style.floats:
        raise DeclinedError("layout", "a float that opens no paragraph")
    if style.display == "inline-block":
        width = node.width + used(style.margin[1], 0) + used(style.margin[3], 0)
        return Fragment(node, x, width), None, BOX, BOX
    # WeasyPrint fits the children as if the left side took no room, and moves them afterwards.
    inside, rest, first, last = _fill(node, cursor, x, limit, True)
    width = inside[-1].x + inside[-1].width - x if inside else 0
    clones = style.box_decoration_break == "clone"
    opens, closes = clones or not cursor, clones or rest is None
    left, right = style.sides
    if left and opens:
        _move(inside, left)
    fragment = Fragment(node, x, width + left * opens + right * closes, "", inside, opens, closes)
    return fragment, rest, first, last


def _move(fragments: list[Fragment], distance: float) -> None:
    for each in fragments:
        each.x += distance
        _move(each.children or [], distance)


def _take_text(parent: Box, text: str, start: int, x: float, limit: float) -> _Taken:
    if text == LINE_BREAK:
        return None, (1,), text, text
    room = limit - x if parent.style.white_space == "normal" else math.inf
    end, width = _fitting(text, start, room, strut_of(parent))
    shown = text[start:end] if end == len(text) else text[start:end].rstrip(" ")
    fragment = Fragment(parent, x, width, shown) if shown else None
    return fragment, None if end == len(text) else (end,), text[0], text[end - 1]


def _fitting(text: str, start: int, room: float, strut: Strut) -> tuple[int, float]:
    """Returns the end and the width of the most that fits, or else of the least that is whole."""
    shaper = strut.shaper
    if text[start] == " ":
        room -= shaper.lettering.word_spacing  # Pango counts a first space's spacing twice.
    widths, space, at, taken = shaper.widths, shaper.space, start, 0.0
    while True:
        end = text.find(" ", at)
        word = text[at:] if end < 0 else text[at:end]
        width = widths[word]
        if word and taken + width > room:
            break
        if end < 0:
            return len(text), taken + width
        at, taken = end + 1, taken + width + space
    for cut in range(at if word.isalpha() else at + len(word) - 1, start, -1):
        if may_break(text, cut):
            width = taken - space if cut == at else shaper.width(text[start:cut].rstrip(" "))
            if width <= room or cut == start + 1:
                return cut, width
    cut = next(breaks_in(text, start), len(text))
    return cut, shaper.width(text[start:] if cut == len(text) else text[start:cut].rstrip(" "))


def _space_at_end(fragment: Fragment) -> float:
    if fragment.children:
        return _space_at_end(fragment.children[-1])
    # WeasyPrint never takes away a space that stands alone between two boxes.
    return strut_of(fragment.box).shaper.space if fragment.text[1:].endswith(" ") else 0


def _trim(fragments: list[Fragment]) -> None:
    """Takes the space off the end of a line."""
    if fragments and (space := _space_at_end(last := fragments[-1])):
        last.width -= space
        last.text = last.text[:-1]
        if last.children:
            _trim(last.children)


def raised(box: Box) -> float:
    """Returns how far a box's baseline is above that of its parent."""
    shift = box.style.vertical_align
    if isinstance(shift, str) and shift != "baseline":
        raise DeclinedError("property", "vertical-align")
    return 0 if isinstance(shift, str) else shift


def _reach(fragments: list[Fragment], strut: Strut, shift: float) -> tuple[float, float]:
    """Returns how far a box and its fragments reach above the line's baseline, and below it."""
    above, below = strut.baseline + shift, strut.height - strut.baseline - shift
    for each in fragments:
        if each.text:
            continue
        box, lift = each.box, shift + raised(each.box)
        if each.children is None:
            margins = used(box.style.margin[0], 0), used(box.style.margin[2], 0)
            baseline = baseline_of(box)
            up, down = baseline + margins[0] + lift, box.height - baseline + margins[1] - lift
        else:
            up, down = _reach(each.children, strut_of(box), lift)
        above, below = max(above, up), max(below, down)
    return above, below


def baseline_of(inline_block: Box) -> float:
    """Returns how far its baseline is below its top."""
    if inline_block.lines:
        return inline_block.lines[-1].baseline - inline_block.y
    return inline_block.height + used(inline_block.style.margin[2], 0)
