"""Short ways to play an encounter."""

from statblock.model.encounter import Encounter, Group, Kind
from statblock.play.encounter import begin, summary
from statblock.play.state import Options
from statblock.project.tables import shipped_tables
from tests.play.fights import compiled, obey


def minion(name, points=13, dexterity=10):
    scores = f"10 {dexterity} 10 10 10 10"
    return f"monster {name}\n  Medium beast\n  hit points: {points}\n  abilities: {scores}\n"


CRAB = minion("Giant Crab", dexterity=15)


def battle_of(*groups, seed=1, **options):
    """Each group is a monster's source or shipped name, alone or with a count and a round."""
    groups = [(each,) if isinstance(each, str) else each for each in groups]
    monsters = {source: compiled(source) for source, *_ in groups}
    encounter = Encounter(
        schema_version=1,
        name="The Ford",
        groups=tuple(Group(monsters[source].name, *more) for source, *more in groups),
        kinds=tuple(Kind(each.name, each) for each in monsters.values()),
    )
    return begin(encounter, Options(**options), seed, shipped_tables(), "2014")


def ford():
    return battle_of("octomammoth", (CRAB, 4), (CRAB, 2, 3))


def played(battle, script):
    return obey(battle, script)[0]


def told(battle, script):
    return obey(battle, script)[1]


def creature(battle, name):
    return next(each for each in summary(battle)["creatures"] if each["name"] == name)


def turns(battle, number):
    """The round and the name of this turn and the following ones."""
    seen = []
    for _ in range(number):
        seen.append((battle.order.round, summary(battle)["turn"]))
        battle = played(battle, "end")
    return seen
