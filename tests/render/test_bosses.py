"""Bosses in every layout: phases, pins, the players' page, and a theme's released templates."""

import io
from pathlib import Path

import pytest
from PIL import Image

from tests.render.printed import all_letters, letters, opened, picture, shows, text_boxes, where
from tests.support import boss, brute, pdf_pages, run

RED, GREEN, BLUE = (200, 0, 0), (0, 150, 0), (0, 0, 200)
RELEASED = Path(__file__).parent / "released"
BOSS = brute(
    """
    image: first.png
    part tail
      hit points: 10
      damage multiplier: 2
      pin: 30% 40%
      loot: A whip.
    part heart [no tail]
      hit points: 9
      vital: yes
      pin: 60% 60%
    phase Molten
      begins: at 0 hit points
      image: second.png
      transition: Its hide runs.
      part horn
        hit points: 6
        destroyed: It reels.
      lore
        It was a king.
    """
)


@pytest.fixture
def build(tmp_path):
    (tmp_path / "first.png").write_bytes(picture("PNG", RED))
    (tmp_path / "second.png").write_bytes(picture("PNG", GREEN))

    def build(source, *flags, says="no mistakes"):
        (tmp_path / "boss.mon").write_text(source, encoding="utf-8")
        result = run("build", tmp_path / "boss.mon", "-o", tmp_path / "out", *flags)
        assert result.exit_code == 0, result.output
        assert says in result.output
        return next((tmp_path / "out").glob("*.pdf"))

    return build


LAYOUTS = [(), ("--layout", "book"), ("--layout", "book", "--tagged"), ("--layout", "cards")]


@pytest.mark.parametrize("flags", LAYOUTS)
def test_every_layout_has_the_phase_and_its_picture(build, flags):
    path = build(BOSS, *flags)
    printed = all_letters([path])
    for words in ("Phase 2: Molten", "Its hide runs", "It reels", "A whip"):
        assert letters(words) in printed
    assert ("itwasaking" in printed) == ("cards" not in flags)
    assert shows(path, RED)
    assert shows(path, GREEN)


def test_a_part_has_one_card_until_it_changes(build):
    printed = all_letters([build(BOSS, "--layout", "cards")])
    assert printed.count("hornbrutemolten") == 2
    assert printed.count("turnthiscardover") == 3


def test_a_changed_picture_of_a_phase_is_not_taken_from_the_cache(build, tmp_path):
    build(BOSS, "--layout", "book")
    (tmp_path / "second.png").write_bytes(picture("PNG", BLUE))
    assert shows(build(BOSS, "--layout", "book"), BLUE)


def test_states_are_not_dropped_by_the_fast_path(build):
    source = brute("state calm\n  It hums.\naction Rest\n  becomes: calm")
    assert "ithums" in all_letters([build(source, "--layout", "block")])


def test_the_players_learn_no_secret(build):
    path = build(BOSS, "--players")
    assert pdf_pages(path.read_bytes())[0].lower().split() == [
        *("brute", "large", "monstrosity", "tail"),
        *("what", "you", "could", "aim", "for", "tail"),
        *[
            "an",
            "attacker",
            "can",
            "aim",
            "an",
            "attack",
            "roll",
            "at",
            "one",
            "of",
            "the",
            "brute’s",
            "parts",
            "by",
            "taking",
            "disadvantage.",
        ],
    ]
    assert not shows(path, GREEN)


def test_released_templates_keep_the_phases_and_warn_of_pictures(build):
    path = build(BOSS, "--theme", RELEASED, says="draws no pins or pictures of phases")
    for words in ("Its hide runs", "Gains horn", "A whip", "It was a king", "Molten at 0 hit"):
        assert letters(words) in all_letters([path])
    printed = all_letters(
        [build(boss("abbot").replace("The Glass Abbot", "Brute"), "--theme", RELEASED)]
    )
    assert "hitpoints768d1224abilityscoresstr184dex205" in printed


def test_a_long_boss_does_not_follow_a_blank_page(build):
    pages = pdf_pages(
        build(boss("engine"), "--layout", "book", "--tagged", "--paper", "a5").read_bytes()
    )
    assert "stormengine" in letters(pages[2])


def pinned_page(build, tmp_path, size, *pins):
    """The players' page of a picture with these pins, and the picture's box on it."""
    saved = io.BytesIO()
    Image.new("RGB", size, RED).save(saved, "PNG")
    (tmp_path / "first.png").write_bytes(saved.getvalue())
    parts = "".join(
        f"part barbed tail {name}\n  hit points: 5\n  destroyed: It reels.\n  pin: {pin}\n"
        for name, pin in zip("xyz", pins, strict=False)
    )
    with opened(build(brute("image: first.png\n" + parts), "--players", says="Wrote")) as document:
        (image,) = (each for each in document[0].get_objects() if each.type == 3)
        box = image.get_bounds()
        _, heading = where(document, "Aim For")
        _, subtitle = where(document, "monstrosity")
        return box, [
            it for it in text_boxes(document[0]) if heading[3] + 5 < it[1] < subtitle[1] - 5
        ]


@pytest.mark.parametrize("size", [(1200, 300), (500, 1500), (60, 60)])
def test_a_pin_is_centered_on_its_place(build, tmp_path, size):
    (left, bottom, right, top), (tag,) = pinned_page(build, tmp_path, size, "40% 25%")
    assert (right - left) / (top - bottom) == pytest.approx(size[0] / size[1], rel=0.01)
    assert (tag[0] + tag[2]) / 2 == pytest.approx(left + 0.4 * (right - left), abs=2)
    assert (tag[1] + tag[3]) / 2 == pytest.approx(top - 0.25 * (top - bottom), abs=2)


def test_pins_stay_on_the_picture_and_apart(build, tmp_path):
    box, tags = pinned_page(build, tmp_path, (600, 400), "0% 0%", "100% 100%", "100% 100%")
    assert len(tags) == 3
    for tag in tags:
        assert box[0] < tag[0] < tag[2] < box[2]
        assert box[1] < tag[1] < tag[3] < box[3]
    assert abs(tags[1][1] - tags[2][1]) > 12
