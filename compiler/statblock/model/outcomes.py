"""The outcomes of an entry and of a save, by the names of their fields."""

from collections.abc import Iterable

from statblock.model.entry import Entry, Outcome, Save
from statblock.model.fields import ATTACK_OUTCOMES, SAVE_OUTCOMES


def attack_outcomes(entry: Entry) -> dict[str, Outcome]:
    """Returns those that the entry's attack has, in the order they print."""
    return _given(entry, ATTACK_OUTCOMES)


def save_outcomes(save: Save) -> dict[str, Outcome]:
    """Returns those that the save has, in the order they print."""
    return _given(save, SAVE_OUTCOMES)


def _given(owner: Entry | Save, fields: Iterable[str]) -> dict[str, Outcome]:
    found = {name: getattr(owner, name.replace(" ", "_")) for name in fields}
    return {name: outcome for name, outcome in found.items() if outcome is not None}
