"""What a monster can run out of: recharges, counted uses, spell slots and legendary actions."""

import re

from msgspec import Struct

from statblock.model.english import fold, noun_forms
from statblock.model.entry import Entry
from statblock.model.monster import Monster
from statblock.phrases.spells import Spell, every_spell, lists_in, spells_in
from statblock.play.state import State, phase_now
from statblock.rules.body import Body
from statblock.rules.entries import has_limited_twin, is_legendary
from statblock.wording import fight_uses as words

_ORDINAL_LEVEL = re.compile(r"([1-9])(?:st|nd|rd|th)[ -]level")


class Supply(Struct, frozen=True):
    """A number of uses. What is spent is kept by its name, and so lasts from phase to phase."""

    name: str
    left: int
    most: int
    recharge: int | None = None
    """The lowest d6 roll that brings it back."""
    per: str = ""
    """The period after which it is full again, such as `turn`, `round` or `day`."""
    in_lair: int | None = None
    """The most in its lair, if that differs."""


def _supply(
    state: State,
    name: str,
    most: int,
    per: str = "",
    in_lair: int | None = None,
    recharge: int | None = None,
) -> Supply:
    most = in_lair if in_lair and state.in_lair else most
    return Supply(name, max(0, most - state.spent.get(name, 0)), most, recharge, per, in_lair)


def supplies(monster: Monster, state: State) -> list[Supply]:
    """Returns every supply of the current phase, in the order of its entries."""
    monster, found = phase_now(monster, state), []
    for entry in monster.entries:
        found += own_supplies(monster, state, entry)
        found += _options_used(state, entry)
        for terms in lists_in(entry):
            if terms.level and terms.slots:
                found.append(_slots(state, terms.level, terms.slots))
            elif terms.uses:
                found += (casts_of(state, each) for each in spells_in(entry, terms))
    if legendary := legendary_actions(monster, state):
        found.append(legendary)
    # Of entries that share a name, such as a keyed pair, the first gives the number.
    first = {each.name: each for each in reversed(found)}
    return [each for each in found if first[each.name] is each]


def supply_called(monster: Monster, state: State, name: str) -> Supply | None:
    wanted = _ORDINAL_LEVEL.sub(r"level \1", fold(name))
    called = (
        each
        for each in supplies(monster, state)
        if {wanted, f"{wanted} slots", f"{wanted} actions"} & noun_forms(each.name)
    )
    return next(called, None)


def legendary_actions(monster: Monster, state: State) -> Supply | None:
    if not any(map(is_legendary, monster.entries)):
        return None
    uses = monster.legendary_uses
    return _supply(state, words.LEGENDARY_ACTIONS, uses.uses, "round", uses.in_lair)


def own_supplies(monster: Monster, state: State, entry: Entry) -> list[Supply]:
    """Returns those of an entry's limit, without any that are for each of its options."""
    if not (limit := entry.limit) or not entry.name:
        return []
    name, found = entry.name, []
    if has_limited_twin(entry, monster.entries):
        name = words.legendary_twin(name)
    if limit.recharge or (limit.rest and not limit.uses):
        found.append(_supply(state, name, 1, "rest" if limit.rest else "", None, limit.recharge))
    if limit.uses and not limit.each:
        name = words.counted_name(name, limit.uses, limit.per) if found else name
        found.append(_supply(state, name, limit.uses, limit.per, limit.lair_uses))
    return found


def option_supply(state: State, entry: Entry, option: str) -> Supply | None:
    """Returns the uses of one option, if the entry has a limit such as 1/Day Each."""
    if not ((limit := entry.limit) and limit.each and limit.uses):
        return None
    name = words.option_name(entry.name, fold(option))
    return _supply(state, name, limit.uses, limit.per, limit.lair_uses)


def _options_used(state: State, entry: Entry) -> list[Supply]:
    """Options are only words in the entry, so one is known from its first use on."""
    lead = words.option_name(entry.name, "")
    used = (name.removeprefix(lead) for name in state.spent if name.startswith(lead))
    return list(filter(None, (option_supply(state, entry, each) for each in used)))


def costs(monster: Monster, state: State, entry: Entry) -> list[tuple[Supply, int]]:
    """Returns what one use of an entry takes from each supply."""
    found = [(each, 1) for each in own_supplies(monster, state, entry)]
    if is_legendary(entry) and (legendary := legendary_actions(monster, state)):
        found.append((legendary, entry.limit.cost if entry.limit and entry.limit.cost else 1))
    return found


def is_spent(monster: Monster, state: State, entry: Entry) -> bool:
    return any(supply.left < cost for supply, cost in costs(monster, state, entry))


def spells_called(monster: Monster, name: str) -> list[Spell]:
    return [each for each in every_spell(monster) if fold(each.name) == fold(name)]


def spell_names(monster: Monster, body: Body) -> list[str]:
    return list(
        dict.fromkeys(each.name for each in every_spell(monster) if body.holds(each.entry.key))
    )


def casts_of(state: State, spell: Spell) -> Supply:
    """Returns the supply of a spell that has a number of uses: its own, or its whole list's."""
    terms, uses = spell.terms, spell.terms.uses or 1
    own = terms.each or len(terms.spells) == 1
    name = spell.name if own else words.counted_name(spell.entry.name, uses, terms.per)
    return _supply(state, name, uses, terms.per)


def _slots(state: State, level: int, most: int) -> Supply:
    return _supply(state, words.slots_name(level), most, "rest")


def slots(monster: Monster, state: State) -> dict[int, Supply]:
    """Returns the slots of each level, lowest first."""
    lists = [terms for entry in monster.entries for terms in lists_in(entry)]
    most = {each.level: each.slots for each in reversed(lists) if each.level and each.slots}
    return {level: _slots(state, level, most[level]) for level in sorted(most)}
