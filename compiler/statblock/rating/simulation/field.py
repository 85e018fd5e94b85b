"""Everyone who is in one simulated fight."""

from collections.abc import Sequence

from statblock.play.commands import Command
from statblock.rating.effort import Effort
from statblock.rating.party import Character
from statblock.rating.simulation.characters import CANNOT_ACT, Affliction, Hero
from statblock.rating.simulation.creatures import Foe
from statblock.rating.simulation.dice import Dice

STEPS_FOR_A_ROLL = 5


class Field:
    def __init__(self, party: Sequence[Character], kinds: int, dice: Dice, effort: Effort) -> None:
        self.dice, self.effort = dice, effort
        self.heroes = [Hero(each) for each in party]
        self.standing = len(party)
        self.foes: list[list[Foe]] = [[] for _ in range(kinds)]
        """The living creatures of each kind, in the order in which the party attacks."""
        self.living = 0
        self.damage = 0
        """The hit points that the party has lost."""

    @property
    def is_contested(self) -> bool:
        return self.living > 0 and self.standing > 0

    def hurt(self, hero: Hero, amount: int) -> None:
        self.damage += hero.take(amount)
        if not hero.hit_points:
            self.count_standing()

    def count_standing(self) -> None:
        self.standing = sum(each.is_up for each in self.heroes)

    def held_by(self, foe: Foe) -> list[Hero]:
        return [each for each in self.heroes if each.is_held_by(foe)]

    def apply(self, foe: Foe, command: Command) -> None:
        """Gives a creature's engine a command, and frees those whom it can then no longer hold."""
        if not foe.state.alive:
            return
        foe.apply(command)
        for hero in self.heroes:
            if hero.afflictions and not foe.state.alive:
                hero.note_death_of(foe)
            elif hero.hold and hero.hold.source is foe and not _can_hold(foe, hero.hold):
                hero.shake_off(hero.hold)
        if not foe.state.alive:
            self.living -= 1
            next(kind for kind in self.foes if foe in kind).remove(foe)


def _can_hold(foe: Foe, hold: Affliction) -> bool:
    if "swallowed" in hold.effect.conditions:
        return True
    if not CANNOT_ACT.isdisjoint(foe.stance.conditions):
        return False
    members = foe.state.members.get(hold.part, ())[hold.member : hold.member + 1]
    return not hold.part or (any(members) and foe.stance.body.present(hold.part))
