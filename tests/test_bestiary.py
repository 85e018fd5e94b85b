"""The shipped monsters are fit to be copied."""

import pytest

from statblock import compile_paths
from statblock.diagnostics.display import as_text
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


def test_the_showcase_is_a_whole_book(tmp_path):
    result = run(
        "build", SHOWCASE, "--layout", "book", "--theme", "tome", "-o", tmp_path, "--strict"
    )
    assert result.exit_code == 0, result.output
    pages = pdf_pages((tmp_path / "bestiary.pdf").read_bytes())
    text = " ".join(pages).lower()
    assert len(pages) >= 24
    assert [
        each.name for each in compile_paths(MONSTERS).monsters if each.name.lower() not in text
    ] == []
    assert "other monsters" not in text and "[[" not in text
