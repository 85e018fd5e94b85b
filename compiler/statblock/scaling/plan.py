"""All the edits that take one source to a rating, for any factors of toughness and damage."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

from msgspec.structs import replace

from statblock.model.base import Ability
from statblock.model.monster import Monster, usual_short_name
from statblock.rules.baselines import BASELINES, usual_attacks
from statblock.rules.numbers import RATINGS, modifier, proficiency_bonus
from statblock.rules.phases import every_phase
from statblock.scaling.amounts import Factors, amount_edits
from statblock.scaling.edits import Edit, renumbering, replacing
from statblock.scaling.figures import Figures, Leftover
from statblock.scaling.head import head_edits, named_scores, toughness_edits
from statblock.scaling.reading import figures_of
from statblock.scaling.routines import Routine, longer_routine, new_routine
from statblock.scaling.scores import rescored
from statblock.scaling.shift import Shift, Term
from statblock.syntax import values as v
from statblock.syntax.tree import Declaration

_SUFFIX = re.compile(r"(?<=\S)(?: ?\(CR ?[0-9/]{1,4}\))+$", re.IGNORECASE)
_DICE = re.compile(r"[0-9]*d[0-9]")
_WORTH_MORE_ATTACKS = 2
"""The factor of damage from which it is spread over more attacks."""
_IN_WORDS = ("armor class", "hit points", "initiative", "saves", "skills", "senses", "proficiency")


def scaled_name(name: str, rating: Fraction) -> str:
    return f"{_SUFFIX.sub('', name)} (CR {rating})"


def moved(rating: Fraction, steps: int) -> Fraction:
    return RATINGS[min(len(RATINGS) - 1, max(0, RATINGS.index(rating) + steps))]


def steps_between(rating: Fraction, other: Fraction) -> int:
    return RATINGS.index(other) - RATINGS.index(rating)


class Plan:
    def __init__(
        self, declaration: Declaration, monster: Monster, start: Fraction, target: Fraction
    ) -> None:
        self._declaration, self._monster = declaration, monster
        self._start, self._target = start, target
        self._layers: list[tuple[Declaration, Shift]] = []
        self._figures: list[tuple[Figures, Shift]] = []
        used: set[Ability] = set()
        in_damage: set[Term] = set()
        for layer, form in zip(
            (declaration, *declaration.phases), every_phase(monster), strict=True
        ):
            found = list(figures_of(layer, form))
            used = used.union(*(each.used for each in found))
            in_damage |= {of for each in found for it in each.amounts for _, of in it.terms}
            shift = self._shift(layer, form, used, in_damage)
            self._layers.append((layer, shift))
            self._figures += ((each, shift) for each in found)
        self._settled = [*self._naming(), *self._derived()]

    def _shift(
        self, layer: Declaration, form: Monster, used: set[Ability], in_damage: set[Term]
    ) -> Shift:
        old, new = BASELINES[self._start], BASELINES[self._target]
        gain = proficiency_bonus(self._target) - proficiency_bonus(self._start)
        accuracy = new.attack_bonus - old.attack_bonus
        moving: set[Ability] = {"con", *used}
        steps = dict.fromkeys(moving, accuracy - gain)
        if (damage := new.damage_per_round / old.damage_per_round) < 1:
            # A great modifier would leave no room for dice.
            for name in used & in_damage:
                was = modifier(form.abilities[name])
                steps[name] = min(steps[name], round(was * sqrt(damage)) - was)
        scores, rating = rescored(form.abilities, form.size, steps), self._target
        proficiency = form.challenge.proficiency_bonus + gain
        before = self._layers[-1][1] if self._layers else None
        if before:
            # A phase inherits the scores that it does not state, and adds to them as it did.
            stated = (it for it in layer.fields if it.name == "abilities" and not it.adds)
            named = {name for field in stated for name in named_scores(field)}
            scores |= {
                name: max(1, score + before.scores[name] - before.old.abilities[name])
                for name, score in form.abilities.items()
                if name not in named
            }
            own = min(RATINGS[-1], Fraction(form.challenge.rating or self._start))
            rating = moved(own, steps_between(self._start, self._target))
        layers = (layer, *(each for each, _ in self._layers))
        if not any((it := each.field("proficiency")) and it.one(v.Number) for each in layers):
            proficiency = proficiency_bonus(rating)
        armor = new.armor_class - old.armor_class
        shift = Shift(form, rating, scores, max(1, proficiency), accuracy, armor)
        # A number that no ability gives keeps its distance from those that one does, unless they
        # fall only for the sake of damage.
        furthest = max(map(shift.step, sorted(used)), key=abs, default=0)
        furthest = max(furthest, min(0, accuracy - gain))
        return replace(shift, accuracy=gain + furthest) if used else shift

    def _naming(self) -> Iterator[Edit]:
        own, name = self._declaration, self._monster.name
        lines = [scaled_name(name, self._target)]
        if not own.field("called"):
            lines.append(f"  called: {usual_short_name(_SUFFIX.sub('', name))}")
        if not own.field("challenge"):
            lines.append(f"  challenge: {self._target}")
        yield replacing(own.name_span, lines[0])
        # Nothing may come before the type line.
        end = own.fields[0].lines[-1].span.end
        yield Edit(end, end, "".join(f"\n{each}" for each in lines[1:]))

    def _derived(self) -> Iterator[Edit]:
        for layer, shift in self._layers:
            yield from head_edits(layer, shift)
        for figures, shift in self._figures:
            for bonus in figures.bonuses:
                step = shift.accuracy
                if bonus.ability:
                    step = shift.step(bonus.ability) + bonus.trained * shift.step("pb")
                elif bonus.least:
                    step = max(step, min(0, bonus.least - int(bonus.span.text.rstrip("!"))))
                yield from renumbering(bonus.span, step, figures.subject, bonus.what)
            for check in figures.checks:
                step = shift.bonus_step(check.ability, check.bonus)
                yield from renumbering(check.span, step, figures.subject, check.what)

    def routine(self, damage: float, may_add: bool) -> Routine:
        """Returns the attacks that it gains, for this factor of damage."""
        if damage < _WORTH_MORE_ATTACKS:
            return Routine()
        most = usual_attacks(self._target)
        added = new_routine(self._declaration, self._monster, min(most, int(damage)))
        if may_add and added.edits:
            return added
        return longer_routine(self._declaration, self._monster, most)

    def edits(self, factors: Factors, routine: Routine) -> list[Edit]:
        edits = [*self._settled, *routine.edits]
        for layer, shift in self._layers:
            edits += toughness_edits(layer, shift, factors.toughness)
        return [*edits, *amount_edits(self._figures, factors, routine.ratio)]

    def leftovers(self) -> list[Leftover]:
        found = [
            Leftover("words", name, shift.old.quoted[name])
            for _, shift in self._layers
            for name in _IN_WORDS
            if name in shift.old.quoted
        ]
        for layer, _ in self._layers:
            for field in layer.fields:
                written = field.one(v.WrittenChallenge) or field.one(v.Amount)
                if written and written.note and re.search("[0-9]", written.note.text):
                    found.append(Leftover("unread", field.name, written.note.text))
        for figures, _ in self._figures:
            # Dice in a summons count the creatures.
            summons = any(each.reason == "summons" for each in figures.leftovers)
            found += (it for it in figures.leftovers if not (summons and _DICE.match(it.words)))
        return list(dict.fromkeys(found))
