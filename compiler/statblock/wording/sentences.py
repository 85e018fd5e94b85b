"""The sentences of an attack and of a saving throw."""

from msgspec.structs import replace

from statblock.model.english import signed
from statblock.model.entry import Attack, Outcome, Save, WordedAttack, WordedSave
from statblock.model.fields import FAILURES
from statblock.model.outcomes import save_outcomes
from statblock.model.prose import Text, plain
from statblock.model.vocabulary import ABILITIES
from statblock.phrases.effects import has_rider
from statblock.wording.block import RoleRun, RunRole
from statblock.wording.labels import ATTACK_LABELS, FIELD_LABELS, SAVE_LABELS
from statblock.wording.outcomes import (
    effect_words,
    opening_verb,
    outcome_sentence,
    standing_alone,
    terms_of,
    without_idle_half,
)
from statblock.wording.terms import in_style
from statblock.wording.voice import Voice, between, capitalized, ended, followed, say

_FIRST_OUTCOMES = ("hit", "failure", "success", "failure or success")
_LABELS = (*ATTACK_LABELS.values(), *SAVE_LABELS.values(), *map(FIELD_LABELS.get, _FIRST_OUTCOMES))
LABELS = {label.text: label for label in _LABELS if label}
"""Labels by their words, for giving the same role to one that a designer wrote."""


def attack_sentences(voice: Voice, attack: Attack, hit: Outcome | None) -> Text:
    distances = []
    if attack.reach is not None:
        distances.append(RoleRun(f"reach {voice.distance(attack.reach)}", role="distance"))
    if attack.range is not None:
        feet = (attack.range, attack.long_range) if attack.long_range else (attack.range,)
        distances.append(RoleRun(f"range {voice.distance(*feet)}", role="distance"))
    bonus, target = _to_hit(voice, attack), attack.target
    role: RunRole = "attack roll label"
    if not voice.modern:
        role = "spell attack label" if attack.spell else "weapon attack label"
        bonus, target = say(bonus, " to hit"), target or say("one target")
    roll = between(", ", (followed(bonus, attack.note), between(" or ", distances), target))
    label = ATTACK_LABELS[role, attack.kind]
    return between(" ", (label, ended(roll), outcome_sentence(voice, "hit", hit)))


def _to_hit(voice: Voice, attack: Attack) -> Text:
    if not isinstance(attack, WordedAttack):
        return say(RoleRun(signed(attack.bonus), role="to-hit", value=attack.bonus))
    lead = "Bonus equals " if voice.modern and attack.bonus[:1] not in "+-−" else ""
    return say(lead, RoleRun(attack.bonus, role="worded to-hit"))


def _difficulty(save: Save) -> Text:
    if isinstance(save, WordedSave):
        return say("DC equals ", RoleRun(save.dc, role="worded dc"))
    return say(RoleRun(f"DC {save.dc}", role="dc", value=save.dc))


def save_sentences(voice: Voice, save: Save, struck: Text = ()) -> Text:
    """Words a save. After a hit, `struck` names who must make it, unless the save does."""
    target = in_style(voice, save.target)
    if not voice.first_release:
        save = replace(save, success=_success(voice, save))
    if not voice.modern:
        return _classic_save(voice, save, capitalized(target) or struck or say("The target"))
    verb = "also faces this" if voice.first_release else "is subjected to the following"
    lead = say(struck, f" {verb} effect.") if struck and not target else ()
    throw = ended(between(", ", (_difficulty(save), target)))
    outcomes = (outcome_sentence(voice, *each) for each in save_outcomes(save).items())
    return between(" ", (lead, SAVE_LABELS[save.ability], throw, *outcomes))


def _success(voice: Voice, save: Save) -> Outcome | None:
    """Returns the success. In the 2024 style, "only" marks one that escapes a further effect."""
    success = without_idle_half(save.success, map(save_outcomes(save).get, FAILURES))
    if not success or not success.half or plain(success.words) not in ("", "only"):
        return success
    failure = save.failure or save.first_failure
    escapes = success.words or (failure and has_rider(plain(failure.words)))
    return replace(success, words=say("only" if voice.modern and escapes else ""))


def only_halves(save: Save) -> bool:
    """Returns whether a failure deals damage, a success half of it, and neither does more."""
    failure = save.failure or Outcome()
    halves = bool(terms_of(failure)) and not failure.words and save.success == Outcome(half=True)
    return halves and save_outcomes(save).keys().isdisjoint(FAILURES[1:])


def _classic_save(voice: Voice, save: Save, who: Text) -> Text:
    outcomes = save_outcomes(save)
    opening, told = _classic_opening(voice, save)
    rest = (outcome_sentence(voice, *each) for each in outcomes.items() if each[0] not in told)
    return between(" ", (ended(say(who, opening)), *rest))


def _classic_opening(voice: Voice, save: Save) -> tuple[Text, tuple[str, ...]]:
    """Returns what the target must do, and the outcomes that this one sentence takes in."""
    throw, failure = _classic_throw(save), standing_alone(save.failure or Outcome())
    if only_halves(save):
        rest = " on a failed save, or half as much damage on a successful one"
        halved = say(" must make ", throw, ", taking ", effect_words(voice, failure), rest)
        return halved, ("failure", "success")
    after_must = opening_verb(voice, failure.words)
    if save.success is None and (after_must or (terms_of(failure) and not failure.words)):
        otherwise = say(" or take " if terms_of(failure) else " or ", effect_words(voice, failure))
        return say(" must succeed on ", throw, otherwise), ("failure",)
    return say(" must make ", throw), ()


def _classic_throw(save: Save) -> Text:
    name = RoleRun(f"{ABILITIES[save.ability]} saving throw", role="save", value=save.ability)
    if not isinstance(save, WordedSave):
        return say("a ", _difficulty(save), " ", name)
    against = " against " if "DC" in save.dc.split() else " against a DC equal to "
    article = "an " if save.ability == "int" else "a "
    return say(article, name, against, RoleRun(save.dc, role="worded dc"))
