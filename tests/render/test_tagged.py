"""The structure and the links of what the writer makes, and PDF/UA-1."""

import ctypes
from pathlib import Path

import pypdfium2.raw as pdfium

from statblock.render.pdf.document import Document
from statblock.render.pdf.page import Page
from tests.render.pdf_ua import assert_accessible, broken_rules, needs_verapdf, read_aloud
from tests.render.printed import opened
from tests.render.test_display_lists import BITMAP, laid_out, table
from tests.support import MONSTERS, ROOT, brute, run


def written(parts, tagged=True, links=True, css=""):
    """A page for each part: its HTML, and what else `draw` takes."""
    boxes = {body: laid_out(body, css) for body, *_ in parts}
    files = {name: file for _, own in boxes.values() for name, file in own.items()}
    document = Document(files, tagged=tagged, links=links)
    for body, start, end, depth in parts:
        box, page = boxes[body][0], Page(document, 200, 300)
        page.draw(box, start, end or len(box.slices), 0, 0, depth=depth)
        page.finish()
    return document.write("A <title> & more", [])


def whole(*bodies, **options):
    return written([(f"<div>{body}</div>", 0, None, 0) for body in bodies], **options)


def links(pdf):
    """Where each link leads: a page's index, or an address."""
    found = []
    with opened(pdf) as document:
        for page in document:
            position, link = ctypes.c_int(0), pdfium.FPDF_LINK()
            while pdfium.FPDFLink_Enumerate(page, position, link):
                if place := pdfium.FPDFLink_GetDest(document, link):
                    found.append(pdfium.FPDFDest_GetDestPageIndex(document, place))
                    continue
                buffer = ctypes.create_string_buffer(200)
                pdfium.FPDFAction_GetURIPath(document, pdfium.FPDFLink_GetAction(link), buffer, 200)
                found.append(buffer.value.decode())
    return found


EVERY_ROLE = f"""<h1>Fen</h1><p>See <a href="https://example.com">this</a>.</p><ul><li>Reeds</ul>
<figure><img src="{BITMAP}" alt="Water" width=20><figcaption>Still</figcaption></figure>
<img src="{BITMAP}" width=20><p aria-hidden=true>Flourish</p><div>Loose</div>
<table><tr><td><th>Day<tr><th scope=row>Miles<td>12</table>"""


def test_each_element_has_its_role_and_ornament_has_none():
    assert read_aloud(whole(EVERY_ROLE)) == [
        ("H1", "Fen"),
        ("P", "See"),
        ("P/Link", "this"),
        ("P", "."),
        ("L/LI/LBody", "•"),
        ("L/LI/LBody", "Reeds"),
        ("Div/P/Figure", "Water"),
        ("Div/Caption", "Still"),
        ("P", "Loose"),
        ("Table/TR/TH", "Day"),
        ("Table/TR/TH", "Miles"),
        ("Table/TR/TD", "12"),
    ]


def test_text_is_read_as_written_not_as_painted():
    body = (
        "<div data-whole><p style='position: relative'>One<p>Two<p style='float: left'>Three</div>"
    )
    assert [text for _, text in read_aloud(whole(body))] == ["One", "Two", "Three"]


def test_words_are_not_run_together():
    pdf = whole("<p><b>Bite</b> <i>hard</i><br>at half-<br>past</p>")
    assert "".join(text for _, text in read_aloud(pdf, strip=False)) == "Bite hard at half-past "


def test_repeated_headings_are_read_once():
    pdf = written([(table(range(2)), 0, 2, 0), (table(range(2)), 2, 3, 0)])
    assert [text for _, text in read_aloud(pdf)] == ["d8", "Result", "0", "Row", "1", "Row"]
    with opened(pdf) as document:
        assert "Result" in document[1].get_textpage().get_text_range()


def test_headings_are_lowered_and_skip_no_level():
    chapter, monster = (
        "<div><h1>A</h1><h3>B</h3><h3>C</h3></div>",
        "<div><h1>D</h1><h2>E</h2></div>",
    )
    pdf = written([(chapter, 0, None, 0), (monster, 0, None, 1), (monster, 0, None, 1)])
    assert [role for role, _ in read_aloud(pdf)] == ["H1", "H2", "H2", "H2", "H3", "H2", "H3"]


LINKED = (
    '<p><a href="#fée">On</a> <a href="#gone">Lost</a> <a href="https://example.com/(é)">Web</a>'
    ' <a href="file:///notes.txt">File</a></p>',
    "<p>Between</p>",
    '<p id="fée">Here</p>',
)


def test_links_lead_to_ids_and_to_the_web():
    for tagged in (True, False):
        assert links(whole(*LINKED, tagged=tagged)) == [2, "https://example.com/%28%C3%A9%29"]


def test_a_printer_gets_no_links():
    assert links(whole(*LINKED, links=False)) == []


@needs_verapdf
def test_the_writer_meets_pdf_ua_only_when_it_tags(tmp_path):
    odd = "<p style='opacity: .5'>q̣̇ <span lang=fr>fée</span></p>"
    for name in ("tagged", "plain"):
        pdf = whole(EVERY_ROLE, odd, *LINKED, tagged=name == "tagged", css="div { border: solid }")
        (tmp_path / f"{name}.pdf").write_bytes(pdf)
    broken = broken_rules(tmp_path / "tagged.pdf", tmp_path / "plain.pdf")
    assert broken[str(tmp_path / "tagged.pdf")] == []
    assert broken[str(tmp_path / "plain.pdf")]


def build_book(folder, *flags):
    sources = (ROOT / "tests/cases/books/marsh.mon", MONSTERS / "hydra.mon")
    done = run("build", *sources, "--layout", "book", "-o", folder, *flags)
    assert "no mistakes" in done.output
    return folder / "crowns-and-colossi.pdf"


@needs_verapdf
def test_tagged_books_meet_pdf_ua(here):
    Path("french.mon").write_text("book Livre\n  language: fr\n\n" + brute(), "utf-8")
    assert run("build", "french.mon", "--layout", "book", "--tagged").exit_code == 0
    assert_accessible(
        here / "build/livre.pdf",
        build_book(here / "plain", "--tagged", "--style", "2024"),
        build_book(here / "rich", "--tagged", "--theme", "tome"),
    )


def test_a_tagged_book_is_read_in_order_and_looks_like_the_untagged(here):
    tagged, plain = build_book(here / "tagged", "--tagged"), build_book(here / "plain")
    read = [(roles.rpartition("/")[2], roles, text) for roles, text in read_aloud(tagged)]
    headings = [(role, text) for role, _, text in read if role in ("H1", "H2")]
    assert headings[:5] == [
        ("H1", "Crowns and Colossi"),
        ("H1", "Contents"),
        ("H1", "The Marsh"),
        ("H2", "Getting There"),
        ("H2", "Marsh Drake"),
    ]
    assert ("Link", "TOC/TOCI/Link", "Marsh Adder") in read
    # Page numbers are skipped.
    assert not [text for role, _, text in read if text.isdigit() and role not in ("Link", "TD")]
    with opened(tagged) as one, opened(plain) as other:
        for pages in zip(one, other, strict=True):
            first, second = (each.render(scale=0.5).to_pil().tobytes() for each in pages)
            assert first == second
