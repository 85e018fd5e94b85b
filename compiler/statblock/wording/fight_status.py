"""How a fight stands, in words: labels, notes on gauges, and lists."""

from collections.abc import Iterable, Mapping, Sequence

from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import Measure
from statblock.rules.body import Body
from statblock.rules.entries import base_name
from statblock.wording.fight_course import with_remark
from statblock.wording.fight_voice import spoken
from statblock.wording.losses import by_name

NONE_LEFT, EFFECT_AT = "destroyed", "Effect ({place})"
_LABELS = {
    "armor_class": "AC",
    "speeds": "Speed",
    "turns_a_round": "Turns a round",
    "severed": "Cut off",
    "damaged_gear": "Damaged gear",
    "uses": "Uses left",
    "next_phase": "Next phase",
}


def conditions(how_long: Mapping[str, str], exhaustion: int, incapacitated: bool) -> list[str]:
    """Returns the conditions with their time left, and the one that others imply."""
    shown = [
        with_remark(f"{name} {exhaustion}" if name == "exhaustion" else name, time)
        for name, time in how_long.items()
    ]
    return [*shown, "incapacitated"] if incapacitated and "incapacitated" not in how_long else shown


def label(name: str) -> str:
    """Returns the label of a value, which is named by its attribute or its Multiattack."""
    return _LABELS.get(name) or capitalize(name)


def changed(name: str, value: str, before: str) -> str:
    return f"{label(name)} now: {value} (was {before})."


def pool_name(number: int, pools: int) -> str:
    return f"pool {number}" if pools > 1 else "hit points"


def part_note(
    monster: Monster, part: Part, absent: bool, armor: int | None, so_far: int, severed: bool
) -> str:
    """Returns what to know before aiming. `so_far` is this turn's damage toward severing."""
    notes = [
        f"AC {armor}" if armor else "",
        threshold_note(monster.threshold_of(part)),
        f"×{part.damage_multiplier:.3g} damage" if part.damage_multiplier != 1 else "",
    ]
    note = "out of reach" if absent else ", ".join(filter(None, notes))
    if severed:
        return f"{note} one lost this turn".strip()
    if part.sever and so_far:
        return f"{note} {so_far}/{part.sever.damage} damage this turn".strip()
    return note


def threshold_note(threshold: int) -> str:
    return f"threshold {threshold}" if threshold else ""


def pool_note(threshold: int, temporary: int) -> str:
    notes = (f"+{temporary} temporary" if temporary else "", threshold_note(threshold))
    return ", ".join(filter(None, notes))


def health(monster: Monster, death: str, bloodied: bool) -> str:
    if death:
        return f"{spoken(monster, ('dead', 'destroyed'))}: {death}"
    return "bloodied" if bloodied else ""


def measures(body: Body, options: tuple[Measure, ...]) -> str:
    """Lists the speeds or senses that apply. Empty for a monster that never has any."""
    held = filter(None, map(body.first, by_name(options).values()))
    names = (each.name if each.feet is None else f"{each.name} {each.feet} ft." for each in held)
    return (", ".join(names) or "none") if options else ""


def routines(choices: Iterable[Iterable[tuple[int, str]]]) -> str:
    """Lists the routines of a Multiattack, given how often each makes which attack."""
    texts = (" + ".join(f"{n} {base_name(name)}" for n, name in each if n) for each in choices)
    return ", or ".join(dict.fromkeys(filter(None, texts))) or "nothing"


def lasting_lines(
    monster: Monster, scars: Sequence[str], losses: Iterable[tuple[str, str, int]]
) -> list[str]:
    """Returns the lines of a monster file for scars, and for losses by phase, part and number."""
    lines = [f"# Under 'monster {monster.name}':", f"  scars: {', '.join(scars)}"] if scars else []
    for phase, name, number in losses:
        where, indent = (f" in 'phase {phase}'", "      ") if phase else ("", "    ")
        lines += [f"# Under 'part {name}'{where}:", f"{indent}lost: {number}"]
    return lines or [spoken(monster, "{It:has} no scars or losses.")]
