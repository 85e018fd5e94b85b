"""Follows `extends` and `apply`, and resolves each declaration once."""

from functools import partial

from msgspec import Struct

from statblock.diagnostics import Diagnostic, Report, Span
from statblock.limits import DEEPEST, LONGEST_NAME, MOST_ITEMS
from statblock.model.monster import Monster
from statblock.resolve import codes
from statblock.resolve.compilation import Mention
from statblock.resolve.draft import Draft, lay_over
from statblock.resolve.library import Library
from statblock.resolve.limits import too_large, too_many
from statblock.resolve.monster import resolve_monster
from statblock.resolve.phases import check_outside_phase, with_phases
from statblock.resolve.removals import remove, repeat_removals, trim_entries
from statblock.resolve.scope import Claims, Explained, Scope
from statblock.resolve.words import literal
from statblock.rules.keyed import Place
from statblock.syntax.tree import Declaration, Field


class Resolved(Struct):
    """A declaration's result. It has a monster even beside errors, if enough could be read."""

    diagnostics: list[Diagnostic]
    monster: Monster | None = None
    draft: Draft | None = None
    claims: Claims = {}
    origins: dict[Place, Span] = {}
    depth: int = 0
    explained: list[Explained] = []
    mentions: tuple[Mention, ...] = ()

    def locate(self, place: Place) -> Span:
        """Finds where the designer wrote the value that stands at this place in the JSON."""
        return next(
            self.origins[place[:length]]
            for length in range(len(place), -1, -1)
            if place[:length] in self.origins
        )


class Resolver:
    def __init__(self, library: Library, explains: bool = False) -> None:
        self._explains = explains
        self._library = library
        self._done: dict[Declaration, Resolved] = {}

    def resolve(self, declaration: Declaration) -> Resolved:
        report = Report()
        chain = [declaration]
        while chain[-1] not in self._done and (link := chain[-1].field("extends")):
            base = None
            if link.value:
                name = _sought(literal(link))
                base = self._library.find("monster", name, chain[-1], link.span, report)
            if base in chain:
                _report_cycle(chain[chain.index(base) :], "extends", report)
            elif base and len(chain) > DEEPEST:
                _report_depth(declaration, report)
            elif base:
                chain.append(base)
                continue
            return Resolved([*chain[-1].diagnostics, *_with_chain(report.diagnostics, chain)])
        resolved = Resolved([], draft=Draft())
        for each in reversed(chain):
            if each not in self._done:
                self._done[each] = self._over(resolved, each)
            resolved = self._done[each]
        return resolved

    def built_on(self, asker: Declaration) -> list[Declaration]:
        """Returns the base and the templates that a declaration names, as far as they exist."""
        wanted = [("monster", literal(asker.field("extends")))]
        for field in (each for layer in (asker, *asker.phases) for each in _fields(layer, "apply")):
            wanted += [("template", name) for name in self._template_names(field, asker)]
        found = (
            self._library.find(keyword, name, asker, asker.name_span, Report())
            for keyword, name in wanted[: DEEPEST + 1]
            if name and self._library.knows(keyword, name, asker)
        )
        return list(filter(None, found))

    def _template_names(self, field: Field, asker: Declaration) -> list[str]:
        whole = literal(field)
        names = [whole] if self._library.knows("template", whole, asker) else whole.split(",")
        return [_sought(name) for name in names]

    def check_template(self, template: Declaration, report: Report) -> None:
        self._templates([template], report)
        check_outside_phase([template], report)

    def _over(self, base: Resolved, declaration: Declaration) -> Resolved:
        report = Report(found for found in base.diagnostics if found.severity == "error")
        report.extend(declaration.diagnostics)
        layers = self._templates([declaration], report)
        if base.depth > DEEPEST:
            _report_depth(declaration, report)
        if base.draft is None or layers is None or base.depth > DEEPEST:
            return Resolved(report.diagnostics)
        draft = _laid_over(base.draft, [*layers, declaration], report)
        if draft is None:
            return Resolved(report.diagnostics)
        scope = Scope(draft, declaration.name_span, base.claims, report)
        scope.explained = [] if self._explains else None
        monster = resolve_monster(scope, declaration.name, self._library.sources)
        check_outside_phase([*layers, declaration], report)
        if draft.having("phase"):
            lay = partial(self.phase_draft, declaration)
            monster = with_phases(scope, monster, lay, self._library.sources)
        diagnostics = _naming_variant(report.diagnostics, declaration, base)
        depth, explained = base.depth + 1, scope.explained or []
        known = scope.claims, scope.origins, depth, explained, tuple(scope.mentions)
        return Resolved(diagnostics, monster, draft, *known)

    def phase_draft(
        self, owner: Declaration, before: Draft, phase: Declaration, report: Report
    ) -> Draft | None:
        templates = self._templates([phase], report)
        if templates is None:
            return None
        check_outside_phase(templates, report)
        # What an inherited phase removes or needs, a variant may have removed already.
        is_own = phase in owner.phases
        draft = _laid_over(before, [*templates, phase], report, strict=is_own)
        if draft and draft.removed and not is_own:
            repeat_removals(draft)
        return draft

    def _templates(self, chain: list[Declaration], report: Report) -> list[Declaration] | None:
        """Returns the templates that the last of `chain` applies; None if one cannot be had."""
        asker = chain[-1]
        if asker.keyword == "template" and (link := asker.field("extends")):
            hint = "A template builds on another with 'apply'."
            report.add(codes.IMPOSSIBLE_VALUE, link.label_span, "A template cannot extend.", hint)
        layers: list[Declaration] = []
        for field in _fields(asker, "apply"):
            if not literal(field):
                return None
            for name in self._template_names(field, asker):
                found = Report()
                template = self._library.find("template", name, asker, field.span, found)
                report.extend(_with_chain(found.diagnostics, chain))
                if template in chain:
                    _report_cycle(chain[chain.index(template) :], "apply", report)
                    return None
                if len(chain) + len(layers) > DEEPEST:
                    _report_depth(chain[0], report)
                    return None
                inner = self._templates([*chain, template], report) if template else None
                if template is None or inner is None:
                    return None
                layers += [*inner, template]
        return layers


def _laid_over(
    base: Draft, layers: list[Declaration], report: Report, strict: bool = True
) -> Draft | None:
    """Applies the layers, the monster's own last. None if the draft is too large, or empty."""
    places = [field.span for layer in layers for field in _fields(layer, "remove")]
    if too_many("removals", places, MOST_ITEMS, report):
        return None
    draft = base.copy()
    for layer in layers:
        report.extend(layer.diagnostics)
        before = draft.copy()
        removals = _fields(layer, "remove")
        for field in removals:
            remove(draft, field, strict and layer is layers[-1], report)
        lay_over(draft, layer, report)
        if too_large(draft, report):
            return None
        if removals:
            trim_entries(draft, before, layer.members)
    if not (draft.fields or draft.members or draft.incomplete):
        hint = "Indent its lines under it: a type line, then 'hit points' and 'abilities'."
        report.add(codes.MISSING_FIELD, layers[-1].name_span, "This monster is empty.", hint)
        return None
    return draft


def _sought(name: str) -> str:
    """Cuts a name to a length that no declaration has, as it is compared with every one."""
    return name.strip()[: 2 * LONGEST_NAME]


def _fields(declaration: Declaration, name: str) -> list[Field]:
    return [field for field in declaration.fields if field.name == name]


def _report_cycle(circle: list[Declaration], name: str, report: Report) -> None:
    # Always told from the same member, so that the circle is one message.
    start = circle.index(min(circle, key=lambda each: (each.name, each.header.span.place)))
    names = " → ".join(each.name for each in [*circle[start:], *circle[: start + 1]])
    link = circle[start].field(name)
    assert link is not None
    message = f"'{circle[start].name}' is built on itself: {names}."
    report.add(codes.CYCLE, link.span, message, f"Take '{name}' out of one of them.")


def _report_depth(declaration: Declaration, report: Report) -> None:
    message = f"'{declaration.name}' is built on more than {DEEPEST} other declarations."
    report.add(codes.OVER_LIMIT, declaration.name_span, message, "Extend one nearer the start.")


def _with_chain(diagnostics: list[Diagnostic], chain: list[Declaration]) -> list[Diagnostic]:
    if len(chain) < 2:
        return diagnostics
    names = " → ".join(each.name for each in chain)
    note, unknown = f"It is needed by {names}.", codes.UNKNOWN_BASE.name
    return [found.noting(note) if found.code == unknown else found for found in diagnostics]


def _naming_variant(
    diagnostics: list[Diagnostic], declaration: Declaration, base: Resolved
) -> list[Diagnostic]:
    """Adds the variant's name to each mistake in a line that is wrong only there."""
    if not declaration.field("extends") and not declaration.field("apply"):
        return diagnostics
    known = {(found.span, found.message) for found in [*base.diagnostics, *declaration.diagnostics]}
    return [
        found
        if (found.span, found.message) in known or declaration.span.contains(found.span)
        else found.noting(f"This is as part of '{declaration.name}' ({declaration.span.place}).")
        for found in diagnostics
    ]
