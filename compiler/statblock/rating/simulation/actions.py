"""A monster's moves with all that a simulated fight needs besides their damage."""

import re
from collections.abc import Iterable, Sequence
from math import ceil

from msgspec.structs import asdict, replace

from statblock.model.base import Ability
from statblock.model.english import NUMBER_WORDS, fold, singular
from statblock.model.monster import Monster
from statblock.phrases.distances import find_area
from statblock.phrases.entries import EntryView
from statblock.rating.moves import CAUGHT_IN_AN_AREA, Move, Strike, Supply
from statblock.rating.party import Character
from statblock.rating.reading.areas import is_area
from statblock.rating.reading.asides import entry_aside
from statblock.rating.reading.conditions import (
    TOO_SMALL,
    Conditions,
    Effect,
    imposes_conditions,
    lets_go,
    read_effects,
    read_needs,
)
from statblock.rating.reading.damage import read_move, words_of_aim
from statblock.rating.simulation.characters import CANNOT_ACT
from statblock.rating.stages import Stage
from statblock.rules.entries import base_name
from statblock.rules.numbers import modifier, save_dc

ARMS_LENGTH = 5
_ROUNDS_IN_A_FIGHT = 3
_HINDRANCE = 1 / 3
"""What a condition that leaves a character its turns is worth, beside one that does not."""
_LARGE_AREA = 30
_CAUGHT, _CAUGHT_IN_A_LARGE_AREA = 1 / 2, 3 / 4
_FEET_FOR_EACH_CAUGHT = 5
_AURA = re.compile(r"\bstarts (?:its|their) turns? (?:with)?in\b")
_BITES_FIRST = re.compile(r"\bmakes (?:one|an?) (\w+) attack against\b")
_AMMUNITION = re.compile(r"\b(?:has|carries) (\d{1,3}|[a-z]+(?:-[a-z]+)?) ((?:\w+ )?\w+s)\b")
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}


class ConditionValue(Strike, frozen=True):
    """What a move's conditions are worth as damage, so that it is chosen. It is never dealt."""


class Action(Move, frozen=True):
    effects: tuple[Effect, ...] = ()
    needs: Conditions = frozenset()
    """The conditions of which a target must have one."""
    lets_go: bool = False
    ability: Ability | None = None
    """Of the save against its damage."""
    share: float = 0
    """For an area, how many of the standing characters it catches, up to `most_caught`."""
    most_caught: int = 0
    part: str = ""
    """The part whose members hold what it grapples."""
    ammunition: bool = False
    """Whether its supply is of things to shoot."""

    def caught(self, standing: int) -> int:
        return min(self.most_caught, ceil(self.share * standing)) if self.share else self.targets

    @property
    def gives(self) -> Conditions:
        return frozenset(name for each in self.effects for name in each.conditions)

    @property
    def harmless(self) -> bool:
        """Whether it imposes conditions, and does nothing else."""
        return bool(self.effects) and all(isinstance(each, ConditionValue) for each in self.strikes)


def actions_of(stage: Stage, party: Sequence[Character]) -> list[Action]:
    monster, moves = stage.monster, stage.repertoire.moves
    views: dict[object, EntryView] = {}
    for entry in monster.entries:
        views[entry.name, entry.key, entry.section] = view = EntryView(entry)
        views.setdefault((entry.name, entry.key), view)
    traits = [EntryView(each) for each in monster.entries if each.section == "trait"]
    actions = []
    for move in (*moves, *_auras(monster, traits, moves)):
        own = views.get((move.name, move.key, move.timing)) or views.get((move.name, move.key))
        action = _with_area(Action(**asdict(move)), own)
        actions.append(_read(action, own, monster, moves) if own and not move.routines else action)
    given = {TOO_SMALL, *(name for each in actions for name in each.gives)}
    given |= {"incapacitated"} if given & CANNOT_ACT else set()
    stocks = dict(_stocks(traits))
    return [
        # Where the way to meet a need was not read, the move is better counted than lost.
        _valued(
            _stocked(each if each.needs & given else replace(each, needs=frozenset()), stocks),
            party,
        )
        for each in actions
    ]


def unplayed_entries(stage: Stage, actions: Sequence[Action]) -> list[str]:
    """Returns the names of the entries that seem to impose a condition which no action does."""
    played, own_name = (
        {each.name for each in actions if each.effects},
        fold(stage.monster.short_name),
    )
    return [
        entry.name
        for entry in stage.monster.entries
        if entry.name
        and entry.name not in played
        and not entry_aside(view := EntryView(entry))
        and (view.dcs or entry.section != "trait")
        and imposes_conditions(view, own_name)
    ]


def _auras(monster: Monster, traits: list[EntryView], moves: Sequence[Move]) -> Iterable[Move]:
    """Yields the traits that impose a condition each round, and deal no damage."""
    known = {move.name for move in moves}
    for view in traits:
        entry = view.entry
        if entry.name not in known and _AURA.search(view.line) and not entry_aside(view):
            move = read_move(view, [fold(monster.name)])
            yield replace(
                move,
                name=entry.name,
                timing="each round",
                strikes=(),
                targets=CAUGHT_IN_AN_AREA if move.feet > ARMS_LENGTH else 1,
                key=entry.key,
            )


def _with_area(action: Action, view: EntryView | None) -> Action:
    """Gives a share of the party to a move with several targets, unless it names their number.

    An area is large if it is over 30 feet and no line.
    """
    head = words_of_aim(view) if view else ""
    names_a_number = view and action.timing != "each round" and not is_area(head)
    if action.targets < 2 or names_a_number:
        return action
    area = find_area(head)
    # The table of spells has their range, and not the size of their area.
    feet = area.feet if area else action.feet if view else min(action.feet, _LARGE_AREA)
    is_large = feet > _LARGE_AREA and not (area and area.shape == "line")
    share = _CAUGHT_IN_A_LARGE_AREA if is_large else _CAUGHT
    return replace(action, share=share, most_caught=max(2, feet // _FEET_FOR_EACH_CAUGHT))


def _read(action: Action, view: EntryView, monster: Monster, moves: Sequence[Move]) -> Action:
    effects, needs = read_effects(view, fold(monster.short_name)), read_needs(view)
    if effects and re.search(r"\bavert", view.line):
        effects = (Effect(frozenset({"blinded"}), until="source start"),)
    usual_dc = save_dc(modifier(monster.abilities["str"]), monster.challenge.proficiency_bonus)
    effects = tuple(_with_a_way_out(each, usual_dc) for each in effects)
    strikes = list(action.strikes)
    for effect in effects:
        # The repertoire counts one round of such damage with the move.
        if lasting := [each for each in strikes if each.damage == effect.damage]:
            strikes.remove(lasting[-1])
    action = replace(action, strikes=tuple(strikes))
    if action.to_hit is None and (first := _BITES_FIRST.search(view.line)):
        bite = next((each for each in moves if fold(each.name) == first[1]), action)
        action = replace(
            action,
            to_hit=bite.to_hit,
            strikes=bite.strikes,
            feet=bite.feet,
            melee=True,
            ranged=False,
        )
    parts = (monster.part(test.part) for test in action.key if test.test == "left")
    return replace(
        action,
        effects=effects,
        needs=needs,
        lets_go="grappled" in needs and lets_go(view) and not any(it.holds for it in effects),
        ability=next((dc.ability for dc in view.dcs if dc.purpose == "save"), None),
        part=next(
            (each.name for each in parts if each.roles not in (("locomotion",), ("sense",))), ""
        ),
    )


def _with_a_way_out(effect: Effect, usual_dc: int) -> Effect:
    """Gives an escape DC to a grapple or a web that names none."""
    for_good = effect.until == "ended" and not effect.repeats
    if "grappled" in effect.conditions or (for_good and effect.conditions == {"restrained"}):
        return replace(effect, escape_dc=effect.escape_dc or effect.dc or usual_dc)
    return effect


def _stocks(traits: list[EntryView]) -> Iterable[tuple[str, int]]:
    """Yields a noun and a number for each phrase like "has twenty-four tail spikes"."""
    for found in (each for view in traits for each in _AMMUNITION.finditer(view.line)):
        words = found[1].split("-")
        if found[1].isdecimal():
            yield singular(found[2].split()[-1]), int(found[1])
        elif all(each in _TENS or each in NUMBER_WORDS for each in words):
            number = sum(_TENS.get(each) or NUMBER_WORDS.index(each) for each in words)
            yield singular(found[2].split()[-1]), number


def _stocked(action: Action, stocks: dict[str, int]) -> Action:
    noun = singular(fold(base_name(action.name)).rpartition(" ")[2])
    if action.supply or action.melee or not (action.ranged and stocks.get(noun)):
        return action
    return replace(action, supply=Supply(noun, stocks[noun]), ammunition=True)


def _valued(action: Action, party: Sequence[Character]) -> Action:
    worth = sum(_worth(each, party[0]) for each in action.effects)
    return (
        replace(action, strikes=(*action.strikes, ConditionValue(ceil(worth)))) if worth else action
    )


def _worth(effect: Effect, character: Character) -> float:
    """Returns an effect's worth. A turn is worth the hit points that a round of a fight takes."""
    imposed = effect.conditions | effect.by_5 | effect.worsens
    turn = character.hit_points / _ROUNDS_IN_A_FIGHT
    a_round = effect.damage + turn * (1 if imposed & CANNOT_ACT else _HINDRANCE)
    rounds = 2 if effect.until == "ended" and imposed != {"prone"} else 1
    fails = 1 if effect.dc is None else (effect.dc - 1 - character.save_bonus) / 20
    return rounds * a_round * min(1, max(0, fails))
