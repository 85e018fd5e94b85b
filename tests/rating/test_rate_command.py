import json
import re

import pytest

from tests.support import MONSTERS, ROOT, brute, pdf_pages, run

MANTICORE = MONSTERS / "manticore.mon"
RAT = """monster Rat :x:
  Tiny beast
  hit points: 13
  abilities: 10 12 10 2 10 4
  challenge: 4

  action Bite
    melee: +3, reach 5 ft.
    hit: 5 piercing
"""


def said(*arguments):
    result = run("rate", *arguments)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def test_one_monster_shows_its_working():
    words = said(MANTICORE)
    assert "Rounds 1–3 (pool 1, 2 turns) 6 × Tail Spike (7) = 42" in words
    assert "136 hit points × 31.5 damage a round × (AC 14 + attack 5 − 2)" in words
    assert "Its range falls from 100 to 5 feet." in words


def test_a_folder_gives_the_worst_mismatch_first(here):
    (here / "a.mon").write_text(MANTICORE.read_text("utf-8"), "utf-8")
    (here / "b.mon").write_text(RAT, "utf-8")
    words = said(here)
    assert words.index("Rat :x: 4 1/4 ") < words.index("Paragon Manticore 3 3 ")
    first, second = json.loads(run("rate", here, "--json").stdout)
    assert (first["name"], first["stated"], first["estimate"]) == ("Rat :x:", "4", "1/4")
    assert (second["estimate"], second["estimate_per_pool"], second["steps"]) == ("5", "3", 0)
    assert [part["loses_flight"] for part in second["parts"]] == [True, False]


def test_a_broken_file_fails_and_the_rest_are_rated(here):
    (here / "a.mon").write_text(brute(hit_points="lots of"), "utf-8")
    result = run("rate", here, MANTICORE, "--json")
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 1)
    assert "a.mon:3" in result.stderr


def test_a_monster_without_numbers_says_why_it_is_not_rated(here):
    (here / "a.mon").write_text(brute(hit_points='"as its maker"'), "utf-8")
    assert "cannot be rated until its hit points are a number" in said("a.mon", "--simulate")


def test_the_simulation_names_its_party_its_verdicts_and_its_limits():
    words = said(MONSTERS / "hydra.mon", "--simulate", "--fights", 50, "--level", 6, "--players", 5)
    assert "against 5 characters of level 6" in words
    assert "a trap" in words
    assert "The simulation leaves out" in words


def test_the_report_is_a_page_for_each_monster(here):
    said(MANTICORE, MONSTERS / "octomammoth.mon", "--report", "r.pdf", "--fights", 20)
    first, second = pdf_pages((here / "r.pdf").read_bytes())
    assert "Wings first" in first
    assert "Tentacles first" in second
    assert "Tom Dunn" in first


def test_five_parts_fit_on_one_page(here):
    limbs = "".join(
        f"part {name}\n  hit points: 9\naction Use {name} [{name}]\n  melee: +4\n  hit: 5 fire\n"
        f"trait Keen {name} [{name}]\n  It is keen.\n"
        for name in ("horn", "tail", "claw", "fang", "hoof")
    )
    (here / "a.mon").write_text(brute(limbs), "utf-8")
    assert "100% ±" not in said("a.mon", "--report", "r.pdf", "--fights", 10, "--level", 20)
    (page,) = pdf_pages((here / "r.pdf").read_bytes())
    assert "Hoof first" in page


def test_the_report_cannot_be_written_over_a_source(here):
    (here / "a.mon").write_text("mine", "utf-8")
    assert run("rate", MANTICORE, "--report", "a.mon").exit_code == 2
    assert (here / "a.mon").read_text("utf-8") == "mine"


@pytest.mark.parametrize("name", ["octomammoth", "manticore"])
def test_the_manual_gives_what_the_simulation_gives(name):
    manual = " ".join((ROOT / "docs/simulation.md").read_text("utf-8").replace("|", " ").split())
    rows = re.findall(
        r"(?:Ignore the parts|\w+ first)[\d.%± ]+\d(?: a trap| a real choice| always right)?",
        said(MONSTERS / f"{name}.mon", "--simulate"),
    )
    assert len(rows) > 1
    assert [row for row in rows if row not in manual] == []
