"""Describes for the Play view how a fight stands."""

from msgspec.structs import replace

from statblock.model.english import capitalize, fold
from statblock.model.entry import Entry
from statblock.model.monster import Monster
from statblock.play.aftermath import loot_lines, remaining_monster
from statblock.play.conditions import time_left
from statblock.play.names import condition_names, damage_types
from statblock.play.session import Session
from statblock.play.state import State, body_of, phase_now
from statblock.play.status import facts, gauges, health, phase_facts
from statblock.render import html
from statblock.render.options import RenderOptions
from statblock.render.problems import ThemeError
from statblock.resolve.losses import without
from statblock.rules.phases import every_phase
from statblock.wording import fight_course as course
from statblock.wording import fight_status
from statblock.wording.compose import word_block
from statblock.wording.voice import Voice


def fight_view(session: Session) -> dict[str, object]:
    fight, state = session.fight, session.state
    monster, phase = fight.monster, phase_now(fight.monster, state)
    of_phase = phase_facts(monster, state)
    # The phase and the states have their own places on the page.
    apart = set(map(fight_status.label, (*of_phase, *(["states"] if phase.states else []))))
    return {
        "name": monster.name,
        "alive": state.alive,
        "health": capitalize(health(monster, state)),
        "gauges": list(gauges(monster, state)),
        "facts": [
            each for each in facts(monster, state, fight.rules).items() if each[0] not in apart
        ],
        "types": damage_types(monster),
        "conditions": [
            (name, name in state.conditions or name in state.effects)
            for name in condition_names(monster, state)
        ],
        "exhaustion": state.exhaustion,
        "crits": fight.options.crits,
        "rules": fight.rules,
        "hit_points": next(iter(monster.hit_points.pools), None),
        "phases": course.phase_names(every_phase(monster)) if monster.phases else [],
        "phase": state.phase,
        "next_phase": of_phase.get("next_phase", ""),
        "states": [(each.name, each.name in state.states) for each in phase.states],
        "time_left": {
            name: time_left(phase, state, name) for name in (*state.states, *state.conditions)
        },
        "entries": _entry_buttons(phase, state),
        "has_pool": bool(state.pools),
        "is_object": Voice(phase).is_object,
        "loot": loot_lines(monster, state),
        "loot_heading": course.loot_heading(phase),
    }


def _entry_buttons(phase: Monster, state: State) -> list[tuple[str, bool, str]]:
    """Returns each entry that rolls or switches: its name, if it is usable, and its switches."""
    body, called = body_of(phase, state), dict[str, list[Entry]]()
    for entry in phase.entries:
        rolls = entry.attack or entry.save or entry.worded_attack or entry.worded_save
        if entry.name and (rolls or entry.multiattack or entry.becomes):
            called.setdefault(fold(entry.name), []).append(entry)
    buttons = []
    for versions in called.values():
        usable = body.first(versions)
        entry = usable or versions[0]
        buttons.append((entry.name, usable is not None, course.switches(phase, entry.becomes)))
    return buttons


def block_view(session: Session, options: RenderOptions) -> dict[str, str]:
    """Returns the current phase's stat block after its losses, as HTML and its style sheet."""
    monster, lost = remaining_monster(session.fight.monster, session.state)
    block = word_block(without(monster, lost), options.style, options.units)
    try:
        body = html.render(options, "alone.html", block=block, wide=False)
    except ThemeError:  # The Block view says where the theme fails.
        built_in = replace(options, theme=replace(options.theme, templates=()))
        body = html.render(built_in, "alone.html", block=block, wide=False)
    return {"body": body, "css": html.style_sheet(options, "handout.css", on_screen=True)}
