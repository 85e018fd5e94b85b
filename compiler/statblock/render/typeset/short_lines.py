"""Keeps WeasyPrint from ending a line far too soon.

If only a text's last space, or its last letter's spacing, is too much for the line, WeasyPrint
breaks the line after the text's first word.
"""

from functools import partial
from typing import Any


def mend_short_lines() -> None:
    from weasyprint.layout import inline

    inline.split_first_line = partial(_split, inline.split_first_line)


def _split(
    split: Any, text: str, style: Any, context: Any, room: float | None, *more: Any, **named: Any
) -> Any:
    first = split(text, style, context, room, *more, **named)
    layout, length, rest, *_ = first
    if rest is None or not room or style["white_space"] != "normal" or " " in layout.text[1:]:
        return first
    spacing = 0 if style["letter_spacing"] == "normal" else style["letter_spacing"]
    again = split(text.rstrip(" "), style, context, room + spacing, *more, **named)
    _, longer, rest, width, *_ = again
    if longer <= length or width > room:
        return first
    return split(text, style, context, None, *more, **named) if rest is None else again
