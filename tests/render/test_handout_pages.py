"""How a handout's pages are filled, on both paths, and what each reader gets."""

import shutil
import subprocess
import sys

import pytest

from statblock.render.handouts.arranging import arranged
from statblock.render.handouts.flow import Part
from statblock.render.paper import PageGeometry
from statblock.render.slices import BETWEEN_ENTRIES, BETWEEN_LINES, LaidOutBox, Slice
from statblock.render.theme_css import lays_out_pages
from tests.render.pdf_ua import assert_accessible, needs_verapdf, read_aloud
from tests.render.printed import all_letters, letters, opened, picture, shows, where
from tests.support import MONSTERS, ROOT, brute, pdf_pages, run

SHEET = PageGeometry(600, 800, 50, 50, 50)  # A column is 700 points tall.
RELEASED = ROOT / "tests/render/released"
AS_ONE_DOCUMENT = "@page { background: white }"
GREEN, BLUE = (0, 150, 0), (0, 0, 200)
LORE = """
    picture: green.png
      place: wide
      caption: At dusk
    part tail
      hit points: 10
      destroyed: It reels.
    part heart [no tail]
      hit points: 9
      vital: yes
    lore
      ### Signs

      > It splashes.

      See [the map](https://example.com/map).

      sidebar: Five Players
        Add an adder.
    secrets
      It fears geese.

      ![Its nest](blue.png)
    """


def part(kind, lines, table=range(0)):
    """A box of 10-point lines, of which some are the rows of a table."""
    slices = [
        Slice(at * 10, at * 10 + 10, BETWEEN_LINES if at in table[1:] else BETWEEN_ENTRIES, [])
        for at in range(lines)
    ]
    for at in table[1:]:
        slices[at].joined = True
    return Part(kind, LaidOutBox(241, slices))


def places(*parts, width=None):
    return [
        (each.part.kind, each.page, "across" if each.part.across else each.column)
        for each in arranged(parts, width, SHEET)
    ]


def test_the_tracker_stands_beside_a_block_that_fits_a_column():
    assert places(part("block", 30), part("tracker", 10)) == [("block", 0, 0), ("tracker", 0, 1)]


def test_lore_starts_under_a_wide_block_and_runs_on():
    placed = places(part("block", 80), part("lore", 120))
    assert placed[:3] == [("block", 0, "across"), ("lore", 0, 0), ("lore", 0, 1)]
    assert placed[-1][1] == 1


def test_other_sections_fill_the_page_that_cannot_hold_the_tracker():
    # The block leaves 188 points. The tracker is 500 tall, and the table 150.
    assert places(part("block", 100), part("tracker", 50), part("locations", 15), width="wide") == [
        ("block", 0, "across"),
        ("locations", 0, 0),
        ("tracker", 1, 0),
    ]


def test_a_short_table_is_never_split():
    for first in range(30, 75, 4):
        table = range(first, first + 12)
        for parts in ([part("block", 110, table)], [part("block", 5), part("lore", 110, table)]):
            for each in arranged(parts, None, SHEET):
                assert not {each.slices.end, each.slices.middle} & set(table[1:])


@pytest.mark.parametrize("width", [None, "narrow", "wide"])
@pytest.mark.parametrize("lines", [1, 69, 72, 141, 400])
def test_every_line_is_placed_once_and_on_the_page(lines, width):
    parts = [part("block", lines), part("tracker", 90), part("lore", 33)]
    placed = arranged(parts, width, SHEET)
    for given in parts:
        own = [each.slices for each in placed if each.part.kind == given.kind]
        drawn = [at for each in own for at in range(each.start, each.end)]
        assert drawn == list(range(len(given.box.slices)))
    assert all(each.bottom <= 700.1 and each.scale > 0.999 for each in placed)
    assert width is None or placed[0].part.across == (width == "wide")


@pytest.mark.parametrize(
    ("css", "is_about_pages"),
    [
        ("h1 { color: red } .block { background: tan } aside.sidebar { margin: 0 }", False),
        ("html, body { font-family: House } .main-thing { color: red }", False),
        ("@media print { @page { margin: 0 } }", True),
        ("body { background: tan }", True),
        (".beside > .main { width: 60% }", True),
        ("aside { font-size: 8pt }", True),
        (".lore { break-before: page }", True),
        (".block { margin-left: 20pt }", True),
    ],
)
def test_css_that_lays_out_pages_is_told_from_the_rest(css, is_about_pages):
    assert lays_out_pages(css) == is_about_pages


@pytest.fixture(params=["", AS_ONE_DOCUMENT], ids=["composed", "one document"])
def build(request, here):
    (here / "green.png").write_bytes(picture("PNG", GREEN))
    (here / "blue.png").write_bytes(picture("PNG", BLUE))
    (here / "look.css").write_text(request.param or "h1 { color: navy }")

    def build(source, *flags):
        (here / "a.mon").write_text(source, "utf-8")
        shutil.rmtree(here / "build", ignore_errors=True)
        assert run("build", "a.mon", "--theme", "look.css", *flags).exit_code == 0
        return next((here / "build").glob("brute*"))

    return build


def test_the_gm_gets_all_of_the_lore_and_the_secrets(build):
    path = build(brute(LORE))
    for words in ("At dusk", "Signs", "It splashes", "Five Players", "Secrets It fears geese"):
        assert letters(words) in all_letters([path])
    assert shows(path, GREEN) and shows(path, BLUE)
    assert any(roles.endswith("Link") and "map" in text for roles, text in read_aloud(path))


def test_the_players_get_no_secret(build, here):
    path = build(brute(LORE), "--players")
    printed = all_letters([path])
    assert "itsplashes" in printed and "bytakingdisadvantage" in printed
    assert "geese" not in printed and "heart" not in printed
    assert shows(path, GREEN) and not shows(path, BLUE)
    (here / "players.html").write_text("{{ block }} {{ lore }} {{ later_lore }}")
    page = build(brute(LORE), "--players", "--format", "html", "--theme", "players.html")
    assert "splashes" in page.read_text("utf-8") and "geese" not in page.read_text("utf-8")


def test_a_released_template_prints_the_secrets(build):
    assert "secretsitfearsgeese" in all_letters([build(brute(LORE), "--theme", RELEASED)])


def test_the_players_page_of_a_bare_monster_has_something_on_it(build):
    (page,) = pdf_pages(build(brute(), "--players", "--units", "metric"))
    assert "3 meters across: 2 by 2 squares" in page and "What it shrugs off" in page


@pytest.mark.parametrize(("width", "is_beside"), [("narrow", True), ("wide", False)])
def test_width_decides_where_the_tracker_stands(build, width, is_beside):
    with opened(build(brute(f"width: {width}"))) as document:
        assert (where(document, "bloodied")[1][0] > 306) == is_beside


def test_later_pages_name_the_monster_and_the_phase_that_runs_on(build):
    deeds = "".join(f"  action Deed {number}\n    It acts.\n" for number in range(130))
    source = brute(f"phase Molten\n  begins: at 0 hit points\n{deeds}")
    first, second, *_ = map(letters, pdf_pages(build(source)))
    assert "continued" not in first
    assert "moltencontinued" in second and "brute" in second


@pytest.mark.parametrize("hidden", [".tracker", ".lore, figure", ".block", "section, p, h1"])
def test_a_theme_may_hide_any_section(build, here, hidden):
    (here / "hide.css").write_text(hidden + " { display: none }")
    printed = all_letters([build(brute(LORE), "--theme", "hide.css")])
    assert ("damagetracker" in printed) == (hidden in (".lore, figure", ".block"))


def test_a_plain_handout_needs_no_weasyprint(here):
    (here / "a.mon").write_text(brute("part arm\n  count: 2\n  hit points: 300"))
    (here / "a.css").write_text("h1, h2 { font: 14pt 'Statblock Text'; color: #204020 }")
    script = (
        "import sys\nfrom tests.support import run\n"
        "for more in ([], ['--players']):\n"
        f"    assert run('build', r'{here}/a.mon', '-o', r'{here}', '--theme', r'{here}/a.css',"
        " '--no-cache', '--jobs', '1', *more).exit_code == 0\n"
        "assert 'weasyprint' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def test_a_trackers_boxes_are_read_aloud(build):
    source = brute("part arm\n  hit points: 26\n  destroyed: It reels.")
    figures = [text for roles, text in read_aloud(build(source)) if roles.endswith("Figure")]
    assert figures[-2:] == ["25 boxes to cross out", "1 box to cross out"]


@needs_verapdf
def test_handouts_and_sheets_are_accessible(here):
    (here / "green.png").write_bytes(picture("PNG", GREEN))
    (here / "blue.png").write_bytes(picture("PNG", BLUE))
    (here / "a.mon").write_text(brute(LORE))
    (here / "page.css").write_text(AS_ONE_DOCUMENT)
    sources = ("a.mon", MONSTERS / "tallow-queen.mon", MONSTERS / "tables/hit-locations.mon")
    for folder, theme in enumerate(("tome", "page.css", RELEASED)):
        for flags in ((), ("--players",)):
            run("build", *sources, "--theme", theme, "--paper", "a5", "-o", str(folder), *flags)
    run("sheet", "called-shots", "-o", "sheets")
    paths = sorted(here.glob("*/*.pdf"))
    assert {"brute-players.pdf", "hit-locations.pdf", "called-shots-rules.pdf"} <= {each.name for each in paths}  # fmt: skip
    assert_accessible(*paths)
