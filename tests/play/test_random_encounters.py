"""What holds in every encounter, whatever is typed."""

import json
from collections import Counter
from random import Random

import pytest

from statblock.cli.fight_prompt import completions
from statblock.play.encounter import enter, summary
from statblock.play.roster import roster
from statblock.play.state import Refused
from tests.play.battles import CRAB, battle_of, minion, played
from tests.play.fights import resumed

SOURCES = ["manticore", "hydra", "dragon", "witch", "tallow-queen", CRAB, minion("Unit 7: Red")]
COMMANDS = [
    *["hit 9 slashing", "hit 40 fire half", "hit 70", "crit 8", "heal 5", "temp 4", "turn", "end"],
    *["stunned on for 2 rounds", "prone off", "use kiln breath", "use bellows", "use sleep"],
    *["restore all", "lair on", "initiative 12", "next", "flee", "return"],
]


def random_line(dice, battle):
    each = dice.choice(battle.creatures)
    names = dice.choice([each.name, each.name, f"{each.kind} 1-2", f"all {each.kind}", "all"])
    player = f"initiative {dice.choice(['Ana', 'Bo'])} {dice.choice([3, 12, 25, 'off'])}"
    rare = dice.choice(["initiative", "initiative again", "next", player, player])
    return dice.choice([rare, "end", "end", *[f"{names}: {dice.choice(COMMANDS)}"] * 3])


def random_moves(seed):
    dice = Random(seed)
    rounds = sorted([1, *dice.choices([1, 1, 2, 3], k=dice.randint(0, 3))])
    groups = [(dice.choice(SOURCES), dice.randint(1, 3), number) for number in rounds]
    battle = battle_of(*groups, seed=seed, crits=dice.choice(["d10", "5e"]))
    for _ in range(80):
        line = random_line(dice, battle)
        try:
            answer = enter(battle, line)
        except Refused:
            continue
        yield battle, line, answer
        battle = answer.battle


@pytest.mark.parametrize("seed", range(15))
def test_undo_and_resuming_lose_nothing(seed):
    moves = list(random_moves(seed))
    for before, line, answer in moves[::12]:
        again = enter(resumed(before), line)
        assert (again.reports, again.battle.history) == (answer.reports, answer.battle.history)
        assert summary(again.battle) == summary(answer.battle)
    battle = resumed(moves[-1][2].battle)
    for before, _, _ in reversed(moves):
        battle = played(battle, "undo")
        assert (battle.states, battle.order) == (before.states, before.order)


@pytest.mark.parametrize("seed", range(15, 40))
def test_everyone_has_one_turn_a_round_and_every_moment_can_be_shown(seed):
    had, throughout = Counter(), None
    for before, line, answer in random_moves(seed):
        after = answer.battle
        assert sum(row.current for row in roster(after)) == 1
        assert sum(each["current"] for each in json.loads(json.dumps(summary(after)))["order"]) == 1
        assert all(completions(after, line[: len(line) // 2])[1])
        if line.endswith((": end", ": flee", ": return")):
            had, throughout = Counter(), None
        elif line == "end":
            had[before.order.current] += 1
            if after.order.round > before.order.round:
                for seat in throughout or ():
                    paragon = before.creatures[seat].fight.monster.paragon_turns
                    most = 2 if paragon else 1
                    assert before.states[seat].alive <= had[seat] <= most
                had, throughout = Counter(), after.living
