"""Turns a printed block into something that Rich can draw."""

from collections.abc import Iterator
from itertools import chain, repeat

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text as RichText

from statblock.diagnostics.display import printable
from statblock.model.prose import Prose, Run, Text
from statblock.wording import pages
from statblock.wording.block import Block, Line, LineBreak, PrintedEntry, Tag
from statblock.wording.block import Table as PrintedTable
from statblock.wording.lore import PhaseHeading
from statblock.wording.voice import between, ended, say

_ACCENT = "bold red"
_TAG_COLORS = ("blue", "green", "magenta", "cyan", "yellow", "red")


def terminal_block(block: Block) -> RenderableType:
    return Group(*_pieces(block))


def _pieces(block: Block) -> Iterator[RenderableType]:
    yield RichText(printable(block.name), _ACCENT)
    yield from _statistics(block)
    has_phases = any(section.phase for section in block.sections)
    for section in block.sections:
        if section.head:
            yield from _statistics(section.head)
            continue
        heading = RichText(printable(section.heading), _ACCENT)
        is_major = section.kind == "phase" or (has_phases and section.kind == "harvest")
        yield RichText()
        yield Rule(heading, characters="═" if is_major else "─", style="red", align="left")
        yield from _prose(section.introduction)
        if section.table:
            yield _table([say(each) for each in section.table.headings], _with_notes(section.table))
        for entry in section.entries:
            yield from _prose(entry.prose, _lead(entry))
    if block.lore:
        yield RichText()
        yield Rule(RichText(pages.LORE, _ACCENT), style="red", align="left")
        yield from _prose(block.lore)
    if block.source:
        yield RichText(f"\n{printable(pages.source_line(block.source))}", "dim")


def _statistics(block: Block) -> Iterator[RenderableType]:
    """Yields all that stands between the name and the sections. A phase may have only lines."""
    if block.subtitle or block.scores:
        yield RichText(printable(block.subtitle), "italic")
    yield Rule(style="red")
    yield from map(_line, (*block.head[:1], *filter(None, [block.initiative]), *block.head[1:]))
    if block.scores:
        yield from (Rule(style="red"), _scores(block), Rule(style="red"))
    yield from map(_line, block.details)


def styled(text: Text) -> RichText:
    rich = RichText(overflow="fold")
    for run in text:
        if isinstance(run, Tag):
            number = run.part_number
            color = "" if number is None else _TAG_COLORS[number % len(_TAG_COLORS)]
            rich.append(f"[{printable(run.text)}]", f"bold {color}")
        elif isinstance(run, LineBreak):
            rich.append("\n")
        else:
            style = Style(italic=run.italic or None, bold=run.bold or None)
            rich.append(printable(run.text), style)
    return rich


def _line(line: Line) -> RichText:
    return styled(say(Run(line.label, bold=True), " ", line.text))


def _lead(entry: PrintedEntry) -> Text:
    name = ended(say(Run(entry.name, italic=True, bold=True))) or say("•")
    return between(" ", (name, entry.tags))


def _prose(prose: Prose, lead: Text = ()) -> Iterator[RenderableType]:
    if lead and (not prose or prose[0].kind != "text"):
        yield styled(lead)
        lead = ()
    number = 0
    for paragraph in prose:
        if isinstance(paragraph, PhaseHeading) and not lead:
            yield RichText()
        number = number + 1 if paragraph.kind == "numbered" else 0
        marker = {"bullet": "•", "numbered": f"{number}."}.get(paragraph.kind, "")
        if paragraph.rows:
            yield _table(list(paragraph.rows[0]), paragraph.rows[1:])
        else:
            words = styled(between(" ", (lead, marker, paragraph.runs)))
            yield words if paragraph.kind == "text" else Padding(words, (0, 0, 0, 2), expand=False)
        lead = ()


def _with_notes(table: PrintedTable) -> tuple[tuple[Text, ...], ...]:
    return tuple(
        (*row[:-1], between("\n", (row[-1], note)))
        for row, note in zip(table.rows, chain(table.notes, repeat(())), strict=False)
    )


def _table(headings: list[Text], rows: tuple[tuple[Text, ...], ...]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(styled(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(styled, row))
    return table


def _scores(block: Block) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    if block.style == "2014":
        for score in block.scores:
            table.add_column(score.label, justify="center")
        table.add_row(*(f"{score.score} ({score.modifier})" for score in block.scores))
        return table
    for heading in ("", "", pages.MODIFIER, pages.SAVE) * 3:
        table.add_column(heading, justify="right")
    for row in (block.scores[:3], block.scores[3:]):
        cells = [
            (RichText(each.label, "bold"), str(each.score), each.modifier, each.save)
            for each in row
        ]
        table.add_row(*(cell for group in cells for cell in group))
    return table
