"""Critical hits: where one lands, and the effects and scars that it leaves there."""

import re
from random import Random
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import fold, noun_forms
from statblock.model.part import Part, Role
from statblock.model.slug import slug
from statblock.model.table import RollTable
from statblock.play.commands import Crit, Damage, Mend
from statblock.play.conditions import conditions_in, impose
from statblock.play.damage import Struck, deal, follow_destruction
from statblock.play.members import check_death, destroy
from statblock.play.state import Fight, Refused, System, active_pool, is_bloodied
from statblock.play.tables import Rolled, roll_on
from statblock.play.update import Update
from statblock.rules.locations import parts_in_role
from statblock.wording import fight as wording

_TABLES: dict[System, str] = {
    "d10": "hit-locations",
    "2d6": "hit-locations-2d6",
    "4e": "body-criticals",
    "5e": "body-criticals-5e",
}
_UNTIL_A_SAVE = "†"
_SIDES = ("right", "left")  # In the order of a pair's members.
_ON_THE_HEAD = ("neck", "back of head", "forehead", "top of head", "eye", "ear", "nose", "mouth")
_WITHIN = {"hand": "arm", "foot": "leg"} | dict.fromkeys(_ON_THE_HEAD, "head")
_EXTREMITIES = {"hand", "arm", "foot", "leg", "eye", "ear", "nose"}


class _Landing(Struct, frozen=True):
    place: str
    struck: Struck | None
    effect: str = ""
    scar: str = ""


def _ways_to(fight: Fight, table: RollTable) -> dict[str, tuple[int, ...]]:
    """Returns the results that lead to each place, on this table and those that it leads to."""
    ways: dict[str, tuple[int, ...]] = {}
    for row in table.rows:
        ways[row.cells[0]] = (row.lowest,)
        if row.then:
            further = _ways_to(fight, fight.tables[slug(row.then)])
            ways |= {place: (row.lowest, *results) for place, results in further.items()}
    return ways


def place_names(fight: Fight) -> list[str]:
    table = fight.tables.get(_TABLES[fight.options.crits])
    return [place.removeprefix("the ") for place in _ways_to(fight, table)] if table else []


def take_crit(update: Update, crit: Crit) -> None:
    landing, hit = _land(update, crit), crit.hit
    if "extra damage" in landing.effect:
        if crit.extra:
            first, *others = hit.damage or (Damage(0),)
            hit = replace(hit, damage=(replace(first, amount=first.amount + crit.extra), *others))
            update.tell("note", wording.EXTRA_ADDED.format(amount=crit.extra))
        else:
            update.tell("note", wording.EXTRA_TO_ROLL)
    if hit.damage and not landing.struck and not update.state.pools:
        update.say("note", wording.ONLY_PARTS)
    pool = active_pool(update.state.pools)
    # With no damage given, the GM has entered it already.
    wounded = deal(update, hit, landing.struck) if hit.damage else 1
    check_death(update)
    # Under a threshold a hit does nothing, and one that ends a phase leaves nothing to the next.
    if wounded is None or not update.state.alive or update.state.at_zero:
        return
    # A pool that empties ends conditions, those of the same blow among them.
    if landing.effect and active_pool(update.state.pools) == pool:
        _afflict(update, landing)
    scarring = update.fight.options.scars or update.fight.options.crits in ("4e", "5e")
    if scarring and wounded and is_bloodied(update.monster, update.state):
        _leave_scar(update, landing)


def _afflict(update: Update, landing: _Landing) -> None:
    lasts = _UNTIL_A_SAVE in landing.effect
    update.tell("effect", wording.EFFECT.format(effect=landing.effect))
    named = conditions_in(landing.effect)
    taken = [impose(update, name, landing.struck[0] if landing.struck else None) for name in named]
    if lasts and (any(taken) or not named):
        update.change(effects=update.state.effects | {landing.place: landing.effect})
        system = update.fight.options.crits
        save = wording.UNTIL_A_4E_SAVE if system == "4e" else wording.UNTIL_A_SAVE
        update.say("note", save, place=landing.place)


def _land(update: Update, crit: Crit) -> _Landing:
    if crit.hit.at:
        chosen = update.find_survivor(crit.hit.at)
        update.tell(
            "location",
            wording.critical_hit(update.monster, update.member_name(*chosen)),
            chosen[0].name,
        )
        return _Landing(fold(update.member_name(*chosen)), chosen)
    dice = update.dice()
    rolls = _roll(update.fight, crit, dice)
    last = rolls[-1]
    place, role = last.cell("Location"), last.cell("Role")
    struck = _member_in_role(update, role, dice) if role else _member_at(update, place, dice)
    shown = [] if crit.places else [(each.table.notation, each.result) for each in rolls]
    member = update.member_name(*struck) if struck else ""
    by_function = update.fight.options.crits in ("d10", "2d6")
    named = wording.place_by_function(update.monster, place, member) if by_function else place
    text = wording.critical_hit(update.monster, named, member, shown)
    update.tell("location", text, struck[0].name if struck else "")
    if role:
        place = fold(member) or place.removeprefix("the ").removeprefix("its ").removeprefix("a ")
    return _Landing(place, struck, last.cell("Effect"), last.cell("Scar"))


def _roll(fight: Fight, crit: Crit, dice: Random) -> list[Rolled]:
    table, results = fight.tables[_TABLES[fight.options.crits]], crit.results
    if crit.attack is not None:
        if fight.options.crits != "d10":
            raise Refused(wording.NOT_THE_D10)
        results = (crit.attack % 10 or 10,)
    elif crit.places:
        ways, place = _ways_to(fight, table), dice.choice(crit.places)
        results = ways.get(place) or ways.get(f"the {place}", ())
        if not results:
            raise Refused(wording.NO_SUCH_PLACE.format(table=table, place=place))
    rolls = roll_on(table, fight.tables, dice, results)
    if len(results) > len(rolls):
        raise Refused(wording.NO_FURTHER_TABLE.format(result=rolls[-1].result))
    return rolls


def _reachable(update: Update) -> list[Part]:
    body = update.body()
    return [part for part in update.monster.parts if body.left(part.name)]


def _any_member(update: Update, part: Part, dice: Random) -> Struck:
    members = update.state.members[part.name]
    return part, dice.choice([index for index, points in enumerate(members) if points])


def _member_in_role(update: Update, word: str, dice: Random) -> Struck | None:
    role: Role | None = next((each for each in get_args(Role) if each == word), None)
    candidates = parts_in_role(_reachable(update), role)
    return _any_member(update, dice.choice(candidates), dice) if candidates else None


def _member_at(update: Update, place: str, dice: Random) -> Struck | None:
    """Returns a member of the part of that name, or else of the part that the place is on."""
    noun, side = _noun_of(place), place.partition(" ")[0]
    reachable = _reachable(update)
    for name in (place, f"{side} {noun}", noun, f"{side} {_WITHIN.get(noun)}", _WITHIN.get(noun)):
        for part in reachable:
            if name not in noun_forms(part.name):
                continue
            members = update.state.members[part.name]
            if side not in _SIDES or len(members) != 2 or name == "head":
                return _any_member(update, part, dice)
            index = _SIDES.index(side)
            return (part, index) if members[index] else None
    return None


def _noun_of(place: str) -> str:
    """Returns "arm" for "left upper arm"."""
    return re.sub(r"^((right|left|upper|lower) )+", "", place)


def is_extremity(place: str) -> bool:
    return _noun_of(place) in _EXTREMITIES


def _leave_scar(update: Update, landing: _Landing) -> None:
    place, state, options = landing.place, update.state, update.fight.options
    if options.equipment and place not in (*state.damaged_gear, *state.scars):
        update.change(damaged_gear=(*state.damaged_gear, place))
        update.tell("scar", wording.GEAR_HIT.format(place=place))
        return
    update.change(scars=(*state.scars, place))
    update.tell("scar", wording.scarred(place, place in state.scars, landing.scar))
    if re.match(r"(death|it dies|dies|dead)\b", landing.scar, re.IGNORECASE):
        update.die(update.spoken(wording.FATAL_SCAR, place=place))
    elif place in state.scars and options.severing:
        _cut_off(update, place, landing.struck)


def _cut_off(update: Update, place: str, struck: Struck | None) -> None:
    # A second scar on the nose costs the nose, not the head that took the damage.
    if struck and (
        update.fight.options.crits in ("d10", "2d6")
        or place == fold(update.member_name(*struck))
        or _noun_of(place) in noun_forms(struck[0].name)
    ):
        part, index = struck
        if update.state.members[part.name][index]:
            destroy(update, part, index, wording.CUT_OFF)
            follow_destruction(update)
    elif is_extremity(place) and place not in update.state.severed:
        update.change(severed=(*update.state.severed, place))
        update.tell("destroyed", wording.CUT_OFF.format(name=place))


def mend(update: Update, command: Mend) -> None:
    gear = command.what == "gear"
    places = list(update.state.damaged_gear if gear else update.state.scars)
    if command.place not in places:
        raise Refused(wording.nothing_to_mend(command.what, command.place, places))
    places.remove(command.place)
    update.change(**{"damaged_gear" if gear else "scars": tuple(places)})
    update.tell("scar", wording.mended(update.monster, command.what, command.place))
