"""Puts together the block of one set of statistics: an ordinary monster, or a single phase."""

from collections.abc import Sequence

from msgspec.structs import replace

from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.prose import Paragraph, Prose, Run, Text, joined
from statblock.wording import statistics
from statblock.wording.block import Block, Line, PrintedEntry, PrintedSection, RoleRun
from statblock.wording.body_rules import rule_traits
from statblock.wording.entries import entry_sections
from statblock.wording.metric import metric_prose, metric_text, metric_words
from statblock.wording.parts import parts_heading, parts_table
from statblock.wording.references import with_each_text, without_unknown_pages
from statblock.wording.states import STATES_HEADING, state_entries
from statblock.wording.voice import Voice, between, say


def single_block(voice: Voice) -> Block:
    """Returns the block without later phases or harvest, and not yet `in_metric`."""
    sections = [_for_print(section) for section in entry_sections(voice)]
    body = []
    if voice.parts:
        body.append(PrintedSection("parts", parts_heading(voice), table=parts_table(voice)))
    if states := state_entries(voice):
        body.append(PrintedSection("states", STATES_HEADING, entries=states))
    after_traits = 1 if sections and sections[0].kind == "trait" else 0
    sections[after_traits:after_traits] = body
    return block_with(voice, sections, tuple(rule_traits(voice)))


def block_with(
    voice: Voice, sections: Sequence[PrintedSection], first_traits: tuple[PrintedEntry, ...]
) -> Block:
    """Returns the monster's block with these sections, and these traits before its own."""
    others = [section for section in sections if section.kind != "trait"]
    traits = sections[0] if len(others) < len(sections) else PrintedSection("trait", "")
    heading = SECTION_HEADINGS["trait"] if voice.modern else ""
    traits = replace(traits, heading=heading, entries=(*first_traits, *traits.entries))
    return Block(
        name=voice.monster.name,
        style=voice.style,
        subtitle=statistics.subtitle(voice),
        head=statistics.head_lines(voice),
        initiative=statistics.field_line(voice, "initiative") if voice.modern else None,
        scores=statistics.scores(voice),
        details=statistics.detail_lines(voice),
        sections=(traits, *others) if traits.entries or traits.introduction else tuple(others),
        lore=single_lore(voice),
        source=voice.monster.source,
    )


def single_lore(voice: Voice) -> Prose:
    """Returns the monster's pictures, one paragraph for the lists that open its lore, and that."""
    monster = voice.monster
    return (*told(voice, monster.pictures), *lore_lists(voice), *told(voice, monster.lore))


def told(voice: Voice, prose: Prose) -> Prose:
    """Returns lore or secrets in the voice's units, and with no page number that stays unknown."""
    return _in_units(voice, with_each_text(prose, without_unknown_pages))


class LoreLists(Paragraph, frozen=True):
    """Habitat and treasure. To a template that knows none, it is a paragraph like any other."""

    lists: bool = True


def lore_lists(voice: Voice) -> Prose:
    lists = between("; ", map(labelled, statistics.lore_lines(voice)))
    return _in_units(voice, (LoreLists(lists),)) if lists else ()


def _in_units(voice: Voice, prose: Prose) -> Prose:
    return metric_prose(prose) if voice.units == "metric" else prose


def labelled(line: Line, mark: str = ":") -> Text:
    """Returns a line as running text, with its label and the mark in bold."""
    return say(Run(line.label + mark, bold=True), " ", line.text)


def _for_print(section: PrintedSection) -> PrintedSection:
    """Joins the runs that only their roles divide, since letters are kerned within a run."""

    def plain_run(run: Run) -> Run:
        return Run(run.text, run.italic, run.bold, run.roll) if isinstance(run, RoleRun) else run

    def prose(entry: PrintedEntry) -> Prose:
        return tuple(replace(each, runs=joined(map(plain_run, each.runs))) for each in entry.prose)

    entries = (replace(entry, prose=prose(entry)) for entry in section.entries)
    return replace(section, entries=tuple(entries))


def in_metric(block: Block) -> Block:
    def lines(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(replace(line, text=metric_text(line.text, False)) for line in lines)

    sections = tuple(map(_metric_section, block.sections))
    head, details, subtitle = lines(block.head), lines(block.details), metric_words(block.subtitle)
    return replace(block, subtitle=subtitle, head=head, details=details, sections=sections)


def _metric_section(section: PrintedSection) -> PrintedSection:
    if table := section.table:
        rows = tuple(tuple(map(metric_text, row)) for row in table.rows)
        table = replace(table, rows=rows, notes=tuple(map(metric_text, table.notes)))
    entries = tuple(
        replace(entry, name=metric_words(entry.name), prose=metric_prose(entry.prose))
        for entry in section.entries
    )
    introduction = metric_prose(section.introduction)
    head = section.head and in_metric(section.head)
    return replace(section, introduction=introduction, entries=entries, table=table, head=head)
