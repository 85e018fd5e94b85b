"""Lines of prose in; paragraphs, list items and tables out."""

import re
from itertools import islice, takewhile, zip_longest

from statblock.diagnostics import Report
from statblock.limits import MOST_CELLS
from statblock.model.prose import Alignment, ParagraphKind
from statblock.syntax import codes
from statblock.syntax.inline import check_prose
from statblock.syntax.outline import Line, Outline
from statblock.syntax.tree import Passage, locate
from statblock.syntax.values import Word

_BULLET = re.compile(r"[-*•]\s+")
_NUMBER = re.compile(r"([0-9]{1,3})\.\s+")
_CELL = re.compile(r"\|((?:[^|\\]|\\.?)*)")
_RULE = re.compile(r":?-+:?")
_MOST_ALIGNED = 12


def read_prose(
    outline: Outline, lines: list[Line], report: Report, on_page: bool = False
) -> list[Passage]:
    groups: list[tuple[ParagraphKind, int, list[Line]]] = []
    next_number = 1
    for line in lines:
        kind, marker = _opening(line.text, next_number)
        previous = groups[-1][0] if groups and not line.after_blank else None
        continues = previous == "table" if kind == "table" else previous not in (None, "table")
        if kind in ("text", "table") and continues:
            groups[-1][2].append(line)
        else:
            groups.append((kind, marker, [line]))
            next_number = next_number + 1 if kind == "numbered" else 1
    passages = [_passage(outline, *group) for group in groups]
    for passage in passages:
        passage.on_page = on_page
        if wide := next((row for row in passage.rows if len(row) > MOST_CELLS), None):
            where = locate(passage.span, wide[MOST_CELLS].at)
            message = f"A row has at most {MOST_CELLS} cells, and this one has {len(wide):,}."
            report.add(codes.OVER_LIMIT, where, message, "Split the table.")
        for words in passage.texts:
            check_prose(words.at.raw, locate(passage.span, words.at), report, on_page)
    return passages


def marker_width(text: str) -> int:
    """Counts the characters that a list item's bullet or number takes."""
    marker = _BULLET.match(text) or _NUMBER.match(text)
    return marker.end() if marker else 0


def aligned_rows(lines: list[str], width: int) -> list[str]:
    """Pads as many columns, from the left, as leave every row within `width`."""
    rows = [[" ".join(cell.split()) for cell in _CELL.findall(line)] for line in lines]
    rows = [row if row[-1] else row[:-1] for row in rows]
    columns = islice(zip_longest(*rows, fillvalue=""), _MOST_ALIGNED)
    widths = list(takewhile(lambda wide: wide <= width, (max(map(len, each)) for each in columns)))

    def padded(row: list[str], columns: int) -> str:
        cells = (f" {cell:{widths[at] if at < columns else 1}} |" for at, cell in enumerate(row))
        return "|" + "".join(cells)

    count = len(widths)
    while count > 1 and any(len(padded(row, count)) > width for row in rows):
        count -= 1
    return [padded(row, count) for row in rows]


def _opening(text: str, next_number: int) -> tuple[ParagraphKind, int]:
    if text.startswith("|"):
        return "table", 0
    if bullet := _BULLET.match(text):
        return "bullet", bullet.end()
    # Only numbers in order make a list: a wrapped sentence may well begin a line with "20."
    if (number := _NUMBER.match(text)) and int(number[1]) == next_number:
        return "numbered", number.end()
    return "text", 0


def _passage(outline: Outline, kind: ParagraphKind, marker: int, lines: list[Line]) -> Passage:
    text, span = outline.join(lines, marker)
    if kind != "table":
        return Passage(kind, span, lines, Word.of(text))
    rows: list[tuple[Word, ...]] = []
    alignments: tuple[Alignment, ...] = ()
    for line in lines:
        offset = line.span.start - span.start
        cells = [Word.of(cell[1], offset + cell.start(1)) for cell in _CELL.finditer(line.text)]
        if not cells[-1].text:
            cells.pop()
        if not all(_RULE.fullmatch(cell.text) for cell in cells) or len(rows) > 1:
            rows.append(tuple(cells))
        elif any(cell.text.endswith(":") for cell in cells):
            alignments = tuple(_alignment(cell.text) for cell in cells)
    return Passage(kind, span, lines, Word.of(""), tuple(rows), alignments)


def _alignment(rule: str) -> Alignment:
    if not rule.endswith(":"):
        return "left"
    return "center" if rule.startswith(":") else "right"
