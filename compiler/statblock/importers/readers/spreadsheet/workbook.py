"""Rows from the sheets of an Excel workbook."""

import datetime
import io
import warnings
from typing import Any

from statblock.importers.document import TooLargeError, UnreadableError
from statblock.importers.readers.spreadsheet.archive import SPLIT_IT, checked_parts, packed
from statblock.importers.readers.spreadsheet.table import Row, Sheet

_MOST_CELLS = 3_000_000
_MOST_CHARACTERS = 50_000_000

Grid = list[list[str]]


def is_workbook(content: bytes) -> bool:
    """An archive's list of names is stored uncompressed."""
    return content.startswith(b"PK") and b"xl/workbook.xml" in content


def sheets_of(content: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings():
            # They concern styles and validation rules, which are not read.
            warnings.simplefilter("ignore")
            return _read(checked_parts(content))
    except UnreadableError:
        raise
    # openpyxl passes on whatever its zip, XML and value parsers raise.
    except Exception as problem:
        raise UnreadableError(
            "The workbook is damaged. Open it in a spreadsheet program and save it again as .xlsx."
        ) from problem


def _read(parts: dict[str, bytes]) -> list[Sheet]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    # Only the steps of `reader.read` that cells need: no charts, properties or named ranges.
    reader = ExcelReader(packed(parts), read_only=True, data_only=True, keep_links=False)
    reader.read_chartsheet = lambda *_: None  # type: ignore[method-assign]
    reader.read_manifest()
    reader.read_workbook()
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    # openpyxl would skip a missing sheet, and read a shared one again for each of its names.
    if len(parts.keys() & paths.values()) < len(reader.parser.sheets):
        raise ValueError("not every sheet has a part of its own")
    reader.read_strings()
    apply_stylesheet(reader.archive, reader.wb)
    reader.read_worksheets()
    sheets, budget = [], _Budget()
    for sheet in reader.wb.worksheets:
        grid = _grid(sheet, budget)
        _mend(grid, parts[paths[sheet.title]], budget)
        place = f"sheet '{sheet.title}', " if len(reader.wb.worksheets) > 1 else ""
        rows = [Row(f"{place}row {at}", cells) for at, cells in enumerate(grid, 1) if any(cells)]
        sheets.append(Sheet(sheet.title, rows))
    return sheets


class _Budget:
    """A few bytes can describe billions of empty cells, or repeat a long text in each."""

    def __init__(self) -> None:
        self._cells, self._characters = _MOST_CELLS, _MOST_CHARACTERS

    def spend(self, cells: int, characters: int) -> None:
        self._cells -= max(cells, 1)
        self._characters -= characters
        if self._cells < 0 or self._characters < 0:
            raise TooLargeError(
                f"The workbook spans more than {_MOST_CELLS:,} cells or {_MOST_CHARACTERS:,} "
                f"characters. {SPLIT_IT}"
            )


def _grid(sheet: Any, budget: _Budget) -> Grid:
    # Some programs record the size wrongly, which would cut the table short.
    sheet.reset_dimensions()
    grid = []
    for row in sheet.iter_rows(values_only=True):
        budget.spend(len(row), sum(len(value) for value in row if isinstance(value, str)))
        grid.append(["" if value is None else _text(value) for value in row])
    return grid


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return unescape(str(value))


def _mend(grid: Grid, sheet_xml: bytes, budget: _Budget) -> None:
    """Fills the cells that only look empty: merged ones, and formulas never worked out."""
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.worksheet.cell_range import CellRange

    for _, element in iterparse(io.BytesIO(sheet_xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and element.get("t") != "str" and (formula := element.findtext("{*}f")):
            row, column = coordinate_to_tuple(element.attrib["r"])
            _fill(grid, row, column, f"={formula}")
        elif tag == "mergeCell":
            merged = CellRange(element.attrib["ref"])
            first = grid[merged.min_row - 1] if merged.min_row <= len(grid) else []
            value = first[merged.min_col - 1] if merged.min_col <= len(first) else ""
            for row in range(merged.min_row + 1, min(merged.max_row, len(grid)) + 1):
                budget.spend(merged.min_col, len(value))
                _fill(grid, row, merged.min_col, value)
        elif tag == "row":
            element.clear()


def _fill(grid: Grid, row: int, column: int, text: str) -> None:
    cells = grid[row - 1]
    if any(cells):
        cells += [""] * (column - len(cells))
        cells[column - 1] = cells[column - 1] or text
