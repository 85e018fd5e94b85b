"""Whatever is typed is carried out or refused."""

import json
from random import Random

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from statblock.cli.fight_prompt import completions, typed_lines
from statblock.play.crits import place_names
from statblock.play.parse import CRIT_WORDS, HIT_WORDS, VERBS
from statblock.play.state import Refused
from tests.play.fights import begin, obey, resumed
from tests.support import MONSTERS, run

HYDRA = MONSTERS / "hydra.mon"
WORDS = [
    *HIT_WORDS,
    *CRIT_WORDS,
    *["at", "at", "on", "off", "or", "the", "its", "body", "with", "+", ",", "#", '"', '"hexed"'],
    *["fire", "slashing", "prone", "resistance", "0", "1", "2", "20", "-3", "2.5", "٣", "²", "İ"],
    "9" * 30,
]


def random_line(dice, session):
    places = [*session.state.members, *place_names(session.fight), *session.state.effects]
    verb = dice.choice([*VERBS, *["hit 9", "crit 7", "heal 4"] * 6, "prone", dice.choice(places)])
    more = (
        dice.choice(WORDS) if dice.random() < 0.7 else f"at {dice.choice(places)}"
        for _ in range(dice.choice([0, 0, 1, 1, 2, 3, 6]))
    )
    return " ".join([verb, *more])


@pytest.mark.parametrize(
    ("name", "crits"),
    [("hydra", "d10"), ("reliquary", "2d6"), ("dragon", "4e"), ("octomammoth", "5e")],
)
def test_any_line_is_obeyed_or_refused(name, crits, lines=400):
    dice, obeyed = Random(name), 0
    session = first = begin(name, crits=crits, scars=True, equipment=True, strict_aim=True)
    for _ in range(lines):
        line = random_line(dice, session)
        begun, words = completions(session, line)
        assert all(word.lower().startswith(begun) for word in words)
        try:
            before, session = session, obey(session, line)[0]
            obeyed += session is not before
        except Refused:
            continue
        if not session.state.alive:
            assert resumed(session).state == session.state
            session = first
    assert lines / 10 < obeyed < lines * 0.9


@pytest.mark.parametrize("line", ["hit 1 at " + "the " * 5000, "hit 1" + " " * 2000 + "0"])
def test_an_overlong_line_is_refused_whole(line):
    result = run("fight", HYDRA, "--json", input=f"{line}\nhit 2 # {'note ' * 900}\n")
    assert json.loads(result.stdout)["pools"] == [170]
    assert result.stderr.count("\n") == result.stderr.count("at most 1,000 characters") == 1


def test_ctrl_c_drops_the_line_and_ctrl_d_leaves():
    session = begin("hydra")
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("hit 1\x03hit 2\r\x04hit 3\r")
        assert list(typed_lines(lambda: session)) == ["hit 2"]


@pytest.mark.parametrize(
    "script", ["hit 99 at head\nturn\nlasting\nblock", '"\x1b[2J" on\n\x1b]0;']
)
def test_escape_sequences_stay_text(here, script):
    run("build", HYDRA, "--format", "json", "-o", ".")
    (file,) = here.glob("*.json")
    text = file.read_text("utf-8").replace("ydra", r"\u001b[31m[bold]")
    file.write_text(text.replace('"Bite"', r'"Bi\u009b2Jte"'), "utf-8")
    for command in (["fight"], ["rate"], ["roll", "locations"]):
        result = run(*command, file, input=script)
        assert (result.exit_code, "[31m[bold]" in result.output) == (0, True)
        assert not {"\x1b", "\x9b"} & set(result.output)
