"""What each part yields after the fight: a table for the GM, or traits for an export."""

from statblock.model.english import title_case
from statblock.model.part import Harvest, Part
from statblock.model.prose import Paragraph, Run, Text
from statblock.model.vocabulary import ABILITIES, SKILLS
from statblock.wording.block import LineBreak, PrintedEntry, Table
from statblock.wording.losses import is_many
from statblock.wording.parts import counted_tag, filled_table
from statblock.wording.voice import Voice, between, capitalized, ended, say, whole

_ABILITY_NAMES = {str(ability): name for ability, name in ABILITIES.items()}


def harvest_heading(voice: Voice) -> str:
    return "Salvage" if voice.is_object else "Harvest"


def harvest_table(voice: Voice) -> Table | None:
    """Returns the table, or None if no part that is left yields anything."""
    parts = _harvested(voice)
    columns = {
        voice.part_noun.capitalize(): [counted_tag(voice, part) for part in parts],
        "Check": [say(check_words(voice, part.harvest) if part.harvest else "") for part in parts],
        "Yields": list(map(_yields, parts)),
    }
    return filled_table(columns) if parts else None


def harvest_entries(voice: Voice) -> tuple[PrintedEntry, ...]:
    """Returns a trait for each row of the table, for a tool that has no tables."""
    entries = []
    for part in _harvested(voice):
        check = f"Needs a {check_words(voice, part.harvest)} check." if part.harvest else ""
        name = f"{harvest_heading(voice)} ({title_case(whole(part))})"
        words = between(" ", (check, _yields(part)))
        entries.append(PrintedEntry(name, (Paragraph(words),), is_rule=True))
    return tuple(entries)


def check_words(voice: Voice, harvest: Harvest) -> str:
    """Returns "DC 15 Arcana"."""
    check = harvest.check
    name = title_case(check) if check in SKILLS else _ABILITY_NAMES.get(check) or voice.title(check)
    return f"DC {harvest.dc} {name}"


def _harvested(voice: Voice) -> list[Part]:
    return [part for part in voice.parts if part.has_loot or part.harvest]


def _yields(part: Part) -> Text:
    cases = {
        "": part.loot,
        "If intact:": part.loot_if_intact,
        "If destroyed:": part.loot_if_destroyed,
    }
    if is_many(part):
        labels = ("Each:", "Each intact:", "Each destroyed:")
        cases = dict(zip(labels, cases.values(), strict=True))
    lines = [
        between(" ", (Run(label, italic=True), ended(capitalized(loot))))
        for label, loot in cases.items()
        if loot
    ]
    return say(*(each for line in lines for each in (LineBreak(), line)))[1:]
