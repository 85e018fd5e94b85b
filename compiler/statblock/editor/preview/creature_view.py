"""Describes for the Play view how one creature stands."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import capitalize, fold
from statblock.model.entry import Entry
from statblock.model.monster import Monster
from statblock.play.aftermath import loot_lines, remaining_monster
from statblock.play.battle import Battle
from statblock.play.conditions import time_left
from statblock.play.names import condition_names, damage_types
from statblock.play.state import State, body_of, phase_now
from statblock.play.status import facts, gauges, health, phase_facts
from statblock.play.supplies import (
    Supply,
    casts_of,
    costs,
    is_spent,
    legendary_actions,
    own_supplies,
    slots,
    spell_names,
    spells_called,
    supplies,
)
from statblock.render import html
from statblock.render.options import RenderOptions
from statblock.render.problems import ThemeError
from statblock.resolve.losses import without
from statblock.rules.entries import is_legendary
from statblock.rules.phases import every_phase
from statblock.wording import fight_course as course
from statblock.wording import fight_order, fight_status, play_page
from statblock.wording import fight_uses as uses
from statblock.wording.compose import word_block
from statblock.wording.voice import Voice

_ON_ITS_TURN = ("action", "bonus action", "entry")
_GROUPS = {"lair action": capitalize(fight_order.LAIR_ROW)}


class UseButton(Struct, frozen=True, array_like=True):
    name: str
    usable: bool
    switches: str
    left: str
    line: str
    group: str
    """The heading that it stands under, if any."""
    on_its_turn: bool = False
    takes_slot: bool = False


def creature_view(battle: Battle, seats: list[int]) -> dict[str, object]:
    """Describes the first of these creatures. A condition is on only if they all have it."""
    fight, state = battle.creatures[seats[0]].fight, battle.states[seats[0]]
    states = [battle.states[seat] for seat in seats]
    monster, phase = fight.monster, phase_now(fight.monster, state)
    of_phase = phase_facts(monster, state)
    # The phase and the states have their own places on the page.
    apart = set(map(fight_status.label, (*of_phase, *(["states"] if phase.states else []))))
    return {
        "alive": state.alive,
        "health": capitalize(health(monster, state)),
        "gauges": list(gauges(monster, state)),
        "facts": [
            each for each in facts(monster, state, fight.rules).items() if each[0] not in apart
        ],
        "types": damage_types(monster),
        "conditions": [
            (name, all(name in each.conditions or name in each.effects for each in states))
            for name in condition_names(monster, state)
        ],
        "exhaustion": state.exhaustion,
        "phases": course.phase_names(every_phase(monster)) if monster.phases else [],
        "phase": state.phase,
        "next_phase": of_phase.get("next_phase", ""),
        "states": [(each.name, each.name in state.states) for each in phase.states],
        "time_left": {
            name: time_left(phase, state, name) for name in (*state.states, *state.conditions)
        },
        "entries": use_buttons(battle, seats[0]),
        "spent": [each.name for each in supplies(phase, state) if each.left < each.most],
        "slot_levels": list(slots(phase, state)),
        "has_pool": bool(state.pools),
        "is_object": Voice(phase).is_object,
        "loot": loot_lines(monster, state),
        "loot_heading": course.loot_heading(phase),
    }


def use_buttons(battle: Battle, seat: int) -> list[UseButton]:
    """Returns a button for each spell, and for each entry that rolls, switches or is counted."""
    state = battle.states[seat]
    phase = phase_now(battle.creatures[seat].fight.monster, state)
    return [*_entry_buttons(phase, state), *_spell_buttons(phase, state)]


def _entry_buttons(phase: Monster, state: State) -> Iterator[UseButton]:
    body, called = body_of(phase, state), dict[tuple[str, bool], list[Entry]]()
    for entry in phase.entries:
        rolls = entry.attack or entry.save or entry.worded_attack or entry.worded_save
        acts = entry.section in (*_ON_ITS_TURN, "reaction", "lair action") and not entry.spell_lists
        if entry.name and (rolls or acts or entry.becomes or costs(phase, state, entry)):
            called.setdefault((fold(entry.name), is_legendary(entry)), []).append(entry)
    for (name, legendary), versions in called.items():
        usable = body.first(versions)
        entry = usable or versions[0]
        left = [_left(each) for each in own_supplies(phase, state, entry)]
        if legendary and entry.limit and entry.limit.cost:
            left.append(play_page.cost(entry.limit.cost))
        yield UseButton(
            entry.name,
            usable is not None and not is_spent(phase, state, entry),
            course.switches(phase, entry.becomes),
            ", ".join(left),
            f"use {'legendary ' if legendary and (name, False) in called else ''}{entry.name}",
            _legendary_heading(phase, state) if legendary else _GROUPS.get(entry.section, ""),
            entry.section in _ON_ITS_TURN,
        )


def _spell_buttons(phase: Monster, state: State) -> Iterator[UseButton]:
    """A spell whose slots are spent stays usable, since a higher slot will do."""
    by_level = slots(phase, state)
    for name in spell_names(phase, body_of(phase, state)):
        ways = spells_called(phase, name)
        counted = [casts_of(state, each) for each in ways if each.terms.uses]
        levels = [each.terms.level for each in ways if each.terms.level in by_level]
        left = [
            *map(_left, counted),
            *(play_page.slots_left(it, by_level[it].left) for it in levels),
        ]
        usable = len(counted) < len(ways) or any(each.left for each in counted)
        yield UseButton(
            name,
            usable,
            "",
            ", ".join(left),
            f"use {name}",
            play_page.SPELLS,
            takes_slot=bool(levels),
        )


def _left(supply: Supply) -> str:
    return play_page.uses_left(supply.left, supply.most, supply.recharge)


def _legendary_heading(phase: Monster, state: State) -> str:
    supply = legendary_actions(phase, state)
    return capitalize(uses.left(supply.name, supply.left, supply.most, None)) if supply else ""


def block_view(battle: Battle, seat: int, options: RenderOptions) -> dict[str, str]:
    """Returns the current phase's stat block after its losses, as HTML and its style sheet."""
    monster, lost = remaining_monster(battle.creatures[seat].fight.monster, battle.states[seat])
    block = word_block(without(monster, lost), options.style, options.units)
    try:
        body = html.render(options, "alone.html", block=block, wide=False)
    except ThemeError:  # The Block view says where the theme fails.
        built_in = replace(options, theme=replace(options.theme, templates=()))
        body = html.render(built_in, "alone.html", block=block, wide=False)
    return {"body": body, "css": html.style_sheet(options, "handout.css", on_screen=True)}
