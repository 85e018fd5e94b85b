"""Any paper, from the command line, the settings and the API."""

import pytest

import statblock
from statblock.render.paper import page_geometry, paper_size
from statblock.render.printers import TRIM_SIZES
from tests.render.printed import long_monster, opened, outside, text_boxes
from tests.support import brute, compiled, run


@pytest.mark.parametrize(
    ("written", "size"),
    [
        ("6x9", (432, 648)),
        ("5.5 X 8.5in", (396, 612)),
        ("127x254mm", (360, 720)),
        ("127mm×254mm", (360, 720)),
        ("11x8.5", (792, 612)),
        ("Letter", (612, 792)),
    ],
)
def test_sizes(written, size):
    assert paper_size(written) == size


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("170x240", "write 170x240mm"),
        ("6x9mm", "too small"),
        ("0x0", "too small"),
        ("20x5", "The width is first"),
        ("6x", "such as 6x9"),
        ("nanxinf", "such as 6x9"),
    ],
)
def test_the_absurd_is_refused_everywhere(here, written, advice):
    (here / "a.mon").write_text(brute())
    result = run("build", "a.mon", "--paper", written)
    assert result.exit_code == 2
    assert advice in " ".join(result.output.replace("│", " ").split())
    (here / "statblock.toml").write_text(f'version = 1\npaper = "{written}"\n')
    result = run("build")
    assert "statblock.toml:2" in result.output and advice in result.output
    with pytest.raises(ValueError, match=advice):
        statblock.render_bytes(compiled(brute()), paper=written)


@pytest.mark.parametrize("paper", TRIM_SIZES)
def test_type_is_legible_and_lines_are_of_a_readable_length(paper):
    for in_a_book, binding in ((False, None), (True, None), (True, 14.4), (True, 54)):
        page = page_geometry(paper, in_a_book, binding)
        assert 0.8 <= page.scale <= 1.1
        assert 215 <= page.column_width <= 420
        assert (page.width * page.scale, page.height * page.scale) == pytest.approx(
            paper_size(paper)
        )


@pytest.mark.parametrize("layout", ["handout", "book", "cards"])
def test_pages_have_the_size_asked_for_and_hold_their_text(here, layout):
    (here / "a.mon").write_text(long_monster(25))
    (here / "statblock.toml").write_text('version = 1\npaper = "6X9"\n')
    assert run("build", "--layout", layout, "--strict").exit_code == 0
    with opened(next(here.glob("build/*.pdf"))) as document:
        for page in document:
            assert page.get_size() == pytest.approx((432, 648), abs=0.01)
            assert not any(outside(box, 9, 9, 423, 639) for box in text_boxes(page))


def test_the_api_takes_a_size():
    with opened(statblock.render_bytes(compiled(brute()), paper="127x254mm")) as document:
        assert document[0].get_size() == pytest.approx((360, 720), abs=0.01)
