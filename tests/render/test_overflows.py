"""What does not fit gets a warning, at the theme's rule, or else at its monster."""

from pathlib import Path

import pytest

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
