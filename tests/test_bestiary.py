"""The shipped monsters are fit to be copied."""

import re

import pytest

from statblock import compile_paths
from statblock.diagnostics.display import as_text
from tests.render.printed import opened
from tests.support import MONSTER_FILES, MONSTERS, SHOWCASE, pdf_pages, run


def test_they_compile_together_without_a_warning():
    result = compile_paths(MONSTERS)
    assert not result.diagnostics, "".join(map(as_text, result.diagnostics))
    assert len(result.monsters) == len(MONSTER_FILES) > 0


def test_they_are_formatted():
    result = run("fmt", "--check", MONSTERS)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("path", MONSTER_FILES, ids=lambda path: path.name)
def test_each_stands_alone_and_says_what_it_shows(path):
    result = compile_paths(path)
    assert (len(result.monsters), result.diagnostics) == (1, [])
    assert path.read_text(encoding="utf-8").startswith("# ")


def fullness(column):
    """A column's height less its largest gap, so that a picture at the foot hides none."""
    gaps = re.findall(rb"\0*", bytes(column.getprojection()[1]))
    return 1 - max(map(len, gaps)) / column.height


@pytest.mark.parametrize(("theme", "least"), [("classic", 0.87), ("tome", 0.9)])
def test_the_showcase_is_a_whole_book_with_full_columns(tmp_path, theme, least):
    result = run(
        "build", SHOWCASE, "--layout", "book", "--theme", theme, "-o", tmp_path, "--strict"
    )
    assert result.exit_code == 0, result.output
    pages = pdf_pages((tmp_path / "bestiary.pdf").read_bytes())
    text = " ".join(pages).lower()
    names = [each.name.lower() for each in compile_paths(MONSTERS).monsters]
    assert len(pages) >= 24 and all(name in text for name in names)
    assert text.count("one square is 5 feet") == 2
    assert "other monsters" not in text and "[[" not in text
    with opened(tmp_path / "bestiary.pdf") as document:
        starts = {mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc()}
        shares = []
        for index in range(starts["Taking Monsters Apart"], starts["Monsters by Challenge"]):
            if len(pages[index]) > 100:  # Not a page that is all picture.
                ink = document[index].render().to_pil().convert("L").point(lambda each: each < 170)
                shares += (fullness(ink.crop((left, 47, left + 260, 749))) for left in (36, 316))
    print(f"{theme}: {len(pages)} pages, {sum(shares) / len(shares):.1%} full")
    assert sum(shares) / len(shares) >= least


def test_each_encounter_is_one_sheet_of_paper(tmp_path):
    result = run(
        "build", MONSTERS / "black-ford.mon", MONSTERS / "aerie.mon", "-o", tmp_path, "--strict"
    )
    assert result.exit_code == 0, result.output
    for name in ("the-black-ford", "the-manticores-aerie"):
        assert len(pdf_pages((tmp_path / f"{name}.pdf").read_bytes())) == 2
