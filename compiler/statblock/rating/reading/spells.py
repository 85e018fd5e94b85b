"""Turns the damaging spells of a spell list into moves."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from importlib.resources import files
from typing import NamedTuple

from msgspec import Struct, toml
from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.english import fold, title_case
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.prose import Run, plain
from statblock.phrases.entries import EntryView
from statblock.phrases.spells import lists_in, unlabelled_words
from statblock.rating.moves import Move, Strike, Supply, Timing
from statblock.rules.entries import base_name
from statblock.rules.numbers import modifier, save_dc

_CANTRIP_GROWS_AT = (5, 11, 17)
_LEVEL = re.compile(r"(\d\d?)(?:\w\w)?[ -]level spellcaster|level (\d\d?) spellcaster")
_SPELL_NOTE = re.compile(r"\((?:cantrip|\d\w\w[ -]level|level \d)\b")
_WORDS_OF_2024 = re.compile(r"\battack roll: |\bsaving throw: dc |\(level \d version\)")


class Unusual(Struct, frozen=True):
    timing: Timing = "action"
    modifier: bool = False
    slots: int = 1


class Spell(Struct, frozen=True, array_like=True):
    """A row of `spells.toml`, whose comments say what each value means."""

    level: int
    damage: float
    each_higher_slot: float
    roll: str
    targets: int
    feet: int
    unusual: Unusual = Unusual()


@cache
def _spells(edition: Style) -> dict[str, Spell]:
    content = (files(__package__) / "spells.toml").read_bytes()
    tables = toml.decode(content, type=dict[str, dict[str, Spell]])
    return tables["2014"] | tables[edition]


@cache
def _spell_names() -> re.Pattern[str]:
    names = "|".join(sorted(_spells("2014"), key=len, reverse=True))
    return re.compile(rf"\b({names})\b(?: \(level (\d))?")


def _edition_of(monster: Monster, views: list[EntryView]) -> Style:
    """Returns 2024 for a block with no spell slots and a mark of that edition.

    The marks are Spellcasting as an action, a stated initiative, more legendary uses in its lair,
    and wording such as "(level 5 version)".
    """
    casting = list(filter(lists_spells, views))
    if any(each.slots for view in casting for each in lists_in(view.entry)):
        return "2014"
    as_action = any(
        view.entry.section == "action" and "innate" not in fold(view.entry.name) for view in casting
    )
    spells = (
        plain(each) for view in casting for it in view.entry.spell_lists for each in it.spells
    )
    worded = any(map(_WORDS_OF_2024.search, (*(view.line for view in views), *map(fold, spells))))
    stated = monster.initiative or monster.legendary_uses.in_lair
    return "2024" if as_action or worded or stated else "2014"


def is_spell(name: str) -> bool:
    """Returns whether an entry of this name is a spell that is written out."""
    return fold(base_name(name)) in _spells("2014") or bool(_SPELL_NOTE.search(fold(name)))


def lists_spells(view: EntryView) -> bool:
    return bool(view.entry.spell_lists) or "spellcasting" in fold(view.entry.name)


def _known_spells(words: str) -> list[tuple[str, int]]:
    """Returns the name of each damaging spell in the words, with the level that it is cast at."""
    spells, pattern = _spells("2014"), _spell_names()
    return [(name, int(raised or spells[name].level)) for name, raised in pattern.findall(words)]


class SpellReader:
    def __init__(self, monster: Monster, views: list[EntryView], edition: Style | None) -> None:
        self._edition = edition or _edition_of(monster, views)
        self._proficiency = monster.challenge.proficiency_bonus
        self.edition_that_mattered: Style | None = None
        """The edition, once a spell has been read that differs in the other."""
        best = max(monster.abilities["int"], monster.abilities["wis"], monster.abilities["cha"])
        dc = save_dc(modifier(best), monster.challenge.proficiency_bonus)
        # In reverse, so that the first entry's numbers stand.
        self._usual = reduce(_Caster.amended, filter(lists_spells, views[::-1]), _Caster(dc, 1))

    def listed_in(self, view: EntryView) -> Iterator[Move]:
        """Yields a move for each listed spell and, if it is cast from slots, each level of slot."""
        caster, lists = self._usual.amended(view), list(lists_in(view.entry))
        if in_fields := view.entry.spell_lists:
            # Lines whose labels cannot be read, such as "Also:", carry on the last list.
            lists.append(replace(in_fields[-1], spells=((Run(unlabelled_words(view.entry)),),)))
        slots = {each.level: each.slots for each in lists if each.level and each.slots}
        seen: set[str] = set()
        for listed in lists:
            for name, level in _known_spells(fold(", ".join(map(plain, listed.spells)))):
                if name in seen:
                    continue
                seen.add(name)
                unusual = _spells(self._edition)[name].unusual
                if listed.level and slots:
                    usable = [each for each in slots if each >= level]
                    # Every reaction is counted, so it must be only one move.
                    for slot in sorted(usable)[:1] if unusual.timing == "each round" else usable:
                        supply = Supply(f"level {slot} slots", slots[slot], is_slot=True)
                        yield self._move(caster, name, slot, supply)
                elif listed.uses:
                    shared = f"{view.entry.name} {listed.uses}/{listed.per}:"
                    supply = Supply(name if listed.each else shared, listed.uses)
                    yield self._move(caster, name, level, supply)
                else:
                    yield self._move(caster, name, level, None)

    def named_in(self, view: EntryView) -> list[Move]:
        """Returns the spells that an entry casts by name, as in "casts Fireball"."""
        cast = re.search(r"\bcasts? ([^.]{1,200})", view.line)
        found = _known_spells(cast[1]) if cast else []
        return [self._move(self._usual.amended(view), name, level, None) for name, level in found]

    def _move(self, caster: "_Caster", name: str, slot: int, supply: Supply | None) -> Move:
        if _spells("2014")[name] != _spells("2024")[name]:
            self.edition_that_mattered = self._edition
        spell = _spells(self._edition)[name]
        higher = max(0, slot - spell.level)
        average = spell.damage + higher // spell.unusual.slots * spell.each_higher_slot
        if not spell.level:
            average *= 1 + sum(caster.level >= level for level in _CANTRIP_GROWS_AT)
        added = max(0, caster.dc - save_dc(0, self._proficiency)) if spell.unusual.modifier else 0
        dc = caster.dc if spell.roll in ("save", "half") else None
        return Move(
            f"{title_case(name)} (level {slot})" if higher else title_case(name),
            timing=spell.unusual.timing,
            to_hit=caster.dc - 8 if spell.roll == "attack" else None,
            strikes=(Strike(int(average) + added, int(average), dc, spell.roll == "half"),),
            targets=spell.targets,
            feet=spell.feet,
            ranged=spell.feet >= 30,
            supply=supply,
            key=caster.key,
        )


class _Caster(NamedTuple):
    dc: int
    level: int
    key: Key = ()

    def amended(self, view: EntryView) -> "_Caster":
        """Returns the caster with the entry's key, and with its DC and level if it gives them."""
        dc = next((each.dc for each in view.dcs if each.purpose == "spell"), self.dc)
        casting, stated = view.entry.spellcasting, _LEVEL.search(view.line)
        level = int(stated[1] or stated[2]) if stated else self.level
        return _Caster(dc, (casting.level if casting else None) or level, view.entry.key)
