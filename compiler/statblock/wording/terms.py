"""Puts the stock formulas among a designer's words into the style that is printed."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from statblock.model.english import listed, noun_for
from statblock.model.prose import Text, plain
from statblock.phrases.effects import ConditionPhrase, find_conditions, find_terms
from statblock.phrases.matching import Phrase
from statblock.wording.voice import Voice, say, sliced

P = TypeVar("P", bound=Phrase)


def in_style(voice: Voice, words: Text) -> Text:
    """Returns a field's words with conditions, damage types and areas as the style has them."""
    if voice.first_release or not words:
        return words
    others = (each for each in find_conditions(plain(words)) if each.style != voice.style)
    words = _replaced(words, others, lambda each: _condition_words(voice, each))
    return terms_in_style(voice, words)


def terms_in_style(voice: Voice, words: Text) -> Text:
    """Styles only damage types and areas, for words that test a condition and do not give it."""
    text = plain(words)
    # A sentence keeps its capital.
    terms = (each for each in find_terms(text) if voice.modern or _is_inside(text, each))
    return _replaced(words, terms, lambda each: voice.term(text[each.start : each.end].lower()))


def _is_inside(text: str, term: Phrase) -> bool:
    return term.start > 0 and not text.endswith(". ", 0, term.start)


def _condition_words(voice: Voice, phrase: ConditionPhrase) -> str:
    names = listed([voice.term(each) for each in phrase.conditions])
    if not voice.modern:
        return "is knocked prone" if names == "prone" else f"is {names}"
    words = f"has the {names} {noun_for(len(phrase.conditions), 'condition')}{phrase.remark}"
    return f"{words} and the {voice.term(phrase.further)} condition" if phrase.further else words


def _replaced(text: Text, phrases: Iterable[P], words: Callable[[P], str]) -> Text:
    """Returns the text with each phrase replaced, in the emphasis of the phrase's first letter."""
    pieces: list[Text] = []
    position = 0
    for phrase in phrases:
        first = sliced(text, phrase.start, phrase.end)[0]
        pieces += [sliced(text, position, phrase.start), (replace(first, text=words(phrase)),)]
        position = phrase.end
    return say(*pieces, sliced(text, position)) if pieces else text
