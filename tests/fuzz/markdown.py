"""Markdown gives records or a refusal, and each record gives source that compiles or a refusal."""

from statblock.importers.readers.markdown import READER
from tests.fuzz.printed import check_reader

PLAIN = """## Peat Toad
*Medium monstrosity, unaligned*
___
- **Armor Class** 13 (caked mud)
- **Hit Points** 30 (4d8 + 12)
- **Speed** 20 ft., swim 20 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|15 (+2)|8 (-1)|16 (+3)|6 (&minus;2)|12 (+1)|5 (−3)|
___
- **Skills** Stealth +1
- **Senses** passive Perception 11
- **Challenge** 1 (200 XP)
___
***Sodden.*** The toad never catches fire.

### Actions
***Tongue.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) cold damage.
"""
LEGACY = "___\n" + "".join(f"> {line}\n" for line in PLAIN.splitlines())
V3 = (
    "{{monster,frame\n"
    + PLAIN.replace("- **", "**").replace("Class**", "Class** ::").replace("\n\n", "\n:\n")
    + "}}\n"
)
_BARE = "# Gnat\n*Tiny beast*\n**AC** 9\n**HP** 2\n|STR|DEX|CON|INT|WIS|CHA|\n|1|2|3|4|5|6|\n\n"
_AROUND = [
    "---\nsource: Bog Book\n---\n<style>p {}</style>\n@<!-- weak? -->\n![gnat](a.png){width:9px}\n",
    "```metadata\ntitle: Bog\n```\n{{monster\n@}}\n{{footnote Bog}}\n\\page\nGnats bite.\n",
    '<div class="statblock">\n@<h3>Actions</h3><p><b><i>Nip.</i></b> It [[Bite|nips]].<br></p></div>',
    "@**_Spellcasting._** It {{color:red hums}}:\n* **At will:** _light_\n* 1/day: [sleep](a)\n",
    "@**Hum.** Roll:\n1. **Low.** Mud shakes.\n2. Glass cracks.\n\n|d4|Note|\n|-|-|\n|1|A|\n",
    "@**Maze.** <table>\n<tr>\n<td>1</td>\n</tr>\n</table>\n\n> [!note] Lore\n> A gnat is small.\n",
    "Gnats\n===\nThey swarm.\n@### Lair Actions\nPick one:\n- Mud.\n#### Regional Effects\n"
    "* **Itch.** All itch.\n\n@",
]


def seeds():
    return [PLAIN, LEGACY, V3, *(around.replace("@", _BARE) for around in _AROUND)]


def check(text):
    check_reader(READER, text)
