"""What only the preview's Play view says."""

import re

from statblock.wording import fight

SPELLS = "Spells"
OTHER_FIGHT = "Those creatures were in an earlier fight."
NAMES_HELP = [
    re.sub(" {2,}", " — ", line) for line in fight.NAMES_HELP.splitlines() if "show" not in line
]


def uses_left(number: int, most: int, recharge: int | None) -> str:
    if not recharge:
        return f"{number} of {most} left"
    return "ready" if number else f"spent, recharges on {recharge}{'+' * (recharge < 6)}"


def slots_left(level: int, number: int) -> str:
    return f"level {level}, {number} left"


def cost(actions: int) -> str:
    return f"costs {actions}"
