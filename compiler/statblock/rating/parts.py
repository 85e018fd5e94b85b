"""What destroying a part costs the party, and what it costs the monster."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.entry import Entry
from statblock.model.keys import Condition, Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import Measure
from statblock.phrases.entries import EntryView
from statblock.rating.aim import Aim, aim_at, exposed_body, with_part_shown
from statblock.rating.effort import Effort
from statblock.rating.estimate import Estimate, Loss, estimate
from statblock.rating.moves import Repertoire
from statblock.rating.part_costs import attacks_to_destroy
from statblock.rating.party import Party
from statblock.rating.reading.conditions import WITHOUT_EFFECT, read_effects
from statblock.rating.routes import Survivors, with_losses
from statblock.rating.stages import Stage, heirs
from statblock.rules.body import Body, fatal_losses, standing_parts, still_needed
from statblock.rules.keyed import KeyedThing, keyed_things
from statblock.wording.losses import describe
from statblock.wording.voice import Voice


class PhaseBegun(Struct, frozen=True):
    """A phase that waits for a part to be destroyed."""

    name: str
    also: Key
    """What else it waits for."""
    before: Monster
    """The phase on which that is tested."""
    is_next: bool


class PartRating(Struct, frozen=True):
    part: Part
    stage: Stage
    """The first that has it."""
    before: Estimate
    aim: Aim
    attacks: float | None
    """To destroy one member."""
    after_one: Estimate | None
    """With one member of several lost."""
    after: Estimate | None
    """With every member lost, at full hit points. None if that kills it."""
    grounded: bool
    feet: tuple[int, int]
    """How far away it can deal damage, before and after."""
    lost: tuple[str, ...]
    unvalued: tuple[str, ...]
    """What is lost that no number here reflects."""
    carries: tuple[Part, ...] = ()
    begins: PhaseBegun | None = None
    dies_with: Key = ()
    """The rest of a `dies` that names it."""
    lost_later: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each later phase that loses more by it, and what."""

    @property
    def changes_something(self) -> bool:
        part, course = self.part, self.begins or self.dies_with or self.lost_later
        own = part.destroyed or part.on_destroyed or part.damage_multiplier > 1
        return bool(self.lost or not self.after or course or own or self.carries)

    @property
    def unvalued_conditions(self) -> list[str]:
        """Those that its loss imposes, and that a simulated fight makes nothing of."""
        imposed = self.part.on_destroyed.conditions if self.part.on_destroyed else ()
        return [each.name for each in imposed if each.name in WITHOUT_EFFECT | {"charmed"}]


def rate_parts(
    stages: Sequence[Stage], whole: Sequence[Estimate], party: Party, effort: Effort
) -> Iterator[PartRating]:
    """Yields the rating of each part, in the phase that declares it. `whole` is for each stage."""
    for stage in stages:
        for part in standing_parts(stage.monster.parts):
            if stage.declares(part.name):
                yield _rate_part(stages, whole, stage, part, party, effort)


def _rate_part(
    stages: Sequence[Stage],
    whole: Sequence[Estimate],
    stage: Stage,
    part: Part,
    party: Party,
    effort: Effort,
) -> PartRating:
    monster, repertoire, voice = stage.monster, stage.repertoire, Voice(stage.monster)
    left = _with_left(stage, part, 0)
    # A hidden part can only be lost once it is there.
    shown = with_part_shown(monster, part)
    before, after = (Body(shown, each, states=stage.states) for each in (stage.survivors, left))
    gone = [replace(each, lost=each.count) if left.get(each.name) == 0 else each for each in shown]
    fatal = fatal_losses(gone) or after.has_reached(monster.dies)
    lost = _lost_with(stage, part, effort)
    unvalued = [each for each in lost if _is_unvalued(stage, each.thing)]
    names = _names(voice, lost)
    later = list(heirs(stages, stage.number, part.name))
    begins = next(
        filter(None, (_begun(stages, each, part, stage) for each in (stage, *later))), None
    )

    def with_left(members: int) -> Estimate | None:
        survivors, rated = _with_left(stage, part, members), stage
        if not members and begins and begins.is_next and not begins.also:
            rated = stages[stage.number + 1]
            survivors = rated.survivors
        loss = Loss(survivors, _lasting_states(rated, part), whole[rated.number].shortcut)
        return estimate(rated, effort, loss)

    return PartRating(
        part,
        stage,
        whole[stage.number],
        aim_at(monster, exposed_body(stage, part), part),
        attacks_to_destroy(stage, part, party, effort),
        with_left(part.left - 1) if part.left > 1 else None,
        None if fatal else with_left(0),
        flies(monster, before) and not flies(monster, after),
        (_farthest(repertoire, before), _farthest(repertoire, after)),
        names,
        _names(voice, unvalued),
        tuple(each for each in monster.parts if each.on == part.name and each.left),
        begins,
        () if fatal else _still_needed(stage, monster.dies, part) or (),
        tuple(_later_losses(later, part.name, names, effort)),
    )


def _is_unvalued(stage: Stage, thing: object) -> bool:
    """Tells whether a speed, a sense or an entry counts for nothing in a simulated fight."""
    moves = stage.repertoire.moves
    if isinstance(thing, Measure):
        shoots = any(move.ranged and move.strikes and not move.supply for move in moves)
        return not (thing.name == "fly" and shoots)
    if not isinstance(thing, Entry):
        return False
    own = (move for move in moves if move.name == thing.name)
    return not any(
        move.strikes
        or move.routines
        or move.becomes
        or read_effects(EntryView(thing), fold(stage.monster.short_name))
        for move in own
    )


def _with_left(stage: Stage, part: Part, members: int) -> Survivors:
    return with_losses(stage.monster, {**stage.survivors, part.name: members})


def _names(voice: Voice, things: list[KeyedThing]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(describe(voice, each) for each in things))


def _lost_with(stage: Stage, part: Part, effort: Effort) -> list[KeyedThing]:
    """Returns what holds with the part and not without it, in any state."""
    shown = with_part_shown(stage.monster, part)
    whole, without = stage.survivors, _with_left(stage, part, 0)
    effort.spend_on_keys()

    def is_lost(key: Key) -> bool:
        states = [test.state for test in key if test.test == "on"]
        before, after = (Body(shown, each, states=states) for each in (whole, without))
        return before.holds(key) and not after.holds(key)

    return [each for each in keyed_things(stage.monster) if is_lost(each.key)]


def _later_losses(
    later: list[Stage], name: str, known: tuple[str, ...], effort: Effort
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for stage in later:
        if stage.survivors.get(name) == 0:
            return
        lost = _names(Voice(stage.monster), _lost_with(stage, stage.monster.part(name), effort))
        if more := tuple(each for each in lost if each not in known):
            known += more
            yield stage.monster.phase, more


def _still_needed(stage: Stage, key: Key, part: Part) -> Key | None:
    """Returns what a key of `dies` or `begins` needs besides the part's loss; None if not that."""
    left = _with_left(stage, part, 0)
    gone = {name for name, count in left.items() if not count}
    earlier = {name for name, count in stage.survivors.items() if not count}
    return still_needed(key, gone - earlier, gone)


def _begun(stages: Sequence[Stage], stage: Stage, part: Part, first: Stage) -> PhaseBegun | None:
    also = _still_needed(stage, stage.ends, part)
    if also is None:
        return None
    name = stages[stage.number + 1].monster.phase
    return PhaseBegun(name, also, stage.monster, stage is first)


def _lasting_states(stage: Stage, part: Part) -> frozenset[str]:
    """Returns the states that stay on once a member is lost."""
    switches = part.on_destroyed.becomes if part.on_destroyed else ()
    return frozenset(
        each.name
        for each in stage.monster.states
        if Condition("off", state=each.name) not in switches
        and (
            each.name in stage.states
            or (not (each.rounds or each.ends_at) and Condition("on", state=each.name) in switches)
        )
    )


def flies(monster: Monster, body: Body) -> bool:
    speed = body.first(each for each in monster.speeds if each.name == "fly")
    return speed is not None and body.feet(speed) != 0


def _farthest(repertoire: Repertoire, body: Body) -> int:
    return max(
        (move.feet for move in repertoire.moves if move.strikes and body.holds(move.key)), default=0
    )
