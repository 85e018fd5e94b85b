"""One way of writing a line or an entry, and what it must then print."""

import re

from msgspec import Struct

from statblock.model.base import Style
from statblock.syntax.formatter import WIDTH, wrap


class Candidate(Struct, frozen=True):
    rows: tuple[str, ...]
    kind: str = "prose"
    """What was lifted, for the report: "attack", "derived", "stated", "quoted" and so on."""
    style: Style = "2014"
    """The style whose wording the source is in."""
    expected: str = ""
    """The words that it must print, if not simply the record's."""
    assumed: tuple[str, ...] | None = None
    """If it is reworded, what it had to say that the source does not."""


def field_rows(label: str, value: str) -> list[str]:
    """Returns a field, wrapped. The value of a `line` begins with its own label and colon."""
    colon = "" if label == "line" else ":"
    first, *rest = wrap(f"{label}{colon} {' '.join(value.split())}", WIDTH - 6)
    return [first, *(f"  {row}" for row in rest)]


def without_keys(text: str) -> str:
    """Returns the text with its square brackets escaped."""
    return re.sub(r"[\[\]]", r"\\\g<0>", text)


def quoted(text: str) -> str:
    """Returns the text as a quoted value. That has no markup, so escapes and emphasis come off."""
    plain = text.replace("\\*", "\0").replace("*", "").replace("\0", "*").replace("\\\\", "\\")
    return '"' + "".join(f"\\{each}" if each in '"“”\\' else each for each in plain) + '"'
