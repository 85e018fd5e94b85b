"""Turns the damaging spells of a spell list into moves."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from statblock.model.english import fold, title_case
from statblock.model.entry import Entry
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.rating.moves import Move, Strike, Supply
from statblock.rules.numbers import modifier, save_dc

_CANTRIP_GROWS_AT = (5, 11, 17)
_LABEL = re.compile(
    r"(?P<free>at will|cantrips?)[^:]{0,20}:"
    r"|(?P<uses>\d\d?) ?/ ?day(?P<each> each)? ?:"
    r"|(?:(?P<level>\d)\w\w[ -]level|level (?P<numbered>\d)) ?\((?P<slots>\d\d?) [^:]{0,30}:"
)


class Spell(NamedTuple):
    level: int
    damage: float
    each_higher_slot: float
    roll: str
    targets: int
    feet: int


@cache
def _spells() -> tuple[dict[str, Spell], re.Pattern[str]]:
    rows = tomllib.loads((files(__package__) / "spells.toml").read_text(encoding="utf-8"))
    names = "|".join(sorted(rows, key=len, reverse=True))
    pattern = re.compile(rf"\b({names})\b(?: \(level (\d))?")
    return {name: Spell(*row) for name, row in rows.items()}, pattern


def lists_spells(entry: Entry) -> bool:
    return bool(entry.spell_lists) or "spellcasting" in fold(entry.name)


class SpellReader:
    def __init__(self, monster: Monster) -> None:
        texts = fold(" ".join(each.text for each in filter(lists_spells, monster.entries)))
        best = max(monster.abilities["int"], monster.abilities["wis"], monster.abilities["cha"])
        dc = save_dc(modifier(best), monster.challenge.proficiency_bonus)
        self._usual = _Caster(dc, 1).amended(texts, ())

    def _caster(self, entry: Entry) -> "_Caster":
        return self._usual.amended(fold(entry.text), entry.key)

    def listed_in(self, entry: Entry) -> Iterator[Move]:
        """A spell that is cast from slots gives a move for each level of slot."""
        text = fold(entry.text)
        caster = self._caster(entry)
        labels = list(_LABEL.finditer(text))
        slots = {
            int(level): int(label["slots"])
            for label in labels
            if (level := label["level"] or label["numbered"])
        }
        spells, pattern = _spells()
        seen: set[str] = set()
        for label, end in zip(
            labels, [*(each.start() for each in labels[1:]), len(text)], strict=False
        ):
            for name, raised in pattern.findall(text, label.end(), end):
                if name in seen:
                    continue
                seen.add(name)
                level = int(raised or spells[name].level)
                if label["slots"]:
                    for slot in (each for each in slots if each >= level):
                        yield caster.move(name, slot, Supply(f"level {slot} slots", slots[slot]))
                elif label["uses"]:
                    shared = name if label["each"] else f"{entry.name} {label[0]}"
                    yield caster.move(name, level, Supply(shared, int(label["uses"])))
                else:
                    yield caster.move(name, level, None)

    def named_in(self, entry: Entry) -> list[Move]:
        """Those that an entry casts by name, as in "casts Fireball"."""
        cast = re.search(r"\bcasts? ([^.]{1,200})", fold(entry.text))
        spells, pattern = _spells()
        found = pattern.findall(cast[1]) if cast else []
        if not found:
            return []
        caster = self._caster(entry)
        return [
            caster.move(name, int(raised or spells[name].level), None) for name, raised in found
        ]


class _Caster(NamedTuple):
    dc: int
    level: int
    key: Key = ()

    def amended(self, text: str, key: Key) -> "_Caster":
        """With the DC and the level that the text gives, if it does."""
        dc = re.search(r"spell save dc (\d{1,3})", text)
        level = re.search(r"(\d\d?)(?:\w\w)?[ -]level spellcaster|level (\d\d?) spellcaster", text)
        return _Caster(
            int(dc[1]) if dc else self.dc, int(level[1] or level[2]) if level else self.level, key
        )

    def move(self, name: str, slot: int, supply: Supply | None) -> Move:
        spell = _spells()[0][name]
        higher = max(0, slot - spell.level)
        average = spell.damage + higher * spell.each_higher_slot
        if not spell.level:
            average *= 1 + sum(self.level >= level for level in _CANTRIP_GROWS_AT)
        dc = self.dc if spell.roll in ("save", "half") else None
        return Move(
            title_case(name) + f" (level {slot})" * bool(higher),
            to_hit=self.dc - 8 if spell.roll == "attack" else None,
            strikes=(Strike(int(average), int(average), dc, spell.roll == "half"),),
            targets=spell.targets,
            feet=spell.feet,
            ranged=spell.feet >= 30,
            supply=supply,
            key=self.key,
        )
