"""Writes out {it}, {its} and {itself} in a monster's own pronouns."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from statblock.model.english import capitalize
from statblock.model.pronouns import FORMS, Pronoun, agreeing
from statblock.syntax.inline import Piece
from statblock.syntax.tree import Field
from statblock.syntax.values import OwnPronoun

_BEFORE_AN_OBJECT = re.compile(
    r"""\b(about|above|across|against|along|among|around|at|behind|below|beneath|beside|between
    |beyond|by|for|from|in|inside|into|near|of|off|on|onto|outside|over|past|through|to|towards?
    |under|upon|with|within|without
    |(attack|block|carr(y|ie)|cover|damage|deal|deliver|follow|give|grant|grapple|harm|heal|hear|hit
    |hold|hurt|kill|leave|let|make|move|protect|pull|push|reach|miss|see|shield|strike|stun|surround
    |target|touch|wound)(e?s|ed|d|t?ing)|see|hear|touch|make|let|grapple|kill|push|pull)\s+$""",
    re.IGNORECASE | re.VERBOSE,
)
# "The attacks {it} makes": a noun, not a verb, stands before the pronoun.
_AFTER_A_NOUN = re.compile(
    r"\b(the|an?|any|all|each|its|of|for|on|and)\s+\w+(s|ing)\s+$", re.IGNORECASE
)
_ENDS_A_CLAUSE = re.compile(r"\s*($|[.,;:!?)])|\s+(and|or|with|within|to|in|from|for|at|by|on)\b")
_VERB = re.compile(r"(\s+(?:(?:also|then|still|only|never|always|now|\w+ly)\s+)?)([a-z’']+)")
_NOT_A_VERB = ("as", "its", "this", "plus", "less", "unless", "thus", "sometimes", "perhaps")


def resolve_pronouns(field: Field | None) -> Pronoun:
    return cast("Pronoun", (field.one(str) if field else None) or "it")


def with_pronouns(pieces: Sequence[Piece], pronoun: Pronoun) -> list[Piece]:
    """Returns the pieces with each pronoun as plain text, and the verb after it in agreement."""
    done = list(pieces)
    for index, piece in enumerate(pieces):
        if not isinstance(written := piece.formula, OwnPronoun):
            continue
        before = done[index - 1].text if index else ""
        after = done[index + 1].text if index + 1 < len(done) else ""
        forms = FORMS[pronoun]
        word = {"its": forms.possessive, "itself": forms.reflexive}.get(written.word)
        if written.word == "them" or (written.word == "it" and _is_object(before, after)):
            word = forms.object
        elif word is None:
            word = forms.subject
            if after and done[index + 1].formula is None:
                done[index + 1] = replace(done[index + 1], text=_in_agreement(pronoun, after))
        done[index] = replace(
            piece, text=capitalize(word) if written.capital else word, formula=None
        )
    return done


def _is_object(before: str, after: str) -> bool:
    before = before[-40:]
    if _BEFORE_AN_OBJECT.search(before) and not _AFTER_A_NOUN.search(before):
        return True
    return bool(before.strip() and _ENDS_A_CLAUSE.match(after))


def _in_agreement(pronoun: Pronoun, words: str) -> str:
    if pronoun == "they" and words[:2] in ("’s", "'s"):
        return f"{words[0]}re{words[2:]}"
    verb = _VERB.match(words)
    if verb is None or verb[2] in _NOT_A_VERB:
        return words
    return verb[1] + agreeing(pronoun, verb[2]) + words[verb.end() :]
