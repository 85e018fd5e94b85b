"""One command being worked out: the state so far, and what has happened."""

from random import Random

from msgspec.structs import replace

from statblock.model.english import capitalize
from statblock.model.monster import Monster
from statblock.model.part import OnDestroyed, Part
from statblock.play.commands import Target
from statblock.play.state import (
    Event,
    EventKind,
    Fight,
    Refused,
    State,
    body_of,
    phase_now,
    survivors,
)
from statblock.rules.body import Body
from statblock.wording import fight as wording
from statblock.wording.fight_voice import Pattern, spoken
from statblock.wording.voice import whole


class Update:
    """Collects the changes of one command. A refusal halfway drops it, so nothing is changed."""

    def __init__(self, fight: Fight, state: State) -> None:
        self.fight = fight
        self.monster = self.named(phase_now(fight.monster, state))
        """The statistics of the current phase."""
        self.state = state
        self.events: list[Event] = []
        self.destroyed: list[tuple[OnDestroyed, str]] = []
        """What has yet to follow from each member destroyed, with that member's name."""

    def named(self, phase: Monster) -> Monster:
        """Returns a phase under the creature's own name, if an encounter gives it one."""
        return replace(phase, called=self.fight.called) if self.fight.called else phase

    def body(self) -> Body:
        return body_of(self.monster, self.state)

    def change(self, **fields: object) -> None:
        self.state = replace(self.state, **fields)

    def tell(self, kind: EventKind, text: str, part: str = "", amount: int = 0) -> None:
        self.events.append(Event(kind, text, part, amount))

    def spoken(self, pattern: Pattern, **values: object) -> str:
        return spoken(self.monster, pattern, **values)

    def say(self, kind: EventKind, pattern: Pattern, **values: object) -> None:
        self.tell(kind, self.spoken(pattern, **values))

    def refusal(self, pattern: Pattern, **values: object) -> Refused:
        return Refused(self.spoken(pattern, **values))

    def dice(self) -> Random:
        self.change(rolls=self.state.rolls + 1)
        return Random(f"{self.fight.seed}/{self.state.rolls}{self.fight.called}")

    def member_name(self, part: Part, index: int) -> str:
        return wording.member_name(part, index, len(self.state.members[part.name]))

    def set_member(self, part: Part, index: int, points: int) -> None:
        members = self.state.members[part.name]
        changed = (*members[:index], points, *members[index + 1 :])
        self.change(members=self.state.members | {part.name: changed})

    def most_hurt(self, part: Part) -> int | None:
        standing = [(left, at) for at, left in enumerate(self.state.members[part.name]) if left]
        return min(standing)[1] if standing else None

    def find(self, target: Target) -> tuple[Part, int | None]:
        """Returns the part and the index of the member meant, which is None if it is destroyed."""
        if target.part not in self.state.members:
            raise self.refusal(wording.NO_SUCH_PART, part=target.part)
        part, members = self.monster.part(target.part), self.state.members[target.part]
        if survivors(members) and part.key and not self.body().present(part.name):
            raise self.refusal(wording.OUT_OF_REACH, part=whole(part))
        if target.number is None:
            return part, self.most_hurt(part)
        if not 1 <= target.number <= len(members):
            raise Refused(wording.no_such_member(part, target.number, len(members)))
        return part, target.number - 1 if members[target.number - 1] else None

    def find_survivor(self, target: Target) -> tuple[Part, int]:
        part, index = self.find(target)
        if index is not None:
            return part, index
        if target.number and survivors(self.state.members[part.name]):
            name = capitalize(self.member_name(part, target.number - 1))
            raise Refused(wording.MEMBER_GONE.format(member=name))
        raise self.refusal(wording.PART_GONE, part=whole(part))

    def die(self, cause: str) -> None:
        if self.state.alive:
            self.change(death=cause)
            self.say("death", wording.DIES, cause=cause)
