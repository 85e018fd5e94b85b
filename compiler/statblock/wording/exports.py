"""The words for a tool that knows no parts, pools or tags: those become traits and remarks."""

from collections.abc import Container, Iterator, Mapping

from msgspec.structs import replace

from statblock.model.base import Ability, Style
from statblock.model.english import title_case
from statblock.model.keys import Key
from statblock.model.prose import Paragraph, plain
from statblock.model.vocabulary import ABILITIES
from statblock.wording.assembly import block_with
from statblock.wording.block import Block, PrintedEntry, PrintedSection
from statblock.wording.body_rules import rule_traits
from statblock.wording.entries import entry_name, entry_sections
from statblock.wording.parts import part_traits
from statblock.wording.states import state_entries
from statblock.wording.voice import Voice, between

OTHERWISE = "otherwise"
CONTINUED = "Continued"
SCORE_ROWS = ("Score", "Mod", "Save")
USE_BUTTON = "Use"
DAMAGE_BUTTONS = {
    "response": "Damage",
    "hit": "Damage on a Hit",
    "miss": "Damage on a Miss",
    "hit or miss": "Damage on a Hit or Miss",
    "failure": "Damage on a Failure",
    "first failure": "Damage on a First Failure",
    "second failure": "Damage on a Second Failure",
    "subsequent failures": "Damage on Subsequent Failures",
    "failure by 5": "Damage on a Failure by 5 or More",
    "success": "Damage on a Success",
    "failure or success": "Damage on a Failure or Success",
}
"""By the name of the outcome's field."""
IMPROVED_INITIATIVE_ADVICE = (
    'In the settings, load it with "Import characters, statblocks, encounters and spells". '
    'The button beside that, "Replace your user data", deletes your library.'
)
HOSTING_ADVICE = (
    "The pictures are files beside the text, and the tool shows only pictures on the web. "
    "Upload each to an image host, and put its address in place of its file name in the text."
)
OBSIDIAN_ADVICE = (
    "To find them in the plugin's bestiary, turn on frontmatter parsing in its settings, "
    'under "Note Parsing".'
)


def attack_button(kind: str) -> str:
    return f"{kind.title()} Attack"


def save_button(ability: Ability) -> str:
    return f"{ABILITIES[ability]} Save"


def damage_button(voice: Voice, outcome: str, key: Key) -> str:
    """Returns "Damage on a Miss", or for terms with a key "Damage on a Hit (Gland)"."""
    return f"{DAMAGE_BUTTONS[outcome]} {title_case(plain(voice.tags(key)))}".strip()


def phase_effect_note(hit_points: int | None) -> str:
    then = f", and set the current hit points to {hit_points:,}" if hit_points else ""
    return f"Switch this on when the phase begins{then}."


def changed_cells(phase: str, start: str, cells: Mapping[str, object]) -> str:
    """Returns what a phase changes in a spreadsheet's row, by the columns' headings."""
    shown = (f"{name} {'none' if cell in (None, '') else cell}" for name, cell in cells.items())
    return f"{phase} ({start}): {'; '.join(shown) or 'the same numbers'}"


def section_note(heading: str) -> str:
    return f"Section: {heading}"


def block_of_traits(voice: Voice, but_parts: Container[str] = ()) -> Block:
    """Returns the block of one phase, with a trait for each part and state, and no harvest."""
    parts = zip(voice.parts, part_traits(voice), strict=True)
    kept = (trait for part, trait in parts if part.name not in but_parts)
    traits = (*rule_traits(voice), *kept, *state_entries(voice))
    return block_with(voice, list(entry_sections(voice)), traits)


def keyed_name(printed: PrintedEntry) -> str:
    """Returns the name with its key and without its limit: "Tail Spike (Tail)". It may be empty."""
    name = printed.entry.name if printed.entry else printed.name
    return name and f"{name} {title_case(plain(printed.tags))}".strip()


def named_entries(section: PrintedSection, style: Style) -> Iterator[tuple[str, PrintedEntry]]:
    """Yields each entry after its keyed name. One that has none is numbered: "Lair Action 2"."""
    for number, printed in enumerate(section.entries, 1):
        name = keyed_name(printed) or f"{section.kind.title()} {number}"
        yield name, _renamed(printed, name, style)


def flat_entries(section: PrintedSection, as_traits: bool, style: Style) -> Iterator[PrintedEntry]:
    """Yields the introduction and the entries. As traits, their names say where they belong."""
    if section.introduction:
        yield PrintedEntry(section.heading if as_traits else "", section.introduction)
    label = section.heading if section.kind == "entry" else section.kind.title()
    for name, entry in named_entries(section, style):
        is_moved = as_traits and keyed_name(entry)
        yield _renamed(entry, f"{name} ({label})", style) if is_moved else entry


def _renamed(printed: PrintedEntry, name: str, style: Style) -> PrintedEntry:
    return replace(printed, name=entry_name(printed.entry, name, style) if printed.entry else name)


def with_key(printed: PrintedEntry, style: Style) -> PrintedEntry:
    """Returns the entry with its key in its name, or if it has none, before its words."""
    if name := keyed_name(printed):
        return _renamed(printed, name, style)
    first, *rest = printed.prose or (Paragraph(),)
    opening = replace(first, runs=between(" ", (printed.tags, first.runs)))
    return replace(printed, prose=(opening, *rest))
