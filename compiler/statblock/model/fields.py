"""The table of fields: each is declared here once, for every stage to read.

Each table is in the order that the formatter writes. `docs/architecture.md` says how to add one.
"""

from functools import cached_property
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from statblock.limits import LONGEST_ENTRY, LONGEST_NAME
from statblock.model import vocabulary as words
from statblock.model.book import BookSection
from statblock.model.part import Role
from statblock.model.picture import Placement
from statblock.model.pronouns import Pronoun


class FieldKind(Struct, frozen=True):
    name: str
    rule: str
    """The rule of the grammar that reads its value."""
    example: str
    attribute: str = ""
    """Where a monster's field is stored, as a dotted path from `Monster`. Empty for a directive."""
    aliases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """The fixed words of its value, for putting a misspelled one right."""
    suggestions: tuple[str, ...] = ()
    """Further words that an editor offers."""
    quotable: bool = True
    """Whether any words in double quotes may stand for its value."""
    addable: bool = False
    """Whether a variant may `add` to it."""
    repeats: bool = False
    literal: bool = False
    """Whether it is taken letter for letter, braces and all, as names and paths are."""
    case_blind: bool = False
    """Whether a game word in it means the same in any letter case."""
    refers_to: str = ""
    """The keyword of the declarations that it names."""
    labelled: bool = True
    """Whether it is written as its name and a colon."""
    added_later: bool = False
    """Whether files were released before it was. Its label then counts only in lower case, and
    never ends a continued value, so that those files keep their meaning."""
    longest: int = LONGEST_ENTRY

    @property
    def holds_items(self) -> bool:
        """Whether it is a plain list. Tags and scars are bare labels, which take no key."""
        return self.rule == "items" and self.quotable and not self.literal


class Context(Struct, frozen=True, eq=False, dict=True):
    """A place where fields are written."""

    noun: str
    fields: dict[str, FieldKind]

    @cached_property
    def labels(self) -> dict[str, str]:
        """The name of the field that each spelling stands for."""
        kinds = (kind for kind in self.fields.values() if kind.labelled)
        return {label: kind.name for kind in kinds for label in (kind.name, *kind.aliases)}


def _by_name(*kinds: FieldKind) -> dict[str, FieldKind]:
    return {kind.name: kind for kind in kinds}


def _defense(name: str, example: str, known: tuple[str, ...] = words.DAMAGE_TYPES) -> FieldKind:
    return FieldKind(
        name,
        "defenses",
        example,
        f"defenses.{name.replace(' ', '_')}",
        aliases=(f"damage {name}",) if known is words.DAMAGE_TYPES else (),
        suggestions=known,
        addable=True,
        case_blind=True,
    )


def _listing(
    name: str, rule: str, example: str, attribute: str, known: tuple[str, ...], *aliases: str
) -> FieldKind:
    """Declares a list of game words, each with a number."""
    return FieldKind(
        name, rule, example, attribute, aliases, suggestions=known, addable=True, case_blind=True
    )


def _items(
    name: str, example: str, known: tuple[str, ...] = (), added_later: bool = True
) -> FieldKind:
    """Declares a plain list of phrases, each of which may have a key."""
    attribute = name.replace(" ", "_")
    return FieldKind(
        name, "items", example, attribute, suggestions=known, addable=True, added_later=added_later
    )


def _literal(name: str, example: str, attribute: str = "", refers_to: str = "") -> FieldKind:
    return FieldKind(name, "text", example, attribute, literal=True, refers_to=refers_to)


def _strict(name: str, rule: str, example: str, *fixed: str) -> FieldKind:
    """Declares a field that takes no quoted words."""
    return FieldKind(name, rule, example, words=fixed, quotable=False)


def _roster(name: str, rule: str, example: str) -> FieldKind:
    return FieldKind(name, rule, example, quotable=False, literal=True, refers_to="monster")


def _later(kind: FieldKind, attribute: str = "") -> FieldKind:
    return replace(kind, added_later=True, attribute=attribute)


def _attack(name: str, example: str) -> FieldKind:
    return _strict(name, "attack", example, *_ABILITIES, "reach", "range")


def _outcome(name: str, example: str, known: tuple[str, ...]) -> FieldKind:
    fixed = (*_ABILITIES, "plus")
    return FieldKind(name, "outcome", example, words=fixed, suggestions=known, case_blind=True)


_ABILITIES = tuple(words.ABILITY_SPELLINGS)
_AC = ("armour class", "ac")
_ARMOR = (*words.ARMOR, "shield", "natural armor")
_EFFECTS = (*words.DAMAGE_TYPES, *words.CONDITIONS)
_SHARES = ("divide", "quarter", "eighth", "half", "large", "small", "none")
_THRESHOLD = _strict("damage threshold", "threshold", "10", "none")
_ROUNDS = ("after", "round", "rounds")
_SOURCE = _literal("source", "My Bestiary, CC-BY-4.0", "source")

DEFENSE_FIELDS = _by_name(
    _defense("vulnerabilities", "fire, radiant"),
    _defense("resistances", "cold; bludgeoning and piercing from nonmagical attacks"),
    _defense("immunities", "fire, poison"),
    _defense("condition immunities", "charmed, prone", words.CONDITIONS),
)

MONSTER_FIELDS = _by_name(
    FieldKind(
        "type line", "type_line", "Large monstrosity, lawful evil", case_blind=True, labelled=False
    ),
    _later(_strict("begins", "begins", "at 0 hit points", "at", "hit", "points", "bloodied")),
    _literal("extends", "Manticore", refers_to="monster"),
    FieldKind("apply", "text", "Zombie", repeats=True, literal=True, refers_to="template"),
    FieldKind("remove", "text", "action Bite", quotable=False, repeats=True, literal=True),
    FieldKind("size", "text", "Large", "size", suggestions=words.SIZES),
    FieldKind("type", "text", "monstrosity", "type", suggestions=words.CREATURE_TYPES),
    FieldKind("alignment", "text", "lawful evil", "alignment", suggestions=words.ALIGNMENT_WORDS),
    FieldKind("called", "text", "the manticore", "called", literal=True, longest=LONGEST_NAME),
    _later(_strict("pronouns", "pronouns", "she", *get_args(Pronoun)), "pronouns"),
    FieldKind(
        "armor class",
        "armor_class",
        "14 (natural armor)",
        "armor_class",
        aliases=_AC,
        suggestions=_ARMOR,
        addable=True,
    ),
    FieldKind("initiative", "initiative", "+5", "initiative", words=("proficient", "expertise")),
    FieldKind("hit points", "hit_points", "8d10", "hit_points", aliases=("hp",)),
    _later(_THRESHOLD, "damage_threshold"),
    _later(_strict("dies", "bare_key", "[no heart, no core]", "no", "bloodied"), "dies"),
    FieldKind(
        "paragon",
        "paragon",
        "2 pools, exhaustion",
        "paragon_turns",
        words=("pools", "exhaustion", "fury"),
        quotable=False,
    ),
    _listing(
        "speed", "measures", "30 ft., fly 50 ft.", "speeds", (*words.SPEEDS, "hover"), "speeds"
    ),
    FieldKind(
        "abilities",
        "scores",
        "str 17, dex 16, con 17, int 7, wis 12, cha 8",
        "abilities",
        aliases=("ability scores",),
        words=_ABILITIES,
        quotable=False,
        addable=True,
    ),
    _listing("saves", "bonuses", "dex, con", "saves", tuple(words.ABILITIES), "saving throws"),
    _listing(
        "skills",
        "bonuses",
        "perception, stealth (expertise)",
        "skills",
        (*words.SKILLS, "expertise"),
    ),
    *DEFENSE_FIELDS.values(),
    _items("gear", "longsword, shield", added_later=False),
    _listing("senses", "measures", "darkvision 60 ft.", "senses", words.SENSES),
    FieldKind("passive perception", "number", "14", "passive_perception", quotable=False),
    _items("languages", "Common, Draconic", words.LANGUAGES, added_later=False),
    _later(
        FieldKind("line", "own_line", "Crew: 40", quotable=False, repeats=True, labelled=False),
        "lines",
    ),
    FieldKind("challenge", "challenge", "3", "challenge", ("challenge rating", "cr"), ("none",)),
    FieldKind(
        "proficiency", "number", "+3", "challenge.proficiency_bonus", ("proficiency bonus", "pb")
    ),
    FieldKind(
        "legendary uses",
        "legendary_uses",
        "3 (4 in lair)",
        "legendary_uses",
        aliases=("legendary action uses",),
        quotable=False,
    ),
    _later(FieldKind("role", "text", "leader", literal=True, longest=LONGEST_NAME), "role"),
    _later(FieldKind("first phase", "text", "Serene", literal=True, longest=LONGEST_NAME), "phase"),
    FieldKind("scars", "items", "left eye, right hand", "scars", quotable=False, addable=True),
    _items("habitat", "forest, hill", words.HABITATS),
    _items("treasure", "relics", words.TREASURES),
    _later(FieldKind("transition", "text", "Light leaks from {its} seams.")),
    _later(_strict("width", "width", "wide", "narrow", "wide"), "width"),
    _literal("image", "manticore.png", "image"),
    _literal("map", "lair.png", "map"),
    _SOURCE,
    FieldKind("tags", "items", "desert, boss", "tags", addable=True, literal=True),
)

PART_FIELDS = _by_name(
    _strict("count", "count", "8"),
    _strict("lost", "count", "1"),
    _literal("plural", "hooves"),
    _later(_literal("on", "mast", refers_to="part")),
    FieldKind("hit points", "part_hit_points", "quarter", "", ("hp",), _SHARES, quotable=False),
    FieldKind("armor class", "armor_class", "18", aliases=_AC, suggestions=_ARMOR, quotable=False),
    _later(_THRESHOLD),
    _later(_strict("damage multiplier", "multiplier", "2")),
    _strict("role", "roles", "locomotion", *get_args(Role)),
    *DEFENSE_FIELDS.values(),
    _strict("transfer", "transfer", "capped", "full", "capped", "none"),
    _strict("vital", "yes_or_no", "yes", "yes", "no"),
    *(
        FieldKind(
            name, name, example, suggestions=words.DAMAGE_TYPES, quotable=False, case_blind=True
        )
        for name, example in (
            ("sever", "25 in a turn"),
            ("regrow", "2 at end of turn, unless fire or acid, heal 10"),
        )
    ),
    _later(_strict("recovers", "recovers", "after 2 rounds", *_ROUNDS)),
    _later(
        FieldKind(
            "on destroyed",
            "on_destroyed",
            "2d10 damage, stunned for 1 round, becomes toppled",
            words=("damage", "for", "becomes", *_ROUNDS),
            suggestions=_EFFECTS,
            quotable=False,
            case_blind=True,
        )
    ),
    FieldKind("damaged", "text", "Its fly speed is halved."),
    FieldKind("destroyed", "text", "If {name} is airborne, it falls."),
    _later(FieldKind("loot", "text", "A horn worth 50 gp.")),
    _later(FieldKind("loot if intact", "text", "A horn worth 50 gp.")),
    _later(FieldKind("loot if destroyed", "text", "Splinters worth 5 gp.")),
    _later(
        FieldKind(
            "harvest",
            "harvest",
            "survival, dc 15",
            words=("dc",),
            suggestions=tuple(words.SKILLS),
            quotable=False,
        )
    ),
    _later(_strict("pin", "pin", "30% 45%")),
)

STATE_FIELDS = _by_name(
    _later(_strict("ends", "ends", "after 1 round", *_ROUNDS, "at", "start", "end", "of", "turn"))
)

ATTACK_FIELDS = _by_name(
    _attack("melee", "str, reach 5 ft."),
    _attack("ranged", "dex, range 80/320 ft."),
    _attack("melee or ranged", "str, reach 5 ft. or range 20/60 ft."),
    _attack("melee spell", "int, reach 5 ft."),
    _attack("ranged spell", "int, range 120 ft."),
    _attack("melee or ranged spell", "int, reach 5 ft. or range 120 ft."),
)

ENTRY_FIELDS = _by_name(
    FieldKind("intro", "text", "{Name} exhales fire."),
    _later(FieldKind("trigger", "text", "{Name} is hit by a melee attack.")),
    _later(_outcome("response", "{Name} adds 2 to {its} AC against that attack.", _EFFECTS)),
    _strict("attacks", "attacks", "Bite + 2 Claw, or 3 Tail Spike"),
    *ATTACK_FIELDS.values(),
    _outcome("hit", "1d8 + str piercing plus 2d6 fire, and the target is grappled", _EFFECTS),
    _later(_outcome("miss", "half", ("half", *_EFFECTS))),
    _later(_outcome("hit or miss", "The spear returns to {its} hand.", _EFFECTS)),
    FieldKind(
        "save",
        "save",
        "dex, dc con, each creature in a 60-foot cone",
        words=_ABILITIES,
        suggestions=("dc",),
        quotable=False,
    ),
    _outcome("failure", "4d6 fire", _EFFECTS),
    _later(_outcome("first failure", "The target is restrained.", _EFFECTS)),
    _later(_outcome("second failure", "The target is petrified.", _EFFECTS)),
    _later(_outcome("subsequent failures", "2d6 poison", _EFFECTS)),
    replace(
        _later(_outcome("failure by 5", "The target is knocked prone.", _EFFECTS)),
        aliases=("failure by 5 or more",),
    ),
    _outcome("success", "half", ("half", *words.DAMAGE_TYPES)),
    _later(_outcome("failure or success", "The ground is scorched.", _EFFECTS)),
    _later(_strict("becomes", "becomes", "charging")),
    _strict("spellcasting", "spellcasting", "int, level 9 wizard", *_ABILITIES),
    FieldKind("spells", "items", "light, mage hand", quotable=False, repeats=True, labelled=False),
)

ATTACK_OUTCOMES = ("hit", "miss", "hit or miss")
FAILURES = ("failure", "first failure", "second failure", "subsequent failures", "failure by 5")
SAVE_OUTCOMES = (*FAILURES, "success", "failure or success")
"""In the order they print. Each is stored under its name, with underscores."""

CHAPTER_FIELDS = _by_name(
    _strict("order", "ordering", "challenge", "name", "challenge", "type", "written"),
    FieldKind("challenge", "rating_range", "1/4-5", aliases=("cr",), quotable=False),
    FieldKind(
        "type",
        "items",
        "beast, monstrosity",
        aliases=("types",),
        suggestions=words.CREATURE_TYPES,
        quotable=False,
    ),
    FieldKind("tags", "items", "desert, boss", quotable=False, literal=True),
    _literal("monster", "Paragon Manticore", refers_to="monster"),
    _literal("table", "Hit Locations", refers_to="table"),
    _later(_literal("encounter", "The Black Ford", refers_to="encounter")),
)
PLACED = tuple(name for name, kind in CHAPTER_FIELDS.items() if kind.refers_to)
"""The fields that place something among a chapter's prose."""

BOOK_FIELDS = _by_name(
    _literal("title", "Beasts of the Marsh"),
    _literal("subtitle", "Twelve monsters for low levels"),
    FieldKind("author", "text", "Your Name", aliases=("authors",), literal=True),
    FieldKind("language", "text", "en"),
    _literal("image", "cover.png"),
    _later(_literal("cover", "art/front.jpg")),
    _later(_literal("back cover", "art/back.jpg")),
    _later(FieldKind("blurb", "text", "Twelve reasons to stay out of the marsh.")),
    _later(_literal("copyright", "© 2026 The Reed Press")),
    _literal("source", "CC-BY-4.0"),
    _later(
        _strict("sections", "book_sections", "title, contents, chapters", *get_args(BookSection))
    ),
    _later(_strict("opens with", "opening", "lore", "block", "lore")),
    _later(_strict("made with", "yes_or_no", "no", "yes", "no")),
    *CHAPTER_FIELDS.values(),
)

ENCOUNTER_FIELDS = _by_name(
    replace(_strict("party", "party", "4 level 7", "level"), aliases=("players", "characters")),
    replace(_roster("monsters", "roster", "Ogre at K6, 4 Goblin"), aliases=("monster",)),
    replace(_roster("round", "reinforcements", "3: 2 Goblin"), repeats=True, labelled=False),
    _literal("map", "art/ford.svg"),
    _strict("grid", "grid", "24 by 16", "by"),
    _SOURCE,
)

PICTURE_FIELDS = _by_name(
    _later(_strict("place", "placement", "wide", *get_args(Placement))),
    _later(FieldKind("caption", "text", "The marsh at dusk")),
    _later(_literal("credit", "Own work")),
    _later(_literal("alt", "Reeds under a red sky")),
)

STORED_FIELDS = {name: kind for name, kind in MONSTER_FIELDS.items() if kind.attribute}
"""Those that a compiled monster holds, which every foreign format must account for."""
ITEM_LISTS = tuple(name for name, kind in MONSTER_FIELDS.items() if kind.holds_items)
"""The plain lists. Each is stored as a tuple of `Item`."""

PHASE_FIELDS = ("begins", "transition")
"""Those of a monster's fields that only a phase may have."""

MONSTER = Context("a monster", MONSTER_FIELDS)
PART = Context("a part", PART_FIELDS)
ENTRY = Context("an entry", ENTRY_FIELDS)
STATE = Context("a state", STATE_FIELDS)
CONTEXTS = (MONSTER, PART, ENTRY, STATE)
"""Those within a monster."""
BOOK = Context("a book", BOOK_FIELDS)
CHAPTER = Context("a chapter", CHAPTER_FIELDS)
TABLE = Context("a table", _by_name(_SOURCE))
PICTURE = Context("a picture", PICTURE_FIELDS)
ENCOUNTER = Context("an encounter", ENCOUNTER_FIELDS)
EVERY_CONTEXT = (*CONTEXTS, BOOK, CHAPTER, TABLE, PICTURE, ENCOUNTER)
