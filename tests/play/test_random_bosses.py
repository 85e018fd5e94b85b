"""What holds in every fight against a boss, whatever it is made of."""

import json
import re
from random import Random

import pytest

from statblock.cli.fight_prompt import completions
from statblock.play.aftermath import lasting_lines, remaining_monster
from statblock.play.members import missing_carrier
from statblock.play.state import Refused, phase_now
from statblock.play.status import facts, gauges, summary
from statblock.resolve.losses import without
from statblock.wording.compose import word_block
from tests.play.fights import begin, idol, obey, resumed
from tests.support import compile_source

STATES = ("charging", "prone", "On Fire")
ENDS = ("", "after 1 round", "after 3 rounds", "at start of turn", "at end of turn")
PART_FIELDS = (
    "damage threshold: 6",
    "damage multiplier: 1.5",
    "recovers: after 2 rounds",
    "regrow: 2 at end of turn",
    "sever: 12 in one hit",
    "transfer: none",
    "role: sense",
    "loot if intact: A gem.",
    "loot if destroyed: Dust.",
    "on destroyed: 1d6 damage, prone for 2 rounds, stunned for 1 round, becomes charging",
)


def random_part(dice, name, under):
    fields = [f"count: {dice.randint(1, 4)}", f"hit points: {dice.randint(3, 15)}"]
    fields += dice.sample(PART_FIELDS, dice.randint(0, 4))
    fields += [f"on: {dice.choice(under)}"] if under and dice.random() < 0.5 else []
    key = dice.choice(["", "", "", " [charging]", " [not prone]"])
    return [f"part {name}{key}", *(f"  {each}" for each in fields)]


def random_state(dice, name):
    ends = dice.choice(ENDS)
    return [f"state {name}", *([f"  ends: {ends}"] if ends else [])]


def random_boss(dice):
    parts = ["mast", "sail", "eye"]
    lines = [f"pronouns: {dice.choice(['he', 'she', 'they'])}", "speed: swim 5 ft. [per sail]"]
    lines += dice.choice([[], ["dies: [no mast, no eye]"], ["damage threshold: 4"]])
    lines += (line for name in STATES for line in random_state(dice, name))
    lines += (line for n, name in enumerate(parts) for line in random_part(dice, name, parts[:n]))
    lines += ["action Wind Up [not charging]", "  melee: +3", "  hit: 2d6 fire plus 3 cold [eye]"]
    lines += ["  becomes: charging, not On Fire"]
    for number in range(dice.randint(0, 3)):
        begins = dice.choice(["[bloodied]", "[no sail]", "[On Fire]", *["at 0 hit points"] * 2])
        changes = [
            random_part(dice, dice.choice(["eye", "horn"]), ["mast"]),
            random_state(dice, dice.choice(STATES)),
            ["part mast", f"  lost: {dice.randint(0, 1)}"],
            ["remove: part eye"],
            ["remove: state prone"],
            ["condition immunities: prone, stunned"],
        ]
        lines += [f"phase Form {number}", f"  begins: {begins}"]
        lines += (f"  {line}" for each in dice.sample(changes, 2) for line in each)
    return idol("\n".join(lines))


def random_line(dice, state):
    at, amount = dice.choice([*state.members, "body"]), dice.randint(0, 20)
    name = dice.choice([*STATES, "stunned", "unconscious", "exhaustion"])
    return dice.choice(
        [
            *[f"hit {amount} fire at {at}", "turn"] * 3,
            *[f"hit {3 * amount} cold half", f"crit {amount}", f"heal {amount} at {at}"],
            *[f"{name} on", f"{name} off", f"{name} on for 2 rounds"],
            *[f"temp {amount}", "use wind up", "next", "end", "end"],
        ]
    )


def random_fight(seed):
    """Yields each session with the line that is then typed, and the session after it."""
    dice = Random(seed)
    source = random_boss(dice)
    while not compile_source(source).compiled:
        source = random_boss(dice)
    session = begin(source, seed, crits=dice.choice(["d10", "5e"]), scars=True)
    for _ in range(50):
        line = random_line(dice, session.state)
        try:
            following, text = obey(session, line)
        except Refused:
            continue
        assert not re.search(r"[{}]|\bIt (is|has|takes|grows|cannot)\b", text), text
        yield session, line, following
        session = following


@pytest.mark.parametrize("seed", range(25))
def test_undo_and_resuming_lose_nothing(seed):
    moves = list(random_fight(seed))
    for before, line, after in moves[::3]:
        assert obey(resumed(before), line) == obey(before, line)
        assert resumed(after).state == after.state
    session = moves[-1][2] if moves else None
    for before, _, _ in reversed(moves):
        session = obey(session, "undo")[0]
        assert session == before


@pytest.mark.parametrize("seed", range(25, 50))
def test_every_moment_keeps_the_rules_and_can_be_shown(seed):
    for before, line, after in random_fight(seed):
        monster, state = after.fight.monster, after.state
        phase = phase_now(monster, state)
        assert before.state.phase <= state.phase and (any(state.pools) or not state.alive)
        for part in phase.parts:
            standing = (at for at, points in enumerate(state.members[part.name]) if points)
            assert not any(missing_carrier(phase, state, part, at) for at in standing)
        assert json.loads(json.dumps(summary(after.fight, state)))["phase"] == (phase.phase or None)
        assert all(each.left <= each.most for each in gauges(monster, state))
        assert facts(monster, state) and lasting_lines(monster, state)
        begun, words = completions(after, line[: len(line) // 2])
        assert all(word.lower().startswith(begun) for word in words)
        if state.members != before.state.members:
            assert word_block(without(*remaining_monster(monster, state))).name == "Idol"
