"""Says what an estimate leaves out: moves that wait for a state, and rules that it cannot value."""

from collections.abc import Iterator, Sequence

from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.rating.rounds import Round
from statblock.rating.stages import Stage
from statblock.rating.worth import SHARES, Discount
from statblock.wording import rating_working as wording
from statblock.wording.voice import Voice


def state_notes(stage: Stage, rounds: Sequence[Round]) -> Iterator[tuple[str, bool]]:
    """Yields a note on each state that never comes on, and whether it is a reason for doubt."""
    monster, moves = stage.monster, stage.repertoire.moves
    used = [use.move for each in rounds for use in each.every_use]
    entered = stage.states | {
        test.state for move in used for test in move.becomes if test.test == "on"
    }
    for state in (each.name for each in monster.states if each.name not in entered):
        on = Condition("on", state=state)
        waiting = [
            each.name if on in _needs(monster, [each.key]) else wording.keyed_damage(each.name)
            for each in moves
            if (each.strikes or each.routines) and on in _needs(monster, each.keys)
        ]
        openers = [move for move in moves if on in move.becomes]
        # Three rounds hold only so many steps, so one that follows another may yet pay.
        is_chain = any(
            test.test == "on" and test.state not in entered
            for move in openers
            for test in _needs(monster, [move.key])
        )
        names = [move.name for move in openers]
        if is_chain and waiting:
            yield wording.too_far_ahead(waiting, state), True
        elif openers and (waiting or on not in stage.ends):
            yield wording.does_not_pay(names, waiting), False
        elif waiting:
            yield wording.state_never_on(Voice(monster), waiting, state), False


def _needs(monster: Monster, keys: list[Key]) -> Key:
    """Returns the tests of these keys, and of the parts that those need."""
    tests = [test for key in keys for test in key]
    through = (monster.part(test.part).key for test in tests if test.test == "left")
    return (*tests, *(test for key in through for test in key))


def move_notes(stage: Stage, rounds: Sequence[Round]) -> Iterator[str]:
    used = [use.move for each in rounds for use in each.every_use]
    if names := [move.name for move in used if move.on_miss]:
        yield wording.misses(names)
    yield from _discount_notes(stage, list(dict.fromkeys(move.name for move in used)))
    if any("reaction" in each.uses for each in rounds):
        yield wording.TRIGGERED
    if stage.repertoire.harmless_reactions:
        yield wording.harmless_reactions(stage.repertoire.harmless_reactions)


def _discount_notes(stage: Stage, used: Sequence[str]) -> Iterator[str]:
    def having(discount: Discount) -> list[str]:
        return [name for name in used if discount in stage.worth.discounts.get(name, ())]

    for discount, share in SHARES.items():
        if names := having(discount):
            yield wording.discounted(discount, share, names)
    if names := having("bloodied"):
        yield wording.changes_when_bloodied(Voice(stage.monster), names)
    if names := having("small area"):
        yield wording.small_areas(names)


def aside_notes(stage: Stage) -> Iterator[str]:
    """Yields a note on the damage in its block that is no part of the fight."""
    for aside, names in stage.worth.entries_left_out.items():
        yield from (wording.entry_left_out(name, aside) for name in names)
    for aside, names in stage.worth.damage_left_out.items():
        yield wording.damage_left_out(names, aside)


def route_doubts(stage: Stage) -> Iterator[str]:
    """Yields what may make a monster without hit points outlast its parts' hit points."""
    if stage.route is None:
        return
    voice, goals = Voice(stage.monster), stage.route.goals
    if stage.route.waits:
        yield wording.waiting(voice, stage.route.waits)
    # The last member to fall has no time to come back.
    earlier = (goal.part for goal in goals if goal is not goals[-1] or goal.members > 1)
    yield from (wording.comes_back(part) for part in earlier if part.recovers or part.regrow)
