"""Rolls on a table, and on those that its rows lead to."""

from collections.abc import Iterable, Mapping
from random import Random

from msgspec import Struct

from statblock.limits import DEEPEST
from statblock.model.slug import slug
from statblock.model.table import RollTable, TableRow
from statblock.play.dice import thrown
from statblock.play.state import Refused
from statblock.wording import fight as wording


class Rolled(Struct, frozen=True):
    table: RollTable
    result: int
    row: TableRow

    def cell(self, column: str) -> str:
        """Returns the cell under a heading in any letter case, or "" if there is none."""
        headings = (heading.casefold() for heading in self.table.columns)
        return dict(zip(headings, self.row.cells, strict=True)).get(column.casefold(), "")


def roll_on(
    table: RollTable,
    tables_by_slug: Mapping[str, RollTable],
    random: Random,
    results: Iterable[int] = (),
) -> list[Rolled]:
    """Rolls on a table and on those it leads to, using any given results before the dice."""
    given = iter(results)
    rolls: list[Rolled] = []
    # Tables may lead back to each other, and the way out may be very unlikely.
    while len(rolls) < DEEPEST:
        result = next(given, None)
        if result is None:
            result = table.bonus + thrown(table.dice, random)
        if (row := table.row_for(result)) is None:
            raise Refused(wording.IMPOSSIBLE_RESULT.format(table=table, result=result))
        rolls.append(Rolled(table, result, row))
        if not row.then:
            break
        table = tables_by_slug[slug(row.then)]
    return rolls
