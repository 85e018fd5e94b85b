"""The names that a command can use, and what a mistyped one probably meant."""

import re
from collections.abc import Iterable

from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.model.english import fold, noun_forms
from statblock.model.monster import Monster
from statblock.model.pronouns import FORMS
from statblock.model.vocabulary import CONDITIONS, DAMAGE_TYPES
from statblock.play.commands import Target
from statblock.play.state import Refused, State, phase_now
from statblock.rules.phases import every_phase

NUMBER = re.compile(r"[0-9]{1,7}")


def damage_types(monster: Monster) -> list[str]:
    """Returns the usual types, and any of the designer's own that some phase reacts to."""
    found = list(DAMAGE_TYPES)
    for phase in every_phase(monster):
        for defenses in (phase.defenses, *(part.defenses for part in phase.parts)):
            for group in (*defenses.immunities, *defenses.resistances, *defenses.vulnerabilities):
                found += group.types
        for part in phase.parts:
            found += part.sever.types if part.sever else ()
            found += part.regrow.unless if part.regrow else ()
    return list(dict.fromkeys(found))


def state_names(monster: Monster, state: State) -> list[str]:
    return [each.name for each in phase_now(monster, state).states]


def condition_names(monster: Monster, state: State) -> list[str]:
    """Returns the conditions and running effects, without those that are states."""
    monster, found = phase_now(monster, state), [*CONDITIONS, *state.conditions, *state.effects]
    for defenses in (monster.defenses, *(part.defenses for part in monster.parts)):
        found += (name for group in defenses.condition_immunities for name in group.types)
    states = set(map(fold, state_names(monster, state)))
    return [name for name in dict.fromkeys(found) if fold(name) not in states]


def unknown(what: str, word: str, known: Iterable[str], otherwise: str) -> Refused:
    known = list(known)
    begun = [each for each in known if len(word) > 2 and fold(each).startswith(word[:6])]
    hint = did_you_mean(word, known, f"Did you mean '{begun[0]}'?" if begun else otherwise)
    if holding := [each for each in known if word in fold(each).split()]:
        hint = f"Did you mean '{holding[0]}'?"
    return Refused(f"'{shorten(word)}' is not {what}. {hint}")


def in_this_phase(monster: Monster) -> str:
    return " in this phase" if monster.phase or monster.phases else ""


def split_at(words: list[str]) -> tuple[list[str], list[str] | None]:
    if "at" not in words:
        return words, None
    return words[: words.index("at")], words[words.index("at") + 1 :]


def find_target(words: list[str], monster: Monster) -> Target | None:
    articles = (["the"], ["its"], [FORMS[monster.pronouns].possessive])
    if words[:1] in articles and (found := find_target(words[1:], monster)):
        return found
    readings: list[tuple[str, int | None]] = [(" ".join(words), None)]
    if words and NUMBER.fullmatch(words[-1]):
        readings.append((" ".join(words[:-1]), int(words[-1])))
    for name, number in readings:
        exact = [part for part in monster.parts if name in (fold(part.name), fold(part.plural))]
        loose = [part for part in monster.parts if name in noun_forms(part.name)]
        if name and (exact or loose):
            return Target((exact or loose)[0].name, number)
    return None


def target(words: list[str], monster: Monster, places: Iterable[str] = ()) -> Target:
    """Returns the part that the words name, or refuses them and names the choices."""
    if found := find_target(words, monster):
        return found
    known = [*(part.name for part in monster.parts), *places]
    if not known:
        raise Refused(f"{monster.name} has no parts{in_this_phase(monster)}. Leave out 'at'.")
    if not words:
        raise Refused(f"Say where after 'at': {choices(known)}.")
    name = re.sub(r" [0-9]+$", "", " ".join(words))
    what = f"a part of {FORMS[monster.pronouns].object}{in_this_phase(monster)}"
    raise unknown(what, name, known, f"There is: {choices(known)}.")
