"""Rewrites the fields at the head of a monster or a phase."""

import re
from collections.abc import Iterator
from math import log, sqrt

from statblock.diagnostics import Span
from statblock.model.dice import Dice, Roll, format_dice
from statblock.model.english import fold
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS, SKILLS
from statblock.phrases.dice import SIGN, average
from statblock.rules import numbers
from statblock.scaling.armor import armor_edits
from statblock.scaling.edits import Edit, renumbering, replacing
from statblock.scaling.shift import Shift
from statblock.syntax import values as v
from statblock.syntax.tree import Declaration, Field, locate

_MOST_DICE = 1000


def head_edits(layer: Declaration, shift: Shift) -> Iterator[Edit]:
    """Yields what follows from the new scores and rating alone."""
    for field in layer.fields:
        if field.name == "armor class":
            yield from armor_edits(field, shift)
        elif field.name == "abilities" and not field.adds:
            yield from _scores(field, shift)
        elif field.name == "challenge":
            yield replacing(field.span, _challenge(field, shift))
        for number, step in _stated_numbers(field, shift):
            yield from renumbering(number, step)
    for part in layer.members:
        if part.keyword == "part" and (own := part.field("armor class")):
            yield from armor_edits(own, shift, f"{part.name}, {own.name}")


def named_scores(field: Field) -> list[str]:
    return [
        each.ability or usual for each, usual in zip(field.many(v.Score), ABILITIES, strict=False)
    ]


def _scores(field: Field, shift: Shift) -> Iterator[Edit]:
    if shift.scores != shift.old.abilities:
        named = (each for each in ABILITIES if each in named_scores(field))
        yield replacing(field.span, ", ".join(f"{each} {shift.scores[each]}" for each in named))


def _challenge(field: Field, shift: Shift) -> str:
    written, old = field.one(v.WrittenChallenge), shift.old
    words = [str(shift.rating)]
    xp, in_lair = numbers.experience(shift.rating), numbers.lair_experience(shift.rating)
    if old.challenge.lair_xp and not old.legendary_uses.in_lair and xp and in_lair:
        pools = len(old.hit_points.pools) or 1
        words.append(f"(XP {xp * pools:,}, or {in_lair * pools:,} in lair)")
    return " ".join([*words, written.note.at.raw] if written and written.note else words)


def _stated_numbers(field: Field, shift: Shift) -> Iterator[tuple[Span, int]]:
    """Yields each stated number that the rules could give, and what it gains."""
    old = shift.old
    seeing = shift.bonus_step("wis", old.skills.get("perception", shift.before("wis")))
    found: list[tuple[v.Number | None, int]] = []
    for bonus in field.many(v.WrittenBonus):
        ability = (SKILLS | ABILITY_SPELLINGS).get(fold(bonus.name.text))
        step = shift.step("pb")
        if ability:
            usual = shift.before(ability) + (1 + bonus.expertise) * shift.before("pb")
            step = shift.bonus_step(ability, bonus.stated.value if bonus.stated else usual)
        found.append((bonus.stated, step))
        if bonus.note:
            note = locate(field.span, bonus.note.at)
            for other in re.finditer(rf"(?<!\w){SIGN}[0-9]+\b", note.text):
                yield note.slice(other.start(), len(other[0])), step
    for sense in field.many(v.WrittenMeasure):
        if sense.name and fold(sense.name.text) == "passive perception":
            found.append((sense.length, seeing))
    match field.value:
        case v.WrittenInitiative(bonus=v.Number() as number, score=score):
            step = shift.bonus_step("dex", number.value)
            found += [(number, step), (score, step)]
        case v.Number() as number if field.name == "passive perception":
            found.append((number, seeing))
        case v.Number() as number if field.name == "proficiency":
            found.append((number, shift.step("pb")))
    yield from ((locate(field.span, each.at), step) for each, step in found if each)


def toughness_edits(layer: Declaration, shift: Shift, factor: float) -> Iterator[Edit]:
    """Yields the new hit points and damage thresholds."""
    if (field := layer.field("hit points")) and (written := field.one(v.Amount)):
        end = written.note.at.start if written.note else len(field.text)
        if factor != 1 or shift.step("con"):
            span = field.span.slice(0, len(field.text[:end].rstrip()))
            yield replacing(span, _hit_points(new_pool(shift, factor), shift, "!" in span.text))
    owners = {"": layer.field("damage threshold")}
    owners |= {each.name: each.field("damage threshold") for each in layer.members}
    for owner, field in owners.items():
        if field and (number := field.one(v.Number)):
            # A stronger party hits more often as well as harder.
            step = round(number.value * sqrt(factor)) - number.value
            subject = f"{owner}, {field.name}" if owner else field.name
            yield from renumbering(locate(field.span, number.at), step, subject)


def new_pool(shift: Shift, factor: float) -> Roll:
    """Returns the hit points of one pool, for a monster that has some."""
    points = shift.old.hit_points
    wanted = points.pools[0] * factor
    if not points.roll or not points.roll.dice:
        return Roll(max(1, round(wanted)))
    dice = sum(each.count for each in points.roll.dice)
    faces = max(points.roll.dice, key=lambda each: each.faces in shift.hit_dice).faces
    # Hit points that never followed Constitution go on as they were.
    each_die = round(points.roll.bonus / dice) + shift.step("con")

    def roll(count: int) -> Roll:
        rolled = (Dice(count, faces),)
        return Roll(average(rolled, count * each_die), rolled, count * each_die)

    fewest = min(_MOST_DICE - 1, max(1, int(wanted / max(0.5, (faces + 1) / 2 + each_die))))
    return min(map(roll, (fewest, fewest + 1)), key=lambda each: abs(log(each.average / wanted)))


def _hit_points(roll: Roll, shift: Shift, meant: bool) -> str:
    if not roll.dice:
        return str(roll.average)
    (dice,), bare = roll.dice, format_dice(Roll(0, roll.dice))
    if (meant and dice.faces not in shift.hit_dice) or roll.bonus != dice.count * shift.after(
        "con"
    ):
        return f"{roll.average}! ({bare} {roll.bonus:+})"
    return bare
