"""What does not fit gets a warning, at the theme's rule, or else at its monster."""

from pathlib import Path

import pytest
from PIL import Image

from tests.support import brute, run

WIDE = "trait Bulk\n  It is wide.\n"


@pytest.mark.parametrize("layout", ["book", "cards", "block", "handout"])
def test_a_theme_that_overflows_is_reported_once_and_again_from_the_cache(here, layout):
    Path("a.mon").write_text(brute().replace("Brute", "Adder"))
    Path("b.mon").write_text(brute(WIDE))
    Path("c.mon").write_text(brute(WIDE.replace("wide", "broad")).replace("Brute", "Crab"))
    Path("wide.css").write_text(".entry { width: 700pt }")
    for _ in range(2):
        done = run("build", "a.mon", "b.mon", "c.mon", "--layout", layout, "--theme", "wide.css")
        said = " ".join(done.output.split())
        assert said.count("warning[overflow]") == 1
        assert "wide.css:1:1: warning[overflow]: 'Bulk. It is wide.' (div.entry) reaches" in said
        assert "in 1 more place." in said


def test_a_table_of_too_many_columns_is_reported_at_its_monster(here):
    rows = ("|" + " Wide |" * 40, "|" + " --- |" * 40, "|" + " W |" * 40)
    Path("a.mon").write_text(brute().replace("Brute", "Adder"))
    Path("b.mon").write_text(brute(WIDE + "\n" + "".join(f"  {row}\n" for row in rows)))
    done = run("build", "a.mon", "b.mon", "--layout", "book")
    assert "b.mon:1:9: warning[overflow]" in done.output


@pytest.mark.parametrize(
    ("layout", "under"), [("book", WIDE), ("cards", WIDE), ("book", "lore\n  It is old.\n")]
)
def test_a_row_that_is_shrunk_to_fit_is_reported_at_its_monster(here, layout, under):
    rows = ("| d4 | Tale |", "| --- | --- |", "| 1 | Short |", f"| 2 | {'and so on ' * 900}|")
    Path("a.mon").write_text(brute().replace("Brute", "Adder"))
    Path("b.mon").write_text(brute(under + "\n" + "".join(f"  {row}\n" for row in rows)))
    for _ in range(2):
        said = " ".join(run("build", "a.mon", "b.mon", "--layout", layout).output.split())
        assert said.count("b.mon:1:9: warning[overflow]: A table row of 'Brute' is too tall") == 1


@pytest.mark.parametrize(
    ("place", "size", "loss"),
    [
        ("page", (1000, 1600), "19% of its height"),  # 1 - (1000 / 1600) / (8.5 / 11)
        ("page", (1100, 1100), "23% of its width"),
        ("page", (900, 1200), ""),
        ("bottom", (1200, 1000), "15% of its height"),  # Its place is 8.5 by 6.05 inches.
        ("top", (1200, 1000), "15% of its height"),
        ("wide", (1200, 1000), ""),
    ],
)
def test_a_picture_that_is_cropped_by_over_a_seventh_is_reported(here, place, size, loss):
    Image.new("RGB", size).save("art.png")
    Path("b.mon").write_text(brute(f"lore\n  Old.\n\n  picture: art.png\n    place: {place}\n"))
    for _ in range(2):
        said = " ".join(run("build", "b.mon", "--layout", "book").output.split())
        assert said.count("warning") == (2 if loss else 0)
        assert not loss or f"warning[cropped-picture]: 'art.png' loses {loss}" in said
