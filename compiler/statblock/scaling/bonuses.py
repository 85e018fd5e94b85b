"""Finds attack bonuses, DCs and skills that are given as numbers, and the ability behind each."""

from collections.abc import Iterable, Iterator

from statblock.diagnostics import Span
from statblock.importers.lifting.facts import BEHIND, casting_ability
from statblock.model.base import Ability
from statblock.model.monster import Monster
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS, SKILLS
from statblock.phrases.attacks import KIND
from statblock.phrases.dice import SIGN, signed_number
from statblock.phrases.matching import any_of, compiled
from statblock.phrases.saves import ABILITY, DcPhrase, cause_of, find_dcs
from statblock.rules.numbers import escape_dc, modifier, save_dc
from statblock.scaling.figures import Amount, Bonus, Check, Figures, Leftover
from statblock.scaling.words import Words

_LEAST_DC = 10
_TO_HIT = (
    rf"(?:{KIND}[a-z ]{{0,20}}attack(?: roll)?[:.] ?|attack (?:bonus|modifier)(?: of| is|:)? \(?)"
)
_SIGNED = rf"{SIGN} ?[0-9]{{1,2}}\b"
_ATTACK_BONUS = (
    rf"{_TO_HIT}(?P<after>{_SIGNED})|(?<![\w)])(?P<before>{_SIGNED})"
    r"(?= to hit\b| with (?:shillelagh|spell attacks)| (?:spell )?attack bonus| spell attack)"
)
_CHECK = (
    rf"(?:(?P<skill>{any_of(SKILLS)})\)?|(?P<save>{ABILITY}) sav(?:e|ing throw))"
    rf"(?: (?:bonus|modifier))?(?: of| is| becomes)? (?P<bonus>{_SIGNED})"
    r"|passive (?:wisdom \()?perception\)?(?: score)?(?: of| is| becomes)? (?P<passive>[0-9]{1,2})"
)
_AC = r"(?:AC|armou?r class)\b"
_PARRY = rf"\badds \+?([0-9]) to (?:its|his|her|their) {_AC}"
_UNEXPLAINED = "|".join(
    (
        rf"(?<!reduces its )\b{_AC}(?: of (?:[\w'’]+ ){{0,4}}(?:is|becomes)"
        r"| (?:of|is|becomes|(?:increases |rises )?(?:to|by))|:)? \+?[0-9]{1,2}\b(?! ?\+| plus)",
        rf"(?:\+|\badds )[1-9] (?:bonus )?to (?:\w+ )?(?:{_AC}|damage)",
        r"\b(?:CR|challenge rating(?: of)?) [0-9][0-9/]*",
        r"\b(?:extra|additional|second) die\b",
        # A lesser bonus is one that is added to a roll, and suits any rating.
        r"(?<![\w)+])\+(?:[5-9]|[12][0-9])\b",
    )
)


def stated_attack(span: Span, monster: Monster, into: Figures, likely: Iterable[Ability]) -> Bonus:
    bonus = signed_number(span.text.rstrip("!")) - monster.challenge.proficiency_bonus
    ability = _giving(bonus, monster, [*likely, "str", "dex", *_strong_points(monster)])
    into.attacks, into.attacks_with = True, into.attacks_with or ability
    into.used.update(filter(None, [ability]))
    return Bonus(span, "to hit", ability)


def stated_dc(span: Span, monster: Monster, into: Figures, likely: Iterable[Ability] = ()) -> Bonus:
    bonus = int(span.text.rstrip("!")) - save_dc(0, monster.challenge.proficiency_bonus)
    # A middling score may give the number by chance.
    named = [each for each in likely if bonus > 1]
    ability = _giving(bonus, monster, [*named, "con", *_strong_points(monster)])
    into.used.update(filter(None, [ability]))
    return Bonus(span, "DC", ability, least=_LEAST_DC)


def _strong_points(monster: Monster) -> list[Ability]:
    return [each for each in _best_first(monster)[:3] if modifier(monster.abilities[each]) > 1]


def _best_first(monster: Monster) -> list[Ability]:
    return sorted(ABILITIES, key=lambda each: -monster.abilities[each])


def _giving(bonus: int, monster: Monster, abilities: Iterable[Ability]) -> Ability | None:
    return next((each for each in abilities if modifier(monster.abilities[each]) == bonus), None)


def read_bonuses(words: Words, monster: Monster, into: Figures) -> None:
    named: list[Ability] = list(filter(None, [casting_ability(words.text)]))
    into.used.update(named)
    for found in compiled(_ATTACK_BONUS).finditer(words.text):
        span = words.source(*found.span(found.lastgroup or 0))
        into.bonuses.append(stated_attack(span, monster, into, named))
    for dc in _dcs(words.text):
        span = words.source(dc.end - len(str(dc.dc)), dc.end)
        cause = cause_of(words.text, dc)
        if compiled(r" ?(?:\+|plus\b|or half\b)").match(words.text, dc.end):
            continue  # The rest of the sum grows with the party, as in "DC 5 + the damage taken".
        if dc.purpose == "escape" and dc.dc == escape_dc(modifier(monster.abilities["str"])):
            into.bonuses.append(Bonus(span, "DC", "str", trained=False))
        else:
            # Poison is the body's own, unless a mental score is among its strong points.
            suited = BEHIND[cause] if cause and cause != "body" else ()
            behind = [each for each in _best_first(monster) if each in suited]
            into.bonuses.append(stated_dc(span, monster, into, [*named, *behind]))
    for found in compiled(_CHECK).finditer(words.text):
        span = words.source(*found.span(found.lastgroup or 0))
        if found["passive"]:
            into.checks.append(Check(span, "passive Perception", "wis", int(found["passive"]) - 10))
        else:
            ability = (SKILLS | ABILITY_SPELLINGS)[(found["skill"] or found["save"]).lower()]
            what = found["skill"] or f"{found['save']} save"
            into.checks.append(Check(span, what, ability, signed_number(found["bonus"])))
    for found in compiled(_PARRY).finditer(words.text):
        if int(found[1]) == monster.challenge.proficiency_bonus:
            span = words.source(*found.span(1))
            into.bonuses.append(Bonus(span, "AC bonus", "pb", trained=False))


def name_unread_bonuses(words: Words, into: Figures) -> None:
    """Names the bonuses, armor classes and ratings that hold no figure which has been read."""
    read: list[Bonus | Check | Amount] = [*into.bonuses, *into.checks, *into.amounts]
    for found in compiled(_UNEXPLAINED).finditer(words.text):
        span = words.source(*found.span())
        if not any(it.span.start < span.end and span.start < it.span.end for it in read):
            into.leftovers.append(Leftover("unread", into.subject, words.quoted(*found.span())))


def _dcs(text: str) -> Iterator[DcPhrase]:
    yield from find_dcs(text)
    for found in compiled(
        r"\bDC(?: (?:for|of|to) [\w ]{1,30})?(?: is| of|:) ([0-9]{1,2})\b"
    ).finditer(text):
        yield DcPhrase(*found.span(), int(found[1]), "save")
