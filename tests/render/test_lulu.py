"""The files for Lulu, measured as the printer would. A page has 9 points of bleed all round."""

import re

import pypdfium2.raw as pdfium
import pytest
from PIL import Image

from statblock.model.prose import Run
from statblock.render.options import BUILT_IN_THEMES, RenderOptions, Theme
from statblock.render.print_cover import cover_pdf
from statblock.render.printers import WrapAround, binding_for
from tests.render.printed import letters, long_monster, opened, outside, text_boxes, where
from tests.support import brute, run

INTERIOR, COVER = "build/fens-interior.pdf", "build/fens-cover.pdf"


def book(chapters, fields=""):
    head = f"book Fens\n  author: Ada Reed\n  blurb: Mind your step.\n{fields}"
    return head + "".join(
        f"  chapter Mire {number}\n    See [[Brute]] and [this](https://example.com).\n"
        for number in range(chapters)
    )


def build(here, text, *flags):
    (here / "a.mon").write_text(text)
    return run("build", "a.mon", "--print", "lulu", "--all-warnings", *flags)


def assert_in_the_safe_area(document, width, height, gutter):
    for index, page in enumerate(document):
        left, bottom, right, top = page.get_trimbox()
        assert (right - left, top - bottom) == pytest.approx((width, height), abs=0.01)
        assert page.get_size() == pytest.approx((width + 18, height + 18), abs=0.01)
        left, right = (left + gutter, right) if index % 2 == 0 else (left, right - gutter)
        safe = (left + 36, bottom + 36, right - 36, top - 36)
        assert not [box for box in text_boxes(page) if outside(box, *safe)], index + 1


@pytest.mark.parametrize(
    ("paper", "theme", "width", "height"),
    [("letter", "tome", 612, 792), ("6x9", "classic", 432, 648)],
)
def test_a_book_that_keeps_every_rule(here, paper, theme, width, height):
    result = build(here, long_monster(40) + book(16), "--paper", paper, "--theme", theme)
    assert "Wrote 2 files to build: no mistakes." in result.output
    with opened(here / INTERIOR) as document:
        pages = len(document)
        assert pages >= 32 and pages % 2 == 0
        assert_in_the_safe_area(document, width, height, gutter=14.4)
        assert not any(pdfium.FPDFPage_GetAnnotCount(page) for page in document)
        openings = [
            each.get_dest().get_index() for each in document.get_toc() if "Mire" in each.get_title()
        ]
        assert len(openings) == 16 and all(index % 2 == 0 for index in openings)
        assert not any(
            "mindyourstep" in letters(it.get_textpage().get_text_range()) for it in document
        )
    with opened(here / COVER) as document:
        (page,) = document
        spine = 72 * (pages / 444 + 0.06)
        assert page.get_size() == pytest.approx((2 * width + spine + 18, height + 18), abs=0.01)
        start = page.get_mediabox()[0]
        assert where(document, "Mind your step")[1][2] < start + 9 + width - 36
        assert where(document, "Reed")[1][0] > start + 9 + width + spine + 36


@pytest.mark.parametrize(
    ("pages", "inches"), [(32, 0.2), (150, 0.2), (152, 0.5), (400, 0.5), (402, 0.625), (602, 0.75)]
)
def test_gutters(pages, inches):
    assert binding_for(pages) == pytest.approx(72 * inches)


def test_a_long_book_is_set_again_with_a_wider_gutter(here):
    assert "no mistakes" in build(here, brute() + book(76), "--paper", "6x9").output
    with opened(here / INTERIOR) as document:
        assert len(document) > 150
        assert_in_the_safe_area(document, 432, 648, gutter=36)


def wrap_around(pages, theme="classic", title="Fens", blurb="Mind your step."):
    cover = WrapAround(title, "", "Ada Reed", (Run(blurb),), None, None, "en", pages)
    return opened(
        cover_pdf(
            cover,
            RenderOptions("2014", "imperial", "6x9", Theme(theme), in_a_book=True, printer="lulu"),
        )
    )


@pytest.mark.parametrize(
    ("pages", "spine", "clear"), [(80, 17.29, None), (82, 17.62, 4), (444, 76.32, 9)]
)
def test_the_spine_has_text_only_above_80_pages(pages, spine, clear):
    with wrap_around(pages) as document:
        page = document[0]
        assert page.get_size() == pytest.approx((882 + spine, 666), abs=0.01)
        left, bottom, _, top = page.get_mediabox()
        fold = left + 441
        words = page.get_textpage().get_text_bounded(fold - 20, bottom, fold + spine + 20, top)
        assert letters(words) == ("fensadareed" if clear else "")
        for box in text_boxes(page):
            if fold - 20 < box[0] < fold + spine + 20:
                assert not outside(box, fold + clear, bottom + 45, fold + spine - clear, top - 45)


@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
def test_a_long_title_and_blurb_are_set_whole_in_the_safe_area(theme):
    title, blurb = "The Extraordinarily Long Compendium of Abominations", "Mind your step. " * 80
    with wrap_around(40, theme, title, blurb + "Farewell") as document:
        (page,) = document
        words = page.get_textpage().get_text_range().lower().split()
        assert {"extraordinarily", "abominations", "farewell"} <= set(words)
        left, bottom, right, top = page.get_trimbox()
        safe = (left + 36, bottom + 36, right - 36, top - 36)
        assert not any(outside(box, *safe) for box in text_boxes(page))


def warned(result, line, words):
    return any(it.startswith(f"a.mon:{line}:") and words in it for it in result.output.splitlines())


def test_each_broken_rule_is_reported_at_its_line_even_from_the_cache(here):
    Image.new("RGB", (600, 900), "navy").save(here / "a.png")
    (here / "a.css").write_text(".block h1 { position: relative; left: -35pt }")
    text = book(1, "  cover: a.png\n") + brute()
    for _ in range(2):
        result = build(here, text, "--paper", "6x9.5", "--theme", "a.css")
        assert result.exit_code == 0
        assert warned(result, 1, "must have 32 to 800")
        assert warned(result, 1, "no books of the size 6x9.5")
        # It must fill 9.75 inches with 900 pixels.
        assert warned(result, 4, "'a.png' prints 6.5 inches wide, at 92 pixels an inch")
        assert "at least 1,950 pixels wide" in result.output
        assert warned(result, 7, "within 1/2 inch of the edge")


def test_a_blurb_that_cannot_fit_is_reported(here):
    result = build(here, book(1).replace("Mind your step.", "Mind your step. " * 500) + brute())
    assert warned(result, 1, "on the cover, is within 1/2 inch")


def test_the_setting_makes_both_files_beside_the_screens_book(here):
    (here / "a.mon").write_text(brute() + book(1))
    (here / "statblock.toml").write_text(
        'version = 1\n[[outputs]]\nlayout = "book"\n[[outputs]]\nprint = "Lulu"\npaper = "6x9"\n'
    )
    names = ["fens-cover.pdf", "fens-interior.pdf", "fens.pdf"]
    for flags in ((), ("--print", "lulu")):
        assert run("build", *flags).exit_code == 0
        assert sorted(path.name for path in here.glob("build/*.pdf")) == names
        with opened(here / INTERIOR) as document:
            assert document[0].get_size() == pytest.approx((450, 666), abs=0.01)


def test_only_a_books_pdf_is_for_a_printer(here):
    for flags in (("--layout", "cards"), ("--format", "html")):
        result = build(here, brute(), *flags)
        assert result.exit_code == 2 and "--print is for books" in result.output


def test_a_copy_of_the_width_advised_is_fine_enough(here):
    Image.new("RGB", (200, 100), "navy").save(here / "a.png")
    advised = int(
        re.search(r"at least ([\d,]+) pixels", build(here, brute(image="a.png")).output)[1].replace(
            ",", ""
        )
    )
    Image.new("RGB", (advised, advised // 2), "navy").save(here / "a.png")
    assert "coarse" not in build(here, brute(image="a.png")).output
