"""An entry for each state: what starts it, what is true while it is on, and when it ends."""

from statblock.model.english import capitalize, listed, ordinal, title_case
from statblock.model.entry import Entry
from statblock.model.keys import Condition
from statblock.model.part import Part
from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.model.state import CreatureState
from statblock.rules.body import Body
from statblock.rules.keyed import KeyedThing
from statblock.wording.block import PrintedEntry
from statblock.wording.changes import Changes, changes_between
from statblock.wording.losses import describe, member_is, standing_things, to_be
from statblock.wording.voice import Voice, between, ended, say, whole

STATES_HEADING = "States"


def state_entries(voice: Voice) -> tuple[PrintedEntry, ...]:
    """Returns an entry for each state. In an export, its name says that it is one."""
    things = standing_things(voice) if voice.monster.states else []
    return tuple(
        PrintedEntry(
            f"{title_case(state.name)}{' (State)' if voice.exported else ''}",
            _prose(voice, state, things),
            is_rule=True,
        )
        for state in voice.monster.states
    )


def _prose(voice: Voice, state: CreatureState, things: list[KeyedThing]) -> Prose:
    on, off = Condition("on", state=state.name), Condition("off", state=state.name)
    parts = voice.monster.parts
    bodies = Body(parts), Body(parts, states=[state.name])
    effects = _effects(voice, changes_between(voice, things, bodies, off, on))
    opening = between(
        " ",
        (
            _labelled("Starts", _start(voice, on)),
            _label("Effect") if state.prose or effects else "",
        ),
    )
    closing = between(" ", (effects, _labelled("Ends", _end(voice, state, off))))
    paragraphs = list(state.prose)
    if not paragraphs or paragraphs[0].kind != "text":
        paragraphs.insert(0, Paragraph())
    paragraphs[0] = Paragraph(between(" ", (opening, ended(paragraphs[0].runs))))
    if len(paragraphs) > 1:
        return (*paragraphs, Paragraph(closing))
    return (Paragraph(between(" ", (paragraphs[0].runs, closing))),)


def _label(words: str) -> Run:
    return Run(f"{words}:", italic=True)


def _labelled(label: str, words: str) -> Text:
    return say(_label(label), " ", ended(say(capitalize(words)))) if words else ()


def _start(voice: Voice, on: Condition) -> str:
    if causes := _causes(voice, on):
        return f"when {causes}"
    has_losses = any(part.lost for part in voice.monster.parts)
    return f"nothing that {voice.does('has')} left starts this state" if has_losses else ""


def _end(voice: Voice, state: CreatureState, off: Condition) -> str:
    if state.rounds == 1:
        timer = f"at the end of {voice.its} next turn"
    elif state.rounds:
        turn = f"the {ordinal(state.rounds)} turn that {voice.does('starts')} in this state"
        timer = f"after {state.rounds:,} rounds, at the end of {turn}"
    elif state.ends_at == "start":
        timer = f"at the start of {voice.its} next turn"
    else:
        timer = f"the next time {voice.does('ends')} a turn" if state.ends_at else ""
    causes = _causes(voice, off)
    return ", or ".join(filter(None, (timer, causes and f"when {causes}"))) or "not with time"


def _causes(voice: Voice, switch: Condition) -> str:
    """Returns the uses and losses that switch a state, as clauses joined by "or"."""
    entries = [entry for entry in voice.monster.entries if switch in entry.becomes]
    traits = [entry.name for entry in entries if entry.section == "trait" and entry.name]
    used = [
        entry.name or f"the {entry.section} that says so"
        for entry in entries
        if entry.name not in traits
    ]
    clauses = [f"{voice.does('uses')} {_either(used)}"] if used else []
    clauses += [f"{voice.its} {_either(traits)} trait takes effect"] if traits else []
    clauses += (
        member_is(voice, part, "destroyed")
        for part in voice.parts
        if part.on_destroyed and switch in part.on_destroyed.becomes
    )
    return listed(clauses, "or")


def _either(names: list[str]) -> str:
    return listed(list(dict.fromkeys(names)), "or")


def _is_used(keyed: KeyedThing) -> bool:
    return isinstance(keyed.thing, Entry) and keyed.thing.section != "trait"


def _effects(voice: Voice, changes: Changes) -> Text:
    """Returns sentences for the statistics, entries and parts that the state changes."""

    def name(keyed: KeyedThing) -> str:
        if isinstance(keyed.thing, Entry) and not keyed.thing.name:
            return f"each {keyed.thing.section} that names this state"
        return describe(voice, keyed)

    hidden = [keyed.thing for keyed in changes.losses if isinstance(keyed.thing, Part)]
    barred = [name(keyed) for keyed in changes.losses if _is_used(keyed)]
    lost = [each for each, value in changes.values.items() if not value]
    lost += (
        name(keyed)
        for keyed in changes.losses
        if not _is_used(keyed) and not isinstance(keyed.thing, Part)
    )
    sentences = [
        f"{voice.its} {each} is {value}" for each, value in changes.values.items() if value
    ]
    for proviso in dict.fromkeys(each for _, each in changes.gains):
        gains = [keyed for keyed, each in changes.gains if each == proviso]
        exposed = [keyed.thing for keyed in gains if isinstance(keyed.thing, Part)]
        usable = [name(keyed) for keyed in gains if _is_used(keyed)]
        new = [name(each) for each in gains if not _is_used(each) and each.thing not in exposed]
        clauses = [
            _parts_are(voice, exposed, "exposed"),
            _predicates(voice, {"gains": new, "can use": usable}),
        ]
        sentences += (clause + proviso for clause in clauses if clause)
    sentences += [
        _parts_are(voice, hidden, "hidden"),
        _predicates(voice, {"loses": lost, "can’t use": barred}),
        *changes.of_entries,
    ]
    return between(" ", (ended(say(capitalize(each))) for each in sentences))


def _parts_are(voice: Voice, parts: list[Part], what: str) -> str:
    names = listed([whole(part) for part in parts])
    return f"{voice.its} {names} {to_be(parts)} {what}" if parts else ""


def _predicates(voice: Voice, objects: dict[str, list[str]]) -> str:
    """Returns "it gains A and B, and it can use C", from each verb's objects."""
    clauses = []
    for verbs, names in objects.items():
        if names := list(dict.fromkeys(names)):
            verb, space, rest = verbs.partition(" ")
            conjunction = "or" if verb.endswith("’t") else "and"
            clauses.append(f"{voice.does(verb)}{space}{rest} {listed(names, conjunction)}")
    return ", and ".join(clauses)
