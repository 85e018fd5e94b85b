"""What a hit, a miss, a save or a response does: after its label, or as a running sentence."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from statblock.model.dice import format_dice, format_roll
from statblock.model.entry import Damage, Outcome, WordedDamage
from statblock.model.prose import Text, plain
from statblock.phrases.effects import opens_with_common_word
from statblock.phrases.saves import AFTER_MUST
from statblock.wording.block import RoleRun
from statblock.wording.labels import FIELD_LABELS
from statblock.wording.losses import while_words
from statblock.wording.terms import in_style
from statblock.wording.voice import Voice, between, capitalized, ended, followed, say, sliced

_AFTER_MUST = re.compile(rf"((?:, )?and )?({AFTER_MUST})(?= |$)")
_AFTER_MUST_AS_RELEASED = re.compile(r"((?:, )?and )?(be|become|fall)(?= )")
_LATER_VERB = re.compile(rf"(?<= and )({AFTER_MUST})(?= |$)")
_ANOTHER_CLAUSE = re.compile(r"\. [A-Z]|;| (?:must|can|can.t|which|that|who|they) ")
_SAME_SUBJECT = re.compile(r",? ?and (?:the target|it) (?=(?:is|has|falls|becomes|can|takes)\b)")
_AFTER_DAMAGE = re.compile(r"(?P<joint>[,;.]? ?(?:and|plus) |[;.] ?|only$)|[,(]|(?:or|only)\b")
_NO_SUBJECT = re.compile(r"(?:is|has|falls|becomes|can|can.t|must|takes)\b")
_LOWERED_AS_RELEASED = ("the", "it", "its", "a", "an", "that", "if")

_OPENINGS = {
    "miss": "On a miss, ",
    "hit or miss": "Whether the attack hits or misses, ",
    "failure": "On a failed save, ",
    "first failure": "On the first failed save, ",
    "second failure": "On the second failed save, ",
    "subsequent failures": "On each later failed save, ",
    "failure by 5": "If the save fails by 5 or more, ",
    "success": "On a successful save, ",
    "failure or success": "Whether the save fails or succeeds, ",
}


def terms_of(outcome: Outcome) -> tuple[Damage | WordedDamage, ...]:
    return outcome.damage or outcome.worded_damage


def has_lost_its_damage(outcome: Outcome) -> bool:
    """Returns whether nothing is left of it, or only words that were written to follow damage."""
    words = plain(outcome.words)
    follows = not words or _AFTER_DAMAGE.match(words)
    return bool(follows) and not (terms_of(outcome) or outcome.half)


def without_idle_half(half: Outcome | None, wholes: Iterable[Outcome | None]) -> Outcome | None:
    """Returns a miss or a success without its "half", if the damage to be halved is all lost."""
    given = [each for each in wholes if each]
    if not (half and half.half and any(map(has_lost_its_damage, given))):
        return half
    if any(terms_of(each) or "damage" in plain(each.words) for each in given):
        return half
    return None if plain(half.words) in ("", "only") else replace(half, half=False)


def standing_alone(outcome: Outcome) -> Outcome:
    """Drops the "and" that joined an outcome's words to damage that has been lost."""
    joint = _AFTER_DAMAGE.match(plain(outcome.words)) if has_lost_its_damage(outcome) else None
    if not joint or not joint["joint"]:
        return outcome
    words = sliced(outcome.words, joint.end())
    subject = "the target " if _NO_SUBJECT.match(plain(words)) else ""
    return replace(outcome, words=say(subject, words))


def outcome_sentence(voice: Voice, field: str, outcome: Outcome | None) -> Text:
    """Words the field of this name as the style has it. Only a hit has a label in both."""
    if outcome is None:
        return ()
    if voice.modern or field == "hit":
        return say(FIELD_LABELS[field], " ", labelled_effect(voice, outcome))
    # After the first outcome of a save, "it" could be taken for the monster.
    taker = "it" if field in ("failure", "first failure", "success") else "the target"
    clause = outcome_clause(voice, outcome, taker)
    # These two fields were released with a shorter list of the words that lose their capital.
    opens = plain(clause).partition(" ")[0].lower()
    stays = field in ("failure", "success") and opens not in (*_LOWERED_AS_RELEASED, *voice.pronoun)
    return say(_OPENINGS[field], clause if stays else lowered(voice, clause))


def labelled_effect(voice: Voice, outcome: Outcome) -> Text:
    """Returns the sentence that follows an outcome's label."""
    outcome = _as_a_clause(voice, standing_alone(outcome))
    return ended(capitalized(effect_words(voice, outcome, "half damage")))


def outcome_clause(voice: Voice, outcome: Outcome, taker: str) -> Text:
    """Returns an outcome as the end of a sentence, in which `taker` takes any damage."""
    outcome = _as_a_clause(voice, standing_alone(outcome))
    if not (terms_of(outcome) or outcome.half or has_lost_its_damage(outcome)):
        return ended(effect_words(voice, outcome))
    if not voice.first_release and (again := _SAME_SUBJECT.match(plain(outcome.words))):
        outcome = replace(outcome, words=say("and ", sliced(outcome.words, again.end())))
    return ended(say(f"{taker} takes ", effect_words(voice, outcome, "half as much damage")))


def lowered(voice: Voice, words: Text) -> Text:
    """Returns a sentence as it stands inside another. What may be a name keeps its capital."""
    text = plain(words)
    is_named = voice.it == voice.subject and text.startswith(voice.it)
    if not opens_with_common_word(text) or (is_named and not text.startswith("The ")):
        return words
    return (replace(words[0], text=text[0].lower() + words[0].text[1:]), *words[1:])


def _as_a_clause(voice: Voice, outcome: Outcome) -> Outcome:
    """Gives a subject to words such as "and be knocked prone", which only follow "must"."""
    verb = opening_verb(voice, outcome.words[:1])
    if verb is None:
        return outcome
    first = outcome.words[0]
    text = f"{', and ' if verb[1] else ''}the target {_finite(verb[2])}{first.text[verb.end() :]}"
    words = (replace(first, text=text), *outcome.words[1:])
    if not voice.first_release:
        # Later verbs share the subject, up to where another clause may have begun.
        end = len(_ANOTHER_CLAUSE.split(plain(words), maxsplit=1)[0])
        shared = (
            replace(run, text=_LATER_VERB.sub(lambda later: _finite(later[0]), run.text))
            for run in sliced(words, 0, end)
        )
        words = say(*shared, sliced(words, end))
    return replace(outcome, words=words)


def opening_verb(voice: Voice, words: Text) -> re.Match[str] | None:
    return (_AFTER_MUST_AS_RELEASED if voice.first_release else _AFTER_MUST).match(plain(words))


def _finite(verb: str) -> str:
    return {"be": "is", "have": "has"}.get(verb, f"{verb}s")


def effect_words(voice: Voice, outcome: Outcome, half: str = "") -> Text:
    """Returns an outcome's damage and then its words."""
    damage = between(" plus ", (_term(voice, each) for each in terms_of(outcome)))
    if outcome.half or has_lost_its_damage(outcome):
        damage = say(half if outcome.half else "no damage")
    return followed(damage, in_style(voice, outcome.words))


def _term(voice: Voice, term: Damage | WordedDamage) -> Text:
    if isinstance(term, Damage):
        dice = format_dice(term.roll) if term.roll.dice else ""
        amount = say(RoleRun(format_roll(term.roll), roll=term.roll, role="damage", value=dice))
    else:
        amount = say(RoleRun(term.amount, role="worded damage"))
    words = say(amount, f" {voice.term(term.type)}".rstrip(), " damage")
    if term.key and voice.exported:
        return say(words, f" (while {while_words(voice, term.key, named=True)})")
    return voice.keyed(words, term.key)
