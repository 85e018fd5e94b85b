"""Shows ratings in the terminal: one monster with its working, or several as a table."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from statblock.cli import output
from statblock.diagnostics.display import printable
from statblock.model.english import capitalize, signed
from statblock.rating import as_fights, as_words
from statblock.rating.encounters import EncounterRating
from statblock.rating.estimate import Estimate
from statblock.rating.rate import PhaseRating, Rating
from statblock.wording import rating as wording
from statblock.wording import rating_encounters
from statblock.wording.encounters import difficulty_words
from statblock.wording.voice import Voice


def _console() -> Console:
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, output.WIDEST)
    return console


def show_encounters(ratings: Sequence[EncounterRating]) -> None:
    console = _console()
    for index, rating in enumerate(ratings):
        encounter = rating.encounter
        console.line(bool(index))
        console.print(printable(encounter.name), style="bold")
        console.print(f"{difficulty_words(encounter)}.")
        console.print(rating_encounters.budgets(encounter))
        rows = rating_encounters.creature_rows(encounter)
        items: list[Text | Table] = [_table(rows, rating_encounters.COLUMNS, numbers=(2, 3, 4, 5))]
        if names := [each.name for each in encounter.kinds if not each.monster.challenge.xp]:
            items.append(Text(printable(rating_encounters.without_xp(names))))
        _section(console, rating_encounters.CREATURES_HEADING, items)
        if rating.tactics:
            _show_fights(console, as_fights.encounter_fights(rating))
    _show_left_out(console, ratings)


def show_ratings(ratings: Sequence[Rating]) -> None:
    console = _console()
    if len(ratings) == 1:
        _show_working(console, ratings[0])
    elif ratings:
        _show_table(console, ratings)
    for rating in ratings:
        if rating.tactics:
            _show_fights(console, as_fights.monster_fights(rating))
    _show_left_out(console, ratings)


def _show_left_out(console: Console, ratings: Sequence[Rating | EncounterRating]) -> None:
    if any(each.tactics for each in ratings):
        console.print(f"\n{wording.LEFT_OUT}")


def _show_table(console: Console, ratings: Sequence[Rating]) -> None:
    rows = [row for rating in ratings for row in _rows(rating)]
    console.print(_table(rows, wording.COLUMNS, numbers=(1, 2, 4)))
    console.print(f"\n{wording.HOW_TO_SEE_WORKING}")


def _rows(rating: Rating) -> list[tuple[str, ...]]:
    """Returns the monster's row, or one for each lot of hit points that its phases have."""
    name, notes = rating.monster.name, [wording.UNSURE] if rating.unsure else []
    if rating.one_pool and rating.estimate:
        whole = wording.ALL_PHASES if rating.phases else wording.ALL_POOLS
        notes.append(whole.format(rating=rating.estimate.rating))

    def row(label: str, rated: Rating | PhaseRating, found: Estimate | None) -> tuple[str, ...]:
        return (
            label,
            rated.stated or wording.NO_RATING,
            str(found.rating) if found else wording.NO_RATING,
            wording.likely_range(*rating.range_of(found)) if found else "",
            signed(rated.steps) if rated.steps else "",
            ", ".join(notes),
        )

    if len(rating.groups) < 2:
        return [row(name, rating, rating.one_pool or rating.estimate)]
    return [
        row(wording.phase_rows_name(name, each.names), each, each.estimate)
        for each in rating.groups
    ]


def _show_working(console: Console, rating: Rating) -> None:
    voice, found = Voice(rating.monster), rating.estimate
    console.print(printable(rating.monster.name), style="bold")
    console.print(printable(as_words.headline(rating)))
    if found and rating.phases:
        _show_phases(console, rating, found)
    elif found:
        _section(console, wording.rounds_heading(voice), [_table(as_words.rounds(found))])
        _section(console, wording.STRENGTH_HEADING, _strength(found))
    _section(console, wording.unsure_heading(voice), list(map(_sentence, rating.unsure)))
    if found and rating.parts:
        title = wording.parts_heading(voice, as_words.party(rating))
        _section(console, title, [_table(as_words.part_findings(rating))])


def _show_phases(console: Console, rating: Rating, found: Estimate) -> None:
    table = _table(as_words.phase_rows(rating), wording.PHASE_COLUMNS, numbers=(2, 3))
    _section(console, wording.PHASES_HEADING, [table])
    for phase in rating.phases:
        title = wording.rounds_heading(Voice(phase.stages[0].monster), phase.names[0])
        _section(
            console, title, [_table(as_words.rounds(phase.estimate)), *_strength(phase.estimate)]
        )
    together = [Text(printable(each)) for each in as_words.phases_together(rating, found)]
    _section(console, wording.TOGETHER_HEADING, together)


def _strength(found: Estimate) -> list[Text]:
    return [*map(_sentence, found.counted), Text(as_words.product(found))]


def _show_fights(console: Console, fights: as_fights.Fights) -> None:
    rows = [
        (
            name,
            as_fights.percentage(tactic.win_rate),
            as_fights.with_error(tactic.characters_down, 2),
            as_fights.with_error(tactic.rounds, 2),
            as_fights.with_error(tactic.damage_taken, 0),
            wording.VERDICTS[tactic.verdict],
        )
        for name, tactic in fights.rows
    ]
    title = wording.FIGHTS_HEADING.format(name=fights.name, party=fights.party)
    table = _table(rows, wording.TACTIC_COLUMNS, numbers=(1, 2, 3, 4))
    notes = [wording.MEANS.format(fights=fights.count), *fights.notes]
    _section(console, title, [table, *(Text(printable(each)) for each in notes)])
    name, plain = fights.rows[0]
    if plain.phases:
        played = _table(as_fights.phases_played(plain), wording.PLAYED_COLUMNS, numbers=(1, 2, 3))
        _section(console, wording.phases_played(name), [played])


def _section(console: Console, title: str, items: Sequence[Text | Table]) -> None:
    if items:
        console.line()
        console.print(printable(title), style="bold")
    for item in items:
        console.print(Padding.indent(item, 2))


def _sentence(words: str) -> Text:
    return Text(printable(f"{capitalize(words)}."))


def _table(
    rows: Iterable[Sequence[str]], headings: Sequence[str] = ("", ""), numbers: Sequence[int] = ()
) -> Table:
    """Returns a table. `numbers` holds the indexes of the columns to set flush right."""
    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(
            heading,
            justify="right" if index in numbers else "left",
            overflow="fold",
            no_wrap=index in numbers,
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table
