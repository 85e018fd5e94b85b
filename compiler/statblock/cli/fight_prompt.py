"""Reads commands from a person, with completion and history."""

import re
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from statblock.play.crits import place_names
from statblock.play.entries import usable_names
from statblock.play.names import condition_names, damage_types, state_names
from statblock.play.parse import CRIT_WORDS, HIT_WORDS, VERBS
from statblock.play.session import Session
from statblock.play.state import body_of, phase_now
from statblock.play.status import absent_parts


def completions(session: Session, typed: str) -> tuple[str, list[str]]:
    """Returns the end of the line that is being completed, and what it could become."""
    monster, state = session.fight.monster, session.state
    verb, space, rest = typed.lower().lstrip().partition(" ")
    begun = rest.rpartition(" ")[2]
    known: Iterable[str] = ("for", "at") if "on" in rest.split(" ")[:-1] else ("on", "off", "at")
    names, line = (
        (*state_names(monster, state), *condition_names(monster, state)),
        verb + space + rest,
    )
    if not space:
        begun, known = verb, (*VERBS, *names)
    elif verb == "use":
        begun, known = rest, usable_names(phase_now(monster, state), body_of(monster, state))
    elif longer := [name for name in state_names(monster, state) if name.lower().startswith(line)]:
        begun, known = line, longer
    elif " at " in f" {rest}":
        begun, absent = f" {rest}".rpartition(" at ")[2], absent_parts(monster, state)
        parts = [name for name, each in state.members.items() if any(each) and name not in absent]
        known = (*parts, *(place_names(session.fight) if verb == "crit" else ()))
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
        known = {"heal": ("at",), "temp": ("off",)}.get(verb, ())
    return begun, [word for word in dict.fromkeys(known) if word.lower().startswith(begun)]


class _Completer(Completer):
    def __init__(self, current: Callable[[], Session]) -> None:
        self._current = current

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        begun, words = completions(self._current(), document.text_before_cursor)
        return (Completion(word, -len(begun)) for word in words)


def typed_lines(current: Callable[[], Session]) -> Iterator[str]:
    prompt: PromptSession[str] = PromptSession(
        "> ",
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
