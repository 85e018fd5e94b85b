"""What each built-in theme prints with: its fonts, its colors and its paper."""

import re
from pathlib import Path

import pypdfium2.raw as pdfium
import pytest
from PIL import ImageColor

from statblock.render.options import BUILT_IN_THEMES
from tests.render.printed import all_letters, letters, long_monster, opened
from tests.support import ROOT, brute, run

MARSH = ROOT / "tests/cases/books/marsh.mon"
PLAIN_FAMILIES = {"alegreyasans", "sourceserifpro"}
TOME_FAMILIES = {"spectral", "marcellus", "cinzel"}


def built(source, theme, *options):
    result = run("build", source, "--theme", theme, "-o", "out", "--strict", *options)
    assert result.exit_code == 0, result.stderr
    return next(each for each in Path("out").iterdir() if each.suffix in (".pdf", ".html"))


def written(text):
    Path("a.mon").write_text(text, encoding="utf-8")
    return "a.mon"


def families_in(path):
    found = set()
    with opened(path) as document:
        for page in document:
            for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
                name = text.get_font().get_base_name().split("+")[-1]
                found.add(letters(name.split("-")[0]))
    return found


@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
def test_a_theme_prints_every_kind_of_prose_in_its_own_fonts(here, theme):
    book = built(MARSH, theme, "--layout", "book")
    printed = all_letters([book])
    for words in ("Getting There", "Something splashes", "Five Players", "afraid of geese", "The marsh at dusk"):  # fmt: skip
        assert letters(words) in printed
    assert families_in(book) - PLAIN_FAMILIES == (TOME_FAMILIES if theme == "tome" else set())


@pytest.mark.parametrize(("theme", "faces"), [("classic", 5), ("tome", 11)])
def test_a_web_page_carries_only_the_faces_of_its_theme(here, theme, faces):
    page = built(written(brute()), theme, "--format", "html")
    assert page.read_text(encoding="utf-8").count("@font-face") == faces


def test_letters_that_the_faces_of_tome_lack_come_from_our_others(here):
    source = brute("lore\n  Λύκος Волк\n").replace("Brute", "Brute Λύκος Волк")
    book = built(written(source), "tome", "--layout", "book")
    assert families_in(book) <= PLAIN_FAMILIES | TOME_FAMILIES
    assert letters("Brute Λύκος Волк") in all_letters([book])


def test_the_contents_finds_a_font_for_letters_that_no_earlier_page_has(here):
    source = brute() + "book Beasts\n  chapter Λύκοι\n    monster: Brute\n"
    with opened(built(written(source), "tome", "--layout", "book")) as document:
        contents = document[1].get_textpage().get_text_range()
    assert "Contents" in contents
    assert "Λύκοι" in contents


@pytest.mark.parametrize("theme", ["classic", "tome"])
def test_a_long_title_fits_the_title_page_of_a_pocket_book(here, theme):
    title = "The Incomprehensible Compendium of Wolves and Other Unmentionables"
    source = f"{brute()}book {title}\n  subtitle: A bestiary\n  author: The Reed Press\n"
    with opened(built(written(source), theme, "--layout", "book", "--paper", "4.25x6.87")) as book:
        assert "incomprehensible" in book[0].get_textpage().get_text_range().lower()


def test_the_paper_of_tome_is_stored_once(here):
    def measured(monsters):
        source = "\n".join(long_monster(14, f"Brute {number}") for number in range(monsters))
        book = built(written(source), "tome", "--layout", "book")
        with opened(book) as document:
            return len(document), book.stat().st_size

    (few, small), (many, large) = measured(2), measured(14)
    assert many >= few + 5
    # The fibers alone take more than this.
    assert (large - small) / (many - few) < 8000


def luminance(color):
    shares = (each / 255 for each in ImageColor.getrgb(color))
    linear = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares)
    return sum(weight * it for weight, it in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize(
    ("texts", "grounds"),
    [("ink faint pine jade rust", "paper edge vellum sage mist cream clay"), ("vellum bright", "pine night"), ("vellum", "rust")],
)  # fmt: skip
def test_the_text_of_tome_has_the_contrast_that_wcag_asks(texts, grounds):
    palette = (ROOT / "templates/themes/tome/colors.css").read_text(encoding="utf-8")
    colors = dict(re.findall(r'set (\w+) = "(#\w+)"', palette))
    for text in texts.split():
        for ground in grounds.split():
            dark, light = sorted(luminance(colors[each]) + 0.05 for each in (text, ground))
            assert light / dark >= 4.5, (text, ground)
