"""Bosses on the command line: hit points that are given, saving, and completion."""

import json

import pytest

from statblock.cli.fight_prompt import completions
from tests.play.fights import begin, idol
from tests.support import MONSTERS, boss, run


def fight(source, script, *options, folder):
    (folder / "boss.mon").write_text(source, encoding="utf-8")
    return run("fight", "boss.mon", "--json", *options, input=script.replace(";", "\n"))


def test_given_hit_points_hold_until_a_phase_states_its_own(here):
    source = idol("""
        part arm
          hit points: half
        phase Again
          begins: at 0 hit points
          part leg
            hit points: quarter
        phase Last
          begins: at 0 hit points
          hit points: 60
          part eye
            hit points: half
    """)
    options = "--hit-points", "40", "--save", "save.json"
    found = json.loads(fight(source, "hit 40", *options, folder=here).stdout)
    assert (found["pools"], found["members"]) == ([40], {"arm": [20], "leg": [10]})
    resumed = fight(source, "hit 40", *options, folder=here)
    found = json.loads(resumed.stdout)
    assert (found["pools"], found["members"]) == ([60], {"arm": [20], "leg": [10], "eye": [30]})
    assert resumed.stderr == ""


def test_a_later_phase_in_words_needs_a_number(here):
    source = idol('phase Last\n  begins: at 0 hit points\n  hit points: "half its maker\'s"')
    assert "--hit-points 40" in fight(source, "", folder=here).stderr
    result = fight(source, "hit 30", "--hit-points", "30", folder=here)
    assert json.loads(result.stdout)["pools"] == [30]


def test_a_monster_without_hit_points_takes_none_and_resumes(here):
    assert (
        "no hit points of her own" in fight(boss("hulk"), "", "--hit-points=9", folder=here).stderr
    )
    for left in (100, 80):
        result = fight(boss("hulk"), "hit 20 at hull", "--save", "save.json", folder=here)
        assert (json.loads(result.stdout)["members"]["hull"], result.stderr) == ([left], "")


def test_no_phase_saves_its_picture(here):
    arguments = "fight", MONSTERS / "tallow-queen.mon", "--save", "save.json"
    run(*arguments, input="hit 999\n")
    assert "image/svg" not in (here / "save.json").read_text("utf-8")
    resumed = run(*arguments, input="block\n")
    assert resumed.stderr == "" and "Lash." in resumed.stdout and "Snuffer." not in resumed.stdout


@pytest.mark.parametrize(
    ("key", "value", "what"),
    [
        ("phase", 3, "phases"),
        ("phase", 0, "hit points"),
        ("pools", [58], "hit points"),
        ("pools", [0], "hit points"),
        ("states", ["flying"], "states"),
        ("states", ["charging", "charging"], "states"),
        ("timers", [{"name": "toppled", "rounds": 1}], "timers"),
        ("timers", [{"name": "coil", "rounds": 1, "member": 4}], "timers"),
        ("former_parts", [{"phase": 0, "name": "keel", "members": [1]}], "earlier parts"),
        ("former_parts", [{"phase": 9, "name": "mast", "members": [1, 1]}], "earlier parts"),
    ],
)
def test_a_damaged_save_is_refused_and_left_alone(here, key, value, what):
    fight(boss("engine"), "charging on;hit 200", "--save", "save.json", folder=here)
    saved = json.loads((here / "save.json").read_text("utf-8"))
    saved["state"][key] = value
    (here / "save.json").write_text(json.dumps(saved))
    result = fight(boss("engine"), "turn", "--save", "save.json", folder=here)
    assert result.exit_code and f"its {what} do not fit its monster" in " ".join(
        result.stderr.split()
    )
    assert json.loads((here / "save.json").read_text()) == saved


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("charg", ["charging"]),
        ("use w", ["Wind Up"]),
        ("use d", []),
        ("use borrowed s", ["Borrowed Spark"]),
        ("charging o", ["on", "off"]),
        ("stunned on f", ["for"]),
        ("stunned on for 2 ", ["rounds"]),
        ("hit 9 fire h", ["half"]),
    ],
)
def test_completion_knows_states_and_entries(typed, offered):
    assert completions(begin(boss("engine")), typed)[1] == offered
