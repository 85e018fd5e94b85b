"""Words at any places on a page give records, and no letter is made up.

Each line of the text is a printed line: X, Y, size, style and words, between bars. A line of four
numbers is a drawn box, and a form feed begins a page. Reading the file itself is pdfium's work.
"""

import re

from statblock.importers.readers.pdf.book import lines_of
from statblock.importers.readers.pdf.shapes import Frame, Page, Style, Word
from statblock.importers.readers.pdf.spans import spans_of
from statblock.importers.readers.printed.styled import read_styled
from tests.fuzz.printed import check_result

_LINE = re.compile(r"(\d{1,3})\|(\d{1,3})\|([1-9]\d?)\|([bi]*)\|(.*)", re.ASCII)
_BOX = re.compile(r"(\d{1,3}) (\d{1,3}) (\d{1,3}) (\d{1,3})", re.ASCII)
_BLOCK = """\
50|60|18|b|Gnat
50|74|9|i|Tiny beast, unaligned
50|88|9|b|Armor Class
104|88|9||9
50|99|9|b|Hit Points
100|99|9||2 (1d4)
50|112|9|b|STR    DEX    CON    INT    WIS    CHA
50|123|9||1 (-5) 9 (-1) 9 (-1) 1 (-5) 7 (-2) 1 (-5)
50|136|9|b|Challenge
96|136|9||0 (10 XP)
50|152|13||Actions
50|166|9|bi|Nip.
72|166|9||Melee Weapon Attack: +1 to hit, reach 5 ft., one tar-
50|177|9||get. Hit: 1 piercing damage.
"""


def seeds():
    return [
        _BLOCK + "40 40 300 190\n320|70|30||G\n338|58|9||nats come in clouds,\n338|69|9||and stay.",
        _BLOCK + "300|770|8||12\f50|60|9||It hums.\n50|80|9|b|d4    Hum\n50|91|9||1     Low",
        _BLOCK + "320|60|12|b|L O R E\n320|75|9||• Small\n320|75|9||• Small\n310 50 560 90",
    ]


def check(text):
    pages = [_page(number, each) for number, each in enumerate(text.split("\f"), 1)]
    lines = lines_of([page for page in pages if page.spans])
    read = "".join(run.text for line in lines for run in line.runs)
    assert _letters(read) <= _letters(text)
    for result in read_styled(lines):
        check_result(result)


def _letters(text):
    return set(filter(str.isalpha, text.casefold()))


def _page(number, text):
    words, boxes = [], []
    for line in text.split("\n"):
        if box := _BOX.fullmatch(line):
            left, top, right, bottom = map(int, box.groups())
            boxes.append(Frame(left, top, max(left, right), max(top, bottom)))
        elif found := _LINE.fullmatch(line):
            x, y, size = map(int, found.groups()[:3])
            style = Style(size, "b" in found[4], "i" in found[4])
            for word in re.finditer(r"[^\s\0-\x1f\x7f-\x9f]+", found[5]):
                left, right = (x + each * size / 2 for each in word.span())
                words.append(Word(word[0], left, right, y, style, spaced=True))
    return Page(number, 0, 792, spans_of(words), boxes, is_recognized=False)
