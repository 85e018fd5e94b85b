"""The words of a routine in prose: its numbers, its moves, and those that are not known."""

import re
from itertools import islice

from statblock.model.english import singular
from statblock.phrases.dice import read_roll
from statblock.phrases.routines import COUNT, COUNTS, REPEATS
from statblock.phrases.vocabulary import VERBS, Choices, Token, Vocabulary

MOST_WORDS = 120
AMOUNTS = COUNTS | {"a": 1, "an": 1}
_BRACKETS = re.compile(r"\(([^()]{0,200})\)")
_LISTED = re.compile(rf"(?:{COUNT}|\d|once|twice|thrice|x ?\d)(?!.*\b(?:for each|ft|feet)\b)")
_NO_COUNT = re.compile(
    r"\b(?:dc \d+|\d+[ -](?:feet|foot|ft))\b|using a spell slot|\battack rolls?|spell (?=attack)"
    r"|\bas (?:per )?the (?:[\w'-]+ ){0,3}spell\b|\+\d+ (?:to|bonus)\b"
)
# These can stand in a routine without changing how many attacks it has.
_PLAIN_WORDS = frozenset(
    """
    the it its he his she her they their this that these those of with using in any combination
    either can may then also and or to if is are able possible available up melee ranged weapon
    attack attacks weapon additional extra more other alternatively instead before after as has
    against same different target targets creature creatures within reach range turn on at
    hit hits action bonus choice order move moves half speed without provoking opportunity
    spell spells spellcasting replace used it's
    : ; - -- —
    """.split()  # noqa: SIM905
)


def spelled_out(text: str) -> str:
    """Writes "2x claw", "claw (×2)", "+" and a list in brackets as words. Remarks are dropped."""
    text = re.sub(r"(?<![a-z])x (?=\d)", "x", text.replace("×", " x "))
    text = re.sub(r"\( ?x?(\d\d?)(?: ?x ?)?\)", r" \1 times", " ".join(text.split()))
    text = _BRACKETS.sub(lambda found: f": {found[1]}" if _LISTED.match(found[1]) else "", text)
    text = re.sub(r"\b(\d\d?) ?x\b(?= ?[a-z])(?! and\b| or\b)", r"\1 ", text)
    text = re.sub(r"\bx(\d\d?)\b|\b(\d\d?) ?x\b", r"\1\2 times", text)
    text = re.sub(r"\b(\w+)(?:, ?| ?/ ?)(?=\1\b)", r"\1 and ", text)
    return re.sub(r"(?<=[a-z,])(?: ?[+&] ?| plus )(?!\d+ (?:to|bonus)\b)", " and ", text)


def unknown_words(text: str, vocabulary: Vocabulary) -> list[str]:
    """Returns the words that are neither a move, a number, nor the grammar of a routine."""
    known = (_PLAIN_WORDS, VERBS, AMOUNTS, REPEATS, vocabulary.own, ("times", "many", "strikes"))
    return [
        word
        for word in tokens_of(text, vocabulary)
        if isinstance(word, str)
        and not any(word in each for each in known)
        and number_of(word) is None
        and singular(word) not in vocabulary.members
    ]


def number_of(word: str) -> int | None:
    roll = read_roll(word)
    return roll.average if roll and (roll.dice or len(word) <= 2) else AMOUNTS.get(word)


def named_in(text: str, vocabulary: Vocabulary) -> Choices:
    return vocabulary.named(_bare(text))


def tokens_of(text: str, vocabulary: Vocabulary) -> list[Token]:
    return list(islice(vocabulary.tokens(_bare(text)), MOST_WORDS))


def _bare(text: str) -> str:
    text = re.sub(r",? using the same spellcasting ability[^.]*", "", text)
    return _NO_COUNT.sub("", re.sub(r"(?:use of |uses )?spellcasting(?= to cast)", "cast", text))
