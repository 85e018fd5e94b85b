"""The one shape that every reader fills: a stat block in the words that a book would print.

Text is plain, except for `*italic*` and `**bold**`; a star or backslash that is meant literally has
a backslash before it. In an entry's text and in lore, each line is a paragraph, a list item that
begins "- ", or a table row between bars. There is no HTML, entity, tag or hard wrap.
"""

import re

from msgspec import Struct, structs

from statblock.model.base import Ability
from statblock.model.entry_kinds import SectionKind
from statblock.model.fields import ITEM_LISTS

DAMAGED_WORD = re.compile(r"\w{0,40}[\ufffd\ue000-\uf8ff][\w\ufffd\ue000-\uf8ff]*")
"""A glyph that its font does not name is copied as U+FFFD, or as a private character."""


class RecordEntry(Struct):
    section: SectionKind
    name: str
    """With any limit as printed and no closing dot: "Fire Breath (Recharge 5-6)". Never marked up.
    Only a lair action or a regional effect may have none."""
    text: str
    heading: str = ""
    """For the section "entry", the heading that it stands under, such as "Villain Actions"."""
    key: str = ""
    """Such as "[tail]". Only our own JSON has keys."""
    fields: dict[str, tuple[str, str]] = {}
    """From our own JSON, by label: the start of a value in the language, and the words after it."""
    prose: str = ""
    """What follows those fields. `text` is still the whole entry as it prints."""


class RecordMember(Struct):
    """A part or a state. Only our own JSON has them, so its fields are already in the language."""

    keyword: str
    name: str
    fields: dict[str, str]
    key: str = ""
    count: int = 1
    text: str = ""


class RecordPhase(Struct):
    """A later phase. Only our own JSON has them."""

    name: str
    begins: str
    """In the language."""
    transition: str
    new_parts: tuple[str, ...]
    """The parts that start whole in it."""
    record: "Record"
    """The whole monster in this phase."""


class Record(Struct, kw_only=True):
    """One monster as its source prints it. An empty string means that the source does not say."""

    where: str
    """Within its file: "line 12" or "record 3"."""
    name: str
    size: str = ""
    type: str = ""
    alignment: str = ""
    armor_class: str = ""
    """14 (natural armor)"""
    initiative: str = ""
    """+5 (15)"""
    hit_points: str = ""
    """68 (8d10 + 24)"""
    damage_threshold: str = ""
    speed: str = ""
    """30 ft., fly 50 ft. (hover)"""
    abilities: dict[Ability, int] = {}
    saves: str = ""
    """Dex +5, Con +6. Only those that differ from the bare modifier, or that the source lists."""
    skills: str = ""
    vulnerabilities: str = ""
    resistances: str = ""
    immunities: str = ""
    """May end with conditions after a semicolon, as the 2024 style prints them."""
    condition_immunities: str = ""
    lists: dict[str, str] = {}
    """The plain lists other than languages, by field: {"gear": "Longsword, Shield"}."""
    senses: str = ""
    """darkvision 60 ft., passive Perception 11"""
    languages: str = ""
    challenge: str = ""
    """3, or 1/4 (50 XP), or 17 (XP 18,000, or 20,000 in lair; PB +6)"""
    proficiency: str = ""
    """+2"""
    role: str = ""
    own_lines: dict[str, str] = {}
    """The labelled lines that the language has no field for: {"Crew": "40"}."""
    legendary_uses: str = ""
    """3, or 3 (4 in lair). May be left empty where the section's introduction says it."""
    entries: list[RecordEntry] = []
    introductions: dict[str, str] = {}
    """By heading, such as "Legendary Actions": the prose before that section's entries."""
    lore: str = ""
    lore_headings: set[str] = set()
    """The lines of the lore, each all in bold, that the source sets as headings."""
    lore_is_markdown: bool = False
    """Whether its lines that begin "#", ">" or "---" are headings, boxes and rules."""
    stories: dict[str, list[str]] = {}
    """From our own JSON: the rows of source under `lore` and under `secrets`."""
    source: str = ""
    """The book, page and licence, as far as the input gives them."""
    tags: list[str] = []
    """Environments, groups and the like."""
    called: str = ""
    """If empty, it is inferred from the entries."""
    paragon: str = ""
    members: list[RecordMember] = []
    phases: list[RecordPhase] = []
    written: dict[str, list[str]] = {}
    """From our own JSON, by field: values in the language, in place of any printed words."""
    scars: list[str] = []
    has_keys: bool = False
    """Whether square brackets in the lines above are keys."""
    unplaced: list[str] = []
    """Content that has no place above. It is kept as comments and listed in the report."""
    doubts: list[str] = []
    """What the reader may have got wrong, each with its place and what to check."""
    remarks: list[str] = []
    """What was left out and needs no action, such as a picture's link. The summary omits these."""
    lost_letters: dict[str, list[str]] = {}
    """The places of each word that matches `DAMAGED_WORD`, where the source has lines."""
    page: int = 0
    line_number: int = 0
    """Of its name. Either is 0 where the format has none."""

    def line(self, field: str) -> str:
        """Returns the words of a field of the language, or nothing if it is not held as words."""
        words = self.lists.get(field) or getattr(self, field.replace(" ", "_"), "")
        return words if isinstance(words, str) else ""

    def set_line(self, field: str, words: str) -> None:
        """Stores the words of a field of the language."""
        if field not in ITEM_LISTS or field == "languages":
            setattr(self, field.replace(" ", "_"), words)
        elif words:
            self.lists[field] = words

    def length(self) -> int:
        """Counts the characters of all its text."""
        texts = [value for value in structs.astuple(self) if isinstance(value, str)]
        texts += [*self.lists.values(), *self.introductions, *self.introductions.values()]
        texts += [*self.own_lines, *self.own_lines.values()]
        texts += [text for entry in self.entries for text in (entry.name, entry.text)]
        return sum(map(len, [*texts, *self.tags, *self.unplaced]))


class BrokenRecord(Struct):
    """A record that could not be read. The batch goes on without it."""

    where: str
    name: str
    problem: str
    """One sentence for a designer: what is wrong, and if possible what to do."""
    page: int = 0
    line_number: int = 0
