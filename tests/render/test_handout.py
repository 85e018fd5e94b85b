import io
import re

import pytest
from PIL import Image

from statblock import render_bytes
from statblock.render.tracker import draw_tracks
from statblock.wording.handout import tracks
from statblock.wording.voice import Voice
from tests.support import brute, compiled, pdf_pages, shipped


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("name", ["manticore", "octomammoth", "hydra"])
def test_one_page(name, paper):
    monster = compiled(shipped(name))
    (page,) = pdf_pages(render_bytes(monster, "pdf", paper=paper))
    assert monster.entries[-1].text[-30:] in page
    assert "damage tracker" in page.lower()


def test_a_row_for_each_pool_and_member():
    source = shipped("octomammoth").replace("  challenge", "  paragon: 2 pools\n  challenge")
    drawn = draw_tracks(tracks(Voice(compiled(source))))
    assert [len(track.rows) for track in drawn] == [1, 1, 8]
    assert sum(strip.boxes.count("M") for strip in drawn[0].rows[0].strips) == 114


def test_the_tracker_stays_on_the_page_at_600_hit_points():
    # Without its reaction the block is well within a column, so only the tracker could overflow.
    source = shipped("octomammoth").replace("12d12", "600").partition("  reaction ")[0]
    (page,) = pdf_pages(render_bytes(compiled(source), "pdf"))
    assert "write what is left" in page


def test_only_our_fonts_are_used():
    import pypdfium2

    document = pypdfium2.PdfDocument(render_bytes(compiled(shipped("manticore")), "pdf"))
    text = [each for each in document[0].get_objects() if isinstance(each, pypdfium2.PdfTextObj)]
    names = {each.get_font().get_base_name() for each in text}
    document.close()
    assert names and all("+Alegreya" in name or "+SourceSerif" in name for name in names)


def test_html_is_self_contained():
    html = render_bytes(compiled(shipped("manticore")), "html").decode()
    assert {address[:5] for address in re.findall(r'url\("([^"]*)', html)} == {"data:"}
    assert not re.search(r"<(script|link)|src=", html)
    assert "<h1>Paragon Manticore</h1>" in html


def test_users_text_stays_text():
    source = brute("trait <b>Bold</b>\n  </style><script>alert(1)</script> \\{\\{ 7*7 \\}\\}")
    html = render_bytes(compiled(source.replace("Brute", "<img src=x>")), "html").decode()
    assert not re.search("<(script|img)|<b>Bold", html)
    assert "{{ 7*7 }}" in html


def test_png_is_cropped_to_the_block():
    picture = Image.open(io.BytesIO(render_bytes(compiled(shipped("hydra")), "png"))).convert("RGB")
    middle = picture.width // 2
    border = (0xC9, 0x92, 0x2B)
    assert picture.getpixel((middle, 3)) == picture.getpixel((middle, picture.height - 4)) == border


def test_a_tracker_is_not_split_across_pages():
    pages = pdf_pages(render_bytes(compiled(shipped("kraken")), "pdf"))
    (tracked,) = (page.lower() for page in pages if "damage tracker" in page.lower())
    assert "write what is left after each hit" in tracked


def test_an_endless_word_is_given_places_to_break():
    page = render_bytes(compiled(brute("trait Long\n  " + "x" * 1000)), "html").decode()
    assert "x" * 201 not in page and "x" * 1000 in page.replace("<wbr>", "")
