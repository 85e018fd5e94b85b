"""Counts damage for less where it needs more than the one roll that the estimate grants."""

import re
from collections.abc import Iterator
from statistics import fmean
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.model.monster import Monster
from statblock.phrases.entries import EntryView
from statblock.rating.lookahead import ROUNDS_AHEAD
from statblock.rating.moves import Move, Repertoire, Strike
from statblock.rating.reading.areas import is_area, is_small_area
from statblock.rating.reading.asides import Aside, damage_aside, entry_aside
from statblock.rating.reading.damage import QualifiedStrike, words_of_aim
from statblock.rating.reading.repertoire import own_names_of
from statblock.rating.reading.spells import is_spell

USUAL_CHANCE = 0.65
"""That a roll goes the attacker's way, when the two sides are matched."""
Discount = Literal[
    "area", "rider", "halved rider", "ongoing", "opening", "immunity", "bloodied", "small area"
]
SHARES: dict[Discount, float] = {
    "area": (1 + USUAL_CHANCE) / 2,
    "rider": USUAL_CHANCE,
    "halved rider": (1 + USUAL_CHANCE) / 2,
    "ongoing": (ROUNDS_AHEAD - 1) / ROUNDS_AHEAD,
    "opening": USUAL_CHANCE,
    "immunity": fmean(USUAL_CHANCE**failures for failures in range(ROUNDS_AHEAD)),
}
_Asides = dict[Aside, list[str]]
_NEEDS_AN_OPENING = re.compile(
    r"\b(?:creature|target|humanoid)(?: within [^,.]{1,20})?(?: that)?(?: is)? "
    r"(?:(?:grappled|charmed)(?: or \w+)? by|has the prone cond"
    r"|(?:it|s?he|the [\w' -]{1,30}) (?:is grappling|has grappled))"
    r"|\b(?:one|any|all|each) (?:adjacent )?(?:(?:prone|grappled|restrained|charmed|frightened"
    r"|unconscious)(?:,| or|, or)? ){1,3}(?:creature|target)s?\b"
)
_SUCCESS_GIVES_IMMUNITY = re.compile(
    r"(?:^|\. )(?=[^.]{0,200}\bsucce)[^.]{0,200}\bimmune to [^.]{0,80}\b24 hours"
)


class Worth(Struct, frozen=True):
    moves: tuple[Move, ...]
    """With the damage that the estimate counts."""
    discounts: dict[str, list[Discount]]
    """By the name of each move."""
    entries_left_out: _Asides
    damage_left_out: _Asides
    """The names of the entries that hold some."""


def worth_of(monster: Monster, repertoire: Repertoire) -> Worth:
    views = [view for view in map(EntryView, monster.entries) if view.damage]
    by_aim = {view.entry.name: list(_for_its_aim(view)) for view in views}
    ended_by_a_save = {
        view.entry.name for view in views if _SUCCESS_GIVES_IMMUNITY.search(view.line)
    }
    moves, discounts = [], dict[str, list[Discount]]()
    for move in repertoire.moves:
        strikes = []
        for strike in move.strikes:
            found = [*by_aim.get(move.name, ()), *_for_a_strike(move, strike)]
            if move.name in ended_by_a_save and not move.supply and move.to_hit is None:
                found.append("immunity")
            strikes.append(_discounted(strike, found))
            discounts.setdefault(move.name, []).extend(found)
        moves.append(replace(move, strikes=tuple(strikes)))
    return Worth(tuple(moves), discounts, *_left_out(views, own_names_of(monster)))


def _left_out(views: list[EntryView], own_names: set[str]) -> tuple[_Asides, _Asides]:
    entries: _Asides = {}
    damage: _Asides = {}
    for view in (each for each in views if each.entry.section not in LAIR_SECTIONS):
        if whole := entry_aside(view):
            entries.setdefault(whole, []).append(view.entry.name)
            continue
        for aside in filter(None, (damage_aside(view, term, own_names) for term in view.damage)):
            damage.setdefault(aside, []).append(view.entry.name)
    return entries, damage


def _for_its_aim(view: EntryView) -> Iterator[Discount]:
    words = words_of_aim(view)
    if _NEEDS_AN_OPENING.search(words.partition("hit: ")[0]):
        yield "opening"
    if not view.attack and is_area(words):
        if is_small_area(words):
            yield "small area"
        elif not is_spell(view.entry.name):  # A caster picks the spell whose shape fits.
            yield "area"


def _for_a_strike(move: Move, strike: Strike) -> Iterator[Discount]:
    if move.to_hit is not None and strike.dc is not None:
        yield "halved rider" if strike.half else "rider"
    if isinstance(strike, QualifiedStrike):
        if strike.ongoing and move.timing != "each round":
            yield "ongoing"
        if strike.when_bloodied is not None:
            yield "bloodied"


def _discounted(strike: Strike, discounts: list[Discount]) -> Strike:
    damage: float = strike.damage
    if isinstance(strike, QualifiedStrike) and strike.when_bloodied is not None:
        damage = (damage + strike.when_bloodied) / 2
    for each in discounts:
        damage *= SHARES.get(each, 1)
    return replace(strike, damage=int(damage + 0.5))
