"""Multiattacks in any words, and legendary actions that call on other entries."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import fold, number_word, singular
from statblock.phrases.routine_words import (
    AMOUNTS,
    MOST_WORDS,
    named_in,
    number_of,
    spelled_out,
    tokens_of,
    unknown_words,
)
from statblock.phrases.routines import COUNTS, REPEATS
from statblock.phrases.vocabulary import VERBS, Choices, Token, Vocabulary

_MOST_SENTENCES = 8
_ANY_NUMBER = 100
_ANY_ATTACK = {"weapon", "additional", "extra", "more", "other"}
_FIRST_VERB = re.compile(
    r"\b(?:makes?|uses?|casts?|(?:attacks|strikes) (?=once|twice|thrice|with|\w+ times))\b"
)
_SWAP = re.compile(r"\b(?:in place of|instead of|replaces?|substitutes?|forgo)\b")
_SWAP_CLAUSE = re.compile(r",? (?=(?:each|one|any) of which it|(?:and|but) (?:it )?can replace)")
_ANOTHER_CASE = re.compile(r"; (?=(?:in|if|when|while) [^,;.]{1,60}, [^,;.]{0,30}\bmakes\b)")
_TARGET_DESCRIBED = re.compile(
    r"(\bagainst (?:each|every|any|an?|one) (?:[\w-]+ ){0,2}?(?:creature|target|enemy)) "
    r"(?:that|which|who|within|\w+ed by)\b(?:(?! (?:and|or) (?!within|in\b|is\b|that\b))[^,;:])*"
)
_ONLY_ONE = re.compile(r",? only one of which ")
_DENIAL = re.compile(r"\bcan(?:'t|not| no longer) $")
_REPEATED_AFTER_NAME = re.compile(r"\b(?:times|twice|thrice)\b(?! with)")
_FOLLOWS = re.compile(r"\b(?:then|also|additional|addition|hits?|before|after)\b")
_CONDITION = re.compile(r"^(?:if|when|while|in|on|as|once|before|after)\b[^,]{0,200}, ")
_STATES_A_COUNT = re.compile(r"^[^,]{0,60}\bhas \w+ \w+(?: left\b.*|,? and )?")
_ONE_OF_EACH = re.compile(r",? or one of each\b")
_ALTERNATIVES = re.compile(r"\bmakes? (?:(?:(?!and\b)[\w'-]+ ){2,4}attacks, ){2,4}or ")
_PER = re.compile(r" (?:for each(?: of its)?|per|with each(?: of its)?) (\w+)(?: it has)?")


class Slot(Struct, frozen=True):
    """So many uses of whichever of these moves is best."""

    choices: Choices
    times: int = 1
    per: str = ""
    most: int | None = None


Routine = tuple[Slot, ...]


class Swap(Struct, frozen=True):
    """Up to `times`, one of these moves may stand in for `takes` attacks."""

    choices: Choices
    times: int = 1
    takes: int = 1


class LooseRoutines(Struct):
    routines: list[Routine] = []
    swaps: list[Swap] = []
    guessed: bool = False
    """Whether some attack was counted without being matched to an entry."""
    follows: bool = False
    """Whether it is said to come after other attacks, as in "it can also make"."""
    unread: list[str] = []
    """The words that may change the routines, and were not understood."""


def read_routines(text: str, vocabulary: Vocabulary, terse: bool = False) -> LooseRoutines:
    """Returns the routines that the text offers, and the attacks that may be swapped in them.

    With `terse`, the text is known to be a routine, and so needs no verb: "Bite and two claws".
    """
    reading = LooseRoutines()
    plain = _ANOTHER_CASE.sub(". ", spelled_out(fold(text)))
    sentences = [part for each in plain.split(". ") for part in _SWAP_CLAUSE.split(each[:1000])]
    reading.follows = bool(re.search(r"\b(?:then|also)\b", plain))
    maimed = "can no longer use" in plain
    for sentence in map(_with_each_or, sentences[:_MOST_SENTENCES]):
        if _SWAP.search(sentence):
            swaps = list(_swaps(sentence, vocabulary))
            reading.swaps += swaps
            reading.unread += [] if swaps else unknown_words(sentence, vocabulary)
            continue
        words = _routine_in(_TARGET_DESCRIBED.sub(r"\1", sentence), vocabulary, terse, reading)
        if not words:
            continue
        words, *limited = _ONLY_ONE.split(words, maxsplit=1)
        routines = _Sentence(words, vocabulary, reading, not maimed).routines()
        if limited:
            routines = [_one_of(each, named_in(limited[0], vocabulary)) for each in routines]
        attacked = any(_attacks(each, vocabulary) for each in reading.routines)
        rival = attacked and all(_attacks(each, vocabulary) for each in routines)
        if not reading.routines or (rival and not _FOLLOWS.search(sentence)):
            reading.routines += routines
        elif routines:
            joined = [(*first, *second) for first in reading.routines for second in routines]
            reading.routines = joined[:MOST_WORDS]
    reading.unread += [each.partition(" ")[0] for each in sentences[_MOST_SENTENCES:][:1]]
    return reading


def _with_each_or(sentence: str) -> str:
    """Reads the commas of "two claw attacks, two sling attacks, or one of each" as "or"."""
    mixed = _ONE_OF_EACH.sub("", sentence)
    if not _ALTERNATIVES.search(sentence):
        return mixed
    return re.sub(r"(?<=attacks), (?!or )", " or ", mixed)


def _routine_in(sentence: str, vocabulary: Vocabulary, terse: bool, reading: LooseRoutines) -> str:
    """Returns the sentence from where its routine begins; nothing if it has none."""
    verb = _FIRST_VERB.search(sentence)
    if " left, so " in sentence or (verb and _DENIAL.search(sentence, 0, verb.start())):
        return ""
    start = verb.start() if verb else len(sentence)
    lead = _STATES_A_COUNT.sub("", _CONDITION.sub("", sentence[:start]))
    lead = _without_subject(lead, vocabulary)
    tokens = tokens_of(lead, vocabulary)
    if not any(isinstance(each, tuple) for each in tokens) and not (
        terse and "attacks" in tokens and not reading.routines
    ):
        # A number here belongs to something that is not known.
        if terse and any(
            each in COUNTS or each in REPEATS or str(each).isdecimal() for each in tokens
        ):
            reading.unread.append(lead.strip(" ,."))
        return sentence[start:]
    opens = isinstance(tokens[0], tuple) or tokens[0] in COUNTS or tokens[0].isdecimal()
    if terse and (opens or not (verb or reading.routines)):
        return lead + sentence[start:]
    if terse or opens:
        reading.unread.append(lead.strip(" ,."))
    return sentence[start:]


def _without_subject(lead: str, vocabulary: Vocabulary) -> str:
    """Drops "the flying sword", whose words may also be those of an attack."""
    words = lead.split()
    if words[:1] in (["a"], ["an"]) and len(words) > 1 and vocabulary.own.issuperset(words[1:]):
        return ""
    if words[:1] in (["the"], ["it"], ["he"], ["she"], ["they"]) or (
        words and vocabulary.own.issuperset(words)
    ):
        del words[0]
        while words and words[0].removesuffix("'s").rstrip(",") in vocabulary.own:
            del words[0]
    return "".join(f"{word} " for word in words)


def _attacks(routine: Routine, vocabulary: Vocabulary) -> bool:
    weapons = {*vocabulary.melee, *vocabulary.ranged}
    return any(weapons.intersection(slot.choices) for slot in routine)


def _one_of(routine: Routine, rare: Choices) -> Routine:
    """Returns the routine for "two attacks, only one of which can be a bite"."""
    *earlier, last = routine
    limited = set(rare)
    others = tuple(name for name in last.choices if name not in limited)
    return (*earlier, replace(last, times=1), Slot(others, last.times - 1))


def _swaps(sentence: str, vocabulary: Vocabulary) -> Iterator[Swap]:
    before, after = _SWAP.split(sentence, maxsplit=1)
    if "replace" in sentence and " with " in after:
        old, _, new = after.rpartition(" with ")
        times, takes = _count(old) or 1, 1
        if re.search(r"\b(?:any|each)\b", before + old):
            times = _ANY_NUMBER
        elif re.search(r"^(?:a|one) use", new) and "up to" not in old:
            times, takes = 1, times
    else:
        new, old = (after, after) if "forgo" in sentence else (before, after)
        if not before.strip():  # "In place of its bite, it can use Spit."
            old, _, new = after.partition(", ")
        times, takes = _ANY_NUMBER if "any" in old.split() else 1, _count(old) or 1
    if choices := named_in(new, vocabulary):
        yield Swap(choices, times, takes)


def _count(words: str) -> int | None:
    return next((AMOUNTS[word] for word in words.split() if word in AMOUNTS), None)


class _Sentence:
    """Walks through "makes three attacks: one with its bite and two with its claws, or ..."."""

    def __init__(
        self, text: str, vocabulary: Vocabulary, reading: LooseRoutines, fills: bool
    ) -> None:
        self._text, self._vocabulary, self._reading = text, vocabulary, reading
        self._fills = fills
        """Whether the best attack stands in for one that is named and not found."""
        self._done: list[list[Slot]] = []
        self._slots: list[Slot] = []
        self._count: int | None = None
        self._total: Slot | None = None
        """The "three attacks" that a list goes on to spell out."""
        self._unnamed = False
        """Whether the last slot is such a total, with nothing said of it yet."""
        self._joint = ""

    def routines(self) -> list[Routine]:
        self._text = _PER.sub(self._per_member, self._text)
        self._reading.unread += unknown_words(self._text.replace(" per_", " "), self._vocabulary)
        tokens = tokens_of(self._text, self._vocabulary)
        for before, token in zip(["", *tokens], tokens, strict=False):
            if isinstance(token, tuple):
                self._name(token)
            else:
                self._word(token, before)
        self._end_routine()
        return [tuple(slots) for slots in self._done]

    def _per_member(self, found: re.Match[str]) -> str:
        """Makes one word of "for each head", if its heads are counted."""
        number = self._vocabulary.members.get(singular(found[1]))
        return found[0] if number is None else f" per_{number}"

    def _word(self, word: str, before: Token) -> None:
        if self._slots and (per := re.fullmatch(r"per_(\d{1,9})", word)):
            self._slots[-1] = replace(self._slots[-1], times=self._slots[-1].times * int(per[1]))
        elif (number := self._number(word)) is not None:
            self._count = number
        elif word in ("attack", "attacks") and self._count is not None:
            self._some_attacks(self._count, before)
        elif word in REPEATS or (word == "times" and self._count):
            self._repeat(REPEATS.get(word) or self._count or 1)
        elif word == "or":
            self._joint = word
        elif word == "and" and self._joint != "or":
            self._joint = "or" if "any combination" in self._text and self._total else word
        elif word in VERBS and self._joint == "or":
            self._end_routine()

    def _number(self, word: str) -> int | None:
        if word == "many":
            has = re.search(r"\bas it has (\w+)", self._text)
            number = self._vocabulary.members.get(singular(has[1])) if has else None
            self._reading.guessed |= number is None
            return number or 1
        return number_of(word)

    def _some_attacks(self, count: int, before: Token) -> None:
        melee, ranged = self._vocabulary.melee, self._vocabulary.ranged
        kinds: dict[object, Choices] = {"melee": melee, "ranged": ranged}
        if self._joint == "or":
            self._end_routine()
        choices = kinds.get(before) or tuple(dict.fromkeys(melee + ranged))
        if not (before in kinds or before in _ANY_ATTACK or self._number(str(before))):
            self._reading.guessed |= self._fills
            choices = choices if self._fills else ()
        self._slots.append(Slot(choices, count))
        self._total, self._unnamed, self._count, self._joint = self._slots[-1], True, None, ""

    def _name(self, choices: Choices) -> None:
        count, last = self._count, self._slots[-1] if self._slots else None
        total = self._total.times if self._total else 0
        if last and self._unnamed and self._joint != "and":
            self._slots[-1] = Slot(choices, count or last.times)
        elif last and self._joint == "or" and (count is None or last.times == count < total):
            self._slots[-1] = Slot(last.choices + choices, last.times)
        elif last and not self._joint and count is None and set(choices) & set(last.choices):
            pass  # A second word for the same thing, as in "its stinging tail".
        else:
            if self._joint == "or":
                self._end_routine()
            self._slots.append(Slot(choices, count or 1))
        self._unnamed, self._count, self._joint = False, None, ""

    def _repeat(self, times: int) -> None:
        if self._slots and not self._joint and _REPEATED_AFTER_NAME.search(self._text):
            self._slots[-1] = replace(self._slots[-1], times=times)
            self._count = None
        else:
            self._count = times

    def _end_routine(self) -> None:
        if self._count and self._count > 1 and not self._joint:
            self._reading.unread.append(number_word(self._count))
        listed = sum(slot.times for slot in self._slots)
        if self._total and 0 < listed < self._total.times and self._fills and not self._done:
            self._slots.append(replace(self._total, times=self._total.times - listed))
            self._reading.guessed = True
        if self._slots:
            self._done.append(self._slots)
        self._slots, self._joint, self._unnamed = [], "", False
