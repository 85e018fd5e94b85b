"""Rolls and sets initiative, and takes players and creatures into the order and out of it."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from statblock.limits import MOST_CHARACTERS
from statblock.model.english import fold
from statblock.model.monster import Monster
from statblock.play.battle import HIGHEST_COUNT, Player
from statblock.play.change import Change
from statblock.play.order import Slot, current_index, seats_with, turn_order, waiting
from statblock.play.state import Refused, phase_now
from statblock.play.update import Update
from statblock.rules.numbers import modifier
from statblock.wording import fight as wording
from statblock.wording import fight_order as words


def _bonus(monster: Monster) -> int:
    return monster.initiative.bonus if monster.initiative else modifier(monster.abilities["dex"])


def roll(change: Change, again: bool) -> None:
    """Rolls for each kind that has arrived and has no initiative, or `again` for all of them."""
    battle = change.battle
    kinds = [battle.creatures[seat].kind for seat in battle.arrived]
    if again:
        change.reorder(counts={k: n for k, n in battle.order.counts.items() if k not in kinds})
    elif set(kinds) <= battle.order.counts.keys():
        change.tell("note", words.ALREADY_ROLLED)
    roll_for(change, kinds)


def roll_for(change: Change, kinds: Iterable[str]) -> None:
    """Rolls once for each of these kinds that has no initiative."""
    battle, counts = change.battle, dict(change.battle.order.counts)
    if not (unrolled := [kind for kind in dict.fromkeys(kinds) if kind not in counts]):
        return
    dice = Random(f"{battle.creatures[0].fight.seed}/initiative/{battle.order.rolls}")
    seats = {each.kind: seat for seat, each in enumerate(battle.creatures)}
    for kind in unrolled:
        monster = phase_now(battle.creatures[seats[kind]].fight.monster, battle.states[seats[kind]])
        d20, bonus = dice.randint(1, 20), _bonus(monster)
        counts[kind] = max(-HIGHEST_COUNT, min(d20 + bonus, HIGHEST_COUNT))
        unread = monster.quoted.get("initiative", "")
        change.tell("roll", words.rolled(kind, d20, bonus, unread))
    change.reorder(counts=counts, rolls=battle.order.rolls + 1)


def set_kind(change: Change, kind: str, count: int) -> None:
    change.reorder(counts=change.battle.order.counts | {kind: count})
    change.tell("note", words.SET.format(name=kind, count=count))


def player_called(players: Iterable[Player], name: str) -> int | None:
    return next((at for at, each in enumerate(players) if fold(each.name) == fold(name)), None)


def set_player(change: Change, name: str, count: int) -> None:
    """Adds a player or corrects one. Whoever joins at a count that has passed waits a round."""
    players = list(change.battle.order.players)
    index = player_called(players, name)
    if index is None and len(players) >= MOST_CHARACTERS:
        raise Refused(words.TOO_MANY_PLAYERS.format(most=MOST_CHARACTERS))
    joins = index is None or players[index].gone
    index = len(players) if index is None else index
    name = name if joins else players[index].name
    players[index : index + 1] = [Player(name, count)]
    change.reorder(players=tuple(players))
    change.tell("note", (words.JOINS if joins else words.SET).format(name=name, count=count))
    battle = change.battle
    if joins and not index and not battle.order.counts:
        change.tell("note", words.NOT_ROLLED)
    if joins:
        _forfeit_passed_turns(change, len(battle.creatures) + index)


def _forfeit_passed_turns(change: Change, seat: int) -> None:
    """Whoever comes into the order does not get the turns of this round that have passed."""
    battle, slots = change.battle, turn_order(change.battle)
    order = battle.order
    passed = [slot for slot in slots[: current_index(battle, slots)] if slot.seat == seat]
    if order.begun and passed and seat != order.current:
        change.reorder(taken=order.taken | {seat: max(len(passed), order.taken.get(seat, 0))})
        if len(passed) == passed[0].turns:
            change.tell("note", words.WAITS.format(name=passed[0].name, number=order.round + 1))


def set_away(change: Change, seat: int, away: bool) -> None:
    """Takes a living creature out of the turn order, or puts it back."""
    battle, name = change.battle, change.battle.name_of(seat)
    if not battle.states[seat].alive:
        raise Update(battle.creatures[seat].fight, battle.states[seat]).refusal(wording.DEAD)
    if away == (seat in battle.order.away):
        raise Refused((words.ALREADY_AWAY if away else words.NOT_AWAY).format(name=name))
    change.reorder(away=tuple(sorted({seat} ^ set(battle.order.away))))
    change.tell("note", (words.FLEES if away else words.RETURNS).format(name=name), seat)
    if not away:
        _forfeit_passed_turns(change, seat)


def remove_player(change: Change, name: str) -> None:
    players = list(change.battle.order.players)
    index = player_called(players, name)
    if index is None or players[index].gone:
        raise Refused(words.no_such_player(name, [each.name for each in players if not each.gone]))
    players[index] = replace(players[index], gone=True)
    change.reorder(players=tuple(players))
    change.tell("note", words.LEAVES.format(name=players[index].name))


def choose_first(change: Change) -> None:
    """Gives the turn to whoever now comes first, unless a turn has already ended."""
    battle = change.battle
    if battle.order.begun or not (coming := waiting(battle, turn_order(battle))):
        return
    change.reorder(current=coming[0].seat)
    if coming[0].after_lair:
        tell_of_lairs(change)
    else:
        change.reorder(lair_told=False)
    announce(change, coming[0])


def announce(change: Change, slot: Slot) -> None:
    change.tell("current", words.whose_turn(slot.name, slot.turn, slot.turns))


def tell_of_lairs(change: Change) -> None:
    """Reminds the GM of lair actions, once in a round."""
    battle = change.battle
    if not battle.order.lair_told and (seats := seats_with(battle, "lair action")):
        change.reorder(lair_told=True)
        change.tell("lair", words.lair([battle.name_of(seat) for seat in seats]))
