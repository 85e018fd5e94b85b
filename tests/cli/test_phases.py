"""`--phase`, and `--without` on a monster with phases."""

import json

import pytest

from tests.support import boss, brute, outputs_in, run

HORNED = brute(
    """
    part tail
      count: 3
      hit points: 10
      destroyed: It howls.
    phase Angry
      begins: [bloodied]
      part horn
        hit points: 6
        destroyed: It reels.
    phase Reborn
      begins: at 0 hit points
      part tail
        count: 3
        hit points: 12
        destroyed: It howls.
    """
)


@pytest.fixture
def folder(tmp_path):
    sources = {"abbot": boss("abbot"), "engine": boss("engine"), "brute": HORNED}
    (tmp_path / "in").mkdir()
    for name, text in sources.items():
        (tmp_path / f"in/{name}.mon").write_text(text, encoding="utf-8")
    return tmp_path


def built(folder, name, *flags):
    result = run("build", folder / "in", "-o", folder / "out", "--format", "json", *flags)
    assert result.exit_code == 0, result.output
    return json.loads((folder / f"out/{name}.json").read_bytes())


@pytest.mark.parametrize("flags", [(), ("--style", "2024", "--units", "metric")])
def test_a_phase_alone_is_what_the_json_lists(folder, flags):
    whole = built(folder, "the-glass-abbot", *flags)
    for phase in whole["phases"]:
        alone = built(folder, "the-glass-abbot", "--phase", phase["name"].upper(), *flags)
        assert alone == phase["monster"]


def test_the_first_phase_has_its_own_experience(folder):
    first = built(folder, "the-glass-abbot", "--phase", "serene")
    assert (first["challenge"]["xp"], first.get("phases", [])) == (3900, [])


def test_only_monsters_with_the_phase_are_built_and_nothing_is_removed(folder):
    built(folder, "storm-engine", "--phase", "Bare")
    assert [path.name for path in outputs_in(folder / "out")] == ["storm-engine.json"]
    built(folder, "brute")
    built(folder, "storm-engine", "--phase", "Bare")
    assert len(outputs_in(folder / "out")) == 3


def test_show_prints_every_phase_or_one(folder):
    whole = run("show", folder / "in/abbot.mon").output
    assert all(words in whole for words in ("Crozier", "Light leaks", "20 (+5)", "Shards"))
    alone = run("show", folder / "in/abbot.mon", "--phase", "unleaded").output
    assert "Shards" in alone
    assert not any(words in alone for words in ("Crozier", "Cracked", "7,800"))


@pytest.mark.parametrize("name", ["Broken", ""])
def test_an_unknown_phase_lists_the_choices(folder, name):
    result = run("show", folder / "in/abbot.mon", "--phase", name)
    assert result.exit_code == 2
    assert "Serene, Cracked, Unleaded" in " ".join(result.output.replace("│", " ").split())


def lost_by_phase(monster):
    phases = (monster, *(phase["monster"] for phase in monster["phases"]))
    return [{it["name"]: it["lost"] for it in each["parts"] if it.get("lost")} for each in phases]


def test_a_loss_carries_until_the_part_is_declared_again(folder):
    monster = built(folder, "brute", "--without", "2 tails,horn")
    assert lost_by_phase(monster) == [{"tail": 2}, {"tail": 2, "horn": 1}, {"horn": 1}]


def test_a_loss_that_kills_a_later_phase_says_which(folder):
    result = run("show", folder / "in/engine.mon", "--without", "eye")
    assert "These losses kill Storm Engine (Tempest)." in result.output


def test_a_phase_that_the_losses_begin_says_so(folder):
    shown = run("show", folder / "in/engine.mon", "--without", "masts").output
    assert "which is already so" in " ".join(shown.split())
