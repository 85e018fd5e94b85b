"""Spends a monster's supplies, and gives them back."""

from statblock.model.entry import Entry
from statblock.phrases.spells import Spell
from statblock.play.state import Refused
from statblock.play.supplies import (
    Supply,
    casts_of,
    costs,
    option_supply,
    slots,
    spells_called,
    supplies,
    supply_called,
)
from statblock.play.update import Update
from statblock.rules.entries import entries_called
from statblock.wording import fight_entries
from statblock.wording import fight_uses as words


def _set_left(update: Update, supply: Supply, left: int) -> None:
    spent = update.state.spent | {supply.name: supply.most - left}
    update.change(spent={name: number for name, number in spent.items() if number})


def spend(update: Update, supply: Supply, amount: int = 1) -> None:
    if supply.left < amount:
        more_in_lair = (supply.in_lair or 0) > supply.most
        raise Refused(
            words.too_few(supply.name, supply.left, amount, supply.recharge, more_in_lair)
        )
    left = supply.left - amount
    _set_left(update, supply, left)
    update.tell("note", words.now_left(supply.name, left, supply.most, supply.recharge))


def pay_for(update: Update, entry: Entry, option: str = "") -> None:
    for supply, amount in costs(update.monster, update.state, entry):
        spend(update, supply, amount)
    if (own := option_supply(update.state, entry, option)) and option:
        spend(update, own)
    elif own:
        update.tell("note", words.NOT_COUNTED.format(name=entry.name))


def cast(update: Update, name: str, level: int | None) -> None:
    """Casts a spell in the cheapest way that it has left, or with a slot of this level."""
    known, body = spells_called(update.monster, name), update.body()
    ways = [each for each in known if body.holds(each.entry.key)]
    if not ways:
        entry = known[0].entry
        failing = tuple(test for test in entry.key if not body.holds((test,)))
        raise Refused(fight_entries.cannot_use(update.monster, entry.name, failing, ()))
    priced = [(each, _price(update, each, level)) for each in ways if each.terms.level or not level]
    if not priced:
        raise Refused(words.NEEDS_NO_SLOT.format(spell=ways[0].name))
    spell, supply = min(priced, key=lambda way: _dearness(*way))
    if supply and not supply.left and spell.terms.level:
        higher = slots(update.monster, update.state).items()
        levels = [number for number, each in higher if number >= spell.terms.level and each.left]
        raise Refused(words.no_slot(supply.name, spell.name, levels))
    update.tell("turn", words.casts(update.monster, spell.name, level, spell.entry.spellcasting))
    pay_for(update, spell.entry, spell.name)
    if supply:
        spend(update, supply)


def _dearness(spell: Spell, supply: Supply | None) -> tuple[bool, bool, bool]:
    """Orders the ways to cast: at will, with its own uses, with a slot, and last what is spent."""
    return bool(supply and not supply.left), bool(supply), bool(spell.terms.level)


def _price(update: Update, spell: Spell, level: int | None) -> Supply | None:
    if not spell.terms.level:
        return casts_of(update.state, spell) if spell.terms.uses else None
    every = slots(update.monster, update.state)
    fitting = [number for number in every if number >= spell.terms.level]
    if level and level not in fitting:
        raise Refused(words.wrong_level(spell.name, spell.terms.level, level, fitting))
    return every[level or fitting[0]] if fitting else None


def restore(update: Update, name: str) -> None:
    """Gives back one use of what is named, or without a name all that is spent."""
    if name:
        owed = _paid_by(update, name)
    else:
        owed = [(each, each.most) for each in supplies(update.monster, update.state)]
    owed = [(supply, amount) for supply, amount in owed if supply.left < supply.most]
    if not owed:
        raise Refused(words.NOTHING_SPENT_ON.format(name=name) if name else words.NOTHING_SPENT)
    for supply, amount in owed:
        left = min(supply.most, supply.left + amount)
        _set_left(update, supply, left)
        update.tell("gained", words.now_left(supply.name, left, supply.most, supply.recharge))


def _paid_by(update: Update, name: str) -> list[tuple[Supply, int]]:
    monster, state = update.monster, update.state
    if supply := supply_called(monster, state, name):
        return [(supply, 1)]
    for entry in entries_called(name, monster.entries):
        if found := costs(monster, state, entry):
            return found
    prices = (_price(update, each, None) for each in spells_called(monster, name))
    return [(each, 1) for each in prices if each][:1]


def set_lair(update: Update, on: bool) -> None:
    update.change(in_lair=on)
    update.say("note", words.IN_LAIR if on else words.NOT_IN_LAIR)
    for each in supplies(update.monster, update.state):
        if each.in_lair:
            update.tell("note", words.now_left(each.name, each.left, each.most, None))


def renew_for_own_turn(update: Update) -> None:
    """Rolls each recharge, and fills what lasts a round, as the monster's turn starts."""
    spent = [each for each in supplies(update.monster, update.state) if each.left < each.most]
    for supply in spent:
        if supply.recharge:
            d6 = update.dice().randint(1, 6)
            back = d6 >= supply.recharge
            update.tell(
                "gained" if back else "roll", words.rolled(supply.name, d6, supply.recharge)
            )
            _set_left(update, supply, int(back))
        elif supply.per == "round":
            _set_left(update, supply, supply.most)
            update.tell("gained", words.now_left(supply.name, supply.most, supply.most, None))


def renew_for_any_turn(update: Update) -> None:
    """Fills what lasts a turn, as anyone's turn ends."""
    for supply in supplies(update.monster, update.state):
        if supply.per == "turn":
            _set_left(update, supply, supply.most)
