"""Shows ratings in the terminal: one monster with its working, or several as a table."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from statblock.cli import output
from statblock.diagnostics.display import printable
from statblock.model.english import capitalize, signed
from statblock.rating import as_words
from statblock.rating.estimate import Estimate
from statblock.rating.rate import Rating


def show_ratings(ratings: Sequence[Rating]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, output.WIDEST)
    if len(ratings) == 1:
        _show_working(console, ratings[0])
    elif ratings:
        _show_table(console, ratings)
    simulated = [each for each in ratings if each.tactics]
    for rating in simulated:
        _show_fights(console, rating)
    if simulated:
        console.print(f"\n{as_words.LEFT_OUT}")


def _show_table(console: Console, ratings: Sequence[Rating]) -> None:
    rows = []
    for rating in ratings:
        found = rating.one_pool or rating.estimate
        notes = ["unsure"] * bool(rating.unsure)
        if rating.one_pool and rating.estimate:
            notes.append(f"{rating.estimate.rating} with all pools")
        rows.append(
            (
                rating.monster.name,
                rating.stated or "none",
                str(found.rating) if found else "none",
                as_words.likely_range(rating, found) if found else "",
                signed(rating.steps) if rating.steps else "",
                ", ".join(notes),
            )
        )
    console.print(_table(("Monster", ">Stated", ">Estimate", "Likely", ">Steps", "Note"), rows))
    console.print("\nFor one monster's working, add --monster NAME.")


def _show_working(console: Console, rating: Rating) -> None:
    console.print(printable(rating.monster.name), style="bold")
    console.print(as_words.headline(rating))
    if (found := rating.estimate) is not None:
        title = "Its best rounds, if every attack hits and every save fails"
        _section(console, title, [_pairs(as_words.rounds(found))])
        _section(
            console, "Strength", [*map(_sentence, found.counted), Text(as_words.product(found))]
        )
    _section(console, "Unsure, so it may be harder", list(map(_sentence, rating.unsure)))
    if found is not None:
        _show_parts(console, rating, found)


def _show_parts(console: Console, rating: Rating, found: Estimate) -> None:
    rows = as_words.part_findings(rating, found)
    _section(console, f"Parts, against {as_words.party_words(rating)}", [_pairs(rows)] * bool(rows))


def _show_fights(console: Console, rating: Rating) -> None:
    rows = [
        (
            as_words.tactic_name(rating, tactic),
            as_words.with_error(tactic.rounds, 2),
            as_words.with_error(tactic.damage_taken, 0),
            as_words.damage_change(rating, tactic),
            as_words.VERDICTS[tactic.verdict] if tactic.verdict else "",
        )
        for tactic in rating.tactics
    ]
    title = f"{rating.monster.name} against {as_words.party_words(rating)}"
    table = _table(("Tactic", ">Rounds to win", ">Damage taken", ">Change", "Verdict"), rows)
    notes = [
        f"Means of {rating.fights:,} fights each, with 95% intervals.",
        *as_words.simulation_notes(rating),
    ]
    _section(console, title, [table, Text(printable(" ".join(notes)))])


def _section(console: Console, title: str, items: Sequence[Text | Table]) -> None:
    if items:
        console.line()
        console.print(printable(title), style="bold")
    for item in items:
        console.print(Padding.indent(item, 2))


def _sentence(words: str) -> Text:
    return Text(printable(f"{capitalize(words)}."))


def _pairs(rows: Iterable[Sequence[str]]) -> Table:
    table = _table(("", ""), rows)
    table.show_header = False
    return table


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """A heading that begins with > stands over numbers."""
    columns = [
        Column(each.lstrip(">"), justify="right" if each[:1] == ">" else "left", overflow="fold")
        for each in headings
    ]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table
