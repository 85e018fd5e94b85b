"""Real PDFs, and our own books, against the monsters that they were made from."""

import pytest

from statblock import compile_text
from statblock.importers.formats import reader_of
from statblock.importers.lifting.lift import lift
from tests.importers.agreement import disagreements
from tests.importers.corpora import (
    document,
    imported,
    needs_corpora,
    records_of_book,
)
from tests.support import run

pytestmark = needs_corpora
DATABASE = "5e-database/2014"


def compiled(found):
    return [monster for each in found for monster in compile_text(lift(each).text).monsters]


def database():
    return [monster for _, monster in imported(DATABASE)[0]]


def test_the_homebrewery_book_equals_its_source():
    monsters = compiled(records_of_book("GENERATED-homebrewery-two-columns.pdf"))
    # The database has no introductions.
    differing = {
        name: rest
        for name, found in disagreements(monsters, database()).items()
        if (rest := [each for each in found if not each.startswith("introduction")])
    }
    assert len(monsters) == 69
    # The file is a selection of pages, and lacks the second page of each of these.
    assert differing == {
        "Ancient Brass Dragon": [
            "entries: [] != ['legendary action: wing attack costs 2 actions']"
        ],
        "Mummy Lord": [
            "entries: [] != ['legendary action: blinding dust', "
            "'legendary action: blasphemous word costs 2 actions', "
            "'legendary action: channel negative energy costs 2 actions', "
            "'legendary action: whirlwind of sand costs 2 actions']"
        ],
    }


@pytest.mark.parametrize(("name", "fewest"), [("lazygm-monster-builder", 7), ("cc-srd5", 317)])
def test_a_book_has_the_monsters_of_its_web_page(name, fewest):
    found = records_of_book(f"{name}.pdf")
    assert len(found) >= fewest
    assert disagreements(found, records_of_book(f"{name}.html")) == {}


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_our_own_book_comes_back(style, tmp_path):
    (source := tmp_path / "srd.mon").write_text(
        "\n".join(lift(record).text for record, _ in imported(DATABASE)[0]), "utf-8"
    )
    run("build", source, "--layout", "book", "--style", style, "-o", tmp_path / "out")
    (book,) = (tmp_path / "out").glob("*.pdf")
    monsters = compiled(reader_of("pdf").read(document(book.read_bytes())))
    assert len(monsters) == len(database())
    assert disagreements(database(), monsters, style) == {}
