"""An entry's words in the plain forms that are searched for signs of a body."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from statblock.anatomy.knowledge import knowledge
from statblock.model.english import fold
from statblock.model.entry import Entry, Outcome
from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.model.monster import Monster
from statblock.model.prose import Text, plain, plain_prose
from statblock.phrases.entries import EntryView
from statblock.phrases.routines import COUNT, COUNTS, is_multiattack
from statblock.phrases.unread import seems_an_attack
from statblock.rules.entries import base_name

_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_WHOLE_NUMBERS = COUNTS | _TENS | {"a dozen": 12, "a pair of": 2, "both": 2, "twin": 2}
NUMBER = rf"(?:[1-9][0-9]{{0,2}}|(?:{'|'.join(_TENS)})[- ](?:{COUNT})|{'|'.join(_WHOLE_NUMBERS)})"

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<!\bft)[.!?]\s|\n")
_SPELL_REMARK = re.compile(r"\(.*\b(?:level|cantrip|spell)\b")
_FORM_REMARK = re.compile(r"\(([^()]*)\bforms?(?: only)?\b")
_SUBJECT = re.compile(r"(?:(?:if|when|while) )?the ([a-z]+) (?:has|can|makes|takes|fails|is)\b")
_OTHERS = ("target", "creature", "victim", "attack", "attacker")
_TRUE_FORMS = ("true", "natural", "material", "normal")


class Reading(Struct, frozen=True):
    index: int
    """Its place among the entries. A state has none, and is -1."""
    entry: Entry
    name: str
    """As `words` gives it."""
    sentences: tuple[str, ...]
    """Never empty. Folded, with "self" for the monster's name and "its" for what it owns."""
    view: EntryView
    in_other_form: bool = False

    @property
    def text(self) -> str:
        return words(" ".join(self.sentences))

    @property
    def opening(self) -> str:
        return words(self.sentences[0])

    @property
    def is_multiattack(self) -> bool:
        return bool(self.entry.multiattack) or is_multiattack(self.entry.name)

    @property
    def is_trait(self) -> bool:
        return self.entry.section == "trait"

    @property
    def is_spell(self) -> bool:
        attack = self.entry.any_attack
        if attack and attack.spell:
            return True
        casts = found_in(self.opening, ("spell attack", "casts"))
        return bool(casts or _SPELL_REMARK.search(fold(self.entry.name)))

    @property
    def is_attack(self) -> bool:
        return not self.is_trait and bool(self.entry.worded_attack or seems_an_attack(self.view))

    @property
    def strikes(self) -> bool:
        """Whether the entry itself does something to a target."""
        forces_save = self.entry.any_save or " saving throw " in self.text
        return self.is_attack or (not self.is_trait and bool(forces_save))


@lru_cache(maxsize=1024)
def words(text: str) -> str:
    """Returns the text in lower case, without punctuation, and with spaces around every word."""
    return f" {' '.join(_WORD.findall(fold(text)))} "


def found_in(text: str, phrases: Iterable[str]) -> str | None:
    """Returns the first of the phrases that stands whole in a text from `words`."""
    for phrase in phrases:
        if phrase in text and f" {phrase} " in text:
            return phrase
    return None


def number(word: str) -> int:
    """Returns the value of what `NUMBER` matched."""
    if word in _WHOLE_NUMBERS:
        return _WHOLE_NUMBERS[word]
    return int(word) if word.isdecimal() else sum(map(number, re.split("[- ]", word)))


def read_entries(monster: Monster) -> list[Reading]:
    """Returns the words of each state, and of each entry but the lair's, which show no body."""
    own_name = _own_name(monster)
    states = [(-1, Entry("trait", each.name, "", prose=each.prose)) for each in monster.states]

    def reading(index: int, entry: Entry) -> Reading:
        text = "\n".join([*map(plain, _pieces(entry)), plain_prose(entry.prose)])
        found = (_impersonal(fold(each), own_name) for each in _SENTENCE_END.split(text))
        sentences = tuple(each.removesuffix(".") for each in found if each) or ("",)
        name, view = words(base_name(entry.name)), EntryView(entry)
        return Reading(index, entry, name, sentences, view, _in_other_form(entry, monster))

    every = [*enumerate(monster.entries), *states]
    return [reading(*each) for each in every if each[1].section not in LAIR_SECTIONS]


def _pieces(entry: Entry) -> Iterator[Text]:
    """Yields the words in an entry's fields, but for its trigger, which is another's deed."""
    attack, save = entry.any_attack, entry.any_save
    yield entry.intro
    yield from (each.target for each in (attack, save) if each)
    values = [getattr(it, name) for it in (entry, save) if it for name in it.__struct_fields__]
    yield from (each.words for each in values if isinstance(each, Outcome))


def _own_name(monster: Monster) -> re.Pattern[str]:
    """Returns a pattern for what the block calls the monster, with any possessive ending."""
    short, known = fold(monster.short_name), knowledge()
    nouns = {noun for kind in known.every_kind for noun in kind.words}
    # A variant's entries often keep the name of the monster that it was made from.
    openings = (_SUBJECT.match(fold(plain_prose(each.prose))) for each in monster.entries)
    subjects = Counter(match[1] for match in openings if match)
    usual = [word for word, times in subjects.items() if times > 1 and word not in _OTHERS]
    pieces = [*words(f"{monster.name} {short} {monster.type}").split(), *usual]
    names = {each for each in pieces if each not in {*nouns, *_OTHERS, "the", "of", "or", "swarm"}}
    word = "|".join(sorted(names, key=lambda each: (-len(each), each))) or "self"
    whole = re.escape(short) if short else "self"
    return re.compile(rf"\b(?:{whole}|the (?:{word})(?:[ -](?:{word})){{0,4}})('s|s'?|')?(?![\w-])")


def _impersonal(sentence: str, own_name: re.Pattern[str]) -> str:
    sentence = own_name.sub(lambda match: "its" if match[1] else "self", sentence)
    return re.sub(r"\b(?:his|her|their)\b", "its", re.sub(r"\bs?he\b", "it", sentence))


def _in_other_form(entry: Entry, monster: Monster) -> bool:
    form = _FORM_REMARK.search(fold(entry.name))
    own = (*_TRUE_FORMS, *words(f"{monster.name} {monster.type}").split())
    return form is not None and not found_in(words(form[1]), own)
