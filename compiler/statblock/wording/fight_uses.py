"""What a fight says of recharges, counted uses, spell slots and legendary actions."""

from collections.abc import Sequence

from statblock.model.english import capitalize, listed, signed
from statblock.model.entry import Spellcasting
from statblock.model.monster import Monster

LEGENDARY_ACTIONS = "legendary actions"
NOT_COUNTED = "Its uses are for each option. To count one, undo and type 'use {name}: OPTION'."
NO_SUCH_OPTION = "{name} does not mention '{option}'. Name the option in the entry's own words."
NEEDS_NO_SLOT = "No slot is spent on {spell}. Leave out the level."
NOTHING_SPENT = "Nothing is spent."
NOTHING_SPENT_ON = "Nothing is spent on '{name}'."
IN_LAIR, NOT_IN_LAIR = "{subject} is in {its} lair.", "{subject} is not in {its} lair."


def slots_name(level: int) -> str:
    return f"level {level} slots"


def counted_name(name: str, uses: int, per: str) -> str:
    return f"{name} ({uses}/{per})"


def option_name(name: str, option: str) -> str:
    return f"{name}: {option}"


def legendary_twin(name: str) -> str:
    return f"{name} (legendary)"


def _faces(recharge: int) -> str:
    return f"{recharge}–6" if recharge < 6 else "6"


def left(name: str, number: int, most: int, recharge: int | None) -> str:
    """Returns "level 1 slots 3/4" or "Fire Breath ready"."""
    return f"{name} {'ready' if number else 'spent'}" if recharge else f"{name} {number}/{most}"


def now_left(name: str, number: int, most: int, recharge: int | None) -> str:
    if not recharge:
        return f"{capitalize(name)}: {number} of {most} left."
    return (
        f"{name} is ready." if number else f"{name} is spent, and recharges on {_faces(recharge)}."
    )


def rolled(name: str, d6: int, recharge: int) -> str:
    if d6 >= recharge:
        return f"{name} recharges: {d6} on the d6."
    return f"{name} does not recharge: {d6} on the d6, and it needs {_faces(recharge)}."


def too_few(name: str, number: int, needed: int, recharge: int | None, more_in_lair: bool) -> str:
    if recharge:
        lack = f"{name} is spent. It recharges on {_faces(recharge)} when its turn starts."
    elif number:
        lack = f"That costs {needed} {name}, with only {number} left."
    else:
        lack = f"{capitalize(name)}: none left."
    lair = " In its lair it has more: 'lair on'." if more_in_lair else ""
    return f"{lack} 'restore {name}' gives {'it' if recharge else 'one'} back.{lair}"


def no_slot(name: str, spell: str, levels: Sequence[int]) -> str:
    if levels:
        return f"{capitalize(name)}: none left. Try 'use {spell} at level {levels[0]}'."
    return f"No slot is left for {spell}. 'restore {name}' gives one back."


def wrong_level(spell: str, own: int, asked: int, levels: Sequence[int]) -> str:
    why = (
        f"{capitalize(spell)} is of level {own}" if asked < own else f"No slot is of level {asked}"
    )
    if not levels:
        return f"{why}. Leave out the level."
    return f"{why}. Cast it at level {listed(list(map(str, levels)), 'or')}."


def casts(monster: Monster, spell: str, level: int | None, how: Spellcasting | None) -> str:
    raised = f" at level {level}" if level else ""
    numbers = f" (save DC {how.dc}, {signed(how.attack)} to hit)" if how else ""
    return f"{capitalize(monster.short_name)} casts {spell}{raised}{numbers}."
