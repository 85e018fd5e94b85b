"""Text with its emphasis, after every pair of braces has been worked out."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from statblock.model.base import Value
from statblock.model.dice import Roll


class Run(Value, frozen=True):
    """A stretch of text in one style."""

    text: str
    """The characters, without markup."""
    italic: bool = False
    """Whether it is set in italics."""
    bold: bool = False
    """Whether it is set in bold."""
    roll: Roll | None = None
    """The roll that the text spells out."""
    count_of: str = ""
    """The name of the part whose members the text counts."""


Text = tuple[Run, ...]
ParagraphKind = Literal["text", "bullet", "numbered", "line", "table"]


class Paragraph(Value, frozen=True):
    """A paragraph, a list item or a table."""

    runs: Text = ()
    """The text. A table has none."""
    kind: ParagraphKind = "text"
    """The kind of paragraph. A `line` is a list item without a bullet."""
    rows: tuple[tuple[Text, ...], ...] = ()
    """The cells of a table, row by row. The first row holds the headings."""


Prose = tuple[Paragraph, ...]


def joined(runs: Iterable[Run]) -> Text:
    """Drops empty runs, and joins plain neighbors of one style."""

    def style(run: Run) -> tuple[bool, bool] | None:
        only_text = type(run) is Run and not run.roll and not run.count_of
        return (run.italic, run.bold) if only_text else None

    text: list[Run] = []
    for shared, group in groupby((run for run in runs if run.text), style):
        neighbors = list(group)
        text += [Run(plain(tuple(neighbors)), *shared)] if shared and neighbors[1:] else neighbors
    return tuple(text)


def plain(text: Text) -> str:
    return "".join(run.text for run in text)


def plain_prose(prose: Prose) -> str:
    """Returns the bare text, one line for each paragraph, list item and table row."""
    lines: list[str] = []
    for paragraph in prose:
        if paragraph.kind == "table":
            lines += (" | ".join(map(plain, row)) for row in paragraph.rows)
        else:
            lines.append(plain(paragraph.runs))
    return "\n".join(lines)
