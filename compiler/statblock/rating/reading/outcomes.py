"""Reads what one amount of damage cannot hold: keyed terms, further outcomes, words for numbers."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from statblock.model.dice import Roll
from statblock.model.english import fold
from statblock.model.entry import Attack, Damage, Entry, Outcome, Save
from statblock.model.keys import Key
from statblock.model.outcomes import attack_outcomes, save_outcomes
from statblock.model.prose import Paragraph, plain
from statblock.phrases.dice import AMOUNT, average, roll_in
from statblock.phrases.entries import EntryView
from statblock.phrases.unread import unread_in
from statblock.rating.moves import Move, Strike
from statblock.rating.reading.damage import read_move, uncounted_damage
from statblock.rules.numbers import save_dc

_USUAL_MODIFIER = 3
"""With the proficiency bonus, it stands in for an attack bonus or a DC that is given in words."""


class SplitEntry(Struct, frozen=True):
    """An entry cut down to one hit and one failure, with the damage that was taken out of it."""

    entry: Entry
    strikes: tuple[Strike, ...] = ()
    on_miss: tuple[Strike, ...] = ()
    on_failure_by_5: tuple[Strike, ...] = ()
    trigger: str = ""
    words: str = ""
    """Those of the outcomes that were taken out."""
    responds: bool = False
    """Whether its fields say that it answers a trigger."""
    doubts: tuple[str, ...] = ()

    def added_to(self, move: Move, halves: bool) -> Move:
        """Returns the move of `entry` with the rest. `halves` is whether a success takes half."""
        more = (
            replace(each, half=True) if halves and each.dc and not each.lasting else each
            for each in self.strikes
        )
        return replace(
            move,
            strikes=(*move.strikes, *more),
            on_miss=self.on_miss,
            on_failure_by_5=self.on_failure_by_5,
        )


def split_entry(entry: Entry, proficiency: int, own_names: Collection[str]) -> SplitEntry:
    """Returns the entry split. `own_names` are words for the monster, whose losses are no harm."""
    if _is_simple(entry):
        return SplitEntry(entry)
    return _Splitter(proficiency, own_names).split(entry)


def _is_simple(entry: Entry) -> bool:
    outcomes = attack_outcomes(entry) | (save_outcomes(entry.save) if entry.save else {})
    return (
        not (entry.trigger or entry.response or entry.worded_attack or entry.worded_save)
        and outcomes.keys() <= {"hit", "failure", "success"}
        and not any(each.worded_damage for each in outcomes.values())
        and not any(term.key for each in outcomes.values() for term in each.damage)
    )


class _Splitter:
    def __init__(self, proficiency: int, own_names: Collection[str]) -> None:
        self._proficiency, self._own_names = proficiency, own_names
        self._strikes: list[Strike] = []
        self._words: list[str] = []
        self._doubts: list[str] = []

    def split(self, entry: Entry) -> SplitEntry:
        attack, save = self._attack(entry), self._save(entry)
        hit, response = self._unkeyed(entry.hit, self._strikes), entry.response
        on_miss = self._taken_out(entry.miss)
        if entry.miss and entry.miss.half:
            on_hit = (each for each in self._taken_out(entry.hit) if each.dc is None)
            on_miss += (Strike(each.damage // 2, key=each.key) for each in on_hit)
        either_way = self._taken_out(entry.hit_or_miss)
        self._strikes += either_way
        prose = entry.prose
        if response:
            # Its words may call for a save or an attack, as any prose does.
            self._strikes += self._taken_out(replace(response, words=()))
            prose = (Paragraph(response.words), *prose)
        by_5 = self._taken_out(save.failure_by_5, save.dc) if save else []
        if by_5:
            self._doubts.append("its damage on a failure by 5 counts only in the simulation")
        simple = replace(
            entry,
            attack=attack,
            hit=hit,
            save=save and self._with_one_failure(save),
            prose=prose,
            trigger=(),
            response=None,
            miss=None,
            hit_or_miss=None,
            worded_attack=None,
            worded_save=None,
        )
        return SplitEntry(
            simple,
            tuple(self._strikes),
            (*on_miss, *either_way),
            tuple(by_5),
            fold(plain(entry.trigger)) if entry.trigger else "",
            " ".join(self._words),
            bool(entry.trigger or response),
            tuple(dict.fromkeys(self._doubts)),
        )

    def _attack(self, entry: Entry) -> Attack | None:
        if entry.worded_attack is None:
            return entry.attack
        bonus = self._proficiency + _USUAL_MODIFIER
        self._doubts.append(f"its attack bonus is given in words, so +{bonus} stands in")
        return Attack(**_fields(entry.worded_attack, bonus=bonus))

    def _save(self, entry: Entry) -> Save | None:
        if entry.worded_save is None:
            return entry.save
        dc = save_dc(_USUAL_MODIFIER, self._proficiency)
        self._doubts.append(f"its save DC is given in words, so {dc} stands in")
        return Save(**_fields(entry.worded_save, dc=dc))

    def _with_one_failure(self, save: Save) -> Save:
        failure = self._unkeyed(save.failure or save.first_failure, self._strikes, save.dc)
        if save.failure:
            self._strikes += self._taken_out(save.first_failure, save.dc)
        # Later failures are damage that lasts, of which one round counts.
        second, later = (
            self._taken_out(each, save.dc)
            for each in (save.second_failure, save.subsequent_failures)
        )
        self._strikes += (replace(each, lasting=True) for each in second or later)
        self._strikes += (
            replace(each, dice=0) for each in self._taken_out(save.failure_or_success)
        )
        return replace(
            save,
            failure=failure,
            success=self._unkeyed(save.success, []),
            first_failure=None,
            second_failure=None,
            subsequent_failures=None,
            failure_by_5=None,
            failure_or_success=None,
        )

    def _unkeyed(
        self, outcome: Outcome | None, keyed: list[Strike], dc: int | None = None
    ) -> Outcome | None:
        """Returns the outcome in numbers and without its keyed terms, which it adds to `keyed`."""
        if outcome is None:
            return None
        terms = (*outcome.damage, *self._known_amounts(outcome))
        keyed += (_strike(each.roll, each.key, dc) for each in terms if each.key)
        return Outcome(tuple(each for each in terms if not each.key), outcome.half, outcome.words)

    def _known_amounts(self, outcome: Outcome) -> Iterator[Damage]:
        for term in outcome.worded_damage:
            known = re.match(rf"{AMOUNT}(?= [+−] |$)", term.amount)
            if known:
                roll = roll_in(known)
                yield Damage(Roll(roll.average, roll.dice, roll.bonus), term.type, term.key)
            if not known or known.end() < len(term.amount):
                counted = f"only {known[0]}" if known else "none"
                self._doubts.append(f"of its damage '{term.amount}', {counted} is counted")

    def _taken_out(self, outcome: Outcome | None, dc: int | None = None) -> list[Strike]:
        """Returns all the damage of an outcome, read as a hit is."""
        keyed: list[Strike] = []
        rest = self._unkeyed(outcome, keyed, dc)
        if rest is None:
            return []
        view = EntryView(Entry("action", "", "", attack=Attack("melee", 0), hit=rest))
        self._words.append(view.line)
        if unread_in(view) or uncounted_damage(view, self._own_names):
            self._doubts.append("some of its damage is not counted")
        found = read_move(view, self._own_names).strikes
        return [*(replace(each, dc=dc) if dc else each for each in found), *keyed]


def _fields(worded: Struct, **numbers: int) -> dict[str, Any]:
    return asdict(worded) | numbers


def _strike(roll: Roll, key: Key, dc: int | None) -> Strike:
    return Strike(roll.average, average(roll.dice) if roll.dice else 0, dc, key=key)
