"""What is known of the monster being resolved, and how its stated numbers are weighed."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct

from statblock.diagnostics import Report, Span
from statblock.diagnostics.slips import renaming
from statblock.diagnostics.suggest import choices, nearest
from statblock.model.base import Ability
from statblock.model.english import fold, signed
from statblock.model.keys import Condition, Key
from statblock.model.part import Part
from statblock.model.pronouns import Pronoun
from statblock.model.statistics import HitPoints, Remark
from statblock.model.vocabulary import ABILITIES
from statblock.resolve import codes
from statblock.resolve.compilation import Mention
from statblock.resolve.draft import Draft
from statblock.resolve.words import member_count, part_spellings
from statblock.rules import numbers
from statblock.rules.keyed import Place
from statblock.syntax.tree import Field, locate
from statblock.syntax.values import At, KeyTest, Number, Quoted, Word, WrittenKey

T = TypeVar("T")

Claims = dict[tuple[Path, int], int | None]
"""For each stated number, by its position: which derivation it agreed with, if any."""


_WORDS_BEFORE_A_PART = {
    "not": "'not' is for states. For a part that is gone, write [no {}].",
    "per": "Only a speed can follow a part's members. For any member, write [{}].",
}


class Derivation(Struct, frozen=True):
    """A number that the rules give, with its sum in words."""

    value: int
    working: str


def added(*terms: tuple[int, str]) -> Derivation:
    working = ""
    for number, label in terms:
        sign = ("−" if number < 0 else "") if not working else " − " if number < 0 else " + "
        working += f"{sign}{abs(number)}" + (f" ({label})" if label else "")
    return Derivation(sum(number for number, _ in terms), working)


class Explained(Struct, frozen=True):
    """A number of the monster, where it comes from, and what the rules give for it."""

    where: Span
    what: str
    value: int
    derived: Derivation
    sign: bool


class Scope:
    def __init__(self, draft: Draft, header: Span, inherited: Claims, report: Report) -> None:
        self.draft = draft
        self.header = header
        self.report = report
        self.called = ""
        self.pronouns: Pronoun = "it"
        self.kept_points: HitPoints | None = None
        self.kept_parts: dict[str, Part] = {}
        """In a phase, what keeps the hit points that it had in the phase before."""
        self.scores: dict[Ability, int] = dict.fromkeys(ABILITIES, 10)
        self.proficiency = 2
        self.counts = {part.name: member_count(part) for part in draft.parts}
        self.quoted: dict[str, str] = {}
        self.remarks: dict[str, Remark] = {}
        self.origins: dict[Place, Span] = {(): header}
        self.claims: Claims = {}
        self.mentions: list[Mention] = []
        self.guessing = draft.incomplete
        """Set when a number that others derive from could not be read."""
        self.explained: list[Explained] | None = None
        """A list only when an editor asks for the sums."""
        self.inherited = inherited
        # A part's own name comes before another's plural.
        self._parts = {form: part.name for part in draft.parts for form in part_spellings(part)}
        self._parts |= {fold(part.name): part.name for part in draft.parts}
        self._states = {fold(state.name): state.name for state in draft.having("state")}

    def modifier(self, ability: Ability) -> int:
        return numbers.modifier(self.scores[ability])

    def term(self, of: Ability | Literal["pb"]) -> tuple[int, str]:
        """Returns a modifier or the proficiency bonus, with its name in a sum."""
        if of == "pb":
            return self.proficiency, "proficiency"
        return self.modifier(of), ABILITIES[of]

    def trained(self, ability: Ability, times: int = 1) -> Derivation:
        """Returns an ability's modifier with proficiency added so many times."""
        if not times:
            return added(self.term(ability))
        label = "expertise" if times == 2 else "proficiency"
        return added(self.term(ability), (self.proficiency * times, label))

    def explain(
        self, where: Span, what: str, value: int, sum_: Callable[[], Derivation], sign: bool = False
    ) -> int:
        """Notes how `value` comes about, and returns it. Only an editor has the sum worded."""
        if self.explained is not None:
            self.explained.append(Explained(where, what, value, sum_(), sign))
        return value

    def field(self, name: str, *place: str) -> Field | None:
        """Returns the field that gives a single value, unless quoted. `place` is where it goes."""
        field = self.draft.field(name)
        if field and place:
            self.origins[place] = field.span
        if field and isinstance(field.value, Quoted):
            self.quoted[name] = field.value.text
            return None
        return field

    def items(self, name: str, kind: type[T]) -> Iterator[tuple[Field, T]]:
        """Yields the items of a list field, with those added to it."""
        for field in self.draft.fields.get(name, []):
            if isinstance(field.value, Quoted):
                before = self.quoted.get(name)
                self.quoted[name] = f"{before}, {field.value.text}" if before else field.value.text
            for item in field.many(kind):
                yield field, item

    def agreement(self, where: Span, found: int | None, meant: bool) -> tuple[int | None, bool]:
        """Tells which derivation a stated number follows, and whether to warn of it.

        A variant follows its base's verdict. So what agreed with the rules there is derived afresh,
        and what did not is the base's business.
        """
        claim = (where.source.path, where.start)
        inherited = claim in self.inherited
        found = self.inherited[claim] if inherited else None if meant else found
        self.claims[claim] = found
        return found, found is None and not (inherited or meant or self.guessing)

    def stated(
        self, number: Number, origin: Span, what: str, derived: Sequence[Derivation], sign: bool
    ) -> int:
        """Returns a stated number, with a warning if no derivation gives it. The first is usual."""
        where = locate(origin, number.at)
        values = [each.value for each in derived]
        found = values.index(number.value) if number.value in values else None
        found, warn = self.agreement(where, found, number.meant)
        if warn:
            show = signed if sign else "{:,}".format
            self.report.add(
                codes.STATED_NUMBER,
                where,
                f"{what} is stated as {show(number.value)}, but the rules give "
                f"{show(values[0])}: {derived[0].working}.",
                "Leave the number out to have it worked out, "
                f"or write {number.at.raw}! to keep it.",
            )
        if found is None or found >= len(values):
            return self.explain(where, what, number.value, lambda: derived[0], sign)
        return self.explain(where, what, values[found], lambda: derived[found], sign)

    def unexplained(self, number: Number, origin: Span, base: int, usual: Ability) -> None:
        """Warns of a stated attack bonus (base 0) or DC (base 8) that no ability would give."""
        where = locate(origin, number.at)
        fits = any(base + self.trained(each).value == number.value for each in ABILITIES)

        def by(ability: Ability) -> Derivation:
            start = [(base, "")] if base else []
            return added(*start, self.term(ability), self.term("pb"))

        def likeliest() -> Derivation:
            sums = map(by, (usual, *ABILITIES))
            return next((each for each in sums if each.value == number.value), by(usual))

        self.explain(where, "DC" if base else "Attack bonus", number.value, likeliest, not base)
        if self.agreement(where, 0 if fits else None, number.meant)[1]:
            sum_ = by(usual)
            show = "DC {}".format if base else signed
            self.report.add(
                codes.STATED_NUMBER,
                where,
                f"No ability gives {show(number.value)}. {ABILITIES[usual]} gives "
                f"{show(sum_.value)}: {sum_.working}.",
                f"Write an ability such as '{usual}' in its place, or {number.at.raw}! to keep it.",
            )

    def has_part(self, name: str) -> bool:
        return fold(name) in self._parts

    def has_state(self, name: str) -> bool:
        """Tells whether words name a state, with or without "not"."""
        return not self._states.keys().isdisjoint((fold(name), fold(name).removeprefix("not ")))

    def _was_removed(self, name: str) -> bool:
        named = (each for each in self.draft.removed if each.keyword in ("part", "state"))
        return any(fold(name).removeprefix("not ") in part_spellings(each) for each in named)

    def part_named(self, word: Word, origin: Span) -> str | None:
        if (name := self._parts.get(fold(word.text))) is not None or self.draft.incomplete:
            return name
        where = locate(origin, word.at)
        names = [part.name for part in self.draft.parts]
        hint = f"Its parts are: {choices(names)}." if names else ""
        hint = f"{hint} To give it this one, add 'part {word.text}'.".strip()
        fix = None
        edits = 2 if len(word.text) > 4 else 1
        states = [*self._states.values(), *(f"not {each}" for each in self._states.values())]
        first, _, rest = word.text.partition(" ")
        if self.has_state(word.text):
            hint = "That is a state, which only a key can name."
        elif self._was_removed(word.text):
            hint = "A 'remove' has taken it out. Keep it, or also remove what needs it."
        elif " or " in fold(word.text):
            hint = "A key has no 'or'. With commas, all must hold, as in [no heart, no core]."
        elif fold(first) in _WORDS_BEFORE_A_PART and self.has_part(rest):
            hint = _WORDS_BEFORE_A_PART[fold(first)].format(rest)
        elif meant := nearest(word.text, states, edits):
            hint = f"Did you mean the state '{meant}'?"
            fix = None if nearest(word.text, names, 2) else renaming(where, meant, states)
        elif meant := nearest(word.text, [*names, *self._parts, "bloodied"], edits):
            hint = f"Did you mean '{meant}'?"
            part = self._parts.get(fold(meant))
            rivals = [form for form, name in self._parts.items() if name != part]
            fix = None if nearest(word.text, rivals, 2) else renaming(where, meant, [meant])
        message = f"There is no part called '{word.text}'."
        self.report.add(codes.UNKNOWN_PART, where, message, hint, fix)
        return None

    def key(self, written: WrittenKey, origin: Span, place: Place) -> Key:
        conditions = []
        for test in written:
            self.origins.setdefault((*place, "key"), locate(origin, test.at))
            if test.part and not self.has_part(test.part.text) and self.has_state(test.part.text):
                conditions.append(self._state_test(test, test.part, origin))
                continue
            part = self.part_named(test.part, origin) if test.part else ""
            if part is not None:
                conditions.append(Condition(test.test, part, test.number))
        return tuple(dict.fromkeys(conditions))

    def _state_test(self, test: KeyTest, word: Word, origin: Span) -> Condition:
        name = fold(word.text)
        state = self._states.get(name) or self._states[name.removeprefix("not ")]
        if test.test == "damaged" or test.number != 1:
            hint = f"Write [{state}] or [not {state}]."
            self.impossible(origin, test.at, f"'{state}' is a state, so it is on or off.", hint)
        is_on = (name in self._states) == (test.test != "none")
        return Condition("on" if is_on else "off", state=state)

    def impossible(self, origin: Span, at: At | None, message: str, hint: str) -> None:
        self.report.add(codes.IMPOSSIBLE_VALUE, locate(origin, at) if at else origin, message, hint)
