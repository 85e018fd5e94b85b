"""Works out each later phase as a variant of the one before it."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from statblock.diagnostics import Diagnostic, Report, Span
from statblock.model.english import fold
from statblock.model.fields import PHASE_FIELDS
from statblock.model.monster import Monster, Phase
from statblock.resolve import codes
from statblock.resolve.draft import Draft
from statblock.resolve.monster import resolve_monster
from statblock.resolve.scope import Scope
from statblock.resolve.sources import Sources
from statblock.resolve.states import resolve_bare_key
from statblock.resolve.text import field_text
from statblock.rules.keyed import Place
from statblock.rules.phases import with_total_xp
from statblock.syntax.tree import Declaration, Member
from statblock.syntax.values import BareKey

LayOver = Callable[[Draft, Declaration, Report], Draft | None]

_NOT_IN_A_PHASE = {
    "extends": "A phase is built on the one before it. For changes that others share, use 'apply'.",
    "first phase": "Move it up among the monster's own fields.",
}


def check_outside_phase(layers: Iterable[Declaration], report: Report) -> None:
    for field in (field for layer in layers for field in layer.fields):
        if field.name in PHASE_FIELDS:
            message = f"Only a phase can have '{field.name}'."
            hint = "Indent it under a line such as 'phase Enraged'."
            report.add(codes.IMPOSSIBLE_VALUE, field.label_span, message, hint)


def with_phases(first: Scope, monster: Monster, lay_over: LayOver, sources: Sources) -> Monster:
    """Returns the monster with its later phases. `first` gains what is known of them."""
    phases: list[Phase] = []
    scope, before = first, monster
    _check_pools(first)
    for index, member in enumerate(first.draft.having("phase")):
        assert member.body is not None
        report, place = Report(), ("phases", index)
        first.origins[place] = member.title_span
        _check_heading(first, member, member.body, monster.phase)
        own = [each for each in scope.draft.members if each.keyword != "phase"]
        draft = lay_over(replace(scope.draft, members=own), member.body, report)
        if draft is None:
            first.report.extend(report.diagnostics)
            break
        after = Scope(draft, member.title_span, first.inherited | first.claims, report)
        after.explained = None if first.explained is None else []
        phases.append(_phase(member.body, scope, before, after, sources))
        _take_over(first, after, member.body, place)
        scope, before = after, phases[-1].monster
    return with_total_xp(replace(monster, phases=tuple(phases)))


def _phase(
    phase: Declaration, earlier: Scope, before: Monster, scope: Scope, sources: Sources
) -> Phase:
    begins = phase.field("begins")
    # The key is tested on the phase before, which has the parts that this one removes.
    judge = Scope(earlier.draft, phase.name_span, {}, scope.report)
    key = resolve_bare_key(judge, begins, ())
    _keep_hit_points(scope, earlier, before, keyed=bool(begins and begins.value != BareKey(())))
    _check_pools(scope)
    for inner in scope.draft.having("phase"):
        if inner.body not in phase.phases:  # The parser has reported those.
            message = "A template that has phases cannot be applied inside a phase."
            scope.impossible(inner.header.span, None, message, "Apply it to the monster itself.")
    monster = replace(resolve_monster(scope, before.name, sources), phase=phase.name)
    restored = {
        part.name
        for part in scope.draft.parts
        if (lost := part.field("lost")) and phase.span.contains(lost.span)
        if not monster.part(part.name).lost
    }
    kept = scope.kept_parts.keys() - restored
    new_parts = tuple(part.name for part in monster.parts if part.name not in kept)
    transition = field_text(scope, phase.field("transition"))
    return Phase(phase.name, monster, key, transition, new_parts)


def _keep_hit_points(scope: Scope, earlier: Scope, before: Monster, keyed: bool) -> None:
    """Marks the hit points that the phase does not state, which nothing in it changes."""
    stated = scope.draft.field("hit points")
    if stated is earlier.draft.field("hit points"):
        scope.kept_points = before.hit_points
    elif keyed:
        message = "A phase that begins with a key keeps the hit points that the monster has left."
        hint = "Take this line out, or write 'begins: at 0 hit points'."
        scope.impossible(stated.label_span if stated else scope.header, None, message, hint)

    def source(part: Member) -> object:
        return part.name, part.field("hit points"), part.field("sever")

    inherited = set(map(source, earlier.draft.parts))
    kept = {part.name for part in scope.draft.parts if source(part) in inherited}
    scope.kept_parts = {part.name: part for part in before.parts if part.name in kept}


def _check_pools(scope: Scope) -> None:
    if paragon := scope.draft.field("paragon"):
        message = "A monster cannot have both 'paragon' and phases."
        hint = "Take 'paragon' out, and give a phase 'begins: at 0 hit points' for each later pool."
        scope.impossible(paragon.label_span, None, message, hint)


def _check_heading(scope: Scope, member: Member, phase: Declaration, first_name: str) -> None:
    if member.key or member.limits:
        hint = "Under its name, write a line such as: begins: [bloodied]"
        scope.impossible(member.title_span, None, "A phase's name takes no key or limit.", hint)
    elif not (phase.field("begins") or phase.incomplete):
        message = f"Nothing says when the phase '{phase.name}' begins."
        hint = "Under it, add 'begins: at 0 hit points', or a key, as in 'begins: [bloodied]'."
        scope.report.add(codes.MISSING_FIELD, member.title_span, message, hint)
    if first_name and fold(first_name) == fold(phase.name):
        message = f"The first phase is also called '{first_name}'."
        scope.report.add(codes.DUPLICATE_NAME, member.title_span, message, "Rename one of them.")
    for field in phase.fields:
        if hint := _NOT_IN_A_PHASE.get(field.name, ""):
            scope.impossible(field.label_span, None, f"A phase cannot have '{field.name}'.", hint)


def _take_over(first: Scope, scope: Scope, phase: Declaration, place: Place) -> None:
    first.origins |= {(*place, "monster", *at): span for at, span in scope.origins.items()}
    for name in PHASE_FIELDS:
        if field := phase.field(name):
            first.origins[*place, name] = field.span
    known = {(each.name, each.where.start) for each in first.mentions}
    first.mentions += [it for it in scope.mentions if (it.name, it.where.start) not in known]
    first.claims = scope.claims | first.claims
    if first.explained is not None:
        first.explained += [
            each for each in scope.explained or () if phase.span.contains(each.where)
        ]
    add_new(first.report, scope.report.diagnostics, phase.name, phase.span)


def add_new(report: Report, found: Iterable[Diagnostic], phase: str, own: Span | None) -> None:
    """Adds a phase's mistakes that earlier phases lack. `own` is the phase's text, if known."""
    known = {(each.span, each.code) for each in report.diagnostics}
    for each in found:
        if (each.span, each.code) not in known:
            is_clear = each.code == codes.IMPOSSIBLE_PHASE.name or (own and own.contains(each.span))
            report.extend([each if is_clear else each.noting(f"This is in the phase '{phase}'.")])
