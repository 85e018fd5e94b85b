"""Chooses the moves that deal the most damage in one round, as the body and its supplies allow."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from statblock.model.keys import Key
from statblock.phrases.loose_routines import Slot, Swap
from statblock.rating.effort import Effort
from statblock.rating.moves import Move, Supply, Timing
from statblock.rules.body import Body

Spent = Counter[Supply]
_DEEPEST_CALL = 2
"""A legendary action may call on a Multiattack, and that on attacks."""
_STEPS_FOR_A_MOVE = 6


class Use(Struct, frozen=True):
    move: Move
    times: int = 1

    @property
    def damage(self) -> int:
        return self.move.damage * self.times


class Plan(Struct):
    uses: list[Use] = []
    spent: Spent = field(default_factory=Counter)
    """All that is spent once the plan is carried out."""

    @property
    def damage(self) -> int:
        return sum(use.damage for use in self.uses)

    @property
    def becomes(self) -> Key:
        return tuple(test for use in self.uses for test in use.move.becomes)

    def then(self, more: "Plan") -> "Plan":
        return Plan(self.uses + more.uses, more.spent)

    def repeated(self, times: int) -> "Plan":
        return Plan([Use(use.move, use.times * times) for use in self.uses], self.spent)


class Round(Struct, frozen=True):
    pool: int
    turns: int
    uses: dict[Timing, list[Use]]
    states: frozenset[str] = frozenset()
    """Those that are on when it is over, for the party's turns."""
    phase: str = ""

    @property
    def every_use(self) -> list[Use]:
        return [use for uses in self.uses.values() for use in uses]

    @property
    def damage(self) -> int:
        return sum(use.damage for use in self.every_use)


class Planner:
    def __init__(
        self, moves: Sequence[Move], body: Body, effort: Effort, from_afar: bool = False
    ) -> None:
        effort.spend_on_keys()
        effort.spend(len(moves))
        self._body, self._effort, self._from_afar = body, effort, from_afar
        self._moves = [move.made_by(body) for move in moves if body.holds(move.key)]
        self._named: dict[str, list[Move]] = {}
        for move in self._moves:
            if move.timing in ("action", "bonus action"):
                self._named.setdefault(move.name, []).append(move)

    def round(self, spent: Spent, turns: int, legendary_uses: int) -> dict[Timing, list[Use]]:
        """Returns the best uses for a round, by timing, and adds what they spend to `spent`."""
        chosen: dict[Timing, list[Use]] = {}

        def take(timing: Timing, plan: Plan, times: int = 1) -> None:
            chosen.setdefault(timing, []).extend(plan.repeated(times).uses)
            spent.update(plan.spent - spent)

        while turns:
            action = self.best("action", spent)
            bonus = self.best("bonus action", action.spent)
            if spends_slot(spent, action) and spends_slot(action.spent, bonus):
                # A turn has room for only one spell from a slot.
                bonus = self._best_without_slots("bonus action", action.spent)
            # A turn that spends nothing is as good again.
            times = turns if bonus.spent == spent else 1
            take("action", action, times)
            take("bonus action", bonus, times)
            turns -= times
        take("legendary action", self._legendary(spent, legendary_uses))
        if self._at("reaction"):
            take("reaction", self.best("reaction", spent))
        if (unprompted := self.unprompted(spent)).uses:
            take("each round", unprompted)
        return {timing: merged(uses) for timing, uses in chosen.items() if uses}

    def unprompted(self, spent: Spent) -> Plan:
        """Returns what happens each round without being chosen, such as an aura."""
        plan = Plan([], spent)
        for move in self._at("each round"):
            plan = plan.then(self._make(move, plan.spent, 0))
        return plan

    def choices(self, timing: Timing, spent: Spent, slots: bool = True) -> list[tuple[int, Plan]]:
        """Returns the best plan for each way to switch states and each cost, with that cost."""
        depth = _DEEPEST_CALL - (timing != "legendary action")
        alike: dict[tuple[int, Key], list[Plan]] = {}
        for move in self._at(timing):
            plan = self._make(move, spent, depth)
            if plan.uses and (slots or not spends_slot(spent, plan)):
                alike.setdefault((move.cost, plan.becomes), []).append(plan)
        return [(cost, _best(plans, spent)) for (cost, _), plans in alike.items()]

    def best(self, timing: Timing, spent: Spent) -> Plan:
        return _best(
            (self._make(move, spent, _DEEPEST_CALL - 1) for move in self._at(timing)), spent
        )

    def _best_without_slots(self, timing: Timing, spent: Spent) -> Plan:
        plans = (self._make(move, spent, _DEEPEST_CALL - 1) for move in self._at(timing))
        return _best((plan for plan in plans if not spends_slot(spent, plan)), spent)

    def _at(self, timing: Timing) -> list[Move]:
        self._effort.spend(len(self._moves) // 10)
        return [move for move in self._moves if move.timing == timing]

    def _legendary(self, spent: Spent, uses: int) -> Plan:
        moves = self._at("legendary action")
        best = [Plan([], spent)]
        for budget in range(1, uses + 1) if moves else ():
            self._effort.spend(len(moves) * (1 + len(best[-1].uses)))
            options = [best[-1]]
            for move in moves:
                if move.cost <= budget:
                    before = best[budget - move.cost]
                    options.append(before.then(self._make(move, before.spent, _DEEPEST_CALL)))
            best.append(_best(options, spent))
        return best[-1]

    def _make(self, move: Move, spent: Spent, depth: int) -> Plan:
        self._effort.spend(_STEPS_FOR_A_MOVE + len(spent) + len(move.routines))
        if move.supply and spent[move.supply] >= move.supply.uses:
            return Plan([], spent)
        after = spent + Counter([move.supply]) if move.supply else spent
        reaches = move.strikes and (move.ranged or not self._from_afar)
        plan = Plan([Use(move)] if reaches else [], after)
        if move.becomes and not reaches:
            plan = Plan([Use(replace(move, strikes=()))], after)
        if depth:
            routines = (self._routine(each, move.swaps, after, depth - 1) for each in move.routines)
            plan = plan.then(_best(routines, after))
        return plan if plan.uses else Plan([], spent)

    def _routine(
        self, slots: Iterable[Slot], swaps: Iterable[Swap], spent: Spent, depth: int
    ) -> Plan:
        plan = Plan([], spent)
        for slot in slots:
            times = slot.times * (self._body.left(slot.per) if slot.per else 1)
            times = min(times, slot.most or times)
            plan = plan.then(self._repeated(slot.choices, times, plan.spent, depth))
        for swap in swaps:
            plan = self._swapped(plan, swap)
        return plan

    def _repeated(self, choices: Sequence[str], times: int, spent: Spent, depth: int) -> Plan:
        plan = Plan([], spent)
        moves = [move for name in choices for move in self._named.get(name, ())]
        self._effort.spend(2 * _STEPS_FOR_A_MOVE + len(choices) + len(moves) + len(spent))
        while times > 0:
            once = _best((self._make(move, plan.spent, depth) for move in moves), plan.spent)
            if any(use.move.rules_itself_out for use in once.uses):
                return plan.then(once)
            repeats = times if once.spent == plan.spent else 1
            plan = plan.then(once.repeated(repeats))
            times -= repeats
        return plan

    def _swapped(self, plan: Plan, swap: Swap) -> Plan:
        """Returns the plan with its weakest attacks swapped, for as long as that deals more."""
        for _ in range(swap.times):
            self._effort.spend(1 + len(plan.uses))
            attacks = [
                use for use in plan.uses if use.move.to_hit is not None and use.times >= swap.takes
            ]
            if not attacks:
                break
            weakest = min(attacks, key=lambda use: use.move.damage)
            instead = self._repeated(swap.choices, 1, plan.spent, 0)
            if instead.damage <= weakest.move.damage * swap.takes:
                break
            fewer = Use(weakest.move, weakest.times - swap.takes)
            kept = [fewer if use is weakest else use for use in plan.uses]
            plan = Plan([use for use in kept if use.times]).then(instead)
        return plan


def _best(plans: Iterable[Plan], spent: Spent) -> Plan:
    """Returns the plan that deals most and, among equals, spends least."""
    return max(plans, key=lambda plan: (plan.damage, -plan.spent.total()), default=Plan([], spent))


def spends_slot(before: Spent, plan: Plan) -> bool:
    return any(supply.is_slot for supply in plan.spent - before)


def merged(uses: Iterable[Use]) -> list[Use]:
    times: Counter[Move] = Counter()
    for use in uses:
        times[use.move] += use.times
    return [Use(move, count) for move, count in times.items()]
