"""The notes on what an estimate counted, and on what it could not."""

from collections.abc import Iterable, Sequence

from statblock.model.english import capitalize, listed
from statblock.model.keys import Key
from statblock.model.part import Part
from statblock.wording.losses import event_words, to_be, while_words
from statblock.wording.voice import Voice, whole

IN_WORDS = "{field}: given in words, so at most its first number is used"
SPELLS = "Spells: only the damage of common ones is counted"
NO_DAMAGE = "Damage: no entry that deals any was found"
TRIGGERED = "one reaction a round is counted, as if its trigger came"
RESISTS_WEAPONS = "resistance to weapons"
RESISTS_ORDINARY_WEAPONS = "resistance to ordinary weapons"
IGNORES_ORDINARY_WEAPONS = "immunity to ordinary weapons"
OF_TWO_TYPES = "{defense} of two types"
THRESHOLD = "a damage threshold of {threshold:,}"
MULTIPLIER = "a damage multiplier of {multiplier:g}"


def spell_edition(voice: Voice, edition: str) -> str:
    return f"{voice.its} spells have the dice of {edition}, which --spells can change"


def vulnerable_to(types: Sequence[str]) -> str:
    return f"vulnerability to {_listed(types)}"


def regeneration(rounds: int, healing: int) -> str:
    return f"regeneration adds {rounds} rounds of {healing} hit points"


def armor_by_spell(voice: Voice, armor: int, spell: str) -> str:
    return f"{voice.its} armor class is {armor}, with {spell} cast before the fight"


def adds_armor(voice: Voice, trait: str, armor: int) -> str:
    return f"{trait} adds {armor} to {voice.its} armor class"


def adds_attack(voice: Voice, trait: str, bonus: int) -> str:
    return f"{trait} adds {bonus} to {voice.its} attack bonus"


def adds_hit_points(voice: Voice, trait: str, points: int) -> str:
    return f"{trait} adds {points} to {voice.its} hit points"


def multiplies(voice: Voice, reason: str, part: Part | None, factor: float) -> str:
    points = f"the hit points of {voice.its} {whole(part)}" if part else f"{voice.its} hit points"
    return f"{reason} multiplies {points} by {round(factor, 2):g}"


def high_threshold(threshold: int) -> str:
    return (
        f"Damage threshold: {threshold:,} stops most weapon hits, "
        "and counts for no more than double hit points"
    )


def defenses_vary(voice: Voice, states: Iterable[tuple[str, int]], rounds: int) -> str:
    times = listed([f"{name} after {count}" for name, count in states])
    return f"{voice.its} defenses are the mean of {rounds} rounds, and {voice.does('is')} {times}"


def parts_for_hit_points(voice: Voice, parts: Sequence[Part], total: float, here: float) -> str:
    opening = f"{voice.does('has')} no hit points of {voice.its} own, so those of"
    if here == total:
        return f"{opening} {voice.own(parts)} stand in: {total:,.0f}"
    own = f", with {here:,.0f} for {voice.own(parts)} in this one" if parts else ""
    return f"{opening} what must be destroyed stand in: {total:,.0f} in all phases{own}"


def aiming(voice: Voice, armor: int) -> str:
    return f"the disadvantage for aiming at a {voice.part_noun} adds {armor} to its armor class"


def waiting(voice: Voice, waits: Key) -> str:
    return f"Waiting: the party must wait until {while_words(voice, waits)}, which is not counted"


def comes_back(part: Part) -> str:
    return f"{capitalize(whole(part))}: any that the party must destroy again is counted only once"


def weak_point(voice: Voice, part: Part, saved: float) -> str:
    return f"going for {voice.own([part])} saves the party {saved:,.1f} of {voice.its} hit points"


def quicker_death(voice: Voice, parts: Sequence[Part], cost: float, points: float) -> str:
    return (
        f"destroying {voice.own(parts)} is as much work as {cost:,.0f} hit points, "
        f"so those stand in for {voice.its} {points:,.0f}"
    )


def death_skips_phases(voice: Voice, parts: Sequence[Part]) -> str:
    return (
        f"{voice.dies} sooner, with no later phase, if {voice.own(parts)} "
        f"{to_be(list(parts))} destroyed, which is not counted"
    )


def death_not_counted(voice: Voice) -> str:
    return f"{voice.dies} when {event_words(voice, voice.monster.dies)}, which is not counted"


def _listed(names: Iterable[str]) -> str:
    return listed(list(dict.fromkeys(name or "an entry with no name" for name in names)))


def _names(names: Sequence[str], one: str, several: str) -> str:
    """Returns the names with the verb that agrees."""
    return f"{_listed(names)} {one if len(set(names)) == 1 else several}"


def keyed_damage(move: str) -> str:
    return f"some of the damage of {move}"


def does_not_pay(openers: Sequence[str], waiting: Sequence[str]) -> str:
    unused = f"{_names(openers, 'does', 'do')} not pay in these rounds"
    return f"{unused}, so {_names(waiting, 'is', 'are')} not counted" if waiting else unused


def state_never_on(voice: Voice, waiting: Sequence[str], state: str) -> str:
    uncounted = f"{_names(waiting, 'is', 'are')} not counted"
    return f"no move of {voice.its} own starts the state {state}, so {uncounted}"


def too_far_ahead(waiting: Sequence[str], state: str) -> str:
    uncounted = f"{_names(waiting, 'is', 'are')} not counted"
    return f"the state {state} takes several steps to reach, so {uncounted}"


_DISCOUNTS = {
    "area": "damage in an area, which may not catch a second target,",
    "rider": "damage that needs a hit and a failed save",
    "halved rider": "damage on a hit that a save halves",
    "ongoing": "damage that begins on a later turn",
    "opening": "damage to a target that must first be held, charmed or knocked down",
    "immunity": "damage that one successful save ends for the whole fight",
}
_ASIDES = {
    "lair": "belongs to the lair",
    "variant": "is a variant",
    "itself": "damage to the monster itself",
    "objects": "damage to objects",
    "score": "damage to an ability score",
    "slow": "damage that takes minutes or more",
    "luck": "damage that needs a critical hit or a badly failed save",
}


def discounted(discount: str, share: float, names: Sequence[str]) -> str:
    return f"{_DISCOUNTS[discount]} counts for {share:.0%} in {_listed(names)}"


def changes_when_bloodied(voice: Voice, names: Sequence[str]) -> str:
    mean = f"the mean of the damage before and after {voice.does('is')} bloodied"
    return f"{_names(names, 'has', 'have')} {mean}"


def small_areas(names: Sequence[str]) -> str:
    return f"{_names(names, 'has', 'have')} room for only one target"


def entry_left_out(name: str, aside: str) -> str:
    return f"{name} {_ASIDES[aside]}, and is not counted"


def damage_left_out(names: Sequence[str], aside: str) -> str:
    return f"{_ASIDES[aside]} is not counted in {_listed(names)}"


def misses(names: Sequence[str]) -> str:
    return f"what {_names(names, 'deals', 'deal')} on a miss counts only in the simulation"


def harmless_reactions(names: Sequence[str]) -> str:
    return f"{_names(names, 'deals', 'deal')} no damage, which leaves the estimate as it is"
