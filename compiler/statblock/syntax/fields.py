"""What each field takes: its rule in the grammar, and an example for messages."""

from msgspec import Struct

from statblock.model.limits import LONGEST_ENTRY, LONGEST_NAME
from statblock.model.vocabulary import ABILITY_SPELLINGS


class FieldKind(Struct, frozen=True):
    rule: str
    example: str
    words: tuple[str, ...] = ()
    """The fixed words of its value, for putting a misspelled one right."""
    quotable: bool = False
    repeats: bool = False
    longest: int = LONGEST_ENTRY


_ABILITIES = tuple(ABILITY_SPELLINGS)


def _quotable(rule: str, example: str, *words: str) -> FieldKind:
    return FieldKind(rule, example, words, quotable=True)


_DEFENSES = {
    "vulnerabilities": _quotable("defenses", "fire, radiant"),
    "resistances": _quotable("defenses", "cold; bludgeoning and piercing from nonmagical attacks"),
    "immunities": _quotable("defenses", "fire, poison"),
    "condition immunities": _quotable("defenses", "charmed, prone"),
}

# Each table is in the order that the formatter writes.
MONSTER_FIELDS = {
    "type line": _quotable("type_line", "Large monstrosity, lawful evil"),
    "extends": _quotable("text", "Manticore"),
    "apply": FieldKind("text", "Zombie", quotable=True, repeats=True),
    "remove": FieldKind("text", "action Bite", repeats=True),
    "size": _quotable("text", "Large"),
    "type": _quotable("text", "monstrosity"),
    "alignment": _quotable("text", "lawful evil"),
    "called": FieldKind("text", "the manticore", quotable=True, longest=LONGEST_NAME),
    "armor class": _quotable("armor_class", "14 (natural armor)"),
    "initiative": _quotable("initiative", "+5", "proficient", "expertise"),
    "hit points": _quotable("hit_points", "8d10"),
    "paragon": FieldKind("paragon", "2 pools, exhaustion", ("pools", "exhaustion", "fury")),
    "speed": _quotable("measures", "30 ft., fly 50 ft."),
    "abilities": FieldKind("scores", "str 17, dex 16, con 17, int 7, wis 12, cha 8", _ABILITIES),
    "saves": _quotable("bonuses", "dex, con"),
    "skills": _quotable("bonuses", "perception, stealth (expertise)"),
    **_DEFENSES,
    "gear": _quotable("items", "longsword, shield"),
    "senses": _quotable("measures", "darkvision 60 ft."),
    "passive perception": FieldKind("number", "14"),
    "languages": _quotable("items", "Common, Draconic"),
    "challenge": _quotable("challenge", "3", "none"),
    "proficiency": _quotable("number", "+3"),
    "legendary uses": FieldKind("legendary_uses", "3 (4 in lair)"),
    "scars": FieldKind("items", "left eye, right hand"),
    "image": _quotable("text", "manticore.png"),
    "map": _quotable("text", "lair.png"),
    "source": _quotable("text", "My Bestiary, CC-BY-4.0"),
    "tags": _quotable("items", "desert, boss"),
}

_SHARES = ("divide", "quarter", "eighth", "half", "large", "small", "none")
_ROLES = ("locomotion", "manipulation", "favored", "sense", "control")
PART_FIELDS = {
    "count": FieldKind("count", "8"),
    "lost": FieldKind("count", "1"),
    "plural": _quotable("text", "hooves"),
    "hit points": FieldKind("part_hit_points", "quarter", _SHARES),
    "armor class": FieldKind("armor_class", "18"),
    "role": FieldKind("roles", "locomotion", _ROLES),
    **_DEFENSES,
    "transfer": FieldKind("transfer", "capped", ("full", "capped", "none")),
    "vital": FieldKind("yes_or_no", "yes", ("yes", "no")),
    "sever": FieldKind("sever", "25 in a turn"),
    "regrow": FieldKind("regrow", "2 at end of turn, unless fire or acid, heal 10"),
    "damaged": _quotable("text", "Its fly speed is halved."),
    "destroyed": _quotable("text", "If {name} is airborne, it falls."),
}


def _attack(example: str) -> FieldKind:
    return FieldKind("attack", example, (*_ABILITIES, "reach", "range"))


def _outcome(example: str) -> FieldKind:
    return FieldKind("outcome", example, (*_ABILITIES, "plus"), quotable=True)


ATTACK_FIELDS = {
    "melee": _attack("str, reach 5 ft."),
    "ranged": _attack("dex, range 80/320 ft."),
    "melee or ranged": _attack("str, reach 5 ft. or range 20/60 ft."),
    "melee spell": _attack("int, reach 5 ft."),
    "ranged spell": _attack("int, range 120 ft."),
    "melee or ranged spell": _attack("int, reach 5 ft. or range 120 ft."),
}
ENTRY_FIELDS = {
    "intro": _quotable("text", "{Name} exhales fire."),
    "attacks": FieldKind("attacks", "Bite + 2 Claw, or 3 Tail Spike"),
    **ATTACK_FIELDS,
    "hit": _outcome("1d8 + str piercing plus 2d6 fire, and the target is grappled"),
    "save": FieldKind("save", "dex, dc con, each creature in a 60-foot cone", _ABILITIES),
    "failure": _outcome("4d6 fire"),
    "success": _outcome("half"),
    "spellcasting": FieldKind("spellcasting", "int, level 9 wizard", _ABILITIES),
    "spells": FieldKind("items", "light, mage hand", repeats=True),
}


CHAPTER_FIELDS = {
    "order": FieldKind("ordering", "challenge", ("name", "challenge", "type", "written")),
    "challenge": FieldKind("rating_range", "1/4-5"),
    "type": FieldKind("items", "beast, monstrosity"),
    "tags": FieldKind("items", "desert, boss"),
    "monster": _quotable("text", "Paragon Manticore"),
    "table": _quotable("text", "Hit Locations"),
}
BOOK_FIELDS = {
    "title": _quotable("text", "Beasts of the Marsh"),
    "subtitle": _quotable("text", "Twelve monsters for low levels"),
    "author": _quotable("text", "Your Name"),
    "language": _quotable("text", "en"),
    "image": _quotable("text", "cover.png"),
    "source": _quotable("text", "CC-BY-4.0"),
    **CHAPTER_FIELDS,
}


class Context(Struct, frozen=True):
    """A place where fields are written."""

    noun: str
    label_rule: str
    fields: dict[str, FieldKind]


MONSTER = Context("a monster", "monster_label", MONSTER_FIELDS)
PART = Context("a part", "part_label", PART_FIELDS)
ENTRY = Context("an entry", "entry_label", ENTRY_FIELDS)
CONTEXTS = (MONSTER, PART, ENTRY)
"""Those within a monster."""
BOOK = Context("a book", "book_label", BOOK_FIELDS)
CHAPTER = Context("a chapter", "chapter_label", CHAPTER_FIELDS)
TABLE = Context("a table", "table_label", {"source": MONSTER_FIELDS["source"]})
