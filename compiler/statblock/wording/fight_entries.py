"""What a fight says when the monster uses an entry."""

from collections.abc import Iterable, Sequence

from statblock.diagnostics.suggest import choices
from statblock.model.base import Ability
from statblock.model.english import capitalize, listed, signed
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.vocabulary import ABILITIES
from statblock.wording.voice import Voice

USES = "{subject} uses {name}."
USES_THOUGH = "{It:is} {conditions}, so {it:takes} no actions. If that holds, undo this."
NO_SUCH_ENTRY = "{subject} has no entry called '{name}'."
NO_SUCH_SPELL = "{subject} has no spell called '{name}'. Only a spell takes 'at level'."
ALSO_LEGENDARY = "For the legendary action of that name, undo and type 'use legendary {name}'."
LEFT_OUT = "{name} is spent, so it is left out."
CHOOSE_ROUTINE = "Use each attack in turn: {routines}."
_OUTCOMES = {"failure by 5": "Failure by 5 or more"}


def cannot_use(monster: Monster, name: str, failing: Key, usable: Sequence[str]) -> str:
    needs = listed([f"[{tag.text}]" for tag in Voice(monster).tag_list(failing)])
    others = f" Usable now: {choices(usable)}." if usable else ""
    return f"{name} needs {needs}, which does not hold now.{others}"


def attack_roll(name: str, d20: int, bonus: int | str) -> str:
    verdict = {20: ", a critical hit", 1: ", a miss"}.get(d20, "")
    if isinstance(bonus, str):
        return f"{name}: {d20} on the d20 plus {bonus}{verdict}."
    return f"{name}: {d20 + bonus} to hit ({d20} on the d20, {signed(bonus)}){verdict}."


def saving_throw(name: str, ability: Ability, dc: int | str) -> str:
    against = f"DC {dc}" if isinstance(dc, int) else f"against {dc}"
    return f"{name}: {ABILITIES[ability]} saving throw, {against}."


def outcome(field: str, damage: Iterable[str], words: str) -> str:
    """Tells what one outcome does. It is named by its field, such as `first failure`."""
    label = _OUTCOMES.get(field) or capitalize(field)
    amounts = " plus ".join(filter(None, damage))
    joint = "" if not amounts or words[:1] in ("", ",", ".", ";") else " "
    text = f"{label}: {amounts}{joint}{words}"
    return text if text.endswith((".", "!", "?", "”", "…")) else f"{text}."


def halved(amounts: Iterable[tuple[int, str]]) -> str:
    """Returns half of each type of damage."""
    halves = " plus ".join(f"{amount // 2} {kind}".rstrip() for amount, kind in amounts)
    return f"half, {halves} damage" if halves else "half damage"


def worded(amount: str, kind: str) -> str:
    return f"{amount} {kind} damage"
