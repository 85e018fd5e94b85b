"""Any line typed to the tracker is carried out or refused, and undo and saving lose nothing."""

import json
from functools import cache

from msgspec.json import encode

from statblock.cli.fight_display import Display
from statblock.cli.fight_prompt import completions
from statblock.diagnostics.display import printable
from statblock.play.encounter import enter, summary
from statblock.play.roster import roster
from statblock.play.state import Refused
from tests.play.battles import CRAB, battle_of, minion
from tests.play.fights import idol, resumed

_MOST_LINES = 25
_IDOL = idol("""
    action Gifts (1/Day Each)
      It grants speed or luck.
    trait Spellcasting
      spellcasting: int
      level 1 (2 slots): sleep
      level 2 (1 slot): web
      1/day each: fly
""")


def seeds():
    scripts = [
        "initiative;initiative Ana 17, Bo -2;end;crabs: end;end;end;initiative Ana off;undo;end",
        "giant crab 1-3: hit 28 fire half;crab 2, 3 and idol: temp 10;all: hit 9 + 2 cold;next",
        "crab 2: stunned on for 2 rounds;end;end;crab #2: turn;idol: exhaustion +1;show idol",
        "idol: use gifts: luck;idol: cast sleep at level 2;idol: use fly;idol: restore all",
        "old: use kiln breath;old: lair on;old: use multiattack;end;end;old: crit 9",
        "manticore: hit 70 at wings;manticore: heal 5 at tail;manticore: crit 8 roll 7;lasting",
        "crab 1: flee;end;manticore: surrender;end;all: return;all: flee;end;end;initiative again",
        'all: hit 999;all: hit 999;end;unit 7: red: "hexed" on;initiative unit 7: red 3',
        "end;" * 12 + 'queen: hit 200;"devil, élan" 2: prone on # why;queen: block;help',
    ]
    return [each.replace(";", "\n") for each in scripts]


@cache
def _battle():
    later = (minion("Unit 7: Red"), 1, 2), (minion("Devil, Élan"), 2, 2), ("tallow-queen", 1, 2)
    return battle_of("manticore", (CRAB, 3), "dragon", _IDOL, *later, (CRAB, 1, 3))


def check(text):
    battle, display = _battle(), Display(interactive=True, quiet=True)
    for line in map(printable, text.splitlines()[:_MOST_LINES]):
        before, was = battle, _moment(battle)
        completions(before, line)
        try:
            answer = enter(before, line)
        except Refused as refusal:
            assert str(refusal).encode()
            continue
        finally:
            assert _moment(before) == was
        battle = answer.battle
        if len(battle.history) > len(before.history):
            assert _moment(enter(battle, "undo").battle) == was
        elif len(battle.history) == len(before.history):
            assert _moment(battle) == was
        assert sum(row.current for row in roster(battle)) == 1
    if battle.history:
        display.overview(battle)
        again = resumed(battle)
        assert _moment(again) == _moment(battle)
        assert json.dumps(summary(again)) == json.dumps(summary(battle))


def _moment(battle):
    """Returns a copy of all that a command can change, since dictionaries can change in place."""
    return json.loads(encode((battle.states, battle.order, battle.history)))
