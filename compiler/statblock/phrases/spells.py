"""The spells that a monster lists, in an entry's fields or, as imported ones may, in its words."""

import re
from collections.abc import Iterator

from msgspec import Struct

from statblock.model.entry import Entry, SpellList
from statblock.model.monster import Monster
from statblock.model.prose import Run, Text, plain, plain_prose

_LABEL = re.compile(
    r"(?:constant|at[ -]will|cantrips?(?::? \(at will\))?"
    r"|(?P<uses>[1-9][0-9]?) ?/ ?(?P<per>day|week|month|year|rest)(?P<each> each)?"
    r"|(?:[1-9]\w\w[-–])?(?:(?P<ordinal>[1-9])\w\w(?:[ -]level)?|level (?P<level>[1-9]))"
    r"(?: ?\((?P<slots>[1-9][0-9]?) [^:()]{0,30}\))?) ?:",
    re.IGNORECASE,
)
_SPELL = re.compile(r"(?:[^,(]|\([^()]*\))+")


class Spell(Struct, frozen=True):
    """One mention of a spell, in one of an entry's lists."""

    name: str
    entry: Entry
    terms: SpellList


def lists_in(entry: Entry) -> Iterator[SpellList]:
    yield from entry.spell_lists
    casts = entry.spellcasting or entry.spell_lists or "spellcasting" in entry.name.lower()
    for text in (plain(paragraph.runs) for paragraph in entry.prose) if casts else ():
        labels = list(_LABEL.finditer(text))
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            words = text[label.end() : following and following.start()].partition(". ")[0]
            spells = tuple((Run(each.strip()),) for each in _SPELL.findall(words) if each.strip())
            level, slots, uses = (
                int(each) if each else None
                for each in (label["ordinal"] or label["level"], label["slots"], label["uses"])
            )
            per = (label["per"] or "day").lower()
            yield SpellList(spells, level, slots, uses, per, bool(label["each"]))


def unlabelled_words(entry: Entry) -> str:
    """Returns the entry's words before the first label that can be read."""
    return _LABEL.split(plain_prose(entry.prose), maxsplit=1)[0]


def spells_in(entry: Entry, terms: SpellList) -> list[Spell]:
    return [Spell(_name(each), entry, terms) for each in terms.spells]


def _name(spell: Text) -> str:
    """Returns the name without a note, a footnote's star or an average of damage."""
    return plain(spell).partition(" (")[0].rstrip("*†. 0123456789") or plain(spell)


def every_spell(monster: Monster) -> Iterator[Spell]:
    for entry in monster.entries:
        for terms in lists_in(entry):
            yield from spells_in(entry, terms)
