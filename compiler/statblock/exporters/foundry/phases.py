"""Later phases as active effects, which put a phase's numbers on the sheet when switched on."""

from collections.abc import Callable, Iterator
from typing import Any

from statblock.exporters.foundry.description import as_html
from statblock.exporters.foundry.items import VERSIONS, stable_id
from statblock.exporters.portable import Portable, later_phases_alone
from statblock.exporters.target import Fields
from statblock.model.prose import Paragraph
from statblock.model.slug import slug
from statblock.rules.numbers import proficiency_bonus
from statblock.wording.exports import phase_effect_note
from statblock.wording.pages import phase_heading
from statblock.wording.statistics import rating_of
from statblock.wording.voice import say

_ADD, _OVERRIDE = 2, 5
_CHANGEABLE = (
    *("abilities.", "skills.", "attributes.", "traits.", "resources.leg"),
    *("details.type.", "details.alignment"),
)
# An effect would hold the current hit points still, whatever damage was dealt.
_CURRENT_HIT_POINTS = "attributes.hp.value"


def phase_effects(monster: Portable, system_of: Callable[[Portable], Fields]) -> Iterator[Fields]:
    """Yields an effect for each phase that needs one, switched off.

    Each sets all that has changed since the first phase, so earlier ones may be on or off.
    """
    later = later_phases_alone(monster)
    sheets = [_sheet(each, system_of(each)) for each in (monster, *later)] if later else []
    for number, phase in enumerate(later, 2):
        if changes := list(_changes(sheets[:number])):
            at_zero = monster.monster.phases[number - 2].at_zero
            note = phase_effect_note(phase.monster.hit_points.total if at_zero else None)
            yield {
                "_id": stable_id(slug(monster.monster.name), "phase", phase.monster.phase),
                "name": phase_heading(number, phase.monster.phase),
                "description": as_html((Paragraph(say(note)),)),
                "disabled": True,
                # Low priorities go first, so that a spell's bonus still adds to these numbers.
                "changes": [each | {"priority": number} for each in changes],
                "_stats": VERSIONS,
            }


def _sheet(phase: Portable, system: Fields) -> Fields:
    """Returns each value that an effect can change, by its dotted path."""
    values = {path: value for path, value in _leaves(system) if path.startswith(_CHANGEABLE)}
    del values[_CURRENT_HIT_POINTS]
    # Foundry works this out from the rating before it applies any effect.
    return values | {"attributes.prof": proficiency_bonus(rating_of(phase.monster))}


def _leaves(fields: Fields, path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        yield from _leaves(value, f"{path}{key}.") if type(value) is dict else [(path + key, value)]


def _changes(sheets: list[Fields]) -> Iterator[Fields]:
    """Yields what makes the last sheet of any of the others."""
    for path in dict.fromkeys(path for sheet in sheets for path in sheet):
        values, key = [sheet.get(path) for sheet in sheets], f"system.{path}"
        if any(isinstance(each, list) for each in values):
            lists = [each or [] for each in values]
            for item in dict.fromkeys(item for each in lists for item in each):
                if not all(item in each for each in lists):
                    # A minus sign takes an item out of a set.
                    signed = item if item in lists[-1] else f"-{item}"
                    yield {"key": key, "mode": _ADD, "value": signed}
        elif len(set(values)) > 1:
            yield {"key": key, "mode": _OVERRIDE, "value": _as_text(values[-1])}


def _as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "0" if value is None else str(value)
