"""Describes for the Play view a fight as a whole: its turns, and what has happened."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from statblock.editor.preview.creature_view import use_buttons
from statblock.model.english import fold
from statblock.play.addressing import grouped_names
from statblock.play.battle import Battle, Report
from statblock.play.order import LAIR_COUNT, Slot, current_index, seats_with, turn_order
from statblock.play.roster import absentees, remarks
from statblock.play.state import Event, body_of, phase_now, pool_sizes
from statblock.play.status import armor_class
from statblock.wording import fight_order as words


class Row(Struct, frozen=True):
    """A turn in the roster. Only a creature's own has a seat."""

    name: str
    count: int | None = None
    current: bool = False
    note: str = ""
    is_player: bool = False
    seat: int | None = None
    alive: bool = True
    is_new: bool = False
    armor_class: int | None = None
    left: int = 0
    most: int = 0


def fight_view(battle: Battle, selected: list[int]) -> dict[str, object]:
    order, first, slots = battle.order, battle.creatures[0].fight, turn_order(battle)
    current = slots[current_index(battle, slots)]
    arriving = [(it.name, it.at) for it in battle.creatures if it.round == order.round > 1]
    kinds = {battle.creatures[seat].kind for seat in battle.arrived}
    acts = battle.is_creature(current.seat) and current.active
    uses = use_buttons(battle, current.seat) if acts else []
    return {
        "name": battle.name or first.monster.name,
        "crits": first.options.crits,
        "rules": first.rules,
        "hit_points": None if battle.name else next(iter(first.monster.hit_points.pools), None),
        "is_encounter": bool(battle.name),
        "selected": selected,
        "selected_names": ", ".join(grouped_names(battle, selected)),
        "round": order.round,
        "turn": current.name,
        "begun": order.begun,
        "rolled": kinds <= order.counts.keys(),
        "roster": _rows(battle, slots, current) if battle.name or order.players else [],
        "acting": current.seat if acts else None,
        "actions": [each for each in uses if each.on_its_turn],
        "in_a_row": _in_a_row(battle, slots, current) if acts else [],
        "arrival": words.arrival(arriving) if arriving else "",
        "to_come": absentees(battle)[len(battle.arrived) > len(battle.living) :],
    }


def _in_a_row(battle: Battle, slots: list[Slot], current: Slot) -> list[int]:
    """Returns the creatures of one kind whose turns follow each other from this one."""
    kind = battle.creatures[current.seat].kind
    alike = {seat for seat, each in enumerate(battle.creatures) if each.kind == kind}
    coming = (each.seat for each in slots[slots.index(current) :] if each.active)
    return list(dict.fromkeys(takewhile(alike.__contains__, coming)))


def _rows(battle: Battle, slots: list[Slot], current: Slot) -> list[Row]:
    """Returns this round's turns, with the lair's among them, and then the dead."""
    standing = [each for each in slots if each.active or each is current]
    rows = [_row(battle, each, each is current) for each in standing]
    if seats_with(battle, "lair action"):
        place = next((at for at, each in enumerate(standing) if each.after_lair), len(rows))
        rows.insert(place, Row(words.LAIR_ROW, LAIR_COUNT))
    dead = (each for each in slots if each not in standing and not each.follows)
    return rows + [_row(battle, each, False) for each in dead]


def _row(battle: Battle, slot: Slot, current: bool) -> Row:
    if slot.follows:
        return Row(slot.name, None, current, words.which_turn(slot.turn, slot.turns))
    row = Row(slot.name, slot.count, current)
    if not battle.is_creature(slot.seat):
        return replace(row, is_player=True)
    creature, state = battle.creatures[slot.seat], battle.states[slot.seat]
    monster = creature.fight.monster
    return replace(
        row,
        note=", ".join(remarks(battle, slot.seat)),
        seat=slot.seat,
        alive=state.alive,
        is_new=creature.round == battle.order.round > 1,
        armor_class=armor_class(phase_now(monster, state), body_of(monster, state)),
        left=sum(state.pools),
        most=sum(pool_sizes(monster, state)),
    )


def log_events(battle: Battle, reports: list[Report]) -> list[Event]:
    """Returns the events in order. Among several creatures, each report says whose it is."""
    events: list[Event] = []
    for report in reports:
        told = report.events
        if told and report.seat is not None and battle.creatures[1:]:
            name, (first, *rest) = battle.name_of(report.seat), told
            if not fold(first.text).startswith(fold(name)):
                first = replace(first, text=f"{name}: {first.text}")
            told = [first, *(replace(it, text=it.text.removeprefix(f"{name}: ")) for it in rest)]
        events += told
    return events
