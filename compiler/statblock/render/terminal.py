"""Turns a printed block into something that Rich can draw."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, repeat, zip_longest

from msgspec.structs import replace
from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text as RichText

from statblock.diagnostics.display import printable
from statblock.model.prose import Alignment, Paragraph, Prose, Run, Text, plain
from statblock.wording import pages
from statblock.wording.block import Block, Line, LineBreak, PrintedEntry, Tag
from statblock.wording.block import Table as PrintedTable
from statblock.wording.lore import PhaseHeading, with_sidebars_whole
from statblock.wording.plain_paragraphs import picture_words
from statblock.wording.references import anchor_of
from statblock.wording.voice import between, ended, say

_ACCENT = "bold red"
_TAG_COLORS = ("blue", "green", "magenta", "cyan", "yellow", "red")


def terminal_block(block: Block, secrets: Prose = ()) -> RenderableType:
    """Returns the block and its lore. `secrets` open with their own heading."""
    return Group(*_renderables(block, secrets))


def _renderables(block: Block, secrets: Prose) -> Iterator[RenderableType]:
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
    for title, prose in ((pages.LORE, block.lore), (pages.SECRETS, secrets[1:])):
        if prose:
            yield RichText()
            yield Rule(RichText(title, _ACCENT), style="red", align="left")
            yield from _story(prose)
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
    for run, following in zip_longest(text, text[1:]):
        if isinstance(run, Tag):
            number = run.part_number
            color = "" if number is None else _TAG_COLORS[number % len(_TAG_COLORS)]
            rich.append(f"[{printable(run.text)}]", f"bold {color}")
        elif isinstance(run, LineBreak):
            rich.append("\n")
        else:
            style = Style(italic=run.italic or None, bold=run.bold or None)
            rich.append("\n".join(map(printable, run.text.split("\n"))), style)
            ends_a_link = run.link and not (following and following.link == run.link)
            if ends_a_link and run.link != run.text and not anchor_of(run):
                rich.append(f" <{printable(run.link)}>", "dim")
    return rich


def _line(line: Line) -> RichText:
    return styled(say(Run(line.label, bold=True), " ", line.text))


def _lead(entry: PrintedEntry) -> Text:
    name = ended(say(Run(entry.name, italic=True, bold=True))) or say("•")
    return between(" ", (name, entry.tags))


def _story(prose: Prose) -> Iterator[RenderableType]:
    """Yields lore or secrets, with their headings, boxes and the words of their pictures."""
    for kind, group in groupby(with_sidebars_whole(prose), lambda each: each[0].kind):
        wholes = list(group)
        paragraphs = tuple(each[0] for each in wholes)
        if kind == "sidebar":
            for title, *inside in wholes:
                body = _story(tuple(replace(each, in_sidebar=False) for each in inside))
                # A panel's own title would be cut off at its width.
                yield Panel(Group(*_headings([title], "bold"), *body), box.SQUARE)
        elif kind == "read aloud":
            yield Panel(Group(*(styled(each.runs) for each in paragraphs)), style="italic")
        elif kind in ("heading", "subheading"):
            yield RichText()
            yield from _headings(paragraphs, _ACCENT if kind == "heading" else "bold")
        elif kind == "rule":
            yield Rule(style="dim")
        elif kind == "picture":
            for each in paragraphs:
                words = plain(picture_words(each)) or (
                    each.figure.picture.name if each.figure else ""
                )
                yield RichText(printable(pages.picture_note(words)), "dim", overflow="fold")
        elif kind != "break":
            yield from _prose(paragraphs)


def _headings(paragraphs: Iterable[Paragraph], style: str) -> Iterator[RichText]:
    for heading in (styled(each.runs) for each in paragraphs if each.runs):
        heading.stylize(style)
        yield heading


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
            yield _table(list(paragraph.rows[0]), paragraph.rows[1:], paragraph.alignments)
        else:
            words = styled(between(" ", (lead, marker, paragraph.runs)))
            yield words if paragraph.kind == "text" else Padding(words, (0, 0, 0, 2), expand=False)
        lead = ()


def _with_notes(table: PrintedTable) -> tuple[tuple[Text, ...], ...]:
    return tuple(
        (*row[:-1], between("\n", (row[-1], note)))
        for row, note in zip(table.rows, chain(table.notes, repeat(())), strict=False)
    )


def _table(
    headings: list[Text], rows: tuple[tuple[Text, ...], ...], alignments: tuple[Alignment, ...] = ()
) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, heading in enumerate(headings):
        alignment = alignments[number] if number < len(alignments) else "left"
        table.add_column(styled(heading), justify=alignment, overflow="fold")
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
