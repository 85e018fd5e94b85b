"""What can happen to a fight's file, before the fight and during it."""

import errno
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from statblock.cli import fight_terminal
from statblock.play import change, saving
from statblock.play.saving import decode, encode
from tests.play.fights import begin, obey, resumed
from tests.support import MONSTERS, brute, run

HYDRA = MONSTERS / "hydra.mon"


def fight(script="", *options):
    return run("fight", HYDRA, "--save", "f.json", "--json", *options, input=script)


def saved_points():
    return decode(Path("f.json").read_bytes()).states[0].pools[0]


def saved_text():
    return encode(obey(begin("hydra"), "hit 2")[0]).decode()


def swapped(old, new):
    return lambda text: text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "\0" * 100, "not a saved fight"),
        (lambda text: "[" * 100_000, "not a saved fight"),
        (swapped('"seed"', f'"a": {"[" * 10**6}{"]" * 10**6}, "seed"'), "nested too deeply"),
        (swapped('"part": "head"', '"part": "haed"'), "names no part: 'haed'"),
        (swapped('"per": "head"', '"per": "neck"'), "no part called 'neck'"),
        (swapped("[170]", "[0]"), "do not fit"),
        (swapped("[170]", "[999]"), "do not fit"),
        (swapped("[1, 1,", "[" + "1, " * 1000 + "1,"), "do not fit"),
        (swapped('"pools"', f'"turns": {"9" * 4300}, "pools"'), "damaged"),
    ],
)
def test_a_spoiled_file_is_named_and_left_alone(here, spoil, message):
    (here / "f.json").write_text(content := spoil(saved_text()), "utf-8")
    result = fight("turn\n")
    assert (result.exit_code, (here / "f.json").read_text("utf-8")) == (1, content)
    assert message in result.stderr


def test_a_huge_file_is_not_read(here):
    with (here / "f.json").open("wb") as file:
        file.truncate(2**30)
    assert "larger than 64 MB" in fight().stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_again(here, encoding):
    (here / "f.json").write_text(saved_text(), encoding, newline="\r\n")
    assert json.loads(fight().stdout)["pools"] == [170]


def test_sorted_keys_are_no_change_to_the_monster(here):
    (here / "f.json").write_text(json.dumps(json.loads(saved_text()), sort_keys=True))
    assert fight().stderr == ""


def test_a_link_stays_a_link(here):
    (here / "real.json").write_text(saved_text(), "utf-8")
    (here / "f.json").symlink_to("real.json")
    fight("hit 3\n")
    assert ((here / "f.json").is_symlink(), saved_points()) == (True, 167)


def test_hit_points_that_could_not_be_resumed_are_refused():
    result = run("fight", MONSTERS / "manticore.mon", "--hit-points", 600_000, input="")
    assert (result.exit_code, "Lower --hit-points" in result.stderr) == (1, True)


def typing(monkeypatch, *script):
    """A function among the lines is called at that point of the fight."""

    def lines():
        for each in script:
            if callable(each):
                each()
            else:
                yield each

    monkeypatch.setattr(fight_terminal, "_piped_lines", lines)


def failing(monkeypatch, number):
    def write(*_):
        raise OSError(number, "No luck")

    return lambda: monkeypatch.setattr("statblock.project.files.write_atomically", write)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_play_that_cannot_be_saved_is_listed_and_can_be_entered_again(here, monkeypatch, number):
    with monkeypatch.context() as patch:
        typing(patch, "hit 2", failing(patch, number), "crit 9", "show", "hit 30")
        result = fight("", "--crits", "5e")
    assert (result.exit_code, saved_points()) == (1, 170)
    assert "cannot be saved: no luck" in result.stderr
    assert fight(result.stderr.partition("again:\n")[2]).stdout == result.stdout


def test_saving_is_tried_again_at_the_end(here, monkeypatch):
    disk = pytest.MonkeyPatch()
    typing(monkeypatch, failing(disk, errno.ENOSPC), "hit 2", disk.undo)
    assert (fight().exit_code, saved_points()) == (0, 170)


def test_a_file_that_changes_during_the_fight_is_left_alone(here, monkeypatch):
    typing(monkeypatch, "hit 2", lambda: (here / "f.json").write_text("mine"), "hit 3")
    result = fight()
    assert (result.exit_code, (here / "f.json").read_text()) == (1, "mine")
    assert "changed by another program" in result.stderr
    assert result.stderr.endswith("again:\nhit 3\n")


def test_an_interrupt_keeps_what_was_played(here, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    typing(monkeypatch, "hit 2", failing(monkeypatch, errno.ENOSPC), "hit 3", interrupt)
    assert "again:\nhit 3\n" in fight().stderr
    assert saved_points() == 170


def test_only_the_latest_commands_can_be_undone(monkeypatch):
    monkeypatch.setattr(change, "MOST_UNDONE", 2)
    played = obey(begin("hydra"), "hit 1;hit 2;hit 3")[0]
    assert [move.command for move in played.history] == ["hit 2", "hit 3"]


def test_the_saved_history_of_a_large_body_is_cut(monkeypatch):
    monkeypatch.setattr(saving, "_MOST_BYTES_OF_HISTORY", 7000)
    large = brute("part scale\n  count: 1000\n  hit points: 1\n  vital: yes", hit_points=2000)
    played = obey(begin(large), "hit 1;hit 2;hit 3")[0]
    assert resumed(played) == replace(played, history=played.history[1:])


RELEASED = Path(__file__).parent / "released"


def test_a_fight_saved_by_the_release_resumes_as_it_was_saved(here):
    """Today's rules would have made its hits cost 7 and 10, not 6 and 20."""

    def resume(script):
        result = run("fight", RELEASED / "golem.mon", "--save", "f.json", "--json", input=script)
        assert (result.exit_code, result.stderr) == (0, "")
        state = json.loads(result.stdout)
        return state["pools"], state["conditions"], state["exhaustion"]

    (here / "f.json").write_bytes((RELEASED / "golem.json").read_bytes())
    conditions = ["unconscious", "exhaustion", "petrified"]
    assert resume("") == ([74], conditions, 1)
    assert resume("hit 20 fire\nexhaustion on") == ([64], [*conditions, "prone"], 2)
    assert resume("undo\n" * 3) == ([94], conditions, 1)
    assert resume("undo\n" * 5) == ([100], [], 0)


def test_a_fight_saved_before_there_were_rounds_goes_on_with_them(here):
    def resume(script):
        result = run("fight", RELEASED / "bell.mon", "--save", "f.json", "--json", input=script)
        assert (result.exit_code, result.stderr) == (0, "")
        state = json.loads(result.stdout)
        return state["round"], state["conditions"], state["left"]["clapper"]

    (here / "f.json").write_bytes((RELEASED / "bell.json").read_bytes())
    assert resume("initiative Ana 30\nend") == (1, ["stunned"], 0)
    assert resume("end\nuse peal") == (2, [], 1)
    assert resume("undo\n" * 4) == (1, ["stunned"], 0)
    assert resume("undo\n" * 5) == (1, [], 1)


CUB = 'use "base.mon"\nmonster Cub\n  extends: Brute\n'
LONG = "# A long note.\n" * 100


@pytest.mark.parametrize(
    ("file", "content", "resumed"),
    [
        ("m.mon", f"{LONG}{CUB}  speed: [", True),
        ("base.mon", brute(hit_points="8dd10"), True),
        ("base.mon", "", True),
        ("m.mon", CUB.replace("monster", "monstr"), True),
        ("m.mon", CUB.replace("monster ", ""), True),
        ("m.mon", f"{CUB}  speed: [\nmonster Elder\n  extends: Brute\n", True),
        ("m.mon", "", True),
        ("m.mon", "\0\1\2", True),
        ("m.json", '{"name": "Cub", "size": ', True),
        ("m.json", '{"name": "Cube", "size": ', False),
        ("m.mon", CUB.replace("Cub", "Dire Cub") + "  speed: [", False),
        ("m.mon", "# Eats a cub\nmonster Elder\n  extends: Cub\n", False),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_file_with_an_error_is_still_the_same_monsters(here, file, content, resumed):
    (here / "base.mon").write_text(brute())
    (here / "m.mon").write_text(CUB)
    run("fight", "m.mon", "--save", "f.json", input="hit 8")
    (here / file).write_text(content)
    result = run("fight", file.replace("base", "m"), "--save", "f.json", input="hit 10")
    assert (saved_points(), "not the monster given" in result.stderr) == (
        (50, False) if resumed else (60, True)
    )


def test_another_monster_asked_for_by_name_is_refused_despite_an_error(here):
    (here / "m.mon").write_text(brute())
    run("fight", "m.mon", "--save", "f.json", input="")
    (here / "m.mon").write_text(f"{brute()}\nmonster Elder\n  speed: [")
    result = run("fight", "m.mon", "--monster", "Elder", "--save", "f.json", input="hit 1")
    assert (result.exit_code, saved_points()) == (1, 68)


def test_entries_worded_by_another_version_are_no_change_to_the_monster(here):
    saved = json.loads(saved_text())
    saved["monster"]["entries"][-1]["text"] = "It bites, in older words."
    (here / "f.json").write_text(json.dumps(saved))
    assert fight().stderr == ""
