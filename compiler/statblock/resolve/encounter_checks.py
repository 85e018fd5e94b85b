"""What an encounter must satisfy, whether it comes from source or from JSON."""

from collections import Counter

from statblock.diagnostics import Report, Span
from statblock.limits import MOST_CHARACTERS, MOST_CREATURES
from statblock.model.encounter import Encounter, Grid, Group
from statblock.model.english import counted_noun, fold
from statblock.model.picture import Picture, PictureFile
from statblock.resolve import codes
from statblock.resolve.course_checks import Locate
from statblock.resolve.pictures import size_in_pixels
from statblock.resolve.roster import report_too_many
from statblock.rules.encounters import counts, creatures
from statblock.rules.squares import is_on, last_square

_MOST_STRETCH = 1.05
"""Of a square's longer side to its shorter, before it is seen."""


def check_encounter(encounter: Encounter, locate: Locate, report: Report) -> None:
    """Reports what the schema cannot see, in an encounter that fits it."""
    if sum(each.count for each in encounter.party) > MOST_CHARACTERS:
        message = f"A party has at most {MOST_CHARACTERS} characters, and this one has more."
        report.add(codes.OVER_LIMIT, locate(("party",)), message, "Take some out.")
    if counts(encounter).total() > MOST_CREATURES:
        report_too_many(locate(("groups", len(encounter.groups) - 1)), report)
        return
    for index, group in enumerate(encounter.groups):
        if fault := _wrong_start(group, encounter.grid):
            report.add(codes.BAD_START, locate(("groups", index, "at")), *fault)
    names = Counter(fold(each.name) for each in creatures(encounter))
    if twice := [each.name for each in creatures(encounter) if names[fold(each.name)] > 1]:
        message = f"Two creatures would be called '{twice[0]}'."
        hint = "Rename the monster whose name ends in that number."
        report.add(codes.DUPLICATE_NAME, locate(("name",)), message, hint)
    if encounter.map and encounter.grid:
        _check_proportions(encounter.map, encounter.grid, locate(("grid",)), report)


def _wrong_start(group: Group, grid: Grid | None) -> tuple[str, str] | None:
    if not group.at:
        return None
    if grid is None:
        message = f"There is no grid for '{group.at[0]}' to be on."
        return message, "Give the map's size in squares, as in: grid: 24 by 16"
    if off := [each for each in group.at if not is_on(grid, each)]:
        return f"'{off[0]}' is off the grid.", f"Its squares run from A1 to {last_square(grid)}."
    if len(group.at) not in (1, group.count):
        message = f"There are {len(group.at)} starts for {counted_noun(group.count, 'creature')}."
        return message, "Give one square for all, or one for each."
    return None


def _check_proportions(picture: Picture, grid: Grid, where: Span, report: Report) -> None:
    file = PictureFile.in_data(picture.data)
    width, height = (file.width, file.height) if file else size_in_pixels(picture.data)
    stretch = (width / grid.columns) / (height / grid.rows)
    if max(stretch, 1 / stretch) <= _MOST_STRETCH:
        return
    turned = (width / grid.rows) / (height / grid.columns)
    if max(turned, 1 / turned) <= _MOST_STRETCH:
        hint = f"The width comes first: {grid.rows} by {grid.columns}."
    else:
        rows = max(1, round(grid.columns * height / width))
        hint = f"{grid.columns} by {rows} would fit. If the picture has a border, crop it off."
    message = f"This grid has other proportions than '{picture.name}', so its squares are oblong."
    report.add(codes.STRETCHED_GRID, where, message, hint)
