"""Scars, damaged gear, and what a second scar cuts off."""

import re

from statblock.model.english import fold, noun_forms
from statblock.model.monster import Monster
from statblock.play.commands import Mend
from statblock.play.damage import Struck, check_vitals, destroy
from statblock.play.state import Refused, State, survivors
from statblock.play.step import Step

_EXTREMITIES = {"hand", "arm", "foot", "leg", "eye", "ear", "nose"}


def noun_of(place: str) -> str:
    """ "arm" for "left upper arm"."""
    return re.sub(r"^((right|left|upper|lower) )+", "", place)


def is_extremity(place: str) -> bool:
    return noun_of(place) in _EXTREMITIES


def leave_scar(step: Step, place: str, consequence: str, struck: Struck | None) -> None:
    state, options = step.state, step.fight.options
    if options.equipment and place not in (*state.damaged_gear, *state.scars):
        step.change(damaged_gear=(*state.damaged_gear, place))
        step.tell(
            "scar",
            f"The gear there takes the scar (optionally −1 AC or attack) until 'repair {place}'.",
        )
        return
    step.change(scars=(*state.scars, place))
    again, lasting = place in state.scars, f" {consequence}." * bool(consequence)
    step.tell("scar", f"{'Another scar' if again else 'Scar'}: {place}.{lasting}")
    if re.match(r"(death|it dies|dies|dead)\b", consequence, re.IGNORECASE):
        step.die(f"the scar on its {place} is fatal")
    elif again and options.severing:
        _cut_off(step, place, struck)


def _cut_off(step: Step, place: str, struck: Struck | None) -> None:
    # A second scar on the nose costs the nose, not the head that took the damage.
    if struck and (
        step.fight.options.crits in ("d10", "2d6")
        or place == fold(step.label(*struck))
        or noun_of(place) in noun_forms(struck[0].name)
    ):
        part, index = struck
        if step.state.members[part.name][index]:
            destroy(step, part, index, "Cut off")
            check_vitals(step)
    elif is_extremity(place) and place not in step.state.severed:
        step.change(severed=(*step.state.severed, place))
        step.tell("destroyed", f"Cut off: {place}.")


def mend(step: Step, command: Mend) -> None:
    gear = command.what == "gear"
    places = list(step.state.damaged_gear if gear else step.state.scars)
    what = "damaged gear" if gear else "scar"
    if command.place not in places:
        others = f"There is at: {', '.join(places)}." if places else "There is none anywhere."
        raise Refused(f"There is no {what} at '{command.place}'. {others}")
    places.remove(command.place)
    step.change(**{"damaged_gear" if gear else "scars": tuple(places)})
    step.tell("scar", f"Mended: the {what} at its {command.place}.")


def lasting_losses(monster: Monster, state: State) -> dict[str, int]:
    """How many of its declared members each part is short of."""
    short = {part.name: part.count - survivors(state.members[part.name]) for part in monster.parts}
    return {name: number for name, number in short.items() if number > 0}


def lasting_lines(monster: Monster, state: State) -> list[str]:
    """The lines of a monster file that bring it back as it is now, if it needs any."""
    lines = []
    if state.scars:
        lines += [f"# Under 'monster {monster.name}':", f"  scars: {', '.join(state.scars)}"]
    for name, number in lasting_losses(monster, state).items():
        lines += [f"# Under 'part {name}':", f"    lost: {number}"]
    return lines or ["It has no scars or losses."]
