"""States, what switches them, and the keys that stand alone as a field's value."""

from typing import Literal, cast

from statblock.diagnostics.slips import renaming
from statblock.diagnostics.suggest import choices, did_you_mean, nearest
from statblock.model.english import fold
from statblock.model.keys import Key
from statblock.model.state import CreatureState
from statblock.resolve import codes
from statblock.resolve.scope import Scope
from statblock.resolve.text import prose_of
from statblock.rules.keyed import Place
from statblock.syntax import values as v
from statblock.syntax.grammar import parse
from statblock.syntax.tree import Field, Member, locate


def resolve_states(scope: Scope) -> tuple[CreatureState, ...]:
    states = enumerate(scope.draft.having("state"))
    return tuple(_state(scope, member, ("states", index)) for index, member in states)


def _state(scope: Scope, member: Member, place: Place) -> CreatureState:
    scope.origins[place] = member.title_span
    if ends := member.field("ends"):
        scope.origins[*place, "rounds"] = ends.span
    if member.key or member.limits:
        hint = "Put it on the entry that has 'becomes'."
        scope.impossible(member.title_span, None, "A state takes no key or limit.", hint)
    elif scope.has_part(member.name):
        message = f"'{member.name}' is also the name of a part, so a key could mean either."
        scope.report.add(codes.DUPLICATE_NAME, member.title_span, message, "Rename one of them.")
    elif member.name and not _is_a_name(member.name):
        message = f"A state cannot have this name, since [{member.name}] means something else."
        scope.impossible(member.title_span, None, message, "Give it another name.")
    rounds = member.value("ends", v.Number)
    return CreatureState(
        member.name,
        rounds.value if rounds else None,
        cast("Literal['start', 'end'] | None", member.value("ends", str)),
        prose_of(scope, member.prose),
    )


def _is_a_name(words: str) -> bool:
    title = parse("title", f"[{words}]")
    tests = title.key if isinstance(title, v.Title) else ()
    return [fold(test.part.text) for test in tests if test.part] == [fold(words)]


def resolve_switches(scope: Scope, field: Field | None, place: Place) -> Key:
    """Returns the states that a field's `becomes` turns on and off."""
    if field is None:
        return ()
    tests = [test for switch in field.many(v.Switch) for test in switch.key]
    known = [test for test in tests if test.part and scope.has_state(test.part.text)]
    for test in tests:
        if test not in known and not scope.draft.incomplete:
            name, names = test.at.raw, [state.name for state in scope.draft.having("state")]
            hint = f"Its states are: {choices(names)}. " if names else ""
            hint = did_you_mean(name, names, f"{hint}To give it this one, add 'state {name}'.")
            message = f"There is no state called '{name}'."
            where, meant = locate(field.span, test.at), nearest(name, names)
            fix = renaming(where, meant, names) if meant else None
            scope.report.add(codes.UNKNOWN_STATE, where, message, hint, fix)
    return scope.key(tuple(known), field.span, place)


def resolve_bare_key(scope: Scope, field: Field | None, place: Place) -> Key:
    written = field.one(v.BareKey) if field else None
    return scope.key(written.tests, field.span, place) if field and written else ()
