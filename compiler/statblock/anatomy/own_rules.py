"""Finds the sentences in which a block has its own rule for losing a part."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from statblock.anatomy.evidence import ADJECTIVES, is_conjured
from statblock.anatomy.knowledge import Kind, knowledge
from statblock.anatomy.reading import NUMBER, Reading, found_in, words

_OWNER = rf"its|each|every|an?|the|any|this|that|these|all|{NUMBER}"
# After the noun these make another thing of it: "a tail attack", "the tail spikes".
_COMPOUND = r"attacks?|spikes?|rays?|slaps?|slams?|swipes?|sweeps?|buffets?|actions?|traits?"
_HARMED = r"(?:attacked|targeted|damaged|destroyed|severed|cut|broken|hacked|struck|killed)"
_HARM = r"(?:attack|target|sever|destroy|cut|cutt|damag|damage|hack|chop|chopp|break)(?:s|ing)?"
_STATISTIC = r"(?:an? |its own )?(?:ac\b|armor class|hp\b|hit points|damage threshold|[0-9]+ h[ip])"
# What follows the name of a thing that is a target in its own right.
_AS_TARGET = (
    rf"(?:,? (?:each of )?(?:which|that))?(?: (?:also|each|all|itself))? (?:"
    rf"(?:can|may) (?:also |each |only )?be (?:\w+ly )?{_HARMED}"
    rf"|(?:ha(?:s|ve)|shares?(?: its)?|is|are) {_STATISTIC}|\({_STATISTIC}"
    r"|(?:is|are|counts? as) (?:treated as |considered )?(?:an? )?(?:\w+ )?objects?\b)"
)
_PRONOUN = re.compile(rf"(?:it|they|each(?: one| of them)?|one){_AS_TARGET}")
_ANOTHER_TARGET = re.compile(
    rf"\b(?:the|an?|each) (?!of |one )(?:[\w-]+ ){{0,4}}[\w-]+{_AS_TARGET}"
)
_LOST = (
    r"dies|die|severed|destroyed|shorn|sheared|lopped|lost|killed|(?:cut|hacked|chopped|sliced"
    r"|torn|ripped|broken|falls?|drops?|breaks?) (?:off|away|from)"
)
_NUMBERS = re.compile(
    r"\b(?:ac|armor class)(?: of|:)? [0-9].{0,40}\b(?:hit points|hp)\b"
    r"|\b(?:it|self) (?:takes|suffers|is dealt|took) "
    r"(?:(?:at least|more than|over) [0-9]+|[0-9]+\+|[0-9]+ (?:\w+ ){0,4}or more) "
)
_VICTIM = re.compile(r"\b(?:target|victim|creature)\b(?!.*\bself\b)")
_GENERAL = ("limb", "appendage")


class Rule(Struct, frozen=True):
    """What one entry says about losing one kind of part."""

    kind: Kind
    reading: Reading
    passage: tuple[str, ...]
    """The sentences that make the part a target and follow from that. None if it is not one."""


@cache
def mention_of(kind: Kind) -> re.Pattern[str]:
    """Returns a pattern for the part as a thing. Its group `adjective` tells one from another."""
    nouns = "|".join(sorted(kind.words, key=lambda each: (-len(each), each)))
    return re.compile(
        rf"(?:^|\b(?:{_OWNER}) )(?:severed |destroyed |lost )?(?P<adjective>{ADJECTIVES})"
        rf"(?:{nouns})(?![\w-])(?! (?:{_COMPOUND}|stalks?)\b)"
    )


def own_mentions(kind: Kind, sentence: str) -> Iterator[re.Match[str]]:
    """Yields each mention of the part that is not of a victim's."""
    for match in mention_of(kind).finditer(sentence):
        before = sentence[: match.start()][-200:]
        theirs = re.search(r"(?:'s|s') $", before) or (
            match[0].startswith("its ")
            and _VICTIM.search(before)
            and not re.search(rf"\b(?:can|may|by) {_HARM} (?:\w+ of )?$", before)
        )
        if not theirs:
            yield match


def rules_of(readings: list[Reading]) -> list[Rule]:
    """Returns every rule, whether or not its numbers can be read."""
    found = []
    for each in readings:
        if each.is_spell:
            continue
        kinds = [kind for kind in knowledge().every_kind if found_in(each.text, kind.words)]
        named = [kind for kind in knowledge().every_kind if found_in(each.name, kind.nouns)]
        kinds = [kind for kind in dict.fromkeys(kinds + named) if not is_conjured(kind, each)]
        targets = list(_targets(each, kinds, named))
        found += targets
        taken = {noun for rule in targets for noun in words(rule.kind.name).split()}
        others = [kind for kind in kinds if kind.name not in taken]
        if targets:
            others = [kind for kind in others if kind.name not in _GENERAL]
        found += [Rule(kind, each, ()) for kind in others if _tells_of_loss(kind, each)]
    return found


def _targets(reading: Reading, kinds: list[Kind], named: list[Kind]) -> Iterator[Rule]:
    """Yields a rule for each part that the entry makes a target, with the words up to the next."""
    text = "\n".join(reading.sentences)
    starts: dict[int, Kind | None] = {}
    offset, topic = 0, None
    for sentence in reading.sentences:
        mentions = sorted(
            ((match, kind) for kind in kinds for match in own_mentions(kind, sentence)),
            key=lambda each: each[0].start(),
        )
        if topic and _PRONOUN.match(sentence):
            starts[offset] = topic
        ends = {match.end() for match, _ in mentions}
        for other in _ANOTHER_TARGET.finditer(sentence):
            if not any(other.start() < end < other.end() for end in ends):
                starts[offset + other.start()] = None
        topic = None
        for match, kind in mentions:
            # Under "Grasping Hair", "three limbs" are the hair.
            topic = named[0] if kind.name in _GENERAL and named else _told_apart(kind, match)
            if _is_target(sentence, match):
                shared = any(offset <= each < offset + match.start() for each in starts)
                starts[offset + (match.start() if shared else 0)] = topic
        offset += len(sentence) + 1
    places = sorted(starts)
    passages: dict[Kind, str] = {}
    for start, end in zip(places, [*places[1:], len(text)], strict=False):
        if target := starts[start]:
            passages[target] = passages.get(target, "") + text[start:end]
    for target, passage in passages.items():
        yield Rule(target, reading, tuple(filter(None, passage.split("\n"))))


def _told_apart(kind: Kind, match: re.Match[str]) -> Kind:
    adjective = match["adjective"].strip()
    return kind.called(f"{adjective} {kind.name}") if adjective in knowledge().places else kind


def _is_target(sentence: str, match: re.Match[str]) -> bool:
    before, after = sentence[: match.start()][-200:], sentence[match.end() :]
    if "severed" in match[0]:
        return False
    if re.match(_AS_TARGET, after):
        return True
    attacked = re.search(rf"\b(?:can|may) (?:also |\w+ly )?{_HARM} (?:off )?(?:\w+ of )?$", before)
    if attacked and not re.search(r"\b(?:self|it) (?:can|may) ", before):
        return True
    # "Dealing 10 damage to the vine severs it", and "a vine that takes 10 damage is severed".
    dealt = re.search(r"[0-9].{0,40}\bdamage (?:or more )?(?:is dealt )?to (?:\w+ of )?$", before)
    takes = re.match(r"(?: that)? takes (?:\w+ ){0,2}[0-9]| is \w+ (?:if|when) it takes", after)
    return bool((dealt or takes) and re.search(rf"\b(?:{_LOST}|severs?|destroys?)\b", sentence))


def _tells_of_loss(kind: Kind, reading: Reading) -> bool:
    for sentence in reading.sentences:
        for match in own_mentions(kind, sentence):
            before, after = sentence[: match.start()][-200:], sentence[match.end() :]
            lost = re.match(
                rf" (?:(?:is|are|be|can|has|have|been|\w+ly) ){{0,3}}(?:{_LOST})\b", after
            )
            loses = re.search(r"\b(?:loses|sheds?|sever(?:s|ing)?|cuts? off) (?:\w+ of )?$", before)
            # In "the husks on a tentacle are destroyed", the tentacle is not.
            lost = None if re.search(r"\b(?:to|by|with|in|on|from) $", before) else lost
            # A beast that coughs up its prey after so much damage loses nothing.
            if lost or loses or (_NUMBERS.search(sentence) and "swallow" not in reading.text):
                return True
    return False
