"""Words that stand for a number, as in a summoned creature's attacks, DCs and damage."""

import re

from statblock.importers.lifting.candidate import quoted
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.phrases.attacks import LABEL
from statblock.phrases.dice import DIE
from statblock.phrases.matching import any_of
from statblock.phrases.saves import ABILITY

_NUMBERS = rf"(?:{DIE}|[0-9]+)(?: [-+−] (?:{DIE}|[0-9]+\b))*"
_WORD = r"(?!of )[A-Za-z'’]+"
_WORDS = rf"(?:(?:[Yy]our|the|this|its)(?: {_WORD}){{1,5}}?|PB)"
_DAMAGE = re.compile(
    rf"(?P<amount>{_NUMBERS}(?: \+ {_WORDS}){{1,2}}) (?P<type>(?i:{any_of(DAMAGE_TYPES)})) damage"
)
_BONUS = re.compile(rf"{LABEL}: (?P<all>(?:Bonus equals )?(?P<words>{_WORDS}))(?= to hit|,| \()")
_DCS = {
    re.compile(rf"(?<=Saving Throw: )DC equals (?P<words>{_WORDS})(?=[,.])"): "DC 0",
    re.compile(
        rf"\ban? (?P<throw>{ABILITY} saving throw) against (?:a DC equal to )?"
        rf"(?P<words>{_WORDS})(?=,| or )"
    ): r"a DC 0 \g<throw>",
}


def worded_amount(amount: str) -> str:
    """Returns an amount such as "1d8 + the spell's level" as source, or nothing if it is none."""
    found = re.fullmatch(rf"({_NUMBERS})( [+−] \D.*)", amount)
    if found is None:
        return ""
    terms = re.findall(r" ([+−]) (.+?)(?= [+−] |$)", found[2])
    return found[1] + "".join(f" {sign} {quoted(words)}" for sign, words in terms)


def worded_damage(text: str) -> tuple[str, int] | None:
    """Returns the source of the damage that opens the text, if it has words, and where it ends."""
    found = _DAMAGE.match(text)
    return (
        (f"{worded_amount(found['amount'])} {found['type'].lower()}", found.end())
        if found
        else None
    )


def with_number_for_bonus(text: str) -> tuple[str, str]:
    """Returns the text with +0 for a worded bonus, so that its attack is found, and the words."""
    found = _BONUS.search(text)
    if found is None:
        return text, ""
    return f"{text[: found.start('all')]}+0{text[found.end() :]}", quoted(found["words"])


def with_number_for_dc(text: str) -> tuple[str, str]:
    """Returns the text with DC 0 for a worded DC, so that its save can be found, and the words."""
    for pattern, standard in _DCS.items():
        if found := pattern.search(text):
            text = text[: found.start()] + found.expand(standard) + text[found.end() :]
            return text, quoted(found["words"])
    return text, ""
