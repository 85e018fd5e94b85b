"""What a creature does in its round: whom it attacks, and what that does to them."""

from msgspec.structs import replace

from statblock.model.english import fold
from statblock.model.keys import Key
from statblock.play.commands import Heal, SetCondition, Turn
from statblock.play.state import turns_a_round
from statblock.rating.party import hits
from statblock.rating.reading.conditions import Effect, Until
from statblock.rating.reading.damage import QualifiedStrike
from statblock.rating.simulation.actions import ARMS_LENGTH, Action, ConditionValue
from statblock.rating.simulation.characters import HELPLESS, Affliction, Hero, attack_odds
from statblock.rating.simulation.creatures import Foe
from statblock.rating.simulation.field import STEPS_FOR_A_ROLL, Field

BACK_LINE = 30
"""How many feet behind the others those who shoot stand."""
_MOST_ROLLS_FOR_A_MOVE = 20
"""Beyond this, each roll stands for several attacks."""


class MonsterTurn:
    """All of a creature's turns, legendary actions and reactions in one round."""

    def __init__(self, field: Field, foe: Foe) -> None:
        self._field, self._foe, self._dice = field, foe, field.dice
        self._victim: Hero | None = None

    def play(self) -> None:
        field, foe = self._field, self._foe
        field.effort.spend(2 * STEPS_FOR_A_ROLL + len(field.heroes))
        turns = turns_a_round(foe.stance.monster, foe.state)
        self._start(turns)
        if not (foe.state.alive and field.standing):
            return
        awaited = foe.targets.awaited(foe.state, foe.stance.body)
        planned = foe.opponent.planned_round(
            foe.state,
            foe.stance,
            foe.spent,
            turns,
            awaited,
            bool(foe.height) and not foe.swoops,
            frozenset(each.name for each in foe.opponent.particular if not self._has_use(each)),
        )
        foe.spent = planned.spent.copy()
        for action, times in planned.actions:
            self._use(action, times)
        self._pass("source end")
        for turn in range(turns):
            self._take_turn(planned.switches[turn] if planned.switches else ())
        self._switch(planned.switches[-1] if planned.switches else ())

    def _start(self, turns: int) -> None:
        field, foe = self._field, self._foe
        for supply in [each for each in foe.spent if each.recharge]:
            if any(self._dice.roll(6) >= (supply.recharge or 0) for _ in range(turns)):
                del foe.spent[supply]
        if foe.state.pools and foe.stance.healing:
            field.apply(foe, Heal(foe.stance.healing))
        if "prone" in foe.stance.conditions and self._can_stand():
            field.apply(foe, SetCondition("prone", False))
        self._pass("source start")
        for hero in field.heroes:
            for each in hero.afflictions:
                if each.source is foe and each.effect.damage and hero.is_up:
                    field.hurt(hero, each.effect.damage)
        if foe.height or foe.stance.can_fly:
            foe.take_position(bool(field.held_by(foe)))

    def _can_stand(self) -> bool:
        """Where its block says how long it lies prone, the engine keeps the time."""
        state, stance = self._foe.state, self._foe.stance
        timed = (*(each.name for each in state.timers), *map(fold, state.states))
        return stance.speed > 0 and "prone" not in timed

    def _pass(self, moment: Until) -> None:
        for hero in self._field.heroes:
            if hero.afflictions:
                hero.note_turn_of(self._foe, moment)

    def _has_use(self, action: Action) -> bool:
        """Tells whether a move has a target. One that only imposes conditions is not repeated."""
        foe, targets = self._foe, self._in_reach(action)
        if action.harmless and not action.needs and "grappled" not in action.gives:
            suffered = (it for each in self._field.heroes for it in each.afflictions)
            if any(each.source is foe and each.move == action.name for each in suffered):
                return False
        elif action.harmless and action.effects[0].holds:
            return self._room(action, action.effects[0]) > 0 and any(
                action.needs or not each.hold for each in targets
            )
        return any((foe, action.name) not in each.immune for each in targets)

    def _in_reach(self, action: Action) -> list[Hero]:
        foe = self._foe
        inside = "swallowed" in action.needs
        found = [
            each
            for each in self._field.heroes
            if each.is_up and ("swallowed" in each.conditions) == inside
        ]
        if action.needs:
            return [each for each in found if self._meets(each, action)]
        if self._reaches_the_back(action):
            return found
        if foe.stance.speed and not any(each.character.in_front for each in found):
            return found
        return [each for each in found if each.character.in_front or each.is_held_by(foe)]

    def _reaches_the_back(self, action: Action) -> bool:
        # An aura does not go looking for its targets.
        moved = 0 if action.timing == "each round" else self._foe.stance.speed
        return not action.feet or action.feet + moved >= BACK_LINE

    def _meets(self, hero: Hero, action: Action) -> bool:
        met = action.needs & hero.conditions
        if not hero.is_held_by(self._foe):
            met -= {"grappled", "swallowed"}
        return bool(met)

    def _use(self, action: Action, times: int) -> None:
        field, rolls = self._field, min(times, _MOST_ROLLS_FOR_A_MOVE)
        grapple = next((each for each in action.effects if "grappled" in each.conditions), None)
        # A member that holds someone has no attack to spare for another.
        free = self._room(action, grapple) if grapple and self._captives(action) else rolls
        for number in range(rolls):
            field.effort.spend(STEPS_FOR_A_ROLL + len(field.heroes))
            targets = self._in_reach(action)
            if grapple and not action.needs and action.targets == 1:
                captives = self._captives(action)
                if captives and (number >= free or self._room(action, grapple) <= 0):
                    targets = [captives[number % len(captives)]]
                else:
                    targets = [each for each in targets if not each.hold] or targets
            for hero in self._choose(action, targets):
                field.effort.spend(
                    STEPS_FOR_A_ROLL * (1 + len(action.effects)) + len(hero.afflictions)
                )
                self._strike(action, hero, times / rolls)

    def _choose(self, action: Action, targets: list[Hero]) -> list[Hero]:
        """Returns whom one use is made on. It keeps to one victim in a round, while it can.

        That is one who is held or helpless, or else anyone, with those in front twice as likely
        in melee.
        """
        if action.targets > 1 and targets:
            wanted = len(targets) if action.needs else action.caught(self._field.standing)
            return self._dice.shuffled(targets)[:wanted]
        if not targets:
            return []
        if self._victim is None or self._victim not in targets:
            foe = self._foe
            awake = [it for it in targets if not any(each.effect.wakes for each in it.afflictions)]
            targets = awake or targets
            easy = [
                each
                for each in targets
                if "incapacitated" in each.conditions or each.is_held_by(foe)
            ]
            if not (easy or self._reaches_the_back(action)):
                # The wounded keep away from what is slow, or slowing it would make it deadlier.
                easy = [max(targets, key=lambda each: each.hit_points)]
            near = [] if action.ranged else [each for each in targets if each.character.in_front]
            self._victim = self._dice.pick(easy or targets + near)
        return [self._victim]

    def _strike(self, action: Action, hero: Hero, times: float) -> None:
        """Rolls one attack or save. Its damage is the average, as most GMs use."""
        field, foe, critical = self._field, self._foe, False
        if hero.hold and hero.hold.source is foe and 0 < action.feet <= ARMS_LENGTH:
            hero.hold.distant = False
        if action.to_hit is not None:
            in_melee = action.melee and not (action.ranged and foe.height)
            advantage, disadvantage = attack_odds(foe.stance.conditions, hero.conditions, in_melee)
            advantage |= "allies" in foe.stance.benefits and field.living > 1
            roll = self._dice.d20(advantage, disadvantage)
            if not hits(roll, action.to_hit, hero.character.armor_class):
                field.hurt(hero, round(times * sum(each.damage for each in action.on_miss)))
                return
            critical = roll == 20 or (in_melee and not HELPLESS.isdisjoint(hero.conditions))
        save = hero.save(self._dice, action.ability)
        field.hurt(hero, round(times * self._damage(action, hero, save, critical)))
        if action.lets_go and hero.hold and hero.hold.source is foe:
            hero.shake_off(hero.hold)
        for effect in action.effects if hero.is_up else ():
            self._impose(action, effect, hero, save)

    def _damage(self, action: Action, hero: Hero, save: int, critical: bool) -> int:
        total = sum(each.damage for each in action.on_failure_by_5 if save <= (each.dc or 0) - 5)
        for strike in action.strikes:
            if isinstance(strike, ConditionValue):
                continue
            if isinstance(strike, QualifiedStrike) and self._foe.stance.bloodied:
                strike = replace(strike, damage=strike.when_bloodied or strike.damage)
            if strike.dc is None:
                total += strike.damage + strike.dice if critical else strike.damage
            elif save >= strike.dc:
                total += strike.damage // 2 if strike.half else 0
            elif not strike.lasting or hero.save(self._dice, action.ability) < strike.dc:
                total += strike.damage
        return total

    def _impose(self, action: Action, effect: Effect, hero: Hero, save: int) -> None:
        foe = self._foe
        if (foe, action.name) in hero.immune or (effect.if_held and not hero.is_held_by(foe)):
            return
        if effect.dc is not None and save >= effect.dc:
            if effect.once:
                hero.immune.add((foe, action.name))
            return
        if effect.by_5 and save <= (effect.dc or 0) - 5:
            effect = replace(effect, conditions=effect.conditions | effect.by_5)
        affliction = Affliction(effect, foe, action.name)
        if effect.holds and self._room(action, effect) <= 0:
            return
        if "grappled" in effect.conditions:
            if hero.hold:
                return
            if action.part:
                affliction.part, affliction.member = action.part, self._free_members(action.part)[0]
                affliction.distant = action.feet > ARMS_LENGTH and not effect.pulls
        if effect.holds:
            foe.take_position(holds_someone=True)
        hero.suffer(affliction)
        self._field.count_standing()

    def _captives(self, action: Action) -> list[Hero]:
        held = self._field.held_by(self._foe)
        return [each for each in held if each.hold and each.hold.move == action.name and each.is_up]

    def _free_members(self, part: str) -> list[int]:
        holds = (each.hold for each in self._field.held_by(self._foe))
        busy = {each.member for each in holds if each and each.part == part}
        members = self._foe.state.members.get(part, ())
        self._field.effort.spend(len(members) // 10)
        return [index for index, points in enumerate(members) if points and index not in busy]

    def _room(self, action: Action, effect: Effect) -> int:
        """Returns how many more characters a move can hold."""
        if action.part and "grappled" in effect.conditions:
            return len(self._free_members(action.part))
        holds = (each.hold for each in self._field.held_by(self._foe))
        taken = sum(each.move == action.name for each in holds if each)
        return (effect.most or len(self._field.heroes)) - taken

    def _take_turn(self, switches: Key) -> None:
        """The engine's turn is one step, so what must end with it is switched before it."""
        state = self._foe.state
        if not switches:
            # Only these make the engine's turn change anything.
            if state.timers or self._foe.species.regrows:
                self._field.apply(self._foe, Turn())
            return
        brief = {each.name for each in self._foe.stance.monster.states if each.ends_at == "end"}
        self._switch(tuple(test for test in switches if test.state in brief))
        self._field.apply(self._foe, Turn())
        self._switch(tuple(test for test in switches if test.state not in brief))

    def _switch(self, switches: Key) -> None:
        foe = self._foe
        for test in switches:
            # A switch may have begun a phase that lacks the state.
            known = any(each.name == test.state for each in foe.stance.monster.states)
            if known and (test.test == "on" or test.state in foe.state.states):
                self._field.apply(foe, SetCondition(test.state, test.test == "on"))
