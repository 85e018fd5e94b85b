"""Puts an entry's trigger and response before the rest of what it says."""

import re

from statblock.model.entry import Entry, Outcome
from statblock.model.prose import Text, plain
from statblock.wording.block import RoleRun
from statblock.wording.labels import FIELD_LABELS, RESPONSE_DASH
from statblock.wording.outcomes import labelled_effect, lowered, outcome_clause
from statblock.wording.terms import terms_in_style
from statblock.wording.voice import Voice, between, capitalized, ended, say, sliced

_SAYS_WHEN = re.compile(
    r"(?:when|whenever|if|after|immediately|as|at|on|once|each time|the first time)\b", re.I
)
_PREMISE = re.compile(r"while [^,]+, (?=\w)", re.I)
_SECOND_SENTENCE = re.compile(r"[.!?] [A-Z]")
_OWN_PREMISE = re.compile(r"(?:if|when|while|until|unless)\b", re.I)
_LABELLED = re.compile(r"(?:[A-Z]\w+ (?:or )?){0,4}[A-Z]\w+[:—]")


def with_trigger(voice: Voice, entry: Entry, rest: Text) -> Text:
    """Returns the trigger and the response, and then the rest. That may itself be the response."""
    response = _response(voice, entry.response)
    if not (entry.trigger or response):
        return rest
    reply = between(" ", (response, rest))
    trigger = terms_in_style(voice, entry.trigger)
    if not voice.modern:
        return _classic(voice, trigger, reply) if trigger else capitalized(reply)
    cause = say(FIELD_LABELS["trigger"], " ", ended(capitalized(trigger))) if trigger else ()
    if reply and (response or not plain(reply).startswith("Response")):
        rolls = not response and isinstance(reply[0], RoleRun)
        reply = say(RESPONSE_DASH, reply) if rolls else say(FIELD_LABELS["response"], " ", reply)
    return between(" ", (cause, reply))


def _response(voice: Voice, response: Outcome | None) -> Text:
    if response is None:
        return ()
    if voice.modern:
        return labelled_effect(voice, response)
    return outcome_clause(voice, response, "the triggering creature")


def _classic(voice: Voice, trigger: Text, reply: Text) -> Text:
    when, words = _when(voice, trigger), plain(reply)
    if not reply or _SECOND_SENTENCE.search(plain(trigger)) or _OWN_PREMISE.match(words):
        return between(" ", (ended(say("This is triggered ", when)), capitalized(reply)))
    if plain(when).endswith(".") and not plain(when).endswith(" ft."):
        when = sliced(when, 0, len(plain(when)) - 1)
    if _LABELLED.match(words):
        deed = "makes this attack" if "Attack" in words.partition(":")[0] else "responds"
        return say(capitalized(when), f", {voice.it} {deed}. ", reply)
    return say(capitalized(when), ", ", lowered(voice, reply))


def _when(voice: Voice, trigger: Text) -> Text:
    words, trigger = plain(trigger), lowered(voice, trigger)
    if _SAYS_WHEN.match(words):
        return trigger
    premise = _PREMISE.match(words)
    cut = premise.end() if premise else 0
    if premise and _SAYS_WHEN.match(words, cut):
        return trigger
    return say(sliced(trigger, 0, cut), "when ", sliced(trigger, cut))
