"""Scales one monster, and gives an account of it."""

import re
from fractions import Fraction

from msgspec import Struct

from statblock.diagnostics import Diagnostic
from statblock.model.monster import Monster
from statblock.phrases.entries import EntryView
from statblock.rating.rate import Rating, Wanted, rate
from statblock.resolve.codes import STATED_NUMBER
from statblock.rules.numbers import RATINGS
from statblock.scaling.edits import Edit, edited, replacing
from statblock.scaling.figures import Leftover
from statblock.scaling.fitting import compared, fit
from statblock.scaling.plan import Plan
from statblock.scaling.standalone import Standalone, UnscalableError, compile_alone, tidied

_HEAVY_HIT = 25


class Change(Struct, frozen=True):
    subject: str
    what: str
    old: str
    new: str


class Outline(Struct, frozen=True):
    """A monster, and its estimate if it has hit points and deals damage."""

    monster: Monster
    estimate: Fraction | None = None
    damage: int | None = None
    """In a round."""


class Scaled(Struct, frozen=True):
    text: str
    before: Outline
    after: Outline
    changes: list[Change]
    leftovers: list[Leftover]
    warnings: list[str]
    """Those that its source did not have."""
    unsure: bool
    attacks: float
    """How many times as many attacks it makes."""
    wants_multiattack: bool


def scale(source: Standalone, target: Fraction, may_add_multiattack: bool = False) -> Scaled:
    """Returns the source at another rating, or raises UnscalableError."""
    rating = rate(Wanted(), source.monster)
    found, stated = compared(rating), source.monster.challenge.rating
    if stated is None and found is None:
        raise UnscalableError(
            "It has no challenge rating, and none can be estimated without damage and a number of "
            "hit points. Give it a line such as 'challenge: 2', to scale from."
        )
    start = min(Fraction(stated or (found.rating if found else 0)), RATINGS[-1])
    plan = Plan(source.declaration, source.monster, start, target)
    best = fit(source, rating, plan, start, target, may_add_multiattack)
    final = _with_numbers_meant(best.alone, source)
    hits = (EntryView(each).hit_damage for each in final.monster.entries)
    heaviest = max((sum(term.roll.average for term in each) for each in hits), default=0)
    could_spread = not best.routine.edits and plan.routine(best.factors.damage, True).edits
    return Scaled(
        tidied(final.text),
        _outline(rating),
        _outline(best.rating),
        _changes(source.text, best.edits),
        plan.leftovers(),
        [each.message for each in _new_warnings(final, source)],
        bool(best.rating.unsure),
        best.routine.ratio,
        bool(could_spread) and heaviest >= _HEAVY_HIT,
    )


def _outline(rating: Rating) -> Outline:
    found = compared(rating)
    if found is None:
        return Outline(rating.monster)
    return Outline(rating.monster, found.rating, round(found.damage))


def _new_warnings(result: Standalone, source: Standalone) -> list[Diagnostic]:
    def identity(found: Diagnostic) -> str:
        # The words of other kinds may hold a number or a line that has merely moved.
        return found.message if found.code == STATED_NUMBER.name else found.code

    known = set(map(identity, source.warnings))
    return [each for each in result.warnings if identity(each) not in known]


def _with_numbers_meant(result: Standalone, source: Standalone) -> Standalone:
    """Marks each number that departed from the rules in the source, and still does."""
    marks = [
        replacing(each.span, f"{each.span.text}!")
        for each in _new_warnings(result, source)
        if each.code == STATED_NUMBER.name and re.fullmatch(r"[-+]?[0-9,]+", each.span.text)
    ]
    return compile_alone(edited(result.text, set(marks))) if marks else result


def _changes(text: str, edits: list[Edit]) -> list[Change]:
    found = (
        Change(
            each.subject,
            each.what,
            " ".join(text[each.start : each.end].split()),
            each.text.strip(),
        )
        for each in sorted(edits, key=lambda each: each.start)
        if each.subject
    )
    return [each for each in dict.fromkeys(found) if each.old != each.new]
