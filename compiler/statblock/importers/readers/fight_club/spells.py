"""The app keeps a monster's spells and slots beside its Spellcasting trait, not in it."""

import re
from collections.abc import Mapping

from statblock.importers.allowance import refuse_many_spells
from statblock.importers.record import Record
from statblock.model.english import fold, ordinal


def place_spells(record: Record, spells: list[str], slots: str, levels: Mapping[str, int]) -> None:
    """`levels` holds the level of each spell that the same file defines."""
    refuse_many_spells(len(spells))
    said = fold(" ".join(f"{entry.name} {entry.text}" for entry in record.entries))
    if not re.fullmatch(r"[\d, ]*", slots):
        record.unplaced.append(f"Spell slots: {slots}")
        slots = ""
    counts = _slots_by_level(slots)
    unfinished = next(
        (
            entry
            for entry in record.entries
            if "spellcasting" in entry.name.casefold() and entry.text.endswith(":")
        ),
        None,
    )
    if unfinished and spells and all(spell.casefold() in levels for spell in spells):
        unfinished.text += "".join(f"\n{line}" for line in _spell_lines(spells, counts, levels))
        return
    if unfinished and spells:
        unfinished.text += "\n" + ", ".join(spells).lower()
    elif unsaid := [spell for spell in spells if fold(spell) not in said]:
        record.unplaced.append(f"Spells: {', '.join(unsaid)}")
    if counts and "slot" not in said:
        listed = ", ".join(_level_label(level, count) for level, count in counts.items())
        record.unplaced.append(f"Spell slots: {listed}")


def _slots_by_level(slots: str) -> dict[int, int]:
    """The app counts cantrips first. Some files start at 1st level and end with a comma."""
    counts = map(int, re.findall(r"\d{1,3}", slots)[:10])
    first = 1 if slots.endswith(",") else 0
    return {level: count for level, count in enumerate(counts, first) if level and count}


def _spell_lines(spells: list[str], counts: dict[int, int], levels: Mapping[str, int]) -> list[str]:
    by_level: dict[int, list[str]] = {level: [] for level in counts}
    for spell in spells:
        by_level.setdefault(levels[spell.casefold()], []).append(spell.lower())
    return [
        f"{_level_label(level, counts.get(level, 0))}: {', '.join(names) or '—'}"
        for level, names in sorted(by_level.items())
    ]


def _level_label(level: int, slots: int) -> str:
    if not level:
        return "Cantrips (at will)"
    count = f" ({slots} slot{'s' * (slots != 1)})" if slots else ""
    return f"{ordinal(level)} level{count}"
