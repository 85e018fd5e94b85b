"""What an entry says of states: those that it switches, and the key of a term of its damage."""

from statblock.model.english import listed, number_word
from statblock.model.keys import Condition, Key
from statblock.model.prose import Text
from statblock.wording.voice import Voice, say, several, whole

_NAMES_A_STATE = ("state", "stance", "form", "mode")


def becomes_sentence(voice: Voice, becomes: Key, afterwards: bool) -> Text:
    """Words the states that an entry switches, `afterwards` if it has already said something."""
    if not becomes:
        return ()
    left = [_state(voice, each.state) for each in becomes if each.test == "off"]
    entered = [
        _state(voice, each.state) + _lasting(voice, each.state)
        for each in becomes
        if each.test == "on"
    ]
    verbs = (("leaves", left), ("enters", entered))
    clauses = " and ".join(f"{verb} {listed(states)}" for verb, states in verbs if states)
    return say(f"{voice.subject} {'then ' if afterwards else ''}{clauses}.")


def _state(voice: Voice, name: str) -> str:
    """Returns words that fit an adjective and a noun alike: "the charging state"."""
    noun = "" if name.lower().rpartition(" ")[2] in _NAMES_A_STATE else " state"
    return f"the {voice.term(name)}{noun}"


def _lasting(voice: Voice, name: str) -> str:
    state = next(each for each in voice.monster.states if each.name == name)
    its = voice.pronoun.possessive
    if state.rounds:
        next_turn = f" until the end of {its} next turn"
        return next_turn if state.rounds == 1 else f" for {state.rounds} rounds"
    if state.ends_at == "start":
        return f" until the start of {its} next turn"
    return f" until the end of {its} turn" if state.ends_at else ""


def while_words(voice: Voice, key: Key) -> str:
    """Returns a key where it cannot be a tag: "while the wyrm has its gland"."""
    return f"while {voice.it} {listed([_test(voice, each) for each in key])}"


def _test(voice: Voice, test: Condition) -> str:
    its = voice.pronoun.possessive
    if test.state:
        return f"is {'not ' if test.test == 'off' else ''}in {_state(voice, test.state)}"
    if not test.part:
        bloodied = test.test == "bloodied"
        return f"is {voice.term('bloodied')}" if bloodied else f"is on {its} pool {test.number}"
    part = voice.monster.part(test.part)
    if test.test == "none":
        return f"has no {whole(part)}"
    if test.test == "damaged":
        return f"has damage to {its} {whole(part)}"
    if test.number > 1:
        return f"has at least {number_word(test.number)} {several(part)}"
    return f"has any of {its} {several(part)}" if part.left > 1 else f"has {its} {whole(part)}"
