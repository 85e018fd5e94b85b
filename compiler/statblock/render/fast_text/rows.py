"""Turns a block into the rows of text that templates/block.html makes of it, in the same order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from statblock.model.base import Style
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.render import slices as costs
from statblock.render.languages import MarkedRun, name_parts
from statblock.wording import pages
from statblock.wording.block import Block, Line, PrintedEntry, PrintedSection, Score, Tag

_STYLED_LIKE_AN_ACTION = ("bonus action", "reaction", "entry", "lair action", "regional effect")


class NotPlainError(Exception):
    """The block has something that only WeasyPrint can set."""


class Span(NamedTuple):
    style: str
    text: str
    is_own: bool = False
    """Whether the designer wrote it."""


_SPACE = Span("", " ")


class TextRow(Struct):
    role: str
    spans: list[Span]
    cost: int = costs.UNSIGHTLY
    is_cell: bool = False


def rows_of(block: Block, marks_english: bool = False) -> Iterator[TextRow]:
    yield TextRow("name", [Span("", block.name, True)], costs.BETWEEN_ENTRIES)
    if block.subtitle:
        yield TextRow("subtitle", [Span("", block.subtitle)], costs.NEVER)
    for index, line in enumerate(block.head):
        spans = _line(line)
        if block.initiative and not index:
            spans += [_SPACE, *_line(block.initiative, "initiative")]
        yield TextRow("head", spans)
    for index, text in enumerate(_score_cells(block)):
        yield TextRow(f"cell {index}", [Span("", text)], is_cell=True)
    for line in block.details:
        yield TextRow("detail", _line(line))
    for section in block.sections:
        yield from _section(section, marks_english)


def _score_cells(block: Block) -> list[str]:
    if block.style == "2014":
        return [each.label for each in block.scores] + [
            f"{each.score} ({each.modifier})" for each in block.scores
        ]
    cells = ((each.label, str(each.score), each.modifier, each.save) for each in block.scores)
    return [pages.MODIFIER, pages.SAVE] * 3 + [text for group in cells for text in group]


def _line(line: Line, label: str = "label") -> list[Span]:
    return [Span(label, line.label), _SPACE, *_spans(line.text)]


def _spans(text: Text) -> list[Span]:
    if any(isinstance(run, Tag) for run in text):
        raise NotPlainError
    return [
        Span("i" * run.italic + "b" * run.bold, run.text, isinstance(run, MarkedRun))
        for run in text
    ]


def _section(section: PrintedSection, marks_english: bool) -> Iterator[TextRow]:
    if section.table or section.phase or section.kind not in SECTION_HEADINGS:
        raise NotPlainError
    kind = "action" if section.kind in _STYLED_LIKE_AN_ACTION else section.kind
    cost = costs.BETWEEN_ENTRIES
    if section.heading:
        yield TextRow("heading", [Span("", section.heading, section.kind == "entry")], cost)
        cost = costs.NEVER
    if section.introduction:
        yield from _prose(section.introduction, "introduction", [], cost)
        cost = costs.BETWEEN_ENTRIES
    for entry in section.entries:
        if entry.tags or not entry.name:
            raise NotPlainError
        name = entry.name if entry.name[-1] in "!?.:" else f"{entry.name}."
        own = name_parts(entry)[0] if marks_english else ""
        lead = [Span("name", own, True), Span("name", name.removeprefix(own)), _SPACE]
        yield from _prose(entry.prose, kind, [each for each in lead if each.text], cost)
        cost = costs.BETWEEN_ENTRIES


def _prose(prose: Prose, role: str, lead: list[Span], cost: int) -> Iterator[TextRow]:
    if not prose or prose[0].kind != "text":
        raise NotPlainError
    yield TextRow(role, lead + _spans(prose[0].runs), cost)
    for before, paragraph in pairwise(prose):
        if paragraph.kind not in ("text", "line") or (
            role == "introduction" and paragraph.kind != "text"
        ):
            raise NotPlainError
        kind = "item" if paragraph.kind == "line" else f"after {before.kind}"
        yield TextRow(
            f"{role} {kind}" if role == "introduction" else kind,
            _spans(paragraph.runs),
            costs.WITHIN_AN_ENTRY,
        )


def specimen(style: Style) -> Block:
    """Returns a block with a line for every style in every role, and the usual roles in turn."""
    text = (Run("p"), Run("i", italic=True), Run("b", bold=True), Run("x", True, True))
    paragraph, item = Paragraph(text), Paragraph(text, "line")
    line = Line("L", text)
    endings = (
        (),
        (paragraph,),
        (paragraph, paragraph),
        (item,),
        (paragraph, item, item, paragraph),
        (item, paragraph, paragraph),
    )

    def sections(kind: str, heading: str) -> Iterator[PrintedSection]:
        entries = tuple(PrintedEntry("N", (paragraph, *ending)) for ending in (*endings, ()))
        yield PrintedSection(kind, heading, entries=entries)
        for introduction in ((paragraph,), (paragraph, paragraph)):
            yield PrintedSection(kind, "H", introduction, entries[:1])

    closers = (
        PrintedSection("action", "H", entries=(PrintedEntry("N", (paragraph, *ending)),))
        for ending in endings
    )
    return Block(
        name="N",
        style=style,
        subtitle="S",
        head=(line, line),
        initiative=Line("V", text[:1]) if style == "2024" else None,
        scores=(Score("A", 1, "+1", "+1"),) * 6,
        details=(line, line),
        sections=(
            *sections("trait", "H" if style == "2024" else ""),
            *sections("action", "H"),
            *sections("legendary action", "H"),
            *closers,
            *sections("mythic action", "H"),
        ),
        lore=(),
        source="",
    )
