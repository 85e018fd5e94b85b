"""Looks up what is under the cursor: where a name is declared, and the sums behind a number."""

import re
from collections.abc import Iterator

from msgspec.structs import astuple

from statblock.diagnostics import Report, Span
from statblock.editor.lsp.workspace import Workspace
from statblock.model.encounter import Encounter
from statblock.model.english import capitalize, fold, signed
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import BOOK_FIELDS, MONSTER_FIELDS
from statblock.resolve.roster import Roster
from statblock.resolve.scope import Explained, added
from statblock.resolve.sources import beside
from statblock.resolve.words import literal, part_spellings
from statblock.rules.encounters import counts, difficulty
from statblock.rules.entries import entries_called
from statblock.syntax import values as v
from statblock.syntax.inline import unescape
from statblock.syntax.tree import Declaration, Field, File, Member, locate
from statblock.wording.encounters import party_words

OF_THE_PHASE_BEFORE = ("begins", "remove")
"""A phase's fields that name what the monster has until then."""

_COUNT = re.compile(r"\{\s*count\s+([^{}]+)\}", re.IGNORECASE)

_REFERS_TO = {
    name: kind.refers_to for name, kind in (BOOK_FIELDS | MONSTER_FIELDS).items() if kind.refers_to
}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def definitions(workspace: Workspace, tree: File, offset: int) -> list[Span]:
    declaration = declaration_at(tree, offset)
    if declaration is None:
        return []
    cursor = Span(tree.source, offset, offset)
    if declaration.keyword == "use":
        named = declaration.name and declaration.header.span.contains(cursor)
        return _used_files(workspace, declaration) if named else []
    phase = phase_at(declaration, offset)
    field = field_at(phase or declaration, offset)
    if declaration.keyword == "encounter":
        listed = Roster(workspace.library, declaration).read(declaration, Report())
        return [each.monster.name_span for each in listed if each.where.contains(cursor)]
    if field and field.name in _REFERS_TO:
        return _declarations(workspace, declaration, field, offset)
    for kind, name, where in _mentions(phase or declaration, field):
        if where.start <= offset <= where.end:
            before = field is not None and field.name in OF_THE_PHASE_BEFORE
            members = workspace.members(declaration, phase, before)
            return [each.title_span for each in _named(kind, name, members)]
    return []


def _named(kind: str, name: str, members: list[Member]) -> list[Member]:
    """Finds what a name means. In a key, a part's whole name wins over "not" or "per"."""
    if kind == "entry":
        entries = [each for each in members if each.keyword in SECTION_HEADINGS]
        return entries_called(unescape(name), entries)
    name = fold(name)
    parts = [each for each in members if each.keyword == "part"]
    states = [each for each in members if each.keyword == "state"]
    return (
        [each for each in (*parts, *states) if fold(each.name) == name]
        or [each for each in parts if name in part_spellings(each)]
        or [each for each in states if f"not {fold(each.name)}" == name]
        or [each for each in parts if name.removeprefix("per ") in part_spellings(each)]
    )


def _used_files(workspace: Workspace, use: Declaration) -> list[Span]:
    target = beside(use.span.source.path, use.name)
    if (inside := workspace.buffers.monster_files(target)) is not None:
        return list(map(Span.of_file, inside))
    return [Span.of_file(target)] if workspace.tree(target) else []


def _declarations(
    workspace: Workspace, asker: Declaration, field: Field, offset: int
) -> list[Span]:
    """Finds what a field names. `apply` may list several, but a name may hold a comma."""
    listed = field.text.split(",")
    under_cursor = listed[field.text.count(",", 0, max(0, offset - field.span.start))]
    keyword = _REFERS_TO[field.name]
    for name in (literal(field), under_cursor.strip()):
        found = workspace.library.find(keyword, name, asker, field.span, Report())
        others = (
            each for each in workspace.visible(keyword, asker) if fold(each.name) == fold(name)
        )
        if spans := [each.name_span for each in ([found] if found else others)]:
            return spans
    return []


def _mentions(declaration: Declaration, field: Field | None) -> Iterator[tuple[str, str, Span]]:
    for match in _COUNT.finditer(declaration.span.text):
        yield "part", match[1], declaration.span.slice(match.start(), len(match[0]))
    for member in declaration.members:
        yield from _within(member.key, member.title_span)
    if field and field.name == "on":
        yield "part", literal(field), field.span
    elif field:
        yield from _within(field.value, field.span)


def _within(value: object, origin: Span) -> Iterator[tuple[str, str, Span]]:
    if isinstance(value, v.KeyTest) and value.part:
        yield "part", value.part.text, locate(origin, value.part.at)
    elif isinstance(value, v.WrittenStep):
        yield "entry", value.name.text, locate(origin, value.name.at)
        if value.per:
            yield "part", value.per.text, locate(origin, value.per.at)
    elif isinstance(value, v.Node | tuple):
        for inner in value if isinstance(value, tuple) else astuple(value):
            yield from _within(inner, origin)


def sums_at(workspace: Workspace, tree: File, offset: int) -> list[Explained]:
    """Returns the sums of the narrowest piece at the cursor, or all that its label covers."""
    declaration = declaration_at(tree, offset)
    if declaration is None:
        return []
    cursor = Span(tree.source, offset, offset)
    if declaration.keyword == "encounter":
        asked = declaration.header.span.contains(cursor) or field_at(declaration, offset)
        encounter = workspace.encounter(declaration) if asked else None
        return [_experience(encounter, declaration.name_span)] if encounter else []
    resolved = workspace.resolve(declaration)
    layer = phase_at(declaration, offset) or declaration
    if layer is not declaration and layer.header.span.contains(cursor):
        spans = [layer.name_span, *(each.span for each in layer.fields)]
    elif declaration.header.span.contains(cursor) and resolved.draft:
        fields = (each for layers in resolved.draft.fields.values() for each in layers)
        spans = [declaration.name_span, *(each.span for each in fields)]
    elif under := [each.where for each in resolved.explained if each.where.contains(cursor)]:
        spans = [min(under, key=lambda span: span.end - span.start)]
    elif field := field_at(layer, offset):
        spans = [field.span]
    else:
        member = next((each for each in layer.members if each.header.span.contains(cursor)), None)
        spans = [each.span for each in member.fields] if member else []
    found = (each for each in resolved.explained if any(s.contains(each.where) for s in spans))
    return list(dict.fromkeys(found))


def _experience(encounter: Encounter, where: Span) -> Explained:
    many = counts(encounter)
    total = added(
        *(
            (many[it.name] * (it.monster.challenge.xp or 0), f"{many[it.name]} {it.name}")
            for it in encounter.kinds
        )
    )
    found = difficulty(total.value, encounter.party)
    what = f"{found} for {party_words(encounter.party)}, in XP" if found else "XP"
    return Explained(where, what, total.value, total, False)


def worded(sums: list[Explained], markdown: bool) -> str:
    lines = []
    for each in sums:
        show = signed if each.sign else "{:,}".format
        title = f"{capitalize(each.what.removeprefix('The '))}: {show(each.value)}"
        rest = f" = {each.derived.working}"
        if each.value != each.derived.value:
            rest = f", as stated. The rules give {show(each.derived.value)}{rest}"
        lines.append(f"**{_escaped(title)}**{_escaped(rest)}" if markdown else title + rest)
    return "\n\n".join(lines)


def _escaped(text: str) -> str:
    """Escapes Markdown, so that a part's name cannot become a link, a picture or a tag."""
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def declaration_at(tree: File, offset: int) -> Declaration | None:
    return next((each for each in reversed(tree.declarations) if each.span.start <= offset), None)


def phase_at(declaration: Declaration, offset: int) -> Declaration | None:
    phases = declaration.phases
    return next((each for each in phases if each.span.start <= offset <= each.span.end), None)


def field_at(declaration: Declaration, offset: int) -> Field | None:
    fields = [*declaration.fields, *(each for one in declaration.members for each in one.fields)]
    return next(
        (each for each in fields if each.lines[0].span.start <= offset <= each.span.end), None
    )
