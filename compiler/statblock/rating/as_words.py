"""Chooses what to say of a rating, for the terminal and the report. `wording` has the words."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.rating.estimate import Estimate
from statblock.rating.parts import PartRating
from statblock.rating.rate import Rating
from statblock.rating.rounds import Use
from statblock.rating.simulation.targets import is_boss
from statblock.wording import rating as wording
from statblock.wording import rating_parts
from statblock.wording.losses import phase_start
from statblock.wording.voice import Voice


def headline(rating: Rating) -> str:
    found, pool = rating.estimate, rating.one_pool.rating if rating.one_pool else None
    voice, stated = Voice(rating.monster), wording.stated(rating.stated, pool is not None)
    if found is None:
        return f"{stated} {rating.cut_short or wording.not_rated(voice)}"
    if len(rating.groups) > 1:
        groups = (
            wording.phases_estimated(
                each.names, each.stated, each.estimate.rating, rating.range_of(each.estimate)
            )
            for each in rating.groups
        )
        whole = wording.all_phases_estimated(voice, found.rating, rating.range_of(found))
        return " ".join((*groups, whole))
    return f"{stated} {wording.estimated(voice, found.rating, rating.range_of(found), pool)}"


def product(found: Estimate) -> str:
    factors = (found.hit_points, found.damage, found.armor_class, found.attack)
    return wording.product(*factors, found.strength, found.rating)


def phase_rows(rating: Rating) -> Iterator[tuple[str, ...]]:
    before = rating.monster
    for phase in rating.phases:
        (stage,), found = phase.stages, phase.estimate
        begins = phase_start(Voice(before), stage.begun) if stage.begun else ""
        # Only a phase with hit points of its own is worth its challenge.
        stated = "" if stage.shares_hit_points else phase.stated or wording.NO_RATING
        likely = wording.likely_range(*rating.range_of(found))
        yield phase.names[0], begins, stated, str(found.rating), likely
        before = stage.monster


def phases_together(rating: Rating, found: Estimate) -> Iterator[str]:
    for group in rating.groups:
        if len(group.stages) > 1:
            shares = wording.shares(group.names, [stage.share for stage in group.stages])
            yield f"{shares} {product(group.estimate)}"
    if len(rating.groups) > 1:
        yield f"{wording.all_phases(Voice(rating.monster))} {product(found)}"


def rounds(found: Estimate) -> Iterator[tuple[str, str]]:
    """Yields a label and its moves for each round. Those that repeat share a line."""
    last = 0
    for played, repeats in groupby(replace(each, states=frozenset()) for each in found.rounds):
        first, last = last + 1, last + len(list(repeats))
        pool = played.pool + 1 if found.rounds[-1].pool else None
        moves = ((timing, map(_move, uses)) for timing, uses in played.uses.items())
        label = wording.round_label(first, last, pool, played.turns)
        yield label, wording.round_moves(moves, played.damage)


def _move(use: Use) -> str:
    move = use.move
    return wording.move(move.name, use.times, move.damage, move.targets, move.becomes)


def party(rating: Rating) -> str:
    return wording.party(rating.party.players, rating.party.level)


def part_findings(rating: Rating) -> tuple[tuple[str, str], ...]:
    """Returns each part's name, with what it costs and what its loss does."""
    return tuple(
        (part_name(each), " ".join(_findings(each, rating.monster))) for each in rating.parts
    )


def part_name(rated: PartRating) -> str:
    return rating_parts.part_name(rated.part, later_phase(rated))


def later_phase(rated: PartRating) -> str:
    return rated.stage.monster.phase if rated.stage.number else ""


def _findings(rated: PartRating, monster: Monster) -> Iterator[str]:
    part, before, voice = rated.part, rated.before, Voice(rated.stage.monster)
    yield rating_parts.cost(part, rated.attacks, rated.aim.armor_class, rated.aim.disadvantage)
    if part.key and is_boss(monster):
        yield rating_parts.exposed(voice, part)
    if part.on_destroyed and (rated.after or part.left > 1):
        yield rating_parts.on_destroyed(voice, part, part.on_destroyed)
    if rated.carries:
        yield rating_parts.carries(part, rated.carries)
    if rated.after_one and rated.after_one.damage != before.damage:
        yield rating_parts.one_lost(voice, before.damage, rated.after_one.damage)
    if rated.lost or rated.after is None:
        yield rating_parts.all_lost(voice, part, rated.lost, fatal=rated.after is None)
    if rated.after:
        yield from _aftermath(rated, voice)
        after = rated.after
        phase = after.rounds[0].phase if monster.phases else None
        yield rating_parts.damage_after(before.damage, after.damage, after.rating, phase)
        yield from (rating_parts.lost_later(voice, *each) for each in rated.lost_later)
    if part.recovers and (rated.after or part.left > 1):
        yield rating_parts.recovers(voice, part, part.recovers)


def _aftermath(rated: PartRating, voice: Voice) -> Iterator[str]:
    if rated.dies_with:
        yield rating_parts.dies_with(voice, rated.part, rated.dies_with)
    if begun := rated.begins:
        yield rating_parts.begins_phase(
            Voice(begun.before), rated.part, begun.name, begun.also, begun.is_next
        )
    if rated.feet[1] < rated.feet[0]:
        yield rating_parts.range_falls(voice, *rated.feet)
