"""An encounter in a book: as a PDF, in a browser, and in the exports that follow a book."""

import re
from pathlib import Path

import pytest

from tests.render.encounters import FIGHT, RAT, RED, built, text_of, write_fight
from tests.render.printed import opened, shows, where
from tests.support import run

pytestmark = pytest.mark.usefixtures("here")
BOOK = """use "fight.mon"

book Tome
  chapter Places
    Begin at [[The Pit]], on page {page The Pit}.

    encounter: the pit

  chapter Beasts
    monster: Ogre
"""


def write_book(text=BOOK, fight=FIGHT):
    write_fight(f"{fight}\n    ## Tactics\n\n    They wait.\n")
    Path("book.mon").write_text(text, encoding="utf-8")


def book_built(*flags):
    return built("--layout", "book", "--strict", *flags, source="book.mon")


def test_it_is_a_place_in_the_book_that_leads_to_its_blocks():
    write_book()
    book_built()
    text = text_of("tome.pdf")
    with opened("build/tome.pdf") as document:
        marks = {
            it.get_title(): (it.level, it.get_dest().get_index() + 1) for it in document.get_toc()
        }
        assert where(document, "One square is")[0] == where(document, "XP budgets")[0]
    assert list(marks)[1:7] == ["Places", "The Pit", "Tactics", "Bog Rat", "Beasts", "Ogre"]
    assert [marks[each][0] for each in ("The Pit", "Tactics", "Bog Rat")] == [1, 2, 1]
    assert f"Begin at The Pit, on page {marks['The Pit'][1]}." in text
    assert f"Ogre (page {marks['Ogre'][1]})" in text
    assert f"Bog Rat 4–5 (page {marks['Bog Rat'][1]})" in text
    assert text.count("It gnaws a boot.") == text.count("It roars at length.") == 1
    assert "(2,050 XP)" in text and shows(Path("build/tome.pdf"), RED)


def test_in_a_browser_it_has_links_and_no_pages():
    write_book()
    book_built("--format", "html", "--units", "metric")
    html = Path("build/tome.html").read_text("utf-8")
    assert html.count('href="#the-pit"') == 2 and html.count('id="the-pit"') == 1
    assert re.search(r'href="#bog-rat">Bog Rat</a> 1–3</td>', html)
    assert 'class="battle-map"' in html and "1.5 meters" in re.sub("<[^>]*>", "", html)


def test_with_no_book_declared_it_is_printed_with_its_blocks_and_their_licence():
    write_fight(FIGHT.replace("    party", "    source: My Notes\n    party"))
    built("--layout", "book")
    text = text_of("bestiary.pdf")
    assert "It roars at length." in text and "geese" not in text
    assert "The Pit: My Notes" in text and "System Reference Document 5.1" in text


def test_another_monster_of_the_same_name_is_not_taken_for_its_own():
    write_book(
        BOOK.replace("    monster: Ogre\n", "    monster: Bog Rat\n") + RAT.replace("boot", "hat")
    )
    book_built("--format", "html")
    html = Path("build/tome.html").read_text("utf-8")
    assert "It gnaws a hat." in html and "It gnaws a boot." in html
    assert 'href="#bog-rat-the-pit">Bog Rat (The Pit)</a> 1–3' in html


def test_an_unknown_name_gets_the_choices_and_a_dead_reference_its_line():
    write_book(
        BOOK.replace("encounter: the pit", "encounter: Marsh"), f"{FIGHT}Mind the [[Yeti]].\n"
    )
    result = run("build", "book.mon", "--layout", "book", "--format", "html")
    assert result.exit_code == 1 and "The encounters are: The Pit." in result.output
    assert re.search(r"fight.mon:10:\d+: warning\[dead-reference\]", result.output)


@pytest.mark.parametrize("target", ["homebrewery", "gmbinder", "markdown"])
def test_an_export_that_follows_the_book_has_the_fight_its_gridded_map_and_its_blocks(target):
    write_book()
    result = run("export", "book.mon", "--to", target, "-o", "out")
    assert result.exit_code == 0 and "cannot hold an encounter" not in result.output
    text = "".join(each.read_text("utf-8") for each in Path("out").glob("*.md"))
    for words in ("## The Pit", "**BR** Bog Rat 4–5 | 3 | A3", "20 feet deep", "It gnaws a boot."):
        assert words in text
    (drawing,) = Path("out").glob("*.svg")
    assert drawing.name in text and "data:image/png" in drawing.read_text("utf-8")
    assert ">BR</text>" in drawing.read_text("utf-8")


def test_another_export_names_the_encounters_that_it_leaves_out():
    write_fight()
    result = run("export", "fight.mon", "monsters.mon", "--to", "csv", "-o", "out")
    assert result.exit_code == 0 and "The Pit: csv cannot hold an encounter." in result.output
