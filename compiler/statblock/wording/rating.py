"""What a rating says, in the terminal and the report: patterns, and functions where forms vary."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from statblock.model.english import capitalize, counted_noun, listed, noun_for
from statblock.model.keys import Key
from statblock.wording.voice import Voice

# The working
STRENGTH_HEADING = "Strength"
FIGHTS_HEADING = "{name} against {party}"
_TIMINGS = {
    "bonus action": "bonus action: ",
    "legendary action": "legendary: ",
    "reaction": "reaction: ",
    "each round": "also ",
}

# Phases
FIRST_PHASE = "First phase"
PHASES_HEADING, TOGETHER_HEADING = "Each phase, as if it were the whole fight", "Together"
PHASE_COLUMNS = ("Phase", "Begins", "Stated", "Estimate", "Likely")
PHASE_CHART, STATED = "Challenge by phase, with its likely range", "Stated"
PLAYED_COLUMNS = ("Phase", "Played in", "Rounds", "Damage taken")
ALL_PHASES = "{rating} with all phases"

# Several monsters in a table
COLUMNS = ("Monster", "Stated", "Estimate", "Likely", "Steps", "Note")
NO_RATING, UNSURE, ALL_POOLS = "none", "unsure", "{rating} with all pools"
HOW_TO_SEE_WORKING = "For one monster's working, add --monster NAME."

# The simulation
REPORT_TITLE = "Simulated fights"
WON, DOWN, DAMAGE_TAKEN, ROUNDS = "Fights won", "Characters down", "Damage taken", "Rounds"
TACTIC_COLUMNS = ("Tactic", "Won", "Down", ROUNDS, "Damage", "Verdict")
VERDICTS = {
    None: "",
    "trap": "a trap",
    "real choice": "a real choice",
    "always right": "always right",
}
MEANS = (
    "Means of {fights:,} fights each, with 95% intervals. “Down” counts the characters who "
    "dropped, and “Damage” the hit points that the party lost."
)
CAPTION = (
    "Means of {fights:,} fights for each tactic against {party}, with 95% intervals. "
    "The dotted line marks the first tactic."
)
PARTY_HIT_POINTS = "The party has {points:,} hit points in all."
NO_VERDICT = "{tactic}: no verdict, since the party could never reach or hurt that {part}."
THE_ONLY_WAY = "{tactic}: no verdict, since every tactic must do that."
NO_WINS = "There is no verdict between tactics that never won. Try a higher --level."
GOES_ON = "{tactic}: the party goes on to {others}."
STOPPED = "{tactic}: {fights:,} fights were stopped, neither won nor lost, after {rounds} rounds."
LEFT_OUT = (
    "The simulation leaves out the map, cover, surprise, lair actions, most of the party's magic, "
    "spells that deal no damage, and rules that it cannot read."
)
CREDIT = (
    "The product is Tom Dunn's (The Finished Book). The baselines are from the Lazy GM's 5e "
    "Monster Builder Resource Document by Teos Abadía, Scott Fitzgerald Gray and Michael E. Shea "
    "(CC-BY-4.0)."
)


def not_rated(voice: Voice) -> str:
    if voice.monster.hit_points.none:
        parts = f"{voice.its} {voice.part_noun}s"
        return f"{_subject(voice)} cannot be rated, since no damage to {parts} ends the fight."
    return f"{_subject(voice)} cannot be rated until {voice.its} hit points are a number or dice."


def too_large(voice: Voice) -> str:
    return f"{capitalize(voice.does('is'))} too large to be rated. {_simplify(voice)}"


def too_large_for_parts(voice: Voice, fights: bool) -> str:
    undone = f"{voice.its} {voice.part_noun}s to be rated"
    undone += f" or {voice.its} fights simulated" if fights else ""
    return f"{capitalize(voice.does('is'))} too large for {undone}. {_simplify(voice)}"


def _simplify(voice: Voice) -> str:
    monster = voice.monster
    things = ["entries", f"{voice.part_noun}s", "phases" if monster.phases else "pools"]
    things += ["states"] if monster.states else []
    return f"Give {voice.pronoun.object} fewer {', '.join(things)} or legendary uses."


def fights_cut_short(voice: Voice, played: int, wanted: int) -> str:
    return f"{capitalize(voice.its)} {too_much_work(played, wanted)}"


def too_much_work(played: int, wanted: int) -> str:
    done = f"only {played:,} of {wanted:,} were played" if played else "none is shown"
    return (
        f"fights take so much work that {done}. "
        "A higher --level shortens them, and a higher --fights allows more work."
    )


def never_won(voice: Voice, fights: int, rounds: int) -> str:
    return (
        f"This party cannot finish {voice.pronoun.object}: no tactic won any of {fights:,} fights "
        f"in {rounds} rounds. Look at {voice.its} damage thresholds and immunities, and at what "
        "is hidden or recovers, or try a higher --level."
    )


def rounds_heading(voice: Voice, phase: str = "") -> str:
    owner = f"{phase}: {voice.its}" if phase else capitalize(voice.its)
    return f"{owner} best rounds, if every attack hits and most saves fail"


def unsure_heading(voice: Voice) -> str:
    return f"Unsure, so {voice.pronoun.subject} may be harder"


def parts_heading(voice: Voice, party: str) -> str:
    return f"{capitalize(voice.part_noun)}s, against {party}"


def in_phase(words: str, phase: str) -> str:
    return f"{words} (in {phase})"


def phase_rows_name(monster: str, phases: Sequence[str]) -> str:
    return f"{monster}: {', '.join(phases)}"


def phases_estimated(
    names: Sequence[str], stated: str | None, rating: Fraction, likely: tuple[Fraction, Fraction]
) -> str:
    own = f"stated CR {stated}" if stated else "no stated CR"
    return f"{listed(names)}: {own}, estimated {_likely(rating, likely)}."


def all_phases_estimated(voice: Voice, rating: Fraction, likely: tuple[Fraction, Fraction]) -> str:
    return f"With all {voice.its} phases, {_likely(rating, likely)}."


def shares(names: Sequence[str], shares: Sequence[float]) -> str:
    """Says how much of the fight for their hit points each phase is taken to last."""
    each = [f"{share:.0%} in {name}" for name, share in zip(names, shares, strict=True)]
    return f"One lot of hit points, with the fight taken to be {listed(each)}:"


def all_phases(voice: Voice) -> str:
    return f"All {voice.its} phases, each for as long as its hit points last:"


def phase_figure(rating: Fraction, stated: str | None) -> str:
    return f"CR {rating}, stated {stated}" if stated else f"CR {rating}"


def phases_played(tactic: str) -> str:
    return f"By phase, for “{tactic}”"


def phase_played(name: str, played: float, rounds: float, damage: float) -> tuple[str, ...]:
    return name, f"{played:.0%} of fights", f"{rounds:,.2f}", f"{damage:,.0f}"


def _likely(rating: Fraction, likely: tuple[Fraction, Fraction]) -> str:
    return f"CR {rating} (likely {likely_range(*likely)})"


def _subject(voice: Voice) -> str:
    return capitalize(voice.pronoun.subject)


def likely_range(low: Fraction, high: Fraction) -> str:
    return str(low) if low == high else f"{low} to {high}"


def stated(rating: str | None, for_one_pool: bool) -> str:
    words = f"Stated CR {rating}" if rating else "No stated CR"
    return f"{words}, which is for one pool." if for_one_pool else f"{words}."


def estimated(
    voice: Voice, rating: Fraction, likely: tuple[Fraction, Fraction], pool: Fraction | None
) -> str:
    words = _likely(rating, likely)
    if pool is None:
        return f"Estimated {words}."
    return f"Estimated CR {pool} for one pool, and {words} with all {voice.its} pools and turns."


def product(
    points: float, damage: float, armor: float, attack: float, strength: float, rating: Fraction
) -> str:
    return (
        f"{points:,.0f} hit points × {short(damage)} damage a round × (AC {short(armor)} + "
        f"attack {short(attack)} − 2) = {strength:,.0f}, which is nearest to CR {rating}."
    )


def round_label(first: int, last: int, pool: int | None, turns: int) -> str:
    label = f"Round {first}" if first == last else f"Rounds {first}–{last}"
    return f"{label} (pool {pool}, {counted_noun(turns, 'turn')})" if pool else label


def round_moves(moves_by_timing: Iterable[tuple[str, Iterable[str]]], damage: int) -> str:
    groups = [_TIMINGS.get(when, "") + " + ".join(each) for when, each in moves_by_timing]
    return f"{'; '.join(groups)} = {damage:,}" if groups else "no damage"


def move(name: str, times: int, damage: int, targets: int, becomes: Key) -> str:
    amount = f"{damage // targets:,} on {targets} targets" if targets > 1 else f"{damage:,}"
    if becomes:
        amount = f"{amount}, {switches(becomes)}" if damage else switches(becomes)
    return f"{times:,} × {name} ({amount})" if times > 1 else f"{name} ({amount})"


def switches(becomes: Key) -> str:
    return listed([f"{'starts' if each.test == 'on' else 'ends'} {each.state}" for each in becomes])


def party(players: int, level: int) -> str:
    return f"{counted_noun(players, 'character')} of level {level}"


def tactic_name(part_name: str) -> str:
    return f"{part_name} first"


def plain_tactic(voice: Voice, has_parts: bool) -> str:
    if voice.monster.hit_points.none:
        return f"Only what {voice.kills}"
    return f"Ignore the {voice.part_noun}s" if has_parts else "Plain attacks"


def unplayed(entries: Sequence[str], kind: str = "") -> str:
    owner = f" ({kind})" if kind else ""
    return f"Some conditions of {listed(entries)}{owner} were not played, so it may be harder."


def unvalued(name: str, lost: Sequence[str]) -> str:
    return f"{name}: losing {listed(lost)} may be worth more than is shown."


def unvalued_conditions(name: str, conditions: Sequence[str]) -> str:
    noun = noun_for(len(conditions), "condition")
    return f"{name}: the {listed(conditions)} {noun} may be worth more than is shown."


def short(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")
