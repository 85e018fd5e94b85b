"""The prose after an entry's fields: a save that a hit calls for, and words that close a save."""

from statblock.model.dice import Roll
from statblock.model.entry import Damage, Outcome, Save
from statblock.model.outcomes import save_outcomes
from statblock.model.prose import Text, plain
from statblock.phrases.damage import damage_at
from statblock.phrases.effects import continues_failure, find_rider, has_label, limits_reuse
from statblock.phrases.matching import Phrase
from statblock.wording.labels import FIELD_LABELS
from statblock.wording.sentences import only_halves, save_sentences
from statblock.wording.voice import Voice, between, capitalized, say, sliced


def with_rider_in_style(voice: Voice, attack: Text) -> list[Text]:
    """Returns an attack's paragraphs, with a save in the other edition's stock words reworded."""
    rider = None if voice.first_release else find_rider(plain(attack))
    if rider is None or rider.save.style == voice.style:
        return [attack]
    failure = _outcome(attack, rider.failure)
    success = _outcome(attack, rider.success) if rider.success else None
    if failure is None or (rider.success and success is None):
        return [attack]
    success = Outcome(half=True) if rider.save.halved else success
    save = Save(rider.save.ability, rider.save.dc, failure=failure, success=success)
    who = capitalized(sliced(attack, rider.subject.start, rider.subject.end))
    stop = ". " if rider.start < rider.subject.start else ""
    opening = say(sliced(attack, 0, rider.start), stop, save_sentences(voice, save, who))
    closing = sliced(attack, rider.end + 1)
    # It stood outside the save's sentence, so it must not come to read as part of "Failure:".
    if closing and not (continues_failure(plain(closing)) or limits_reuse(plain(closing))):
        return [opening, closing]
    return after_save(voice, opening, save, closing)


def _outcome(text: Text, place: Phrase) -> Outcome | None:
    """Reads an outcome. Returns None if it begins with damage that is not in the stock words."""
    words = plain(text)[: place.end].removesuffix(".")
    terms = list(damage_at(words, place.start, "plus"))
    half = words.startswith("Half damage", place.start)
    start = terms[-1].end if terms else place.start + half * len("Half damage")
    if not terms and words[start : start + 1].isdigit():
        return None
    if not all(each.roll.standard and words[each.start].isdigit() for each in terms):
        return None
    rolls = (Roll(each.roll.average, each.roll.dice, each.roll.bonus) for each in terms)
    damage = tuple(Damage(roll, each.type) for roll, each in zip(rolls, terms, strict=True))
    return Outcome(damage, half, sliced(text, start + words.startswith(" ", start), len(words)))


def after_save(voice: Voice, opening: Text, save: Save, closing: Text) -> list[Text]:
    """Returns a save and the prose after it, set so that it is not read as the last outcome's."""
    words = plain(closing)
    run_on = [between(" ", (opening, closing))]
    if not words or voice.first_release or has_label(words):
        return run_on
    if save.failure_or_success:
        return run_on
    # The words describe a plain failure, and so must not follow any other outcome.
    apart = bool(save_outcomes(save).keys() - {"failure", "first failure"})
    if not voice.modern:
        return [opening, closing] if apart and not only_halves(save) else run_on
    if limits_reuse(words):
        return [between(" ", (opening, FIELD_LABELS["failure or success"], closing))]
    # With no success, words that are not about the monster go on describing the failure.
    return [opening, closing] if apart or words.startswith(f"{voice.subject} ") else run_on
