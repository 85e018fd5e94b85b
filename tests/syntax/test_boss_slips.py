"""The slips of a first boss get messages that say what to write."""

import pytest

from tests.support import brute, codes, compile_source, compiled

EYE = "part eye\n  hit points: 5\n  vital: yes\n"
RISEN = "phase Risen\n  begins: at 0 hit points\n"


def hints(source):
    return [found.hint for found in compile_source(source).diagnostics]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Role: leader", "Did you mean 'role'? This label counts only in lower case."),
        ("Phase Two\n  begins: [bloodied]", "This keyword counts only in lower case."),
        ("trait Glow\n  begins: [bloodied]", "It belongs to a phase"),
        ("phase Two\n  begins: at half hit points", "'[bloodied]' for half its hit points"),
        (EYE + "  on destroyed: it goes blind", "Other words go in 'destroyed:'."),
        ("trait Glow\n  It lifts {her} lamp.", "Write {it}, {its} or {itself}."),
        (EYE + "dies: [no eye or no ear]", "A key has no 'or'."),
        (EYE + RISEN + "  part eye\n    vital: yes", "It replaces the inherited part"),
        ("trait Glow\n  It glows.\n  phase Two\n    begins: [bloodied]", "Line 'phase NAME' up"),
    ],
)
def test_the_hint(body, words):
    (hint,) = hints(brute(body))
    assert words in hint


@pytest.mark.parametrize(
    "body",
    [
        EYE + "  loot: An eye.\n    harvest: survival, dc 15",
        EYE + "  destroyed: It goes blind.\n    on destroyed: 5 damage",
        "action Bite\n  melee: str\n  hit: 1 fire, and it falls.\n    miss: half",
    ],
)
def test_a_field_under_a_finished_sentence_is_not_printed_without_a_word(body):
    assert codes(brute(body)) == ["field-after-prose"]


def test_a_sentence_may_run_on_into_a_label():
    assert codes(brute(EYE + "  destroyed: It leaves some\n    loot: 1 shard.")) == []


def test_failure_by_5_may_be_written_as_it_prints():
    gaze = "action Gaze\n  save: con, dc con\n  failure by 5{}: 1d6 cold"
    assert compiled(brute(gaze.format(" or more"))) == compiled(brute(gaze.format("")))


def test_a_line_to_copy_stays_last_in_a_phases_hint():
    (hint,) = hints(brute(RISEN + "  " + EYE.replace("\n  ", "\n    ") + "    pin: 5% 5%"))
    assert hint.startswith("This is in the phase 'Risen'. ")
    assert hint.endswith("image: beast.png")


def test_a_phase_that_begins_at_once_is_not_said_to_be_in_the_one_before():
    (hint,) = hints(brute("phase A\n  begins: [bloodied]\nphase B\n  begins: [bloodied]"))
    assert "This is in" not in hint
