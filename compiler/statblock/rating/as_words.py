"""A rating in sentences, for the terminal and the report."""

from statblock.model.english import capitalize, listed, signed
from statblock.rating.estimate import Estimate, Round
from statblock.rating.moves import Timing
from statblock.rating.parts import PartRating
from statblock.rating.rate import Rating
from statblock.rating.rounds import Use
from statblock.rating.simulation import MOST_ROUNDS
from statblock.rating.tactics import Mean, Tactic, Verdict
from statblock.wording.voice import counted, whole

LEFT_OUT = (
    "The simulation leaves out position and speed, conditions such as grapples, the party's own "
    "spells and healing, characters who fall, and any rule that is only prose."
)
CREDIT = (
    "The product is Tom Dunn's (The Finished Book). The baselines are from the Lazy GM's 5e "
    "Monster Builder Resource Document by Teos Abadía, Scott Fitzgerald Gray and Michael E. Shea "
    "(CC-BY-4.0)."
)
VERDICTS: dict[Verdict, str] = {
    "trap": "a trap",
    "real choice": "a real choice",
    "always right": "always right",
}
_TIMINGS: dict[Timing, str] = {
    "action": "",
    "bonus action": "bonus action: ",
    "legendary action": "legendary: ",
    "each round": "also ",
}


def likely_range(rating: Rating, found: Estimate) -> str:
    low, high = rating.range_of(found)
    return str(low) if low == high else f"{low} to {high}"


def headline(rating: Rating) -> str:
    stated = f"Stated CR {rating.stated}" if rating.stated else "No stated CR"
    found, pool = rating.estimate, rating.one_pool
    if found is None:
        why = rating.cut_short or "It cannot be rated until its hit points are a number or dice."
        return f"{stated}. {why}"
    estimated = f"CR {found.rating} (likely {likely_range(rating, found)})"
    if pool is None:
        return f"{stated}. Estimated {estimated}."
    return (
        f"{stated}, which is for one pool. Estimated CR {pool.rating} for one pool, and "
        f"{estimated} with all its pools and turns."
    )


def product(found: Estimate) -> str:
    return (
        f"{found.hit_points:,.0f} hit points × {_short(found.damage)} damage a round × "
        f"(AC {_short(found.armor_class)} + attack {_short(found.attack)} − 2) = "
        f"{found.strength:,.0f}, which is nearest to CR {found.rating}."
    )


def rounds(found: Estimate) -> list[tuple[str, str]]:
    """A label and its moves, for each round. Those that repeat share a line."""
    lines: list[tuple[int, int, Round]] = []
    for number, played in enumerate(found.rounds, 1):
        if lines and lines[-1][2] == played:
            lines[-1] = (lines[-1][0], number, played)
        else:
            lines.append((number, number, played))
    pooled = found.rounds[-1].pool > 0
    return [
        (
            (f"Round {first}" if first == last else f"Rounds {first}–{last}")
            + f" (pool {played.pool + 1}, {played.turns} turn{'s' * (played.turns > 1)})" * pooled,
            _moves(played),
        )
        for first, last, played in lines
    ]


def _moves(played: Round) -> str:
    groups = [
        _TIMINGS[timing] + " + ".join(map(_use, uses)) for timing, uses in played.uses.items()
    ]
    return f"{'; '.join(groups)} = {played.damage:,}" if groups else "no damage"


def _use(use: Use) -> str:
    move = use.move
    amount = f"{move.damage // move.targets:,}" + f" on {move.targets} targets" * (move.targets > 1)
    return f"{use.times:,} × " * (use.times > 1) + f"{move.name} ({amount})"


def party_words(rating: Rating) -> str:
    party = rating.party
    return f"{party.players} character{'s' * (party.players > 1)} of level {party.level}"


def part_findings(rating: Rating, found: Estimate) -> tuple[tuple[str, str], ...]:
    """Each part's name, with what it costs and what its loss does."""
    return tuple(
        (capitalize(whole(each.part)), " ".join(_part_sentences(each, found)))
        for each in rating.parts
    )


def _part_sentences(rated: PartRating, before: Estimate) -> list[str]:
    sentences = [_cost(rated)]
    if rated.after_one and rated.after_one.damage != before.damage:
        sentences.append(f"Losing one takes its damage a round {_drop(before, rated.after_one)}.")
    every = "With none left, it" if rated.part.left > 1 else "Then it"
    if rated.after is None:
        return [*sentences, f"{every} dies."]
    if rated.lost:
        sentences.append(f"{every} loses {listed(rated.lost).removesuffix('.')}.")
    if rated.feet[1] < rated.feet[0]:
        sentences.append(f"Its range falls from {rated.feet[0]:,} to {rated.feet[1]:,} feet.")
    if rated.after.damage == before.damage:
        damage = f"stays {_short(before.damage)}"
    else:
        damage = f"goes {_drop(before, rated.after)}"
    return [*sentences, f"Damage a round {damage}, and the estimate is CR {rated.after.rating}."]


def _cost(rated: PartRating) -> str:
    part = rated.part
    if rated.attacks is None:
        return "This party cannot destroy it."
    if part.hit_points is None:
        return f"About {_short(rated.attacks)} attacks sever one, with no need to aim."
    how = f"against AC {rated.aim.armor_class}" + " with disadvantage" * rated.aim.disadvantage
    if part.left == 1:
        return f"About {_short(rated.attacks)} attacks destroy it, {how}."
    total = f"{rated.attacks * part.left:,.0f} for {counted(part, part.left)}"
    return f"About {_short(rated.attacks)} attacks destroy one ({total}), {how}."


def _drop(before: Estimate, after: Estimate) -> str:
    return f"from {_short(before.damage)} to {_short(after.damage)}"


def tactic_name(rating: Rating, tactic: Tactic) -> str:
    if tactic.part is None:
        return "Ignore the parts" if rating.parts else "Plain attacks"
    return f"{capitalize(whole(rating.monster.part(tactic.part)))} first"


def with_error(value: Mean, digits: int) -> str:
    return f"{value.mean:,.{digits}f} ± {value.error:,.{digits}f}"


def damage_change(rating: Rating, tactic: Tactic) -> str:
    usual = rating.tactics[0].damage_taken.mean
    if tactic.part is None or not usual:
        return ""
    return f"{signed(round(100 * (tactic.damage_taken.mean / usual - 1)))}%"


def simulation_notes(rating: Rating) -> list[str]:
    notes = [f"The party has {rating.party.hit_points:,} hit points in all."]
    for tactic in rating.tactics:
        if tactic.part and not tactic.verdict:
            notes.append(
                f"{tactic_name(rating, tactic)}: no verdict, since the party could never reach "
                "or hurt that part."
            )
        if tactic.unfinished:
            notes.append(
                f"{tactic_name(rating, tactic)}: {tactic.unfinished:,} fights were stopped, "
                f"not won, after {MOST_ROUNDS} rounds."
            )
    for rated in rating.parts:
        if rated.unvalued and rated.after:
            name = capitalize(whole(rated.part))
            notes.append(
                f"{name}: losing {listed(rated.unvalued)} may be worth more than is shown."
            )
    return notes


def _short(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")
