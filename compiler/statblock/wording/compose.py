"""Puts a monster's whole block together: its first phase, the later ones, and its harvest."""

from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.model.monster import Monster
from statblock.model.prose import Prose, plain_prose
from statblock.rules.phases import every_phase, with_each_phase
from statblock.wording.assembly import in_metric, single_block, single_lore
from statblock.wording.block import Block, PrintedSection
from statblock.wording.entries import entry_prose
from statblock.wording.harvest import harvest_heading
from statblock.wording.lore import later_lore
from statblock.wording.metric import metric_prose
from statblock.wording.phase_harvest import whole_harvest
from statblock.wording.phase_voices import phase_voices
from statblock.wording.phases import phase_lines, phase_sections
from statblock.wording.voice import Voice


def word_block(monster: Monster, style: Style = "2014", units: Units = "imperial") -> Block:
    """Returns the block as it is printed."""
    voices = phase_voices(monster, style, units)
    block = single_block(voices[0])
    sections = [*block.sections, *phase_sections(voices)]
    if table := whole_harvest(voices):
        sections.append(PrintedSection("harvest", harvest_heading(voices[0]), table=table))
    block = replace(
        block,
        head=(*block.head, *phase_lines(voices)),
        sections=tuple(sections),
        lore=(*block.lore, *later_lore(voices)),
        source="; ".join(
            dict.fromkeys(each.source for each in every_phase(monster) if each.source)
        ),
    )
    return in_metric(block) if units == "metric" else block


def printed_lore(monster: Monster, style: Style, units: Units) -> Prose:
    """Returns the lore of every phase."""
    voices = phase_voices(monster, style, units)
    return (*single_lore(voices[0]), *later_lore(voices))


def with_entry_texts(
    monster: Monster, style: Style, units: Units, first_release: bool = False
) -> Monster:
    """Returns the monster with each entry's `text` worded in this style and these units."""

    def worded(phase: Monster) -> Monster:
        voice = Voice(phase, style, units, first_release=first_release)
        entries = []
        for entry in phase.entries:
            prose = entry_prose(voice, entry)
            prose = metric_prose(prose) if units == "metric" else prose
            entries.append(replace(entry, text=plain_prose(prose)))
        return replace(phase, entries=tuple(entries), style=style, units=units)

    return with_each_phase(monster, worded)
