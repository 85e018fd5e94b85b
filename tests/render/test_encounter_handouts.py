"""An encounter's own files: the GM's handout, the players' map, the PNG and the JSON."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from tests.render.encounters import FIGHT, RED, built, draw_map, text_of, write_fight
from tests.render.pdf_ua import assert_accessible, needs_verapdf, read_aloud
from tests.render.printed import letters, opened, outside, shows, text_boxes
from tests.support import ROOT, outputs_in, pdf_pages, run, shipped

pytestmark = pytest.mark.usefixtures("here")
BARE = "monsters: Ogre"


def names():
    return [each.name for each in outputs_in("build")]


def rendered(name, scale=2):
    with opened(Path("build", name)) as document:
        return document[0].render(scale=scale).to_pil().convert("RGB")


def extent(image, color):
    """The box round all that has nearly this color."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, color))
    return difference.convert("L").point(lambda each: 255 * (each < 12)).getbbox()


def test_a_file_of_one_encounter_gives_the_whole_fight_with_each_block_once():
    write_fight()
    built("--strict")
    text = text_of()
    assert names() == ["the-pit.pdf"] and shows(Path("build/the-pit.pdf"), RED)
    assert text.count("It gnaws a boot.") == text.count("It roars at length.") == 1
    for words in (
        "Low for 3 characters of level 5 and 1 of level 6 (2,050 XP)",
        "low 2,100, moderate 3,250, high 4,700",
        "One square is 5 feet.",
        "The pit is 20 feet deep.",
        "Round 3: Bog Rat 4–5",
        "Roar Recharge 5–6",
        "Ogre: SRD 5.1",
        "System Reference Document 5.1",
    ):
        assert words in text
    heard = read_aloud(Path("build/the-pit.pdf"))
    assert [words for roles, words in heard if roles.endswith("H1")] == ["The Pit"]
    assert [words for _, words in heard].count("8 boxes to cross out") == 5
    assert any(words == "A map of the arena, 6 by 4 squares" for _, words in heard)


def test_each_tracker_follows_its_own_block():
    built("-o", "build", source=ROOT / "monsters/aerie.mon")
    text = letters(text_of("the-manticores-aerie.pdf"))
    landmarks = ("Large monstrosity", "Pool 1", "Small beast", "Bone Kite 1–4")
    assert sorted(landmarks, key=lambda each: text.index(letters(each))) == list(landmarks)


@needs_verapdf
def test_the_handout_the_map_and_a_book_are_accessible():
    write_fight()
    for flags in ((), ("--players",), ("--layout", "book", "--tagged")):
        built(*flags)
    assert_accessible(*outputs_in("build"))


@pytest.mark.parametrize(
    "flags",
    [
        ("--theme", "tome", "--style", "2024", "--paper", "a4"),
        ("--theme", "modern", "--paper", "4x6"),
        ("--theme", "ink", "--paper", "a5"),
        ("--theme", ROOT / "tests/render/released"),
    ],
    ids=["tome", "modern", "ink", "released"],
)
def test_every_look_keeps_it_all_on_the_page(flags):
    name = " ".join(["Pit"] * 20)
    write_fight(name=name)
    built(*flags, "--units", "metric", "--parts", "auto", "--strict")
    (path,) = outputs_in("build")
    text = letters(text_of(path.name))
    for words in ("One square is 1.5 meters", "6 meters deep", "It gnaws a boot", name):
        assert letters(words) in text
    with opened(path) as document:
        for page in document:
            width, height = page.get_size()
            assert not any(outside(it, 10, 10, width - 10, height - 10) for it in text_boxes(page))


def test_five_hundred_creatures_each_have_a_track_on_a_few_pages():
    write_fight("monsters: 500 Bog Rat at A1\ngrid: 200 by 200")
    built("--strict")
    pages = pdf_pages(Path("build/the-pit.pdf").read_bytes())
    assert set(range(1, 501)) <= set(
        map(int, re.findall(r"\b\d+\b", " ".join(pages[1:]) + pages[0]))
    )
    assert len(pages) <= 5


@pytest.mark.parametrize(
    ("name", "size", "grid", "is_turned"),
    [("map.png", (1200, 800), "6 by 4", True), ("map.jpg", (1200, 1600), "6 by 8", False)],
)
def test_the_players_map_fills_its_page_and_the_grid_lies_on_it(name, size, grid, is_turned):
    write_fight(FIGHT.replace("map.png", name).replace("6 by 4", grid))
    draw_map(name, size, "#0000c8")
    built("--players")
    page = rendered("the-pit-players.pdf")
    left, top, right, bottom = extent(page, (0, 0, 200))
    assert (page.width > page.height) == is_turned
    assert max((right - left) / page.width, (bottom - top) / page.height) > 0.89
    assert (right - left) / (bottom - top) == pytest.approx(size[0] / size[1], rel=0.01)
    side, y = (right - left) / 6, top + (right - left) // 12
    pale = [x for x in range(left + 3, right - 3) if page.getpixel((x, y))[0] > 40]
    assert {round((x - left) / side) for x in pale} == {1, 2, 3, 4, 5}
    assert all(abs((x - left) - round((x - left) / side) * side) < 4 for x in pale)
    assert extent(page, RED)[0] == pytest.approx(left + 4 * side, abs=4)


def test_nothing_for_players_depends_on_what_only_the_gm_knows():
    def files():
        built("--players", "--format", "pdf,html,png")
        return [each.read_bytes() for each in outputs_in("build")]

    write_fight()
    full = files()
    write_fight("monsters: Bog Rat\nmap: map.png\ngrid: 6 by 4")
    assert files() == full
    assert names() == [f"the-pit-players.{each}" for each in ("html", "pdf", "png")]


@pytest.mark.parametrize("gray", [0, 110, 255])
def test_the_png_has_whole_squares_the_starts_and_a_grid_that_shows_on_any_ground(gray):
    write_fight()
    draw_map(size=(600, 400), ground=(gray,) * 3)
    built("--format", "png")
    image = Image.open("build/the-pit.png").convert("L")
    assert image.size == (600, 400)

    def contrast(*box):
        return max(abs(each - gray) for each in image.crop(box).getextrema())

    assert contrast(397, 90, 403, 110) > 60 and contrast(330, 230, 370, 270) < 5
    assert contrast(120, 120, 180, 180) > 100  # The ogre, at B2.
    assert contrast(240, 295, 260, 305) > 100  # The foot of its space.


def test_a_grid_alone_is_a_blank_map_and_a_map_alone_has_no_lines():
    write_fight(f"{BARE}\ngrid: 3 by 2")
    built("--format", "png")
    image = Image.open("build/the-pit.png").convert("L")
    assert image.size == (300, 200) and image.crop((97, 140, 103, 160)).getextrema()[0] < 200
    write_fight(f"{BARE}\nmap: map.png")
    built("--format", "png,pdf")
    assert Image.open("build/the-pit.png").convert("L").crop((5, 5, 700, 700)).getextrema()[0] > 250
    assert "One square" not in text_of()


def test_without_a_map_there_is_a_handout_and_a_word_for_the_rest():
    write_fight(BARE)
    assert "no png of The Pit" in built("--format", "pdf,png")
    assert "no players' map of The Pit" in built("--players")
    assert names() == ["the-pit.pdf"] and "1,800 XP" in text_of()


def test_its_json_holds_the_map_and_builds_the_same_handout():
    write_fight()
    built("--format", "json,html")
    html = Path("build/the-pit.html").read_text("utf-8")
    assert html.count("It gnaws a boot.") == 1 and "data:image/png" in html
    assert json.loads(Path("build/the-pit.json").read_bytes())["map"]["data"].startswith("iVBOR")
    built("--format", "html", "-o", "again", source="build/the-pit.json")
    assert Path("again/the-pit.html").read_text("utf-8") == html
    result = run("build", "build/the-pit.json", "--format", "json")
    assert result.exit_code == 1 and "being read" in result.output


def test_a_changed_map_or_monster_is_rebuilt_and_a_renamed_encounter_removed():
    write_fight()
    built()
    draw_map(ground="#009600")
    Path("monsters.mon").write_text(Path("monsters.mon").read_text().replace("boot", "hat"))
    built()
    assert "It gnaws a hat." in text_of() and shows(Path("build/the-pit.pdf"), (0, 150, 0))
    write_fight(BARE, "The Hole")
    assert "Removed 1 file" in built() and names() == ["the-hole.pdf"]


def test_a_coarse_map_and_a_missing_letter_are_reported_at_their_lines():
    write_fight(FIGHT.replace("The pit", "The 穴"))
    draw_map(size=(120, 80))
    said = built("--all-warnings")
    assert re.search(r"fight.mon:6:\d+: warning\[coarse-picture\]", said)
    assert re.search(r"fight.mon:9:\d+: warning\[missing-character\]", said)


def test_without_reaches_its_creatures_and_says_so():
    write_fight()
    assert "every creature in The Pit" in built("--without", "tail")
    assert "Lost Parts" in text_of()
    assert run("build", "fight.mon", "--without", "wings").exit_code == 2


def test_a_phase_stands_for_its_monster_and_other_encounters_are_left_out():
    more = "encounter Calm\n  monsters: Bog Rat\n"
    write_fight("monsters: Shifter, Bog Rat", more=more)
    with Path("monsters.mon").open("a") as file:
        file.write(
            "monster Shifter\n  extends: Ogre\n  phase Fury\n    begins: at 0 hit points\n    action Rend\n      It rends.\n"
        )
    said = built("--phase", "fury")
    assert "Left out Calm" in said and "In The Pit, the phase" in said
    assert names() == ["the-pit.pdf"] and "It gnaws" in text_of() and "It rends" in text_of()
    assert "phase2" not in letters(text_of())


@pytest.mark.parametrize(
    "command",
    [
        ("build", "--layout", "cards"),
        ("build", "--layout", "block"),
        ("export", "--to", "foundry", "-o", "build"),
        ("export", "--to", "homebrewery", "-o", "build"),
    ],
)
def test_what_cannot_hold_an_encounter_says_so(command):
    write_fight()
    result = run(*command, "fight.mon")
    assert result.exit_code == 1 and "encounter" in result.output and not Path("build").exists()


def test_initiative_takes_a_column_that_no_block_can_fill():
    hunters = 'use "hydra.mon"\nencounter Fen\n  party: 4 level 5\n  grid: 16 by 10\n'
    Path("hydra.mon").write_text(shipped("hydra"))
    Path("fen.mon").write_text(f"{hunters}  monsters: Lernaean Hydra at B2\n")
    assert run("build", "fen.mon").exit_code == 0
    with opened(Path("build/fen.pdf")) as document:
        text = document[0].get_textpage()
        assert "Armor Class" not in text.get_text_range()
        assert text.get_charbox(text.search("Count").get_next()[0])[0] > 306
