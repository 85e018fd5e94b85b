"""Plays seeded fights between a plain party and a monster, on the engine that `fight` uses."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.play.commands import Command, Heal, Next, SetCondition, Turn
from statblock.play.engine import apply, start
from statblock.play.state import Fight, body_of, turns_a_round
from statblock.rating.aim import aim_at
from statblock.rating.effort import Effort
from statblock.rating.moves import Move
from statblock.rating.opponent import Opponent
from statblock.rating.parts import PartRating
from statblock.rating.party import Character, Party, hits
from statblock.rating.rounds import Spent
from statblock.rating.stages import Stage
from statblock.rating.targets import Routes, Targets, is_boss

MOST_ROUNDS = 50
_MOST_ROLLS_FOR_A_MOVE = 20
"""Beyond this, each roll stands for several attacks."""
_STEPS_FOR_A_ROLL = 5
_STEPS_FOR_A_COMMAND = 40


class FightResult(Struct, frozen=True):
    rounds: int
    damage: list[float]
    """For each phase."""
    turns: list[int]
    """In how many rounds the monster's turn came, for each phase."""
    won: bool
    aimed: bool
    """Whether any attack was aimed at the chosen part."""


class Arena:
    """One monster and one party, with what is worked out once for all their fights."""

    def __init__(
        self, monster: Monster, stages: Sequence[Stage], party: Party, effort: Effort
    ) -> None:
        self.effort, self.party, self.stages = effort, party, stages
        self.monster, self.is_boss = monster, is_boss(monster)
        self.opponents = [Opponent(stage, effort) for stage in stages]
        self.routes = Routes(stages, effort) if self.is_boss else None


class SimulatedFight:
    """One fight, in which the party goes for one part first, or for none."""

    def __init__(self, arena: Arena, dice: Random, chosen: PartRating | None) -> None:
        self._arena, self._dice, self._party = arena, dice, arena.party
        # The engine rolls only for `on destroyed`, and would give every fight the same dice.
        self._fight = Fight(arena.monster, seed=dice.getrandbits(32) if arena.is_boss else 0)
        self._armor_class, self._save_bonus = arena.party.armor_class, arena.party.save_bonus
        self._state = start(self._fight)
        self._body = body_of(arena.monster, self._state)
        self._targets = Targets(arena.stages, arena.routes, arena.effort, chosen)
        self._spent: Spent = Counter()
        self._damage = [0.0] * len(arena.stages)
        self._turns = [0] * len(arena.stages)

    @property
    def _stage(self) -> Stage:
        return self._arena.stages[self._state.phase]

    def play(self) -> FightResult:
        order: list[Character | None] = [*self._party.characters, None]
        self._dice.shuffle(order)
        number = 0
        while number < MOST_ROUNDS and (self._state.alive or not number):
            number += 1
            for character in order:
                if not self._state.alive:
                    break
                if character is None:
                    self._monster_acts()
                else:
                    self._character_acts(character)
        won = not self._state.alive
        return FightResult(number, self._damage, self._turns, won, self._targets.aimed)

    def _apply(self, command: Command) -> None:
        if not self._state.alive:
            return
        self._arena.effort.spend(_STEPS_FOR_A_COMMAND)
        self._arena.effort.spend_on_keys()
        before = self._state
        self._state, events = apply(self._fight, before, command)
        self._body = body_of(self._arena.monster, self._state)
        self._targets.note(before, events)

    def _character_acts(self, character: Character) -> None:
        self._arena.effort.spend_on_keys()
        if self._arena.opponents[self._state.phase].aloft(self._body):
            character = character.against_a_flier()
        for _ in range(character.attacks):
            self._arena.effort.spend(2 * _STEPS_FOR_A_ROLL)
            monster = self._stage.monster
            target = self._targets.choose(self._state, self._body, character)
            aim = aim_at(monster, self._body, monster.part(target.part) if target else None)
            if amount := character.roll_attack(self._dice, aim.armor_class, aim.disadvantage):
                self._apply(character.hit(amount, target))
        if self._state.toward_severing or self._state.severed_this_turn:
            self._apply(Next())

    def _monster_acts(self) -> None:
        stage = self._stage
        turns = turns_a_round(stage.monster, self._state)
        for supply in [each for each in self._spent if each.recharge]:
            if any(self._dice.randint(1, 6) >= (supply.recharge or 0) for _ in range(turns)):
                del self._spent[supply]
        if self._state.pools and (healing := stage.repertoire.healing(self._body)):
            self._apply(Heal(healing))
        awaited = self._targets.awaited(self._state, self._body)
        opponent = self._arena.opponents[stage.number]
        planned = opponent.planned_round(self._state, self._body, self._spent, turns, awaited)
        self._spent = planned.spent.copy()
        self._turns[stage.number] += 1
        for use in planned.uses:
            blows = use.times * min(use.move.targets, self._party.players)
            rolls = min(blows, _MOST_ROLLS_FOR_A_MOVE)
            self._arena.effort.spend(_STEPS_FOR_A_ROLL * rolls)
            dealt = sum(self._blow(use.move) for _ in range(rolls))
            self._damage[stage.number] += dealt * blows / rolls
        for turn in range(turns):
            self._take_turn(planned.switches[turn] if planned.switches else ())
        self._switch(planned.switches[-1] if planned.switches else ())

    def _take_turn(self, switches: Key) -> None:
        """The engine's turn is one step, so what must end with it is switched before it."""
        if not switches:
            self._apply(Turn())
            return
        brief = {each.name for each in self._stage.monster.states if each.ends_at == "end"}
        self._switch(tuple(test for test in switches if test.state in brief))
        self._apply(Turn())
        self._switch(tuple(test for test in switches if test.state not in brief))

    def _switch(self, switches: Key) -> None:
        for test in switches:
            # A switch may have begun a phase that lacks the state.
            known = any(each.name == test.state for each in self._stage.monster.states)
            if known and (test.test == "on" or test.state in self._state.states):
                self._apply(SetCondition(test.state, test.test == "on"))

    def _blow(self, move: Move) -> int:
        """Rolls one attack or save, and returns its damage: the average, as most GMs use."""
        roll = 0 if move.to_hit is None else self._dice.randint(1, 20)
        if move.to_hit is not None and not hits(roll, move.to_hit, self._armor_class):
            return sum(strike.damage for strike in move.on_miss)
        save = self._save()
        total = sum(each.damage for each in move.on_failure_by_5 if save <= (each.dc or 0) - 5)
        again = self._save() if any(strike.lasting for strike in move.strikes) else save
        for strike in move.strikes:
            if strike.dc is None:
                total += strike.damage + strike.dice if roll == 20 else strike.damage
            elif (max(save, again) if strike.lasting else save) < strike.dc:
                total += strike.damage
            elif strike.half:
                total += strike.damage // 2
        return total

    def _save(self) -> int:
        return self._dice.randint(1, 20) + self._save_bonus
