"""Damage and healing: through the defenses, to a member and the pools, and toward severing."""

from fractions import Fraction

from statblock.model.base import MOST_POINTS
from statblock.model.part import OnDestroyed, Part
from statblock.model.prose import plain
from statblock.play.commands import Damage, Heal, Hit
from statblock.play.conditions import end_all_conditions, impose, switch_states
from statblock.play.defenses import after_defenses, own_armor_class
from statblock.play.dice import rolled_damage
from statblock.play.members import destroy
from statblock.play.state import EventKind, Refused, Timer, active_pool, pool_sizes
from statblock.play.update import Update
from statblock.wording import fight as wording
from statblock.wording import fight_course as course
from statblock.wording.voice import one, whole

Struck = tuple[Part, int]
"""A part, and the index of one of its members."""


def take_hit(update: Update, hit: Hit) -> None:
    struck = update.find_survivor(hit.at) if hit.at else None
    forbidden = hit.disadvantage and update.fight.options.strict_aim
    if struck and forbidden and own_armor_class(update.body(), struck[0]) is None:
        raise update.refusal(wording.NO_AIM, part=whole(struck[0]))
    if not struck and not update.state.pools:
        update.say("note", wording.ONLY_PARTS)
    deal(update, hit, struck)


def deal(update: Update, hit: Hit, struck: Struck | None) -> int | None:
    """Deals a hit, and returns what got through the defenses; None if a threshold stopped it."""
    if any(each.amount < 0 for each in hit.damage):
        raise Refused(wording.NEGATIVE_DAMAGE)
    body, part = update.body(), struck[0] if struck else None
    totals = _total_by_type(hit.damage)
    if hit.half:
        halves = [Damage(each.amount // 2, each.type) for each in totals]
        before, after = (sum(each.amount for each in side) for side in (totals, halves))
        update.say("defense", wording.SAVED, before=before, after=after)
        totals = halves
    dealt = [(each.type, after_defenses(update, body, part, hit, each)) for each in totals]
    total = passed = reached = sum(amount for _, amount in dealt)
    threshold = update.monster.threshold_of(part)
    if total < threshold:
        update.say("defense", wording.UNDER_THRESHOLD, amount=total, threshold=threshold)
        return None
    if not total:
        update.tell("damage", wording.NO_DAMAGE)
        return 0
    _note_types(update, dealt)
    if struck:
        # Severing counts what would have reached the body without the multiplier.
        reached = _transferred(update, *struck, total)
        amount = _multiplied(update, struck[0], total)
        passed = _transferred(update, *struck, amount)
        _hurt_member(update, *struck, amount)
    _hurt_creature(update, passed)
    for each in update.monster.parts:
        if each.sever and update.state.alive and body.present(each.name):
            types = each.sever.types
            counted = sum(amount for kind, amount in dealt if not types or kind in types)
            aimed = struck[1] if struck and each is part else None
            _sever(update, each, min(counted, reached) if aimed is None else counted, aimed)
    follow_destruction(update)
    return total


def _note_types(update: Update, dealt: list[tuple[str, int]]) -> None:
    taken = (*update.state.taken_since_turn, *(kind for kind, amount in dealt if kind and amount))
    update.change(taken_since_turn=tuple(dict.fromkeys(taken)))


def multiplied(part: Part, amount: int) -> int:
    """Returns the damage after a part's multiplier, rounded down."""
    if part.damage_multiplier == 1:
        return amount
    # As a fraction, since 100 × 0.29 is less than 29 in floating point.
    return int(amount * Fraction(part.damage_multiplier).limit_denominator(MOST_POINTS))


def _multiplied(update: Update, part: Part, amount: int) -> int:
    after = multiplied(part, amount)
    if part.damage_multiplier != 1:
        update.tell("defense", wording.multiplied(part, amount, after), part.name)
    return after


def follow_destruction(update: Update) -> None:
    """Runs the `on destroyed` of each member that the hit has destroyed."""
    while update.destroyed and update.state.alive:
        consequence, member = update.destroyed.pop(0)
        _suffer_damage(update, consequence, member)
        if not update.state.alive:
            return
        # A phase that ends at 0 ends conditions, those of the same blow among them.
        for condition in () if update.state.at_zero else consequence.conditions:
            timer = Timer(condition.name, condition.rounds) if condition.rounds else None
            impose(update, condition.name, None, timer=timer)
        switch_states(update, consequence.becomes)


def _suffer_damage(update: Update, consequence: OnDestroyed, member: str) -> None:
    body = update.body()
    terms = [term for term in consequence.damage if body.holds(term.key)]
    if not terms:
        return
    if update.state.at_zero:
        update.say("note", course.DOES_NOT_FOLLOW, member=member)
        return
    dice = update.dice()
    dealt = [(term.type, rolled_damage(term.roll, dice)) for term in terms]
    shown = wording.rolled(
        [(n, term.type, term.roll) for term, (_, n) in zip(terms, dealt, strict=True)]
    )
    update.say("roll", course.FOLLOWS, member=member, damage=shown)
    _note_types(update, dealt)
    _hurt_creature(update, sum(amount for _, amount in dealt))


def _total_by_type(damage: tuple[Damage, ...]) -> list[Damage]:
    """Adds up each type, so that resistance rounds it down only once."""
    totals: dict[str, int] = {}
    for each in damage:
        totals[each.type] = totals.get(each.type, 0) + each.amount
    return [Damage(amount, kind) for kind, amount in totals.items()]


def _transferred(update: Update, part: Part, index: int, amount: int) -> int:
    """Returns how much of the damage to a member passes on to the creature."""
    if part.transfer == "capped" and part.hit_points is not None:
        return min(amount, update.state.members[part.name][index])
    return 0 if part.transfer == "none" else amount


def _hurt_member(update: Update, part: Part, index: int, amount: int) -> None:
    if part.hit_points is None:
        return
    had = update.state.members[part.name][index]
    left = max(0, had - amount)
    _set_points(update, part, index, left, "damage", amount)
    if not left:
        destroy(update, part, index, wording.DESTROYED)
    elif part.damaged and 2 * left <= part.hit_points < 2 * had:
        update.tell("effect", plain(part.damaged), part.name)


def _set_points(
    update: Update, part: Part, index: int, left: int, kind: EventKind, by: int
) -> None:
    update.set_member(part, index, left)
    name = update.member_name(part, index)
    text = wording.points_left(update.monster, name, kind, by, left, part.hit_points or 0)
    update.tell(kind, text, part.name, by)


def _set_pool(update: Update, index: int, left: int, kind: EventKind, by: int) -> None:
    pools, most = update.state.pools, pool_sizes(update.monster, update.state)[index]
    update.change(pools=(*pools[:index], left, *pools[index + 1 :]))
    number = index + 1 if len(pools) > 1 else 0
    monster = update.monster
    text = wording.points_left(monster, monster.short_name, kind, by, left, most, number)
    update.tell(kind, text, amount=abs(left - pools[index]))


def _hurt_creature(update: Update, amount: int) -> None:
    """Takes temporary hit points, then the pool. At 0, later phases wait for the command's end."""
    if not update.state.pools:
        return
    if not amount:
        update.say("damage", wording.BODY_UNHURT)
        return
    if absorbed := min(amount, update.state.temp):
        update.change(temp=update.state.temp - absorbed)
        update.say("damage", wording.ABSORBED, amount=absorbed, left=update.state.temp)
        if not (amount := amount - absorbed):
            return
    index = active_pool(update.state.pools)
    had = update.state.pools[index]
    _set_pool(update, index, max(0, had - amount), "damage", amount)
    if amount < had:
        return
    later = update.fight.monster.phases[update.state.phase :]
    if index < len(update.state.pools) - 1:
        update.tell("pool", wording.pool_emptied(index + 1, amount - had))
        end_all_conditions(update)
    elif not later:
        update.die(update.spoken(wording.NO_HIT_POINTS))
    elif amount > had and any(phase.at_zero for phase in later):
        update.say("note", course.LEFTOVER_LOST, amount=amount - had)


def _sever(update: Update, part: Part, amount: int, aimed: int | None) -> None:
    state = update.state
    if not part.sever or not amount:
        return
    if part.name in state.severed_this_turn:
        counts = part.sever.within == "turn" or amount >= part.sever.damage
        if counts and any(state.members[part.name]):
            update.tell("note", update.spoken(wording.ONE_A_TURN, member=one(part)), part.name)
        return
    if part.sever.within == "turn":
        amount += state.toward_severing.get(part.name, 0)
        update.change(toward_severing=state.toward_severing | {part.name: amount})
    index = update.most_hurt(part) if aimed is None else aimed
    if amount >= part.sever.damage and index is not None:
        update.change(severed_this_turn=(*state.severed_this_turn, part.name))
        # A blow that has just destroyed the member it was aimed at does not take a second.
        if state.members[part.name][index]:
            destroy(update, part, index, wording.SEVERED)


def heal(update: Update, healing: Heal) -> None:
    if healing.amount < 0:
        raise Refused(wording.NEGATIVE_HEALING)
    part, member = update.find(healing.at) if healing.at else (None, None)
    if update.state.pools:
        index = active_pool(update.state.pools)
        had = update.state.pools[index]
        gain = min(healing.amount, pool_sizes(update.monster, update.state)[index] - had)
        _set_pool(update, index, had + gain, "healing", gain)
    elif part is None:
        raise update.refusal(wording.NO_POOL_TO_HEAL, amount=healing.amount)
    if part is None:
        return
    if member is None:
        update.tell("note", update.spoken(wording.DESTROYED_DOES_NOT_HEAL), part.name)
    elif part.hit_points is None:
        update.tell("note", update.spoken(wording.NOTHING_TO_HEAL, part=whole(part)), part.name)
    else:
        had = update.state.members[part.name][member]
        gain = min(healing.amount, part.hit_points - had)
        _set_points(update, part, member, had + gain, "healing", gain)


def set_temporary(update: Update, amount: int | None) -> None:
    had = update.state.temp
    if not update.state.pools:
        raise update.refusal(wording.HAS_NO_HIT_POINTS)
    update.change(temp=0 if amount is None else max(had, amount))
    update.tell("healing", wording.temporary(had, amount))
