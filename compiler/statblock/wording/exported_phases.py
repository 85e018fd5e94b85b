"""A boss as one creature: for a tool's record of it, or for a page of Markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from statblock.model.english import capitalize, fold
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.prose import Paragraph, Prose, Run
from statblock.rules.phases import first_phase
from statblock.wording import pages
from statblock.wording.block import Block, PrintedEntry, PrintedSection
from statblock.wording.exports import block_of_traits, flat_entries, with_key
from statblock.wording.harvest import harvest_entries, harvest_heading
from statblock.wording.phase_harvest import whole_harvest
from statblock.wording.phases import LaterPhase, later_phases, listed_changes, phase_lines
from statblock.wording.voice import Voice, between, say

Numbered = list[tuple[int, PrintedSection]]
"""Sections, each after the number of its phase."""


def record_block(voices: Sequence[Voice]) -> Block:
    """Returns the first phase's statistics with the entries of every phase, each in its section.

    A trait says how each phase begins. An entry that some phase lacks names those that have it.
    """
    blocks = list(map(block_of_traits, voices))
    block = blocks[0]
    numbered = [(at, section) for at, each in enumerate(blocks, 1) for section in each.sections]
    for number, voice in enumerate(voices, 1):
        if harvest := harvest_entries(voice):
            numbered.append((number, _traits(voice, harvest)))
    if len(voices) == 1:
        block = replace(block, head=(*block.head, *phase_lines(voices)))
    else:
        changes = _changes(voices)
        later = (PrintedEntry(each.heading, summary, is_rule=True) for each, summary, _ in changes)
        phases = _traits(voices[0], (_first_trait(voices[0]), *later))
        numbered[:0] = ((number, phases) for number in range(1, len(voices) + 1))
    return _with_keys(block, _merged(numbered, len(voices)))


def page_block(voices: Sequence[Voice]) -> Block:
    """Returns the first phase's block, then a section for each later phase, and the harvest."""
    first = block_of_traits(voices[0])
    block = _with_keys(first, first.sections)
    sections = list(block.sections)
    for later, summary, changed in _changes(voices):
        # Under a heading, several paragraphs read as lore, and lines as another monster's.
        cut = 2 if later.phase.transition else 1
        opening, lines = _run_together(summary[:cut]), _run_together(summary[cut:])
        entries = [PrintedEntry("Changes", lines)] if lines else []
        entries += (each for section in changed for each in _under_a_phase(section, block))
        sections.append(PrintedSection("entry", later.heading, opening, tuple(entries)))
    if table := whole_harvest(voices):
        rows = Paragraph(kind="table", rows=(tuple(map(say, table.headings)), *table.rows))
        sections.append(PrintedSection("entry", harvest_heading(voices[0]), (rows,)))
    return replace(block, head=(*block.head, *phase_lines(voices)), sections=tuple(sections))


def _changes(
    voices: Sequence[Voice],
) -> Iterator[tuple[LaterPhase, Prose, Sequence[PrintedSection]]]:
    for later in later_phases(voices):
        # Alone, or the words about the phases to come would count as changes.
        old, new = (
            replace(each, monster=first_phase(each.monster)) for each in (later.before, later.voice)
        )
        # The summary names the parts that come and go, and need not name their traits as well.
        summary, _ = listed_changes(later, _shared_parts(old, new), _shared_parts(new, old))
        yield later, summary, listed_changes(later, *map(block_of_traits, (old, new)))[1]


def _shared_parts(voice: Voice, other: Voice) -> Block:
    """Returns a phase's block without the traits of the parts that the other phase lacks."""
    shared = {part.name for part in other.parts}
    return block_of_traits(voice, {part.name for part in voice.parts} - shared)


def _run_together(prose: Prose) -> Prose:
    return (Paragraph(between(" ", (each.runs for each in prose))),) if prose else ()


def _under_a_phase(section: PrintedSection, block: Block) -> Iterator[PrintedEntry]:
    """Yields entries whose names say what kind they are, since a phase has but one heading."""
    if section.introduction:
        yield PrintedEntry(section.heading or SECTION_HEADINGS["trait"], section.introduction)
    keyed = tuple(with_key(each, block.style) for each in section.entries)
    section = replace(section, introduction=(), entries=keyed)
    yield from flat_entries(section, section.kind != "trait", block.style)


def _traits(voice: Voice, entries: tuple[PrintedEntry, ...]) -> PrintedSection:
    heading = SECTION_HEADINGS["trait"] if voice.modern else ""
    return PrintedSection("trait", heading, entries=entries)


def _first_trait(voice: Voice) -> PrintedEntry:
    words = (
        f"{voice.subject} starts in this phase, with the statistics above. "
        "A trait or action with phases after its name applies only in those."
    )
    heading = pages.phase_heading(1, voice.monster.phase)
    return PrintedEntry(heading, (Paragraph(say(words)),), is_rule=True)


def _with_keys(block: Block, sections: Iterable[PrintedSection]) -> Block:
    keyed = (
        replace(section, entries=tuple(with_key(each, block.style) for each in section.entries))
        for section in sections
    )
    return replace(block, sections=tuple(keyed))


def _merged(sections: Numbered, phases: int) -> Iterator[PrintedSection]:
    """Yields one section of each kind, in printing order."""
    alike: dict[tuple[str, str], Numbered] = {}
    for number, section in sections:
        alike.setdefault((section.kind, fold(section.heading)), []).append((number, section))
    for kind in SECTION_HEADINGS:
        for numbered in (each for name, each in alike.items() if name[0] == kind):
            introduction = tuple(_introductions(numbered, phases))
            entries = tuple(_entries(numbered, phases))
            yield replace(numbered[0][1], introduction=introduction, entries=entries)


def _introductions(numbered: Numbered, phases: int) -> Iterator[Paragraph]:
    found: dict[Prose, list[int]] = {}
    for number, section in numbered:
        if section.introduction:
            found.setdefault(section.introduction, []).append(number)
    for prose, numbers in found.items():
        if len(numbers) < phases:
            label = Run(f"{capitalize(pages.phase_numbers(numbers))}:", italic=True)
            runs_on = prose[0].kind == "text"
            yield Paragraph(between(" ", (label, prose[0].runs if runs_on else ())))
            prose = prose[runs_on:]
        yield from prose


def _entries(numbered: Numbered, phases: int) -> Iterator[PrintedEntry]:
    found: dict[object, tuple[PrintedEntry, list[int]]] = {}
    twins: Counter[object] = Counter()
    for number, section in numbered:
        for printed in section.entries:
            reading = (printed.name, printed.tags, printed.prose)
            twins[number, reading] += 1
            found.setdefault((reading, twins[number, reading]), (printed, []))[1].append(number)
    for printed, numbers in found.values():
        mark = f"({capitalize(pages.phase_numbers(numbers))})"
        if len(numbers) == phases:
            yield printed
        elif printed.entry:
            yield replace(printed, tags=between(" ", (printed.tags, mark)))
        else:
            yield replace(printed, name=f"{printed.name} {mark}")
