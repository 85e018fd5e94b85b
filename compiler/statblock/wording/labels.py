"""The labels that stand before an attack, a saving throw and each of their outcomes."""

from typing import get_args

from statblock.model.english import title_case
from statblock.model.entry import AttackKind
from statblock.model.vocabulary import ABILITIES
from statblock.wording.block import RoleRun, RunRole


def _label(words: str, role: RunRole, value: str | int = "") -> RoleRun:
    return RoleRun(f"{words}:", italic=True, role=role, value=value)


_ATTACK_NOUNS: dict[RunRole, str] = {
    "weapon attack label": "Weapon Attack",
    "spell attack label": "Spell Attack",
    "attack roll label": "Attack Roll",
}
ATTACK_LABELS = {
    (role, kind): _label(f"{title_case(kind)} {noun}", role, kind)
    for role, noun in _ATTACK_NOUNS.items()
    for kind in get_args(AttackKind)
}
SAVE_LABELS = {
    ability: _label(f"{name} Saving Throw", "save label", ability)
    for ability, name in ABILITIES.items()
}
FIELD_LABELS = {
    "trigger": _label("Trigger", "trigger label"),
    "response": _label("Response", "response label"),
    "hit": _label("Hit", "hit label"),
    "miss": _label("Miss", "miss label"),
    "hit or miss": _label("Hit or Miss", "hit or miss label"),
    "failure": _label("Failure", "failure label"),
    "first failure": _label("First Failure", "nth failure label", 1),
    "second failure": _label("Second Failure", "nth failure label", 2),
    "subsequent failures": _label("Subsequent Failures", "subsequent failures label"),
    "failure by 5": _label("Failure by 5 or More", "failure by label", 5),
    "success": _label("Success", "success label"),
    "failure or success": _label("Failure or Success", "failure or success label"),
}
"""By the name of the field."""
RESPONSE_DASH = RoleRun("Response—", italic=True, role="response label", value="dash")
"""The response's label where another follows at once: "Response—Wisdom Saving Throw:"."""
