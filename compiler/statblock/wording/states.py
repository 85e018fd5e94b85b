"""An entry for each state: what starts it, what is true while it is on, and when it ends."""

from statblock.model.english import capitalize, fold, listed, title_case
from statblock.model.entry import Entry
from statblock.model.keys import Condition
from statblock.model.part import Part
from statblock.model.prose import Paragraph, Prose, Run, Text, plain
from statblock.model.state import CreatureState
from statblock.model.statistics import OwnLine
from statblock.model.vocabulary import CONDITIONS
from statblock.rules.body import Body
from statblock.rules.keyed import KeyedThing
from statblock.wording.block import PrintedEntry
from statblock.wording.changes import Changes, changes_between
from statblock.wording.losses import (
    condition_words,
    describe,
    fates_of,
    member_is,
    ordinal_word,
    standing_things,
    to_be,
)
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
    clauses = _effects(voice, changes_between(voice, things, bodies, off, on)) + fates_of(voice, on)
    if fold(state.name) in CONDITIONS:
        verb, rest = condition_words(voice, [fold(state.name)])
        clauses.insert(0, f"{voice.does(verb)} {rest}")
    effects = between(" ", (ended(say(capitalize(each))) for each in clauses))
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
    if causes := _causes(voice, on, f"{voice.it} uses"):
        return f"when {causes}"
    has_losses = any(part.lost for part in voice.monster.parts)
    return f"nothing that {voice.does('has')} left starts this state" if has_losses else ""


def _end(voice: Voice, state: CreatureState, off: Condition) -> str:
    if state.rounds == 1:
        timer = f"at the end of {voice.its} next turn"
    elif state.rounds:
        turn = f"the {ordinal_word(state.rounds)} turn that {voice.does('starts')} in this state"
        timer = f"after {state.rounds:,} rounds, at the end of {turn}"
    elif state.ends_at == "start":
        timer = f"at the start of {voice.its} next turn"
    else:
        timer = f"the next time {voice.does('ends')} a turn" if state.ends_at else ""
    causes = _causes(voice, off, voice.does("uses"))
    return ", or ".join(filter(None, (timer, causes and f"when {causes}"))) or "not on its own"


def _causes(voice: Voice, switch: Condition, it_uses: str) -> str:
    """Returns the uses and losses that switch a state, as clauses joined by "or"."""
    entries = [entry for entry in voice.monster.entries if switch in entry.becomes]
    traits = [entry.name for entry in entries if entry.section == "trait" and entry.name]
    used = [
        entry.name or f"the {entry.section} that says so"
        for entry in entries
        if entry.name not in traits
    ]
    clauses = [f"{it_uses} {_either(used)}"] if used else []
    clauses += [f"{voice.its} {_either(traits)} trait takes effect"] if traits else []
    clauses += (
        member_is(voice, part, "destroyed")
        for part in voice.parts
        if part.on_destroyed and switch in part.on_destroyed.becomes
    )
    return listed(clauses, "or")


def _either(names: list[str]) -> str:
    return listed(list(dict.fromkeys(names)), "or")


def _effects(voice: Voice, changes: Changes) -> list[str]:
    """Returns a clause for each change to its statistics, parts and entries."""
    its = voice.its
    clauses = [f"{its} {name} is {value}" for name, value in changes.values.items() if value]
    gone = [f"{its} {name}" for name, value in changes.values.items() if not value]
    for proviso in dict.fromkeys(["", *(each for _, each in changes.gains)]):
        gains = [keyed for keyed, each in changes.gains if each == proviso]
        exposed, usable, new = _sorted(voice, gains)
        hidden, barred, lost = _sorted(voice, [] if proviso else changes.losses)
        lost = lost if proviso else gone + lost
        has = [
            f"{voice.verb(verb)} {listed(names)}"
            for verb, names in (("gains", new), ("loses", lost))
            if names
        ]
        uses = [f"can use {listed(usable)}"] if usable else []
        uses += [f"can’t use {listed(barred, 'or')}"] if barred else []
        found = (
            _parts_are(voice, exposed, "exposed"),
            _parts_are(voice, hidden, "hidden"),
            *(f"{voice.pronoun.subject} {' but '.join(each)}" for each in (has, uses) if each),
        )
        clauses += (clause + proviso for clause in found if clause)
    return clauses + changes.of_entries


def _sorted(voice: Voice, things: list[KeyedThing]) -> tuple[list[Part], list[str], list[str]]:
    """Returns the parts, the names of the entries that it uses, and the names of all else."""
    parts, used, others = [], [], []
    for keyed in things:
        match keyed.thing:
            case Part() as part:
                parts.append(part)
            case Entry(name="", section=section):
                others.append(f"each {section} that names this state")
            case Entry(section="trait", name=name):
                others.append(f"the {name} trait")
            case Entry(name=name):
                used.append(name)
            case OwnLine(label=label, text=text):
                others.append(f"{label} ({plain(text)})")
            case _:
                others.append(describe(voice, keyed))
    return parts, list(dict.fromkeys(used)), list(dict.fromkeys(others))


def _parts_are(voice: Voice, parts: list[Part], what: str) -> str:
    names = listed([whole(part) for part in parts])
    return f"{voice.its} {names} {to_be(parts)} {what}" if parts else ""
