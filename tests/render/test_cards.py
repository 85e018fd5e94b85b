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


def test_lines_are_closed_up_rather_than_leave_a_few_for_another_card():
    def has_a_third_side(count):
        traits = "".join(f"trait Knack {n}\n  It waits.\n" for n in range(count))
        (compiled,) = compile_source(brute(traits)).compiled
        with opened(cards_pdf([compiled.monster], "poker", Typesetter(RenderOptions()))) as pdf:
            return (
                pdf[0].get_textpage().get_text_range().lower().partition("side 3")[2].count("knack")
            )

    # Two sides hold about 35 entries, so closing up by 5% makes room for two more.
    first = next(count for count in range(30, 50) if has_a_third_side(count))
    assert has_a_third_side(first) >= 3
