"""An editor's checks on a finished monster's parts and keys, whatever it was compiled from."""

from fractions import Fraction
from functools import partial
from graphlib import CycleError, TopologicalSorter

from statblock.diagnostics import Report, Span
from statblock.model.english import fold
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.model.statistics import ArmorOption, Measure
from statblock.resolve import codes
from statblock.resolve.course_checks import Locate, check_course
from statblock.resolve.impossible_keys import can_be_destroyed, why_never
from statblock.resolve.phases import add_new
from statblock.rules.cases import can_hold_together
from statblock.rules.keyed import KeyedThing, Place, keyed_things

_NAMESAKES_COMPARED = 10


def check_body(monster: Monster, locate: Locate, report: Report) -> None:
    phases = [monster, *(phase.monster for phase in monster.phases)]
    needed = set().union(*(_used_parts(phase) for phase in phases if phase.parts))
    for index, phase in enumerate(phases):
        own = Report() if index else report
        within = partial(_in_phase, locate, index)
        if _check_circles(phase, within, own):
            _check_phase(phase, needed, within, own)
            new = monster.phases[index - 1].new_parts if index else [p.name for p in phase.parts]
            _check_weight(phase, {part.name for part in phase.parts}.difference(new), within, own)
            check_course(monster, index, locate, within, own)
        if index:
            add_new(report, own.diagnostics, phase.phase, None)


def _in_phase(locate: Locate, index: int, place: Place) -> Span:
    return locate(("phases", index - 1, "monster", *place) if index else place)


def _used_parts(monster: Monster) -> set[str]:
    """Returns the names of the parts that something depends on."""
    keys = [keyed.key for keyed in keyed_things(monster)]
    keys += [monster.dies, *(phase.begins for phase in monster.phases)]
    needed = {condition.part for key in keys for condition in key}
    for entry in monster.entries:
        needed |= {step.per for routine in entry.multiattack for step in routine}
        needed |= {run.count_of for paragraph in entry.prose for run in paragraph.runs}
    return needed | {part.on for part in monster.parts}


def _check_phase(monster: Monster, needed: set[str], locate: Locate, report: Report) -> None:
    things = keyed_things(monster)
    for keyed in things:
        if reason := why_never(monster, keyed.key):
            message, hint = f"This key can never hold: {reason}.", "Change the key, or take it out."
        elif _is_shadowed(monster, keyed):
            message = "This never applies, because an earlier value holds whenever it does."
            hint = "The first that holds wins, so put this one first."
        else:
            continue
        report.add(codes.IMPOSSIBLE_KEY, locate((*keyed.place, "key")), message, hint)

    _check_namesakes(monster, locate, report)

    # What a part was needed for may have gone with an earlier loss.
    maimed = any(part.lost for part in monster.parts)
    for index, part in enumerate(monster.parts):
        matters = part.vital or part.share == "divide" or part.destroyed or part.damaged
        pays = part.on_destroyed or part.has_loot or part.damage_multiplier > 1
        _check_extras(monster, part, ("parts", index), locate, report)
        if part.name not in needed and not (matters or pays or maimed):
            report.add(
                codes.IDLE_PART,
                locate(("parts", index)),
                f"Nothing changes when '{part.name}' is destroyed.",
                f"Put [{part.name}] after a speed, a sense or an entry's name, "
                "or say what happens with 'destroyed:'.",
            )


def _check_extras(
    monster: Monster, part: Part, place: Place, locate: Locate, report: Report
) -> None:
    """Warns of a part's fields that need another, which it lacks."""

    def unused(field: str, message: str, hint: str) -> None:
        report.add(codes.UNUSED_FIELD, locate((*place, field)), message, hint)

    if part.pin and not monster.image:
        hint = "Give the monster one, with a line such as: image: beast.png"
        unused("pin", "There is no picture to pin this part on.", hint)
    if part.harvest and not part.has_loot:
        hint = "Beside it, add 'loot:', 'loot if intact:' or 'loot if destroyed:'."
        unused("harvest", f"There is nothing to harvest from '{part.name}'.", hint)
    for field in ("on_destroyed", "recovers", "loot_if_destroyed"):
        ignores_carrier = field == "on_destroyed" and not (part.hit_points or part.sever)
        if getattr(part, field) and (ignores_carrier or not can_be_destroyed(monster, part)):
            message = f"No hit can destroy '{part.name}', so this never applies."
            unused(field, message, "Give the part hit points, or 'sever'.")


def _check_circles(monster: Monster, locate: Locate, report: Report) -> bool:
    keys = {part.name: [each.part for each in part.key if each.part] for part in monster.parts}
    carriers = {part.name: [part.on] if part.on else [] for part in monster.parts}
    for field, graph, wrong, hint in (
        (
            "key",
            keys,
            "This part's key depends on the part itself",
            "Take the key off one of them.",
        ),
        (
            "on",
            carriers,
            "This part sits on itself",
            "Take 'on' off the one that carries the rest.",
        ),
    ):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as problem:
            chain = problem.args[1][::-1]
            where = locate(("parts", list(graph).index(chain[0]), field))
            report.add(codes.CYCLE, where, f"{wrong}: {' → '.join(chain)}.", hint)
            return False
    return True


def _check_namesakes(monster: Monster, locate: Locate, report: Report) -> None:
    """Warns of entries of one name whose keys differ, but can hold at once."""
    pools = len(monster.hit_points.pools)
    seen: dict[tuple[str, ...], list[int]] = {}
    for index, entry in enumerate(monster.entries):
        earlier = seen.setdefault((entry.section, fold(entry.heading), fold(entry.name)), [])
        for other in earlier[-_NAMESAKES_COMPARED:] if entry.name else ():
            key = monster.entries[other].key
            if set(key) == set(entry.key):  # Reported where they are read.
                break
            if can_hold_together(key, entry.key, monster.parts, pools):
                report.add(
                    codes.DUPLICATE_ENTRY,
                    locate(("entries", index)),
                    f"There is another '{entry.section} {entry.name}' "
                    f"({locate(('entries', other)).place}), and both can apply at once.",
                    "To replace an inherited one, give this one the same key. To keep both, "
                    "rename one, or use keys that exclude each other, like [tail] and [no tail].",
                )
                break
        earlier.append(index)


def _is_shadowed(monster: Monster, keyed: KeyedThing) -> bool:
    """Tells whether an earlier value of the same kind holds whenever this one does."""
    earlier: list[Key] = []
    match keyed.thing, keyed.place:
        case ArmorOption(), ("armor_class", "options", int(index)):
            earlier = [option.key for option in monster.armor_class.options[:index]]
        case Measure(name), (str(attribute), int(index)):
            siblings = getattr(monster, attribute)[:index]
            earlier = [each.key for each in siblings if each.name == name]
    return any(set(key) <= set(keyed.key) for key in earlier)


def _check_weight(monster: Monster, carried_over: set[str], locate: Locate, report: Report) -> None:
    total = monster.hit_points.total
    if total is None:
        return

    def weight(part: Part) -> Fraction:
        # Unrounded, or four quarters would outweigh their own body. Divided members are the body.
        if part.transfer == "none" or part.share == "divide" or part.name in carried_over:
            return Fraction(0)
        return part.count * (
            total * Fraction(part.share) if part.share else Fraction(part.hit_points or 0)
        )

    if sum(map(weight, monster.parts)) > total:
        heaviest = max(monster.parts, key=weight)
        together = sum(
            part.count * (part.hit_points or 0) for part in monster.parts if weight(part)
        )
        where = locate(("parts", monster.parts.index(heaviest), "hit_points"))
        message = f"The parts have {together:,} hit points in all, but the body has only {total:,}."
        hint = "It would die before losing them. Give them fewer, or 'transfer: none'."
        report.add(codes.HEAVY_PARTS, where, message, hint)
