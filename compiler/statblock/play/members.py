"""How members are lost, with all that sits on them, and how they come back."""

from statblock.model.base import MOST_MEMBERS
from statblock.model.english import fold, listed, singular
from statblock.model.monster import Monster
from statblock.model.part import Part, Regrow
from statblock.model.prose import plain
from statblock.play.state import State, Timer, survivors
from statblock.play.timers import start_timer, stop_timers
from statblock.play.update import Update
from statblock.rules.carried import carried_members
from statblock.wording import fight as wording
from statblock.wording import fight_course as course
from statblock.wording.voice import counted, one


def first_members(part: Part, scars: tuple[str, ...]) -> tuple[int, ...]:
    """Returns each member's hit points as the monster's file has them."""
    members = (part.hit_points or 1,) * part.left + (0,) * (part.count - part.left)
    # Of a pair, the first is the right one; a scar tells which was lost.
    mirrored = part.lost and f"right {singular(fold(part.name))}" in map(fold, scars)
    return members[::-1] if mirrored else members


def missing_carrier(monster: Monster, state: State, part: Part, index: int) -> str:
    """Returns the name of the lost member that this one sits on, or nothing."""
    if part.on not in state.members:
        return ""
    carrier, members = monster.part(part.on), state.members[part.on]
    if index >= part.count:  # One that has grown beyond the count sits on any that is left.
        return "" if any(members) else carrier.name
    under = next(at for at in range(carrier.count) if index in carried_members(part, carrier, at))
    return "" if members[under] else wording.member_name(carrier, under, len(members))


def carriers_first(monster: Monster) -> list[Part]:
    """Returns the parts, each after the one that it sits on."""
    under = {part.name: part.on for part in monster.parts}

    def depth(part: Part) -> int:
        seen, name = set(), part.on
        while name in under and name not in seen:
            seen.add(name)
            name = under[name]
        return len(seen)

    return sorted(monster.parts, key=depth) if any(under.values()) else list(monster.parts)


def destroy(update: Update, part: Part, index: int, pattern: str) -> None:
    """Destroys a member. Its `on destroyed` is left in `update.destroyed`, to follow the hit."""
    _lose(update, part, index)
    members, name = update.state.members[part.name], update.member_name(part, index)
    text = wording.member_lost(pattern, name, survivors(members), len(members))
    update.tell("destroyed", text, part.name, 1)
    if part.destroyed:
        update.tell("effect", plain(part.destroyed), part.name)
    if part.recovers and not missing_carrier(update.monster, update.state, part, index):
        update.tell("note", course.returns(name, part.recovers), part.name)
    if part.on_destroyed:
        update.destroyed.append((part.on_destroyed, name))
    if any(each.on == part.name for each in update.monster.parts):
        lose_carried(update)


def _lose(update: Update, part: Part, index: int) -> None:
    update.set_member(part, index, 0)
    if part.regrow:
        lost = update.state.lost_since_turn
        update.change(lost_since_turn=lost | {part.name: lost.get(part.name, 0) + 1})
    if part.recovers:
        start_timer(update, Timer(part.name, part.recovers, member=index))


def lose_carried(update: Update) -> None:
    """Takes each member that sits on a lost one. No damage passes, and nothing follows."""
    for part in carriers_first(update.monster):
        lost: dict[str, list[str]] = {}
        for index, points in enumerate(update.state.members[part.name] if part.on else ()):
            if points and (carrier := missing_carrier(update.monster, update.state, part, index)):
                _lose(update, part, index)
                lost.setdefault(carrier, []).append(update.member_name(part, index))
        for carrier, names in lost.items():
            members = listed(names) if len(names) < 5 else counted(part, len(names))
            text = course.LOST_WITH.format(carrier=carrier, members=members)
            update.tell("destroyed", text, part.name, len(names))
        if lost and part.destroyed:
            update.tell("effect", plain(part.destroyed), part.name)


def recover(update: Update, part: Part) -> None:
    """Brings back each member whose rounds are over, unless what it sits on is still gone."""
    for timer in update.state.timers:
        if timer.rounds or timer.member is None or timer.name != fold(part.name):
            continue
        if not missing_carrier(update.monster, update.state, part, timer.member):
            stop_timers(update, part.name, timer.member)
            update.set_member(part, timer.member, part.hit_points or 1)
            text = update.spoken(course.RECOVERED, member=update.member_name(part, timer.member))
            update.tell("regrown", text, part.name, 1)


def regrow(update: Update, part: Part, rule: Regrow) -> int:
    """Grows members for those lost since its last turn, and returns how many grew."""
    state = update.state
    if not (lost := state.lost_since_turn.get(part.name, 0)):
        return 0
    if stoppers := [each for each in rule.unless if each in state.taken_since_turn]:
        update.say("note", wording.NOT_REGROWN, member=one(part), types=listed(stoppers))
        return 0
    members = list(state.members[part.name])
    gaps = [
        index
        for index, points in enumerate(members)
        if not points and not missing_carrier(update.monster, state, part, index)
    ]
    grown = min(min(lost, len(gaps)) * rule.count, MOST_MEMBERS - survivors(tuple(members)))
    # New members take the numbers of lost ones first.
    for index in gaps[:grown]:
        members[index] = part.hit_points or 1
        stop_timers(update, part.name, index)
    added = min(max(0, grown - len(gaps)), MOST_MEMBERS - len(members))
    members += [part.hit_points or 1] * added
    if grown := min(grown, len(gaps)) + added:
        update.change(members=state.members | {part.name: tuple(members)})
        left = survivors(tuple(members))
        text = update.spoken(wording.REGROWN, members=counted(part, grown), left=left)
        update.tell("regrown", text, part.name, grown)
    return grown


def check_death(update: Update) -> None:
    """Kills it, whatever phases remain, if `vital`, `divide` or `dies` says so."""
    monster, members = update.monster, update.state.members
    divided = [part for part in monster.parts if part.share == "divide"]
    for parts in (divided, *([part] for part in monster.parts if part.vital)):
        if parts and not any(any(members[part.name]) for part in parts):
            update.die(course.fatal_loss(monster, parts))
    if monster.dies and update.body().has_reached(monster.dies):
        update.die(course.cause_of_death(monster))
