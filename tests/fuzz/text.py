"""Pasted text gives records or a refusal, and each record gives source that compiles or a refusal."""

from statblock.importers.readers.text import READER
from tests.fuzz.printed import check_reader

CLASSIC = """Kiln Heron
Large elemental (bird), neutral evil
Armor Class 14 (fired clay)
Hit Points 45 (6d10 + 12)
Speed 30 ft., fly 40 ft. (hover)
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 3 (−4) 11 (+0) 7 (−2)
Saving Throws Con +4
Skills Perception +4
Damage Immunities fire
Senses darkvision 60 ft., passive Perception 14
Languages —
Challenge 2 (450 XP)
Glazed. Rain runs off the heron and never cools it.
Actions
Multiattack. The heron makes two beak attacks.
Beak. Melee Weapon Attack: +5 to hit, reach 10 ft.,
one target. Hit: 10 (2d6 + 3) piercing damage.
"""
MODERN = """Kiln Heron
Medium or Small Elemental (Bird), Neutral
AC 14 Initiative +1 (11)
HP 45 (6d10 + 12)
Speed 30 ft., Fly 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +5 Dex 12 +1 +1 Con 14 +2 +4
Int 3 −4 −4 Wis 11 +0 +0 Cha 7 −2 −2
Immunities Fire, Poison; Exhaustion
Gear Tongs
Senses Passive Perception 10
CR 2 (XP 450; PB +2)
Actions
Beak. Melee Attack Roll: +5, reach 10 ft. Hit: 10 (2d6 + 3) Piercing damage.
Soot (Recharge 5–6). Constitution Saving Throw: DC 12, each
creature in a 15-foot Cone. Failure: 7 (2d6) Fire damage. Success: Half damage.
"""
_BARE = "Ash\nTiny ooze, unaligned\nAC 9\nHP 2\nSTR DEX CON INT WIS CHA\n1 2 3 4 5 6\n"
_ENDINGS = [
    "Spellcasting. Its spellcasting ability is Wisdom (spell save DC 10):\nAt will: light\n"
    "1st level (2 slots): fog cloud\n1/day each: heat metal\n",
    "Actions\nPuff. Each crea-\nture near it must make a DC 9 Dexterity saving throw, taking 7 (2d6)\n"
    "fire damage on a failed save, or half as much damage on a successful one.\n",
    "Legendary Actions\nThe ash can take 2 legendary actions.\nDrift (Costs 2 Actions). It drifts.\n"
    "Lair Actions\nPick one:\n• The floor glows.\n• A chimney falls.\n",
    "Actions\nMoods. It picks one of the following:\n1. Cold Mood. It sulks.\n2. Hot Mood. It spits.\n"
    "Clay Beasts 12\n\fAn ash sleeps in old grates.\nHabitat: Urban, Hill\nSource: Clay Beasts\n",
    "Villain Actions\nFlood. Smoke rises.\nPage 3\n" + _BARE.replace("Ash", "CINDER"),
]


def seeds():
    return [CLASSIC, MODERN, *(_BARE + ending for ending in _ENDINGS)]


def check(text):
    check_reader(READER, text)
