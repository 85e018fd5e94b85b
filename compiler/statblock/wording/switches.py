"""The sentence of `becomes`: the states that an entry switches, and how long they last."""

from statblock.model.english import listed
from statblock.model.keys import Key
from statblock.model.prose import Text
from statblock.wording.losses import state_name
from statblock.wording.voice import Voice, say


def becomes_sentence(voice: Voice, becomes: Key, afterwards: bool) -> Text:
    """Words the states that an entry switches, `afterwards` if it has already said something."""
    if not becomes:
        return ()
    left = [state_name(voice, each.state) for each in becomes if each.test == "off"]
    entered = [
        state_name(voice, each.state) + _lasting(voice, each.state)
        for each in becomes
        if each.test == "on"
    ]
    verbs = (("leaves", left), ("enters", entered))
    clauses = " and ".join(f"{verb} {listed(states)}" for verb, states in verbs if states)
    return say(f"{voice.subject} {'then ' if afterwards else ''}{clauses}.")


def _lasting(voice: Voice, name: str) -> str:
    state = next(each for each in voice.monster.states if each.name == name)
    its = voice.its
    if state.rounds:
        next_turn = f" until the end of {its} next turn"
        return next_turn if state.rounds == 1 else f" for {state.rounds} rounds"
    if state.ends_at == "start":
        return f" until the start of {its} next turn"
    return f" until the end of {its} turn" if state.ends_at else ""
