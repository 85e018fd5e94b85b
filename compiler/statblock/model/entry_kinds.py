"""The table of entry kinds: each is declared here once, for every stage to read."""

from typing import Literal

from msgspec import Struct

# The type checker and the schema need the keywords spelled out. A test holds them to the table.
SectionKind = Literal[
    "trait",
    "action",
    "bonus action",
    "reaction",
    "legendary action",
    "mythic action",
    "entry",
    "lair action",
    "regional effect",
]


class EntryKind(Struct, frozen=True):
    keyword: SectionKind
    heading: str
    """What its section is called, in print and after `section`."""
    of_lair: bool = False
    """Whether it is something that the surroundings do. Such an entry needs no name."""
    is_legendary: bool = False
    """Whether taking one spends the monster's legendary actions."""


ENTRY_KINDS = (
    EntryKind("trait", "Traits"),
    EntryKind("action", "Actions"),
    EntryKind("bonus action", "Bonus Actions"),
    EntryKind("reaction", "Reactions"),
    EntryKind("legendary action", "Legendary Actions", is_legendary=True),
    EntryKind("mythic action", "Mythic Actions", is_legendary=True),
    EntryKind("entry", ""),
    EntryKind("lair action", "Lair Actions", of_lair=True),
    EntryKind("regional effect", "Regional Effects", of_lair=True),
)
"""In the order they print. A designer's own sections stand where "entry" does."""

SECTION_HEADINGS = {kind.keyword: kind.heading for kind in ENTRY_KINDS}
LAIR_SECTIONS = tuple(kind.keyword for kind in ENTRY_KINDS if kind.of_lair)
LEGENDARY_SECTIONS = tuple(kind.keyword for kind in ENTRY_KINDS if kind.is_legendary)


def standard_section(heading: str) -> SectionKind | None:
    """Finds the standard section with this heading, in the singular or the plural."""
    wanted = heading.casefold().removesuffix("s")
    return next((kind for kind in SECTION_HEADINGS if kind == wanted != "entry"), None)
