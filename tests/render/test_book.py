import pytest

from tests.render.printed import all_letters, long_monster, opened, picture, shows, where
from tests.support import brute, outputs_in, pdf_pages, run, shipped


def named(name, **fields):
    return brute(type_line=fields.pop("kind", "Large beast"), **fields).replace("Brute", name)


BOOK = """\
use "monsters.mon"

book Marsh Things
  author: The Reed Press
  language: de
  challenge: 0-10

  Opening words.

  chapter Weak
    order: challenge
    challenge: 1/4-2

    monster: Zander

    Words after the fish.

  chapter Dead
    type: undead
"""


@pytest.fixture
def marsh(here):
    monsters = [
        named("Adder", challenge="2", source="Reed Lore, page 3"),
        named("Bog Rat", challenge="1/4", source="Reed Lore, page 9"),
        named("Wight", kind="Large undead"),
        named("Heron"),
        named("Zander"),
        named("Titan", challenge="20"),
    ]
    (here / "monsters.mon").write_text("\n".join(monsters))
    (here / "book.mon").write_text(BOOK)
    return here / "build/marsh-things.pdf"


def bookmarks(path):
    with opened(path) as document:
        return {mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc()}


@pytest.mark.parametrize("options", [(), ("--tagged",)])
def test_a_declared_book(marsh, options):
    assert run("build", "book.mon", "--layout", "book", *options).exit_code == 0
    marks = bookmarks(marsh)
    assert list(marks) == [
        *(
            "Contents",
            "Weak",
            "Zander",
            "Bog Rat",
            "Adder",
            "Dead",
            "Wight",
            "Other Monsters",
            "Heron",
        ),
        *("Monsters by Challenge", "Monsters by Type", "Credits"),
    ]
    pages = pdf_pages(marsh)
    assert "Words after the fish." in pages[marks["Zander"]]
    assert "Bog Rat and Adder: Reed Lore" in pages[-1]
    assert f"wight{marks['Wight'] + 1}" in all_letters([marsh])
    with opened(marsh) as document:
        assert (
            document.get_metadata_dict().items()
            >= {"Title": "Marsh Things", "Author": "The Reed Press"}.items()
        )
        assert document.is_tagged() == bool(options)


def test_the_book_file_is_formatted(marsh):
    assert run("fmt", "--check", "book.mon").exit_code == 0


def test_a_folder_gives_an_alphabetical_book_with_links(marsh, here):
    assert run("build", "monsters.mon", "--layout", "book", "--format", "pdf,html").exit_code == 0
    names = list(bookmarks(here / "build/bestiary.pdf"))[1:-3]
    assert names == sorted(names) and len(names) == 6
    assert 'href="#zander">Zander' in (here / "build/bestiary.html").read_text("utf-8")
    with opened(here / "build/bestiary.pdf") as document:
        import pypdfium2

        assert pypdfium2.raw.FPDFPage_GetAnnotCount(document[1]) == 6 + 3


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_tall_block_goes_wide_with_its_type_line_on_the_left(here, paper):
    (here / "a.mon").write_text(long_monster(36))
    run("build", "a.mon", "--layout", "book", "--paper", paper)
    with opened(here / "build/bestiary.pdf") as document:
        (page, first), (last_page, last) = (
            where(document, "Large monstrosity"),
            where(document, "finish35"),
        )
        assert page == last_page and first[2] < 290 < last[0]


@pytest.mark.parametrize("layout", ["handout", "book", "cards"])
def test_pictures(here, layout):
    (here / "a.png").write_bytes(picture("PNG", (200, 0, 0)))
    (here / "b.jpg").write_bytes(picture("JPEG", (0, 0, 200)))
    (here / "c.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><linearGradient id="g"><stop stop-color="#00c800"/>'
        '<stop offset="1" stop-color="#00c900"/></linearGradient><rect width="200" height="200" fill="url(#g)" opacity=".999"/></svg>'
    )
    (here / "a.mon").write_text(
        "".join(named(name[0].upper(), image=name) for name in ("a.png", "b.jpg", "c.svg"))
    )
    assert run("build", "a.mon", "--layout", layout, "--strict").exit_code == 0
    pdfs = outputs_in(here / "build")
    for color in ((200, 0, 0), (0, 0, 200), (0, 200, 0)):
        assert any(shows(path, color) for path in pdfs), color


def test_the_players_see_no_numbers_secrets_or_map(here):
    (here / "map.png").write_bytes(picture("PNG", (200, 0, 0)))
    (here / "a.mon").write_text(
        shipped("reliquary").replace("  challenge:", "  map: map.png\n  challenge:"), "utf-8"
    )
    run("build", "a.mon")
    run("build", "a.mon", "--players")
    players, gm = outputs_in(here / "build")
    (page,) = pdf_pages(players)
    assert "SHELL" in page and "HEART" not in page and not any(map(str.isdigit, page))
    assert (shows(gm, (200, 0, 0)), shows(players, (200, 0, 0))) == (True, False)


def test_each_part_has_a_card_whose_back_meets_its_front(here):
    (here / "a.mon").write_text(shipped("hydra"))
    run("build", "a.mon", "--layout", "cards", "--card", "tarot")
    with opened(here / "build/cards.pdf") as document:
        (page, front), (back_page, _) = (
            where(document, "Turn this card"),
            where(document, "Each loss is"),
        )
        assert (page, back_page) == (0, 1) and front[0] > 306 > where(document, "DESTROYED")[1][2]


@pytest.mark.parametrize("layout", ["handout", "book"])
def test_bleed_lies_outside_the_trimmed_page(here, layout):
    (here / "a.mon").write_text(brute())
    run("build", "a.mon", "--layout", layout, "--paper", "a5", "--bleed")
    with opened(outputs_in(here / "build")[0]) as document:
        left, bottom, right, top = document[0].get_trimbox()
        assert (round(right - left), round(top - bottom)) == (420, 595)
        assert document[0].get_width() == pytest.approx(right - left + 18, abs=0.1)


@pytest.mark.parametrize("layout", ["handout", "block"])
def test_accents_greek_cyrillic_and_italic_notes_print(here, layout):
    source = brute("trait Жало\n  *Δράκος* bites.", ac="12 (15 with *mage armor*)").replace(
        "Brute", "Élan Ångström"
    )
    (here / "a.mon").write_text(source, "utf-8")
    assert run("build", "a.mon", "--layout", layout, "--strict").exit_code == 0
    printed = all_letters(outputs_in(here / "build"))
    assert all(words in printed for words in ("élanångström", "жало", "δράκος", "withmagearmor"))
