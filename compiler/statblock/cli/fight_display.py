"""Prints a fight in the terminal: what happened, the roster, and one creature in full."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from statblock.cli import output
from statblock.diagnostics.display import printable
from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.play.addressing import grouped_names
from statblock.play.aftermath import lasting_lines, loot_lines, remaining_monster
from statblock.play.battle import Battle, Report
from statblock.play.encounter import Answer
from statblock.play.entries import turn_choices
from statblock.play.roster import Row, absentees, roster
from statblock.play.state import State, phase_now
from statblock.play.status import facts, gauges, health, standing
from statblock.wording import fight_order as words
from statblock.wording.fight_course import loot_heading, with_remark
from statblock.wording.fight_status import label

_BAR_WIDTH, _ROSTER_BAR_WIDTH = 20, 10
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
    "round": "bold yellow",
    "current": "bold",
    "lair": "bold magenta",
    "reminder": "magenta",
}


class Display:
    def __init__(self, interactive: bool, quiet: bool) -> None:
        self._interactive = interactive
        self._console = Console(highlight=False, quiet=quiet)

    def say(self, *lines: str, style: str = "", end: str = "\n") -> None:
        for line in lines:
            self._console.print(_text(line, style), end=end, soft_wrap=True)

    def help(self, text: str) -> None:
        """Prints commands beside what they do, which is wrapped to a narrow terminal."""
        table = Table.grid(padding=(0, 2))
        for line in text.splitlines():
            command, _, meaning = line.rpartition("  ")
            table.add_row(_text(command.rstrip()), _text(meaning))
        self._console.print(table)

    def answer(self, before: Battle, answer: Answer) -> None:
        """Prints what a command did. A person also gets the gauges or the roster that it moved."""
        battle = answer.battle
        subject = answer.seats[0] if len(answer.seats) == 1 else None
        subject = 0 if len(battle.creatures) == 1 else subject
        roster_due = self._interactive and _is_reordered(before, battle)
        for (alike, _), run in groupby(answer.reports, lambda each: _likeness(battle, each)):
            reports = list(run)
            if reports[0].seat not in (None, subject) or reports[1:]:
                self._labelled(battle, reports, alike)
                continue
            for event in reports[0].events:
                if event.kind == "current":
                    if roster_due:
                        self.roster(battle)
                    subject, roster_due = battle.order.current, False
                self._print(_text(event.text, _STYLES.get(event.kind, "")))
        if roster_due:
            self.roster(battle)
        if self._interactive:
            self._follow_up(before, answer)

    def _labelled(self, battle: Battle, reports: list[Report], texts: tuple[str, ...]) -> None:
        """Prints on one line what happened alike to one or more creatures."""
        seats = [each.seat for each in reports if each.seat is not None]
        pieces = (
            _text(text, _STYLES.get(event.kind, ""))
            for text, event in zip(texts, reports[0].events, strict=True)
        )
        names = _text(f"{', '.join(grouped_names(battle, seats))}:", "bold")
        self._print(Text(" ").join([names, *pieces]))

    def _print(self, text: Text) -> None:
        self._console.print(text, soft_wrap=not self._interactive)

    def _follow_up(self, before: Battle, answer: Answer) -> None:
        battle, was = answer.battle, before.order
        now, alone = battle.order, len(battle.creatures) == 1
        for seat in [0] if alone else answer.seats if len(answer.seats) == 1 else []:
            old, new = before.states[seat], battle.states[seat]
            moved = (old.pools, old.members, old.temp) != (new.pools, new.members, new.temp)
            # In an encounter, a single gauge would only repeat what has just been said.
            if moved and (alone or new.members or new.pools[1:]):
                self._console.print(_bars(battle.creatures[seat].fight.monster, new))
        if (was.round, was.taken) != (now.round, now.taken) and battle.is_creature(now.current):
            self._turn_summary(battle, now.current)

    def _turn_summary(self, battle: Battle, seat: int) -> None:
        fight, state = battle.creatures[seat].fight, battle.states[seat]
        if not state.alive:
            return
        every = facts(fight.monster, state, fight.rules)
        shown = [*standing(fight.monster, state, fight.rules), "states", "conditions"]
        brief = [label(name) for name in shown if name not in ("senses", "turns_a_round")]
        points = [
            f"{each.label} {each.left}/{each.most}"
            for each in gauges(fight.monster, state)
            if each.reachable and not each.target
        ]
        values = (f"{name}: {every[name]}" for name in brief if name in every)
        self._console.print(_text(f"  {'; '.join([*map(capitalize, points), *values])}", "dim"))
        if usable := turn_choices(phase_now(fight.monster, state), state):
            self._console.print(_text(f"  {words.CAN_USE}: {', '.join(usable)}", "dim"))

    def overview(self, battle: Battle) -> None:
        """Prints the roster or, of one monster, everything."""
        if len(battle.creatures) == 1:
            self.creature(battle, 0)
        if len(battle.creatures) > 1 or battle.order.begun or battle.order.players:
            self.roster(battle)

    def roster(self, battle: Battle) -> None:
        self._console.print(_text(words.heading(battle.name, battle.order.round), "bold"))
        table = Table.grid(padding=(0, 1))
        for justify in ("left", "right", "left", "left", "right", "left"):
            table.add_column(justify=justify, overflow="fold")
        for row in roster(battle):
            table.add_row(*_cells(row))
        self._console.print(table)
        self.say(*(f"  {line}" for line in absentees(battle)), style="dim")

    def creature(self, battle: Battle, seat: int) -> None:
        fight, state = battle.creatures[seat].fight, battle.states[seat]
        monster = fight.monster
        self._console.print(
            _text(with_remark(battle.name_of(seat), health(monster, state)), "bold")
        )
        self._console.print(_bars(monster, state))
        for name, value in facts(monster, state, fight.rules).items():
            self._console.print(_text(f"  {name}: {value}"))
        if lines := loot_lines(monster, state):
            self._console.print(_text(f"{loot_heading(monster)}:", "bold"))
            self.say(*(f"  {line}" for line in lines))

    def blocks(self, battle: Battle, seats: list[int]) -> None:
        """Prints the creatures' stat blocks after their losses, and like ones only once."""
        from statblock.render.terminal import terminal_block
        from statblock.resolve.losses import without
        from statblock.wording.compose import word_block

        left = (
            remaining_monster(battle.creatures[s].fight.monster, battle.states[s]) for s in seats
        )
        for (monster, lost), _ in groupby(left):
            block = terminal_block(word_block(without(monster, lost)))
            self._console.print(block, width=min(self._console.width, output.WIDEST))

    def lasting(self, battle: Battle, seats: list[int]) -> None:
        """Prints the lines that keep scars and losses: of those named, or of all that have any."""
        marked = [seat for seat in battle.arrived if _is_marked(battle.states[seat])]
        for seat in seats or (marked if battle.creatures[1:] else [0]):
            if battle.creatures[1:]:
                self.say(f"# {battle.name_of(seat)}")
            self.say(*lasting_lines(battle.creatures[seat].fight.monster, battle.states[seat]))
        if battle.creatures[1:] and not (seats or marked):
            self.say(words.NOTHING_LASTS)


def _is_reordered(before: Battle, battle: Battle) -> bool:
    was, now = ((each.round, each.counts, each.players) for each in (before.order, battle.order))
    return was != now and bool(battle.order.players or battle.creatures[1:])


def _is_marked(state: State) -> bool:
    every = (*state.members.values(), *(each.members for each in state.former_parts))
    return state.alive and (bool(state.scars) or any(0 in members for members in every))


def _likeness(battle: Battle, report: Report) -> tuple[tuple[str, ...], bool]:
    """Returns a report's sentences without the creature's name, and whether it has a creature."""
    texts = [event.text for event in report.events]
    if report.seat is not None:
        name = capitalize(battle.name_of(report.seat))
        texts = [capitalize(e.removeprefix(f"{name}: ").removeprefix(f"{name} ")) for e in texts]
    return tuple(texts), report.seat is None


def _cells(row: Row) -> list[Text]:
    style = "bold" if row.current else ""
    return [
        _text("▶" if row.current else " ", style),
        _text("" if row.count is None else str(row.count), style),
        _text(f"{row.name} ", style),
        _bar(row.left, row.most, _ROSTER_BAR_WIDTH) if row.most else Text(),
        _text(f"{row.left}/{row.most}" if row.most else ""),
        _text(f" {row.note}", "dim"),
    ]


def _text(words: str, style: str = "") -> Text:
    """Returns the words as one line of `Text`, so that they are never read as markup."""
    return Text(printable(" ".join(words.splitlines())), style)


def _bar(left: int, most: int, width: int = _BAR_WIDTH) -> Text:
    filled = -(-width * left // most)
    color = "green" if 2 * left > most else "yellow" if 4 * left > most else "red"
    return Text.assemble(("█" * filled, color), ("░" * (width - filled), "dim"))


def _bars(monster: Monster, state: State) -> Table:
    table = Table.grid(padding=(0, 2))
    for each in gauges(monster, state):
        label, note = _text(f"  {each.label}"), _text(each.note, "dim")
        table.add_row(label, _bar(each.left, each.most), f"{each.left}/{each.most}", note)
    return table
