import pytest

from statblock.model.prose import plain_prose
from statblock.pipeline import compile_files
from statblock.project.files import DiskSources
from statblock.wording.book import word_book
from statblock.wording.compose import printed_lore
from statblock.wording.passages import chapter_passages
from tests.support import ROOT, brute, compile_source

CHAPTERS = "  chapter Credits\n    Thanks.\n  chapter Fen\n    monster: Brute\n"


def printed(fields="", chapters="", source=None):
    head = "".join(f"  {line}\n" for line in fields.split("\n"))
    result = compile_source(f"{brute(source=source)}book B\n{head}\n{chapters}")
    assert not result.diagnostics
    return word_book(result.books[0].book, [result.compiled[0].monster], "imperial")


def order(book):
    return [each if type(each) is str else each.title for each in book.sections]


def words(book):
    prose = [book.copyright] * ("copyright" in book.sections)
    prose += (it for each in book.sections if type(each) is not str for it in each.contents)
    return "\n".join(plain_prose(each) for each in prose if type(each) is tuple)


def test_a_chapter_replaces_a_section_only_if_sections_are_stated():
    usual = printed("", CHAPTERS)
    assert order(usual) == ["title", "contents", "Credits", "Fen", "indexes", "Credits"]
    stated = printed("sections: chapters, credits, contents", CHAPTERS)
    assert order(stated) == ["Fen", "Credits", "contents"]
    assert words(stated) == "Thanks."


def test_the_copyright_has_a_page_or_else_a_line_of_the_credits():
    assert order(printed("copyright: © Reed"))[:3] == ["title", "copyright", "contents"]
    assert "Copyright: © Reed" in words(printed("copyright: © Reed\nsections: chapters, credits"))


def test_credits_with_nothing_to_say_are_left_out():
    assert "Made with statblock" in words(printed())
    assert order(printed("made with: no"))[-1] == "indexes"


@pytest.mark.parametrize(
    ("source", "editions"),
    [
        ("System Reference Document 5.1, page 3", ["5.1"]),
        ("SRD 5.2", ["5.2"]),
        ("srd-2024; 5e SRD", ["5.1", "5.2"]),
        ("System Reference Document 5.2.1", ["5.2.1"]),
        ("D&D 5e SRD 5.2", ["5.2"]),
        ("SRD", ["5.1"]),
        ("3.5 SRD", []),
        ("Pathfinder SRD", []),
        ("Reed Lore", []),
    ],
)
def test_each_srd_that_is_used_has_its_statement(source, editions):
    said = words(printed(source=source))
    assert [it for it in ("5.1", "5.2", "5.2.1") if f"The SRD {it} is licensed" in said] == editions


@pytest.mark.parametrize("sections", ["chapters", "copyright, chapters", "chapters, credits"])
def test_the_statement_survives_any_sections(sections):
    said = words(printed(f"sections: {sections}", CHAPTERS, source="SRD 5.1"))
    manual = " ".join((ROOT / "docs/licences.md").read_text("utf-8").split())
    (statement,) = [line for line in said.split("\n") if "SRD 5.1 is licensed" in line]
    assert statement.replace("“", '"').replace("”", '"') in manual


def test_a_book_that_opens_with_lore():

    result = compile_files([ROOT / "tests/cases/books/marsh.mon"], DiskSources())
    book = word_book(result.books[0].book, [each.monster for each in result.compiled], "imperial")
    passages = chapter_passages(
        book, book.chapters[0], lambda each: printed_lore(each, "2014", "imperial")
    )
    assert [(each.kind, each.anchor) for each in passages] == [
        ("chapter", "the-marsh"),
        *((kind, "") for kind in ("prose", "sidebar", "picture", "break")),
        ("lore_title", "marsh-drake"),
        *((kind, "") for kind in ("picture", "lore", "picture", "secrets", "block")),
    ]
    assert "Art: Own work" in words(book)
