"""Finds the amounts in a source's prose, and tells from the words around each what it follows."""

from collections.abc import Iterator

from msgspec.structs import replace

from statblock.diagnostics import Span
from statblock.importers.lifting.prose import PHYSICAL as WEAPON_DAMAGE
from statblock.model.base import Ability
from statblock.model.dice import Dice
from statblock.model.monster import Monster
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.phrases.damage import damage_follows
from statblock.phrases.dice import RollPhrase, find_dice, find_rolls
from statblock.phrases.matching import any_of, compiled
from statblock.phrases.saves import ABILITY
from statblock.rules.numbers import modifier
from statblock.scaling.bonuses import name_unread_bonuses, read_bonuses, stated_dc
from statblock.scaling.figures import Amount, Figures, Follows, Leftover
from statblock.scaling.words import ITSELF, Words
from statblock.syntax import values as v

_NUMBER = (
    r"\b[0-9]{1,3} \([0-9]+ ?[-+] ?[0-9]+\)"
    r"|(?<![\w,./(+-])[0-9]{1,4}(?![\w/%-]|[.,][0-9])|(?<=\()[0-9]{1,4}(?= (?:hit|hp)\b)"
)
_POINTS = r"(?:hit points?|hp)\b"
_TYPE = any_of(DAMAGE_TYPES)
_THRESHOLD = (
    r"(?:\+| or (?:more|less|fewer)) (?:\w+ ){0,4}damage| (?:\w+ ){0,3}damage or (?:more|less)"
)
_PER_FALL = (
    r" (?:bludgeoning |falling )?damage (?:for (?:every|each)|per) (?:10|ten)[ -](?:feet|foot|ft)"
)
_TYPE_FOLLOWS = rf" (?:points? of |extra |additional )*(?P<type>{_TYPE})\b"
_OF_POINTS = rf"\+? (?:or (?:more|fewer|less) )?(?:temporary |additional |extra |of its )?{_POINTS}"
_OF_DAMAGE = rf"{_TYPE_FOLLOWS}| (?:points? of |extra |total )*damage\b"
_OF_A_SCORE = rf" (?:points? of )?{ABILITY} (?:damage|drain)"
_LOWERED = (
    r"(?:maximum|damage)(?: [\w’']+){0,6} (?:reduced|decreases?|increase[sd]) (?:by|to)"
    r"|reduces? the damage(?: \w+){0,6} by"
)
_SUFFERED = (
    rf"(?<!by )(?<!of )(?<!hits ){ITSELF} takes"
    r"|at least|(?:more|less) than|dealing|doing|every|each|if"
)
_ANOTHER_GRIP = r"^(?: damage)? (?:if|when) (?:used|wielded|thrown)\b"
_NO_FIGHTING = (
    r"\)? ?(?:(?:[x×]|times) ?[0-9]+ )?(?:more |additional )?"
    r"(?:round|turn|minute|hour|day|night|week|month|year|feet|foot|ft|inch|mile|pound|[gscp]p\b)"
)
_SPELLS = (
    rf"\bspellcast|(?:{ITSELF}|\bit|\bs?he|\bcan|\bmay) (?:\w+ly )?casts? (?!a spell|spells|no\b)"
)
_SUMMONS = r"\b(?:summons?|conjures?|magically (?:calls|animates)|calls? (?:forth|[0-9]))\b"


def read_prose(span: Span, monster: Monster, into: Figures) -> None:
    words = Words(span)
    read_bonuses(words, monster, into)
    for start, inside, formula in words.formulas:
        if isinstance(formula, v.Amount):
            amount = formula_amount(inside, formula, into)
            _read_amount(words, start, start + 1, amount, monster, into)
        elif isinstance(formula, v.Difficulty) and formula.stated:
            number = formula.stated
            dc = stated_dc(inside.slice(number.at.start - 1, len(number.at.raw)), monster, into)
            into.bonuses.append(dc)
        elif isinstance(formula, v.Difficulty | v.AttackBonus) and formula.ability:
            into.used.add(formula.ability)
    for roll in _rolls(words.text):
        where = words.source(roll.start, roll.end)
        amount = Amount(where, "damage", "number", number=roll.average)
        if roll.dice:
            amount = Amount(where, "damage", "dice", roll.dice, roll.bonus)
            amount = amount if roll.stated is None else replace(amount, written="printed")
        _read_amount(words, roll.start, roll.end, amount, monster, into)
    name_unread_bonuses(words, into)
    into.included |= bool(compiled(r"\b(?:included|factored)\b").search(words.text))
    if compiled(_SPELLS).search(words.text):
        into.leftovers.append(Leftover("spells", into.subject))
    elif compiled(_SUMMONS).search(words.text):
        into.leftovers.append(Leftover("summons", into.subject))


def formula_amount(span: Span, formula: v.Amount, into: Figures) -> Amount | None:
    """Returns an amount as the language writes it, unless words stand for a number in it."""
    total = formula.sum
    if total is None or total.words:
        into.leftovers.append(Leftover("words", into.subject, span.text))
        return None
    dice = tuple(Dice(*each) for each in total.dice)
    number = total.number.value if total.number else 0
    return Amount(span, "damage", "formula", dice, number, total.modifiers)


def with_its_ability(amount: Amount, monster: Monster, into: Figures) -> Amount:
    """Returns damage with an ability in place of a number that is that ability's modifier."""
    own = [into.attacks_with] if into.attacks_with else []
    likely: list[Ability] = own or (["str", "dex"] if amount.type in WEAPON_DAMAGE else [])
    for ability in likely if amount.dice and amount.number and not amount.terms else ():
        if modifier(monster.abilities[ability]) == amount.number:
            return replace(amount, number=0, terms=((1, ability),))
    return amount


def _rolls(text: str) -> Iterator[RollPhrase]:
    """Yields each roll, each sum of dice and each plain number, none of them inside another."""
    numbers = (
        RollPhrase(*each.span(), each[0], number, (), number)
        for each in compiled(_NUMBER).finditer(text)
        for number in [int(each[0].split()[0])]
    )
    end = 0
    for roll in sorted((*find_rolls(text), *find_dice(text), *numbers), key=lambda it: it.start):
        if roll.start >= end:
            end = roll.end
            yield roll


def _read_amount(
    words: Words, start: int, end: int, amount: Amount | None, monster: Monster, into: Figures
) -> None:
    before, after = words.around(start, end)
    after = after.removeprefix(")")
    if amount is None or compiled(_PER_FALL).match(after) or compiled(r"\bdc ?$").search(before):
        return
    follows = _follows(before, after, amount)
    is_plain = "*" not in amount.span.text and all(each.count > 0 for each in amount.dice)
    if follows and is_plain:
        named = compiled(_TYPE_FOLLOWS).match(after)
        kind = named["type"].lower() if named else ""
        if not kind and into.amounts and compiled(_ANOTHER_GRIP).search(after):
            kind = into.amounts[0].type
        amount = replace(amount, follows=follows, type=kind, what=_what(follows, before, after))
        into.amounts.append(with_its_ability(amount, monster, into))
    elif follows or (amount.dice and not _is_no_measure_of_power(before, after)):
        into.leftovers.append(Leftover("unread", into.subject, words.quoted(start, end)))


def _follows(before: str, after: str, amount: Amount) -> Follows | None:
    def said(pattern: str) -> bool:
        return bool(compiled(rf"\b(?:{pattern}) $").search(before))

    def goes_on(pattern: str) -> bool:
        return bool(compiled(pattern).match(after))

    if goes_on(_OF_A_SCORE):
        return None  # A character's scores do not grow as its hit points do.
    # "0 hit points" and "at least 1 hit point" are rules, not amounts.
    is_amount = bool(amount.dice or amount.terms or amount.number > 1)
    if goes_on(_OF_POINTS) or said(rf"{_POINTS}:?|damage threshold(?: of)?") or goes_on(_THRESHOLD):
        bleeds = said("loses?|losing|another") and not said(f"{ITSELF} loses")
        return None if not is_amount else "damage" if bleeds else "toughness"
    if said(_LOWERED):
        return "damage" if is_amount else None
    if goes_on(_OF_DAMAGE) and (is_amount or amount.number):
        return "toughness" if said(_SUFFERED) else "damage"
    if not amount.dice or goes_on(_NO_FIGHTING):
        return None
    is_hit = said("hit:") or goes_on(r" plus .{1,30} damage") or not (before or after.strip("."))
    return "damage" if is_hit or damage_follows(after, 0) or goes_on(_ANOTHER_GRIP) else None


def _what(follows: Follows, before: str, after: str) -> str:
    if compiled(_OF_POINTS).match(after) or compiled(rf"{_POINTS}:? $|maximum\b[^.]*$").search(
        before
    ):
        return "hit points"
    return "damage" if follows == "damage" else "threshold"


def _is_no_measure_of_power(before: str, after: str) -> bool:
    """Tells whether dice give a time, a distance or a row of a table."""
    is_rolled_on = compiled(r"\broll(?:s|ing)? (?:an? )?$").search(before)
    return bool(is_rolled_on or compiled(_NO_FIGHTING).match(after))
