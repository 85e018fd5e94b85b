"""Ends one turn and starts the next, round after round."""

from collections.abc import Collection

from statblock.play import turns
from statblock.play.change import Change
from statblock.play.commands import EndTurn, StartTurn, Turn
from statblock.play.hindrances import incapacitated_by
from statblock.play.initiative import announce, roll_for, tell_of_lairs
from statblock.play.order import Slot, seats_with, turn_order, waiting
from statblock.play.state import Refused, phase_now
from statblock.play.supplies import legendary_actions
from statblock.play.update import Update
from statblock.wording import fight_order as words


def end(change: Change) -> None:
    battle = change.battle
    order, seat = battle.order, battle.order.current
    if battle.is_creature(seat) and battle.states[seat].alive and order.counted != seat:
        change.apply(seat, EndTurn())
    # A `turn` that has just finished this very turn is not counted again.
    finished = seat if order.counted == seat else None
    if not order.begun and any(s.turns for at, s in enumerate(battle.states) if at != finished):
        change.tell("note", words.END_TAKES_OVER)
    pass_turn(change)
    taken = order.taken | {seat: order.taken.get(seat, 0) + 1}
    # Nobody has the turn for now, so that the one just ended is not kept in the list.
    nobody = len(battle.creatures) + len(order.players)
    change.reorder(begun=True, counted=None, taken=taken, current=nobody)
    slots = turn_order(change.battle)
    coming = waiting(change.battle, slots)
    _remind_of_legendary_actions(change, seat, [*coming, *(each for each in slots if each.active)])
    if not coming:
        coming = _next_round(change)
    slot = coming[0]
    change.reorder(current=slot.seat)
    if slot.after_lair:
        tell_of_lairs(change)
    announce(change, slot)
    if change.battle.is_creature(slot.seat):
        change.apply(slot.seat, StartTurn())


def end_several(change: Change, seats: Collection[int]) -> None:
    """Ends turns for as long as they belong to these creatures, within one round."""
    battle = change.battle
    if battle.order.current not in seats:
        raise Refused(words.NOT_THEIR_TURN.format(name=battle.name_of(battle.order.current)))
    ended = set()
    while change.battle.order.round == battle.order.round:
        seat = change.battle.order.current
        if seat not in seats or seat in ended:
            return
        change.withdraw("current", "reminder")  # They told of a turn that is now over too.
        ended.add(seat)
        end(change)


def pass_turn(change: Change) -> None:
    """Ends anyone's turn for every creature: what lasts a turn starts afresh."""
    for seat, state in enumerate(change.battle.states):
        if (state.toward_severing or state.severed_this_turn or state.spent) and state.alive:
            update = Update(change.battle.creatures[seat].fight, state)
            turns.pass_turn(update)
            change.set_state(seat, update.state)


def take_turn(change: Change, seat: int) -> None:
    """Carries out `turn`. Once `end` is in use, it finishes the creature's own turn or is extra."""
    order = change.battle.order
    is_own = seat == order.current and order.counted != seat
    if order.begun and is_own:
        change.apply(seat, EndTurn())
        change.tell("turn", words.TURN_FINISHED, seat)
    else:
        change.apply(seat, Turn())
        if order.begun:
            change.tell("note", words.EXTRA_TURN, seat)
    if is_own:
        change.reorder(counted=seat)
    pass_turn(change)


def _next_round(change: Change) -> list[Slot]:
    """Starts the next round in which anyone is left, and returns its turns."""
    tell_of_lairs(change)
    battle = change.battle
    number = battle.order.round + 1
    if not battle.living and all(player.gone for player in battle.order.players):
        later = [each.round for each in battle.creatures if each.round >= number]
        if not later:
            raise Refused(words.NOBODY_LEFT)
        number = min(later)
    change.reorder(round=number, taken={}, lair_told=False)
    change.tell("round", words.ROUND.format(number=number))
    if arriving := [each for each in battle.creatures if each.round == number]:
        change.tell("phase", words.arrival([(each.name, each.at) for each in arriving]))
        if battle.order.counts:
            roll_for(change, (each.kind for each in arriving))
    return waiting(change.battle, turn_order(change.battle)) or _next_round(change)


def _remind_of_legendary_actions(change: Change, ended: int, following: list[Slot]) -> None:
    """Tells of those left, and warns a turn ahead, since `end` renews them at once."""
    battle = change.battle
    for seat in seats_with(battle, "legendary action"):
        creature, state = battle.creatures[seat], battle.states[seat]
        supply = legendary_actions(phase_now(creature.fight.monster, state), state)
        if not supply or not supply.left or incapacitated_by(state) or following[0].seat == seat:
            continue
        last_chance = following[0].name if following[1].seat == seat else ""
        if seat != ended or last_chance:
            change.tell("reminder", words.legendary(creature.name, supply.left, last_chance))
