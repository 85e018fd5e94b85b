"""A whole battle at a glance: a row for each turn, with like creatures on one."""

from itertools import groupby

from msgspec import Struct

from statblock.play.addressing import grouped_names
from statblock.play.battle import Battle
from statblock.play.order import LAIR_COUNT, Slot, current_index, seats_with, turn_order
from statblock.play.state import State, phase_now, pool_sizes, survivors
from statblock.play.status import health
from statblock.wording import fight_order as words
from statblock.wording import fight_status
from statblock.wording.voice import whole


class Row(Struct, frozen=True):
    name: str
    count: int | None = None
    current: bool = False
    left: int = 0
    most: int = 0
    """Of hit points, in all its pools. 0 if the row shows none."""
    note: str = ""


def roster(battle: Battle) -> list[Row]:
    """Returns the rows of this round. The dead are left out, unless the turn is theirs."""
    slots, rows = turn_order(battle), []
    current = slots[current_index(battle, slots)]
    lair = bool(seats_with(battle, "lair action"))

    def likeness(slot: Slot) -> object:
        if slot is current or slot.turns > 1 or not battle.is_creature(slot.seat):
            return slot
        state = battle.states[slot.seat]
        return battle.creatures[slot.seat].kind, state.pools, remarks(battle, slot.seat)

    for _, run in groupby((each for each in slots if each.active or each is current), likeness):
        alike = list(run)
        if lair and alike[0].after_lair:
            rows.append(Row(words.LAIR_ROW, LAIR_COUNT))
            lair = False
        rows.append(_row(battle, alike, alike[0] is current))
    return [*rows, Row(words.LAIR_ROW, LAIR_COUNT)] if lair else rows


def _row(battle: Battle, alike: list[Slot], current: bool) -> Row:
    slot = alike[0]
    if slot.follows:
        return Row(slot.name, None, current, note=words.which_turn(slot.turn, slot.turns))
    if not battle.is_creature(slot.seat):
        return Row(slot.name, slot.count, current)
    creature, state = battle.creatures[slot.seat], battle.states[slot.seat]
    (name,) = grouped_names(battle, [each.seat for each in alike])
    most = sum(pool_sizes(creature.fight.monster, state))
    notes = (words.EACH if alike[1:] else "", *remarks(battle, slot.seat))
    return Row(name, slot.count, current, sum(state.pools), most, ", ".join(filter(None, notes)))


def remarks(battle: Battle, seat: int) -> list[str]:
    """Returns, in a few words each, what has become of a creature."""
    monster, state = battle.creatures[seat].fight.monster, battle.states[seat]
    if not state.alive:
        return [health(monster, state)]
    phase = phase_now(monster, state)
    found = [
        words.AWAY if seat in battle.order.away else "",
        phase.phase if state.phase else "",
        fight_status.pool_note(0, state.temp),
        *dict.fromkeys((*state.states, *_conditions(state))),
        *(
            words.members_left(whole(part), survivors(members), len(members))
            for part in phase.parts
            if 0 in (members := state.members[part.name])
        ),
    ]
    return list(filter(None, found))


def _conditions(state: State) -> list[str]:
    return fight_status.conditions(dict.fromkeys(state.conditions, ""), state.exhaustion, False)


def absentees(battle: Battle) -> list[str]:
    """Returns a line for the dead and the fled, and one for each round with arrivals to come."""
    dead = [seat for seat in battle.arrived if not battle.states[seat].alive]
    fled = [seat for seat in battle.order.away if battle.states[seat].alive]
    gone = words.gone(grouped_names(battle, dead), grouped_names(battle, fled))
    lines = [gone] if gone else []
    later = range(len(battle.arrived), len(battle.creatures))
    for number, seats in groupby(later, lambda seat: battle.creatures[seat].round):
        lines.append(words.still_to_come(number, grouped_names(battle, list(seats))))
    return lines
