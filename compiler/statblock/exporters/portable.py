"""A monster, and one field of it, as every exporter reads them."""

from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.english import fold
from statblock.model.entry import Entry
from statblock.model.fields import DEFENSE_FIELDS, STORED_FIELDS
from statblock.model.monster import Monster
from statblock.model.prose import Paragraph, Prose, Run, plain
from statblock.rules.phases import every_phase, with_each_phase
from statblock.wording.block import Block, PrintedSection
from statblock.wording.exported_phases import record_block
from statblock.wording.lore import later_lore, secrets_of
from statblock.wording.phase_voices import phase_voices
from statblock.wording.references import with_each_story, without_pages
from statblock.wording.statistics import field_line
from statblock.wording.voice import Voice


class Portable(Struct, frozen=True):
    monster: Monster
    voice: Voice
    block: Block
    """Its words for a tool that knows no parts, pools, phases or tags."""

    @property
    def voices(self) -> list[Voice]:
        """One for each phase."""
        return _voices(self.voice.monster, self.voice.style)

    @property
    def story(self) -> Prose:
        """Its pictures and lore, with those of later phases."""
        return (*self.monster.pictures, *self.monster.lore)

    @property
    def secrets(self) -> Prose:
        """Those of every phase, under their heading."""
        if not any(each.secrets for each in every_phase(self.monster)):
            return ()
        heading, *secrets = secrets_of(self.voices)
        return (Paragraph((Run(plain(heading.runs)),), "heading"), *secrets)

    def voice_of(self, entry: Entry) -> Voice:
        """Returns the voice of the first phase that has the entry."""
        if not self.monster.phases:
            return self.voice
        return next(voice for voice in self.voices if entry in voice.monster.entries)


def portable(monster: Monster, style: Style) -> Portable:
    monster = with_each_story(monster, without_pages)
    monster = _with_later_notes(monster, style) if monster.phases else monster
    # An import makes a tag of each habitat, which need not be printed twice.
    places = {fold(plain(each.text)) for each in monster.habitat}
    tags = tuple(tag for tag in monster.tags if fold(tag) not in places)
    voices = _voices(replace(monster, tags=tags), style)
    return Portable(monster, voices[0], record_block(voices))


def later_phases_alone(monster: Portable) -> list[Portable]:
    """Returns each phase after the first as an ordinary monster."""
    return [portable(phase.monster, monster.voice.style) for phase in monster.monster.phases]


def _voices(monster: Monster, style: Style) -> list[Voice]:
    return phase_voices(monster, style, exported=True)


def _with_later_notes(monster: Monster, style: Style) -> Monster:
    """Returns the monster with the lore, sources and tags of all its phases."""
    phases = every_phase(monster)
    # A picture would give a phase a heading with nothing under it.
    bare = with_each_phase(monster, lambda each: replace(each, image=None))
    return replace(
        monster,
        lore=(*monster.lore, *later_lore(_voices(bare, style))),
        source="; ".join(dict.fromkeys(each.source for each in phases if each.source)),
        tags=tuple(dict.fromkeys(tag for each in phases for tag in each.tags)),
    )


class FieldView(Portable, frozen=True):
    """A monster, with the fields or entry kinds that one row of a mapping names."""

    names: tuple[str, ...]
    """The first is the one whose value it gives."""

    @property
    def stored(self) -> Any:
        """The value in the compiled monster."""
        return attrgetter(STORED_FIELDS[self.names[0]].attribute)(self.monster)

    @property
    def quoted(self) -> str:
        """The words that stand for the value, if there are any."""
        return self.monster.quoted.get(self.names[0], "")

    @property
    def printed(self) -> str:
        """The value as its line prints it."""
        return plain(field_line(self.voice, self.names[0]).text)

    @property
    def words(self) -> str:
        """The printed value for a tool's text field, where a designer's "None" is left empty."""
        words = self.printed
        if self.names[0] in DEFENSE_FIELDS:
            return words
        return "" if words in ("—", "None") else words.replace("−", "-")

    @property
    def sections(self) -> list[PrintedSection]:
        """The sections of these kinds."""
        return [section for section in self.block.sections if section.kind in self.names]
