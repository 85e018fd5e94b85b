"""Nothing is cut off or leaves its page, in any layout, style or paper size."""

import itertools
from functools import cache

import pytest

from statblock import compile_paths
from statblock.render.options import CARDS
from statblock.wording.compose import with_entry_texts
from tests.importers.corpora import converted_srd, needs_corpora, sample
from tests.render.printed import all_letters, letters, long_monster, opened, outside, text_boxes
from tests.support import outputs_in, run, shipped

EVERY = list(
    itertools.product(
        ["handout", "book", "cards", "block"], ["2014", "2024"], ["letter", "a4", "a5"]
    )
)


@cache
def monsters_in(*sources):
    return compile_paths(sources).monsters


def assert_all_is_printed(sources, folder, layout, style, paper, *options):
    result = run(
        "build",
        *sources,
        "-o",
        folder,
        "--layout",
        layout,
        "--style",
        style,
        "--paper",
        paper,
        *options,
    )
    assert result.exit_code == 0, result.stderr
    pdfs = sorted(folder.glob("*.pdf"))
    printed = all_letters(pdfs)
    for monster in monsters_in(*sources):
        for entry in with_entry_texts(monster, style, "imperial").entries[-1:]:
            assert letters(entry.text)[-12:] in printed, monster.name
    for path in pdfs:
        with opened(path) as document:
            for page in document:
                width, height = page.get_size()
                margin = 0 if layout == "block" else 15
                boxes = text_boxes(page)
                assert not [
                    box
                    for box in boxes
                    if outside(box, margin, margin, width - margin, height - margin)
                ], path
                if layout == "cards":
                    assert_within_cards(
                        boxes, width, height, CARDS["tarot" if "tarot" in options else "poker"]
                    )
    return printed


def assert_within_cards(boxes, width, height, card):
    across, down = int((width - 34) // card[0]), int((height - 34) // card[1])
    left, bottom = (width - across * card[0]) / 2, (height - down * card[1]) / 2
    for box in boxes:
        x, y = (
            left + (box[0] - left) // card[0] * card[0],
            bottom + (box[1] - bottom) // card[1] * card[1],
        )
        assert not outside(box, x + 3, y + 3, x + card[0] - 3, y + card[1] - 3)


@pytest.mark.parametrize(("layout", "style", "paper"), EVERY)
def test_a_monster_three_pages_long(here, layout, style, paper):
    (here / "long.mon").write_text(long_monster(110), "utf-8")
    printed = assert_all_is_printed([here / "long.mon"], here / "out", layout, style, paper)
    assert all(f"finish{number}" in printed for number in range(110))


@pytest.mark.parametrize("options", [("book", "--tagged"), ("cards", "--card", "tarot")], ids=str)
def test_parts_and_one_endless_paragraph(here, options):
    endless = long_monster(1).replace(
        "at some length,", "on and on, " * (120 if "--tagged" in options else 900)
    )
    (here / "a.mon").write_text(shipped("octomammoth") + endless, "utf-8")
    assert_all_is_printed([here / "a.mon"], here / "out", options[0], "2014", "a4", *options[1:])


@pytest.fixture(scope="module")
def srd(tmp_path_factory):
    return outputs_in(converted_srd(tmp_path_factory.mktemp("srd")))


@needs_corpora
@pytest.mark.parametrize(("layout", "style", "paper"), EVERY)
def test_the_whole_srd(srd, here, layout, style, paper):
    # Each of a layout's six looks takes its sixth.
    sources = sample(srd, 6, EVERY.index((layout, style, paper)))
    assert_all_is_printed(sources, here, layout, style, paper)


@needs_corpora
def test_the_srd_book_is_full_and_small(srd, here):
    run("build", *srd, "--layout", "book")
    assert (here / "build/bestiary.pdf").stat().st_size < 2_000_000
    with opened(here / "build/bestiary.pdf") as document:
        starts = {mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc()}
        shares = []
        for index in range(starts["Aboleth"], starts["Monsters by Challenge"]):
            body = [box for box in text_boxes(document[index]) if 40 < box[1] < 745]
            for column in (
                [box for box in body if box[0] < 306],
                [box for box in body if box[0] > 306],
            ):
                shares.append((745 - min((box[1] for box in column), default=745)) / (745 - 43))
    assert sum(shares) / len(shares) >= 0.9
