"""The printed block: every word chosen, nothing laid out. Each renderer starts from this."""

from typing import Literal

from msgspec import Struct

from statblock.model.base import Style
from statblock.model.entry import Entry
from statblock.model.prose import Prose, Run, Text

RunRole = Literal[
    "weapon attack label",
    "spell attack label",
    "attack roll label",
    "to-hit",
    "distance",
    "hit label",
    "damage",
    "save label",
    "save",
    "dc",
    "failure label",
    "success label",
    "failure or success label",
    "trigger label",
    "response label",
    "miss label",
    "hit or miss label",
    "nth failure label",
    "subsequent failures label",
    "failure by label",
    "worded to-hit",
    "worded dc",
    "worded damage",
]


class Tag(Run, frozen=True):
    """One test of a key, printed as a label."""

    part_number: int | None = None
    """Which part it speaks of, so that each can have its color."""
    negative: bool = False


class LineBreak(Run, frozen=True):
    """A space after which a page starts a new line."""

    text: str = " "


class RoleRun(Run, frozen=True, kw_only=True):
    """Generated words that say what they mean, so that no later stage has to read them."""

    role: RunRole
    value: str | int = ""
    """An attack's kind, a save's ability, the dice of damage, or the number of a bonus or a DC."""


class Line(Struct, frozen=True):
    label: str
    text: Text
    field: str = ""
    """The name of the field that it prints, or an id of its own, such as "lost parts"."""


class Score(Struct, frozen=True):
    label: str
    score: int
    modifier: str
    save: str


class PrintedEntry(Struct, frozen=True):
    name: str
    """With its limit."""
    prose: Prose
    tags: Text = ()
    is_rule: bool = False
    """Worded by the compiler, for a multipart or paragon monster."""
    entry: Entry | None = None
    """The entry that it prints. None for one that the compiler made up."""


class Table(Struct, frozen=True):
    headings: tuple[str, ...]
    rows: tuple[tuple[Text, ...], ...]
    notes: tuple[Text, ...] = ()
    """For each row, a line to print under it."""


class PrintedSection(Struct, frozen=True):
    kind: str
    """An entry keyword, "parts", "states", "harvest", "phase" or "phase statistics"."""
    heading: str
    introduction: Prose = ()
    entries: tuple[PrintedEntry, ...] = ()
    table: Table | None = None
    phase: int = 0
    """The number of the later phase that it belongs to, from 2."""
    head: "Block | None" = None
    """A later phase's statistics. `introduction` says the same, for a template that knows none."""


class Block(Struct, frozen=True):
    name: str
    style: Style
    subtitle: str
    head: tuple[Line, ...]
    initiative: Line | None
    """In the 2024 style, where it shares the first line."""
    scores: tuple[Score, ...]
    details: tuple[Line, ...]
    sections: tuple[PrintedSection, ...]
    lore: Prose
    source: str
