name: Café Warden
description: It guards the urn.
size: Medium
type: construct
subtype: clay
alignment: unaligned
ac: 13
hp: 30
hit_dice: 4d8 + 12
speed: 20 ft.
stats: [16, 9, 16, 7, 10, 5]
saves:
  - wisdom: 2
skillsaves:
  - athletics: 5
damage_resistances: fire
senses: darkvision 30 ft., passive Perception 10
languages: Common
cr: 1/2
spells:
  - "It casts:"
  - At will: spark
traits:
  - name: Éclat
    desc: The warden glows, and its glaze doesn’t crack.
actions:
  - name: Slam
    desc: "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) bludgeoning damage."
