"""The words by which one entry of a monster can refer to its others."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from statblock.model.english import NUMBER_WORDS, fold, noun_forms, singular
from statblock.model.keys import Condition
from statblock.model.monster import Monster
from statblock.phrases.dice import DIE
from statblock.phrases.entries import EntryView
from statblock.phrases.routines import is_multiattack
from statblock.phrases.unread import seems_an_attack

Choices = tuple[str, ...]
Token = str | Choices

VERBS = frozenset({"makes", "make", "uses", "use", "casts", "cast", "attacks"})
_FILLERS = {"attack", "attacks", "melee", "ranged", "weapon", "the", "of", "and", "or", "form"}
_WORD = re.compile(rf"{DIE}(?: ?\+ ?\d)?|[\w']+|[:—;]|(?<=\D)--?(?= |one|two)")
_HAS = re.compile(rf"\bhas ({'|'.join(NUMBER_WORDS[2:])}) (\w+)")
_LONGEST_NAME = 6


class Vocabulary(Struct, frozen=True):
    """What the words of a routine can refer to."""

    names: Mapping[str, Choices]
    melee: Choices
    ranged: Choices
    members: Mapping[str, int]
    """How many it has of a thing, as in "one for each head"."""
    own: frozenset[str]
    """The words for the monster itself."""

    def tokens(self, text: str) -> Iterator[Token]:
        """Yields the words, with the longest run that names a move made into its choices."""
        words, at = _WORD.findall(text), 0
        while at < len(words):
            runs = (" ".join(words[at : at + length]) for length in range(_LONGEST_NAME, 0, -1))
            name = next((run for run in runs if run in self.names), None)
            yield words[at] if name is None else self.names[name]
            at += 1 if name is None else name.count(" ") + 1

    def named(self, text: str) -> Choices:
        """Returns every move that the text names."""
        found = (each for each in self.tokens(text) if isinstance(each, tuple))
        return tuple(dict.fromkeys(name for choices in found for name in choices))


def vocabulary_of(monster: Monster, views: Sequence[EntryView]) -> Vocabulary:
    """Returns the words for these entries of the monster. A part's name means its attacks."""
    actions = [
        view
        for view in views
        if view.entry.section in ("action", "bonus action")
        and not (view.entry.multiattack or is_multiattack(view.entry.name))
    ]
    attacks = [view for view in actions if view.entry.section == "action" and seems_an_attack(view)]
    by_part: dict[str, Choices] = {}
    for part in monster.parts:
        needs = Condition("left", part.name)
        if keyed := tuple(view.entry.name for view in attacks if needs in view.entry.key):
            by_part |= dict.fromkeys(noun_forms(part.name), keyed)
    counts = (found for view in views for found in _HAS.findall(view.line))
    members = {singular(noun): NUMBER_WORDS.index(word) for word, noun in counts}
    rolls = ((view.entry.name, view.attack or view.entry.worded_attack) for view in attacks)
    kinds = [(name, roll.kind if roll else "melee") for name, roll in rolls]
    return Vocabulary(
        by_part | _spellings([view.entry.name for view in actions]),
        melee=tuple(name for name, kind in kinds if "melee" in kind),
        ranged=tuple(name for name, kind in kinds if "ranged" in kind),
        members=members | {singular(fold(part.name)): part.left for part in monster.parts},
        own=frozenset(_WORD.findall(fold(f"{monster.name} {monster.called}"))),
    )


def _spellings(names: Sequence[str]) -> dict[str, Choices]:
    """Returns each name in either number, and each single word of the names."""
    exact: dict[str, list[str]] = {}
    loose: dict[str, list[str]] = {}
    for name in names:
        words = _WORD.findall(fold(name).partition(" (")[0])
        for form in noun_forms(" ".join(words)):
            exact.setdefault(form, []).append(name)
        for form in {form for word in words if word not in _FILLERS for form in _stems(word)}:
            loose.setdefault(form, []).append(name)
    found = {form: tuple(named) for form, named in (loose | exact).items()}
    return {form: named for form, named in found.items() if form not in _FILLERS | VERBS}


def _stems(word: str) -> set[str]:
    stem = singular(word)
    return noun_forms(word) | noun_forms(stem.removesuffix("er")) | noun_forms(f"{stem}er")
