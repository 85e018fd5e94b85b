"""Checks that a fight can run its course: states are entered, phases begin, the monster can die."""

from collections.abc import Callable, Iterator, Sequence

from statblock.diagnostics import Report, Span
from statblock.model.keys import Key
from statblock.model.monster import Monster, Phase
from statblock.model.part import Part
from statblock.resolve import codes
from statblock.resolve.impossible_keys import can_be_destroyed, why_never
from statblock.rules.body import Body
from statblock.rules.keyed import Place, keyed_things
from statblock.rules.phases import every_phase

Locate = Callable[[Place], Span]


def check_course(
    whole: Monster, index: int, locate: Locate, within: Locate, report: Report
) -> None:
    """Checks one phase of a monster. `within` finds places in that phase."""
    phases = every_phase(whole)
    monster, coming = phases[index], whole.phases[index : index + 1]
    if not (monster.states or monster.dies or monster.hit_points.none or coming):
        return
    entered = _entered(phases[: index + 1])
    _check_states(whole, monster, _entered(phases), within, report)
    moves_on = False
    for phase in coming:
        began = whole.phases[index - 1] if index else None
        where = locate(("phases", index, "begins"))
        moves_on = _check_beginning(monster, began, phase, entered, where, report)
    _check_death(monster, moves_on, entered, within, report)


def _switches(monster: Monster) -> Iterator[tuple[Key, Key]]:
    """Yields the key that each switch needs, and what it switches."""
    yield from ((entry.key, entry.becomes) for entry in monster.entries)
    yield from (
        (part.key, part.on_destroyed.becomes) for part in monster.parts if part.on_destroyed
    )


def _entered(phases: Sequence[Monster]) -> set[str]:
    """Returns the states that can come on. What needs a state cannot be what first enters it."""
    switches = [switch for phase in phases for switch in _switches(phase) if switch[1]]
    entered: set[str] = set()
    while True:
        usable = (becomes for needs, becomes in switches if not _unentered(needs, entered))
        found = {test.state for becomes in usable for test in becomes if test.test == "on"}
        if found == entered:
            return entered
        entered = found


def _unentered(key: Key, entered: set[str]) -> list[str]:
    return [test.state for test in key if test.test == "on" and test.state not in entered]


def _check_states(
    whole: Monster, monster: Monster, entered: set[str], locate: Locate, report: Report
) -> None:
    keys = [phase.begins for phase in whole.phases]
    for phase in every_phase(whole) if monster.states else ():
        keys += [phase.dies, *(keyed.key for keyed in keyed_things(phase))]
    tested = {test.state for key in keys for test in key}
    for index, state in enumerate(monster.states):
        name = state.name
        if name not in entered:
            message = f"Nothing enters the state '{name}'."
            hint = (
                f"Give 'becomes: {name}' to an entry that can be used without it, or "
                f"'on destroyed: becomes {name}' to a part."
            )
        elif name not in tested and not state.prose:
            message = f"Nothing changes while the state '{name}' is on."
            hint = f"Say what it does on the lines below, or put [{name}] after an entry's name."
        else:
            continue
        report.add(codes.IDLE_STATE, locate(("states", index)), message, hint)


def _why_unreached(monster: Monster, key: Key, entered: set[str], is_fatal: bool) -> str | None:
    if reason := why_never(monster, key, "dies" if is_fatal else "begins"):
        return reason
    if states := _unentered(key, entered):
        return f"nothing enters the state '{states[0]}' before then"
    needed = (monster.part(test.part) for test in key if test.test in ("left", "damaged"))
    if absent := next((part for part in needed if not _can_appear(monster, part, entered)), None):
        return f"'{absent.name}' is never there"
    doomed = (monster.part(test.part) for test in key if test.test == "none")
    hidden = next((part for part in doomed if not _can_be_hit(monster, part, entered)), None)
    return f"'{hidden.name}' is never there to be hit" if hidden else None


def _can_appear(monster: Monster, part: Part, entered: set[str]) -> bool:
    return not (why_never(monster, part.key) or _unentered(part.key, entered))


def _can_be_hit(monster: Monster, part: Part, entered: set[str]) -> bool:
    return bool(part.on) or not part.left or _can_appear(monster, part, entered)


def _check_beginning(
    monster: Monster,
    began: Phase | None,
    phase: Phase,
    entered: set[str],
    where: Span,
    report: Report,
) -> bool:
    """Warns if `phase` cannot follow `monster` in play. Returns whether it can begin."""
    if phase.at_zero:
        reason = "there are no hit points to lose before it" if monster.hit_points.none else None
    else:
        reason = _why_unreached(monster, phase.begins, entered, is_fatal=False)
    if reason:
        hint = "Change 'begins', or take the phase out."
        report.add(codes.IMPOSSIBLE_PHASE, where, f"'{phase.name}' never begins: {reason}.", hint)
        return False
    if phase.begins and _holds_at_once(monster, began, phase.begins):
        before = f"'{monster.phase}'" if monster.phase else "the first phase"
        message = f"'{phase.name}' begins at once, so {before} is never played."
        hint = "Give it a key that does not hold yet, such as [no shell], or 'at 0 hit points'."
        report.add(codes.IMPOSSIBLE_PHASE, where, message, hint)
    elif phase.monster.dies and _holds_at_once(phase.monster, phase, phase.monster.dies):
        message = f"The monster dies as '{phase.name}' begins, since its 'dies' holds by then."
        hint = "Give the phase a 'dies' of its own that asks for more, or 'remove: dies'."
        report.add(codes.IMPOSSIBLE_PHASE, where, message, hint)
    return True


def _holds_at_once(monster: Monster, began: Phase | None, key: Key) -> bool:
    if began is None:
        return Body(monster.parts).has_reached(key)
    known = {test for test in began.begins if test.part not in began.new_parts}
    return set(key) <= known


def _check_death(
    monster: Monster, moves_on: bool, entered: set[str], locate: Locate, report: Report
) -> None:
    reason = _why_unreached(monster, monster.dies, entered, is_fatal=True)
    if Body(monster.parts).has_reached(monster.dies):
        message = "This key holds as the fight begins, so the monster would be dead."
        hint = "Say what must be destroyed, with 'no', as in: dies: [no heart]"
        report.add(codes.IMPOSSIBLE_VALUE, locate(("dies",)), message, hint)
        return
    vital = (part for part in monster.parts if part.vital or part.share == "divide")
    has_vital = any(
        can_be_destroyed(monster, part) and _can_be_hit(monster, part, entered) for part in vital
    )
    if monster.hit_points.none and not (moves_on or has_vital or (monster.dies and not reason)):
        message = f"This monster cannot die: {reason or 'it has no hit points to lose'}."
        hint = "Give it hit points, or a part that has some and a line such as: dies: [no heart]"
        report.add(codes.CANNOT_DIE, locate(("dies" if reason else "hit_points",)), message, hint)
    elif reason:
        message, hint = f"This key can never hold: {reason}.", "Change the key, or take it out."
        report.add(codes.IMPOSSIBLE_KEY, locate(("dies",)), message, hint)
