"""Cuts a line into the creatures that it is for, and the command."""

import re
from collections.abc import Iterator
from itertools import islice

from statblock.diagnostics.suggest import shorten
from statblock.model.english import fold
from statblock.play.addressing import UnknownName, seats_named, who_is_there
from statblock.play.battle import Battle
from statblock.play.initiative import player_called
from statblock.play.names import condition_names, state_names
from statblock.play.parse import SYNONYMS, VERBS, command_text, parse
from statblock.play.state import Refused

_MOST_COLONS_TRIED = 10
_ALSO_FOR_THE_DEAD = ("", "show", "block", "lasting", "end", "initiative", "return")


def verb_of(line: str) -> tuple[str, str]:
    """Returns a command's verb in its usual spelling, and the folded rest."""
    verb, _, more = command_text(line).partition(" ")
    return SYNONYMS.get(verb, verb), more


def addressed(battle: Battle, line: str) -> tuple[list[int], str]:
    """Returns the seats before the colon, and the command. Only `end` can name a player's."""
    unknown = None
    for names, rest in _cuts(battle, line):
        verb, more = verb_of(rest)
        player = player_called(battle.order.players, names)
        if player is not None and verb == "end" and more in ("", "turn"):
            return [len(battle.creatures) + player], rest
        try:
            if player is None or verb != "initiative":
                return seats_named(battle, fold(names), verb in _ALSO_FOR_THE_DEAD), rest
        except UnknownName as problem:
            unknown = problem
        if verb == "initiative":
            return [], f"initiative {names} {more}"
    if unknown and not _is_a_command(battle, line):
        raise unknown
    return [], line


def _cuts(battle: Battle, line: str) -> Iterator[tuple[str, str]]:
    """Yields each way to cut at a colon, longest name first, since a name may hold one."""
    colons = [each.start() for each in islice(re.finditer("[:：]", line), _MOST_COLONS_TRIED)]
    if colons[1:] and not any(":" in each.kind for each in battle.creatures):
        colons = colons[:1]
    for at in reversed(colons):
        if line[:at].strip() and line[:at].count('"') % 2 == 0:
            yield line[:at], line[at + 1 :]


def _is_a_command(battle: Battle, line: str) -> bool:
    """Tells whether a line's colon is inside a command, as in `use Eye Ray: Fire`."""
    if ":" not in command_text(line) or verb_of(line)[0] in ("initiative", "use", "restore"):
        return True
    try:
        parse(line, battle.creatures[0].fight, battle.states[0])
    except Refused:
        return False
    return True


def only_creature(battle: Battle, line: str) -> list[int]:
    """Returns the seat of the only creature. Of several, asks which a line was meant for."""
    if len(arrived := battle.arrived) == 1:
        return arrived
    current, text = battle.order.current, command_text(line).lstrip(": ")
    seat = current if current in battle.living else (battle.living or arrived)[0]
    fight, state = battle.creatures[seat].fight, battle.states[seat]
    switches = (*condition_names(fight.monster, state), *state_names(fight.monster, state))
    starts = {*VERBS, *SYNONYMS, *(fold(each).partition(" ")[0] for each in switches)}
    words = text.split()
    at = next((index for index, word in enumerate(words) if word in starts), None)
    if at and _is_a_name(battle, names := " ".join(words[:at])):
        raise Refused(f"Put a colon after the name: '{names}: {' '.join(words[at:])}'.")
    if at is None and _is_a_name(battle, text):
        raise Refused(f"Put a colon and a command after the name, as in '{text}: show'.")
    if (at is None and not {"on", "off"} & set(words)) or verb_of(text)[0] in ("end", "undo"):
        try:
            parse(text, fight, state)
        except Refused as refusal:
            raise Refused(f"{refusal} {who_is_there(battle)}") from None
    example = f"{battle.creatures[seat].name}: {shorten(text)}"
    raise Refused(f"Name the creature first, as in '{example}'. {who_is_there(battle)}")


def _is_a_name(battle: Battle, words: str) -> bool:
    try:
        seats_named(battle, words, dead_too=True)
    except Refused as refusal:
        return not isinstance(refusal, UnknownName)
    return True
