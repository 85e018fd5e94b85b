"""Reads a typed line as a command, or says what was probably meant."""

import re
from collections.abc import Iterable
from typing import Literal, cast, get_args

from msgspec.structs import replace

from statblock.diagnostics.suggest import choices, shorten
from statblock.limits import LONGEST_ENTRY_NAME
from statblock.model.english import fold, noun_forms
from statblock.model.monster import Monster
from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.play.commands import (
    Command,
    Crit,
    Damage,
    DefenseKind,
    Heal,
    Hit,
    Mend,
    Next,
    Restore,
    SetLair,
    Temporary,
    Turn,
    Use,
)
from statblock.play.crits import place_names
from statblock.play.defenses import FORCING_WORDS
from statblock.play.entries import usable_names
from statblock.play.names import (
    NUMBER,
    condition_names,
    damage_types,
    find_target,
    in_this_phase,
    split_at,
    state_names,
    target,
    unknown,
)
from statblock.play.parse_conditions import parse_condition, parse_switch, without_duration
from statblock.play.state import Fight, Refused, State, Unreadable, body_of, phase_now
from statblock.play.supplies import spell_names, spells_called, supplies, supply_called
from statblock.rules.entries import entries_called, is_legendary
from statblock.wording.fight_uses import NO_SUCH_OPTION

Request = Literal["undo", "show", "block", "lasting", "help", "quit"]
"""What is asked of the tracker, not of the rules."""

VERBS = (
    *("hit", "heal", "crit", "temp", "use", "restore", "end", "initiative", "next", "turn"),
    *("condition", "repair", "unscar", "lair", "flee", "return"),
    *get_args(Request),
)
_QUALITIES = ("magical", "spell", "silvered", "adamantine")
_FORCED = {word: kind for kind, word in FORCING_WORDS.items()}
HIT_WORDS = (*_QUALITIES, "nonmagical", *_FORCED, "ignore", "disadvantage", "half")
CRIT_WORDS = ("roll", "attack", "extra")
SYNONYMS = {
    "exit": "quit", "?": "help", "status": "show", "damage": "hit", "cond": "condition",
    "cast": "use", "recharge": "restore", "init": "initiative",
    "flees": "flee", "surrender": "flee", "surrenders": "flee", "returns": "return",
}  # fmt: skip
_AT_LEVEL = re.compile(
    r"(?P<name>.+?),? \(?((at|with|as|using) (a )?)?"
    r"(level (?P<after>[1-9])|(?P<before>[1-9])(st|nd|rd|th)[ -]level)( slot)?\)?"
)
_LEGENDARY = re.compile(r"^legendary (action )?| (as (a )?)?\(?legendary( action)?\)?$")
_FILLERS = ("+", "and", "plus", "damage", "with", "nonmagical")
LONGEST_LINE = LONGEST_ENTRY_NAME


def command_text(line: str) -> str:
    """Returns a line folded and without its comment."""
    text, *comment = re.split(r"(?:^| )#", fold(line), maxsplit=1)
    if len(line) > LONGEST_LINE and (not comment or len(text) > LONGEST_LINE):
        raise Unreadable(f"A command has at most {LONGEST_LINE:,} characters.")
    return text


def parse(line: str, fight: Fight, state: State) -> Command | Request | None:
    """Returns what a line asks of one creature, or None for a blank line or a comment."""
    if not (text := command_text(line)):
        return None
    monster = phase_now(fight.monster, state)
    if switch := parse_switch(text, monster, state):
        return switch
    verb, *words = text.split()
    verb = SYNONYMS.get(verb, verb)
    if verb in get_args(Request) and (not words or verb == "help"):
        return cast(Request, verb)
    match verb:
        case "hit" | "crit":
            return _blow(verb, words, fight, monster)
        case "heal":
            return _healing(verb, words, monster)
        case "repair" if words and NUMBER.fullmatch(words[0]):
            return _healing(verb, words, monster)
        case "temp":
            return _temporary(words)
        case "use":
            return _use(" ".join(words), monster, state)
        case "restore":
            return _restore(" ".join(words), monster, state)
        case "lair":
            if words not in (["on"], ["off"]):
                raise Refused("Type 'lair on' if it is in its lair, or 'lair off'.")
            return SetLair(words == ["on"])
        case "next" | "turn" if not words:
            return Next() if verb == "next" else Turn()
        case "repair" | "unscar":
            return Mend("gear" if verb == "repair" else "scar", " ".join(words))
        case "condition":
            return parse_condition(" ".join(words), monster, state)
    if verb in VERBS:
        raise Refused(f"'{verb}' takes nothing after it. Did you mean '{verb}'?")
    names = (*state_names(monster, state), *condition_names(monster, state))
    last = without_duration(text)[0].split()[-1]
    if {verb, text} & set(map(fold, names)) or {"on", "off"} & {verb, last}:
        return parse_condition(text, monster, state)
    if entries_called(text, monster.entries) or spells_called(monster, text):
        raise Refused(f"Did you mean 'use {shorten(text)}'?")
    raise unknown("a command", verb, (*VERBS, *names), "'help' lists the commands.")


def _healing(verb: str, words: list[str], monster: Monster) -> Heal:
    amount, at = split_at(words)
    if len(amount) != 1 or not NUMBER.fullmatch(amount[0]):
        raise Refused(f"Say how much, as in '{verb} 10' or '{verb} 10 at wings'.")
    return Heal(int(amount[0]), None if at is None else target(at, monster))


def _temporary(words: list[str]) -> Temporary:
    if words == ["off"]:
        return Temporary(None)
    if len(words) != 1 or not NUMBER.fullmatch(words[0]):
        raise Refused("Say how many, as in 'temp 10'. 'temp off' takes them away.")
    return Temporary(int(words[0]))


def _use(name: str, monster: Monster, state: State) -> Use:
    if with_option := _use_option(name, monster):
        return with_option
    if name and _can_use(name, monster, state):
        return Use(name)
    if (raised := _AT_LEVEL.fullmatch(name)) and _can_use(raised["name"], monster, state):
        return Use(raised["name"], int(raised["after"] or raised["before"]))
    if entries_called(bare := _LEGENDARY.sub("", name), filter(is_legendary, monster.entries)):
        return Use(bare, legendary=True)
    body = body_of(monster, state)
    usable = [*usable_names(monster, body), *spell_names(monster, body)]
    hint = f"Usable now: {choices(usable)}." if usable else "No entry is usable now."
    if not name:
        raise Refused(f"Say which entry after 'use'. {hint}")
    known = filter(None, (*(entry.name for entry in monster.entries), *usable))
    raise unknown(f"an entry{in_this_phase(monster)}", name, known, hint)


def _use_option(text: str, monster: Monster) -> Use | None:
    """Reads "gifts: fly", for an entry whose uses are for each of its options."""
    name, _, option = (each.strip() for each in text.rpartition(":"))
    entries = [e for e in entries_called(name, monster.entries) if e.limit and e.limit.each]
    if not (name and option and entries):
        return None
    if not any(re.search(rf"(?<!\w){re.escape(option)}(?!\w)", fold(e.text)) for e in entries):
        raise Refused(NO_SUCH_OPTION.format(name=entries[0].name, option=shorten(option)))
    return Use(name, option=option)


def _can_use(name: str, monster: Monster, state: State) -> bool:
    return bool(
        entries_called(name, monster.entries)
        or spells_called(monster, name)
        or supply_called(monster, state, name)
    )


def _restore(name: str, monster: Monster, state: State) -> Restore:
    if name and _can_use(name, monster, state):
        return Restore(name)
    if name == "all":
        return Restore()
    spent = [each.name for each in supplies(monster, state) if state.spent.get(each.name)]
    hint = f"Spent: {choices(spent)}. 'restore all' gives back everything."
    hint = hint if spent else "Nothing is spent."
    if not name:
        raise Refused(f"Say what to restore. {hint}")
    raise unknown("something that it uses", name, spent, hint)


def _blow(verb: str, words: list[str], fight: Fight, monster: Monster) -> Hit | Crit:
    types = {fold(each): each for each in damage_types(fight.monster)}
    keywords = (*HIT_WORDS, *(CRIT_WORDS if verb == "crit" else ()))
    rest, at = split_at(words)
    if at is not None:
        # Other words may follow the place, whose own name may hold one of them.
        ends = [index for index, word in enumerate(at) if word in (*keywords, "with")]
        named = [end for end in (len(at), *ends[::-1]) if find_target(at[:end], monster)]
        end = (*named, *ends, len(at))[0]
        rest, at = rest + at[end:], at[:end]
    rest = re.sub(r"[,+]", " ", " ".join(rest)).split()
    hit, numbers = Hit(()), dict[str, tuple[int, ...]]()
    while rest:
        word = rest.pop(0)
        phrase = next((n for n in (2, 1, 0) if " ".join([word, *rest[:n]]) in types), None)
        if NUMBER.fullmatch(word):
            hit = replace(hit, damage=(*hit.damage, Damage(int(word))))
        elif phrase is not None:
            name, rest = types[" ".join([word, *rest[:phrase]])], rest[phrase:]
            if not hit.damage or hit.damage[-1].type:
                raise Refused(f"Put an amount before '{name}', as in '{verb} 12 {name}'.")
            hit = replace(hit, damage=(*hit.damage[:-1], Damage(hit.damage[-1].amount, name)))
        elif word in CRIT_WORDS and verb == "crit":
            while rest and NUMBER.fullmatch(rest[0]) and (word == "roll" or word not in numbers):
                numbers[word] = (*numbers.get(word, ()), int(rest.pop(0)))
            if word not in numbers:
                raise Refused(f"Put a number after '{word}', as in '{word} 7'.")
        elif word == "ignore":
            hit = replace(hit, waived=hit.waived | _waived(rest.pop(0) if rest else ""))
        elif word not in _FILLERS:
            hit = _qualified(hit, word, (*types, *keywords, "at"), monster)
    if len(hit.damage) > 1 and not all(each.type for each in hit.damage):
        raise Refused(f"Give each amount a type, as in '{verb} 12 slashing + 5 fire'.")
    if verb == "crit":
        return _crit(hit, at, numbers, fight, monster)
    if not hit.damage:
        raise Refused("Say how much damage, as in 'hit 12 slashing'.")
    return hit if at is None or _is_body(at, monster) else replace(hit, at=target(at, monster))


def _is_body(words: list[str], monster: Monster) -> bool:
    return words == ["body"] and not find_target(words, monster)


def _qualified(hit: Hit, word: str, known: Iterable[str], monster: Monster) -> Hit:
    if word in _QUALITIES:
        return replace(hit, qualities=hit.qualities | {word})
    if word in _FORCED:
        return replace(hit, forced=hit.forced | {_FORCED[word]})
    if word == "half":
        return replace(hit, half=True)
    if word == "disadvantage":
        return replace(hit, disadvantage=True)
    if find_target([word], monster):
        raise Refused(f"Did you mean 'at {word}'?")
    if re.match(r"-?[0-9]", word):
        raise Refused(f"'{shorten(word)}' is not an amount. Give a whole number, such as 12.")
    raise unknown("a damage type", word, known, f"There is: {', '.join(DAMAGE_TYPES)}.")


def _waived(word: str) -> frozenset[DefenseKind]:
    kinds = frozenset(kind for kind in FORCING_WORDS if word in (*noun_forms(kind), "defenses"))
    if not kinds:
        raise Refused("After 'ignore' say resistance, immunity, vulnerability or defenses.")
    return kinds


def _crit(
    hit: Hit,
    at: list[str] | None,
    numbers: dict[str, tuple[int, ...]],
    fight: Fight,
    monster: Monster,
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
    part = at if len(wanted) == 1 else next(n for n in wanted if n not in known).split()
    return replace(crit, hit=replace(hit, at=target(part, monster, known)))
