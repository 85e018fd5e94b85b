"""Guesses a block's height without laying it out, to choose which width to try first."""

from statblock.model.prose import Prose, plain
from statblock.render.options import PageGeometry
from statblock.wording.block import Block

# In points, for the shipped fonts and sizes.
_LINE = 12
_CHARACTER = 4.1
_PADDING = 18
_HEAD = 118
_HEADING = 27
_GAP = 3.5


def columns_tall(block: Block, sheet: PageGeometry) -> float:
    """Returns about how many of the page's columns the block would fill."""

    def lines(characters: int) -> float:
        return _LINE * (1 + characters * _CHARACTER // (sheet.column_width - _PADDING))

    def paragraphs(prose: Prose, lead: int = 0) -> float:
        return sum(
            lines(len(plain(each.runs)) + (0 if index else lead)) + len(each.rows) * _LINE * 1.3
            for index, each in enumerate(prose)
        )

    height = _HEAD + sum(
        lines(len(line.label) + len(plain(line.text))) for line in (*block.head, *block.details)
    )
    for section in block.sections:
        height += (_HEADING if section.heading else 0) + paragraphs(section.introduction)
        height += (_HEADING if section.head.scores else _LINE) if section.head else 0
        height += sum(_GAP + paragraphs(entry.prose, len(entry.name)) for entry in section.entries)
        for row in section.table.rows if section.table else ():
            height += _GAP + lines(2 * max(len(plain(cell)) for cell in row))
    return height / sheet.text_height
