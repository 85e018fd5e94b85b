"""What follows from a creature's state, worked out once, since fights repeat."""

from collections.abc import Sequence

from statblock.model.part import Part
from statblock.play.hindrances import is_grounded, speed_now
from statblock.play.state import State, active_pool, body_of, is_bloodied
from statblock.rating.aim import Aim, aim_at, gets_through
from statblock.rating.effort import Effort
from statblock.rating.parts import flies
from statblock.rating.party import Character
from statblock.rating.prices import traits_in_force
from statblock.rating.stages import Stage

_A_GOOD_HIT = 10
_USUAL_SPEED = 30
"""In feet, for a block that names none."""


class Stance:
    """All of a creature's state that keys and attacks can tell."""

    def __init__(self, stage: Stage, state: State, effort: Effort) -> None:
        effort.spend_on_keys()
        self._effort = effort
        self.monster = monster = stage.monster
        self.body = body = body_of(monster, state)
        self.conditions = frozenset(state.conditions)
        self.can_fly = flies(monster, body) and not is_grounded(monster, state, "2014")
        names = dict.fromkeys(each.name for each in monster.speeds)
        speeds = (body.first(it for it in monster.speeds if it.name == name) for name in names)
        fastest = max((body.feet(each) or 0 for each in speeds if each), default=0)
        self.speed = speed_now(fastest if monster.speeds else _USUAL_SPEED, state, "2014")
        self.healing = stage.repertoire.healing(body)
        self.benefits = {each.benefit for each in traits_in_force(stage.traits, body)}
        if "invisibility" in self.benefits:
            self.conditions |= {"invisible"}
        self.bloodied = is_bloodied(monster, state)
        self._aims: dict[str, Aim] = {}
        self._hurts: dict[tuple[str, Character], bool] = {}

    def aim(self, part: str) -> Aim:
        """Returns what an attack on a part is rolled against, or with "" one on the body."""
        if part not in self._aims:
            self._effort.spend_on_keys()
            self._aims[part] = aim_at(self.monster, self.body, self._part(part))
        return self._aims[part]

    def is_hurt_by(self, character: Character, part: str = "") -> bool:
        if (part, character) not in self._hurts:
            self._effort.spend_on_defenses()
            monster, aimed = self.monster, self._part(part)
            amount = character.best_hit if monster.threshold_of(aimed) else _A_GOOD_HIT
            left = gets_through(monster, self.body, aimed, character, amount)
            self._hurts[part, character] = bool(left)
        return self._hurts[part, character]

    def _part(self, name: str) -> Part | None:
        return self.monster.part(name) if name else None


class Stances:
    def __init__(self, stages: Sequence[Stage], effort: Effort) -> None:
        self._stages, self._effort = stages, effort
        self._known: dict[object, Stance] = {}

    def of(self, state: State) -> Stance:
        stage = self._stages[state.phase]
        monster = stage.monster
        wounds = [is_bloodied(monster, state), active_pool(state.pools)]
        for part in monster.parts:
            members = state.members[part.name]
            least = min(filter(None, members), default=0)
            wounds += (len(members) - members.count(0), 2 * least <= (part.hit_points or 0))
        key = (state.phase, state.states, state.conditions, state.exhaustion, *wounds)
        if key not in self._known:
            self._known[key] = Stance(stage, state, self._effort)
        return self._known[key]
