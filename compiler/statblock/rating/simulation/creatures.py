"""A creature in a simulated fight, whose state is kept by the engine that `fight` uses."""

from collections import Counter
from collections.abc import Sequence

from statblock.model.monster import Monster
from statblock.play.commands import Command, Damage, Hit, SetCondition
from statblock.play.engine import apply, start
from statblock.play.state import Fight, State
from statblock.rating.effort import Effort
from statblock.rating.parts import PartRating
from statblock.rating.party import Character
from statblock.rating.rounds import Spent
from statblock.rating.simulation.actions import actions_of, unplayed_entries
from statblock.rating.simulation.dice import Dice
from statblock.rating.simulation.opponent import Opponent
from statblock.rating.simulation.stances import Stance, Stances
from statblock.rating.simulation.targets import Routes, Targets, is_boss
from statblock.rating.stages import Stage

_STEPS_FOR_A_COMMAND = 40
_FEET_FOR_A_DIE_OF_FALLING = 10


class Species:
    """One kind of creature, with what is worked out once for all its fights with one party."""

    def __init__(
        self, monster: Monster, stages: Sequence[Stage], party: Sequence[Character], effort: Effort
    ) -> None:
        self.monster, self.stages, self.effort = monster, stages, effort
        self.is_boss = is_boss(monster)
        self.regrows = any(part.regrow for stage in stages for part in stage.monster.parts)
        played = [(stage, actions_of(stage, party)) for stage in stages]
        self.opponents = [Opponent(stage, actions, party, effort) for stage, actions in played]
        self.unplayed = tuple(
            dict.fromkeys(it for each in played for it in unplayed_entries(*each))
        )
        self.routes = Routes(stages, effort) if self.is_boss else None
        self.stances = Stances(stages, effort)
        self.first_state = start(Fight(monster))


class Foe:
    """A creature as one fight has left it."""

    def __init__(self, species: Species, dice: Dice, chosen: PartRating | None) -> None:
        self.species, self._dice = species, dice
        # The engine rolls only for `on destroyed`, and would give every fight the same dice.
        self._fight = Fight(species.monster, seed=dice.roll(2**32) if species.is_boss else 0)
        self.state: State = species.first_state
        self.stance: Stance = species.stances.of(self.state)
        self.targets = Targets(species.stages, species.routes, chosen)
        self.spent: Spent = Counter()
        self.height, self.swoops = 0, False
        """How many feet above the party it stays, and whether it comes down to strike."""
        self.take_position()

    @property
    def opponent(self) -> Opponent:
        return self.species.opponents[self.state.phase]

    def take_position(self, holds_someone: bool = False) -> None:
        self.height, self.swoops = 0, False
        if self.stance.can_fly and not holds_someone:
            self.height, self.swoops = self.opponent.flight(self.stance.body, self.spent)

    def apply(self, command: Command) -> None:
        if not self.state.alive:
            return
        self.species.effort.spend(_STEPS_FOR_A_COMMAND)
        self.species.effort.spend_on_keys()
        before = self.state
        self.state, events = apply(self._fight, before, command)
        self.stance = self.species.stances.of(self.state)
        self.targets.note(before, events)
        if self.height and not self.stance.can_fly:
            height, self.height, self.swoops = self.height, 0, False
            # What gives up flying in its own turn lands.
            if isinstance(command, Hit):
                self._fall(height)

    def _fall(self, feet: int) -> None:
        amount = self._dice.roll(6, feet // _FEET_FOR_A_DIE_OF_FALLING)
        self.apply(Hit((Damage(amount, "bludgeoning"),)))
        if "prone" not in self.state.conditions:
            self.apply(SetCondition("prone"))
