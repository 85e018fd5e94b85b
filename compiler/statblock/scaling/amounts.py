"""Chooses the dice that make an amount so many times as much, as a designer would write them."""

from collections.abc import Iterator, Sequence
from math import log, sqrt

from msgspec import Struct
from msgspec.structs import replace

from statblock.importers.lifting.prose import PHYSICAL
from statblock.model.dice import Dice, Roll, format_dice, format_roll
from statblock.phrases.dice import ascii_signs, average
from statblock.scaling.edits import Edit, replacing
from statblock.scaling.figures import Amount, Figures
from statblock.scaling.head import new_pool
from statblock.scaling.shift import Shift

_FACES = (4, 6, 8, 10, 12)
_MOST_SMALL_DICE, _HANDFUL, _MOST_AT_EASE = 3, 5, 24
"""How many dice look natural if they are d4s, for a weapon, and for anything else."""
_LEAST_FOR_VENOM, _HEAVY_STING = 3, 15
"""The factor, and the damage, from which an attack that only poisons deals poison damage too."""
_MOST_BEYOND_ITS_SHARE = 2
_LEAST_IN_FIVES = 18
"""From here on, a round number stays round."""
# Each cost is weighed against a miss of that share of the amount.
_OTHER_DIE, _EACH_SIZE, _EACH_DIE_TOO_MANY, _OTHER_SHAPE = 0.12, 0.02, 0.04, 0.7


class Factors(Struct, frozen=True):
    toughness: float
    damage: float
    surplus: float = 1
    """What the damage of attacks and limited powers is multiplied by besides."""


def amount_edits(
    groups: Sequence[tuple[Figures, Shift]], factors: Factors, more_attacks: float
) -> Iterator[Edit]:
    """Yields the new amounts. Damage that attacks or an "included" trait share still agrees."""

    def factor_of(figures: Figures) -> float:
        if figures.limited:
            return factors.damage * factors.surplus
        return factors.damage * (factors.surplus / more_attacks if figures.attacks else 1)

    least = _as_weapons_fall(groups, factors.damage)
    riders: dict[tuple[object, ...], Amount] = {}
    for figures, shift in sorted(groups, key=lambda each: not each[0].attacks):
        factor, dealt = factor_of(figures), _dealt(figures)
        scaled: dict[Amount, Amount] = {}
        if figures.attacks and dealt:
            scaled, venom = _of_attack(dealt, figures, shift, factor, least)
            if venom and (at := figures.venom_at):
                yield Edit(at, at, f" plus {_words(venom, shift)} poison", figures.subject)
        for old in figures.amounts:
            same = (old.follows, old.dice, old.number, old.terms, old.type)
            if old in scaled:
                is_shared = old is not dealt[0] and old.type not in PHYSICAL and not figures.limited
                new = riders[same] = riders.get(same, scaled[old]) if is_shared else scaled[old]
            elif old.follows == "toughness":
                new = _scaled(old, shift, _toughness(shift, factors.toughness))
            elif figures.included and same in riders:
                new = riders[same]
            else:
                new = _scaled(old, shift, max(least, factor))
            if _differs(old, new, shift):
                words = _words(replace(new, written=old.written), shift)
                what = f"{old.type} damage".lstrip() if old.what == "damage" else old.what
                yield replacing(old.span, words, figures.subject, what)


def _dealt(figures: Figures) -> list[Amount]:
    return [each for each in figures.amounts if each.follows == "damage"]


def _as_weapons_fall(groups: Sequence[tuple[Figures, Shift]], factor: float) -> float:
    """Returns the least factor for other damage, which keeps its share beside the weapons.

    A weapon cannot go below one die and its modifier, and a breath must not make up for that.
    """
    weapons = [(it, shift) for each, shift in groups if each.attacks for it in _dealt(each)[:1]]
    before = sum(_before(*each) for each in weapons)
    if factor >= 1 or before <= 0:
        return 0
    after = sum(_after(_scaled(each, shift, factor), shift) for each, shift in weapons)
    return min(after / before, factor * _MOST_BEYOND_ITS_SHARE, 1)


def _toughness(shift: Shift, wanted: float) -> float:
    """Returns the factor that whole hit dice really give."""
    pools = shift.old.hit_points.pools
    return new_pool(shift, wanted).average / pools[0] if pools and wanted != 1 else wanted


def _of_attack(
    amounts: list[Amount], figures: Figures, shift: Shift, factor: float, least: float
) -> tuple[dict[Amount, Amount], Amount | None]:
    """Scales an attack, and may give it poison. Venom or flame grows more than the weapon does."""
    first, *others = amounts
    was = _before(first, shift)
    riders = [each for each in others if each.type not in PHYSICAL]
    extra = sum(_before(each, shift) for each in riders) if first.type in PHYSICAL else 0
    gains_venom = figures.venom_at and factor >= _LEAST_FOR_VENOM and was * factor >= _HEAVY_STING
    own = factor
    if factor > 1 and was > 0 and (extra or gains_venom):
        # A rider grows at most twice as much as the whole.
        own = max(sqrt(factor), factor * (1 - extra / was) if extra else 0)
    start = first
    if not first.dice and not first.terms and figures.attacks_with and own > 1:
        adds = shift.after(figures.attacks_with)
        if adds > 0 and first.number * (factor if gains_venom else own) >= adds + _FACES[0] / 2:
            start = replace(first, terms=((1, figures.attacks_with),))
    weapon = _nearest(start, shift, was * own, own, may_roll=True)
    left = factor * (was + extra) - _after(weapon, shift)
    rest = max(least, factor)
    if extra and factor > 1:
        rest = min(2 * factor, max(own, left / extra))
    scaled = {first: weapon}
    for each in others:
        two_handed = _with_other_die(each, first, weapon)
        scaled[each] = two_handed or _scaled(each, shift, rest if each in riders else own)
    doses = round(left / 3.5) if gains_venom else 0
    venom = Amount(first.span, "damage", "formula", (Dice(doses, 6),)) if doses > 0 else None
    return scaled, venom


def _with_other_die(amount: Amount, old: Amount, new: Amount) -> Amount | None:
    """Returns a weapon's other way of striking, if that has as many dice of another size."""
    if not len(amount.dice) == len(old.dice) == len(new.dice) == 1:
        return None
    (dice,), (was,), (now,) = amount.dice, old.dice, new.dice
    if (amount.type, dice.count) != (old.type, was.count):
        return None
    count, faces = now.count, now.faces + dice.faces - was.faces
    if faces not in _FACES and was != now:
        count, faces = max(1, count + (1 if faces > now.faces else -1)), now.faces
    like = new if (amount.terms, amount.number) == (old.terms, old.number) else amount
    return replace(like, dice=(Dice(count, faces),))


def _scaled(amount: Amount, shift: Shift, factor: float) -> Amount:
    return _nearest(amount, shift, _before(amount, shift) * factor, factor)


def _nearest(
    old: Amount, shift: Shift, wanted: float, factor: float, may_roll: bool = False
) -> Amount:
    if factor == 1:
        return old
    if not old.dice and not (may_roll and old.written == "formula" and factor > 1 and wanted > 2):
        step = 5 if old.number % 5 == 0 and wanted >= _LEAST_IN_FIVES else 1
        number = wanted - (_after(old, shift) - old.number if old.terms else 0)
        steps = int(number / step) if old.rounds_down else round(number / step)
        return replace(old, number=max(1, step * steps))
    number = round(old.number * min(1, factor)) if old.dice else 0
    base = replace(old, number=number)
    if len(old.dice) > 1:
        dice = (Dice(max(1, round(each.count * factor)), each.faces) for each in old.dice)
        return replace(base, dice=tuple(dice))
    was = old.dice[0] if old.dice else Dice(1, min([6, *shift.hit_dice]))
    # Only at the lowest ratings may a dragon's bite become a d4, or lose its Strength.
    is_feeble = factor < 1 and shift.rating <= 1
    sizes = _sizes(was.faces, shift, is_feeble)
    handful = _HANDFUL if old.type in PHYSICAL and was.count <= _MOST_SMALL_DICE else _MOST_AT_EASE

    def options(shape: Amount, cost: float) -> Iterator[tuple[float, Amount]]:
        for faces in dict.fromkeys((was.faces, *sizes)):
            count = int((wanted - _bonus(shape, shift)) / ((faces + 1) / 2))
            ease = max(was.count, _MOST_SMALL_DICE if faces <= _FACES[0] else handful)
            other = (faces != was.faces) * _OTHER_DIE + abs(faces - was.faces) / 2 * _EACH_SIZE
            for each in (max(1, count), max(1, count + (not old.rounds_down))):
                crowd = max(0, each - ease) * _EACH_DIE_TOO_MANY
                yield cost + other + crowd, replace(shape, dice=(Dice(each, faces),))

    found = list(options(base, 0))
    if is_feeble:
        found += options(replace(base, terms=(), number=0), _OTHER_SHAPE)
        found.append((_OTHER_SHAPE, replace(base, dice=(), terms=(), number=1)))
    return min(found, key=lambda each: each[0] + abs(log(_after(each[1], shift) / wanted)))[1]


def _sizes(faces: int, shift: Shift, is_feeble: bool) -> list[int]:
    """Returns the dice that could stand for this one, and suit a creature of its size."""
    hit_die = max(shift.hit_dice, default=8)
    smallest = 0 if is_feeble else max(min(faces, _FACES[-1]) - 4, min(6, faces, hit_die - 4))
    largest = max(faces, min(faces + 2, hit_die))
    return [each for each in _FACES if smallest <= each <= largest]


def _before(amount: Amount, shift: Shift) -> int:
    bonus = amount.number + sum(sign * shift.before(of) for sign, of in amount.terms)
    return average(amount.dice, bonus)


def _after(amount: Amount, shift: Shift) -> int:
    return average(amount.dice, _bonus(amount, shift))


def _bonus(amount: Amount, shift: Shift) -> int:
    return amount.number + sum(sign * shift.after(of) for sign, of in amount.terms)


def _differs(old: Amount, new: Amount, shift: Shift) -> bool:
    is_same = (old.dice, old.number, old.terms) == (new.dice, new.number, new.terms)
    return not is_same or _before(old, shift) != _after(new, shift)


def _words(amount: Amount, shift: Shift) -> str:
    roll = Roll(_after(amount, shift), amount.dice, _bonus(amount, shift))
    if amount.written == "formula":
        start = format_dice(Roll(0, amount.dice, amount.number)) if amount.dice else amount.number
        terms = (f" {'+' if sign > 0 else '-'} {of}" for sign, of in amount.terms)
        return ascii_signs(f"{start}{''.join(terms)}")
    return format_dice(roll) if amount.written == "dice" and roll.dice else format_roll(roll)
