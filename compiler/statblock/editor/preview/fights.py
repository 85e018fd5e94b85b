"""The Play view's fights, one for each monster and encounter, kept while the preview runs."""

import contextlib
import random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from statblock.editor.preview.creature_view import block_view, creature_view
from statblock.editor.preview.fight_view import fight_view, log_events
from statblock.editor.preview.viewing import Choice, options_for
from statblock.editor.preview.workspace import Snapshot
from statblock.limits import MOST_CREATURES
from statblock.model.base import Points, Style
from statblock.model.encounter import Encounter
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.play.addressing import grouped_names, seats_named
from statblock.play.aftermath import lasting_lines
from statblock.play.battle import Battle, Report
from statblock.play.change import MOST_UNDONE
from statblock.play.encounter import Answer, begin, begin_alone, enter, with_options
from statblock.play.hit_points import in_words, with_hit_points
from statblock.play.parse import LONGEST_LINE
from statblock.play.saving import without_pictures
from statblock.play.state import Amount, Event, Fight, Options, Refused, System
from statblock.project.tables import shipped_tables
from statblock.wording import fight as wording
from statblock.wording import play_page

_MOST_TURNS_SHOWN = 100
_Line = Annotated[str, Meta(max_length=LONGEST_LINE)]
_Seats = Annotated[list[Amount], Meta(max_length=MOST_CREATURES)]


class Order(Struct, frozen=True):
    monster: str
    """A monster's slug, or an encounter's key."""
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
    to: _Seats = []
    """The creatures whose names go before the line."""
    saved: _Seats = []
    """Those of them that get the line with `half`. They are given back like the aim."""
    selected: _Seats = []
    """The creatures that the page has selected, which are given back like the aim."""
    seed: Amount | None = None
    """For the dice of a new fight."""


class _Step(Struct, frozen=True):
    """An order that can be undone."""

    order: Order
    commands: int


class _Shown(Struct):
    begun_with: Monster | Encounter
    battle: Battle
    given_points: int | None
    revision: int
    log: list[tuple[str, list[Event]]] = []
    steps: list[_Step] = []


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
        subject = _subject(snapshot, order.monster) or (shown and shown.begun_with)
        if not subject:
            return None
        answer: dict[str, object] = {"refusal": "", "restored_aim": None}
        selected = order.selected
        try:
            if shown and order.restart and order.seen not in (None, shown.revision):
                answer["refusal"] = wording.MOVED_ON
            elif not shown or order.restart or (not shown.steps and shown.begun_with != subject):
                kept = _with_options_of(shown, order) if shown and not order.restart else order
                shown = self._fights[identity] = self._begin(subject, kept, snapshot.options.style)
                selected = []
        except Refused as problem:
            running = _describe(shown, subject, selected) if shown else {}
            return running | {"refusal": str(problem)}
        before = shown.battle
        try:
            if order.adjust:
                self._adjust(shown, order)
            if undone := self._carry_out(shown, order):
                answer["restored_aim"], selected = undone.aim, undone.selected
                answer["restored_saved"] = undone.saved
            elif shown.battle is not before:
                selected = _selected_after(before, shown.battle, selected)
        except Refused as problem:
            answer["refusal"] = f"{problem} Nothing changed."
        if order.block and (seats := _present(shown.battle, selected)):
            options = options_for(snapshot, order.block)
            answer["block"] = block_view(shown.battle, seats[0], options)
        return _describe(shown, subject, selected) | answer

    def _begin(self, subject: Monster | Encounter, order: Order, style: Style) -> _Shown:
        seed = random.randrange(1_000_000) if order.seed is None else order.seed
        terms = (Options(order.crits or "d10"), seed, shipped_tables(), order.rules or style)
        if isinstance(subject, Encounter):
            battle, points = begin(subject, *terms), None
        elif in_words(subject) and not order.hit_points:
            raise Refused(wording.ENTER_HIT_POINTS)
        else:
            points = None if subject.hit_points.none else order.hit_points
            sized = with_hit_points(subject, points) if points else subject
            battle = begin_alone(Fight(sized, *terms))
        self.revision += 1
        return _Shown(subject, battle, points, self.revision)

    def _adjust(self, shown: _Shown, order: Order) -> None:
        fight = shown.battle.creatures[0].fight
        crits, rules = order.crits or fight.options.crits, order.rules or fight.rules
        options = replace(fight.options, crits=crits)
        shown.battle = with_options(shown.battle, options=options, rules=rules)
        self._log(shown, "", [Event("note", wording.FROM_NOW_ON.format(crits=crits, rules=rules))])

    def _carry_out(self, shown: _Shown, order: Order) -> Order | None:
        """Carries out all of the order's commands, or none. Returns any order that it undoes."""
        battle, lines, reports, undone = shown.battle, _lines(shown.battle, order), [], None
        for line in lines:
            answer = enter(battle, line)
            battle = answer.battle
            reports += _answered(answer) if answer.request else answer.reports
        if len(battle.history) < len(shown.battle.history):
            step = shown.steps.pop()
            for _ in range(min(step.commands - 1, len(battle.history))):
                answer = enter(battle, "undo")
                battle, reports = answer.battle, reports + answer.reports
            undone = step.order
        elif battle is not shown.battle:
            shown.steps = [*shown.steps, _Step(order, len(lines))][-MOST_UNDONE:]
        if reports or battle is not shown.battle:
            shown.battle = battle
            self._log(shown, "; ".join(lines), log_events(battle, reports))
        return undone

    def _log(self, shown: _Shown, line: str, events: list[Event]) -> None:
        shown.log = [*shown.log[-_MOST_TURNS_SHOWN:], (line, events)]
        shown.revision = self.revision = self.revision + 1


def _subject(snapshot: Snapshot, name: str) -> Monster | Encounter | None:
    """Returns the monster or the encounter, without what makes no difference to a fight."""
    name = snapshot.name_now(name)
    if shown := snapshot.monsters.get(name):
        return without_pictures(shown.monster)
    if (document := snapshot.documents.get(name)) and (encounter := document.encounter):
        kinds = tuple(replace(it, monster=without_pictures(it.monster)) for it in encounter.kinds)
        return replace(encounter, kinds=kinds, party=(), map=None, grid=None, prose=())
    return None


def _lines(battle: Battle, order: Order) -> list[str]:
    line = order.line.strip()
    if not order.to or not line or not battle.name:
        return [line]
    if max(order.to) >= len(battle.creatures):
        raise Refused(play_page.OTHER_FIGHT)
    saved = set(order.to) & set(order.saved)
    groups = ((set(order.to) - saved, line), (saved, f"{line} half"))
    return [f"{_address(battle, sorted(seats))}: {command}" for seats, command in groups if seats]


def _address(battle: Battle, seats: list[int]) -> str:
    """Returns the creatures' names, with ranges unless those would be read as other creatures."""
    short = ", ".join(grouped_names(battle, seats))
    with contextlib.suppress(Refused):
        if sorted(seats_named(battle, fold(short), dead_too=True)) == seats:
            return short
    return ", ".join(map(battle.name_of, seats))


def _answered(answer: Answer) -> list[Report]:
    """Returns what a line has asked to be told."""
    battle = answer.battle
    if answer.request == "help":
        lines = [*wording.PAGE_HELP, *(play_page.NAMES_HELP if battle.name else ())]
        return [Report(None, [Event("note", each) for each in lines])]
    if answer.request != "lasting":
        raise Refused(f"'{answer.request}' is for the terminal. This page shows the fight.")
    return [
        Report(seat, [Event("note", each) for each in lasting_lines(monster, battle.states[seat])])
        for seat in answer.seats or battle.arrived
        for monster in [battle.creatures[seat].fight.monster]
    ]


def _selected_after(before: Battle, after: Battle, selected: list[int]) -> list[int]:
    """A new turn selects whoever has it, so that no hit lands on the targets of the last."""
    was, now = before.order, after.order
    if (was.round, was.current, was.taken) != (now.round, now.current, now.taken):
        return [now.current]
    return [seat for seat in selected if seat in after.living] if selected[1:] else selected


def _present(battle: Battle, selected: list[int]) -> list[int]:
    return sorted(set(selected) & set(battle.arrived)) if battle.creatures[1:] else [0]


def _with_options_of(shown: _Shown, order: Order) -> Order:
    fight = shown.battle.creatures[0].fight
    return replace(
        order,
        crits=order.crits or fight.options.crits,
        hit_points=order.hit_points or shown.given_points,
        rules=order.rules or fight.rules,
    )


def _describe(shown: _Shown, now: Monster | Encounter, selected: list[int]) -> dict[str, object]:
    battle, seats = shown.battle, _present(shown.battle, selected)
    return {
        **(creature_view(battle, seats) if seats else {}),
        **fight_view(battle, seats),
        "can_undo": bool(battle.history),
        "log": shown.log,
        "given_hit_points": shown.given_points,
        "revision": shown.revision,
        "outdated": shown.begun_with != now,
    }
