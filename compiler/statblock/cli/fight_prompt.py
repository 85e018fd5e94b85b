"""Reads commands from a person, with completion and history."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from statblock.diagnostics.display import printable
from statblock.model.english import plural
from statblock.play.battle import Battle
from statblock.play.crits import place_names
from statblock.play.entries import usable_names
from statblock.play.names import condition_names, damage_types, state_names
from statblock.play.parse import CRIT_WORDS, HIT_WORDS, SYNONYMS, VERBS
from statblock.play.parse_address import addressed
from statblock.play.state import Fight, Refused, State, body_of, phase_now
from statblock.play.status import absent_parts
from statblock.play.supplies import spell_names, supplies
from statblock.wording import fight_order

_FOR_THE_WHOLE_FIGHT = ("end", "initiative", "undo", "show", "lasting", "next", "help", "quit")


def completions(battle: Battle, typed: str) -> tuple[str, list[str]]:
    """Returns the end of the line that is being completed, and what it could become."""
    line = typed.lower().lstrip()
    verb, space, rest = line.partition(" ")
    if space and SYNONYMS.get(verb, verb) == "initiative":
        players = (each.name for each in battle.order.players if not each.gone)
        kinds = dict.fromkeys(each.kind for each in battle.creatures)
        return rest, _beginning_with(rest, (*players, *kinds))
    try:
        seats, command = addressed(battle, line)
    except Refused:
        return "", []
    if seats or len(battle.arrived) == 1:
        seat = next(filter(battle.is_creature, seats), 0)
        return _in_a_command(battle.creatures[seat].fight, battle.states[seat], command)
    begun = line.rpartition(",")[2].lstrip()
    kinds_left = Counter(battle.creatures[seat].kind for seat in battle.living)
    plurals = (plural(kind) for kind, left in kinds_left.items() if left > 1)
    names = (*map(battle.name_of, battle.living), *plurals, "all")
    verbs = _beginning_with(line, _FOR_THE_WHOLE_FIGHT)
    return begun, [*verbs, *(f"{name}: " for name in names if f" {begun}" in f" {name.lower()}")]


def _beginning_with(begun: str, words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word.lower().startswith(begun)]


def _in_a_command(fight: Fight, state: State, typed: str) -> tuple[str, list[str]]:
    monster, phase = fight.monster, phase_now(fight.monster, state)
    verb, space, rest = typed.lower().lstrip().partition(" ")
    begun = rest.rpartition(" ")[2]
    known: Iterable[str] = ("for", "at") if "on" in rest.split(" ")[:-1] else ("on", "off", "at")
    names, line = (
        (*state_names(monster, state), *condition_names(monster, state)),
        verb + space + rest,
    )
    if not space:
        begun, known = verb, (*VERBS, *names)
    elif verb in ("use", "cast"):
        body = body_of(monster, state)
        begun, known = rest, (*usable_names(phase, body), *spell_names(phase, body))
    elif verb in ("restore", "recharge"):
        spent = (each.name for each in supplies(monster, state) if each.left < each.most)
        begun, known = rest, (*spent, "all")
    elif longer := [name for name in state_names(monster, state) if name.lower().startswith(line)]:
        begun, known = line, longer
    elif " at " in f" {rest}":
        begun, absent = f" {rest}".rpartition(" at ")[2], absent_parts(monster, state)
        parts = [name for name, each in state.members.items() if any(each) and name not in absent]
        known = (*parts, *(place_names(fight) if verb == "crit" else ()))
    elif verb in ("hit", "crit"):
        known = (*damage_types(monster), "at", *HIT_WORDS, *(CRIT_WORDS if verb == "crit" else ()))
    elif verb == "repair" and rest[:1].isdigit():
        known = ("at",)
    elif verb in ("repair", "unscar"):
        begun, known = rest, state.damaged_gear if verb == "repair" else state.scars
    elif re.search(r"\bfor \S+ \S*$", rest):
        known = ("rounds",)
    elif verb == "condition" and begun == rest:
        known = condition_names(monster, state)
    elif verb in VERBS and verb != "condition":
        known = {"heal": ("at",), "temp": ("off",), "lair": ("on", "off")}.get(verb, ())
    return begun, _beginning_with(begun, known)


class _Completer(Completer):
    def __init__(self, current: Callable[[], Battle]) -> None:
        self._current = current

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        begun, words = completions(self._current(), document.text_before_cursor)
        return (Completion(word, -len(begun)) for word in words)


def _prompt(battle: Battle) -> str:
    """Returns the prompt, which tells whose turn it is once there is an order to follow."""
    order = battle.order
    if not (battle.creatures[1:] or order.begun or order.players):
        return "> "
    return printable(f"{fight_order.prompt(order.round, battle.name_of(order.current))}> ")


def typed_lines(current: Callable[[], Battle]) -> Iterator[str]:
    prompt: PromptSession[str] = PromptSession(
        lambda: _prompt(current()),
        completer=_Completer(current),
        complete_while_typing=False,
        history=InMemoryHistory([move.command for move in current().history]),
    )
    while True:
        try:
            yield from prompt.prompt().splitlines()
        except KeyboardInterrupt:
            continue  # Ctrl-C drops the line, as in a shell, and not the fight.
        except EOFError:
            return
