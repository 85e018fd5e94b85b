"""`statblock fight` on an encounter: its options, what it prints, and its saved file."""

import io
import json
import sys
from pathlib import Path

import pytest

import statblock
from statblock.cli.encoding import prepare_streams
from statblock.play.saving import encode
from tests.play.battles import CRAB, battle_of, minion, played
from tests.support import MONSTERS, brute, run

FORD = """\
use "beasts.mon"

encounter The Ford
  monsters: Brute at B2, 4 Giant Crab
  round 2: 2 Giant Crab at A1
  grid: 4 by 4
"""
CAVE = "\nencounter The Cave\n  monsters: 2 Brute\n"


@pytest.fixture(autouse=True)
def files(here):
    (here / "beasts.mon").write_text(f"{brute(speed='30 ft., fly 60 ft.')}\n{CRAB}")
    (here / "ford.mon").write_text(FORD)


def fight(script, *options, file="ford.mon"):
    return run("fight", file, *options, input=script.replace(";", "\n"))


def final(script, *options):
    result = fight(script, "--json", *options)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_the_json_has_every_creature_that_has_arrived():
    found = final(
        "giant crab 2: hit 13;initiative Ana 9;end", "--encounter", "the ford", "--seed=7"
    )
    names = ["Brute", *(f"Giant Crab {number}" for number in (1, 2, 3, 4))]
    assert [each["name"] for each in found["creatures"]] == names
    assert [each["alive"] for each in found["creatures"]] == [True, True, False, True, True]
    assert (found["name"], found["round"], found["turn"]) == ("The Ford", 1, "Brute")
    assert found["order"][0] == {"name": "Ana", "initiative": 9, "player": True, "current": False}
    alone = json.loads(fight("end", "--json", file=MONSTERS / "hydra.mon").stdout)
    assert found["creatures"][1].keys() == alone.keys() - {"round", "turn", "order", "creatures"}
    assert (found["creatures"][1]["seed"], alone["round"]) == (7, 2)


def test_what_a_script_prints():
    script = (
        "crab 1-3: hit 12 half;crab 2: hit 7;initiative Ana 9;crab 2: show;lasting;crabs: block"
    )
    lines = [" ".join(line.split()) for line in fight(script).stdout.splitlines()]
    assert lines[1] == "Giant Crab 1-3: Saved for half: 12 becomes 6. 6 damage, 7/13 left."
    assert "Giant Crab 2 (dead: it has no hit points left)" in lines
    assert "No survivor has scars or losses." in lines
    assert sum("Medium beast" in line for line in lines) == 1
    assert lines[-7:] == [
        "The Ford, round 1",
        "▶ 9 Ana",
        "Brute ██████████ 68/68",
        "Giant Crab 1, 3 ██████░░░░ 7/13 each",
        "Giant Crab 4 ██████████ 13/13",
        "Down: Giant Crab 2",
        "In round 2: Giant Crab 5-6",
    ]


def test_a_refused_command_changes_nothing_not_even_the_dice():
    options = "--seed", 3, "--parts", "auto", "--crits", "5e", "--rules", "2024", "--json"
    result = fight("all: crit 2 at wings;hit 1;all: crit 2", *options, "--strict")
    assert (result.exit_code, result.stderr.count("Nothing changed")) == (1, 2)
    assert json.loads(result.stdout) == final("all: crit 2", *options)
    brute = json.loads(result.stdout)["creatures"][0]
    assert ("wings" in brute["left"], brute["rules"]) == (True, "2024")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (FORD, ["--monster", "Brute", "--encounter", "The Ford"], "not both"),
        (FORD, ["--monster", "Brute"], "Choose with --encounter: The Ford"),
        (FORD, ["--hit-points", 9], "is for one monster"),
        (FORD, ["--encounter", "The Frod"], "Did you mean 'The Ford'"),
        (FORD + CAVE, [], "--encounter: The Ford, The Cave"),
        (brute(hit_points='"half its maker\'s"') + CAVE, [], "as in --hit-points 40"),
    ],
)
def test_options_that_cannot_be_followed(source, options, message):
    Path("ford.mon").write_text(source)
    result = fight("", *options)
    assert result.exit_code and message in " ".join(result.stderr.replace("│", "").split())


def test_a_files_only_encounter_wins_over_its_monsters():
    Path("ford.mon").write_text(brute() + CAVE)
    assert (final("")["name"], final("", "--monster", "Brute")["name"]) == ("The Cave", "Brute")
    Path("ford.mon").write_text(brute() + CAVE + CAVE.replace("Cave", "Pit"))
    assert "Run a whole fight with --encounter: The Cave, The Pit" in fight("").stderr


def test_a_kind_with_hit_points_in_words_takes_a_number():
    Path("beasts.mon").write_text(brute(hit_points='"half its maker\'s"') + CRAB)
    options = "--hit-points", 40, "--save", "f.json"
    final("brute: hit 1", *options)
    creatures = final("brute: hit 2", *options)["creatures"]
    assert [each["pools"] for each in creatures[:2]] == [[37], [13]]
    assert "keeps the hit points" in fight("", "--hit-points", 9, "--save", "f.json").stderr


def test_every_sign_of_the_tracker_has_a_plain_stand_in(monkeypatch):
    code = Path(statblock.__file__).parent
    files = "play/*.py", "cli/fight*.py", "wording/fight*.py", "render/terminal.py"
    signs = "".join(path.read_text("utf-8") for each in files for path in code.glob(each))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp437"))
    monkeypatch.setattr(sys, "stderr", None)
    prepare_streams()
    assert "▶" in signs
    assert b"?" not in signs.replace("?", "").encode("ascii", sys.stdout.errors)


def test_a_saved_encounter_goes_on_as_it_began():
    first, then = (
        "initiative;initiative Ana 11;all: crit 3;end;end",
        "end;" * 5 + "undo;all: crit 1",
    )
    final(first, "--save", "f.json", "--seed", 5)
    assert final("", "--save", "f.json") == final(first, "--seed", 5)
    whole = final(f"{first};{then}", "--seed", 5)
    Path("ford.mon").write_text(FORD.replace("4 Giant", "9 Giant"))
    result = fight(then, "--save", "f.json", "--json")
    assert (json.loads(result.stdout), "has changed" in result.stderr) == (whole, True)
    Path("ford.mon").write_text(FORD + "  party: [")
    assert json.loads(fight("", "--save", "f.json", "--json").stdout) == whole


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["ford.mon", "--encounter", "The Ford"], ["ford.mon", "--encounter", "The Cave"]),
        (["ford.mon", "--encounter", "The Ford"], ["beasts.mon", "--monster", "Brute"]),
        (["beasts.mon", "--monster", "Brute"], ["ford.mon", "--encounter", "The Ford"]),
    ],
)
def test_another_fights_file_is_left_alone(first, second):
    Path("ford.mon").write_text(FORD + CAVE)
    run("fight", *first, "--save", "f.json", input="")
    saved = Path("f.json").read_bytes()
    result = run("fight", *second, "--save", "f.json", input="end")
    assert (result.exit_code, Path("f.json").read_bytes()) == (1, saved)
    assert "The saved fight is" in result.stderr


@pytest.mark.parametrize(
    "spoil",
    [
        lambda saved: saved["states"].pop(),
        lambda saved: saved["states"][3].update(pools=[99]),
        lambda saved: saved["kinds"].pop("Brute"),
        lambda saved: saved["groups"][0].update(round=9),
        lambda saved: saved["order"].update(current=6),
        lambda saved: saved["order"].update(current=7),
        lambda saved: saved["order"].update(away=[6]),
        lambda saved: saved["history"][0]["order"].update(current=70),
        lambda saved: saved["history"][0]["states"].update({"-1": saved["states"][1]}),
    ],
)
def test_a_damaged_encounter_is_refused(spoil):
    final("end", "--save", "f.json")
    spoil(saved := json.loads(Path("f.json").read_text("utf-8")))
    Path("f.json").write_text(json.dumps(saved))
    result = fight("undo", "--save", "f.json")
    assert (result.exit_code, "is a damaged saved fight" in result.stderr) == (1, True)


def test_a_horde_makes_a_small_file():
    battle = played(battle_of("dragon", (minion("Rat"), 499)), ";".join(["end"] * 100))
    content = encode(battle)
    assert (content.count(b'"Medium"'), len(content) < 60_000) == (1, True)


def test_a_name_keeps_its_article_before_a_range():
    things = "".join(brute().replace("Brute", name) for name in ("Thing", "The Thing"))
    Path("ford.mon").write_text(f"{things}encounter Things\n  monsters: 2 Thing, 2 The Thing\n")
    creatures = final("the thing 1-2: hit 8")["creatures"]
    assert [each["pools"] for each in creatures] == [[68], [68], [60], [60]]
