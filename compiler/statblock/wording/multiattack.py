"""The sentence of a Multiattack."""

from itertools import groupby

from statblock.model.english import listed, noun_for, number_word
from statblock.model.entry import Step
from statblock.model.pronouns import Pronoun, agreeing
from statblock.model.prose import Text
from statblock.phrases.entries import makes_attack_roll
from statblock.rules.entries import base_name, entries_called, step_times
from statblock.wording.voice import Voice, one, say


def multiattack_sentence(voice: Voice, routines: tuple[tuple[Step, ...], ...]) -> Text:
    if not routines:
        return ()
    sentence = f"{voice.subject} "
    only_attacks = True
    for index, routine in enumerate(routines):
        only_attacks = only_attacks and all(_is_attack(voice, step) for step in routine)
        if not index:
            sentence += _routine(voice, routine)
        elif only_attacks:
            sentence += ", or " + _routine(voice, routine).removeprefix("makes ")
        else:
            words = _routine(voice, routine, voice.monster.pronouns)
            sentence += f", or {voice.pronoun.subject} {words}"
    return say(sentence + ".")


def _is_attack(voice: Voice, step: Step) -> bool:
    return any(map(makes_attack_roll, entries_called(step.entry, voice.monster.entries)))


def _routine(voice: Voice, routine: tuple[Step, ...], subject: Pronoun = "it") -> str:
    clauses = []
    for attacks, steps in groupby(routine, lambda step: _is_attack(voice, step)):
        shares = listed([_share(voice, step, attacks) for step in steps])
        clauses.append(f"{agreeing(subject, 'makes' if attacks else 'uses')} {shares}")
    return listed(clauses)


def _share(voice: Voice, step: Step, is_attack: bool) -> str:
    part = voice.monster.part(step.per) if step.per else None
    times = step_times(step, part.left if part else 1)
    name = base_name(step.entry)
    in_words = number_word if is_attack else _times
    if is_attack:
        words = f"{in_words(times)} {name.removesuffix(' Attack')} {noun_for(times, 'attack')}"
    else:
        words = f"{name} {in_words(times)}" if times > 1 or part else name
    if part is None:
        return words
    most = f", up to {in_words(step.most)}" if step.most else ""
    return f"{words} ({in_words(step.times)} for each {one(part)} {voice.does('has')}{most})"


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or f"{number_word(number)} times"
