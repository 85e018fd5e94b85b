"""Boxes as display lists. WeasyPrint's own PDF of the same HTML says how they should look."""

import base64
from urllib.parse import quote

import msgspec
import pytest
from PIL import ImageChops, ImageFilter

from statblock.render.pdf.document import Document
from statblock.render.pdf.page import Page
from statblock.render.slices import NEVER, Heading, LaidOutBox, Overflow
from statblock.render.typeset.engine import lay_out
from statblock.render.typeset.painting import lay_out_box
from tests.render.printed import opened, picture

WIDTH, HEIGHT, MARGIN = 200, 300, 15
BASE = """
html { font: 10pt/12pt "Statblock Text" } body, p, h2 { margin: 0 } h2 { font-size: 10pt }
table { width: 100%; border-spacing: 0 } td, th { padding: 0 }
"""
TILE = "url('data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30" viewBox="0 0 30 30"'
    ' preserveAspectRatio="none">'
    '<circle cx="15" cy="15" r="9" fill="#e80"/><path d="M0 0h12L0 12zM30 30V18L18 30z"/></svg>'
) + "')"  # fmt: skip
PNG = picture("PNG", "teal")
BITMAP = "data:image/png;base64," + base64.b64encode(PNG).decode()


def laid_out(body, css=""):
    files = {}
    endless = f"@page {{ size: {WIDTH}pt 100000pt; margin: 0 }}"
    box = lay_out_box(f"<body>{body}</body>", BASE + css + endless, files)
    return msgspec.msgpack.decode(msgspec.msgpack.encode(box), type=LaidOutBox), files


def drawn(box, files, start=0, end=None, leading=0):
    document = Document(files)
    page = Page(document, WIDTH + 2 * MARGIN, HEIGHT)
    page.draw(box, start, end or len(box.slices), MARGIN, MARGIN, leading=leading)
    page.finish()
    return document.write("", [])


def by_weasyprint(body, css):
    page = f"@page {{ size: {WIDTH + 2 * MARGIN}pt {HEIGHT}pt; margin: {MARGIN}pt }}"
    return lay_out(f"<body>{body}</body>", BASE + css + page).write_pdf()


def pixels(pdf):
    with opened(pdf) as document:
        return document[0].render(scale=2).to_pil().convert("RGB")


def assert_alike(ours, theirs):
    """Edges may differ by a pixel."""
    one, other = (pixels(each).filter(ImageFilter.BoxBlur(2)) for each in (ours, theirs))
    assert other.convert("L").getextrema()[0] < 200
    assert max(high for _, high in ImageChops.difference(one, other).getextrema()) < 70


def lines(numbers):
    return "<div class=a>" + "".join(f"<p>Line {n}</p>" for n in numbers) + "</div>"


@pytest.mark.parametrize(
    "css",
    [
        "background: #9cf; border: 2pt solid red; border-radius: 9pt",
        "border: 4pt double; border-left: 8pt solid #0808",
        f"background: {TILE}",
        f"background: {TILE} right 4pt bottom 2pt no-repeat, {TILE} 0 50% repeat-x #cfc",
        f"background: {TILE} 0 0 / 6px 6px",
        f"background: {TILE} center / cover",
        f"background: {TILE} 0 0 / 30px 30px repeat round",
        "background: linear-gradient(red, #00f0); border-radius: 20pt",
        f"border: 9pt solid; border-image: {TILE} 10 round",
        f"border: 9pt solid; border-image: {TILE} 10 fill / 16px / 4px",
        "box-shadow: 3pt 3pt 4pt black, inset 0 0 0 2pt blue; outline: 1pt solid red",
        "position: relative } .a::before { content: ''; position: absolute; inset: 2pt;"
        " border: 2pt solid } .a::after { content: 'End'; position: absolute; right: 0; bottom: 0",
    ],
    ids=lambda css: css.replace(TILE, "tile")[:40],
)
def test_a_part_of_a_box_looks_like_a_box_that_holds_only_that_part(css):
    css = f".a {{ padding: 6pt; {css} }}"
    box, files = laid_out(lines(range(30)), css)
    assert len(box.slices) == 30
    for start, end in ((0, 3), (9, 30)):
        assert_alike(drawn(box, files, start, end), by_weasyprint(lines(range(start, end)), css))


@pytest.mark.parametrize(
    "body",
    [
        "<p>A <u>line</u>, <s>struck</s>, <b style='background: gold; border: 1pt dashed'>boxed",
        "<p style='opacity: .5; background: red'>Faint</p><p style='color: #00f8'>ink</p>",
        "<p style='color: oklch(0.5 0.1 150); border-bottom: 9pt solid'>Green é̩ Ω ש</p>",
        "<p>Up</p><p style='transform: rotate(9deg); border: 1pt solid'>Askew</p>",
        "<div style='display: flex; gap: 9pt'><p style='order: 2'>One</p><p>Two</p></div>",
        "<div style='columns: 2; column-rule: 1pt solid'><p>One</p><p>Two</p></div>",
        "<p>List</p><ol><li>One<li>Two</ol>",
        "<table style='border-collapse: collapse'><col style='background: pink'><tr><td>A<td>B"
        "<tr><td style='border: 2pt solid red'>C<td>D<tr><td>E<td>F</table>",
        "<table style='border: 2pt solid; background: tan'><tr><td rowspan=2>A<td>B<tr><td>C</table>",
        "<p><span style='float: left; font-size: 30pt; line-height: 1'>W</span>" + "ord " * 70,
        f"<p>Art</p><p style='opacity: .6; height: 40pt; background: {TILE}'></p>",
    ],
    ids=lambda body: body[:40],
)
def test_what_weasyprint_paints_is_kept(body):
    body = f"<div>{body}</div>"
    assert_alike(drawn(*laid_out(body)), by_weasyprint(body, ""))


def test_a_cut_costs_the_frames_round_it():
    css = "section { padding: 5pt 0 7pt; background: tan } .a { border: 2pt solid; margin: 3pt }"
    box, _ = laid_out(f"<section>{lines(range(4))}<p>After</p></section>", css)
    assert box.height() == pytest.approx(5 + 3 + 2 + 48 + 2 + 3 + 12 + 7)
    assert box.height(1, 3) == pytest.approx(5 + 2 + 24 + 2 + 7)
    assert box.height(4, 5) == pytest.approx(5 + 12 + 7)
    assert box.cut(1, 39) == 2


def table(numbers):
    rows = "".join(f"<tr><td>{n}<td>Row" for n in numbers)
    return f"<div><table><thead><tr><th>d8<th>Result<tbody>{rows}</table></div>"


def test_a_table_that_continues_repeats_its_headings_and_takes_no_leading():
    css = "th { background: gray } td { background: tan }"
    box, files = laid_out(table(range(8)), css)
    assert box.height(5, 9) == pytest.approx(5 * 12)
    assert box.slices[1].cost == NEVER
    assert_alike(drawn(box, files, 5, leading=3), by_weasyprint(table(range(4, 8)), css))


def test_a_drop_capital_holds_only_the_lines_beside_it():
    css = "span { float: left; font-size: 30pt; line-height: 36pt }"
    box, _ = laid_out("<div><p><span>W</span>1<br>2<br>3<br>4<br>5<br>6</p></div>", css)
    assert [each.cost == NEVER for each in box.slices] == [False] + [True] * 3 + [False] * 3
    short, _ = laid_out("<div><p><span>W</span>1</p></div>", css)
    assert short.height() == pytest.approx(36)


def test_slices_know_their_ids_and_headings():
    box, _ = laid_out(
        "<div><p>A</p><section id=b><h2 class=c>The <i>Fen</i></h2><p>D</section></div>"
    )
    assert [each.ids for each in box.slices] == [(), ("b",), ()]
    assert [each.headings for each in box.slices] == [(), (Heading(2, "The Fen", "c"),), ()]


def test_a_forced_break_in_a_theme_loses_nothing():
    box, _ = laid_out(lines(range(3)), "p { break-before: page }")
    assert len(box.slices) == 3


@pytest.mark.parametrize(
    ("css", "points"),
    [("float: left; width: 260pt", 60), ("width: 230pt", 30), ("height: 2pt", 10)],
)
def test_what_overflows_is_reported(css, points):
    box, _ = laid_out("<div><p class=b>Too much</p></div>", f".b {{ {css} }}")
    assert box.overflows == [Overflow("p.b", "Too much", points)]


def test_a_band_with_negative_margins_is_no_overflow():
    css = "p { margin: 0 -9pt; padding: 0 9pt; background: tan }"
    assert laid_out(lines(range(2)), css)[0].overflows == []


def test_a_bitmap_is_named_by_boxes_and_embedded_once():
    css = f"p {{ background: url({BITMAP}) }} img {{ width: 50pt }}"
    box, files = laid_out(f'<div><p>A</p><img src="{BITMAP}"></div>', css)
    assert [files[name] for name in box.bitmaps] == [PNG]
    assert not box.objects
    pdf = drawn(box, files)
    assert pdf.count(b"/Subtype /Image") == 1
    assert pixels(pdf).getpixel((80, 80)) == (0, 128, 128)
