"""Hit points and paragon pools."""

from typing import Literal

from statblock.limits import MOST_POOLS
from statblock.model.dice import Roll, format_dice, format_roll
from statblock.model.english import signed
from statblock.model.statistics import HitPoints
from statblock.phrases.dice import average
from statblock.resolve import codes
from statblock.resolve.scope import Derivation, Scope
from statblock.resolve.text import dice_of, text_of
from statblock.rules import numbers
from statblock.syntax import values as v
from statblock.syntax.tree import Field


def resolve_paragon(scope: Scope) -> tuple[int, Literal["exhaustion", "fury"] | None]:
    field = scope.field("paragon")
    written = field.one(v.Paragon) if field else None
    if field is None or written is None:
        scope.guessing |= field is not None
        return 1, None
    pools = written.pools.value
    if not 1 <= pools <= MOST_POOLS:
        scope.guessing = True
        message = f"A monster has from 1 to {MOST_POOLS} pools, not {pools:,}."
        scope.report.add(codes.OVER_LIMIT, field.span, message, "Most paragons have 2 or 3.")
        return 1, None
    points = scope.draft.field("hit points")
    if pools > 1 and points and isinstance(points.value, v.Quoted | v.Nothing):
        hint = "Give 'hit points' as dice or a number, or take 'paragon' out."
        scope.impossible(field.span, None, "Pools need hit points that are a number.", hint)
    return pools, written.turns if pools > 1 else None


def resolve_hit_points(scope: Scope, pools: int, size: str) -> HitPoints:
    field = scope.field("hit points", "hit_points")
    if scope.kept_points:
        return scope.kept_points
    if field and field.one(v.Nothing):
        return HitPoints(None, (), none=True)
    written = field.one(v.Amount) if field else None
    if field is None or written is None:
        if not scope.draft.field("hit points") and not scope.draft.incomplete:
            message = "This monster has no hit points."
            hint = f"Add a line such as: hit points: 8d{numbers.HIT_DIE.get(size, 8)}"
            scope.report.add(codes.MISSING_FIELD, scope.header, message, hint)
        return HitPoints(None, ())
    roll = _hit_dice(scope, field, written, size) if written.sum else None
    each = roll.average if roll else written.stated.value if written.stated else 0
    if roll:
        what = "Hit points of each pool" if pools > 1 else "Hit points"
        scope.explain(field.span, what, each, lambda: _by_the_rules(scope, roll))
    if pools > 1:
        total = Derivation(each * pools, f"{each:,} × {pools} pools")
        scope.explain(field.span, "Hit points", total.value, lambda: total)
    return HitPoints(each * pools, (each,) * pools, roll, text_of(scope, written.note, field.span))


def _by_the_rules(scope: Scope, roll: Roll) -> Derivation:
    count, modifier = sum(each.count for each in roll.dice), scope.modifier("con")
    return Derivation(
        average(roll.dice, count * modifier),
        f"{average(roll.dice):,} ({format_dice(Roll(0, roll.dice))}) + {count} × "
        f"{signed(modifier).lstrip('+')} (Constitution)",
    )


def _hit_dice(scope: Scope, field: Field, written: v.Amount, size: str) -> Roll:
    assert written.sum is not None
    dice = dice_of(scope, written.sum, field.span)
    count = sum(each.count for each in dice)
    from_constitution = count * scope.modifier("con")
    derived = Roll(average(dice, from_constitution), dice, from_constitution, "con")
    if any(term != (1, "con") for term in written.sum.modifiers):
        hint = "Give only the dice: Constitution is added for each of them."
        scope.impossible(field.span, None, "Hit dice take no other ability.", hint)

    total, bonus = written.stated, written.sum.number
    meant = any(number and number.meant for number in (total, bonus))
    if not meant:
        _check_die(scope, field, derived, size)
    if bonus is None and total is None:
        return derived
    if bonus:
        stated_bonus = bonus.value
    else:
        # "68 (8d10)" leaves Constitution to be added, unless the total shows that it was not.
        bare = total is not None and total.value == average(dice)
        stated_bonus = 0 if bare else from_constitution
    stated = Roll(total.value if total else average(dice, stated_bonus), dice, stated_bonus)

    agrees = (stated.average, stated.bonus) == (derived.average, derived.bonus)
    found, warn = scope.agreement(field.span, 0 if agrees else None, meant)
    if warn:
        only_dice = format_dice(Roll(0, dice))
        scope.report.add(
            codes.STATED_NUMBER,
            field.span,
            f"Hit points are stated as {format_roll(stated)}, but the rules give "
            f"{derived.average:,}: {_by_the_rules(scope, derived).working}.",
            f"Write only '{only_dice}' to have them worked out, or "
            f"'{stated.average}! ({format_dice(stated)})' to keep them.",
        )
    return stated if found is None else derived


def _check_die(scope: Scope, field: Field, roll: Roll, size: str) -> None:
    suitable = [numbers.HIT_DIE[word] for word in size.split() if word in numbers.HIT_DIE]
    if not suitable or any(each.faces in suitable or not each.faces for each in roll.dice):
        return
    first = roll.dice[0]
    scope.report.add(
        codes.HIT_DIE,
        field.span,
        f"A {size} creature's hit die is a d{suitable[0]}, not a d{first.faces}.",
        f"Write '{first.count}d{suitable[0]}', "
        f"or '{roll.average}! ({format_dice(roll)})' to keep it.",
    )


def resolve_threshold(field: Field | None) -> int | None:
    """Returns a damage threshold, which is 0 for `none`; None if it is not stated."""
    number = field.one(v.Number) if field else None
    return None if field is None else number.value if number else 0
