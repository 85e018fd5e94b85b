"""What a new rating does to the numbers from which one phase's others are derived."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from statblock.model.base import Ability
from statblock.model.monster import Monster
from statblock.rules.numbers import HIT_DIE, modifier
from statblock.scaling.scores import Scores

Term = Ability | Literal["pb"]


class Shift(Struct, frozen=True):
    old: Monster
    rating: Fraction
    scores: Scores
    proficiency: int
    accuracy: int
    """What is added to an attack bonus or a DC that no ability gives."""
    armor: int
    """What is added to natural armor."""

    @property
    def hit_dice(self) -> list[int]:
        """The faces of the hit die that suits each of its sizes."""
        return [HIT_DIE[word] for word in self.old.size.split() if word in HIT_DIE]

    def before(self, term: Term) -> int:
        old = self.old
        return old.challenge.proficiency_bonus if term == "pb" else modifier(old.abilities[term])

    def after(self, term: Term) -> int:
        return self.proficiency if term == "pb" else modifier(self.scores[term])

    def step(self, term: Term) -> int:
        return self.after(term) - self.before(term)

    def bonus_step(self, ability: Ability, bonus: int) -> int:
        """Returns what a save's or a skill's bonus gains. It may hold proficiency twice."""
        times = round((bonus - self.before(ability)) / max(1, self.before("pb")))
        return self.step(ability) + min(2, max(0, times)) * self.step("pb")
