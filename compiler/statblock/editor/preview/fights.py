"""The Play view's fights, one for each monster, kept for as long as the preview runs."""

import random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from statblock.editor.preview.fight_view import block_view, fight_view
from statblock.editor.preview.viewing import Choice, options_for
from statblock.editor.preview.workspace import Snapshot
from statblock.model.base import Points, Style
from statblock.model.monster import Monster
from statblock.play.aftermath import lasting_lines
from statblock.play.engine import start
from statblock.play.hit_points import in_words, with_hit_points
from statblock.play.parse import LONGEST_LINE, parse
from statblock.play.saving import without_pictures
from statblock.play.session import MOST_UNDONE, Session, play, undo
from statblock.play.state import Event, Fight, Options, Refused, System
from statblock.project.tables import shipped_tables
from statblock.wording import fight as wording

_MOST_TURNS_SHOWN = 100
_Line = Annotated[str, Meta(max_length=LONGEST_LINE)]


class Order(Struct, frozen=True):
    monster: str
    line: _Line = ""
    restart: bool = False
    crits: System | None = None
    hit_points: Points | None = None
    rules: Style | None = None
    adjust: bool = False
    """Whether the running fight takes up `crits` and `rules`."""
    aim: _Line = ""
    """The page's target, which is given back when the command is undone."""
    seen: int | None = None
    """The revision that the page shows. A restart does not erase a later one."""
    block: Choice | None = None
    """The style and theme in which to give the stat block, if the page shows it."""


class _Shown(Struct):
    begun_with: Monster
    session: Session
    given_points: int | None
    revision: int
    log: list[tuple[str, list[Event]]] = []
    aims: list[str] = []
    """The aim before each command that can be undone."""


class Fights:
    def __init__(self) -> None:
        self.revision = 0
        """Rises with every change to any fight."""
        self._fights: dict[int, _Shown] = {}

    def obey(self, snapshot: Snapshot, order: Order) -> dict[str, object] | None:
        """Carries out an order, and describes the fight. Only one not yet begun follows edits.

        A fight goes on while its monster is missing, as it is during some editors' saves.
        Returns None if there is neither the monster nor a fight.
        """
        identity = snapshot.identities.get(order.monster, -1)
        shown = self._fights.get(identity)
        if current := snapshot.monsters.get(snapshot.name_now(order.monster)):
            monster = without_pictures(current.monster)
        elif shown:
            monster = shown.begun_with
        else:
            return None
        answer: dict[str, object] = {"refusal": "", "restored_aim": None}
        if shown and order.restart and order.seen not in (None, shown.revision):
            answer["refusal"] = wording.MOVED_ON
        elif not shown or order.restart or (not _begun(shown) and shown.begun_with != monster):
            kept = _with_options_of(shown, order) if shown and not order.restart else order
            if in_words(monster) and not kept.hit_points:
                running = _describe(shown, monster) if shown else {}
                return running | {"refusal": wording.ENTER_HIT_POINTS}
            shown = self._fights[identity] = self._begin(monster, kept, snapshot.options.style)
        try:
            if order.adjust:
                self._adjust(shown, order)
            answer["restored_aim"] = self._carry_out(shown, order)
        except Refused as problem:
            answer["refusal"] = f"{problem} Nothing changed."
        if order.block:
            answer["block"] = block_view(shown.session, options_for(snapshot, order.block))
        return _describe(shown, monster) | answer

    def _begin(self, monster: Monster, order: Order, style: Style) -> _Shown:
        points = None if monster.hit_points.none else order.hit_points
        sized = with_hit_points(monster, points) if points else monster
        options, seed = Options(order.crits or "d10"), random.randrange(1_000_000)
        fight = Fight(sized, options, seed, shipped_tables(), order.rules or style)
        self.revision += 1
        return _Shown(monster, Session(fight, start(fight)), points, self.revision)

    def _adjust(self, shown: _Shown, order: Order) -> None:
        fight = shown.session.fight
        crits, rules = order.crits or fight.options.crits, order.rules or fight.rules
        fight = replace(fight, options=replace(fight.options, crits=crits), rules=rules)
        shown.session = replace(shown.session, fight=fight)
        self._log(shown, "", [Event("note", wording.FROM_NOW_ON.format(crits=crits, rules=rules))])

    def _carry_out(self, shown: _Shown, order: Order) -> str | None:
        """Carries out the order's line. If that undoes a command, returns the aim before it."""
        fight, state, line, aim = shown.session.fight, shown.session.state, order.line.strip(), None
        command = parse(line, fight, state)
        match command:
            case None:
                return None
            case "show" | "block" | "quit":
                raise Refused(f"'{command}' is for the terminal. This page shows the fight.")
            case "help":
                events = [Event("note", each) for each in wording.PAGE_HELP]
            case "lasting":
                events = [Event("note", each) for each in lasting_lines(fight.monster, state)]
            case "undo":
                shown.session, events = undo(shown.session)
                aim = shown.aims.pop()
            case _:
                shown.session, events = play(shown.session, command, line)
                shown.aims = [*shown.aims, order.aim][-MOST_UNDONE:]
        self._log(shown, line, events)
        return aim

    def _log(self, shown: _Shown, line: str, events: list[Event]) -> None:
        shown.log = [*shown.log[-_MOST_TURNS_SHOWN:], (line, events)]
        shown.revision = self.revision = self.revision + 1


def _begun(shown: _Shown) -> bool:
    return bool(shown.session.history)


def _with_options_of(shown: _Shown, order: Order) -> Order:
    fight = shown.session.fight
    return replace(
        order,
        crits=order.crits or fight.options.crits,
        hit_points=order.hit_points or shown.given_points,
        rules=order.rules or fight.rules,
    )


def _describe(shown: _Shown, current: Monster) -> dict[str, object]:
    return fight_view(shown.session) | {
        "can_undo": _begun(shown),
        "log": shown.log,
        "given_hit_points": shown.given_points,
        "revision": shown.revision,
        "outdated": shown.begun_with != current,
    }
