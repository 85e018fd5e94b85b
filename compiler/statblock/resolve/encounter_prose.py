"""Finds creatures that were meant for an encounter's fields, and were read as its prose."""

import re
from collections.abc import Sequence

from statblock.diagnostics import Report
from statblock.limits import LONGEST_ENTRY_NAME
from statblock.resolve import codes
from statblock.resolve.roster import Listed, Roster
from statblock.syntax.tree import Declaration

_LABEL = re.compile(
    r"(?:(?:rounds?|turns?|waves?) ?(?P<after>[0-9]{1,4})(?:[-–][0-9]{1,4})?"
    r"|(?P<before>[0-9]{1,4})\w\w (?:round|turn|wave)"
    r"|(?:reinforcements?|monsters?|creatures|enemies)(?= ?:)) ?[-–—:,]? ",
    re.IGNORECASE,
)


def check_prose(
    encounter: Declaration, listed: Sequence[Listed], roster: Roster, report: Report
) -> None:
    """Warns of a list of monsters after a label like a field's, or straight under a field."""
    field_ends = {field.lines[-1].span.line for field in encounter.fields if field.lines}
    for line in (line for passage in encounter.members[0].prose for line in passage.lines):
        label = _LABEL.match(line.text)
        if len(line.text) > LONGEST_ENTRY_NAME or not (label or line.span.line - 1 in field_ends):
            continue
        number = int(label["after"] or label["before"] or 0) if label else 0
        # Prose may well repeat what the fields say.
        known = {(it.monster, it.count) for it in listed if not number or it.round == number}
        if set(roster.only_monsters(line.text[label.end() if label else 0 :])) - known:
            hint = (
                f"To bring them in, put it straight under 'monsters' as 'round {number or 'N'}: …'."
                if label
                else "Put them on the line above after a comma, or indent this line further."
            )
            message = "This line is read as prose, so its creatures are not in the fight."
            report.add(codes.CREATURES_IN_PROSE, line.span, message, hint)
