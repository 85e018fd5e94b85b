"""Text with its emphasis, after every pair of braces has been worked out."""

from collections.abc import Iterable
from typing import Literal

from statblock.model.base import Value
from statblock.model.dice import Roll
from statblock.model.picture import Figure


class Run(Value, frozen=True):
    """A stretch of text in one style."""

    text: str
    """The characters, without markup. A line feed breaks the line."""
    italic: bool = False
    """Whether it is set in italics."""
    bold: bool = False
    """Whether it is set in bold."""
    roll: Roll | None = None
    """The roll that the text spells out."""
    count_of: str = ""
    """The name of the part whose members the text counts."""
    link: str = ""
    """The web address that it leads to."""
    refers_to: str = ""
    """The name of the monster, table or chapter that it leads to. While nothing is known to have
    that name, the text keeps its double brackets."""
    page_of: str = ""
    """The name of the monster, table or chapter whose page number takes the text's place."""


Text = tuple[Run, ...]
ParagraphKind = Literal[
    "text", "bullet", "numbered", "line", "table",
    "heading", "subheading", "read aloud", "rule", "sidebar", "picture", "break",
]  # fmt: skip
"""Those of the second line stand only in lore, secrets and chapters."""
Alignment = Literal["left", "center", "right"]
BreakTo = Literal["column", "page", "spread"]


class Paragraph(Value, frozen=True):
    """A paragraph, a list item, a table, or something else that stands among them."""

    runs: Text = ()
    """The text: a picture's caption, a sidebar's title. A table, a rule and a break have none."""
    kind: ParagraphKind = "text"
    """The kind of paragraph. A `line` is a list item without a bullet."""
    rows: tuple[tuple[Text, ...], ...] = ()
    """The cells of a table, row by row. The first row holds the headings."""
    alignments: tuple[Alignment, ...] = ()
    """How each column of a table is aligned, if any is not to the left."""
    figure: Figure | None = None
    """The picture, for that kind."""
    break_to: BreakTo | None = None
    """What a break moves on to."""
    in_sidebar: bool = False
    """Whether it belongs to the nearest `sidebar` above it."""


Prose = tuple[Paragraph, ...]


def joined(runs: Iterable[Run]) -> Text:
    """Drops empty runs, and joins plain neighbors of one style."""

    text: list[Run] = []
    before = None
    for run in runs:
        if not run.text:
            continue
        if (style := _plain_style(run)) and style == before:
            text[-1] = Run(text[-1].text + run.text, *style)
        else:
            text.append(run)
        before = style
    return tuple(text)


def _plain_style(run: Run) -> tuple[bool, bool] | None:
    only_text = type(run) is Run and not (
        run.roll or run.count_of or run.link or run.refers_to or run.page_of
    )
    return (run.italic, run.bold) if only_text else None


def plain(text: Text) -> str:
    return "".join([run.text for run in text])


def plain_prose(prose: Prose) -> str:
    """Returns the bare text, one line for each paragraph, list item and table row."""
    lines: list[str] = []
    for paragraph in prose:
        if paragraph.kind == "table":
            lines += (" | ".join(map(plain, row)) for row in paragraph.rows)
        elif paragraph.runs or paragraph.kind not in ("rule", "break", "picture"):
            lines.append(plain(paragraph.runs))
    return "\n".join(lines)
