"""One command being worked out on a whole battle, and taken back."""

from msgspec.structs import replace

from statblock.play.battle import Battle, Past, Report
from statblock.play.commands import Command
from statblock.play.narration import differences, narrated
from statblock.play.state import Event, EventKind, Refused, State
from statblock.wording import fight as wording

MOST_UNDONE = 1000


class Change:
    """Collects the changes of one command. A refusal halfway drops it, so nothing is changed."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.reports: list[Report] = []
        self._order_before = battle.order
        self._states_before: dict[int, State] = {}

    def reorder(self, **fields: object) -> None:
        self.battle = replace(self.battle, order=replace(self.battle.order, **fields))

    def tell(self, kind: EventKind, text: str, seat: int | None = None) -> None:
        self.report(seat, [Event(kind, text)])

    def report(self, seat: int | None, events: list[Event]) -> None:
        if self.reports and self.reports[-1].seat == seat:
            self.reports[-1].events.extend(events)
        elif events:
            self.reports.append(Report(seat, events))

    def withdraw(self, *kinds: EventKind) -> None:
        """Takes the events of these kinds out of what has been told."""
        told, self.reports = self.reports, []
        for each in told:
            self.report(each.seat, [event for event in each.events if event.kind not in kinds])

    def set_state(self, seat: int, state: State) -> None:
        states = self.battle.states
        if state != states[seat]:
            self._states_before.setdefault(seat, states[seat])
            self.battle = replace(self.battle, states=(*states[:seat], state, *states[seat + 1 :]))

    def apply(self, seat: int, command: Command) -> None:
        fight, before = self.battle.creatures[seat].fight, self.battle.states[seat]
        after, events = narrated(fight, before, command)
        self.set_state(seat, after)
        self.report(seat, events)

    def finished(self, typed: str) -> Battle:
        """Returns the battle, with the command in its history."""
        was, now, order = self._order_before, self.battle.order, None
        if was != now:
            changed = sorted({seat for seat, _ in was.taken.items() ^ now.taken.items()})
            order = replace(was, taken={seat: was.taken.get(seat, 0) for seat in changed})
        past = Past(typed, self._states_before, order)
        return replace(self.battle, history=(*self.battle.history, past)[-MOST_UNDONE:])


def before_last(battle: Battle) -> Battle:
    """Returns the battle as it was before its last command."""
    last, order, states = battle.history[-1], battle.order, list(battle.states)
    for seat, state in last.states.items():
        states[seat] = state
    if last.order:
        taken = (order.taken | last.order.taken).items()
        order = replace(last.order, taken={seat: turns for seat, turns in taken if turns})
    return replace(battle, states=tuple(states), order=order, history=battle.history[:-1])


def undo(battle: Battle) -> tuple[Battle, list[Report]]:
    if not battle.history:
        raise Refused(wording.NOTHING_TO_UNDO)
    last, earlier = battle.history[-1], before_last(battle)
    reports = [Report(None, [Event("note", wording.UNDONE.format(command=last.command))])]
    for seat, state in last.states.items():
        if events := differences(battle.creatures[seat].fight, battle.states[seat], state):
            reports.append(Report(seat, events))
    return earlier, reports
