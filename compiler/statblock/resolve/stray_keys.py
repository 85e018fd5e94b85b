"""Finds keys written where none may stand, which would be printed and do nothing."""

import re
from collections.abc import Iterator

from statblock.diagnostics import Span
from statblock.resolve import codes
from statblock.resolve.scope import Scope
from statblock.syntax.grammar import parse
from statblock.syntax.tree import Field, locate
from statblock.syntax.values import Quoted, Title, WrittenOutcome

_BRACKETS = re.compile(r"(?<!\\)\[[^\[\]]{1,200}\]")
_NAMING_FIELDS = ("type line", "called")


def check_stray_keys(scope: Scope) -> None:
    for name in _NAMING_FIELDS:
        for field in scope.draft.fields.get(name, ()):
            for where in _keys_in(scope, _unquoted(field)):
                message = f"'{field.name}' takes no key, so it cannot change with {where.text}."
                hint = "Take the key out, and describe the change in a trait that has the key."
                scope.impossible(where, None, message, hint)
    for member in scope.draft.members:
        if member.keyword == "section":
            places, owner = [member.title_span], "each of the section's entries"
        else:
            places = [span for field in member.fields for span in _unquoted(field)]
            owner = f"the name of the {member.keyword}"
        for where in _keys_in(scope, places):
            message = f"'{where.text}' is only printed here, and changes nothing."
            hint = f"For a key, put it after {owner}. For a remark, use round brackets."
            scope.report.add(codes.MISPLACED_KEY, where, message, hint)


def _unquoted(field: Field) -> list[Span]:
    """Returns the field's span if it was read as words, and not as a list that takes keys."""
    if outcome := field.one(WrittenOutcome):
        return [locate(field.span, outcome.words.at)] if outcome.words else []
    skipped = field.value is None or isinstance(field.value, Quoted | tuple)
    return [] if skipped or "[" not in field.text else [field.span]


def _keys_in(scope: Scope, spans: list[Span]) -> Iterator[Span]:
    """Yields the brackets that would be a key of this monster. Others are ordinary text."""
    for span in spans:
        for found in _BRACKETS.finditer(span.text):
            title = parse("title", found[0])
            tests = title.key if isinstance(title, Title) else ()
            if tests and all(not test.part or _is_known(scope, test.part.text) for test in tests):
                yield span.slice(found.start(), len(found[0]))


def _is_known(scope: Scope, name: str) -> bool:
    return scope.has_part(name) or scope.has_state(name)
