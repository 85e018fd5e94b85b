"""Writes the source of a new monster, with comments on what to change."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, islice
from math import ceil
from pathlib import Path
from string import Template

from statblock.anatomy.sketch import Sketch
from statblock.diagnostics import Diagnostic, Report, Source
from statblock.importers.readers.compiled.entries import step_source
from statblock.model.english import noun_forms
from statblock.model.entry import Step
from statblock.package_data import read_data
from statblock.pipeline import compile_files
from statblock.project.authoring.rewrite import formatted
from statblock.resolve.codes import HEAVY_PARTS
from statblock.resolve.sources import MemorySources
from statblock.rules.baselines import BASELINES, BaselineFit, fit_baseline

_PATH = Path("new.mon")
_BLAST_IN_ROUNDS = 1.4


def draft(
    name: str, rating: Fraction, size: str, parts: list[Sketch], boss: bool = False
) -> tuple[str, list[Diagnostic]]:
    """Returns the text, and whatever the compiler has against it, such as an impossible name."""
    for spares_body in (False, True):
        text = "\n".join(_lines(name, rating, size, parts, spares_body)) + "\n"
        text += _boss(rating, parts) if boss else ""
        text = formatted(Source(_PATH, text), Report()) or text
        found = compile_files([_PATH], MemorySources({str(_PATH): text})).diagnostics
        if all(each.code != HEAVY_PARTS.name for each in found):
            break
    return text, found


def _lines(
    name: str, rating: Fraction, size: str, parts: list[Sketch], spares_body: bool
) -> Iterator[str]:
    usual, numbers = BASELINES[rating], fit_baseline(rating, size)
    yield (
        f"# Usual at challenge {rating}: AC {usual.armor_class}, {usual.hit_points} hit points, "
        f"+{usual.attack_bonus} to hit, {usual.damage_per_round} damage a round."
    )
    yield "# Change anything. A line that starts with # is a comment, and is not printed."
    yield f"monster {name}"
    yield f"  {size} monstrosity, unaligned"
    armor = " (natural armor)" if usual.armor_class > 10 else ""
    yield f"  armor class: {usual.armor_class}{armor}"
    if dice := numbers.hit_dice:
        yield "  # Constitution is added for you."
        yield f"  hit points: {dice.count}d{dice.faces}"
    else:
        yield "  # A plain number, because no hit dice of this size come near it."
        yield f"  hit points: {usual.hit_points}"
    wings = [each for each in parts if each.flies]
    yield f"  speed: 30 ft., fly 60 ft.{_key(wings)}" if wings else "  speed: 30 ft."
    yield "  # Attack rolls, damage and hit points follow these scores."
    strength, constitution = 10 + 2 * numbers.strength, 10 + 2 * numbers.constitution
    yield f"  abilities: str {strength}, dex 10, con {constitution}, int 6, wis 12, cha 8"
    yield "  senses: darkvision 60 ft."
    yield f"  challenge: {rating}"
    for part in parts:
        yield ""
        if part is parts[0]:
            yield "  # A part can be aimed at. What names it in [brackets] is lost with it."
        yield f"  part {part.name}"
        yield from (f"    {line}" for line in part.fields())
        if spares_body:
            yield "    # The parts outweigh the body, so their damage does not come off it."
            yield "    transfer: none"
    yield from _actions(numbers, parts)


def _actions(numbers: BaselineFit, parts: list[Sketch]) -> Iterator[str]:
    attacks = {"Bite": ("piercing", "")}
    for part in parts:
        if part.attack:
            attacks[part.attack[0]] = part.attack[1], _key([part])
    if numbers.attacks > 1:
        if len(attacks) == 1:
            attacks["Slam"] = "bludgeoning", ""
        routine = Counter(["Bite", *islice(cycle([*attacks][1:]), numbers.attacks - 1)])
        steps = (step_source(Step(name, count)) for name, count in routine.items())
        yield from ("", "  action Multiattack", f"    attacks: {' + '.join(steps)}")
    for name, (damage_type, key) in attacks.items():
        yield from ("", f"  action {name}{key}", "    melee: str, reach 5 ft.")
        yield f"    hit: {numbers.damage.count}d{numbers.damage.faces} + str {damage_type}"


def _boss(rating: Fraction, parts: list[Sketch]) -> str:
    """Returns the lines that give a monster a wind-up, a weak point and a second phase."""
    taken = {form for each in parts for form in noun_forms(each.name)}
    # The blast takes two turns and may catch only one character, so it must beat a round's damage.
    damage = _BLAST_IN_ROUNDS * BASELINES[rating].damage_per_round
    faces = 6 if damage < 70 else 10
    return Template(read_data("templates", "new-boss.txt")).substitute(
        core=next(it for it in ("core", "weak spot", "exposed core") if it not in taken),
        blast=f"{ceil(2 * damage / (faces + 1))}d{faces}",
    )


def _key(parts: list[Sketch]) -> str:
    return f" [{', '.join(each.name for each in parts)}]"
