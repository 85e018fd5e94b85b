"""Reads a typed line as a command, or says what was probably meant."""

import re
from collections.abc import Iterable
from typing import Literal, cast, get_args

from msgspec.structs import replace

from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.limits import LONGEST_ENTRY_NAME
from statblock.model.english import fold, noun_forms
from statblock.model.monster import Monster
from statblock.model.vocabulary import CONDITIONS, DAMAGE_TYPES
from statblock.play.commands import (
    Command,
    Crit,
    Damage,
    DefenseKind,
    Heal,
    Hit,
    Mend,
    Next,
    SetCondition,
    Target,
    Turn,
)
from statblock.play.crits import place_names
from statblock.play.defenses import FORCING_WORDS
from statblock.play.hindrances import FATAL_EXHAUSTION
from statblock.play.state import Fight, Refused, State

Request = Literal["undo", "show", "block", "lasting", "help", "quit"]
"""What is asked of the tracker, not of the rules."""

VERBS = (
    *("hit", "heal", "crit", "next", "turn", "condition", "repair", "unscar"),
    *get_args(Request),
)
_QUALITIES = ("magical", "spell", "silvered", "adamantine")
_FORCED = {word: kind for kind, word in FORCING_WORDS.items()}
HIT_WORDS = (*_QUALITIES, "nonmagical", *_FORCED, "ignore", "disadvantage")
CRIT_WORDS = ("roll", "attack", "extra")
_SYNONYMS = {"exit": "quit", "?": "help", "status": "show", "damage": "hit", "cond": "condition"}
_FILLERS = ("+", "and", "plus", "damage", "with", "nonmagical")
_NUMBER = re.compile(r"[0-9]{1,7}")
_LEVELS = re.compile(r"exhaustion (level )?(?P<sign>[-+−–])? ?(?P<number>[0-9]{1,7})")
LONGEST_LINE = LONGEST_ENTRY_NAME


def damage_types(monster: Monster) -> list[str]:
    """Returns the usual types, and any of the designer's own that this monster reacts to."""
    found = list(DAMAGE_TYPES)
    for defenses in (monster.defenses, *(part.defenses for part in monster.parts)):
        for group in (*defenses.immunities, *defenses.resistances, *defenses.vulnerabilities):
            found += group.types
    for part in monster.parts:
        found += part.sever.types if part.sever else ()
        found += part.regrow.unless if part.regrow else ()
    return list(dict.fromkeys(found))


def condition_names(monster: Monster, state: State) -> list[str]:
    found = [*CONDITIONS, *state.conditions, *state.effects]
    for defenses in (monster.defenses, *(part.defenses for part in monster.parts)):
        found += (name for group in defenses.condition_immunities for name in group.types)
    return list(dict.fromkeys(found))


def parse(line: str, fight: Fight, state: State) -> Command | Request | None:
    """Returns what a line asks for, or None for a blank line or a comment."""
    text, *comment = re.split(r"(?:^| )#", fold(line), maxsplit=1)
    if len(line) > LONGEST_LINE and (not comment or len(text) > LONGEST_LINE):
        raise Refused(f"A command has at most {LONGEST_LINE:,} characters.")
    if not text:
        return None
    verb, *words = text.split()
    verb = _SYNONYMS.get(verb, verb)
    if verb in get_args(Request) and (not words or verb == "help"):
        return cast(Request, verb)
    match verb:
        case "hit" | "crit":
            return _blow(verb, words, fight)
        case "heal":
            amount, at = _split_at(words)
            if len(amount) != 1 or not _NUMBER.fullmatch(amount[0]):
                raise Refused("Say how much, as in 'heal 10' or 'heal 10 at wings'.")
            return Heal(int(amount[0]), None if at is None else _target(at, fight.monster))
        case "next" | "turn" if not words:
            return Next() if verb == "next" else Turn()
        case "repair" | "unscar":
            return Mend("gear" if verb == "repair" else "scar", " ".join(words))
        case "condition":
            return _condition(words, fight.monster, state)
    if verb in VERBS:
        raise Refused(f"'{verb}' takes nothing after it. Did you mean '{verb}'?")
    conditions = condition_names(fight.monster, state)
    if verb in conditions or {"on", "off"} & {verb, *words[-1:]}:
        return _condition([verb, *words], fight.monster, state)
    raise _unknown("a command", verb, (*VERBS, *conditions), "'help' lists the commands.")


def _unknown(what: str, word: str, known: Iterable[str], otherwise: str) -> Refused:
    known = list(known)
    begun = [each for each in known if len(word) > 2 and each.startswith(word[:6])]
    hint = did_you_mean(word, known, f"Did you mean '{begun[0]}'?" if begun else otherwise)
    return Refused(f"'{shorten(word)}' is not {what}. {hint}")


def _split_at(words: list[str]) -> tuple[list[str], list[str] | None]:
    if "at" not in words:
        return words, None
    return words[: words.index("at")], words[words.index("at") + 1 :]


def _find_target(words: list[str], monster: Monster) -> Target | None:
    if words[:1] in (["the"], ["its"]) and (found := _find_target(words[1:], monster)):
        return found
    readings: list[tuple[str, int | None]] = [(" ".join(words), None)]
    if words and _NUMBER.fullmatch(words[-1]):
        readings.append((" ".join(words[:-1]), int(words[-1])))
    for name, number in readings:
        exact = [part for part in monster.parts if name in (fold(part.name), fold(part.plural))]
        loose = [part for part in monster.parts if name in noun_forms(part.name)]
        if name and (exact or loose):
            return Target((exact or loose)[0].name, number)
    return None


def _target(words: list[str], monster: Monster, places: Iterable[str] = ()) -> Target:
    if found := _find_target(words, monster):
        return found
    known = [*(part.name for part in monster.parts), *places]
    if not known:
        raise Refused(f"{monster.name} has no parts. Leave out 'at'.")
    if not words:
        raise Refused(f"Say where after 'at': {choices(known)}.")
    name = re.sub(r" [0-9]+$", "", " ".join(words))
    raise _unknown("a part of it", name, known, f"There is: {choices(known)}.")


def _blow(verb: str, words: list[str], fight: Fight) -> Hit | Crit:
    types = {fold(each): each for each in damage_types(fight.monster)}
    keywords = (*HIT_WORDS, *(CRIT_WORDS if verb == "crit" else ()))
    rest, at = _split_at(words)
    if at is not None:
        # Other words may follow the place, whose own name may hold one of them.
        ends = [index for index, word in enumerate(at) if word in (*keywords, "with")]
        named = [end for end in (len(at), *ends[::-1]) if _find_target(at[:end], fight.monster)]
        end = (*named, *ends, len(at))[0]
        rest, at = rest + at[end:], at[:end]
    rest = re.sub(r"[,+]", " ", " ".join(rest)).split()
    hit, numbers = Hit(()), dict[str, tuple[int, ...]]()
    while rest:
        word = rest.pop(0)
        phrase = next((n for n in (2, 1, 0) if " ".join([word, *rest[:n]]) in types), None)
        if _NUMBER.fullmatch(word):
            hit = replace(hit, damage=(*hit.damage, Damage(int(word))))
        elif phrase is not None:
            name, rest = types[" ".join([word, *rest[:phrase]])], rest[phrase:]
            if not hit.damage or hit.damage[-1].type:
                raise Refused(f"Put an amount before '{name}', as in '{verb} 12 {name}'.")
            hit = replace(hit, damage=(*hit.damage[:-1], Damage(hit.damage[-1].amount, name)))
        elif word in CRIT_WORDS and verb == "crit":
            while rest and _NUMBER.fullmatch(rest[0]) and (word == "roll" or word not in numbers):
                numbers[word] = (*numbers.get(word, ()), int(rest.pop(0)))
            if word not in numbers:
                raise Refused(f"Put a number after '{word}', as in '{word} 7'.")
        elif word == "ignore":
            hit = replace(hit, waived=hit.waived | _waived(rest.pop(0) if rest else ""))
        elif word not in _FILLERS:
            hit = _qualified(hit, word, (*types, *keywords, "at"), fight.monster)
    if len(hit.damage) > 1 and not all(each.type for each in hit.damage):
        raise Refused(f"Give each amount a type, as in '{verb} 12 slashing + 5 fire'.")
    if verb == "crit":
        return _crit(hit, at, numbers, fight)
    if not hit.damage:
        raise Refused("Say how much damage, as in 'hit 12 slashing'.")
    return hit if at is None or _is_body(at, fight) else replace(hit, at=_target(at, fight.monster))


def _is_body(words: list[str], fight: Fight) -> bool:
    return words == ["body"] and not _find_target(words, fight.monster)


def _qualified(hit: Hit, word: str, known: Iterable[str], monster: Monster) -> Hit:
    if word in _QUALITIES:
        return replace(hit, qualities=hit.qualities | {word})
    if word in _FORCED:
        return replace(hit, forced=hit.forced | {_FORCED[word]})
    if word == "disadvantage":
        return replace(hit, disadvantage=True)
    if _find_target([word], monster):
        raise Refused(f"Did you mean 'at {word}'?")
    if re.match(r"-?[0-9]", word):
        raise Refused(f"'{shorten(word)}' is not an amount. Give a whole number, such as 12.")
    raise _unknown("a damage type", word, known, f"There is: {', '.join(DAMAGE_TYPES)}.")


def _waived(word: str) -> frozenset[DefenseKind]:
    kinds = frozenset(kind for kind in FORCING_WORDS if word in (*noun_forms(kind), "defenses"))
    if not kinds:
        raise Refused("After 'ignore' say resistance, immunity, vulnerability or defenses.")
    return kinds


def _crit(
    hit: Hit, at: list[str] | None, numbers: dict[str, tuple[int, ...]], fight: Fight
) -> Crit:
    if [at is not None, "roll" in numbers, "attack" in numbers].count(True) > 1:
        raise Refused("Give the location one way only: 'at', 'roll' or 'attack'.")
    attack = numbers["attack"][0] if "attack" in numbers else None
    crit = Crit(hit, (), numbers.get("roll", ()), attack, numbers.get("extra", (0,))[0])
    if at is None:
        return crit
    known = {fold(name).replace(",", ""): name for name in place_names(fight)}
    wanted = " ".join(at).replace(",", "").split(" or ")
    if all(name in known for name in wanted):
        return replace(crit, places=tuple(known[name] for name in wanted))
    unknown = at if len(wanted) == 1 else next(n for n in wanted if n not in known).split()
    return replace(crit, hit=replace(hit, at=_target(unknown, fight.monster, known)))


def _exhaustion_level(sign: str | None, number: int, on: bool, state: State) -> int:
    if not on or number > FATAL_EXHAUSTION:
        raise Refused(
            f"Exhaustion has levels 1 to {FATAL_EXHAUSTION}. 'exhaustion 2' sets the level, "
            "'exhaustion -1' removes one, and 'exhaustion off' removes all."
        )
    if not sign:
        return number
    level = state.exhaustion + (number if sign == "+" else -number)
    return max(0, min(level, FATAL_EXHAUSTION))


def _condition(words: list[str], monster: Monster, state: State) -> SetCondition:
    on = "off" not in words
    named, at = _split_at([word for word in words if word not in ("on", "off")])
    name = " ".join(named)
    known = {fold(each): each for each in condition_names(monster, state)}
    if not name:
        raise Refused("Say which condition, as in 'prone on' or 'prone off'.")
    if name not in known and (levels := _LEVELS.fullmatch(name)):
        level = _exhaustion_level(levels["sign"], int(levels["number"]), on, state)
        target = None if at is None else _target(at, monster)
        return SetCondition("exhaustion", level > 0, target, level)
    if quoted := re.fullmatch(r'"([^"]+)"', name):
        name = quoted[1]
    elif name not in known:
        raise _unknown("a condition", name, known, "Put one of your own in double quotes.")
    return SetCondition(known.get(name, name), on, None if at is None else _target(at, monster))
