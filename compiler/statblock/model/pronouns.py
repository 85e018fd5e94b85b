"""The pronouns that a monster can have, and verbs that agree with them."""

import re
from typing import Literal, NamedTuple

Pronoun = Literal["it", "he", "she", "they"]


class Forms(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str


FORMS: dict[Pronoun, Forms] = {
    "it": Forms("it", "it", "its", "itself"),
    "he": Forms("he", "him", "his", "himself"),
    "she": Forms("she", "her", "her", "herself"),
    "they": Forms("they", "them", "their", "themselves"),
}

_AFTER_THEY = {"is": "are", "was": "were", "has": "have", "aches": "ache", "unties": "untie"}
_TAKES_ES = re.compile(r"\w*(ss|sh|ch|x|zz|[^o]o|focus)es")


def agreeing(pronoun: Pronoun, verb: str) -> str:
    """Returns a verb, given as it follows "it", as it follows this pronoun."""
    if pronoun != "they":
        return verb
    stem, negation = (verb[:-3], verb[-3:]) if verb.endswith(("n’t", "n't")) else (verb, "")
    return (_AFTER_THEY.get(stem) or _without_s(stem)) + negation


def _without_s(verb: str) -> str:
    if verb.endswith("ies") and len(verb) > len("ties"):
        return verb[:-3] + "y"
    if _TAKES_ES.fullmatch(verb):
        return verb[:-2]
    return verb if verb.endswith("ss") else verb.removesuffix("s")
