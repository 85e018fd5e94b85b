"""What an attack on the body or a part is rolled against, and how much of it gets through."""

import re

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.play.defenses import after_defenses, own_armor_class
from statblock.play.state import Fight, State
from statblock.play.status import armor_class
from statblock.play.update import Update
from statblock.rating.party import Character
from statblock.rating.stages import Stage
from statblock.rules.body import Body
from statblock.rules.numbers import modifier


class Aim(Struct, frozen=True):
    armor_class: int
    disadvantage: bool


def aim_at(monster: Monster, body: Body, part: Part | None) -> Aim:
    own = own_armor_class(body, part) if part else None
    return Aim(armor_now(monster, body), part is not None) if own is None else Aim(own, False)


def armor_now(monster: Monster, body: Body) -> int:
    armor = armor_class(monster, body)
    if armor is None:
        return first_number(monster, "armor class") or 10 + modifier(monster.abilities["dex"])
    return armor


def first_number(monster: Monster, field: str) -> int:
    """Returns the first number in a field that is given in words, or 0."""
    found = re.search(r"\d{1,3}(?:,\d{3})\b|\d{1,6}", monster.quoted.get(field, ""))
    return int(found[0].replace(",", "")) if found else 0


def with_part_shown(monster: Monster, part: Part) -> list[Part]:
    """Returns the monster's parts, with one of them never hidden."""
    return [replace(each, key=()) if each is part else each for each in monster.parts]


def exposed_body(stage: Stage, part: Part) -> Body:
    """Returns the body when the part is first there, as a heart is once the shell is gone."""
    return Body(
        with_part_shown(stage.monster, part),
        survivors={**stage.survivors, **{each.part: 0 for each in part.key if each.test == "none"}},
        damaged=[each.part for each in part.key if each.test == "damaged"],
        bloodied=stage.bloodied or any(each.test == "bloodied" for each in part.key),
        pool=next((each.number for each in part.key if each.test == "pool"), 1),
        states=stage.states | {each.state for each in part.key if each.test == "on"},
    )


def gets_through(
    monster: Monster, body: Body, part: Part | None, character: Character, amount: int
) -> int:
    """Returns what is left of a hit after the defenses and the threshold, before a multiplier."""
    hit = character.hit(amount)
    left = after_defenses(Update(Fight(monster), State((), {})), body, part, hit, hit.damage[0])
    return left if left >= monster.threshold_of(part) else 0
