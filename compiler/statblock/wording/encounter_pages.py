"""What a page says of an encounter: its difficulty, its creatures, and their initiative."""

from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.base import Style, Units
from statblock.model.encounter import Encounter, Group, Kind
from statblock.model.english import number_word
from statblock.model.monster import Monster
from statblock.model.prose import Alignment, Paragraph, Prose, Run, Text
from statblock.rules.encounters import counts
from statblock.rules.numbers import turns_in_pool
from statblock.rules.phases import every_phase, with_each_phase
from statblock.wording.battle_map import marks_of
from statblock.wording.block import Tag
from statblock.wording.encounters import budget_words, difficulty_words
from statblock.wording.statistics import field_line
from statblock.wording.voice import Voice, between, say

_LINES_FOR_ANY_PARTY = 5
_SQUARES_IN_A_ROW = 10
_ROUNDS_IN_A_LINE, _MOST_ROUNDS = 10, 30
_LAIR_COUNT = "20"
_ALIGNMENTS: tuple[Alignment, ...] = ("left", "center", "left", "right")


class InitiativeLine(Struct, frozen=True):
    who: Text = ()
    """Empty for a character, whose name the GM writes in."""
    bonus: Text = ()
    count: str = ""
    """Its place in the order, if that is not rolled."""


class Initiative(Struct, frozen=True):
    lines: tuple[InitiativeLine, ...]
    rounds: tuple[tuple[int, bool], ...]
    """Each number to cross out, and whether reinforcements come then."""


def difficulty_line(encounter: Encounter) -> Paragraph:
    budgets = f" XP budgets: {budget_words(encounter.party)}." if encounter.party else ""
    return Paragraph(say(Run(f"{difficulty_words(encounter)}.", bold=True), budgets))


def roster(encounter: Encounter, named: Callable[[Kind, str], Text] | None = None) -> Prose:
    """Returns a table of the groups, which is the map's key. `named` may link a group's name."""
    marks, has_starts = marks_of(encounter), any(each.at for each in encounter.groups)
    has_arrivals = any(each.round > 1 for each in encounter.groups)
    rows = [tuple(map(say, ("Creatures", "Round", "Start", "XP")))]
    for group, numbers in numbered_groups(_in_rows(encounter)):
        kind, is_later = encounter.kind(group.kind), group.round > 1
        is_marked = group.at and encounter.grid
        mark = Tag(marks[kind.name], bold=True, negative=is_later) if is_marked else ""
        name = named(kind, numbers) if named else between(" ", (kind.name, numbers))
        xp = (kind.monster.challenge.xp or 0) * group.count
        facts = map(say, (str(group.round), _squares(group), f"{xp:,}"))
        rows.append((between(" ", (mark, name)), *facts))
    shown = [0, *[1] * has_arrivals, *[2] * has_starts, 3]
    table = Paragraph(
        kind="table",
        rows=tuple(tuple(row[each] for each in shown) for row in rows),
        alignments=tuple(_ALIGNMENTS[each] for each in shown),
    )
    return (table,)


def _in_rows(encounter: Encounter) -> Encounter:
    """Regroups the creatures for the roster. Those with a square each share rows of a few."""
    groups: list[Group] = []
    for (kind, number, has_own), same in groupby(
        encounter.groups, lambda each: (each.kind, each.round, len(each.at) == each.count)
    ):
        if has_own:
            squares = tuple(square for each in same for square in each.at)
            rows = (
                squares[n : n + _SQUARES_IN_A_ROW]
                for n in range(0, len(squares), _SQUARES_IN_A_ROW)
            )
            groups += (Group(kind, len(each), number, each) for each in rows)
        else:
            groups += same
    return replace(encounter, groups=tuple(groups))


def _squares(group: Group) -> str:
    """Returns the squares in the order of the creatures that start there."""
    return ", ".join(group.at[:1] if len(set(group.at)) == 1 else group.at) or "—"


def numbered_groups(encounter: Encounter) -> Iterator[tuple[Group, str]]:
    """Yields each group with the numbers of its creatures: "1–4", "5", or "" for the only one."""
    totals, so_far = counts(encounter), dict.fromkeys(counts(encounter), 0)
    for group in encounter.groups:
        first = so_far[group.kind] + 1
        so_far[group.kind] += group.count
        yield group, _span(first, so_far[group.kind]) if totals[group.kind] > 1 else ""


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def by_round(encounter: Encounter) -> Encounter:
    """Returns the encounter with one group for each kind in each round."""
    groups: list[Group] = []
    for number, same in groupby(encounter.groups, lambda each: each.round):
        arriving = counts(replace(encounter, groups=tuple(same)))
        groups += (Group(name, count, number) for name, count in arriving.items())
    return replace(encounter, groups=tuple(groups))


def initiative(encounter: Encounter, style: Style, units: Units) -> Initiative:
    """Returns a line for each kind, one for each character, and then the reinforcements."""
    first: list[InitiativeLine] = []
    later: list[InitiativeLine] = []
    rolled: set[str] = set()
    for group, numbers in numbered_groups(by_round(encounter)):
        kind, lines = encounter.kind(group.kind), later if group.round > 1 else first
        when = Run(f"Round {group.round}:", bold=True) if group.round > 1 else ""
        who = between(" ", (when, kind.name, numbers))
        if kind.name in rolled:
            lines.append(InitiativeLine(say(who, _aside("with the others")), count="—"))
            continue
        rolled.add(kind.name)
        bonus = field_line(Voice(kind.monster, style, units), "initiative").text
        lines.append(InitiativeLine(say(who, _aside(_turns(kind.monster))), bonus))
        if _has_lair_actions(kind.monster):
            lair = say(f"Lair of {kind.monster.short_name}", _aside("loses ties"))
            lines.append(InitiativeLine(lair, count=_LAIR_COUNT))
    characters = sum(each.count for each in encounter.party) or _LINES_FOR_ANY_PARTY
    arrivals = {each.round for each in encounter.groups if each.round > 1}
    last = min(_MOST_ROUNDS, max(arrivals, default=0) + 2)
    rounds = range(1, last + -last % _ROUNDS_IN_A_LINE + 1)
    return Initiative(
        (*first, *[InitiativeLine()] * characters, *later),
        tuple((each, each in arrivals) for each in rounds),
    )


def _aside(words: str) -> Run:
    return Run(f" ({words})" if words else "", italic=True)


def _turns(monster: Monster) -> str:
    most = max(
        turns_in_pool(phase, emptied)
        for phase in every_phase(monster)
        for emptied in range(len(phase.hit_points.pools) or 1)
    )
    return f"up to {number_word(most)} turns a round" if most > 1 else ""


def _has_lair_actions(monster: Monster) -> bool:
    return any(it.section == "lair action" for each in every_phase(monster) for it in each.entries)


def block_alone(monster: Monster, name: str) -> Monster:
    """Returns the monster under a name, with nothing that would be printed beside its block."""

    def bare(phase: Monster) -> Monster:
        phase = replace(phase, lore=(), secrets=(), pictures=(), habitat=(), treasure=())
        phase = replace(phase, image=None, map=None)
        return phase if phase.name == name else replace(phase, name=name, called=phase.short_name)

    return with_each_phase(monster, bare)
