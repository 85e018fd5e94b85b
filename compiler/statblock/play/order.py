"""The order of turns in a round, worked out afresh from the initiative and who still stands."""

from collections import defaultdict
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from statblock.play.battle import Battle
from statblock.play.state import body_of, phase_now, turns_a_round

LAIR_COUNT = 20


class Slot(Struct):
    """One turn of a round."""

    seat: int
    name: str
    count: int | None
    """Its initiative, if that is known."""
    active: bool
    """False for the dead, those who have fled and a removed player, whose turns are skipped."""
    turn: int = 1
    """Which of a paragon's turns in the round it is."""
    turns: int = 1
    follows: "Slot | None" = None
    """For a paragon's added turn, the turn after which it is put."""

    @property
    def after_lair(self) -> bool:
        """Whether it comes after lair actions, which lose ties."""
        count = (self.follows or self).count
        return count is None or count < LAIR_COUNT


def turn_order(battle: Battle) -> list[Slot]:
    """Returns the turns of this round: highest initiative first, and otherwise as written."""
    order, slots, paragons = battle.order, [], {}
    for seat in battle.arrived:
        creature, state = battle.creatures[seat], battle.states[seat]
        count = order.counts.get(creature.kind)
        slots.append(Slot(seat, creature.name, count, battle.is_fighting(seat)))
        if (len(state.pools) > 1 and slots[-1].active) or seat == order.current:
            turns = turns_a_round(phase_now(creature.fight.monster, state), state)
            # The turn under way stays in the list, though a lost pool takes it from later rounds.
            paragons[seat] = max(
                turns, order.taken.get(seat, 0) + 1 if seat == order.current else 1
            )
    for seat, player in enumerate(order.players, len(battle.creatures)):
        if not player.gone or seat == order.current:
            slots.append(Slot(seat, player.name, player.count, not player.gone))
    if order.counts or order.players:
        slots.sort(key=lambda slot: 10_000 if slot.count is None else -slot.count)
    several = {seat: turns for seat, turns in paragons.items() if turns > 1}
    return _with_paragon_turns(battle, slots, several) if several else slots


def _with_paragon_turns(battle: Battle, slots: list[Slot], paragons: dict[int, int]) -> list[Slot]:
    """Spreads each paragon's added turns evenly among the others', going round the table."""

    def group(slot: Slot) -> int | str:
        alone = slot.seat in paragons or not battle.is_creature(slot.seat)
        return slot.seat if alone else battle.creatures[slot.seat].kind

    standing = [slot for slot in slots if slot.active or slot.seat in paragons]
    # A GM runs like creatures together, so they are parted only if there is no other room.
    last_of_each = [list(run)[-1] for _, run in groupby(standing, group)]
    standing = last_of_each if len(last_of_each) > max(paragons.values()) else standing
    added: dict[int, list[Slot]] = defaultdict(list)
    for place, own in enumerate(standing):
        turns = paragons.get(own.seat, 1)
        for number in range(1, turns):
            gap = -(-number * (len(standing) - 1) // turns)
            after = standing[(place + gap) % len(standing)]
            added[after.seat].append(replace(own, follows=after))
    spread = [each for slot in slots for each in (slot, *added.get(slot.seat, ()))]
    so_far = dict.fromkeys(paragons, 0)
    for slot in spread:
        if slot.seat in so_far:
            so_far[slot.seat] += 1
            slot.turn, slot.turns = so_far[slot.seat], paragons[slot.seat]
    return spread


def current_index(battle: Battle, slots: list[Slot]) -> int:
    """Returns the index of the turn under way."""
    seat = battle.order.current
    own = [index for index, slot in enumerate(slots) if slot.seat == seat]
    return own[min(battle.order.taken.get(seat, 0), len(own) - 1)]


def current_slot(battle: Battle) -> Slot:
    slots = turn_order(battle)
    return slots[current_index(battle, slots)]


def waiting(battle: Battle, slots: list[Slot]) -> list[Slot]:
    """Returns the turns of this round that have not ended."""
    taken = battle.order.taken
    return [slot for slot in slots if slot.active and slot.turn > taken.get(slot.seat, 0)]


def seats_with(battle: Battle, section: str) -> list[int]:
    """Returns the living creatures that can now use an entry of a section."""
    found, has_any = [], dict[tuple[str, int], bool]()
    for seat in battle.living:
        creature, state = battle.creatures[seat], battle.states[seat]
        monster, form = creature.fight.monster, (creature.kind, state.phase)
        if form not in has_any:
            has_any[form] = any(e.section == section for e in phase_now(monster, state).entries)
        if has_any[form]:
            entries = (e for e in phase_now(monster, state).entries if e.section == section)
            if body_of(monster, state).first(entries):
                found.append(seat)
    return found
