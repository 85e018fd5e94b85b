"""Writes out {it}, {its} and {itself} in a monster's own pronouns."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import cast

from msgspec.structs import replace

from statblock.model.english import capitalize
from statblock.model.pronouns import FORMS, Pronoun, agreeing
from statblock.phrases.clauses import is_subject, verbs_of
from statblock.phrases.matching import Phrase
from statblock.syntax.inline import Piece
from statblock.syntax.tree import Field
from statblock.syntax.values import OwnName, OwnPronoun

_CONTRACTION = re.compile(r"['’](s)\b(?P<perfect> (?:been|got|had|taken|seen|lost|made|dealt)\b)?")


def resolve_pronouns(field: Field | None) -> Pronoun:
    return cast("Pronoun", (field.one(str) if field else None) or "it")


def with_pronouns(pieces: Sequence[Piece], pronoun: Pronoun) -> list[Piece]:
    """Returns the pieces with each pronoun as plain text, and its verbs in agreement."""
    done = list(pieces)
    if not any(isinstance(piece.formula, OwnPronoun) for piece in pieces):
        return done
    stand_ins = list(map(_stand_in, pieces))
    text, starts = "".join(stand_ins), [0, *accumulate(map(len, stand_ins))]
    forms, verbs = FORMS[pronoun], dict[Phrase, str]()
    for index, piece in enumerate(pieces):
        if not isinstance(written := piece.formula, OwnPronoun):
            continue
        place = Phrase(starts[index], starts[index + 1])
        cases = {"its": forms.possessive, "itself": forms.reflexive}
        word = cases.get(written.word, forms.object)
        if written.word == "they" or (written.word == "it" and is_subject(text, place)):
            word = forms.subject
            verbs.update(_after_they(text, place) if pronoun == "they" else ())
        word = capitalize(word) if written.capital else word
        done[index] = replace(piece, text=word, formula=None)
    # From the end, so that each change leaves the places of the others as they are.
    for verb in sorted(verbs, key=lambda each: -each.start):
        index = bisect_right(starts, verb.start) - 1
        if pieces[index].formula is None and verb.end <= starts[index + 1]:
            words, start = done[index].text, starts[index]
            words = words[: verb.start - start] + verbs[verb] + words[verb.end - start :]
            done[index] = replace(done[index], text=words)
    return done


def _stand_in(piece: Piece) -> str:
    """Returns words that play the piece's part in a sentence."""
    if isinstance(piece.formula, OwnPronoun):
        return "it" if piece.formula.word in ("they", "them") else piece.formula.word
    if piece.formula is None:
        return piece.text
    return "the creature" if isinstance(piece.formula, OwnName) else "1"


def _after_they(text: str, subject: Phrase) -> Iterator[tuple[Phrase, str]]:
    if short := _CONTRACTION.match(text, subject.end):
        yield Phrase(*short.span(1)), "ve" if short["perfect"] else "re"
    for verb in verbs_of(text, subject):
        yield verb, agreeing("they", text[verb.start : verb.end])
