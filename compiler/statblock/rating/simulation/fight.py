"""Plays one seeded fight between a party and the creatures of an encounter, or one monster."""

from collections.abc import Sequence

from msgspec import Struct

from statblock.rating.effort import Effort
from statblock.rating.parts import PartRating
from statblock.rating.party import Character
from statblock.rating.simulation.characters import Hero
from statblock.rating.simulation.creatures import Foe, Species
from statblock.rating.simulation.dice import Dice
from statblock.rating.simulation.field import STEPS_FOR_A_ROLL, Field
from statblock.rating.simulation.monster_turn import MonsterTurn
from statblock.rating.simulation.party_turn import PartyTurn, heal_the_fallen

MOST_ROUNDS = 50
"""After the last creature has arrived."""


class Arrival(Struct, frozen=True):
    species: Species
    count: int = 1
    round: int = 1


class Arena(Struct, frozen=True):
    """What all the fights of one simulation share."""

    party: Sequence[Character]
    arrivals: Sequence[Arrival]
    leader: Species
    """The kind whose parts are aimed at, and whose phases are measured."""
    effort: Effort


class Approach(Struct, frozen=True):
    """How the party goes about a fight."""

    order: Sequence[Species]
    part: PartRating | None = None
    """The leader's part to aim at first."""


class FightResult(Struct, frozen=True):
    rounds: int
    won: bool
    lost: bool
    down: int
    """How many characters dropped, even if they got up again."""
    damage: int
    aimed: bool
    """Whether any attack was aimed at the chosen part."""
    phase_damage: list[int]
    """What the leader dealt in each phase."""
    phase_turns: list[int]
    """In how many rounds the leader's turn came, for each phase."""


class SimulatedFight:
    def __init__(self, arena: Arena, approach: Approach, dice: Dice) -> None:
        self._arena, self._approach = arena, approach
        self.field = Field(arena.party, len(approach.order), dice, arena.effort)
        self._kinds = dict(zip(approach.order, self.field.foes, strict=True))
        self._waiting = sorted(arena.arrivals, key=lambda each: each.round)[::-1]
        self._leaders: list[Foe] = []
        self._damage = [0] * len(arena.leader.stages)
        self._turns = [0] * len(arena.leader.stages)

    def play(self) -> FightResult:
        field = self.field
        order = field.dice.shuffled([*field.heroes, *self._kinds])
        number = fought = 0
        last = self._waiting[0].round + MOST_ROUNDS - 1
        while field.standing and (field.living or self._waiting) and number < last:
            number += 1
            if not field.living and number < self._waiting[-1].round:
                number = self._waiting[-1].round
                self._rest()
            self._bring_in(number)
            fought += 1
            field.effort.spend(len(order))
            for each in order:
                if isinstance(each, Species):
                    self._play_kind(each)
                elif isinstance(each, Hero) and field.is_contested and each.is_up:
                    PartyTurn(field, each).play()
        return FightResult(
            fought,
            bool(field.standing) and not (field.living or self._waiting),
            not field.standing,
            sum(each.dropped for each in field.heroes),
            field.damage,
            any(each.targets.aimed for each in self._leaders),
            self._damage,
            self._turns,
        )

    def _bring_in(self, number: int) -> None:
        while self._waiting and self._waiting[-1].round <= number:
            arrival = self._waiting.pop()
            leads = arrival.species is self._arena.leader
            self.field.effort.spend(2 * STEPS_FOR_A_ROLL * arrival.count)
            chosen = self._approach.part if leads else None
            foes = [Foe(arrival.species, self.field.dice, chosen) for _ in range(arrival.count)]
            self._leaders += foes if leads else ()
            living = [each for each in foes if each.state.alive]
            self._kinds[arrival.species] += living
            self.field.living += len(living)

    def _rest(self) -> None:
        """Uses a lull before reinforcements to raise the fallen and shake off what can be."""
        for hero in self.field.heroes:
            hero.end(lambda each: each.effect.repeats or each.effect.until != "ended")
            while hero.is_up and heal_the_fallen(self.field, hero):
                pass

    def _play_kind(self, species: Species) -> None:
        field = self.field
        for foe in tuple(self._kinds[species]):
            if not field.standing:
                return
            phase, before = foe.state.phase, field.damage
            MonsterTurn(field, foe).play()
            if species is self._arena.leader:
                self._turns[phase] += 1
                self._damage[phase] += field.damage - before
