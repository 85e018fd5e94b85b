"""Runs a fight in the terminal, from the keyboard or a pipe."""

import codecs
import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

from statblock.cli import output
from statblock.cli.fight_display import Display
from statblock.cli.state_file import StateFile
from statblock.decoding import decode
from statblock.diagnostics.display import printable
from statblock.diagnostics.suggest import shorten
from statblock.limits import LARGEST_FILE
from statblock.model.english import counted_noun
from statblock.play.encounter import Battle, enter, summary
from statblock.play.parse import LONGEST_LINE
from statblock.play.saving import encode, encoded_monsters
from statblock.play.state import Refused, Unreadable
from statblock.wording import fight as wording
from statblock.wording import fight_order


class Tracker:
    def __init__(self, battle: Battle, file: StateFile | None, as_json: bool) -> None:
        self.battle = battle
        self.refusals = 0
        self.saved = True
        self._file = file
        self._monsters = encoded_monsters(battle) if file else b""
        self._unsaved_commands: list[str] = []
        self._as_json = as_json
        self._interactive = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
        self._display = Display(self._interactive, quiet=as_json and not self._interactive)

    def run(self) -> None:
        self._save()
        if not self.saved:
            return
        try:
            self._play()
        finally:
            self._save_at_last()

    def _play(self) -> None:
        if self._interactive:
            self._greet()
        for number, line in enumerate(self._lines(), 1):
            try:
                if not self._obey(printable(line.rstrip("\r\n"))):
                    break
            except Refused as refusal:
                self.refusals += 1
                message = f"{refusal} Nothing changed."
                if self._interactive:
                    message = textwrap.fill(message, shutil.get_terminal_size().columns)
                else:
                    message = f"line {number}, '{shorten(line)}': {message}"
                output.tell(message, to_stderr=True)
        if self._as_json:
            print(json.dumps(summary(self.battle)))
        elif not self._interactive:
            self._display.say("")
            self._display.overview(self.battle)

    def _greet(self) -> None:
        say = self._display.say
        self._display.overview(self.battle)
        if moves := len(self.battle.history):
            say(f"Resumed, with {counted_noun(moves, 'command')} to undo. ", end="")
        elif self.battle.name:
            say(fight_order.FIRST_STEPS)
        say("'help' lists the commands, Tab completes them, and 'quit' leaves.")

    def _lines(self) -> Iterable[str]:
        if self._interactive:
            from statblock.cli.fight_prompt import typed_lines

            return typed_lines(lambda: self.battle)
        return _piped_lines() if sys.stdin else ()

    def _obey(self, line: str) -> bool:
        """Carries out a line, and returns whether to go on."""
        before, display = self.battle, self._display
        try:
            answer = enter(before, line)
        except Refused as refusal:
            if not isinstance(refusal, Unreadable):
                self._echo(line)
            raise
        self.battle = battle = answer.battle
        if battle is not before:
            if self._file:
                self._unsaved_commands.append(line.strip())
            self._save()
        if answer.request or battle is not before:
            self._echo(line)
        match answer.request:
            case "quit":
                return False
            case "help":
                display.help(wording.ENCOUNTER_HELP if battle.creatures[1:] else wording.HELP)
            case "show" if not answer.seats:
                display.overview(battle)
            case "show":
                for seat in answer.seats:
                    display.creature(battle, seat)
            case "block":
                display.blocks(battle, answer.seats)
            case "lasting":
                display.lasting(battle, answer.seats)
            case None:
                display.answer(before, answer)
        return True

    def _echo(self, line: str) -> None:
        if not self._interactive:
            self._display.say(f"> {line.strip()}")

    def _save(self) -> None:
        """Saves the fight. It goes on after a failure, since the next save may succeed."""
        if self._file:
            self.saved = False  # It stays so if Ctrl-C cuts the saving short.
            self.saved = self._file.write(encode(self.battle, self._monsters))
            if self.saved:
                self._unsaved_commands.clear()

    def _save_at_last(self) -> None:
        """Saves once more, or prints the unsaved commands, which will roll the same dice again."""
        if not self.saved:
            self._save()
        if not self.saved:
            lead = "These commands are not saved. To restore them, resume and enter them again:"
            output.tell("\n".join([lead, *self._unsaved_commands]), to_stderr=True)


def _piped_lines() -> Iterator[str]:
    """Yields each line as soon as it arrives. Of an overlong one, only enough to refuse it."""
    while chunk := sys.stdin.buffer.readline(LARGEST_FILE):
        if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # Its lines cannot be told apart before it is decoded.
            chunk = _decoded(chunk + sys.stdin.buffer.read(LARGEST_FILE)).encode() + b"\n"
        for line in chunk.removesuffix(b"\n").splitlines() or [b""]:
            yield _decoded(line)[: LONGEST_LINE + 1]
        while chunk and not chunk.endswith(b"\n"):
            chunk = sys.stdin.buffer.readline(LARGEST_FILE)


def _decoded(content: bytes) -> str:
    try:
        return decode(content).text
    except UnicodeError:
        return "\N{REPLACEMENT CHARACTER}"  # Refused like any word that is not a command.
