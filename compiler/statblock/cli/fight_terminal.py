"""Runs a fight in the terminal, from the keyboard or a pipe."""

import codecs
import json
import sys
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

from statblock.cli import output
from statblock.cli.state_file import StateFile
from statblock.decoding import decode
from statblock.diagnostics.display import printable
from statblock.diagnostics.suggest import shorten
from statblock.limits import LARGEST_FILE
from statblock.model.english import counted_noun
from statblock.model.monster import Monster
from statblock.play.aftermath import lasting_lines, loot_lines, remaining_monster
from statblock.play.parse import LONGEST_LINE, parse
from statblock.play.saving import encode
from statblock.play.session import Session, play, undo
from statblock.play.state import Event, Refused, State
from statblock.play.status import facts, gauges, health, summary
from statblock.wording import fight as wording
from statblock.wording.fight_course import loot_heading, with_remark

_BAR_WIDTH = 20
_STYLES = {
    "destroyed": "bold red",
    "death": "bold red",
    "lost": "red",
    "pool": "bold yellow",
    "phase": "bold yellow",
    "transition": "italic",
    "state": "bold cyan",
    "loot": "yellow",
    "scar": "yellow",
    "location": "bold",
    "healing": "green",
    "regrown": "green",
    "gained": "green",
    "defense": "cyan",
}


class Tracker:
    def __init__(self, session: Session, file: StateFile | None, as_json: bool) -> None:
        self.session = session
        self.refusals = 0
        self.saved = True
        self._file = file
        self._unsaved_commands: list[str] = []
        self._as_json = as_json
        self._interactive = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
        self._console = Console(highlight=False, quiet=as_json and not self._interactive)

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
            self._show()
            if moves := len(self.session.history):
                self._say(f"Resumed, with {counted_noun(moves, 'command')} to undo. ", end="")
            self._say("'help' lists the commands, Tab completes them, and 'quit' leaves.")
        for number, line in enumerate(self._lines(), 1):
            try:
                if not self._obey(printable(line.rstrip("\r\n"))):
                    break
            except Refused as refusal:
                self.refusals += 1
                where = "" if self._interactive else f"line {number}, '{shorten(line)}': "
                output.tell(f"{where}{refusal} Nothing changed.", to_stderr=True)
        if self._as_json:
            print(json.dumps(summary(self.session.fight, self.session.state)))
        elif not self._interactive:
            self._console.line()
            self._show()

    def _lines(self) -> Iterable[str]:
        if self._interactive:
            from statblock.cli.fight_prompt import typed_lines

            return typed_lines(lambda: self.session)
        return _piped_lines() if sys.stdin else ()

    def _obey(self, line: str) -> bool:
        """Carries out a line, and returns whether to go on."""
        fight, state = self.session.fight, self.session.state
        command = parse(line, fight, state)
        line = line.strip()
        if command and not self._interactive:
            self._say(f"> {line}")
        match command:
            case None | "quit":
                return command is None
            case "help":
                self._say(*wording.HELP.splitlines())
            case "show":
                self._show()
            case "block":
                self._print_block()
            case "lasting":
                self._say(*lasting_lines(fight.monster, state))
            case "undo":
                self._advance(line, *undo(self.session))
            case _:
                self._advance(line, *play(self.session, command, line))
        return True

    def _advance(self, line: str, session: Session, events: list[Event]) -> None:
        before, self.session = self.session.state, session
        if self._file:
            self._unsaved_commands.append(line)
        self._save()
        for event in events:
            text = _text(event.text, _STYLES.get(event.kind, ""))
            self._console.print(text, soft_wrap=not self._interactive)
        was, now = ((each.pools, each.members, each.temp) for each in (before, session.state))
        if self._interactive and was != now:
            self._console.print(_bars(session.fight.monster, session.state))

    def _save(self) -> None:
        """Saves the fight. It goes on after a failure, since the next save may succeed."""
        if self._file:
            self.saved = False  # It stays so if Ctrl-C cuts the saving short.
            self.saved = self._file.write(encode(self.session))
            if self.saved:
                self._unsaved_commands.clear()

    def _save_at_last(self) -> None:
        """Saves once more, or prints the unsaved commands, which will roll the same dice again."""
        if not self.saved:
            self._save()
        if not self.saved:
            lead = "These commands are not saved. To restore them, resume and enter them again:"
            output.tell("\n".join([lead, *self._unsaved_commands]), to_stderr=True)

    def _say(self, *lines: str, end: str = "\n") -> None:
        for line in lines:
            self._console.print(_text(line), end=end, soft_wrap=True)

    def _show(self) -> None:
        monster, state = self.session.fight.monster, self.session.state
        title = with_remark(monster.name, health(monster, state))
        self._console.print(_text(title, "bold"))
        self._console.print(_bars(monster, state))
        for name, value in facts(monster, state, self.session.fight.rules).items():
            self._console.print(_text(f"  {name}: {value}"))
        if lines := loot_lines(monster, state):
            self._console.print(_text(f"{loot_heading(monster)}:", "bold"))
            self._say(*(f"  {line}" for line in lines))

    def _print_block(self) -> None:
        from statblock.render.terminal import terminal_block
        from statblock.resolve.losses import without
        from statblock.wording.compose import word_block

        monster, lost = remaining_monster(self.session.fight.monster, self.session.state)
        block = word_block(without(monster, lost))
        self._console.print(terminal_block(block), width=min(self._console.width, output.WIDEST))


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


def _text(words: str, style: str = "") -> Text:
    """Returns the words as one line of `Text`, so that they are never read as markup."""
    return Text(printable(" ".join(words.splitlines())), style)


def _bar(left: int, most: int) -> Text:
    filled = -(-_BAR_WIDTH * left // most)
    color = "green" if 2 * left > most else "yellow" if 4 * left > most else "red"
    return Text.assemble(("█" * filled, color), ("░" * (_BAR_WIDTH - filled), "dim"))


def _bars(monster: Monster, state: State) -> Table:
    table = Table.grid(padding=(0, 2))
    for each in gauges(monster, state):
        label, note = _text(f"  {each.label}"), _text(each.note, "dim")
        table.add_row(label, _bar(each.left, each.most), f"{each.left}/{each.most}", note)
    return table
