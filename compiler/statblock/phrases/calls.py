"""Which other entries and parts an entry's own words call on."""

import re
from collections.abc import Iterable

from statblock.model.english import fold, noun_forms, number_word
from statblock.model.part import Part
from statblock.phrases.entries import EntryView
from statblock.phrases.loose_routines import LooseRoutines, read_routines
from statblock.phrases.matching import compiled
from statblock.phrases.routines import COUNT, is_multiattack
from statblock.phrases.unread import seems_an_attack
from statblock.phrases.vocabulary import Choices, Vocabulary

_CALLS = re.compile(r"^(?:(?!\buntil\b)[^.]){0,200}\b(?:makes?|uses?|casts|attacks)\b(?! a dc)")
_TERSE = re.compile(rf"(?:{COUNT}|an?|\d ?[x×]?) ?(?:[\w'-]+ ){{0,3}}[\w'-]+\W*\Z")
_BEFORE_A_MOVE = {"its", "his", "her", "their", "uses", "use", "using", "of", "with", "one"}
_NO_NAME = "with|and|or|to|in|if|its?|attacks?|times|against|at|on|when|while|instead|for"
_WORD = rf"(?!(?:{COUNT}|{_NO_NAME})\b)[\w'-]+\b"
_NAME = rf"({_WORD}(?: {_WORD}){{0,2}})"
_CALLED_FOR = (
    rf"\b(?:{COUNT}) {_NAME} attacks?\b|\b(?:with|uses?) (?:its|his|her|their) {_NAME}"
    rf"|(?:^|, | and )(?:{COUNT}|[1-9]) ({_WORD})(?=\.?$|, | and )"
)
_ANY_ATTACK = frozenset(
    """
    melee ranged weapon weapons spell additional extra more other of the these those following
    such different each action reaction bonus
    """.split()  # noqa: SIM905
)
_SHORT = 60


def read_calls(view: EntryView, vocabulary: Vocabulary) -> LooseRoutines:
    """Returns the routines in an entry's prose: a Multiattack's, or "makes one tail attack"."""
    entry, text = view.entry, view.line
    if is_multiattack(entry.name):
        return read_routines(text, vocabulary, terse=not entry.multiattack)
    if entry.section == "trait" or view.damage or seems_an_attack(view):
        return LooseRoutines()
    if len(text) <= _SHORT and _TERSE.match(text) and vocabulary.named(text):
        return read_routines(text, vocabulary, terse=True)
    return read_routines(text, vocabulary) if _CALLS.search(text) else LooseRoutines()


def makes_attacks(reading: LooseRoutines, vocabulary: Vocabulary) -> bool:
    weapons = {*vocabulary.melee, *vocabulary.ranged}
    slots = (slot for routine in reading.routines for slot in routine)
    return any(weapons.intersection(slot.choices) for slot in slots)


def moves_named(view: EntryView, vocabulary: Vocabulary) -> Choices:
    """Returns the other moves that the entry names.

    Outside a routine, a word counts only as in "its tail" or "a tail attack", since "bites" or
    "breath" may be no more than a word.
    """
    entry = view.entry
    acts = entry.section != "trait" and not (view.attack or view.dcs or view.worded)
    if is_multiattack(entry.name) or (acts and len(view.line) <= _SHORT):
        named = vocabulary.named(view.line)
    else:
        # A trait that says "its tail" describes the body.
        leads = {"use", "uses"} if entry.section == "trait" else _BEFORE_A_MOVE
        tokens = list(vocabulary.tokens(view.line))
        places = zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
        named = tuple(
            name
            for before, token, after in places
            if isinstance(token, tuple) and (before in leads or after in ("attack", "attacks"))
            for name in token
        )
    own = entry.name if entry.section in ("action", "bonus action") else None
    return tuple(name for name in dict.fromkeys(named) if name != own)


def attacks_missing(view: EntryView, names: Iterable[str]) -> list[str]:
    """Returns the attacks that a Multiattack names and that share no word with any of `names`."""
    text = view.line.partition(". ")[0]
    known = {word[:4] for name in names for word in re.findall(r"\w+", fold(name))}
    named = map("".join, compiled(_CALLED_FOR).findall(text))
    return [
        name
        for name in dict.fromkeys(named)
        if (words := [word for word in re.findall(r"\w+", name) if word not in _ANY_ATTACK])
        and known.isdisjoint(form[:4] for word in words for form in (word, *noun_forms(word)))
    ]


def mentions_attack(view: EntryView, vocabulary: Vocabulary) -> bool:
    """Returns whether a short entry with no roll of its own names one of the attacks."""
    weapons = {*vocabulary.melee, *vocabulary.ranged}
    brief = len(view.line) <= 2 * _SHORT and not (view.dcs or view.worded)
    return brief and not weapons.isdisjoint(moves_named(view, vocabulary))


def mentions(view: EntryView, noun: str) -> bool:
    """Returns whether the entry has the noun, in either number."""
    text = f"{view.trigger} {view.line}"
    forms = (form for form in noun_forms(noun) if form in text)
    return any(re.search(rf"\b{re.escape(form)}\b", text) for form in forms)


def states_count(view: EntryView, part: Part) -> bool:
    """Returns whether the entry says "has ten tentacles" of a part that began with ten."""
    counts = (number_word(part.count), str(part.count))
    return any(mentions(view, f"has {count} {part.name}") for count in counts)
