"""Turns a block's own rule for losing a part into that part's fields."""

import re

from msgspec.structs import replace

from statblock.anatomy.own_rules import Rule, own_mentions
from statblock.anatomy.reading import NUMBER, found_in, words
from statblock.model.part import Part, Sever
from statblock.model.prose import Run, joined
from statblock.model.statistics import ArmorClass, ArmorOption, Defense, Defenses
from statblock.model.vocabulary import CONDITIONS, DAMAGE_TYPES

AMOUNT = "[1-9][0-9]{0,2}"
_TYPE = "|".join(DAMAGE_TYPES)
TYPES = rf"(?:(?:{_TYPE})(?:,? (?:or |and )?|,))"
_ARMOR = re.compile(rf"\b(?:ac|armor class)(?: of| is|:)? ({AMOUNT})\b|\b({AMOUNT}) ac\b")
_POINTS = re.compile(
    rf"(?<!regains )(?<!to )(?<!by )(?<!loses )\b({AMOUNT}) (?:\([0-9d +]+\) )?(?:hit points?|hp)\b"
    rf"|\b(?:hp|hit points):? ({AMOUNT})\b(?!d)"
)
_THRESHOLD = re.compile(rf"\bdamage threshold(?: of|:)? ({AMOUNT})\b")
_DAMAGE = re.compile(
    rf"(?P<over>more than |over )?\b(?P<amount>{AMOUNT})\+? (?:or more )?(?:points of )?"
    rf"(?P<types>{TYPES}*)damage\b(?: or more)?"
)
_SINGLE = r"\b(?:in|on|during|within|from|with) (?:a single|one|a|the same|any one) "
_IN_A_TURN = re.compile(rf"{_SINGLE}turn\b")
_IN_A_HIT = re.compile(rf"{_SINGLE}(?:hit|attack|blow|strike)\b|\bat (?:once|one time)\b")
_EXCEPT = re.compile(rf"\b(?:isn't|is not|other than|except(?: for)?|but|excluding) ({TYPES}*\w+)")
_NARROWED = re.compile(r"\b(?:turn|hit|attack|blow|damage) (?:from|by|with) (?!a single|one )")
_CHANCE = (
    *("saving throw", "save", "roll", "rolls", "chance", "critical", "unless", "bloodied"),
    *("round", "can choose", "magical", "nonmagical"),
)
_ENDS_IT = re.compile(r"\b(?:sever|destroy|cut|kill|break|broken|dies|hack|chop|lop)")
_DEFENSE = re.compile(r"\b(immun|resist|vulnerab)(?:e|ity|ities|ant|ances?|le|ility|ilities)\b")
_LISTED = re.compile(
    rf":? (?:to )?(?P<list>(?:(?:{_TYPE}|{'|'.join(CONDITIONS)}|damage|conditions?|the|and|or|all"
    r"|other|types|to|being|except|but|for|than)\b[, ]*)+)(?P<qualifier>from [^;)]*)?"
)
_SPARED = re.compile(
    r"(?:\bno damage to (?:self|it)|self (?:takes|suffers) no(?:ne of the| damage)"
    r"|(?:n't|\bnot|\bnever) (?:\w+ ){0,3}"
    r"(?:harm|hurt|damage|injure|affect|to|from|against|reduce) "
    r"(?:self|its (?:\w+ )?h(?:it point|p))|without (?:harming|damaging|hurting) self"
    r"|separate from)"
)
_PASSED = re.compile(
    r"\b(?:(?:applie[ds]|dealt|transfer(?:s|red)?|subtracted|deducted|counts?) (?:\w+ )?"
    r"(?:to|from|against) (?:self|its (?:\w+ )?h(?:it point|p))|self also takes"
    r"|also (?:damages|harms) self)"
)
_UNEVEN = re.compile(r"\b(?:half|double|twice) (?:of )?(?:the |that |as much |any )?damage\b")


class UnreadableError(Exception):
    """The fields cannot say what the rule says. The message ends a sentence that tells why."""


def under_rules(part: Part, rules: list[Rule]) -> Part:
    """Returns the part with the numbers by which its rules say that it is lost."""
    part = replace(part, share=None, defenses=Defenses())
    if any(rule.reading.index < 0 or rule.reading.in_other_form for rule in rules):
        raise UnreadableError("it holds only at times")
    targets = {_as_target(part, rule.passage) for rule in rules if rule.passage}
    if len(targets := {each for each in targets if each.hit_points}) > 1:
        raise UnreadableError("it gives several sets of numbers")
    part = targets.pop() if targets else part
    severs = {
        sever
        for rule in rules
        for sentence in rule.reading.sentences
        if (sever := _sever(rule, sentence))
    }
    if len(severs) > 1:
        raise UnreadableError("it gives several sets of numbers")
    if not (part.hit_points or severs):
        raise UnreadableError("it gives no hit points or damage at which one is surely lost")
    return replace(part, sever=severs.pop() if severs else None)


def damage_types(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in words(text).split() if word in DAMAGE_TYPES))


def _all_but(types: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in DAMAGE_TYPES if each not in types)


def _stated(pattern: re.Pattern[str], text: str) -> int | None:
    found = {int(next(filter(None, match.groups()))) for match in pattern.finditer(text)}
    if len(found) > 1:
        raise UnreadableError("it gives several sets of numbers")
    return found.pop() if found else None


def _as_target(part: Part, passage: tuple[str, ...]) -> Part:
    text = "; ".join(passage)
    if _UNEVEN.search(text):
        raise UnreadableError("it halves or doubles damage in its own way")
    armor = _stated(_ARMOR, text)
    # A part with hit points of its own spares the body, unless the rule says otherwise.
    passes = _PASSED.search(text) and not _SPARED.search(text)
    part = replace(
        part,
        hit_points=_stated(_POINTS, text),
        armor_class=ArmorClass(armor, (ArmorOption(armor),)) if armor else None,
        defenses=_defenses(passage),
        damage_threshold=_stated(_THRESHOLD, text),
        transfer="full" if passes else "none",
    )
    return part if part.hit_points else _cut_through(part, passage)


def _cut_through(part: Part, passage: tuple[str, ...]) -> Part:
    """Reads "severed by 6 slashing damage at once" as hit points, immunities and a threshold."""
    for sentence in passage:
        damage = _DAMAGE.search(sentence)
        if not damage or not _ENDS_IT.search(sentence) or _hurts_the_body(sentence, damage):
            continue
        types, at_once = damage_types(damage["types"]), _IN_A_HIT.search(sentence)
        # What stops damage to the part would also stop what the body is meant to take.
        blocks = (types or at_once) and part.transfer == "full"
        if blocks or _IN_A_TURN.search(sentence) or found_in(words(sentence), _CHANCE):
            raise UnreadableError("no field counts damage to a part as it does")
        points = _amount(damage)
        immunities = (Defense(_all_but(types)),) if types else part.defenses.immunities
        return replace(
            part,
            hit_points=points,
            defenses=replace(part.defenses, immunities=immunities),
            damage_threshold=points if at_once else part.damage_threshold,
        )
    return part


def _amount(damage: re.Match[str]) -> int:
    return int(damage["amount"]) + bool(damage["over"])


def _hurts_the_body(sentence: str, damage: re.Match[str]) -> bool:
    before, after = sentence[: damage.start()], sentence[damage.end() :]
    taker = re.search(r"\b(self|it) (?:takes|suffers|is dealt|has taken) (?:at least )?$", before)
    return bool(taker and taker[1] == "self") or bool(re.match(" (?:is dealt )?to self", after))


def _sever(rule: Rule, sentence: str) -> Sever | None:
    """Reads "if it takes 25 damage in a turn, a head dies"."""
    damage = _DAMAGE.search(sentence)
    if damage is None or not (any(own_mentions(rule.kind, sentence)) or ", one " in sentence):
        return None
    before, after = sentence[: damage.start()], sentence[damage.end() :]
    it_takes = re.search(r"\bit (?:takes|suffers|is dealt) (?:at least )?$", before)
    if not (_hurts_the_body(sentence, damage) or (it_takes and not rule.passage)):
        return None
    turn, hit = _IN_A_TURN.search(sentence), _IN_A_HIT.search(sentence)
    if not (turn or hit) or "swallow" in sentence or "inside" in sentence:
        return None
    types, excepted = damage_types(damage["types"]), _EXCEPT.search(after)
    if excepted and not types and (spared := damage_types(excepted[1])):
        types, after = _all_but(spared), after.replace(excepted[0], "")
    several = re.search(rf"\b(?!one )(?:{NUMBER}|[0-9]d[0-9]+) (?:of its )?{rule.kind.name}", after)
    narrowed = damage_types(after) or _NARROWED.search(sentence)
    if several or narrowed or found_in(words(sentence), _CHANCE):
        raise UnreadableError("the loss hangs on more than an amount of damage")
    if re.search(r"\b(?:releases?|lets go|retracts?|withdraws?|attacks? with)\b", after):
        return None
    return Sever(_amount(damage), "turn" if turn else "hit", types)


def _defenses(passage: tuple[str, ...]) -> Defenses:
    found: dict[str, list[Defense]] = {"vulnerab": [], "resist": [], "immun": [], "condition": []}
    for sentence in passage:
        # "The same immunities as the monster" is what every part has.
        if re.search(r"\b(?:same|shares?|has its|uses its)\b", sentence):
            continue
        labels = list(_DEFENSE.finditer(sentence))
        ends = [*(each.start() for each in labels[1:]), len(sentence)]
        for label, end in zip(labels, ends, strict=False):
            listed = _LISTED.match(sentence[label.end() : end])
            types, conditions = _listed(listed["list"]) if listed else ((), ())
            if not listed or not (types or conditions):
                raise UnreadableError("its defenses were not understood")
            qualifier = re.sub(r"[, ]*(?:and )?(?:it |has |is )*$", "", listed["qualifier"] or "")
            if types:
                found[label[1]].append(Defense(types, joined([Run(qualifier)])))
            if conditions and label[1] == "immun":
                found["condition"].append(Defense(conditions))
    return Defenses(*map(tuple, found.values()))


def _listed(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the damage types and the conditions of a list."""
    types = damage_types(text)
    if re.search(r"\ball (?:damage|but|except)", text):
        types = _all_but(types)
    elif "all other" in text:
        raise UnreadableError("its defenses were not understood")
    named = tuple(dict.fromkeys(word for word in words(text).split() if word in CONDITIONS))
    return types, CONDITIONS if "all conditions" in text else named
