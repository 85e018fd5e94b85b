"""Makes a designer's own words follow the parts that a monster has lost."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from statblock.model.english import capitalize, listed, noun_for, number_word, singular
from statblock.model.entry import Entry, Step
from statblock.model.entry_kinds import LAIR_SECTIONS
from statblock.model.monster import Monster, Phase
from statblock.model.part import Part
from statblock.model.pronouns import FORMS
from statblock.model.prose import Paragraph, Run, Text, joined
from statblock.model.state import CreatureState
from statblock.phrases.calls import mentions, moves_named, read_calls, states_count
from statblock.phrases.entries import EntryView
from statblock.phrases.loose_routines import LooseRoutines
from statblock.phrases.routines import is_multiattack
from statblock.phrases.unread import seems_an_attack
from statblock.phrases.vocabulary import vocabulary_of
from statblock.rules.body import PermanentLosses
from statblock.rules.entries import base_name, step_by_member, step_times
from statblock.wording.voice import Voice, ended, several

T = TypeVar("T")

_EACH_OF = re.compile(
    rf"\b([Ee])ach of ((?:{'|'.join(each.possessive for each in FORMS.values())}) )$"
)


def with_losses_told(before: Monster, after: Monster) -> Monster:
    """Returns `after` with its counts, and prose that calls on lost entries, true to its losses."""
    notices = _Notices(before, after)
    entries = tuple(map(notices.added_to, after.entries))
    states = tuple(map(notices.added_to_state, after.states))
    losses = PermanentLosses(after.parts)
    parts = {
        part.name: replace(part, lost=part.count) if losses.gone(part.name) else part
        for part in after.parts
    }
    return _within(replace(after, entries=entries, states=states), parts)


class _Notices:
    """Adds what no longer applies to prose, which cannot be rewritten safely."""

    def __init__(self, before: Monster, after: Monster) -> None:
        self._after = after
        self._voice = Voice(after)
        views = list(map(EntryView, before.entries))
        self._vocabulary = vocabulary_of(replace(before, parts=after.parts), views)
        left = {(entry.section, entry.name) for entry in after.entries}
        self._gone = {
            view.entry.name: seems_an_attack(view)
            for view in views
            if view.entry.section in ("action", "bonus action")
            and (view.entry.section, view.entry.name) not in left
        }
        """The name of each lost action, and whether it is an attack."""
        self._bases = {base_name(name) for section, name in left if section == "action"}

    def added_to(self, entry: Entry) -> Entry:
        if entry.section in LAIR_SECTIONS:
            return entry
        view = EntryView(entry)
        reading = read_calls(view, self._vocabulary)
        runs = [*self._lost_entries(view, reading), *self._lost_members(view, reading)]
        if not runs:
            return entry
        if entry.prose and entry.prose[-1].kind == "text":
            *earlier, last = entry.prose
            return replace(entry, prose=(*earlier, Paragraph(joined([*last.runs, *runs]))))
        runs[0] = Run(runs[0].text.lstrip())
        return replace(entry, prose=(*entry.prose, Paragraph(joined(runs))))

    def added_to_state(self, state: CreatureState) -> CreatureState:
        """Reads a state's prose as a trait's, with the full stops that it gets in print."""
        closed = tuple(
            replace(each, runs=ended(each.runs)) if each.kind == "text" else each
            for each in state.prose
        )
        told = self.added_to(Entry("trait", "", "", prose=closed)).prose
        return state if told == closed else replace(state, prose=told)

    def _lost_entries(self, view: EntryView, reading: LooseRoutines) -> Iterator[Run]:
        entry = view.entry
        routine = is_multiattack(entry.name) and not entry.multiattack
        named = [name for name in moves_named(view, self._vocabulary) if name in self._gone]
        # Words that were not understood may mean any attack.
        if reading.guessed or (routine and (reading.unread or not named)):
            names = [*named, *(name for name, attacks in self._gone.items() if attacks)]
        else:
            names = named
        # "Bite (Wolf Form)" keeps its remark while another Bite is left.
        short = (name if base_name(name) in self._bases else base_name(name) for name in names)
        if names := list(dict.fromkeys(short)):
            advice = f", so leave {'those' if len(names) > 1 else 'that'} out" if named else ""
            can = capitalize(self._voice.does("can"))
            yield Run(f" {can} no longer use {listed(names, 'or')}{advice}.")

    def _lost_members(self, view: EntryView, reading: LooseRoutines) -> Iterator[Run]:
        entry = view.entry
        routine = is_multiattack(entry.name) and not entry.multiattack
        counted = {run.count_of for paragraph in entry.prose for run in paragraph.runs}
        for part in self._after.parts:
            if not (part.lost and part.left) or part.name in counted:
                continue
            fewer = self._fewer_attacks(part, reading)
            about = mentions(view, part.name) if routine else states_count(view, part)
            if fewer or about:
                yield Run(f" {capitalize(self._voice.does('has'))} ")
                yield Run(number_word(part.left), count_of=part.name)
                yield Run(f" {several(part)} left{fewer}.")

    def _fewer_attacks(self, part: Part, reading: LooseRoutines) -> str:
        """Returns the clause for a routine that has more attacks than members to make them."""
        for slot in dict.fromkeys(slot for routine in reading.routines for slot in routine):
            used = [each for each in self._after.entries if each.name in slot.choices]
            step = step_by_member(Step("", slot.times), used, [part])
            if (times := step_times(step, part.left)) < slot.times:
                attacks = f"{base_name(used[0].name)} {noun_for(times, 'attack')}"
                return f", so {self._voice.does('makes')} at most {number_word(times)} {attacks}"
        return ""


def _within(value: T, parts: Mapping[str, Part]) -> T:
    """Recounts every text within a value, since text can stand almost anywhere in a monster."""
    new: Any = value
    if isinstance(value, tuple) and value and isinstance(value[0], Run):
        new = tuple(_recount(value, parts))
    elif isinstance(value, tuple):
        new = tuple(_within(each, parts) for each in value)
    elif isinstance(value, dict):
        new = {name: _within(each, parts) for name, each in value.items()}
    elif isinstance(value, Phase):
        # A later phase has parts of its own, and is told of its own losses.
        new = replace(value, transition=_within(value.transition, parts))
    elif isinstance(value, Struct):
        new = replace(value, **_within(asdict(value), parts))
    return cast("T", new)


def _recount(text: Text, parts: Mapping[str, Part]) -> Iterator[Run]:
    previous: Part | None = None
    for run, following in zip(text, (*text[1:], Run("")), strict=True):
        part = parts.get(run.count_of)
        if part and part.lost:
            word = number_word(part.left)
            run = replace(run, text=capitalize(word) if run.text[:1].isupper() else word)
        elif previous and previous.lost:
            run = replace(run, text=_agreeing(run.text, previous))
        upcoming = parts.get(following.count_of)
        if upcoming and upcoming.lost and upcoming.left == 1:
            run = replace(run, text=_for_one(run.text))
        previous = part
        yield run


def _for_one(words: str) -> str:
    """Drops "each of" from before "its one tentacle"."""
    found = _EACH_OF.search(words)
    if found is None:
        return words
    return words[: found.start()] + (capitalize(found[2]) if found[1] == "E" else found[2])


def _agreeing(words: str, part: Part) -> str:
    """Makes the noun after a count agree with it: "one long tentacle"."""
    one, many = singular(part.name), several(part)
    wrong, right = (many, one) if part.left == 1 else (one, many)
    pattern = rf"^( (?:(?!of )[\w-]+ )?){re.escape(wrong)}\b(?! attack)"
    return re.sub(pattern, lambda found: found[1] + right, words)
