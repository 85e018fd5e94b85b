"""Reads what a block says follows the loss of a part: death, regrowth, damage and conditions."""

import re

from msgspec.structs import replace

from statblock.anatomy.knowledge import Kind
from statblock.anatomy.own_rules import Rule
from statblock.anatomy.reading import NUMBER, Reading, found_in, number, words
from statblock.anatomy.rule_numbers import AMOUNT, TYPES, damage_types
from statblock.model.dice import Roll
from statblock.model.entry import Damage
from statblock.model.part import OnDestroyed, Part, Regrow, TimedCondition
from statblock.model.vocabulary import CONDITIONS, DAMAGE_TYPES
from statblock.phrases.damage import find_damage

_GONE = r"(?:destroy|sever|cut off|los[est]|reduced to 0|drops to 0|die[sd]?\b|dead|killed|gone)"
_GROWS = re.compile(r"\b(?:re)?(?:grow|generat|sprout|extrud)(?:e?s|e|n|ed)?\b|\breplacement")
_MOMENT = re.compile(
    r"\b(?:at the (start|beginning|end) of (?:each of )?its (?:next )?turns?"
    r"|on its (?:next )?turn)\b"
)
_HOW_MANY = re.compile(
    rf"\b(?:re)?(?:grows?|sprouts?) ({NUMBER})\b|\b({NUMBER}) \w+(?: \w+)? grow\b"
)
_DELAY = re.compile(rf"\b(?:after|in) ({NUMBER}) (round|minute)s?\b|\b({NUMBER}) (round)s? later")
_UNLESS = re.compile(rf"\bunless (?:it|self) (?:has taken|took|takes|was dealt) ({TYPES}+)damage")
_CONDITIONAL = ("unless", "action", "roll", "chance", "sunlight", "water", "provided", "long as")
_HEALS = re.compile(rf"\bregains ({AMOUNT}) (?:hit points|hp) (?:for each|per)\b")
_SUFFERS = re.compile(
    rf"\b(?:is|becomes|has the|and) ({'|'.join(CONDITIONS)})(?: condition)?"
    rf"(?: (until the end of its next turn)| for ({NUMBER}) (round|minute)s?)?(?=$|[,;]| and )"
)
_ROUNDS_IN_A_MINUTE = 10


def sentences_about(rules: list[Rule], readings: list[Reading], others: list[Kind]) -> list[str]:
    """Returns the sentences that name a part, and those of its rules that name none of `others`."""
    every = (sentence for each in readings if not each.is_spell for sentence in each.sentences)
    naming = [each for each in every if found_in(words(each), rules[0].kind.words)]
    stating = (each for rule in rules for each in rule.passage or rule.reading.sentences)
    rivals = [word for kind in others for word in kind.words]
    unnamed = [each for each in stating if not found_in(words(each), rivals)]
    return list(dict.fromkeys([*naming, *unnamed]))


def tells_of_regrowth(sentence: str) -> bool:
    return bool(_GROWS.search(sentence)) and not re.search(r"regenerates [0-9]", sentence)


def with_aftermath(part: Part, sentences: list[str]) -> Part:
    """Returns the part with each consequence that a field says just as the sentences do."""
    growing = [each for each in sentences if tells_of_regrowth(each)]
    regrow = next(filter(None, (_regrowth(each, sentences) for each in growing)), None)
    recovers = None if regrow else next(filter(None, map(_recovery, growing)), None)
    suffered = (_on_destroyed(each, part.count) for each in sentences)
    return replace(
        part,
        vital=any(_is_fatal(each, part.count) for each in sentences),
        regrow=regrow,
        recovers=recovers,
        on_destroyed=next(filter(None, suffered), None),
    )


def entries_lost(sentences: list[str], readings: list[Reading]) -> list[Reading]:
    """Returns the entries that the sentences say are lost with the part."""
    lead = (
        r" (?:loses (?:one |an? |the )?(?:use )?(?:of )?|(?:can t|cannot|no longer) (?:use|make) )"
    )
    losses = [words(each) for each in sentences if re.search(_GONE, each)]
    return [
        each
        for each in readings
        if each.index >= 0 and each.name.strip() and not each.is_multiattack
        if any(re.search(rf"{lead}(?:its |an? |the )?{each.name[1:]}", it) for it in losses)
    ]


def _takes_all(sentence: str) -> bool:
    return bool(found_in(words(sentence), ("all", "both", "last", "no", "every")))


def _is_fatal(sentence: str, count: int) -> bool:
    dies = re.search(r"(?:^|, )(?:self|it) (?:\w+ly )?(?:dies|is (?:killed|slain))\b", sentence)
    killed = dies or re.search(r"\b(?:kills|slays) self\b", sentence)
    rest = sentence.replace(killed[0], " ") if killed else ""
    lost = re.search(rf"{_GONE}|\bhas no\b", rest) and not found_in(words(rest), ("unless",))
    return bool(lost) and (count == 1 or _takes_all(rest))


def _regrowth(sentence: str, sentences: list[str]) -> Regrow | None:
    moment, unless = _MOMENT.search(sentence), _UNLESS.search(sentence)
    rest = (sentence.replace(unless[0], "") if unless else sentence).replace("no action", "")
    if moment is None or found_in(words(rest), _CONDITIONAL) or damage_types(rest):
        return None
    grown = _HOW_MANY.search(sentence)
    # "Regrows one tentacle at the start of each turn" is a rate, which no field gives.
    if grown and not found_in(words(sentence), ("for each", "for every", "place", "replace")):
        return None
    heals = next(filter(None, map(_HEALS.search, sentences)), None)
    return Regrow(
        number(grown[1] or grown[2]) if grown else 1,
        "end" if moment[1] == "end" else "start",
        damage_types(unless[1]) if unless else (),
        int(heals[1]) if heals else 0,
    )


def _rounds(amount: str, unit: str) -> int:
    return number(amount) * (_ROUNDS_IN_A_MINUTE if unit == "minute" else 1)


def _recovery(sentence: str) -> int | None:
    delay = _DELAY.search(sentence)
    if delay is None or found_in(words(sentence), _CONDITIONAL) or damage_types(sentence):
        return None
    rounds = _rounds(delay[1] or delay[3], delay[2] or delay[4])
    return rounds if rounds <= _ROUNDS_IN_A_MINUTE**2 else None


def _on_destroyed(sentence: str, count: int) -> OnDestroyed | None:
    """Reads "when a vine is destroyed, it takes 7 (2d6) psychic damage and is stunned"."""
    hedged = found_in(words(sentence), ("saving throw", "save", "unless", "creature", "or more"))
    if hedged or not re.search(_GONE, sentence) or (count > 1 and _takes_all(sentence)):
        return None
    after_loss = re.match(rf"(?:when|whenever|if|each time|for each) [^,]*{_GONE}[^,]*, ", sentence)
    before_loss = re.fullmatch(r"(self .*?) (?:when|whenever|if|each time|for each) .*", sentence)
    if after_loss:
        clause = sentence[after_loss.end() :]
    elif before_loss and re.search(_GONE, sentence[before_loss.end(1) :]):
        clause = before_loss[1]
    elif dealt := re.match(r"(?:destroying|severing) .* deals (.*) to self", sentence):
        clause = f"self takes {dealt[1]}"
    else:
        return None
    # After "when a vine is destroyed", "it" is as likely the vine.
    if not clause.startswith("self "):
        return None
    damage = [
        Damage(Roll(each.roll.average, each.roll.dice, each.roll.bonus), each.type)
        for each in (find_damage(clause) if clause.startswith("self takes ") else ())
    ]
    if any(each.type not in ("", *DAMAGE_TYPES) or each.roll.bonus < 0 for each in damage):
        return None
    conditions = [
        TimedCondition(name, 1 if next_turn else _rounds(amount, unit) if amount else None)
        for name, next_turn, amount, unit in _SUFFERS.findall(clause)
    ]
    return OnDestroyed(tuple(damage), tuple(conditions)) if damage or conditions else None
