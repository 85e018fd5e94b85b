"""The words that tell what earlier fights have left of a monster."""

from collections import Counter

from statblock.model.english import fold, listed, number_word
from statblock.model.keys import Condition, Key
from statblock.model.part import Part
from statblock.rules.body import PermanentLosses, fatal_losses
from statblock.wording.losses import event_words
from statblock.wording.voice import Voice, several, whole


def death_sentence(voice: Voice) -> str:
    """Returns why its lost parts kill it, or nothing if it lives."""
    fatal = [whole(part) for part in fatal_losses(voice.monster.parts, voice.monster.dies)]
    dies = "is destroyed" if voice.is_object else "dies"
    return f"{voice.subject} {dies} without {voice.its} {listed(fatal)}." if fatal else ""


def dying_words(voice: Voice) -> str:
    """Returns when it dies, if it has `dies` or no hit points, and still lives."""
    monster = voice.monster
    if not (monster.dies or monster.hit_points.none) or death_sentence(voice):
        return ""
    keys = [monster.dies] if _can_be_reached(monster.dies, monster.parts) else []
    if monster.hit_points.none:
        keys += ((Condition("none", part.name),) for part in voice.parts if part.vital)
    events = ", or when ".join(event_words(voice, key) for key in dict.fromkeys(keys))
    if not events:
        return "not in this phase" if monster.hit_points.none and monster.phases else ""
    phases = ", whatever phases remain" if monster.phases else ""
    return f"{'only' if monster.hit_points.none else 'at once'} when {events}{phases}"


def _can_be_reached(key: Key, parts: tuple[Part, ...]) -> bool:
    """Tells whether earlier losses have left a key of `dies` able to hold."""
    losses = PermanentLosses(parts)
    hidden = {part.name for part in parts if part.left and not part.on and losses.gone(part.name)}
    out_of_reach = any(test.part in hidden for test in key)
    return bool(key) and not out_of_reach and losses.open_tests(key) is not None


def lost_words(voice: Voice) -> str:
    losses = PermanentLosses(voice.monster.parts)
    return ", ".join(
        whole(part) if losses.gone(part.name) and not part.lost else _share(part)
        for part in voice.monster.parts
        if part.lost or losses.gone(part.name)
    )


def _share(part: Part) -> str:
    if part.count == 1:
        return part.name
    members = f"{number_word(part.count)} {several(part)}"
    if part.left:
        return f"{number_word(part.lost)} of {members}"
    return f"both {several(part)}" if part.count == 2 else f"all {members}"


def scar_words(voice: Voice) -> str:
    scars = voice.monster.scars
    spelled = {fold(place): place for place in reversed(scars)}
    return ", ".join(
        f"{spelled[place]} (×{times})" if times > 1 else spelled[place]
        for place, times in Counter(map(fold, scars)).items()
    )
