from statblock.render.cards import cards_pdf
from statblock.render.options import RenderOptions
from statblock.render.typesetter import Typesetter
from tests.render.printed import opened
from tests.support import brute, compile_source

TAILED = """
part tail
  armor class: 17
  hit points: 12
action Sweep [tail]
  It clears the floor.
action Sting [tail]
  It jabs.
"""


def test_a_parts_card_says_what_the_part_is_and_what_needs_it():
    (compiled,) = compile_source(brute(TAILED)).compiled
    with opened(cards_pdf([compiled.monster], "tarot", Typesetter(RenderOptions()))) as document:
        lines = document[0].get_textpage().get_text_range().splitlines()
    first = lines.index("AC 17")
    assert lines[first : first + 2] == ["AC 17", "Needed for Sweep and Sting"]
