"""What conditions do to a creature's turns and speed, in each edition's rules."""

from statblock.model.base import Style
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.play.state import State, body_of, phase_now

FATAL_EXHAUSTION = 6
_INCAPACITATING = ("paralyzed", "petrified", "stunned", "unconscious")
_HOLDING = ("grappled", "restrained", "paralyzed", "petrified", "unconscious", "immobilized")


def incapacitated_by(state: State) -> list[str]:
    """Returns the conditions that take away its actions."""
    return [name for name in state.conditions if name in ("incapacitated", *_INCAPACITATING)]


def speed_now(feet: int, state: State, rules: Style) -> int:
    if any(name in _HOLDING for name in state.conditions):
        return 0
    if rules == "2024":
        return max(0, feet - 5 * state.exhaustion)
    if "stunned" in state.conditions or state.exhaustion >= 5:
        return 0
    return feet // 2 if state.exhaustion >= 2 else feet


def is_grounded(monster: Monster, state: State, rules: Style) -> bool:
    """Tells whether it has a fly speed, but a condition keeps it from staying in the air."""
    body, speeds = body_of(monster, state), phase_now(monster, state).speeds
    flight = body.first(each for each in speeds if each.name == "fly")
    if not flight or not (feet := body.feet(flight)) or "hover" in plain(flight.note).lower():
        return False
    return (
        "prone" in state.conditions
        or not speed_now(feet, state, rules)
        or (rules == "2024" and bool(incapacitated_by(state)))
    )
