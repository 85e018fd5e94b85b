"""What a fight says as it happens: patterns, and functions where the form varies."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.dice import Roll, format_roll
from statblock.model.english import capitalize, listed
from statblock.model.monster import Monster
from statblock.model.part import Part
from statblock.wording.fight_course import now_on
from statblock.wording.fight_voice import spoken
from statblock.wording.voice import Voice, one, whole

_COMMANDS = """\
hit 12 slashing             damage to the creature; several types: hit 12 slashing + 5 fire
hit 9 fire at tentacle 3    a called shot; with no number, at the most hurt survivor
  half                                    it made a save for half damage
  magical, spell, silvered                what dealt it; also adamantine
  resisted, immune, vulnerable            force a defense
  ignore resistance                       waive one (or immunity, vulnerability, defenses)
  disadvantage                            the attacker already had it
crit 20 piercing            a critical hit in a rolled location
  roll 7, attack 17                       your own roll, or its last digit
  at left eye                             a place of your choice
  extra 7                                 added if the location calls for more damage
heal 10 [at wings]          the creature, and one surviving part; or repair 10 [at hull]
temp 10, temp off           temporary hit points; the higher stay
use Fire Breath             spends its use, rolls its attack and damage, and switches its states
  Fireball at level 4                     a spell, with a higher slot
  Gifts: fly                              one option of an entry that is 1/Day Each
  legendary Bite                          the legendary action, if an action has its name
restore Fire Breath         gives a use back, or recharges; restore all
lair on, lair off           in its lair, a monster may have more uses
charging on, charging off   one of the monster's states
prone on, prone off         a condition; "hexed" on, for your own; left eye off, for an effect
stunned on for 2 rounds     a condition that ends by itself
exhaustion 2                sets its level; exhaustion +1 and exhaustion -1 change it
initiative                  rolls for the monsters, once for each kind
  Ana 17, Bo 12                           adds or corrects players, or sets a kind; Ana off
end                         ends the current turn and starts the next
flee, return                takes it out of the turn order alive (or surrender), and puts it back
next, turn                  without 'end': someone else's turn ends; the monster's whole turn
repair PLACE, unscar PLACE  mend damaged gear, remove a scar
undo                        take back the last command
lasting                     the lines that keep its scars and losses in its file"""
HELP = f"""{_COMMANDS}
show, block                 the state of the fight, its phase's stat block after its losses
quit                        leave (or Ctrl-D)"""
NAMES_HELP = """\
giant crab 2: hit 7         a command names its creature first; 'crab 2' is enough if only it fits
crab 1-3, octo: hit 28      a range, which skips the dead; a list; 'crabs:' for a kind; 'all:'
crabs: end                  ends all of their turns that follow each other
crab 2: show                one creature in full; 'show' alone gives the turn order"""
ENCOUNTER_HELP = f"{NAMES_HELP}\n{HELP}"
PAGE_HELP = [" — ".join(re.split(" {2,}", line.strip())) for line in _COMMANDS.splitlines()]

# Damage and healing
_HEALED = ("healed", "repaired")
NO_DAMAGE = "No damage."
BODY_UNHURT = ("The body takes nothing.", "The rest of {him} takes nothing.")
SAVED = "Saved for half: {before} becomes {after}."
UNDER_THRESHOLD = "No effect: {amount} damage is under the threshold of {threshold}."
ABSORBED = "Temporary hit points: {amount} damage, {left} left."
ONLY_PARTS = (
    "{subject} has no hit points of {its} own. Only {its} parts can be hurt: aim with 'at'.",
    "{subject} has no hit points of {its} own. Aim at a component with 'at'.",
)
DESTROYED_DOES_NOT_HEAL = (
    "A destroyed part does not heal.",
    "A destroyed component is beyond repair.",
)
NOTHING_TO_HEAL = (
    "There are no hit points to heal in {its} {part}.",
    "There are no hit points to repair in {its} {part}.",
)
NOT_APPLIED = "Not applied: {defense} '{qualifier}'. If it holds, undo and add '{word}'."
DESTROYED, SEVERED, CUT_OFF = "Destroyed: {name}.", "Severed: {name}.", "Cut off: {name}."
ONE_A_TURN = (
    "No other {member} is severed: {it:loses} at most one a turn. "
    "If this hit came on a later turn, undo it and end the turn first, with 'next'."
)
DIES = ("{subject} dies: {cause}.", "{subject} is destroyed: {cause}.")
NO_HIT_POINTS = "{it:has} no hit points left"
FATAL_SCAR = "the scar on {its} {place} is fatal"

# Conditions
PERHAPS_IMMUNE = "{It:is} immune '{qualifier}'. If that holds, type '{condition} off'."
ALREADY = "Already {condition}."
WHILE_PETRIFIED = "while petrified"
STONE_IS_NOT_POISONED = "{subject} is immune while petrified: not poisoned."
CANNOT_STAND = (
    "{It} cannot stand while {it:is} unconscious. End that first, with 'unconscious off'."
)
STILL_PRONE = "{It:is} prone until {it:stands}. Then type 'prone off'."
CANNOT_ACT = "{It:is} {conditions}, so {it:takes} no actions or reactions."
FALLS = "If {it:is} flying, {it:falls}."
EXHAUSTED = "{it:has} six levels of exhaustion"
NEW_MAXIMUM = "Hit point maximum now: {most}, with {left} left."
_NO_ACTIONS = "{It:takes} no actions or reactions."
_CLOSE_HITS = "An attack that hits {him} from within 5 feet is critical: enter it with 'crit'."
_CONSEQUENCES = {
    "incapacitated": (_NO_ACTIONS,),
    "stunned": (_NO_ACTIONS,),
    "paralyzed": (_NO_ACTIONS, _CLOSE_HITS),
    "unconscious": (_NO_ACTIONS, _CLOSE_HITS),
    "petrified": (_NO_ACTIONS, "{It:resists} all damage, and cannot be poisoned."),
}
_EXHAUSTION_2014 = (
    "disadvantage on ability checks",
    "half speed",
    "disadvantage on attack rolls and saving throws",
    "half {its} hit point maximum",
    "no speed at all",
)

# Critical hits and scars
EFFECT = "Effect: {effect}"
EXTRA_ADDED = "The {amount} extra damage is added."
EXTRA_TO_ROLL = "This location deals extra damage: roll it, and add it with 'hit'."
UNTIL_A_4E_SAVE = "† Until {it:saves} at −5. Then type '{place} off'."
UNTIL_A_SAVE = "† Until {it:saves} (Constitution, DC 15). Then type '{place} off'."
GEAR_HIT = "The gear there takes the scar (optionally −1 AC or attack) until 'repair {place}'."
_MENDABLE = {"gear": "damaged gear", "scar": "scar"}

# Turns, and what a command has changed
TAKES_TURN = "{subject} takes turn {number}."
TURN_ENDS = "The turn ends."
STILL_IN_EFFECT = "Still in effect ({place}): {effect}"
REMEMBER = "Remember {entry.name}: {entry.text}"
REGROWN = ("{It:grows} {members}, and {has} {left}.", "{It:gets} {members}, and {has} {left}.")
NOT_REGROWN = (
    "No {member} grows back: {it} took {types} damage.",
    "No {member} is replaced: {it} took {types} damage.",
)
UNDONE = "Undone: {command}"
ALIVE_AGAIN = ("{It:is} alive again.", "{It:is} no longer destroyed.")
BLOODIED, NO_LONGER_BLOODIED = "Bloodied.", "No longer bloodied."
LOST, GAINED = "Lost: {things}.", "Gained: {things}."

# What the rules do not allow
DEAD = (
    "{subject} is dead. 'undo' takes back the last command.",
    "{subject} is destroyed. 'undo' takes back the last command.",
)
NOTHING_TO_UNDO = "There is nothing to undo."
HIT_POINTS_IN_WORDS = (
    "The hit points of {name} are given in words. Say how many it has, as in --hit-points 40."
)
NUMBER_IN_A_VARIANT = (
    "To give a kind its own number, list in the encounter a monster that has 'extends:' with "
    "that kind's name, and 'hit points: 40'."
)
NO_NUMBER_FOR_A_KIND = f"The hit points of {{name}} are given in words. {NUMBER_IN_A_VARIANT}"
HAS_NO_HIT_POINTS = "{subject} has no hit points of {its} own, so none can be given."
NO_POOL_TO_HEAL = (
    "{subject} has no hit points of {its} own. Name a part, as in 'heal {amount} at PART'.",
    "{subject} has no hit points of {its} own. Name a component: 'repair {amount} at COMPONENT'.",
)
NEGATIVE_DAMAGE = "Damage cannot be less than 0. To give hit points back, use 'heal'."
NEGATIVE_HEALING = "Healing cannot be less than 0. To take hit points away, use 'hit'."
NO_AIM = "An attacker who already has disadvantage cannot aim at {its} {part}. Leave out 'at'."
NO_SUCH_PART = "{subject} has no part called '{part}'."
OUT_OF_REACH = "{Its} {part} cannot be reached now. Aim elsewhere, or leave out 'at'."
MEMBER_GONE = "{member} is gone. Leave out the number for the most hurt survivor."
PART_GONE = "Nothing is left of {its} {part}. Aim elsewhere, or leave out 'at'."
NOT_THE_D10 = "Only the d10 system reads the attack roll. Use 'roll', or leave it out."
NO_SUCH_PLACE = "{table.name} has no place called '{place}'."
NO_FURTHER_TABLE = "A roll of {result} leads to no further table."
IMPOSSIBLE_RESULT = (
    "{table.name} is rolled with {table.notation}, which gives {table.lowest} to "
    "{table.highest}, not {result}."
)

# The preview's page
ENTER_HIT_POINTS = "Its hit points are given in words. Enter a number, then start a new fight."
MOVED_ON = "The fight has just changed in another tab, so no new one was started."
FROM_NOW_ON = "From now on: {crits} criticals, and {rules} rules for conditions."


def member_name(part: Part, index: int, members: int) -> str:
    """Returns "tentacle 3", which is also how a command names that member."""
    return f"{one(part)} {index + 1}" if members > 1 else part.name


def no_such_member(part: Part, number: int, last: int) -> str:
    return f"There is no {one(part)} {number}: the last is {last}."


def points_left(
    monster: Monster, name: str, kind: str, amount: int, left: int, most: int, pool: int = 0
) -> str:
    """Tells of damage or healing. `pool` is counted from 1, for a monster with several."""
    change = f"{amount} {'damage' if kind == 'damage' else spoken(monster, _HEALED)}"
    where = f" in pool {pool}" if pool else ""
    return f"{capitalize(name)}: {change}, {left}/{most} left{where}."


def defended(defense: str, damage_type: str, qualifier: str, before: int, after: int) -> str:
    against = f"{damage_type or 'damage'} {qualifier}".strip()
    return f"{defense.capitalize()} to {against}: {before} becomes {after}."


def multiplied(part: Part, before: int, after: int) -> str:
    lead = "Weak point" if part.damage_multiplier > 1 else "Hard to harm"
    return f"{lead} (×{part.damage_multiplier:.3g}): {before} becomes {after}."


def temporary(had: int, given: int | None) -> str:
    if given is not None and given < had:
        return f"Temporary hit points: still {had}, since the higher stay."
    return f"Temporary hit points: {given or 'none'}."


def rolled(terms: Iterable[tuple[int, str, Roll]], doubled: bool = False) -> str:
    """Returns "9 (2d6 + 1) fire damage", given each amount with its type and its dice."""
    shown = []
    for amount, kind, roll in terms:
        dice = tuple(replace(each, count=each.count * (1 + doubled)) for each in roll.dice)
        number = format_roll(Roll(amount, dice, roll.bonus))
        shown.append(" ".join(filter(None, (number, kind, "damage"))))
    return " plus ".join(shown)


def member_lost(pattern: str, name: str, left: int, members: int) -> str:
    return pattern.format(name=f"{name} ({left} left)" if members > 1 else name)


def pool_emptied(pool: int, excess: int) -> str:
    sentence = f"Pool {pool} is empty, and pool {pool + 1} takes over."
    return f"{sentence} The other {excess} damage is lost." if excess else sentence


def immune(monster: Monster, condition: str, only_in: Part | None) -> str:
    where = spoken(monster, " in {its} {part}", part=whole(only_in)) if only_in else ""
    return f"{capitalize(monster.short_name)} is immune{where}: not {condition}."


def now(monster: Monster, condition: str, how_long: str, rules: Style, poisoned: bool) -> str:
    """Tells of a new condition, and what follows from it for actions and damage."""
    follows = list(_CONSEQUENCES.get(condition, ()))
    if condition == "petrified" and rules == "2014":
        follows.append("Poison damage does not harm {him}.")
    if condition == "petrified" and poisoned:
        follows.append("The poison in {him} waits until {it:is} no longer petrified.")
    return " ".join([now_on(condition, how_long), *(spoken(monster, each) for each in follows)])


def now_exhausted(monster: Monster, level: int, rules: Style) -> str:
    effects = listed(
        [each for each in _EXHAUSTION_2014[:level] if level < 5 or each != "half speed"]
    )
    if rules == "2024":
        effects = f"−{2 * level} on D20 Tests, and {5 * level} feet less speed"
    return spoken(monster, f"Now at exhaustion {level} ({rules} rules). {{It:has}} {effects}.")


def ended(conditions: Iterable[str], places: Iterable[str] = ()) -> str:
    return f"Ended: {listed([*conditions, *(f'{place} effect' for place in places)])}."


def not_on(monster: Monster, name: str, running: Sequence[str]) -> str:
    others = f" {spoken(monster, '{It:has}')}: {', '.join(running)}." if running else ""
    return f"'{name}' is not on.{others}"


def place_by_function(monster: Monster, place: str, member: str) -> str:
    """Returns a rolled place. A vehicle or an object has components, and no organs."""
    return (member or "no one component") if Voice(monster).is_object else place


def critical_hit(
    monster: Monster, place: str, member: str = "", rolls: Sequence[tuple[str, int]] = ()
) -> str:
    """Tells where it lands. Each roll is its dice and its result."""
    shown = ", ".join(f"{dice}: {result}" for dice, result in rolls)
    its = spoken(monster, "{its}")
    where = re.sub(r"^its\b", its, place)
    where = where if member in ("", place) else f"{where}, which is {its} {member}"
    return f"Critical hit ({shown}): {where}." if rolls else f"Critical hit: {where}."


def scarred(place: str, again: bool, consequence: str) -> str:
    sentence = f"Another scar: {place}." if again else f"Scar: {place}."
    return f"{sentence} {consequence}." if consequence else sentence


def mended(monster: Monster, what: str, place: str) -> str:
    return spoken(
        monster, "Mended: the {what} at {its} {place}.", what=_MENDABLE[what], place=place
    )


def nothing_to_mend(what: str, place: str, places: Sequence[str]) -> str:
    others = f"There is at: {', '.join(places)}." if places else "There is none anywhere."
    return f"There is no {_MENDABLE[what]} at '{place}'. {others}"
