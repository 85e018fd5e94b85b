"""The game's words."""

from statblock.model.base import Ability
from statblock.model.entry import SectionKind

ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
ABILITY_SPELLINGS: dict[str, Ability] = {
    spelling: ability for ability, name in ABILITIES.items() for spelling in (ability, name.lower())
}

SKILLS: dict[str, Ability] = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}

# In the order they print. A designer's own sections stand where "entry" does.
SECTION_HEADINGS: dict[SectionKind, str] = {
    "trait": "Traits",
    "action": "Actions",
    "bonus action": "Bonus Actions",
    "reaction": "Reactions",
    "legendary action": "Legendary Actions",
    "mythic action": "Mythic Actions",
    "entry": "",
    "lair action": "Lair Actions",
    "regional effect": "Regional Effects",
}
# What its surroundings do. These entries need no name.
LAIR_SECTIONS: tuple[SectionKind, ...] = ("lair action", "regional effect")


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


SIZES = _words("Tiny, Small, Medium, Large, Huge, Gargantuan")
CREATURE_TYPES = _words(
    """aberration, beast, celestial, construct, dragon, elemental, fey, fiend, giant, humanoid,
    monstrosity, ooze, plant, undead, swarm"""
)
ALIGNMENT_WORDS = _words(
    "lawful, neutral, chaotic, good, evil, unaligned, any, alignment, typically"
)
DAMAGE_TYPES = _words(
    """acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
    radiant, slashing, thunder"""
)
CONDITIONS = _words(
    """blinded, charmed, deafened, exhaustion, frightened, grappled, incapacitated, invisible,
    paralyzed, petrified, poisoned, prone, restrained, stunned, unconscious"""
)
SPEEDS = _words("walk, burrow, climb, fly, swim")
SENSES = _words("blindsight, darkvision, tremorsense, truesight")
LANGUAGES = _words(
    """Abyssal, Aquan, Auran, Celestial, Common, Deep Speech, Draconic, Druidic, Dwarvish, Elvish,
    Giant, Gnoll, Gnomish, Goblin, Halfling, Ignan, Infernal, Orc, Primordial, Sylvan, Terran,
    Undercommon"""
)
DEFENSE_LISTS = _words("vulnerabilities, resistances, immunities, condition immunities")


def standard_section(heading: str) -> SectionKind | None:
    """The keyword of the standard section with this heading, in the singular or the plural."""
    wanted = heading.casefold().removesuffix("s")
    return next((kind for kind in SECTION_HEADINGS if kind == wanted != "entry"), None)
