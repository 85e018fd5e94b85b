"""The tree of a variant, before any number is derived: what each layer adds to it."""

from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics import Report
from statblock.model.english import fold, singular
from statblock.model.entry_kinds import SECTION_HEADINGS, standard_section
from statblock.model.fields import MONSTER_FIELDS, STORED_FIELDS
from statblock.resolve import codes
from statblock.syntax import values as v
from statblock.syntax.labels import PROSE_KEYWORDS
from statblock.syntax.tree import Declaration, Field, Member

_NAMED_ONCE = ("part", "state", "phase")
_IN_TYPE_LINE = ("size", "type", "alignment")


class Draft(Struct):
    fields: dict[str, list[Field]] = {}
    """For each name, the field that sets it and those that add to it, in the order they apply."""
    members: list[Member] = []
    incomplete: bool = False
    removed: tuple[Member, ...] = ()
    """The members that a `remove` has taken out, with those that needed them."""
    replaced: tuple[str, ...] = ()
    """The names of the parts that stand in place of an inherited one."""

    def copy(self) -> "Draft":
        fields = {name: list(layers) for name, layers in self.fields.items()}
        return replace(self, fields=fields, members=list(self.members))

    def field(self, name: str) -> Field | None:
        return self.fields[name][-1] if self.fields.get(name) else None

    def having(self, keyword: str) -> list[Member]:
        """Returns the members that have this keyword."""
        return [member for member in self.members if member.keyword == keyword]

    @property
    def parts(self) -> list[Member]:
        return self.having("part")

    @property
    def entries(self) -> list[Member]:
        return [each for each in self.members if each.keyword in SECTION_HEADINGS]


def lay_over(draft: Draft, layer: Declaration, report: Report) -> None:
    """Puts a declaration's fields and members into a draft, in place of any that they match."""
    draft.incomplete |= layer.incomplete
    # Field order is free, so the type line goes before `size`, and every `add` comes last.
    for field in sorted(layer.fields, key=lambda field: (field.adds, field.name != "type line")):
        if field.adds and not MONSTER_FIELDS[field.name].addable:
            message = f"Nothing can be added to '{field.name}'."
            hint = f"Leave out 'add' and give the new value: '{field.name}: ...'."
            report.add(codes.CANNOT_ADD, field.label_span, message, hint)
        elif field.adds or field.name in ("abilities", "type line", "line"):
            # These may be given in part, and the rest is still inherited.
            draft.fields.setdefault(field.name, []).append(field)
        elif field.name in STORED_FIELDS:
            draft.fields[field.name] = [field]
            if field.name in _IN_TYPE_LINE:
                draft.fields.setdefault("type line", []).append(field)
            elif field.name == "senses" and "passive" in field.text.lower():
                draft.fields.pop("passive perception", None)

    inherited = {_identity(member): index for index, member in enumerate(draft.members)}
    own: dict[object, Member] = {}
    for member in layer.members:
        identity = _identity(member)
        if (first := own.setdefault(identity, member)) is not member and member.name:
            _report_duplicate(member, first, report)
            if member.keyword in _NAMED_ONCE:
                continue
        if identity in inherited and (member.name or member.keyword in PROSE_KEYWORDS):
            index = inherited.pop(identity)
            draft.members[index] = _amended(draft.members[index], member)
            if member.keyword == "part" and not only_loses(member):
                draft.replaced += (member.name,)
        else:
            draft.members.append(member)


def only_loses(member: Member) -> bool:
    """Tells whether a part says nothing but `lost`, and so amends the inherited part."""
    return member.keyword == "part" and [field.name for field in member.fields] == ["lost"]


def _amended(inherited: Member, member: Member) -> Member:
    if not only_loses(member):
        return member
    kept = [field for field in inherited.fields if field.name != "lost"]
    titled = replace(member, name=inherited.name) if member.key or member.limits else inherited
    return replace(titled, fields=kept + member.fields, broken=inherited.broken or member.broken)


def key_identity(key: v.WrittenKey) -> frozenset[tuple[str, str, int]]:
    return frozenset(
        (test.test, singular(fold(test.part.text)) if test.part else "", test.number)
        for test in key
    )


def _identity(member: Member) -> object:
    name = fold(member.name)
    if member.keyword == "part":
        return "part", singular(name)
    if member.keyword in _NAMED_ONCE:
        return member.keyword, name
    if member.keyword == "section":
        return "section", standard_section(name) or name
    return member.keyword, fold(member.heading), name, key_identity(member.key)


def _report_duplicate(member: Member, first: Member, report: Report) -> None:
    message = f"'{first.keyword} {first.name}' is already on line {first.header.span.line}."
    code, hint = codes.DUPLICATE_ENTRY, "Rename one of them, or take one out."
    if member.keyword in _NAMED_ONCE:
        code = codes.DUPLICATE_NAME
    if member.keyword == "part":
        hint = "For several alike, give one part a 'count'. Otherwise rename one."
    report.add(code, member.title_span, message, hint)
