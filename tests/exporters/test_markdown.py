"""Homebrewery, GM Binder and plain Markdown, which share their writing."""

import html
import re

import pytest

from statblock import compile_paths
from statblock.exporters.markdown_text import ON_A_PAGE
from statblock.model.prose import Run, plain_prose
from tests.exporters.round_trip import AWKWARD, entry_words, numbers, there_and_back
from tests.importers.corpora import converted_srd, needs_corpora
from tests.support import MONSTERS, brute, run

escaped, inline = ON_A_PAGE.escaped, ON_A_PAGE.inline
TARGETS = ("homebrewery", "gmbinder", "markdown")
every_target = pytest.mark.parametrize("target", TARGETS)
in_a_style = pytest.mark.parametrize(
    ("target", "style"), [("homebrewery", "2014"), ("gmbinder", "2024"), ("markdown", "2014")]
)
PAGE_BREAKS = {"homebrewery": "\n\\page\n", "gmbinder": "\n\\pagebreak\n"}
WIDE = {"homebrewery": "{{monster,frame,wide\n", "gmbinder": "___\n___\n>"}


def written(folder, source):
    (folder / "in.mon").write_text(source, encoding="utf-8")
    return folder / "in.mon"


def exported(folder, source, target):
    result = run("export", written(folder, source), "--to", target, "-o", folder / "out")
    assert result.exit_code == 0, result.output
    (file,) = (folder / "out").iterdir()
    return file.read_text(encoding="utf-8")


def assert_round_trip(source, target, folder, style="2014"):
    for sent, back in there_and_back([source], target, folder, style):
        assert numbers(back) == numbers(sent), sent.name
        assert entry_words(back, style, True) == entry_words(sent, style, True), sent.name


@in_a_style
def test_the_bestiary_comes_back(tmp_path, target, style):
    assert_round_trip(MONSTERS, target, tmp_path, style)


@pytest.fixture(scope="module")
def srd(tmp_path_factory):
    return converted_srd(tmp_path_factory.mktemp("srd"), every=4)


@needs_corpora
@in_a_style
def test_the_srd_comes_back(tmp_path, srd, target, style):
    assert_round_trip(srd, target, tmp_path, style)


@every_target
def test_awkward_words_stay_text(tmp_path, target):
    assert_round_trip(written(tmp_path, AWKWARD), target, tmp_path)
    (sent,) = compile_paths(tmp_path / "in.mon").monsters
    (back,) = compile_paths(tmp_path / "back").monsters
    assert (back.entries[0].name, back.entries[0].text) == (
        sent.entries[0].name,
        sent.entries[0].text,
    )
    text = next((tmp_path / "out").iterdir()).read_text(encoding="utf-8")
    assert not re.search(r"<|\{\{(?!monster)|\{@|a ?\| ?b|(?<!\\)\*[cx]", text)
    assert f"## {sent.name}\n" in html.unescape(text.replace("\\*", "*"))


@pytest.mark.parametrize(
    "words", [r"\page", "a :: b", "$[x]", "^up^", "_a_", "# a", "- a", "1. a", "&lt;", "`a`", ":"]
)
def test_markup_is_spelled_out(words):
    assert escaped(words) != words
    assert html.unescape(escaped(words)) == words


def test_emphasis_closes_wherever_it_stands():
    assert inline((Run("Hit: ", italic=True), Run("5"))) == "*Hit:* 5"
    assert inline((Run("Hit:", italic=True), Run("5"))) == "<em>Hit:</em>5"


@every_target
def test_statistics_are_the_sources_and_no_section_is_empty(tmp_path, target):
    source = brute(hit_points="77", damage_immunities="fire", damage_vulnerabilities="cold")
    text = exported(tmp_path, source, target).replace(" ::", "")
    for line in ("Hit Points** 77", "Immunities** fire", "Vulnerabilities** cold"):
        assert f"{line}\n" in text
    assert "###" not in text
    assert "Resistances" not in text


@every_target
def test_later_paragraphs_stay_with_their_entry(tmp_path, target):
    source = brute("action Howl\n  It howls.\n\n  **Echo.** It rings.\n\n  A brute is loud.")
    assert_round_trip(written(tmp_path, source), target, tmp_path)


@every_target
def test_a_picture_is_a_file_beside_the_text(tmp_path, target):
    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    source = written(tmp_path, brute(image="a.svg"))
    result = run("export", source, "--to", target, "-o", tmp_path / "out")
    assert "cannot hold" not in result.output
    assert "1 monster to 2 files" in result.output


@pytest.mark.parametrize("target", PAGE_BREAKS)
@pytest.mark.parametrize(("entries", "frames", "breaks"), [(1, 0, 0), (14, 1, 0), (40, 2, 2)])
def test_long_blocks_go_wide_and_then_overleaf(tmp_path, target, entries, frames, breaks):
    source = brute("".join(f"action Roar {n}\n  {'It roars. ' * 18}\n" for n in range(entries)))
    text = exported(tmp_path, source, target)
    assert (text.count(WIDE[target]), text.count(PAGE_BREAKS[target])) == (frames, breaks)
    assert_round_trip(tmp_path / "in.mon", target, tmp_path)


def table(rows, words):
    return "\n".join(["  | d100 | Omen |", *(f"  | {n} | {words} {n} |" for n in range(rows))])


OMEN = "The wells of the valley run dry and the crows gather on every roof of house"
LONG = {
    "table": f"trait Omens\n  Roll.\n\n{table(20, OMEN * 2)}",
    "long table": f"trait Omens\n  Roll.\n\n{table(100, OMEN)}",
    "table in lore": f"lore\n{table(100, OMEN)}",
    "list": "trait Omens\n  Pick.\n\n" + "".join(f"  - {OMEN} {n}\n" for n in range(100)),
    "paragraphs": "trait Omens\n" + "".join(f"  {OMEN * 3} {n}.\n\n" for n in range(60)),
    "list in lore": "lore\n" + "".join(f"  - {OMEN} {n}\n" for n in range(100)),
}


@pytest.mark.parametrize("kind", LONG)
def test_a_long_table_list_or_entry_is_divided_and_whole(tmp_path, kind):
    text = exported(tmp_path, brute(LONG[kind]), "homebrewery")
    numbered = re.compile(r"house (\d+)")
    assert numbered.findall(text) == numbered.findall(LONG[kind])
    # A column has 65 lines of some 58 letters, and a table cannot go on in the next.
    for page in text.split("\\page"):
        assert page.count(OMEN) <= 2 * 65 * 58 / len(OMEN)
    for each in re.findall(r"(?m)(?:^\|.*\n)+", text):
        assert each.count(OMEN) <= 30
        assert OMEN not in each or each.startswith("| d100 | Omen |")
    [(_, back)] = there_and_back([tmp_path / "in.mon"], "homebrewery", tmp_path)
    prose = (*(each for entry in back.entries for each in entry.prose), *back.lore)
    assert numbered.findall(plain_prose(prose)) == numbered.findall(LONG[kind])


def test_a_block_that_fits_a_page_is_one_frame(tmp_path):
    # In a browser, this takes nine tenths of a page.
    source = brute("".join(f"action Roar {n}\n  {'It roars. ' * 18}\n" for n in range(26)))
    assert exported(tmp_path, source, "homebrewery").count("{{monster") == 1


def test_small_blocks_share_a_page_in_stated_columns(tmp_path):
    source = "\n".join(brute().replace("Brute", f"Brute {n}") for n in range(6))
    columns = exported(tmp_path, source, "homebrewery").split("\n\\column\n")
    assert [each.count("{{monster,frame\n") for each in columns] == [3, 3]


def test_a_paragraph_taller_than_a_page_is_reported(tmp_path):
    source = written(tmp_path, brute(f"trait Omens\n  {OMEN * 120}."))
    result = run("export", source, "--to", "homebrewery", "-o", tmp_path / "out")
    assert "taller than a page" in " ".join(result.output.split())


@needs_corpora
def test_the_srd_fills_its_pages(tmp_path, srd):
    run("export", srd, "--to", "homebrewery", "-o", tmp_path)
    text = (tmp_path / "bestiary.md").read_text(encoding="utf-8")
    assert text.count("\n\\page\n") < 165
    # Only a vampire is taller than a page.
    assert text.count("{{monster") - text.count("\n## ") <= 1
