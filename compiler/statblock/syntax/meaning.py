"""What a file says, apart from how it is laid out. The formatter checks its work against this."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import astuple

from statblock.model.fields import CONTEXTS
from statblock.model.vocabulary import ABILITY_SPELLINGS
from statblock.syntax.outline import cleaned
from statblock.syntax.tree import Declaration, Field, File, Member
from statblock.syntax.values import Word

_CASE_BLIND = {
    kind.name for context in CONTEXTS for kind in context.fields.values() if kind.case_blind
}


def meaning(file: File) -> object:
    return list(map(_declaration, file.declarations))


def _declaration(each: Declaration) -> object:
    return each.keyword, each.name, _fields(each.fields), list(map(_member, each.members))


def comments(text: str) -> Counter[str]:
    rows = (row.split() for row in cleaned(text).split("\n"))
    return Counter(" ".join(words) for words in rows if words[:1] == ["#"])


def _fields(fields: list[Field]) -> object:
    return [
        (field.name, field.adds, field.spells, _value(field.value, field.name in _CASE_BLIND))
        for field in sorted(fields, key=lambda field: (field.name, field.adds))
    ]


def _value(value: object, case_blind: bool) -> object:
    if isinstance(value, Word) and case_blind:
        lower = value.text.lower()
        return ABILITY_SPELLINGS.get(lower, lower)
    if isinstance(value, Struct):
        return type(value), _value(astuple(value), case_blind)
    return tuple(_value(each, case_blind) for each in value) if isinstance(value, tuple) else value


def _member(member: Member) -> object:
    prose = [
        (each.kind, each.words, each.rows, each.alignments, each.in_sidebar, _fields(each.fields))
        for each in member.prose
    ]
    title = member.keyword, member.name, member.heading, member.key, member.limits
    return title, _fields(member.fields), prose, member.body and _declaration(member.body)
