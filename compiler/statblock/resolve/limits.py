"""Refuses what would take long to resolve, before it is resolved. Other limits are the schema's."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from statblock.diagnostics import Report, Span
from statblock.limits import (
    LONGEST_DECLARATION,
    MOST_ENTRIES,
    MOST_INHERITED,
    MOST_ITEMS,
    MOST_PARTS,
    MOST_PHASES,
    MOST_STATES,
)
from statblock.model.vocabulary import ABILITIES
from statblock.resolve import codes
from statblock.resolve.draft import Draft
from statblock.syntax import values as v
from statblock.syntax.tree import Declaration, Field


def too_many(noun: str, places: Sequence[Span], most: int, report: Report) -> bool:
    if len(places) > most:
        message = f"A monster has at most {most} {noun}, and this one has {len(places):,}."
        report.add(codes.OVER_LIMIT, places[most], message, "Take some out.")
    return len(places) > most


def too_large(draft: Draft, report: Report) -> bool:
    return any(too_many(*counted, report) for counted in _counts(draft))


def _counts(draft: Draft) -> Iterator[tuple[str, list[Span], int]]:
    for noun, members, most in (
        ("parts", draft.parts, MOST_PARTS),
        ("states", draft.having("state"), MOST_STATES),
        ("later phases", draft.having("phase"), MOST_PHASES),
        ("entries", draft.entries, MOST_ENTRIES),
        ("sections", draft.having("section"), MOST_ENTRIES),
        ("pieces of lore", draft.having("lore") + draft.having("secrets"), MOST_ENTRIES),
        ("pictures", draft.having("picture"), MOST_ENTRIES),
    ):
        yield noun, [member.header.span for member in members], most
    for name, layers in draft.fields.items():
        # Each of a hundred bases may give all six scores again.
        most = MOST_ITEMS * (len(ABILITIES) if name == "abilities" else 1)
        yield f"items in '{name}'", _items(layers), most
    fields = [field for member in draft.members for field in member.fields]
    attacks = (field for field in fields if field.name == "attacks")
    yield "shares in its Multiattacks", _items(attacks), MOST_ITEMS
    for field in fields:
        if isinstance(field.value, tuple):
            yield f"items in '{field.name}'", _items([field]), MOST_ITEMS


def _items(fields: Iterable[Field]) -> list[Span]:
    """Returns, for each item, the span of the field that it is in."""
    return [field.span for field in fields for _ in range(_size(field.value))]


def _size(value: object) -> int:
    match value:
        case v.Routine(items) | v.WrittenDefense(items):
            return len(items)
        case tuple():
            return sum(map(_size, value))
    return 1


def inherits_too_much(
    declarations: Sequence[Declaration],
    built_on: Callable[[Declaration], list[Declaration]],
    report: Report,
) -> bool:
    """Measures each declaration with all that it is built on, as often as that is laid over it."""
    links: dict[Declaration, list[Declaration]] = {}
    sizes: dict[Declaration, int] = {}
    in_all = 0
    for start in declarations:
        waiting = [start]
        while waiting:
            if waiting[-1] not in links:
                bases = links[waiting[-1]] = built_on(waiting[-1])
                waiting += [base for base in bases if base not in links]
            elif (each := waiting.pop()) not in sizes:
                # A base in a circle has no size yet. The circle is reported later.
                inherited = sum(sizes.get(base, 0) for base in links[each])
                sizes[each] = inherited + each.span.end - each.span.start
                in_all += inherited
                if sizes[each] > LONGEST_DECLARATION:
                    message = (
                        f"With all that it is built on, '{start.name}' has more than "
                        f"{LONGEST_DECLARATION:,} characters."
                    )
                    hint = "Build it on less, and apply no template twice."
                    report.add(codes.OVER_LIMIT, start.name_span, message, hint)
                    return True
        if in_all > MOST_INHERITED:
            report_overuse(start, report)
            return True
    return False


def report_overuse(last: Declaration, report: Report) -> None:
    message = (
        f"Up to here, this file's declarations draw on more than {MOST_INHERITED:,} characters "
        "of others."
    )
    report.add(codes.OVER_LIMIT, last.name_span, message, "Split it into several files.")
