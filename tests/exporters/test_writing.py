"""Headings, boxes, links, breaks, pictures, secrets and chapters in each format."""

import json
import re
import shutil
import textwrap

import pytest
from PIL import Image

from statblock.exporters.formats import FORMATS, exporter_of
from statblock.exporters.portable import portable
from statblock.wording import left_out
from tests.exporters.test_five_e_tools import schema_errors
from tests.importers.corpora import needs_corpora
from tests.support import ART, ROOT, brute, compiled, run

LORE = """\
## Head

> Said.

See [the map](https://a.example/m_(1)?b="c").\\
Next line.

---

| a | b |
|:-:|--:|
| c | d |

sidebar: Aside
  Within.
"""
ADDRESS = "https://a.example/m_%281%29?b=%22c%22"


def export(target, lore="", body="", **fields):
    monster = compiled(brute(f"lore\n{textwrap.indent(lore or 'Old.', '  ')}\n{body}", **fields))
    return exporter_of(target).export([portable(monster, "2014")], "B")


def text_of(exported):
    return next(iter(exported.files.values())).decode()


@pytest.mark.parametrize(
    ("target", "forms"),
    [
        ("homebrewery", ["{{descriptive\nSaid.\n\n}}", "{{note\n##### Aside\n\nWithin.", "<hr "]),
        ("gmbinder", ["<div class='descriptive'>\n\nSaid.", "> ##### Aside\n>\n> Within.", "<hr "]),
        ("markdown", ["\n> Said.\n", "> ##### Aside\n>\n> Within.", "\n\n---\n\n"]),
    ],
)
def test_each_dialect_has_its_own_forms(target, forms):
    text = text_of(export(target, LORE))
    shared = ["\n#### Head\n", f"[the map]({ADDRESS}).<br>Next line.", "| :---: | ---: |"]
    assert [each for each in (*shared, *forms) if each not in text] == []


def test_five_e_tools_has_insets():
    (section,) = json.loads(text_of(export("5etools", LORE)))["monsterFluff"][0]["entries"]
    table = {"colLabels": ["a", "b"], "colStyles": ["text-center", "text-right"]}
    assert section["name"] == "Head"
    assert section["entries"] == [
        {"type": "insetReadaloud", "entries": ["Said."]},
        f"See {{@link the map|{ADDRESS}}}.",
        "Next line.",
        {"type": "hr"},
        {"type": "table", **table, "rows": [["c", "d"]]},
        {"type": "inset", "name": "Aside", "entries": ["Within."]},
    ]


@needs_corpora
def test_the_insets_pass_the_schema():
    assert schema_errors(json.loads(text_of(export("5etools", f"{LORE}\n### Last")))) == []


def test_foundry_has_html_and_a_secret_block():
    actor = json.loads(text_of(export("foundry", LORE, "secrets\n  Geese.")))
    biography = actor["system"]["details"]["biography"]
    shown, secret = biography["value"].split('<section class="secret"')
    assert shown.startswith('<h2>Head</h2><blockquote class="fvtt narrative"><p>Said.</p>')
    assert f'<a href="{ADDRESS}">the map</a>.<br>Next line.</p><hr>' in shown
    assert '<td style="text-align: right">d</td>' in shown
    assert shown.endswith("<h4>Aside</h4><p>Within.</p></aside>")
    assert secret.endswith("<p>Geese.</p></section>")
    assert json.dumps(actor).count("Geese") == 1


def test_five_e_tools_is_given_no_secrets():
    exported = export("5etools", body="secrets\n  Geese.")
    assert "Geese" not in text_of(exported)
    assert exported.left_out == [("Brute", left_out.SECRETS)]


@pytest.mark.parametrize("target", sorted(FORMATS.keys() - {"csv"}))
def test_every_word_arrives_and_no_page_is_left_unknown(target):
    picture = f"picture: {min(ART)}\n  caption: Dusk\n  credit: Painter"
    text = text_of(export(target, f"{LORE}\nAsk the hag (page {{page Hag}}).\n\n{picture}"))
    words = ("Head", "Said", ADDRESS, "Next line", "Aside", "Within", "Dusk", "Painter", "the hag.")
    assert [each for each in words if each not in text] == []


def pages_of(lore):
    return text_of(export("homebrewery", lore)).split("\\page")


def test_breaks_are_written_once():
    pages = pages_of("A.\n\nbreak: page\n\nbreak: page\n\nB.\n\nbreak: column\n\nC.\n\nD.\n\nE.")
    assert pages[1:] == ["\n\nB.\n\n\\column\n\nC.\n\nD.\n\nE.\n"]


def test_a_break_in_the_second_column_turns_the_page():
    assert pages_of("A.\n\nbreak: column\n\nB.\n\nbreak: column\n\nC.")[1:] == ["\n\nC.\n"]


def test_a_spread_begins_on_an_even_page():
    pages = pages_of("A.\n\nbreak: spread\n\nB.\n\nbreak: spread\n\nC.")
    assert [each.strip() for each in pages[1:]] == ["B.", "", "C."]


def test_line_breaks_and_boxes_count_towards_a_page():
    # A column holds 924 pixels. Thirty lines of a box take 540, so four boxes take four columns.
    box = "sidebar: T\n" + "  a\\\n" * 29 + "  a\n\n"
    assert [page.count("{{note") for page in pages_of(f"A.\n\nbreak: page\n\n{box * 4}")] == [
        0,
        2,
        2,
    ]


def test_a_sidebar_taller_than_a_column_is_divided_and_whole():
    text = "".join(pages_of("sidebar: T\n" + "".join(f"  Line {n}.\n\n" for n in range(100))))
    assert text.count("{{note") == 3
    assert re.findall(r"Line (\d+)", text) == list(map(str, range(100)))


def test_a_last_heading_is_kept():
    assert pages_of("A.\n\n## B\n### C")[0].endswith("#### B\n\n##### C\n")


@pytest.mark.parametrize(("width", "is_wide"), [(None, False), ("narrow", False), ("wide", True)])
def test_the_width_of_a_block(width, is_wide):
    assert ("frame,wide" in text_of(export("homebrewery", width=width))) == is_wide


def test_a_narrow_block_that_is_too_tall_is_reported():
    traits = "".join(f"trait T{n}\n  It hums.\n" for n in range(40))
    assert export("homebrewery", body=traits, width="narrow").left_out == [
        ("Brute", left_out.NARROW)
    ]


def test_pictures_are_files_without_metadata(here):
    exif = Image.Exif()
    exif[0x013B] = "Private Name"
    Image.new("RGB", (100, 400)).save(here / "My Art.jpg", exif=exif)
    (here / "a.mon").write_text(brute("picture: My Art.jpg\n  alt: Reeds"))
    result = run("export", "a.mon", "--to", "homebrewery", "-o", "out")
    (picture,) = (here / "out").glob("my-art-*.jpg")
    assert b"Private" not in picture.read_bytes()
    # It is at most 70% of 924 pixels tall, and a quarter as wide.
    assert f"![Reeds]({picture.name}){{width:161px}}" in (here / "out/bestiary.md").read_text()
    assert "image host" in result.output


def test_a_book_brings_the_monsters_and_tables_that_it_uses(here):
    (here / "a.mon").write_text(brute() + "table Omens\n  | d2 | Omen |\n  | 1-2 | Crows |\n")
    (here / "b.mon").write_text('use "a.mon"\nbook B\n  chapter C\n    table: Omens\n')
    run("export", "b.mon", "--to", "markdown", "-o", "out")
    text = (here / "out/b--book.md").read_text("utf-8")
    assert "| Crows |" in text
    assert "[Brute](brute.md)" in text
    assert (here / "out/brute.md").exists()


def test_a_book_brings_its_chapters_or_says_that_it_cannot(here):
    shutil.copytree(ROOT / "tests/cases/books", here / "in")
    run("export", "in/marsh.mon", "--to", "homebrewery", "-o", "out")
    text = (here / "out/bestiary.md").read_text("utf-8")
    headings = ["# Crowns and Colossi", "# The Marsh", "## Getting There", "## Marsh Drake"]
    assert re.findall(r"(?m)^##? .*", text)[:4] == headings
    assert "Worst of all is Marsh Drake. See" in text
    assert text.count("## Marsh Adder") == 1
    assert text.index("## Marsh Adder") < text.index("# Credits")
    said = run("export", "in/marsh.mon", "--to", "foundry", "-o", "other").output
    assert "Crowns and Colossi: foundry cannot hold its chapters" in said
