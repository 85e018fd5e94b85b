import random

import pytest
from msgspec.structs import replace

from statblock.model.encounter import Characters, Group
from statblock.rules.encounters import budgets, creatures, difficulty, total_xp
from statblock.wording.encounters import difficulty_words
from tests.encounters.sources import encounter, monster
from tests.support import boss, shipped

LADDER = ["low", "moderate", "high", "over high"]


def test_a_partys_budget_is_the_sum_of_its_members():
    assert budgets([Characters(4, 7)]) == {"low": 3000, "moderate": 5200, "high": 6800}
    # 3 × 500 + 600, 3 × 750 + 1,000, 3 × 1,100 + 1,400
    mixed = encounter("party: 3 level 5, 1 level 6\nmonsters: Ogre").party
    assert budgets(mixed) == {"low": 2100, "moderate": 3250, "high": 4700}
    assert budgets([Characters(1, 1), Characters(1, 20)])["high"] == 22_100


@pytest.mark.parametrize(
    ("xp", "wanted"),
    [(0, "low"), (3000, "low"), (3001, "moderate"), (5200, "moderate"), (5201, "high"),
     (6800, "high"), (6801, "over high")],
)  # fmt: skip
def test_the_difficulty_is_the_first_budget_that_is_not_exceeded(xp, wanted):
    assert difficulty(xp, [Characters(4, 7)]) == wanted


def test_every_budget_rises_with_the_level_and_with_the_difficulty():
    rows = [list(budgets([Characters(1, level)]).values()) for level in range(1, 21)]
    for line in (*rows, *zip(*rows, strict=True)):
        assert list(line) == sorted(set(line))
    assert list(map(sum, zip(*rows, strict=True))) == [44_400, 76_875, 116_300]


def test_reinforcements_count_with_no_multiplier():
    first = "party: 4 level 2\nmonsters: Ogre, 4 Giant Crab"
    assert difficulty_words(encounter(first)) == "Moderate for 4 characters of level 2 (550 XP)"
    # 450 + 6 × 25 + 2 × 50 = 700, past 4 × 150
    later = encounter(f"{first}\nround 3: 2 Giant Crab, 2 Wolf")
    assert difficulty_words(later) == "High for 4 characters of level 2 (700 XP)"


def test_a_lair_adds_nothing_and_an_unrated_creature_is_worth_nothing():
    above = monster("Hag", "5 (XP 1,800, or 2,300 in lair)") + monster("Mule", "none")
    assert total_xp(encounter("monsters: Hag, 3 Mule", above)) == 1800


def test_pools_and_phases_count_whole():
    assert total_xp(encounter("monsters: Paragon Manticore", shipped("manticore"))) == 2 * 700
    assert total_xp(encounter("monsters: Glass Abbot", boss("abbot"))) == 7800


def test_without_a_party_there_is_only_the_xp():
    assert difficulty_words(encounter("monsters: 3 Wolf")) == "150 XP"


def test_adding_a_creature_never_lowers_the_difficulty():
    chance = random.Random(19)
    every = encounter("monsters: Ogre, Wolf, Giant Crab, tob/Goblin")
    seen = set()
    for _ in range(100):
        party = [Characters(chance.randint(1, 4), chance.randint(1, 8)) for _ in range(2)]
        growing, steps = replace(every, groups=()), []
        for _ in range(25):
            group = Group(chance.choice(every.kinds).name, round=chance.randint(1, 5))
            growing = replace(growing, groups=(*growing.groups, group))
            steps.append(LADDER.index(difficulty(total_xp(growing), party)))
        assert steps == sorted(steps)
        seen.update(steps)
    assert len(seen) == len(LADDER)


def test_reinforcements_go_on_counting_in_order_of_arrival():
    found = encounter("""
        round 5: Wolf
        round 2: Giant Crab at A1, Wolf
        monsters: 2 Giant Crab at B2 and C3, Ogre
        grid: 5 by 5
    """)
    assert [(each.name, each.round, each.at) for each in creatures(found)] == [
        ("Giant Crab 1", 1, "B2"),
        ("Giant Crab 2", 1, "C3"),
        ("Ogre", 1, ""),
        ("Giant Crab 3", 2, "A1"),
        ("Wolf 1", 2, ""),
        ("Wolf 2", 5, ""),
    ]
