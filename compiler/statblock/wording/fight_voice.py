"""Fills in a fight's sentences with the monster's name and pronouns."""

from functools import cache

from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.model.pronouns import FORMS, Pronoun, agreeing
from statblock.wording.voice import Voice


class _Subject:
    """A pronoun in a pattern. `{it}` is the pronoun, and `{it:has}` adds a verb that agrees."""

    def __init__(self, word: str, pronoun: Pronoun) -> None:
        self._word = word
        self._pronoun = pronoun

    def __format__(self, verb: str) -> str:
        return f"{self._word} {agreeing(self._pronoun, verb)}" if verb else self._word


@cache
def _pronouns(pronoun: Pronoun) -> dict[str, object]:
    forms = FORMS[pronoun]
    return {
        "it": _Subject(forms.subject, pronoun),
        "It": _Subject(capitalize(forms.subject), pronoun),
        "its": forms.possessive,
        "Its": capitalize(forms.possessive),
        "him": forms.object,
        "has": agreeing(pronoun, "has"),
    }


Pattern = str | tuple[str, str]
"""A sentence to fill in. Of a pair, the second is for a vehicle or an object."""


def spoken(monster: Monster, pattern: Pattern, **values: object) -> str:
    """Returns the sentence for this monster. `{him}` is the pronoun as an object."""
    if isinstance(pattern, tuple):
        pattern = pattern[Voice(monster).is_object]
    if "{subject}" in pattern:
        values["subject"] = capitalize(monster.short_name)
    return pattern.format(**_pronouns(monster.pronouns), **values)
