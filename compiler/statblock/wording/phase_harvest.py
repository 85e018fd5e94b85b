"""One table of what the parts of all a monster's phases yield."""

from collections.abc import Sequence

from statblock.model.prose import Run, Text
from statblock.wording.block import Table
from statblock.wording.differences import filled_cells, part_of
from statblock.wording.harvest import harvest_table
from statblock.wording.pages import phase_numbers
from statblock.wording.parts import filled_table
from statblock.wording.voice import Voice, between


def whole_harvest(voices: Sequence[Voice]) -> Table | None:
    """Lists each yield once. One that some phase lacks says in which it is to be had."""
    tables = {number: it for number, voice in enumerate(voices, 1) if (it := harvest_table(voice))}
    if not tables or len(voices) == 1:
        return tables.get(1)
    found: dict[object, tuple[Text, dict[str, Text], list[int]]] = {}
    for number, table in tables.items():
        for row in table.rows:
            cells = filled_cells(table.headings[1:], row[1:])
            _, _, phases = found.setdefault((row[0], *cells.items()), (row[0], cells, []))
            phases.append(number)
    rows = sorted(found.values(), key=lambda row: part_of(row[0]) or 0)
    widest = max((table.headings for table in tables.values()), key=len)
    headings = dict.fromkeys((*widest[1:], *(each for _, cells, _ in rows for each in cells)))
    columns = {widest[0]: [name for name, _, _ in rows]}
    columns |= {each: [cells.get(each, ()) for _, cells, _ in rows] for each in headings}
    last = columns[widest[-1]]
    for index, (_, _, phases) in enumerate(rows):
        if len(phases) < len(voices):
            last[index] = between(
                " ", (last[index], Run(f"(from {phase_numbers(phases)})", italic=True))
            )
    return filled_table(columns)
