"""Moves a monster from one phase to the next."""

from collections import Counter

from statblock.model.english import fold
from statblock.model.monster import Monster, Phase
from statblock.model.part import Part
from statblock.model.prose import plain
from statblock.play.conditions import end_all_conditions, follow_states
from statblock.play.members import check_death, first_members, lose_carried
from statblock.play.state import FormerPart
from statblock.play.timers import stop_timers
from statblock.play.update import Update
from statblock.wording import fight as wording
from statblock.wording import fight_course as course


def settle_phase(update: Update) -> None:
    """Starts each phase whose time has come, in order, for as long as the monster lives."""
    phases = update.fight.monster.phases
    check_death(update)
    while update.state.alive and (later := phases[update.state.phase :]):
        if update.state.at_zero:
            _drop_to_zero(update, later)
        elif update.body().has_reached(later[0].begins):
            _begin(update, later[0], course.PHASE_BEGINS)
        else:
            return
        check_death(update)


def _drop_to_zero(update: Update, later: tuple[Phase, ...]) -> None:
    """Passes over the keyed phases, and starts the next with hit points. With none, it dies."""
    for phase in later:
        if phase.at_zero:
            end_all_conditions(update)
            update.change(pools=phase.monster.hit_points.pools)
            counted = course.PHASE_BEGINS_WHOLE if update.state.pools else course.PHASE_BEGINS
            _begin(update, phase, counted)
            return
        _begin(update, phase, course.PHASE_SKIPPED)
    update.die(update.spoken(wording.NO_HIT_POINTS))


def _begin(update: Update, phase: Phase, pattern: str) -> None:
    before, after = update.monster, phase.monster
    update.say("phase", pattern, name=phase.name, points=sum(update.state.pools))
    if phase.transition and pattern != course.PHASE_SKIPPED:
        update.tell("transition", plain(phase.transition))
    _change_parts(update, before, phase)
    scars = Counter(map(fold, after.scars)) - Counter(map(fold, before.scars))
    update.change(phase=update.state.phase + 1, scars=(*update.state.scars, *scars.elements()))
    update.monster = update.named(after)
    lose_carried(update)
    follow_states(update, before)


def inherited_parts(before: Monster, phase: Phase) -> dict[str, Part]:
    """Returns the parts that keep their damage in a phase, as they were before it."""
    sizes = {(part.name, part.count, part.hit_points) for part in phase.monster.parts}
    return {
        part.name: part
        for part in before.parts
        if part.name not in phase.new_parts and (part.name, part.count, part.hit_points) in sizes
    }


def _change_parts(update: Update, before: Monster, phase: Phase) -> None:
    state, kept = update.state, inherited_parts(before, phase)
    members = {}
    for part in phase.monster.parts:
        members[part.name] = fresh = first_members(part, phase.monster.scars)
        if part.name not in kept:
            continue
        now = list(state.members[part.name])
        # The phase's `lost` takes members for good, or gives them back.
        for index, points in enumerate(first_members(kept[part.name], before.scars)):
            if points != fresh[index] and part.lost != kept[part.name].lost:
                now[index] = fresh[index]
                stop_timers(update, part.name, index)
        members[part.name] = tuple(now)
    gone = (name for name in state.members if name not in kept)
    former = (FormerPart(state.phase, name, state.members[name]) for name in gone)
    staying = set(map(fold, kept))
    update.change(
        members=members,
        former_parts=(*state.former_parts, *former),
        timers=tuple(t for t in update.state.timers if t.member is None or t.name in staying),
        toward_severing={name: n for name, n in state.toward_severing.items() if name in kept},
        severed_this_turn=tuple(name for name in state.severed_this_turn if name in kept),
        lost_since_turn={name: n for name, n in state.lost_since_turn.items() if name in kept},
    )
