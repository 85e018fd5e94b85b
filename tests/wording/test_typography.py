import random
from xml.etree.ElementTree import fromstring

import pytest

from statblock.model.prose import Run
from statblock.render.inline_html import text_html
from statblock.wording.block import Tag
from statblock.wording.typography import curled, filing_key, unbroken_phrases


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("It can't \"see\" the wolves' den.", "It can’t “see” the wolves’ den."),
        ("\"He said 'run'\"", "“He said ‘run’”"),
        ("\"'Run,' he said.\"", "“‘Run,’ he said.”"),
        ("'Tis the '90s, rock 'n' roll", "’Tis the ’90s, rock ’n’ roll"),
        ("Will-o'-Wisp", "Will-o’-Wisp"),
        ('("why") —"so"— "wait—" he', "(“why”) —“so”— “wait—” he"),
        ("a 10' pole, 5'10\" tall, a 3½\" nail", "a 10' pole, 5'10\" tall, a 3½\" nail"),
        ('"Room 12" and "Room 13"', "“Room 12” and “Room 13”"),
        ('"the 12" blade is 6\' off"', "“the 12\" blade is 6' off”"),
        ("the d20's face", "the d20’s face"),
    ],
)
def test_quotes_curl(typed, printed):
    assert curled(typed) == printed


def test_quotes_follow_the_language():
    assert curled('"Geht\'s?"', "de-AT") == "„Geht’s?“"


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        ("one target. Hit: 44 (8d10) fire damage", ["Hit: 44 (8d10)"]),
        ("plus 1,012 (2d8 − 3) cold", ["1,012 (2d8 − 3)"]),
        ("range 20/60 ft., or 1.5 m away", ["20/60 ft.,", "1.5 m"]),
        ("a DC 14 save (escape DC 9).", ["DC 14", "DC 9)."]),
        ("250 (heart 109, head 20)", ["(heart 109,", "head 20)"]),
        ("A hide (25 gp) worth 1,200 gp", ["(25 gp)", "1,200 gp"]),
        ("Darkvision 60 ft.; Passive Perception 10", ["60 ft.;", "Passive Perception 10"]),
        ("a half\u2011orc", ["half\u2011orc"]),
        ("It makes 3 more attacks in 10 minutes", ["10 minutes"]),
        ("a 30-foot cone, +6 to hit with it", ["30-foot", "+6 to hit"]),
        ("Hit: The target falls. Success: Half damage", ["Hit: The", "Success: Half"]),
        ("warts 12 each, and more", ["warts 12 each,"]),
        ("Attacks have advantage †", ["advantage †"]),
    ],
)
def test_phrases_stay_whole(words, phrases):
    assert [words[start:end] for start, end in unbroken_phrases(words)] == phrases


def test_a_phrase_and_a_quotation_may_cross_runs():
    text = (Run('"'), Run("Go", bold=True), Run('" '), Run("Hit:", True), Run(" 4 (1d8) <cold>"))
    assert text_html("en", text) == (
        '“<strong>Go</strong>” <span class="nowrap"><em>Hit:</em> 4 (1d8)</span> &lt;cold&gt;'
    )


def test_an_unbreaking_hyphen_prints_as_one_that_the_fonts_have():
    assert text_html("en", (Run("half\u2011orc"),)) == '<span class="nowrap">half-orc</span>'


def test_any_runs_give_whole_markup_and_every_letter():

    chance = random.Random(1)
    pieces = ["DC", " ", " ", "14", "ft.", "(2d6)", "Hit:", ",", "heart", "", "&"]
    for _ in range(500):
        text = tuple(
            chance.choice([Run, Run, Tag])(
                "".join(chance.choices(pieces, k=3)), chance.random() < 0.5
            )
            for _ in range(5)
        )
        printed = "".join(fromstring(f"<p>{text_html('en', text)}</p>").itertext())
        assert printed == "".join(run.text for run in text)


def test_names_are_filed_without_articles_and_by_number():
    names = ["Ape", "Drone 2", "Drone 10", "The Hollow Saint", "An Imp", "The", "Theropod"]
    assert sorted(names[3:] + names[:3], key=filing_key) == names
    names = ["Wight", "Wight, Elder", "Wight, Young", "Wight Lord"]
    assert sorted([*names[2:], *names[:2]], key=filing_key) == names
