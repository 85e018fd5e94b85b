"""The pronouns that a monster can have, and verbs that agree with them."""

from typing import Literal, NamedTuple

from statblock.model.nouns import singular_of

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

_AFTER_THEY = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"} | {
    verb + "s": verb for verb in ("cause", "refuse", "confuse", "halve", "leave", "live")
}


def agreeing(pronoun: Pronoun, verb: str) -> str:
    """Returns a verb, given as it follows "it", as it follows this pronoun."""
    if pronoun != "they":
        return verb
    stem, negation = (verb[:-3], verb[-3:]) if verb.endswith(("n’t", "n't")) else (verb, "")
    return (_AFTER_THEY.get(stem) or singular_of(stem)) + negation
