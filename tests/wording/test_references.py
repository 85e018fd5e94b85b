import pytest

from statblock.model.prose import plain_prose
from statblock.render.inline_html import text_html
from statblock.wording.book import word_book
from statblock.wording.compose import printed_lore
from statblock.wording.references import pages_wanted, with_page_numbers
from tests.support import brute, compile_source, run

ADDER = brute().replace("Brute", "Adder")


def lore(written):
    monster = compile_source(brute(f"lore\n  {written}") + ADDER).compiled[0].monster
    return plain_prose(printed_lore(monster, "2014", "imperial"))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It eats [[Adder]] and [[Newt]] [[7]].", "It eats Adder and [[Newt]] [[7]]."),
        ("It eats the [[Adder]] (page {page Adder}).", "It eats the Adder."),
        ("It eats adders (see p. {page Adder}) whole.", "It eats adders whole."),
        ("Worst is [[Adder]], on page {page Adder}. Run.", "Worst is Adder. Run."),
        ("The [[Adder]], on page {page Adder}, is worse.", "The Adder is worse."),
        ("Its prey (page {page Adder}) hides.", "Its prey (see Adder) hides."),
        ("See page {page Adder} for more.", "See Adder for more."),
        ("Its prey is on page {page Adder}.", "Its prey is on the page for Adder."),
        ("Page {page Adder} has more.", "The page for Adder has more."),
        ("Prey: {page Adder}", "Prey: Adder"),
    ],
)
def test_references_read_as_sentences_without_a_book(written, read):
    assert lore(written) == read


def test_a_name_is_known_from_a_used_file():
    result = compile_source('use "prey.mon"\n' + brute("lore\n  [[Adder]]"), prey=ADDER)
    assert plain_prose(result.compiled[0].monster.lore) == "Adder"


def test_a_book_fills_in_pages_and_a_monster_keeps_its_name_from_a_chapter():
    result = compile_source(
        ADDER + "book B\n  chapter Adder\n    On page {page Adder}, or page {page Fen}.\n"
        "  chapter Fen\n    Wet.\n"
    )
    book = word_book(result.books[0].book, [result.compiled[0].monster], "imperial")
    prose = book.chapters[0].contents[0]
    assert [each.anchor for each in book.chapters] == ["chapter--1", "fen", "monsters"]
    assert pages_wanted(prose) == {"adder", "fen"}
    assert plain_prose(with_page_numbers(prose, {"adder": 9, "fen": 4})) == "On page 9, or page 4."
    numbered = with_page_numbers(prose, {"fen": 4})[0].runs
    assert '<span class="nowrap">page 4</span>' in text_html("en", numbered)


@pytest.mark.parametrize("declared", ["", "book Fen\n"])
def test_only_dead_references_get_a_warning(here, declared):
    story = "lore\n  [[7]] [[1d20+5]] [[/r 2d6]] [[Adder]]\n\n  See page {page Addre}."
    (here / "a.mon").write_text(ADDER + brute(story) + declared)
    said = run("build", "a.mon", "--layout", "book", "--format", "html").output
    line = (here / "a.mon").read_text().count("\n") - bool(declared)
    assert said.count("dead-reference") == 1
    assert f"a.mon:{line}:" in said and "Did you mean 'Adder'?" in said


def test_a_monster_that_the_filters_leave_out_is_no_place_in_the_book(here):
    (here / "a.mon").write_text(ADDER + "book Fen\n  type: undead\n\n  See [[Adder]].\n")
    assert "Put it in the book" in run("check", "a.mon").output


@pytest.mark.parametrize("tool", ["foundry", "5etools", "markdown"])
def test_exports_have_no_brackets_and_no_pages(here, tool):
    (here / "a.mon").write_text(ADDER + brute("lore\n  It eats [[Adder]] (page {page Adder})."))
    assert run("export", "a.mon", "--to", tool, "-o", "out").exit_code == 0
    written = (each.read_text("utf-8") for each in (here / "out").rglob("*.*"))
    assert "It eats Adder." in "".join(written)
