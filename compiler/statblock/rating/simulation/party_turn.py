"""What a character does in its turn: heal, escape, cast or attack."""

from statblock.play.commands import Damage, Hit, Next, Target
from statblock.rating.party import THROWING_RANGE, Character, hits
from statblock.rating.simulation.characters import (
    CANNOT_MOVE,
    FAILS_SAVES,
    HELPLESS,
    Affliction,
    Hero,
    attack_odds,
)
from statblock.rating.simulation.creatures import Foe
from statblock.rating.simulation.field import STEPS_FOR_A_ROLL, Field
from statblock.rules.numbers import modifier, save_dc

_FEWEST_WORTH_A_BLAST, _MOST_IN_A_BLAST = 3, 6


class PartyTurn:
    def __init__(self, field: Field, hero: Hero) -> None:
        self._field, self._hero, self._dice = field, hero, field.dice
        self._struck: list[Foe] = []

    def play(self) -> None:
        field, hero = self._field, self._hero
        hero.stand_up()
        if "incapacitated" not in hero.conditions:
            if not heal_the_fallen(field, hero):
                hero.catch_breath()
            if not (self._escape() or self._blast()):
                self._attack()
        for foe in self._struck:
            if foe.state.toward_severing or foe.state.severed_this_turn:
                field.apply(foe, Next())
        if hero.afflictions:
            hero.end_turn(self._dice)
            field.count_standing()

    def _escape(self) -> bool:
        """Spends the action on getting free, if that is worth it, and returns whether it did."""
        hero = self._hero
        bond = next((each for each in hero.afflictions if each.effect.escape_dc), None)
        if bond is None or not (bond.effect.damage or self._is_kept_off(bond)):
            return False
        hindered = not hero.conditions.isdisjoint(("poisoned", "frightened"))
        check = self._dice.d20(False, hindered) + hero.character.attack_bonus
        if check >= (bond.effect.escape_dc or 0):
            hero.shake_off(bond)
            hero.has_escaped = True
        return True

    def _is_kept_off(self, bond: Affliction) -> bool:
        """Tells whether it cannot reach its target. Caught a second time, it throws instead."""
        hero = self._hero
        if not hero.character.in_front or hero.has_escaped or not (foe := self._choose_foe()):
            return False
        return not foe.height and not self._reaches(foe, self._aim(foe, hero.character))

    def _blast(self) -> bool:
        """Casts a spell on half of each crowd of one kind, and returns whether it did.

        It catches no other kind, and leaves two of each, or more creatures could help the party.
        So a lone hydra meets no fire.
        """
        field, hero = self._field, self._hero
        if not hero.blasts or field.living < _FEWEST_WORTH_A_BLAST:
            return False
        if not hero.conditions.isdisjoint(("swallowed", "charmed")):
            return False
        field.effort.spend(field.living)
        character = hero.character.blasting()
        caught = [
            foe
            for kind in field.foes
            if len(kind) >= _FEWEST_WORTH_A_BLAST and kind[-1].stance.is_hurt_by(character)
            for foe in self._dice.shuffled(kind)[: len(kind) // 2]
        ]
        if not caught:
            return False
        hero.blasts -= 1
        damage = (Damage(self._dice.roll(6, character.dice), character.damage_type),)
        dc = save_dc(0, character.attack_bonus)
        for foe in caught[:_MOST_IN_A_BLAST]:
            monster, conditions = foe.stance.monster, foe.stance.conditions
            bonus = monster.saves.get("dex", modifier(monster.abilities["dex"]))
            save = (
                self._dice.d20(
                    "magic resistance" in foe.stance.benefits, "restrained" in conditions
                )
                + bonus
            )
            saved = save >= dc and FAILS_SAVES.isdisjoint(conditions)
            field.apply(foe, Hit(damage, qualities=character.qualities, half=saved))
            self._struck.append(foe)
        return True

    def _attack(self) -> None:
        field, hero, dealt_inside = self._field, self._hero, 0
        for number in range(hero.character.attacks):
            field.effort.spend(2 * STEPS_FOR_A_ROLL)
            if not (foe := self._choose_foe()):
                break
            character, in_melee, far = hero.character, hero.character.in_front, False
            target = self._aim(foe, character)
            if in_melee and not self._reaches(foe, target):
                # One readied blow or one throw takes the whole action.
                if number:
                    break
                if not foe.swoops:
                    character, in_melee = character.throwing(), False
                    target, far = self._aim(foe, character), foe.height > THROWING_RANGE
                self._strike(foe, character, target, in_melee, far)
                break
            hero.engaged = True
            dealt_inside += self._strike(foe, character, target, in_melee, far)
        self._force_out(dealt_inside)

    def _choose_foe(self) -> Foe | None:
        """Returns the first creature that it can reach and hurt, or else the best that it can."""
        hero, fallback, hold = self._hero, None, self._hero.hold
        if hold and isinstance(hold.source, Foe):
            pinned = hero.character.in_front and "charmed" not in hero.conditions
            if pinned or "swallowed" in hero.conditions:
                return hold.source
        charmers = [each.source for each in hero.afflictions if "charmed" in each.effect.conditions]
        for kind in self._field.foes:
            self._field.effort.spend(1)
            foe = next((each for each in kind if each not in charmers), None)
            if foe is None:
                continue
            can_hurt = foe.stance.is_hurt_by(hero.character) or foe.stance.monster.parts
            if can_hurt and not (foe.height and hero.character.in_front):
                return foe
            fallback = fallback or foe
        return fallback

    def _aim(self, foe: Foe, character: Character) -> Target | None:
        """Returns the tactic's target. Of a part's members, one that holds someone comes first."""
        hero = self._hero
        if "swallowed" in hero.conditions and foe.state.pools:
            return None
        target = foe.targets.choose(foe.state, foe.stance, character)
        if target and not target.number:
            for each in (hero, *self._field.heroes):
                if (hold := each.hold) and hold.source is foe and hold.part == target.part:
                    return Target(target.part, hold.member + 1)
        return target

    def _reaches(self, foe: Foe, target: Target | None) -> bool:
        hero = self._hero
        if (hold := hero.hold) and hold.source is foe:
            return not hold.distant or target == Target(hold.part, hold.member + 1)
        stuck = "frightened" in hero.conditions or not CANNOT_MOVE.isdisjoint(hero.conditions)
        return not foe.height and (hero.engaged or not stuck)

    def _strike(
        self, foe: Foe, character: Character, target: Target | None, in_melee: bool, far: bool
    ) -> int:
        """Rolls one attack, and returns the damage rolled."""
        aim, conditions = foe.stance.aim(target.part if target else ""), foe.stance.conditions
        advantage, disadvantage = attack_odds(self._hero.conditions, conditions, in_melee)
        roll = self._dice.d20(advantage, disadvantage or aim.disadvantage or far)
        if not hits(roll, character.attack_bonus, aim.armor_class):
            return 0
        critical = roll == 20 or (in_melee and not HELPLESS.isdisjoint(conditions))
        amount = self._dice.roll(6, character.dice * (1 + critical)) + character.damage_bonus
        self._field.apply(foe, character.hit(amount, target))
        self._struck.append(foe)
        return amount

    def _force_out(self, dealt: int) -> None:
        """Makes what has swallowed it throw up, if it dealt enough and the save is failed."""
        hold = self._hero.hold
        if not (hold and hold.effect.throws_up and isinstance(hold.source, Foe)):
            return
        (enough, dc), monster = hold.effect.throws_up, hold.source.stance.monster
        bonus = monster.saves.get("con", modifier(monster.abilities["con"]))
        if dealt >= enough and self._dice.d20() + bonus < dc:
            for each in self._field.held_by(hold.source):
                each.end(lambda it: "swallowed" in it.effect.conditions)


def heal_the_fallen(field: Field, healer: Hero) -> bool:
    """Brings one character back from 0 hit points, and returns whether it did."""
    if (
        not healer.healings
        or field.standing == len(field.heroes)
        or "swallowed" in healer.conditions
    ):
        return False
    fallen = next((each for each in field.heroes if not (each.hit_points or each.hold)), None)
    if fallen:
        healer.healings -= 1
        fallen.hit_points = min(healer.character.healing, fallen.character.hit_points)
        field.count_standing()
    return fallen is not None
