"""Checks that the names in compiled JSON name something, and that its totals agree."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from statblock.model.encounter import Encounter
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.rules.entries import entries_called
from statblock.rules.keyed import Place, keyed_things
from statblock.schema.validate import Violation, format_place

_NO_PART = "It must be the exact 'name' of one of the 'parts'."


def in_each_phase(
    monster: Monster, check: Callable[[Monster], Iterator[Violation]]
) -> Iterator[Violation]:
    yield from check(monster)
    for index, phase in enumerate(monster.phases):
        for found in check(phase.monster):
            yield replace(found, place=("phases", index, "monster", *found.place))


def broken_references(monster: Monster) -> Iterator[Violation]:
    yield from in_each_phase(monster, _broken_in)
    before = monster
    for index, phase in enumerate(monster.phases):
        place, after = ("phases", index), phase.monster
        yield from _broken_tests(before, phase.begins, (*place, "begins"))
        if phase.name != after.phase:
            message = f"The phase '{phase.name}' holds a monster whose 'phase' differs."
            yield Violation((*place, "name"), message, "Make the two agree.")
        if max(len(each.hit_points.pools) for each in (before, after)) > 1:
            yield Violation(place, "A monster with pools has no phases.", "Keep one of the two.")
        elif not phase.at_zero and after.hit_points.pools != before.hit_points.pools:
            message = "A phase that begins with a key keeps the hit points of the one before."
            yield Violation((*place, "monster", "hit_points"), message, "Make the two agree.")
        had = {(part.name, part.count, part.hit_points) for part in before.parts}
        for part in after.parts:
            if (
                part.name not in phase.new_parts
                and (part.name, part.count, part.hit_points) not in had
            ):
                message = f"'{part.name}' is not as it was in the phase before."
                yield Violation(place, message, "Add its name to 'new_parts'.")
        before = after


def broken_groups(encounter: Encounter) -> Iterator[Violation]:
    kinds = [each.name for each in encounter.kinds]
    for index, name in enumerate(kinds):
        if name in kinds[:index]:
            yield Violation(
                ("kinds", index, "name"), f"Two kinds are called '{name}'.", "Rename one."
            )
        elif all(each.kind != name for each in encounter.groups):
            yield Violation(("kinds", index, "name"), f"No group is of '{name}'.", "Take it out.")
    for index, group in enumerate(encounter.groups):
        if group.kind not in kinds:
            hint = "It must be the exact 'name' of one of the 'kinds'."
            yield Violation(("groups", index, "kind"), f"There is no kind '{group.kind}'.", hint)
        elif group.round < encounter.groups[max(0, index - 1)].round:
            message = "This group arrives before the one above it."
            yield Violation(("groups", index), message, "List the groups by their 'round'.")
    if encounter.groups[0].round > 1:
        message = "Nobody is there in the first round."
        yield Violation(("groups", 0, "round"), message, "Take this 'round' out.")


def _broken_tests(monster: Monster, key: Key, place: Place) -> Iterator[Violation]:
    for index, test in enumerate(key):
        of_part, of_state = test.test in ("left", "none", "damaged"), test.test in ("on", "off")
        path = (*place, index)
        if test.part not in ([part.name for part in monster.parts] if of_part else [""]):
            yield Violation(path, f"{format_place(path)} names no part: '{test.part}'.", _NO_PART)
        if test.state not in ([state.name for state in monster.states] if of_state else [""]):
            hint = "It must be the exact 'name' of one of the 'states'."
            yield Violation(path, f"{format_place(path)} names no state: '{test.state}'.", hint)


def _broken_switches(monster: Monster, key: Key, place: Place) -> Iterator[Violation]:
    if any(test.test not in ("on", "off") for test in key):
        yield Violation(place, "Only a state can be switched.", "Make each test 'on' or 'off'.")
    yield from _broken_tests(monster, key, place)


def _broken_in(monster: Monster) -> Iterator[Violation]:
    parts = [part.name for part in monster.parts]
    for index, name in enumerate(parts):
        if name in parts[:index]:
            message = f"Two parts are called '{name}'."
            yield Violation(("parts", index, "name"), message, "Rename one.")
    for index, part in enumerate(monster.parts):
        if part.lost > part.count:
            message = f"'{part.name}' has lost more members than its 'count'."
            yield Violation(("parts", index, "lost"), message, f"Make it {part.count} at most.")
        if part.on and part.on not in parts:
            yield Violation(
                ("parts", index, "on"), f"There is no part called '{part.on}'.", _NO_PART
            )
        if part.on_destroyed:
            where = ("parts", index, "on_destroyed", "becomes")
            yield from _broken_switches(monster, part.on_destroyed.becomes, where)
    for index, state in enumerate(monster.states):
        if state.name in (*parts, *(each.name for each in monster.states[:index])):
            message = f"A part or another state is also called '{state.name}'."
            yield Violation(("states", index, "name"), message, "Rename one.")
    for keyed in keyed_things(monster):
        yield from _broken_tests(monster, keyed.key, (*keyed.place, "key"))
    yield from _broken_tests(monster, monster.dies, ("dies",))
    for index, entry in enumerate(monster.entries):
        yield from _broken_switches(monster, entry.becomes, ("entries", index, "becomes"))
        for step in (step for routine in entry.multiattack for step in routine):
            place = ("entries", index, "multiattack")
            if step.per and step.per not in parts:
                yield Violation(place, f"There is no part called '{step.per}'.", _NO_PART)
            if not entries_called(step.entry, monster.entries):
                hint = "It must be the 'name' of one of the 'entries'."
                yield Violation(place, f"There is no entry called '{step.entry}'.", hint)
    for index, speed in enumerate(monster.speeds):
        if speed.feet is None and not speed.note:
            yield Violation(("speeds", index), "This speed has no distance.", "Give it 'feet'.")
    for name in ("speeds", "senses"):
        for index, measure in enumerate(getattr(monster, name)):
            if measure.per and measure.per.part not in parts:
                message = f"There is no part called '{measure.per.part}'."
                yield Violation((name, index, "per"), message, _NO_PART)
    points = monster.hit_points
    if points.none and points.pools:
        message = "A monster with no hit points has no pools."
        yield Violation(("hit_points", "none"), message, "Take 'none' out.")
    if (points.total or 0) != sum(points.pools):
        message = f"The pools add up to {sum(points.pools):,}, which is not the total."
        yield Violation(("hit_points", "total"), message, "Make 'total' and 'pools' agree.")
    options = [option.value for option in monster.armor_class.options]
    if options and monster.armor_class.value not in options:
        message = "The armor class is not among its 'options', which are what is printed."
        yield Violation(("armor_class", "value"), message, "Change both, or take 'options' out.")
