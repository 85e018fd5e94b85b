"""What a monster's entries do for it in a fight besides damage, known by their words."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from statblock.model.english import fold
from statblock.model.keys import Key
from statblock.model.monster import Monster
from statblock.model.prose import plain
from statblock.phrases.entries import EntryView
from statblock.rating.reading.asides import entry_aside
from statblock.rating.reading.spells import lists_spells
from statblock.rules.body import Body

Benefit = Literal[
    "magic resistance",
    "spell immunity",
    "invisibility",
    "hiding",
    "parry",
    "shield",
    "allies",
    "last stand",
    "damage transfer",
    "possession",
    "copies",
]

_WORDS: dict[Benefit, tuple[tuple[str, ...], str]] = {
    "magic resistance": (
        ("trait",),
        r"^magic resistance\b|^[^.]*\. [^.]{0,60}\bhas advantage on (?:all )?sav(?:es|ing throws) "
        r"against (?:spells|magic)(?: and | or |\.)",
    ),
    "spell immunity": (
        ("trait",),
        r"\b(?:can't be affected(?: or detected)? by|is immune to) spells of \d\w* level or lower",
    ),
    "invisibility": (
        ("trait",),
        r"^[^.]*\. (?:the [\w' -]{1,40}|it) "
        r"(?:is (?:\w+ )?invisible|has the invisible condition)\.",
    ),
    "hiding": (
        ("trait", "bonus action"),
        r"^[^.]*\. (?:the [\w' -]{1,40}|it) (?:can take|takes) the (?:\w+,? ){0,3}hide action",
    ),
    "parry": (("reaction",), r"\badds \d to (?:its|his|her|their) ac against (?:one|that|the) "),
    "allies": (
        ("trait",),
        r"\bhas advantage on (?:an )?attack rolls? against "
        r"[^.]{0,60}\ballies\b[^.]{0,20}\bwithin\b",
    ),
    "last stand": (
        ("trait", "reaction"),
        r"\b(?:drops|reduced) to 1 hit point instead|\binstead (?:drops|is reduced) to 1 hit point",
    ),
    "damage transfer": (
        ("trait", "action"),
        r"\btakes the other half\b|\bhalves the damage it takes",
    ),
    "possession": (("action",), r"\b(?:be|is) possessed by\b"),
}
"""For each benefit, the sections that can give it, and a pattern for "Name. Its words"."""
_LASTING_ARMOR = re.compile(r"(?:\b(\d\d) )?(?:with )?(mage armor|barkskin)\b")
_CALLS_UP = re.compile(
    r"\b(?:animates|summons|creates|conjures)\b[^.]{0,200}\. [^.]{0,60}?"
    r"\b(?:same statistics as (?:an?|the) ((?:[\w'-]+ ?){1,3}?)(?:[,.]| except| but)"
    r"|uses? the ([\w' -]{1,40}) stat block)"
)
_SHIELD = re.compile(r"(?:^|[,:] | or |casts )shield\b(?! of)")


class Trait(Struct, frozen=True):
    name: str
    benefit: Benefit
    key: Key


class SpellArmor(Struct, frozen=True):
    value: int
    spell: str


def read_traits(monster: Monster) -> tuple[Trait, ...]:
    views = (view for view in map(EntryView, monster.entries) if not entry_aside(view))
    return tuple(
        Trait("Shield" if benefit == "shield" else view.entry.name, benefit, view.entry.key)
        for view in views
        for benefit in _benefits(view, fold(monster.name))
    )


def armor_by_spell(monster: Monster, body: Body) -> SpellArmor | None:
    """Returns the armor class of "12 (15 with mage armor)": a spell that outlasts a fight."""
    for option in (each for each in monster.armor_class.options if body.holds(each.key)):
        if found := _LASTING_ARMOR.search(fold(plain(option.note))):
            return SpellArmor(int(found[1] or option.value), found[2])
    return None


def _benefits(view: EntryView, own_name: str) -> Iterator[Benefit]:
    words = f"{fold(view.entry.name)}. {view.line}"
    for benefit, (sections, pattern) in _WORDS.items():
        if view.entry.section in sections and re.search(pattern, words):
            yield benefit
    called = _CALLS_UP.search(view.line) if view.entry.section == "action" else None
    if called and (called[1] or called[2]) == own_name:
        yield "copies"
    spells = (fold(plain(each)) for listed in view.entry.spell_lists for each in listed.spells)
    casts = lists_spells(view) or (view.entry.section == "reaction" and " casts " in view.line)
    if casts and any(map(_SHIELD.search, (view.line, *spells))):
        yield "shield"
